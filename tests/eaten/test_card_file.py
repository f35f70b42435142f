"""The card file."""

import copy
import json
import pickle
from pathlib import Path

import jsonschema
import pytest
from support.card_table import CARDS

import zombicide as z
from zombicide import eaten, schemas
from zombicide.eaten import Cards

BOX = """
name = "Café box"
starting_deck = { heavy_stick = 4, hide = 3, rock = 1 }

[zombies.8]
copies = 3

[swag.heavy_stick]
cost = 0
fight = 2

[swag.rock]
cost = 1
fight = 1

[swag.hunting_rifle]
cost = 4
copies = 7
fight = 3
starter = true
tags = ["gun", "long"]
bonus = { to = "fight", amount = 2, tag = "gun" }
"""


def test_the_standard_cards():
    cards = Cards.standard()
    assert [card.copies for card in cards.swag.values() if card.copies] == [5] * 25
    assert [name for name, card in cards.swag.items() if card.starter] == ["binoculars", "good_book", "rifle"]
    assert cards.swag["binoculars"].flee and cards.swag["rifle"].fight
    assert [str(cards.swag[name]) for name in cards.starting_deck] == ["fight 1", "flee 1", "flee 1, draw 1"]
    assert {level: (each.copies, each.attrition) for level, each in cards.zombies.items()} == {
        1: (5, 4), 2: (4, 3), 4: (3, 2), 6: (2, 2), 8: (1, 1)
    }  # fmt: skip
    for effect in "bonus", "protect", "price", "steal", "horde":
        assert any(getattr(card, effect) for card in cards.swag.values())


def test_a_users_box_is_played_with(tmp_path):
    (path := tmp_path / "box.toml").write_text(BOX, "utf-8")
    game = eaten.Game(cards=path, seed=1)
    view = game.view()
    assert list(game.cards.swag) == ["heavy_stick", "hide", "hunting_rifle", "rock"]
    assert (view.supply, view.costs["heavy_stick"], view.zombie_deck) == ({"hunting_rifle": 7}, 0, 16)
    assert view.players[0].owned == {"heavy_stick": 4, "hide": 3, "rock": 1}
    assert game.cards.zombies[8] == eaten.Zombie(copies=3, attrition=1)
    path.unlink()
    assert eaten.Game.loads(game.dumps()).cards == game.cards


def test_the_standard_piles_can_be_kept():
    cards = Cards.loads("keep_standard = true\n[swag]\nrifle = { cost = 9, fight = 9 }\nbat = { cost = 1, fight = 2 }")
    assert (len(cards.swag), cards.swag["rifle"].cost) == (29, 9)


def test_a_files_attrition_is_played():
    cards = Cards.from_dict({"zombies": {8: {"attrition": 9}}})
    assert eaten.Game(cards=cards, position={"players": [{}, {}], "horde": [8], "step": "mode"}).view().attrition == 9


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("swag.hunting_rifle", 'swag."Hunting Rifle"'),
        ("zombies.8", "zombies.zombie_8"),
        ("starting_deck", "Starting-Deck"),
        ('["gun", "long"]', '["Long", "GUN", "gun"]'),
        ("cost = 4", "cost = 4.0"),
        ("{ heavy_stick = 4, hide = 3, rock = 1 }", str(["rock"] + ["hide"] * 3 + ["heavy stick"] * 4)),
        ("name", '"$schema" = "cards.schema.json"\nformat = 1\nname'),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_other_spellings_mean_the_same(old, new, encoding):
    assert Cards.loads(BOX.replace(old, new).encode(encoding)) == Cards.loads(BOX)


@pytest.mark.parametrize("cards", [Cards.standard(), CARDS, Cards.loads(BOX)], ids=repr)
def test_round_trips_and_the_schema(cards):
    twins = Cards.loads(json.dumps(cards.to_dict())), pickle.loads(pickle.dumps(cards)), copy.deepcopy(cards)
    assert {cards, *twins} == {cards}
    jsonschema.validate(cards.to_dict(), schemas.cards_schema())


def test_the_schema_refuses_mistakes_and_the_published_one_has_todays_keys():
    def keys(schema):
        return {name: set(table["properties"]) for name, table in (schema["$defs"] | {"": schema}).items()}

    assert not jsonschema.Draft202012Validator(schemas.cards_schema()).is_valid({"swag": {"bat": {"cost": 31}}})
    published = Path(__file__).parents[2] / "docs" / "cards.schema.json"
    assert keys(json.loads(published.read_text("utf-8"))) == keys(schemas.cards_schema())


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (BOX, "", "no cards are defined"),
        ("name", "format = 2\nname", "format 2 is newer"),
        ("[swag.rock]", "[swag.rock", "not valid TOML"),
        ("fight = 3", "fihgt = 3\nflee = 1", "swag.hunting_rifle: unknown key 'fihgt'; did you mean 'fight'"),
        ("cost = 4", "", "swag.hunting_rifle: the key 'cost' is missing"),
        ("cost = 4", "cost = 31", "swag.hunting_rifle.cost: 31 is too large; the limit is 30"),
        ("cost = 4", 'cost = "4"', "expected a whole number"),
        ("copies = 7", "copies = 0", "a starter pile needs at least one copy"),
        ("copies = 7", "price = {}", "a price is either"),
        ("copies = 7", "price = { discard = 1, lose = true }", "a price is either"),
        ("copies = 7", 'horde = "revers"', "did you mean 'reverse'"),
        ('tag = "gun"', 'tag = "guns"', "bonus.tag: unknown tag 'guns'; did you mean 'gun'"),
        ("swag.hunting_rifle", "swag.Zombie-4", "would read 'zombie_4' as a zombie"),
        ("swag.hunting_rifle", "swag.ROCK", "'rock' is given twice"),
        ("rock = 1", "rok = 1", "starting_deck.rok: unknown card 'rok'"),
        ("heavy_stick = 4", "heavy_stick = 1", "a deck holds 6 to 30 cards, not 5"),
        ("zombies.8", "zombies.3", "unknown level '3'"),
        ("copies = 3", "attrition = 10", "zombies.8.attrition: 10 is too large"),
    ],
)
def test_a_mistake_is_named_once(old, new, words):
    with pytest.raises(z.MissionError, match=words) as caught:
        Cards.loads(BOX.replace(old, new))
    assert len(caught.value.problems) == 1


def test_the_largest_box_plays_and_a_larger_one_is_refused():
    def box(kinds, tags):
        card = {"cost": 0, "copies": 20, "fight": 30, "flee": 30, "draw": 6, "scavenge": 30, "steal": True}
        swag = {
            f"c{n}": card | {"tags": [f"t{n % tags}"], "bonus": {"to": "fight", "amount": 10, "tag": "t15"}}
            for n in range(kinds)
        }
        zombies = {level: {"copies": 15, "attrition": 9} for level in (1, 2, 4, 6, 8)}
        return Cards.from_dict({"swag": swag, "starting_deck": {"c0": 15, "hide": 15}, "zombies": zombies})

    state = eaten.Game(players=4, cards=box(31, 16), swag_piles=30, seed=1, max_rounds=50).state
    assert state._setup.position_size <= 1024
    state.rollout("heuristic")
    assert pickle.loads(pickle.dumps(state)).is_over
    with pytest.raises(z.MissionError, match=r"33 kinds.*the limit is 32"):
        box(32, 16)
    with pytest.raises(z.MissionError, match="17 different tags"):
        box(31, 17)


def test_the_manual_lists_todays_cards():
    manual = " ".join((Path(__file__).parents[2] / "docs" / "eaten-cards.rst").read_text("utf-8").split())
    for name, card in Cards.standard().swag.items():
        assert not card.copies or f"``{name}`` {card.cost} {card} {', '.join(card.tags)}" in manual
