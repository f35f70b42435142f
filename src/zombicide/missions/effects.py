"""The classes of :mod:`zombicide.effects`. Each is a table of a mission file, with a ``kind``."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from msgspec import Meta

from zombicide._files import Name
from zombicide._text.english import counted, display_name, joined, listed, the, titled
from zombicide._text.messages import Message, message
from zombicide.content.cards import Equipment
from zombicide.content.limits import MAX_EFFECTS, MAX_LISTED_ITEMS, MAX_NOISE, MAX_SET_NOISE, MAX_TRIGGERS, MAX_XP
from zombicide.content.zombies import ZombieCounts
from zombicide.errors import ZombicideError
from zombicide.missions.goals import Loss, Piece, ZoneName

__all__ = [
    "FireTrigger",
    "GainXp",
    "Give",
    "Heal",
    "LeaveBoard",
    "Lose",
    "OpenDoors",
    "PlaceCar",
    "PlaceItems",
    "PlaceSurvivor",
    "PlaceZombies",
    "Recruit",
    "RemoveZombies",
    "Reshuffle",
    "SetDoor",
    "SetNoise",
    "SetSpawn",
    "SetXp",
    "Take",
    "TakeObjective",
    "Tell",
    "Win",
    "Wound",
]

XP = Annotated[int, Meta(ge=0, le=MAX_XP)]
Text = Annotated[str, Meta(max_length=10_000)]
Items = Annotated[tuple[Equipment, ...], Meta(max_length=MAX_LISTED_ITEMS)]


def _survivor_in_words(survivor: str | None) -> str:
    return titled(survivor) if survivor else "whoever sets it off"


def _zombies_in_words(effect: ZombieCounts) -> str:
    return joined((counted(count, zombie) for zombie, count in effect.counts.items()), "and")


class PlaceZombies(Piece, ZombieCounts, frozen=True, tag="place_zombies"):
    """Zombies arrive in a zone, as by a line of a zombie card. Each type is a key, as in ``walker=2``.

    ``counts`` holds them as a mapping, and may be given instead.
    """

    kind: ClassVar[Literal["place_zombies"]]
    zone: ZoneName
    #: If false, exactly these come: no escort, no substitute, no devouring and no shortage.
    escorts: bool = True

    if TYPE_CHECKING:

        def __init__(self, zone: str, escorts: bool = True, *, counts: Mapping[str, int] = ..., **types: int): ...

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.counts:
            raise ZombicideError("place_zombies needs at least one walker, or another type of zombie")

    def __str__(self) -> str:
        return f"places {_zombies_in_words(self)} in {self.zone}"


class RemoveZombies(Piece, ZombieCounts, frozen=True, tag="remove_zombies"):
    """Zombies go from a zone back to the supply. Each type is a key, as in ``walker=2``.

    ``counts`` holds them as a mapping, and may be given instead.
    """

    kind: ClassVar[Literal["remove_zombies"]]
    zone: ZoneName
    #: In place of counts: every zombie there.
    all: bool = False
    #: If one is named, they count as that survivor's kills, and give XP.
    survivor: Name | None = None

    if TYPE_CHECKING:

        def __init__(
            self,
            zone: str,
            all: bool = False,
            survivor: str | None = None,
            *,
            counts: Mapping[str, int] = ...,
            **types: int,
        ): ...

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.all == bool(self.counts):
            raise ZombicideError("remove_zombies needs either counts, such as walker = 1, or all = true")

    def __str__(self) -> str:
        killer = f", killed by {titled(self.survivor)}" if self.survivor else ""
        return f"removes {'every zombie' if self.all else _zombies_in_words(self)} from {self.zone}{killer}"


class PlaceSurvivor(Piece, frozen=True, tag="place_survivor"):
    """A survivor stands in a zone, out of any car."""

    kind: ClassVar[Literal["place_survivor"]]
    zone: ZoneName
    survivor: Name | None = None

    def __str__(self) -> str:
        return f"puts {_survivor_in_words(self.survivor)} in {self.zone}"


class PlaceCar(Piece, frozen=True, tag="place_car"):
    """A car stands in a street, with its riders. It runs nobody over."""

    kind: ClassVar[Literal["place_car"]]
    car: Name
    zone: ZoneName

    def __str__(self) -> str:
        return f"puts {the(self.car)} in {self.zone}"


class Give(Piece, frozen=True, tag="give"):
    """A survivor gets an item, and then rearranges."""

    kind: ClassVar[Literal["give"]]
    item: Equipment
    survivor: Name | None = None
    #: Whether it comes out of the deck or the discards, if one is there. By default only an edit's does.
    from_deck: bool | None = None

    def __str__(self) -> str:
        return f"gives {display_name(self.item)}" + (f" to {titled(self.survivor)}" if self.survivor else "")


class Take(Piece, frozen=True, tag="take"):
    """A survivor discards an item."""

    kind: ClassVar[Literal["take"]]
    item: Equipment
    survivor: Name | None = None

    def __str__(self) -> str:
        return f"takes {display_name(self.item)} from {_survivor_in_words(self.survivor)}"


class Heal(Piece, frozen=True, tag="heal"):
    """A survivor loses one wound."""

    kind: ClassVar[Literal["heal"]]
    survivor: Name | None = None

    def __str__(self) -> str:
        return f"heals {_survivor_in_words(self.survivor)}"


class Wound(Piece, frozen=True, tag="wound"):
    """A survivor takes wounds, which can be blocked and cost cards as usual."""

    kind: ClassVar[Literal["wound"]]
    survivor: Name | None = None
    count: Annotated[int, Meta(ge=1, le=99)] = 1

    def __str__(self) -> str:
        return f"deals {counted(self.count, 'wound')} to {_survivor_in_words(self.survivor)}"


class GainXp(Piece, frozen=True, tag="gain_xp"):
    """A survivor gains experience, and any levels that it earns."""

    kind: ClassVar[Literal["gain_xp"]]
    xp: XP
    survivor: Name | None = None

    def __str__(self) -> str:
        return f"gives {self.xp} XP to {_survivor_in_words(self.survivor)}"


class SetXp(Piece, frozen=True, tag="set_xp"):
    """A survivor has this much experience. Levels are gained, or lost with their skills."""

    kind: ClassVar[Literal["set_xp"]]
    xp: XP
    survivor: Name | None = None

    def __str__(self) -> str:
        return f"sets {_survivor_in_words(self.survivor)} to {self.xp} XP"


class PlaceItems(Piece, frozen=True, tag="place_items"):
    """Cards from outside the deck are laid in a zone. It allows ``pickup`` and ``drop`` for them."""

    kind: ClassVar[Literal["place_items"]]
    zone: ZoneName
    items: Items

    def __post_init__(self) -> None:
        if not self.items:
            raise ZombicideError("place_items needs at least one item")

    def __str__(self) -> str:
        return f"lays {listed(self.items)} in {self.zone}"


class SetDoor(Piece, frozen=True, tag="set_door"):
    """One door opens or closes, whatever locks it, or is locked or unlocked."""

    kind: ClassVar[Literal["set_door"]]
    between: tuple[ZoneName, ZoneName]
    open: bool | None = None
    #: If false, a building that it opens draws no zombie cards, now or later.
    draw: bool = True
    locked: bool | None = None

    def __post_init__(self) -> None:
        if self.open is None and self.locked is None:
            raise ZombicideError("set_door needs open or locked")

    def __str__(self) -> str:
        verbs = [] if self.open is None else ["opens" if self.open else "closes"]
        verbs += [] if self.locked is None else ["locks" if self.locked else "unlocks"]
        return f"{' and '.join(verbs)} the door between {' and '.join(self.between)}"


class OpenDoors(Piece, frozen=True, tag="open_doors"):
    """The doors that have this ``link`` open."""

    kind: ClassVar[Literal["open_doors"]]
    link: Name
    #: As for :class:`SetDoor`.
    draw: bool = True

    def __str__(self) -> str:
        return f"opens the {self.link} doors"


class SetNoise(Piece, frozen=True, tag="set_noise"):
    """A zone has this many noise tokens, or a car makes this much noise wherever it goes."""

    kind: ClassVar[Literal["set_noise"]]
    zone: ZoneName | None = None
    tokens: Annotated[int, Meta(ge=0, le=MAX_NOISE)] = 1
    #: It concerns the noise that the end phase leaves. A car's is always permanent.
    permanent: bool = False
    #: The tokens are added to those there.
    add: bool = False
    car: Name | None = None

    def __post_init__(self) -> None:
        if (self.zone is None) == (self.car is None):
            raise ZombicideError("set_noise needs either a zone or a car")
        if (self.permanent or self.car) and self.tokens > MAX_SET_NOISE:
            raise ZombicideError(f"{self.tokens} permanent tokens are too many; the limit is {MAX_SET_NOISE}")

    def __str__(self) -> str:
        where = f"of {the(self.car)}" if self.car else f"in {self.zone}"
        noise = f"the {'permanent ' if self.permanent else ''}noise {where}"
        return f"raises {noise} by {self.tokens}" if self.add else f"sets {noise} to {self.tokens}"


class SetSpawn(Piece, frozen=True, tag="set_spawn"):
    """A spawn zone starts or stops."""

    kind: ClassVar[Literal["set_spawn"]]
    zone: ZoneName
    active: bool = True

    def __str__(self) -> str:
        return f"{'starts' if self.active else 'stops'} the spawn zone {self.zone}"


class Recruit(Piece, frozen=True, tag="recruit"):
    """A recruit joins, for the player with the fewest survivors on the board: the one named, any, or else the next."""

    kind: ClassVar[Literal["recruit"]]
    survivor: Name | None = None
    random: bool = False
    #: By default that of whoever sets it off.
    zone: ZoneName | None = None
    #: What they bring, from outside the deck.
    items: Items = ()

    def __post_init__(self) -> None:
        if self.survivor and self.random:
            raise ZombicideError("a recruit is either named or random, not both")

    def __str__(self) -> str:
        return f"adds {titled(self.survivor) if self.survivor else 'a survivor'} to the team"


class Reshuffle(Piece, frozen=True, tag="reshuffle"):
    """A deck is shuffled with its discards."""

    kind: ClassVar[Literal["reshuffle"]]
    deck: Literal["equipment", "zombie"]
    #: Picks that zone's own zombie deck, in place of the common one.
    zone: ZoneName | None = None

    def __post_init__(self) -> None:
        if self.zone and self.deck == "equipment":
            raise ZombicideError("a zone's own equipment deck has no discards; leave zone out")

    def __str__(self) -> str:
        return f"reshuffles the {self.deck} deck"


class Tell(Piece, frozen=True, tag="tell"):
    """The players are told a piece of the story."""

    kind: ClassVar[Literal["tell"]]
    text: Text

    def __post_init__(self) -> None:
        if not self.text:
            raise ZombicideError("tell needs a text")

    def __str__(self) -> str:
        return "tells a story"


class Win(Piece, frozen=True, tag="win"):
    """The game is won, after any text is told."""

    kind: ClassVar[Literal["win"]]
    text: Text = ""

    def __str__(self) -> str:
        return "wins the game"


class Lose(Piece, frozen=True, tag="lose"):
    """The game is lost, after any text is told. Except in an edit, the outcome gives that text as the cause."""

    kind: ClassVar[Literal["lose"]]
    text: Text = ""

    def __str__(self) -> str:
        return "loses the game"

    def _message(self) -> Message:
        """As the cause of an outcome."""
        return Message("{text:clause}") if self.text else message("the mission has failed")


class LeaveBoard(Piece, frozen=True, tag="escape"):
    """A survivor escapes, wherever they stand."""

    kind: ClassVar[Literal["escape"]]
    survivor: Name | None = None

    def __str__(self) -> str:
        return f"lets {_survivor_in_words(self.survivor)} escape"


class TakeObjective(Piece, frozen=True, tag="take_objective"):
    """For edits only: a survivor takes the first objective in their zone, with its XP and its effects."""

    kind: ClassVar[Literal["take_objective"]]
    survivor: Name | None = None

    def __str__(self) -> str:
        return f"lets {_survivor_in_words(self.survivor)} take an objective"


class FireTrigger(Piece, frozen=True, tag="fire_trigger"):
    """For edits only: sets off the trigger with this index among the mission's, counted from 0."""

    kind: ClassVar[Literal["fire_trigger"]]
    index: Annotated[int, Meta(ge=0, le=MAX_TRIGGERS - 1)]
    survivor: Name | None = None

    def __str__(self) -> str:
        return f"sets off trigger {self.index}"


#: The effects that need a survivor, and by default take whoever set them off.
OnSurvivor = PlaceSurvivor | Give | Take | Heal | Wound | GainXp | SetXp | LeaveBoard
Effect = (
    OnSurvivor
    | PlaceZombies
    | RemoveZombies
    | PlaceCar
    | PlaceItems
    | SetDoor
    | OpenDoors
    | SetNoise
    | SetSpawn
    | Recruit
    | Reshuffle
    | Tell
    | Win
    | Lose
)
Effects = Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)]
EditEffect = Effect | TakeObjective | FireTrigger
#: What can lose a mission.
Cause = Loss | Lose
