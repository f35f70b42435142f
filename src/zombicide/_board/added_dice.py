"""How the dice that sixes add can fall. Each is thrown again for as long as it shows 6, which has no end.

Such a die gives a run of sixes and then one other face. The runs' total length and the misses among those last faces
are independent, and nothing else matters, so a preview plays one fall for each pair of the two.
"""

from collections.abc import Iterator
from math import comb

#: All longer runs together are less likely than this.
_TOO_RARE = 1e-10


def last_hits(dice: int, accuracy: int) -> Iterator[tuple[int, float]]:
    """Each number of hits among the faces that end the runs, with its probability."""
    hit = (6 - accuracy) / 5
    for hits in range(dice + 1 if hit else 1):
        yield hits, comb(dice, hits) * hit**hits * (1 - hit) ** (dice - hits)


def further_sixes(dice: int, most: int) -> list[float]:
    """The probability of each total length of the runs, up to ``most``. The last stands for all greater ones too."""
    chances: list[float] = []
    rest = 1.0
    for sixes in range(most):
        chance = comb(dice + sixes - 1, sixes) * (5 / 6) ** dice / 6**sixes
        if rest - chance < _TOO_RARE:
            break
        chances.append(chance)
        rest -= chance
    return [*chances, rest]
