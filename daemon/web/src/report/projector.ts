// Plays back a failed scenario: the stage, with a slider over its ticks and steps.

import { clamp, fill, h } from "../dom";
import { icon, iconButton } from "../icons";
import type { Frame, GameEvent, Thing } from "../play/frame";
import { EventLog } from "../play/log";
import { Stage } from "../play/stage";

/**
 * One moment of the game. To keep reports small, it holds only what changed since the last shot.
 */
interface Shot {
  /** Its place on the slider, which has a stop for each tick and one for each step. */
  at: number;
  /** The index of the scenario step that was running. */
  step: number;
  parts: Partial<Frame>;
  objects: Thing[];
  gone: number[];
}

export interface Film {
  steps: { line: number; text: string }[];
  shots: Shot[];
  events: { at: number; event: GameEvent }[];
}

export class Projector {
  readonly element: HTMLElement;
  readonly #stage = new Stage();
  readonly #log = new EventLog();
  readonly #slider = h("input", { type: "range", ariaLabel: "Tick", oninput: () => this.#show() });
  readonly #tick = h("output");
  readonly #toggle = iconButton("play", "Play or pause", () => this.#setPlaying(!this.#playing));
  readonly #steps: HTMLElement[];
  #frame?: Frame;
  #playing = false;

  constructor(private readonly film: Film) {
    this.#steps = film.steps.map(({ line, text }, step) =>
      h(
        "button.row",
        {
          title: text,
          onclick: () => this.#seek(film.shots.findLast((shot) => shot.step <= step)?.at ?? 0),
        },
        h("span.tick", {}, `${line}`),
        h("code", {}, text),
      ),
    );
    this.#steps.at(-1)?.classList.add("failed");
    this.#slider.max = `${film.shots.at(-1)?.at ?? 0}`;
    const nudge = (by: number) => () => this.#seek(this.#slider.valueAsNumber + by);
    const transport = h(
      "div.transport",
      {},
      iconButton("skip-back", "Back one", nudge(-1)),
      this.#toggle,
      iconButton("skip-forward", "Forward one", nudge(1)),
      this.#slider,
      this.#tick,
    );
    const side = h(
      "aside.side",
      {},
      h("h3", {}, "Steps"),
      h("div.steps", {}, this.#steps),
      h("h3", {}, "Events"),
      this.#log.element,
    );
    this.element = h("div.projector", {}, h("div.split", {}, this.#stage.element, side), transport);
    requestAnimationFrame(() => this.#seek(Infinity));
  }

  #seek(position: number): void {
    this.#slider.valueAsNumber = clamp(position, 0, Number(this.#slider.max));
    this.#show();
  }

  #show(): void {
    const position = this.#slider.valueAsNumber;
    const past = this.film.shots.filter(({ at }) => at <= position);
    const [shot, next] = [past.at(-1), this.film.shots[past.length]];
    if (!shot) return;
    const frame = {} as Frame;
    const objects = new Map<number, Thing>();
    for (const { parts, objects: changed, gone } of past) {
      Object.assign(frame, parts);
      for (const id of gone) objects.delete(id);
      for (const thing of changed) objects.set(thing.id, thing);
    }
    this.#frame = { ...frame, objects: [...objects.values()] };

    const tick = frame.tick + position - shot.at;
    const step = next && position > shot.at ? next.step : shot.step;
    this.#stage.show(this.#frame, tick);
    this.#tick.value = `tick ${tick}`;
    this.#log.clear();
    this.#log.add(this.film.events.filter(({ at }) => at <= position).map(({ event }) => event));
    for (const [index, row] of this.#steps.entries()) row.ariaCurrent = `${index === step}`;
    this.#steps[step]?.scrollIntoView({ block: "nearest" });
  }

  #setPlaying(playing: boolean): void {
    this.#playing = playing;
    fill(this.#toggle, icon(playing ? "pause" : "play"));
    if (!playing) return;
    const end = Number(this.#slider.max);
    const from = this.#slider.valueAsNumber < end ? this.#slider.valueAsNumber : 0;
    const started = performance.now();
    const advance = () => {
      if (!this.#playing || !this.element.isConnected) return;
      const rate = Math.max(this.#frame?.setup.tick_rate ?? 1, 3);
      this.#seek(from + Math.floor(((performance.now() - started) / 1000) * rate));
      if (this.#slider.valueAsNumber < end) requestAnimationFrame(advance);
      else this.#setPlaying(false);
    };
    advance();
  }
}
