"""The ways between a board's zones, in few words: each is told once, and runs of them as chains."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from zombicide._text.messages import Message, clauses, message
from zombicide.missions.board import Board
from zombicide.render.labels import headed
from zombicide.render.scene import Door, Scene

Chain = Sequence[str]


def describe_map(scene: Scene) -> Iterator[Message]:
    board = scene.board
    joint = " - " if any("-" in name for name in board.zones) else "-"
    rooms = [name for name, zone in board.zones.items() if zone.kind == "room"]
    streets = _straight_streets(board)
    told = {frozenset(pair) for street in streets for pair in pairwise(street)}
    others = [pair for pair in board.openings if frozenset(pair) not in told]
    doors = {str(_sort_of(door)): _sort_of(door) for door in scene.doors}
    ways: list[tuple[Message, Sequence[Chain]]] = [
        (message("Streets, each straight"), streets),
        (message("Rooms"), _chains(rooms, [pair for pair in others if {*pair} <= {*rooms}])),
        (message("Other open ways"), [pair for pair in others if not {*pair} <= {*rooms}]),
        *((sort, [door.between for door in scene.doors if _sort_of(door) == sort]) for sort in doors.values()),
        (message("Passages, with no sight"), board.passages),
    ]
    yield message("Map: a dash joins zones that are one step apart.")
    yield from (headed(heading, clauses(*map(joint.join, chains))) for heading, chains in ways if chains)


def _sort_of(door: Door) -> Message:
    return message("door locked by the {color} objective", color=door.key) if door.key else door.description()


def _straight_streets(board: Board) -> list[Chain]:
    """The longest runs of street zones along a row or a column. A zone with no such neighbor stands alone."""
    names = list(board.zones)
    streets = {name for name in names if board.zones[name].kind == "street"}
    joined = {frozenset(edge.zones) for edge in board.edges if edge.kind == "street"}
    runs: list[list[str]] = []
    for line in board._lines:
        before = None
        for name in (names[zone] if zone >= 0 else None for zone in line):
            if name in streets:
                runs += [] if frozenset((before, name)) in joined else [[]]
                runs[-1].append(name)
            before = name
    kept: list[Chain] = []
    for run in sorted(runs, key=len, reverse=True):
        if not any(f" {' '.join(run)} " in f" {' '.join(longer)} " for longer in kept):
            kept.append(run)
    return kept


def _chains(zones: Sequence[str], pairs: Iterable[tuple[str, str]]) -> list[Chain]:
    """Walks that name each zone, and use each pair once. They begin at dead ends, which makes them fewer."""
    ahead: dict[str, list[str]] = {zone: [] for zone in zones}
    for one, other in pairs:
        ahead[one].append(other)
        ahead[other].append(one)
    chains: list[Chain] = [[zone] for zone in zones if not ahead[zone]]
    for start in sorted(zones, key=lambda zone: len(ahead[zone]) % 2 == 0):
        while ahead[start]:
            chain = [start]
            while ahead[chain[-1]]:
                chain.append(ahead[chain[-1]].pop(0))
                ahead[chain[-1]].remove(chain[-2])
            chains.append(chain)
    return chains
