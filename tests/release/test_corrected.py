"""Saves that were made under a rule that has been corrected keep their position and all of their log."""

import json
import pickle

import pytest
from click.testing import CliRunner

import zombicide as z
from release import games
from release.recordings import SAVES, recorded
from zombicide import ai, eaten, saves
from zombicide._cli import main

#: For each save, the first answer that the corrected rule would play otherwise.
FIRST_UNPLAYED = {"reaper-kills-more": 3, "reaper-seeded": 2, "reaper-asks": 2, "seated": 1}

pytestmark = pytest.mark.filterwarnings("error")
each_save = pytest.mark.parametrize("name", FIRST_UNPLAYED)


def opened(name):
    path = SAVES / "corrected" / f"{name}.json"
    with pytest.warns(UserWarning, match="would no longer play as before"):
        return z.Game.load(path), json.loads(path.read_text())["log"]


def logged(game):
    return [list(event.actions) for event in game.events() if event.kind == "logged"]


def forged(game, change):
    data = json.loads(game.dumps())
    del data["checksum"]
    change(data)
    return json.dumps(data | {"checksum": saves.checksum(data)})


@each_save
def test_the_position_is_the_saved_one_and_the_story_is_told_up_to_the_corrected_rule(name):
    game, log = opened(name)
    found, released = (
        games.describe_loaded(game, recorded("shapes"), []),
        recorded("saves")[f"corrected/{name}"]["holds"],
    )
    assert (found["opened"]["views"], found["revision"]) == (released["opened"]["views"], released["revision"])
    told = [event.action for event in game.events() if event.kind == "answered" and not event.automatic]
    assert told == [entry[0] for entry in log[: FIRST_UNPLAYED[name]]]
    assert logged(game) == log[FIRST_UNPLAYED[name] :]


@each_save
def test_later_saves_and_pickles_carry_the_log_on(name):
    game, log = opened(name)
    for _ in range(3):
        for again in z.Game.loads(game.dumps()), pickle.loads(pickle.dumps(game)):
            assert (again.events(), again.view(), again.dumps()) == (game.events(), game.view(), game.dumps())
        assert json.loads(game.dumps())["log"][: len(log)] == log
        game.apply_all(game.legal_actions()[-1:])


def test_nothing_is_undone_across_the_log():
    game, _ = opened("seated")
    assert not game.can_undo
    with pytest.raises(z.IllegalAction, match="nothing to undo"):
        game.undo(force=True)


def test_replay_lists_the_log(tmp_path):
    game, _ = opened("reaper-seeded")
    game.save(path := tmp_path / "game.json")
    assert "Played by earlier rules: shoot s3 sub_mg, hits 2" in CliRunner().invoke(main, ["replay", str(path)]).output
    past, events = list(game.replay())[-1]
    assert (past.view(), events[0].kind) == (game.view(), "logged")


@pytest.mark.parametrize("start", [lambda: z.Game("downtown", seed=1), lambda: eaten.Game(seed=1)])
def test_the_logged_dice_and_cards_decide_and_not_the_seed(start):
    def without_faces(game):
        return [event.to_dict() | {"faces": ()} for event in game.events(player=0)]

    game, agent = start(), ai.HeuristicAgent(seed=1)
    for _ in range(40):
        game.play(agent)
    loaded = saves.loads(forged(game, lambda save: save.update(seed=2)))
    assert without_faces(loaded) == without_faces(game)
    for _ in range(20):
        assert loaded.apply(action := game.legal_actions()[0]) == game.apply(action)
    assert saves.loads(loaded.dumps()).events() == loaded.events()


def test_a_plain_log_keeps_the_card_games_secrets():
    game, agent = eaten.Game(seed=1), ai.HeuristicAgent(seed=1)
    for _ in range(40):
        game.play(agent)
    with pytest.warns(UserWarning, match="no longer play"):
        loaded = eaten.Game.loads(forged(game, lambda save: save["log"][0].append("deal hide")))
    assert {text for entry in logged(loaded) for text in entry if text.startswith("deal")} == {"deal ?"}
    assert loaded.view(0) == game.view(0)
