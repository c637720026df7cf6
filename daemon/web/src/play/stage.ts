// The map with the player's screens over it. Live play and reports both show a game with this.

import { counted, h, Part } from "../dom";
import { type Frame, rounded } from "./frame";
import { SceneMap } from "./map";
import { type Controls, Screens } from "./screens";

export class Stage {
  readonly element: HTMLElement;
  readonly map = new SceneMap();
  readonly #screens: Screens;
  readonly #caption = new Part(h("div.caption"));

  constructor(controls?: Controls) {
    this.#screens = new Screens(controls);
    this.element = h(
      "div.stage",
      {},
      this.map.element,
      this.#screens.element,
      this.#caption.element,
    );
  }

  show(frame: Frame, tick = frame.tick): void {
    this.map.show(frame);
    this.#screens.show(frame, tick);
    const [x, y] = frame.actor.position;
    const omitted =
      frame.omitted > 0 ? ` · ${counted(frame.omitted, "farther object")} not drawn` : "";
    this.#caption.show(
      `${frame.scene} · tick ${tick} · ${rounded(x)}, ${rounded(y)}${omitted}`,
      (text) => text,
    );
  }
}
