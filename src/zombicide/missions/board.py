"""The board as a screen and the engine need it, whichever kind of map it came from."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any, Literal

from msgspec import Struct

from zombicide._files import FrozenDict, Problems, to_plain
from zombicide.content.tiles import Rectangle
from zombicide.missions.format import MissionFile
from zombicide.missions.maps import SOLID, CellMap, PlacedTile

EdgeKind = Literal["wall", "opening", "door", "street"]
Pair = tuple[int, int]


class Zone(Struct, frozen=True, kw_only=True):
    """A room, or a stretch of street."""

    name: str
    kind: Literal["street", "room"]
    #: What it covers, as ``(x0, y0, x1, y1)`` rectangles that do not overlap.
    rectangles: tuple[Rectangle, ...]
    #: The zones that would be one step away if every door were open, in board order.
    neighbors: tuple[str, ...]
    #: A large rectangle inside it, for its figures and tokens.
    area: Rectangle
    #: The middle of ``area``.
    center: tuple[float, float]


class Edge(Struct, frozen=True, kw_only=True):
    """A straight piece of a zone's outline."""

    #: The zones on its two sides, in board order. The second is None where the other side is solid or off the map.
    zones: tuple[str, str | None]
    #: ``"street"`` is the open line between two streets.
    kind: EdgeKind
    #: Its ends, as ``(x0, y0, x1, y1)``.
    segment: Rectangle


class Board(Struct, frozen=True, kw_only=True):
    """A mission's map. x runs right and y down; a tile is 100 units a side, and a grid cell 40."""

    width: int
    height: int
    #: By name, in board order.
    zones: Mapping[str, Zone]
    #: Every pair of zones that is always open to each other, streets too.
    openings: tuple[tuple[str, str], ...]
    #: The pairs of zones with a door between them, in the mission's order.
    doors: tuple[tuple[str, str], ...]
    edges: tuple[Edge, ...]
    spawns: tuple[str, ...]
    exits: tuple[str, ...]
    # For sight: the zones met along each distinct row and column, by index, with -1 for what is solid.
    _lines: tuple[tuple[int, ...], ...]
    #: The pairs of zones that stairs or a tunnel join. Each is also among the ``openings`` or the ``doors``.
    passages: tuple[tuple[str, str], ...] = ()
    #: Row by row. Empty for a grid.
    tiles: tuple[PlacedTile, ...] = ()
    #: The rooms of each building, in board order. Openings, and doors that start open, join rooms into one.
    buildings: tuple[tuple[str, ...], ...] = ()
    #: The dark rooms, in board order.
    dark: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """All of the above, as plain JSON data."""
        return {name: to_plain(getattr(self, name)) for name in self.__struct_fields__ if name != "_lines"}

    def __repr__(self) -> str:
        return f"<Board: {len(self.zones)} zones, {len(self.doors)} doors, {self.width} x {self.height}>"


def build_board(cell_map: CellMap, file: MissionFile, problems: Problems) -> Board:
    """Put a mission's rooms, openings, walls and doors on its map of cells."""
    names, columns = cell_map.names, list(zip(*cell_map.cells, strict=True))
    rooms, doors = cell_map.rooms | set(file.board.rooms), file.doors or ()
    borders = list(_borders(cell_map.cells, cell_map.xs, cell_map.ys))
    borders += [(pair, _transposed(segment)) for pair, segment in _borders(columns, cell_map.ys, cell_map.xs)]
    kinds = _edge_kinds(cell_map, rooms, {pair for pair, _ in borders if pair[1] != SOLID}, file, problems)
    neighbors: list[list[str]] = [[] for _ in names]
    for (one, other), kind in kinds.items():
        if kind != "wall":
            neighbors[one].append(names[other])
            neighbors[other].append(names[one])
    across, down = _rectangles(cell_map.cells, cell_map.xs, cell_map.ys), _rectangles(columns, cell_map.ys, cell_map.xs)
    zones = {}
    for zone, name in enumerate(names):
        x0, y0, x1, y1 = area = max([*across[zone], *map(_transposed, down[zone])], key=_shorter_side_and_area)
        zones[name] = Zone(
            name=name,
            kind="room" if name in rooms else "street",
            rectangles=tuple(across[zone]),
            neighbors=tuple(neighbors[zone]),
            area=area,
            center=((x0 + x1) / 2, (y0 + y1) / 2),
        )
    openings = tuple((names[a], names[b]) for (a, b), kind in kinds.items() if kind in ("opening", "street"))
    return Board(
        width=cell_map.xs[-1],
        height=cell_map.ys[-1],
        zones=FrozenDict(zones),
        openings=openings,
        doors=tuple(door.between for door in doors),
        edges=tuple(
            Edge(zones=(names[a], None if b == SOLID else names[b]), kind=kinds.get((a, b), "wall"), segment=segment)
            for (a, b), segment in borders
        ),
        spawns=tuple(spawn.zone for spawn in file.spawns),
        exits=tuple(dict.fromkeys(each if isinstance(each, str) else each.zone for each in file.exits)),
        passages=file.board.passages,
        tiles=cell_map.tiles,
        buildings=_buildings(
            [name for name in names if name in rooms], [*openings, *(door.between for door in doors if door.open)]
        ),
        dark=tuple(name for name in names if name in cell_map.dark or name in file.board.dark),
        _lines=tuple(dict.fromkeys(tuple([zone for zone, _ in groupby(line)]) for line in (*cell_map.cells, *columns))),
    )


def _buildings(rooms: Sequence[str], open_ways: Sequence[tuple[str, str]]) -> tuple[tuple[str, ...], ...]:
    building_of = {room: [room] for room in rooms}
    for one, other in open_ways:
        if one in building_of and other in building_of and building_of[one] is not building_of[other]:
            building_of[one] += building_of[other]
            building_of.update(dict.fromkeys(building_of[other], building_of[one]))
    found: dict[str, list[str]] = {}
    for room in rooms:
        found.setdefault(building_of[room][0], []).append(room)
    return tuple(map(tuple, found.values()))


def _edge_kinds(
    cell_map: CellMap, rooms: frozenset[str], touching: set[Pair], file: MissionFile, problems: Problems
) -> dict[Pair, EdgeKind]:
    """What lies between each two zones that touch or have a passage, in board order."""
    index = {name: zone for zone, name in enumerate(cell_map.names)}
    streets = {pair for pair in touching if rooms.isdisjoint(cell_map.names[zone] for zone in pair)}
    kinds: dict[Pair, EdgeKind] = {pair: "street" if pair in streets else "wall" for pair in sorted(touching)}
    kinds.update({_pair(index[one], index[other]): "opening" for one, other in cell_map.openings})

    def located(key: str, between: Sequence[tuple[str, str]]) -> Iterator[tuple[str, Pair, str]]:
        for number, (one, other) in enumerate(between):
            if (pair := _pair(index[one], index[other])) in touching or (key == "doors" and pair in kinds):
                yield f"{key}[{number}]", pair, f"'{one}' and '{other}'"
            elif one == other:
                problems.add(f"{key}[{number}]", f"it needs two different zones, not '{one}' twice")
            else:
                problems.add(f"{key}[{number}]", f"'{one}' and '{other}' do not touch along an edge")

    for number, (one, other) in enumerate(file.board.passages):
        if (pair := _pair(index[one], index[other])) in kinds or one == other:
            cause = "are joined twice" if pair in kinds and pair not in touching else "touch, and need no passage"
            problems.add(f"board.passages[{number}]", f"'{one}' and '{other}' {cause}")
        else:
            kinds[pair] = "opening"
    rooms_are_known, listed = problems.clean("board"), set()
    for key, pair, both in located("board.openings", file.board.openings):
        if pair in streets and rooms_are_known:
            problems.add(key, f"{both} are streets, which are open already; is one missing from rooms?")
        kinds[pair] = "opening"
        listed.add(pair)
    for key, pair, both in located("board.walls", file.board.walls):
        if pair not in streets:
            problems.add(key, f"a wall goes between two streets, but {both} are not both streets")
        kinds[pair] = "wall"
    doors: Counter[tuple[int, int]] = Counter()
    for key, pair, both in located("doors", [door.between for door in file.doors or ()]):
        doors[pair] += 1
        if doors[pair] > (2 if {cell_map.names[zone] for zone in pair} & set(file.garages) else 1):
            problems.add(key, f"there is already a door between {both}; only a garage can have two")
        elif pair in listed:
            problems.add(key, f"{both} have both a door and an opening; keep one")
        kinds[pair] = "door"
    return dict(sorted(kinds.items()))


def _pair(one: int, other: int) -> Pair:
    """Two zones in board order, with what is solid last."""
    return (one, other) if other == SOLID or SOLID < one < other else (other, one)


def _borders(rows: list[tuple[int, ...]], xs: list[int], ys: list[int]) -> Iterator[tuple[Pair, Rectangle]]:
    """Each level stretch that has one zone above it and another below."""
    outside = (SOLID,) * len(rows[0])
    for y, (above, below) in zip(ys, pairwise([outside, *rows, outside]), strict=True):
        start = 0
        for (one, other), run in groupby(zip(above, below, strict=True)):
            end = start + len(list(run))
            if one != other:
                yield _pair(one, other), (xs[start], y, xs[end], y)
            start = end


def _rectangles(rows: list[tuple[int, ...]], xs: list[int], ys: list[int]) -> dict[int, list[Rectangle]]:
    """Each zone as rectangles: its runs along the rows, joined where they lie exactly below one another."""
    found: dict[int, list[Rectangle]] = {}
    growing: dict[tuple[int, int, int], int] = {}
    for y, row in zip(ys, [*rows, ()], strict=True):
        runs, start = {}, 0
        for zone, run in groupby(row):
            end = start + len(list(run))
            runs[zone, start, end] = growing.pop((zone, start, end), y)
            start = end
        for (zone, start, end), top in growing.items():
            found.setdefault(zone, []).append((xs[start], top, xs[end], y))
        growing = runs
    return found


def _transposed(rectangle: Rectangle) -> Rectangle:
    x0, y0, x1, y1 = rectangle
    return y0, x0, y1, x1


def _shorter_side_and_area(rectangle: Rectangle) -> tuple[int, int]:
    width, height = rectangle[2] - rectangle[0], rectangle[3] - rectangle[1]
    return min(width, height), width * height
