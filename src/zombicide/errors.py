"""The errors that the library raises."""

from enum import StrEnum, auto
from typing import Any, Protocol

__all__ = ["IllegalAction", "MissionError", "Refusal", "SaveError", "ZombicideError"]


class Refusal(StrEnum):
    """Why an action was refused: the ``code`` of an :class:`~zombicide.IllegalAction`."""

    MALFORMED = auto()  #: It is not written in the notation, or is no id.
    UNKNOWN_NAME = auto()  #: It names a zone, card or figure that this game does not have.
    WRONG_PLAYER = auto()  #: It came from another seat than the one that is asked.
    STALE_REVISION = auto()  #: The game has moved on since the caller looked.
    NOTHING_TO_UNDO = auto()  #: No decision has been made yet.
    UNDO_PAST_CHANCE = auto()  #: Undoing would take back a roll or a draw.
    GAME_IS_OVER = auto()  #: The game has ended.
    WRONG_PROMPT = auto()  #: It answers another kind of prompt.
    NOT_OFFERED = auto()  #: It is of the right kind, but not among the choices.
    TOO_COSTLY = auto()  #: It costs more actions, or more of the budget, than are left.
    NOT_IN_HAND = auto()  #: The card is not in hand.

    NO_ACTIONS_LEFT = auto()  #: The survivor has no action left to pay with.
    NO_SKILL = auto()  #: It needs a skill that the survivor lacks.
    SKILL_USED = auto()  #: The skill works once a turn.
    SEATED = auto()  #: The survivor is in a car.
    NOT_SEATED = auto()  #: The survivor is not in a car.
    NO_WAY = auto()  #: The zone cannot be reached in one move.
    ZOMBIES_HERE = auto()  #: The zone must be free of zombies.
    NO_ZOMBIES = auto()  #: The zone must hold a zombie.
    NOT_A_ROOM = auto()  #: Streets cannot be searched.
    NOTHING_TO_FIND = auto()  #: The zone or the car cannot be searched.
    ALREADY_SEARCHED = auto()  #: A survivor searches once a turn.
    NO_DOOR = auto()  #: No door leads to that zone.
    DOOR_IS_OPEN = auto()  #: The door is open already.
    DOOR_IS_CLOSED = auto()  #: The door is closed.
    DOOR_IS_LOCKED = auto()  #: The door waits for an objective.
    NO_DOOR_TOOL = auto()  #: Nothing in hand opens doors.
    NOTHING_TO_REARRANGE = auto()  #: Reorganizing would change nothing.
    NOT_HERE = auto()  #: The other survivor, the car or the card is elsewhere.
    NOT_ANOTHER = auto()  #: It needs a survivor other than the actor.
    NOTHING_TO_TRADE = auto()  #: Neither survivor has equipment.
    ONE_WAY_TRADE = auto()  #: That kind of item has gone the other way in this trade.
    NOT_CARRIED = auto()  #: The survivor, or the car, does not have the item.
    NO_PAIR = auto()  #: The two hands cannot attack together.
    GUN_IS_EMPTY = auto()  #: The gun must be reloaded.
    NOTHING_TO_RELOAD = auto()  #: No gun in hand is empty.
    OUT_OF_SIGHT = auto()  #: The zone is not seen.
    OUT_OF_RANGE = auto()  #: The zone is too far for the weapon, or too near.
    NO_OBJECTIVE = auto()  #: No objective lies in the zone.
    SEAT_TAKEN = auto()  #: No such seat is free.
    NOT_DRIVING = auto()  #: The survivor is not in a driver's seat.
    CAR_IS_PARKED = auto()  #: The car cannot be driven.
    NOT_A_STREET = auto()  #: Cars keep to the streets.
    NOT_WOUNDED = auto()  #: There is no wound to heal.
    WOUND_STAYS = auto()  #: A Wounded card cannot be given up.
    NO_SPAWN = auto()  #: There is no spawn zone here to neutralize.
    CONDITION_FAILS = auto()  #: An ``if`` of the mission does not hold.
    CANNOT_ATTACK = auto()  #: A zombie in the survivor's zone forbids attacks.
    NO_CRATE = auto()  #: There is no crate here.
    NOT_A_COMPANION = auto()  #: Only a companion can be rallied, and only one whom the survivor does not lead.
    USED_UP = auto()  #: An action of the mission has reached its limit for the turn, the round or the game.
    PILE_IS_FULL = auto()  #: The zone or the car holds 255 such cards, which is the limit.

    NOT_PLAYABLE = auto()  #: Card game: the card does nothing in this mode, or its price cannot be paid.
    HORDE_TOO_BIG = auto()  #: Card game: the zombie's attrition does not exceed the size of the horde.
    SOLD_OUT = auto()  #: Card game: the supply has no such card.

    IMPOSSIBLE_EDIT = auto()  #: An effect of an edit cannot be applied to this position.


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


class Sentence(Protocol):
    """A message that can be translated, and prints in English."""

    def named_fields(self) -> dict[str, Any]: ...


class IllegalAction(ZombicideError):
    """An action was refused. Nothing has changed, unless :attr:`applied` says so."""

    #: Why, for a program to read. The message says it for people.
    code: Refusal
    #: How many actions of a seat's list stand, because the last of them used chance. See ``Game.apply_all``.
    applied: int = 0
    #: The events of those actions, as that seat sees them.
    events: tuple[Any, ...] = ()

    def __init__(self, code: Refusal, message: str | Sentence) -> None:
        super().__init__(str(message))
        self.code, self._sentence = code, message

    def to_dict(self) -> dict[str, Any]:
        """The ``code``, the English ``message``, and each name and number in it, as plain JSON data."""
        fields = {} if isinstance(self._sentence, str) else self._sentence.named_fields()
        return {"code": str(self.code), "message": str(self), **fields}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.code, str(self)), vars(self)
