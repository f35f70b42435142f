"""The games in play, which supply the positions to learn from."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import zombicide as z
from zombicide.ai import Network
from zombicide.envs import Batch, Trials

LAST_ROUND = 45
MOST_ACTIONS = 24


class Games:
    def __init__(self, missions: Sequence[z.Mission], size: int, seed: int, first: Network) -> None:
        self._draws = np.random.default_rng(seed)
        self._batch = Batch(
            missions,
            size,
            seed=seed,
            threads=1,
            encoding="compact",
            padding={"actions": MOST_ACTIONS},
            masks=False,
            network=first,  # so that the one that ships does not even choose among too many actions
            max_rounds=LAST_ROUND,
        )
        #: The number of each game's mission.
        self.missions = np.arange(size) % len(missions)
        #: The positions as they stand. Every step overwrites them.
        self.arrays: Mapping[str, NDArray[Any]] = self._batch.reset(out=self._batch.buffers).observations
        #: Whether each game was won the first time; NaN until it has ended.
        self.results = np.full(size, np.nan)

    def step(self, columns: NDArray[np.int64]) -> NDArray[np.float32]:
        """Plays one of each game's legal actions. Returns 1 where that won, 0 where it lost, and otherwise NaN."""
        now = self._batch.step(self.arrays["legal_ids"][np.arange(len(columns)), columns], out=self._batch.buffers)
        endings = np.where(now.terminated | now.truncated, now.rewards[:, 0] > 0, np.float32("nan"))
        self.results = np.where(np.isnan(self.results), endings, self.results)
        return endings

    def try_actions(self, rows: NDArray[np.int64], columns: NDArray[np.int64], network: Network, rounds: int) -> Trials:
        """Tries some of the legal actions of some games. A column of -1 is no trial."""
        ids = np.full((len(self._batch), columns.shape[1]), -1)
        ids[rows] = np.where(columns < 0, -1, self.arrays["legal_ids"][rows[:, None], columns])
        found = self._batch.try_actions(ids, rounds=rounds, seed=int(self._draws.integers(2**62)), network=network)
        return Trials(*(array[rows] for array in found))
