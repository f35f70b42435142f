"""`here`, `car` and `driven` tell of the moment at which the effects began, whatever those then do."""

import pytest
from support.table import ROAD, Table, at, do, riding, trigger

LEAVE_A_NOISE = [do("place_survivor", zone="s6"), do("set_noise", zone="here", tokens=3)]
VAN = {"name": "van", "kind": "police", "zone": "s1", "drivable": True}


@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        ({"actions": [{"name": "go", "effects": LEAVE_A_NOISE}]}, "use go"),
        ({"actions": [{"name": "go", "effects": [do("each", of="survivors", effects=LEAVE_A_NOISE)]}]}, "use go"),
        ({"objectives": [{"zone": "s1", "effects": LEAVE_A_NOISE}]}, "objective"),
        ({"triggers": [trigger(do("action_taken"), *LEAVE_A_NOISE)]}, "noise"),
        ({"triggers": [trigger(do("action_taken"), *LEAVE_A_NOISE)]}, "move s2"),
    ],
)
def test_here_does_not_follow_the_survivor(keys, answer):
    assert Table(ROAD, ann=at("s1"), **keys).play(answer).noise == {"s1": 3}


def test_here_outlasts_the_survivor():
    sacrifice = {"name": "go", "effects": [do("blast"), do("set_spawn", zone="here", active=False)]}
    table = Table(ROAD, ann=at("s1"), bob=at("s6"), spawns="s1", actions=[sacrifice]).play("use go")
    assert [spawn.active for spawn in table.game.view().spawns] == [False]


def test_a_recruit_joins_where_the_dead_survivor_fell():
    keys = {"actions": [{"name": "go", "effects": [do("blast")]}], "triggers": [trigger(do("died"), do("recruit"))]}
    table = Table(ROAD, amy=at("s2"), ned=at("s6"), **keys).play("use go")
    assert [event.zone for event in table.told("survivor_joined")] == ["s2"]


def test_car_is_the_one_that_was_left():
    wreck = trigger(do("action_taken", actions=["leave"]), do("set_car", wrecked=True))
    table = Table(ROAD, ann=riding("van", "driver"), cars=[VAN], triggers=[wreck]).play("leave")
    assert table.view["cars"]["van"]["wrecked"]


def test_car_is_the_one_that_was_searched():
    keys = {"cars": [VAN | {"name": "cab"}, VAN], "triggers": [trigger(do("searched"), do("set_car", wrecked=True))]}
    cars = Table(ROAD, ann=riding("cab", "driver"), **keys).play("search van, draw pistol").view["cars"]
    assert cars["van"]["wrecked"] and not cars["cab"]["wrecked"]


def test_driven_counts_the_zone_that_is_entered():
    honk = trigger(do("zone_entered") | {"if": "driven == 1"}, do("set_noise", zone="here", tokens=2))
    table = Table(ROAD, ann=riding("van", "driver"), cars=[VAN], triggers=[honk])
    assert table.play("drive s2, drive s3").noise == {"s2": 2}
