// The list of a game's recent events.

import { h } from "../dom";
import { type GameEvent, rounded } from "./frame";

const MOST_LINES = 300;

function spell(value: unknown): string {
  if (Array.isArray(value)) return value.map(spell).join(", ");
  return typeof value === "number" ? rounded(value) : String(value);
}

function detailsOf({ tick, type, number, ...fields }: GameEvent): string {
  return Object.entries(fields)
    .filter(([name, value]) => value !== null && (name !== "actor" || value !== "player"))
    .map(([name, value]) => `${name}=${spell(value)}`)
    .join(" ");
}

export class EventLog {
  readonly element = h("ol.log", { role: "log", ariaLabel: "Events", ariaLive: "off" });
  #last = "";

  clear(): void {
    this.element.replaceChildren();
    this.#last = "";
  }

  /**
   * Appends events. A repeated moveBlocked replaces the line before it, so that walking into a wall
   * does not flood the log.
   */
  add(events: GameEvent[]): void {
    if (events.length === 0) return;
    const { element } = this;
    const atEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 24;
    for (const event of events.slice(-MOST_LINES)) {
      const details = detailsOf(event);
      const line = h(
        "li",
        {},
        h("span.tick", {}, `${event.tick}`),
        h("span", {}, h("b", {}, event.type), " ", h("span.faint", {}, details)),
      );
      const key = `${event.type} ${details}`;
      if (event.type === "moveBlocked" && key === this.#last) element.lastElementChild?.remove();
      this.#last = key;
      element.append(line);
    }
    while (element.childElementCount > MOST_LINES) element.firstElementChild?.remove();
    if (atEnd) element.scrollTop = element.scrollHeight;
  }
}
