"""Turns events into what to do on the real board: a row for each zone, however many steps the zombies took."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from zombicide._board import events as ev
from zombicide._board.view import View
from zombicide._cli.companion.bites import Bites, standing_in
from zombicide._cli.screens.board_story import asks_for_boss
from zombicide._engine.records import Event
from zombicide._text.english import counted, joined, titled
from zombicide._words import Words
from zombicide.missions import Mission

#: Minor events that the table needs, and others that it does not.
_ALSO_TOLD = (ev.XpGained, ev.ZombiesActivated, ev.ZombieCardDrawn, ev.RoundEnded, ev.TriggerFired, ev.Edited)
_LEFT_OUT = (ev.GameEnded, ev.RoundBegan, ev.DeckRebuilt, ev.ZombiesPhaseBegan)
#: After a zombie card, these show that it does something. The only prompt that is told asks for a boss.
_PLACING = (ev.ZombiesSpawned, ev.SupplyRanOut, ev.ZombiesDevoured, ev.BossDrawn, ev.Prompted)
#: The board must be up to date before these are told.
_AFTER_THE_ROWS = (ev.Edited, ev.RoundEnded, ev.ZombiesKilled)
_OF_FIGURES = (
    ev.ZombiesMoved, ev.ZombiesSpawned, ev.ZombiesConverted, ev.ZombiesRemoved, ev.ZombiesDevoured, ev.ZombiesLeft,
    ev.ZombiesKilled,
)  # fmt: skip
_SUPPLY = ""


class Row(NamedTuple):
    #: The zone in which there is something to do. Empty for news.
    zone: str
    text: str
    #: ``story`` for a mission's text, and ``bite`` for a zone with bites.
    kind: str = ""


def report_of_setup(mission: Mission, view: View, events: Iterable[Event], words: Words) -> Iterator[Row]:
    """The view is that after the setup. None comes before it, so only the zombies are put back and followed."""
    hordes = {name: dict.fromkeys(zone.zombies, 0) for name, zone in view.zones.items()}
    supply = dict(view.supply)
    for zone in view.zones.values():
        supply = {zombie: count + zone.zombies.get(zombie, 0) for zombie, count in supply.items()}
    for group in mission.zombies:
        for zombie, count in group.counts.items():
            hordes[group.zone][zombie] += count
            supply[zombie] -= count
    zones = {name: replace(zone, zombies=hordes[name]) for name, zone in view.zones.items()}
    return report(replace(view, zones=zones, supply=supply), events, words, _OF_FIGURES)


def report(view: View, events: Iterable[Event], words: Words, followed: tuple[type, ...] = (Event,)) -> Iterator[Row]:
    """The rows for the events that followed this view."""
    told = []
    for event in events:
        if isinstance(event, _ALSO_TOLD) or asks_for_boss(event) or not (event.minor or isinstance(event, _LEFT_OUT)):
            told.append((event, view))
        view = view.after(event) if isinstance(event, followed) else view
    changes, news = _Changes(words), list[Event]()
    for (event, before), (following, _) in zip(told, [*told[1:], (None, view)], strict=False):
        if isinstance(event, ev.Edited) and not changes.zones:
            continue
        if isinstance(event, _AFTER_THE_ROWS):
            yield from (*changes.rows(), *_news(news, words))
            changes, news = _Changes(words), []
        was_empty = not changes.zones
        if not changes.add(event, following, before):
            news.append(event)
        elif was_empty:
            yield from _news(news, words)
            news = []
    yield from (*changes.rows(), *_news(news, words))


def _news(events: Iterable[Event], words: Words) -> Iterator[Row]:
    for zone, run in groupby(events, lambda event: event.zone if isinstance(event, ev.SurvivorMoved) else None):
        if zone:
            names = [titled(event.survivor) for event in run if isinstance(event, ev.SurvivorMoved)]
            yield Row("", f"{joined(names, 'and')} {'is' if len(names) == 1 else 'are'} in {zone}.")
            continue
        for event in run:
            if isinstance(event, ev.Told):
                yield Row("", event.text, "story")
            elif isinstance(event, ev.RoundEnded):
                yield Row("", "Remove all noise tokens.")
            elif not isinstance(event, ev.Edited | ev.Prompted | ev.ZombiesActivated):
                yield Row("", words.say(event))


class _Changes:
    """Follows each figure through several steps, so that the players have to touch it only once."""

    def __init__(self, words: Words) -> None:
        self._words = words
        #: Those that something has happened in, in that order, each with its notes.
        self.zones: dict[str, list[str]] = {}
        #: By zone and type, the zone in which each figure there stands on the real board.
        self._figures: dict[tuple[str, str], list[str]] = {}
        self._removed: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._bites: dict[str, Bites] = {}
        self._rushing = False

    def add(self, event: Event, following: Event | None, before: View) -> bool:
        """Returns False for an event that gives the players nothing to do."""

        def figures(zone: str, zombie: str) -> list[str]:
            self.zones.setdefault(zone, [])
            return self._figures.setdefault((zone, zombie), [zone] * before.zones[zone].zombies[zombie])

        def take(zone: str, zombie: str, count: int) -> list[str]:
            # Figures that have just arrived are the last to leave, except in a rush.
            there = figures(zone, zombie)
            return [there.pop(-1 if self._rushing else 0) for _ in range(count)]

        def remove(zone: str, zombie: str, count: int) -> None:
            for origin in filter(None, take(zone, zombie, count)):
                self._removed[origin][zombie] += 1

        self._rushing = isinstance(event, ev.ZombiesRushed) or (self._rushing and isinstance(event, ev.ZombiesMoved))
        match event:
            case ev.ZombiesMoved(origin, zone, zombie, count, added):
                figures(zone, zombie).extend(take(origin, zombie, count - added) + [_SUPPLY] * added)
            case ev.ZombiesSpawned(zone, zombie, count):
                figures(zone, zombie).extend([_SUPPLY] * count)
            case ev.ZombiesConverted(zone, zombie, into, count):
                remove(zone, zombie, count)
                figures(zone, into).extend([_SUPPLY] * count)
            case ev.ZombiesRemoved(zone, zombie, count):
                remove(zone, zombie, count)
            case ev.ZombiesDevoured(zone, zombie, count) | ev.ZombiesLeft(zone, zombie, count):
                remove(zone, zombie, count)
                return False  # The news gives the cause.
            case ev.ZombiesAttacked(zone, count):
                self.zones.setdefault(zone, [])
                self._bites.setdefault(zone, Bites(zone, 0, standing_in(before, zone))).count += count
            case ev.ZombiesRushed(zone):
                self.zones.setdefault(zone, []).append("The card is a rush.")
            case ev.ZombieCardDrawn(zone=zone):
                notes = self.zones.setdefault(zone, [])
                if isinstance(following, ev.ZombiesActivated):
                    notes.append("The card is an extra activation.")
                elif not isinstance(following, _PLACING):
                    notes.append("The card places nothing.")
            case _:
                return False
        return True

    def rows(self) -> Iterator[Row]:
        arrivals: dict[str, defaultdict[str, Counter[str]]] = {zone: defaultdict(Counter) for zone in self.zones}
        for (zone, zombie), origins in self._figures.items():
            for origin in origins:
                if origin != zone:
                    arrivals[zone][origin][zombie] += 1
        for zone in _in_moving_order(arrivals):
            placed, removed = arrivals[zone].get(_SUPPLY), self._removed.get(zone)
            brought = [f"{self._counted(each)} from {origin}" for origin, each in arrivals[zone].items() if origin]
            parts = [
                removed and f"Remove {self._counted(removed)}.",
                brought and f"Bring {'; '.join(brought)}.",
                placed and f"Place {self._counted(placed)}.",
                *dict.fromkeys(self.zones[zone]),
                zone in self._bites and f"{self._bites[zone]}.",
            ]
            if any(parts):
                yield Row(zone, " ".join(str(part) for part in parts if part), "bite" * (zone in self._bites))

    def _counted(self, zombies: Mapping[str, int]) -> str:
        return ", ".join(counted(count, self._words.title(zombie)) for zombie, count in zombies.items())


def _in_moving_order(arrivals: Mapping[str, Iterable[str]]) -> Iterator[str]:
    """Empties a zone before others enter it, so that figures that have moved do not mix with those that have not."""
    left = list(arrivals)
    while left:
        origins = {origin for zone in left for origin in arrivals[zone]}
        # Groups that swap places or go round in a ring have no such order.
        yield left.pop(next((place for place, zone in enumerate(left) if zone not in origins), 0))
