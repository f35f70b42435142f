"""The events that only a mission's special rules cause. :mod:`zombicide.events` has them too."""

from typing import ClassVar, Literal

from zombicide._engine.records import Event
from zombicide._text.messages import Message, message, sentences


def owner_name(each: str | None, owner: str) -> Message:
    """The printed name of the survivor, car or zone that has a variable."""
    return Message(f"{{{each or 'zone'}}}", {each or "zone": owner})


def variable_value(variable: str, each: str | None, owner: str | None, value: object) -> Message:
    if owner:
        return message(
            "{variable} of {owner}: {amount}", variable=variable, owner=owner_name(each, owner), amount=value
        )
    return message("{variable}: {amount}", variable=variable, amount=value)


class ActionUsed(Event, frozen=True):
    """A survivor took one of the mission's own actions. The events of its effects follow."""

    kind: ClassVar[Literal["action_used"]]
    survivor: str
    name: str

    def _message(self) -> Message:
        return message("{survivor} uses {name}.")


class VariableSet(Event, frozen=True):
    """A variable has changed. The ``owner`` is its survivor, car or zone, if each has one."""

    kind: ClassVar[Literal["variable_set"]]
    variable: str
    owner: str | None
    value: int
    #: What sort of thing the owner is.
    each: Literal["survivor", "car", "zone"] | None = None

    def _message(self) -> Message:
        if self.owner:
            return message("{variable} is now {value} for {owner}.", owner=owner_name(self.each, self.owner))
        return message("{variable} is now {value}.")


class DieRolled(Event, frozen=True):
    """An effect rolled a die."""

    kind: ClassVar[Literal["die_rolled"]]
    sides: int
    face: int

    def _message(self) -> Message:
        return message("A die with {sides} sides shows {face}.")


class Blasted(Event, frozen=True):
    """An effect kills every figure in the zone. Their deaths follow."""

    kind: ClassVar[Literal["blasted"]]
    zone: str

    def _message(self) -> Message:
        return message("A blast hits {zone}.")


class CarChanged(Event, frozen=True):
    """An effect has changed what can be done with a car."""

    kind: ClassVar[Literal["car_changed"]]
    car: str
    drivable: bool
    searchable: bool
    wrecked: bool

    def _message(self) -> Message:
        if self.wrecked:
            return message("{car:The} is a wreck.")
        driving = message("{car:The} can be driven.") if self.drivable else message("{car:The} cannot be driven.")
        searching = not self.searchable and message("{car:The} cannot be searched.", car=self.car)
        return sentences(driving.filled(car=self.car), searching)


class SkillsChanged(Event, frozen=True):
    """An effect has given a survivor a skill, or taken one. These are their skills now."""

    kind: ClassVar[Literal["skills_changed"]]
    survivor: str
    skills: tuple[str, ...]
    reserve_size: int

    def _message(self) -> Message:
        return message("The skills of {survivor} are now: {skills:and}.")


class SpawnMoved(Event, frozen=True):
    """An effect has moved the ``index``-th spawn point of the view."""

    kind: ClassVar[Literal["spawn_moved"]]
    index: int
    origin: str
    zone: str

    def _message(self) -> Message:
        return message("A spawn point moves from {origin} to {zone}.")


class ObjectiveRemoved(Event, frozen=True):
    """An effect has removed the ``index``-th objective of the view. Nobody took it."""

    kind: ClassVar[Literal["objective_removed"]]
    index: int
    zone: str

    def _message(self) -> Message:
        return message("An objective is removed from {zone}.")


class CardRemoved(Event, frozen=True):
    """An effect has removed a card that lay in the zone."""

    kind: ClassVar[Literal["card_removed"]]
    zone: str
    item: str

    def _message(self) -> Message:
        return message("{item:The} is removed from {zone}.")


class PileDrawn(Event, frozen=True):
    """A card left the mission's pile of the name ``set_aside``. The next event says where it goes."""

    kind: ClassVar[Literal["pile_drawn"]]
    minor = True
    set_aside: str
    item: str

    def _message(self) -> Message:
        return message("{item:A} is drawn from the pile {set_aside}.")


class ZombieCardDiscarded(Event, frozen=True):
    """An effect has taken a card out of the zombie deck."""

    kind: ClassVar[Literal["zombie_card_discarded"]]
    minor = True
    number: int

    def _message(self) -> Message:
        return message("Zombie card {number} is set aside.")
