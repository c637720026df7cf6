"""Kills Satchel in the middle of its work. SATCHEL_CRASHES sets how many times: 1000 is a long run."""

import http.client
import json
import os
import random
import resource
import signal
import shutil
import sqlite3
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import pytest
from driver import BIN, Http
from programs import output_of, require_plain_library

CRASHES = int(os.environ.get("SATCHEL_CRASHES", 40))
ROWS = 300


class Model:
    """Each step sets the value of every item, so a step that is half there shows."""

    def __init__(self, folder, seed):
        self.folder = folder
        self.chance = random.Random(seed)
        self.steps = [0]
        self.next_value = 0
        self.saves = set()
        self.in_doubt = None
        folder.command("item.batch", {"items": self.items(0)})

    def items(self, value):
        return [{"id": f"item{row}", "value": value} for row in range(ROWS)]

    def begin(self, kinds):
        """Chooses what to do next. Until it is acknowledged, it may or may not happen."""
        kind = self.chance.choice([kind for kind in kinds if kind != "undo" or len(self.steps) > 1])
        self.next_value += 1
        after = {"undo": self.steps[:-1], "save": self.steps}
        self.in_doubt = after.get(kind, [*self.steps, self.next_value])
        return kind, self.next_value

    def acknowledge(self):
        self.steps, self.in_doubt = self.in_doubt, None

    def verify(self):
        reads = [{"command": "item.get", "params": {"fields": ["value"]}},
                 {"command": "history.list"}, {"command": "save.list"}]
        lines = self.folder.run("run", "-", stdin="\n".join(map(json.dumps, reads))).stdout.splitlines()
        items, history, saves = (json.loads(line)["result"] for line in lines)
        [value] = {item["value"] for item in items["items"]}
        if self.in_doubt and len(history["undo"]) == len(self.in_doubt):
            self.acknowledge()
        assert (value, len(history["undo"]), len(items["items"])) == (self.steps[-1], len(self.steps), ROWS)
        assert self.saves <= set(saves["saves"])
        database = sqlite3.connect(self.folder.path / "satchel.db")
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        database.close()


def work_until_it_dies(model, daemon):
    daemon.result("play.start")
    while True:
        kind, value = model.begin(["batch", "import", "undo", "save"])
        if kind == "batch":
            commands = [{"command": "item.upsert", "params": {"value": item}} for item in model.items(value)]
            daemon.result("batch", {"commands": commands})
        elif kind == "import":
            daemon.result("import.apply", {"parts": [{"source": "t.csv", "items": model.items(value)}]})
        elif kind == "undo":
            daemon.result("history.undo")
        else:
            daemon.result("play.save", {"name": str(value)})
            model.saves.add(str(value))
        model.acknowledge()


def test_a_killed_daemon_keeps_every_acknowledged_step_whole(folder):
    model = Model(folder, 1)
    for _ in range(CRASHES // 2):
        folder.run("daemon", "start")
        session = folder.session()
        killer = threading.Timer(model.chance.uniform(0, 0.06), os.kill, (session["pid"], signal.SIGKILL))
        killer.start()
        with pytest.raises((ConnectionError, http.client.HTTPException)):
            work_until_it_dies(model, Http(session))
        killer.join()
        model.verify()


def test_a_killed_cli_leaves_its_step_whole_or_absent(folder):
    model = Model(folder, 2)
    patience = 0.02
    kills = 0
    while kills < CRASHES // 2:
        kind, value = model.begin(["import", "import", "undo"])
        table = "id,value\n" + "".join(f"item{row},{value}\n" for row in range(ROWS))
        process = folder.spawn(*(["undo"] if kind == "undo" else ["import", folder.write("t.csv", table)]))
        time.sleep(patience * model.chance.uniform(0.7, 1.3))
        process.kill()
        process.communicate()
        assert process.returncode in (0, -signal.SIGKILL)
        if process.returncode == 0:
            model.acknowledge()
        else:
            kills += 1
        # Homes in on the end of the run, where the writing is, however fast the machine.
        patience *= 0.8 if process.returncode == 0 else 1.1
        model.verify()


def limit_file_size(size):
    """Writes past the limit then fail as they would on a full disk."""
    def apply():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    return {"preexec_fn": apply, "restore_signals": False}


def test_a_write_that_does_not_fit_changes_nothing_on_disk_or_in_memory(folder):
    folder.command("item.upsert", {"value": {"id": "axe"}})
    before = (folder.path / "satchel.db").read_bytes()
    limit = limit_file_size(len(before) + 100_000)
    folder.write("big.csv", "id\n" + "".join(f"item{row}\n" for row in range(30_000)))
    refused = folder.spawn("import", "big.csv", **limit)
    assert "cannot use" in refused.communicate()[1] and refused.returncode == 3
    assert (folder.path / "satchel.db").read_bytes() == before

    folder.spawn("daemon", "start", **limit).communicate()
    folder.run("import", "big.csv", status=3)
    folder.command("item.upsert", {"value": {"id": "bow"}})
    in_memory = folder.command("project.get")
    folder.run("daemon", "stop")
    assert folder.command("project.get") == in_memory and in_memory["result"]["items"] == 2


REPORT_SYNCS = r"""
#include <stdio.h>
#include <stdlib.h>

int fsync(int descriptor) {
  char link[64];
  snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
  return fprintf(stderr, "%s\n", realpath(link, NULL)) < 0;
}
"""


def test_a_backup_syncs_its_content_and_then_its_folder(folder):
    require_plain_library()
    folder.command("item.upsert", {"value": {"id": "axe"}})
    folder.write("syncs.c", REPORT_SYNCS)
    output_of("cc", "-shared", "-fPIC", "syncs.c", "-o", "syncs.so", cwd=folder.path)
    safe = folder.path.resolve() / "safe"
    safe.mkdir()
    backup = folder.spawn("backup", "safe/copy.db", env={**os.environ, "LD_PRELOAD": "./syncs.so"})
    *_, content, last = backup.communicate()[1].splitlines()
    assert content.startswith(f"{safe}/copy.db.") and last == str(safe)


def test_a_read_only_folder_can_be_read_and_says_why_it_cannot_be_edited(folder):
    folder.run("init", "--template", "arcade")
    with tempfile.TemporaryDirectory(dir="/tmp") as path:  # Where any user can get at it.
        shutil.copy(folder.path / "satchel.db", path)
        shutil.copy(BIN / "satchel", path)
        os.chmod(path, 0o555)
        nobody = {"user": 65534} if os.geteuid() == 0 else {}  # Root may write anywhere.

        def run(*words):
            return subprocess.run(["./satchel", *words], cwd=path, capture_output=True, text=True, **nobody)

        assert folder.hash() in run("command", "project.get").stdout
        refused = run("command", "item.upsert", "--json", '{"preset": "key"}', "--format", "json")
        assert refused.returncode == 3 and "or its folder is read-only" in refused.stdout
        assert Path(path, "satchel.db").read_bytes() == (folder.path / "satchel.db").read_bytes()
