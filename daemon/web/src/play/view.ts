// The Play tab: a game that the keyboard controls, beside the findings and the event log.

import { ask } from "../daemon";
import { h, Part } from "../dom";
import { button, icon } from "../icons";
import { messageOf, toast } from "../notices";
import type { Project } from "../project";
import type { Having, Result } from "../protocol";
import { Findings } from "./findings";
import { Game, OWN_SESSION } from "./game";
import { bindingsOf, listenToKeys } from "./keyboard";
import { EventLog } from "./log";
import { Stage } from "./stage";

const IDLE_MS = 60;
const SESSIONS_MS = 1000;

/** Asked for one object by id, scene.get gives it with all of its fields. */
type Located = { object: Having<NonNullable<Result<"scene.get">["object"]>, "scene" | "position"> };

export class PlayView {
  readonly element: HTMLElement;
  readonly #game = new Game();
  readonly #log = new EventLog();
  readonly #findings: Findings;
  readonly #stage = new Stage({
    play: (command, params) => this.#game.play(command, params),
    actionsOf: async (entry) => (await this.#game.play("play.actions", { entry })).actions,
  });
  readonly #scene: HTMLSelectElement = h("select", {
    ariaLabel: "Scene",
    onchange: () => this.#restart(this.#scene.value),
  });
  readonly #seed = h("input.seed", { type: "number", value: "0", onchange: () => this.#restart() });
  readonly #session = h("select", {
    ariaLabel: "Session",
    onchange: () => this.#watch(this.#session.value),
  });
  readonly #clock = new Part(h("button.clock", { onclick: () => this.#toggleClock() }));
  readonly #scenes = new Part(this.#scene);
  readonly #sessions = new Part(this.#session);
  readonly #keys = new Part(h("span.keys"));
  readonly #notice = new Part(h("span.notice"));
  #started?: Promise<void>;

  constructor(project: Project) {
    const game = this.#game;
    const stage = this.#stage;
    this.#findings = new Findings(project, (object) => this.locate(object));
    const toolbar = h(
      "div.toolbar",
      {},
      button("arrow-counter-clockwise", "Restart", () => this.#restart()),
      this.#clock.element,
      button("skip-forward", "Step", () => game.play("play.step")),
      h("label", {}, "Scene", this.#scene),
      h("label", {}, "Seed", this.#seed),
      h("label", {}, "Session", this.#session),
      h("span.spacer"),
      this.#notice.element,
    );
    const side = h(
      "aside.side",
      {},
      h("h3", {}, "Check"),
      this.#findings.element,
      h("h3", {}, "Events"),
      this.#log.element,
    );
    this.element = h(
      "section.play",
      {},
      toolbar,
      h("div.split", {}, stage.element, side),
      h("footer.statusbar", {}, this.#keys.element),
    );

    stage.element.tabIndex = 0;
    // A clicked button would take the focus, and key presses would then stop reaching the game.
    this.element.addEventListener("mousedown", (event) => {
      if (!event.composedPath().some((node) => node instanceof HTMLButtonElement)) return;
      event.preventDefault();
      stage.element.focus();
    });
    listenToKeys(stage.element, {
      setup: () => game.frame?.setup,
      press: (key) => this.#press(key),
      steer: (heading, pressed) => game.steer(heading, pressed),
    });
    stage.map.onClick = (point, thing) =>
      thing && thing.kind !== "wall"
        ? game.walk("play.goto", { object: thing.id })
        : game.walk("play.move", { to: [...point, game.frame?.actor.position[2] ?? 0] });
  }

  enter(): Promise<void> {
    this.#stage.element.focus();
    this.#started ??= this.#begin();
    return this.#started;
  }

  /** Centres the map on an object. The game restarts if it is out of date or in another scene. */
  async locate(id: number): Promise<void> {
    const { object } = (await ask("scene.get", { id })) as Located;
    await this.enter();
    const { frame } = this.#game;
    if (frame?.scene !== object.scene || frame.stale) await this.#restart(object.scene);
    this.#draw();
    this.#stage.map.lookAt(object.position);
  }

  /** Resumes the page's session if it is still current, as after a reload, or else starts one. */
  async #begin(): Promise<void> {
    await this.#listSessions();
    await this.#game.read({});
    this.#game.running = !this.#game.byTurns;
    if (!this.#game.frame || this.#game.frame.stale) await this.#restart().catch(report);
    setInterval(() => this.#isInSight() && this.#listSessions().catch(() => {}), SESSIONS_MS);
    this.#loop();
  }

  #isInSight(): boolean {
    return !this.element.hidden && !document.hidden;
  }

  async #loop(): Promise<void> {
    for (let last = performance.now(); ; ) {
      await new Promise((resume) =>
        this.#game.running && this.#isInSight()
          ? requestAnimationFrame(resume)
          : setTimeout(resume, IDLE_MS),
      );
      const seconds = (performance.now() - last) / 1000;
      last = performance.now();
      if (!this.#isInSight()) continue;
      this.#findings.refresh();
      await this.#game.advance(seconds).catch((error) => {
        this.#game.running = false;
        report(error);
      });
      // A failed read is ignored here, because the page's banner reports a lost connection.
      this.#log.add(await this.#game.read(this.#stage.map.area).catch(() => []));
      this.#draw();
    }
  }

  #draw(): void {
    const { frame, running, session } = this.#game;
    this.#stage.map.marks = this.#findings.marks;
    if (frame) this.#stage.show(frame);
    this.#scenes.show(frame && { all: frame.setup.scenes, now: frame.scene }, ({ all, now }) =>
      optionsFor(all, now),
    );
    this.#clock.show(running ? "Pause" : "Run", (label) => [
      icon(running ? "pause" : "play"),
      label,
    ]);
    this.#notice.show(
      frame
        ? frame.stale && "The project has changed; restart to play it."
        : `There is no session “${session}”.`,
      (text) => [icon("info"), text],
    );
    this.#keys.show(frame && bindingsOf(frame.setup), (bindings) =>
      [["walk", "Arrows"], ["go there", "Click"], ...bindings].map(([action = "", key]) =>
        h("span", {}, h("kbd", {}, key), action.replaceAll("_", " ")),
      ),
    );
  }

  async #listSessions(): Promise<void> {
    const { sessions } = await ask("play.sessions");
    const { session } = this.#game;
    const all = new Set([OWN_SESSION, session, ...Object.keys(sessions)]);
    this.#sessions.show([...all], (names) => optionsFor(names, session));
  }

  /** Starts a new game in the given scene, or else in the project's starting scene. */
  async #restart(scene?: string): Promise<void> {
    const events = await this.#game.start(scene, Number(this.#seed.value));
    this.#session.value = OWN_SESSION;
    this.#startOver();
    this.#log.add(events);
    this.#draw();
  }

  #watch(session: string): void {
    this.#game.watch(session);
    this.#startOver();
  }

  #startOver(): void {
    this.#log.clear();
    this.#stage.map.refit();
    this.#stage.element.focus();
  }

  #toggleClock(): void {
    this.#game.running = !this.#game.running;
  }

  /** Sends a key press to the game. The tool key aims at the pointer, if that is over the map. */
  #press(key: string): Promise<unknown> {
    const { frame } = this.#game;
    const { pointer, element } = this.#stage.map;
    const aims = key === frame?.setup.keys.tool && pointer && element.matches(":hover");
    return this.#game.play("play.key", {
      key,
      aim: aims ? [...pointer, frame.actor.position[2]] : undefined,
    });
  }
}

function optionsFor(names: string[], chosen: string): HTMLOptionElement[] {
  return names.map((value) => h("option", { value, selected: value === chosen }, value));
}

function report(error: unknown): void {
  toast(messageOf(error), "bad");
}
