"""A goal whose cards can no longer be had ends the game."""

import pytest
from support.table import OPEN_SHOP, ROAD, Table, at

ITEMS = {
    "parcel": {"joins_discards": False},
    "gift": {"made_of": ["parcel", "water"]},
    "crate": {"made_of": ["parcel", "rice"], "keeps_parts": True},
    "bomb": {"made_of": ["parcel", "scope"]},
}
CARRY = {"kind": "carry", "items": ["parcel"]}
ESCAPE = {"kind": "escape", "survivors": 1, "carrying": ["parcel"]}
LOAD = {"kind": "load_cars", "items": ["parcel"], "count": 1}
HOLDING = {"kind": "escape", "survivors": "living", "each_holding": ["parcel", "gift"]}
DELIVER = {"kind": "deliver", "items": ["parcel"], "zones": ["s6"]}
VAN = {"name": "van", "kind": "police", "zone": "s1"}


def errand(ann, goal=CARRY, layout=ROAD, **keys):
    """The second goal keeps the game going while the first holds."""
    goals = [goal, {"kind": "survive", "rounds": 50}]
    return Table(layout, ann=ann, bob=at("s3"), goals=goals, exits=["s1"], content={"items": ITEMS}, **keys)


def reason(table):
    return table.game.outcome and table.game.outcome.reason


@pytest.mark.parametrize("goal", [CARRY, ESCAPE, LOAD, HOLDING, DELIVER])
@pytest.mark.parametrize("zombies", ["1W", "2W"])
def test_the_only_card_is_lost_to_a_wound_or_a_death(goal, zombies):
    table = errand(at("s2", "parcel"), goal, zombies={"s2": zombies}, cars=[VAN])
    assert reason(table.play("pass, pass")) == "goal_impossible"


def test_it_is_given_up_to_block():
    table = errand(at("s2", "parcel water", skills="is_that_all_youve_got"), zombies={"s2": "2W"})
    assert reason(table.play("pass, pass, block water")) is None
    assert reason(table.play("block parcel")) == "goal_impossible"


@pytest.mark.parametrize(("other", "made"), [("water", "gift"), ("rice", "crate")])
def test_it_is_used_up_as_a_part(other, made):
    assert reason(errand(at("s2", reserve=f"parcel {other}")).play(f"combine {made}")) == "goal_impossible"


def test_it_is_discarded_for_want_of_room():
    table = errand(at("shop", "pan pan", "parcel rice rice"), layout=OPEN_SHOP).play("search, draw scope")
    assert reason(table.play("discard parcel")) == "goal_impossible"


def test_it_is_passed_over_in_a_police_car():
    table = errand(at("s1"), cars=[VAN], deck={"parcel": 1, "pistol": 1})
    assert reason(table.play("search van, draw parcel")) == "goal_impossible"


def test_it_is_redrawn_with_destiny():
    table = errand(at("shop", skills="destiny"), layout=OPEN_SHOP, deck={"parcel": 1, "water": 2})
    assert reason(table.play("search, draw parcel")) is None
    assert reason(table.play("redraw")) == "goal_impossible"


def test_it_is_thrown():
    goal = {"kind": "carry", "items": ["molotov"]}
    table = errand(at("s1", "molotov"), goal, zombies={"s2": "1W"}, deck={"gasoline": 1})
    assert reason(table.play("shoot s2 molotov")) == "goal_impossible"


def test_what_can_be_made_again_is_not_lost():
    table = errand(at("s1", "molotov"), {"kind": "carry", "items": ["molotov"]}, zombies={"s2": "1W"})
    assert reason(table.play("shoot s2 molotov")) is None


def test_the_last_part_of_the_card_is_lost():
    table = errand(at("s2", "parcel"), {"kind": "carry", "items": ["bomb"]}, zombies={"s2": "1W"})
    assert reason(table.play("pass, pass")) == "goal_impossible"


def test_the_only_pimpmobile_gives_the_other_weapon():
    goal, cars = {"kind": "carry", "items": ["evil_twins"]}, [VAN | {"kind": "pimpmobile"}]
    assert reason(errand(at("s1"), goal, cars=cars).play("search van, draw evil_twins")) is None
    assert reason(errand(at("s1"), goal, cars=cars).play("search van, draw mas_shotgun")) == "goal_impossible"


@pytest.mark.parametrize(("goal", "ending"), [(LOAD, "goal_impossible"), (DELIVER, "goal_impossible"), (CARRY, None)])
def test_it_leaves_with_a_survivor_who_escapes(goal, ending):
    goals = [{"kind": "escape", "survivors": 1}, goal, {"kind": "survive", "rounds": 50}]
    table = errand(at("s1", "parcel"), cars=[VAN]).vary(goals=goals)
    assert reason(table.play("pass, escape")) == ending


@pytest.mark.parametrize(
    "elsewhere",
    [
        {"deck": {"parcel": 1}},
        {"decks": {"top": ["parcel"]}},
        {"objectives": [{"zone": "s6", "effects": [{"kind": "give", "item": "parcel"}]}]},
        {"cat": at("s6", "parcel")},
    ],
)
def test_a_second_copy_keeps_the_game_going(elsewhere):
    table = errand(at("s2", "parcel"), zombies={"s2": "2W"}, **elsewhere)
    while table["ann"].status == "alive":
        table.play("pass")
    assert reason(table) is None


def test_a_copy_in_a_car_can_be_unloaded():
    table = errand(at("s1", "parcel parcel"), LOAD, zombies={"s1": "2W"}, cars=[VAN])
    assert reason(table.play("load van parcel, pass, pass")) is None


def test_a_card_that_joins_the_discards_comes_back():
    table = errand(at("s2", "water"), {"kind": "carry", "items": ["water"]}, zombies={"s2": "2W"}, deck={})
    assert reason(table.play("pass, pass")) is None


@pytest.mark.parametrize(
    ("survivors", "ending"), [("all", "goal_impossible"), (2, "goal_impossible"), ("living", None)]
)
def test_each_who_must_escape_needs_a_card(survivors, ending):
    table = errand(at("s2", "parcel parcel"), HOLDING | {"survivors": survivors}, deck={}, zombies={"s2": "1W"})
    assert reason(table.play("pass, pass")) == ending


def test_one_card_cannot_be_both_carried_and_delivered():
    table = errand(at("s2", "parcel parcel"), zombies={"s2": "1W"}).vary(goals=[CARRY, DELIVER])
    assert reason(table.play("pass, pass")) == "goal_impossible"


def test_one_who_has_escaped_cannot_occupy_a_zone():
    goals = [{"kind": "escape", "survivors": 1}, {"kind": "occupy", "zones": ["s6"], "survivors": 2}]
    assert reason(errand(at("s1", "parcel")).vary(goals=goals).play("pass, escape")) == "goal_impossible"
