"""Options that are seldom used, and the refusals that protect a file from a slip of the hand."""

import pytest


@pytest.fixture
def game(folder):
    folder.write("items.csv", "id,name\nherb,Herb\nore,Ore\n")
    folder.run("import", "items.csv")
    return folder


def test_a_backup_replaces_a_file_only_when_forced(game):
    assert "wrote copy.db with 2 items" in game.run("backup", "copy.db").stdout
    first = game.hash("--project", "copy.db")
    game.command("item.upsert", {"value": {"id": "gem"}})

    assert "copy.db exists" in game.run("backup", "copy.db", status=1).stderr
    assert game.hash("--project", "copy.db") == first
    game.run("backup", "copy.db", "--force")
    assert game.hash("--project", "copy.db") == game.hash() != first


@pytest.mark.parametrize("words, reason", [
    (["backup", "copy.json"], "a backup is a copy of a database"),
    (["backup", "copy.db", "--project", "copy.db", "--force"], "this is the project itself"),
    (["export", "copy.db", "--as", "sqlite", "--force"], "copy.db is a Satchel project"),
    (["export", "items.wav"], 'cannot tell the format of "items.wav"'),
    (["import", "items.csv", "--delimiter", "#"], "--delimiter must be"),
    (["import", "items.csv", "--column", "id"], "--column takes FIELD=HEADER"),
])
def test_a_slip_is_refused_and_changes_no_file(game, words, reason):
    game.run("backup", "copy.db")
    files, copy = game.files(), game.hash("--project", "copy.db")
    assert reason in game.run(*words, status=2).stderr
    assert (game.files(), game.hash("--project", "copy.db")) == (files, copy)


@pytest.mark.parametrize("delimiter", ["semicolon", ";"])
def test_a_delimiter_is_given_by_name_or_as_itself(folder, delimiter):
    folder.write("items.csv", "id;name\nherb;Herb, dried\n")
    folder.run("import", "items.csv", "--delimiter", delimiter)
    assert "Herb, dried" in folder.run("items").stdout


def test_the_daemon_refuses_a_port_that_cannot_be(folder):
    daemon = folder.spawn("--port", "70000", program="satcheld")
    assert "--port takes a number from 0 to 65535" in daemon.communicate()[1]
    assert (daemon.returncode, folder.files()) == (2, [])
