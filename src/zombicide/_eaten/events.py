"""The events of Eaten by Zombies!. Played onto a seat's view before them, they give its view after.

Every seat is told the same events, but a card that it may not see is left out of them.
"""

from typing import ClassVar, Literal, Self

from msgspec.structs import replace

from zombicide._eaten.view import Mode, Prompt
from zombicide._engine import records
from zombicide._engine.records import Event, GameEnded, Logged
from zombicide._text.messages import Message, message, plural_message, sentences

__all__ = [
    "Answered",
    "CardStolen",
    "CardsMoved",
    "DeckRebuilt",
    "DiscardsDue",
    "GameEnded",
    "HandDeduced",
    "HandShown",
    "HordeFaced",
    "HordeReversed",
    "Logged",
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
    ("box", "supply"): message("The supply gets {cards}."),
    ("deck", "hand"): message("{player} draws {cards}."),
    ("zombie_deck", "hand"): message("{player} draws {cards}."),
    ("zombie_deck", "horde"): message("The horde grows: {cards} is revealed."),
    ("hand", "horde"): message("{player} adds {cards} to the horde."),
    ("hand", "played"): message("{player} plays {cards}."),
    ("horde", "played"): message("{player} kills {cards}."),
    ("horde", "zombie_discards"): message("The horde loses {cards}."),
    ("supply", "hand"): message("{player} buys {cards}."),
    ("hand", "discards"): message("{player} discards {cards}."),
    ("played", "discards"): message("{player} puts {cards} on their discard pile."),
    ("hand", "threats"): message("{player} plays {cards} as a threat."),
    ("threats", "zombie_discards"): message("{player}'s oldest threat, {cards}, is discarded."),
    ("hand", "zombie_deck"): message("{player} returns {cards} to the zombie deck."),
}
_LOSSES = {
    "deck": message("{player} loses {cards} from their deck."),
    "hand": message("{player} loses {cards} from their hand."),
    "discards": message("{player} loses {cards} from their discard pile."),
    "played": message("{player} loses {cards} from their played cards."),
    "threats": message("{player} loses {cards} from their threats."),
}
_RESULTS = {
    "all_killed": message("{player} kills the whole horde with a fight total of {total}."),
    "some_left": message("{player} falls short with a fight total of {total}."),
    "fled": message("{player} escapes with a flee total of {total}."),
    "caught": message("{player} is caught with a flee total of {total}."),
}


class Answered(records.Answered, frozen=True):
    """A prompt was answered, in notation. ``player`` is None for chance; ``automatic`` if the engine answered."""

    kind: ClassVar[Literal["answered"]]
    #: The seats that may know the whole answer, or None for all. The others get ``deal ?`` or ``return ?``.
    seen_by: tuple[int, ...] | None = None

    def _seen_by(self, player: int | None) -> Self:
        if self.seen_by is None or player in self.seen_by:
            return self
        return replace(self, action=f"{self.action.split()[0]} ?")


class Prompted(Event, frozen=True):
    """The game waits for an answer."""

    kind: ClassVar[Literal["prompted"]]
    minor = True
    prompt: Prompt

    def _message(self) -> Message:
        return Message("{prompt}")


class TurnBegan(Event, frozen=True):
    """A seat's turn begins, be it a survivor's or a zombie player's."""

    kind: ClassVar[Literal["turn_began"]]
    player: int
    round: int

    def _message(self) -> Message:
        return message("Round {round}: {player}'s turn.")


class CardsMoved(Event, frozen=True):
    """Cards of one kind went from one place to another."""

    kind: ClassVar[Literal["cards_moved"]]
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

    def _shows_hand_to(self, player: int | None) -> bool:
        return self.origin == "hand" and player != self.player and self._seen_by(player).card is not None

    def _message(self) -> Message:
        if self.card:
            cards: object = {self.card: self.count}
        elif "zombie_deck" in (self.origin, self.destination):
            cards = plural_message("a zombie", "{count} zombies", self.count)
        else:
            cards = plural_message("a card", "{count} cards", self.count)
        return (_MOVES.get((self.origin, self.destination)) or _LOSSES[self.origin]).filled(cards=cards)


class CardStolen(Event, frozen=True):
    """A card went from the victim's discard pile to the player's."""

    kind: ClassVar[Literal["card_stolen"]]
    player: int
    victim: int
    card: str

    def _message(self) -> Message:
        return message("{player} steals {card} from {victim}.")


class DeckRebuilt(Event, frozen=True):
    """An empty deck was made anew from its discards: a player's, or with None the zombie deck."""

    kind: ClassVar[Literal["deck_rebuilt"]]
    player: int | None

    def _message(self) -> Message:
        if self.player is None:
            return message("The zombie discards are shuffled into a new deck.")
        return message("{player}'s discards are shuffled into a new deck.")


class ModeChosen(Event, frozen=True):
    """The active survivor chose to fight or to flee."""

    kind: ClassVar[Literal["mode_chosen"]]
    player: int
    mode: Mode

    def _message(self) -> Message:
        if self.mode == "fight":
            return message("{player} fights.")
        return message("{player} flees.")


class HandShown(Event, frozen=True):
    """A survivor showed their hand to all."""

    kind: ClassVar[Literal["hand_shown"]]
    player: int
    cards: tuple[str, ...]

    def _shows_hand_to(self, player: int | None) -> bool:
        return player != self.player

    def _message(self) -> Message:
        return message("{player} shows their hand: {cards}.")


class HandDeduced(Event, frozen=True):
    """A deck has run out, so some can work a hand out. ``cards`` is None for a viewer who cannot."""

    kind: ClassVar[Literal["hand_deduced"]]
    minor = True
    player: int
    #: The seats that can, with None for a spectator. Each is told only of itself.
    viewers: tuple[int | None, ...]
    cards: tuple[str, ...] | None

    def _seen_by(self, player: int | None) -> Self:
        return replace(self, viewers=(player,)) if player in self.viewers else replace(self, viewers=(), cards=None)

    def _message(self) -> Message:
        if self.cards is None:
            return message("{player}'s hand stays hidden.")
        return message("{player}'s hand must be: {cards}.")


class HordeReversed(Event, frozen=True):
    """A card's effect turned the horde round, so that its oldest zombie is now its newest."""

    kind: ClassVar[Literal["horde_reversed"]]

    def _message(self) -> Message:
        return message("The horde is turned round.")


class HordeFaced(Event, frozen=True):
    """A fight or a flight is decided. The kills, purchases and losses follow."""

    kind: ClassVar[Literal["horde_faced"]]
    player: int
    result: Result
    total: int
    budget: int
    #: The cards to lose.
    losses: int

    def _message(self) -> Message:
        losses = plural_message(
            "{player} must lose {count} card.", "{player} must lose {count} cards.", self.losses, player=self.player
        )
        return sentences(_RESULTS[self.result].filled(player=self.player, total=self.total), self.losses and losses)


class DiscardsDue(Event, frozen=True):
    """A level 1 threat began, or ceased, to wait for a survivor's refill."""

    kind: ClassVar[Literal["discards_due"]]
    minor = True
    player: int
    due: bool

    def _message(self) -> Message:
        if self.due:
            return message("{player} has discards waiting at their next refill.")
        return message("{player} no longer has discards waiting at their next refill.")


class PlayerEaten(Event, frozen=True):
    """A survivor became a zombie player. The loss of their cards follows."""

    kind: ClassVar[Literal["player_eaten"]]
    player: int

    def _message(self) -> Message:
        return message("{player} is eaten!")


AnyEvent = (
    Answered | CardStolen | CardsMoved | DeckRebuilt | DiscardsDue | GameEnded | HandDeduced
    | HandShown | HordeFaced | HordeReversed | Logged | ModeChosen | PlayerEaten | Prompted | TurnBegan
)  # fmt: skip
