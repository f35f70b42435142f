"""An agent that searches with the user's evaluator."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from inspect import signature
from threading import Lock
from typing import TYPE_CHECKING, Any, Literal

from zombicide._board.game import Game
from zombicide._board.network import Network
from zombicide._engine.arguments import safe_repr, whole_number
from zombicide._engine.encodings import Encoder
from zombicide._engine.setups import Setup
from zombicide._engine.state import State
from zombicide._util.names import unknown
from zombicide.ai.agents import Candidate, _Seeded
from zombicide.errors import ZombicideError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from zombicide.ai.batch_search import SearchResult
    from zombicide.ai.leaves import Leaves

_MOST_GAMES = 2**16
_KEPT_SEARCHES = 4


class SearchAgent(_Seeded):
    """Plays what a :class:`BatchSearch` with your evaluator finds, in any state of any mission of either game.

    :func:`simulate` and :func:`compare` play its games in batches. It does not search if only one action is legal.

    :param evaluate: As for :meth:`BatchSearch.run`. The number of rows differs from call to call. A
        :class:`Network` always gets the compact encoding.
    :param encoding: This, ``padding`` and ``arrays`` are as for :class:`~zombicide.envs.Batch`.
    :param simulations: For each decision. With 1, the agent plays the evaluator's own policy.
    :param batch_size: The most games that a simulation searches at once. Results do not depend on it.
    :param out: Memory for the leaves, as for :class:`BatchSearch`, with room for ``batch_size`` games. Threads then
        take turns, and a copy of the agent uses memory of its own.
    :param settings: The other keywords of :class:`BatchSearch`, such as ``considered`` and ``threads``. Here
        ``noise`` is 0 by default, for the best play.
    """

    def __init__(
        self,
        evaluate: Callable[[Leaves], tuple[ArrayLike, ArrayLike]],
        *,
        encoding: Literal["flat", "graph", "compact"] = "flat",
        simulations: int = 32,
        padding: Mapping[str, int] | None = None,
        arrays: Iterable[str] | None = None,
        batch_size: int = 256,
        out: Any = None,
        seed: int | None = None,
        **settings: Any,
    ) -> None:
        super().__init__(seed=seed)
        if not callable(evaluate):
            raise ZombicideError(f"evaluate must be a function of the leaves, not {safe_repr(evaluate)}")
        if isinstance(evaluate, Network):
            encoding, arrays = "compact", None
        self.evaluate = evaluate
        self._batch_size = whole_number("batch_size", batch_size, 1, _MOST_GAMES)
        self._encoding, self._padding = encoding, dict(padding) if isinstance(padding, Mapping) else padding
        self._arrays = tuple(arrays) if isinstance(arrays, Iterable) and not isinstance(arrays, str) else arrays
        self._out, self._turn = out, nullcontext() if out is None else Lock()
        self._settings = {"simulations": simulations, "noise": 0, **settings}
        #: The searches that are not running, by their setup's identity and their size, the last used last.
        self._idle: dict[tuple[int, int], _Rows] = {}
        # Refuses bad settings now. Whether the padding, the arrays and the memory fit depends on the mission.
        _Rows(Encoder.of(Game("tutorial")._setup, encoding, None), 1, self._settings, None)

    def choose(self, state: State) -> int:
        """The id that the search chooses."""
        seed = self._next_seed(state)
        if len(legal := state.legal_ids()) == 1:
            return legal[0]
        return int(self._search([state.with_chance("auto")], [seed]).actions[0])

    def analyse(self, state: State) -> tuple[Candidate, ...]:
        """Every legal action: the one chosen, and then the others by their visits and their share of the policy.

        Both ``value`` and ``win_chance`` are the mean of the evaluator's values after the action.
        """
        seed = self._next_seed(state)
        chosen, ids, policy, _, visits, values = (
            array[0].tolist() for array in self._search([state.with_chance("auto")], [seed])
        )
        found = dict(zip(ids, zip(visits, policy, values, strict=True), strict=True))
        ranked = [(id, *found.get(id, (0, 0.0, 0.0))) for id in state.legal_ids()]  # The padding may leave some out.
        ranked.sort(key=lambda each: (each[0] == chosen, *each[1:]), reverse=True)
        return tuple(Candidate(id, state.action(id), n, value, value if n else None) for id, n, _, value in ranked)

    def _search(self, states: Sequence[State], seeds: Sequence[int]) -> SearchResult:
        """Searches states of one setup, with sampled chance. A row's result depends only on its state and seed."""
        setup: Setup = states[0]._setup
        key = id(setup), len(states)
        # A running search is out of the dictionary, so another thread makes its own.
        if (rows := self._idle.pop(key, None)) is None:
            encoder = Encoder.of(setup, self._encoding, self._padding, self._arrays)
            rows = _Rows(encoder, len(states), self._settings, self._out)
        with self._turn:
            result = rows.search(states, seeds, self.evaluate)
        self._idle[key] = rows
        for stale in list(self._idle)[:-_KEPT_SEARCHES]:
            self._idle.pop(stale, None)
        return result

    @property
    def _name(self) -> str:
        """In reports."""
        return f"{type(self).__name__}(simulations={self._settings['simulations']})"

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_idle": {}, "_out": None, "_turn": nullcontext()}

    def __repr__(self) -> str:
        return f"{self._name[:-1]}, encoding={self._encoding!r}, seed={self.seed})"


class _Rows:
    """A batch to load positions into, and its search."""

    def __init__(self, encoder: Encoder, size: int, settings: Mapping[str, Any], out: object) -> None:
        import numpy as np  # Most programs never need it, and it is slow to load.

        from zombicide.ai.batch_search import BatchSearch
        from zombicide.envs import Batch

        known = [name for name in signature(BatchSearch).parameters if name != "batch"]
        if strange := [name for name in settings if name not in known]:
            raise ZombicideError(unknown("setting", strange[0], known))
        batch = Batch.__new__(Batch)
        batch._build(encoder, size, seed=0, threads=1, autoreset=False, rewards=None, masks=False)
        self._load, self._search = batch._games.load, BatchSearch(batch, seed=0, out=out, **settings)
        self._seeds = np.zeros(size, np.uint64)
        self._search._trees.seed_rows(self._seeds)

    def search(self, states: Sequence[State], seeds: Sequence[int], evaluate: Callable[[Leaves], Any]) -> SearchResult:
        for row, state in enumerate(states):
            self._load(row, 0, state)
        self._seeds[:] = seeds
        return self._search.run(evaluate)
