"""The language in words, in pictures, in the schema and at the command line."""

import json
import re
import tomllib
from pathlib import Path
from typing import get_args
from xml.etree import ElementTree

import jsonschema
import pytest
from support.terminal import answer_to, run, words

import zombicide as z
from zombicide import render, saves, schemas
from zombicide.missions.effects import EditEffect, Effect
from zombicide.missions.goals import Piece
from zombicide.missions.special_rules import special_rules
from zombicide.missions.triggers import When

SIEGE = Path(__file__).with_name("siege.toml")
YARD = """
name = "Yard"
survivors = [{ name = "amy", zone = "a", hands = [] }, { name = "ned", zone = "a", hands = [], player = 1 }]
zombies = [{ zone = "c", walker = 2 }]
goals = [{ kind = "condition", if = "siren >= 50" }]

[variables]
siren = { title = "<b>Noise</b> [red]{x}" }
cold = { each = "survivor" }
dirt = { each = "zone" }
secret = { shown = false }

[[actions]]
name = "siren"
text = "Crank the [bold]siren"
zone = "a"
effects = [{ kind = "set", variable = "siren", value = "roll(6)" }, { kind = "set", variable = "secret", value = 1 }]

[[actions]]
name = "bomb"
cost = 2
[[actions.effects]]
kind = "choose"
text = "Which wire?"
options = [{ name = "red", text = "It looks live", effects = [{ kind = "blast", zone = "c" }] }, { name = "blue" }]

[[triggers]]
when = { kind = "end_phase" }
text = "The cold bites someone."
[[triggers.effects]]
kind = "pick"
of = "survivors"
random = true
effects = [{ kind = "set", variable = "cold", value = "roll(4)" }]

[board]
grid = "a b c d e"
"""
TITLE = "<b>Noise</b> [red]{x}"


@pytest.fixture
def yard(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("yard.toml").write_text(YARD)
    return "yard.toml"


def at_action(game):
    while game.prompt.kind != "action":
        game.apply(game.legal_actions()[0])
    return game


def test_every_rule_is_worded_in_each_language():
    rules = special_rules(z.Mission.load(SIEGE))
    english = " ".join(map(str, rules))
    for part in (
        "Special action Siren (in yard, 1 action, only if zombies(here) == 0): set Siren to 1 - siren.",
        "Whenever the end phase comes (if round >= 2 and siren): draw roll(2) zombie cards for yard;",
        "place (roll(3) - 2) Walkers in that zone",
        "Set aside, as the pile Spare: Katana.",
        "There are two doors between hall and yard.",
        "Zombie cards for c1 are read at yellow",
        "Key: It takes no slot. A wound cannot take it.",
    ):
        assert part in english
    for chinese in map(z.Words("zh").say, rules):
        assert not re.search(r"\{|\b(None|the|of|is|for|if)\b", chinese, re.ASCII), chinese


@pytest.mark.parametrize("piece", dict.fromkeys(get_args(Effect | EditEffect) + get_args(When)))
def test_every_effect_and_moment_has_words(piece):
    assert piece._phrase is not Piece._phrase or piece._rule is not Piece._rule


def test_own_texts_and_titles_are_used(yard):
    game = at_action(z.Game(yard, seed=1))
    said = z.Words(game=game)
    assert said.say(game.mission.triggers[0]) == "The cold bites someone."
    assert said.explain("siren") == "Special action Siren (in a, 1 action): Crank the [bold]siren."
    assert said.explain("variable siren") == f"Keep a count of {TITLE} (siren), starting at 0."
    events = game.edit(
        {"kind": "set", "variable": "siren", "value": 2}, {"kind": "set", "variable": "cold", "value": 1}
    )
    told = [said.say(event) for event in events if event.kind == "variable_set"]
    assert told == [f"{TITLE} is now 2.", "Cold is now 1 for Amy."]


def test_pictures_show_variables_as_text(yard):
    game = at_action(z.Game(yard, seed=1))
    game.edit({"kind": "set", "variable": "cold", "value": -3}, {"kind": "set", "variable": "dirt", "value": 4})
    for picture in render.text(game), " ".join(ElementTree.fromstring(render.svg(game)).itertext()):
        for part in f"{TITLE}: 0", "Cold: Amy -3, all others 0", "Dirt 4", "USE", "Siren in a; Bomb anywhere":
            assert part in words(picture)
        assert "Secret" not in picture


def test_pictures_show_wrecks_tokens_moved_spawns_and_both_doors():
    game = at_action(z.Game(SIEGE, seed=1))
    game.edit(
        {"kind": "set_car", "car": "van", "wrecked": True},
        {"kind": "move_spawn", "zone": "c1", "to": "c2"},
        {"kind": "give", "item": "key"},
    )
    text, picture = render.text(game), render.svg(game)
    for part in "[\N{MULTIPLICATION SIGN}Van]", "c2 SPAWN", "carries: Key", "███─███", "GARAGE":
        assert part in text
    assert "Van (wreck)" in picture and "(carrying Key)" in picture
    assert len(re.findall('data-door="(?:hall yard|yard hall)"', picture)) == 4  # each from both sides
    assert 'class="seen"' in render.svg(game.mission, sight="a1", routes=True)


def test_the_published_schema_takes_the_language():
    schema = json.loads((Path(__file__).parents[2] / "docs" / "mission.schema.json").read_text("utf-8"))
    jsonschema.validate(tomllib.loads(SIEGE.read_text("utf-8")), schema)


def test_events_views_and_previews_fit_their_schemas():
    game = at_action(z.Game(SIEGE, seed=1))
    jsonschema.validate(game.preview("use siren").to_dict(), schemas.preview_schema())
    validator = jsonschema.Draft7Validator(schemas.event_schema())
    for event in (*game.apply("use siren"), *game.edit({"kind": "use_action", "name": "tinker"})):
        validator.validate(event.to_dict())
    jsonschema.validate(game.view().to_dict(), schemas.view_schema())


def test_play_offers_actions_and_options_with_their_texts_and_odds(yard):
    typing = ["odds use siren", "use siren", "5", "bomb", "red", "save game.json", "quit"]
    result = run("play", yard, "--dice", "manual", typing=typing, columns=120)
    assert f"use siren Crank the [bold]siren, {TITLE}: 1 to 6" in words(result.stdout)
    assert f"17%: {TITLE}: 6" in answer_to(result, "odds use siren")
    assert "Type 1 to 6" in answer_to(result, "use siren")
    assert f"{TITLE} is now 5." in answer_to(result, "5")
    assert "Which wire?" in answer_to(result, "bomb")
    assert "It looks live, 100% to kill (2.0 on average)" in answer_to(result, "bomb")
    assert "Secret" not in result.stdout
    for command in "replay", "show":
        assert TITLE in words(run(command, "game.json", columns=120).stdout)


def test_the_table_sets_variables_and_uses_actions(yard):
    typing = ["amy uses siren", "set siren 7, set siren +2, ned set cold -1, set dirt b 3", "amy b, uses siren"]
    typing += ["ned uses bomb", "red", "go", "rules", "quit"]
    result = run("table", yard, "--seed", 1, "--save", "game.json", typing=typing)
    assert "can be used only in a" in answer_to(result, typing[2])
    assert "Which wire?" in answer_to(result, "ned uses bomb")
    assert "Cold is now" in answer_to(result, "go")
    assert "The cold bites someone." in answer_to(result, "rules")
    view = saves.load("game.json").view()
    assert (view.round, view.variables["siren"], view.variables["dirt"]["b"], view.survivors["ned"].xp) == (2, 9, 3, 2)


def test_the_table_rolls_its_own_dice(yard):
    typing = ["amy uses siren", "4", "go ned 3", "quit"]
    result = run("table", yard, "--deck", "table", "--save", "game.json", typing=typing)
    assert "Roll a die with 6 sides" in answer_to(result, "amy uses siren")
    variables = saves.load("game.json").view().variables
    assert (variables["siren"], variables["cold"]["ned"]) == (4, 3)


def test_a_draw_for_nobody_has_its_own_question():
    draw = {"when": {"kind": "round", "number": 1}, "effects": [{"kind": "draw", "pile": "spare", "to_deck": True}]}
    data = {"board": {"grid": "a b"}, "piles": {"spare": {"rice": 1, "water": 1}}, "triggers": [draw]}
    mission = z.Mission.from_dict(data | {"survivors": [{"name": "amy", "zone": "a", "hands": []}]})
    assert str(z.Game(mission, chance="manual").prompt) == "Which card is drawn?"
