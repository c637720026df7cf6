"""A database with no manifest, beside the files that it was made from."""

import json
import shutil

import pytest
from driver import ROOT

VERDICTS = [["check"], ["items"], ["test", "any.scenario.yaml"], ["export", "-", "--items"],
            ["export", "items.lua"], ["diff", "@0"], ["sweep", "any.scenario.yaml", "--seeds", "1"], ["play"]]


def standing(folder):
    return folder.json("status")["result"]["standing"]


@pytest.fixture
def game(folder):
    shutil.copy(ROOT / "examples/pipeline/vault.tmx", folder.path)
    shutil.copy(ROOT / "examples/pipeline/items.csv", folder.path)
    folder.write("any.scenario.yaml", "steps: [{play.start: {}}, {expect: {tick: 0}}]")
    folder.run("import", "items.csv", "vault.tmx", "--save-map", "content.yaml")
    folder.run("export", "project.json")
    return folder


@pytest.mark.parametrize("name, old, new", [
    ("project.json", '"capacity":0', '"capacity":9'), ("items.csv", "0.5", "0.2"),
    ("items.csv", "150", "lots"), ("vault.tmx", 'x="32"', 'x="33"')])
def test_no_verdict_comes_from_stale_content(game, name, old, new):
    text = (game.path / name).read_text()
    assert old in text
    game.write(name, text.replace(old, new, 1))
    for words in VERDICTS:
        assert f"stale: {name}" in game.json(*words, status=1)["error"]["message"]
        assert "stale" in game.run(*words, "--allow-stale").stderr
    assert standing(game) == "file_ahead"


def test_a_file_that_is_saved_again_with_the_same_content_is_no_alarm(game):
    game.write("items.csv", (game.path / "items.csv").read_text() + "\n\n")
    game.write("project.json", json.dumps(json.loads((game.path / "project.json").read_text()), indent=2))
    game.run("status", "--check")
    assert game.run("check").stderr == ""


def test_look_ups_and_the_mapping_count_as_sources(folder):
    folder.write("items.csv", "id,cost\naxe,2\n")
    folder.write("names.csv", "id,text\naxe,Axe\n")
    mapping = ("tables: [{file: items.csv, columns: {id: id, value: {from: cost, scale: 1},"
               " name: {from: id, lookup: {file: names.csv, key: id, value: text}}}}]")
    folder.run("import", "--map", folder.write("map.yaml", mapping))
    for name, text in [("names.csv", "id,text\naxe,Hatchet\n"), ("map.yaml", mapping.replace("1", "10"))]:
        folder.run("status", "--check")
        folder.write(name, text)
        assert f"{name} " in folder.run("status", "--check", status=1).stdout
        folder.run("import", "--map", "map.yaml")


def test_the_options_of_an_import_and_its_order_are_remembered(folder):
    folder.run("import", folder.write("items.csv", "code;buy;sell\naxe;9;4\n"), "--column", "id=code",
               "--column", "value=sell")
    folder.run("import", folder.write("sale.csv", "id,value\naxe,1\n"), "--mode", "update")
    assert folder.command("item.get", {"id": "axe"})["result"]["source"]["file"] == "sale.csv"
    folder.run("status", "--check")
    folder.command("item.upsert", {"value": {"id": "by_hand"}})
    assert standing(folder) == "database_ahead"


def test_an_older_export_does_not_pass_for_a_newer_sheet(folder):
    folder.run("import", folder.write("items.csv", "id,value\naxe,1\n"))
    folder.run("export", "project.json")
    older = (folder.path / "project.json").read_text()
    folder.run("import", folder.write("items.csv", "id,value\naxe,2\n"))
    folder.run("export", "project.json")
    folder.run("import", folder.write("project.json", older))
    assert "items.csv     differs from the database" in folder.run("status", "--check", status=1).stdout


@pytest.mark.parametrize("database", ["satchel.db", "fresh.db"])
def test_a_level_names_the_scripted_edit_that_it_takes_back(game, database):
    thing = next(thing for thing in game.command("scene.get")["result"]["objects"] if thing["door"])
    game.command("scene.update", {"id": thing["id"], "patch": {"position": [1, 1]}})
    game.run("export", "project.json")
    assert standing(game) == "database_ahead"
    game.run("import", "project.json", "--project", database)
    [note] = game.json("import", "--map", "content.yaml", "--project", database)["result"]["overwritten"]
    assert (note["description"], note["fields"][0]["field"]) == ('"vault door" in scene "vault"', "position")


@pytest.mark.parametrize("database, words", [("satchel.db", []), ("fresh.db", ["--prune"])])
def test_a_renamed_level_is_in_the_game_once(game, database, words):
    game.run("import", "project.json", "--project", database)
    game.run("import", "--map", "content.yaml", "--project", "satchel.db")
    (game.path / "vault.tmx").rename(game.path / "crypt.tmx")
    game.write("content.yaml", (game.path / "content.yaml").read_text().replace("vault.tmx", "crypt.tmx"))
    assert standing(game) == "file_ahead"
    game.run("import", "--map", "content.yaml", "--project", database, *words)
    objects = game.command("scene.get", None, "--project", database)["result"]["objects"]
    assert {thing["scene"] for thing in objects} == {"crypt"}


def test_a_daemon_of_another_version_is_remarked_on(folder, daemon):
    assert folder.run("command", "project.get").stderr == ""
    folder.write(".satchel-session.json", json.dumps({**folder.session(), "version": "0.0.1"}))
    for words in (["command", "project.get"], ["daemon", "status"], ["daemon", "start"]):
        assert "the daemon is from Satchel version 0.0.1" in folder.run(*words).stderr
