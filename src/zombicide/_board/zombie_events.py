"""The events in which zombies appear and move."""

from typing import ClassVar, Literal

from zombicide._engine.records import Event
from zombicide._text.messages import Message, message, plural_message
from zombicide.content import ZOMBIES
from zombicide.content.cards import Level


class ZombieCardDrawn(Event, frozen=True):
    """A zombie card was drawn for a zone, and read at this level."""

    kind: ClassVar[Literal["zombie_card_drawn"]]
    minor = True
    number: int
    zone: str
    danger: Level

    def _message(self) -> Message:
        return message("Zombie card {number} is drawn for {zone}.")


class ZombiesActivated(Event, frozen=True):
    """These types take one step: they bite, or else move."""

    kind: ClassVar[Literal["zombies_activated"]]
    minor = True
    zombies: tuple[str, ...]

    def _message(self) -> Message:
        if set(ZOMBIES) <= set(self.zombies):
            return message("All the zombies act.")
        return message("The {zombies:plural,and} act.")


class ZombiesSpawned(Event, frozen=True):
    """Figures came from the supply."""

    kind: ClassVar[Literal["zombies_spawned"]]
    zone: str
    zombie: str
    count: int

    def _message(self) -> Message:
        return plural_message(
            "{count} {zombie} appears in {zone}.", "{count} {zombie:plural} appear in {zone}.", self.count
        )


class ZombiesDevoured(Event, frozen=True):
    """A new Abomination sent figures back to the supply."""

    kind: ClassVar[Literal["zombies_devoured"]]
    zone: str
    zombie: str
    count: int

    def _message(self) -> Message:
        return plural_message(
            "The Abomination devours {count} {zombie} in {zone}.",
            "The Abomination devours {count} {zombie:plural} in {zone}.",
            self.count,
        )


class ZombiesMoved(Event, frozen=True):
    """``count`` figures arrived in a zone. A split took ``added`` from the supply; the rest left ``origin``."""

    kind: ClassVar[Literal["zombies_moved"]]
    origin: str
    zone: str
    zombie: str
    count: int
    added: int

    def _message(self) -> Message:
        if self.added:
            return plural_message(
                "{count} {zombie} goes from {origin} to {zone} (the split adds {added} from the supply).",
                "{count} {zombie:plural} go from {origin} to {zone} (the split adds {added} from the supply).",
                self.count,
            )
        return plural_message(
            "{count} {zombie} goes from {origin} to {zone}.",
            "{count} {zombie:plural} go from {origin} to {zone}.",
            self.count,
        )


class ZombiesShoved(Event, frozen=True):
    """A survivor used Shove. A :class:`ZombiesMoved` follows for each type."""

    kind: ClassVar[Literal["zombies_shoved"]]
    survivor: str
    origin: str
    zone: str

    def _message(self) -> Message:
        return message("{survivor} shoves the zombies into {zone}.")


class ZombiesConverted(Event, frozen=True):
    """Figures went back to the supply, and as many of another type took their place."""

    kind: ClassVar[Literal["zombies_converted"]]
    zone: str
    zombie: str
    into: str
    count: int

    def _message(self) -> Message:
        return plural_message(
            "{count} {zombie} in {zone} turns into {into:a}.",
            "{count} {zombie:plural} in {zone} turn into {into:plural}.",
            self.count,
        )


class ZombiesLeft(Event, frozen=True):
    """Figures that had stepped into a zombie exit went back to the supply."""

    kind: ClassVar[Literal["zombies_left"]]
    zone: str
    zombie: str
    count: int

    def _message(self) -> Message:
        return plural_message(
            "{count} {zombie} leaves the board at {zone}.",
            "{count} {zombie:plural} leave the board at {zone}.",
            self.count,
        )


class SupplyRanOut(Event, frozen=True):
    """Too few figures were left, so all of that type act once more."""

    kind: ClassVar[Literal["supply_ran_out"]]
    zombie: str

    def _message(self) -> Message:
        return message("The supply of {zombie:plural} has run out, so they act again.")
