"""Tries rival actions with the same luck, and turns the trials into lessons."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from training.games import Games
from training.habits import Habits
from training.moves import draw
from training.scores import DELAY, POINTLESS, Floats, Outcomes, joined, spread_of
from zombicide.ai import Network
from zombicide.envs import Trials

#: How much of a later surprise goes into a target, for each round between.
TRACE = 0.75

#: The actions that a trial compares: the best rated, and rivals.
TRIED = 3
#: Most trials end with the round. The value learns from those that go on, which begin at one step in so many.
LONG_ROUNDS, STEPS_BETWEEN_LONG_TRIALS = 6, 17
#: Of the ratings, in the choice of rivals. No rival counts as worse than the best by more than the gap.
RIVAL_TEMPERATURE, WIDEST_GAP = 1.5, 8.0


class Choices(NamedTuple):
    """Decisions at which several actions were tried with the same luck."""

    situations: NDArray[np.uint8]
    actions: NDArray[np.uint8]
    #: Each action's rating by habit, and the value that it led to. That is NaN where there were too few actions.
    habits: Floats
    gains: Floats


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


class Trier:
    def __init__(self, games: Games, draws: np.random.Generator, network: Network, temperature: float) -> None:
        self._games, self._draws, self._network, self._temperature = games, draws, network, temperature
        self._minor = [Network.features()[0].index(f"prompt_{name}") for name in ("activate", "trade", "cards")]
        self._habits = Habits()
        self._choices: list[Choices] = []
        self._groups: list[Outcomes] = []

    def move(self) -> None:
        ratings, scores, _ = self._network.evaluate(self._games.arrays)
        self._try_rivals(ratings, scores, is_long=len(self._choices) % STEPS_BETWEEN_LONG_TRIALS == 0)
        self._games.step(draw(ratings, self._temperature, self._draws)[0][:, 0])

    def lessons(self) -> tuple[Choices, Outcomes]:
        return Choices(*joined(self._choices)), Outcomes(*joined(self._groups))

    def _try_rivals(self, ratings: Floats, scores: Floats, is_long: bool) -> None:
        spreads = spread_of(scores)
        rows, columns = self._choose(ratings, spreads)
        trials = self._games.try_actions(rows, columns, self._network, LONG_ROUNDS if is_long else 1)
        returns, situations = returns_of(trials), self._games.arrays["situation"][rows]
        actions = self._games.arrays["actions"][rows[:, None], columns]
        gains = (trials.values + returns[..., 0])[:, :, 0] / 2 / spreads[rows, None]
        self._choices.append(Choices(situations, actions, self._habits.rate(actions), gains))
        self._groups += self._outcomes(situations, trials, returns) if is_long else []

    def _choose(self, ratings: Floats, spreads: Floats) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The games and the actions to try: where a rival is rated near the best action, and the game is still open."""
        gaps = (ratings.max(1, keepdims=True, initial=POINTLESS) - ratings).clip(max=WIDEST_GAP)
        logits = np.where(ratings > POINTLESS, -gaps / RIVAL_TEMPERATURE, -np.inf)
        doubts = (np.exp(logits).sum(1) - 1).clip(0, 1) * spreads / spread_of(np.float32([0.5]))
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
