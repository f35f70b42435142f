"""Tree search in many games at once, guided by the user's evaluator."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from numbers import Real
from threading import Lock
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

import zcore.search.trees as core
from zombicide._board.network import Network
from zombicide._engine import registry
from zombicide._engine.arguments import safe_repr, whole_number
from zombicide._engine.encodings import Encoder, read_only
from zombicide._engine.setups import Setup
from zombicide.ai.leaves import BlockLayout, Leaves, block_in, layout_of
from zombicide.envs import Batch
from zombicide.envs.arrays import check_out, copied_to
from zombicide.envs.batch import MOST_THREADS
from zombicide.errors import ZombicideError

_MOST_SIMULATIONS = 2**24
_MOST_BYTES = 2**32


class SearchResult(NamedTuple):
    """What a search found. The arrays are yours to keep. A game that is over has no legal ids, and 0 for the rest."""

    #: ``int64``, (N,): the id to play.
    actions: NDArray[np.int64]
    #: ``int32``, (N, K): the legal ids, ascending, padded with -1.
    legal_ids: NDArray[np.int32]
    #: ``float32``, (N, K): the policy to learn from. It is the improved policy, or with PUCT the share of the visits.
    policies: NDArray[np.float32]
    #: ``float32``, (N,): the expected return of the seat to act, under that policy.
    values: NDArray[np.float32]
    #: ``int32``, (N, K): the simulations that began with each action.
    visits: NDArray[np.int32]
    #: ``float32``, (N, K): their mean value for the seat to act, or 0 if there were none.
    q_values: NDArray[np.float32]


class BatchSearch:
    """Searches every game of a batch, in native code, with one call of an evaluator for each simulation.

    It samples its own dice and deals hidden hands anew, so the result follows from the seed, the number of searches
    before, the evaluator and what the seat to act knows. It never changes the batch.

    :param simulations: For each game and move. The first evaluates the position itself.
    :param policy: ``"gumbel"``, which needs few simulations, or ``"puct"``.
    :param seed: By default one is drawn.
    :param threads: By default as many as the batch has. Results do not depend on it.
    :param noise: How far the choice at the root explores: the scale of the Gumbel noise (by default 1), or for PUCT
        the share of Dirichlet noise in the priors (by default 0.25). Use 0 for the best play.
    :param considered: Gumbel: the most actions that sequential halving begins with.
    :param value_scale: Gumbel: the weight of values against logits, the paper's ``c_scale``.
    :param exploration: PUCT's constant. Gumbel uses PUCT too, below the root, where chance has a part.
    :param dirichlet_alpha: PUCT: the lower it is, the fewer actions the noise favors.
    :param temperature: The action is drawn by the result's policy to the power ``1 / temperature``. With 0 it is the
        search's own choice: the last left of Gumbel's halving, or PUCT's most visited.
    :param arrays: The names of the arrays that the leaves' observations have; by default those of the batch's.
    :param out: Memory of yours for the leaves, such as pinned or shared memory: an array, a PyTorch tensor on the CPU,
        a ``SharedMemory`` or any other writable buffer, of at least :attr:`nbytes` bytes.
    """

    def __init__(
        self,
        batch: Batch,
        simulations: int = 32,
        policy: Literal["gumbel", "puct"] = "gumbel",
        *,
        seed: int | None = None,
        threads: int | None = None,
        noise: float | None = None,
        considered: int = 16,
        value_scale: float = 0.1,
        exploration: float = 1.25,
        dirichlet_alpha: float = 0.3,
        temperature: float = 0.0,
        arrays: Iterable[str] | None = None,
        out: Any = None,
    ) -> None:
        if not isinstance(batch, Batch):
            raise ZombicideError(f"batch must be a zombicide.envs.Batch, not {safe_repr(batch)}")
        if not isinstance(policy, str) or policy not in ("gumbel", "puct"):
            raise ZombicideError(f"policy must be 'gumbel' or 'puct', not {safe_repr(policy)}")
        usual_noise, most_noise = (1.0, 1000) if policy == "gumbel" else (0.25, 1)
        self._settings: dict[str, Any] = {
            "gumbel": policy == "gumbel",
            "cooperative": registry.by_name(batch._encoder.setups[0].game).cooperative,
            "simulations": whole_number("simulations", simulations, 1, _MOST_SIMULATIONS),
            "considered": whole_number("considered", considered, 1, 4096),
            "noise": _number("noise", usual_noise if noise is None else noise, 0, most_noise),
            "alpha": _number("dirichlet_alpha", dirichlet_alpha, 0.01, 100),
            "exploration": _number("exploration", exploration, 0, 1000),
            "value_scale": _number("value_scale", value_scale, 0, 1000),
            "temperature": _number("temperature", temperature, 0, 1000),
        }
        self._batch, self._searches = batch, 0
        self._seed = Setup.seed_bits(int.from_bytes(os.urandom(6)) if seed is None else seed)
        encoder = batch._encoder if arrays is None else batch._encoder.with_arrays(arrays)
        self._build(encoder, batch._games.workers.threads if threads is None else threads, out)

    def _build(self, encoder: Encoder, threads: int, out: object = None) -> None:
        batch, size = self._batch, len(self._batch)
        if self.memory > _MOST_BYTES:
            cause = f"{size:,} trees of {self._settings['simulations']:,} simulations need {self.memory:,} bytes"
            raise ZombicideError(f"{cause}, and the limit is {_MOST_BYTES >> 30} GiB; use fewer of either")
        threads, self._running = whole_number("threads", threads, 1, MOST_THREADS), Lock()
        self._due = 0  # the evaluations that the search under way still needs
        self._found: SearchResult | None = None
        self._twin: BatchSearch | None = None
        self._encoder, self._shape = encoder, (size, encoder.most_legal)
        encoder.check_size(size)
        observations = {name: (array.dtype, (size, *array.shape)) for name, array in encoder.changing.items()}
        self._layout = layout_of(observations | {"legal_ids": ("int32", self._shape), "to_act": ("int8", (size,))})
        self._is_private = out is None
        self._usual = self._place(np.zeros(self.nbytes, np.uint8) if out is None else out)
        memory = np.empty(self.memory // 8, np.uint64)  # NumPy asks for huge pages, which speed the trees up.
        self._trees = core.Trees(batch._games, self._settings, memory, threads)
        self._use(*self._usual)

    def _place(self, out: object) -> tuple[Leaves, tuple[Any, ...]]:
        """Leaves in this memory, and the same arrays for the core, which will write them whole."""
        block = block_in(out, self._layout)
        arrays = self._layout.split(block)
        observations, ids, to_act = self._encoder.gathered(arrays), arrays["legal_ids"], arrays["to_act"]
        leaves = Leaves(read_only(observations), **read_only({"legal_ids": ids, "to_act": to_act}))
        leaves.block, leaves.layout, leaves._encoder = block, self._layout, self._encoder
        return leaves, (self._encoder.bind(observations, len(to_act)), ids, to_act)

    def _use(self, leaves: Leaves, bound: tuple[Any, ...]) -> None:
        self._trees.bind(*bound)
        self._leaves = leaves

    @property
    def layout(self) -> BlockLayout:
        """Where each array of the leaves lies in their block."""
        return self._layout

    @property
    def nbytes(self) -> int:
        """The size of the leaves' block."""
        return self._layout.nbytes

    @property
    def memory(self) -> int:
        """The most bytes that the trees can take. They are allocated once."""
        return core.memory_for(self._batch._games, self._settings["simulations"])

    def run(self, evaluate: Callable[[Leaves], tuple[ArrayLike, ArrayLike]], *, out: Any = None) -> SearchResult:
        """Searches the games as they stand. If anything raises, the search and the batch are as before.

        :param evaluate: Takes :class:`Leaves`, and returns ``(logits, values)``. The logits are shaped like
            ``leaves.legal_ids``; those of the padding are ignored, and minus infinity rules an action out. The values
            are from 0 to 1: (N,), the expected ``returns()`` of the seat to act, or (N, players), by seat. In the card
            game, the other seats share what a single value leaves of 1. A :class:`Network` is an evaluator too,
            whatever the batch's encoding.
        :param out: An earlier result, to be overwritten and returned; or memory for the leaves, as for :meth:`start`.
        """
        if not callable(evaluate):
            raise ZombicideError(f"evaluate must be a function of the leaves, not {safe_repr(evaluate)}")
        memory = None if isinstance(out, tuple) and not isinstance(out, Leaves) else out
        result = None if out is memory else check_out(out, self._new_result())
        if isinstance(evaluate, Network) and self._encoder.encoding != "compact":
            return self._run_compact(evaluate, result)  # Its leaves are of another size than the caller's memory.
        with self._alone():
            try:
                leaves: Leaves | None = self._start(memory)
                while leaves is not None:
                    returned = evaluate(leaves)
                    if not isinstance(returned, tuple | list) or len(returned) != 2:
                        raise ZombicideError(f"the evaluator must return (logits, values), not {safe_repr(returned)}")
                    leaves = self._submit(*returned)
            finally:
                self._finish()
            return self.result(result)

    def _run_compact(self, network: Network, out: Any) -> SearchResult:
        """The same search, with leaves that a Network can read."""
        with self._alone():
            if self._twin is None:
                twin = BatchSearch.__new__(BatchSearch)
                twin.__setstate__((*self.__getstate__()[:4], self._encoder.as_compact(), self._trees.workers.threads))
                self._twin = twin
            self._twin._searches = self._searches
            result = self._twin.run(network, out=out)
            self._finish()
            self._searches, self._found = self._twin._searches, self._twin._found
            return result

    def start(self, out: Any = None) -> Leaves:
        """Begins a search of the games as they stand, and returns its first leaves. One under way is dropped.

        The positions are copied, so stepping the batch afterwards does not affect the search.

        :param out: Memory for the leaves of this one search, of any sort that the class takes.
        """
        with self._alone():
            return self._start(out)

    def submit(self, logits: ArrayLike, values: ArrayLike, out: Any = None) -> Leaves | None:
        """Takes the evaluation of the last leaves, as :meth:`run` describes it, and grows the trees.

        Returns the next leaves, or None when the search is over. After a wrong shape or type, it can be called again.
        A bad number ends the search without a result.

        :param out: Other memory, for the leaves from here to the end of this search.
        """
        with self._alone():
            return self._submit(logits, values, out)

    def result(self, out: SearchResult | None = None) -> SearchResult:
        """What the search found, once :meth:`submit` has returned None.

        :param out: An earlier result, to be overwritten and returned.
        """
        if self._found is None:
            if self._due:
                raise ZombicideError(f"the search is not over: submit() must be called {self._due} more times")
            raise ZombicideError("there is no result: call start(), and then submit() until it returns None")
        if out is None:
            return SearchResult._make(array.copy() for array in self._found)
        return copied_to(check_out(out, self._found), self._found)

    def _alone(self) -> Lock:
        if self._running.locked():
            raise RuntimeError("this search is already running; give each thread its own")
        return self._running

    def _start(self, out: object) -> Leaves:
        if out is None and self._is_private:
            self._use(*self._usual)
        else:  # Nobody knows what the caller's memory holds by now.
            self._use(*self._place(self._usual[0] if out is None else out))
        self._due, self._found = 0, None
        self._trees.workers.start()
        self._trees.start(self._seed, self._searches)
        self._due = self._settings["simulations"]
        return self._leaves

    def _submit(self, logits: object, values: object, out: object = None) -> Leaves | None:
        if not self._due:
            cause = "no search is under way" if self._found is None else "the search is over, and has its result()"
            raise ZombicideError(f"{cause}; call start() before submit()")
        logits, values = self._arrays(logits, values)
        if out is not None:
            leaves, bound = self._place(out)
            leaves.block[:] = self._leaves.block  # The rows of games that are over are written only once.
            self._use(leaves, bound)
        self._trees.workers.start()
        due, self._due = self._due - 1, 0  # An interruption ends the search, since the count could be wrong.
        if (row := self._trees.simulate(logits, values)) >= 0:
            self._finish()
            raise ZombicideError(f"the evaluator's {_fault(values, row)}")
        if due:
            self._due = due
            return self._leaves
        found = self._new_result()
        self._trees.report(*found)
        self._finish()
        self._found, self._searches = found, self._searches + 1
        return None

    def _finish(self) -> None:
        """Lets go of memory that was given for one search, so that its owner can close it."""
        self._due = 0
        self._use(*self._usual)
        self._trees.workers.stop()

    def _new_result(self) -> SearchResult:
        size = self._shape[0]
        return SearchResult(
            actions=np.zeros(size, np.int64),
            legal_ids=np.full(self._shape, -1, np.int32),
            policies=np.zeros(self._shape, np.float32),
            values=np.zeros(size, np.float32),
            visits=np.zeros(self._shape, np.int32),
            q_values=np.zeros(self._shape, np.float32),
        )

    def _arrays(self, logits: Any, values: Any) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        logits, values = _floats("logits", logits), _floats("values", values)
        size = self._shape[0]
        if logits.shape != self._shape:
            raise ZombicideError(f"the logits must have the shape of legal_ids, {self._shape}, not {logits.shape}")
        if values.shape != (size,) and values.shape not in ((size, 1), (size, self._batch.players)):
            shapes = f"({size},) or ({size}, {self._batch.players})"
            raise ZombicideError(f"the values must have the shape {shapes}, not {values.shape}")
        return logits, values.reshape(size, -1)

    def __getstate__(self) -> tuple[Any, ...]:
        return self._batch, self._settings, self._seed, self._searches, self._encoder, self._trees.workers.threads

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        self._batch, self._settings, self._seed, self._searches, encoder, threads = saved
        self._build(encoder, threads)

    def __repr__(self) -> str:
        policy = "Gumbel" if self._settings["gumbel"] else "PUCT"
        return f"<BatchSearch: {policy}, {self._settings['simulations']} simulations in {len(self._batch)} games>"


def _number(name: str, value: object, least: float, most: float) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not least <= value <= most:  # type: ignore[operator]
        raise ZombicideError(f"{name} must be a number from {least} to {most}, not {safe_repr(value)}")
    return float(value)


def _floats(name: str, given: Any) -> NDArray[np.float32]:
    try:
        array = np.asarray(given).astype(np.float32, "C", "same_kind", copy=False)
    except (TypeError, ValueError) as error:
        raise ZombicideError(f"the evaluator's {name} must be an array of real numbers: {error}") from error
    return array if array.flags.aligned else array.copy()


def _fault(values: NDArray[np.float32], row: int) -> str:
    for value in values[row]:
        if not 0 <= value <= 1:
            advice = "; for a tanh head, pass (value + 1) / 2" if -1 <= value < 0 else ""
            return f"value for game {row} is {value!s}, but a value is an expected return, from 0 to 1{advice}"
    return f"logits for game {row} hold NaN or plus infinity, or rule out every legal action"
