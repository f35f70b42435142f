"""The events that only effects, triggers and cards in zones cause. :mod:`zombicide.events` has them too."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from zombicide._board.view import SurvivorView
from zombicide._engine.records import Event
from zombicide._files import FrozenDict, to_plain
from zombicide._text.messages import Message, message, plural_message, story
from zombicide.content.cards import Level
from zombicide.missions.effects import EditEffect


class Edited(Event, frozen=True):
    """The caller changed the position. The events of its effects follow."""

    kind: ClassVar[Literal["edited"]]
    minor = True
    effects: tuple[EditEffect, ...]
    #: The unused survivors whom it brings in, as they are before they join. Earlier views may lack them.
    newcomers: Mapping[str, SurvivorView] = FrozenDict()

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain JSON data, with each effect in the form that ``edit`` takes."""
        data = super().to_dict()
        for fields, effect in zip(data["effects"], self.effects, strict=True):
            if fields.pop("counts", None) is not None:
                fields |= to_plain(effect)
        return data

    def _message(self) -> Message:
        return message("The position is edited.")


class TriggerFired(Event, frozen=True):
    """The ``index``-th trigger of the mission fired. The events of its effects follow."""

    kind: ClassVar[Literal["trigger_fired"]]
    minor = True
    index: int
    #: Who set it off, if anyone did.
    survivor: str | None

    def _message(self) -> Message:
        return message("Trigger {index} fires.")


class Told(Event, frozen=True):
    """A piece of the mission's story."""

    kind: ClassVar[Literal["told"]]
    text: str

    def _message(self) -> Message:
        return story(self.text)


class ZombiesRemoved(Event, frozen=True):
    """An effect sent figures back to the supply."""

    kind: ClassVar[Literal["zombies_removed"]]
    zone: str
    zombie: str
    count: int

    def _message(self) -> Message:
        return plural_message(
            "{count} {zombie} is removed from {zone}.", "{count} {zombie:plural} are removed from {zone}.", self.count
        )


class LevelLost(Event, frozen=True):
    """A survivor fell to this level, and lost the skill that the one above had given."""

    kind: ClassVar[Literal["level_lost"]]
    survivor: str
    level: Level
    skill: str | None
    reserve_size: int

    def _message(self) -> Message:
        if self.skill:
            return message("{survivor} falls to the {level} level and loses the skill {skill}.")
        return message("{survivor} falls to the {level} level.")


class DoorLocked(Event, frozen=True):
    """An effect has locked a closed door."""

    kind: ClassVar[Literal["door_locked"]]
    between: tuple[str, str]

    def _message(self) -> Message:
        return message("The door between {between:and} is locked.")


class SpawnStopped(Event, frozen=True):
    """An effect has stopped the ``index``-th spawn point of the view."""

    kind: ClassVar[Literal["spawn_stopped"]]
    zone: str
    index: int

    def _message(self) -> Message:
        return message("Zombies no longer spawn in {zone}.")


class NoiseSet(Event, frozen=True):
    """An effect has set a zone's noise tokens, or its permanent noise."""

    kind: ClassVar[Literal["noise_set"]]
    zone: str
    tokens: int
    permanent: bool

    def _message(self) -> Message:
        if self.permanent:
            return message("The permanent noise in {zone} is now {tokens}.")
        return message("The noise in {zone} is now {tokens}.")


class CarNoiseSet(Event, frozen=True):
    """An effect has set the noise that a car makes."""

    kind: ClassVar[Literal["car_noise_set"]]
    car: str
    tokens: int

    def _message(self) -> Message:
        return message("The noise of {car:the} is now {tokens}.")


class CardLaid(Event, frozen=True):
    """A card was laid in a zone: by a survivor who dropped it or died, or with None by an effect."""

    kind: ClassVar[Literal["card_laid"]]
    survivor: str | None
    zone: str
    item: str

    def _message(self) -> Message:
        if self.survivor:
            return message("{survivor} leaves {item:the} in {zone}.")
        return message("There is now {item:a} in {zone}.")


class CardPickedUp(Event, frozen=True):
    """A survivor picked up a card that lay in the zone."""

    kind: ClassVar[Literal["card_picked_up"]]
    survivor: str
    zone: str
    item: str

    def _message(self) -> Message:
        return message("{survivor} picks up {item:the}.")


class CarEscaped(Event, frozen=True):
    """A car left the board with its load. A :class:`SurvivorEscaped` follows for each rider."""

    kind: ClassVar[Literal["car_escaped"]]
    car: str
    zone: str

    def _message(self) -> Message:
        return message("The survivors drive {car:the} off the board.")
