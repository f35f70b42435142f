"""The bases of the frozen values that both games hand out."""

import re
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

import msgspec

from zombicide._text.messages import Message, Worded, message, story
from zombicide._util.names import printable

if TYPE_CHECKING:
    from zombicide.missions.effects import Cause
else:
    Cause = Any  # Its classes belong to the board game, which imports this module.


def _snake_case(class_name: str) -> str:
    return re.sub("(?<!^)(?=[A-Z])", "_", class_name).lower()


class Record(msgspec.Struct, frozen=True):
    """A frozen value."""

    def to_dict(self) -> dict[str, Any]:
        """The fields, as plain JSON data."""
        # Any goal or effect can have an ``if``, and few do. Within a text the quotes would be escaped.
        data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self).replace(b',"if":null', b""))
        return data


class Tagged(Record, Worded, frozen=True, tag_field="kind", tag=_snake_case):
    #: The class's name in snake case, which :meth:`to_dict` includes.
    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        cls.kind = _snake_case(cls.__name__)


class Action(Tagged, frozen=True):
    """An answer to a prompt. Actions are frozen and hashable, work with ``match``, and print as their notation."""

    def __str__(self) -> str:
        return " ".join([self.kind, *(str(value) for value in msgspec.structs.astuple(self) if value is not None)])


class Event(Tagged, frozen=True):
    """Something that happened. It prints as a sentence."""

    #: True for events that only update a screen's counters, and that a log for the players can leave out.
    minor: ClassVar[bool] = False

    def _seen_by(self, player: int | None) -> Self:
        return self

    def _shows_hand_to(self, player: int | None) -> bool:
        """Whether it lays open any of a hand that is not this seat's own."""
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
    GAVE_UP = auto()  #: The team has given up or, in the card game, a player has.


class Outcome(Record, Worded, frozen=True):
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
    #: The round in which it ended.
    round: int
    #: For ``loss_condition``: the mission's losing condition, or its ``lose`` effect.
    loss: Cause | None = None
    #: For ``hand_of_zombies``: the seat that holds them. For ``gave_up`` in the card game: the seat that did.
    player: int | None = None

    def _with_text(self) -> Self:
        return msgspec.structs.replace(self, text=Worded.__str__(self))

    def _message(self) -> Message:
        if self.reason == Reason.HAND_OF_ZOMBIES and self.winners:
            return message("{player} holds six zombies: the zombies win, and {winners:and} with them.")
        if self.reason == Reason.ZOMBIES_EXHAUSTED and len(self.winners) > 1:
            return message("The zombies have run out: {winners:and} win, and {champions:and} owned the most cards.")
        if self.reason == Reason.GAVE_UP and self.player is not None:
            return message("{player} gives up, which leaves the win to {winners:and}.")
        return _ENDINGS[self.reason]

    def __str__(self) -> str:
        return self.text


_ENDINGS = {
    Reason.MAX_ROUNDS: message("The game is cut off after round {round}."),
    Reason.GOALS_MET: message("The survivors win in round {round}."),
    Reason.NOBODY_LEFT: message("The survivors lose in round {round}: nobody is left on the board."),
    Reason.GOAL_IMPOSSIBLE: message(
        "The survivors lose in round {round}: a survivor or a card that the goals need is gone."
    ),
    Reason.LOSS_CONDITION: message("The survivors lose in round {round}: {loss}."),
    Reason.LAST_SURVIVOR: message("{winners} is the last survivor, and wins."),
    Reason.ZOMBIES_EXHAUSTED: message("The zombies have run out: {winners} wins."),
    Reason.HAND_OF_ZOMBIES: message("{player} holds six zombies: the zombies win."),
    Reason.GAVE_UP: message("The survivors give up in round {round}."),
}


class Answered(Event, frozen=True):
    """A prompt was answered, in notation. ``player`` is None for chance; ``automatic`` if the engine answered."""

    kind: ClassVar[Literal["answered"]]
    minor = True
    player: int | None
    action: str
    automatic: bool

    def _message(self) -> Message:
        if self.player is None:
            return message("Chance: {action}")
        return message("No choice for {player}: {action}") if self.automatic else message("{player}: {action}")


class Logged(Event, frozen=True):
    """An answer from a save that no longer plays as it did, because a rule has been corrected.

    Its own events are lost, so a view cannot follow it: take the game's view after the last of these.
    """

    kind: ClassVar[Literal["logged"]]
    #: The answer or edit in notation, and then what was rolled and drawn. Hidden cards read ``?``.
    actions: tuple[str, ...]

    def _message(self) -> Message:
        return message("Played by earlier rules: {text}", text=story(printable(", ".join(self.actions), 1000)))


class GameEnded(Event, frozen=True):
    """The game is over, and with it any turn."""

    kind: ClassVar[Literal["game_ended"]]
    outcome: Outcome

    def _message(self) -> Message:
        return Message("{outcome}")
