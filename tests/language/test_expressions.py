"""What expressions give, and which are refused."""

import pytest
from support.table import OPEN_SHOP, Table, at, do

import zombicide as z
from zombicide.content.limits import MAX_VALUE


def table_with(expression, **keys):
    action = {"name": "ask", "cost": 0, "effects": [do("set", variable="answer", value=expression)]}
    team = {"ann": at("shop", "pistol", "rice water", xp=9, skills="lucky"), "bob": at("s1", "pan")}
    objectives = [{"zone": "shop", "color": "green"}, {"zone": "s3"}]
    variables = {"answer": 77, "three": 3, "own": {"each": "survivor", "value": 2}, "kills": 5}
    cars = [{"name": "cab", "kind": "police", "zone": "s1", "drivable": True}]
    keys = dict(zombies={"s2": "2W 1F"}, noise={"s3": 2}, objectives=objectives, cars=cars, variables=variables) | keys
    return Table(OPEN_SHOP, **team, actions=[action], **keys)


def value(expression):
    return table_with(expression).play("use ask").view["variables"]["answer"]


@pytest.mark.parametrize(
    "expression",
    [
        "1 + 2 * 3 - 4", "7 // 2", "-7 // 2", "7 // -2", "-7 % 3", "7 % -3", "2 < 3 < 4", "2 < 3 > 4", "0 or 5",
        "2 and 3", "not 4", "1 if 0 else 2", "min(4, 2, 3) + max(1, 9)", "abs(-4)", "3 in (1, 3)", "3 not in [1, 3]",
        "True + True", "1 != 2", "2 <= 2", "2 >= 3", "+3",
    ],
)  # fmt: skip
def test_numbers_work_as_in_python(expression):
    assert value(expression) == eval(expression)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("5 // 0", 0), ("5 % 0", 0), ("2000000000 * 2000000000", MAX_VALUE), ("-2000000000 - 5", -MAX_VALUE),
        ("three", 3), ("own + own('bob')", 4), ("kills", 5), ("round", 1), ("living", 2), ("players", 2), ("dead", 0),
        ("danger == 'yellow'", 1), ("taken", 0), ("objectives", 2), ("objectives(here)", 1), ("supply('fatty')", 7),
        ("zombies", 3), ("zombies('s2')", 3), ("zombies('walker')", 2), ("zombies('s1', 'S2', 'fatty')", 1),
        ("zombies(here)", 0), ("noise", 2), ("is_room", 1), ("building == building('store')", 1),
        ("building('s1') == building('s2')", 0), ("open_doors('s1')", 1), ("steps('s3')", 3), ("range('s1', 's3')", 2),
        ("range('store', 's3')", -1), ("xp", 9), ("xp('bob')", 0), ("level >= 'yellow'", 1), ("holds('rice')", 1),
        ("holds('food')", 2), ("holds('pan', 'bob')", 1), ("in_hand('rice')", 0), ("in_hand('weapon')", 1),
        ("has_skill('lucky')", 1), ("actions_left", 4), ("max_range('pistol')", 1), ("here == 'shop'", 1),
        ("here in ('s1', 's2')", 0), ("survivor == 'ann'", 1), ("zone_of('bob') == car_zone('cab')", 1), ("car", 0),
        ("drivable('cab')", 1), ("survivors", 2), ("survivors(xp)", 9), ("survivors(is_room(here))", 1),
        ("zones(zombies(here) > 0)", 1), ("cars(is_police)", 1), ("escaped", 0), ("survivors_in('s1')", 1),
        ("on_board('wanda')", 0), ("in_deck('rice')", 3),
    ],
)  # fmt: skip
def test_the_words(expression, expected):
    assert value(expression) == expected


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("answr", "did you mean 'answer'"),
        ("holds('crowbr')", "did you mean 'crowbar'"),
        ("holds(rice)", "goes in quotes"),
        ("taken('blue')", "choose from green"),
        ("here + 1", "expected a number, not a zone"),
        ("here == 3", "expected a zone, not a number"),
        ("here < 's1'", "only numbers"),
        ("holds(3)", "takes an item"),
        ("three = 3", "write =="),
        ("3 / 2", "divide with //"),
        ("1.5", "whole"),
        ("3000000000", "too large"),
        ("roll(1)", "2 to 100 sides"),
        ("zones(roll(6))", "dice are rolled only"),
        ("zombie", "no zombie is concerned"),
        ("__import__('os')", "unknown word"),
        ("three.real", "expressions have only"),
        ("[n for n in (1, 2)]", "expressions have only"),
        ("2 ** 99", "expressions have only"),
        ("-" * 99 + "1", "nested too deeply"),
        ("(" * 240 + "1" + ")" * 240, "not an expression"),
        ("survivors(" * 4 + "xp" + ")" * 4, "too long"),
        ("1 + " * 200 + "1", "500 characters"),
    ],
)
def test_a_wrong_expression_is_refused_with_its_place(expression, words):
    with pytest.raises(z.MissionError, match=r"actions\[0\]\.effects\[0\]\.value") as caught:
        table_with(expression)
    assert words in str(caught.value)


def test_a_goal_has_nobody_who_acts():
    with pytest.raises(z.MissionError, match=r"goals\[0\]\.if: xp: nobody acts here"):
        table_with("1", goals=[{"kind": "condition", "if": "xp > 3"}])


def test_a_die_is_chance_with_even_odds_and_is_rolled_only_if_it_matters():
    table = table_with("three and 1 < roll(4) < 4 or 0 and roll(6)").play("use ask")
    assert [odds for _, odds in table.game.state.chance_outcomes()] == [0.25] * 4
    assert table.options() == {"die 1", "die 2", "die 3", "die 4"}
    assert table.play("die 3").view["variables"]["answer"] == 1
    assert table.play("use ask, die 4").view["variables"]["answer"] == 0


def test_a_refusal_names_a_chain_of_comparisons():
    table = Table(OPEN_SHOP, ann=at("s1"), actions=[{"name": "ask", "if": "living and 0 < round < 1"}])
    assert "0 < round < 1" in str(table.game.why_not("use ask"))
