"""Grids and tiles become boards."""

import json
import random
from collections import Counter
from itertools import groupby, product

import pytest

from zombicide.content import STANDARD
from zombicide.missions import Mission


def grid(text, doors=(), **board):
    doors = [{"between": pair} for pair in doors]
    return Mission.from_dict({"start": "a", "doors": doors, "board": {"grid": text, **board}}).board


def tiles(text, start, **keys):
    return Mission.from_dict({"start": start, "board": {"tiles": text}, **keys})


def test_downtown():
    mission = Mission.load("downtown")
    board = mission.board
    assert Counter(zone.kind for zone in board.zones.values()) == {"street": 26, "room": 23}
    assert (len(board.openings), len(board.doors), len(mission.manholes)) == (48, 11, 9)
    assert " ".join(board.zones).startswith("a1 5D.A c1 2C.D 2C.C 1C.B 1C.A g1 a2 c2 g2 5D.B 2C.B 2C.A 1C.C a3 ")
    assert json.loads(json.dumps(board.to_dict())) == board.to_dict()


def test_a_grid():
    board = grid("a a b\nc . b\nd d d", doors=[("b", "a")], rooms=["b", "d"], openings=[["d", "b"]], walls=[["a", "c"]])
    assert (board.width, board.height) == (120, 120)
    assert {name: zone.neighbors for name, zone in board.zones.items()} == {
        "a": ("b",),
        "b": ("a", "d"),
        "c": (),
        "d": ("b",),
    }
    assert board.openings == (("b", "d"),)
    assert (board.zones["b"].rectangles, board.zones["b"].center) == (((80, 0, 120, 80),), (100, 40))
    assert {(edge.zones, edge.kind, edge.segment) for edge in board.edges if edge.zones[1]} == {
        (("a", "b"), "door", (80, 0, 80, 40)),
        (("a", "c"), "wall", (0, 40, 40, 40)),
        (("b", "d"), "opening", (80, 80, 120, 80)),
        (("c", "d"), "wall", (0, 80, 40, 80)),
    }
    assert board._lines == ((0, 1), (2, -1, 1), (3,), (0, 2, 3), (0, -1, 3), (1, 3))


def test_figures_stand_in_the_roomy_part_of_a_zone():
    assert grid("a a a a a\na a b b b").zones["a"].area == (0, 0, 80, 80)


def test_a_door_takes_the_place_of_an_open_way():
    assert grid("a b", doors=[("a", "b")]).openings == ()
    assert ("2B.A", "2B.B") in tiles("2B", "c1").board.openings
    assert ("2B.A", "2B.B") not in tiles("2B", "c1", doors=[{"between": ["2B.B", "2B.A"]}]).board.openings


@pytest.mark.parametrize(
    ("angle", "order", "manhole", "room"),
    [
        (0, "a1 b1 c1 1B.A c2 1B.B 1B.C c3", "b1", (0, 30, 70, 65)),
        (90, "1B.B 1B.A c1 c2 1B.C a3 b3 c3", "c2", (35, 0, 70, 70)),
        (180, "a1 1B.C 1B.B a2 1B.A a3 b3 c3", "b3", (30, 35, 100, 70)),
        (270, "a1 b1 c1 a2 1B.A 1B.C 1B.B a3", "a2", (30, 30, 65, 100)),
    ],
)
def test_a_tile_turns_clockwise(angle, order, manhole, room):
    mission = tiles(f"1B:{angle}", "1B.A")
    assert list(mission.board.zones) == order.split()
    assert mission.board.zones["1B.A"].rectangles == (room,)
    assert [(each.zone, each.tile) for each in mission.manholes] == [(manhole, tuple(order.split()))]


def test_a_face_used_twice_and_streets_that_merge():
    mission = tiles("7B .\n. 7B", "a1")
    assert {"7B.A", "7B_2.A"} < set(mission.board.zones)
    assert mission.board.zones["c3"].rectangles == ((70, 70, 100, 100), (100, 100, 130, 130))
    assert all("c3" in manhole.tile for manhole in mission.manholes)


def test_columns_go_on_after_z():
    assert "aa1" in tiles("7B " * 13, "a1").board.zones


@pytest.mark.parametrize(("span", "joined"), [([52, 60], True), ([53, 60], False)])
def test_gaps_join_buildings_when_they_overlap_by_three(span, joined):
    hall = {"rooms": {"A": [[0, 0, 100, 100]]}, "gaps": [{"side": "E", "room": "A", "span": span}]}
    board = tiles("hall 5E", "hall.A", content={"tiles": {"hall": hall}}).board
    assert (("hall.A", "5E.A") in board.openings) == joined


def zones_by_cell(board):
    return {
        cell: zone.name
        for zone in board.zones.values()
        for x0, y0, x1, y1 in zone.rectangles
        for cell in product(range(x0, x1), range(y0, y1))
    }


def painted(layout):
    """Every one of the 100 x 100 cells of each tile, turned one cell at a time."""
    cells, uses = {}, Counter()
    for row, faces in enumerate(layout):
        for column, (face, turns) in enumerate(faces):
            tile = STANDARD.tiles[face]
            uses[face] += 1
            prefix = face if uses[face] == 1 else f"{face}_{uses[face]}"
            boxes = [(f"{prefix}.{room}", box) for room, shape in tile.rooms.items() for box in shape]
            for x, y in product(range(100), repeat=2):
                room = next((name for name, (x0, y0, x1, y1) in boxes if x0 <= x < x1 and y0 <= y < y1), None)
                for _ in range(turns):
                    x, y = 99 - y, x
                street = f"{'abcde'[2 * column + (x >= 30) + (x >= 70)]}{2 * row + (y >= 30) + (y >= 70) + 1}"
                cells[100 * column + x, 100 * row + y] = room or street
    return cells


@pytest.mark.parametrize("seed", range(5))
def test_tiles_match_a_map_painted_cell_by_cell(seed):
    rng = random.Random(seed)
    faces = [(face, rng.randrange(4)) for face in (list(STANDARD.tiles) * 2)[4 * seed : 4 * seed + 4]]
    layout = [faces[:2], faces[2:]]
    text = "\n".join(" ".join(f"{face}:{90 * turns}" for face, turns in row) for row in layout)
    board, cells = tiles(text, f"{faces[0][0]}.A").board, painted(layout)
    assert zones_by_cell(board) == cells
    order = list(dict.fromkeys(cells[x, y] for y in range(200) for x in range(200)))
    assert list(board.zones) == order
    lines = [[cells[x, y] for x in range(200)] for y in range(200)]
    lines += list(zip(*lines, strict=True))
    assert set(board._lines) == {tuple(order.index(zone) for zone, _ in groupby(line)) for line in lines}


def test_the_largest_map():
    text = "\n".join(" ".join(f"z{x}_{y}" if x or y else "a" for x in range(32)) for y in range(16))
    assert len(grid(text).zones) == 512
