"""Lays the tiles, and works out which zones they join."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import compress, pairwise
from typing import TypeVar

from zombicide._files import Problems
from zombicide.content.editions import core_box
from zombicide.missions.board import build_board
from zombicide.missions.format import Map, MissionFile
from zombicide.missions.generator.draws import Draws
from zombicide.missions.maps import read_tiles

T = TypeVar("T")
Pair = tuple[str, str]
Point = tuple[int, int]
#: The face and its quarter turns, by column and row.
Tiles = dict[Point, tuple[str, int]]

_NORTH, _EAST, _SOUTH, _WEST = range(4)
#: The shortest wall that can take a door, in the units of a tile.
_DOOR_WIDTH = 15


class Layout:
    """A board of tiles without its doors. Every list is in board order."""

    def __init__(self, text: str, edition: int) -> None:
        self.text, self.edition = text, edition
        problems = Problems("tiles")
        cell_map = read_tiles(text, core_box(edition).tiles, problems)
        assert cell_map is not None
        board = build_board(cell_map, MissionFile(board=Map(tiles=text)), problems)
        self.zones = list(board.zones)
        self._rooms = cell_map.rooms
        #: What the tiles print.
        self.doors, self.crates = [door.between for door in cell_map.doors], cell_map.crates
        self.rooms = [name for name in self.zones if name in cell_map.rooms]
        self.streets = [name for name in self.zones if name not in cell_map.rooms]
        #: The zones that are one step from each, with no door on the way.
        self.ways = {name: zone.neighbors for name, zone in board.zones.items()}
        #: The zones that those steps lead to from each: its building, or its network of streets.
        self.region: dict[str, tuple[str, ...]] = {}
        for name in self.zones:
            if name not in self.region:
                found = distances(self.ways, [name])
                self.region |= dict.fromkeys(found, tuple(filter(found.__contains__, self.zones)))
        self.buildings = list(dict.fromkeys(self.region[room] for room in self.rooms))
        self.main_streets = max((self.region[street] for street in self.streets), key=len)
        #: The length of the border between each two zones that touch.
        self.borders: Counter[Pair] = Counter()
        outermost = set()
        for edge in board.edges:
            (one, other), (x0, y0, x1, y1) = edge.zones, edge.segment
            if other is None:
                outermost.add(one)
            else:
                self.borders[one, other] += x1 - x0 + y1 - y0
        #: The streets on the edge of the board.
        self.outskirts = [street for street in self.streets if street in outermost]
        #: The walls that part two regions and have room for a door.
        self.doorways = [
            (one, other)
            for (one, other), length in self.borders.items()
            if length >= _DOOR_WIDTH and other not in self.region[one]
        ]

    def is_room(self, zone: str) -> bool:
        return zone in self._rooms


def distances(ways: Mapping[T, Sequence[T]], sources: Iterable[T]) -> dict[T, int]:
    """The steps from the nearest source to each zone that can be reached, nearest first."""
    steps = dict.fromkeys(sources, 0)
    queue = list(steps)
    for zone in queue:
        for beyond in ways[zone]:
            if beyond not in steps:
                steps[beyond] = steps[zone] + 1
                queue.append(beyond)
    return steps


@cache
def _street_sides(edition: int) -> dict[tuple[str, int], list[bool]]:
    """For each face and number of quarter turns, whether each side has a street."""
    return {
        (face, turns): ["NESW"[(side - turns) % 4] in tile.streets for side in range(4)]
        for face, tile in core_box(edition).tiles.items()
        for turns in range(4)
    }


def lay_tiles(draws: Draws, columns: int, rows: int, edition: int) -> Layout:
    """Tries a few layouts, to find one whose streets are mostly connected. A quarter of the boards need fewer."""
    wanted = draws.weighted({90: 3, 60: 1})
    attempts = []
    for _ in range(8):
        tiles = _choose_tiles(draws, columns, rows, edition)
        attempts.append((_percent_joined(tiles, edition), tiles))
        if attempts[-1][0] >= wanted:
            break
    _, tiles = max(attempts, key=lambda attempt: attempt[0])
    words = {place: f"{face}:{90 * turns}" if turns else face for place, (face, turns) in tiles.items()}
    return Layout("\n".join(" ".join(words.get((x, y), ".") for x in range(columns)) for y in range(rows)), edition)


def _choose_tiles(draws: Draws, columns: int, rows: int, edition: int) -> Tiles:
    """No face is used again until all have been used."""
    places = [(x, y) for y in range(rows) for x in range(columns)]
    if min(columns, rows) >= 2 and len(places) >= 6 and draws.chance(12):
        places.remove(draws.pick(places))
    tiles: Tiles = {}
    unused: list[str] = []
    streets = _street_sides(edition)
    for x, y in places:
        unused = unused or list(core_box(edition).tiles)
        west, north = (streets[tiles[place]] if place in tiles else None for place in ((x - 1, y), (x, y - 1)))
        face, _ = tiles[x, y] = draws.weighted(
            {(face, turns): _match_weight(streets[face, turns], west, north) for face in unused for turns in range(4)}
        )
        # The second edition's faces are the two sides of nine tiles, so one box can lay a board of up to nine.
        unused = [other for other in unused if (other != face if edition == 1 else other[0] != face[0])]
    return tiles


def _percent_joined(tiles: Tiles, edition: int) -> int:
    """The share of the largest network among the streets. It is much quicker than building the board."""
    ways: defaultdict[Point, list[Point]] = defaultdict(list)
    for (x, y), tile in tiles.items():
        corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)]
        for one, other in compress(pairwise(corners), _street_sides(edition)[tile]):
            ways[one].append(other)
            ways[other].append(one)
    largest, seen = 0, set[Point]()
    for corner in ways:
        if corner not in seen:
            network = distances(ways, [corner])
            seen.update(network)
            largest = max(largest, len(network))
    return 100 * largest // len(ways)


def _match_weight(streets: list[bool], west: list[bool] | None, north: list[bool] | None) -> int:
    """A tile's weight in the draw. It is higher if its streets and buildings line up with its neighbors'."""
    weight = 1
    if west and west[_EAST] == streets[_WEST]:
        weight *= 40
    if north and north[_SOUTH] == streets[_NORTH]:
        weight *= 40
    return weight
