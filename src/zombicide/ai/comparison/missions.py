"""The missions of a comparison, and the named set of them."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from zombicide._util.names import fold
from zombicide.ai.simulation.runner import MAX_ROUNDS
from zombicide.missions import Mission, mission_names

_RULEBOOK, _RULEBOOK_SOURCE, _RULEBOOK_ROUNDS = "rulebook", "Season 1 rulebook", 60


def expanded(missions: Sequence[Any]) -> tuple[list[Any], int]:
    """The list with the set's missions in place of its name, and the round after which games are cut off by default."""
    is_set = [isinstance(each, str) and fold(each) == _RULEBOOK for each in missions]
    listed = [_rulebook() if named else [each] for each, named in zip(missions, is_set, strict=True)]
    return [each for some in listed for each in some], _RULEBOOK_ROUNDS if any(is_set) else MAX_ROUNDS


@cache
def _rulebook() -> tuple[str, ...]:
    shipped = {name: Mission.load(name) for name in mission_names()}
    numbers = {name: mission.number or 0 for name, mission in shipped.items() if mission.source == _RULEBOOK_SOURCE}
    return tuple(sorted(numbers, key=numbers.__getitem__))


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with a number after each that has come before."""
    found: dict[str, None] = {}
    for name in names:
        unique, number = name, 1
        while unique in found:
            number += 1
            unique = f"{name} ({number})"
        found[unique] = None
    return list(found)
