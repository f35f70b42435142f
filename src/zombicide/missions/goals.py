"""How a mission is won and lost. Each type has a ``kind`` and a readable ``str``."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, structs

from zombicide._files import TALLY, FrozenDict, Name, Table, named
from zombicide._support.codes import MAX_COUNT, MAX_PLAYERS
from zombicide._support.words import counted, display_name, joined, titled
from zombicide.content.cards import Equipment
from zombicide.content.limits import MAX_COPIES, MAX_ITEMS, MAX_OBJECTIVES, MAX_SURVIVORS, MAX_ZONES
from zombicide.content.zombies import ZombieName
from zombicide.errors import ZombicideError

ZoneName = Annotated[str, named("zone")]
Zones = Annotated[tuple[ZoneName, ...], Meta(max_length=MAX_ZONES)]
SomeZones = Annotated[tuple[ZoneName, ...], Meta(min_length=1, max_length=MAX_ZONES)]
Rounds = Annotated[int, Meta(ge=1, le=1_000_000)]
Count = Annotated[int, Meta(ge=1, le=MAX_COUNT)]
Cards = Annotated[int, Meta(ge=1, le=MAX_COPIES)]
Heads = Annotated[int, Meta(ge=1, le=MAX_SURVIVORS)]
#: Everyone still alive, the whole team, a number, or a number for each count of players (the last repeats).
Party = Literal["living", "all"] | Heads | Annotated[tuple[Heads, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]
Named = Annotated[tuple[Name, ...], Meta(max_length=MAX_SURVIVORS)]
Cargo = Annotated[Mapping[Equipment, Cards], Meta(max_length=MAX_ITEMS), TALLY]


class Piece(Table, frozen=True, tag_field="kind"):
    """A goal, a loss, an effect, or what sets a trigger off."""

    @property
    def kind(self) -> str:
        """Its name in a mission file."""
        return str(self.__struct_config__.tag)


class TakeObjectives(Piece, frozen=True, tag="take_objectives"):
    """Take ``count`` objectives, or all of them; with a ``color``, only those count."""

    color: Name | None = None
    count: Annotated[int, Meta(ge=1, le=MAX_OBJECTIVES)] | None = None

    def __str__(self) -> str:
        noun = f"{self.color} objective" if self.color else "objective"
        return f"take {counted(self.count, noun)}" if self.count else f"take every {noun}"


class Escape(Piece, frozen=True, tag="escape"):
    """Leave by an exit, once the goals listed before this one hold."""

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

    def __str__(self) -> str:
        parts = [f"escape{' by car' if self.in_cars else ''} with {_party(self.survivors)}{_among(self.named)}"]
        if self.each_holding:
            parts.append(f"each holding {joined(map(display_name, self.each_holding), 'or')}")
        if self.carrying:
            parts.append(f"carrying {_cargo(self.carrying)}")
        return ", ".join(parts)


class ReachDanger(Piece, frozen=True, tag="reach_danger"):
    """A survivor reaches a danger level. It can be a goal or a loss."""

    level: Literal["yellow", "orange", "red"]

    def __str__(self) -> str:
        return f"reach the {self.level} danger level"


class Occupy(Piece, frozen=True, tag="occupy"):
    """Stand together in one of these zones."""

    zones: SomeZones
    survivors: Party = 1
    #: The zone must hold no zombies.
    clear: bool = False
    #: Only survivors seated in cars count.
    in_cars: bool = False
    #: Survivors who must be among them.
    named: Named = ()

    def __str__(self) -> str:
        how = " by car" if self.in_cars else ""
        state = ", clear of zombies" if self.clear else ""
        return f"bring {_party(self.survivors)}{_among(self.named)}{how} to {joined(self.zones, 'or')}{state}"


class LoadCars(Piece, frozen=True, tag="load_cars"):
    """The cars, in ``zones`` if any are named, hold ``count`` of these items. It allows ``load`` and ``unload``."""

    items: Annotated[tuple[Equipment, ...], Meta(min_length=1, max_length=MAX_ITEMS)]
    count: Cards
    zones: Zones = ()

    def __str__(self) -> str:
        where = f" in {joined(self.zones, 'or')}" if self.zones else ""
        return (
            f"have {counted(self.count, 'card')} of {joined(map(display_name, self.items), 'or')} loaded in cars{where}"
        )


class NeutralizeSpawns(Piece, frozen=True, tag="neutralize_spawns"):
    """No spawn zone is active. It allows ``neutralize``."""

    def __str__(self) -> str:
        return "neutralize every spawn zone"


class Kill(Piece, frozen=True, tag="kill"):
    """Kill zombies of one type, or of any."""

    zombie: ZombieName | None = None
    count: Count = 1

    def __str__(self) -> str:
        return f"kill {counted(self.count, self.zombie or 'zombie')}"


class Survive(Piece, frozen=True, tag="survive"):
    """Last for this many rounds."""

    rounds: Rounds

    def __str__(self) -> str:
        return f"survive {counted(self.rounds, 'round')}"


class OpenAllDoors(Piece, frozen=True, tag="open_doors"):
    """Every door is open."""

    def __str__(self) -> str:
        return "open every door"


class Carry(Piece, frozen=True, tag="carry"):
    """The survivors, on the board or escaped, hold these items between them."""

    items: Cargo

    def __post_init__(self) -> None:
        if not self.items:
            raise ZombicideError("carry needs at least one item")
        structs.force_setattr(self, "items", FrozenDict(sorted(self.items.items())))

    def __str__(self) -> str:
        return f"carry {_cargo(self.items)}"


class ClearZombies(Piece, frozen=True, tag="clear_zombies"):
    """No zombie stands in these zones or, if none is named, on the board."""

    zones: Zones = ()

    def __str__(self) -> str:
        return f"clear {joined(self.zones, 'and') if self.zones else 'the board'} of zombies"


class Deliver(Piece, frozen=True, tag="deliver"):
    """These items lie in these zones, all counted together. It allows ``drop`` and ``pickup`` for them."""

    items: Cargo
    zones: SomeZones

    def __post_init__(self) -> None:
        if not self.items:
            raise ZombicideError("deliver needs at least one item")
        structs.force_setattr(self, "items", FrozenDict(sorted(self.items.items())))

    def __str__(self) -> str:
        return f"put {_cargo(self.items)} down in {joined(self.zones, 'or')}"


class Deaths(Piece, frozen=True, tag="deaths"):
    """This many survivors have died."""

    count: Heads = 1

    def __str__(self) -> str:
        return "a survivor dies" if self.count == 1 else f"{self.count} survivors die"


class RoundLimit(Piece, frozen=True, tag="round_limit"):
    """This round ends without a win."""

    rounds: Rounds

    def __str__(self) -> str:
        return f"round {self.rounds} ends"


class ZombiesLeave(Piece, frozen=True, tag="zombies_leave"):
    """This many zombies have left by the ``zombie_exits``."""

    count: Count

    def __str__(self) -> str:
        return "a zombie leaves the board" if self.count == 1 else f"{self.count} zombies leave the board"


class Overrun(Piece, frozen=True, tag="overrun"):
    """A zombie stands in one of these zones."""

    zones: SomeZones

    def __str__(self) -> str:
        return f"a zombie reaches {joined(self.zones, 'or')}"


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
)
Loss = Deaths | RoundLimit | ZombiesLeave | Overrun | ReachDanger


def for_players(goal: Goal, players: int) -> Goal:
    """The goal with the number of survivors that it asks of this many players."""
    if isinstance(goal, Escape | Occupy):
        return structs.replace(goal, survivors=party_for(goal.survivors, players))
    return goal


def party_for(party: str | int | tuple[int, ...], players: int) -> str | int:
    return party[:players][-1] if isinstance(party, tuple) else party


def _cargo(items: Mapping[str, int]) -> str:
    return joined((display_name(name if count == 1 else f"{count} {name}") for name, count in items.items()), "and")


def _among(named: tuple[str, ...]) -> str:
    return f" (including {joined(map(titled, named), 'and')})" if named else ""


def _party(party: str | int | tuple[int, ...]) -> str:
    if isinstance(party, str):
        return "the whole team" if party == "all" else "every living survivor"
    if isinstance(party, int):
        return counted(party, "survivor")
    return f"{joined(map(str, party), 'or')} survivors (by the number of players)"
