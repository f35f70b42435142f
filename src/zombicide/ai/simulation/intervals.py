"""95% intervals of win rates, and of their differences."""

from collections import Counter
from collections.abc import Mapping
from math import sqrt

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many standard deviations


def wilson_interval(wins: float, games: float) -> tuple[float, float]:
    if not games:
        return 0.0, 1.0
    middle, margin = wins + _Z**2 / 2, _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    low, high = (middle - margin) / (games + _Z**2), (middle + margin) / (games + _Z**2)
    return low if wins else 0.0, high if wins < games else 1.0


def win_rate(seeds_by_wins: Mapping[int, int], tries: int) -> tuple[float, tuple[float, float]]:
    """The rate and its interval, from the number of seeds with each count of wins in so many tries a seed.

    Tries with one seed are not independent. So Wilson's interval is given the number of independent tries that would
    vary as much as the seeds do, which with one try a seed is the number of seeds.
    """
    seeds, wins, spread = _moments(seeds_by_wins)
    total = seeds * tries
    if wins in (0, total):
        independent: float = seeds
    else:
        independent = min(total, seeds * wins * (total - wins) / spread) if spread else total
    rate = wins / max(total, 1)
    return rate, wilson_interval(rate * independent, independent)


def paired_difference(seeds_by_wins: Mapping[tuple[int, int], int], tries: int) -> tuple[float, tuple[float, float]]:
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

    (rate, (low, high)), (other, (other_low, other_high)) = win_rate(firsts, tries), win_rate(seconds, tries)
    difference = (wins - other_wins) / max(seeds * tries, 1)
    below, above = margin(rate - low, other_high - other), margin(high - rate, other - other_low)
    return difference, (max(difference - below, -1.0), min(difference + above, 1.0))


def _moments(seeds_by_wins: Mapping[int, int]) -> tuple[int, int, int]:
    """The seeds, the wins, and the variance times the square of the seeds: whole numbers, equal in any order."""
    seeds, wins, squares = (sum(won**power * count for won, count in seeds_by_wins.items()) for power in range(3))
    return seeds, wins, seeds * squares - wins**2
