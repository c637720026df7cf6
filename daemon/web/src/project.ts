// The page's copy of the items and settings, kept in step with the daemon.

import { ask, Complaint, Refusal, send } from "./daemon";
import { parseExact } from "./json";
import type {
  Command,
  Exact,
  Having,
  NoUnknownParams,
  Result,
  Sendable,
  Success,
  With,
} from "./protocol";
import { Queue } from "./queue";

type SchemaChanges = Having<Result<"history.changes">, "inventory" | "properties">;

/** An item, with only the fields that differ from `Project.defaults`. */
export type Item = Having<Exact<SchemaChanges["items"][number]>, "id">;

/** The declaration of a custom property: its type, and the values that items may give it. */
export type Declaration = Exact<SchemaChanges["properties"][number]>;

/** The limit is the only setting whose number can be too long for a double. */
export type Inventory = With<
  SchemaChanges["inventory"],
  { limit: Exact<SchemaChanges["inventory"]["limit"]> }
>;

/** What history.changes gives when the cursor has moved, as `parseExact` reads it. */
type Changes = With<
  SchemaChanges,
  {
    items: Item[];
    inventory: Inventory;
    properties: Declaration[];
    defaults?: Exact<SchemaChanges["defaults"]>;
  }
>;

export interface Change {
  /** Whether items were added or removed. */
  regrouped: boolean;
  /** The items that were added or changed. */
  items: Item[];
  /** Whether the change was made somewhere other than this page. */
  foreign: boolean;
}

export class Project {
  readonly items = new Map<string, Item>();
  defaults: Partial<Item> = {};
  inventory!: Inventory;
  declarations: Declaration[] = [];
  revision = 0;
  history: Result<"history.list"> = { undo: [], redo: [] };

  #cursor?: string;
  #ownRevision = -1;
  #foreignRevision = -1;
  readonly #queue = new Queue();
  readonly #listeners: ((change: Change) => void)[] = [];

  onChange(listener: (change: Change) => void): void {
    this.#listeners.push(listener);
  }

  /** Fetches what has changed since the last call, and tells the listeners. */
  sync(): Promise<void> {
    return this.#queue.add(() => this.#fetch());
  }

  /**
   * Makes an edit without overwriting changes that this page has not seen. `params` is called once
   * the copy is up to date, and should throw if the edit no longer makes sense. If another edit
   * reaches the daemon first, this one is refused, and `params` is called again for a retry.
   */
  edit<Name extends Command, Given>(
    command: Name,
    params: () => Given & Sendable<Name> & NoUnknownParams<Name, Given>,
  ): Promise<Success<Result<Name>>> {
    return this.#queue.add(async () => {
      await this.#fetch();
      for (;;) {
        const seen = this.revision;
        try {
          const reply = await send<Name>(command, params(), { if_revision: seen });
          this.#ownRevision = reply.revision;
          await this.#fetch();
          return reply;
        } catch (error) {
          if (!(error instanceof Refusal) || error.code !== "conflict") throw error;
          await this.#fetch();
          if (this.revision === seen) throw error;
        }
      }
    });
  }

  /**
   * Undoes or redoes a step, and returns its summary. It refuses if an edit from elsewhere has just
   * arrived, because the user would then undo a step that they have not seen.
   */
  async travel(way: "undo" | "redo"): Promise<string> {
    const seen = this.revision;
    const { result } = await this.edit(`history.${way}`, () => {
      if (this.#foreignRevision <= seen) return {};
      throw new Complaint(`Another edit has just been made, so look again before you ${way}.`);
    });
    return result.steps[0]?.summary ?? "";
  }

  async #fetch(): Promise<void> {
    const params: Sendable<"history.changes"> = { cursor: this.#cursor };
    const { result, revision } = (await send(
      "history.changes",
      params,
      {},
      parseExact,
    )) as Success<Changes>;
    if (result.cursor === this.#cursor) return;
    this.history = await ask("history.list", { steps: 1 });
    const foreign = this.#cursor !== undefined && revision !== this.#ownRevision;
    if (foreign) this.#foreignRevision = revision;
    this.#cursor = result.cursor;
    this.revision = revision;
    this.inventory = result.inventory;
    this.declarations = result.properties;
    this.defaults = result.defaults ?? this.defaults;

    const before = this.items.size;
    if (result.whole) this.items.clear();
    for (const id of result.removed) this.items.delete(id);
    for (const item of result.items) this.items.set(item.id, item);
    const regrouped = result.whole || result.removed.length > 0 || this.items.size !== before;
    for (const listener of this.#listeners) listener({ regrouped, items: result.items, foreign });
  }
}
