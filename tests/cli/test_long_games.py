"""In a long game, a step reads only the part of the story that it shows."""

import pytest
from support.terminal import answer_to, run, words

import zombicide as z


@pytest.fixture
def game():
    """A hundred quiet rounds, saved as long.json."""
    game = z.Game(z.Mission.from_dict({"board": {"grid": "a b"}, "start": "a"}), survivors=["amy"], seed=1)
    game.apply_all(["noise", "pass"] * 100)
    game.save("long.json")
    return game


def test_answers_story_and_undo_read_only_the_end(game, monkeypatch):
    lengths, events = [], z.Game.events

    def counting(*arguments):
        lengths.append(len(found := events(*arguments)))
        return found

    monkeypatch.setattr(z.Game, "events", counting)
    result = run("play", "long.json", typing=["move b", "story 3", "undo", "undo", "undo", "move b"])
    assert result.stdout.count("Amy moves to b.") == 3
    assert sum(lengths[1:]) < lengths[0] / 2  # The first is for the recap.


@pytest.mark.parametrize("count", [1, 17, 200, 99999])
def test_story_tells_exactly_the_last_things(game, count):
    story = [str(event) for event in game.events() if not event.minor]
    told = answer_to(run("play", "long.json", typing=[f"story {count}"]), f"story {count}")
    assert told == words(" ".join(story[-count:]))


def test_a_replay_is_worked_out_once_and_finds_the_rounds(game, monkeypatch):
    replays, replay = [], z.Game.replay
    monkeypatch.setattr(z.Game, "replay", lambda *arguments: replays.append(1) or replay(*arguments))
    result = run("replay", "long.json", "--step", typing=["r", "151", "r", "r", "e", "r", "b"])
    assert [int(part.split()[0]) for part in result.stdout.split("\nStep ")[1:]] == [0, 2, 151, 152, 154, 200, 200, 199]
    assert len(replays) == 1
