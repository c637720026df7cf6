// Shows the findings of project.check as a list, and as marks on the map.

import { ask } from "../daemon";
import { fill, h } from "../dom";
import { icon } from "../icons";
import { messageOf } from "../notices";
import type { Project } from "../project";
import type { Result } from "../protocol";
import type { Marks } from "./drawing";

const MOST_LISTED = 100;

type Finding = Result<"project.check">["findings"][number];

export class Findings {
  readonly element = h("ul.findings", { ariaLabel: "Findings" }, h("li.faint", {}, "Checking…"));
  marks: Marks = new Map();
  #checked = -1;
  #busy = false;

  constructor(
    private readonly project: Project,
    private readonly locate: (object: number) => void,
  ) {}

  /** Checks again if the project has changed, one check at a time. */
  async refresh(): Promise<void> {
    if (this.#busy || this.#checked === this.project.revision) return;
    this.#busy = true;
    this.#checked = this.project.revision;
    try {
      this.#show((await ask("project.check")).findings);
    } catch (error) {
      this.marks = new Map();
      fill(this.element, h("li.faint", {}, `The check did not finish: ${messageOf(error)}`));
    } finally {
      this.#busy = false;
    }
  }

  #show(findings: Finding[]): void {
    this.marks = new Map();
    for (const { severity, objects } of findings)
      for (const id of objects) if (this.marks.get(id) !== "error") this.marks.set(id, severity);
    const rest = findings.length - MOST_LISTED;
    fill(
      this.element,
      findings.length === 0 && h("li.row.clean", {}, icon("check-circle"), "Nothing found"),
      findings.slice(0, MOST_LISTED).map((finding) => h("li", {}, this.#render(finding))),
      rest > 0 && h("li.faint", {}, `and ${rest.toLocaleString("en")} more; see “satchel check”`),
    );
  }

  #render({ rule, severity, message, objects: [first] }: Finding): HTMLElement {
    const parts = [icon("warning-circle"), h("span", {}, h("b", {}, rule), " ", message)];
    return first === undefined
      ? h(`div.row.is-${severity}`, {}, parts)
      : h(`button.row.is-${severity}`, { onclick: () => this.locate(first) }, parts);
  }
}
