import random
import threading
from concurrent.futures import ThreadPoolExecutor

from driver import Http

APPEAR = {"pickupSpawned", "pickupRespawned"}


def start_arena(http):
    http.result("rules.set", {"profile": "arena", "patch": {"tick_rate": 10}})
    http.result("item.upsert", {"value": {"id": "cell", "stack": 10**6, "respawn_class": "ammo"}})
    cells = [{"position": [3 * x, 0], "pickup": {"item": "cell"}} for x in range(1, 31)]
    http.result("scene.batch", {"objects": cells})
    http.result("play.start", {"developer": True})


def follow(http, finished):
    """Keeps the active set from snapshots and events alone, as a game client would."""
    cursor, active, patched = None, set(), 0
    while True:
        last_look = finished.is_set()
        reply = http.result("play.events", {"cursor": cursor, "wait": 0.05, "limit": 50})
        if reply["snapshot"]:
            active = {pickup["id"] for pickup in reply["snapshot"]["pickups"]}
        for offset, event in enumerate(reply["events"], 1):
            assert event["number"] == cursor + offset
            patched += 1
            if event["type"] in APPEAR:
                active.add(event["object"])
            elif event["type"] == "pickupDeactivated":
                active.remove(event["object"])
        if last_look and reply["cursor"] == cursor:
            return active, patched
        cursor = reply["cursor"]


def play(http, chance, turns):
    for _ in range(turns):
        http.result("play.teleport", {"to": [3 * chance.randint(1, 30), 0]})
        http.result("play.step", {"ticks": chance.randint(1, 12), "events": chance.random() < 0.5})
        if chance.random() < 0.2:
            http.send("play.drop", {"item": "cell", "count": 1})
            http.result("play.spawn", {"item": "cell", "position": [chance.randint(0, 90), 5]})


def test_eight_followers_end_on_the_servers_active_set_though_two_join_late(folder, daemon):
    start_arena(daemon)
    chance, finished = random.Random(1), threading.Event()
    with ThreadPoolExecutor(8) as pool:
        try:
            followers = [pool.submit(follow, Http(folder.session()), finished) for _ in range(6)]
            play(daemon, chance, 100)
            daemon.result("play.rewind", {"tick": 200})
            followers += [pool.submit(follow, Http(folder.session()), finished) for _ in range(2)]
            play(daemon, chance, 100)
        finally:
            finished.set()
    objects = daemon.result("play.state")["objects"]
    active = {int(number) for number, one in objects.items() if one["active"]}
    assert 0 < len(active) < len(objects)
    for follower in followers:
        believed, patched = follower.result()
        assert believed == active and patched > 0
        assert daemon.result("play.audit", {"active": sorted(believed)})["agrees"]


def test_a_pickup_that_many_clients_reach_for_has_one_winner(folder, daemon):
    daemon.result("item.upsert", {"preset": "gem"})
    daemon.result("scene.add", {"value": {"pickup": {"item": "gem"}}})
    daemon.result("play.start")

    def reach(name):
        http = Http(folder.session())
        http.result("play.join", {"actor": name})
        events = http.result("play.interact", {"actor": name})["events"]
        return sum(event["type"] == "itemPickup" for event in events)

    with ThreadPoolExecutor(16) as pool:
        assert sum(pool.map(reach, "abcdefghijklmnop")) == 1


def test_waiting_followers_hold_up_neither_commands_nor_stopping(folder, daemon):
    start_arena(daemon)
    request = f'{{"command": "play.events", "params": {{"cursor": {daemon.result("play.snapshot")["cursor"]},'
    waiting = [Http(folder.session()) for _ in range(40)]
    for http in waiting:
        http.connection.request("POST", "/v1/command", request + '"wait": 60}}', http.headers)
    assert daemon.result("play.step")["tick"] == 1
    assert folder.spawn("daemon", "stop").wait(timeout=30) == 0


def test_watch_prints_events_until_the_session_stops(folder, daemon):
    start_arena(daemon)
    watcher = folder.spawn("watch")
    assert watcher.stdout.readline() == "tick 0  scene main, with 30 active pickups\n"
    daemon.result("play.teleport", {"to": [3, 0]})
    assert watcher.stdout.readline() == "tick 0  collisionStart  actor=player object=1\n"
    daemon.result("play.stop")
    assert watcher.wait(timeout=30) == 0


def test_spawning_needs_a_developer_session(daemon):
    daemon.result("item.upsert", {"preset": "gem"})
    daemon.result("play.start")
    assert daemon.send("play.spawn", {"item": "gem"})["error"]["code"] == "locked"
