import pytest
import walk


@pytest.mark.parametrize("count, expected", [(1_000, 518), (10_000, 570), (100_000, 600)])
def test_the_magnet_walk_collects_what_other_engines_do(daemon, count, expected):
    walk.build(daemon, count)
    hashes = set()
    for events in (True, False):
        daemon.result("play.start")
        daemon.result("play.use", {"item": "magnet_potion"})
        result = daemon.result("play.move", walk.move_params(count, events))
        assert result["tick"] == walk.TICKS
        assert walk.collected(daemon) == expected
        pickups = [event for event in result.get("events", []) if event["type"] == "itemPickup"]
        assert len(pickups) == (expected if events else 0)
        hashes.add(daemon.result("play.state", {"only": ["hash"]})["hash"])
    assert len(hashes) == 1
