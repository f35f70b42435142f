"""The parts of training/ that need no PyTorch: its missions, its games and the lessons that it draws from them."""

import re
from pathlib import Path

import numpy as np
import pytest

from training import missions
from training.games import CREDIT, Games
from training.player import Player
from zombicide.ai import Network, simulate


@pytest.fixture(scope="module")
def pool():
    return [missions.forms_of(1, number) for number in range(16)]


def test_it_uses_only_the_public_api():
    for path in Path(missions.__file__).parent.glob("*.py"):
        text = path.read_text(encoding="utf-8")
        assert not re.search(r"zcore|(zombicide|\bz)(\.\w+)*\._|(?<!self)\._(?!_|replace)|\.default\(", text), path


def test_its_missions_are_generated_from_seeds_of_its_own(pool):
    assert all(int(mission.name.removeprefix("Generated ")) >= missions.FIRST_SEED for mission, *_ in pool)
    assert pool[3] == missions.forms_of(1, 3) != missions.forms_of(2, 3)
    assert {mission.edition for mission, *_ in pool} == {1, 2}


def test_a_weaker_form_is_easier(pool):
    full = [forms for forms in pool if len(forms) == missions.MOST_FORMS]
    wins = [sum(simulate(forms[n], games=20, seed=1, max_rounds=40).wins for forms in full) for n in (0, -1)]
    assert wins[0] < wins[1]


def lessons(pool, seed):
    player = Player(Games(pool, 24, seed, Network.default()), seed)
    return [lesson for _ in range(12) for lesson in player.play(Network.default(), 40, 0.999)]


def test_lessons_follow_from_the_seed(pool):
    one, again, other = lessons(pool, 1), lessons(pool, 1), lessons(pool, 2)
    assert all(all(map(np.array_equal, *pair)) for pair in zip(one, again, strict=True))
    assert not np.array_equal(one[-1].situations, other[-1].situations)


def test_a_lesson_holds_what_was_played_and_what_came_of_it(pool):
    found = lessons(pool, 1)
    for lesson in found[::20]:
        legal = np.arange(lesson.counts.max()) < lesson.counts[:, None]
        actions = np.zeros((*legal.shape, lesson.actions.shape[1]), np.uint8)
        actions[legal] = lesson.actions
        arrays = {"situation": lesson.situations, "actions": actions, "legal_ids": legal.astype(np.int32) - 1}
        odds = np.exp(Network.default()(arrays)[0].astype(np.float64))
        chances = odds[np.arange(len(odds)), lesson.columns] / odds.sum(1)
        assert np.allclose(chances, lesson.chances, atol=1e-4)
    targets = np.concatenate([lesson.targets for lesson in found])
    assert np.all((targets >= 0) & (targets <= 1))
    assert targets[targets[:, 1] == 1, 0].min() > 0.98 and 0 < targets[targets[:, 1] == 0, 0].max() <= CREDIT
    # The decisions that are kept stand for all.
    assert sum(lesson.weights.sum() for lesson in found) == pytest.approx(12 * 40 * 24, rel=0.05)
