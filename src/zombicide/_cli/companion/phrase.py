"""The words of one entry, and what they mean in the position at hand."""

from collections import Counter
from collections.abc import Sequence

from zombicide._board.game import Game
from zombicide._board.view import DoorView
from zombicide._cli.companion.vocabulary import Word
from zombicide._text.english import counted, joined, titled
from zombicide.errors import ZombicideError


class Incomplete(ZombicideError):
    """An entry lacks something or has too much of it, so that an example would help."""


class Phrase:
    def __init__(self, game: Game, words: Sequence[Word], earlier_survivors: Sequence[str]) -> None:
        self.game, self.view, self.words = game, game.view(), words
        #: Those named here, or else those named last on the line.
        self.subjects = list(dict.fromkeys(self.all("survivor") or earlier_survivors))

    def all(self, sort: str) -> list[str]:
        return [word.text for word in self.words if word.sort == sort]

    def one(self, sort: str) -> str:
        if len(found := self.all(sort)) != 1:
            raise Incomplete(f"give one {sort}")
        return found[0]

    def has(self, flag: str) -> bool:
        return flag in self.all("flag")

    def either(self, yes: str, no: str) -> bool:
        """True for the flag ``yes`` and False for ``no``. Raises unless exactly one was typed."""
        if self.has(yes) == self.has(no):
            raise Incomplete(f"say '{yes}' or '{no}'")
        return self.has(yes)

    def on_board(self) -> list[str]:
        """Those whom "all" means. A companion goes with their leader."""
        return [name for name, survivor in self.view.survivors.items() if survivor.zone and not survivor.companion]

    def survivors(self) -> list[str]:
        found = self.on_board() if self.has("all") else self.subjects
        if not found:
            raise Incomplete("say who")
        for name in found:
            self.zone_of(name)
        return found

    def survivor(self) -> str:
        if len(self.subjects) != 1:
            raise Incomplete("name one survivor")
        self.zone_of(self.subjects[0])
        return self.subjects[0]

    def zone_of(self, name: str) -> str:
        """Raises unless the survivor is on the board."""
        survivor = self.view.survivors[name]
        if survivor.zone is None:
            state = {"dead": "is dead", "escaped": "has escaped", "waiting": "has not joined yet"}[survivor.status]
            raise ZombicideError(f"{titled(name)} {state}")
        return survivor.zone

    def zones(self) -> list[str]:
        """Those that are named, or else where the survivors stand."""
        found = self.all("zone") or list(dict.fromkeys(map(self.zone_of, self.subjects)))
        if not found:
            raise Incomplete("say where")
        return found

    def zone(self) -> str:
        if len(found := self.zones()) != 1:
            raise Incomplete("name one zone")
        return found[0]

    def door(self, *, open: bool) -> DoorView:
        """The open or closed door between two zones, or the only such door of one zone."""
        zones, state = self.zones(), "open" if open else "closed"
        if len(set(zones)) != len(zones) or len(zones) > 2:
            raise Incomplete("name the zones on the two sides of one door")
        where = f"between {joined(zones, 'and')}" if len(zones) == 2 else f"in {zones[0]}"
        doors = [door for door in self.view.doors if set(zones) <= set(door.between)]
        fitting = list({frozenset(door.between): door for door in doors if door.open == open}.values())
        if not fitting:
            raise ZombicideError(f"there is no {state + ' ' if doors else ''}door {where}")
        if len(fitting) > 1:
            raise ZombicideError(f"which door? {joined((' '.join(door.between) for door in fitting), 'or')}")
        return fitting[0]

    def counted(self, count: int, zombie: str) -> str:
        return counted(count, self.game.mission.content.zombies[zombie].title or zombie)

    def horde(self, zone: str) -> dict[str, int]:
        return {name: count for name, count in self.view.zones[zone].zombies.items() if count}

    def zombies(self, only_type: str | None = None) -> dict[str, int]:
        """The counts by type. A type without a number is one figure, and a number alone is of ``only_type``."""
        counts, number = Counter[str](), None
        for word in self.words:
            if word.sort == "number":
                if number is not None or not word.text.isdecimal() or not int(word.text):
                    raise Incomplete("give each type of zombie one count, from 1 up")
                number = int(word.text)
            elif word.sort == "zombie":
                counts[word.text] += number or 1
                number = None
        if only_type and not counts:
            return {only_type: number or 1}
        if number or not counts:
            raise Incomplete("say how many of which type")
        return dict(counts)

    def zombies_in(self, zone: str) -> dict[str, int]:
        """As :meth:`zombies`, for figures that must stand in this zone. ``all`` is every one there."""
        there = self.horde(zone)
        if not there:
            raise ZombicideError(f"there are no zombies in {zone}")
        if self.has("all") and not self.all("number"):
            wanted = {name: there.get(name, 1) for name in self.all("zombie") or there}
        else:
            wanted = self.zombies(next(iter(there)) if len(there) == 1 else None)
        if any(count > there.get(name, 0) for name, count in wanted.items()):
            held = joined((self.counted(count, name) for name, count in there.items()), "and")
            raise ZombicideError(f"{zone} has only {held}")
        return wanted
