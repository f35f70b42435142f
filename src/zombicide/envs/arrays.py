"""The arrays that a batch reads and writes, and the checks on those that callers bring."""

from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from zombicide._engine.arguments import safe_repr
from zombicide.errors import ZombicideError


class Timestep(NamedTuple):
    """What a :class:`Batch` writes, with one row for each game."""

    #: What the player to act knows: ``uint8``, (size, observation size); or a graph's arrays by name.
    observations: Any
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
    #: Like ``observations``: the ending, as the last seat to act saw it. The rows of the other games are 0, or in
    #: ``out`` are left as they were.
    final_observations: Any


class Advice(NamedTuple):
    """The built-in heuristic's view of each game. A game that is over has no legal ids, and 0 for the rest."""

    #: ``int64``, (size,): its choice.
    actions: NDArray[np.int64]
    #: ``int32``, (size, K): the legal ids, ascending, padded with -1.
    legal_ids: NDArray[np.int32]
    #: ``float32``, (size, K): how good each looks, where 2 more is a clear preference. The padding is minus infinity.
    ratings: NDArray[np.float32]
    #: ``float32``, (size,): the prospects of the seat to act, from 0 to 1, after playing on a little.
    values: NDArray[np.float32]


class Trials(NamedTuple):
    """How each action that was tried stood at the end of each round. An ending stands for the rounds after it too.

    The card game's heuristic values a position by playing it out. So there, every round has that one game's result.
    """

    #: ``float32``, (size, trials, rounds): the prospects of the seat that acted, from 0 to 1. NaN for no trial.
    values: NDArray[np.float32]
    #: Likewise, its chance of a win.
    wins: NDArray[np.float32]
    #: ``uint8``, (size, trials, rounds, features): the compact encoding's ``situation``, or all 0 once the game is
    #: over. The card game has no features.
    situations: NDArray[np.uint8]


Arrays = TypeVar("Arrays", bound=NamedTuple)


def check_out(out: object, model: Arrays) -> Arrays:
    """Raises unless the arrays are like the model's, and each has memory of its own."""
    if not isinstance(out, type(model)):
        cause = f"out must be a {type(model).__name__}, such as one that was returned before"
        raise ZombicideError(f"{cause}, not {_described(out)}")
    arrays: dict[str, NDArray[Any]] = {}
    for name, given, wanted in zip(out._fields, out, model, strict=True):
        if not isinstance(wanted, dict):
            arrays[name] = check_array(f"out.{name}", given, wanted)
            continue
        if not isinstance(given, dict):
            raise ZombicideError(f"out.{name} must be a dictionary of arrays, not {_described(given)}")
        for key, array in wanted.items():
            arrays[f"{name}[{key!r}]"] = check_array(f"out.{name}[{key!r}]", given.get(key), array)
    in_memory = sorted(arrays.items(), key=lambda each: each[1].__array_interface__["data"][0])
    for (name, array), (other_name, other) in pairwise(in_memory):
        if np.may_share_memory(array, other):
            first, second = sorted([name, other_name], key=list(arrays).index)
            raise ZombicideError(f"out.{first} and out.{second} overlap")
    return out


def copied_to(out: Arrays | None, found: Arrays) -> Arrays:
    """Copies the arrays into ``out`` and returns it. With no ``out``, returns them as they are."""
    if out is None:
        return found
    for target, source in zip(out, found, strict=True):
        np.copyto(target, source)
    return out


def check_array(name: str, array: object, model: Any) -> NDArray[Any]:
    if not (isinstance(array, np.ndarray) and array.shape == model.shape and array.dtype == model.dtype):
        wanted = f"an array of {model.dtype} with shape {model.shape}"
        raise ZombicideError(f"{name} must be {wanted}, not {_described(array)}")
    if not array.flags.carray:
        raise ZombicideError(f"{name} must be writable, aligned and C-contiguous")
    return array


def read_ids(actions: object, size: int) -> NDArray[np.int64]:
    return _column("actions", actions, size, "iu", "integers").astype(np.int64, order="C")


def read_id_rows(ids: object, size: int) -> NDArray[np.int32]:
    wanted = f"ids must be {size} rows of integers, one for each game"
    try:
        array = np.asarray(ids)
    except (TypeError, ValueError):
        raise ZombicideError(f"{wanted}, not {safe_repr(ids)}") from None
    if array.ndim != 2 or len(array) != size or not array.size or array.dtype.kind not in "iu":
        raise ZombicideError(f"{wanted}, not {_described(array)}")
    if not -1 <= array.min() <= array.max() < 2**31:
        raise ZombicideError("ids must be legal ids, or -1")
    return array.astype(np.int32, order="C")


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
