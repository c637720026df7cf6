"""A manifest as a project, and a pull request's job on one."""

import json
import re
import shutil
import subprocess

import pytest
from driver import ROOT, Folder, wait_until
from git import ENVIRONMENT, commit, git

JOB = [["check"], ["test"], ["diff", "origin/main", "--check", "--fail-on", "regression"]]


def replace_in(folder, name, old, new):
    text = (folder.path / name).read_text()
    assert old in text
    folder.write(name, text.replace(old, new))


def ids(folder, *words):
    return [item["id"] for item in folder.json("items", *words)["result"]["items"]]


def scenes(folder, *words):
    return {thing["scene"] for thing in folder.command("scene.get", None, *words)["result"]["objects"]}


@pytest.fixture
def game(folder):
    shutil.copytree(ROOT / "examples/pipeline", folder.path, dirs_exist_ok=True)
    replace_in(folder, "vault.scenario.yaml", "project: satchel.yaml\n", "")
    return folder


@pytest.fixture
def clone(game, tmp_path):
    git(game, "init", "-b", "main")
    commit(game)
    git(game, "clone", ".", str(tmp_path / "clone"))
    return Folder(tmp_path / "clone")


def key_row(folder):
    lines = (folder.path / "items.csv").read_text().splitlines()
    return next((number, line) for number, line in enumerate(lines, 1) if line.startswith("vault_key"))


def test_the_job_passes_on_a_clean_clone_and_names_the_row_that_breaks_the_game(clone):
    for words in JOB:
        assert clone.run(*words).stderr == ""
    assert git(clone, "status", "--short", "--ignored") == ""
    row, line = key_row(clone)
    replace_in(clone, "items.csv", line, line.replace("0.5", "40"))
    check, _, diff = (clone.run(*words, status=1).stdout for words in JOB)
    assert f"items.csv row {row}: vault_key weighs 40" in check
    assert f"items.csv row {row}: vault_key now weighs 40" in diff
    assert f"::error file=items.csv,line={row}::vault_key" in clone.run("check", "--github", status=1).stdout
    assert "satchel.db" not in clone.files()


def test_a_git_revision_has_its_own_manifest_tables_and_levels(clone):
    git(clone, "mv", "vault.tmx", "crypt.tmx")
    replace_in(clone, "satchel.yaml", "items.csv", "tables/*.csv")
    (clone.path / "tables").mkdir()
    git(clone, "mv", "items.csv", "tables")
    clone.write("tables/more.csv", "id,weight\nfeather,0\n")
    commit(clone)
    clone.write("tables/uncommitted.csv", "id,weight\nanvil,9\n")

    def added(*versions):
        records = clone.json("diff", *versions)["result"]["records"]
        return [record["id"] for record in records if record["kind"] == "item"]

    assert added("HEAD") == ["anvil"]
    assert added("origin/main") == ["anvil", "feather"]
    assert added("HEAD~1", "HEAD") == ["feather"]
    assert "neither a file nor a git revision" in clone.run("diff", "origin/mian", status=1).stderr


def test_the_change_that_mends_a_broken_commit_can_pass(clone):
    _, line = key_row(clone)
    replace_in(clone, "items.csv", line, line.replace("0.5", "heavy"))
    broken = commit(clone)
    clone.run("check", status=1)
    git(clone, "checkout", "origin/main", "items.csv")
    assert "does not build" in clone.run("diff", broken, "--check", "--fail-on", "regression").stderr
    clone.run("diff", "origin/main", broken, status=1)


def test_a_repository_with_only_an_export_compares_with_a_commit(folder):
    git(folder, "init")
    folder.write("project.json", '{"satchel": 1, "items": [{"id": "axe"}]}')
    commit(folder)
    folder.write("project.json", '{"satchel": 1, "items": [{"id": "axe", "value": 2}]}')
    assert "value: 0 → 2" in folder.run("diff", "HEAD", "--fail-on", "change", status=1).stdout


def test_every_verb_that_reads_runs_on_the_files_alone(game):
    before = game.files()
    for words in (["items"], ["status", "--check"], ["export", "-"], ["command", "project.get"],
                  ["history"], ["sweep", "vault.scenario.yaml", "--seeds", "2"], ["play"]):
        game.run(*words)
    game.run("run", "-", stdin='{"command": "play.start"}')
    refusal = game.run("command", "scene.add", "--json", '{"value": {}}',
                       "--project", "satchel.yaml", status=1)
    assert "read-only" in refusal.stderr and game.files() == before


def test_the_first_edit_makes_a_working_copy_of_the_manifest(game):
    built = game.hash()
    game.command("item.upsert", {"value": {"id": "axe", "properties": {"weight": 2}}})
    assert {"axe", "vault_key"} <= set(ids(game))
    assert game.json("status")["result"]["standing"] == "database_ahead"
    game.run("export", "project.json")
    game.run("status", "--check")
    assert game.hash("--project", "satchel.yaml") == game.hash() != built


def test_what_leaves_the_manifest_leaves_the_game_though_the_export_has_it(folder):
    shutil.copy(ROOT / "examples/pipeline/vault.tmx", folder.path)
    shutil.copy(ROOT / "examples/pipeline/items.csv", folder.path)
    folder.run("import", "items.csv", "vault.tmx", folder.write("food.csv", "id\nfig\npie\n"),
               folder.write("tools.csv", "id\nsaw\n"))
    folder.command("item.upsert", {"value": {"id": "by_hand"}})
    folder.command("item.upsert", {"value": {"id": "pie", "heal": 7}})
    folder.run("export", "project.json")
    (folder.path / "vault.tmx").rename(folder.path / "crypt.tmx")
    folder.write("food.csv", "id\npie\n")
    folder.write("satchel.yaml", "{project: project.json, tables: [{file: items.csv}, {file: food.csv}],"
                                 " levels: [{file: '*.tmx'}]}")
    folder.run("check", status=1)
    folder.run("import")
    for project in ("satchel.db", "satchel.yaml"):
        assert {"by_hand", "pie", "fig", "saw"} & set(ids(folder, "--project", project)) == {"by_hand", "pie"}
        assert folder.command("item.get", {"id": "pie"}, "--project", project)["result"]["item"]["heal"] == 7
        assert scenes(folder, "--project", project) == {"crypt"}


def test_a_deleted_row_is_reported_where_it_is_still_used(game):
    game.command("scene.add", {"value": {"id": 5, "door": {"key": "vault_key"}}})
    game.run("export", "project.json")
    (game.path / "satchel.db").unlink()
    replace_in(game, "items.csv", key_row(game)[1] + "\n", "")
    assert re.search(r'vault.tmx:\d+: there is no item "vault_key"', game.run("check", status=1).stderr)
    replace_in(game, "satchel.yaml", "*.tmx", "nothing/*.tmx")
    assert 'satchel.yaml: no file matches "nothing/*.tmx"' in game.run("check", status=1).stderr
    game.write("satchel.yaml", "{project: project.json, tables: [{file: items.csv}]}")
    assert 'project.json: object 5 uses item "vault_key"' in game.run("check", status=1).stderr


def test_a_project_file_may_name_what_the_tables_give_and_is_placed_by_line(folder):
    folder.write("satchel.yaml", "{project: hand.json, tables: [{file: '**/*.csv'}], scripts: '*.lua'}")
    folder.write("a/b/items.csv", "id\naxe\n")
    folder.write("a/~$items.csv", "a spreadsheet's lock file")
    folder.write("world.lua", "function start() end")
    folder.write("hand.json", '{"satchel": 1,\n"objects": [{"pickup": {"item": "axe"}}]}')
    made = folder.command("project.get")["result"]
    assert (made["items"], made["objects"], made["scripts"]) == (1, 1, 1)
    replace_in(folder, "hand.json", "axe", "axes")
    assert 'hand.json:2: there is no item "axes"' in folder.run("check", status=1).stderr


def test_a_scenario_that_names_the_project_file_plays_the_whole_game(game):
    game.run("export", "project.json")
    replace_in(game, "vault.scenario.yaml", "steps:", "project: project.json\nsteps:")
    game.run("test")
    _, line = key_row(game)
    replace_in(game, "items.csv", line, line.replace("0.5", "40"))
    game.run("test", status=1)


def test_a_merge_is_one_step_and_its_undo_leaves_the_files_ahead(game):
    game.command("item.upsert", {"value": {"id": "vault_key", "description": "Cold"}})
    _, line = key_row(game)
    replace_in(game, "items.csv", line, line.replace("0.5", "0.2"))
    mine, steps = game.hash(), len(game.json("history")["result"]["undo"])
    assert "properties.weight: 0.5 → 0.2" in game.run("import", "items.csv").stdout
    key = game.command("item.get", {"id": "vault_key"})["result"]["item"]
    assert (key["description"], key["properties"]["weight"]) == ("Cold", 0.2)
    assert len(game.json("history")["result"]["undo"]) == steps + 1
    game.run("undo")
    assert game.hash() == mine and game.json("status")["result"]["standing"] == "diverged"
    game.run("redo")
    assert game.json("status")["result"]["standing"] == "database_ahead"


def test_a_look_up_may_be_a_glob(folder):
    folder.write("satchel.yaml", "tables: [{file: items.csv, columns: {id: id, name: {from: id, lookup:"
                                 " {file: 'names/*.csv', key: id, value: text, optional: true}}}}]")
    folder.write("items.csv", "id\naxe\nbow\n")
    folder.write("names/a.csv", "id,text\naxe,Hatchet\n")
    folder.run("import")
    folder.write("names/b.csv", "id,text\nbow,Longbow\n")
    folder.run("items", status=1)
    folder.run("import")
    assert [item["name"] for item in folder.json("items")["result"]["items"]] == ["Hatchet", "Longbow"]


def test_maps_of_one_name_in_two_folders_do_not_run_together(game):
    replace_in(game, "satchel.yaml", "*.tmx", "**/*.tmx")
    game.write("old/vault.tmx", (game.path / "vault.tmx").read_text())
    assert "old/vault.tmx has the same name" in game.run("check", status=1).stderr


def test_items_from_a_levels_enum_outlast_an_export(folder):
    shutil.copy(ROOT / "tests/fuzz/seeds/level.ldtk", folder.path)
    folder.run("import", "level.ldtk")
    folder.run("export", "project.json")
    folder.write("satchel.yaml", "{project: project.json, levels: [{file: level.ldtk}]}")
    assert ids(folder) and folder.hash("--project", "satchel.yaml") == folder.hash()


def test_watch_follows_a_file_that_a_glob_gains(folder):
    folder.write("satchel.yaml", "tables: [{file: '*.csv'}]")
    folder.write("a.csv", "id\naxe\n")
    watcher = folder.spawn("import", "--watch")
    try:
        assert "watching 2 files" in watcher.stderr.readline()
        folder.write("b.csv", "id\nbow\n")
        wait_until(lambda: folder.command("project.get")["result"]["items"] == 2)
    finally:
        watcher.terminate()
    assert watcher.wait() == 0


def test_the_guide_from_a_workbook_to_ci_runs_as_written(game):
    for name in ("satchel.yaml", "project.json"):
        (game.path / name).unlink()
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/workbook-to-ci.md").read_text(), re.S)
    git(game, "init")
    git(game, "config", "user.name", "Test")
    git(game, "config", "user.email", "test@example.invalid")
    script = "\n".join(blocks).replace("origin/main", "HEAD")
    done = subprocess.run(["bash", "-ec", script], cwd=game.path, capture_output=True, text=True,
                          env=ENVIRONMENT)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "warning" not in done.stderr
    assert "vault_key" in [item["id"] for item in json.loads((game.path / "game-items.json").read_text())]
    game.write("heavy.csv", "id,weight\nvault_key,40\n")
    preview = game.run("import", "heavy.csv", "--dry-run", "--scenarios", ".").stdout
    assert "heavy.csv row 2: vault_key now weighs 40, so it cannot be carried" in preview


@pytest.fixture
def herbs(folder):
    folder.write("items.csv", "id,value\nherb,1\nkey,2\n")
    folder.write("project.json", '{"satchel": 1}')
    folder.write("satchel.yaml", "{project: project.json, tables: [{file: items.csv}]}")
    folder.run("import")
    folder.run("export", "project.json")
    return folder


def built_item(folder, item):
    return folder.command("item.get", {"id": item}, "--project", "satchel.yaml")["result"]["item"]


def test_what_a_lost_column_gave_is_gone_and_what_was_set_by_hand_stays(herbs):
    plain = (herbs.path / "satchel.yaml").read_text()
    herbs.write("balance.csv", "id,heal,weight,cast.range\nherb,50,40,3\n")
    replace_in(herbs, "satchel.yaml", "}]", "}, {file: balance.csv, merge: true}]")
    herbs.run("import")
    herbs.command("item.upsert", {"value": {"id": "herb", "stack": 5, "properties": {"note": "mine"}}})
    herbs.run("export", "project.json")
    herbs.write("satchel.yaml", plain)
    herb = built_item(herbs, "herb")
    assert (herb["heal"], herb["cast"], herb["properties"], herb["stack"]) == (0, None, {"note": "mine"}, 5)
    herbs.run("status", "--check", status=1)


def test_an_edit_that_its_table_has_caught_up_with_is_the_tables(herbs):
    herbs.command("item.upsert", {"value": {"id": "herb", "value": 50}})
    replace_in(herbs, "items.csv", "herb,1", "herb,50")
    herbs.run("status", "--check")
    replace_in(herbs, "items.csv", "herb,50", "herb,1")
    for words in (["items"], ["diff", "satchel.yaml", "@"], ["diff", "satchel.yaml", "satchel.db"]):
        assert "stale" in herbs.run(*words, status=1).stderr
    herbs.run("import")
    herbs.run("status", "--check")


def test_an_item_that_is_renamed_on_both_sides_stays_the_tables(herbs):
    herbs.command("scene.add", {"value": {"id": 1, "pickup": {"item": "herb"}}})
    herbs.run("export", "project.json")
    herbs.command("item.rename", {"from": "herb", "to": "leaf"})
    herbs.write("items.csv", "id,value\nleaf,1\nkey,2\n")
    herbs.command("item.upsert", {"value": {"id": "leaf", "name": "leaf"}})
    assert "run `satchel export project.json`" in herbs.run("status").stdout
    herbs.run("export", "project.json")
    herbs.write("items.csv", "id,value\nkey,2\n")
    assert "no table gives any longer" in herbs.run("items", "--project", "satchel.yaml", status=1).stderr


def test_a_copy_of_a_manifests_content_can_be_rebuilt_in_any_clone(herbs, tmp_path):
    herbs.run("export", "whole.json", "--project", "satchel.yaml")
    other = Folder(shutil.copytree(herbs.path, tmp_path / "other"))
    replace_in(other, "items.csv", "herb,1", "herb,7")
    other.run("import")
    other.run("export", "whole.json")


def test_status_does_not_pass_where_there_is_no_project(folder):
    folder.run("status", "--check", status=3)
