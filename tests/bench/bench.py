"""Times imports and the magnet walk beside their peers, in one run, and checks the answers agree.

Usage: bench.py BUILD_FOLDER
"""

import csv
import importlib
import json
import math
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
driver: Any = importlib.import_module("driver")
walk: Any = importlib.import_module("walk")

ROUNDS = 9
CATEGORIES = ["Materials", "Food", "Potions", "Keys", "Weapons", "Armor"]
SQLITE_IMPORT = """
PRAGMA synchronous = FULL;
BEGIN;
CREATE TABLE items (
  id TEXT PRIMARY KEY CHECK (length(id) BETWEEN 1 AND 128), name TEXT NOT NULL, description TEXT,
  category TEXT NOT NULL CHECK ({categories}), stack INTEGER NOT NULL CHECK (stack >= 1),
  value INTEGER NOT NULL, heal INTEGER CHECK (heal BETWEEN 0 AND 100000),
  consumed TEXT CHECK (consumed IN ('true', 'false')), weight REAL, rarity TEXT, tier INTEGER
) STRICT;
.import --csv --skip 1 items.csv items
COMMIT;
SELECT count(*) FROM items;
""".format(categories=" OR ".join(f"category = '{name}'" for name in CATEGORIES))


def seconds(action: Callable[[], Any]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def report(work: str, ours: list[float], peer: str, theirs: list[float]) -> None:
    us, them = statistics.median(ours), statistics.median(theirs)
    print(f"| {work} | {us * 1000:.1f} ms | {peer}, {them * 1000:.1f} ms | {them / us:.1f}x |")


def write_table(path: Path, rows: int) -> None:
    chance = random.Random(1)
    with path.open("w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow("id name description category stack value heal consumed weight rarity tier".split())
        for row in range(rows):
            noun = chance.choice(["ore", "stew", "tonic", "seal", "staff", "cuirass", "amulet"])
            table.writerow([
                f"{noun}_{row:06}", f"Fine {noun} {row}", f'A {noun} from Århus, "nearly" as good as new.',
                chance.choice(CATEGORIES), chance.randint(1, 9999), chance.randint(0, 9999),
                chance.randint(0, 200), chance.choice(["true", "false"]), chance.randint(1, 5000) / 100,
                chance.choice(["common", "rare", "epic"]), chance.randint(1, 10),
            ])


def bench_import(folder: Any, rows: int) -> None:
    write_table(folder.path / "items.csv", rows)

    def satchel() -> None:
        assert folder.json("import", "items.csv", "--project", "ours.db")["result"]["created"] == rows

    def sqlite() -> None:
        words = ["sqlite3", "-bail", "theirs.db"]
        assert int(subprocess.check_output(words, input=SQLITE_IMPORT, cwd=folder.path, text=True)) == rows

    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(seconds(satchel))
        theirs.append(seconds(sqlite))
        for name in ("ours.db", "theirs.db"):
            (folder.path / name).unlink()
    report(f"Import {rows:,} CSV rows", ours, "sqlite3 `.import`", theirs)


def position_after(corners: list[list[float]], distance: float) -> list[float]:
    for start, end in zip(corners, corners[1:]):
        length = math.dist(start, end)
        if distance <= length:
            return [a + (b - a) * distance / length for a, b in zip(start, end)]
        distance -= length
    return corners[-1]


def bench_walk(folder: Any, peer: Path, count: int) -> None:
    step = walk.SPEED / walk.TICK_RATE
    player = [position_after(walk.corners(count), step * (tick + 1)) for tick in range(walk.TICKS)]
    points = [[count, walk.TICKS], *walk.coin_positions(count), *player]
    peer_input = "".join(f"{x} {y}\n" for x, y in points)

    http = driver.Http(folder.session())
    walk.build(http, count)
    times: dict[str, list[float]] = {key: [] for key in ("start", "quiet", "events", "set-up", "walk")}
    for _ in range(ROUNDS):
        collected, set_up, walking = subprocess.check_output(peer, input=peer_input, text=True).split()
        times["set-up"].append(float(set_up))
        times["walk"].append(float(walking))
        for key in ("quiet", "events"):
            times["start"].append(seconds(lambda: http.result("play.start")))
            http.result("play.use", {"item": "magnet_potion"})
            move = json.dumps({"command": "play.move", "params": walk.move_params(count, key == "events")})
            times[key].append(seconds(lambda: http.raw(move.encode())))
            assert walk.collected(http) == int(collected)
    report(f"`play.start`, {count:,} pickups", times["start"], "Box2D set-up", times["set-up"])
    report("Magnet walk, without events", times["quiet"], "Box2D as an index", times["walk"])
    report("Magnet walk, with events", times["events"], "Box2D as an index", times["walk"])


def main(build: Path) -> None:
    print("| Work | Satchel | Peer | Ratio |\n| --- | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory(dir=build) as scratch:
        folder = driver.Folder(scratch)
        for rows in (5_000, 100_000):
            bench_import(folder, rows)
        folder.run("daemon", "start")
        try:
            bench_walk(folder, build / "tests" / "box2d_peer", 100_000)
        finally:
            folder.run("daemon", "stop")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
