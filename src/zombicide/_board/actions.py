"""The classes of :mod:`zombicide.actions`. Ids follow their order, and chance's come last."""

from typing import ClassVar, Literal

from msgspec.structs import force_setattr

from zombicide._engine.records import Action
from zombicide._text.messages import Message, message, plural_message

__all__ = [
    "Activate",
    "Aim",
    "Block",
    "Boss",
    "Card",
    "Charge",
    "Choose",
    "Close",
    "Combine",
    "Crate",
    "Die",
    "Discard",
    "Done",
    "Draw",
    "Drive",
    "Drop",
    "Eat",
    "Enter",
    "Entrust",
    "Escape",
    "Give",
    "Heal",
    "Hit",
    "Hits",
    "Hold",
    "Jump",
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
    "Pick",
    "Pickup",
    "Rally",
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
    "Sixes",
    "Spawn",
    "Steer",
    "Take",
    "Trade",
    "Unload",
    "Use",
    "Wound",
    "Zombies",
]


class Pass(Action, frozen=True):
    """End the turn, forfeiting what is left of it."""

    kind: ClassVar[Literal["pass"]]

    def _message(self) -> Message:
        return message("End the turn")


class Move(Action, frozen=True):
    """Walk to a zone."""

    kind: ClassVar[Literal["move"]]
    zone: str

    def _message(self) -> Message:
        return message("Move to {zone}")


class Search(Action, frozen=True):
    """Search the zone, or a car in it."""

    kind: ClassVar[Literal["search"]]
    car: str | None = None

    def _message(self) -> Message:
        if self.car:
            return message("Search {car:the}")
        return message("Search here")


class Open(Action, frozen=True):
    """Open the door toward a zone."""

    kind: ClassVar[Literal["open"]]
    zone: str

    def _message(self) -> Message:
        return message("Open the door to {zone}")


class Close(Action, frozen=True):
    """Close the door toward a zone, with Lock It Down."""

    kind: ClassVar[Literal["close"]]
    zone: str

    def _message(self) -> Message:
        return message("Close the door to {zone}")


class Reorganize(Action, frozen=True):
    """Rearrange the cards."""

    kind: ClassVar[Literal["reorganize"]]

    def _message(self) -> Message:
        return message("Reorganize the cards")


class Trade(Action, frozen=True):
    """Start a trade with a survivor in the zone."""

    kind: ClassVar[Literal["trade"]]
    survivor: str

    def _message(self) -> Message:
        return message("Trade with {survivor}")


class Melee(Action, frozen=True):
    """Attack in the zone with a weapon in hand, or with ``both``."""

    kind: ClassVar[Literal["melee"]]
    weapon: str

    def _message(self) -> Message:
        if self.weapon == "both":
            return message("Attack with both weapons")
        return message("Attack with {weapon:the}")


class Shoot(Action, frozen=True):
    """Attack a zone with a ranged weapon in hand, or with ``both``."""

    kind: ClassVar[Literal["shoot"]]
    zone: str
    weapon: str

    def _message(self) -> Message:
        if self.weapon == "both":
            return message("Shoot at {zone} with both weapons")
        return message("Shoot at {zone} with {weapon:the}")


class Reload(Action, frozen=True):
    """Fill the guns in hand."""

    kind: ClassVar[Literal["reload"]]

    def _message(self) -> Message:
        return message("Reload")


class Objective(Action, frozen=True):
    """Take the first objective in the zone."""

    kind: ClassVar[Literal["objective"]]

    def _message(self) -> Message:
        return message("Take the objective")


class Noise(Action, frozen=True):
    """Place a noise token."""

    kind: ClassVar[Literal["noise"]]

    def _message(self) -> Message:
        return message("Make noise")


class Enter(Action, frozen=True):
    """Get into a car."""

    kind: ClassVar[Literal["enter"]]
    car: str
    seat: Literal["driver", "passenger"]

    def _message(self) -> Message:
        if self.seat == "driver":
            return message("Get into {car:the} as the driver")
        return message("Get into {car:the} as a passenger")


class Leave(Action, frozen=True):
    """Get out of the car."""

    kind: ClassVar[Literal["leave"]]

    def _message(self) -> Message:
        return message("Get out of the car")


class Seat(Action, frozen=True):
    """Change between the driver's seat and a passenger's."""

    kind: ClassVar[Literal["seat"]]

    def _message(self) -> Message:
        return message("Change seats")


class Drive(Action, frozen=True):
    """Drive to a neighboring street zone."""

    kind: ClassVar[Literal["drive"]]
    zone: str

    def _message(self) -> Message:
        return message("Drive to {zone}")


class Combine(Action, frozen=True):
    """Make this item from its two parts."""

    kind: ClassVar[Literal["combine"]]
    item: str

    def _message(self) -> Message:
        return message("Make {item:a}")


class Heal(Action, frozen=True):
    """Remove a Wounded card, with Medic."""

    kind: ClassVar[Literal["heal"]]
    survivor: str

    def _message(self) -> Message:
        return message("Heal {survivor}")


class Lead(Action, frozen=True):
    """Give another survivor an action, with Born Leader."""

    kind: ClassVar[Literal["lead"]]
    survivor: str

    def _message(self) -> Message:
        return message("Give {survivor} an action")


class Loud(Action, frozen=True):
    """Make this zone the noisiest, with Loud."""

    kind: ClassVar[Literal["loud"]]

    def _message(self) -> Message:
        return message("Make a racket")


class Neutralize(Action, frozen=True):
    """Shut down a spawn point in the zone."""

    kind: ClassVar[Literal["neutralize"]]

    def _message(self) -> Message:
        return message("Neutralize the spawn zone")


class Load(Action, frozen=True):
    """Put an item that a goal asks for into a car."""

    kind: ClassVar[Literal["load"]]
    car: str
    item: str

    def _message(self) -> Message:
        return message("Put {item:the} into {car:the}")


class Unload(Action, frozen=True):
    """Take an item back out of a car."""

    kind: ClassVar[Literal["unload"]]
    car: str
    item: str

    def _message(self) -> Message:
        return message("Take {item:the} out of {car:the}")


class Shove(Action, frozen=True):
    """Push all the zombies of the zone into the next, with Shove."""

    kind: ClassVar[Literal["shove"]]
    zone: str

    def _message(self) -> Message:
        return message("Shove the zombies into {zone}")


class Pickup(Action, frozen=True):
    """Pick up a card that lies in the zone."""

    kind: ClassVar[Literal["pickup"]]
    item: str

    def _message(self) -> Message:
        return message("Pick up {item:the}")


class Drop(Action, frozen=True):
    """Put down a card, of a kind that can lie in a zone."""

    kind: ClassVar[Literal["drop"]]
    item: str

    def _message(self) -> Message:
        return message("Put down {item:the}")


class Charge(Action, frozen=True):
    """With the skill Charge: move up to two zones, to where zombies stand."""

    kind: ClassVar[Literal["charge"]]
    zone: str

    def _message(self) -> Message:
        return message("Charge to {zone}")


class Jump(Action, frozen=True):
    """With the skill Jump: move exactly two zones."""

    kind: ClassVar[Literal["jump"]]
    zone: str

    def _message(self) -> Message:
        return message("Jump to {zone}")


class Crate(Action, frozen=True):
    """Take a crate in the zone, and draw from the epic deck."""

    kind: ClassVar[Literal["crate"]]

    def _message(self) -> Message:
        return message("Take the crate")


class Eat(Action, frozen=True):
    """Discard food for its experience. It costs no action."""

    kind: ClassVar[Literal["eat"]]
    item: str

    def _message(self) -> Message:
        return message("Eat {item:the}")


class Rally(Action, frozen=True):
    """Become the leader of a companion in the zone."""

    kind: ClassVar[Literal["rally"]]
    survivor: str

    def _message(self) -> Message:
        return message("Rally {survivor}")


class Use(Action, frozen=True):
    """Take one of the mission's own actions."""

    kind: ClassVar[Literal["use"]]
    name: str

    def _message(self) -> Message:
        return message("Use {name}")


class Activate(Action, frozen=True):
    """Choose whose turn is next."""

    kind: ClassVar[Literal["activate"]]
    survivor: str

    def _message(self) -> Message:
        return message("{survivor} goes next")


class Aim(Action, frozen=True):
    """Send the second roll at a zone, with Trick Shot."""

    kind: ClassVar[Literal["aim"]]
    zone: str

    def _message(self) -> Message:
        return message("Aim at {zone}")


class Reroll(Action, frozen=True):
    """Throw all the action's dice again."""

    kind: ClassVar[Literal["reroll"]]

    def _message(self) -> Message:
        return message("Roll again")


class Hit(Action, frozen=True):
    """Deal a hit to a type of zombie, or to a survivor."""

    kind: ClassVar[Literal["hit"]]
    target: str

    def _message(self) -> Message:
        return message("Deal the hit to: {target}")


class Wound(Action, frozen=True):
    """Name who takes a bite."""

    kind: ClassVar[Literal["wound"]]
    survivor: str

    def _message(self) -> Message:
        return message("{survivor} takes the bite")


class Block(Action, frozen=True):
    """Discard an item to cancel a wound."""

    kind: ClassVar[Literal["block"]]
    item: str

    def _message(self) -> Message:
        return message("Block with {item:the}")


class Discard(Action, frozen=True):
    """Give up an item."""

    kind: ClassVar[Literal["discard"]]
    item: str

    def _message(self) -> Message:
        return message("Discard {item:the}")


class Spawn(Action, frozen=True):
    """Choose the next spawn zone to draw for."""

    kind: ClassVar[Literal["spawn"]]
    zone: str

    def _message(self) -> Message:
        return message("Spawn in {zone}")


class Hold(Action, frozen=True):
    """Choose the two weapons to hold. They print in order of name."""

    kind: ClassVar[Literal["hold"]]
    first: str
    second: str

    def __post_init__(self) -> None:
        if isinstance(self.first, str) and isinstance(self.second, str) and self.second < self.first:
            first, second = self.second, self.first
            force_setattr(self, "first", first)
            force_setattr(self, "second", second)

    def _message(self) -> Message:
        return message("Hold {first} and {second}")


class Give(Action, frozen=True):
    """In a trade, hand an item over."""

    kind: ClassVar[Literal["give"]]
    item: str

    def _message(self) -> Message:
        return message("Give {item:the}")


class Take(Action, frozen=True):
    """In a trade, take an item."""

    kind: ClassVar[Literal["take"]]
    item: str

    def _message(self) -> Message:
        return message("Take {item:the}")


class Learn(Action, frozen=True):
    """Choose a new skill."""

    kind: ClassVar[Literal["learn"]]
    skill: str

    def _message(self) -> Message:
        return message("Learn {skill}")


class Steer(Action, frozen=True):
    """Choose the way of zombies that never split, such as the Abomination."""

    kind: ClassVar[Literal["steer"]]
    zone: str

    def _message(self) -> Message:
        return message("Send it to {zone}")


class Redraw(Action, frozen=True):
    """Discard the card just drawn for another, with Destiny."""

    kind: ClassVar[Literal["redraw"]]

    def _message(self) -> Message:
        return message("Draw again")


class Escape(Action, frozen=True):
    """Leave the board by an exit."""

    kind: ClassVar[Literal["escape"]]

    def _message(self) -> Message:
        return message("Escape")


class Done(Action, frozen=True):
    """Decline, or stop."""

    kind: ClassVar[Literal["done"]]

    def _message(self) -> Message:
        return message("Done")


class Zombies(Action, frozen=True):
    """With ``track="zombies"``: play the zombies' phase and the end phase."""

    kind: ClassVar[Literal["zombies"]]

    def _message(self) -> Message:
        return message("Let the zombies play")


class Choose(Action, frozen=True):
    """Choose an option of the mission, or a zone, survivor, car, item or door. A door is written ``a1/b1``."""

    kind: ClassVar[Literal["choose"]]
    option: str

    def _message(self) -> Message:
        return message("Choose {option}")


class Entrust(Action, frozen=True):
    """In a trade: hand a companion over to the other side."""

    kind: ClassVar[Literal["entrust"]]
    survivor: str

    def _message(self) -> Message:
        return message("Hand {survivor} over")


class Hits(Action, frozen=True):
    """Chance: the hits of one roll."""

    kind: ClassVar[Literal["hits"]]
    count: int

    def _message(self) -> Message:
        return plural_message("{count} hit", "{count} hits", self.count)


class Draw(Action, frozen=True):
    """Chance: the equipment card that comes."""

    kind: ClassVar[Literal["draw"]]
    item: str

    def _message(self) -> Message:
        return message("Draw {item:a}")


class Card(Action, frozen=True):
    """Chance: the zombie card that comes."""

    kind: ClassVar[Literal["card"]]
    number: int

    def _message(self) -> Message:
        return message("Zombie card {number}")


class Reveal(Action, frozen=True):
    """Chance: which of the mission's objectives, counted from 1, a face-down token is."""

    kind: ClassVar[Literal["reveal"]]
    objective: int

    def _message(self) -> Message:
        return message("Objective {objective}")


class Ones(Action, frozen=True):
    """Chance: how many dice of the roll just made show 1. It is asked only where a kill could leave a zombie."""

    kind: ClassVar[Literal["ones"]]
    count: int

    def _message(self) -> Message:
        return plural_message("{count} die shows 1", "{count} dice show 1", self.count)


class Recruit(Action, frozen=True):
    """Chance: the recruit who joins."""

    kind: ClassVar[Literal["recruit"]]
    survivor: str

    def _message(self) -> Message:
        return message("{survivor} joins")


class Die(Action, frozen=True):
    """Chance: the face of a die that an effect rolls."""

    kind: ClassVar[Literal["die"]]
    face: int

    def _message(self) -> Message:
        return message("The die shows {face}")


class Pick(Action, frozen=True):
    """Chance: what an effect picks at random, named as for :class:`Choose`."""

    kind: ClassVar[Literal["pick"]]
    option: str

    def _message(self) -> Message:
        return message("Chance picks {option}")


class Sixes(Action, frozen=True):
    """Chance: how many of the dice that have just hit show 6, for a survivor whose sixes add dice."""

    kind: ClassVar[Literal["sixes"]]
    count: int

    def _message(self) -> Message:
        return plural_message("{count} die shows 6", "{count} dice show 6", self.count)


class Boss(Action, frozen=True):
    """Chance: the card of the Abomination deck, or of another type's own deck."""

    kind: ClassVar[Literal["boss"]]
    zombie: str

    def _message(self) -> Message:
        return message("{zombie:The} comes")


AnyAction = (
    Activate | Aim | Block | Card | Close | Combine | Discard | Done | Draw | Drive | Drop | Enter | Escape | Give
    | Heal | Hit | Hits | Hold | Lead | Learn | Leave | Load | Loud | Melee | Move | Neutralize | Noise | Objective
    | Ones | Open | Pass | Pickup | Recruit | Redraw | Reload | Reorganize | Reroll | Reveal | Search | Seat | Shoot
    | Shove | Spawn | Steer | Take | Trade | Unload | Wound | Zombies | Use | Choose | Die | Pick
    | Charge | Jump | Crate | Eat | Rally | Entrust | Sixes | Boss
)  # fmt: skip
