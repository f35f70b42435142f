"""A client that follows the story with ``events(since=)`` can always tell when an undo has changed it."""

import random

import pytest

import zombicide as z


def is_stale(game, since, **keys):
    try:
        game.events(since, **keys)
    except z.IllegalAction as refusal:
        assert refusal.code == "stale_revision"
        return True
    return False


def test_a_story_that_was_rewritten_to_the_same_length_is_noticed():
    game = z.Game("downtown", seed=1)
    game.apply_all(["activate amy", "move b3"])
    count, revision = len(game.events()), game.revision
    game.undo()
    assert is_stale(game, count)
    game.apply("noise")
    assert len(game.events()) == count
    for each in game, z.Game.loads(game.dumps()):
        assert is_stale(each, count, revision=revision)
        assert each.events(count, revision=each.revision) == ()
        assert is_stale(each, count, revision=each.revision + 1)


@pytest.mark.parametrize("seed", range(5))
def test_a_cursor_is_stale_just_when_some_of_its_events_were_undone(seed):
    rng, game = random.Random(seed), z.Game("downtown", seed=seed)
    cursors = []
    for _ in range(60):
        cursors.append([len(game.events()), game.revision, False])
        if rng.random() < 0.4 and len(list(game.replay())) > 1:
            game.undo(force=True)
        else:
            game.apply(rng.choice(game.legal_actions()))
        for cursor in cursors:
            cursor[2] |= len(game.events()) < cursor[0]
            assert is_stale(game, cursor[0], revision=cursor[1]) == cursor[2]
