"""Processes that play, each its own missions. Their lessons come back through shared memory."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

import numpy as np

from training import missions
from training.games import MOST_ACTIONS, Games
from training.player import Lesson, Player
from zombicide.ai import Network

STEPS_IN_A_ROUND = 24
DISCOUNT = 0.9996  # for each decision
_ALIGNMENT = 64

_own: dict[str, Any] = {}  # a worker process's memory, games and player


class Worker:
    def __init__(self, seed: int, mission_count: int, game_count: int, first: Network) -> None:
        situation, action, _ = Network.sizes()
        # Half the most that the decisions could take: they have far fewer actions, and many are left out.
        size = STEPS_IN_A_ROUND * max(game_count, 64) * (situation + MOST_ACTIONS * action) // 2
        context = get_context("spawn")
        self._memory = context.RawArray("B", size)
        self._process = ProcessPoolExecutor(1, context, _begin, (self._memory, seed, mission_count, game_count))
        self.play(first)

    def play(self, network: Network) -> None:
        """Begins a round, which overwrites the last one's lessons."""
        self._round = self._process.submit(_play, network)

    def lessons(self) -> list[tuple[np.ndarray, list[int]]]:
        """Waits for the round. For each field of a Lesson: the steps' arrays end to end, and their lengths."""
        fields, self.win_rates = self._round.result()
        return [(np.ndarray(shape, dtype, self._memory, start), lengths) for shape, dtype, start, lengths in fields]

    def close(self) -> None:
        self._process.shutdown()


def _begin(memory: Any, seed: int, mission_count: int, game_count: int) -> None:
    _own.update(memory=memory, seed=seed, size=game_count, pool=missions.generate(seed, mission_count))


def _play(network: Network) -> tuple[list[tuple[Any, ...]], list[float]]:
    if "games" not in _own:
        _own["games"] = Games(_own["pool"], _own["size"], _own["seed"], network)
        _own["player"] = Player(_own["games"], _own["seed"])
    lessons: list[Lesson] = _own["player"].play(network, STEPS_IN_A_ROUND, DISCOUNT)
    fields, start = [], 0
    for arrays in zip(*lessons, strict=True):
        lengths = [len(array) for array in arrays]
        shape, dtype = (sum(lengths), *arrays[0].shape[1:]), arrays[0].dtype
        joined = np.concatenate(arrays, out=np.ndarray(shape, dtype, _own["memory"], start))
        fields.append((shape, dtype, start, lengths))
        start += -(-joined.nbytes // _ALIGNMENT) * _ALIGNMENT
    return fields, _own["games"].mean_win_rates()
