"""The classes of :mod:`zombicide.actions`. Ids follow their order, and chance's come last."""

from typing import Literal

from msgspec.structs import force_setattr

from zombicide._support.records import Action

__all__ = [
    "Activate",
    "Aim",
    "Block",
    "Card",
    "Close",
    "Combine",
    "Discard",
    "Done",
    "Draw",
    "Drive",
    "Drop",
    "Enter",
    "Escape",
    "Give",
    "Heal",
    "Hit",
    "Hits",
    "Hold",
    "Lead",
    "Learn",
    "Leave",
    "Load",
    "Loud",
    "Melee",
    "Move",
    "Neutralize",
    "Noise",
    "Objective",
    "Ones",
    "Open",
    "Pass",
    "Pickup",
    "Recruit",
    "Redraw",
    "Reload",
    "Reorganize",
    "Reroll",
    "Reveal",
    "Search",
    "Seat",
    "Shoot",
    "Shove",
    "Spawn",
    "Steer",
    "Take",
    "Trade",
    "Unload",
    "Wound",
    "Zombies",
]


class Pass(Action, frozen=True):
    """End the turn, forfeiting what is left of it."""


class Move(Action, frozen=True):
    """Walk to a zone."""

    zone: str


class Search(Action, frozen=True):
    """Search the zone, or a car in it."""

    car: str | None = None


class Open(Action, frozen=True):
    """Open the door toward a zone."""

    zone: str


class Close(Action, frozen=True):
    """Close the door toward a zone, with Lock It Down."""

    zone: str


class Reorganize(Action, frozen=True):
    """Rearrange the cards."""


class Trade(Action, frozen=True):
    """Start a trade with a survivor in the zone."""

    survivor: str


class Melee(Action, frozen=True):
    """Attack in the zone with a weapon in hand, or with ``both``."""

    weapon: str


class Shoot(Action, frozen=True):
    """Attack a zone with a ranged weapon in hand, or with ``both``."""

    zone: str
    weapon: str


class Reload(Action, frozen=True):
    """Fill the guns in hand."""


class Objective(Action, frozen=True):
    """Take the first objective in the zone."""


class Noise(Action, frozen=True):
    """Place a noise token."""


class Enter(Action, frozen=True):
    """Get into a car."""

    car: str
    seat: Literal["driver", "passenger"]


class Leave(Action, frozen=True):
    """Get out of the car."""


class Seat(Action, frozen=True):
    """Change between the driver's seat and a passenger's."""


class Drive(Action, frozen=True):
    """Drive to a neighboring street zone."""

    zone: str


class Combine(Action, frozen=True):
    """Make this item from its two parts."""

    item: str


class Heal(Action, frozen=True):
    """Remove a Wounded card, with Medic."""

    survivor: str


class Lead(Action, frozen=True):
    """Give another survivor an action, with Born Leader."""

    survivor: str


class Loud(Action, frozen=True):
    """Make this zone the noisiest, with Loud."""


class Neutralize(Action, frozen=True):
    """Shut down a spawn point in the zone."""


class Load(Action, frozen=True):
    """Put an item that a goal asks for into a car."""

    car: str
    item: str


class Unload(Action, frozen=True):
    """Take an item back out of a car."""

    car: str
    item: str


class Shove(Action, frozen=True):
    """Push all the zombies of the zone into the next, with Shove."""

    zone: str


class Pickup(Action, frozen=True):
    """Pick up a card that lies in the zone."""

    item: str


class Drop(Action, frozen=True):
    """Put down a card, of a kind that can lie in a zone."""

    item: str


class Activate(Action, frozen=True):
    """Choose whose turn is next."""

    survivor: str


class Aim(Action, frozen=True):
    """Send the second roll at a zone, with Trick Shot."""

    zone: str


class Reroll(Action, frozen=True):
    """Throw all the action's dice again."""


class Hit(Action, frozen=True):
    """Deal a hit to a type of zombie, or to a survivor."""

    target: str


class Wound(Action, frozen=True):
    """Name who takes a bite."""

    survivor: str


class Block(Action, frozen=True):
    """Discard an item to cancel a wound."""

    item: str


class Discard(Action, frozen=True):
    """Give up an item."""

    item: str


class Spawn(Action, frozen=True):
    """Choose the next spawn zone to draw for."""

    zone: str


class Hold(Action, frozen=True):
    """Choose the two weapons to hold. They print in order of name."""

    first: str
    second: str

    def __post_init__(self) -> None:
        if isinstance(self.first, str) and isinstance(self.second, str) and self.second < self.first:
            first, second = self.second, self.first
            force_setattr(self, "first", first)
            force_setattr(self, "second", second)


class Give(Action, frozen=True):
    """In a trade, hand an item over."""

    item: str


class Take(Action, frozen=True):
    """In a trade, take an item."""

    item: str


class Learn(Action, frozen=True):
    """Choose a new skill."""

    skill: str


class Steer(Action, frozen=True):
    """Choose the way of zombies that never split, such as the Abomination."""

    zone: str


class Redraw(Action, frozen=True):
    """Discard the card just drawn for another, with Destiny."""


class Escape(Action, frozen=True):
    """Leave the board by an exit."""


class Done(Action, frozen=True):
    """Decline, or stop."""


class Zombies(Action, frozen=True):
    """With ``track="zombies"``: play the zombies' phase and the end phase."""


class Hits(Action, frozen=True):
    """Chance: the hits of one roll."""

    count: int


class Draw(Action, frozen=True):
    """Chance: the equipment card that comes."""

    item: str


class Card(Action, frozen=True):
    """Chance: the zombie card that comes."""

    number: int


class Reveal(Action, frozen=True):
    """Chance: which of the mission's objectives, counted from 1, a face-down token is."""

    objective: int


class Ones(Action, frozen=True):
    """Chance: how many dice of the roll just made show 1. It is asked only where a kill could leave a zombie."""

    count: int


class Recruit(Action, frozen=True):
    """Chance: the recruit who joins."""

    survivor: str
