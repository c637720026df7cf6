// Drives one session: passes time, sends what the player does, and reads back frames and events.

import { ask, Refusal } from "../daemon";
import type { BareCommand, Having, Params, PlayCommand, Point, Result } from "../protocol";
import { Queue } from "../queue";
import type { Frame, GameEvent } from "./frame";

/** The session that the page starts. Any other is someone else's, to watch or join in. */
export const OWN_SESSION = "ui";

// At fewer ticks a second than this, a game goes by turns: time passes only with a move.
const LEAST_LIVE_RATE = 5;
// After a stall, such as a hidden tab, the game does not race to catch up.
const LONGEST_STEP_SECONDS = 0.25;
// A held key walks towards a point this far off. Letting go sends the actor to where it is.
const HORIZON = 1000;

export type Heading = [x: number, y: number];
/** The square of ground to read. If it is empty, the daemon chooses one around the actor. */
export type Area = Pick<Params<"play.view">, "centre" | "radius">;
type WalkCommand = "play.move" | "play.goto";

export class Game {
  session = OWN_SESSION;
  running = false;
  frame?: Frame;

  #heading: Heading = [0, 0];
  /** The heading that the actor was last sent on. */
  #course: Heading = [0, 0];
  #cursor?: number;
  #owedTicks = 0;
  readonly #queue = new Queue();

  get byTurns(): boolean {
    return (this.frame?.setup.tick_rate ?? Infinity) < LEAST_LIVE_RATE;
  }

  play<Name extends PlayCommand & BareCommand>(command: Name): Promise<Result<Name>>;
  play<Name extends PlayCommand>(command: Name, params: Params<Name>): Promise<Result<Name>>;
  play(command: PlayCommand, params: Params<PlayCommand> = {}): Promise<unknown> {
    return this.#inTurn((session) => ask(command, { session, ...params }));
  }

  watch(session: string): void {
    this.session = session;
    this.running = false;
    this.frame = this.#cursor = undefined;
  }

  /** Returns the first events, which come before there is a feed to follow. */
  async start(scene: string | undefined, seed: number): Promise<GameEvent[]> {
    const { events } = (await ask("play.start", {
      session: OWN_SESSION,
      scene,
      seed,
    })) as Having<Result<"play.start">, "events">;
    this.watch(OWN_SESSION);
    await this.read({});
    this.running = !this.byTurns;
    return events;
  }

  /** The way that the held keys point. By turns, each press is one step. */
  async steer(heading: Heading, pressed: boolean): Promise<void> {
    this.#heading = heading;
    if (!this.byTurns || !pressed) return;
    await this.#inTurn(async (session) => {
      const state = (await ask("play.state", { session, only: ["player"] })) as Having<
        Result<"play.state">,
        "player"
      >;
      const [x, y, z] = state.player.position;
      await ask("play.move", { session, to: [x + heading[0], y + heading[1], z] });
    });
  }

  /** With the clock running the walk is seen; otherwise it is over at once. */
  walk<Name extends WalkCommand>(command: Name, params: Params<Name>): Promise<unknown> {
    return this.play<WalkCommand>(command, {
      ...params,
      ticks: this.running ? 0 : undefined,
    } satisfies Pick<Params<WalkCommand>, "ticks">);
  }

  async advance(seconds: number): Promise<void> {
    if (!this.running || !this.frame) return;
    this.#owedTicks += Math.min(seconds, LONGEST_STEP_SECONDS) * this.frame.setup.tick_rate;
    const ticks = Math.floor(this.#owedTicks);
    this.#owedTicks -= ticks;
    if (ticks === 0) return;

    const { position, moving } = this.frame.actor;
    const [across, along] = this.#heading;
    const turned = `${this.#heading}` !== `${this.#course}`;
    const stopped = !moving && (across !== 0 || along !== 0);
    if (!this.byTurns && (turned || stopped)) {
      this.#course = this.#heading;
      const to: Point = [
        position[0] + across * HORIZON,
        position[1] + along * HORIZON,
        position[2],
      ];
      await this.play("play.move", { to, ticks: 0, events: false });
    }
    await this.play("play.step", { ticks, events: false });
  }

  /** Reads the frame, and the events since the last time. No frame means that the session is over. */
  async read(area: Area): Promise<GameEvent[]> {
    const { session } = this;
    try {
      const [frame, feed] = await Promise.all([
        ask("play.view", { session, ...area }) as Promise<Frame>,
        ask("play.events", { session, cursor: this.#cursor }),
      ]);
      if (session !== this.session) return [];
      this.frame = frame;
      this.#cursor = feed.cursor;
      return feed.events;
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "not_found") throw error;
      if (session === this.session) this.watch(session);
      return [];
    }
  }

  #inTurn<Value>(work: (session: string) => Promise<Value>): Promise<Value> {
    const { session } = this;
    return this.#queue.add(() => work(session));
  }
}
