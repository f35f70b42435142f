"""The arrays that a batch reads and writes, and the checks on those that callers bring."""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from zombicide._support.arguments import safe_repr
from zombicide._support.setups import Setup
from zombicide.errors import ZombicideError


class Timestep(NamedTuple):
    """What a :class:`Batch` writes, with one row for each game."""

    #: ``uint8``, (size, observation size): what the player to act knows.
    observations: NDArray[np.uint8]
    #: ``bool``, (size, actions): the legal ids. A game that is over has none.
    masks: NDArray[np.bool_]
    #: ``float32``, (size, players): what this step earned each seat.
    rewards: NDArray[np.float32]
    #: ``bool``, (size,): the episode ended by the rules.
    terminated: NDArray[np.bool_]
    #: ``bool``, (size,): the episode was cut off by ``max_rounds``.
    truncated: NDArray[np.bool_]
    #: ``int8``, (size,): the seat to act, or -1 in a game that is over.
    to_act: NDArray[np.int8]
    #: Like ``observations``: the ending, as the last seat to act saw it. Only the rows of ended episodes are written.
    final_observations: NDArray[np.uint8]


#: The shape and the type of each field of a timestep.
Layout = tuple[tuple[tuple[int, ...], str], ...]


def timestep_layout(setup: Setup, size: int) -> Layout:
    observations, flags = ((size, setup.observation_size), "uint8"), ((size,), "bool")
    masks, rewards = ((size, setup.num_actions), "bool"), ((size, setup.players), "float32")
    return observations, masks, rewards, flags, flags, ((size,), "int8"), observations


def check_timestep(out: object, layout: Layout) -> Timestep:
    if not isinstance(out, Timestep):
        raise ZombicideError(f"out must be a Timestep, such as that of new_timestep(), not {_described(out)}")
    for name, array, (shape, dtype) in zip(out._fields, out, layout, strict=True):
        if not (isinstance(array, np.ndarray) and array.shape == shape and array.dtype == dtype):
            raise ZombicideError(f"out.{name} must be an array of {dtype} with shape {shape}, not {_described(array)}")
        if not array.flags.carray:
            raise ZombicideError(f"out.{name} must be writable, aligned and C-contiguous")
    for (name, array), (other_name, other) in combinations(zip(out._fields, out, strict=True), 2):
        if np.may_share_memory(array, other):
            raise ZombicideError(f"out.{name} and out.{other_name} overlap")
    return out


def read_ids(actions: object, size: int) -> NDArray[np.int64]:
    return _column("actions", actions, size, "iu", "integers").astype(np.int64, order="C")


def read_flags(name: str, flags: object, size: int) -> NDArray[np.bool_]:
    return _column(name, flags, size, "b", "bools").astype(np.bool_, order="C")


def _column(name: str, values: object, size: int, kinds: str, what: str) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except (TypeError, ValueError):
        raise ZombicideError(f"{name} must be {size} {what}, one for each game, not {safe_repr(values)}") from None
    if array.shape != (size,) or array.dtype.kind not in kinds:
        raise ZombicideError(f"{name} must be {size} {what}, one for each game, not {_described(array)}")
    return array


def _described(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"an array of {value.dtype} with shape {value.shape}"
    return f"a {type(value).__name__}"
