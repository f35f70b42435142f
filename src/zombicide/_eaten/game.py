"""A game of Eaten by Zombies!."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal

from zombicide._eaten import actions, events
from zombicide._eaten.cards import Cards
from zombicide._eaten.glossary import glossary
from zombicide._eaten.options import SWITCHES
from zombicide._eaten.setup import EatenSetup, prepare
from zombicide._eaten.view import Prompt, View
from zombicide._engine.records import Action
from zombicide._engine.registry import GameKind
from zombicide._game import BaseGame
from zombicide._text.messages import message
from zombicide._util.names import fold
from zombicide.errors import IllegalAction, Refusal

__all__ = ["Game"]


class Game(BaseGame[Prompt, View, actions.AnyAction, events.AnyEvent]):
    """A game of Eaten by Zombies!, with its story so far.

    :meth:`view`, :meth:`events` and :attr:`prompt` are safe to show to the seat that they are for.
    :meth:`legal_actions` and :meth:`why_not` speak of the hand of the seat that is asked, and are for it alone.
    :meth:`chance_outcomes`, :attr:`seed`, :attr:`state` and saves hold everybody's secrets.

    :param players: The number of seats, 2 to 4. By default 2, or as many as the position has.
    :param seed: Any integer. By default one is drawn, and kept in :attr:`seed`.
    :param chance: With ``"manual"``, the caller deals the cards.
    :param max_rounds: After this round the game is over and truncated.
    :param cards: A :class:`Cards`, or the path of a card file. By default the standard cards.
    :param swag_piles: How many random piles join the starter piles, by default two for each player; or the names of
        all the piles of the supply, starters included.
    :param random_supply: Random piles take the place of the starter piles too, and a starter card costs 1 less.
    :param first: The seat that has the first turn of each round.
    :param cleanup_before_losses: Played cards and kills reach the discard pile before cards are lost, not after.
    :param zombie_turn_decay: What a zombie player's turn discards at its end: the horde's oldest zombie, nothing, or
        their oldest threat.
    :param position: Plain data that lays out the table, to start from there. A bad one raises
        :class:`~zombicide.MissionError`.
    """

    _setup_type = EatenSetup
    _setup: EatenSetup
    _turn_boundary = "turn_began"

    def __init__(
        self,
        players: int | None = None,
        *,
        seed: int | None = None,
        chance: Literal["auto", "manual"] = "auto",
        max_rounds: int | None = None,
        cards: Cards | str | os.PathLike[str] | None = None,
        swag_piles: int | Iterable[str] | None = None,
        random_supply: bool = False,
        first: int = 0,
        cleanup_before_losses: bool = False,
        zombie_turn_decay: Literal["horde", "none", "threat"] = "horde",
        position: Mapping[str, Any] | None = None,
    ) -> None:
        rules = (random_supply, first, cleanup_before_losses, zombie_turn_decay)
        self._begin(prepare(players, max_rounds, cards, swag_piles, *rules, position), seed, chance)

    @property
    def cards(self) -> Cards:
        """The cards being played with."""
        return self._setup.options.cards

    def _spelt_out(self, entry: str) -> str:
        if self.prompt is None or self.prompt.kind != "deal":
            return entry
        card = fold(entry).removeprefix("deal_")
        return f"deal zombie_{card}" if card.isdecimal() else f"deal {card}"

    def _answers_meant(self, answer: Action | str) -> Iterator[Action | str]:
        if fold(str(answer)) not in ("play_all", "all") or not self.why_not(answer):  # A card may be named "all".
            yield answer
        elif self.prompt is None or self.prompt.kind != "play":
            raise IllegalAction(Refusal.WRONG_PROMPT, message("no cards can be played now"))
        else:
            yield from iter(self._next_free_card, None)

    def _next_free_card(self) -> actions.Play | None:
        """The next of ``play all``. Cards that draw come late, when the hand has room, and those that ask come last."""
        if self.prompt is None or self.prompt.kind != "play":
            return None
        me = self.view().players[self.prompt.player or 0]
        to_draw = me.deck_size + sum(me.discards.values())  # Whoever must draw more than these is eaten.
        cards = {each: self.cards.swag[each.card] for each in self.legal_actions() if isinstance(each, actions.Play)}
        free = [action for action, card in cards.items() if not card.price and card.draw <= to_draw]
        return min(free, key=lambda action: (cards[action].steal, cards[action].draw), default=None)

    def __repr__(self) -> str:
        return f"<Game of Eaten by Zombies!, round {self.view().round}: {self.outcome or self.prompt}>"


KIND = GameKind(
    name=EatenSetup.game,
    long_name="eaten_by_zombies",
    title="Eaten by Zombies!",
    game=Game,
    has_missions=False,
    cooperative=False,
    has_secrets=EatenSetup.has_secrets,
    options=("players", "cards", "position", *SWITCHES),
    view=View,
    actions=actions,
    events=events,
    glossary=lambda game: glossary(Cards.standard() if game is None else game.cards),
)
