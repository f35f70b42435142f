"""Warnings, refusals and rules in words, where companions, cars and a game's own switches come in."""

import pytest
from support.second_table import Second, car
from support.table import ROAD, at, do

import zombicide as z
from zombicide import render

WALLED_OFF = {"start": "a", "board": {"grid": "a b c x", "rooms": ["x"]}}
BY_CAR = [do("escape", in_cars=True)]
LILI = [{"name": "lili", "zone": "s1"}]


@pytest.mark.parametrize(
    ("keys", "mended"),
    [
        (
            {"exits": ["c"], "cars": [{"name": "van", "kind": "police", "zone": "a"}], "goals": BY_CAR},
            {"cars": [car("a")]},
        ),
        (
            {"exits": ["x"], "doors": [{"between": ["c", "x"], "open": True}], "cars": [car("a")], "goals": BY_CAR},
            {"exits": ["c"]},
        ),
        (
            {
                "edition": 2,
                "exits": ["c"],
                "companions": [{"name": "lili", "zone": "x"}],
                "goals": [do("escape", named=["lili"])],
            },
            {"companions": [{"name": "lili", "zone": "b"}]},
        ),
        ({"goals": [do("reach_danger", level="red")]}, {"spawns": [{"zone": "c"}]}),
        ({"zombies": [{"zone": "x", "walker": 1}], "goals": [do("kill")]}, {"zombies": [{"zone": "c", "walker": 1}]}),
    ],
)
def test_a_goal_that_can_never_be_met_has_a_warning(keys, mended):
    (warning,) = z.Mission.from_dict(WALLED_OFF | keys).warnings
    assert warning.startswith("goals[0]: ") and z.Mission.from_dict(WALLED_OFF | keys | mended).warnings == ()


def test_a_companion_counts_among_those_who_can_die():
    keys = {"losses": [do("deaths", count=2)], "goals": [do("survive", rounds=2)]}
    assert Second(ROAD, amy=at("s1"), companions=LILI, **keys).game.mission.warnings == ()


def test_refusals_name_the_companion_as_the_cause():
    table = Second(ROAD, amy=at("s1", "pistol"), companions=LILI, cars=[car("s1", seats=1)])
    assert str(table.game.why_not("trade lili")) == "Lili is a companion, and has no cards"
    assert "a companion of Amy" in str(table.play("rally lili").game.why_not("enter car driver"))


def test_the_rules_in_words_are_those_of_the_game():
    harmless = z.Mission.load("second_steps").replace(rules={"friendly_fire": "none"})
    assert "Shots never hit friends" in render.describe(z.Game("second_steps", rules=harmless.rules))
    assert "Shots never hit friends" not in render.describe(z.Game(harmless, rules=z.Rules.second_edition()))
