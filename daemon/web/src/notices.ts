// Toasts and dialogs.

import { Refusal } from "./daemon";
import { type Child, h } from "./dom";
import { icon } from "./icons";

const MOST_TOASTS = 3;
const MOST_PROBLEMS = 50;

export const toasts = h("div.toasts", { role: "status" });

export function toast(text: string, tone: "news" | "bad" = "news"): void {
  const symbol = icon(tone === "bad" ? "warning-circle" : "info");
  const element = h(`div.toast.${tone}`, {}, symbol, h("span", {}, text));
  toasts.append(element);
  if (toasts.childElementCount > MOST_TOASTS) toasts.firstElementChild?.remove();
  setTimeout(() => element.remove(), tone === "bad" ? 8000 : 4000);
}

export function messageOf(error: unknown): string {
  const [only, ...others] = error instanceof Refusal ? error.problems : [];
  if (only && others.length === 0) return only.message;
  return error instanceof Error ? error.message : String(error);
}

function problemsOf(error: unknown): Child {
  if (!(error instanceof Refusal) || error.problems.length === 0) return messageOf(error);
  const rest = error.problems.length - MOST_PROBLEMS;
  return [
    error.problems
      .slice(0, MOST_PROBLEMS)
      .map(({ path, message }) => h("div", {}, h("code", {}, path), " ", message)),
    rest > 0 && `and ${rest} more`,
  ];
}

export function errorBox(error: unknown): HTMLElement {
  return h("div.error", { role: "alert" }, problemsOf(error));
}

/**
 * Opens a modal dialog. If its action fails, it stays open and shows the error, so that the user
 * can try again or cancel.
 */
export function dialog(
  title: string,
  body: Child,
  action?: { label: string; run: () => Promise<unknown> | unknown },
): void {
  const outcome = h("div");
  const close = () => element.close();
  const onsubmit = async (event: Event) => {
    event.preventDefault();
    try {
      await action?.run();
      close();
    } catch (error) {
      outcome.replaceChildren(errorBox(error));
    }
  };
  const buttons = h(
    "footer",
    {},
    h("button", { type: "button", onclick: close }, action ? "Cancel" : "Close"),
    action && h("button.primary", {}, action.label),
  );
  const form = h("form", { onsubmit }, h("h2", {}, title), body, outcome, buttons);
  const element = h("dialog", { ariaLabel: title, onclose: () => element.remove() }, form);
  document.body.append(element);
  element.showModal();
}
