"""Memory for large arrays, taken back once nobody refers to them."""

import weakref
from collections import defaultdict, deque
from math import prod
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

_LEAST_BYTES = 2**16
_MOST_SPARES = 4  # of each size


class Recycler:
    """``malloc`` returns large blocks to the system, and faulting their pages in again costs more than a step."""

    def __init__(self) -> None:
        self._spares: defaultdict[int, deque[memoryview]] = defaultdict(lambda: deque(maxlen=_MOST_SPARES))

    def empty(self, shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
        """Like ``numpy.empty``."""
        size = prod(shape) * np.dtype(dtype).itemsize
        if size < _LEAST_BYTES:
            return np.empty(shape, dtype)
        spares = self._spares[size]
        memory = spares.pop() if spares else np.empty(size, np.uint8).data
        # Every view has this array as its base, so it lives as long as any of them.
        base = np.frombuffer(memory, dtype)
        weakref.finalize(base, spares.append, memory)
        return base.reshape(shape)
