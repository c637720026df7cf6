import gzip
import json
import os
import shutil
import signal
import socket
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from driver import Folder, Http, wait_until

EDIT = json.dumps({"command": "item.upsert", "params": {"value": {"id": "x"}}}).encode()


def item_count(folder):
    return folder.command("project.get")["result"]["items"]


def test_three_edits_undo_to_the_same_hash_across_a_restart(folder):
    connect = ("--connect", ".feather-session.json")
    folder.run("init", "--template", "adventure")
    folder.run("daemon", "start", "--session", connect[1])
    before = folder.hash(*connect)
    herb = {"id": "herb", "name": "Healing herb", "heal": 15, "properties": {"weight": 0.1}}
    kit = {"limit": {"property": "weight", "max": 30}, "start": {"herb": 3, "torch": 1}}
    folder.command("item.upsert", {"preset": "potion", "value": herb}, *connect)
    folder.command("inventory.set", {"patch": kit}, *connect)
    folder.command("scene.update", {"id": 12, "patch": {"pickup": {"item": "herb", "count": 2}}}, *connect)
    for name, params in [("play.start", {}), ("play.goto", {"object": 12}), ("play.interact", {})]:
        folder.command(name, params)
    assert folder.command("play.state")["result"]["player"]["totals"] == {"weight": 0.5}
    folder.run("record", "game.json")
    folder.run("replay", "game.json")

    folder.run("daemon", "stop", *connect)
    folder.run("daemon", "start", "--session", connect[1])
    for _ in range(3):
        assert folder.hash() != before
        folder.run("undo", *connect)
    assert folder.hash() == before
    folder.run("undo", status=1)


def test_the_session_file_is_private_and_goes_with_the_daemon(folder, daemon):
    assert set(folder.session()) == {"url", "token", "pid", "project", "protocol", "version"}
    assert stat.S_IMODE((folder.path / ".satchel-session.json").stat().st_mode) == 0o600
    assert folder.json("daemon", "start")["result"]["pid"] == folder.session()["pid"]
    assert folder.session()["token"] not in folder.run("daemon", "status").stdout
    daemon.result("item.upsert", {"preset": "key"})
    folder.run("daemon", "stop")
    assert folder.files() == ["satchel.db"]
    folder.run("daemon", "stop")


def test_sigterm_stops_it_cleanly_while_a_client_is_idle(folder):
    process = folder.spawn(program="satcheld")
    assert "serving" in process.stderr.readline()
    idle = Http(folder.session())
    for name in ("key", "gem", "wood"):
        idle.result("item.upsert", {"preset": name})
    assert folder.spawn(program="satcheld").wait() == 1
    process.terminate()
    assert process.wait(timeout=20) == 0
    assert folder.files() == ["satchel.db"] and item_count(folder) == 3


def test_a_killed_daemon_loses_nothing_and_leaves_only_a_stale_session(folder):
    process = folder.spawn(program="satcheld")
    process.stderr.readline()
    http = Http(folder.session())
    for index in range(50):
        http.result("item.upsert", {"value": {"id": str(index)}})
    process.send_signal(signal.SIGKILL)
    process.wait()
    assert "stale" in folder.run("history", "--connect", ".satchel-session.json", status=3).stderr
    assert item_count(folder) == 50
    folder.run("daemon", "start")
    assert Http(folder.session()).result("project.get")["items"] == 50


@pytest.mark.parametrize("with_daemon", [True, False])
def test_sixteen_clients_at_once_all_succeed(folder, with_daemon):
    def client(index):
        pid = folder.json("daemon", "start")["result"]["pid"] if with_daemon else None
        folder.command("item.upsert", {"value": {"id": str(index)}})
        return pid

    with ThreadPoolExecutor(16) as pool:
        assert len(set(pool.map(client, range(16)))) == 1
    assert item_count(folder) == 16


def test_only_one_of_many_conditional_edits_wins(folder, daemon):
    def client(index):
        request = {"command": "item.upsert", "params": {"value": {"id": str(index)}}}
        return Http(folder.session()).raw(json.dumps({**request, "if_revision": 0}).encode())[0]

    with ThreadPoolExecutor(16) as pool:
        assert sorted(pool.map(client, range(16))) == [200] + [409] * 15


def test_another_protocol_version_gets_a_clear_message_and_can_still_stop_it(folder, daemon):
    status, body = daemon.raw(EDIT, path="/v2/command")
    assert status == 404 and b"protocol 1" in body
    folder.write("later.json", json.dumps({**folder.session(), "protocol": 2, "new": True}))
    assert "protocol 2" in folder.run("history", "--connect", "later.json", status=3).stderr
    folder.run("daemon", "stop", "--connect", "later.json")


def test_a_session_file_is_never_taken_from_another_project_or_made_of_another_file(folder, daemon):
    assert "--session" in folder.run("daemon", "start", "--project", "b.db", status=3).stderr
    folder.write("notes.json", "my notes")
    folder.run("daemon", "start", "--project", "b.db", "--session", "notes.json", status=3)
    assert (folder.path / "notes.json").read_text() == "my notes"
    folder.run("history", "--project", "b.db", "--connect", ".satchel-session.json", status=2)


def test_files_are_read_from_the_clients_folder(folder, daemon, tmp_path):
    folder.write("items.csv", "id\nwrong\n")
    elsewhere = Folder(tmp_path / "elsewhere")
    elsewhere.run("import", elsewhere.write("items.csv", "id\nright\n"), "--project", "../game/satchel.db")
    assert [item["id"] for item in daemon.result("item.get")["items"]] == ["right"]


def test_an_idle_daemon_leaves_one_whole_file_and_notices_a_swap(folder, daemon):
    for name in ("key", "gem", "wood"):
        daemon.result("item.upsert", {"preset": name})
    wait_until(lambda: "satchel.db-wal" not in folder.files())
    shutil.copy(folder.path / "satchel.db", folder.path / "copy.db")
    daemon.result("item.remove", {"id": "key"})
    os.replace(folder.path / "copy.db", folder.path / "satchel.db")
    daemon.result("item.upsert", {"preset": "apple"})
    folder.run("daemon", "stop")
    assert item_count(folder) == 4


def test_without_the_token_nothing_is_changed_or_revealed(folder, daemon):
    token = daemon.headers["Authorization"]
    for headers in [{}, {"Authorization": "Bearer"}, {"Authorization": token[:-1]},
                    {"Authorization": token, "Origin": "http://game.example"},
                    {"Authorization": token, "Host": "game.example"}]:
        for method, path in [("POST", "/v1/command"), ("POST", "/daemon/stop"), ("GET", "/")]:
            status, body = daemon.raw(EDIT if method == "POST" else None, headers, method, path)
            assert (status, json.loads(body)["error"]["code"]) == (401, "unauthorized")
    # The same connection still works, so each refused body was read and not taken for a request.
    assert daemon.result("project.get")["items"] == 0


def test_bad_requests_get_an_envelope_and_a_fitting_status(daemon):
    for body, status in [(b"", 400), (b"\xff\xfe", 400), (b"[" * 200_000, 400), (gzip.compress(EDIT), 400),
                         (b'{"command": "item.get", "parms": {}}', 400), (b'{"command": "no"}', 404),
                         (b'{"command": "history.undo"}', 409)]:
        got, reply = daemon.raw(body)
        assert got == status and json.loads(reply)["ok"] is False


def test_bodies_are_plain_json_whatever_their_headers_say(daemon):
    request = {"command": "item.upsert", "params": {"value": {"id": "x", "description": "x" * 20_000}}}
    form = {**daemon.headers, "Content-Type": "application/x-www-form-urlencoded"}
    assert daemon.raw(json.dumps(request).encode(), form)[0] == 200
    assert daemon.raw(iter([EDIT[:9], EDIT[9:]]))[0] == 200
    greedy = {**daemon.headers, "Accept-Encoding": "br, gzip", "Range": "bytes=0-5"}
    assert json.loads(daemon.raw(b'{"command": "item.get"}', greedy)[1])["ok"]


def test_a_post_with_no_length_is_answered(daemon):
    with socket.create_connection(("127.0.0.1", daemon.port), timeout=20) as connection:
        connection.sendall(b"POST /v1/command HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert connection.recv(12) == b"HTTP/1.1 401"


def test_idle_connections_starve_nobody_and_one_connection_lasts(folder, daemon):
    idle = [socket.create_connection(("127.0.0.1", daemon.port)) for _ in range(40)]
    daemon.result("project.get")
    first_socket = daemon.connection.sock
    for _ in range(20):
        daemon.result("project.get")
    assert daemon.connection.sock is first_socket
    for connection in idle:
        connection.close()


def test_a_second_daemon_cannot_share_the_port(folder, daemon):
    words = ("--project", "b.db", "--session", "b.json", "--port", str(daemon.port))
    second = folder.spawn(*words, program="satcheld")
    assert second.wait(timeout=20) == 3 and "cannot listen" in second.stderr.read()
