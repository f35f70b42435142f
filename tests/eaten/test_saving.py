"""What saves of the card game hold. test_conformance.py has what both games promise."""

import json
import random
from pathlib import Path

import pytest
from support.card_table import CARDS, CardTable, survivor, zombie
from support.games import through_names

import zombicide as z
from zombicide import eaten, saves

FIXTURE = Path(__file__).with_name("save-format-1.json")


def resealed(data):
    data.pop("checksum")
    return json.dumps(data | {"checksum": saves.checksum(data)})


def test_a_save_of_format_1_opens():
    game = saves.load(FIXTURE)
    view = game.view(1)
    assert (type(game), game.players, game.revision) == (eaten.Game, 4, len(json.loads(FIXTURE.read_text())["log"]))
    assert (view.round, view.horde, str(game.prompt)) == (5, (2, 1, 4), "Player 3 must lose 9 cards. Which is next?")
    assert view.players[1].hand == ("heavy_stick", "heavy_stick", "hide", "hide", "zombie_2")


def test_a_save_whose_story_no_longer_plays_opens_at_the_start_of_its_last_turn():
    data = json.loads(FIXTURE.read_text())
    data["log"][0] = ["threat 8"]
    with pytest.warns(UserWarning, match="only the log"):
        game = eaten.Game.loads(resealed(data))
    assert game.state.key() == saves.load(FIXTURE).state.key()
    assert len(list(game.replay())) == len(data["log"]) - data["checkpoint"]["after"] + 2


def test_a_position_and_the_options_are_saved():
    seats = survivor("map Z1", known=["map"]), zombie("Z2", [4]), survivor(must_discard=True)
    table = CardTable(
        *seats, horde=[1], returned=[{"level": 8, "player": 1}], first=2, active=0, zombie_turn_decay="none"
    )
    game = table.play("flee, play map").game
    twin = eaten.Game.loads(game.dumps())
    assert (twin.view(1), twin.events(player=1), twin.dumps()) == (game.view(1), game.events(player=1), game.dumps())


@pytest.mark.parametrize("seed", range(2))
def test_every_prompt_can_be_written_by_names(seed):
    state = eaten.Game(players=4, cards=CARDS, swag_piles=12, seed=seed, chance="manual", max_rounds=8).state
    rng = random.Random(seed)
    while not state.is_over:
        state.step(rng.choice(state.legal_ids()))
        assert through_names(state).key() == state.key()


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("stage", "napping"),
        ("stage", "buying"),
        ("prompt", None),
        ("asked", 9),
        ("card", "wand"),
        ("played", {"hide": 1}),
        ("hidden_zombies", [6]),
        ("glimpses", [{"viewer": 0, "player": 1, "levels": [8] * 9}]),
        ("table", {"players": []}),
    ],
)
def test_an_impossible_checkpoint_is_refused(key, value):
    data = json.loads(FIXTURE.read_text())
    data["checkpoint"]["position"][key] = value
    with pytest.raises(z.SaveError, match="position"):
        eaten.Game.loads(resealed(data))
