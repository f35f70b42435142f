"""Marks the tiles on the SVG picture, so that a real table can be laid out from it."""

from collections.abc import Iterator, Sequence
from itertools import product

from zombicide._text.messages import Message, message
from zombicide.missions.maps import PlacedTile
from zombicide.render import art
from zombicide.render.art import TOKEN, Box, Token, number, tag
from zombicide.render.translator import Translator

_COLOR = "#6a1fb0"
# In pixels. A border lies inside its tile, so that it shows beside a wall, and beside the next tile's border.
_INSET, _BORDER, _TOP_EDGE = 3.5, 2, 7
#: How far into a tile its border reaches.
BORDER_DEPTH = _INSET + _TOP_EDGE + 2
_PLACES = 16  # along each side of a tile, at which its label is tried


def tile_borders(tiles: Sequence[PlacedTile], scale: float) -> Iterator[str]:
    """Each tile's outline, with a thick line along the edge that was its top before it was turned."""
    for tile in tiles:
        x0, y0, x1, y1 = _box(tile, scale)
        half = (x1 - x0) / 2 - _INSET
        place = f"translate({number((x0 + x1) / 2)} {number((y0 + y1) / 2)}) rotate({tile.turn})"
        yield tag(
            "g",
            _border((-half, -half, half, half)),
            transform=place,
            class_="tile",
            data_face=tile.face,
            data_turn=tile.turn,
        )


def tile_labels(tiles: Sequence[PlacedTile], scale: float, taken: Sequence[Box], words: Translator) -> Iterator[str]:
    """A label with each tile's face and turn, placed near its middle where it covers the least of ``taken``."""
    for tile in tiles:
        inside = art.grown(_box(tile, scale), -BORDER_DEPTH)
        # Room is kept for the arrow and the turn, so that only a long face is cut.
        face = art.fitted(tile.face, 17, inside[2] - inside[0] - 100)
        name = words.say(message("{face} · {degrees}°", face=face, degrees=tile.turn)) if tile.turn else face
        label = _label(name, tile.turn)
        yield label.at(*_clearest_place(label, inside, [box for box in taken if _overlap(box, inside)]))


def tile_legend() -> Iterator[tuple[Token, Message]]:
    yield _label("", 0), message("a tile's face, and how far it is turned clockwise")
    yield Token(40, _border((1, 2, 39, 28))), message("the tile's top edge, where its arrow points")


def _border(box: Box) -> str:
    """It is pale, so that it is not taken for a wall."""
    x0, y0, x1, _ = box
    outline = art.rectangle(box, fill="none", stroke=_COLOR, stroke_width=_BORDER, opacity=0.4)
    return outline + art.rectangle((x0, y0, x1, y0 + _TOP_EDGE), fill=_COLOR, opacity=0.6)


def _box(tile: PlacedTile, scale: float) -> Box:
    x0, y0, x1, y1 = tile.rectangle
    return x0 * scale, y0 * scale, x1 * scale, y1 * scale


def _label(name: str, turn: int) -> Token:
    """The text stays upright, and the arrow turns with the tile."""
    width = TOKEN + (art.text_width(name, 17) + 10 if name else 0)
    arrow = tag("path", d="M0-11l9 11h-5.5v10h-7v-10h-5.5z", fill=art.WHITE, transform=f"rotate({turn})")
    caption = art.centered(name, (TOKEN + width - 6) / 2, 17, art.WHITE) if name else ""
    return Token(width, art.plate(width, _COLOR, 4) + Token(0, arrow).at(TOKEN / 2, TOKEN / 2) + caption)


def _clearest_place(label: Token, inside: Box, taken: Sequence[Box]) -> tuple[float, float]:
    """The top left corner for a label."""
    x0, y0, x1, y1 = inside
    shares = [step / _PLACES for step in range(_PLACES + 1)]
    best, least = (x0, y0), float("inf")
    for across, down in sorted(product(shares, shares), key=lambda at: (at[0] - 0.5) ** 2 + (at[1] - 0.5) ** 2):
        x, y = x0 + across * (x1 - x0 - label.width), y0 + down * (y1 - y0 - TOKEN)
        wanted = art.grown((x, y, x + label.width, y + TOKEN), 3)
        if (covered := sum(_overlap(wanted, box) for box in taken)) < least:
            best, least = (x, y), covered
        if not least:
            break
    return best


def _overlap(one: Box, other: Box) -> float:
    """The area that two boxes share."""
    width, height = (min(one[axis + 2], other[axis + 2]) - max(one[axis], other[axis]) for axis in (0, 1))
    return max(width, 0) * max(height, 0)
