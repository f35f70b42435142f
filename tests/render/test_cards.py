"""The card game's table, as text."""

import random
import re

import pytest
from rich.cells import cell_len

import zombicide as z
from zombicide import eaten, render

TABLE = {
    "players": [
        {"hand": ["rifle", "hide", "hide", "zombie_2"], "deck": {"heavy_stick": 5}, "discards": ["hide"]},
        {"hand": ["hide", "sandwich"], "known": ["sandwich"], "deck": {"heavy_stick": 6}, "must_discard": True},
        {"status": "zombie", "hand": ["zombie_6"], "threats": [8]},
    ],
    "horde": [4, 1],
    "step": "mode",
    "returned": [{"level": 8, "player": 2}],
    "supply": {"rifle": 3, "shotgun": 1, "binoculars": 5},
}


def test_a_table():
    game = eaten.Game(position=TABLE, seed=1)
    game.apply_all(["fight", "play rifle"])
    assert render.text(game, player=0, width=80, language=z.Words(seats=["Ann", "Bo"])).splitlines() == [
        "Eaten by Zombies! · Round 1 · Ann's turn",
        "            Cards owned  In hand  In deck  Discarded",
        "> Ann                10        3        5          1",
        "  Bo                  8        2        6          0",
        "  Player 2            -        1        -          -",
        "Bo is known to hold Sandwich. Bo must discard two cards before refilling.",
        "Player 2 has been eaten, and plays as a zombie.",
        "",
        "Horde      [4] [1] zombies by level; the last is fought first",
        "           Kill all with fight 5, or get away with flee 6 (their attrition).",
        "This turn  Ann fights. In play: Rifle.",
        "Threats    Level 8, from Player 2: survivors cannot add zombies.",
        "Zombies    15 in the deck, 0 discarded. On top, the next first: unseen.",
        "Supply     cost 2  Binoculars x5  Rifle x3",
        "           cost 4  Shotgun",
        "",
        "Hand of Ann",
        "  Hide x2         flee 1",
        "  Level 2 Zombie  attrition 3",
    ]


def test_a_returned_zombie_is_known_to_its_player_alone():
    game = eaten.Game(position=TABLE, seed=1)
    assert [seat for seat in (None, 0, 1, 2) if "Level 8 Zombie" in render.text(game, player=seat)] == [2]


@pytest.mark.parametrize("seed", range(4))
def test_random_tables_fit_and_keep_their_secrets(seed, chinese):
    rng, game = random.Random(seed), eaten.Game(2 + seed % 3, seed=seed, max_rounds=12)
    named = z.Words(chinese, ["名" * 64, "w" * 64])
    while not game.is_over:
        game.apply(rng.choice(game.legal_actions()))
        if rng.random() < 0.2 or game.is_over:
            seat = rng.randrange(game.players)
            options = {"player": seat, "width": rng.choice([20, 37, 80]), "language": rng.choice(["en", named])}
            text = render.text(game, **options)
            assert max(map(cell_len, text.splitlines())) <= options["width"]
            assert re.sub("\x1b\\[[0-9;]+m", "", render.text(game, color=True, **options)) == text
            redealt = eaten.Game.from_state(game.state.determinize(seat, seed))
            assert render.text(redealt, **options) == text
            assert render.text(redealt) == render.text(game)
    assert str(game.outcome) in render.text(game, width=200)


def test_the_numbers_stay_below_chinese_headings(chinese):
    lines = render.text(eaten.Game(seed=1), language=z.Words(chinese, ["小明"])).splitlines()
    assert len(set(map(cell_len, lines[1:4]))) == 1
    assert "玩家1" in lines[3]


def test_a_card_of_ones_own_has_its_title():
    cards = eaten.Cards.from_dict({"keep_standard": True, "swag": {"bfg": {"cost": 3, "fight": 9, "title": "BFG!"}}})
    game = eaten.Game(cards=cards, position={"players": [{"hand": ["bfg"]}, {"hand": ["hide"]}], "step": "add"})
    assert "  BFG!  fight 9" in render.text(game, player=0).splitlines()


@pytest.mark.parametrize("player", [2, -1, "0", True])
def test_a_bad_seat_is_refused(player):
    with pytest.raises(z.ZombicideError, match="player"):
        render.text(eaten.Game(), player=player)
