"""The parts of training/ that need no PyTorch: its missions, its games and the lessons that it draws from them."""

import re
from pathlib import Path

import numpy as np
import pytest

from training import missions, player
from training.workers import play_round
from zombicide.ai import Network
from zombicide.envs import Trials


def test_it_uses_only_the_public_api():
    for path in Path(missions.__file__).parent.glob("*.py"):
        text = path.read_text(encoding="utf-8")
        assert not re.search(r"zcore|(zombicide|\bz)(\.\w+)*\._|(?<!self)\._(?!_|replace)|\.default\(", text), path


def test_its_missions_are_generated_from_seeds_of_its_own():
    pool = [missions.mission_of(1, number) for number in range(24)]
    assert all(int(mission.name.removeprefix("Generated ")) >= missions.FIRST_SEED for mission in pool)
    assert pool[3] == missions.mission_of(1, 3) != missions.mission_of(2, 3)
    assert {mission.edition for mission in pool} == {1, 2}


@pytest.fixture(scope="module")
def lessons():
    return play_round(Network.default(), 1, 3)


def test_lessons_follow_from_the_seed(lessons):
    rounds = lessons, play_round(Network.default(), 1, 3), play_round(Network.default(), 2, 3)
    one, again, other = ([array.tobytes() for array in (*each.choices, *each.outcomes)] for each in rounds)
    assert one == again != other


def test_a_trial_compares_the_best_rated_action_with_rivals(lessons):
    choices = lessons.choices
    tried = ~np.isnan(choices.gains)
    arrays = {"situation": choices.situations, "actions": choices.actions, "legal_ids": tried.astype(np.int32) - 1}
    ratings = Network.default()(arrays)[0]
    assert len(ratings) > 500 and tried[:, :2].all()
    assert np.array_equal(ratings[:, 0], ratings.max(1))
    assert not choices.actions[tried][:, 1].any()  # None is pointless.
    assert np.mean(choices.gains[:, 0] != choices.gains[:, 1]) > 0.5


def test_only_positions_that_were_reached_have_targets(lessons):
    situations, targets = lessons.outcomes
    known = ~np.isnan(targets[..., 0])
    assert known.any(1).all() and situations[known].any(-1).all()
    assert np.all((targets[known] >= 0) & (targets[known] <= 1))


def test_a_later_win_counts_for_less(monkeypatch):
    monkeypatch.setattr(player, "TRACE", 1)
    values = np.float32([[[0.5, 0.5, 1, 1]]])
    returns = player.returns_of(Trials(values, values, np.uint8(values < 1)[..., None]))[0, 0]
    assert returns[:, 0] == pytest.approx([1 - 2 * player.DELAY, 1 - player.DELAY, 1, 1])
    assert returns[:, 1] == pytest.approx(1)
