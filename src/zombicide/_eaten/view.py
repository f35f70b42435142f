"""Frozen snapshots of a game of Eaten by Zombies!, each holding only what its viewer may know."""

from collections.abc import Mapping
from typing import Literal

from zombicide._engine.records import Event, Outcome, Record
from zombicide._text.messages import Message, Worded, message, plural_message

__all__ = ["PlayerView", "Prompt", "View"]

PromptKind = Literal["add", "mode", "play", "buy", "lose", "discard", "steal", "draw", "threat", "return", "deal"]
Mode = Literal["fight", "flee"]

_QUESTIONS = {
    "add": message("Does {player} add a zombie to the horde that {active} faces?"),
    "mode": message("Does {player} fight or flee?"),
    "fight": message("{player} has a fight total of {total}. Play a card?"),
    "flee": message("{player} has a flee total of {total}. Play a card?"),
    "steal": message("Which card does {player} steal?"),
    "buy": message("{player} has {budget} to spend. Buy a card?"),
    "draw": message("Does {player} draw another zombie?"),
    "threat": message("Which threat does {player} play?"),
    "return": message("Does {player} return a zombie to the deck?"),
    "deck": message("Which card comes off {active}'s deck?"),
    "zombie_deck": message("Which zombie comes off the zombie deck?"),
    "box": message("Which pile joins the supply?"),
}


class Prompt(Record, Worded, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    """The question that is waiting. It prints as that question, and is the same for every viewer.

    Fields that do not apply are None.
    """

    kind: PromptKind
    #: The seat that must answer; None for chance.
    player: int | None
    #: The seat whose turn it is, or whose first hand is being dealt.
    active: int | None
    #: At ``play``, the mode and what the cards played so far give in it.
    mode: Mode | None = None
    total: int | None = None
    #: At ``buy``, what is left to spend.
    budget: int | None = None
    #: The cards still to lose, at ``buy`` and ``lose``, or to discard.
    owed: int | None = None
    #: At ``deal``, where the card comes from.
    origin: Literal["deck", "zombie_deck", "box"] | None = None

    @property
    def survivor(self) -> None:
        """Always None, for code that serves both games: here survivors have seats, not names."""

    def _message(self) -> Message:
        if self.kind == "lose":
            return plural_message(
                "{player} must lose {count} card. Which is next?",
                "{player} must lose {count} cards. Which is next?",
                self.owed or 0,
            )
        if self.kind == "discard":
            return plural_message(
                "{player} must discard {count} card. Which is next?",
                "{player} must discard {count} cards. Which is next?",
                self.owed or 0,
            )
        return _QUESTIONS[self.origin or self.mode or self.kind]


class PlayerView(Record, frozen=True):
    """One seat. Lists of cards are sorted, and counts of 0 are left out."""

    status: Literal["survivor", "zombie"]
    hand_size: int
    #: The size of ``owned``.
    cards_owned: int
    #: None for any seat but the viewer's.
    hand: tuple[str, ...] | None
    #: The part of the hand that the viewer knows: cards bought, shown or deduced. For their own seat, all of it.
    known: tuple[str, ...]
    #: How many of the other cards in hand the viewer knows to be zombies. For a survivor only.
    hidden_zombies: int
    deck_size: int
    discards: Mapping[str, int]
    #: All of a survivor's cards, wherever they lie, zombies included. A zombie player owns none.
    owned: Mapping[str, int]
    #: A zombie player's threats, by level, oldest first.
    threats: tuple[int, ...]
    #: Whether a level 1 threat waits for this survivor's next refill.
    must_discard: bool


class View(Record, frozen=True):
    """The table at one moment, as one seat or a spectator sees it."""

    round: int
    revision: int
    first_player: int
    #: The seat whose turn it is; None before the first turn and after the last.
    active: int | None
    prompt: Prompt | None
    outcome: Outcome | None
    #: Levels, oldest first. A fight begins with the last.
    horde: tuple[int, ...]
    #: The horde's summed attrition.
    attrition: int
    #: What the active survivor has chosen, if they have.
    mode: Mode | None
    #: The cards that they have played this turn, and their kills.
    played: tuple[str, ...]
    #: The number of cards in the zombie deck, the returned ones included.
    zombie_deck: int
    #: The levels of the zombies returned to the top of the deck, the next first; None where the viewer does not know.
    returned: tuple[int | None, ...]
    #: The number of cards in the zombie discards.
    zombie_discards: int
    #: Their levels, sorted.
    discarded_levels: tuple[int, ...]
    #: The piles that are not empty.
    supply: Mapping[str, int]
    #: What each kind of swag costs in this game.
    costs: Mapping[str, int]
    players: tuple[PlayerView, ...]
    #: Each level's attrition, and its copies in this game.
    attritions: Mapping[int, int]
    zombie_copies: Mapping[int, int]

    def after(self, event: Event) -> "View":
        """The view once one more event has happened, for a screen that shows them one at a time.

        After all the events of an answer, it equals the game's own view. They must be those that the same seat sees.
        """
        from zombicide._eaten.following import after  # It imports this module.

        return after(self, event)
