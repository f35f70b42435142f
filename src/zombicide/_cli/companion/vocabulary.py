"""Reads the words of an entry as numbers, and as the names of things in this game."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from zombicide._board.game import Game
from zombicide._text.english import joined, plural
from zombicide._util.names import fold, nearest, printable
from zombicide.errors import ZombicideError
from zombicide.render.zombie_signs import zombie_signs

_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
_COUNTED = re.compile(r"([0-9]{1,9})(\D.*)")  # as in "2w"
_FILLERS = ("and", "at", "between", "by", "for", "car", "door", "from", "in", "is", "the", "to", "with")
_LONGEST_NAME = 6  # in words


class Word(NamedTuple):
    #: ``survivor``, ``zone``, ``zombie``, ``car``, ``item``, ``variable``, ``action``, ``number``, or ``flag`` for a
    #: word such as ``all``.
    sort: str
    text: str


class Vocabulary:
    def __init__(self, game: Game) -> None:
        view, mission = game.view(), game.mission
        names = {
            "zone": view.zones,
            "survivor": view.survivors,
            "newcomer": game.unused_survivors,
            "car": view.cars,
            "zombie": view.supply,
            "item": mission.content.items,
            "variable": mission.variables,
            "action": [action.name for action in mission.actions],
        }
        #: For each sort, the name that each folded spelling stands for.
        self._spellings = {sort: {fold(name): name for name in known} for sort, known in names.items()}
        printed = {fold(each.title): name for name in view.supply if (each := mission.content.zombies[name]).title}
        zombies = printed | self._spellings["zombie"]
        self._spellings["zombie"] = {plural(spelling): name for spelling, name in zombies.items()} | zombies
        self._abbreviations = {fold(sign.abbreviation): name for name, sign in zombie_signs(mission).items()}

    def is_name(self, text: str) -> bool:
        """Whether it is, in full, something that stands on the board or a zone of it."""
        return any(fold(text) in self._spellings[sort] for sort in ("zone", "survivor", "car"))

    def read(self, typed: Sequence[str], sorts: Sequence[str], flags: Sequence[str] = ()) -> list[Word]:
        """The words as names of these sorts, or as these flags. A spelling that fits two sorts is of the earlier."""
        known = {sort: self._spellings[sort] for sort in sorts if sort != "number"}
        known["flag"] = {flag: flag for flag in flags}
        left, words = list(typed), list[Word]()
        while left:
            text = left[0]
            word, length = _whole_name(left[:_LONGEST_NAME], known)
            del left[:length]
            if word:
                words.append(word)
            elif "number" in sorts and _NUMBER.fullmatch(text):
                words.append(Word("number", text))
            elif "zombie" in sorts and (parts := _COUNTED.fullmatch(text)):
                words.append(Word("number", parts[1]))
                words.append(self._zombie(parts[2], typed=text))
            elif fold(text) in _FILLERS:
                continue
            elif "zombie" in sorts and words and words[-1].sort == "number" and self.zombies_meant(text):
                words.append(self._zombie(text, typed=text))
            else:
                words.append(_single_match(text, _names_starting_with(text, known), known))
        return words

    def abbreviation(self, zombie: str) -> str:
        return next(short for short, name in self._abbreviations.items() if name == zombie)

    def zombies_meant(self, text: str) -> list[Word]:
        """The types that a name, its beginning or its letters on the map could stand for."""
        if name := self._spellings["zombie"].get(fold(text)) or self._abbreviations.get(fold(text)):
            return [Word("zombie", name)]
        return _names_starting_with(text, {"zombie": self._spellings["zombie"]})

    def _zombie(self, text: str, typed: str) -> Word:
        return _single_match(
            typed, self.zombies_meant(text), {sort: self._spellings[sort] for sort in ("zone", "zombie")}
        )


Known = Mapping[str, Mapping[str, str]]


def _whole_name(typed: Sequence[str], known: Known) -> tuple[Word | None, int]:
    """The longest name that the words begin with, and how many words it takes."""
    if typed[0].startswith(("+", "-")):  # Folding would drop the sign.
        return None, 1
    for length in range(len(typed), 0, -1):
        key = fold(" ".join(typed[:length]))
        for sort, spellings in known.items():
            if key in spellings and (length == 1 or sort != "zone"):
                return Word(sort, spellings[key]), length
    zones = [
        name
        for key, name in known.get("zone", {}).items()
        if _without_punctuation(key) == _without_punctuation(fold(typed[0]))
    ]
    return Word("zone", zones[0]) if len(zones) == 1 else None, 1


def _without_punctuation(key: str) -> str:
    """Without punctuation, so that ``5db`` finds ``5D.B``."""
    return "".join(filter(str.isalnum, key)) or key


def _names_starting_with(text: str, known: Known) -> list[Word]:
    """Completes an abbreviation. Zones with digits are left out: ``b1`` is more likely a typo than ``b12``."""
    key = fold(text)
    found = (
        Word(sort, name)
        for sort, spelling, name in _entries(known)
        if key and spelling.startswith(key) and sort != "flag" and not (sort == "zone" and re.search(r"\d", name))
    )
    return list(dict.fromkeys(found))


def _entries(known: Known) -> Iterator[tuple[str, str, str]]:
    return ((sort, spelling, name) for sort, spellings in known.items() for spelling, name in spellings.items())


def _single_match(text: str, meant: Sequence[Word], known: Known) -> Word:
    if len(meant) == 1:
        return meant[0]
    if meant:
        raise ZombicideError(f"'{printable(text)}' could be {joined((word.text for word in meant), 'or')}")
    expected = [sort for sort, spellings in known.items() if spellings and sort != "flag"]
    if not expected:
        raise ZombicideError(f"'{printable(text)}' does not belong there")
    guess = nearest(text, [spelling for _, spelling, _ in _entries(known)])
    advice = f"; did you mean '{guess}'?" if guess else ""
    raise ZombicideError(f"'{printable(text)}' is no {joined(expected, 'or')} of this game{advice}")
