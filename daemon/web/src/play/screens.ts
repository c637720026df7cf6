// What the player would see over the scene. It is in a shadow root, so that a project's style sheet
// restyles these screens and nothing else. The class names are documented in docs/ui.md.

import { type Child, h, Part } from "../dom";
import { icon } from "../icons";
import { own } from "../json";
import type { Params, PlayCommand, Result } from "../protocol";
import defaultStyle from "../styles/screens.css" with { type: "text" };
import { type Entry, type Frame, type Look, lookOf, rounded } from "./frame";

const MOST_ENTRIES = 500;
const STATUS_SYMBOLS: Record<string, string> = {
  burning: "fire",
  wet: "drop",
  shocked: "lightning",
  chilled: "snowflake",
};

/** Something to do with a carried item. Each is also a command: "drop" is play.drop. */
type Action = Result<"play.actions">["actions"][number] | "sell";

/** How the screens act on a game. A report has no controls, so its screens are read-only. */
export interface Controls {
  play<Name extends PlayCommand>(command: Name, params: Params<Name>): void;
  actionsOf(entry: number): Promise<Action[]>;
}

type Shown = Entry & { look: Look };

/** Adds data attributes, so that a project's style sheet can select one item, slot or status. */
function named<Element extends HTMLElement>(
  element: Element,
  data: Record<string, string>,
): Element {
  Object.assign(element.dataset, data);
  return element;
}

export class Screens {
  readonly element = h("div.screens");
  readonly #style = h("style");
  readonly #status = new Part(h("div.status-bar"));
  readonly #balances = new Part(h("div.balances"));
  readonly #prompt = new Part(h("div.prompt"));
  readonly #speech = new Part(h("div.speech"));
  readonly #slots = new Part(h("div.quick-slots"));
  readonly #inventory = new Part(h("section.screen.inventory"));
  readonly #container = new Part(h("section.screen.container"));
  readonly #shop = new Part(h("section.screen.shop"));
  #chosen?: { entry: number; actions: Action[] };

  constructor(private readonly controls?: Controls) {
    const elements = (...parts: Part[]) => parts.map(({ element }) => element);
    this.element
      .attachShadow({ mode: "open" })
      .append(
        h("style", {}, defaultStyle),
        this.#style,
        h("div.top", {}, elements(this.#status, this.#balances)),
        h("div.middle", {}, elements(this.#container, this.#shop, this.#inventory)),
        h("div.bottom", {}, elements(this.#speech, this.#prompt, this.#slots)),
      );
  }

  /** `tick` is later than the frame's when nothing but time has passed since. */
  show(frame: Frame, tick = frame.tick): void {
    const { actor, setup } = frame;
    const { enabled, status_bar, style = "" } = setup.inventory;
    if (this.#style.textContent !== style) this.#style.textContent = style;

    this.#showStatus(status_bar && frame, tick);
    this.#balances.show(enabled && Object.entries(actor.balances), (balances) =>
      balances.map(([name, amount]) =>
        named(h("span.balance", {}, icon("coins"), `${amount.toLocaleString("en")} ${name}`), {
          name,
        }),
      ),
    );
    this.#prompt.show(actor.prompt && [setup.keys.interact, actor.prompt], ([key, text]) => [
      key && !text?.split(" ").includes(key) && h("kbd", {}, key),
      text,
    ]);
    this.#speech.show(frame.speech, (line) => line);
    this.#showSlots(frame);
    this.#showContainer(frame);
    this.#showShop(frame);
    this.#showInventory(enabled && (actor.inventory_open || actor.container !== null) && frame);
  }

  #showStatus(frame: Frame | false, tick: number): void {
    const effect = (name: string, label: string, symbol: string, ticks: number) => {
      const seconds = frame && Math.ceil((ticks + frame.tick - tick) / frame.setup.tick_rate);
      return { name, symbol, text: `${label} ${seconds}s` };
    };
    const data = frame && {
      health: frame.actor.health,
      most: frame.max_health,
      armor: frame.actor.armor,
      effects: [
        ...Object.entries(frame.actor.statuses).map(([name, ticks]) =>
          effect(name, name, own(STATUS_SYMBOLS, name) ?? "sparkle", ticks),
        ),
        ...Object.entries(frame.actor.buffs).map(([item, ticks]) =>
          effect(item, lookOf(frame, item).name, lookOf(frame, item).icon, ticks),
        ),
      ],
    };
    this.#status.show(data, ({ health, most, armor, effects }) => {
      const level = h("div.level");
      level.style.width = `${Math.min(100, (100 * health) / most)}%`;
      const text = h("span", {}, icon("heart"), `${rounded(health)} / ${rounded(most)}`);
      return [
        h("div.health", {}, level, text),
        armor > 0 && h("span.armor", {}, icon("shield"), rounded(armor)),
        effects.map(({ name, symbol, text }) =>
          named(h("span.status", {}, icon(symbol), text), { name }),
        ),
      ];
    });
  }

  #showSlots(frame: Frame): void {
    const slots =
      frame.setup.inventory.enabled &&
      frame.actor.quick_slots.map((item, slot) => ({
        slot,
        selected: slot === frame.actor.selected_slot,
        look: item === null ? undefined : lookOf(frame, item),
        count: own(frame.actor.items, item ?? ""),
      }));
    this.#slots.show(slots, (all) =>
      all.map(({ slot, selected, look, count }) =>
        h(
          selected ? "button.slot.selected" : "button.slot",
          { title: look?.name ?? "Empty", ...this.#acting(look && "play.use", { slot }) },
          look && [icon(look.icon, look.color), h("span.count", {}, `${count}`)],
        ),
      ),
    );
  }

  #showContainer(frame: Frame): void {
    const { container } = frame.actor;
    const data = container && { ...container, entries: shown(frame, frame.contents) };
    this.#container.show(data, ({ bag, title, entries }) => [
      h("h2", {}, title || "Container"),
      listOf(entries, ({ entry, item, count }) =>
        this.#acting("play.transfer", { from: bag, to: "player", entry, item, count }),
      ),
    ]);
  }

  #showShop(frame: Frame): void {
    const data = !frame.actor.container &&
      frame.shop && {
        ...frame.shop,
        looks: Object.keys(frame.shop.prices).map((item) => [item, lookOf(frame, item)] as const),
      };
    this.#shop.show(data, ({ id, name, prices, looks }) => [
      h("h2", {}, name || "Shop"),
      looks.map(([item, look]) => {
        const price = `${prices[item]} gold`;
        const acting = this.#acting("play.buy", { shop: id, item });
        return row(item, look, acting, h("span.name", {}, look.name), h("span.count", {}, price));
      }),
    ]);
  }

  #showInventory(frame: Frame | false): void {
    if (!frame) this.#chosen = undefined;
    const data = frame && {
      entries: shown(frame, frame.actor.entries),
      pages: pagesOf(frame),
      load: loadOf(frame),
      worn: frame.setup.inventory.equip_slots.flatMap((slot) => {
        const item = own(frame.actor.equipped, slot);
        return item ? { slot, look: lookOf(frame, item) } : [];
      }),
      bag: frame.actor.container?.bag,
      shop: frame.shop?.id,
      chosen: this.#chosen,
    };
    this.#inventory.show(data, ({ entries, pages, load, worn, bag, shop, chosen }) => {
      const acting = ({ entry, item, count }: Shown) =>
        bag
          ? this.#acting("play.transfer", { from: "player", to: bag, entry, item, count })
          : { disabled: !this.controls, onclick: () => this.#choose(entry) };
      const selected = entries.find(({ entry }) => entry === chosen?.entry);
      return [
        h("h2", {}, "Inventory", h("span.load", {}, load)),
        worn.length > 0 &&
          h(
            "div.equipment",
            {},
            worn.map(({ slot, look }) =>
              named(h("span.worn", { title: look.name }, icon(look.icon, look.color), slot), {
                slot,
              }),
            ),
          ),
        pages.map(({ category, label }) =>
          named(
            h(
              "div.category",
              {},
              label && h("h3", {}, label),
              listOf(
                entries.filter(({ look }) => category === undefined || look.category === category),
                acting,
              ),
            ),
            { name: category ?? "" },
          ),
        ),
        selected && chosen && this.#actionsFor(selected, chosen.actions, shop),
      ];
    });
  }

  async #choose(entry: number): Promise<void> {
    this.#chosen = { entry, actions: (await this.controls?.actionsOf(entry)) ?? [] };
  }

  #actionsFor({ entry, look, count }: Shown, actions: Action[], shop: number | undefined): Child {
    const extras: { [Name in Action]?: Partial<Params<`play.${Name}`>> } = {
      split: { count: Math.floor(count / 2) },
      sell: { shop },
    };
    const offer = (action: Action) => {
      const onclick = () => {
        this.#chosen = undefined;
        this.controls?.play(`play.${action}`, { entry, ...extras[action] } satisfies Pick<
          Params<`play.${Action}`>,
          "entry"
        >);
      };
      return h("button.action", { onclick }, action);
    };
    return h(
      "div.detail",
      {},
      h("h3", {}, look.name),
      look.description && h("p.description", {}, look.description),
      h("div.actions", {}, actions.map(offer), shop !== undefined && offer("sell")),
    );
  }

  #acting<Name extends PlayCommand>(
    command: Name | undefined,
    params: Params<Name>,
  ): Partial<HTMLButtonElement> {
    const { controls } = this;
    return controls && command
      ? { onclick: () => controls.play(command, params) }
      : { disabled: true };
  }
}

function shown(frame: Frame, entries: Entry[]): Shown[] {
  return entries.map((entry) => ({ ...entry, look: lookOf(frame, entry.item) }));
}

/**
 * The categories to list in the inventory. If the project has keys that turn pages, this is only
 * the current page's category. Otherwise it is every category of which the player has an item.
 */
function pagesOf(frame: Frame): { category?: string; label?: string }[] {
  const { keys, inventory } = frame.setup;
  const { page, entries, inventory_open } = frame.actor;
  if (inventory_open && (keys.next_page || keys.previous_page)) {
    const category = inventory.categories[page];
    return [{ category, label: `${category} · ${page + 1} of ${inventory.categories.length}` }];
  }
  const carried = new Set(entries.map(({ item }) => lookOf(frame, item).category));
  const filled = inventory.categories.filter((category) => carried.has(category));
  return filled.length > 0 ? filled.map((category) => ({ category, label: category })) : [{}];
}

function loadOf({ actor, setup }: Frame): string {
  const { limit } = setup.inventory;
  return limit ? `${limit.property} ${own(actor.totals, limit.property) ?? 0} / ${limit.max}` : "";
}

function row(
  item: string,
  look: Look,
  acting: Partial<HTMLButtonElement>,
  ...text: Child[]
): HTMLElement {
  const properties = { title: look.description ?? "", ...acting };
  return named(h("button.entry", properties, icon(look.icon, look.color), text), { item });
}

function listOf(entries: Shown[], acting: (entry: Shown) => Partial<HTMLButtonElement>): Child {
  if (entries.length === 0) return h("p.empty", {}, "Empty");
  const rest = entries.length - MOST_ENTRIES;
  return [
    entries.slice(0, MOST_ENTRIES).map((entry) => {
      const { item, look, title, count, worn, charges = 0, max_charges } = entry;
      return row(
        item,
        look,
        acting(entry),
        // The daemon ends a stack's title with its count, as in " x3". This row shows it
        // separately.
        h("span.name", {}, count > 1 ? title.replace(/ x\d+$/, "") : title),
        worn && h("span.tag", {}, "worn"),
        h("span.count", {}, max_charges ? `${charges} / ${max_charges}` : count > 1 && `×${count}`),
      );
    }),
    rest > 0 && h("p.empty", {}, `and ${rest.toLocaleString("en")} more`),
  ];
}
