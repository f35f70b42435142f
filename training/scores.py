"""What both kinds of lesson share."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

#: Each round takes this share of the chance of a win from the score, so that haste pays.
DELAY = 0.02
#: Lower ratings are those of pointless actions, and of the padding.
POINTLESS = -1e3

Floats = NDArray[np.float32]


class Outcomes(NamedTuple):
    """Groups of positions, and what their scores and chances of a win should have been; NaN for no position."""

    situations: NDArray[np.uint8]
    targets: Floats


def spread_of(scores: Floats) -> Floats:
    """Near 0 or 1 a score moves little. Unless gains are divided by this, games that look lost or won teach nothing."""
    return scores * (1 - scores) + 0.08


def joined(parts: Sequence[Sequence[np.ndarray]]) -> Iterator[np.ndarray]:
    return map(np.concatenate, zip(*parts, strict=True))
