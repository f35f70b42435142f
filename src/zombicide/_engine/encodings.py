"""The encodings of a position as arrays: their descriptions, and making arrays for the core to write."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import prod
from typing import Any

import zcore.batch.encoding as core
from zombicide._engine.arguments import safe_repr, whole_number
from zombicide._engine.records import Record
from zombicide._engine.setups import Setup
from zombicide._files import FrozenDict
from zombicide._text.english import joined
from zombicide._util.caching import cached_property
from zombicide.errors import ZombicideError

_GRAPH_VERSION = 2
_LONGEST_AXIS = 4096
_MOST_BYTES = 2**32  # of the arrays of one graph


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
    """One array of the graph encoding, for one game."""

    #: ``uint8`` for features, which stop at 255 and are padded with 0. The others point at rows, or are -1.
    dtype: str
    shape: tuple[int, ...]
    #: Each axis but that of the features: its name, or its length if that is the same in every mission.
    axes: tuple[str | int, ...]
    #: The label of each place along the last axis. Empty if the array has no such axis.
    features: tuple[str, ...]
    meaning: str


class GraphSpec(Record, frozen=True):
    """The arrays of the graph encoding. Only the lengths of the named axes differ between the missions of a game."""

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


def graph_spec(setup: Setup, sizes: Mapping[str, int]) -> GraphSpec:
    arrays = {}
    for name, dtype, axes, row, meaning in setup.graph_arrays():
        features = tuple(_labels(row or {}, setup.feature_words))
        shape = [sizes[axis] if isinstance(axis, str) else axis for axis in axes] + [len(features)] * bool(features)
        arrays[name] = GraphArray(dtype, tuple(shape), axes, features, meaning)
    return GraphSpec(_GRAPH_VERSION, FrozenDict(sizes), FrozenDict(arrays))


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


class Encoder:
    """One encoding, for some setups of one game. Its arrays are one array if it is flat, and else a dictionary."""

    def __init__(self, setups: tuple[Setup, ...], encoding: object, padding: object) -> None:
        if not isinstance(encoding, str) or encoding not in core.KINDS:
            raise ZombicideError(f"encoding must be {joined(map(repr, core.KINDS), 'or')}, not {safe_repr(encoding)}")
        if len(setups) > 1 and encoding != "graph":
            raise ZombicideError("a flat observation belongs to one mission; for several, use encoding='graph'")
        sizes = _sizes(setups, encoding, padding)
        self.setups, self.encoding, self.most_legal = setups, encoding, sizes["actions"]
        self.spec = graph_spec(setups[0], sizes) if encoding == "graph" else flat_spec(setups[0])
        arrays = self.spec.arrays.values() if isinstance(self.spec, GraphSpec) else ()
        self.core = core.Encoding(encoding, setups, sizes, [len(array.features) or 1 for array in arrays])

    @staticmethod
    def of(setup: Setup, encoding: object, padding: object) -> Encoder:
        """For one setup. It is remembered, since a network may ask at every decision."""
        if isinstance(encoding, str) and isinstance(padding, Mapping | None):
            lengths = tuple((padding or {}).items())
            if all(type(length) is int for _, length in lengths):
                return _remembered(id(setup), setup, encoding, lengths)
        return Encoder((setup,), encoding, padding)

    @cached_property
    def numbers(self) -> dict[Setup, int]:
        """Each setup's first place in the list."""
        return {setup: number for number, setup in reversed(list(enumerate(self.setups)))}

    def new_arrays(self, size: int, new: Callable[..., Any] | None = None) -> Any:
        """They are zeroed, unless ``new`` makes them from a shape and a type."""
        import numpy as np  # Most programs never need it, and it is slow to load.

        new = new or np.zeros
        if isinstance(self.spec, ObservationSpec):
            return new((size, self.spec.size), np.uint8)
        arrays = self.spec.arrays
        if size * self._graph_bytes > _MOST_BYTES:
            cause = f"{size:,} graphs of {self._graph_bytes:,} bytes would take over {_MOST_BYTES >> 30} GiB"
            raise ZombicideError(f"{cause}; use fewer games, smaller missions or less padding")
        return {name: new((size, *array.shape), array.dtype) for name, array in arrays.items()}

    @cached_property
    def _graph_bytes(self) -> int:
        assert isinstance(self.spec, GraphSpec)
        return sum(prod(array.shape) * core.BYTES_OF[array.dtype] for array in self.spec.arrays.values())

    def listed(self, arrays: Any) -> list[Any]:
        return [arrays[name] for name in self.spec.arrays] if isinstance(self.spec, GraphSpec) else [arrays]

    def bind(self, arrays: Any, size: int) -> core.Observations:
        return core.Observations(self.core, self.listed(arrays), size)

    def __reduce__(self) -> tuple[Any, ...]:
        padding = dict(self.spec.sizes) if isinstance(self.spec, GraphSpec) else {"actions": self.most_legal}
        return Encoder, (self.setups, self.encoding, padding)


@lru_cache(maxsize=32)
def _remembered(identity: int, setup: Setup, encoding: str, padding: tuple[tuple[str, int], ...]) -> Encoder:
    """The identity tells equal setups apart, as the core does."""
    return Encoder((setup,), encoding, dict(padding))


def read_only(arrays: Any) -> Any:
    """Read-only views of named arrays, since the core writes only what changes. A single array stays as it is."""
    if not isinstance(arrays, dict):
        return arrays
    views = {name: array.view() for name, array in arrays.items()}
    for view in views.values():
        view.flags.writeable = False
    return views
