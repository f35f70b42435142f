"""The numbers that both games share with the core. ``make codes`` writes its enumerations from these lists."""

from collections.abc import Iterable, Mapping
from types import ModuleType
from typing import Any, Final, TypeVar

from zombicide._engine.records import Action, Reason
from zombicide.errors import Refusal

T = TypeVar("T")
#: A struct of the core, or a whole position, as plain data.
Fields = dict[str, Any]

#: The ``to_act`` of a state that waits for a roll or a draw.
CHANCE: Final = -1
GAME_OVER: Final = -2
MAX_PLAYERS: Final = 6
MAX_ROUND: Final = 2**31 - 1
#: Where the core's counters stop.
MAX_COUNT: Final = 65535


class Numbering:
    """The names of one sort of thing, in the order of their numbers. A set of them is an int with a bit for each."""

    def __init__(self, names: Iterable[Any]) -> None:
        self.names = tuple(names)
        self.numbers = {name: number for number, name in enumerate(self.names)}

    def name_or_none(self, number: int) -> Any:
        return self.names[number] if number >= 0 else None

    def set_of(self, names: Iterable[Any]) -> int:
        return sum({1 << self.numbers[name] for name in names})

    def in_set(self, members: int) -> tuple[Any, ...]:
        return tuple(name for number, name in enumerate(self.names) if members >> number & 1)

    def counts(self, row: Iterable[int]) -> dict[Any, int]:
        """The counts by name, without those of 0."""
        return {name: count for name, count in zip(self.names, row, strict=True) if count}

    def row(self, counts: Mapping[Any, int]) -> list[int]:
        """The inverse of `counts`."""
        row = [0] * len(self.names)
        for name, count in counts.items():
            row[self.numbers[name]] = count
        return row


def classes_in(module: ModuleType, base: type[T]) -> list[type[T]]:
    """The subclasses that a module defines, in its order."""
    classes = [each for each in vars(module).values() if isinstance(each, type) and issubclass(each, base)]
    return [each for each in classes if each.__module__ == module.__name__]


def verbs_in(module: ModuleType, first_of_chance: type[Action]) -> Numbering:
    """The action classes in the order of their ids. A None after the players' stands for the id ``num_actions``."""
    verbs = classes_in(module, Action)
    split = verbs.index(first_of_chance)
    return Numbering([*verbs[:split], None, *verbs[split:]])


def verb_names(verbs: Numbering) -> tuple[str | None, ...]:
    return tuple(form and form.__struct_config__.tag for form in verbs.names)


CHANCE_MODES = Numbering(["auto", "manual", "table"])
ANSWERED_BY = Numbering(["caller", "default", "generator"])
REFUSALS = Numbering([None, *Refusal])
ENDINGS = Numbering([None, *Reason])
