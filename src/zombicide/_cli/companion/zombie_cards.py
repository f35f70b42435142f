"""Finds a zombie card by what it reads, such as ``2w``, ``3w rush``, ``1f manhole``, ``r extra`` or ``nothing``."""

import copy
import re
from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter

from zombicide._board import events as ev
from zombicide._board.game import Game
from zombicide._cli.companion.vocabulary import Vocabulary
from zombicide._util.names import fold, printable
from zombicide.content import ZombieCard
from zombicide.errors import ZombicideError

_MARKS = {"rush": "rush", "manhole": "manhole", "manholes": "manhole", "extra": "extra", "again": "extra"}
_NOTHING = ("nothing", "none", "-", "0")
_COUNT = re.compile("([0-9]{0,3})(.*)")
_LONGEST_TYPE = 3  # in words


class CardReader:
    """For the zombie card that the game is asking for."""

    def __init__(self, game: Game, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._box = vocabulary, game.mission.content.zombie_cards
        # Those that the program's deck still holds come first.
        self._numbers = [
            int(str(card).split()[1]) for card, _ in sorted(game.chance_outcomes(), key=lambda each: -each[1])
        ]
        # A mission can fix the line that is read for a zone, so the game is asked.
        events = copy.copy(game).apply(game.legal_actions()[0])
        self.level = next(event.danger for event in events if isinstance(event, ev.ZombieCardDrawn))

    def read(self, typed: Sequence[str]) -> tuple[int, int]:
        """The number of the card that the words begin with, and how many words it takes."""
        if typed[0].lower() in _NOTHING:
            return self._find(typed[:1], {}, ""), 1
        if typed[0].lstrip("#").isdecimal() and (typed[0][0] == "#" or not self._is_count(typed)):
            return int(typed[0].lstrip("#")[:9]), 1
        mark = _MARKS.get(fold(typed[0]), "")
        figures, length = self._figures(typed, start=bool(mark))
        if not mark and (mark := _MARKS.get(fold("".join(typed[length : length + 1])), "")):
            length += 1
            if typed[length:]:
                raise ZombicideError(f"put a comma before or after '{mark}', to show which card it belongs to")
        return self._find(typed[:length], figures, mark), length

    def _is_count(self, typed: Sequence[str]) -> bool:
        """Tells ``2 walkers`` from card 2 and then ``1w``."""
        return len(typed) > 1 and typed[1][0].isalpha() and fold(typed[1]) not in (*_MARKS, *_NOTHING)

    def _figures(self, typed: Sequence[str], start: int) -> tuple[dict[str, int], int]:
        """Reads ``2w``, ``2 toxic walkers`` or ``2w+1r``. Returns the counts, and the place of the next word."""
        for end in range(min(len(typed), start + 1 + _LONGEST_TYPE), start, -1):
            parts = [_COUNT.findall(part.strip())[0] for part in " ".join(typed[start:end]).split("+")]
            meant = [(self._vocabulary.zombies_meant(name), count) for count, name in parts]
            if all(len(types) == 1 for types, _ in meant):
                return {types[0].text: int(count or 1) for types, count in meant}, end
        raise self._unknown(typed[: start + 1])

    def _find(self, typed: Sequence[str], figures: Mapping[str, int], mark: str) -> int:
        wanted = [(figures, mark)]
        if mark == "extra":
            wanted.insert(0, (dict.fromkeys(figures, 0), mark))
        elif not mark:  # A card that also activates a type, as a Seeker's does, is known by its figures alone.
            wanted.append((figures, "extra"))
        cards = ((number, self._box[number]) for number in self._numbers)
        found = [
            (wanted.index(each), number) for number, card in cards for each in self._readings(card) if each in wanted
        ]
        if not found:
            raise self._unknown(typed)
        return min(found, key=itemgetter(0))[1]

    def _readings(self, card: ZombieCard) -> Iterator[tuple[Mapping[str, int], str]]:
        """Its figures and its mark. A type that is only activated has the count 0."""
        line = getattr(card, self.level)
        if line.counts:
            yield line.counts, "manhole" if card.manhole else "rush" if card.rush else "extra" if line.activate else ""
            return
        if not line.activate:
            yield {}, ""
        if activated := line.activate or (self.level == "blue" and card.yellow.activate):
            yield {activated: 0}, "extra"

    def _unknown(self, typed: Sequence[str]) -> ZombicideError:
        known = set()
        for figures, mark in (each for number in self._numbers for each in self._readings(self._box[number])):
            short = "+".join(f"{n or ''}{self._vocabulary.abbreviation(name)}" for name, n in figures.items())
            known.add(f"{short or 'nothing'} {mark}".strip())
        given = printable(" ".join(typed))
        return ZombicideError(f"no card reads '{given}' at {self.level}; they read {', '.join(sorted(known))}")
