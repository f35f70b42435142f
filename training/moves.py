"""Plays the games with some chance in each move, and turns how they went into lessons."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from training.games import Games
from training.scores import DELAY, POINTLESS, Floats, Outcomes, joined, spread_of
from zombicide.ai import Network

#: A move is drawn from the best-rated few.
CANDIDATES = 3
#: A move that was likelier than this teaches little. Only some of those are kept, and count for the rest.
LIKELY, LEAST_SHARE = 0.5, 0.02
#: Positions are appraised as each round begins, and at one in so many other steps.
STEPS_BETWEEN_APPRAISALS = 12
#: How much of a later surprise is put down to a move, for each round between.
TRACE = 0.8
GREATEST_ADVANTAGE = 4
#: How much of the error that the scores of one mission share is forgiven.
FORGIVEN = 0.7
#: A lost game scores a tenth of its progress, a feature that rises to 32.
_CREDIT = 0.1 / 32
_ROUND, _PROGRESS = (Network.features()[0].index(f"goals_{name}") for name in ("round", "progress"))


class Moves(NamedTuple):
    situations: NDArray[np.uint8]
    #: The candidates, and the chance that each had. The first was played.
    actions: NDArray[np.uint8]
    chances: Floats
    advantages: Floats


class Step(NamedTuple):
    """Of every game."""

    #: The score and the chance of a win, as last appraised.
    values: Floats
    #: What they came to if the move ended the game, or NaN.
    endings: Floats
    begins_round: NDArray[np.bool_]
    is_appraised: NDArray[np.bool_]
    #: The number of moves that this one stands for; 0 if it is not kept.
    counts: Floats


def draw(ratings: Floats, temperature: float, draws: np.random.Generator) -> tuple[NDArray[np.int64], Floats]:
    """The columns of each game's candidates, with the one that is drawn first, and the chance that each had."""
    columns = np.argsort(-ratings, 1)[:, :CANDIDATES]
    best = np.take_along_axis(ratings, columns, 1)
    logits = (best - best[:, :1]) / temperature
    logits[:, 1:][best[:, 1:] < POINTLESS] = -np.inf
    order = np.argsort(-logits - draws.gumbel(size=logits.shape), 1)
    odds = np.exp(np.take_along_axis(logits, order, 1))
    return np.take_along_axis(columns, order, 1), odds / odds.sum(1, keepdims=True)


def mission_means(figures: Floats, missions: NDArray[np.int64]) -> Floats:
    """For each figure, the mean of its mission's."""
    return np.float32(np.bincount(missions, figures)[missions] / np.bincount(missions)[missions])


class Player:
    def __init__(self, games: Games, draws: np.random.Generator, network: Network, temperature: float) -> None:
        self._games, self._draws, self._network, self._temperature = games, draws, network, temperature
        self._read = network.weights()["policy1.weight"].shape[1]
        self._values = np.zeros((len(games.missions), 2), np.float32)
        self._rounds = np.full(len(games.missions), -1)
        self._steps: list[Step] = []
        self._kept: list[tuple[np.ndarray, ...]] = []
        self._appraised: list[NDArray[np.uint8]] = []

    def move(self) -> None:
        situations, actions = self._games.arrays["situation"], self._games.arrays["actions"]
        begins_round = situations[:, _ROUND] != self._rounds
        is_appraised = begins_round | (self._draws.integers(STEPS_BETWEEN_APPRAISALS, size=len(situations)) == 0)
        self._appraised.append(situations[is_appraised])
        self._values[is_appraised] = np.stack(self._network.appraise(self._appraised[-1]), 1)

        columns, chances = draw(self._network.rate(self._games.arrays), self._temperature, self._draws)
        shares = (chances[:, 1:].sum(1) / (1 - LIKELY)).clip(LEAST_SHARE, 1) * (chances[:, 1] > 0)
        rows = np.flatnonzero(self._draws.random(len(shares)) < shares)
        counts = np.zeros_like(shares)
        counts[rows] = 1 / shares[rows]
        self._kept.append((situations[rows, : self._read], actions[rows[:, None], columns[rows]], chances[rows]))

        rounds, credit = situations[:, _ROUND].astype(int), _CREDIT * situations[:, _PROGRESS]
        wins = self._games.step(columns[:, 0])
        self._rounds = np.where(np.isnan(wins), rounds, -1)
        endings = np.stack([np.maximum(wins, credit), wins], 1, dtype=np.float32)
        self._steps.append(Step(self._values.copy(), endings, begins_round, is_appraised, counts))

    def _returns(self) -> Floats:
        """For each step, the score and the chance of a win that the later rounds show."""
        returns = values = np.stack(self._network.appraise(self._games.arrays["situation"]), 1)
        ends_round, found = self._games.arrays["situation"][:, _ROUND] != self._rounds, []
        for step in reversed(self._steps):
            delayed = values + TRACE * (returns - values) - values[:, 1:] * np.float32([DELAY, 0])
            returns = np.where(np.isnan(step.endings), np.where(ends_round[:, None], delayed, returns), step.endings)
            values, ends_round = step.values, step.begins_round
            found.append(returns)
        return np.array(found[::-1])

    def lessons(self) -> tuple[Moves, Outcomes]:
        """A move gains as far as its game then went better than the value expected.

        The value errs alike in all the games of a mission, since it sees only some of what makes one hard. To the
        ratings that would be noise, and it would teach the value what tends to go with an easy mission.
        """
        steps, returns = Step(*map(np.array, zip(*self._steps, strict=True))), self._returns()
        surprises, is_kept = returns[..., 0] - steps.values[..., 0], steps.counts > 0
        missions = np.broadcast_to(self._games.missions, is_kept.shape)
        advantages = surprises[is_kept] / spread_of(steps.values[is_kept][:, 0])
        advantages -= mission_means(advantages, missions[is_kept])
        advantages = advantages.clip(-GREATEST_ADVANTAGE, GREATEST_ADVANTAGE) * steps.counts[is_kept]
        targets = returns[steps.is_appraised]
        targets[:, 0] -= FORGIVEN * mission_means(surprises[steps.is_appraised], missions[steps.is_appraised])
        outcomes = Outcomes(np.concatenate(self._appraised)[:, None], targets[:, None])
        return Moves(*joined(self._kept), advantages), outcomes
