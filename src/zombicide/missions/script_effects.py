"""The effects that special rules need beyond placing, giving and opening. :mod:`zombicide.effects` has them too.

A ``zone``, ``survivor``, ``car`` or ``item`` that is left out is the one of the moment, as in an expression.
"""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from zombicide._files import Name, named
from zombicide._text.messages import Message, clauses, message, plural_message
from zombicide.content.box import CardNumber
from zombicide.content.cards import Equipment
from zombicide.content.limits import MAX_ITEMS, MAX_LISTED_ITEMS, MAX_TIMES, MAX_VALUE
from zombicide.content.skills import Skill
from zombicide.content.zombies import ZombieName
from zombicide.errors import ZombicideError
from zombicide.missions.goals import Expression, Piece, Place
from zombicide.missions.phrases import car_or_that, place, survivor_or

Number = Annotated[int, Meta(ge=-MAX_VALUE, le=MAX_VALUE)]
Times = Annotated[int, Meta(ge=0, le=MAX_TIMES)] | Expression
ItemOrGroup = Annotated[str, named("item or group")]

_AMBUSHES = {"go_on": message("going on after an ambush"), "ignore": message("ignoring any ambush")}
_CAR_CHANGES = {
    ("drivable", True): message("{what} can be driven"),
    ("drivable", False): message("{what} cannot be driven"),
    ("searchable", True): message("{what} can be searched"),
    ("searchable", False): message("{what} cannot be searched"),
    ("wrecked", True): message("{what} is wrecked"),
    ("wrecked", False): message("{what} is repaired"),
}


class BaseEffect(Piece, frozen=True):
    """Its phrase can name ``who``, and the ``zone`` in words."""

    def _fields(self) -> dict[str, object]:
        who = survivor_or(getattr(self, "survivor", None), message("the acting survivor"))
        return super()._fields() | {"who": who, "zone": place(getattr(self, "zone", None))}


class Set(BaseEffect, frozen=True, tag="set"):
    """A variable takes a value. For one that each survivor, car or zone has, that key says whose."""

    kind: ClassVar[Literal["set"]]
    variable: Name
    value: Number | bool | Expression
    survivor: Name | None = None
    car: Name | None = None
    zone: Place | None = None

    def _phrase(self) -> Message:
        owner = (
            survivor_or(self.survivor, car_or_that(self.car))
            if self.survivor or self.car
            else self.zone and place(self.zone)
        )
        said = message("set {variable} of {owner} to {amount}") if owner else message("set {variable} to {amount}")
        return said.filled(owner=owner, amount=self.value if isinstance(self.value, str) else int(self.value))


class Draw(BaseEffect, frozen=True, tag="draw"):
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

    def _phrase(self) -> Message:
        source = message("the pile {set_aside}", set_aside=self.pile) if self.pile else message("the equipment deck")
        cards = plural_message("{count} card", "{count} cards", self.count)
        if self.to_deck:
            return message("shuffle {what} from {source} into the equipment deck", what=cards, source=source)
        if self.until:
            said = message("{who} draws from {source} until they have {what} of {items:or}, and discards the others")
        else:
            said = message("{who} draws {what} from {source}")
        said = said.filled(what=cards, source=source, items=self.until, **self._fields())
        return clauses(said, _AMBUSHES.get(self.ambush))


class DrawZombieCard(BaseEffect, frozen=True, tag="draw_zombie_card"):
    """Zombie cards are drawn for a zone, each resolved before the next."""

    kind: ClassVar[Literal["draw_zombie_card"]]
    zone: Place | None = None
    count: Times = 1

    def _phrase(self) -> Message:
        return plural_message("draw {count} zombie card for {zone}", "draw {count} zombie cards for {zone}", self.count)


class DiscardZombieCards(BaseEffect, frozen=True, tag="discard_zombie_cards"):
    """These cards leave the zombie deck, until it is rebuilt."""

    kind: ClassVar[Literal["discard_zombie_cards"]]
    numbers: Annotated[tuple[CardNumber, ...], Meta(min_length=1, max_length=MAX_LISTED_ITEMS)]

    def _phrase(self) -> Message:
        return message("take these cards out of the zombie deck: {numbers}")


class ActivateZombies(BaseEffect, frozen=True, tag="activate_zombies"):
    """The zombies of one type, or all, get an extra activation."""

    kind: ClassVar[Literal["activate_zombies"]]
    zombie: ZombieName | None = None

    def _phrase(self) -> Message:
        return message("the {zombie:plural} act again") if self.zombie else message("all zombies act again")


class Blast(BaseEffect, frozen=True, tag="blast"):
    """Every figure in a zone dies, as by a Molotov. It sets ``zone_burned`` off."""

    kind: ClassVar[Literal["blast"]]
    zone: Place | None = None
    #: Whether the zombies count as kills of the survivor, and give XP.
    xp: bool = True
    survivor: Name | None = None

    def _phrase(self) -> Message:
        if self.xp:
            return message("a blast kills every figure in {zone}, and {who} gains the XP")
        return message("a blast kills every figure in {zone}, for no XP")


class Attack(BaseEffect, frozen=True, tag="attack"):
    """The survivor whose turn it is attacks a zone with a weapon that they need not hold, whatever the range.

    Without a ``weapon``, the car that they drive runs over its own zone.
    """

    kind: ClassVar[Literal["attack"]]
    weapon: Equipment | None = None
    zone: Place | None = None

    def __post_init__(self) -> None:
        if self.zone and not self.weapon:
            raise ZombicideError("a car attacks its own zone; leave zone out, or name a weapon")

    def _phrase(self) -> Message:
        if self.weapon:
            return message("{who} attacks {zone} with {weapon:a}")
        return message("{who} runs over their zone with the car that they drive")


class SetCar(BaseEffect, frozen=True, tag="set_car"):
    """A car changes. A wreck cannot be driven, searched or sat in, and its riders get out."""

    kind: ClassVar[Literal["set_car"]]
    car: Name | None = None
    drivable: bool | None = None
    searchable: bool | None = None
    wrecked: bool | None = None

    def __post_init__(self) -> None:
        if self.drivable is self.searchable is self.wrecked is None:
            raise ZombicideError("set_car needs drivable, searchable or wrecked")

    def _phrase(self) -> Message:
        changes = [_CAR_CHANGES.get((key, getattr(self, key))) for key in ("drivable", "searchable", "wrecked")]
        return clauses(*(change.filled(what=car_or_that(self.car)) for change in changes if change))


class TakeSeat(BaseEffect, frozen=True, tag="take_seat"):
    """A survivor sits in a car, wherever it stands, if such a seat is free."""

    kind: ClassVar[Literal["take_seat"]]
    car: Name | None = None
    seat: Literal["driver", "passenger"] = "passenger"
    survivor: Name | None = None

    def _phrase(self) -> Message:
        drives = self.seat == "driver"
        said = (
            message("{who} takes the wheel of {what}") if drives else message("{who} gets into {what} as a passenger")
        )
        return said.filled(what=car_or_that(self.car))


class SetSkill(BaseEffect, frozen=True, tag="set_skill"):
    """A survivor is given a skill or, with ``has = false``, loses it whatever gives it. The last such effect counts."""

    kind: ClassVar[Literal["set_skill"]]
    skill: Skill
    #: If it is ``"usual"``, the survivor's card and items decide again.
    has: bool | Literal["usual"] = True
    survivor: Name | None = None

    def _phrase(self) -> Message:
        if self.has == "usual":
            return message("{who} has {skill} only if their card or an item gives it")
        return message("{who} gains the skill {skill}") if self.has else message("{who} loses the skill {skill}")


class SetActions(BaseEffect, frozen=True, tag="set_actions"):
    """The survivor whose turn it is has so many ordinary actions left. Free actions stay."""

    kind: ClassVar[Literal["set_actions"]]
    count: Times

    def _phrase(self) -> Message:
        return plural_message("{who} has {count} action left", "{who} has {count} actions left", self.count)


class MakeLoud(BaseEffect, frozen=True, tag="make_loud"):
    """A survivor's zone is the noisiest until their next turn, as with the skill Loud."""

    kind: ClassVar[Literal["make_loud"]]
    survivor: Name | None = None

    def _phrase(self) -> Message:
        return message("the zone of {who} is the noisiest until their next turn")


class MoveSpawn(BaseEffect, frozen=True, tag="move_spawn"):
    """The spawn points of a zone move to another. Each draws its own card there."""

    kind: ClassVar[Literal["move_spawn"]]
    to: Place
    zone: Place | None = None

    def _phrase(self) -> Message:
        return message("move the spawn points of {zone} to {to}", to=place(self.to))


class RemoveItems(BaseEffect, frozen=True, tag="remove_items"):
    """Copies of an item that lie in a zone leave the game: so many, or all."""

    kind: ClassVar[Literal["remove_items"]]
    item: Equipment
    zone: Place | None = None
    count: Times | None = None

    def _phrase(self) -> Message:
        if self.count is None:
            return message("remove every {item} that lies in {zone}")
        return message("remove {items} from {zone}", items={self.item: self.count})


class RemoveObjectives(BaseEffect, frozen=True, tag="remove_objectives"):
    """The objectives in a zone leave the board unseen. They do not count as taken."""

    kind: ClassVar[Literal["remove_objectives"]]
    zone: Place | None = None

    def _phrase(self) -> Message:
        return message("remove the objectives from {zone}")
