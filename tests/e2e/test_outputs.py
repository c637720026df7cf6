"""Which files an export writes, leaves alone and refuses."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from git import ENVIRONMENT

FORMATS = [["out.csv"], ["out.tsv"], ["out.xlsx"], ["out.lua"], ["out.sqlite"], ["out.h"], ["whole.json"],
           ["out.json", "--items"], ["table.csv", "--as", "unreal"]]


def stamp(folder, name):
    status = (folder.path / name).stat()
    return status.st_ino, status.st_mtime_ns


def test_an_export_never_lands_on_a_designers_table(folder):
    table = "Id,Cost\naxe,3\n"
    folder.run("import", folder.write("items.csv", table), folder.write("more.json", '[{"id": "bow"}]'))
    assert "is a source" in folder.run("export", "./items.csv", status=1).stderr
    assert "is a source" in folder.run("export", "more.json", "--items", status=1).stderr
    for name in ("unread.csv", "package.json", "items.lua", "game.h", "game.db"):
        folder.run("export", folder.write(name, table), status=1)
    assert (folder.path / "items.csv").read_text() == table

    folder.run("export", "out.csv")
    edited = (folder.path / "out.csv").read_text().replace("axe,axe", "axe,Hatchet")
    folder.run("export", folder.write("out.csv", edited), status=1)
    folder.run("export", "out.csv", "--force")
    assert "Hatchet" not in (folder.path / "out.csv").read_text()


@pytest.mark.parametrize("words", FORMATS)
def test_a_rebuild_replaces_its_own_output_and_leaves_an_unchanged_one_alone(folder, words):
    stamps = []
    for rows in ("axe", "axe", "axe\nbow"):
        (folder.path / "ci.db").unlink(missing_ok=True)
        folder.run("import", folder.write("items.csv", f"id\n{rows}\n"), "--project", "ci.db")
        folder.run("export", *words, "--project", "ci.db")
        stamps.append(stamp(folder, words[0]))
    assert stamps[0] == stamps[1] != stamps[2]


def test_a_new_database_does_not_replace_a_project_that_it_has_not_read(folder):
    folder.command("item.upsert", {"value": {"id": "axe"}})
    folder.run("export", "project.json")
    folder.run("export", "copy.json")
    (folder.path / "satchel.db").unlink()
    for database, name in [("satchel.db", "project.json"), ("other.db", "copy.json")]:
        folder.command("item.upsert", {"value": {"id": "bow"}}, "--project", database)
        assert "has not read" in folder.run("export", name, "--project", database, status=1).stderr


def test_make_comes_to_rest(folder):
    folder.write("Makefile", "all: items.json items.tsv project.json\n"
                             "project.json: satchel.db\n\tsatchel export $@\n"
                             "items.json items.tsv: project.json\n\tsatchel export $@ --items\n"
                             "satchel.db: items.csv\n\tsatchel import $<\n")
    for table in ("id\naxe\n", "id\naxe\n", "id\naxe\nbow\n"):
        folder.write("items.csv", table)
        for name in set(folder.files()) - {"items.csv"}:
            os.utime(folder.path / name, (1, 1))
        for words in (["make"], ["make", "project.json"], ["make"], ["make", "--question"]):
            subprocess.run(words, cwd=folder.path, env=ENVIRONMENT, check=True)
        before = stamp(folder, "satchel.db")
        for words in (["export", "project.json"], ["export", "items.tsv"], ["status"], ["check"]):
            folder.run(*words)
        assert stamp(folder, "satchel.db") == before


@pytest.mark.parametrize("words", [["project.json"], ["items.json", "--items"], ["items.csv"]])
def test_exports_that_race_leave_the_latest_content(folder, daemon, words):
    def edit_and_export(number):
        folder.command("item.upsert", {"value": {"id": f"item_{number}_"}})
        folder.run("export", *words)
        assert f"item_{number}_" in (folder.path / words[0]).read_text()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(edit_and_export, range(48)))
    text = (folder.path / words[0]).read_text()
    assert all(f"item_{number}_" in text for number in range(48))
    if words == ["project.json"]:
        assert len(json.loads(text)["items"]) == 48
        folder.run("status", "--check")
