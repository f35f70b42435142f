"""The errors that the library raises."""

from typing import Any

from zombicide.codes import Refusal
from zombicide.records import Event

__all__ = ["IllegalAction", "MissionError", "SaveError", "ZombicideError"]


class ZombicideError(ValueError):
    """The base of every error that bad input causes."""


class MissionError(ZombicideError):
    """A mission or content file is wrong. The message names the file, the key and the cause."""

    #: Everything that was found, one problem to an entry. The message has one to a line.
    problems: tuple[str, ...]

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)


class SaveError(ZombicideError):
    """A save or a pickle cannot be opened, or a save cannot be written."""


class IllegalAction(ZombicideError):
    """An action was refused. Nothing has changed, unless :attr:`applied` says so."""

    #: Why, for a program to read. The message says it for people.
    code: Refusal
    #: How many actions of a seat's list stand, because the last of them used chance. See ``Game.apply_all``.
    applied: int = 0
    #: The events of those actions, as that seat sees them.
    events: tuple[Event, ...] = ()

    def __init__(self, code: Refusal, message: str) -> None:
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.code, str(self)), vars(self)
