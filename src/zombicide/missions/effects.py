"""The classes of :mod:`zombicide.effects`. Each is a table of a mission file, with a ``kind``."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from msgspec import Meta, field, structs

from zombicide._engine.codes import MAX_PLAYERS
from zombicide._files import FrozenDict, Line, Name, Table
from zombicide._text.english import counted, display_name, joined, listed, the, titled
from zombicide._text.messages import Message, message
from zombicide.content.cards import Equipment
from zombicide.content.limits import (
    MAX_EFFECTS,
    MAX_LISTED_ITEMS,
    MAX_NOISE,
    MAX_OPTIONS,
    MAX_SET_NOISE,
    MAX_TRIGGERS,
    MAX_XP,
)
from zombicide.content.zombies import COUNTS_SCHEMA, ZOMBIES, Figures, TypesAsKeywords, ZombieName, standard_first
from zombicide.errors import ZombicideError
from zombicide.missions.goals import Expression, Loss, Piece, Place, Test, ZoneName
from zombicide.missions.script_effects import (
    ActivateZombies,
    Attack,
    Blast,
    DiscardZombieCards,
    Draw,
    DrawZombieCard,
    MakeLoud,
    MoveSpawn,
    RemoveItems,
    RemoveObjectives,
    Set,
    SetActions,
    SetCar,
    SetSkill,
    TakeSeat,
    Times,
    survivor_in_words,
)

__all__ = [
    "ActivateZombies",
    "Attack",
    "Blast",
    "Choose",
    "DiscardZombieCards",
    "Do",
    "Draw",
    "DrawZombieCard",
    "Each",
    "FireTrigger",
    "GainXp",
    "Give",
    "Heal",
    "LeaveBoard",
    "Lose",
    "MakeLoud",
    "MoveSpawn",
    "OpenDoors",
    "Option",
    "Pick",
    "PlaceCar",
    "PlaceItems",
    "PlaceSurvivor",
    "PlaceZombies",
    "Recruit",
    "RemoveItems",
    "RemoveObjectives",
    "RemoveZombies",
    "Reshuffle",
    "Set",
    "SetActions",
    "SetCar",
    "SetDoor",
    "SetNoise",
    "SetSkill",
    "SetSpawn",
    "SetXp",
    "Take",
    "TakeObjective",
    "TakeSeat",
    "Tell",
    "Win",
    "Wound",
]

XP = Annotated[int, Meta(ge=0, le=MAX_XP)]
Text = Annotated[str, Meta(max_length=10_000)]
Items = Annotated[tuple[Equipment, ...], Meta(max_length=MAX_LISTED_ITEMS)]


class ZombieEffect(Piece, frozen=True, kw_only=True, metaclass=TypesAsKeywords):
    """The base of the effects in which each type of zombie is a key."""

    _default_counts: ClassVar[Mapping[str, int]] = dict.fromkeys(ZOMBIES, 0)
    #: The number of figures of each type, without zeros. A file gives each type as a key of the table itself.
    counts: Annotated[Mapping[ZombieName, Figures | Expression], COUNTS_SCHEMA] = FrozenDict()

    def __post_init__(self) -> None:
        structs.force_setattr(self, "counts", standard_first(self.counts))


def _zombies_in_words(effect: ZombieEffect) -> str:
    return joined((_counted(count, zombie) for zombie, count in effect.counts.items()), "and")


def _counted(count: int | str, noun: str) -> str:
    return counted(count, noun) if isinstance(count, int) else counted(2, noun).replace("2", f"({count})", 1)


class PlaceZombies(ZombieEffect, frozen=True, tag="place_zombies"):
    """Zombies arrive in a zone, as by a line of a zombie card. Each type is a key, as in ``walker=2``.

    ``counts`` holds them as a mapping, and may be given instead.
    """

    kind: ClassVar[Literal["place_zombies"]]
    zone: Place
    #: If false, exactly these come: no escort, no substitute, no devouring and no shortage.
    escorts: bool = True

    if TYPE_CHECKING:

        def __init__(
            self,
            zone: str,
            escorts: bool = True,
            *,
            counts: Mapping[str, int | str] = ...,
            condition: Test = None,
            **types: int | str,
        ): ...

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.counts:
            raise ZombicideError("place_zombies needs at least one walker, or another type of zombie")

    def __str__(self) -> str:
        return f"places {_zombies_in_words(self)} in {self.zone}"


class RemoveZombies(ZombieEffect, frozen=True, tag="remove_zombies"):
    """Zombies go from a zone back to the supply. Each type is a key, as in ``walker=2``.

    ``counts`` holds them as a mapping, and may be given instead.
    """

    kind: ClassVar[Literal["remove_zombies"]]
    zone: Place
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
            counts: Mapping[str, int | str] = ...,
            condition: Test = None,
            **types: int | str,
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
    zone: Place
    survivor: Name | None = None

    def __str__(self) -> str:
        return f"puts {survivor_in_words(self.survivor)} in {self.zone}"


class PlaceCar(Piece, frozen=True, tag="place_car"):
    """A car stands in a street, with its riders. It runs nobody over."""

    kind: ClassVar[Literal["place_car"]]
    car: Name
    zone: Place

    def __str__(self) -> str:
        return f"puts {the(self.car)} in {self.zone}"


class Give(Piece, frozen=True, tag="give"):
    """A survivor gets an item, and then rearranges."""

    kind: ClassVar[Literal["give"]]
    #: By default the ``card`` of the moment.
    item: Equipment | None = None
    survivor: Name | None = None
    #: Whether it comes out of the deck or the discards, if one is there. By default only an edit's does.
    from_deck: bool | None = None
    #: It comes out of the discards if one is there, even though the deck has one too.
    from_discards: bool = False

    def __str__(self) -> str:
        return f"gives {display_name(self.item or 'card')}" + (f" to {titled(self.survivor)}" if self.survivor else "")


class Take(Piece, frozen=True, tag="take"):
    """A survivor discards an item."""

    kind: ClassVar[Literal["take"]]
    #: By default the ``card`` of the moment.
    item: Equipment | None = None
    survivor: Name | None = None
    #: It is used up: it leaves the game, and does not set ``item_lost`` off.
    spent: bool = False

    def __str__(self) -> str:
        return f"takes {display_name(self.item or 'card')} from {survivor_in_words(self.survivor)}"


class Heal(Piece, frozen=True, tag="heal"):
    """A survivor loses one wound."""

    kind: ClassVar[Literal["heal"]]
    survivor: Name | None = None

    def __str__(self) -> str:
        return f"heals {survivor_in_words(self.survivor)}"


class Wound(Piece, frozen=True, tag="wound"):
    """A survivor takes wounds, which can be blocked and cost cards as usual."""

    kind: ClassVar[Literal["wound"]]
    survivor: Name | None = None
    count: Annotated[int, Meta(ge=1, le=99)] | Expression = 1

    def __str__(self) -> str:
        return f"deals {_counted(self.count, 'wound')} to {survivor_in_words(self.survivor)}"


class GainXp(Piece, frozen=True, tag="gain_xp"):
    """A survivor gains experience, and any levels that it earns."""

    kind: ClassVar[Literal["gain_xp"]]
    xp: XP | Expression
    survivor: Name | None = None

    def __str__(self) -> str:
        return f"gives {self.xp} XP to {survivor_in_words(self.survivor)}"


class SetXp(Piece, frozen=True, tag="set_xp"):
    """A survivor has this much experience. Levels are gained, or lost with their skills."""

    kind: ClassVar[Literal["set_xp"]]
    xp: XP | Expression
    survivor: Name | None = None

    def __str__(self) -> str:
        return f"sets {survivor_in_words(self.survivor)} to {self.xp} XP"


class PlaceItems(Piece, frozen=True, tag="place_items"):
    """Cards from outside the deck are laid in a zone. It allows ``pickup`` and ``drop`` for them."""

    kind: ClassVar[Literal["place_items"]]
    zone: Place
    items: Items

    def __post_init__(self) -> None:
        if not self.items:
            raise ZombicideError("place_items needs at least one item")

    def __str__(self) -> str:
        return f"lays {listed(self.items)} in {self.zone}"


class SetDoor(Piece, frozen=True, tag="set_door"):
    """The door between two zones opens or closes, whatever locks it, or is locked or unlocked."""

    kind: ClassVar[Literal["set_door"]]
    #: By default, between ``here`` and ``there``.
    between: tuple[ZoneName, ZoneName] | None = None
    open: Test = None
    #: If false, a building that it opens draws no zombie cards, now or later.
    draw: bool = True
    locked: bool | None = None

    def __post_init__(self) -> None:
        if self.open is None and self.locked is None:
            raise ZombicideError("set_door needs open or locked")

    def __str__(self) -> str:
        verbs = (
            []
            if self.open is None
            else ["opens" if self.open is True else "opens or closes" if self.open else "closes"]
        )
        verbs += [] if self.locked is None else ["locks" if self.locked else "unlocks"]
        return f"{' and '.join(verbs)} the door" + (f" between {' and '.join(self.between)}" if self.between else "")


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
    zone: Place | None = None
    tokens: Annotated[int, Meta(ge=0, le=MAX_NOISE)] | Expression = 1
    #: It concerns the noise that the end phase leaves. A car's is always permanent.
    permanent: bool = False
    #: The tokens are added to those there.
    add: bool = False
    car: Name | None = None

    def __post_init__(self) -> None:
        if (self.zone is None) == (self.car is None):
            raise ZombicideError("set_noise needs either a zone or a car")
        if (self.permanent or self.car) and isinstance(self.tokens, int) and self.tokens > MAX_SET_NOISE:
            raise ZombicideError(f"{self.tokens} permanent tokens are too many; the limit is {MAX_SET_NOISE}")

    def __str__(self) -> str:
        where = f"of {the(self.car)}" if self.car else f"in {self.zone}"
        noise = f"the {'permanent ' if self.permanent else ''}noise {where}"
        return f"raises {noise} by {self.tokens}" if self.add else f"sets {noise} to {self.tokens}"


class SetSpawn(Piece, frozen=True, tag="set_spawn"):
    """A spawn zone starts or stops."""

    kind: ClassVar[Literal["set_spawn"]]
    zone: Place
    active: bool = True

    def __str__(self) -> str:
        return f"{'starts' if self.active else 'stops'} the spawn zone {self.zone}"


class Recruit(Piece, frozen=True, tag="recruit"):
    """A recruit joins, for the player with the fewest survivors on the board: the one named, any, or else the next."""

    kind: ClassVar[Literal["recruit"]]
    survivor: Name | None = None
    random: bool = False
    #: By default that of whoever sets it off.
    zone: Place | None = None
    #: What they bring, from outside the deck.
    items: Items = ()
    #: The experience with which they join.
    xp: XP | Expression = 0
    #: The player whom they join instead, from 0.
    player: Annotated[int, Meta(ge=0, le=MAX_PLAYERS - 1)] | Expression | None = None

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
    zone: Place | None = None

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
        return f"lets {survivor_in_words(self.survivor)} escape"


class TakeObjective(Piece, frozen=True, tag="take_objective"):
    """For edits only: a survivor takes the first objective in their zone, with its XP and its effects."""

    kind: ClassVar[Literal["take_objective"]]
    survivor: Name | None = None

    def __str__(self) -> str:
        return f"lets {survivor_in_words(self.survivor)} take an objective"


class FireTrigger(Piece, frozen=True, tag="fire_trigger"):
    """For edits only: sets off the trigger with this index among the mission's, counted from 0."""

    kind: ClassVar[Literal["fire_trigger"]]
    index: Annotated[int, Meta(ge=0, le=MAX_TRIGGERS - 1)]
    survivor: Name | None = None

    def __str__(self) -> str:
        return f"sets off trigger {self.index}"


#: What ``each`` and ``pick`` go through. Survivors and cars are those on the board.
Things = Literal["survivors", "zones", "cars", "items", "doors"]


def _in_words(effects: "Effects") -> str:
    return "; ".join(map(str, effects)) or "nothing"


class Do(Piece, frozen=True, tag="do"):
    """Several effects under one ``if``, or several times."""

    kind: ClassVar[Literal["do"]]
    effects: "Effects"
    times: Times = 1
    #: The key ``else``: the effects for when its ``if`` does not hold.
    otherwise: "Effects" = field(default=(), name="else")

    def __post_init__(self) -> None:
        if self.otherwise and self.condition is None:
            raise ZombicideError("else needs if")

    def __str__(self) -> str:
        times = "" if self.times == 1 else f"{self.times} times: "
        return f"({times}{_in_words(self.effects)})" + f", or else ({_in_words(self.otherwise)})" * bool(self.otherwise)


class Each(Piece, frozen=True, tag="each"):
    """Effects for each survivor, zone, car, item or door in turn, which is then the one of the moment."""

    kind: ClassVar[Literal["each"]]
    of: Things
    effects: "Effects"
    #: Only those for which this holds when their turn comes.
    where: Test = None

    def __str__(self) -> str:
        where = "" if self.where is None else f" where {self.where}"
        return f"for each of the {self.of}{where}: ({_in_words(self.effects)})"


class Pick(Piece, frozen=True, tag="pick"):
    """The players or chance pick one survivor, zone, car, item or door, which is then the one of the moment."""

    kind: ClassVar[Literal["pick"]]
    of: Things
    effects: "Effects"
    #: Only those for which this holds. If there is none, nothing happens.
    where: Test = None
    random: bool = False
    #: The players may answer ``done``, and pick none.
    optional: bool = False
    #: The question.
    text: Line = ""

    def __post_init__(self) -> None:
        if self.random and self.optional:
            raise ZombicideError("chance cannot decline, so a pick is either random or optional")

    def __str__(self) -> str:
        where = "" if self.where is None else f" where {self.where}"
        who = "chance picks" if self.random else "the players may pick" if self.optional else "the players pick"
        return f"{who} one of the {self.of}{where}: ({_in_words(self.effects)})"


class Option(Table, frozen=True):
    """One of the options of :class:`Choose`. It is played as ``choose NAME``."""

    name: Name
    effects: "Effects" = ()
    #: What players are told of it.
    text: Line = ""
    #: The key ``if``: it is offered only if this holds.
    condition: Test = field(default=None, name="if")


class Choose(Piece, frozen=True, tag="choose"):
    """The players or chance choose one of several options."""

    kind: ClassVar[Literal["choose"]]
    options: Annotated[tuple[Option, ...], Meta(min_length=1, max_length=MAX_OPTIONS)]
    random: bool = False
    #: The question.
    text: Line = ""

    def __post_init__(self) -> None:
        if len({option.name for option in self.options}) < len(self.options):
            raise ZombicideError("two options have the same name")

    def __str__(self) -> str:
        options = joined((f"{each.name} ({_in_words(each.effects)})" for each in self.options), "or")
        return f"{'chance chooses' if self.random else 'the players choose'} {options}"


def blocks_of(effect: Piece) -> "list[Effects]":
    """The lists of effects within one."""
    match effect:
        case Do():
            return [effect.effects, effect.otherwise]
        case Each() | Pick():
            return [effect.effects]
        case Choose():
            return [option.effects for option in effect.options]
    return []


#: The effects that need a survivor, and by default take whoever set them off.
OnSurvivor = PlaceSurvivor | Give | Take | Heal | Wound | GainXp | SetXp | LeaveBoard | SetSkill | MakeLoud | TakeSeat
#: Those that can be done at once, and so also by an edit.
PlainEffect = (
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
    | Set
    | DrawZombieCard
    | DiscardZombieCards
    | ActivateZombies
    | Blast
    | SetCar
    | SetActions
    | MoveSpawn
    | RemoveItems
    | RemoveObjectives
)
Effect = PlainEffect | Draw | Attack | Do | Each | Pick | Choose
Effects = Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)]
EditEffect = PlainEffect | TakeObjective | FireTrigger
#: What can lose a mission.
Cause = Loss | Lose
