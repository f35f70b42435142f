"""A checked mission, its rules and its team, in numbers: what ``BoardSetup`` compiles.

A row has the fields of the struct of its name in mission.pxd, which says what they mean. A set is an ``int`` with a bit
for each member.
"""

from typing import Any, TypedDict


class Zone(TypedDict):
    is_room: bool
    #: The first room of its building, or -1 for a street.
    building: int
    objectives: int
    spawns: int
    permanent_noise: int
    searchable: bool
    is_exit: bool
    is_zombie_exit: bool
    equipment_deck: int
    zombie_deck: int


class Door(TypedDict):
    a: int
    b: int
    open: bool
    keys: int
    locked: bool
    lockable: bool
    link: int


class Item(TypedDict):
    melee: dict[str, int]
    ranged: dict[str, int]
    rerolls: int
    parts: int
    gives: list[int]
    keeps_parts: bool
    extra_draws: int


class ZombieType(TypedDict):
    """The keys of a mission file. Lists are by type, but for the WeaponUses of ``immune``."""

    actions: int
    min_damage: int
    xp: int
    rank: int
    supply: int
    escort: list[int]
    substitute: int
    splits: bool
    immune: list[int]
    spray: int
    leaves: int
    speed: int
    converts: list[int]


class SpawnRow(TypedDict):
    figures: list[int]
    activates: int


class ZombieCard(TypedDict):
    rows: list[SpawnRow]
    manhole: bool


class Effect(TypedDict):
    kind: int
    who: int
    zone: int
    subject: int
    amount: int
    options: int
    items: list[int]
    figures: list[int]


class Objective(TypedDict):
    zone: int
    xp: int
    alike: int
    pool: int
    effects: list[Effect]


class Car(TypedDict):
    zone: int
    police: bool
    drivable: bool
    noise: int


class Condition(TypedDict):
    kind: int
    survivors: int
    count: int
    among: int
    every: int
    named: int
    holding: int
    clear: bool
    in_cars: bool
    items: list[int]
    zones: list[int]


class Trigger(TypedDict):
    when: Condition
    on_event: bool
    repeat: bool
    effects: list[Effect]


class Skills(TypedDict):
    """All that decides which skills a survivor starts with. A mission's own skills are given as their parts."""

    own: list[int]
    yellow: list[int]
    xp: int
    #: Whether the choices at orange and red are still to be made, for a survivor who starts there.
    owed_choices: bool


class Member(TypedDict):
    #: None for a recruit.
    zone: int | None
    player: int
    car: int | None
    driving: bool
    hands: list[int]
    reserve: list[int]
    dealt_to: bool
    starts_with: list[int]
    skills: Skills
    yellow: int
    choices: tuple[list[int], list[int]]


class Switches(TypedDict):
    danger_xp: tuple[int, int, int]
    abomination_hits: int
    abomination_devours: bool
    pairs_need_dual: bool
    cars_pool_dice: bool
    rooms_see_far: bool
    police_aaahh: bool
    spawn_order_chosen: bool
    shortage_activates: bool
    tracks_zombies: bool
    split_adds_figures: bool
    friendly_fire: int
    wounds_to_die: int
    max_rounds: int


class Plan(TypedDict):
    switches: Switches
    players: int
    team: list[Member]
    zones: list[Zone]
    doors: list[Door]
    openings: list[tuple[int, int]]
    passages: list[tuple[int, int]]
    #: The rows and columns of the map, as the zones met along each, with -1 for solid ground.
    lines: tuple[tuple[int, ...], ...]
    explored: list[int]
    items: list[Item]
    #: For each field of Traits, its set of items.
    traits: dict[str, int]
    wounded: int
    pan: int
    deck: list[int]
    top_cards: list[int]
    starting_cards: list[int]
    #: Those of the decks first. The decks below are counts of those alone.
    zombie_cards: list[ZombieCard]
    zombie_deck: list[int]
    #: The zones' own decks.
    zombie_decks: list[list[int]]
    equipment_decks: list[list[int]]
    #: Each as (zone, item).
    lying: list[tuple[int, int]]
    zombie_types: list[ZombieType]
    precedence: list[int]
    #: The parts of each of the mission's own skills, which are numbered after the core's.
    own_skills: list[list[int]]
    #: Each as (zone, type, count).
    zombies: list[tuple[int, int, int]]
    #: Each as (zone, tokens).
    noise: list[tuple[int, int]]
    cars: list[Car]
    #: Each as (zone, keys).
    spawns: list[tuple[int, int]]
    dormant_spawns: int
    #: Each as (zone, the zones of its tile).
    manholes: list[tuple[int, list[int]]]
    objectives: list[Objective]
    face_down: int
    goals: list[Condition]
    losses: list[Condition]
    triggers: list[Trigger]
    #: The "heuristic" and the "network" of weights.json.
    weights: dict[str, Any]
