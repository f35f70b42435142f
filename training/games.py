"""The games in play, and the curriculum that chooses their missions."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import zombicide as z
from training.missions import MOST_FORMS
from zombicide.ai import Network
from zombicide.envs import Batch

#: A game's score is this share of its progress, and the rest for a win. The search scores an ending likewise.
CREDIT = 0.1
LAST_ROUND = 45
MOST_ACTIONS = 32
#: Of the odds that a mission is chosen: what a hopeless one keeps, and how much more a real one has than a weakened.
LEAST_ODDS, REAL_ODDS = 0.04, 3
_WIN = 3  # a reward that no progress can be mistaken for
_MEMORY = 12  # games, over which a mission's win rate is taken
_NEIGHBORS = 4  # So many games in a row play one mission, whose tables then stay in the cache.
_CHANGE = 0.1  # the chance that they turn to another, at each choice


class Games:
    """Missions that are won about half the time teach most, so they are played most often."""

    def __init__(self, missions: Sequence[Sequence[z.Mission]], size: int, seed: int, first: Network) -> None:
        """Each of ``missions`` is a list: the real one, and then any weaker forms."""
        self._draws = np.random.default_rng(seed)
        self.is_real = np.array([form == 0 for forms in missions for form in range(len(forms))])
        self.is_full = np.array([len(forms) == MOST_FORMS for forms in missions for _ in forms])
        self.win_rates = np.where(self.is_real, 0.05, 0.5)
        self._batch = Batch(
            [mission for forms in missions for mission in forms],
            size,
            seed=seed,
            threads=1,
            encoding="compact",
            padding={"actions": MOST_ACTIONS},
            masks=False,
            network=first,  # so that the one that ships does not even choose among too many actions
            rewards={"win": _WIN, "progress": 1},
            max_rounds=LAST_ROUND,
        )
        #: The positions as they stand. Every step overwrites them.
        self.arrays: Mapping[str, NDArray[Any]] = self._batch.reset(out=self._batch.buffers).observations
        starts = {}
        while len(starts) < len(self.is_real):  # With more missions than games, each reset brings others.
            starts |= {self._batch.mission_index(game): self._batch.state(game) for game in range(size)}
            self._batch.reset(out=self._batch.buffers)
        self._starts = [starts[mission] for mission in range(len(starts))]
        self._scores, self._finished = np.zeros(size, np.float32), np.zeros(size, np.bool_)
        self._next = self._draws.integers(len(self.is_real), size=size // _NEIGHBORS + 1)

    def step(self, columns: NDArray[np.int64]) -> tuple[NDArray[np.bool_], NDArray[np.float32]]:
        """Plays one of each game's legal actions. Returns which have ended, and each one's score so far."""
        missions, ids = self.arrays["mission"].copy(), self.arrays["legal_ids"][np.arange(len(columns)), columns]
        now = self._batch.step(ids, out=self._batch.buffers)
        scores, ended = self._scores + now.rewards[:, 0], now.terminated | now.truncated
        won = now.rewards[:, 0] > 1
        self.win_rates[missions[ended]] += (won[ended] - self.win_rates[missions[ended]]) / _MEMORY
        self._scores, self._finished = np.where(ended, 0, scores), self._finished | ended
        return ended, np.where(won, 1, CREDIT * scores.clip(0, 1))

    def try_actions(self, columns: NDArray[np.int64], network: Network, rounds: int) -> NDArray[np.float32]:
        """The values of some of each game's legal actions. A column of -1 gives NaN."""
        ids = np.where(columns < 0, -1, np.take_along_axis(self.arrays["legal_ids"], columns, 1))
        return self._batch.try_actions(ids, rounds=rounds, seed=int(self._draws.integers(2**62)), network=network)

    def choose_missions(self) -> NDArray[np.bool_]:
        """For the games that have begun again since the last call. Returns which those are."""
        weights = (self.win_rates * (1 - self.win_rates) + LEAST_ODDS) * np.where(self.is_real, REAL_ODDS, 1)
        changing = self._draws.random(len(self._next)) < _CHANGE
        self._next[changing] = self._draws.choice(len(weights), changing.sum(), p=weights / weights.sum())
        chosen = self._next[np.flatnonzero(self._finished) // _NEIGHBORS]
        seeds = self._draws.integers(2**62, size=len(chosen))
        states = [self._starts[mission].determinize(0, seed) for mission, seed in zip(chosen, seeds, strict=True)]
        self._batch.load(states, self._finished, out=self._batch.buffers)
        self._scores[self._finished] = 0
        changed, self._finished = self._finished, np.zeros_like(self._finished)
        return changed

    def mean_win_rates(self) -> list[float]:
        """Of the full missions, the shorter ones and the weakened ones."""
        kinds = self.is_real & self.is_full, self.is_real & ~self.is_full, ~self.is_real
        return [float(self.win_rates[kind].sum() / max(kind.sum(), 1)) for kind in kinds]
