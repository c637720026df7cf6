// Importing and exporting the items as JSON.

import { Complaint, send } from "../daemon";
import { counted, h } from "../dom";
import { isMap, parseExact } from "../json";
import { dialog, errorBox, toast } from "../notices";
import type { Project } from "../project";
import type { Having, ImportCommand, Result, Success } from "../protocol";

const MAX_BYTES = 500 * 2 ** 20;

/** Only item.batch lists the categories and slots that it added. */
type Tally = Result<ImportCommand> &
  Partial<Pick<Result<"item.batch">, "categories_added" | "slots_added">>;
type Listing = Having<Result<"item.get">, "items">;

/** Downloads the same list that `satchel export --items` writes. */
export async function exportItems(): Promise<void> {
  const { result } = (await send("item.get", {}, {}, parseExact)) as Success<Listing>;
  const lines = result.items.map((item) => JSON.stringify(item)).join(",\n");
  const href = URL.createObjectURL(new Blob([`[\n${lines}\n]\n`], { type: "application/json" }));
  h("a", { href, download: "items.json" }).click();
  URL.revokeObjectURL(href);
}

/**
 * Chooses the command that imports a file. The params contain the file's own text, because parsing
 * and rewriting it would hide repeated keys from the daemon and round long numbers.
 */
async function requestFor(file: File): Promise<{ command: ImportCommand; params: string }> {
  if (file.size > MAX_BYTES) throw new Complaint("It is over 500 MiB; use “satchel import”.");
  const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  const content: unknown = JSON.parse(text);
  if (Array.isArray(content))
    return { command: "item.batch", params: `{"add_categories": true, "items": ${text}}` };
  if (isMap(content) && "satchel" in content)
    return { command: "project.import", params: `{"project": ${text}}` };
  throw new Complaint(
    "It is neither a list of items nor an exported project. “satchel import” reads other tables.",
  );
}

function describe(tally: Tally, noun: string): HTMLElement {
  const names = (label: string, added: string[] = []) =>
    added.length > 0 && h("li", {}, `${label}: ${added.join(", ")}`);
  return h(
    "ul",
    {},
    h("li", {}, `${counted(tally.created, noun)} added`),
    h("li", {}, `${counted(tally.updated, noun)} changed`),
    tally.removed > 0 && h("li", {}, `${counted(tally.removed, noun)} removed`),
    h("li", {}, `${counted(tally.unchanged, noun)} unchanged`),
    names("New categories", tally.categories_added),
    names("New slots", tally.slots_added),
  );
}

/** Says what the file would change, and imports it as one undo step if the user agrees. */
export async function importFile(project: Project, file: File): Promise<void> {
  try {
    const { command, params } = await requestFor(file);
    const trial = await send(command, params, { dry_run: true });
    const whole = command === "project.import";
    const warning = whole && h("p", {}, "This is a whole project. It replaces everything here.");
    dialog(`Import ${file.name}`, [warning, describe(trial.result, whole ? "record" : "item")], {
      label: "Import",
      run: async () => {
        const { summary } = await project.edit(command, () => {
          if (project.revision === trial.revision) return params;
          throw new Complaint("The project has changed since this preview. Import the file again.");
        });
        toast(summary ? `Imported: ${summary}` : "Nothing needed changing.");
      },
    });
  } catch (error) {
    dialog(`${file.name} cannot be imported`, errorBox(error));
  }
}
