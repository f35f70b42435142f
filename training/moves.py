"""Plays the games, and turns the moves that were left to chance into lessons."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from training.games import Games
from training.scores import DELAY, POINTLESS, Floats, joined, spread_of
from zombicide.ai import Network

#: A move is drawn from the best-rated few, unless the very best is all but certain.
CANDIDATES, CERTAIN = 3, 0.86
#: How much of a later surprise is put down to a move, for each round between.
TRACE = 0.8
GREATEST_ADVANTAGE = 4
#: A lost game scores a tenth of its progress, a feature that rises to 32.
_CREDIT = 0.1 / 32
_ROUND, _PROGRESS = (Network.features()[0].index(f"goals_{name}") for name in ("round", "progress"))


class Moves(NamedTuple):
    situations: NDArray[np.uint8]
    actions: NDArray[np.uint8]
    #: For each candidate, the policy gradient: how far to raise its rating.
    pushes: Floats


class Step(NamedTuple):
    """Of every game."""

    scores: Floats
    wins: Floats
    rounds: NDArray[np.uint8]
    #: The score with which the move ended the game, or NaN.
    endings: Floats
    is_drawn: NDArray[np.bool_]


class Player:
    def __init__(self, games: Games, draws: np.random.Generator, temperature: float) -> None:
        self._games, self._draws, self._temperature = games, draws, temperature
        self._steps: list[Step] = []
        self._drawn: list[Moves] = []

    def move(self, ratings: Floats, scores: Floats, wins: Floats) -> None:
        situations, actions = self._games.arrays["situation"], self._games.arrays["actions"]
        columns = np.argsort(-ratings, 1)[:, :CANDIDATES]
        best = np.take_along_axis(ratings, columns, 1)
        logits = (best - best[:, :1].clip(min=POINTLESS)) / self._temperature
        odds = np.exp(logits)
        is_drawn = odds.sum(1) > 1 / CERTAIN
        rows = np.flatnonzero(is_drawn)
        picks = (logits[rows] + self._draws.gumbel(size=(len(rows), CANDIDATES))).argmax(1)
        surprises = np.eye(CANDIDATES, dtype=np.float32)[picks] - odds[rows] / odds[rows].sum(1, keepdims=True)
        self._drawn.append(Moves(situations[rows], actions[rows[:, None], columns[rows]], surprises))
        columns[rows, 0] = columns[rows, picks]
        rounds, credit = situations[:, _ROUND].copy(), _CREDIT * situations[:, _PROGRESS]
        self._steps.append(Step(scores, wins, rounds, np.maximum(self._games.step(columns[:, 0]), credit), is_drawn))

    def lessons(self) -> Moves:
        """A move gains as far as its game then went better than the value expected."""
        later = self._steps[-1]
        returns, found = later.scores, []
        for step in reversed(self._steps):
            at_round_end = later.scores + TRACE * (returns - later.scores) - DELAY * later.wins
            returns = np.where(later.rounds == step.rounds, returns, at_round_end)
            returns, later = np.where(np.isnan(step.endings), returns, step.endings), step
            found.append((returns - step.scores) / spread_of(step.scores))
        is_drawn = np.array([step.is_drawn for step in self._steps])
        advantages = np.array(found[::-1], np.float32)[is_drawn]
        # The value errs alike in all the games of a mission, which would only be noise.
        missions = self._games.missions[is_drawn.nonzero()[1]]
        advantages -= np.bincount(missions, advantages)[missions] / np.bincount(missions)[missions]
        situations, actions, surprises = joined(self._drawn)
        return Moves(situations, actions, surprises * advantages.clip(-GREATEST_ADVANTAGE, GREATEST_ADVANTAGE)[:, None])
