"""Tile faces. Coordinates are percent of a side, x to the right and y down."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Annotated, Literal

from msgspec import Meta

from zombicide._files import FrozenDict, Table, named
from zombicide._util.names import Names, fold
from zombicide.errors import ZombicideError

SIDE = 100
#: Where the crossings cut a street into corner, middle and corner.
CUTS = (0, 30, 70, SIDE)
#: The middle piece of each side, as a column and a row of the tile's three by three pieces.
MIDDLES = {"N": (1, 0), "E": (2, 1), "S": (1, 2), "W": (0, 1)}
CORNERS = {"NE": (2, 0), "SE": (2, 2), "SW": (0, 2), "NW": (0, 0)}
PIECES = MIDDLES | CORNERS

Side = Literal["N", "E", "S", "W"]
Corner = Literal["NE", "SE", "SW", "NW"]
Label = Annotated[str, named("label")]
Rooms = Annotated[tuple[Label, ...], Meta(max_length=16)]
Percent = Annotated[int, Meta(ge=0, le=SIDE)]
Rectangle = tuple[int, int, int, int]
Shape = Annotated[tuple[tuple[Percent, Percent, Percent, Percent], ...], Meta(min_length=1, max_length=6)]


class Gap(Table, frozen=True, kw_only=True):
    """A gap in a tile's border. It is an opening where it meets a gap of the next tile."""

    side: Side
    room: Label
    #: Where it begins and ends along that side.
    span: tuple[Percent, Percent]


class Tile(Table, frozen=True, kw_only=True):
    """A tile face. What is neither street nor room is solid."""

    #: The sides that a street runs along.
    streets: Annotated[tuple[Side, ...], Meta(max_length=4)] = ()
    #: The street whose middle piece has the manhole.
    manhole: Side | None = None
    #: Each room's rectangles, as ``(x0, y0, x1, y1)``.
    rooms: Annotated[Mapping[Label, Shape], Meta(max_length=16)] = FrozenDict()
    openings: Annotated[tuple[tuple[Label, Label], ...], Meta(max_length=64)] = ()
    gaps: Annotated[tuple[Gap, ...], Meta(max_length=32)] = ()
    #: Corner pieces of street that belong to none of its sides.
    corners: Annotated[tuple[Corner, ...], Meta(max_length=4)] = ()
    dark: Rooms = ()
    #: Each joins a room to a piece of street: a corner, or the middle of a side.
    doors: Annotated[tuple[tuple[Label, Literal[Side, Corner]], ...], Meta(max_length=16)] = ()
    #: The rooms that are marked for those tokens.
    objectives: Rooms = ()
    crates: Rooms = ()


def street_pieces(tile: Tile) -> dict[tuple[int, int], Rectangle]:
    """The pieces of street on a face, by their column and row."""
    pieces = [CORNERS[corner] for corner in tile.corners]
    for side in tile.streets:
        x, y = MIDDLES[side]
        pieces += [(along, y) if x == 1 else (x, along) for along in range(3)]
    return {(x, y): (CUTS[x], CUTS[y], CUTS[x + 1], CUTS[y + 1]) for x, y in pieces}


def gap_line(gap: Gap) -> Rectangle:
    """A gap as a rectangle of no thickness."""
    start, end = gap.span
    across = 0 if gap.side in "NW" else SIDE
    return (start, across, end, across) if gap.side in "NS" else (across, start, across, end)


def tile_faults(tile: Tile) -> Iterator[str]:
    """All that makes a face impossible."""
    if not street_pieces(tile) and not tile.rooms:
        yield "a tile needs a street or a room"
    if tile.manhole and tile.manhole not in tile.streets:
        yield f"the manhole is on side {tile.manhole}, which has no street"
    if len(set(map(fold, tile.rooms))) < len(tile.rooms):
        yield "two rooms have names that differ only in spelling"
    shapes = {f"room {name}": shape for name, shape in tile.rooms.items()}
    for name, shape in shapes.items():
        if any(x0 >= x1 or y0 >= y1 for x0, y0, x1, y1 in shape):
            yield f"{name} has an empty rectangle; each is [left, top, right, bottom]"
        elif not _in_one_piece(shape):
            yield f"{name} is in two pieces"
    shapes["the street"] = tuple(street_pieces(tile).values())
    for one, other in combinations(shapes, 2):
        if any(min(_overlap(a, b)) > 0 for a in shapes[one] for b in shapes[other]):
            yield f"{one} overlaps {other}"
    room = Names("room", tile.rooms)
    try:
        for one, other in tile.openings:
            first, second = tile.rooms[room(one)], tile.rooms[room(other)]
            if first == second or not any(_touch(a, b) for a in first for b in second):
                yield f"an opening joins {one} and {other}, which are not two rooms that touch"
        for gap in tile.gaps:
            line, length = gap_line(gap), gap.span[1] - gap.span[0]
            covered = sum(max(_overlap(line, each)) for each in tile.rooms[room(gap.room)] if _touch(line, each))
            if not 0 < length <= covered:
                yield f"the gap {list(gap.span)} on side {gap.side} does not lie along room {gap.room}"
        for name, piece in tile.doors:
            street = street_pieces(tile).get(PIECES[piece])
            if not any(street and _touch(street, each) for each in tile.rooms[room(name)]):
                yield f"a door joins room {name} to {piece}, which is no piece of street beside it"
        if len({(room(name), piece) for name, piece in tile.doors}) < len(tile.doors):
            yield "a door is listed twice"
        for name in (*tile.dark, *tile.objectives, *tile.crates):
            room(name)
    except ZombicideError as error:
        yield str(error)


def _overlap(a: Rectangle, b: Rectangle) -> tuple[int, int]:
    return min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])


def _touch(a: Rectangle, b: Rectangle) -> bool:
    overlap = _overlap(a, b)
    return min(overlap) >= 0 and max(overlap) > 0


def _in_one_piece(shape: tuple[Rectangle, ...]) -> bool:
    joined = [shape[0]]
    for rectangle in joined:
        joined += [other for other in shape if other not in joined and _touch(rectangle, other)]
    return set(joined) == set(shape)
