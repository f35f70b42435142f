"""The encodings of a position as arrays: their descriptions, and making arrays for the core to write."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from math import prod
from typing import Any

import zcore.batch.encoding as core
from zcore.state import State
from zombicide._engine.arguments import safe_repr, whole_number
from zombicide._engine.records import Record
from zombicide._engine.setups import Setup
from zombicide._files import FrozenDict
from zombicide._text.english import joined
from zombicide._util.caching import cached_property
from zombicide.errors import ZombicideError

_GRAPH_VERSION = 3
_LONGEST_AXIS = 4096
_MOST_BYTES = 2**32  # of the arrays of one graph
_BYTES_OF = {"uint8": 1, "int16": 2, "int32": 4}
_SQUARE = ("zones", "zones")  # the axes of the fixed arrays that are stored without padding
_MISSION = "mission", "int32", (), None, "The place of the game's mission in the list, and its row in each fixed array"


class ObservationPart(Record, frozen=True):
    """A stretch of an observation: ``observation[part.start:part.stop].reshape(part.shape)``."""

    start: int
    stop: int
    shape: tuple[int, ...]
    meaning: str


class ObservationSpec(Record, frozen=True):
    """The layout of the flat ``uint8`` array of :meth:`State.observe`. It is the same for all states of one setup."""

    #: Rises when a release changes the layout or its meaning.
    version: int
    size: int
    parts: Mapping[str, ObservationPart]


class GraphArray(Record, frozen=True):
    """One array of the graph or the compact encoding, for one game."""

    #: ``uint8`` for features, which stop at 255 and are padded with 0. The others point at rows, or are -1.
    dtype: str
    shape: tuple[int, ...]
    #: Each axis but that of the features: its name, or its length if that is the same in every mission.
    axes: tuple[str | int, ...]
    #: The label of each place along the last axis. Empty if the array has no such axis.
    features: tuple[str, ...]
    meaning: str
    #: It is the same at every position of a mission, so a batch has it in :attr:`~zombicide.envs.Batch.fixed`.
    fixed: bool


class GraphSpec(Record, frozen=True):
    """The arrays of the graph or the compact encoding. Only the lengths of the named axes differ by mission."""

    #: Rises when a release changes the features or their meaning.
    version: int
    #: The length of each named axis, with its padding. It can be passed as ``padding``.
    sizes: Mapping[str, int]
    arrays: Mapping[str, GraphArray]


def flat_spec(setup: Setup) -> ObservationSpec:
    parts, start = {}, 0
    for name, shape, meaning in setup.observation_parts:
        parts[name] = ObservationPart(start, start + prod(shape), shape, meaning)
        start = parts[name].stop
    return ObservationSpec(setup.observation_version, start, FrozenDict(parts))


def _named_arrays(setup: Setup, encoding: str, sizes: Mapping[str, int]) -> tuple[int, dict[str, GraphArray]]:
    """The encoding's version, and its arrays in the core's order."""
    is_graph, arrays = encoding == "graph", {}
    version, changing = (_GRAPH_VERSION, setup.graph_arrays()) if is_graph else setup.compact_arrays()
    for fixed, table in (False, [*changing, _MISSION]), (True, setup.fixed_graph_arrays() if is_graph else []):
        for name, dtype, axes, row, meaning in table:
            features = tuple(_labels(row or {}, setup.feature_words))
            shape = [sizes[axis] if isinstance(axis, str) else axis for axis in axes] + [len(features)] * bool(features)
            arrays[name] = GraphArray(dtype, tuple(shape), axes, features, meaning, fixed)
    return version, arrays


def _labels(row: Mapping[str, object], words: Mapping[str, Sequence[str | None]]) -> Iterator[str]:
    """A field of a core's struct is a number, an array or another struct."""
    for name, value in row.items():
        if isinstance(value, int):
            yield name
        elif isinstance(value, dict):
            yield from (label if name in ("now", "lasting") else f"{name}_{label}" for label in _labels(value, words))
        else:
            yield from (f"{name}_{word or 'none'}" for word in words[name])


def _sizes(setups: Sequence[Setup], encoding: str, padding: object) -> dict[str, int]:
    own = [setup.graph_sizes() for setup in setups]
    sizes = {axis: max(1, *(each[axis] for each in own)) for axis in own[0]}
    if not isinstance(padding, Mapping | None):
        raise ZombicideError(f"padding must map axes to lengths, such as {{'actions': 32}}, not {safe_repr(padding)}")
    axes = list(sizes) if encoding == "graph" else ["actions"]
    for axis, length in (padding or {}).items():
        if axis not in axes:
            cause = f"the {encoding} encoding has no axis {safe_repr(axis)}"
            raise ZombicideError(f"padding: {cause}, only {joined(axes, 'and')}")
        least = 1 if axis == "actions" else sizes[axis]
        sizes[axis] = whole_number(f"the padding of {axis}", length, least, max(least, _LONGEST_AXIS))
    return sizes


def _chosen(arrays: Mapping[str, GraphArray], names: object) -> dict[str, GraphArray]:
    if names is None:
        return dict(arrays)
    if isinstance(names, str | bytes) or not isinstance(names, Iterable):
        raise ZombicideError(f"arrays must be a list of names, such as ['actions', 'prompt'], not {safe_repr(names)}")
    chosen = set()
    for name in names:
        if not isinstance(name, str) or name not in arrays:
            raise ZombicideError(f"arrays: there is no array {safe_repr(name)}, only {joined(list(arrays), 'and')}")
        chosen |= {name, "mission"} if arrays[name].fixed else {name}
    return {name: array for name, array in arrays.items() if name in chosen}


def _bytes(array: GraphArray) -> int:
    return prod(array.shape) * _BYTES_OF[array.dtype]


def _blank(array: GraphArray) -> int:
    return 0 if array.dtype == "uint8" else -1


def _check_bytes(count: int, what: str, each: int) -> None:
    if count * each > _MOST_BYTES:
        cause = f"{count:,} {what} of {each:,} bytes would take over {_MOST_BYTES >> 30} GiB"
        raise ZombicideError(f"{cause}; use fewer of them, smaller missions, fewer arrays or less padding")


class Encoder:
    """One encoding, for some setups of one game. Its arrays are one array if it is flat, and else a dictionary."""

    spec: ObservationSpec | GraphSpec

    def __init__(
        self, setups: tuple[Setup, ...], encoding: object, padding: object, arrays: object = None, network: Any = None
    ) -> None:
        if not isinstance(encoding, str) or encoding not in core.KINDS:
            raise ZombicideError(f"encoding must be {joined(map(repr, core.KINDS), 'or')}, not {safe_repr(encoding)}")
        self.is_flat = encoding == "flat"
        if self.is_flat and len(setups) > 1:
            raise ZombicideError(
                "a flat observation belongs to one mission; for several, use encoding='graph' or 'compact'"
            )
        if self.is_flat and arrays is not None:
            raise ZombicideError("a flat observation is one array; to choose among arrays, use encoding='graph'")
        sizes = _sizes(setups, encoding, padding)
        self.setups, self.encoding, self.most_legal, self._sizes = setups, encoding, sizes["actions"], sizes
        self._padding = sizes if encoding == "graph" else {"actions": self.most_legal}
        if self.is_flat:
            self.spec = flat_spec(setups[0])
            self._all = chosen = {"observations": GraphArray("uint8", (self.spec.size,), (), (), "", False)}
        else:
            version, self._all = _named_arrays(setups[0], encoding, sizes)
            chosen = _chosen(self._all, arrays)
            self.spec = GraphSpec(version, FrozenDict(self._padding), FrozenDict(chosen))
        if network is not None:
            setups[0].compact_arrays()  # Refuses a game that has no network.
        self._chosen, self.network = chosen, network
        #: The arrays that are written for each position.
        self.changing = {name: array for name, array in chosen.items() if not array.fixed}
        self._order = [name for name, array in self._all.items() if not array.fixed]
        rows = [(_bytes(self._all[name]) * (name in chosen), _blank(self._all[name]) & 255) for name in self._order]
        self._row_bytes = sum(size for size, _ in rows)
        mission_array = self._order.index("mission") if "mission" in chosen else -1
        self.core = core.Encoding(encoding, setups, sizes, rows, mission_array, network and network._core)

    @staticmethod
    def of(setup: Setup, encoding: object, padding: object, arrays: object = None) -> Encoder:
        """For one setup. It is remembered, since a network may ask at every decision."""
        if (
            isinstance(encoding, str)
            and isinstance(padding, Mapping | None)
            and isinstance(arrays, list | tuple | None)
        ):
            lengths, names = tuple((padding or {}).items()), None if arrays is None else tuple(arrays)
            if all(type(length) is int for _, length in lengths) and all(type(name) is str for name in names or ()):
                return _remembered(id(setup), setup, encoding, lengths, names)
        return Encoder((setup,), encoding, padding, arrays)

    def with_arrays(self, arrays: object) -> Encoder:
        return Encoder(self.setups, self.encoding, self._padding, arrays, self.network)

    def as_compact(self) -> Encoder:
        return Encoder(self.setups, "compact", {"actions": self.most_legal}, None, self.network)

    @cached_property
    def numbers(self) -> dict[Setup, int]:
        """Each setup's first place in the list."""
        return {setup: number for number, setup in reversed(list(enumerate(self.setups)))}

    @cached_property
    def fixed(self) -> dict[str, Any]:
        """For users, and read-only, since all who use a remembered encoder share the arrays."""
        views: dict[str, Any] = read_only(self._fixed)
        return views

    @cached_property
    def _fixed(self) -> dict[str, Any]:
        """The fixed arrays, with a row for each setup. The squares lie end to end instead, each at its own size."""
        import numpy as np  # Most programs never need it, and it is slow to load.

        every = {name: array for name, array in self._all.items() if array.fixed}
        chosen, count = {name: every[name] for name in self._chosen if name in every}, len(self.setups)
        if not chosen:
            return {}
        sides = [setup.graph_sizes().get(_SQUARE[0], 0) for setup in self.setups]
        starts = [0, *accumulate(side * side for side in sides)]
        _check_bytes(count, "missions", sum(_bytes(array) for array in chosen.values() if array.axes != _SQUARE))
        found = {
            name: np.full(starts[-1] if array.axes == _SQUARE else (count, *array.shape), _blank(array), array.dtype)
            for name, array in chosen.items()
        }

        def share(name: str, array: GraphArray, number: int) -> Any:
            if name not in found:  # The core writes them all.
                return np.full(sides[number] ** 2 if array.axes == _SQUARE else array.shape, _blank(array), array.dtype)
            return found[name][starts[number] : starts[number + 1]] if array.axes == _SQUARE else found[name][number]

        for number, setup in enumerate(self.setups):
            setup.write_fixed_graph(self._sizes, [share(name, array, number) for name, array in every.items()])
        if any(array.axes == _SQUARE for array in chosen.values()):
            found |= {"square_starts": np.array(starts[:-1], np.int64), "square_sides": np.array(sides, np.int64)}
        return found

    def observe(self, state: State, player: int) -> Any:
        """One position of the only setup, with the fixed arrays."""
        import numpy as np

        arrays = self.new_arrays(1)
        self.bind(arrays, 1).write(state, player)
        if self.is_flat:
            return arrays[0]
        found = {}
        for name, array in self._chosen.items():
            if not array.fixed:
                found[name] = arrays[name][0, ...]
            elif array.axes == _SQUARE:
                side, found[name] = self._fixed["square_sides"][0], np.zeros(array.shape, array.dtype)
                found[name][:side, :side] = self._fixed[name].reshape(side, side)
            else:
                found[name] = self._fixed[name][0].copy()
        return found

    def check_size(self, size: int) -> None:
        if not self.is_flat:
            _check_bytes(size, "positions", self._row_bytes)

    def new_arrays(self, size: int, new: Callable[..., Any] | None = None) -> Any:
        """They are zeroed, unless ``new`` makes them from a shape and a type."""
        import numpy as np

        self.check_size(size)
        new = new or np.zeros
        return self.gathered({name: new((size, *array.shape), array.dtype) for name, array in self.changing.items()})

    def gathered(self, arrays: Mapping[str, Any]) -> Any:
        """The observations among these named arrays."""
        return arrays["observations"] if self.is_flat else {name: arrays[name] for name in self.changing}

    def listed(self, arrays: Any) -> list[Any]:
        return [arrays] if self.is_flat else [arrays[name] for name in self.changing]

    def bind(self, arrays: Any, size: int) -> core.Observations:
        return core.Observations(self.core, [arrays] if self.is_flat else list(map(arrays.get, self._order)), size)

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoder, (
            self.setups,
            self.encoding,
            self._padding,
            None if self.is_flat else list(self._chosen),
            self.network,
        )


@lru_cache(maxsize=32)
def _remembered(
    identity: int, setup: Setup, encoding: str, padding: tuple[tuple[str, int], ...], arrays: tuple[str, ...] | None
) -> Encoder:
    """The identity tells equal setups apart, as the core does."""
    return Encoder((setup,), encoding, dict(padding), arrays)


def read_only(arrays: Any) -> Any:
    """Read-only views of named arrays, since the core writes only what changes. A single array stays as it is."""
    if not isinstance(arrays, dict):
        return arrays
    views = {name: array.view() for name, array in arrays.items()}
    for view in views.values():
        view.flags.writeable = False
    return views
