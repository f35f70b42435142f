"""The tables of a mission file. Their bounds keep every number inside the core's fields."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, field, structs

from zombicide._engine.codes import MAX_PLAYERS
from zombicide._files import MAX_BYTES, TALLY, FrozenDict, Line, Name, Table, named
from zombicide.content import limits
from zombicide.content.box import CardNumber, Content
from zombicide.content.cards import Copies, Equipment, Health, Level
from zombicide.content.packs import PackName
from zombicide.content.rules import Preset, RulesTable
from zombicide.content.skills import Skill
from zombicide.content.zombies import COUNTS_SCHEMA, Figures, ZombieCounts, ZombieName
from zombicide.errors import ZombicideError
from zombicide.missions.effects import XP, Effects, Items
from zombicide.missions.goals import Goal, Heads, Loss, SomeZones, Test, ZoneName, Zones
from zombicide.missions.script import Exit, OwnAction, Restriction, Variable
from zombicide.missions.script_effects import Number
from zombicide.missions.triggers import Trigger

FORMAT = 1
MAX_DECK = 255
#: The pile that crates draw from.
EPIC = "epic"

Difficulty = Literal["tutorial", "easy", "medium", "hard"]
Pairs = Annotated[tuple[tuple[ZoneName, ZoneName], ...], Meta(max_length=2048)]
Drawing = Annotated[str, Meta(max_length=MAX_BYTES), named("verbatim")]
SurvivorName = Annotated[str, named("survivor")]
#: An item that can lie in a deck: anything but a wound.
Card = Annotated[str, named("card")]
#: An item that can fill a slot: anything but an ambush.
Carried = Annotated[str, named("carried")]
EquipmentDeck = Annotated[Mapping[Card, Copies], Meta(max_length=limits.MAX_ITEMS)]
Pile = Annotated[Mapping[Card, Copies], Meta(max_length=limits.MAX_ITEMS), TALLY]
ZombieDeck = Annotated[tuple[CardNumber, ...], Meta(max_length=MAX_DECK)]


class Door(Table, frozen=True, kw_only=True):
    """A door between two zones that touch. A garage may have two: survivors need one open, and cars both."""

    between: tuple[ZoneName, ZoneName]
    open: bool = False
    #: It cannot be opened until an objective of this color is taken.
    locked_by: Name | None = None
    #: Doors with the same link open together.
    link: Name | None = None
    #: It cannot be opened until an effect unlocks it.
    locked: bool = False
    #: The key ``if``: a survivor can open it only if this holds.
    condition: Test = field(default=None, name="if")
    #: What players are told when that does not hold.
    refusal: Line = ""


class Spawn(Table, frozen=True, kw_only=True):
    """A spawn zone."""

    zone: ZoneName
    #: It is inactive until an objective of this color is taken.
    started_by: Name | None = None
    #: If false, it is inactive until an effect starts it.
    active: bool = True
    #: The key ``if``: it is active only while this holds.
    condition: Test = field(default=None, name="if")


class Objective(Table, frozen=True, kw_only=True):
    """An objective token."""

    zone: ZoneName
    xp: XP = 5
    color: Name | None = None
    #: The face-down tokens are shuffled among their places.
    face_down: bool = False
    #: What happens when it is taken.
    effects: Effects = ()
    #: Face-down tokens are shuffled only with those of the same pool.
    pool: Name | None = None
    #: The key ``if``: it can be taken only if this holds. It stays with the place when tokens are shuffled.
    condition: Test = field(default=None, name="if")
    #: What players are told when that does not hold.
    refusal: Line = ""


class Car(Table, frozen=True, kw_only=True):
    """A car. Unless it is drivable, it can only be searched and sat in."""

    name: Name
    #: A muscle car is never searched.
    kind: Literal["police", "pimpmobile", "muscle"]
    zone: ZoneName
    drivable: bool = False
    #: The noise that it makes wherever it stands.
    noise: Annotated[int, Meta(ge=0, le=limits.MAX_SET_NOISE)] = 0
    searchable: bool = True
    #: With the driver's.
    seats: Annotated[int, Meta(ge=1, le=limits.MAX_SURVIVORS)] = limits.DRIVER_SEATS + limits.PASSENGER_SEATS
    #: It carries a crate.
    crate: bool = False

    def __post_init__(self) -> None:
        if self.kind == "muscle":
            structs.force_setattr(self, "searchable", False)


class Zombies(ZombieCounts, frozen=True, kw_only=True):
    """Zombies that stand in a zone at the start. They get no escort. Any type's name can be a key."""

    zone: ZoneName


class Noise(Table, frozen=True, kw_only=True):
    """Noise tokens that lie in a zone at the start."""

    zone: ZoneName
    tokens: Annotated[int, Meta(ge=0, le=limits.MAX_NOISE)] = 1
    #: The end phase leaves them.
    permanent: bool = False


class Lying(Table, frozen=True, kw_only=True):
    """Cards from outside the deck that lie in a zone at the start, to be picked up."""

    zone: ZoneName
    items: Items


class Manhole(Table, frozen=True, kw_only=True):
    """A manhole. Zombies come out of it when a survivor is on its tile."""

    zone: ZoneName
    #: The zones of its tile. A file that leaves them out means the whole board.
    tile: Zones = ()


class Survivor(Table, frozen=True, kw_only=True):
    """A member of a fixed team."""

    name: Name
    player: Annotated[int, Meta(ge=0, le=MAX_PLAYERS - 1)] = 0
    #: A file that leaves it out means the zone of the car, or else the start.
    zone: ZoneName = ""
    xp: XP = 0
    #: Instead of all that the card gives up to that XP, but for the yellow action.
    skills: Annotated[tuple[Skill, ...], Meta(max_length=32)] | None = None
    #: With ``hands`` or ``reserve``, the survivor gets these cards and no others.
    hands: Annotated[tuple[Carried, ...], Meta(max_length=limits.HANDS)] | None = None
    reserve: Annotated[tuple[Carried, ...], Meta(max_length=limits.RESERVE_SLOTS + 2)] | None = None
    car: Name | None = None
    seat: Literal["driver", "passenger"] | None = None
    #: Instead of that of the card, or of the rules.
    health: Health | None = None


class Companion(Table, frozen=True, kw_only=True):
    """A survivor whom nobody plays, and who follows a leader."""

    name: SurvivorName
    #: With no zone, they wait for a ``recruit`` effect that names them.
    zone: ZoneName | None = None


class Supply(Table, frozen=True, kw_only=True):
    """The figures in the box, with those that start on the board. A type that is left out has its own ``supply``."""

    counts: Annotated[Mapping[ZombieName, Figures | None], COUNTS_SCHEMA] = FrozenDict()


class Decks(Table, frozen=True, kw_only=True):
    """Decks to use instead of the standard ones, and cards to lay on top of the equipment deck."""

    equipment: EquipmentDeck | None = None
    zombie: ZombieDeck | None = None
    top: Annotated[tuple[Card, ...], Meta(max_length=limits.MAX_TOP_CARDS)] = ()
    #: If false, no more zombie cards are drawn once that deck is empty.
    rebuild_zombie: bool = True


class ZoneDeck(Table, frozen=True, kw_only=True):
    """Decks that some zones share, and draw from instead of the common ones."""

    zones: SomeZones
    #: For searches. Its cards go to the common discards, and once it is empty nothing more is found.
    equipment: EquipmentDeck | None = None
    #: For spawning, and for rooms that are opened.
    zombie: ZombieDeck | None = None
    #: Only the first card that is found in each of the zones is one of these. They are set aside, as a pile's are.
    once: bool = False

    def __post_init__(self) -> None:
        if self.equipment is None and self.zombie is None:
            raise ZombicideError("a zone deck needs equipment or zombie")


class Map(Table, frozen=True, kw_only=True):
    """The board, as either a grid of zone labels or a layout of tiles."""

    grid: Drawing | None = None
    tiles: Drawing | None = None
    rooms: Zones = ()
    #: The dark rooms of a grid. Tiles bring their own.
    dark: Zones = ()
    openings: Pairs = ()
    walls: Pairs = ()
    #: Stairs and tunnels: ways, with no sight, between zones that do not touch.
    passages: Annotated[tuple[tuple[ZoneName, ZoneName], ...], Meta(max_length=limits.MAX_PASSAGES)] = ()


class Printed(Table, frozen=True, kw_only=True):
    """Changes to the doors, objectives and crates that the tiles print."""

    #: The mission's own list of these adds to the printed ones. A door or an objective replaces one in its place.
    keep: Annotated[tuple[Literal["doors", "objectives", "crates"], ...], Meta(max_length=3)] = ()
    #: Those to leave off the board. The others of their kind are then kept.
    without_doors: Pairs = ()
    without_objectives: Zones = ()
    without_crates: Zones = ()


class MissionFile(Table, frozen=True, kw_only=True):
    """A Zombicide mission."""

    format: Annotated[int, Meta(ge=1, le=FORMAT)] = FORMAT
    name: Annotated[str, Meta(max_length=200)] = "Untitled"
    briefing: Annotated[str, Meta(max_length=10_000)] = ""
    #: The book that it was published in, and its number there.
    source: Annotated[str, Meta(max_length=200)] = ""
    number: Annotated[int, Meta(ge=0, le=9999)] | None = None
    #: A label for the players. It changes no rule.
    difficulty: Difficulty | None = None
    #: The box that it is played with.
    edition: Annotated[int, Meta(ge=1, le=2)] = 1
    rules: Preset | RulesTable = "default"
    start: ZoneName | None = None
    exits: Annotated[tuple[ZoneName | Exit, ...], Meta(max_length=limits.MAX_ZONES)] = ()
    goals: Annotated[tuple[Goal, ...], Meta(max_length=limits.MAX_CONDITIONS)] = ()
    losses: Annotated[tuple[Loss, ...], Meta(max_length=limits.MAX_CONDITIONS)] = ()
    #: By default, this and ``objectives`` and ``crates`` are those that the tiles print.
    doors: Annotated[tuple[Door, ...], Meta(max_length=limits.MAX_DOORS)] | None = None
    spawns: Annotated[tuple[Spawn, ...], Meta(max_length=limits.MAX_SPAWNS)] = ()
    objectives: Annotated[tuple[Objective, ...], Meta(max_length=limits.MAX_OBJECTIVES)] | None = None
    #: The zone of each crate.
    crates: Annotated[tuple[ZoneName, ...], Meta(max_length=limits.MAX_CRATES)] | None = None
    printed: Printed = Printed()
    cars: Annotated[tuple[Car, ...], Meta(max_length=limits.MAX_CARS)] = ()
    zombies: Annotated[tuple[Zombies, ...], Meta(max_length=1024)] = ()
    noise: Annotated[tuple[Noise, ...], Meta(max_length=1024)] = ()
    lying: Annotated[tuple[Lying, ...], Meta(max_length=limits.MAX_ZONES)] = ()
    triggers: Annotated[tuple[Trigger, ...], Meta(max_length=limits.MAX_TRIGGERS)] = ()
    variables: Annotated[Mapping[Name, Number | bool | Variable], Meta(max_length=limits.MAX_VARIABLES)] = FrozenDict()
    actions: Annotated[tuple[OwnAction, ...], Meta(max_length=limits.MAX_OWN_ACTIONS)] = ()
    restrictions: Annotated[tuple[Restriction, ...], Meta(max_length=limits.MAX_RESTRICTIONS)] = ()
    piles: Annotated[Mapping[Name, Pile], Meta(max_length=limits.MAX_PILES)] = FrozenDict()
    garages: Zones = ()
    zombie_lines: Annotated[Mapping[ZoneName, Level], Meta(max_length=limits.MAX_ZONES)] = FrozenDict()
    manholes: Annotated[tuple[Manhole, ...], Meta(max_length=limits.MAX_MANHOLES)] = ()
    no_search: Zones = ()
    explored: Zones = ()
    zombie_exits: Zones = ()
    supply: Supply = Supply()
    decks: Decks = Decks()
    zone_decks: Annotated[tuple[ZoneDeck, ...], Meta(max_length=limits.MAX_ZONE_DECKS)] = ()
    #: By default those of the edition.
    starting_cards: Annotated[tuple[Equipment, ...], Meta(max_length=limits.MAX_SURVIVORS)] | None = None
    survivors: Annotated[tuple[Survivor, ...], Meta(max_length=limits.MAX_SURVIVORS)] = ()
    companions: Annotated[tuple[Companion, ...], Meta(max_length=limits.MAX_SURVIVORS - 1)] = ()
    #: The game deals at least so many survivors, however few play.
    team: Heads | None = None
    #: With 0 only the ``team`` is dealt, and any further players wait for a recruit.
    survivors_per_player: Annotated[int, Meta(ge=0, le=limits.MAX_SURVIVORS)] | None = None
    max_players: Annotated[int, Meta(ge=1, le=MAX_PLAYERS)] = MAX_PLAYERS
    recruits: Annotated[tuple[SurvivorName, ...], Meta(max_length=limits.MAX_SURVIVORS - 1)] | None = None
    include: Annotated[tuple[Annotated[str, Meta(max_length=1024)], ...], Meta(max_length=16)] = ()
    packs: Annotated[tuple[PackName, ...], Meta(max_length=16)] = ()
    content: Content = Content()
    board: Map
