"""Turns events into what to do on the real board, in the order to do it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from zombicide._board import events as ev
from zombicide._board.view import View
from zombicide._cli.screens.board_story import asks_for_boss
from zombicide._engine.records import Event
from zombicide._text.english import counted, joined, titled
from zombicide._words import Words

#: Minor events that the table needs, and others that it does not.
_ALSO_TOLD = (ev.XpGained, ev.ZombiesActivated, ev.ZombieCardDrawn, ev.RoundEnded, ev.TriggerFired)
_LEFT_OUT = (ev.GameEnded, ev.RoundBegan, ev.DeckRebuilt)
#: After a zombie card, these show that it does something. The only prompt that is told asks for a boss.
_PLACING = (ev.ZombiesSpawned, ev.SupplyRanOut, ev.ZombiesDevoured, ev.BossDrawn, ev.Prompted)


class Row(NamedTuple):
    #: What to do, such as ``Move``. Empty for news, and :data:`STORY` for a mission's text.
    label: str
    text: str


STORY = "Story"


def report(before: View, events: Iterable[Event], words: Words) -> Iterator[Row]:
    """The rows for the events that followed this view."""
    zones = {name: survivor.zone for name, survivor in before.survivors.items()}
    told = [
        e for e in events if isinstance(e, _ALSO_TOLD) or asks_for_boss(e) or not (e.minor or isinstance(e, _LEFT_OUT))
    ]
    runs = [list(run) for _, run in groupby(told, type)]
    for earlier, run, later in zip([None, *runs], runs, [*runs[1:], None], strict=False):
        for event in run:
            if isinstance(event, ev.SurvivorMoved | ev.SurvivorJoined):
                zones[event.survivor] = event.zone
            elif isinstance(event, ev.SurvivorDied | ev.SurvivorEscaped):
                zones[event.survivor] = None
        # The first step of a phase is every zombie's, and needs no heading.
        if not (isinstance(run[0], ev.ZombiesActivated) and earlier and isinstance(earlier[0], ev.ZombiesPhaseBegan)):
            yield from _rows(run, later[0] if later else None, zones, words)


def _rows(
    run: Sequence[Event], following: Event | None, zones: Mapping[str, str | None], words: Words
) -> Iterator[Row]:
    """For events of one kind."""
    moves: dict[tuple[str, str], list[ev.ZombiesMoved]] = {}
    placed: dict[str, Counter[str]] = {}
    arrivals: dict[str, list[str]] = {}
    for event, after in zip(run, [*run[1:], following], strict=True):
        match event:
            case ev.ZombiesMoved(origin, zone):
                moves.setdefault((origin, zone), []).append(event)
            case ev.ZombiesSpawned(zone, zombie, count):
                placed.setdefault(zone, Counter())[zombie] += count
            case ev.SurvivorMoved(survivor, _, zone):
                arrivals.setdefault(zone, []).append(titled(survivor))
            case _:
                yield from _row(event, after, zones, words)
    for origin, zone in _in_moving_order(list(moves)):
        yield Row("Move", f"{origin} -> {zone}: {', '.join(_moved(move, words) for move in moves[origin, zone])}")
    for zone, counts in placed.items():
        yield Row(
            "Place", f"{zone}: {', '.join(counted(count, words.title(zombie)) for zombie, count in counts.items())}"
        )
    for zone, names in arrivals.items():
        yield Row("", f"{joined(names, 'and')} {'is' if len(names) == 1 else 'are'} in {zone}.")


def _row(event: Event, following: Event | None, zones: Mapping[str, str | None], words: Words) -> Iterator[Row]:
    match event:
        case ev.ZombiesAttacked(zone, bites):
            names = [titled(name) for name, place in zones.items() if place == zone]
            whom = f" {'for' if len(names) == 1 else 'among'} {joined(names, 'and')}" if names else ""
            yield Row("Bite", f"{zone}: {counted(bites, 'bite')}{whom}")
        case ev.ZombiesActivated():
            if isinstance(following, ev.ZombiesAttacked | ev.ZombiesMoved):
                yield Row("Again", words.say(event))
        case ev.ZombieCardDrawn(_, zone):
            if isinstance(following, ev.ZombiesActivated):
                yield Row("Card", f"{zone}: an extra activation")
            elif not isinstance(following, _PLACING):
                yield Row("Place", f"{zone}: nothing")
        case ev.ZombiesDevoured(zone, zombie, count) | ev.ZombiesLeft(zone, zombie, count):
            cause = "devoured" if isinstance(event, ev.ZombiesDevoured) else "gone by the exit"
            yield Row("Remove", f"{zone}: {counted(count, words.title(zombie))}, {cause}")
        case ev.ZombiesRemoved(zone, zombie, count):
            yield Row("Remove", f"{zone}: {counted(count, words.title(zombie))}")
        case ev.ZombiesConverted(zone, zombie, into, count):
            yield Row("Swap", f"{zone}: {counted(count, words.title(zombie))} for {counted(count, words.title(into))}")
        case ev.ZombiesRushed():
            yield Row("Rush", words.say(event))
        case ev.RoundEnded():
            yield Row("Remove", "all noise tokens")
        case ev.Told(text):
            yield Row(STORY, text)
        case ev.ZombiesPhaseBegan() | ev.Prompted():
            pass
        case _:
            yield Row("", words.say(event))


def _moved(move: ev.ZombiesMoved, words: Words) -> str:
    share = "" if move.added == move.count else f"{move.added} of them "
    return counted(move.count, words.title(move.zombie)) + (f" ({share}from the supply)" if move.added else "")


def _in_moving_order(moves: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Empties a zone before others enter it, so that figures that have moved do not mix with those that have not."""
    while moves:
        origins = {origin for origin, _ in moves}
        # Groups that swap places or go round in a ring have no such order.
        yield moves.pop(next((place for place, (_, zone) in enumerate(moves) if zone not in origins), 0))
