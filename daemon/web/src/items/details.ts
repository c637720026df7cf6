// The panel beside the table: the current item, and where it is used.

import { ask } from "../daemon";
import { h, Part } from "../dom";
import { icon } from "../icons";
import { own, splitPointer } from "../json";
import type { Item, Project } from "../project";
import type { Params, Result } from "../protocol";

const MOST_USES = 200;
const SYMBOLS: Record<string, string> = {
  object: "map-pin",
  item: "package",
  recipe: "cooking-pot",
  "loot table": "dice-five",
};

type Use = Result<"item.get">["usage"][string][number];

export interface Links {
  item(id: string): void;
  object(id: number): void;
}

export class Details {
  readonly #card = new Part(h("div.card"));
  readonly #uses = new Part(h("section.uses"));
  readonly element = h("aside.details", {}, this.#card.element, this.#uses.element);
  #wanted = "";

  constructor(
    private readonly project: Project,
    private readonly links: Links,
  ) {}

  async show(item: Item | undefined): Promise<void> {
    this.#card.show(item && { ...this.project.defaults, ...item }, (whole) => [
      h("div.portrait", {}, icon(String(whole.icon), whole.color)),
      h("h2", {}, whole.name),
      h("p.faint", {}, h("code", {}, whole.id), ` · ${whole.category}`),
      h("p.description", {}, String(whole.description)),
    ]);
    const wanted = `${this.project.revision} ${item?.id}`;
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    const uses = item && (await this.#usesOf(item.id));
    if (wanted === this.#wanted) this.#uses.show(uses, (all) => this.#render(all));
  }

  async #usesOf(id: string): Promise<Use[] | undefined> {
    const params: Params<"item.get"> = { id, fields: [] };
    return ask("item.get", params).then(
      ({ usage }) => own(usage, id) ?? [],
      () => undefined, // The item may have been removed since it was selected.
    );
  }

  #render(uses: Use[]): Node[] {
    const rest = uses.length - MOST_USES;
    return [
      h("h3", {}, "Used by"),
      uses.length === 0
        ? h("p.faint", {}, "Nothing in the project refers to it.")
        : h(
            "ul",
            {},
            uses.slice(0, MOST_USES).map((use) => h("li", {}, this.#renderUse(use))),
            rest > 0 && h("li.faint", {}, `and ${rest.toLocaleString("en")} more`),
          ),
    ];
  }

  #renderUse({ kind, id, path }: Use): Node {
    const [part = "", field] = splitPointer(path);
    const where = part === "door" || part === "cast" ? `${part} ${field}` : part;
    const parts = [
      icon(SYMBOLS[kind] ?? "gear"),
      h("span", {}, `${kind} ${id} `, h("span.faint", {}, where)),
    ];
    if (kind !== "object" && kind !== "item") return h("div.row", {}, parts);
    const onclick = () =>
      kind === "object" ? this.links.object(Number(id)) : this.links.item(String(id));
    return h("button.row", { onclick }, parts);
  }
}
