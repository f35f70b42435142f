"""The card file of Eaten by Zombies!: swag, zombies and the starting deck."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, structs

from zombicide._eaten.limits import MAX_SWAG
from zombicide._files import (
    TALLY,
    FrozenDict,
    Line,
    Name,
    Problems,
    Reader,
    Sort,
    Table,
    Title,
    expect,
    named,
    parse,
    read_bytes,
    to_plain,
    versioned,
)
from zombicide._text.messages import Message, Worded, clauses, message
from zombicide._util.names import Names, printable, unknown
from zombicide.errors import MissionError, ZombicideError

__all__ = ["Bonus", "Cards", "Price", "Swag", "Zombie"]

FORMAT = 1
MAX_TAGS = 16
DECK_SIZES = range(6, 31)
PILE = 5
ZOMBIE_LEVELS = (1, 2, 4, 6, 8)
ZOMBIE_CARDS = tuple(f"zombie_{level}" for level in ZOMBIE_LEVELS)

_STANDARD = Path(__file__).with_name("data") / "swag.toml"
_SYNONYMS = {"zombie": "zombies", "cards": "swag", "tag": "tags", "tags": "tag"}

Value = Annotated[int, Meta(ge=0, le=30)]
ValueName = Literal["fight", "flee", "scavenge"]
HordeChange = Literal["discard_oldest", "discard_newest", "reverse", "reveal"]


class Bonus(Table, frozen=True, kw_only=True):
    """More of a value for each other card with a tag that is played this turn, before or after."""

    to: ValueName
    amount: Annotated[int, Meta(ge=1, le=10)] = 1
    tag: Name


class Price(Table, frozen=True, kw_only=True):
    """What playing a card takes: other swag discarded from hand first, or the card itself."""

    discard: Annotated[int, Meta(ge=0, le=3)] = 0
    #: At clean-up the card returns to the supply.
    lose: bool = False

    def __post_init__(self) -> None:
        if bool(self.discard) == self.lose:
            raise ZombicideError("a price is either discard = 1 to 3, or lose = true")


class Swag(Table, Worded, frozen=True, kw_only=True):
    """A kind of card that is no zombie. It prints as what it does."""

    cost: Value
    #: In its supply pile. A file may leave it out: 5, or 0 for a card of the starting deck.
    copies: Annotated[int, Meta(ge=0, le=20)] | None = None
    fight: Value = 0
    flee: Value = 0
    draw: Annotated[int, Meta(ge=0, le=6)] = 0
    scavenge: Annotated[int, Meta(ge=-30, le=30)] = 0
    #: Its pile is in every game, unless the whole supply is random.
    starter: bool = False
    tags: Annotated[tuple[Name, ...], Meta(max_length=MAX_TAGS)] = ()
    bonus: Bonus | None = None
    #: Its player loses this many fewer cards this turn.
    protect: Annotated[int, Meta(ge=0, le=10)] = 0
    price: Price | None = None
    #: Its player takes a swag card from an opponent's discard pile into their own.
    steal: bool = False
    horde: HordeChange | None = None
    #: Its printed name, if that is more than its name with capitals.
    title: Title = ""
    #: A line for players, which :meth:`Words.explain <zombicide.Words.explain>` gives before the figures.
    text: Line = ""

    def __post_init__(self) -> None:
        if self.starter and self.copies == 0:
            raise ZombicideError("a starter pile needs at least one copy")

    def _message(self) -> Message:
        values = [(name, getattr(self, name)) for name in ("fight", "flee", "draw", "scavenge")]
        parts = [message("{value} {amount}", value=name, amount=amount) for name, amount in values if amount]
        if bonus := self.bonus:
            parts.append(
                message("{value} +{amount} for each other {tag}", value=bonus.to, amount=bonus.amount, tag=bonus.tag)
            )
        if self.protect:
            parts.append(message("lose {amount} fewer", amount=self.protect))
        if self.steal:
            parts.append(message("steal a card"))
        if self.horde:
            parts.append(_HORDE_CHANGES[self.horde])
        if price := self.price:
            parts.append(
                message("lost after use") if price.lose else message("discard {amount} first", amount=price.discard)
            )
        return clauses(*parts) if parts else message("does nothing")


_HORDE_CHANGES = {
    "discard_oldest": message("discard the oldest zombie"),
    "discard_newest": message("discard the newest zombie"),
    "reverse": message("reverse the horde"),
    "reveal": message("reveal another zombie"),
}


class Zombie(Table, frozen=True, kw_only=True):
    """The zombies of one level. What a file leaves out is as in the standard cards."""

    #: For two players. Each further player adds one.
    copies: Annotated[int, Meta(ge=1, le=15)] | None = None
    attrition: Annotated[int, Meta(ge=1, le=9)] | None = None


def zombie_copies(zombie: Zombie, players: int) -> int:
    return (zombie.copies or 0) + players - 2


class CardFile(Table, frozen=True, kw_only=True):
    """A set of cards for Eaten by Zombies!."""

    format: Annotated[int, Meta(ge=1, le=FORMAT)] = FORMAT
    name: Annotated[str, Meta(max_length=200)] = "Untitled"
    #: Keep the standard piles beside the file's own.
    keep_standard: bool = False
    starting_deck: Annotated[Mapping[Name, Value], Meta(max_length=MAX_SWAG), TALLY] | None = None
    zombies: Annotated[Mapping[Annotated[str, named("level")], Zombie], Meta(max_length=5)] = FrozenDict()
    swag: Annotated[Mapping[Name, Swag], Meta(max_length=MAX_SWAG)] = FrozenDict()


class Cards:
    """A checked, immutable set of cards. Get one with :meth:`standard`, :meth:`load`, :meth:`loads` or
    :meth:`from_dict`, which raise :class:`~zombicide.MissionError` with all that they find wrong.
    """

    __slots__ = ("_file",)
    _file: CardFile

    def __init__(self, *args: object, **keys: object) -> None:
        raise TypeError("get cards with Cards.standard, Cards.load, Cards.loads or Cards.from_dict")

    @staticmethod
    @cache
    def standard() -> Cards:
        """The cards that ship with the library. Their 25 piles are this project's design, not the publisher's."""
        return _build(parse(_STANDARD.read_bytes(), _STANDARD.name), _STANDARD.name, standard=None)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Cards:
        """The cards in a TOML or JSON file."""
        if not isinstance(path, str | os.PathLike):
            raise MissionError(f"expected the path of a card file, not {type(path).__name__}")
        source = printable(os.fsdecode(path), 1000)
        return _build(parse(read_bytes(path, source), source), source, Cards.standard())

    @staticmethod
    def loads(text: str | bytes) -> Cards:
        """The cards in a TOML or JSON document."""
        return Cards.from_dict(parse(text, "cards"))

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> Cards:
        """The cards in plain data of the file's shape."""
        return _build(data, "cards", Cards.standard())

    def to_dict(self) -> dict[str, Any]:
        """The cards as plain JSON data for :meth:`from_dict`, with the standard ones that they rely on written in."""
        data: dict[str, Any] = to_plain(self._file)
        del data["keep_standard"]
        for name, card in data["swag"].items():
            data["swag"][name] = {key: value for key, value in card.items() if value or key in ("cost", "copies")}
        return data

    @property
    def name(self) -> str:
        """What the file calls the set."""
        return self._file.name

    @property
    def swag(self) -> Mapping[str, Swag]:
        """Every kind of swag, sorted by name, the starting cards included."""
        return self._file.swag

    @property
    def zombies(self) -> Mapping[int, Zombie]:
        """The zombies, by level."""
        return FrozenDict({int(level): zombie for level, zombie in self._file.zombies.items()})

    @property
    def starting_deck(self) -> Mapping[str, int]:
        """The cards that each player begins with."""
        return self._file.starting_deck or {}

    def __eq__(self, other: object) -> bool:
        return self._file == other._file if isinstance(other, Cards) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._file)

    def __reduce__(self) -> tuple[Any, ...]:
        return (Cards.standard, ()) if self == Cards.standard() else (Cards.from_dict, (self.to_dict(),))

    def __repr__(self) -> str:
        return f"<Cards {self.name!r}: {len(self.swag)} kinds of swag>"


def _build(data: object, source: str, standard: Cards | None) -> Cards:
    expect(Sort.CARDS, data, source)
    reader = Reader(source, _SYNONYMS, CardFile)
    levels = [str(level) for level in ZOMBIE_LEVELS]
    reader.names["level"] = Names("level", levels, dict(zip(ZOMBIE_CARDS, levels, strict=True)))
    given = reader.keys(versioned(data, source, FORMAT), CardFile)
    if given == {} and not reader.problems.found:
        reader.problems.add("", "no cards are defined; the piles go under 'swag'")
    if given and isinstance(zombies := given.get("zombies"), Mapping):
        given["zombies"] = {str(key) if key in ZOMBIE_LEVELS else key: value for key, value in zombies.items()}
    file = None if given is None else reader.read(given, CardFile)
    if file is None:
        raise MissionError(*reader.problems.found)
    file = _completed(file, standard._file if standard else file)
    _check(file, reader.problems)
    reader.problems.check()
    cards = object.__new__(Cards)
    cards._file = file
    return cards


def _completed(file: CardFile, standard: CardFile) -> CardFile:
    """The file with all filled in that it leaves to the standard cards. Sorted, so that key order changes no id."""
    given = standard.starting_deck if file.starting_deck is None else file.starting_deck
    deck = {name: count for name, count in sorted((given or {}).items()) if count}
    kept = {name: card for name, card in standard.swag.items() if file.keep_standard or name in deck}
    swag = {
        name: structs.replace(
            card,
            copies=card.copies if card.copies is not None else 0 if name in deck and not card.starter else PILE,
            tags=tuple(sorted(set(card.tags))),
        )
        for name, card in sorted({**kept, **file.swag}.items())
    }
    zombies = {
        level: structs.replace(usual, **to_plain(file.zombies.get(level, usual)))
        for level, usual in standard.zombies.items()
    }
    name = " ".join(file.name.split()) or "Untitled"
    return CardFile(name=name, starting_deck=FrozenDict(deck), zombies=FrozenDict(zombies), swag=FrozenDict(swag))


def _check(file: CardFile, problems: Problems) -> None:
    deck = file.starting_deck or {}
    # A card that was refused is missing now, so what refers to it would be blamed wrongly.
    faults = list(_swag_faults(file.swag, deck)) if problems.clean("swag") else []
    if problems.clean("starting_deck") and (size := sum(deck.values())) not in DECK_SIZES:
        faults.append(("starting_deck", f"a deck holds {DECK_SIZES[0]} to {DECK_SIZES[-1]} cards, not {size}"))
    for key, cause in faults:
        problems.add(key, cause)


def _swag_faults(swag: Mapping[str, Swag], deck: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    tags = sorted({tag for card in swag.values() for tag in card.tags})
    if len(swag) > MAX_SWAG:
        yield "swag", f"{len(swag)} kinds, with the standard ones, are too many; the limit is {MAX_SWAG}"
    if len(tags) > MAX_TAGS:
        yield "swag", f"{len(tags)} different tags are too many; the limit is {MAX_TAGS}"
    for name, card in swag.items():
        if name in ZOMBIE_CARDS:
            yield f"swag.{name}", f"the notation would read '{name}' as a zombie"
        if card.bonus and card.bonus.tag not in tags:
            yield f"swag.{name}.bonus.tag", unknown("tag", card.bonus.tag, tags)
    for name in deck:
        if name not in swag:
            yield f"starting_deck.{name}", unknown("card", name, swag)
