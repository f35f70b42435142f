"""The renderer's text at a terminal, whole or cut down to the rows around a zone."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.text import Text

from zombicide import render
from zombicide._board.game import Game
from zombicide._words import Words
from zombicide.render.lines import MIN_WIDTH, printed
from zombicide.render.scene import Scene
from zombicide.render.text_map import text_map

_WALLS = "│─┘┐┤└┌├┴┬┼░"
_STAND_INS = dict(zip(f"{_WALLS}·█★♪Ø□…\N{MULTIPLICATION SIGN}", "|-+++++++++:.=*~O%.x", strict=True))


class MapParts(NamedTuple):
    heading: list[Text]
    rows: list[Text]
    legend: list[Text]
    #: The goals, and whatever else stands below the legend.
    notes: list[Text]
    #: The index of the row that holds the name of the zone asked for.
    focus: int


def draw_map(subject: Any, console: Console, words: Words | str = "en", player: int | None = None) -> Text:
    """A mission, or a game of either kind as that seat sees it."""
    return _encodable(render.text(subject, color=True, width=console.width, language=words, player=player), console)


def map_parts(game: Game, console: Console, words: Words, zone: str) -> MapParts:
    drawn = text_map(Scene(game, words), max(console.width, MIN_WIDTH))
    heading, rows, legend, notes = ([_encodable(printed(line, True), console) for line in part] for part in drawn)
    matches = [_letters_named(printed(line, False), zone) for line in drawn.board]
    return MapParts(heading, rows, legend, notes, matches.index(max(matches)))


def _letters_named(row: str, zone: str) -> int:
    """How much of the zone's name a row holds as one word. A long name is broken over several rows."""
    return max((len(word) for word in re.split(f"[ ·█/#{_WALLS}]", row) if zone.startswith(word)), default=0)


def window(rows: Sequence[Text], focus: int, size: int) -> range:
    """The indices of ``size`` rows, centered as far as possible on the zone whose name is in row ``focus``."""
    start = max(min(focus + 1 - size // 2, len(rows) - size), 0)
    return range(start, min(start + size, len(rows)))


def height_of(console: Console, *parts: RenderableType) -> int:
    """The number of rows that the parts take when printed."""
    return sum(len(console.render_lines(part, pad=False)) for part in parts)


def _encodable(drawn: str, console: Console) -> Text:
    """Replaces each character that the terminal cannot encode with one of the same width."""
    lacking = [letter for letter in set(drawn) if not letter.encode(console.encoding, "ignore")]
    drawn = drawn.translate({ord(letter): _STAND_INS.get(letter, "?" * cell_len(letter)) for letter in lacking})
    # The only escape codes are the renderer's own, since no name can hold one.
    return Text.from_ansi(drawn, no_wrap=True)
