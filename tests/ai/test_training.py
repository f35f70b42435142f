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
    return player.play(Network.default(), 480)


def test_lessons_follow_from_the_seed(pool):
    one, again, other = ([array.tobytes() for part in lessons(pool, seed) for array in part] for seed in (1, 1, 2))
    assert one == again != other


def test_a_trial_compares_the_best_rated_action_with_rivals(pool):
    trials, _ = lessons(pool, 1)
    tried = ~np.isnan(trials.gains)
    arrays = {"situation": trials.situations, "actions": trials.actions, "legal_ids": tried.astype(np.int32) - 1}
    ratings = Network.default()(arrays)[0]
    assert len(ratings) > 500 and tried[:, :2].all()
    assert np.array_equal(ratings[:, 0], ratings.max(1))
    assert not trials.actions[tried][:, 1].any()  # None is pointless.
    assert np.mean(trials.gains[:, 0] != trials.gains[:, 1]) > 0.5


def test_a_win_scores_1_and_a_loss_a_share_of_its_progress(pool):
    targets = lessons(pool, 1)[1].targets
    assert np.all((targets >= 0) & (targets <= 1))
    assert targets[targets[:, 1] == 1, 0].min() > 0.98 and 0 < targets[targets[:, 1] == 0, 0].max() <= CREDIT
