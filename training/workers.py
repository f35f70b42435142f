"""Processes that play, each its own missions."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

from training import missions
from training.games import Games
from training.player import Outcomes, Player, Trials
from zombicide.ai import Network

STEPS_IN_A_ROUND = 120

_own: dict[str, Any] = {}  # a worker process's games and player


class Worker:
    def __init__(self, seed: int, mission_count: int, game_count: int, first: Network) -> None:
        self._process = ProcessPoolExecutor(1, get_context("spawn"))
        self._begun = self._process.submit(_begin, seed, mission_count, game_count, first)
        self.play(first)

    def play(self, network: Network) -> None:
        """Begins a round."""
        self._round = self._process.submit(_play, network)

    def lessons(self) -> tuple[Trials, Outcomes]:
        """Waits for the round."""
        self._begun.result()
        trials, outcomes, self.win_rates = self._round.result()
        return trials, outcomes

    def close(self) -> None:
        self._process.shutdown()


def _begin(seed: int, mission_count: int, game_count: int, first: Network) -> None:
    _own["games"] = Games(missions.generate(seed, mission_count), game_count, seed, first)
    _own["player"] = Player(_own["games"], seed)


def _play(network: Network) -> tuple[Trials, Outcomes, list[float]]:
    return *_own["player"].play(network, STEPS_IN_A_ROUND), _own["games"].mean_win_rates()
