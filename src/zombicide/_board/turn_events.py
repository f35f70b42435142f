"""The events of rounds and turns, moves, noise and doors."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from zombicide._board.view import OnceATurn, Prompt
from zombicide._engine.records import Event
from zombicide._text.messages import Message, message, plural_message


class Prompted(Event, frozen=True):
    """The game waits for an answer."""

    kind: ClassVar[Literal["prompted"]]
    minor = True
    prompt: Prompt
    #: What the active survivor has used by now, as in their view.
    used: tuple[OnceATurn, ...]

    def _message(self) -> Message:
        return Message("{prompt}")


class RoundBegan(Event, frozen=True):
    """The players' phase of a round begins."""

    kind: ClassVar[Literal["round_began"]]
    round: int
    first_player: int

    def _message(self) -> Message:
        return message("Round {round} begins.")


class ZombiesPhaseBegan(Event, frozen=True):
    """The zombies' phase begins, and no survivor counts as activated any more."""

    kind: ClassVar[Literal["zombies_phase_began"]]

    def _message(self) -> Message:
        return message("The zombies stir.")


class RoundEnded(Event, frozen=True):
    """The end phase: all noise tokens are removed."""

    kind: ClassVar[Literal["round_ended"]]
    minor = True
    round: int

    def _message(self) -> Message:
        return message("Round {round} ends.")


class TurnBegan(Event, frozen=True):
    """A survivor is activated."""

    kind: ClassVar[Literal["turn_began"]]
    survivor: str

    def _message(self) -> Message:
        return message("It is {survivor}'s turn.")


class ActionsCounted(Event, frozen=True):
    """The actions left in this turn have changed."""

    kind: ClassVar[Literal["actions_counted"]]
    minor = True
    survivor: str
    actions_left: int
    free_actions: Mapping[str, int]

    def _message(self) -> Message:
        return plural_message(
            "{survivor} has {count} action left.", "{survivor} has {count} actions left.", self.actions_left
        )


class TurnEnded(Event, frozen=True):
    """A turn is over, and its actions are gone."""

    kind: ClassVar[Literal["turn_ended"]]
    minor = True
    survivor: str
    #: Whether ``pass`` gave up an ordinary action. A story may want to tell that, though the event is minor.
    passed: bool

    def _message(self) -> Message:
        return message("{survivor} passes.") if self.passed else message("{survivor}'s turn ends.")


class SurvivorMoved(Event, frozen=True):
    """A survivor walked, or was placed by an effect."""

    kind: ClassVar[Literal["survivor_moved"]]
    survivor: str
    origin: str
    zone: str
    #: The zones that a long move passed, in order: the shortest way, and of several the first in board order.
    via: tuple[str, ...]

    def _message(self) -> Message:
        if self.via:
            return message("{survivor} moves through {via:and} to {zone}.")
        return message("{survivor} moves to {zone}.")


class NoiseMade(Event, frozen=True):
    """A noise token was placed; the zone now has ``tokens``."""

    kind: ClassVar[Literal["noise_made"]]
    zone: str
    tokens: int

    def _message(self) -> Message:
        return message("The noise in {zone} rises to {tokens}.")


class LoudnessChanged(Event, frozen=True):
    """Loud made a zone the noisiest or, with None, has ended."""

    kind: ClassVar[Literal["loudness_changed"]]
    survivor: str
    zone: str | None

    def _message(self) -> Message:
        if self.zone:
            return message("{survivor} makes a racket in {zone}.")
        return message("{survivor} falls quiet.")


class DoorOpened(Event, frozen=True):
    """A door was opened."""

    kind: ClassVar[Literal["door_opened"]]
    between: tuple[str, str]

    def _message(self) -> Message:
        return message("The door between {between:and} opens.")


class DoorClosed(Event, frozen=True):
    """A door was closed. It is ``locked`` if it still waits for an objective or an effect."""

    kind: ClassVar[Literal["door_closed"]]
    between: tuple[str, str]
    locked: bool

    def _message(self) -> Message:
        return message("The door between {between:and} closes.")


class DoorUnlocked(Event, frozen=True):
    """An objective or an effect has unlocked a door."""

    kind: ClassVar[Literal["door_unlocked"]]
    between: tuple[str, str]

    def _message(self) -> Message:
        return message("The door between {between:and} is unlocked.")
