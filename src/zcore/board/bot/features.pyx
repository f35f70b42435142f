"""The tables by which counts and distances become features, and the features' names."""

from math import isqrt

from libc.string cimport memset

for _count in range(256):
    ROOTS[_count] = isqrt(ONE * ONE * _count)
for _count in range(FARTHEST):
    NEARNESS[_count] = max(3 * ONE - isqrt(64 * _count), 2)


def _labels(row, prefix=""):
    for name, value in row.items() if isinstance(row, dict) else enumerate(row):
        yield from [f"{prefix}{name}"] if isinstance(value, int) else _labels(value, f"{prefix}{name}_")


def feature_names():
    """Those of a situation, and those of an action."""
    cdef Situation situation
    cdef Answer answer
    memset(&situation, 0, sizeof(situation))
    memset(&answer, 0, sizeof(answer))
    return tuple(_labels(situation)), tuple(_labels(answer))
