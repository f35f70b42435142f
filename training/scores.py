"""What both kinds of lesson share."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

#: Each round takes this share of the chance of a win from the score, so that haste pays.
DELAY = 0.02
#: Lower ratings are those of pointless actions, and of the padding.
POINTLESS = -1e3

Floats = NDArray[np.float32]


def spread_of(scores: Floats) -> Floats:
    """Near 0 or 1 a score moves little. Unless gains are divided by this, games that look lost or won teach nothing."""
    return scores * (1 - scores) + 0.08


def joined(parts: Sequence[Sequence[np.ndarray]]) -> Iterator[np.ndarray]:
    return map(np.concatenate, zip(*parts, strict=True))
