// Sends the text that was typed or pasted into cells as one command. If the daemon refuses it, each
// problem is traced back to the cell that caused it.

import { Complaint, Refusal } from "../daemon";
import { counted } from "../dom";
import { type JsonMap, patchFor, splitPointer } from "../json";
import type { Item, Project } from "../project";
import { type Column, type ColumnSet, setIn, textOf, valueFrom, valueIn } from "./columns";

export interface Entry {
  id: string;
  column: Column;
  text: string;
  /**
   * The item as the user saw it, to detect edits made elsewhere. It is undefined for a new item.
   */
  seen: Item | undefined;
}

export interface Fault extends Entry {
  message: string;
}

/** The whole edit was refused. `faults` lists the cells that caused that. */
export class CellsRefused extends Complaint {
  constructor(readonly faults: Fault[]) {
    const [first] = faults;
    const more = faults.length > 1 ? ` (and ${counted(faults.length - 1, "more cell")})` : "";
    super(`Nothing was changed. ${first?.id}, ${first?.column.title}: ${first?.message}${more}`);
  }
}

function conflictOf(project: Project, { id, column, seen }: Entry): string | undefined {
  const now = project.items.get(id);
  if (now === seen) return undefined;
  if (!now || !seen) return `this item has just been ${now ? "added" : "removed"} elsewhere`;
  const [before, after] = [seen, now].map((item) => textOf(valueIn(project, item, column), column));
  if (before === after) return undefined;
  return `this has just been changed elsewhere, to “${after}”; enter yours again to replace that`;
}

function refuseConflicts(project: Project, entries: Entry[]): void {
  const faults = entries.flatMap((entry) => {
    const message = conflictOf(project, entry);
    return message ? { ...entry, message } : [];
  });
  if (faults.length > 0) throw new CellsRefused(faults);
}

function patchOf(project: Project, id: string, entries: Entry[]): JsonMap {
  const item = project.items.get(id);
  const patch: JsonMap = { id };
  for (const { column, text } of entries) {
    if (column.key === "id") continue;
    const before = item && valueIn(project, item, column);
    if (item && text === textOf(before, column)) continue;
    setIn(patch, column, patchFor(before, valueFrom(text, column)));
  }
  return patch;
}

function faultsOf(refusal: Refusal, rows: Entry[][]): Fault[] {
  return refusal.problems.flatMap(({ path, message }) => {
    const [, index, ...inItem] = splitPointer(path);
    const row = rows[Number(index)] ?? [];
    const entry = row.find(({ column }) => column.path.every((key, at) => key === inItem[at]));
    if (!entry) return row[0] ? { ...row[0], message: `${inItem.join(".")} ${message}` } : [];
    const part = entry.column.kind === "json" ? inItem.slice(1).join(".") : "";
    return { ...entry, message: part ? `${part}: ${message}` : message };
  });
}

async function rename(project: Project, entry: Entry): Promise<void> {
  try {
    await project.edit("item.rename", () => ({ from: entry.id, to: entry.text }));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new CellsRefused([{ ...entry, message: error.problems[0]?.message ?? error.message }]);
  }
}

/** Saves all the entries as one undo step, or none of them. Returns a summary of the change. */
export async function commit(project: Project, entries: Entry[]): Promise<string | undefined> {
  const renames = entries.filter(({ column, id, text }) => column.key === "id" && text !== id);
  if (renames[0] && entries.length === 1) return void (await rename(project, renames[0]));
  if (renames.length > 0) {
    const message = "ids change one at a time; to add items, paste with a row of headings";
    throw new CellsRefused(renames.map((entry) => ({ ...entry, message })));
  }

  const rows = new Map<string, Entry[]>();
  for (const entry of entries) rows.get(entry.id)?.push(entry) ?? rows.set(entry.id, [entry]);
  try {
    const reply = await project.edit("item.batch", () => {
      refuseConflicts(project, entries);
      return { items: [...rows].map(([id, row]) => patchOf(project, id, row)) };
    });
    return reply.summary;
  } catch (error) {
    const faults = error instanceof Refusal ? faultsOf(error, [...rows.values()]) : [];
    throw faults.length > 0 ? new CellsRefused(faults) : error;
  }
}

/**
 * Reads a pasted block whose first row is headings, one of them `id`. Its rows are matched to items
 * by id, wherever it was pasted. For any other block, this returns undefined.
 */
export function entriesByHeading(
  project: Project,
  columns: ColumnSet,
  [headings = [], ...rows]: string[][],
): Entry[] | undefined {
  const targets = headings.map((heading) => columns.named(heading));
  const idAt = targets.findIndex(({ key }) => key === "id");
  if (idAt < 0 || rows.length === 0) return undefined;
  if (new Set(targets.map(({ key }) => key)).size < targets.length)
    throw new Complaint("Nothing was changed: a heading is there twice.");

  const ids = new Set<string>();
  return rows.flatMap((row, index) => {
    if (row.every((text) => text === "")) return [];
    const id = row[idAt]?.trim() ?? "";
    if (!id || ids.has(id) || row.length > targets.length) {
      const fault = !id ? "has no id" : ids.has(id) ? `repeats “${id}”` : "has too many cells";
      throw new Complaint(`Nothing was changed: row ${index + 2} ${fault}.`);
    }
    ids.add(id);
    const seen = project.items.get(id);
    return targets
      .slice(0, row.length)
      .map((column, at) => ({ id, column, text: at === idAt ? id : (row[at] ?? ""), seen }));
  });
}
