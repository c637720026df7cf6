// A frame is the result of play.view: one moment of a game, with everything needed to draw it.

import { own } from "../json";
import type { NeverNull, Result, With } from "../protocol";

type View = Result<"play.view">;

export type Thing = NeverNull<View["objects"][number], "item">;
export type Look = NeverNull<View["looks"][string], "color">;
export type Frame = With<View, { objects: Thing[]; looks: Record<string, Look> }>;
export type Setup = Frame["setup"];
export type Entry = Frame["contents"][number];
export type Body = Frame["bodies"][number];
export type Kind = Thing["kind"];
export type Size = Thing["size"];
export type GameEvent = Result<"play.events">["events"][number];

export function lookOf(frame: Frame, item: string): Look {
  return own(frame.looks, item) ?? { name: item, icon: "package", category: "" };
}

/** Writes a number with at most two decimal places. */
export function rounded(value: number): string {
  return `${Math.round(value * 100) / 100}`;
}
