"""The bases of the frozen values that both games hand out."""

import re
from enum import StrEnum, auto
from typing import Any, ClassVar, Self

import msgspec


def _snake_case(class_name: str) -> str:
    return re.sub("(?<!^)(?=[A-Z])", "_", class_name).lower()


class Record(msgspec.Struct, frozen=True):
    """A frozen value."""

    def to_dict(self) -> dict[str, Any]:
        """The fields, as plain JSON data."""
        data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return data


class Tagged(Record, frozen=True, tag_field="kind", tag=_snake_case):
    @property
    def kind(self) -> str:
        """The class's name in snake case, which :meth:`to_dict` includes."""
        return str(self.__struct_config__.tag)


class Action(Tagged, frozen=True):
    """An answer to a prompt. Actions are frozen and hashable, work with ``match``, and print as their notation."""

    def __str__(self) -> str:
        return " ".join([self.kind, *(str(value) for value in msgspec.structs.astuple(self) if value is not None)])


class Event(Tagged, frozen=True):
    """Something that happened. It prints as a sentence."""

    #: True for events that only keep a screen's counters right, and that a story can leave out.
    minor: ClassVar[bool] = False

    def _seen_by(self, player: int | None) -> Self:
        return self

    def _shows_hand_to(self, player: int | None) -> bool:
        """Whether it lays open a hand that is not this seat's own."""
        return False


class Reason(StrEnum):
    """Why a game ended: the ``reason`` of an :class:`~zombicide.Outcome`."""

    MAX_ROUNDS = auto()  #: It was cut off, and so neither won nor lost.
    GOALS_MET = auto()  #: The team has met all the mission's goals.
    NOBODY_LEFT = auto()  #: No survivor is left on the board.
    GOAL_IMPOSSIBLE = auto()  #: A death, or the loss of a card, has made a goal impossible.
    LOSS_CONDITION = auto()  #: One of the mission's own losing conditions holds.
    LAST_SURVIVOR = auto()  #: Card game: all the others are eaten.
    ZOMBIES_EXHAUSTED = auto()  #: Card game: the zombie deck has run out, and the survivors win together.
    HAND_OF_ZOMBIES = auto()  #: Card game: a survivor holds six zombies, and the zombies win.


class Outcome(Record, frozen=True):
    """How a game ended."""

    #: Whether any player won.
    won: bool
    #: Whether ``max_rounds`` cut the game off.
    truncated: bool
    #: The seats that won.
    winners: tuple[int, ...]
    reason: Reason
    #: The ending in words.
    text: str
    #: The winners with the full reward: all of them, except where the card game ranks its survivors.
    champions: tuple[int, ...]

    def __str__(self) -> str:
        return self.text


class Answered(Event, frozen=True):
    """A prompt was answered, in notation. ``player`` is None for chance; ``automatic`` if the engine answered."""

    minor = True
    player: int | None
    action: str
    automatic: bool

    def __str__(self) -> str:
        return f"{self._source}: {self.action}"

    @property
    def _source(self) -> str:
        if self.player is None:
            return "Chance"
        return f"No choice for player {self.player}" if self.automatic else f"Player {self.player}"


class GameEnded(Event, frozen=True):
    """The game is over, and with it any turn."""

    outcome: Outcome

    def __str__(self) -> str:
        return str(self.outcome)
