"""The parts of training/ that need no PyTorch: its missions, its games and the lessons that it draws from them."""

import re
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from training import missions, moves, scores, trials
from training.stages import GAMES, TRIALS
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


@pytest.mark.parametrize(("logit", "least", "most"), [(-8, 6, 6), (8, 12, 90)])
def test_missions_that_look_easy_are_mostly_left_out(monkeypatch, logit, least, most):
    weights, tried, mission = Network.default().weights(), [], missions.mission_of(1, 0)
    weights["output.weight"][:], weights["output.bias"][:] = 0, logit
    monkeypatch.setattr(missions, "mission_of", lambda seed, number: tried.append(number) or mission)
    list(islice(missions.worth_learning(1, Network(weights)), 6))
    assert least <= len(tried) <= most


@pytest.fixture(scope="module")
def lessons():
    return play_round(Network.default(), TRIALS, 1, 3)


@pytest.mark.parametrize("stage", [TRIALS, GAMES])
def test_lessons_follow_from_the_seed(stage):
    rounds = [play_round(Network.default(), stage, seed, 3) for seed in (1, 1, 2)]
    one, again, other = ([array.tobytes() for array in (*each.for_ratings, *each.for_value)] for each in rounds)
    assert one == again != other


def test_a_trial_compares_the_best_rated_action_with_rivals(lessons):
    choices = lessons.for_ratings
    tried = ~np.isnan(choices.gains)
    arrays = {"situation": choices.situations, "actions": choices.actions, "legal_ids": tried.astype(np.int32) - 1}
    ratings = Network.default().rate(arrays)
    assert len(ratings) > 500 and tried[:, :2].all()
    assert np.array_equal(ratings[:, 0], ratings.max(1))
    assert not choices.actions[tried][:, 1].any()  # None is pointless.
    assert np.mean(choices.gains[:, 0] != choices.gains[:, 1]) > 0.5


def test_only_positions_that_were_reached_have_targets(lessons):
    situations, targets = lessons.for_value
    known = ~np.isnan(targets[..., 0])
    assert known.any(1).all() and situations[known].any(-1).all()
    assert np.all((targets[known] >= 0) & (targets[known] <= 1))


def test_a_later_win_counts_for_less(monkeypatch):
    monkeypatch.setattr(trials, "TRACE", 1)
    values = np.float32([[[0.5, 0.5, 1, 1]]])
    returns = trials.returns_of(Trials(values, values, np.uint8(values < 1)[..., None]))[0, 0]
    assert returns[:, 0] == pytest.approx([1 - 2 * scores.DELAY, 1 - scores.DELAY, 1, 1])
    assert returns[:, 1] == pytest.approx(1)


class Bets:
    """Games of two rounds, with a move in each. The first decides: action 0 wins, and action 1 loses."""

    def __init__(self, size):
        situation, action, _ = Network.sizes()
        self.arrays = {"situation": np.zeros((size, situation), np.uint8), "actions": np.zeros((size, 3, action))}
        self.arrays["actions"][..., 0] = range(3)
        self.round = self.arrays["situation"][:, Network.features()[0].index("goals_round")]
        self.missions, self.played = np.zeros(size, int), []

    def step(self, columns):
        self.played.append(columns)
        self.round += 1
        return np.float32(self.played[0] == 0 if len(self.played) == 2 else np.full(len(columns), np.nan))


class Guesser:
    """A network that rates the actions alike everywhere, and gives every game an even chance."""

    weights = Network.default().weights

    def __init__(self, ratings):
        self.ratings = np.float32(ratings)

    def rate(self, arrays):
        return np.tile(self.ratings, (len(arrays["situation"]), 1))

    def appraise(self, situations):
        return np.full((2, len(situations)), 0.5, np.float32)


def moves_of(games, ratings, steps):
    player = moves.Player(games, np.random.default_rng(1), Guesser(ratings), temperature=1)
    for _ in range(steps):
        player.move()
    return player.lessons()[0]


def test_a_move_gains_by_a_win_in_a_later_round():
    found = moves_of(games := Bets(2000), [0, 0, -np.inf], steps=2)
    assert set(games.played[0]) == {0, 1} and games.played[0].mean() == pytest.approx(0.5, abs=0.05)
    assert np.array_equal(found.actions[:, 0, 0], np.concatenate(games.played))
    assert np.all(found.chances == [0.5, 0.5, 0])
    gaps = [
        advantages[played == 0].mean() - advantages[played == 1].mean()
        for advantages, played in zip(found.advantages.reshape(2, -1), games.played, strict=True)
    ]
    assert gaps[0] == pytest.approx(moves.TRACE / scores.spread_of(0.5))
    assert gaps[1] == pytest.approx(0, abs=0.3)


def test_a_mission_that_always_goes_better_than_expected_teaches_nothing():
    games = Bets(40)
    games.missions = np.arange(40) % 2
    games.step = lambda columns: np.float32(games.missions)
    assert moves_of(games, [0, 0, 0], steps=1).advantages == pytest.approx(np.zeros(40), abs=1e-6)


def test_clear_choices_are_seldom_kept_and_then_count_for_more():
    games = Bets(4000)
    games.step = lambda columns: np.float32(np.arange(4000) % 2)
    found = moves_of(games, [0, 4, 0], steps=1)
    assert len(found.advantages) < 500
    assert np.abs(found.advantages).sum() == pytest.approx(4000 * 0.5 / scores.spread_of(0.5), rel=0.15)
