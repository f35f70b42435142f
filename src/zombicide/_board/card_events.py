"""The events of equipment cards."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from zombicide._engine.records import Event
from zombicide._text.messages import Message, message

Source = Literal["deck", "top", "starting_cards", "pimpmobile", "box", "discards", "zone_deck", "pile"]


class CardDrawn(Event, frozen=True):
    """A card left its source for a survivor, who may not get to keep it."""

    kind: ClassVar[Literal["card_drawn"]]
    survivor: str
    item: str
    source: Source

    def _message(self) -> Message:
        if self.source in ("deck", "top", "pimpmobile", "zone_deck", "pile"):
            return message("{survivor} finds {item:a}.")
        return message("{survivor} gets {item:a}.")


class NothingFound(Event, frozen=True):
    """A search ended early, since no card was left that it could give."""

    kind: ClassVar[Literal["nothing_found"]]
    survivor: str

    def _message(self) -> Message:
        return message("Nothing is left for {survivor} to find.")


class CardDiscarded(Event, frozen=True):
    """A survivor gave a card up. :class:`CardPiled` follows if it goes to the discards."""

    kind: ClassVar[Literal["card_discarded"]]
    survivor: str
    item: str

    def _message(self) -> Message:
        return message("{survivor} discards {item:the}.")


class CardPiled(Event, frozen=True):
    """A card joined the equipment deck or its discards."""

    kind: ClassVar[Literal["card_piled"]]
    minor = True
    item: str
    pile: Literal["deck", "discards"]

    def _message(self) -> Message:
        if self.pile == "deck":
            return message("{item:The} joins the deck.")
        return message("{item:The} joins the discards.")


class CardPassed(Event, frozen=True):
    """A card changed owner in a trade."""

    kind: ClassVar[Literal["card_passed"]]
    survivor: str
    receiver: str
    item: str

    def _message(self) -> Message:
        return message("{survivor} hands {item:the} to {receiver}.")


class ItemsCombined(Event, frozen=True):
    """Two parts became this item."""

    kind: ClassVar[Literal["items_combined"]]
    survivor: str
    item: str

    def _message(self) -> Message:
        return message("{survivor} makes {item:a}.")


class InventoryChanged(Event, frozen=True):
    """All of a survivor's cards, after any change to them."""

    kind: ClassVar[Literal["inventory_changed"]]
    minor = True
    survivor: str
    hands: tuple[str, ...]
    reserve: tuple[str, ...]
    empty_in_hands: tuple[str, ...]
    empty_in_reserve: tuple[str, ...]
    reserve_size: int

    def _message(self) -> Message:
        return message("{survivor} holds {hands:and}, with {reserve:and} in reserve.")


class DeckRebuilt(Event, frozen=True):
    """A deck was shuffled with its discards, and with any cards that lay on top of it."""

    kind: ClassVar[Literal["deck_rebuilt"]]
    deck: Literal["equipment", "zombie"]
    #: The zone whose own zombie deck it is, if it is not the common one.
    zone: str | None
    #: For a zombie deck, all its cards, as a view counts them.
    cards: Mapping[int, int] | None

    def _message(self) -> Message:
        if self.deck == "zombie":
            return message("The zombie deck is reshuffled.")
        return message("The equipment deck is reshuffled.")
