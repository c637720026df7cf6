// The items as a spreadsheet: what the cells show, and what keys and the clipboard do to them.

import { Complaint } from "../daemon";
import { counted, fill, h, isTyping } from "../dom";
import { icon, iconNames } from "../icons";
import type { Json } from "../json";
import { toast } from "../notices";
import type { Change, Item, Project } from "../project";
import { Arrangement } from "./arrange";
import { readBlock, writeBlock } from "./clipboard";
import { type Column, type ColumnSet, isNumber, textOf, valueIn } from "./columns";
import { openEditor } from "./editor";
import { CellsRefused, commit, type Entry, entriesByHeading, type Fault } from "./edits";
import { Grid, type Heading, type Position, type Source } from "./grid";

const WIDTHS: Record<string, number> = {
  id: 190,
  name: 190,
  category: 130,
  stack: 104,
  description: 360,
};
const KIND_WIDTHS = { text: 120, number: 84, boolean: 84, list: 150, json: 220, any: 96 };

const keyOf = (id: string, column: Column) => `${id}\n${column.key}`;

export class Sheet implements Source {
  readonly element: HTMLElement;
  readonly arrangement: Arrangement;
  ids: string[] = [];

  readonly #grid = new Grid(this);
  readonly #bubble = h("div.bubble", { role: "alert", hidden: true });
  readonly #headings = new Map<string, HTMLElement>();
  /** What each cell element holds, so that an unchanged one is left alone. */
  readonly #contents = new WeakMap<HTMLElement, string>();
  #shown: Column[] = [];
  #faults = new Map<string, Fault>();
  #editing?: { cell: HTMLElement; save(): void };
  #outOfDate = false;

  constructor(
    private readonly project: Project,
    readonly columns: ColumnSet,
    private readonly onChange: () => void,
  ) {
    this.element = h("div.sheet", {}, this.#grid.element, this.#bubble);
    this.arrangement = new Arrangement(project, columns.named("id"));
    this.#grid.element.addEventListener("keydown", (event) => this.#press(event));
    // The clipboard's events go to the body unless a text field has the focus.
    document.addEventListener("copy", (event) => this.#hasFocus() && this.#copy(event));
    document.addEventListener("paste", (event) => this.#hasFocus() && this.#paste(event));
    columns.notice(project.items.values());
    columns.declare(project.declarations);
    project.onChange((change) => this.#follow(change));
  }

  /** The item of the active cell. */
  get item(): Item | undefined {
    return this.#itemAt(this.#grid.active.row);
  }

  get selectedIds(): string[] {
    const { top, bottom } = this.#grid.selection;
    return this.ids.slice(top, bottom + 1);
  }

  redraw(): Promise<void> {
    return this.#grid.redraw();
  }

  /** Sorts and filters again, and goes to the top. */
  async arrange(): Promise<void> {
    await this.#reshape(this.arrangement.ids());
    this.#grid.move(-Infinity, 0);
  }

  /** Selects a cell, and brings it into sight. */
  async goTo(
    id: string | undefined,
    column = this.#shown[this.#grid.active.column],
  ): Promise<void> {
    await this.#reshape(this.ids);
    const at = { row: this.ids.indexOf(id ?? ""), column: this.#indexOf(column) };
    this.#grid.select(at);
    this.#grid.reveal(this.#grid.active);
    this.#grid.element.focus();
  }

  paint(cell: HTMLElement, at: Position): void {
    const item = this.#itemAt(at.row);
    const column = this.#shown[at.column];
    if (!item || !column || cell === this.#editing?.cell) return;
    const fault = this.#faults.get(keyOf(item.id, column));
    const value = valueIn(this.project, item, column);
    const text = fault?.text ?? textOf(value, column);
    const isDefault = column.path.length === 1 && !(column.key in item);
    const contents = [text, isNumber(value), isDefault, fault?.message, item.icon, item.color].join(
      "\n",
    );
    if (this.#contents.get(cell) === contents) return;
    this.#contents.set(cell, contents);
    cell.classList.toggle("number", isNumber(value));
    cell.classList.toggle("default", isDefault);
    cell.ariaInvalid = fault ? "true" : null;
    cell.title = fault?.message ?? "";
    fill(cell, fault ? text : this.#render(item, column, value, text));
  }

  onSelect(): void {
    this.onScroll();
    this.onChange();
  }

  onScroll(): void {
    if (this.#editing?.cell.isConnected === false) this.#editing.save();
    const fault = this.#faults.get(this.#activeKey ?? "");
    const cell = fault && this.#grid.cellAt(this.#grid.active);
    this.#bubble.hidden = !cell;
    if (!cell) return;
    const frame = this.element.getBoundingClientRect();
    const { left, top, bottom } = cell.getBoundingClientRect();
    this.#bubble.textContent = fault.message;
    const { offsetWidth, offsetHeight } = this.#bubble;
    const y = bottom + offsetHeight < frame.bottom ? bottom : top - offsetHeight;
    this.#bubble.style.left = `${Math.min(left - frame.left, frame.width - offsetWidth)}px`;
    this.#bubble.style.top = `${y - frame.top}px`;
  }

  onHeading(index: number): void {
    const column = this.#shown[index];
    if (!column) return;
    this.arrangement.sortBy(column);
    this.#grid.select({ row: 0, column: index });
    this.arrange();
  }

  /** Edits the active cell. If typing opened the editor, `typed` replaces the cell's text. */
  onOpen(typed?: string): void {
    const entry = this.#entryAt(this.#grid.active, "");
    const cell = this.#grid.cellAt(this.#grid.active);
    if (!cell) this.#grid.reveal(this.#grid.active);
    if (!entry?.seen || !cell || this.#editing) return;
    const { id, column, seen } = entry;
    const before = textOf(valueIn(this.project, seen, column), column);
    if (column.kind === "boolean") {
      this.#enter([{ ...entry, text: `${before !== "true"}` }]);
      return;
    }
    this.#contents.delete(cell);
    const save = openEditor(cell, {
      label: `${column.title} of ${id}`,
      text: typed ?? this.#faults.get(keyOf(id, column))?.text ?? before,
      selected: typed === undefined,
      choices: this.#choicesFor(column),
      done: (text, move) => {
        if (cell.contains(document.activeElement)) this.#grid.element.focus();
        return this.#close(entry, text === before ? undefined : text, move);
      },
    });
    this.#editing = { cell, save };
  }

  async #close(entry: Entry, text: string | undefined, move?: [number, number]): Promise<void> {
    const { id, column } = entry;
    this.#editing = undefined;
    this.#faults.delete(keyOf(id, column));
    move ? this.#grid.move(...move) : this.#grid.repaint();
    const next = this.#activeKey;
    if (this.#outOfDate) await this.#follow({ regrouped: true, items: [], foreign: true });
    if (text === undefined) return;

    const refusal = await this.#enter([{ ...entry, text }]);
    const hasGoneOn = this.#editing !== undefined || this.#activeKey !== next;
    if (!refusal) {
      if (column.key === "id" && !this.#editing) await this.goTo(text, column);
    } else if (hasGoneOn || !this.ids.includes(id)) {
      toast(refusal.message, "bad");
    } else {
      await this.goTo(id, column);
    }
  }

  get #activeKey(): string | undefined {
    const entry = this.#entryAt(this.#grid.active, "");
    return entry && keyOf(entry.id, entry.column);
  }

  #render(item: Item, column: Column, value: Json | undefined, text: string): (Node | string)[] {
    const symbol = () => icon(String(item.icon ?? this.project.defaults.icon), item.color);
    if (column.key === "id" || column.key === "icon") return [symbol(), text];
    if (column.key === "color" && text) return [icon("square", text), text];
    if (column.kind !== "boolean") return [text];
    return [h("span.tick", { role: "img", ariaLabel: text }, value === true && icon("check-fat"))];
  }

  #choicesFor(column: Column): string[] {
    const { categories, equip_slots } = this.project.inventory;
    const named: Record<string, string[]> = {
      category: categories,
      slot: equip_slots,
      icon: iconNames,
    };
    return named[column.key] ?? column.choices ?? [];
  }

  #itemAt(row: number): Item | undefined {
    return this.project.items.get(this.ids[row] ?? "");
  }

  #indexOf(column: Column | undefined): number {
    return this.#shown.findIndex(({ key }) => key === column?.key);
  }

  #entryAt(at: Position, text: string): Entry | undefined {
    const seen = this.#itemAt(at.row);
    const column = this.#shown[at.column];
    return seen && column && { id: seen.id, column, text, seen };
  }

  #hasFocus(): boolean {
    const focus = document.activeElement;
    const isInGrid = this.#grid.element.contains(focus) && !this.#editing;
    return isInGrid || (focus === document.body && this.element.offsetParent !== null);
  }

  #headingFor(column: Column): Heading {
    const { key, title, description, path, kind } = column;
    const element = this.#headings.get(key) ?? h("span.heading", { title: description });
    this.#headings.set(key, element);
    const { order } = this.arrangement;
    const arrow = order.column.key === key && icon(order.descending ? "caret-down" : "caret-up");
    fill(element, path.length > 1 && icon("tag"), h("span", {}, title), arrow);
    const fitsTitle = Math.min(title.length * 8 + (path.length > 1 ? 56 : 36), 240);
    return { key, element, width: WIDTHS[key] ?? Math.max(KIND_WIDTHS[kind], fitsTitle) };
  }

  async #reshape(ids: string[]): Promise<void> {
    this.ids = ids;
    this.#shown = this.columns.shown;
    await this.#grid.setShape(
      ids.length,
      this.#shown.map((column) => this.#headingFor(column)),
    );
  }

  /**
   * Shows a change to the project. As in a spreadsheet, editing a value does not re-sort the rows;
   * only adding or removing items does. While an editor is open, even that waits, so that the row
   * being edited does not move.
   */
  async #follow({ regrouped, items }: Change): Promise<void> {
    this.columns.notice(items);
    this.columns.declare(this.project.declarations);
    this.arrangement.forget();
    this.#outOfDate = this.#editing !== undefined;
    if (this.#outOfDate) return this.#grid.repaint();

    const { active, corner } = this.#grid;
    const [id, column, rows] = [this.ids[active.row], this.#shown[active.column], this.ids];
    await this.#reshape(regrouped ? this.arrangement.ids() : rows);
    if (this.#grid.active !== active) return;
    const row = regrouped && id !== undefined ? this.ids.indexOf(id) : -1;
    const now = { row: row < 0 ? active.row : row, column: this.#indexOf(column) };
    this.#grid.select(now, !regrouped && isSame(now, active) ? corner : now);
  }

  /** Saves the entries. If they are refused, marks the cells at fault and returns the refusal. */
  async #enter(entries: Entry[]): Promise<CellsRefused | undefined> {
    this.#faults.clear();
    try {
      const summary = await commit(this.project, entries);
      if (entries.length > 1) toast(summary ? `Done: ${summary}` : "Nothing needed changing.");
      return undefined;
    } catch (error) {
      if (!(error instanceof CellsRefused)) throw error;
      this.#faults = new Map(error.faults.map((fault) => [keyOf(fault.id, fault.column), fault]));
      if (entries.length > 1) toast(error.message, "bad");
      return error;
    } finally {
      this.#grid.repaint();
      this.onScroll();
    }
  }

  #selected<Result>(each: (at: Position) => Result): Result[][] {
    const { top, bottom, left, right } = this.#grid.selection;
    return Array.from({ length: bottom - top + 1 }, (_, row) =>
      Array.from({ length: right - left + 1 }, (_, column) =>
        each({ row: top + row, column: left + column }),
      ),
    );
  }

  #fillSelection(text: string): void {
    const entries = this.#selected((at) => this.#entryAt(at, text) ?? []).flat(2);
    if (entries.length > 0) this.#enter(entries);
  }

  #press(event: KeyboardEvent): void {
    if (isTyping(event)) return;
    const command = event.ctrlKey || event.metaKey;
    if (event.key === "Enter" || event.key === "F2") {
      this.onOpen();
    } else if (event.key === "Delete" || event.key === "Backspace") {
      this.#fillSelection("");
    } else if (event.key === "Escape") {
      this.#faults.clear();
      this.#grid.select(this.#grid.active);
    } else if (command && event.key === "a") {
      this.#grid.select({ row: 0, column: 0 }, { row: Infinity, column: Infinity });
    } else if (!command && [...event.key].length === 1) {
      this.onOpen(event.key);
    } else if (!this.#grid.navigate(event)) {
      return;
    }
    event.preventDefault();
  }

  #copy(event: ClipboardEvent): void {
    const block = this.#selected((at) => {
      const { seen, column } = this.#entryAt(at, "") ?? {};
      return seen && column ? textOf(valueIn(this.project, seen, column), column) : "";
    });
    event.clipboardData?.setData("text/plain", writeBlock(block));
    event.preventDefault();
  }

  async #paste(event: ClipboardEvent): Promise<void> {
    event.preventDefault();
    const block = readBlock(event.clipboardData?.getData("text/plain") ?? "");
    const [first] = block;
    if (!first) return;
    if (block.length === 1 && first.length === 1) return this.#fillSelection(first[0] ?? "");
    await this.#enter(entriesByHeading(this.project, this.columns, block) ?? this.#place(block));
  }

  #place(block: string[][]): Entry[] {
    const { top, left } = this.#grid.selection;
    return block.flatMap((texts, row) =>
      texts.map((text, column) => {
        const entry = this.#entryAt({ row: top + row, column: left + column }, text);
        if (entry) return entry;
        const size = `${counted(block.length, "row")} of ${counted(texts.length, "cell")}`;
        throw new Complaint(
          `Nothing was changed: ${size} do not fit here. To add items, paste with a row of headings that includes “id”.`,
        );
      }),
    );
  }
}

function isSame(left: Position, right: Position): boolean {
  return left.row === right.row && left.column === right.column;
}
