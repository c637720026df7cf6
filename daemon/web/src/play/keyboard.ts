// Handles the keyboard during play. The arrows and WASD walk, unless the project binds those keys
// to something else.

import { isTyping } from "../dom";
import type { Setup } from "./frame";
import type { Heading } from "./game";

const HEADINGS: Record<string, Heading> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  KeyW: [0, -1],
  KeyS: [0, 1],
  KeyA: [-1, 0],
  KeyD: [1, 0],
};

export interface Player {
  setup(): Setup | undefined;
  press(key: string): void;
  /** `pressed` is true if a key went down, and false if the heading changed because one came up. */
  steer(heading: Heading, pressed: boolean): void;
}

/** Lists the actions that the project binds to a key, each with its key. */
export function bindingsOf({ keys, inventory }: Setup): [action: string, key: string][] {
  const all = Object.entries({ ...keys, inventory: inventory.enabled ? inventory.key : "" });
  return all.filter(([, key]) => key !== "");
}

/** The names that a project might give the key: "E", "Space", "Up", "KeyE". */
function namesOf({ key, code }: KeyboardEvent): string[] {
  return [key, code, key.replace(/^Arrow/, "")].map((name) => name.toLowerCase());
}

export function listenToKeys(element: HTMLElement, player: Player): void {
  const held = new Map<string, Heading>();
  const steer = (pressed = false) => {
    const sum = (axis: 0 | 1) =>
      Math.sign([...held.values()].reduce((all, one) => all + one[axis], 0));
    player.steer([sum(0), sum(1)], pressed);
  };

  element.addEventListener("keydown", (event) => {
    const setup = player.setup();
    if (!setup || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const bound = bindingsOf(setup).find(([, key]) => namesOf(event).includes(key.toLowerCase()));
    const heading = HEADINGS[event.code];
    // A project may bind Tab, so Shift+Tab is left to the browser as a way to move the focus out.
    if ((!bound && !heading) || (event.key === "Tab" && event.shiftKey)) return;
    event.preventDefault();
    if (bound) {
      if (!event.repeat) player.press(bound[1]);
    } else if (heading) {
      held.set(event.code, heading);
      steer(true);
    }
  });
  const release = () => {
    held.clear();
    steer();
  };
  element.addEventListener("keyup", ({ code }) => held.delete(code) && steer());
  element.addEventListener("blur", release);
}
