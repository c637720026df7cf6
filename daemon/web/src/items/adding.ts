// The dialogs that add an item or a column.

import { ask, Complaint } from "../daemon";
import { h } from "../dom";
import { icon } from "../icons";
import { dialog } from "../notices";
import type { Project } from "../project";
import type { Having, Params, Result } from "../protocol";
import type { Column, ColumnSet } from "./columns";
import { choiceList } from "./editor";

type Listing = Having<Result<"item.get">, "presets">;
type Preset = Listing["presets"][string];

function freeId(project: Project, stem: string): string {
  let id = stem;
  for (let number = 2; project.items.has(id); ++number) id = `${stem}_${number}`;
  return id;
}

export async function addItem(project: Project, added: (id: string) => void): Promise<void> {
  const { presets } = (await ask("item.get", { limit: 1 })) as Listing;
  const id = h("input", { value: freeId(project, "item"), required: true, autofocus: true });
  let preset: string | undefined;
  let typed = false;
  id.oninput = () => {
    typed = true;
  };

  const choice = (item?: Preset) => {
    const onchange = () => {
      preset = item?.id;
      if (!typed) id.value = freeId(project, preset ?? "item");
    };
    const radio = h("input", { type: "radio", name: "preset", checked: !item, onchange });
    return h(
      "label",
      {},
      radio,
      icon(item?.icon ?? "file-dashed", item?.color),
      item?.name ?? "Blank",
    );
  };
  const choices = h(
    "div.presets",
    { role: "radiogroup" },
    choice(),
    Object.values(presets).map(choice),
  );

  dialog("Add an item", [h("label.field", {}, "Id", id), choices], {
    label: "Add",
    run: async () => {
      await project.edit("item.upsert", () => {
        if (project.items.has(id.value))
          throw new Complaint(`There is already an item “${id.value}”.`);
        return { preset, value: { id: id.value } } satisfies Params<"item.upsert">;
      });
      added(id.value);
    },
  });
}

export function addColumn(columns: ColumnSet, added: (column: Column) => void): void {
  const shown = new Set(columns.shown.map(({ key }) => key));
  const hidden = columns.fields.map(({ key }) => key).filter((key) => !shown.has(key));
  const name = h("input", { required: true, pattern: ".*\\S.*" });
  name.setAttribute("list", "hidden-fields");
  const hint = "A new custom property, such as weight, or a field that no item sets yet.";
  dialog(
    "Add a column",
    [
      h("label.field", {}, "Name", name),
      choiceList("hidden-fields", hidden),
      h("p.faint", {}, hint),
    ],
    {
      label: "Add",
      run: () => {
        const column = columns.named(name.value);
        columns.add(column);
        added(column);
      },
    },
  );
}
