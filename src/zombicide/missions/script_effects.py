"""The effects that special rules need beyond placing, giving and opening. :mod:`zombicide.effects` has them too.

A ``zone``, ``survivor``, ``car`` or ``item`` that is left out is the one of the moment, as in an expression.
"""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from zombicide._files import Name, named
from zombicide._text.english import display_name, joined, the, titled
from zombicide.content.box import CardNumber
from zombicide.content.cards import Equipment
from zombicide.content.limits import MAX_ITEMS, MAX_LISTED_ITEMS, MAX_TIMES, MAX_VALUE
from zombicide.content.skills import Skill
from zombicide.content.zombies import ZombieName
from zombicide.errors import ZombicideError
from zombicide.missions.goals import Expression, Piece, Place

Number = Annotated[int, Meta(ge=-MAX_VALUE, le=MAX_VALUE)]
Times = Annotated[int, Meta(ge=0, le=MAX_TIMES)] | Expression
ItemOrGroup = Annotated[str, named("item or group")]


def survivor_in_words(survivor: str | None) -> str:
    return titled(survivor) if survivor else "whoever sets it off"


def _in(zone: str | None) -> str:
    return f"in {zone}" if zone and zone != "here" else "there"


class Set(Piece, frozen=True, tag="set"):
    """A variable takes a value. For one that each survivor, car or zone has, that key says whose."""

    kind: ClassVar[Literal["set"]]
    variable: Name
    value: Number | bool | Expression
    survivor: Name | None = None
    car: Name | None = None
    zone: Place | None = None

    def __str__(self) -> str:
        return f"sets {self.variable} to {self.value}"


class Draw(Piece, frozen=True, tag="draw"):
    """A survivor draws equipment, and then rearranges. It is no search. Later effects know the last as ``card``."""

    kind: ClassVar[Literal["draw"]]
    count: Times = 1
    #: Only these items or groups count and are kept. The others are discarded.
    until: Annotated[tuple[ItemOrGroup, ...], Meta(max_length=MAX_ITEMS)] = ()
    #: One of the mission's ``piles``, in place of the deck.
    pile: Name | None = None
    #: Aaahh!! places its Walker and the draws ``"stop"`` or ``"go_on"``. With ``"ignore"`` it does nothing.
    ambush: Literal["stop", "go_on", "ignore"] = "stop"
    #: The cards of a pile go into the deck, and to no survivor.
    to_deck: bool = False
    survivor: Name | None = None

    def __post_init__(self) -> None:
        if self.to_deck and (self.until or self.survivor or not self.pile):
            raise ZombicideError("to_deck needs a pile, and neither until nor survivor")

    def __str__(self) -> str:
        source = f"the {self.pile} pile" if self.pile else "the deck"
        until = f", until {joined(map(display_name, self.until), 'or')}" if self.until else ""
        return f"draws {self.count} from {source}{until}" + " into the deck" * self.to_deck


class DrawZombieCard(Piece, frozen=True, tag="draw_zombie_card"):
    """Zombie cards are drawn for a zone, each resolved before the next."""

    kind: ClassVar[Literal["draw_zombie_card"]]
    zone: Place | None = None
    count: Times = 1

    def __str__(self) -> str:
        return f"draws {'a zombie card' if self.count == 1 else f'{self.count} zombie cards'} {_in(self.zone)}"


class DiscardZombieCards(Piece, frozen=True, tag="discard_zombie_cards"):
    """These cards leave the zombie deck, until it is rebuilt."""

    kind: ClassVar[Literal["discard_zombie_cards"]]
    numbers: Annotated[tuple[CardNumber, ...], Meta(min_length=1, max_length=MAX_LISTED_ITEMS)]

    def __str__(self) -> str:
        return f"discards the zombie cards {joined(map(str, self.numbers), 'and')}"


class ActivateZombies(Piece, frozen=True, tag="activate_zombies"):
    """The zombies of one type, or all, get an extra activation."""

    kind: ClassVar[Literal["activate_zombies"]]
    zombie: ZombieName | None = None

    def __str__(self) -> str:
        return f"activates every {display_name(self.zombie) if self.zombie else 'zombie'}"


class Blast(Piece, frozen=True, tag="blast"):
    """Every figure in a zone dies, as by a Molotov. It sets ``zone_burned`` off."""

    kind: ClassVar[Literal["blast"]]
    zone: Place | None = None
    #: Whether the zombies count as kills of the survivor, and give XP.
    xp: bool = True
    survivor: Name | None = None

    def __str__(self) -> str:
        return f"kills every figure {_in(self.zone)}" + ", for no XP" * (not self.xp)


class Attack(Piece, frozen=True, tag="attack"):
    """The survivor whose turn it is attacks a zone with a weapon that they need not hold, whatever the range.

    Without a ``weapon``, the car that they drive runs over its own zone.
    """

    kind: ClassVar[Literal["attack"]]
    weapon: Equipment | None = None
    zone: Place | None = None

    def __post_init__(self) -> None:
        if self.zone and not self.weapon:
            raise ZombicideError("a car attacks its own zone; leave zone out, or name a weapon")

    def __str__(self) -> str:
        return f"attacks {_in(self.zone)} with {the(self.weapon or 'car')}"


class SetCar(Piece, frozen=True, tag="set_car"):
    """A car changes. A wreck cannot be driven, searched or sat in, and its riders get out."""

    kind: ClassVar[Literal["set_car"]]
    car: Name | None = None
    drivable: bool | None = None
    searchable: bool | None = None
    wrecked: bool | None = None

    def __post_init__(self) -> None:
        if self.drivable is self.searchable is self.wrecked is None:
            raise ZombicideError("set_car needs drivable, searchable or wrecked")

    def __str__(self) -> str:
        states = {key: getattr(self, key) for key in ("drivable", "searchable", "wrecked")}
        words = ["not " * (not value) + key for key, value in states.items() if value is not None]
        return f"makes {the(self.car or 'car')} {joined(words, 'and')}"


class TakeSeat(Piece, frozen=True, tag="take_seat"):
    """A survivor sits in a car, wherever it stands, if such a seat is free."""

    kind: ClassVar[Literal["take_seat"]]
    car: Name | None = None
    seat: Literal["driver", "passenger"] = "passenger"
    survivor: Name | None = None

    def __str__(self) -> str:
        return f"seats {survivor_in_words(self.survivor)} in {the(self.car or 'car')}, as {self.seat}"


class SetSkill(Piece, frozen=True, tag="set_skill"):
    """A survivor is given a skill or, with ``has = false``, loses it whatever gives it. The last such effect counts."""

    kind: ClassVar[Literal["set_skill"]]
    skill: Skill
    #: If it is ``"usual"``, the survivor's card and items decide again.
    has: bool | Literal["usual"] = True
    survivor: Name | None = None

    def __str__(self) -> str:
        verb = {True: "gives {} to {}", False: "takes {} from {}", "usual": "resets {} for {}"}[self.has]
        return verb.format(f"the skill {display_name(self.skill)}", survivor_in_words(self.survivor))


class SetActions(Piece, frozen=True, tag="set_actions"):
    """The survivor whose turn it is has so many ordinary actions left. Free actions stay."""

    kind: ClassVar[Literal["set_actions"]]
    count: Times

    def __str__(self) -> str:
        return f"sets the actions left to {self.count}"


class MakeLoud(Piece, frozen=True, tag="make_loud"):
    """A survivor's zone is the noisiest until their next turn, as with the skill Loud."""

    kind: ClassVar[Literal["make_loud"]]
    survivor: Name | None = None

    def __str__(self) -> str:
        return f"makes the zone of {survivor_in_words(self.survivor)} the noisiest"


class MoveSpawn(Piece, frozen=True, tag="move_spawn"):
    """The spawn points of a zone move to another. Each draws its own card there."""

    kind: ClassVar[Literal["move_spawn"]]
    to: Place
    zone: Place | None = None

    def __str__(self) -> str:
        return f"moves the spawn points {_in(self.zone)} to {self.to}"


class RemoveItems(Piece, frozen=True, tag="remove_items"):
    """Copies of an item that lie in a zone leave the game: so many, or all."""

    kind: ClassVar[Literal["remove_items"]]
    item: Equipment
    zone: Place | None = None
    count: Times | None = None

    def __str__(self) -> str:
        return f"removes {'every' if self.count is None else self.count} {display_name(self.item)} {_in(self.zone)}"


class RemoveObjectives(Piece, frozen=True, tag="remove_objectives"):
    """The objectives in a zone leave the board unseen. They do not count as taken."""

    kind: ClassVar[Literal["remove_objectives"]]
    zone: Place | None = None

    def __str__(self) -> str:
        return f"removes the objectives {_in(self.zone)}"
