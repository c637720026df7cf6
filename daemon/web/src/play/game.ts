// Drives one session: passes time, sends what the player does, and reads back frames and events.

import { ask, Refusal } from "../daemon";
import type { BareCommand, Having, Params, PlayCommand, Point, Result } from "../protocol";
import { Queue } from "../queue";
import type { Frame, GameEvent } from "./frame";

/** The session that the page starts. It can also watch and play sessions that others started. */
export const OWN_SESSION = "ui";

// A game with fewer ticks a second than this is turn-based: time passes only when the player moves.
const LEAST_LIVE_RATE = 5;
// One step covers at most this long, so that the game does not race to catch up after a stall.
const LONGEST_STEP_SECONDS = 0.25;
// play.move takes a destination, not a direction. So a held key sends the actor towards a point
// this far away, and releasing the key sends it to its own position, which stops it.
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
  /** The heading last sent to the daemon. `#heading` is where the held keys point now. */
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

  /**
   * Starts the page's own session. It returns the events of the start itself, because those happen
   * before the page has a cursor into the event feed.
   */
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

  /** Records where the held keys point. In a turn-based game, each press also moves one unit. */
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

  /**
   * Walks to a point or an object. While the clock runs, this only sets the path and `advance`
   * moves the actor along it. While the game is paused, the daemon completes the walk at once.
   */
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

  /**
   * Updates `frame`, and returns the events since the last call. If the session has ended, `frame`
   * becomes undefined.
   */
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
