// The text field that stands in a cell while it is being edited.

import { fill, h } from "../dom";

export interface Editing {
  label: string;
  text: string;
  selected: boolean;
  choices: string[];
  /**
   * Called once, when editing ends. `text` is undefined if the user cancelled. `move` says how far
   * to move the selection, as after Enter or Tab.
   */
  done(text: string | undefined, move?: [rows: number, columns: number]): void;
}

export function choiceList(id: string, choices: string[]): HTMLDataListElement {
  return h(
    "datalist",
    { id },
    choices.map((value) => h("option", { value })),
  );
}

/** Opens an editor in a cell. It returns a function that ends the edit and keeps what was typed. */
export function openEditor(cell: HTMLElement, editing: Editing): () => void {
  const properties = { ariaLabel: editing.label, value: editing.text, spellcheck: false };
  // Only an input offers choices, and only a text area keeps line breaks.
  const field: HTMLInputElement | HTMLTextAreaElement =
    editing.choices.length > 0 ? h("input.editor", properties) : h("textarea.editor", properties);
  field.setAttribute("list", "cell-choices");

  const finish: Editing["done"] = (text, move) => {
    field.onblur = field.onkeydown = null;
    editing.done(text, move);
  };
  // Switching windows also fires blur, but the field stays active then, so the edit goes on.
  field.onblur = () => document.activeElement === field || finish(field.value);
  field.onkeydown = (event) => {
    if (event.isComposing || (event.key === "Enter" && event.shiftKey)) return;
    if (event.key === "Enter") finish(field.value, [1, 0]);
    else if (event.key === "Tab") finish(field.value, [0, event.shiftKey ? -1 : 1]);
    else if (event.key === "Escape") finish(undefined);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  fill(cell, field, choiceList("cell-choices", editing.choices));
  field.focus();
  field.setSelectionRange(editing.selected ? 0 : field.value.length, field.value.length);
  return () => finish(field.value);
}
