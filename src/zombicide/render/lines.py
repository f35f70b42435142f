"""Lines of styled text for a terminal."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from zombicide.render.lettering import break_lines, chopped, columns, flow, unbreakable_pieces

MIN_WIDTH = 20  # in columns

# Styles are the parameters of an ANSI "select graphic rendition" code.
FAINT, BOLD = "2", "1"


class Word(NamedTuple):
    text: str
    style: str = ""


Line = list[Word]


def line_width(line: Iterable[Word]) -> int:
    return sum(columns(word.text) for word in line)


def packed(words: Iterable[Word], width: int, gap: int = 1) -> list[Line]:
    """Signs and names as lines, with spaces between them. Only one that is too long for a line is broken."""
    pieces = [[Word(piece, word.style)] for word in words for piece in chopped(word.text, width)]
    return side_by_side(pieces, width, gap)


def side_by_side(pieces: Sequence[Line], width: int, gap: int) -> list[Line]:
    """As many pieces to a line as fit."""
    rows = flow(list(map(line_width, pieces)), width, gap)
    return [[word for piece in pieces[row] for word in (Word(" " * gap), *piece)][1:] for row in rows]


def paragraph(phrases: Iterable[Word], width: int) -> list[Line]:
    """Running text as lines, with spaces between the phrases."""
    pieces = [Word(piece, phrase.style) for phrase in phrases for piece in unbreakable_pieces(phrase.text, width)]
    lines = [pieces[row] for row in break_lines([piece.text for piece in pieces], width)]
    return [[*line[:-1], Word(line[-1].text.rstrip(" "), line[-1].style)] for line in lines]


def printed(line: Line, color: bool) -> str:
    runs = [(style, "".join(word.text for word in run)) for style, run in groupby(line, lambda word: word.style)]
    return "".join(f"\x1b[{style}m{run}\x1b[0m" if color and style else run for style, run in runs).rstrip(" ")
