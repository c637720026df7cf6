// Which items the table shows, and in what order.

import { isLongNumber, type Json } from "../json";
import type { Item, Project } from "../project";
import { type Column, textOf, valueIn } from "./columns";

export interface Order {
  column: Column;
  descending: boolean;
}

/**
 * Sorts the items by a column: numbers first, then text, then blanks. The groups are sorted
 * separately, because comparing keys of a single type is faster.
 */
function sorted(project: Project, { column, descending }: Order): Item[] {
  const numbers: { key: number | bigint; item: Item }[] = [];
  const texts: { key: string; item: Item }[] = [];
  const blanks: Item[] = [];
  for (const item of project.items.values()) {
    const value = valueIn(project, item, column);
    const number = numberIn(value);
    const text = number === undefined ? naturally(textOf(value, column)) : "";
    if (number !== undefined) numbers.push({ key: number, item });
    else if (text) texts.push({ key: text, item });
    else blanks.push(item);
  }
  const sign = descending ? -1 : 1;
  numbers.sort((a, b) => (a.key < b.key ? -sign : a.key > b.key ? sign : 0));
  texts.sort((a, b) => (a.key < b.key ? -sign : a.key > b.key ? sign : 0));
  return [...numbers, ...texts].map(({ item }) => item).concat(blanks);
}

/**
 * A sort key that puts "item 9" before "Item 10", by prefixing each run of digits with its length.
 */
function naturally(text: string): string {
  return text
    .toLowerCase()
    .replace(/\d+/g, (digits) => `0${String.fromCharCode(digits.length)}${digits}`);
}

function numberIn(value: Json | undefined): number | bigint | undefined {
  if (!isLongNumber(value)) return typeof value === "number" ? value : undefined;
  return /^-?\d+$/.test(value.rawJSON) ? BigInt(value.rawJSON) : Number(value.rawJSON);
}

export class Arrangement {
  search = "";
  category = "";
  #order: Order;
  #sorted?: Item[];
  /** The searchable text of each of `#sorted`. */
  #texts?: string[];

  constructor(
    private readonly project: Project,
    column: Column,
  ) {
    this.#order = { column, descending: false };
  }

  get order(): Order {
    return this.#order;
  }

  /** Sorts by a column. Choosing the same column again reverses the order. */
  sortBy(column: Column): void {
    const descending = column.key === this.#order.column.key && !this.#order.descending;
    this.#order = { column, descending };
    this.forget();
  }

  /** Drops the cached order and search text. Call it when the items have changed. */
  forget(): void {
    this.#sorted = this.#texts = undefined;
  }

  ids(): string[] {
    this.#sorted ??= sorted(this.project, this.#order);
    const words = this.search.toLowerCase().split(/\s+/).filter(Boolean);
    if (words.length > 0) this.#texts ??= this.#sorted.map((item) => this.#searchable(item));
    return this.#sorted
      .filter(
        (item, index) =>
          (!this.category || this.#categoryOf(item) === this.category) &&
          words.every((word) => this.#texts?.[index]?.includes(word)),
      )
      .map(({ id }) => id);
  }

  #categoryOf(item: Item): Json | undefined {
    return item.category ?? this.project.defaults.category;
  }

  #searchable(item: Item): string {
    let text = `${item.id}\n${item.name ?? ""}\n${this.#categoryOf(item)}\n${item.description ?? ""}`;
    for (const name in item.properties) {
      const value = item.properties[name];
      if (typeof value === "string") text += `\n${value}`;
    }
    return text.toLowerCase();
  }
}
