"""Triggers, and the happenings that they can wait for besides any goal or loss."""

from typing import Annotated, ClassVar, Literal

from zombicide._files import Name, Table, named
from zombicide._text.english import joined, titled, with_article
from zombicide.errors import ZombicideError
from zombicide.missions.effects import Effects
from zombicide.missions.goals import Goal, Loss, Piece, Rounds, ZoneName, Zones


class Round(Piece, frozen=True, tag="round"):
    """A round begins: the one with this ``number``, or every so many. With both, they are counted from that one."""

    kind: ClassVar[Literal["round"]]
    number: Rounds | None = None
    every: Rounds | None = None

    def __post_init__(self) -> None:
        if not (self.number or self.every):
            raise ZombicideError("round needs number or every")

    def __str__(self) -> str:
        return f"round {self.number or self.every} begins" + (f", and every {self.every} after" if self.every else "")


class DoorOpened(Piece, frozen=True, tag="door_opened"):
    """A door opens: this one, one with this ``link``, or else any."""

    kind: ClassVar[Literal["door_opened"]]
    between: tuple[ZoneName, ZoneName] | None = None
    link: Name | None = None
    survivor: Name | None = None

    def __str__(self) -> str:
        return f"the door between {' and '.join(self.between)} opens" if self.between else "a door opens"


class InZone(Piece, frozen=True):
    """Something that a survivor does. Each key that is given narrows it down."""

    zone: ZoneName | None = None
    zones: Zones = ()
    survivor: Name | None = None

    @property
    def places(self) -> tuple[str, ...]:
        """Empty for anywhere."""
        return (self.zone, *self.zones) if self.zone else self.zones

    def _sentence(self, deed: str, preposition: str = "") -> str:
        where = f" {preposition}{joined(self.places, 'or')}" if self.places else "" if preposition else " a zone"
        return f"{titled(self.survivor) if self.survivor else 'a survivor'} {deed}{where}"


class ZoneEntered(InZone, frozen=True, tag="zone_entered"):
    """A survivor ends a move in a zone, rides into it, or is placed there."""

    kind: ClassVar[Literal["zone_entered"]]

    def __str__(self) -> str:
        return self._sentence("enters")


class Searched(InZone, frozen=True, tag="searched"):
    """A survivor searches a zone, or a car in it."""

    kind: ClassVar[Literal["searched"]]

    def __str__(self) -> str:
        return self._sentence("searches")


class ZoneBurned(InZone, frozen=True, tag="zone_burned"):
    """A Molotov bursts in a zone."""

    kind: ClassVar[Literal["zone_burned"]]

    def __str__(self) -> str:
        return self._sentence("burns")


class ItemFound(InZone, frozen=True, tag="item_found"):
    """A search gives a card, or an effect gives one out of the deck."""

    kind: ClassVar[Literal["item_found"]]
    item: Annotated[str, named("card")] | None = None

    def __str__(self) -> str:
        return self._sentence(f"finds {with_article(self.item or 'card')}", "in ")


class ItemLost(InZone, frozen=True, tag="item_lost"):
    """A survivor discards a card, loses it to a wound, or dies with it. Using it up does not count."""

    kind: ClassVar[Literal["item_lost"]]
    item: Annotated[str, named("equipment")] | None = None

    def __str__(self) -> str:
        return self._sentence(f"loses {with_article(self.item or 'card')}", "in ")


class ObjectiveTaken(InZone, frozen=True, tag="objective_taken"):
    """A survivor takes an objective."""

    kind: ClassVar[Literal["objective_taken"]]
    color: Name | None = None

    def __str__(self) -> str:
        return self._sentence(f"takes {with_article(f'{self.color} objective' if self.color else 'objective')}", "in ")


Happening = Round | DoorOpened | ZoneEntered | Searched | ZoneBurned | ItemFound | ItemLost | ObjectiveTaken
When = Goal | Loss | Happening


class Trigger(Table, frozen=True, kw_only=True):
    """Effects that are applied when something happens, or when a goal or a loss comes to hold."""

    when: When
    effects: Effects
    #: Whether it fires each time, and not only the first. One that waits for ``every`` so many rounds always does.
    repeat: bool = False

    @property
    def repeats(self) -> bool:
        """Whether it can fire more than once."""
        return self.repeat or (isinstance(self.when, Round) and self.when.every is not None)

    def __str__(self) -> str:
        return f"{self.when}: {'; '.join(map(str, self.effects))}"
