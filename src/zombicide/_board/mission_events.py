"""The events of the team, its cars, the objectives and the goals."""

from typing import ClassVar, Literal

from zombicide._board.view import Progress
from zombicide._engine.records import Event
from zombicide._text.messages import Message, message


class SurvivorEscaped(Event, frozen=True):
    """A survivor left the board, and any car, by an exit."""

    kind: ClassVar[Literal["survivor_escaped"]]
    survivor: str
    zone: str

    def _message(self) -> Message:
        return message("{survivor} escapes.")


class SurvivorJoined(Event, frozen=True):
    """A recruit came onto the board."""

    kind: ClassVar[Literal["survivor_joined"]]
    survivor: str
    zone: str
    player: int

    def _message(self) -> Message:
        return message("{survivor} joins the team in {zone}.")


class ActionGifted(Event, frozen=True):
    """Born Leader gave an action for the receiver's next turn."""

    kind: ClassVar[Literal["action_gifted"]]
    survivor: str
    receiver: str

    def _message(self) -> Message:
        return message("{survivor} gives {receiver} an action.")


class SeatChanged(Event, frozen=True):
    """A survivor took a seat or, with None, got out."""

    kind: ClassVar[Literal["seat_changed"]]
    survivor: str
    car: str | None
    seat: Literal["driver", "passenger"] | None

    def _message(self) -> Message:
        if self.car is None:
            return message("{survivor} gets out of the car.")
        if self.seat == "driver":
            return message("{survivor} takes the wheel of {car:the}.")
        return message("{survivor} takes a passenger's seat in {car:the}.")


class CarMoved(Event, frozen=True):
    """A car moved, with all who sit in it."""

    kind: ClassVar[Literal["car_moved"]]
    car: str
    origin: str
    zone: str

    def _message(self) -> Message:
        return message("{car:The} moves to {zone}.")


class CarSearched(Event, frozen=True):
    """A car was searched. A pimpmobile is then empty."""

    kind: ClassVar[Literal["car_searched"]]
    survivor: str
    car: str

    def _message(self) -> Message:
        return message("{survivor} searches {car:the}.")


class CargoMoved(Event, frozen=True):
    """An item went into a car, or came out."""

    kind: ClassVar[Literal["cargo_moved"]]
    survivor: str
    car: str
    item: str
    loaded: bool

    def _message(self) -> Message:
        if self.loaded:
            return message("{survivor} puts {item:the} into {car:the}.")
        return message("{survivor} takes {item:the} out of {car:the}.")


class ObjectiveTaken(Event, frozen=True):
    """The ``index``-th objective of the view was taken. It was the mission's ``token``-th, counted from 0."""

    kind: ClassVar[Literal["objective_taken"]]
    survivor: str
    zone: str
    index: int
    token: int
    color: str | None

    def _message(self) -> Message:
        if self.color:
            return message("{survivor} takes the {color} objective in {zone}.")
        return message("{survivor} takes the objective in {zone}.")


class SpawnNeutralized(Event, frozen=True):
    """The ``index``-th spawn point of the view is shut down."""

    kind: ClassVar[Literal["spawn_neutralized"]]
    survivor: str
    zone: str
    index: int

    def _message(self) -> Message:
        return message("{survivor} neutralizes the spawn zone {zone}.")


class SpawnStarted(Event, frozen=True):
    """An objective or an effect has started the ``index``-th spawn point of the view."""

    kind: ClassVar[Literal["spawn_started"]]
    zone: str
    index: int

    def _message(self) -> Message:
        return message("Zombies will now spawn in {zone}.")


class GoalProgressed(Event, frozen=True):
    """The ``index``-th goal of the view, or losing condition, stands differently."""

    kind: ClassVar[Literal["goal_progressed"]]
    minor = True
    index: int
    losing: bool
    progress: Progress

    def _message(self) -> Message:
        return Message("{progress}")
