"""Random edits, file changes, checkouts, exports, trims, undos and merges, beside a model of them.

The model is three dictionaries of item values: the database, its base and the files. It says what
each verb must do, so an edit that vanished unnamed, on either side, would show as a difference.
"""

import json
import os
import random

import pytest
from git import commit, git

STEPS = 70
SEEDS = range(int(os.environ.get("SATCHEL_MODEL_SEEDS", "3")))
BY_HAND = ["amulet", "boots", "cloak"]
IN_TABLE = ["rope", "salt", "torch"]


def changed(before, after):
    return {item for item in {*before, *after} if before.get(item) != after.get(item)}


def with_values_of(source, items, onto):
    merged = {**onto, **{item: source.get(item) for item in items}}
    return {item: value for item, value in merged.items() if value is not None}


class Model:
    def __init__(self, folder, seed, has_manifest):
        self.folder = folder
        self.chance = random.Random(seed)
        self.has_manifest = has_manifest
        self.project_file = folder.path / "project.json"
        self.import_words = ["import"] if has_manifest else ["import", "project.json"]
        git(folder, "init")
        folder.run("init")
        folder.write("project.json", '{"satchel": 1, "items": [{"id": "amulet", "value": 1}]}')
        if has_manifest:
            folder.write("items.csv", "id,value\nrope,1\nsalt,1\n")
            folder.write("satchel.yaml", "{project: project.json, tables: [{file: items.csv}]}")
        self.commits = [commit(folder)]
        folder.run(*self.import_words)
        folder.run("history", "--trim", "0")
        self.database = self.base = self.files()
        self.known_text = self.project_file.read_text()
        self.steps = []
        self.undone = []

    def table(self):
        lines = (self.folder.path / "items.csv").read_text().split()[1:] if self.has_manifest else []
        return {line.split(",")[0]: int(line.split(",")[1]) for line in lines}

    def files(self):
        items = json.loads(self.project_file.read_text())["items"]
        by_hand = {item["id"]: item.get("value", 0) for item in items if item["id"] in BY_HAND}
        return {**by_hand, **self.table()}

    def edits(self):
        return changed(self.base, self.database)

    def conflicts(self):
        return self.edits() & changed(self.base, self.files()) & changed(self.database, self.files())

    def merged(self):
        return with_values_of(self.database, self.edits() - self.conflicts(), self.files())

    def is_stale(self):
        return self.merged() != self.database

    def value(self):
        return self.chance.randint(1, 4)

    def become(self, database, base_before=None):
        if database != self.database:
            self.steps.append((self.database, base_before))
            self.undone = []
        self.database = database

    def edit(self):
        item = self.chance.choice(sorted({*BY_HAND, *self.database}))
        value = self.value()
        if item in BY_HAND and item in self.database and self.chance.random() < 0.3:
            value = None
            self.folder.command("item.remove", {"id": item})
        else:
            self.folder.command("item.upsert", {"value": {"id": item, "value": value}})
        self.become(with_values_of({item: value}, [item], self.database))

    def change_project_file(self):
        project = json.loads(self.project_file.read_text())
        item = self.chance.choice(BY_HAND)
        project["items"] = [other for other in project["items"] if other["id"] != item]
        if self.chance.random() < 0.8:
            project["items"].append({"id": item, "value": self.value()})
        self.project_file.write_text(json.dumps(project))
        self.commits.append(commit(self.folder))

    def change_table(self):
        if not self.has_manifest:
            return self.change_project_file()
        item = self.chance.choice(IN_TABLE[1:])
        rows = with_values_of({item: self.chance.choice([None, self.value()])}, [item], self.table())
        self.folder.write("items.csv", "id,value\n" + "".join(f"{id},{n}\n" for id, n in rows.items()))
        self.commits.append(commit(self.folder))

    def check_out(self):
        git(self.folder, "checkout", "--force", self.chance.choice(self.commits))

    def export(self):
        text = self.project_file.read_text()
        if text != self.known_text and self.is_stale():
            self.folder.run("export", "project.json", status=1)
            assert self.project_file.read_text() == text
            return
        self.folder.run("export", "project.json")
        self.known_text = self.project_file.read_text()
        overruled = changed(self.database, self.files())
        assert overruled <= set(IN_TABLE)
        self.base = with_values_of(self.base, overruled, self.database)
        self.commits.append(commit(self.folder))

    def export_a_copy(self):
        self.folder.run("export", "../copy.json")

    def take(self, merged, *words):
        reply = self.folder.json(*self.import_words, *words)
        self.become(merged, (self.base, self.known_text))
        self.base, self.known_text = self.files(), self.project_file.read_text()
        return {note["id"] for note in reply["result"]["overwritten"]}

    def merge(self):
        conflicts = self.conflicts()
        if not conflicts:
            assert self.take(self.merged(), "--merge") == set()
            return
        refusal = self.folder.run(*self.import_words, "--merge", status=1).stderr
        assert {item for item in BY_HAND + IN_TABLE if f'"{item}"' in refusal} == conflicts
        if self.chance.random() < 0.5:
            assert self.take(self.merged(), "--merge", "--force") == conflicts

    def replace(self):
        lost = self.edits() & changed(self.database, self.files())
        assert self.take(self.files(), "--force") == lost

    def travel(self, verb, source, destination):
        if not source:
            return self.folder.run(verb, status=1)
        self.folder.run(verb)
        database, base = source.pop()
        destination.append((self.database, base and (self.base, self.known_text)))
        self.database = database
        if base:
            self.base, self.known_text = base

    def undo(self):
        self.travel("undo", self.steps, self.undone)

    def redo(self):
        self.travel("redo", self.undone, self.steps)

    def trim(self):
        # A new edit first, because a trim keeps whatever lies under a step that can be redone.
        self.folder.command("item.upsert", {"value": {"id": "cloak", "value": 5 + len(self.commits)}})
        self.commits.append(self.commits[-1])
        self.become({**self.database, "cloak": 4 + len(self.commits)})
        keep = self.chance.randint(0, 2)
        kept = len(self.folder.json("history", "--trim", str(keep))["result"]["undo"])
        assert kept >= min(keep, len(self.steps))
        self.steps = self.steps[len(self.steps) - kept:]

    def verify(self):
        items = self.folder.command("item.get")["result"]["items"]
        assert {item["id"]: item["value"] for item in items} == self.database
        self.folder.run("status", "--check", status=int(self.files() != self.database))
        self.folder.run("items", status=int(self.is_stale()))
        # A comparison that finds nothing to take in moves the base up to the files.
        if not self.is_stale() and self.database:
            self.base, self.known_text = self.files(), self.project_file.read_text()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("has_manifest", [False, True])
@pytest.mark.parametrize("has_daemon", [False, True])
def test_no_edit_vanishes_unnamed(folder, seed, has_manifest, has_daemon):
    model = Model(folder, 2 * seed + has_daemon, has_manifest)
    if has_daemon:
        folder.run("daemon", "start")
    weights = {model.edit: 6, model.change_project_file: 2, model.change_table: 2, model.check_out: 1,
               model.export: 3, model.export_a_copy: 1, model.merge: 4, model.replace: 0.5,
               model.undo: 3, model.redo: 2, model.trim: 1}
    for action in model.chance.choices(list(weights), list(weights.values()), k=STEPS):
        print(action.__name__, model.database, model.base, model.files())
        action()
        model.verify()
