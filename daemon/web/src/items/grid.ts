// A spreadsheet's grid and selection, on Tabulator.
//
// Tabulator's rows hold only their position, and cells are painted from a Source. So sorting,
// searching and live edits repaint the rows in sight instead of rebuilding 100,000 of them. The
// selection is kept here too, because Tabulator's range module visits every row on each key press.

import {
  FilterModule,
  FormatModule,
  FrozenColumnsModule,
  ResizeColumnsModule,
  ResizeTableModule,
  type RowComponent,
  Tabulator,
} from "tabulator-tables";
import { clamp, h } from "../dom";

Tabulator.registerModule([
  FilterModule,
  FormatModule,
  FrozenColumnsModule,
  ResizeColumnsModule,
  ResizeTableModule,
]);

const ROW_HEIGHT = 30;
// Tabulator's rows are added in batches of this many, since each addition rebuilds them all.
const SPARE_ROWS = 1000;

export interface Position {
  row: number;
  column: number;
}

export interface Heading {
  key: string;
  element: HTMLElement;
  width: number;
}

export interface Source {
  paint(cell: HTMLElement, at: Position): void;
  onSelect(): void;
  onOpen(): void;
  onHeading(column: number): void;
  onScroll(): void;
}

export class Grid {
  readonly element = h("div.grid", { tabIndex: 0, ariaLabel: "Items" });
  /** The active cell, and the opposite corner of the selection. */
  active: Position = { row: 0, column: 0 };
  corner: Position = this.active;

  readonly #table: Tabulator;
  readonly #built: Promise<void>;
  readonly #painted = new Set<RowComponent>();
  readonly #positions = new WeakMap<Element, Position>();
  #keys: string[] = [];
  #rows = 0;
  #capacity = 0;

  constructor(private readonly source: Source) {
    this.#table = new Tabulator(this.element, {
      height: "100%",
      index: "position",
      rowHeight: ROW_HEIGHT,
      renderVerticalBuffer: 10 * ROW_HEIGHT,
      columnDefaults: { resizable: "header" },
      nestedFieldSeparator: false,
      columns: [],
      rowFormatter: (row) => this.#paint(row),
    });
    this.#built = new Promise((resolve) => this.#table.on("tableBuilt", resolve));
    this.element.onmousedown = (event) => this.#press(event);
    this.element.onmouseover = (event) => this.#drag(event);
    this.element.ondblclick = (event) => this.#positionOf(event) && source.onOpen();
    this.element.onclick = ({ target }) => {
      const key = (target as Element).closest(".tabulator-col")?.getAttribute("tabulator-field");
      if (key) source.onHeading(this.#keys.indexOf(key));
    };
    this.#table.on("scrollVertical", () => source.onScroll());
    this.#table.on("scrollHorizontal", () => source.onScroll());
  }

  async setShape(rows: number, headings: Heading[]): Promise<void> {
    await this.#built;
    const { scrollLeft, scrollTop } = this.#viewport;
    if (headings.map(({ key }) => key).join("\n") !== this.#keys.join("\n")) {
      this.#setColumns(headings);
    }
    if (rows !== this.#rows) {
      this.#rows = rows;
      if (rows > this.#capacity) {
        this.#capacity = rows + SPARE_ROWS;
        this.#painted.clear();
        await this.#table.replaceData(
          Array.from({ length: this.#capacity }, (_, position) => ({ position })),
        );
      }
      this.#table.setFilter(({ position }: { position: number }) => position < rows);
    }
    this.#viewport.scrollTo(scrollLeft, scrollTop);
    this.repaint();
  }

  /** Lays the grid out again. Call it when the grid is shown, since a hidden one has no size. */
  async redraw(): Promise<void> {
    await this.#built;
    this.#table.redraw(true);
    this.reveal(this.active);
  }

  repaint(): void {
    for (const row of this.#painted) {
      if (row.getElement().isConnected) {
        this.#paint(row);
      } else {
        this.#painted.delete(row);
        row.reformat(); // This makes Tabulator repaint the row when it scrolls back into view.
      }
    }
  }

  /** The first and last rows and columns of the selection. */
  get selection(): { top: number; bottom: number; left: number; right: number } {
    const { active, corner } = this;
    return {
      top: Math.min(active.row, corner.row),
      bottom: Math.max(active.row, corner.row),
      left: Math.min(active.column, corner.column),
      right: Math.max(active.column, corner.column),
    };
  }

  select(active: Position, corner = active): void {
    const inside = ({ row, column }: Position) => ({
      row: clamp(row, 0, this.#rows - 1),
      column: clamp(column, 0, this.#keys.length - 1),
    });
    this.active = inside(active);
    this.corner = inside(corner);
    this.repaint();
    this.source.onSelect();
  }

  /** Moves or extends the selection for a navigation key. Returns false for any other key. */
  navigate(event: KeyboardEvent): boolean {
    const far = event.ctrlKey || event.metaKey ? Infinity : 1;
    const page = Math.floor(this.#viewport.clientHeight / ROW_HEIGHT);
    const steps: Record<string, [number, number]> = {
      ArrowUp: [-far, 0],
      ArrowDown: [far, 0],
      ArrowLeft: [0, -far],
      ArrowRight: [0, far],
      PageUp: [-page, 0],
      PageDown: [page, 0],
      Home: [0, -Infinity],
      End: [0, Infinity],
    };
    const step = steps[event.key];
    if (step) this.move(...step, event.shiftKey);
    return step !== undefined;
  }

  move(rows: number, columns: number, extend = false): void {
    const from = extend ? this.corner : this.active;
    const to = { row: from.row + rows, column: from.column + columns };
    this.select(extend ? this.active : to, to);
    this.reveal(this.corner);
  }

  reveal({ row, column }: Position): void {
    const viewport = this.#viewport;
    const top = row * ROW_HEIGHT;
    viewport.scrollTop = clamp(viewport.scrollTop, top + ROW_HEIGHT - viewport.clientHeight, top);
    const widths = this.#table.getColumns().map((one) => one.getWidth());
    const [frozen = 0] = widths;
    const left = widths.slice(0, column).reduce((sum, width) => sum + width, 0);
    const least = left + (widths[column] ?? 0) - viewport.clientWidth;
    viewport.scrollLeft = clamp(viewport.scrollLeft, Math.min(least, left - frozen), left - frozen);
  }

  /** A cell's element, or undefined if Tabulator is not rendering its row. */
  cellAt({ row, column }: Position): HTMLElement | undefined {
    const found = [...this.#painted].find((one) => one.getIndex() === row);
    const cell = found?.getCells()[column]?.getElement();
    return cell?.isConnected ? cell : undefined;
  }

  get #viewport(): Element {
    return this.element.querySelector(".tabulator-tableholder") ?? this.element;
  }

  #setColumns(headings: Heading[]): void {
    const widths = new Map(this.#table.getColumns().map((one) => [one.getField(), one.getWidth()]));
    this.#keys = headings.map(({ key }) => key);
    this.#table.setColumns(
      headings.map(({ key, element, width }, index) => ({
        field: key,
        title: "",
        titleFormatter: () => element, // A title would be taken as HTML.
        formatter: () => "",
        width: widths.get(key) ?? width,
        frozen: index === 0,
      })),
    );
  }

  #paint(component: RowComponent): void {
    const row: number = component.getIndex();
    const { top, bottom, left, right } = this.selection;
    this.#painted.add(component);
    component.getElement().classList.toggle("current", row === this.active.row);
    component.getCells().forEach((cell, column) => {
      const element = cell.getElement();
      const selected = row >= top && row <= bottom && column >= left && column <= right;
      element.classList.toggle("selected", selected);
      element.classList.toggle("active", row === this.active.row && column === this.active.column);
      this.#positions.set(element, { row, column });
      this.source.paint(element, { row, column });
    });
  }

  /** The cell that an event happened in. An event inside an open editor does not count. */
  #positionOf({ target }: Event): Position | undefined {
    const cell = (target as Element).closest(".editor, .tabulator-cell");
    return cell ? this.#positions.get(cell) : undefined;
  }

  #press(event: MouseEvent): void {
    const at = this.#positionOf(event);
    if (!at || event.button !== 0) return;
    event.preventDefault();
    this.element.focus({ preventScroll: true });
    this.select(event.shiftKey ? this.active : at, at);
  }

  #drag(event: MouseEvent): void {
    const at = this.#positionOf(event);
    if (at && event.buttons === 1 && document.activeElement === this.element)
      this.select(this.active, at);
  }
}
