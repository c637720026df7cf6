// The inventory settings, categories and slots. Each change is saved at once, as one undo step.

import { Complaint, Refusal } from "./daemon";
import { type Child, h, Part } from "./dom";
import { iconButton } from "./icons";
import { guess } from "./items/columns";
import { type Json, own } from "./json";
import { messageOf } from "./notices";
import type { Inventory, Project } from "./project";
import type { Params } from "./protocol";

type Key = keyof Inventory & keyof Params<"inventory.set">["patch"];
type SettingCommand = "inventory.set" | "inventory.rename";

const textOf = (value: unknown) => JSON.stringify(value ?? null);
const numberIn = (field: HTMLInputElement): Json =>
  field.value.trim() ? guess(field.value) : null;

/** The controls of one setting, rebuilt when it changes, with its latest error below them. */
class Setting<Name extends Key> {
  readonly element: HTMLElement;
  readonly #controls = new Part(h("div.controls"));
  readonly #error = h("div");
  /** The value that the controls were built from, as JSON. It reveals edits made elsewhere. */
  #seen = "";
  /** Whether the controls hold unsaved typing, which rebuilding them would lose. */
  #dirty = false;

  constructor(
    private readonly project: Project,
    private readonly name: Name,
    private readonly render: (value: Inventory[Name], setting: Setting<Name>) => Child,
  ) {
    this.element = h("div.setting", {}, this.#controls.element, this.#error);
    this.element.oninput = () => {
      this.#dirty = true;
    };
    project.onChange(() => this.#dirty || this.#show());
    this.#show();
  }

  set(value: Json): Promise<void> {
    return this.send("inventory.set", { patch: { [this.name]: value } });
  }

  async send<Command extends SettingCommand>(
    command: Command,
    params: Params<Command>,
  ): Promise<void> {
    try {
      await this.project.edit<SettingCommand, Params<SettingCommand>>(command, () => {
        const now = textOf(this.project.inventory[this.name]);
        if (now === this.#seen) return params;
        throw new Complaint(
          "This has just been changed elsewhere, so yours was not saved. It now shows that.",
        );
      });
      this.#error.replaceChildren();
    } catch (error) {
      this.#error.replaceChildren(h("div.error", { role: "alert" }, messageOf(error)));
      if (error instanceof Refusal) return; // Keep the typing, so that it can be corrected.
    }
    this.#dirty = false;
    this.#show();
  }

  #show(): void {
    const value = this.project.inventory[this.name];
    const controls = () => [
      ...this.element.querySelectorAll<HTMLElement>("input, textarea, button"),
    ];
    const focus = controls().indexOf(document.activeElement as HTMLElement);
    const fromEnd = controls().length - focus;
    if (textOf(value) !== this.#seen) this.#dirty = false;
    this.#seen = textOf(value);
    this.#controls.show([value], () => this.render(value, this));
    if (focus >= 0) controls().at(-fromEnd)?.focus();
  }
}

function input(
  ariaLabel: string,
  value: string,
  onchange?: (field: HTMLInputElement) => void,
): HTMLInputElement {
  const field = h("input", { ariaLabel, value, spellcheck: false });
  if (onchange) field.onchange = () => onchange(field);
  return field;
}

function labelled(label: string, hint: string, ...controls: Child[]): HTMLElement {
  return h("label.labelled", {}, h("span", {}, label, h("small", {}, hint)), controls);
}

function adder(placeholder: string, add: (name: string) => void): HTMLElement {
  const field = h("input", { placeholder, ariaLabel: placeholder, required: true });
  const onsubmit = (event: Event) => {
    event.preventDefault();
    add(field.value);
  };
  return h("form.line", { onsubmit }, field, h("button", {}, "Add"));
}

export class SettingsView {
  readonly element: HTMLElement;

  constructor(private readonly project: Project) {
    const card = (title: string, ...settings: Child[]) =>
      h("section.panel", {}, h("h3", {}, title), settings);
    this.element = h(
      "section.settings",
      {},
      h(
        "div",
        {},
        card(
          "Screens",
          this.#toggle("enabled", "Inventory screen", "With the quick slots and balances"),
          this.#toggle("status_bar", "Status bar", "Health and statuses"),
          this.#setting("key", (key, setting) =>
            labelled(
              "Key",
              "Opens and closes the screen",
              input("Key", key, ({ value }) => setting.set(value || null)),
            ),
          ),
        ),
        card(
          "Limits",
          this.#setting("capacity", (capacity, setting) =>
            labelled(
              "Capacity",
              "Entries in the bag; 0 for no limit",
              input("Capacity", `${capacity}`, (field) => setting.set(numberIn(field))),
            ),
          ),
          this.#limit(),
        ),
        card("Starting items", this.#counts("start", "Item id")),
        card("Most items of a category", this.#counts("carry", "Category")),
      ),
      h(
        "div",
        {},
        card("Categories", this.#names("categories", "category")),
        card("Style sheet", this.#style()),
      ),
      h("div", {}, card("Equipment slots", this.#names("equip_slots", "slot"))),
    );
  }

  #setting<Name extends Key>(
    name: Name,
    render: (value: Inventory[Name], setting: Setting<Name>) => Child,
  ): HTMLElement {
    return new Setting(this.project, name, render).element;
  }

  #toggle(name: "enabled" | "status_bar", label: string, hint: string): HTMLElement {
    return this.#setting(name, (checked, setting) => {
      const box = h("input", {
        type: "checkbox",
        checked,
        onchange: () => setting.set(box.checked),
      });
      return labelled(label, hint, box);
    });
  }

  #limit(): HTMLElement {
    return this.#setting("limit", (limit, setting) => {
      // A limit needs both a property and a maximum, so nothing is saved while only one is filled.
      const save = () => {
        if (!property.value && !max.value) setting.set(null);
        else if (property.value && max.value)
          setting.set({ property: property.value, max: numberIn(max) });
      };
      const property = input("Limited property", limit?.property ?? "", save);
      const max = input("Most of it", limit ? JSON.stringify(limit.max) : "", save);
      return [
        labelled("Limited property", "Summed over the bag, such as weight", property),
        labelled("Most of it", "Clear both for no limit", max),
      ];
    });
  }

  #counts(name: "start" | "carry", placeholder: string): HTMLElement {
    return this.#setting(name, (counts = {}, setting) => [
      Object.entries(counts).map(([key, count]) =>
        h(
          "div.line",
          {},
          h("code", {}, key),
          input(`Count of ${key}`, `${count}`, (field) => setting.set({ [key]: numberIn(field) })),
          iconButton("trash", `Remove ${key}`, () => setting.set({ [key]: null })),
        ),
      ),
      adder(placeholder, (key) => setting.set({ [key]: (own(counts, key) ?? 0) + 1 })),
    ]);
  }

  #names(name: "categories" | "equip_slots", kind: "category" | "slot"): HTMLElement {
    return this.#setting(name, (names, setting) => [
      names.map((from, index) => {
        const others = names.toSpliced(index, 1);
        const mover = (symbol: string, way: string, to: number) =>
          Object.assign(
            iconButton(symbol, `Move ${from} ${way}`, () =>
              setting.set(others.toSpliced(to, 0, from)),
            ),
            { disabled: to < 0 || to === names.length },
          );
        return h(
          "div.line",
          {},
          input(`Rename ${from}`, from, ({ value }) =>
            setting.send("inventory.rename", { kind, from, to: value }),
          ),
          mover("caret-up", "up", index - 1),
          mover("caret-down", "down", index + 1),
          iconButton("trash", `Remove ${from}`, () => setting.set(others)),
        );
      }),
      adder(`New ${kind}`, (added) => setting.set([...names, added])),
    ]);
  }

  #style(): HTMLElement {
    return this.#setting("style", (value = "", setting) => {
      const placeholder =
        "/* Restyles the screens in Play */\n.health .level { background: gold; }";
      const area = h("textarea", {
        ariaLabel: "Style sheet",
        value,
        placeholder,
        rows: 7,
        spellcheck: false,
      });
      area.onchange = () => setting.set(area.value || null);
      return area;
    });
  }
}
