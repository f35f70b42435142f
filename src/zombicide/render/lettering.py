"""Measures and fits text in any script, in the columns of a terminal."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import count


def _columns(character: str) -> int:
    # Korean vowels and finals are letters, but they join the syllable before them.
    if unicodedata.category(character) in ("Mn", "Me", "Cf") or "\u1160" <= character <= "\u11ff":
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def columns(text: str) -> int:
    """The width of a text. A Chinese character takes two columns, and an accent none."""
    return len(text) if text.isascii() else sum(map(_columns, text))


def letters(text: str) -> list[str]:
    """The characters of a text, each with the accents that sit on it."""
    found: list[str] = []
    for character in text:
        if _columns(character):
            found.append(character)
        elif found:
            found[-1] += character
        else:
            found.append(f"\u25cc{character}")  # the usual seat for an accent without a letter
    return found


def chopped(text: str, width: int) -> list[str]:
    """A text in pieces no wider than ``width``."""
    pieces = [""]
    for letter in letters(text):
        if pieces[-1] and columns(pieces[-1] + letter) > width:
            pieces.append("")
        pieces[-1] += letter
    return pieces


def shortened(text: str, width: int) -> str:
    """A text without as much of its middle as it must lose. Names tend to differ at their ends."""
    if columns(text) <= width:
        return text
    head = chopped(text, width // 2)[0]
    tail = letters(text)[-width:]
    while tail and columns(head + "".join(tail)) >= width:
        del tail[0]
    return f"{head}…{''.join(tail)}"


def initials(names: Iterable[str]) -> list[str]:
    """A different tag of two columns or so for each name."""
    tags: list[str] = []
    for name in names:
        first, *rest = letters(name.replace(" ", ""))
        choices = [first + letter for letter in rest or [""]] if columns(first) == 1 else [first, *rest]
        fresh = [tag for tag in choices if tag not in tags and columns(tag) <= 2]
        tags.append(fresh[0] if fresh else next(str(number) for number in count(1) if str(number) not in tags))
    return tags


def flow(widths: Sequence[float], room: float, gap: float) -> list[slice]:
    """Breaks a run of things into rows that fit, and gives the slice that each row takes."""
    rows, start, used = [], 0, -gap
    for place, width in enumerate(widths):
        if place > start and used + gap + width > room:
            rows.append(slice(start, place))
            start, used = place, -gap
        used += gap + width
    return [*rows, slice(start, len(widths))] if widths else []
