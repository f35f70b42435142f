"""Agents for both games. Each knows only what the player to act knows."""

import math
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import zip_longest
from numbers import Real
from typing import NamedTuple, Protocol

from zcore.search import mcts
from zombicide._board.network import Network, checked_network, core_of
from zombicide._engine.arguments import safe_repr, whole_number
from zombicide._engine.records import Action, Record
from zombicide._engine.setups import Setup
from zombicide._engine.state import CHANCE, State
from zombicide.errors import ZombicideError

__all__ = ["Agent", "Candidate", "HeuristicAgent", "MCTSAgent", "RandomAgent"]

_SIMULATIONS_BETWEEN_CHECKS = 8  # of the clock and of Ctrl-C; fewer at first, in case the time is short
_MOST_SIMULATIONS_A_SECOND = 100_000
_DECISIONS_IN_A_TREE = 8  # A tree is reused, so it has room for this many decisions' simulations.
_SEED_STEP = 0x9E3779B97F4A7C15  # SplitMix64's increment, which visits every 64-bit value
DEFAULT_BUDGET, MAX_BUDGET = 1000, 2**31 - 1


class Agent(Protocol):
    """Anything that can play."""

    def choose(self, state: State) -> int:
        """One of ``state.legal_ids()``, for the player to act. The state must be left as it is."""
        ...


def never_cancelled() -> bool:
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
    """Sound play without search. The seed only breaks ties.

    :param network: Rates the board game's actions, in place of the one that ships.
    """

    def __init__(self, *, seed: int | None = None, network: Network | None = None) -> None:
        super().__init__(seed=seed)
        self.network = checked_network(network)

    def choose(self, state: State) -> int:
        """The id that the heuristic rates highest."""
        return mcts.pick(state, self._next_seed(state), True, core_of(self.network, state._names))


class Candidate(Record, frozen=True):
    """What a search has found out about one action."""

    id: int
    action: Action
    #: The simulations that began with it.
    visits: int
    #: Their mean result for the player to act, from 0 to 1, corrected for luck in the board game; 0 without visits.
    value: float
    #: The chance that the player to act wins after it, if the heuristic plays on. None if it was never tried.
    win_chance: float | None = None


class MCTSAgent(_Seeded):
    """Monte Carlo tree search over information sets, guided by the heuristic.

    :param budget: Simulations for each decision, over all threads. It is 1,000 unless ``seconds`` is given.
    :param seconds: Time for each decision. With both limits, the first one reached ends the search.
    :param seed: With a ``budget`` alone and the same number of threads, a seed gives the same choices.
    :param threads: Each grows a tree of its own, of at most 70 MB, and their visits are added up.
    :param network: Rates the board game's actions and values its positions, in place of the one that ships.
    """

    def __init__(
        self,
        *,
        budget: int | None = None,
        seconds: float | None = None,
        seed: int | None = None,
        threads: int = 1,
        network: Network | None = None,
    ) -> None:
        super().__init__(seed=seed)
        self.network = checked_network(network)
        if seconds is not None and (isinstance(seconds, bool) or not (isinstance(seconds, Real) and 0 < seconds < 1e9)):
            raise ZombicideError(f"seconds must be a positive number, not {safe_repr(seconds)}")
        if budget is None and seconds is None:
            budget = DEFAULT_BUDGET
        self.budget = None if budget is None else whole_number("budget", budget, 1, MAX_BUDGET)
        self.seconds = seconds
        self.threads = whole_number("threads", threads, 1, 256)
        # Ctrl-C reaches only the main thread, so a simulation uses this to stop the searches in other threads.
        self._cancelled: Callable[[], bool] = never_cancelled
        self._trees: list[mcts.Search] = []

    def choose(self, state: State) -> int:
        """The id that the search visited most. Within a round of the board game, it goes on with its last tree."""
        if isinstance(state, State) and state.to_act != CHANCE and len(legal := state.legal_ids()) == 1:
            return legal[0]
        trees, self._trees = self._trees, []
        self._trees = trees = self._search(state, trees, checking=False)
        return _ranked(trees)[0].id

    def analyse(self, state: State) -> tuple[Candidate, ...]:
        """Searches afresh, and gives every legal action's visits, value and chance of a win, the best first.

        The chances never rise down the list: if a later action did better, as it can by luck in few tries, the two
        share their mean.
        """
        trees = self._search(state, [], checking=True)
        ranked = _ranked(trees)
        checks, expected, found = map(sum, zip(*(tree.checks() for tree in trees), strict=True))
        # The odds are corrected by how the games that were played to the end turned out.
        factor = (found + 1) / (checks - found + 1) / ((expected + 1) / (checks - expected + 1))
        chances = [factor * chance / (factor * chance + 1 - chance) for chance in _never_rising(ranked)]
        return tuple(
            Candidate(each.id, state.action(each.id), each.visits, each.value, chance)
            for each, chance in zip_longest(ranked, chances)
        )

    def _search(self, state: State, kept: list[mcts.Search], *, checking: bool) -> list[mcts.Search]:
        seed, budget = self._next_seed(state), self.budget or MAX_BUDGET
        network = core_of(self.network, state._names)
        deadline = time.monotonic() + (self.seconds or math.inf)
        shares = [len(range(thread, budget, self.threads)) for thread in range(min(self.threads, budget))]
        rooms = [min(share, math.ceil((self.seconds or 1e9) * _MOST_SIMULATIONS_A_SECOND)) for share in shares]
        searches = [
            kept[thread]
            if thread < len(kept) and kept[thread].move_to(state, room)
            else mcts.Search(state, (seed + thread) % 2**64, _DECISIONS_IN_A_TREE * room, checking, network)
            for thread, room in enumerate(rooms)
        ]
        stop = threading.Event()

        def grow(search: mcts.Search, share: int) -> None:
            done = 0
            while more := min(1 + done // 16, _SIMULATIONS_BETWEEN_CHECKS, share - done):
                search.run(more)
                done += more
                if stop.is_set() or self._cancelled() or time.monotonic() >= deadline:
                    return

        if len(searches) == 1:
            grow(searches[0], shares[0])
            return searches
        with ThreadPoolExecutor(self.threads) as pool:
            try:
                helpers = [pool.submit(grow, *work) for work in zip(searches[1:], shares[1:], strict=True)]
                grow(searches[0], shares[0])
                for helper in helpers:
                    helper.result()
            finally:
                stop.set()
        return searches

    def __getstate__(self) -> dict[str, object]:
        self._trees = []  # A tree cannot be copied, and this way the copy still goes on as the original does.
        return vars(self)

    def __repr__(self) -> str:
        return f"MCTSAgent(budget={self.budget}, seconds={self.seconds}, seed={self.seed}, threads={self.threads})"


class _Tried(NamedTuple):
    """An action's results in all the trees. The best is the greatest."""

    visits: int
    value: float
    prior: float
    id: int
    wins: float


def _ranked(trees: list[mcts.Search]) -> list[_Tried]:
    tried = []
    for edges in zip(*(tree.results() for tree in trees), strict=True):
        id, _, _, prior, _ = edges[0]
        visits = sum(count for _, count, *_ in edges)
        value = math.fsum(count * mean for _, count, mean, *_ in edges) / max(visits, 1)
        tried.append(_Tried(visits, value, prior, id, math.fsum(count * wins for _, count, *_, wins in edges)))
    return sorted(tried, reverse=True)


def _never_rising(ranked: list[_Tried]) -> list[float]:
    """The chances of a win of those that were tried, with neighbors pooled until none is above the one before."""
    pools: list[tuple[float, int, int]] = []
    for each in filter(lambda each: each.visits, ranked):
        wins, visits, members = each.wins, each.visits, 1
        while pools and pools[-1][0] / pools[-1][1] < wins / visits:
            before = pools.pop()
            wins, visits, members = wins + before[0], visits + before[1], members + before[2]
        pools.append((wins, visits, members))
    return [min(wins / visits, 1.0) for wins, visits, members in pools for _ in range(members)]
