"""Warnings know the second edition: none is false, and the true ones still come."""

import pytest

import zombicide as z

BOARD = {"grid": "yard lane road\n. shop .", "rooms": ["shop"]}
BASE = {"edition": 2, "board": BOARD, "start": "yard", "doors": [{"between": ["lane", "shop"]}]}
SPAWN, CRATE = {"spawns": [{"zone": "road"}]}, {"crates": ["shop"]}
CAR_CRATE = {"cars": [{"name": "muscle", "kind": "muscle", "zone": "lane", "crate": True}]}
LILI = {"companions": [{"name": "lili", "zone": "shop"}]}
ESCAPE = {"exits": ["road"]}
RECRUIT = {"objectives": [{"zone": "shop", "effects": [{"kind": "recruit", "survivor": "lili"}]}]}
LOCKED = {"doors": [{"between": ["lane", "shop"], "locked": True}]}
NO_ROOM = {"board": {"grid": "yard lane road"}, "doors": []}


def goal(kind, **keys):
    return {"goals": [{"kind": kind, **keys}]}


def when(test):
    return goal("condition", **{"if": test})


def trigger(kind, **keys):
    return {"triggers": [{"when": {"kind": kind, **keys}, "effects": [{"kind": "win"}]}]}


SOUND = {
    "all crates": CRATE | when("crates() == 0"),
    "a car's crate": CAR_CRATE | when("crates() == 0"),
    "epic weapons": {"crates": ["shop"] * 8} | when("team(holds('epic')) >= 6"),
    "an epic weapon": CRATE | goal("carry", items=["nailbat"]),
    "an epic weapon from a car": CAR_CRATE | goal("carry", items=["nailbat"]),
    "finding an epic weapon": CRATE | trigger("item_found", item="nailbat"),
    "a Walker from a crate": NO_ROOM | {"crates": ["lane"]} | trigger("zombie_spawned"),
    "a companion": LILI | when("team(companions()) == 1"),
    "a leader": LILI | when("leader('lili') == 'amy'"),
    "a companion out": LILI | ESCAPE | {"goals": [{"kind": "escape"}, *when("has_escaped('lili')")["goals"]]},
    "a companion somewhere": LILI | when("zone_of('lili') == 'yard'"),
    "a companion on the board": LILI | when("on_board('lili') and round > 2"),
    "a recruited companion": RECRUIT | {"companions": [{"name": "lili"}]} | when("team(companions()) == 1"),
    "a companion's skill": LILI | when("team(has_skill('extra_range')) >= 1"),
    "any Abomination": SPAWN | goal("kill", zombie="abomination"),
    "one Abomination": SPAWN | goal("kill", zombie="hobomination"),
    "an Abomination's coming": SPAWN | trigger("zombie_spawned", zombie="abominacop"),
    "fire": SPAWN | trigger("zone_burned", zone="road"),
    "fire in an empty zone": trigger("zone_burned", zone="road"),
    "eating": {"decks": {"equipment": {"rice": 2}}, "explored": ["shop"]} | goal("reach_danger", level="red"),
    "eating for XP": {"decks": {"equipment": {"rice": 2}}, "explored": ["shop"]} | when("team(xp()) >= 3"),
    "a card eaten": trigger("item_lost", item="rice"),
    "two wounds": SPAWN | when("wounds('amy') == 2"),
    "a lone survivor": {"survivors_per_player": 1, "objectives": [{"zone": "shop"}]} | goal("take_objectives"),
    "every starting card": {"survivors_per_player": 1} | goal("carry", items={"pistol": 4}),
    "two dice skills": {"survivors": [{"name": "odin", "skills": ["extra_die_melee"] * 2}]} | goal("survive", rounds=2),
    "taking a crate": CRATE | trigger("action_taken", actions=["crate"]),
    "a rally": LILI | trigger("action_taken", actions=["rally"]),
    "a companion who opens doors": {
        "starting_cards": ["pistol"],
        "content": {"survivors": {"locksmith": {"blue": ["break_in"]}}},
        "companions": [{"name": "locksmith", "zone": "road"}],
        "objectives": [{"zone": "shop"}],
    }
    | goal("take_objectives"),
    "the crates of one zone": {"crates": ["shop", "lane"]} | LOCKED | when("crates('lane') == 0 and crates() == 1"),
    "no crate here": CRATE | LOCKED | when("team(crates(zone_of()) == 0) >= 1 and round > 1"),
    "a meal": trigger("action_taken", actions=["eat"]),
}
UNSOUND = {
    "a crate behind a lock": CRATE | LOCKED | when("crates() == 0"),
    "no Abomination card": SPAWN | {"decks": {"zombie": [1, 2]}} | goal("kill", zombie="hobomination"),
    "no door tool": {"starting_cards": ["pistol"], "objectives": [{"zone": "shop"}]} | goal("take_objectives"),
}


@pytest.mark.parametrize("keys", SOUND.values(), ids=SOUND)
def test_no_false_warning(keys):
    assert z.Mission.from_dict(BASE | keys).warnings == ()


@pytest.mark.parametrize("keys", UNSOUND.values(), ids=UNSOUND)
def test_a_true_warning(keys):
    assert z.Mission.from_dict(BASE | keys).warnings
