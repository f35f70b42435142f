"""How each type of zombie is marked in a picture. A type needs no art of its own."""

import zlib
from collections.abc import Iterator
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

from zombicide.content import ZOMBIES, ZombieType
from zombicide.missions import Mission
from zombicide.render.lettering import columns, letters

_MOST_COLUMNS = 2  # of an abbreviation
#: Fixed, so that the packs' families look unlike each other when they are mixed.
_HUES = {"toxic": 125, "berserker": 8, "skinner": 310, "crawler": 260, "seeker": 195, "dog": 42}
_HUES |= {"patient": 95, "hobomination": 30, "abominacop": 215, "abominawild": 325}
#: These two begin alike, and differ only in their ends.
_ABBREVIATIONS = {"abominacop": "AC", "abominawild": "AW"}


class ZombieSign(NamedTuple):
    name: str
    #: Unique within the mission.
    abbreviation: str
    #: The standard type whose figure stands for it.
    figure: str
    #: In degrees. None for a standard type, which has its own color.
    hue: int | None


def zombie_signs(mission: Mission) -> dict[str, ZombieSign]:
    """The sign of each of the mission's types, in the order of views."""
    signs = {name: ZombieSign(name, name[0].upper(), name, None) for name in ZOMBIES}
    if mission.content.zombies["fatty"].title == "Brute":
        signs["fatty"] = signs["fatty"]._replace(abbreviation="B")
    for name in mission.supply:
        if name not in signs:
            taken = {sign.abbreviation for sign in signs.values()}
            abbreviation = next(each for each in _abbreviations(name) if each not in taken)
            signs[name] = ZombieSign(name, abbreviation, _nearest_standard(mission.content.zombies[name]), _hue(name))
    return signs


def _abbreviations(name: str) -> Iterator[str]:
    """Candidates, best first: the initial plus a later word's initial or any later letter, or one wide letter."""
    if name in _ABBREVIATIONS:
        yield _ABBREVIATIONS[name]
    words = [letters(word) for word in name.upper().split("_") if word] or [("Z",)]
    first, *rest = (letter for word in words for letter in word)
    later = [*(word[0] for word in reversed(words[1:])), *rest]
    choices = [first + letter for letter in later or [""]] if columns(first) == 1 else [first]
    choices += [letter for letter in later if columns(letter) > 1]
    choices += [first + letter for letter in ascii_uppercase]
    yield from (each for each in choices if columns(each) <= _MOST_COLUMNS)
    yield from map("".join, product(ascii_uppercase, repeat=2))


def _nearest_standard(zombie: ZombieType) -> str:
    if zombie.min_damage > 1:
        return "fatty" if zombie.min_damage == 2 else "abomination"
    return "runner" if zombie.actions * zombie.speed > 1 else "walker"


def _hue(name: str) -> int:
    """The hue for a type, chosen by its first word, so that a family such as the toxic zombies shares a color."""
    family = name.partition("_")[0]
    return _HUES.get(family, zlib.crc32(family.encode()) % 360)
