"""The standard cards and tiles, and the rule switches."""

import copy
import pickle

import pytest

from zombicide.content import LEVELS, SKILLS, STANDARD, ZOMBIES, Attack, Rules
from zombicide.errors import ZombicideError
from zombicide.missions import Mission


def test_the_search_deck_has_52_cards():
    assert sum(item.deck for item in STANDARD.items.values()) == 52
    assert sum(1 for item in STANDARD.items.values() if item.melee or item.ranged) == 16


@pytest.mark.parametrize(
    ("level", "totals"),
    list(zip(LEVELS, [[30, 2, 3, 1], [62, 13, 1, 1], [65, 32, 8, 1], [115, 31, 19, 1]], strict=True)),
)
def test_the_ordinary_zombie_cards_add_up(level, totals):
    lines = [getattr(STANDARD.zombie_cards[number], level) for number in range(1, 37)]
    assert [sum(line.counts.get(zombie, 0) for line in lines) for zombie in ZOMBIES] == totals


def test_the_special_zombie_cards():
    cards = STANDARD.zombie_cards
    assert list(cards) == list(range(1, 43))
    assert [cards[number].red.activate for number in range(37, 41)] == ["walker", "walker", "fatty", "runner"]
    assert [number for number, card in cards.items() if card.manhole] == [41, 42]


def test_mas_shotgun_has_a_barrel_and_a_blade():
    gun = STANDARD.items["mas_shotgun"]
    assert gun.ranged == Attack(range=(0, 1), dice=2, accuracy=3, damage=2, loud=True, reloads=True)
    assert gun.melee == Attack(dice=1, accuracy=3, damage=2)


def test_the_cards_that_never_come_back():
    gone = {name for name, item in STANDARD.items.items() if not item.joins_discards}
    assert gone == {"wounded", "pan", "molotov", "evil_twins", "mas_shotgun"}


def test_the_roster():
    assert list(STANDARD.survivors) == ["amy", "doug", "josh", "ned", "phil", "wanda"]
    assert len(set(SKILLS)) == 59
    assert {(len(card.blue), len(card.orange), len(card.red)) for card in STANDARD.survivors.values()} == {(1, 2, 3)}


def test_the_standard_content_passes_the_checks_on_custom_content():
    assert Mission.load("downtown").replace(content=STANDARD).content == STANDARD
    assert len(STANDARD.tiles) == 18


def test_the_standard_content_cannot_be_changed():
    with pytest.raises(TypeError):
        STANDARD.items["pan"] = None
    with pytest.raises(TypeError):
        STANDARD.tiles["7B"].rooms.clear()


def test_the_rulebook_preset():
    default, rulebook = Rules().to_dict(), Rules.rulebook().to_dict()
    assert {name: value for name, value in rulebook.items() if value != default[name]} == {
        "danger_xp": [7, 19, 43],
        "abomination_devours": False,
        "paired_weapons": "dual",
        "run_over": "priority",
        "sight_from_rooms": "street",
        "police_aaahh": True,
        "shortage": "activation",
    }
    assert Rules.rulebook(run_over="each") == Rules.rulebook().replace(run_over="each") != Rules.rulebook()


def test_rules_are_values():
    rules = Rules(danger_xp=[1, 2, 3], shortage="Activation")
    assert (rules.danger_xp, rules.shortage) == ((1, 2, 3), "activation")
    assert {rules, Rules(**rules.to_dict()), copy.deepcopy(rules), pickle.loads(pickle.dumps(rules))} == {rules}
    with pytest.raises(AttributeError):
        rules.shortage = "action"


@pytest.mark.parametrize(
    ("switches", "cause"),
    [
        ({"danger_xp": (7, 7, 44)}, "must rise"),
        ({"danger_xp": (0, 7, 44)}, "least is 1"),
        ({"danger_xp": (1, 2, 65536)}, "limit is 65535"),
        ({"danger_xp": (1, 2)}, "exactly 3"),
        ({"abomination_hits": 256}, "limit is 255"),
        ({"abomination_hits": True}, "whole number"),
        ({"police_aaahh": 1}, "true or false"),
        ({"run_over": "priorty"}, "did you mean 'priority'"),
        ({"shortage": None}, "shortage"),
    ],
)
def test_a_bad_switch_is_refused(switches, cause):
    for make in (Rules, Rules.rulebook, Rules().replace):
        with pytest.raises(ZombicideError, match=cause):
            make(**switches)


def test_an_unknown_switch_is_refused():
    with pytest.raises(ZombicideError, match="did you mean 'shortage'"):
        Rules().replace(shortages="action")
