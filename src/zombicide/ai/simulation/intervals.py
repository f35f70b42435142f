"""95% intervals of win rates and of differences, and correlations."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from operator import add, mul
from typing import NamedTuple

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many standard deviations


def wilson_interval(wins: float, games: float) -> tuple[float, float]:
    if not games:
        return 0.0, 1.0
    middle, margin = wins + _Z**2 / 2, _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    low, high = (middle - margin) / (games + _Z**2), (middle + margin) / (games + _Z**2)
    return low if wins else 0.0, high if wins < games else 1.0


def win_rate(seeds_by_wins: Mapping[int, int], tries: int, missions: int = 1) -> tuple[float, tuple[float, float]]:
    """The rate and its interval, from the number of seeds with each count of wins in so many tries a mission.

    Tries with one seed are not independent. So Wilson's interval is given the number of independent tries that would
    vary as much as the seeds do, which with one try a seed is the number of seeds.
    """
    seeds, wins, spread = _moments(seeds_by_wins)
    total = seeds * tries * missions
    if wins in (0, total):
        independent: float = seeds * missions
    else:
        independent = min(total, seeds * wins * (total - wins) / spread) if spread else total
    rate = wins / max(total, 1)
    return rate, wilson_interval(rate * independent, independent)


def paired_difference(
    seeds_by_wins: Mapping[tuple[int, int], int], tries: int, missions: int = 1
) -> tuple[float, tuple[float, float]]:
    """The first's win rate less the second's, and its interval, from the number of seeds with each pair of counts.

    This is Newcombe's method for paired data: it combines the two Wilson intervals, allowing for their correlation.
    """
    firsts: Counter[int] = Counter()
    seconds: Counter[int] = Counter()
    for (first, second), count in seeds_by_wins.items():
        firsts[first] += count
        seconds[second] += count
    (seeds, wins, spread), (_, other_wins, other_spread) = _moments(firsts), _moments(seconds)
    covariance: float = seeds * sum(a * b * count for (a, b), count in seeds_by_wins.items()) - wins * other_wins
    if covariance > 0:  # Without this correction, agents that have always agreed could get an interval of no width.
        covariance = max(covariance - seeds / 2, 0)
    correlation = covariance / sqrt(spread * other_spread) if covariance else 0

    def margin(one: float, other: float) -> float:
        return sqrt(max(one**2 + other**2 - 2 * correlation * one * other, 0))

    (rate, (low, high)), (other, (other_low, other_high)) = (
        win_rate(each, tries, missions) for each in (firsts, seconds)
    )
    difference = (wins - other_wins) / max(seeds * tries * missions, 1)
    below, above = margin(rate - low, other_high - other), margin(high - rate, other - other_low)
    return difference, (max(difference - below, -1.0), min(difference + above, 1.0))


def _moments(seeds_by_wins: Mapping[int, int]) -> tuple[int, int, int]:
    """The seeds, the wins, and the variance times the square of the seeds: whole numbers, equal in any order."""
    seeds, wins, squares = (sum(won**power * count for won, count in seeds_by_wins.items()) for power in range(3))
    return seeds, wins, seeds * squares - wins**2


class PairedSums(NamedTuple):
    """Sums over pairs of whole numbers, (a, b)."""

    n: int = 0
    a: int = 0
    b: int = 0
    aa: int = 0
    bb: int = 0
    ab: int = 0

    @classmethod
    def of(cls, a: Sequence[int], b: Sequence[int]) -> "PairedSums":
        return cls(len(a), sum(a), sum(b), sum(map(mul, a, a)), sum(map(mul, b, b)), sum(map(mul, a, b)))

    def plus(self, other: "PairedSums") -> "PairedSums":
        return PairedSums(*map(add, self, other))

    def spreads(self) -> tuple[int, int, int]:
        """The two variances and the covariance, times the square of ``n``."""
        return self.n * self.aa - self.a**2, self.n * self.bb - self.b**2, self.n * self.ab - self.a * self.b

    def difference(self, scale: int) -> tuple[float, tuple[float, float]]:
        """The mean of ``(a - b) / scale``, which lies from -1 to 1, and its interval by Student's t."""
        mean = (self.a - self.b) / max(self.n * scale, 1)
        if self.n < 2:
            return mean, (-1.0, 1.0)
        of_a, of_b, shared = self.spreads()
        margin = _student(self.n - 1) * sqrt((of_a + of_b - 2 * shared) / (self.n - 1)) / (self.n * scale)
        return mean, (max(mean - margin, -1.0), min(mean + margin, 1.0))


def _student(freedom: int) -> float:
    """What takes the place of ``_Z`` with so many degrees of freedom, to within 1%: Cornish and Fisher's series."""
    if freedom < 3:
        return 12.706 if freedom == 1 else 4.303
    return _Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3


def correlation_within(groups: Iterable[PairedSums]) -> float | None:
    """Pearson's, about the means of each group, so that groups which differ add none. None if a or b never varies."""
    of_a, of_b, shared = map(sum, zip(*(group.spreads() for group in groups), strict=True))
    return max(-1.0, min(shared / sqrt(of_a * of_b), 1.0)) if of_a and of_b else None
