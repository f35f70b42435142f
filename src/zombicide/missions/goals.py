"""How a mission is won and lost. Each type has a ``kind`` and a readable ``str``."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from msgspec import Meta, field, structs

from zombicide._engine.codes import MAX_COUNT, MAX_PLAYERS
from zombicide._files import TALLY, FrozenDict, Line, Name, Table, named
from zombicide._text.messages import Message, Worded, clauses, message, plural_message
from zombicide.content.cards import Equipment
from zombicide.content.limits import MAX_COPIES, MAX_ITEMS, MAX_OBJECTIVES, MAX_SURVIVORS, MAX_ZONES
from zombicide.content.zombies import ZombieName
from zombicide.errors import ZombicideError
from zombicide.missions.phrases import provided

ZoneName = Annotated[str, named("zone")]
Zones = Annotated[tuple[ZoneName, ...], Meta(max_length=MAX_ZONES)]
SomeZones = Annotated[tuple[ZoneName, ...], Meta(min_length=1, max_length=MAX_ZONES)]
#: It is read once the rest of the mission is known.
Expression = Annotated[str, Meta(max_length=500), named("expression")]
#: The value of ``if``.
Test = Expression | bool | None
#: A zone's name, or an expression that gives a zone, such as ``here``.
Place = Annotated[str, Meta(max_length=500), named("place")]
Rounds = Annotated[int, Meta(ge=1, le=1_000_000)]
Count = Annotated[int, Meta(ge=1, le=MAX_COUNT)]
Cards = Annotated[int, Meta(ge=1, le=MAX_COPIES)]
Heads = Annotated[int, Meta(ge=1, le=MAX_SURVIVORS)]
#: Everyone still alive, the whole team, a number, an expression, or a number for each count of players.
Party = (
    Annotated[str, Meta(max_length=500), named("party")]
    | Heads
    | Annotated[tuple[Heads, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]
)
WHOLE_PARTIES = ("living", "all")
Named = Annotated[tuple[Name, ...], Meta(max_length=MAX_SURVIVORS)]
Cargo = Annotated[Mapping[Equipment, Cards | Expression], Meta(max_length=MAX_ITEMS), TALLY]


class Piece(Table, Worded, frozen=True, tag_field="kind", kw_only=True):
    """A goal, a loss, an effect, or what sets a trigger off."""

    #: The key ``if``: an expression that must hold as well.
    condition: Test = field(default=None, name="if")

    if TYPE_CHECKING:  # A class variable, unlike a property, lets a test of it narrow the type.
        kind: ClassVar[str]
    else:

        @property
        def kind(self) -> str:
            """Its name in a mission file."""
            return self.__struct_config__.tag

    def _phrase(self) -> Message:
        """It in words, without its ``if``. The message can name the fields of the struct."""
        raise NotImplementedError

    def _fields(self) -> dict[str, object]:
        return structs.asdict(self)

    def _rule(self) -> Message:
        return provided(self._phrase().filled(**self._fields()), self.condition)

    def _message(self) -> Message:
        return self._rule()


class TakeObjectives(Piece, frozen=True, tag="take_objectives"):
    """Take ``count`` objectives, or all of them; with a ``color``, only those count."""

    kind: ClassVar[Literal["take_objectives"]]
    color: Name | None = None
    count: Annotated[int, Meta(ge=1, le=MAX_OBJECTIVES)] | Expression | None = None

    def _phrase(self) -> Message:
        if self.color and self.count:
            return plural_message("take {count} {color} objective", "take {count} {color} objectives", self.count)
        if self.count:
            return plural_message("take {count} objective", "take {count} objectives", self.count)
        if self.color:
            return message("take every {color} objective")
        return message("take every objective")


class Escape(Piece, frozen=True, tag="escape"):
    """Leave by an exit, once the goals listed before this one hold."""

    kind: ClassVar[Literal["escape"]]
    survivors: Party = "living"
    #: What those who escaped must hold between them.
    carrying: Cargo = FrozenDict()
    #: Survivors who must be among them.
    named: Named = ()
    #: Only a survivor who holds one of these items can escape.
    each_holding: Annotated[tuple[Equipment, ...], Meta(max_length=MAX_ITEMS)] = ()
    #: Only a driver can, and the car leaves with all its riders. Its load counts towards ``carrying``.
    in_cars: bool = False

    def __post_init__(self) -> None:
        structs.force_setattr(self, "carrying", FrozenDict(sorted(self.carrying.items())))

    def _phrase(self) -> Message:
        escape = message("escape by car with {party}") if self.in_cars else message("escape with {party}")
        return clauses(
            escape.filled(party=_party(self.survivors)),
            self.named and message("including {named:and}", named=self.named),
            self.each_holding and message("each holding {items:a,or}", items=self.each_holding),
            self.carrying and message("carrying {items:and}", items=self.carrying),
        )


class ReachDanger(Piece, frozen=True, tag="reach_danger"):
    """A survivor reaches a danger level. It can be a goal or a loss."""

    kind: ClassVar[Literal["reach_danger"]]
    level: Literal["yellow", "orange", "red"]

    def _phrase(self) -> Message:
        return message("reach the {level} danger level")


class Occupy(Piece, frozen=True, tag="occupy"):
    """Stand together in one of these zones."""

    kind: ClassVar[Literal["occupy"]]
    zones: SomeZones
    survivors: Party = 1
    #: The zone must hold no zombies.
    clear: bool = False
    #: Only survivors seated in cars count.
    in_cars: bool = False
    #: Survivors who must be among them.
    named: Named = ()

    def _phrase(self) -> Message:
        bring = (
            message("bring {party} by car to {zones:or}") if self.in_cars else message("bring {party} to {zones:or}")
        )
        return clauses(
            bring.filled(party=_party(self.survivors), zones=self.zones),
            self.named and message("including {named:and}", named=self.named),
            self.clear and message("with no zombie there"),
        )


class LoadCars(Piece, frozen=True, tag="load_cars"):
    """The cars, in ``zones`` if any are named, hold ``count`` of these items. It allows ``load`` and ``unload``."""

    kind: ClassVar[Literal["load_cars"]]
    items: Annotated[tuple[Equipment, ...], Meta(min_length=1, max_length=MAX_ITEMS)]
    count: Cards | Expression
    zones: Zones = ()

    def _phrase(self) -> Message:
        if self.zones:
            return plural_message(
                "have {count} card of {items:or} loaded in cars in {zones:or}",
                "have {count} cards of {items:or} loaded in cars in {zones:or}",
                self.count,
            )
        return plural_message(
            "have {count} card of {items:or} loaded in cars",
            "have {count} cards of {items:or} loaded in cars",
            self.count,
        )


class NeutralizeSpawns(Piece, frozen=True, tag="neutralize_spawns"):
    """No spawn zone is active. It allows ``neutralize``."""

    kind: ClassVar[Literal["neutralize_spawns"]]

    def _phrase(self) -> Message:
        return message("neutralize every spawn zone")


class Kill(Piece, frozen=True, tag="kill"):
    """Kill zombies of one type, or of any."""

    kind: ClassVar[Literal["kill"]]
    zombie: ZombieName | None = None
    count: Count | Expression = 1

    def _phrase(self) -> Message:
        if self.zombie:
            return plural_message("kill {count} {zombie}", "kill {count} {zombie:plural}", self.count)
        return plural_message("kill {count} zombie", "kill {count} zombies", self.count)


class Survive(Piece, frozen=True, tag="survive"):
    """Last for this many rounds."""

    kind: ClassVar[Literal["survive"]]
    rounds: Rounds | Expression

    def _phrase(self) -> Message:
        return plural_message("survive {count} round", "survive {count} rounds", self.rounds)


class OpenAllDoors(Piece, frozen=True, tag="open_doors"):
    """Every door is open."""

    kind: ClassVar[Literal["open_doors"]]

    def _phrase(self) -> Message:
        return message("open every door")


class Carry(Piece, frozen=True, tag="carry"):
    """The survivors, on the board or escaped, hold these items between them."""

    kind: ClassVar[Literal["carry"]]
    items: Cargo

    def __post_init__(self) -> None:
        if not self.items:
            raise ZombicideError("carry needs at least one item")
        structs.force_setattr(self, "items", FrozenDict(sorted(self.items.items())))

    def _phrase(self) -> Message:
        return message("carry {items:and}")


class ClearZombies(Piece, frozen=True, tag="clear_zombies"):
    """No zombie stands in these zones or, if none is named, on the board."""

    kind: ClassVar[Literal["clear_zombies"]]
    zones: Zones = ()

    def _phrase(self) -> Message:
        if self.zones:
            return message("clear {zones:and} of zombies")
        return message("clear the board of zombies")


class Deliver(Piece, frozen=True, tag="deliver"):
    """These items lie in these zones, all counted together. It allows ``drop`` and ``pickup`` for them."""

    kind: ClassVar[Literal["deliver"]]
    items: Cargo
    zones: SomeZones

    def __post_init__(self) -> None:
        if not self.items:
            raise ZombicideError("deliver needs at least one item")
        structs.force_setattr(self, "items", FrozenDict(sorted(self.items.items())))

    def _phrase(self) -> Message:
        return message("put {items:and} down in {zones:or}")


class Deaths(Piece, frozen=True, tag="deaths"):
    """This many survivors have died."""

    kind: ClassVar[Literal["deaths"]]
    count: Heads | Expression = 1

    def _phrase(self) -> Message:
        return plural_message("a survivor dies", "{count} survivors die", self.count)


class RoundLimit(Piece, frozen=True, tag="round_limit"):
    """This round ends without a win."""

    kind: ClassVar[Literal["round_limit"]]
    rounds: Rounds | Expression

    def _phrase(self) -> Message:
        return message("round {rounds} ends")


class ZombiesLeave(Piece, frozen=True, tag="zombies_leave"):
    """This many zombies have left by the ``zombie_exits``."""

    kind: ClassVar[Literal["zombies_leave"]]
    count: Count | Expression

    def _phrase(self) -> Message:
        return plural_message("a zombie leaves the board", "{count} zombies leave the board", self.count)


class Overrun(Piece, frozen=True, tag="overrun"):
    """A zombie stands in one of these zones."""

    kind: ClassVar[Literal["overrun"]]
    zones: SomeZones

    def _phrase(self) -> Message:
        return message("a zombie reaches {zones:or}")


class Condition(Piece, frozen=True, tag="condition"):
    """Its ``if`` holds. It can be a goal or a loss. One such as ``charges >= 4`` shows how far it has come."""

    kind: ClassVar[Literal["condition"]]
    #: What players are told in place of the expression.
    text: Line = ""

    def __post_init__(self) -> None:
        if self.condition is None:
            raise ZombicideError("condition needs if")

    def _rule(self) -> Message:
        return Message("{text:clause}" if self.text else "{formula}", {"text": self.text, "formula": self.condition})


Goal = (
    TakeObjectives
    | Escape
    | ReachDanger
    | Occupy
    | LoadCars
    | NeutralizeSpawns
    | Kill
    | Survive
    | OpenAllDoors
    | Carry
    | ClearZombies
    | Deliver
    | Condition
)
Loss = Deaths | RoundLimit | ZombiesLeave | Overrun | ReachDanger | Condition


def for_players(goal: Goal, players: int) -> Goal:
    """The goal with the number of survivors that it asks of this many players."""
    if isinstance(goal, Escape | Occupy):
        return structs.replace(goal, survivors=party_for(goal.survivors, players))
    return goal


def least(count: int | str) -> int:
    """A goal asks for at least 1, whatever its expression gives."""
    return count if isinstance(count, int) else 1


def party_for(party: str | int | tuple[int, ...], players: int) -> str | int:
    return party[:players][-1] if isinstance(party, tuple) else party


def _party(party: str | int | tuple[int, ...]) -> Message:
    if party in WHOLE_PARTIES:
        return message("the whole team") if party == "all" else message("every living survivor")
    if isinstance(party, int | str):
        return plural_message("{count} survivor", "{count} survivors", party)
    return message("{counts:or} survivors (by the number of players)", counts=party)
