// The canvas that a scene is drawn on, and its camera. Drag to pan, and scroll to zoom.

import { clamp, h } from "../dom";
import { ICON_FONT } from "../icons";
import type { Point } from "../protocol";
import { type Camera, Drawing, labelOf, type Marks } from "./drawing";
import { type Frame, lookOf, type Thing } from "./frame";
import type { Area } from "./game";

const SCALES = { least: 2, leastToFit: 24, mostToFit: 56, most: 160 };
const FIT_MARGIN = 2.5;
// The camera follows once the actor is this fraction of the way from the centre to the edge.
const LEASH = 0.75;
const DRAG_PIXELS = 4;

export class SceneMap {
  readonly element = h("canvas.map", { role: "img" });
  marks: Marks = new Map();
  /** Where the pointer last was, in world coordinates. */
  pointer?: [x: number, y: number];
  onClick?: (point: [x: number, y: number], thing: Thing | undefined) => void;

  readonly #camera: Camera = { x: 0, y: 0, scale: SCALES.leastToFit };
  #frame?: Frame;
  #fitted = false;

  constructor() {
    new ResizeObserver(() => this.draw()).observe(this.element);
    document.fonts.load(`16px ${ICON_FONT}`).then(() => this.draw());
    this.element.addEventListener("wheel", (event) => this.#zoom(event), { passive: false });
    this.element.onpointerdown = (event) => event.button === 0 && this.#grab(event);
    this.element.addEventListener("pointermove", (event) => this.#hover(event));
  }

  /** The square of ground to ask play.view for. */
  get area(): Area {
    const { x, y, scale } = this.#camera;
    const radius = Math.max(this.element.clientWidth, this.element.clientHeight) / scale / 2 + 4;
    return this.#fitted ? { centre: [x, y], radius } : {};
  }

  show(frame: Frame): void {
    const before = this.#frame;
    this.#frame = frame;
    this.element.ariaLabel = `The scene ${frame.scene}, from above`;
    if (before?.scene !== frame.scene) this.#fitted = false;
    else if (`${before.actor.position}` !== `${frame.actor.position}`)
      this.#follow(frame.actor.position);
    this.draw();
  }

  /** Makes the camera fit itself to the scene again when the next frame is shown. */
  refit(): void {
    this.#fitted = false;
    this.#frame = undefined;
  }

  lookAt([x, y]: Point): void {
    Object.assign(this.#camera, { x, y, scale: Math.max(this.#camera.scale, SCALES.leastToFit) });
    this.#fitted = true;
    this.draw();
  }

  draw(): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    const pen = this.element.getContext("2d", { alpha: false });
    if (!pen || !this.#frame || width === 0) return;
    if (!this.#fitted) this.#fit(this.#frame);
    const pixels = {
      width: Math.round(width * devicePixelRatio),
      height: Math.round(height * devicePixelRatio),
    };
    if (this.element.width !== pixels.width || this.element.height !== pixels.height)
      Object.assign(this.element, pixels);
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    new Drawing(pen, this.#camera, width, height).draw(this.#frame, this.marks);
  }

  /** Fits the whole scene in view, or centres on the actor if that would be too small to read. */
  #fit(frame: Frame): void {
    const all = [...frame.objects, ...frame.bodies];
    const [across, along] = ([0, 1] as const).map((axis) => {
      const low = Math.min(...all.map(({ position, size }) => position[axis] - size[axis] / 2));
      const high = Math.max(...all.map(({ position, size }) => position[axis] + size[axis] / 2));
      return { middle: (low + high) / 2, length: high - low + 2 * FIT_MARGIN };
    });
    if (!across || !along) return;
    const { clientWidth, clientHeight } = this.element;
    const scale = Math.min(
      clientWidth / across.length,
      clientHeight / along.length,
      SCALES.mostToFit,
    );
    if (scale >= SCALES.leastToFit) {
      Object.assign(this.#camera, { x: across.middle, y: along.middle, scale });
    } else {
      const [x, y] = frame.actor.position;
      Object.assign(this.#camera, { x, y, scale: SCALES.leastToFit });
    }
    this.#fitted = true;
  }

  #follow([x, y]: Point): void {
    const camera = this.#camera;
    const across = (this.element.clientWidth / camera.scale / 2) * LEASH;
    const along = (this.element.clientHeight / camera.scale / 2) * LEASH;
    camera.x = clamp(camera.x, x - across, x + across);
    camera.y = clamp(camera.y, y - along, y + along);
  }

  #groundAt({ offsetX, offsetY }: MouseEvent): [number, number] {
    const { x, y, scale } = this.#camera;
    const { clientWidth, clientHeight } = this.element;
    return [x + (offsetX - clientWidth / 2) / scale, y + (offsetY - clientHeight / 2) / scale];
  }

  /**
   * The object at a point. The smallest wins, so that one on top of a larger one can be clicked.
   */
  #thingAt([x, y]: [number, number]): Thing | undefined {
    const area = ({ size }: Thing) => size[0] * size[1];
    return this.#frame?.objects
      .filter(
        ({ position, size }) =>
          Math.abs(position[0] - x) <= size[0] / 2 && Math.abs(position[1] - y) <= size[1] / 2,
      )
      .sort((left, right) => area(left) - area(right))[0];
  }

  #hover(event: PointerEvent): void {
    this.pointer = this.#groundAt(event);
    const thing = this.#thingAt(this.pointer);
    const frame = this.#frame;
    const key =
      frame && thing?.kind === "door" && thing.item
        ? `, needs ${lookOf(frame, thing.item).name}`
        : "";
    this.element.title =
      frame && thing ? `${labelOf(frame, thing)} (object ${thing.id}${key})` : "";
  }

  #zoom(event: WheelEvent): void {
    event.preventDefault();
    const camera = this.#camera;
    const before = this.#groundAt(event);
    camera.scale = clamp(camera.scale * 2 ** (-event.deltaY / 400), SCALES.least, SCALES.most);
    const after = this.#groundAt(event);
    camera.x += before[0] - after[0];
    camera.y += before[1] - after[1];
    this.draw();
  }

  #grab(press: PointerEvent): void {
    const { element } = this;
    const from = { ...this.#camera };
    let dragged = false;
    element.setPointerCapture(press.pointerId);
    element.onpointermove = ({ clientX, clientY }) => {
      const [across, down] = [clientX - press.clientX, clientY - press.clientY];
      dragged ||= Math.hypot(across, down) > DRAG_PIXELS;
      if (!dragged) return;
      this.#camera.x = from.x - across / from.scale;
      this.#camera.y = from.y - down / from.scale;
      this.draw();
    };
    element.onlostpointercapture = () => {
      element.onpointermove = null;
      const point = this.#groundAt(press);
      if (!dragged) this.onClick?.(point, this.#thingAt(point));
    };
  }
}
