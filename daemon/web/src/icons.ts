import { h } from "./dom";

const glyphs = new Map(Object.entries(GLYPHS));

export const ICON_FONT = "Phosphor";
export const iconNames = [...glyphs.keys()];

/**
 * The character that draws an icon. Phosphor has some names, such as `apple`, only with `-logo`
 * added, so that is tried next. An unknown name is drawn as a package.
 */
export function glyph(name: string): string {
  return glyphs.get(name) ?? glyphs.get(`${name}-logo`) ?? glyph("package");
}

export function icon(name: string, color?: string | null): HTMLElement {
  const element = h("span.icon", { ariaHidden: "true" });
  element.dataset.glyph = glyph(name);
  element.style.color = color ?? "";
  return element;
}

export function button(name: string, label: string, onclick: () => void): HTMLButtonElement {
  return h("button", { type: "button", onclick }, icon(name), label);
}

export function iconButton(name: string, title: string, onclick: () => void): HTMLButtonElement {
  return h("button.plain", { type: "button", title, ariaLabel: title, onclick }, icon(name));
}
