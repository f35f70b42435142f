"""Both pictures show passages, cards in zones, and what effects change."""

from xml.etree import ElementTree

import pytest

import zombicide as z
from zombicide import effects, render

SVG = "{http://www.w3.org/2000/svg}"
TOWN = {
    "exits": ["b"],
    "goals": [{"kind": "escape", "survivors": 2, "in_cars": True}],
    "survivors": [{"name": "amy", "zone": "b", "car": "van", "seat": "driver"}, {"name": "ned", "zone": "a"}],
    "cars": [{"name": "van", "kind": "police", "zone": "b", "drivable": True, "noise": 3}],
    "doors": [{"between": ["a", "shop"], "locked": True}, {"between": ["cellar", "shop"], "locked": True}],
    "spawns": [{"zone": "c", "active": False}],
    "zombies": [{"zone": "<i>", "walker": 1}],
    "lying": [{"zone": "shop", "items": ["water", "fire_axe", "water"]}],
    "zone_decks": [{"zones": ["shop"], "equipment": {"rice": 1}}, {"zones": ["c"], "zombie": [1]}],
    "board": {
        "grid": "a b c . <i>\nshop . cellar . .",
        "rooms": ["shop", "cellar"],
        "passages": [["shop", "cellar"], ["<i>", "a"]],
    },
}


def town(**changes):
    return z.Mission.from_dict(TOWN | changes)


def tooltips(subject):
    nodes = ElementTree.fromstring(render.svg(subject)).iter()
    return {node.get("data-zone"): node.find(f"{SVG}title").text for node in nodes if "data-zone" in node.attrib}


def captions(subject):
    return [node.text for node in ElementTree.fromstring(render.svg(subject)).iter(f"{SVG}text")]


@pytest.mark.parametrize("make", [town, lambda: z.Game(town()), lambda: z.Game(town(), track="zombies")])
def test_the_layout_is_shown_and_explained(make):
    subject = make()
    tips, words, text = tooltips(subject), captions(subject), render.text(subject)
    assert tips["shop"] == "shop: Fire Axe, Water x2, passage to cellar (locked door), own equipment deck"
    assert tips["<i>"] == "<i>: 1 Walker, passage to a"
    assert tips["c"] == "c: waiting spawn, own zombie deck"
    assert "Van (noise 3)" in tips["b"]
    assert {"SPAWN?", "DECK", "Z-DECK", "locked door"} <= set(words)
    for sign in "≡#cellar", "≡#shop", "≡<i>", "□3", "[♪3]", "(spawn?)", "Z-DECK", "# locked: a to shop":
        assert sign in text
    for meaning in "cards to pick up", "passage to the zone named", "not started yet", "own equipment deck":
        assert meaning in words
        assert meaning in text
    assert "Cards in shop: Fire Axe, Water x2" in set(words) & set(text.splitlines())


def test_the_pictures_follow_effects():
    game = z.Game(town(), seed=1)
    game.edit(
        effects.SetDoor(("shop", "cellar"), open=True, draw=False),
        effects.SetDoor(("a", "shop"), locked=False),
        effects.SetSpawn("c"),
        effects.SetNoise("cellar", 5, permanent=True),
        effects.SetNoise(car="van", tokens=0),
        effects.PlaceItems("cellar", ("water",)),
    )
    tips, text = tooltips(game), render.text(game)
    assert tips["cellar"] == "cellar: Water, passage to shop (open door), 5 noise tokens"
    assert tips["c"] == "c: spawn, own zombie deck"
    assert "noise" not in tips["b"]
    assert "locked door" not in captions(game)
    assert [sign for sign in ("≡/shop", "♪5", "□1", "█", "[♪", "#", "(spawn?)") if sign not in text] == [
        "[♪",
        "#",
        "(spawn?)",
    ]


def test_a_car_that_has_escaped_is_off_the_map():
    game = z.Game(town(), seed=1)
    game.apply_all(["activate amy", "pass", "escape"])
    assert tooltips(game)["b"] == "b: exit"
    assert "[Van]" not in render.text(game)
    assert "Driven off the board: Van" in set(captions(game)) & set(render.text(game).splitlines())


def test_a_step_through_a_passage_has_an_arrow():
    nodes = ElementTree.fromstring(render.svg(town(), routes=True)).iter()
    assert [(n.get("data-from"), n.get("data-to")) for n in nodes if n.get("class") == "route"] == [("<i>", "a")]


def test_sight_and_routes_of_a_mission_ignore_its_triggers():
    opening = [
        {"kind": "recruit", "survivor": "doug", "zone": "a"},
        {"kind": "give", "item": "rifle", "survivor": "wanda"},
        {"kind": "set_door", "between": ["a", "shop"], "open": True},
        {"kind": "lose"},
    ]
    plain = town(survivors=[], start="a")
    eventful = plain.replace(triggers=[{"when": {"kind": "round", "number": 1}, "effects": opening}])
    assert render.svg(eventful, sight="a", routes=True) == render.svg(plain, sight="a", routes=True)


@pytest.mark.parametrize("width", [20, 33, 60])
def test_the_text_keeps_within_its_width(width):
    assert max(map(len, render.text(town(), width=width).splitlines())) <= width
