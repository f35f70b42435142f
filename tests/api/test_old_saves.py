"""Saves of format 1, which every release must open. Never write these files anew: add others beside them."""

import json
import warnings
from pathlib import Path

import pytest

import zombicide as z
from zombicide import saves

FOLDER = Path(__file__).parents[1] / "fixtures" / "saves"


@pytest.fixture(params=["whole", "from its checkpoint"])
def load(request):
    """Opens a fixture as it is, and as though a corrected rule had spoilt its log."""

    def load(name):
        data = json.loads((FOLDER / f"{name}.json").read_text())
        if request.param != "whole" and "checkpoint" in data:
            del data["checksum"]
            data["log"][0] = ["done", "done"]
            data["checksum"] = saves.checksum(data)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*would no longer play as before")
            return saves.loads(json.dumps(data))

    return load


def story(events):
    return [str(event) for event in events if not event.minor]


def test_a_game_under_way_keeps_its_dice(load):
    game = load("downtown")
    view = game.view()
    assert (game.seed, game.revision, game.players, game.rules) == (11, 66, 2, z.Rules.rulebook())
    assert (view.round, view.active, view.supply["walker"], view.survivors["amy"].status) == (3, "phil", 32, "dead")
    assert view.survivors["ned"].reserve == ("sawed_off",)
    assert story(game.apply("search")) == ["Phil finds a Machete."]


def test_a_game_with_custom_cards_waits_for_a_real_token(load):
    game = load("real_dice")
    assert game.view().survivors["mary_jane"].hands == ("fire_axe", "nail_gun")
    assert game.view().survivors["小明"].zone == "商店"
    assert [(str(action), odds) for action, odds in game.chance_outcomes()] == [("reveal 1", 0.5), ("reveal 2", 0.5)]
    assert "Ned joins the team in s2." in story(game.apply("reveal 1"))


def test_a_game_from_a_state_goes_on_with_its_attack(load):
    game = load("mid_attack")
    assert (game.seed, game.events(), game.prompt.kind, game.prompt.player) == (None, (), "block", 1)
    game.apply("block goalie_mask")
    bob = game.view().survivors["bob"]
    assert (bob.wounds, bob.hands, bob.reserve, game.prompt.survivor) == (1, ("wounded",), (), "ann")


def test_a_finished_game_is_over(load):
    game = load("finished")
    assert (game.seed, game.view().round, game.outcome.reason) == (-(2**70), 3, "nobody_left")


def test_a_card_game_goes_on_in_the_middle_of_a_turn(load):
    game = load("eaten")
    view = game.view(0)
    assert (game.seed, view.round, view.horde, view.mode) == (5, 3, (2,), "flee")
    assert [player.status for player in view.players] == ["survivor", "zombie", "survivor"]
    assert view.players[0].hand == ("heavy_stick",) * 4 + ("hide", "sandwich")
    game.apply("done")
    assert (game.prompt.player, game.prompt.owed) == (0, 3)


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)
def test_the_fixtures_are_of_format_1_and_replay_whole(path):
    data = json.loads(path.read_text())
    assert data["format"] == 1
    assert len(list(saves.load(path).replay())) == len(data["log"]) + 1


@pytest.mark.filterwarnings("error")
def test_a_game_whose_house_drew_nothing_opens_with_its_story():
    game = z.Game.load(FOLDER / "inner_door.json")
    assert story(game.events())[-2:] == ["The door between street and hall opens.", "Ann moves to hall."]
    assert z.Game.loads(game.dumps()).events() == game.events()
