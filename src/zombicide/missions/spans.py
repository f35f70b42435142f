"""Arithmetic on sets of whole numbers, each kept as a few ranges. A result may hold too many numbers, never too few."""

from collections.abc import Iterable
from itertools import product

from zombicide._text.english import joined
from zombicide.content.limits import MAX_VALUE

#: The least and the greatest number of a range.
Span = tuple[int, int]
#: Ranges in order, with gaps between them.
Spans = tuple[Span, ...]

ZERO: Spans = ((0, 0),)
ANY_COUNT: Spans = ((0, MAX_VALUE),)
ANY_NUMBER: Spans = ((-MAX_VALUE, MAX_VALUE),)
_MOST_SPANS = 8


def merged(spans: Iterable[Span]) -> Spans:
    found: list[Span] = []
    for least, most in sorted((_bounded(least), _bounded(most)) for least, most in spans):
        if found and least <= found[-1][1] + 1:
            found[-1] = found[-1][0], max(most, found[-1][1])
        else:
            found.append((least, most))
    return tuple(found) if len(found) <= _MOST_SPANS else ((found[0][0], found[-1][1]),)


def _bounded(number: int) -> int:
    return max(-MAX_VALUE, min(number, MAX_VALUE))


def between(least: int, most: int) -> Spans:
    return ((_bounded(least), _bounded(most)),)


def ends(spans: Spans) -> Span:
    return spans[0][0], spans[-1][1]


def can_be_true(spans: Spans) -> bool:
    return spans != ZERO


def can_be_false(spans: Spans) -> bool:
    return any(least <= 0 <= most for least, most in spans)


def truth(can_hold: bool, can_fail: bool) -> Span:
    return int(not can_fail), int(can_hold)


def widened(before: Spans, after: Spans) -> Spans:
    """For a set that keeps growing: it loses its gaps, and each end that has moved goes to the limit."""
    (was_least, was_most), (least, most) = ends(before), ends(after)
    return between(-MAX_VALUE if least < was_least else least, MAX_VALUE if most > was_most else most)


def combined(op: str, left: Spans, right: Spans) -> Spans:
    """The results of an operator of arithmetic or comparison, or of ``min`` or ``max``."""
    return merged(_combined(op, one, other) for one, other in product(left, right))


def _combined(op: str, left: Span, right: Span) -> Span:
    (a, b), (c, d) = left, right
    match op:
        case "add":
            return a + c, b + d
        case "subtract":
            return a - d, b - c
        case "multiply":
            return _around(x * y for x, y in product(left, right))
        case "divide" if c > 0 or d < 0:
            return _around(x // y for x, y in product(left, right))
        case "divide":
            return -max(-a, b), max(-a, b)
        case "remainder" if a == b and c == d != 0:
            return a % c, a % c
        case "remainder":
            return min(0, c + 1), max(0, d - 1)
        case "min":
            return min(a, c), min(b, d)
        case "max":
            return max(a, c), max(b, d)
        case "equal":
            return truth(a <= d and c <= b, not a == b == c == d)
        case "unequal":
            return truth(not a == b == c == d, a <= d and c <= b)
        case "less":
            return truth(a < d, b >= c)
        case "at_most":
            return truth(a <= d, b > c)
    return _combined({"more": "less", "at_least": "at_most"}[op], right, left)


def _around(numbers: Iterable[int]) -> Span:
    found = sorted(numbers)
    return found[0], found[-1]


def in_words(spans: Spans) -> str:
    def words(least: int, most: int) -> str:
        if least == most:
            return str(least)
        return (
            f"{least} or more"
            if most == MAX_VALUE
            else f"{most} or less"
            if least == -MAX_VALUE
            else f"{least} to {most}"
        )

    return joined([words(*span) for span in spans], "or")
