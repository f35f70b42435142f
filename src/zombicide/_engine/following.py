"""What both games need to play an event onto a view."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import ModuleType
from typing import Any, TypeVar

from zombicide._engine.arguments import safe_repr
from zombicide._util.frozen import FrozenDict
from zombicide.errors import ZombicideError

T = TypeVar("T")


@contextmanager
def following(event: object, events: ModuleType) -> Iterator[None]:
    """Wraps the update of a view. Raises for an event of another game, or one that names what the view lacks."""
    if getattr(events, type(event).__name__, None) is not type(event):
        raise ZombicideError(f"expected an event of this game, not {safe_repr(event)}")
    try:
        yield
    except (LookupError, ValueError):
        raise ZombicideError(f"this event does not follow from this view: {event}") from None


def with_added(counts: Mapping[Any, int], key: Any, change: int) -> FrozenDict[Any, int]:
    """Counts stay sorted, and those of 0 are left out."""
    if (count := counts.get(key, 0) + change) < 0:
        raise ValueError(key)
    return FrozenDict(sorted(entry for entry in {**counts, key: count}.items() if entry[1]))


def without(values: tuple[T, ...], value: T) -> tuple[T, ...]:
    place = values.index(value)
    return values[:place] + values[place + 1 :]
