"""The actions of Eaten by Zombies!. Each prints as its notation: the class's name in lower case, then the fields."""

from typing import ClassVar, Literal

from zombicide._engine.records import Action
from zombicide._text.messages import Message, message

__all__ = [
    "Add",
    "Buy",
    "Deal",
    "Discard",
    "Done",
    "Draw",
    "Fight",
    "Flee",
    "Lose",
    "Play",
    "Return",
    "Steal",
    "Threat",
]

LossSource = Literal["deck", "hand", "discard"]

# Ids follow the order of the classes, and chance's comes last.


class Fight(Action, frozen=True):
    """Choose to fight the horde."""

    kind: ClassVar[Literal["fight"]]

    def _message(self) -> Message:
        return message("Fight")


class Flee(Action, frozen=True):
    """Choose to flee from the horde."""

    kind: ClassVar[Literal["flee"]]

    def _message(self) -> Message:
        return message("Flee")


class Add(Action, frozen=True):
    """Add a zombie from hand to the horde that another player faces."""

    kind: ClassVar[Literal["add"]]
    level: int

    def _message(self) -> Message:
        return message("Add a level {level} zombie to the horde")


class Play(Action, frozen=True):
    """Play a swag card from hand."""

    kind: ClassVar[Literal["play"]]
    card: str

    def _message(self) -> Message:
        return message("Play {card}")


class Buy(Action, frozen=True):
    """Buy a card from the supply into the hand."""

    kind: ClassVar[Literal["buy"]]
    card: str

    def _message(self) -> Message:
        return message("Buy {card}")


class Lose(Action, frozen=True):
    """Give up the top card of the deck, or a named swag card from the hand or the discard pile."""

    kind: ClassVar[Literal["lose"]]
    source: LossSource
    card: str | None = None

    def _message(self) -> Message:
        if self.source == "deck":
            return message("Lose the top card of the deck")
        if self.source == "hand":
            return message("Lose {card} from the hand")
        return message("Lose {card} from the discard pile")


class Discard(Action, frozen=True):
    """Discard a swag card from hand, for a card's price or a level 1 threat."""

    kind: ClassVar[Literal["discard"]]
    card: str

    def _message(self) -> Message:
        return message("Discard {card}")


class Steal(Action, frozen=True):
    """Take a swag card from an opponent's discard pile, for a card's effect."""

    kind: ClassVar[Literal["steal"]]
    player: int
    card: str

    def _message(self) -> Message:
        return message("Steal {card} from {player}")


class Draw(Action, frozen=True):
    """As a zombie player, draw one more zombie."""

    kind: ClassVar[Literal["draw"]]

    def _message(self) -> Message:
        return message("Draw a zombie")


class Threat(Action, frozen=True):
    """As a zombie player, play a zombie from hand as a threat."""

    kind: ClassVar[Literal["threat"]]
    level: int

    def _message(self) -> Message:
        return message("Play a level {level} zombie as a threat")


class Return(Action, frozen=True):
    """As a zombie player, put a zombie from hand face down on the zombie deck."""

    kind: ClassVar[Literal["return"]]
    level: int

    def _message(self) -> Message:
        return message("Return a level {level} zombie to the deck")


class Done(Action, frozen=True):
    """Decline, or stop."""

    kind: ClassVar[Literal["done"]]

    def _message(self) -> Message:
        return message("Done")


class Deal(Action, frozen=True):
    """Chance: the card that comes off a deck, or the pile that joins the supply. A zombie is ``zombie_LEVEL``."""

    kind: ClassVar[Literal["deal"]]
    card: str

    def _message(self) -> Message:
        return message("Deal {card}")


AnyAction = (
    Add | Buy | Deal | Discard | Done | Draw | Fight | Flee | Lose | Play | Return | Steal | Threat
)  # fmt: skip
