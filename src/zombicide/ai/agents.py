"""Agents for both games. Each knows only what the player to act knows."""

import math
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from numbers import Real
from typing import Protocol

from zcore.search import mcts
from zombicide._support.arguments import safe_repr, whole_number
from zombicide._support.records import Action, Record
from zombicide._support.setups import Setup
from zombicide.errors import ZombicideError
from zombicide.state import CHANCE, State

__all__ = ["Agent", "Candidate", "HeuristicAgent", "MCTSAgent", "RandomAgent"]

_SIMULATIONS_BETWEEN_CHECKS = 32  # of the clock and of Ctrl-C
_SEED_STEP = 0x9E3779B97F4A7C15  # SplitMix64's increment, which visits every 64-bit value
DEFAULT_BUDGET, MAX_BUDGET = 1000, 2**31 - 1


class Agent(Protocol):
    """Anything that can play."""

    def choose(self, state: State) -> int:
        """One of ``state.legal_ids()``, for the player to act. The state must be left as it is."""
        ...


def never() -> bool:
    """The check for cancellation of work that nobody can cancel."""
    return False


class _Seeded:
    #: The same seed gives the same choices, whatever dice and hidden cards the game holds.
    seed: int

    def __init__(self, *, seed: int | None = None) -> None:
        self.seed = int.from_bytes(os.urandom(6)) if seed is None else seed
        self._bits = Setup.seed_bits(self.seed)

    def _next_seed(self, state: State) -> int:
        if not isinstance(state, State):
            raise ZombicideError(f"an agent needs a State, such as game.state, not {safe_repr(state)}")
        if state.to_act in (None, CHANCE):
            raise ZombicideError("the game is over" if state.is_over else "chance is to act, not a player")
        self._bits = (self._bits + _SEED_STEP) % 2**64
        return self._bits

    def __repr__(self) -> str:
        return f"{type(self).__name__}(seed={self.seed})"


class RandomAgent(_Seeded):
    """Takes any legal action, each as likely as the next."""

    def choose(self, state: State) -> int:
        """A random legal id."""
        return mcts.pick(state, self._next_seed(state), False)


class HeuristicAgent(_Seeded):
    """Sound play without search, read from the goals, the map and the cards. The seed only breaks ties."""

    def choose(self, state: State) -> int:
        """The id that the heuristic rates highest."""
        return mcts.pick(state, self._next_seed(state), True)


class Candidate(Record, frozen=True):
    """What a search has found out about one action."""

    id: int
    action: Action
    #: The simulations that began with it.
    visits: int
    #: Their mean result for the player to act, from 0 to 1; 0 without visits.
    value: float


class MCTSAgent(_Seeded):
    """Monte Carlo tree search over information sets, guided by the heuristic.

    :param budget: Simulations for each decision, over all threads. It is 1,000 unless ``seconds`` is given.
    :param seconds: Time for each decision. With both limits, the first one reached ends the search.
    :param seed: With a ``budget`` alone and the same number of threads, a seed gives the same choices.
    :param threads: Each grows a tree of its own, of at most 70 MB, and their visits are added up.
    """

    def __init__(
        self, *, budget: int | None = None, seconds: float | None = None, seed: int | None = None, threads: int = 1
    ) -> None:
        super().__init__(seed=seed)
        if seconds is not None and (isinstance(seconds, bool) or not (isinstance(seconds, Real) and 0 < seconds < 1e9)):
            raise ZombicideError(f"seconds must be a positive number, not {safe_repr(seconds)}")
        if budget is None and seconds is None:
            budget = DEFAULT_BUDGET
        self.budget = None if budget is None else whole_number("budget", budget, 1, MAX_BUDGET)
        self.seconds = seconds
        self.threads = whole_number("threads", threads, 1, 256)
        # Ctrl-C reaches only the main thread, so a simulation uses this to stop the searches in other threads.
        self._cancelled: Callable[[], bool] = never

    def choose(self, state: State) -> int:
        """The id that the search visited most."""
        if isinstance(state, State) and state.to_act != CHANCE and len(legal := state.legal_ids()) == 1:
            return legal[0]
        return self._search(state)[0][0]

    def analyse(self, state: State) -> tuple[Candidate, ...]:
        """Searches, and gives every legal action's visits and value, the best first."""
        return tuple(Candidate(id, state.action(id), visits, value) for id, visits, value in self._search(state))

    def _search(self, state: State) -> list[tuple[int, int, float]]:
        seed, budget = self._next_seed(state), self.budget or MAX_BUDGET
        deadline = time.monotonic() + (self.seconds or math.inf)
        shares = [len(range(thread, budget, self.threads)) for thread in range(min(self.threads, budget))]
        searches = [mcts.Search(state, (seed + thread) % 2**64, share) for thread, share in enumerate(shares)]
        stop = threading.Event()

        def grow(search: mcts.Search, share: int) -> None:
            for done in range(0, share, _SIMULATIONS_BETWEEN_CHECKS):
                search.run(min(_SIMULATIONS_BETWEEN_CHECKS, share - done))
                if stop.is_set() or self._cancelled() or time.monotonic() >= deadline:
                    return

        with ThreadPoolExecutor(self.threads) as pool:
            try:
                helpers = [pool.submit(grow, *work) for work in zip(searches[1:], shares[1:], strict=True)]
                grow(searches[0], shares[0])
                for helper in helpers:
                    helper.result()
            finally:
                stop.set()

        ranked = []
        for edges in zip(*(search.results() for search in searches), strict=True):
            id, _, _, prior = edges[0]
            visits = sum(count for _, count, _, _ in edges)
            ranked.append((visits, sum(count * mean for _, count, mean, _ in edges) / max(visits, 1), prior, id))
        return [(id, visits, value) for visits, value, _, id in sorted(ranked, reverse=True)]

    def __repr__(self) -> str:
        return f"MCTSAgent(budget={self.budget}, seconds={self.seconds}, seed={self.seed}, threads={self.threads})"
