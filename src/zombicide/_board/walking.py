"""Where the active survivor can walk. The engine plays the moves on copies of the position."""

from heapq import heappop, heappush
from itertools import count

import zcore.state as core
from zcore import recording
from zcore.board.read import queries
from zombicide._board import events
from zombicide._board.actions import Move
from zombicide._board.setup import BoardSetup
from zombicide._engine.records import Record
from zombicide._engine.state import State
from zombicide._text.messages import Message, Worded, plural_message

__all__ = ["Path"]


class Path(Record, Worded, frozen=True):
    """A walk within one turn, from :meth:`Game.reach <zombicide.Game.reach>`."""

    #: For :meth:`~zombicide.Game.apply_all`.
    actions: tuple[Move, ...]
    #: Each zone that it enters, in order, up to the last.
    zones: tuple[str, ...]
    #: The ordinary actions that it spends. Free moves are spent first, and are not counted.
    cost: int

    def _message(self) -> Message:
        return plural_message(
            "Walk to {zone} ({count} action)", "Walk to {zone} ({count} actions)", self.cost, zone=self.zones[-1]
        )


def reach(setup: BoardSetup, state: State) -> dict[str, Path]:
    if state.prompt_kind != "action":
        return {}
    # Under manual chance nothing is sampled, so a path cannot betray the coming dice.
    start = state if core.head(state)["manual"] else state.with_chance("manual")
    best: dict[str, Path] = {}
    # A dearer path is worth following too, if it has kept a free move or a skill that the cheaper one spent.
    followed: set[tuple[str, object]] = set()
    order = count()
    queue: list[tuple[tuple[int, ...], Path, State | None, int]] = [((), Path((), (), 0), start, 0)]
    while queue:
        _, path, position, free_moves = heappop(queue)
        if path.zones:
            best.setdefault(path.zones[-1], path)
        if position is None:
            continue
        spent = free_moves, setup.reader.prompted(position)
        if path.zones and (path.zones[-1], spent) in followed:
            continue
        followed.update((zone, spent) for zone in path.zones[-1:])
        for id in position.legal_ids():
            if isinstance(move := setup.action(id), Move) and (move.zone, spent) not in followed:
                moved, goes_on = _step(setup, position, id)
                best.setdefault(moved.origin, path)
                free, ordinary = queries.price(position, id)
                longer = Path((*path.actions, move), (*path.zones, *moved.via, moved.zone), path.cost + ordinary)
                rank = longer.cost, len(longer.actions), len(longer.zones), next(order)
                heappush(queue, (rank, longer, goes_on, free_moves + bool(free)))
    return {zone: path for zone, path in best.items() if path.zones}


def _step(setup: BoardSetup, state: State, id: int) -> tuple[events.SurvivorMoved, State | None]:
    """A move's event, and the position after it if the survivor can walk on from the zone entered."""
    after = state.copy()
    told = list(map(setup.read_event, recording.play(after, id)))
    first, *others = (event for event in told if isinstance(event, events.SurvivorMoved))
    stopped = any(isinstance(event, events.TurnEnded) for event in told) or after.prompt_kind != "action"
    return first, None if stopped or any(other.survivor == first.survivor for other in others) else after
