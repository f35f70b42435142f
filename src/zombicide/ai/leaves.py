"""The leaves of a search, and the block of memory in which they lie."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from zombicide._engine.arguments import safe_repr
from zombicide._engine.encodings import Encoder
from zombicide._engine.records import Record
from zombicide._files import FrozenDict
from zombicide.errors import ZombicideError

_SPACING = 64  # Each array starts at a multiple of it, as GPUs prefer.
_ALIGNMENT = 4  # of the widest type


class _Arrays(NamedTuple):
    observations: Any
    legal_ids: NDArray[np.int32]
    to_act: NDArray[np.int8]


class Leaves(_Arrays):
    """One position of each of the N games, for the evaluator: the tuple ``(observations, legal_ids, to_act)``.

    Each step overwrites them, and they are for reading only. Where the game is over, the row has no legal ids, and
    whatever the evaluator says of it is ignored.
    """

    #: What the seat to act knows, in the batch's encoding.
    observations: Any
    #: ``int32``, (N, K): the legal ids, ascending, padded with -1.
    legal_ids: NDArray[np.int32]
    #: ``int8``, (N,): the seat to act, or -1.
    to_act: NDArray[np.int8]
    #: The bytes in which all three lie.
    block: NDArray[np.uint8]
    #: Where they lie in it.
    layout: BlockLayout
    _encoder: Encoder

    @property
    def fixed(self) -> dict[str, NDArray[Any]]:
        """As :attr:`Batch.fixed <zombicide.envs.Batch.fixed>`. A search always gives the same dictionary."""
        return self._encoder.fixed


class BlockLayout(Record, frozen=True):
    """Where the arrays of the leaves lie in their block. It can be pickled, and sent to another process."""

    #: The size of the block.
    nbytes: int
    #: The offset in bytes, the type and the shape of ``legal_ids``, ``to_act`` and each array of the observations.
    #: A flat observation is named ``observations``.
    arrays: Mapping[str, tuple[int, str, tuple[int, ...]]]

    def split(self, block: Any) -> dict[str, Any]:
        """The named arrays in a block, or in a copy of one. They are views of it.

        :param block: A buffer; or a PyTorch, CuPy or JAX array on any device, which gives arrays of its own sort.
        """
        torch = _torch_of(block)
        if hasattr(block, "__dlpack__") and not isinstance(block, np.ndarray):
            block = block.reshape(-1).view(torch.uint8 if torch else np.uint8)
        else:
            block = _bytes_of("the block", block)
        self._check_length("the block", len(block))
        return {
            name: block[start : start + prod(shape) * np.dtype(dtype).itemsize]
            .view(getattr(torch or np, dtype))
            .reshape(shape)
            for name, (start, dtype, shape) in self.arrays.items()
        }

    def _check_length(self, name: str, length: int) -> None:
        if length < self.nbytes:
            raise ZombicideError(f"{name} has {length:,} bytes, and the leaves need {self.nbytes:,}")


def layout_of(arrays: Mapping[str, tuple[str, tuple[int, ...]]]) -> BlockLayout:
    """Takes the type and the shape of each."""
    places, start = {}, 0
    for name, (dtype, shape) in arrays.items():
        places[name] = start, dtype, shape
        start += -(-prod(shape) * np.dtype(dtype).itemsize // _SPACING) * _SPACING
    return BlockLayout(start, FrozenDict(places))


def block_in(out: object, layout: BlockLayout) -> NDArray[np.uint8]:
    """The start of the caller's memory, as bytes."""
    block = _bytes_of("out", out)
    layout._check_length("out", len(block))
    if not block.flags.writeable:
        raise ZombicideError("out must be writable")
    if block.ctypes.data % _ALIGNMENT:
        raise ZombicideError(f"out must start at an address that is a multiple of {_ALIGNMENT}")
    return block[: layout.nbytes]


def _torch_of(value: object) -> Any:
    """PyTorch, if this is one of its tensors."""
    torch = sys.modules.get("torch")
    return torch if isinstance(value, getattr(torch, "Tensor", ())) else None


def _bytes_of(name: str, given: Any) -> NDArray[np.uint8]:
    try:
        memory: Any = given.block if isinstance(given, Leaves) else getattr(given, "buf", given)
        view = memoryview(memory.numpy() if _torch_of(memory) else memory)
    except (TypeError, ValueError, RuntimeError, AttributeError, BufferError) as error:
        wanted = "an array, a tensor on the CPU, shared memory or another buffer"
        raise ZombicideError(f"{name} must be {wanted}, not {safe_repr(given)}: {error}") from None
    if not view.c_contiguous or "O" in view.format:
        raise ZombicideError(f"{name} must be C-contiguous, and hold numbers")
    return np.frombuffer(view, np.uint8)
