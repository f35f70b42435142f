"""Plays with a network, in the core, and turns its trials into lessons."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from training.games import Games
from training.habits import Habits
from zombicide.ai import Network
from zombicide.envs import Trials

#: Each round takes this share of the chance of a win from the score, so that haste pays.
DELAY = 0.02
#: How much of a later surprise goes into a target, for each round between.
TRACE = 0.75

#: The actions that a trial compares: the best rated, and rivals.
TRIED = 3
#: Most trials end with the round. The value learns from those that go on.
STEPS_BETWEEN_LONG, LONG_ROUNDS = 17, 6
#: Of the ratings, in play and in the choice of rivals. No rival counts as worse than the best by more than the gap.
PLAY_TEMPERATURE, RIVAL_TEMPERATURE, WIDEST_GAP = 0.4, 1.5, 8.0
LEAST_SPREAD = 0.08
_POINTLESS = -1e3  # Lower ratings are those of pointless actions, and of the padding.

Floats = NDArray[np.float32]


class Choices(NamedTuple):
    """Decisions at which several actions were tried with the same luck."""

    situations: NDArray[np.uint8]
    actions: NDArray[np.uint8]
    #: Each action's rating by habit, and the value that it led to. That is NaN where there were too few actions.
    habits: Floats
    gains: Floats


class Outcomes(NamedTuple):
    """Groups of positions, and what their scores and chances of a win should have been; NaN for no position."""

    situations: NDArray[np.uint8]
    targets: Floats


def joined(parts: Sequence[Sequence[np.ndarray]]) -> Iterator[np.ndarray]:
    return map(np.concatenate, zip(*parts, strict=True))


def returns_of(trials: Trials) -> Floats:
    """For each round, the score and the chance of a win that it and the later rounds show."""
    found = np.stack([trials.values, trials.wins], -1)
    for now in reversed(range(found.shape[2] - 1)):
        found[:, :, now] += TRACE * (delayed(found[:, :, now + 1], trials, now) - found[:, :, now])
    return found


def delayed(later: Floats, trials: Trials, now: int) -> Floats:
    """What the next round's figures are worth in this one."""
    going_on = trials.situations[:, :, now].any(-1, keepdims=True)
    return later - going_on * later[..., 1:] * np.float32([DELAY, 0])


class Player:
    def __init__(self, games: Games, seed: int) -> None:
        self._games, self._draws, self._habits = games, np.random.default_rng(seed), Habits()
        self._minor = [Network.features()[0].index(f"prompt_{name}") for name in ("activate", "trade", "cards")]

    def play(self, network: Network, steps: int) -> tuple[Choices, Outcomes]:
        choices, outcomes = [], []
        for step in range(steps):
            ratings, scores, _wins = network.evaluate(self._games.arrays)
            spreads = scores * (1 - scores) + LEAST_SPREAD
            rows, columns = self._choose(ratings, spreads)
            is_long = step % STEPS_BETWEEN_LONG == 0
            trials = self._games.try_actions(rows, columns, network, LONG_ROUNDS if is_long else 1)
            returns, situations = returns_of(trials), self._games.arrays["situation"][rows]
            actions = self._games.arrays["actions"][rows[:, None], columns]
            # Near 0 or 1 a score moves little. Unscaled, nothing would be learned of games that look lost or won.
            gains = (trials.values + returns[..., 0])[:, :, 0] / 2 / spreads[rows, None]
            choices.append(Choices(situations, actions, self._habits.rate(actions), gains))
            outcomes += self._outcomes(situations, trials, returns) if is_long else []
            self._games.step((ratings + PLAY_TEMPERATURE * self._draws.gumbel(size=ratings.shape)).argmax(1))
        return Choices(*joined(choices)), Outcomes(*joined(outcomes))

    def _choose(self, ratings: Floats, spreads: Floats) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The games and the actions to try: where a rival is rated near the best action, and the game is still open."""
        gaps = (ratings.max(1, keepdims=True, initial=_POINTLESS) - ratings).clip(max=WIDEST_GAP)
        logits = np.where(ratings > _POINTLESS, -gaps / RIVAL_TEMPERATURE, -np.inf)
        doubts = (np.exp(logits).sum(1) - 1).clip(0, 1) * spreads / (0.25 + LEAST_SPREAD)
        doubts[self._games.arrays["situation"][:, self._minor].any(1)] /= 3
        rows = np.flatnonzero(self._draws.random(len(doubts)) < doubts)
        keys = logits[rows] + self._draws.gumbel(size=(len(rows), logits.shape[1]))
        keys[np.arange(len(rows)), ratings[rows].argmax(1)] = np.inf
        chosen = np.argsort(-keys, 1)[:, :TRIED]
        return rows, np.where(np.take_along_axis(keys, chosen, 1) > -np.inf, chosen, -1)

    def _outcomes(self, roots: NDArray[np.uint8], trials: Trials, returns: Floats) -> list[Outcomes]:
        """A trial's branches make a group in each round. The position that it began from is a group of one."""
        targets = np.full_like(returns[:, :, 0], np.nan)
        targets[:, 0] = returns[:, 0, 0]
        outcomes = [Outcomes(roots[:, None].repeat(TRIED, 1), targets)]
        for now in range(LONG_ROUNDS - 1):
            situations = trials.situations[:, :, now]
            going_on = situations.any(-1)
            going_on[:, 1:] &= (situations[:, 1:] != situations[:, :1]).any(-1)  # Some branches have met again.
            targets = np.where(going_on[..., None], delayed(returns[:, :, now + 1], trials, now), np.nan)
            kept = going_on.any(1)
            outcomes.append(Outcomes(situations[kept], targets[kept]))
        return outcomes
