// The table's columns, and how a value becomes a cell's text and back.

import { isLongNumber, isMap, type Json, type JsonMap, own, parseExact } from "../json";
import type { Declaration, Item, Project } from "../project";
import type { Result, With } from "../protocol";

/**
 * How a column's text is read. `any` is for custom properties, and guesses the type from the text.
 */
export type Kind = "text" | "number" | "boolean" | "list" | "json" | "any";

export interface Column {
  /** The path joined with dots, such as "stack" or "properties.weight". */
  key: string;
  title: string;
  /** Where the column's value is in an item. */
  path: [field: string] | [field: "properties", name: string];
  kind: Kind;
  description: string;
  choices?: string[];
}

/** The parts of a JSON Schema that columns are made from. */
interface Schema {
  type?: string | string[];
  enum?: (string | null)[];
  description?: string;
  items?: Schema;
  properties?: Record<string, Schema>;
}

type Described = With<Result<"protocol.describe">["commands"][number], { result: Schema }>;

const KINDS: Record<string, Kind> = {
  integer: "number",
  number: "number",
  boolean: "boolean",
  array: "list",
  object: "json",
};
const DECLARED_KINDS: Record<string, Kind> = { ...KINDS, text: "text", item: "text" };
const LEADING = ["id", "name", "category", "stack", "value"];
const TRAILING = ["icon", "color", "description"];
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;
const BOOLEANS: Record<string, boolean> = { true: true, yes: true, false: false, no: false };

/** A column for each field of an item, from the reply to protocol.describe. */
export function describeItemFields(protocol: Result<"protocol.describe">): Column[] {
  const { commands } = protocol as { commands: Described[] };
  const item = commands.find(({ name }) => name === "item.get")?.result.properties?.item;
  return Object.entries(item?.properties ?? {})
    .filter(([name]) => name !== "properties")
    .map(([name, schema]) => ({
      key: name,
      title: name,
      path: [name],
      kind: KINDS[[schema.type].flat()[0] ?? ""] ?? "text",
      description: schema.description ?? "",
      choices: (schema.enum ?? schema.items?.enum)?.filter((choice) => choice !== null),
    }));
}

export function propertyColumn(name: string, kind: Kind = "any"): Column {
  const path: Column["path"] = ["properties", name];
  return { key: path.join("."), title: name, path, kind, description: "A custom property" };
}

/** The columns to show: the usual fields, any other field that an item sets, and every property. */
export class ColumnSet {
  readonly #wanted = new Set([...LEADING, ...TRAILING]);
  readonly #properties = new Map<string, Column>();

  constructor(readonly fields: Column[]) {}

  get shown(): Column[] {
    const named = (key: string) => this.fields.filter((field) => field.key === key);
    const placed = [...LEADING, ...TRAILING];
    return [
      ...LEADING.flatMap(named),
      ...[...this.#properties.values()].sort((a, b) => a.title.localeCompare(b.title)),
      ...this.fields.filter(({ key }) => this.#wanted.has(key) && !placed.includes(key)),
      ...TRAILING.flatMap(named),
    ];
  }

  /** Finds the column for a heading. A heading that matches no field names a custom property. */
  named(heading: string): Column {
    const name = heading.trim().replace(/^properties\./, "");
    const matches = ({ title }: Column) => title.toLowerCase() === name.toLowerCase();
    const field = name === heading.trim() ? this.fields.find(matches) : undefined;
    const properties = [...this.#properties.values()];
    return field ?? this.#properties.get(name) ?? properties.find(matches) ?? propertyColumn(name);
  }

  add(column: Column): void {
    const [field, name] = column.path;
    name === undefined ? this.#wanted.add(field) : this.#properties.set(name, column);
  }

  /** Adds a typed column for each declared property, even if no item has a value for it yet. */
  declare(declarations: Declaration[]): void {
    for (const { id, type, list, values, description } of declarations) {
      const column = propertyColumn(id, list ? "any" : (DECLARED_KINDS[type] ?? "any"));
      const choices = list ? [] : values.map((value) => textOf(value, column));
      this.add({ ...column, choices, description: description || column.description });
    }
  }

  /**
   * Adds the columns that these items need. A property whose values are all text gets a text
   * column, so that typing 12 there stores the text "12" and not a number.
   */
  notice(items: Iterable<Item>): void {
    for (const item of items) {
      for (const field in item) this.#wanted.add(field);
      for (const name in item.properties) {
        const known = this.#properties.get(name);
        const isText = typeof item.properties[name] === "string";
        if (!known) this.add(propertyColumn(name, isText ? "text" : "any"));
        else if (!isText && known.kind === "text") known.kind = "any";
      }
    }
  }
}

export function valueIn(project: Project, item: Item, { path }: Column): Json | undefined {
  return path.length === 2
    ? own(item.properties, path[1])
    : ((item as JsonMap)[path[0]] ?? (project.defaults as JsonMap)[path[0]]);
}

export function isNumber(value: Json | undefined): boolean {
  return typeof value === "number" || isLongNumber(value);
}

/** Reads typed text as a boolean, a number or JSON if it looks like one, and otherwise as text. */
export function guess(text: string): Json {
  const trimmed = text.trim();
  if (/^(true|false)$/i.test(trimmed)) return trimmed.toLowerCase() === "true";
  if (NUMBER.test(trimmed)) return JSON.rawJSON(trimmed);
  try {
    return /^["[{]/.test(trimmed) ? parseExact(trimmed) : text;
  } catch {
    return text;
  }
}

export function textOf(value: Json | undefined, { kind }: Column): string {
  if (value === undefined || value === null) return "";
  if (typeof value === "string" && (kind !== "any" || guess(value) === value)) return value;
  if (kind === "list" && Array.isArray(value)) return value.join(", ");
  if (kind !== "json" || !isMap(value)) return JSON.stringify(value);
  // Null fields are left out to keep the cell short. The spaces let the editor wrap long text.
  const fields = Object.entries(value).filter(([, field]) => field !== null);
  const pairs = fields.map(([name, field]) => `${JSON.stringify(name)}: ${JSON.stringify(field)}`);
  return Object.keys(value).length === 0 ? "" : `{${pairs.join(", ")}}`;
}

/**
 * Turns a cell's text into a value. A blank becomes null, which resets the field. Text that does
 * not suit the column is still sent, so that the daemon can say what is wrong with it.
 */
export function valueFrom(text: string, { kind }: Column): Json {
  if (text.trim() === "") return null;
  switch (kind) {
    case "text":
      return text;
    case "boolean":
      return own(BOOLEANS, text.trim().toLowerCase()) ?? text;
    case "list":
      return text.split(",").map((part) => part.trim());
    default:
      return guess(text.replace(/^(\s*-?)\.(?=\d+\s*$)/, "$10."));
  }
}

export function setIn(patch: JsonMap, { path }: Column, value: Json): void {
  patch[path[0]] =
    path.length === 2 ? { ...(patch.properties as JsonMap), [path[1]]: value } : value;
}
