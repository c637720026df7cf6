// The page that `satchel ui` opens: three views of one project, and its history.

import { ask, Complaint, Refusal, signIn } from "./daemon";
import { fill, h, isTyping } from "./dom";
import { button, icon } from "./icons";
import { describeItemFields } from "./items/columns";
import { ItemManager } from "./items/manager";
import { messageOf, toast, toasts } from "./notices";
import { PlayView } from "./play/view";
import { Project } from "./project";
import { SettingsView } from "./settings";

const SYNC_MS = 200;

interface View {
  readonly element: HTMLElement;
  /** Called each time the user switches to this view. */
  enter?(): void;
}

const project = new Project();
const main = h("main", {}, h("p.empty", {}, "Loading the project…"));
const tabs = h("nav.tabs");
const banner = h("div.banner", { role: "alert", hidden: true });
const undo = button("arrow-u-up-left", "Undo", () => travel("undo"));
const redo = button("arrow-u-up-right", "Redo", () => travel("redo"));

async function travel(way: "undo" | "redo"): Promise<void> {
  toast(`${way === "undo" ? "Undone" : "Redone"}: ${await project.travel(way)}`);
}

function showHistory(): void {
  for (const [control, [step]] of [
    [undo, project.history.undo],
    [redo, project.history.redo],
  ] as const) {
    control.disabled = !step;
    control.title = step?.summary ?? "";
  }
}

function travelByKey(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  if (isTyping(event) || document.querySelector("dialog")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo).click();
}

function showTrouble(error: unknown): void {
  const lost = error instanceof Refusal && ["disconnected", "unauthorized"].includes(error.code);
  banner.hidden = false;
  banner.textContent = lost
    ? "This page is not connected to a daemon. Run “satchel ui” for a new link."
    : messageOf(error);
}

async function keepInStep(): Promise<void> {
  try {
    if (!document.hidden) await project.sync();
    banner.hidden = true;
  } catch (error) {
    showTrouble(error);
  }
  setTimeout(keepInStep, SYNC_MS);
}

function route(views: { name: string; symbol: string; view: View }[]): void {
  const linkOf = (name: string) => `#${name.toLowerCase()}`;
  const show = () => {
    const chosen = views.find(({ name }) => linkOf(name) === location.hash) ?? views[0];
    fill(
      tabs,
      views.map(({ name, symbol }) => {
        const ariaCurrent = name === chosen?.name ? "page" : null;
        return h("a", { href: linkOf(name), ariaCurrent }, icon(symbol), name);
      }),
    );
    for (const { view } of views) view.element.hidden = view !== chosen?.view;
    chosen?.view.enter?.();
  };
  fill(
    main,
    views.map(({ view }) => view.element),
  );
  addEventListener("hashchange", show);
  show();
}

async function redeemTicket(): Promise<void> {
  const ticket = new URLSearchParams(location.hash.slice(1)).get("ticket");
  if (!ticket) return;
  history.replaceState(null, "", location.pathname);
  // A ticket works only once. If it is spent, this browser may still have the token that it gave.
  await signIn(ticket).catch(() => {});
}

async function start(): Promise<void> {
  await redeemTicket();
  const [fields] = await Promise.all([
    ask("protocol.describe").then(describeItemFields),
    project.sync(),
  ]);
  const play = new PlayView(project);
  const locate = (object: number) => {
    location.hash = "#play";
    return play.locate(object);
  };
  route([
    { name: "Items", symbol: "table", view: new ItemManager(project, fields, locate) },
    { name: "Inventory", symbol: "backpack", view: new SettingsView(project) },
    { name: "Play", symbol: "game-controller", view: play },
  ]);
  project.onChange(({ foreign }) => {
    showHistory();
    if (foreign) toast("The project was changed elsewhere; this page now shows it.");
  });
  showHistory();
  addEventListener("keydown", travelByKey);
  await keepInStep();
}

const brand = h("h1", {}, icon("bag-simple"), "Satchel");
undo.disabled = redo.disabled = true;
fill(document.body, h("header.top", {}, brand, tabs, undo, redo), banner, main, toasts);
// An error that no view handles becomes a toast, so that no action fails silently.
addEventListener("unhandledrejection", (event) => {
  toast(messageOf(event.reason), "bad");
  if (event.reason instanceof Complaint) event.preventDefault();
});
// Opening a new link in this tab changes only the fragment, so reload to sign in with its ticket.
addEventListener("hashchange", () => location.hash.includes("ticket=") && location.reload());
start().catch((error) => {
  fill(main);
  showTrouble(error);
});
