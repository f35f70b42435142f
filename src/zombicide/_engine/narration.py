"""Builds events from the core's numbers."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from zombicide._engine.codes import CHANCE, Numbering
from zombicide._engine.records import Action, Answered, Event
from zombicide._util.caching import remembered

#: An event as the core tells it: the number of its class, then a number for each field.
RawEvent = tuple[int, ...]


def event_reader(
    classes: Numbering,
    action: Callable[[int], Action],
    fields: Mapping[str, Callable[[int], Any]],
    lists: Mapping[str, Callable[[RawEvent], tuple[Any, ...]]],
) -> Callable[[RawEvent], Event]:
    """Fields are read by name with ``fields``; an ``int`` or a ``bool`` needs no entry.

    A field that is named in ``lists`` takes all the numbers that are left, and gives its value and any that follow.
    """

    @cache
    def readers_of(form: type[Event]) -> tuple[list[Callable[[int], Any]], Callable[[RawEvent], Any] | None]:
        readers: list[Callable[[int], Any]] = []
        for name in form.__struct_fields__:
            annotation = form.__annotations__[name]
            if name in lists:
                return readers, lists[name]
            readers.append(annotation if name not in fields and annotation in (int, bool) else fields[name])
        return readers, None

    def read(raw: RawEvent) -> Event:
        form: type[Event] = classes.names[raw[0]]
        if issubclass(form, Answered):
            _, id, player, answered_by = raw
            return form(None if player == CHANCE else player, str(action(id)), bool(answered_by))
        readers, read_rest = readers_of(form)
        end = 1 + len(readers) if read_rest else len(raw)
        values = [reader(number) for reader, number in zip(readers, raw[1:end], strict=True)]
        return form(*values, *(read_rest(raw[end:]) if read_rest else ()))

    return remembered(read, 16384)  # Events are frozen, and most recur.
