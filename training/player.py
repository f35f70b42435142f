"""Plays with a network, in the core, and turns its games into lessons."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import zombicide as z
from training.games import Games
from training.habits import Habits
from zombicide.ai import Network

#: A game is cut off at each decision with the rest of this chance, as far as its score goes. That makes haste pay.
DISCOUNT = 0.9992
#: How much of a later surprise goes into the value's target, for each action between.
TRACE = 0.97
STEPS_BETWEEN_CHOICES = 24  # of missions
#: The share of positions from which the value learns, besides those that begin a round, where the trials end.
VALUED = 0.2

#: The actions that a trial compares: the best rated, and rivals.
TRIED = 3
#: The chance of a trial at the most doubtful of decisions, and the share of trials that play a second round.
EAGERNESS, LONG_TRIALS = 0.4, 0.25
#: Of the ratings, in play and in the choice of rivals. No rival counts as worse than the best by more than the gap.
PLAY_TEMPERATURE, RIVAL_TEMPERATURE, WIDEST_GAP = 0.4, 1.5, 8.0
LEAST_SPREAD = 0.08
_POINTLESS = -1e3  # Lower ratings are those of pointless actions, and of the padding.

Floats = NDArray[np.float32]


class Trials(NamedTuple):
    """Decisions at which several actions were tried with the same luck."""

    situations: NDArray[np.uint8]
    actions: NDArray[np.uint8]
    #: Each action's rating by habit, and the value that it led to. That is NaN where there were too few actions.
    habits: Floats
    gains: Floats


class Outcomes(NamedTuple):
    """Positions, and what their scores and chances of a win should have been."""

    situations: NDArray[np.uint8]
    targets: Floats


class Player:
    def __init__(self, games: Games, seed: int) -> None:
        self._games, self._draws, self._habits = games, np.random.default_rng(seed), Habits()
        features = z.Game("tutorial").state.encoding_spec("compact").arrays["situation"].features
        self._is_action, self._is_activation, self._round = map(
            features.index, ("prompt_action", "prompt_activate", "goals_round")
        )

    def play(self, network: Network, steps: int) -> tuple[Trials, Outcomes]:
        games, trials, played = self._games, [], []
        ratings, values = self._evaluate(network)
        for step in range(1, steps + 1):
            situations = games.arrays["situation"].copy()
            trials.append(self._try(network, ratings, values))
            noise = PLAY_TEMPERATURE * self._draws.gumbel(size=ratings.shape)
            ended, scores = games.step((ratings + noise).argmax(1))
            ratings, following = self._evaluate(network)
            is_cut = ended | (step == steps)
            if is_choosing := step % STEPS_BETWEEN_CHOICES == 0:
                is_cut |= games.choose_missions()
            played.append((situations, following, ended, scores, is_cut))
            ratings, values = self._evaluate(network) if is_choosing else (ratings, following)
        return Trials(*map(np.concatenate, zip(*trials, strict=True))), self._outcomes(played)

    def _evaluate(self, network: Network) -> tuple[Floats, Floats]:
        ratings, scores, wins = network.evaluate(self._games.arrays)
        return ratings, np.stack([scores, wins], 1)

    def _try(self, network: Network, ratings: Floats, values: Floats) -> Trials:
        """Trials go where a rival is rated nearly as high as the best action, and the game is still open."""
        arrays, spreads = self._games.arrays, values[:, 0] * (1 - values[:, 0]) + LEAST_SPREAD
        gaps = (ratings.max(1, keepdims=True, initial=_POINTLESS) - ratings).clip(max=WIDEST_GAP)
        logits = np.where(ratings > _POINTLESS, -gaps / RIVAL_TEMPERATURE, -np.inf)
        doubts = (np.exp(logits).sum(1) - 1).clip(0, 1) * spreads / (0.25 + LEAST_SPREAD)
        doubts[arrays["situation"][:, self._is_activation] > 0] /= 3  # The order of play seldom matters.
        rows = np.flatnonzero(self._draws.random(len(doubts)) < EAGERNESS * doubts)

        keys = logits[rows] + self._draws.gumbel(size=(len(rows), logits.shape[1]))
        keys[np.arange(len(rows)), ratings[rows].argmax(1)] = np.inf
        chosen = np.argsort(-keys, 1)[:, :TRIED]
        columns = np.full((len(doubts), TRIED), -1)
        columns[rows] = np.where(np.take_along_axis(keys, chosen, 1) > -np.inf, chosen, -1)
        found = self._games.try_actions(columns, network, 1 + int(self._draws.random() < LONG_TRIALS))[rows]
        actions = arrays["actions"][rows[:, None], chosen]
        # Near 0 or 1 a score moves little. Unscaled, nothing would be learned of games that look lost or won.
        return Trials(arrays["situation"][rows], actions, self._habits.rate(actions), found / spreads[rows, None])

    def _outcomes(self, played: list[tuple[np.ndarray, ...]]) -> Outcomes:
        going_on, target, kept = np.float32([DISCOUNT, 1]), played[-1][1], []
        for step in reversed(range(len(played))):
            situations, following, ended, scores, is_cut = played[step]
            final = np.stack([scores, scores == 1], 1)
            trace = (np.where(situations[:, self._is_action], np.float32(TRACE), 1) * ~is_cut)[:, None]
            onward = going_on * (trace * target + (1 - trace) * following) + (1 - going_on) * final
            target = np.where(ended[:, None], final, onward)
            begins_round = situations[:, self._round] != played[max(step - 1, 0)][0][:, self._round]
            rows = begins_round | (self._draws.random(len(target)) < VALUED)
            kept.append((situations[rows], target[rows]))
        return Outcomes(*map(np.concatenate, zip(*kept, strict=True)))
