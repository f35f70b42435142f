"""What the story costs as a game grows long, and the odds of a crowded drive."""

from functools import cache
from itertools import islice

import pytest

import zombicide as z

CALLS = 200


@cache
def pacing(decisions):
    mission = z.Mission.from_dict({"board": {"grid": "a b"}, "survivors": [{"name": "ann", "zone": "a", "hands": []}]})
    game = z.Game(mission, seed=1)
    game.apply_all(f"move {'ba'[n % 2]}" for n in range(decisions))
    return game, len(game.events())


@pytest.fixture(params=[500, 5_000, 50_000])
def decisions(request, benchmark):
    if benchmark.disabled and request.param > 500:
        pytest.skip("only worth its time when it is timed")
    return request.param


def test_the_last_events(score, decisions):
    game, events = pacing(decisions)
    name = f"events(since=) for the last 10, after {decisions:,} decisions"
    score.cost(name, lambda: len([game.events(events - 10) for _ in range(CALLS)]))


def test_a_step_of_a_replay(score, decisions):
    game, _ = pacing(decisions)
    score.cost(f"a step of replay(), of {decisions:,} decisions", lambda: len(list(islice(game.replay(), CALLS))))


def test_a_crowded_drive(score):
    friends = [{"name": f"f{n}", "zone": "ab"[n % 2], "player": 1, "hands": ["pan", "crowbar"]} for n in range(5)]
    road = {
        "board": {"grid": "a b c"},
        "survivors": [{"name": "driver", "car": "van", "seat": "driver", "hands": []}, *friends],
        "cars": [{"name": "van", "kind": "police", "zone": "a", "drivable": True}],
        "zombies": [{"zone": zone, "walker": 20, "runner": 8} for zone in "ab"],
    }
    game = z.Game(z.Mission.from_dict(road), seed=1)
    score.cost("the odds of a drive past 5 friends and 56 zombies", lambda: bool(game.preview("drive b")), rounds=5)
