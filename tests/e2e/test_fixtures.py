"""What each format version stored still opens. The hashes are also the same in every kind of build."""

import json
import shutil

import pytest
from driver import ROOT

PROJECTS = sorted((ROOT / "tests/fixtures").glob("format-*/*.db"))


@pytest.fixture(params=PROJECTS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def hashes(request, folder):
    project = request.param
    shutil.copy(project, folder.path / "satchel.db")
    shutil.copy(project.with_suffix(".json"), folder.path / "export.json")
    shutil.copy(project.with_suffix(".recording.json"), folder.path / "recording.json")
    return json.loads((project.parent / "hashes.json").read_text())[project.stem]


def test_the_current_format_has_fixtures(folder):
    folder.run("init")
    version = int.from_bytes((folder.path / "satchel.db").read_bytes()[60:64], "big")
    assert f"format-{version}" in {project.parent.name for project in PROJECTS}


def test_a_project_opens_with_its_history_and_so_does_its_export(folder, hashes):
    assert folder.hash() == folder.hash("--project", "export.json") == hashes["last"]
    assert 'added item "regret"' in folder.run("redo").stdout
    folder.run("undo", "3")
    assert folder.hash() == hashes["first"]


def test_a_save_loads_and_plays_on_the_same(folder, hashes):
    requests = [{"command": "play.load", "params": {"name": "camp", "developer": True}},
                {"command": "play.state"}, {"command": "play.step", "params": {"seconds": 60}},
                {"command": "play.state"}]
    replies = folder.run("run", "-", stdin=json.dumps(requests)).stdout.splitlines()
    loaded, saved, _, later = (json.loads(line)["result"] for line in replies)
    assert (loaded["warnings"], saved["hash"], later["hash"]) == ([], hashes["saved"], hashes["a minute on"])


def test_a_recording_replays_tick_for_tick(folder, hashes):
    assert folder.json("replay", "recording.json")["result"]["same"]


@pytest.mark.parametrize(
    "stored", sorted((ROOT / "tests/fixtures").glob("format-*")), ids=lambda path: path.name
)
def test_every_field_keeps_its_value(folder, stored):
    shutil.copy(stored / "every-field.sqlite", folder.path / "satchel.db")
    exported = stored / "every-field.json"
    assert folder.run("export", "-").stdout == exported.read_text()
    assert folder.hash() == folder.hash("--project", str(exported))
