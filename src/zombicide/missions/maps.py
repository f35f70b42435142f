"""Reads the two kinds of map into one map of cells."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby, product
from typing import NamedTuple

from msgspec import Struct

from zombicide._files import Problems
from zombicide._util.names import Names, fold, label, printable
from zombicide.content.limits import MAX_ZONES
from zombicide.content.tiles import MIDDLES, PIECES, SIDE, Rectangle, Tile, gap_line, street_pieces
from zombicide.errors import ZombicideError
from zombicide.missions.format import Door, Manhole, Objective

SOLID = -1
#: The side of a grid cell, in the units of a tile, whose streets are 30 to 60 across.
CELL = 40
MAX_SIDE = 5000
MAX_CELLS = 50_000
MAX_TILE_PLACES = 4096
#: Two border gaps make an opening when they overlap by this much.
LEAST_OVERLAP = 3


class PlacedTile(Struct, frozen=True, kw_only=True):
    """A tile as it lies on the table."""

    face: str
    #: Its place, counted from 0 at the top left.
    column: int
    row: int
    #: In degrees clockwise: 0, 90, 180 or 270.
    turn: int
    #: What it covers, as ``(x0, y0, x1, y1)``.
    rectangle: Rectangle


class CellMap(NamedTuple):
    """A map cut into cells. Equal rows and columns are kept once, so cells differ in size."""

    #: The map as its author would write it cleanly.
    text: str
    #: The zones, in board order.
    names: list[str]
    #: Each cell's zone, or ``SOLID``, row by row.
    cells: list[tuple[int, ...]]
    #: Where the columns and the rows begin, and where the last ends.
    xs: list[int]
    ys: list[int]
    # What tiles bring with them.
    rooms: frozenset[str] = frozenset()
    openings: tuple[tuple[str, str], ...] = ()
    manholes: tuple[Manhole, ...] = ()
    tiles: tuple[PlacedTile, ...] = ()
    dark: frozenset[str] = frozenset()
    doors: tuple[Door, ...] = ()
    objectives: tuple[Objective, ...] = ()
    crates: tuple[str, ...] = ()


def read_grid(text: str, problems: Problems) -> CellMap:
    """The cells of a grid of zone labels. Raises if there is no making sense of it."""
    words = _rows(text)
    written = dict.fromkeys(word for row in words for word in row)
    _check_zone_count(sum(1 for word in written if word.strip(".")))
    names: dict[str, int] = {}
    index = {word: SOLID if _is_solid(word) else names.setdefault(label(word), len(names)) for word in written}
    _check_names(list(names))
    rows, ys = _merge_equal_lines(tuple(map(index.__getitem__, row)) for row in words)
    columns, xs = _merge_equal_lines(zip(*rows, strict=True))
    _check_cell_count(len(columns), len(rows))
    spelling = [*names, "."]
    clean = {word: spelling[zone] for word, zone in index.items()}
    cell_map = CellMap(_grid_text(words, clean), list(names), list(zip(*columns, strict=True)), xs, ys)
    for zone in _scattered(cell_map.cells):
        problems.add("board.grid", f"the zone '{spelling[zone]}' is in two pieces; its cells must touch along an edge")
    return cell_map


def read_tiles(
    text: str, faces: Mapping[str, Tile], problems: Problems, hint: Callable[[str], str] = lambda face: ""
) -> CellMap | None:
    """The cells of a layout of tiles, or None if some cannot be laid. Raises if there is no making sense of it.

    ``hint`` gives the end of a complaint about an unknown face.
    """
    words = _rows(text)
    if (places := len(words) * len(words[0])) > MAX_TILE_PLACES:
        raise ZombicideError(f"{places} tiles and holes make too many zones; the limit is {MAX_ZONES} zones")
    face_named = Names("tile", faces)
    written = dict.fromkeys(word for row in words for word in row if not _is_solid(word))
    placed = {}
    for word in written:
        with problems.at("board.tiles"):
            placed[word] = _face_and_turns(word, face_named, hint)
    if len(placed) < len(written):
        return None
    layout = _Layout()
    for row, column in product(range(len(words)), range(len(words[0]))):
        if (word := words[row][column]) in placed:
            face, turns = placed[word]
            layout.place(face, faces[face], turns, column, row)
            _check_zone_count(len(layout.shapes))
    clean = {word: f"{face}:{90 * turns}" if turns else face for word, (face, turns) in placed.items()}
    return layout.cell_map(_grid_text(words, clean), len(words[0]), len(words))


class _Layout:
    """Tiles laid side by side."""

    def __init__(self) -> None:
        self.shapes: dict[str, list[Rectangle]] = {}
        self.rooms: set[str] = set()
        self.openings: list[tuple[str, str]] = []
        self.manholes: list[tuple[str, set[str]]] = []
        self.dark: set[str] = set()
        self.doors: list[Door] = []
        self.objectives: list[Objective] = []
        self.crates: list[str] = []
        self.uses: Counter[str] = Counter()
        self.tiles: list[PlacedTile] = []
        #: The gaps met so far on each border between two tiles.
        self.gaps: dict[Rectangle, list[tuple[str, Rectangle]]] = {}

    def place(self, face: str, tile: Tile, turns: int, column: int, row: int) -> None:
        def moved(rectangle: Rectangle) -> Rectangle:
            x0, y0, x1, y1 = _turned(rectangle, turns, SIDE)
            return x0 + column * SIDE, y0 + row * SIDE, x1 + column * SIDE, y1 + row * SIDE

        def street(piece: tuple[int, int]) -> str:
            x, y, _, _ = _turned((*piece, *piece), turns, 2)
            return f"{_letters(2 * column + x)}{2 * row + y + 1}"

        self.tiles.append(
            PlacedTile(face=face, column=column, row=row, turn=90 * turns, rectangle=moved((0, 0, SIDE, SIDE)))
        )
        self.uses[face] += 1
        prefix = face if self.uses[face] == 1 else f"{face}_{self.uses[face]}"
        rooms = {fold(room): label(f"{prefix}.{room}") for room in tile.rooms}
        for name, shape in zip(rooms.values(), tile.rooms.values(), strict=True):
            if name in self.shapes:
                raise ZombicideError(f"two tiles both have a room named '{name}'; rename the tile {prefix}")
            self.shapes[name] = list(map(moved, shape))
        streets = {street(piece): moved(rectangle) for piece, rectangle in street_pieces(tile).items()}
        for name, rectangle in streets.items():
            self.shapes.setdefault(name, []).append(rectangle)
        self.rooms.update(rooms.values())
        self.openings += [(rooms[fold(one)], rooms[fold(other)]) for one, other in tile.openings]
        self.dark.update(rooms[fold(room)] for room in tile.dark)
        self.doors += [Door(between=(rooms[fold(room)], street(PIECES[piece]))) for room, piece in tile.doors]
        self.objectives += [Objective(zone=rooms[fold(room)]) for room in tile.objectives]
        self.crates += [rooms[fold(room)] for room in tile.crates]
        for gap in tile.gaps:
            self._join(rooms[fold(gap.room)], moved(gap_line(gap)))
        if tile.manhole:
            self.manholes.append((street(MIDDLES[tile.manhole]), {*rooms.values(), *streets}))

    def _join(self, room: str, gap: Rectangle) -> None:
        x0, y0, x1, y1 = gap
        on_border = self.gaps.setdefault((x0 // SIDE, y0 // SIDE, x0 == x1, y0 == y1), [])
        for other, (u0, v0, u1, v1) in on_border:
            if other != room and min(x1, u1) - max(x0, u0) + min(y1, v1) - max(y0, v0) >= LEAST_OVERLAP:
                self.openings.append((other, room))
        on_border.append((room, gap))

    def cell_map(self, text: str, columns: int, rows: int) -> CellMap:
        # A zone is first met at the top left corner of one of its rectangles.
        names = sorted(self.shapes, key=lambda name: min((y, x) for x, y, _, _ in self.shapes[name]))
        _check_names(names)
        rectangles = [rectangle for shape in self.shapes.values() for rectangle in shape]
        xs = sorted({0, columns * SIDE, *(x for rectangle in rectangles for x in rectangle[0::2])})
        ys = sorted({0, rows * SIDE, *(y for rectangle in rectangles for y in rectangle[1::2])})
        _check_cell_count(len(xs) - 1, len(ys) - 1)
        column_at, row_at = ({cut: number for number, cut in enumerate(cuts)} for cuts in (xs, ys))
        cells = [[SOLID] * (len(xs) - 1) for _ in ys[1:]]
        for zone, name in enumerate(names):
            for x0, y0, x1, y1 in self.shapes[name]:
                left, right = column_at[x0], column_at[x1]
                for row in cells[row_at[y0] : row_at[y1]]:
                    row[left:right] = [zone] * (right - left)
        manholes = tuple(Manhole(zone=at, tile=tuple(filter(tile.__contains__, names))) for at, tile in self.manholes)
        brought = frozenset(self.rooms), tuple(self.openings), manholes, tuple(self.tiles)
        printed = frozenset(self.dark), tuple(self.doors), tuple(self.objectives), tuple(self.crates)
        return CellMap(text, names, list(map(tuple, cells)), xs, ys, *brought, *printed)


def _rows(text: str) -> list[list[str]]:
    lines = list(filter(str.strip, text.splitlines()))
    if not lines:
        raise ZombicideError("the map is empty")
    if len(lines) > MAX_SIDE or len(lines[0].split(maxsplit=MAX_SIDE)) > MAX_SIDE:
        raise ZombicideError(f"the map is too large; the limits are {MAX_ZONES} zones and {MAX_SIDE:,} cells a side")
    rows = list(map(str.split, lines))
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ZombicideError(
                f"the rows are ragged: row {number} ('{printable(' '.join(row[:30]))}') has {len(row)} cells "
                f"and row 1 has {len(rows[0])}; write '.' where there is nothing"
            )
    return rows


def _is_solid(word: str) -> bool:
    return not word.strip(".\uff0e\u3002\u2026")


def _grid_text(words: list[list[str]], clean: Mapping[str, str]) -> str:
    return "".join([" ".join([clean.get(word, ".") for word in row]) + "\n" for row in words])[:-1]


def _check_zone_count(count: int) -> None:
    if count > MAX_ZONES:
        raise ZombicideError(f"the map has too many zones; the limit is {MAX_ZONES}")


def _check_cell_count(columns: int, rows: int) -> None:
    if columns * rows > MAX_CELLS:
        raise ZombicideError(
            f"{columns} by {rows} distinct columns and rows are too fine; the limit is {MAX_CELLS:,} cells"
        )


def _check_names(names: Sequence[str]) -> None:
    if not names:
        raise ZombicideError("the map has no zones")
    seen: dict[str, str] = {}
    for name in names:
        if (other := seen.setdefault(fold(name), name)) != name:
            raise ZombicideError(f"the notation cannot tell '{other}' from '{name}'; spell them alike, or rename one")


def _merge_equal_lines(lines: Iterable[tuple[int, ...]]) -> tuple[list[tuple[int, ...]], list[int]]:
    """Keeps one line of each run of equal lines. Also returns the coordinates of the runs' boundaries."""
    kept, cuts = [], [0]
    for line, run in groupby(lines):
        kept.append(line)
        cuts.append(cuts[-1] + CELL * len(list(run)))
    return kept, cuts


def _scattered(cells: list[tuple[int, ...]]) -> list[int]:
    """The zones whose cells are not all joined by edges."""
    unseen = {(x, y): zone for y, row in enumerate(cells) for x, zone in enumerate(row) if zone != SOLID}
    pieces: Counter[int] = Counter()
    while unseen:
        cell, zone = unseen.popitem()
        pieces[zone] += 1
        piece = [cell]
        for x, y in piece:
            for beside in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if unseen.get(beside) == zone:
                    del unseen[beside]
                    piece.append(beside)
    return sorted(zone for zone, count in pieces.items() if count > 1)


def _face_and_turns(word: str, face_named: Names, hint: Callable[[str], str]) -> tuple[str, int]:
    face, colon, degrees = word.replace("\uff1a", ":").partition(":")
    angles = ("0", "90", "180", "270")
    if colon and degrees.removesuffix("\u00b0") not in angles:
        raise ZombicideError(f"'{printable(word)}' cannot be laid: a tile turns by 0, 90, 180 or 270 degrees")
    try:
        return face_named(face), angles.index(degrees.removesuffix("\u00b0")) if colon else 0
    except ZombicideError as error:
        raise ZombicideError(f"{error}{hint(face)}") from None


def _turned(rectangle: Rectangle, turns: int, side: int) -> Rectangle:
    """A rectangle in a square, after so many quarter turns clockwise."""
    x0, y0, x1, y1 = rectangle
    for _ in range(turns):
        x0, y0, x1, y1 = side - y1, x0, side - y0, x1
    return x0, y0, x1, y1


def _letters(column: int) -> str:
    """As in a spreadsheet: ``z`` is followed by ``aa``."""
    before, last = divmod(column, 26)
    return (_letters(before - 1) if before else "") + chr(ord("a") + last)
