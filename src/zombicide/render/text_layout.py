"""Gives the board's coordinates their columns and rows in a terminal."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from zombicide.missions.board import Board
from zombicide.render.lettering import columns

_COMFORTABLE_ZONE_WIDTH = 14  # in columns

#: Two coordinates of the board, and the least number of columns or rows from one to the other.
Spacing = tuple[int, int, int]


def place_columns(board: Board, width: int) -> dict[int, int]:
    """The roomiest layout that fits. It depends on the board alone, so walls stay put from one turn to the next."""
    cuts, spacings = _edge_coordinates(board, 0), _least_spacings(board, 0)
    areas = {name: zone.area for name, zone in board.zones.items()}
    scale = min((width - 1) / board.width, _COMFORTABLE_ZONE_WIDTH / min(x1 - x0 for x0, _, x1, _ in areas.values()))

    def layout(least: int, longest_name: int, scale: float) -> dict[int, int]:
        inner = {name: max(least, min(columns(name), longest_name)) for name in areas}
        return _spread(cuts, spacings + [(x0, x1, inner[name] + 1) for name, (x0, _, x1, _) in areas.items()], scale)

    for least, longest_name in ((9, 24), (9, 16), (9, 12), (9, 9), (8, 8), (7, 7), (6, 6), (5, 5)):
        if max(layout(least, longest_name, 0).values()) < width:
            tries = (layout(least, longest_name, scale * share / 10) for share in range(10, -1, -1))
            return next(places for places in tries if max(places.values()) < width)
    return layout(9, 12, 0)


def place_rows(board: Board, heights: Mapping[str, int]) -> dict[int, int]:
    """The row of each coordinate, in the shortest layout that gives each zone its number of lines."""
    spacings = [(zone.area[1], zone.area[3], heights[name] + 1) for name, zone in board.zones.items()]
    return _spread(_edge_coordinates(board, 1), _least_spacings(board, 1) + spacings, 0)


def _spread(cuts: Iterable[int], spacings: Iterable[Spacing], scale: float) -> dict[int, int]:
    """Places the coordinates to scale, pushing one further on where a spacing needs more room."""
    ending: dict[int, list[Spacing]] = {}
    for spacing in spacings:
        ending.setdefault(spacing[1], []).append(spacing)
    places: dict[int, int] = {}
    last = 0
    for cut in cuts:
        wanted = [places[start] + least for start, _, least in ending.get(cut, ())]
        places[cut] = last = max(last, int(cut * scale), *wanted)
    return places


def _edge_coordinates(board: Board, axis: int) -> list[int]:
    return sorted({cut for edge in board.edges for cut in edge.segment[axis::2]})


def _least_spacings(board: Board, axis: int) -> list[Spacing]:
    """The spacings that keep every part of a zone, every opening and every wall visible."""
    shapes = [shape for zone in board.zones.values() for shape in zone.rectangles]
    shapes += [edge.segment for edge in board.edges if edge.kind != "wall"]
    spacings = {(shape[axis], shape[axis + 2], 2) for shape in shapes if shape[axis] < shape[axis + 2]}
    doors = Counter[frozenset[str | None]](map(frozenset, board.doors))
    doubled = [edge.segment for edge in board.edges if doors[frozenset(edge.zones)] > 1]
    spacings |= {(shape[axis], shape[axis + 2], 3) for shape in doubled if shape[axis] < shape[axis + 2]}
    return [*spacings, *{(start, end, 1) for start, end in _facing_edges(board, axis)}]


def _facing_edges(board: Board, axis: int) -> Iterator[tuple[int, int]]:
    """The coordinates of each two edges across this axis that face each other."""
    across = _edge_coordinates(board, 1 - axis)
    latest: dict[int, int] = {}
    segments = (edge.segment for edge in board.edges if edge.segment[axis] == edge.segment[axis + 2])
    for segment in sorted(segments, key=lambda segment: segment[axis]):
        for cut in across[bisect_left(across, segment[1 - axis]) : bisect_left(across, segment[3 - axis])]:
            if cut in latest:
                yield latest[cut], segment[axis]
            latest[cut] = segment[axis]
