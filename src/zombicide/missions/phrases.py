"""The parts from which effects, triggers and special rules make their sentences."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from zombicide._text.messages import Message, message, plural_message, with_semicolons


class Step(Protocol):
    def _rule(self) -> Message: ...


def steps(effects: Iterable[Step]) -> object:
    return with_semicolons([effect._rule() for effect in effects] or [message("nothing happens")])


def provided(phrase: Message, condition: str | bool | None) -> Message:
    """A phrase with its ``if``. An expression is shown as it was written."""
    if condition is None or condition is True:
        return phrase
    return message("{what} (if {formula})", what=phrase, formula=condition)


def survivor_or(name: str | None, unnamed: Message) -> Message:
    return Message("{survivor}", {"survivor": name}) if name else unnamed


def car_or_that(name: str | None) -> Message:
    return message("{car:the}", car=name) if name else message("that car")


def item_or(name: str | None, unnamed: Message) -> Message:
    return message("{item:a}", item=name) if name else unnamed


def place(zone: str | None) -> Message | str:
    """A zone's name, or an expression that gives one."""
    if zone is None or zone == "here":
        return message("that zone")
    return message("the other zone") if zone == "there" else zone


def door(between: tuple[str, str]) -> Message:
    return message("the door between {origin} and {zone}", origin=between[0], zone=between[1])


def zombie_groups(counts: Mapping[str, int | str]) -> list[Message]:
    return [plural_message("{count} {zombie}", "{count} {zombie:plural}", n, zombie=name) for name, n in counts.items()]
