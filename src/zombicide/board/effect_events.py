"""The events that only effects, triggers and cards in zones cause. :mod:`zombicide.events` has them too."""

from zombicide._support.records import Event
from zombicide._support.words import counted, display_name, the, titled, with_article


class Edited(Event, frozen=True):
    """The caller changed the position. The events of its effects follow."""

    minor = True
    #: Its effects in words.
    effects: tuple[str, ...]

    def __str__(self) -> str:
        return f"An edit {'; '.join(self.effects)}."


class TriggerFired(Event, frozen=True):
    """The ``index``-th trigger of the mission fired. The events of its effects follow."""

    minor = True
    index: int
    #: Who set it off, if anyone did.
    survivor: str | None

    def __str__(self) -> str:
        return f"Trigger {self.index} fires."


class Told(Event, frozen=True):
    """A piece of the mission's story."""

    text: str

    def __str__(self) -> str:
        return self.text


class ZombiesRemoved(Event, frozen=True):
    """An effect sent figures back to the supply."""

    zone: str
    zombie: str
    count: int

    def __str__(self) -> str:
        return f"{counted(self.count, self.zombie)} {'is' if self.count == 1 else 'are'} removed from {self.zone}."


class LevelLost(Event, frozen=True):
    """A survivor fell to this level, and lost the skill that the one above had given."""

    survivor: str
    level: str
    skill: str | None

    def __str__(self) -> str:
        loss = f" and loses the skill {display_name(self.skill)}" if self.skill else ""
        return f"{titled(self.survivor)} falls to the {self.level} level{loss}."


class DoorLocked(Event, frozen=True):
    """An effect has locked a closed door."""

    between: tuple[str, str]

    def __str__(self) -> str:
        return f"The door between {' and '.join(self.between)} is locked."


class SpawnStopped(Event, frozen=True):
    """An effect has stopped the ``index``-th spawn point of the view."""

    zone: str
    index: int

    def __str__(self) -> str:
        return f"Zombies no longer spawn in {self.zone}."


class NoiseSet(Event, frozen=True):
    """An effect has set a zone's noise tokens, or its permanent noise."""

    zone: str
    tokens: int
    permanent: bool

    def __str__(self) -> str:
        return f"The {'permanent ' if self.permanent else ''}noise in {self.zone} is now {self.tokens}."


class CarNoiseSet(Event, frozen=True):
    """An effect has set the noise that a car makes."""

    car: str
    tokens: int

    def __str__(self) -> str:
        return f"The noise of {the(self.car)} is now {self.tokens}."


class CardLaid(Event, frozen=True):
    """A card was laid in a zone: by a survivor who dropped it or died, or with None by an effect."""

    survivor: str | None
    zone: str
    item: str

    def __str__(self) -> str:
        if self.survivor:
            return f"{titled(self.survivor)} leaves {the(self.item)} in {self.zone}."
        return f"There is now {with_article(self.item)} in {self.zone}."


class CardPickedUp(Event, frozen=True):
    """A survivor picked up a card that lay in the zone."""

    survivor: str
    zone: str
    item: str

    def __str__(self) -> str:
        return f"{titled(self.survivor)} picks up {the(self.item)}."


class CarEscaped(Event, frozen=True):
    """A car left the board with its load. A :class:`SurvivorEscaped` follows for each rider."""

    car: str
    zone: str

    def __str__(self) -> str:
        return f"The survivors drive {the(self.car)} off the board."
