// The report of `satchel test --html`. Its data follows it in the same file.

import { fill, h } from "./dom";
import { icon } from "./icons";
import { type Film, Projector } from "./report/projector";

// No schema describes a report's data, so these types follow scenario::SuiteResult by hand.
interface Failure {
  file: string;
  line: number;
  message: string;
  mismatches?: { path: string; line: number; expected: string; actual: string }[];
  problems?: { file?: string; line?: number; message: string }[];
}

interface Outcome {
  name: string;
  file: string;
  status: "passed" | "failed" | "skipped";
  reason?: string;
  failure?: Failure;
}

interface Report {
  suite: { passed: number; failed: number; skipped: number; scenarios: Outcome[] };
  /** The playbacks of failed scenarios, keyed by the scenario's file. */
  films: Record<string, Film>;
}

const SYMBOLS = { failed: "x-circle", skipped: "minus-circle", passed: "check-circle" };

function place({ file = "", line }: { file?: string; line?: number }): string {
  return line ? `${file}:${line}` : file;
}

function explain({ mismatches = [], problems = [], ...failure }: Failure): HTMLElement {
  const cells = (tag: "th" | "td", ...texts: string[]) =>
    h(
      "tr",
      {},
      texts.map((text) => h(tag, {}, text)),
    );
  return h(
    "div.failure",
    {},
    h("p", {}, h("code", {}, place(failure)), " ", failure.message),
    problems.map((problem) => h("p", {}, h("code", {}, place(problem)), " ", problem.message)),
    mismatches.length > 0 &&
      h(
        "table",
        {},
        cells("th", "Check", "Expected", "Actual"),
        mismatches.map(({ path, line, expected, actual }) =>
          cells("td", `${path} (line ${line})`, expected, actual),
        ),
      ),
  );
}

function show({ suite, films }: Report): void {
  const detail = h("section.outcome");
  const order = Object.keys(SYMBOLS);
  const outcomes = suite.scenarios.toSorted(
    (a, b) => order.indexOf(a.status) - order.indexOf(b.status),
  );
  const choose = (chosen: Outcome) => {
    for (const [index, row] of rows.entries()) row.ariaCurrent = `${outcomes[index] === chosen}`;
    const { name, file, status, reason, failure } = chosen;
    const film = failure && films[file];
    fill(
      detail,
      h("h2", {}, name),
      failure
        ? explain(failure)
        : h("p.faint", {}, h("code", {}, file), ` ${status}`, reason && `: ${reason}`),
      film ? new Projector(film).element : failure && h("p.faint", {}, "There is no game to show."),
    );
  };
  const rows = outcomes.map((outcome) =>
    h(
      `button.row.${outcome.status}`,
      { onclick: () => choose(outcome) },
      icon(SYMBOLS[outcome.status]),
      h("span", {}, outcome.name),
    ),
  );

  const summary = `${suite.passed} passed, ${suite.failed} failed${suite.skipped ? `, ${suite.skipped} skipped` : ""}`;
  document.title = `Satchel: ${summary}`;
  fill(
    document.body,
    h(
      "header.top",
      {},
      h("h1", {}, icon("bag-simple"), "Satchel"),
      h(`b.${suite.failed ? "failed" : "passed"}`, {}, summary),
    ),
    h("main.split", {}, h("nav.scenarios", { ariaLabel: "Scenarios" }, rows), detail),
  );
  if (outcomes[0]) choose(outcomes[0]);
}

show(JSON.parse(document.getElementById("report")?.textContent ?? ""));
