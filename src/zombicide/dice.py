"""Six-sided dice, on the code that the games use. A die hits if it shows the ``accuracy`` or more."""

from __future__ import annotations

import math
import os
from typing import TYPE_CHECKING

import zcore.dice as core
from zombicide._engine.arguments import safe_repr, whole_number
from zombicide._engine.setups import Setup
from zombicide.errors import ZombicideError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["at_least", "hit_odds", "roll"]


def hit_odds(dice: int, accuracy: int) -> tuple[float, ...]:
    """The probability of each number of hits, from none to ``dice``.

    >>> hit_odds(2, 4)
    (0.25, 0.5, 0.25)
    """
    odds: tuple[float, ...] = core.hit_odds(*_checked(dice, accuracy))
    return odds


def at_least(hits: int, dice: int, accuracy: int) -> float:
    """The probability of this many hits or more.

    >>> at_least(1, dice=2, accuracy=4)
    0.75
    """
    odds = hit_odds(dice, accuracy)
    return min(math.fsum(odds[hits:]), 1.0) if whole_number("hits", hits, 0, 2**31 - 1) else 1.0


def roll(
    dice: int,
    accuracy: int,
    size: int | tuple[int, ...] | None = None,
    *,
    seed: int | None = None,
    out: NDArray[np.int32] | None = None,
) -> NDArray[np.int32]:
    """Throws the dice many times, without the GIL, and returns the hits of each throw as an ``int32`` array.

    :param size: The length or the shape of the array.
    :param seed: Any integer; it gives the same throws on every platform. By default one is drawn.
    :param out: A writable, contiguous ``int32`` array to fill, in place of ``size``.
    """
    import numpy as np  # Most programs never need it, and it is slow to load.

    checked, bits = _checked(dice, accuracy), int.from_bytes(os.urandom(8)) if seed is None else Setup.seed_bits(seed)
    lengths = () if size is None else size if isinstance(size, tuple) else (size,)
    shape = tuple(whole_number("size", length, 0, 2**63 - 1) for length in lengths)
    if out is None:
        if size is None:
            raise ZombicideError("give size, the number of throws, or an array as out")
        try:
            out = np.empty(shape, np.int32)
        except (ValueError, MemoryError):
            raise ZombicideError(f"an array of size {safe_repr(size)} does not fit into memory") from None
    elif not (isinstance(out, np.ndarray) and out.dtype == np.int32 and out.flags.carray):
        raise ZombicideError("out must be a writable, contiguous int32 array")
    elif size is not None and out.shape != shape:
        raise ZombicideError(f"out has the shape {out.shape}, but size asks for {shape}")
    core.roll_many(*checked, bits, np.asarray(out).reshape(-1))
    return out


def _checked(dice: object, accuracy: object) -> tuple[int, int]:
    return whole_number("dice", dice, 0, core.MOST_DICE), whole_number("accuracy", accuracy, 1, 6)
