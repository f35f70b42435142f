"""Types of zombie."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from msgspec import Meta, StructMeta, structs

from zombicide._files import TALLY, FrozenDict, Line, Table, Title, json_schema, named
from zombicide._text.english import plural
from zombicide.content.limits import MAX_ACTIONS, MAX_SPEED, MAX_XP, MAX_ZOMBIE_TYPES, SURVIVORS_RANK
from zombicide.errors import ZombicideError

#: The standard types of zombie.
ZOMBIES: tuple[str, ...] = ("walker", "runner", "fatty", "abomination")
#: The order in which the standard types are placed, and act in a shortage.
_PRECEDENCE = ("abomination", "fatty", "walker", "runner")
#: The keys that stand beside the names of types in a table.
_KEYS = ("activate", "all", "escorts", "kind", "survivor", "zone")

N = TypeVar("N")
ZombieName = Annotated[str, named("zombie")]
Figures = Annotated[int, Meta(ge=0, le=250)]
#: Lets an editor complete the standard types as keys.
COUNTS_SCHEMA = Meta(extra_json_schema={"properties": dict.fromkeys(ZOMBIES, json_schema(Figures))})
Immunity = Literal["melee", "ranged", "car"]


class ZombieType(Table, frozen=True, kw_only=True):
    """A type of zombie. The defaults are a Walker's."""

    #: The steps that it takes in an activation.
    actions: Annotated[int, Meta(ge=1, le=MAX_ACTIONS)] = 1
    #: The least damage that kills it.
    min_damage: Annotated[int, Meta(ge=1, le=99)] = 1
    xp: Annotated[int, Meta(ge=0, le=MAX_XP)] = 1
    #: Its place in the order of ranged and car hits. Survivors are 1.
    rank: Annotated[int, Meta(ge=SURVIVORS_RANK, le=999)] = 3
    #: Figures in the box.
    supply: Figures = 40
    #: The figures that are placed with each one.
    escort: Annotated[Mapping[ZombieName, Figures], Meta(max_length=MAX_ZOMBIE_TYPES), TALLY] = FrozenDict()
    #: The type that comes when none is left. There is then no shortage.
    substitute: ZombieName | None = None
    #: If false it is never doubled, and the players steer it.
    splits: bool = True
    #: The hits that do nothing to it.
    immune: Annotated[tuple[Immunity, ...], Meta(max_length=3)] = ()
    #: The wounds that each kill deals its killer, if they share its zone.
    spray: Annotated[int, Meta(ge=0, le=9)] = 0
    #: The type that a kill leaves behind, for each die that shows 1.
    leaves: ZombieName | None = None
    #: The zones that it goes in one move.
    speed: Annotated[int, Meta(ge=0, le=MAX_SPEED)] = 1
    #: When the zombies' phase ends, these types in its zone are swapped for those.
    converts: Annotated[Mapping[ZombieName, ZombieName], Meta(max_length=MAX_ZOMBIE_TYPES)] = FrozenDict()
    #: It also acts whenever this type gets an extra activation.
    acts_with: ZombieName | None = None
    #: When this type is to be placed, one of those is drawn instead.
    deck: Annotated[tuple[ZombieName, ...], Meta(max_length=MAX_ZOMBIE_TYPES)] = ()
    #: Survivors in its zone cannot attack.
    forbids_attacks: bool = False
    #: A Molotov in its zone kills it and nothing else.
    absorbs_fire: bool = False
    #: Its printed name, if that is more than its name with capitals.
    title: Title = ""
    #: A line for players, which :meth:`Words.explain <zombicide.Words.explain>` gives before the figures.
    text: Line = ""

    def __post_init__(self) -> None:
        structs.force_setattr(self, "escort", tidy_figures(self.escort))
        structs.force_setattr(self, "immune", tuple(sorted(set(self.immune))))
        structs.force_setattr(self, "converts", FrozenDict(sorted(self.converts.items())))
        if len(set(self.deck)) < len(self.deck):
            raise ZombicideError("deck names a type twice")
        if same := [name for name, into in self.converts.items() if name == into]:
            raise ZombicideError(f"converts turns {same[0]} into itself")


def tidy_figures(counts: Mapping[str, int]) -> FrozenDict[str, int]:
    """Sorted and without zeros, so that tables which mean the same are equal."""
    return FrozenDict(sorted((name, count) for name, count in counts.items() if count))


class TypesAsKeywords(StructMeta):
    """Makes ``PlaceZombies("b3", walker=6)`` mean ``PlaceZombies("b3", counts={"walker": 6})``."""

    def __call__(cls, *args: Any, counts: Mapping[str, int] = FrozenDict(), **keys: Any) -> Any:
        # A misspelt switch is left for the constructor to refuse. As a count of 0, it would be dropped silently.
        types = [key for key, value in keys.items() if key not in cls.__struct_fields__ and value is not False]
        counts = {**counts, **{name: keys.pop(name) for name in types}}
        return super().__call__(*args, counts=counts, **keys)


class ZombieCounts(Table, frozen=True, kw_only=True, metaclass=TypesAsKeywords):
    """The base of the tables in which each type of zombie is a key, as in ``walker = 2``."""

    #: The keys that plain data has even when they are 0.
    _default_counts: ClassVar[Mapping[str, int]] = dict.fromkeys(ZOMBIES, 0)
    #: The number of figures of each type, without zeros. A file gives each type as a key of the table itself.
    counts: Annotated[Mapping[ZombieName, Figures], COUNTS_SCHEMA] = FrozenDict()

    def __post_init__(self) -> None:
        structs.force_setattr(self, "counts", standard_first(self.counts))


def standard_first(counts: Mapping[str, N]) -> FrozenDict[str, N]:
    """Without zeros, and the others by name."""
    return FrozenDict({name: counts[name] for name in (*ZOMBIES, *sorted(counts)) if counts.get(name)})


def in_order(types: Mapping[str, ZombieType]) -> list[str]:
    """As views list them: the standard types, then the others by rank and by name."""
    return [*ZOMBIES, *sorted(types.keys() - ZOMBIES, key=lambda name: (types[name].rank, name))]


def by_precedence(types: Mapping[str, ZombieType]) -> list[str]:
    return [*_PRECEDENCE, *in_order(types)[len(ZOMBIES) :]]


def plurals(names: tuple[str, ...]) -> dict[str, str]:
    """The plural of a type's name is read as that name."""
    return {plural(name): name for name in names}


def brought_by(zombie: ZombieType) -> set[str]:
    """The types that can come when this one is to be placed."""
    return {*zombie.escort, *zombie.deck, *filter(None, [zombie.substitute])}


def type_faults(types: Mapping[str, ZombieType]) -> Iterator[tuple[str, str]]:
    """Names of types, each with what is wrong."""
    for name in types:
        if name in _KEYS:
            yield name, f"a type cannot be named '{name}', which is a key of the tables that place zombies"
        if (other := plurals(tuple(types)).get(name, name)) != name:
            yield name, f"a type cannot be named '{name}', which is read as the plural of {other}"
    try:
        TopologicalSorter({name: sorted(brought_by(zombie)) for name, zombie in types.items()}).prepare()
    except CycleError as error:
        loop = error.args[1][::-1]
        yield loop[0], f"its escort, deck or substitute leads back to it: {' brings '.join(loop)}"
