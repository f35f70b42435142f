"""The events of Eaten by Zombies!. Played onto a seat's view before them, they give its view after.

Every seat is told the same events, but a card that it may not see is left out of them.
"""

from typing import Literal, Self

from msgspec.structs import replace

from zombicide._support import records
from zombicide._support.records import Event, GameEnded
from zombicide._support.words import counted, display_name, listed
from zombicide.eaten.view import Mode, Prompt

__all__ = [
    "Answered",
    "CardStolen",
    "CardsMoved",
    "DeckRebuilt",
    "DiscardsDue",
    "GameEnded",
    "HandShown",
    "HordeFaced",
    "HordeReversed",
    "ModeChosen",
    "PlayerEaten",
    "Prompted",
    "TurnBegan",
]

Place = Literal[
    "box", "supply", "deck", "hand", "discards", "played", "horde", "threats", "zombie_deck", "zombie_discards"
]  # fmt: skip
Result = Literal["all_killed", "some_left", "fled", "caught"]

_MOVES = {
    ("box", "supply"): "The supply gets {cards}.",
    ("deck", "hand"): "Player {player} draws {cards}.",
    ("zombie_deck", "hand"): "Player {player} draws {cards}.",
    ("zombie_deck", "horde"): "The horde grows: {cards} is revealed.",
    ("hand", "horde"): "Player {player} adds {cards} to the horde.",
    ("hand", "played"): "Player {player} plays {cards}.",
    ("horde", "played"): "Player {player} kills {cards}.",
    ("horde", "zombie_discards"): "The horde loses {cards}.",
    ("supply", "hand"): "Player {player} buys {cards}.",
    ("hand", "discards"): "Player {player} discards {cards}.",
    ("played", "discards"): "Player {player} puts {cards} on their discard pile.",
    ("hand", "threats"): "Player {player} plays {cards} as a threat.",
    ("threats", "zombie_discards"): "Player {player}'s oldest threat, {cards}, is discarded.",
    ("hand", "zombie_deck"): "Player {player} returns {cards} to the zombie deck.",
}
_LOST_FROM = {"discards": "discard pile", "played": "played cards"}
_RESULTS = {
    "all_killed": "kills the whole horde with a fight total of",
    "some_left": "falls short with a fight total of",
    "fled": "escapes with a flee total of",
    "caught": "is caught with a flee total of",
}


class Answered(records.Answered, frozen=True):
    """A prompt was answered, in notation. ``player`` is None for chance; ``automatic`` if the engine answered."""

    #: The seats that may know the whole answer, or None for all. The others get ``deal ?`` or ``return ?``.
    seen_by: tuple[int, ...] | None = None

    def _seen_by(self, player: int | None) -> Self:
        if self.seen_by is None or player in self.seen_by:
            return self
        return replace(self, action=f"{self.action.split()[0]} ?")


class Prompted(Event, frozen=True):
    """The game waits for an answer."""

    minor = True
    prompt: Prompt

    def __str__(self) -> str:
        return str(self.prompt)


class TurnBegan(Event, frozen=True):
    """A seat's turn begins, be it a survivor's or a zombie player's."""

    player: int
    round: int

    def __str__(self) -> str:
        return f"Round {self.round}: player {self.player}'s turn."


class CardsMoved(Event, frozen=True):
    """Cards of one kind went from one place to another."""

    #: The seat whose deck, hand, discards or threats it is; for other places the active seat; None for a new pile.
    player: int | None
    #: None if the viewer may not see it.
    card: str | None
    count: int
    origin: Place
    destination: Place
    #: For a zombie that leaves the horde, its place there, from 0 for the oldest.
    index: int | None = None
    #: The seats that may see the card, or None for all.
    seen_by: tuple[int, ...] | None = None

    def _seen_by(self, player: int | None) -> Self:
        return self if self.seen_by is None or player in self.seen_by else replace(self, card=None)

    def __str__(self) -> str:
        unseen = "a zombie" if "zombie_deck" in (self.origin, self.destination) else "a card"
        cards = display_name(self.card or unseen) + (f" x{self.count}" if self.count > 1 else "")
        sentence = _MOVES.get((self.origin, self.destination), "Player {player} loses {cards} from their {origin}.")
        return sentence.format(player=self.player, cards=cards, origin=_LOST_FROM.get(self.origin, self.origin))


class CardStolen(Event, frozen=True):
    """A card went from the victim's discard pile to the player's."""

    player: int
    victim: int
    card: str

    def __str__(self) -> str:
        return f"Player {self.player} steals {display_name(self.card)} from player {self.victim}."


class DeckRebuilt(Event, frozen=True):
    """An empty deck was made anew from its discards: a player's, or with None the zombie deck."""

    player: int | None

    def __str__(self) -> str:
        pile = "The zombie discards are" if self.player is None else f"Player {self.player}'s discards are"
        return f"{pile} shuffled into a new deck."


class ModeChosen(Event, frozen=True):
    """The active survivor chose to fight or to flee."""

    player: int
    mode: Mode

    def __str__(self) -> str:
        return f"Player {self.player} {self.mode}s."


class HandShown(Event, frozen=True):
    """A survivor showed their hand to all."""

    player: int
    cards: tuple[str, ...]

    def _shows_hand_to(self, player: int | None) -> bool:
        return player != self.player

    def __str__(self) -> str:
        return f"Player {self.player} shows their hand: {listed(self.cards)}."


class HordeReversed(Event, frozen=True):
    """A card's effect turned the horde round, so that its oldest zombie is now its newest."""

    def __str__(self) -> str:
        return "The horde is turned round."


class HordeFaced(Event, frozen=True):
    """A fight or a flight is decided. The kills, purchases and losses follow."""

    player: int
    result: Result
    total: int
    budget: int
    #: The cards to lose.
    losses: int

    def __str__(self) -> str:
        losses = f", and must lose {counted(self.losses, 'card')}" if self.losses else ""
        return f"Player {self.player} {_RESULTS[self.result]} {self.total}{losses}."


class DiscardsDue(Event, frozen=True):
    """A level 1 threat began, or ceased, to wait for a survivor's refill."""

    minor = True
    player: int
    due: bool

    def __str__(self) -> str:
        return f"Player {self.player} {'has' if self.due else 'no longer has'} discards waiting at their next refill."


class PlayerEaten(Event, frozen=True):
    """A survivor became a zombie player. The loss of their cards follows."""

    player: int

    def __str__(self) -> str:
        return f"Player {self.player} is eaten!"
