"""Lays the tiles, and works out which zones they join."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from zombicide._files import Problems
from zombicide.content import STANDARD
from zombicide.missions.board import build_board
from zombicide.missions.format import Map, MissionFile
from zombicide.missions.generator.draws import Draws
from zombicide.missions.maps import read_tiles

Pair = tuple[str, str]

_NORTH, _EAST, _SOUTH, _WEST = range(4)
#: For each face and number of quarter turns, whether each side has a street.
_STREETS = {
    (face, turns): ["NESW"[(side - turns) % 4] in tile.streets for side in range(4)]
    for face, tile in STANDARD.tiles.items()
    for turns in range(4)
}
#: The shortest wall that can take a door, in the units of a tile.
_DOOR_WIDTH = 15


class Layout:
    """A board of tiles without its doors. Every list is in board order."""

    def __init__(self, text: str) -> None:
        self.text = text
        problems = Problems("tiles")
        cell_map = read_tiles(text, STANDARD.tiles, problems)
        assert cell_map is not None
        board = build_board(cell_map, MissionFile(board=Map(tiles=text)), problems)
        self.zones = list(board.zones)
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
        return "." in zone


def distances(ways: Mapping[str, Sequence[str]], sources: Iterable[str]) -> dict[str, int]:
    """The steps from the nearest source to each zone that can be reached, nearest first."""
    steps = dict.fromkeys(sources, 0)
    queue = list(steps)
    for zone in queue:
        for beyond in ways[zone]:
            if beyond not in steps:
                steps[beyond] = steps[zone] + 1
                queue.append(beyond)
    return steps


def lay_tiles(draws: Draws, columns: int, rows: int) -> Layout:
    """Of a few attempts, the first with most of its streets in one network."""
    for _ in range(4):
        layout = Layout(_tiles(draws, columns, rows))
        if 3 * len(layout.main_streets) >= 2 * len(layout.streets):
            break
    return layout


def _tiles(draws: Draws, columns: int, rows: int) -> str:
    hole = None
    if min(columns, rows) >= 2 and columns * rows >= 6 and draws.chance(12):
        # In a board two tiles wide, only a corner can go without leaving a bottleneck.
        anywhere = min(columns, rows) >= 3
        x, y = (draws.between(0, n - 1) if anywhere else draws.pick((0, n - 1)) for n in (columns, rows))
        hole = x, y
    laid: dict[tuple[int, int], list[bool]] = {}
    unused: list[str] = []
    lines = []
    for y in range(rows):
        words = []
        for x in range(columns):
            if (x, y) == hole:
                words.append(".")
                continue
            unused = unused or list(STANDARD.tiles)
            west, north = laid.get((x - 1, y)), laid.get((x, y - 1))
            face, turns = draws.weighted(
                {(face, turns): _fit(_STREETS[face, turns], west, north) for face in unused for turns in range(4)}
            )
            unused.remove(face)
            laid[x, y] = _STREETS[face, turns]
            words.append(f"{face}:{90 * turns}" if turns else face)
        lines.append(" ".join(words))
    return "\n".join(lines)


def _fit(streets: list[bool], west: list[bool] | None, north: list[bool] | None) -> int:
    """The weight of a tile beside those laid: half streets should meet, and so should the backs of buildings."""
    weight = 1
    if west and west[_EAST] == streets[_WEST]:
        weight *= 40
    if north and north[_SOUTH] == streets[_NORTH]:
        weight *= 40
    return weight
