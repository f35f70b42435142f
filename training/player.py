"""Plays with a network, in the core, and turns its decisions into lessons."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from training.games import Games
from training.habits import Habits
from zombicide.ai import Network

#: How much of a surprise is credited to the action before. The value carries it further back.
TRACE = 0.91
#: A decision whose gain is less than this many times the mean is kept only now and then, and then counts for more.
NOTABLE_GAIN = 1.2
LEAST_KEPT = 0.2
_LOWEST_RATING = -1e4
_IS_ACTION = 0  # the place of prompt_action in a situation

Floats = NDArray[np.float32]


class Lesson(NamedTuple):
    """Decisions of many games."""

    situations: NDArray[np.uint8]
    #: The legal actions of them all, end to end; their ratings by habit; and how many each decision has.
    actions: NDArray[np.uint8]
    habits: Floats
    counts: NDArray[np.int64]
    #: Which was played, and how likely that was.
    columns: NDArray[np.int64]
    chances: Floats
    #: How much better the choice turned out than the network expected.
    gains: Floats
    #: What the score and the chance of a win should have been.
    targets: Floats
    weights: Floats


class Player:
    def __init__(self, games: Games, seed: int) -> None:
        self._games, self._draws = games, np.random.default_rng(seed)
        self._habits = Habits()

    def play(self, network: Network, steps: int, discount: float) -> list[Lesson]:
        """One lesson for each step, in a random order. The discount acts as a chance of being cut off."""
        played = []
        for _ in range(steps):
            ratings, values = self._evaluate(network)
            lesson = self._decide(ratings)
            played.append((lesson, values, *self._games.step(lesson.columns)))
        target = following = self._evaluate(network)[1]
        self._games.choose_missions()
        lessons, going_on = [], np.array([discount, 1], np.float32)
        for lesson, values, ended, scores in reversed(played):
            final = np.stack([scores, scores == 1], 1)
            trace = np.where(lesson.situations[:, _IS_ACTION, None], np.float32(TRACE), 1)
            onward = going_on * (trace * target + (1 - trace) * following) + (1 - going_on) * final
            target, following = np.where(ended[:, None], final, onward), values
            # Near 0 or 1 a score moves little. Unscaled, nothing would be learned of games that look lost or won.
            gains = (target[:, 0] - values[:, 0]) / (values[:, 0] * (1 - values[:, 0]) + 0.05)
            lessons.append(self._thinned(lesson._replace(gains=gains, targets=target)))
        return [lessons[each] for each in self._draws.permutation(steps)]

    def _evaluate(self, network: Network) -> tuple[Floats, Floats]:
        ratings, scores, wins = network.evaluate(self._games.arrays)
        return ratings, np.stack([scores, wins], 1)

    def _decide(self, ratings: Floats) -> Lesson:
        arrays = self._games.arrays
        legal = arrays["legal_ids"] >= 0
        legal[:, 0] = True  # A game that is over as it is dealt takes any answer.
        counts, places = legal.sum(1), np.flatnonzero(legal)
        firsts, ratings = counts.cumsum() - counts, ratings.take(places).clip(_LOWEST_RATING)
        odds = np.exp(np.maximum(ratings - np.maximum.reduceat(ratings, firsts).repeat(counts), -60))
        totals, running = np.add.reduceat(odds, firsts), odds.cumsum(dtype=np.float64)
        drawn = np.searchsorted(running, running[firsts + counts - 1] - totals * self._draws.random(len(counts)))
        drawn = drawn.clip(firsts, firsts + counts - 1)
        actions = arrays["actions"].reshape(legal.size, -1).take(places, axis=0)
        chances = odds[drawn] / totals
        return Lesson(
            arrays["situation"].copy(), actions, odds, counts, drawn - firsts, chances, chances, chances, chances
        )

    def _thinned(self, lesson: Lesson) -> Lesson:
        """Most decisions change little. Leaving many of those out halves the work of learning, without a bias."""
        gains = np.abs(lesson.gains)
        shares = (gains / (NOTABLE_GAIN * gains.mean() + 1e-9)).clip(LEAST_KEPT, 1)
        kept = self._draws.random(len(shares)) < shares
        situations, actions, _, *others = lesson._replace(weights=1 / shares)
        actions = actions.compress(kept.repeat(lesson.counts), axis=0)
        return Lesson(
            situations.compress(kept, axis=0), actions, self._habits.rate(actions), *(each[kept] for each in others)
        )
