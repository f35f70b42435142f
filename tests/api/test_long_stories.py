"""Stories that span many blocks, and saves at their limits."""

import copy
import json

import pytest
from support.table import ROAD, at

import zombicide as z
from zombicide import saves


def pacing(answers, **keys):
    game = z.Game(z.Mission.from_dict({**ROAD, "survivors": [{"name": "ann", **at("s1")}], **keys}), seed=1)
    told = [game.events()]
    return game, told + [game.apply(f"move s{2 - n % 2}") for n in range(answers)]


def test_the_events_since_any_point_are_the_rest_of_the_story():
    game, told = pacing(520)
    story = sum(told, ())
    for since in [*range(12), *range(0, len(story), 37), *range(len(story) - 12, len(story) + 1)]:
        assert game.events(since) == story[since:]
    assert [events for _, events in game.replay()] == told


@pytest.mark.parametrize("answers", [254, 255, 256, 257])
def test_lines_of_play_that_share_a_story_stay_apart(answers):
    game, told = pacing(answers)
    branch = copy.copy(game)
    branch.undo()
    branch.undo()
    noise, passed = branch.apply("noise"), game.apply("pass")
    assert (branch.events(), game.events()) == (sum(told[:-2], ()) + noise, sum(told, ()) + passed)


@pytest.mark.parametrize(("limit", "value"), [("MAX_BYTES", 3000), ("MAX_ANSWERS", 299)])
def test_a_story_past_the_limits_is_refused_and_never_cut(limit, value, monkeypatch, tmp_path):
    game, _ = pacing(300)
    game.save(path := tmp_path / "game.json")
    whole = path.read_text()
    monkeypatch.setattr(saves, limit, value)
    with pytest.raises(z.SaveError, match="the story is too long"):
        game.save(path)
    assert path.read_text() == whole


def test_a_log_of_many_cards_is_within_the_limits():
    assert saves.fits(json.dumps([["pass", *["card 12"] * 32]] * 100_000, separators=(",", ":")))
