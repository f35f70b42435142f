"""The events of crates, food, companions, rushes and the Abomination deck. :mod:`zombicide.events` has them too."""

from typing import ClassVar, Literal

from zombicide._engine.records import Event
from zombicide._text.messages import Message, message, plural_message


class CrateTaken(Event, frozen=True):
    """A survivor took the ``index``-th crate of the view. Its card follows."""

    kind: ClassVar[Literal["crate_taken"]]
    survivor: str
    index: int

    def _message(self) -> Message:
        return message("{survivor} takes a crate.")


class FoodEaten(Event, frozen=True):
    """A survivor ate a card. Its discard and the experience follow."""

    kind: ClassVar[Literal["food_eaten"]]
    survivor: str
    item: str

    def _message(self) -> Message:
        return message("{survivor} eats {item:the}.")


class LeaderChanged(Event, frozen=True):
    """A companion has a new leader, or with None has lost theirs."""

    kind: ClassVar[Literal["leader_changed"]]
    survivor: str
    receiver: str | None

    def _message(self) -> Message:
        if self.receiver:
            return message("{survivor} follows {receiver}.")
        return message("{survivor} follows nobody.")


class ZombiesRushed(Event, frozen=True):
    """The figures that a rush card has just placed activate at once."""

    kind: ClassVar[Literal["zombies_rushed"]]
    zone: str
    zombie: str
    count: int

    def _message(self) -> Message:
        return plural_message(
            "{count} {zombie} rushes from {zone}.", "{count} {zombie:plural} rush from {zone}.", self.count
        )


class BossDrawn(Event, frozen=True):
    """A card of the Abomination deck was drawn for a zone. The ``zombies`` are those left in it."""

    kind: ClassVar[Literal["boss_drawn"]]
    zone: str
    zombie: str
    zombies: tuple[str, ...]

    def _message(self) -> Message:
        return message("{zombie:The} is drawn for {zone}.")
