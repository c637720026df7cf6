// Helpers that build elements. They add text only as text nodes, so that a project's text can never
// be read as markup.

export type Child = Node | string | false | null | undefined | Child[];

type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<
  Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML" | "style">
>;

function nodes(children: Child[]): (Node | string)[] {
  return children.flatMap((child) => (Array.isArray(child) ? nodes(child) : child || []));
}

/** Makes an element from a tag and its classes, as in `h("td.count.faint", { title }, "3")`. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  selector: Tag | `${Tag}.${string}`,
  properties: Properties<Tag> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag as Tag), properties);
  element.classList.add(...classes);
  element.append(...nodes(children));
  return element;
}

export function fill(element: ParentNode, ...children: Child[]): void {
  element.replaceChildren(...nodes(children));
}

/** An element that is rebuilt only when its data changes, so that clicks and focus survive. */
export class Part {
  #shown = "";

  constructor(readonly element: HTMLElement) {}

  /** Renders the data if it has changed, and hides the element if there is no data. */
  show<Data>(data: Data | false | null | undefined, render: (data: Data) => Child): void {
    const key = JSON.stringify(data || null);
    if (key === this.#shown) return;
    this.#shown = key;
    this.element.hidden = !data;
    fill(this.element, data ? render(data) : null);
  }
}

/** Writes a count with its noun, such as "1 item" or "2,223 items". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}

/** Whether a key press belongs to a field that is being typed in. */
export function isTyping(event: Event): boolean {
  return event.target instanceof Element && event.target.matches("input, textarea, select");
}
