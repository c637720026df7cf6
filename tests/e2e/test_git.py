"""The database beside the files that a team commits."""

import json
import shutil

import pytest
from driver import ROOT, Folder, wait_until
from git import commit, git


def publish(folder):
    folder.run("export", "project.json")
    commit(folder)


def set_value(folder, item, value):
    params = json.dumps({"value": {"id": item, "value": value}})
    return folder.run("command", "item.upsert", "--json", params)


def values(folder):
    return {item["id"]: item["value"] for item in folder.command("item.get")["result"]["items"]}


def standing(folder):
    return folder.json("status")["result"]["standing"]


@pytest.fixture
def clones(folder, tmp_path):
    git(folder, "init", "-b", "main")
    folder.run("init")
    folder.run("import", folder.write("items.csv", "id\na\nb\nc\nd\n"))
    publish(folder)
    git(folder, "clone", ".", str(tmp_path / "other"))
    other = Folder(tmp_path / "other")
    assert standing(other) == "file_ahead"
    other.run("import", "project.json")
    for clone in (folder, other):
        clone.run("daemon", "start")
    yield folder, other
    other.run("daemon", "stop")


def test_two_clones_edit_branch_and_merge_and_lose_nothing(clones):
    one, two = clones
    assert git(one, "ls-files").split() == [".gitignore", "items.csv", "project.json"]
    set_value(one, "a", 1)
    assert standing(one) == "database_ahead"
    publish(one)
    assert standing(one) == "same" and git(one, "status", "--short") == ""

    git(two, "switch", "-c", "feature")
    set_value(two, "b", 2)
    publish(two)
    git(two, "switch", "main")
    assert standing(two) == "file_ahead"
    two.write("s.scenario.yaml", "steps: [{item.get: {id: a}, result: {item: {id: a}}}]")
    assert "project.json is ahead of the database" in two.run("test", "s.scenario.yaml", status=1).stderr
    assert "project.json is ahead of the database" in two.run("export", "-", "--items", status=1).stderr
    assert "has changed since" in two.run("export", "project.json", status=1).stderr
    two.run("import", "project.json")
    assert values(two)["b"] == 0

    # An edit that is not exported when the pull arrives.
    set_value(two, "c", 3)
    git(two, "pull", "--ff-only")
    git(two, "merge", "--no-edit", "feature")
    assert "--merge" in set_value(two, "d", 4).stderr
    assert standing(two) == "diverged"
    assert "never exported" in two.run("import", "project.json", status=1).stderr
    two.run("export", "project.json", status=1)
    assert 'changed item "a" (value) and item "b"' in two.run("import", "project.json", "--merge").stdout
    assert standing(two) == "database_ahead"
    publish(two)

    git(one, "pull", "--ff-only", str(two.path), "main")
    one.run("import", "project.json")
    assert values(one) == {"a": 1, "b": 2, "c": 3, "d": 4} and one.hash() == two.hash()


def test_a_real_disagreement_is_named_and_settled_by_force(clones):
    one, two = clones
    set_value(one, "a", 1)
    publish(one)
    set_value(two, "a", 2)
    git(two, "pull", "--ff-only")
    report = two.run("import", "project.json", "--merge", status=1).stderr
    assert "value is 2 in the database, but 1 in the file" in report
    two.run("import", "project.json", "--force")
    assert values(two)["a"] == 1
    two.run("undo")
    assert values(two)["a"] == 2


def test_a_conflict_marker_and_a_repeated_id_are_reported_by_line(clones):
    one, two = clones
    for clone, value in ((one, 1), (two, 2)):
        set_value(clone, "a", value)
        publish(clone)
    git(two, "pull", "--no-rebase", status=1)
    lines = (two.path / "project.json").read_text().splitlines()
    line = 1 + next(index for index, text in enumerate(lines) if text.startswith("<<<"))
    report = two.run("import", "project.json", status=1).stderr
    assert f"project.json:{line}: this is a git conflict marker" in report
    two.run("export", "project.json", status=1)
    both = ["," if text == "=======" else text for text in lines if text[:3] not in ("<<<", ">>>")]
    two.write("project.json", "\n".join(both))
    report = two.run("import", "project.json", status=1).stderr
    assert f'project.json:{line + 2}: item "a" appears more than once; the first is on line {line}' in report


def add_object(folder, x):
    return folder.command("scene.add", {"value": {"position": [x, 0], "solid": True}})["result"]["id"]


def positions(folder):
    return sorted(thing["position"][0] for thing in folder.command("scene.get")["result"]["objects"])


def test_objects_that_two_people_add_both_survive_a_merge_of_either_kind(clones):
    one, two = clones
    add_object(one, 1)
    publish(one)
    add_object(two, 2)
    git(two, "pull", "--ff-only")
    two.run("import", "project.json", "--merge")
    assert positions(two) == [1, 2]
    publish(two)

    add_object(one, 3)
    set_value(one, "a", 5)
    publish(one)
    two.write(".git/info/attributes", "project.json merge=satchel\n")
    git(two, "config", "merge.satchel.driver", "satchel merge %O %A %B")
    git(two, "pull", "--no-rebase", "--no-edit")
    two.run("import", "project.json")
    assert positions(two) == [1, 2, 3] and values(two)["a"] == 5
    assert two.run("export", "-").stdout == (two.path / "project.json").read_text()

    for clone, value in ((one, 6), (two, 7)):
        set_value(clone, "a", value)
        publish(clone)
    git(two, "pull", "--no-rebase", "--no-edit", status=1)


@pytest.mark.parametrize("is_shared", [False, True])
def test_an_id_is_never_given_out_again(folder, is_shared):
    folder.run("init")
    if is_shared:
        folder.run("export", "project.json")
    given = [add_object(folder, 0)]
    folder.command("scene.remove", {"id": given[0]})
    given.append(add_object(folder, 0))
    folder.run("undo")
    folder.run("history", "--trim", "0")
    given.append(add_object(folder, 0))
    given += folder.command("scene.batch", {"remove": [given[-1]], "objects": [{}]})["result"]["ids"]
    assert len(set(given)) == 4 and (is_shared or given == [1, 2, 3, 4])
    step = {"scene.add": {"value": {}}, "result": {"id": given[-1] + 1}}
    folder.write("s.scenario.yaml", json.dumps({"steps": [step]}))
    folder.run("test", "s.scenario.yaml")


def test_a_database_of_format_1_keeps_its_edits_through_a_merge(folder):
    for name in ("arcade.db", "arcade.json"):
        shutil.copy(ROOT / "tests/fixtures/format-1" / name, folder.path)
    project = ["--project", "arcade.db"]
    folder.run("status", "--check", *project)
    folder.command("item.upsert", {"value": {"id": "mine"}}, *project)
    folder.run("history", "--trim", "0", *project)
    theirs = json.loads((folder.path / "arcade.json").read_text())
    theirs["items"][0]["value"] = 4321
    folder.write("arcade.json", json.dumps(theirs))
    changes = folder.json("import", "arcade.json", "--merge", *project)["result"]["changes"]
    assert [change["id"] for change in changes] == [theirs["items"][0]["id"]]
    folder.command("item.get", {"id": "mine"}, *project)


def test_watch_imports_each_save_and_outlives_a_bad_one(folder):
    folder.write("items.csv", "id,value\naxe,1\n")
    watcher = folder.spawn("import", "items.csv", "--watch")
    try:
        assert "watching 1 file" in watcher.stderr.readline()
        folder.write("items.csv", "id,value\naxe,lots\n")
        assert watcher.stderr.readline().startswith("items.csv:2:value: ")
        folder.write("items.csv", "id,value\naxe,22\n")
        wait_until(lambda: values(folder) == {"axe": 22})
    finally:
        watcher.terminate()
    assert watcher.wait() == 0


def test_a_fresh_clone_is_warned_only_if_a_scenario_needs_the_database(folder):
    shutil.copytree(ROOT / "examples/arcade", folder.path, dirs_exist_ok=True)
    assert folder.run("test", "scenarios").stderr == ""
    folder.write("own.scenario.yaml", "steps: [{project.get: {}, result: {items: 0}}]")
    assert "satchel import project.json" in folder.run("test", "own.scenario.yaml").stderr
