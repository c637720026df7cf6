// Draws a frame from above, with y downwards, as level editors have it.

import { clamp } from "../dom";
import { glyph, ICON_FONT } from "../icons";
import type { Point, Result } from "../protocol";
import { type Body, type Frame, type Kind, lookOf, type Size, type Thing } from "./frame";

export interface Camera {
  x: number;
  y: number;
  /** Pixels per world unit. */
  scale: number;
}

export type Severity = Result<"project.check">["findings"][number]["severity"];
/** The objects that have findings, by id, each with its worst severity. */
export type Marks = Map<number, Severity>;

const GROUND = "#12161d";
const TEXT = "#c5cddb";
const PLAYER = "#5eead4";
const RIVAL = "#f0abfc";
const MAGNET = "#60a5fa";
const MARKS: Record<Severity, string> = { error: "#ff5d6c", warning: "#fbbf24" };
const STYLES: Record<Kind, { color: string; symbol?: string; opened?: string }> = {
  wall: { color: "#465064" },
  door: { color: "#e0a458", symbol: "door", opened: "door-open" },
  container: { color: "#d9b36c", symbol: "treasure-chest" },
  shop: { color: "#c4a7f7", symbol: "storefront" },
  npc: { color: "#c4a7f7", symbol: "person" },
  exit: { color: "#86d98c", symbol: "sign-out" },
  pickup: { color: "#dfe5ee" },
  spawn: { color: "#66738a", symbol: "flag" },
  prop: { color: "#7f8ba1", symbol: "cube" },
};
const FLUIDS: Record<string, string> = { water: "#3b82f6", oil: "#7c6f3f" };
// Below this many pixels per unit, labels would overlap too much to read.
const LEAST_SCALE_FOR_LABELS = 26;
const MOST_LABELS = 200;

export class Drawing {
  constructor(
    private readonly pen: CanvasRenderingContext2D,
    private readonly camera: Camera,
    private readonly width: number,
    private readonly height: number,
  ) {}

  draw(frame: Frame, marks: Marks): void {
    this.pen.textAlign = "center";
    this.pen.textBaseline = "middle";
    this.#ground();
    for (const { fluid, position, radius } of frame.fluids)
      this.#disc(position, radius, FLUIDS[fluid] ?? TEXT, 0.35);
    for (const { position, magnet } of frame.bodies) if (magnet > 0) this.#reach(position, magnet);

    const seen = frame.objects.filter((thing) => this.#isInSight(thing));
    for (const thing of seen) if (thing.kind !== "pickup") this.#fixture(thing);
    for (const [index, body] of frame.bodies.entries())
      this.#body(body, index === 0 ? PLAYER : RIVAL);
    for (const thing of seen) if (thing.kind === "pickup") this.#pickup(frame, thing);
    for (const { position, diameter } of frame.smoke)
      this.#disc(position, diameter / 2, TEXT, 0.25);
    if (this.camera.scale >= LEAST_SCALE_FOR_LABELS && seen.length <= MOST_LABELS)
      this.#labels(frame, seen);
    for (const thing of seen) {
      const severity = marks.get(thing.id);
      if (severity) this.#mark(thing, MARKS[severity]);
    }
  }

  #at([x, y]: Point): [number, number] {
    const { camera, width, height } = this;
    return [width / 2 + (x - camera.x) * camera.scale, height / 2 + (y - camera.y) * camera.scale];
  }

  #box(
    { position, size }: { position: Point; size: Size },
    grow = 0,
  ): [number, number, number, number] {
    const [x, y] = this.#at(position);
    const width = size[0] * this.camera.scale + 2 * grow;
    const height = size[1] * this.camera.scale + 2 * grow;
    return [x - width / 2, y - height / 2, width, height];
  }

  #isInSight(thing: Thing): boolean {
    const [x, y, width, height] = this.#box(thing, 40);
    return x < this.width && y < this.height && x + width > 0 && y + height > 0;
  }

  #ground(): void {
    const { pen, camera, width, height } = this;
    pen.fillStyle = GROUND;
    pen.fillRect(0, 0, width, height);
    const step = camera.scale * (camera.scale < 12 ? 10 : 1);
    const [x, y] = this.#at([0, 0, 0]);
    pen.fillStyle = "#1b212b";
    for (let at = x % step; at < width; at += step) pen.fillRect(Math.floor(at), 0, 1, height);
    for (let at = y % step; at < height; at += step) pen.fillRect(0, Math.floor(at), width, 1);
  }

  /** Fills the current path faintly, and outlines it. */
  #wash(color: string, alpha: number, dashes: number[] = []): void {
    const { pen } = this;
    pen.fillStyle = pen.strokeStyle = color;
    pen.globalAlpha = alpha;
    pen.fill();
    pen.globalAlpha = Math.min(1, alpha * 4);
    pen.lineWidth = 1.5;
    pen.setLineDash(dashes);
    pen.stroke();
    pen.globalAlpha = 1;
  }

  #circle(centre: Point, radius: number): void {
    this.pen.beginPath();
    this.pen.arc(...this.#at(centre), radius * this.camera.scale, 0, 2 * Math.PI);
  }

  #disc(centre: Point, radius: number, color: string, alpha: number): void {
    this.#circle(centre, radius);
    this.#wash(color, alpha);
  }

  #reach(centre: Point, radius: number): void {
    this.#circle(centre, radius);
    this.#wash(MAGNET, 0.12, [6, 6]);
  }

  #outline(box: [number, number, number, number]): void {
    this.pen.beginPath();
    this.pen.roundRect(...box, Math.min(6, this.camera.scale / 6));
  }

  #symbol(name: string, [x, y]: [number, number], pixels: number, color: string): void {
    this.pen.font = `${pixels}px ${ICON_FONT}`;
    this.pen.fillStyle = STYLES.pickup.color; // The canvas keeps this if `color` is invalid.
    this.pen.fillStyle = color;
    this.pen.fillText(glyph(name), x, y);
  }

  #symbolSize({ size }: Thing | Body): number {
    return clamp(Math.min(...size) * this.camera.scale * 0.62, 8, 44);
  }

  #fixture(thing: Thing): void {
    const { color, symbol, opened } = STYLES[thing.kind];
    const at = this.#at(thing.position);
    if (symbol) {
      this.#outline(this.#box(thing, -1));
      this.#wash(color, thing.open ? 0.08 : 0.2, thing.open ? [4, 4] : []);
      const shut = thing.kind === "door" && thing.item ? "lock-key" : symbol;
      this.#symbol(thing.open ? (opened ?? symbol) : shut, at, this.#symbolSize(thing), color);
    } else {
      this.pen.fillStyle = color;
      this.pen.fillRect(...this.#box(thing, 0.25));
    }
    if (thing.statuses?.includes("burning"))
      this.#symbol("fire", at, this.#symbolSize(thing), "#fb923c");
  }

  #pickup(frame: Frame, thing: Thing): void {
    const { icon, color = STYLES.pickup.color } = lookOf(frame, thing.item ?? "");
    const [x, y] = this.#at(thing.position);
    if (this.camera.scale >= 10) {
      this.#symbol(icon, [x, y], this.#symbolSize(thing), color);
    } else {
      this.pen.fillStyle = color;
      this.pen.fillRect(x - 1.5, y - 1.5, 3, 3);
    }
  }

  #body(body: Body, color: string): void {
    const [x, y] = this.#at(body.position);
    this.#outline(this.#box(body, -1));
    this.#wash(GROUND, 0.85);
    this.#wash(color, 0.25);
    this.#symbol("user", [x, y], this.#symbolSize(body), color);
    const { pen } = this;
    pen.save();
    pen.translate(x, y);
    pen.rotate(Math.atan2(body.facing[1], body.facing[0]));
    this.#symbol(
      "caret-right",
      [(Math.max(...body.size) * this.camera.scale) / 2 + 7, 0],
      12,
      color,
    );
    pen.restore();
  }

  #labels(frame: Frame, things: Thing[]): void {
    const { pen } = this;
    const taken: [number, number, number][] = [];
    pen.font = "11px system-ui, sans-serif";
    pen.lineWidth = 3;
    pen.lineJoin = "round";
    pen.setLineDash([]);
    pen.strokeStyle = GROUND;
    pen.fillStyle = TEXT;
    const label = (text: string, of: Thing | Body) => {
      const [left, top, width, height] = this.#box(of);
      const [x, y] = [left + width / 2, top + height + 9];
      const short = text.length > 24 ? `${text.slice(0, 23)}…` : text;
      const half = pen.measureText(short).width / 2 + 2;
      if (taken.some(([a, b, c]) => Math.abs(a - x) < c + half && Math.abs(b - y) < 12)) return;
      taken.push([x, y, half]);
      pen.strokeText(short, x, y);
      pen.fillText(short, x, y);
    };
    if (frame.bodies.length > 1) for (const body of frame.bodies) label(body.name, body);
    for (const thing of things)
      if (thing.kind === "pickup" || thing.name) label(labelOf(frame, thing), thing);
  }

  #mark(thing: Thing, color: string): void {
    const box = this.#box(thing, 4);
    const corner: [number, number] = [box[0] + box[2], box[1]];
    this.#outline(box);
    this.#wash(color, 0.25);
    this.#symbol("circle", corner, 20, GROUND);
    this.#symbol("warning-circle", corner, 20, color);
  }
}

export function labelOf(frame: Frame, { kind, name, item = "", count = 1 }: Thing): string {
  if (kind !== "pickup") return name ?? kind;
  return lookOf(frame, item).name + (count > 1 ? ` ×${count}` : "");
}
