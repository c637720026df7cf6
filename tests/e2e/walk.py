"""A player with a magnet sweeps a square field of coins, lane by lane, for one minute."""

import math

TICKS = 3600
TICK_RATE = 60
SPEED = 5
LANE_GAP = 8


def side_of(count):
    return math.sqrt(4 * count)


def coin_positions(count):
    state = 1

    def coordinate():
        nonlocal state
        state = (state * 1664525 + 1013904223) % 2**32
        return state / 2**32 * side_of(count)

    return [[coordinate(), coordinate()] for _ in range(count)]


def corners(count):
    """From the start, and more than can be walked in the time."""
    side = side_of(count)
    points = []
    for lane in range(TICKS * SPEED // TICK_RATE // int(side) + 1):
        ends = [[0, LANE_GAP * (lane + 0.5)], [side, LANE_GAP * (lane + 0.5)]]
        points += reversed(ends) if lane % 2 else ends
    return points


def build(http, count):
    http.result("rules.set", {"patch": {"player": {"stats": {"move_speed": SPEED}}}})
    http.result("item.upsert", {"preset": "gold"})
    http.result("item.upsert", {"preset": "magnet_potion", "value": {"buff": {"seconds": 600}}})
    http.result("inventory.set", {"patch": {"start": {"magnet_potion": 1}}})
    coins = [{"position": at, "pickup": {"item": "gold"}} for at in coin_positions(count)]
    http.result("scene.batch", {"objects": [*coins, {"position": corners(count)[0], "spawn": True}]})


def move_params(count, events):
    return {"path": corners(count), "ticks": TICKS, "events": events}


def collected(http):
    return http.result("play.state", {"only": ["player"]})["player"]["balances"]["gold"]
