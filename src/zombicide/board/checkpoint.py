"""A position by names, as saves hold it. Format 1 fixes these keys: add to them, with defaults, but change none."""

from collections import Counter
from collections.abc import Iterable

from msgspec import field

from zcore.board import fields as position_fields
from zcore.game import State
from zombicide._support.codes import Fields, Numbering
from zombicide._support.setups import Saved
from zombicide.board.catalog import Catalog, free_actions
from zombicide.board.changes import Changes, name_changes, number_changes
from zombicide.board.codes import CHORES, LEVEL_NAMES, ONCE_A_TURN, STATUSES, ZONE_SETS
from zombicide.board.pending import (
    Byte,
    Count,
    Ordinal,
    Pending,
    Task,
    name_pending,
    number_pending,
    ordinals,
    places_of,
    set_of_ordinals,
)
from zombicide.board.reading import active_survivor, still_listed
from zombicide.board.view import Status
from zombicide.content import LEVELS
from zombicide.content.skills import COUNTED_SKILLS, SKILL_NAMES

_COUNTED_SKILLS = Numbering(SKILL_NAMES.names[:COUNTED_SKILLS])
_CHOOSING_LEVELS = Numbering(["orange", "red"])


class Survivor(Saved):
    player: Byte
    status: Status
    level: str
    zone: str | None = None
    xp: Count = 0
    wounds: Byte = 0
    #: The skills chosen in this game, by level. The others follow from the setup.
    learned: dict[str, str] = field(default_factory=dict)
    gifted_actions: Byte = 0
    hands: tuple[str, ...] = ()
    reserve: tuple[str, ...] = ()
    empty_in_hands: tuple[str, ...] = ()
    empty_in_reserve: tuple[str, ...] = ()
    car: str | None = None
    driving: bool = False
    #: What effects have left them to suffer and to do.
    wounds_due: Byte = 0
    chores: tuple[str, ...] = ()


class Turn(Saved):
    survivor: str
    actions_left: Byte
    free_actions: dict[str, Byte] = field(default_factory=dict)
    #: What works once a turn, and has.
    used: tuple[str, ...] = ()
    #: The zones that Hold Your Nose may search.
    cleared: tuple[str, ...] = ()
    spent_levels: tuple[str, ...] = ()


class Car(Saved):
    zone: str
    emptied: bool = False
    cargo: dict[str, Byte] = field(default_factory=dict)
    noise: Byte = 0


class Decks(Saved):
    #: Without the cards of ``top``.
    equipment: dict[str, Byte]
    equipment_discards: dict[str, Byte]
    top: tuple[str, ...]
    zombie: dict[int, Byte]
    pimpmobile: tuple[str, ...]


class Position(Saved, kw_only=True):
    round: Ordinal
    first_player: Byte
    #: Whose survivors are playing.
    player: Byte
    turn: Turn | None = None
    activated: tuple[str, ...] = ()
    survivors: dict[str, Survivor]
    zombies: dict[str, dict[str, Byte]] = field(default_factory=dict)
    supply: dict[str, Byte]
    abomination_hits: Byte = 0
    noise: dict[str, Byte] = field(default_factory=dict)
    #: The survivor who has used Loud, and where.
    loud: tuple[str, str] | None = None
    open_doors: tuple[tuple[str, str], ...] = ()
    #: The rooms that will draw a zombie card when their building opens.
    unexplored: tuple[str, ...] = ()
    cars: dict[str, Car] = field(default_factory=dict)
    decks: Decks
    #: The next three count from 1 along the mission's own lists. A face-down token may lie at another's place.
    objectives_left: tuple[Ordinal, ...] = ()
    tokens_taken: tuple[Ordinal, ...] = ()
    neutralized_spawns: tuple[Ordinal, ...] = ()
    #: Counted only where a goal asks.
    kills: dict[str, Count] = field(default_factory=dict)
    zombies_gone: Count = 0
    #: Left out at the action prompt.
    pending: Pending | None = None
    #: Each as (zone, hits). Format 1 has one Abomination, and gives only ``abomination_hits``.
    hurt_abominations: tuple[tuple[str, Byte], ...] = ()
    #: None if it has nothing to say.
    changes: Changes | None = None


def name_position(catalog: Catalog, state: State) -> Position:
    """All of the state but its generator and its mode of chance."""
    fields, zones = position_fields.read(state), catalog.zones.names
    zone_sets = {
        name: tuple(zones[zone] for zone in members)
        for name, members in zip(ZONE_SETS.names, fields["zone_sets"], strict=True)
    }
    hordes = map(catalog.zombies.counts, fields["hordes"])
    return Position(
        round=fields["head"]["round"],
        first_player=fields["first_player"],
        player=fields["player"],
        turn=_name_turn(catalog, fields, zone_sets["cleared_zones"]),
        activated=catalog.survivors.in_set(fields["activated"]),
        survivors={
            name: _name_survivor(catalog, fields["team"][who]) for name, who in catalog.survivors.numbers.items()
        },
        zombies={zone: horde for zone, horde in zip(zones, hordes, strict=True) if horde},
        supply=catalog.zombies.counts(fields["supply"]),
        abomination_hits=fields["abomination_hits"],
        noise=catalog.zones.counts(fields["noise"]),
        loud=(catalog.survivors.names[fields["loud_by"] - 1], zones[fields["loud_zone"]])
        if fields["loud_by"]
        else None,
        open_doors=tuple(catalog.doors.names[door] for door in fields["open_doors"]),
        unexplored=zone_sets["unexplored_rooms"],
        cars={name: _name_car(catalog, fields, car) for name, car in catalog.cars.numbers.items()},
        decks=Decks(
            equipment=catalog.items.counts(fields["deck"]),
            equipment_discards=catalog.items.counts(fields["discards"]),
            top=still_listed(catalog.mission.top_cards, fields["top_left"]),
            zombie=catalog.zombie_cards.counts(fields["zombie_deck"]),
            pimpmobile=catalog.items.in_set(fields["pimp_weapons"]),
        ),
        objectives_left=ordinals(fields["places_left"]),
        tokens_taken=ordinals(fields["tokens_taken"]),
        neutralized_spawns=ordinals(fields["neutralized"]),
        kills=catalog.zombies.counts(fields["kills"]),
        zombies_gone=fields["zombies_gone"],
        pending=name_pending(catalog, fields, zone_sets),
        hurt_abominations=tuple((zones[zone], hits) for zone, hits in fields["hurt"]),
        changes=name_changes(catalog, fields),
    )


def _name_turn(catalog: Catalog, fields: Fields, cleared: tuple[str, ...]) -> Turn | None:
    if (who := active_survivor(fields)) is None:
        return None
    left, used = fields["left"], ONCE_A_TURN.in_set(fields["used"])
    spent = LEVEL_NAMES.in_set(fields["spent_levels"])
    return Turn(catalog.survivors.names[who], left[0], dict(free_actions(left)), used, cleared, spent)


def _name_survivor(catalog: Catalog, fields: Fields) -> Survivor:
    learned = zip(_CHOOSING_LEVELS.names, fields["learned"], strict=True)
    cards: Fields = catalog.inventory(fields["hands"], fields["reserve"])
    return Survivor(
        player=fields["player"],
        status=STATUSES.names[fields["status"]],
        level=LEVELS[fields["level"]],
        zone=catalog.zones.names[fields["zone"]] if STATUSES.names[fields["status"]] == "alive" else None,
        xp=fields["xp"],
        wounds=fields["wounds"],
        learned={level: catalog.skills.names[skill - 1] for level, skill in learned if skill},
        gifted_actions=fields["gifted"],
        **cards,
        car=catalog.cars.names[fields["car"] - 1] if fields["car"] else None,
        driving=bool(fields["driving"]),
        wounds_due=fields["wounds_due"],
        chores=CHORES.in_set(fields["chores"]),
    )


def _name_car(catalog: Catalog, fields: Fields, car: int) -> Car:
    loads = catalog.cargo.counts(fields["cargo"][car])
    return Car(
        catalog.zones.names[fields["cars"][car]["zone"]],
        bool(fields["cars"][car]["searched"]),
        loads,
        fields["cars"][car]["noise"],
    )


def number_position(catalog: Catalog, position: Position, rng: int, manual: int) -> Fields:
    """The fields for ``position_fields.write``. An unknown name raises KeyError; the core judges the rest."""
    zone, who, decks = catalog.zones.numbers, catalog.survivors.numbers, position.decks
    if set(position.survivors) != set(who) or set(position.cars) != set(catalog.cars.names):
        raise ValueError("its survivors or cars are not those of the setup")
    turn = position.turn or Turn(catalog.survivors.names[0], 0)
    in_a_turn = (Task("players_phase"), Task("taking_turn"))
    pending = position.pending or Pending(
        "players", "action", position.survivors[turn.survivor].player, tasks=in_a_turn
    )
    work = number_pending(catalog, pending, turn.survivor) | number_changes(catalog, position.changes)
    zone_sets = {
        "survivor_zones": pending.fed,
        "rooms_to_fill": pending.filling,
        "cleared_zones": turn.cleared,
        "unexplored_rooms": position.unexplored,
    }
    cars = [position.cars[name] for name in catalog.cars.names]
    hordes = {zone[name]: horde for name, horde in position.zombies.items()}
    return work | {
        "head": work["head"] | {"rng": rng, "manual": manual, "round": position.round},
        "first_player": position.first_player,
        "player": position.player,
        "actor": who[turn.survivor],
        "used": ONCE_A_TURN.set_of(turn.used),
        "spent_levels": LEVEL_NAMES.set_of(turn.spent_levels),
        "left": [turn.actions_left, *_COUNTED_SKILLS.row(turn.free_actions)[1:]],
        "activated": catalog.survivors.set_of(position.activated),
        "team": [_number_survivor(catalog, position.survivors[name]) for name in who],
        "hordes": [catalog.zombies.row(hordes.get(each, {})) for each in zone.values()],
        "supply": catalog.zombies.row(position.supply),
        "hurt": [(zone[name], hits) for name, hits in _hurt_abominations(position)],
        "noise": catalog.zones.row(position.noise),
        "loud_by": who[position.loud[0]] + 1 if position.loud else 0,
        "loud_zone": zone[position.loud[1]] if position.loud else 0,
        "open_doors": [catalog.doors.numbers[between] for between in position.open_doors],
        "zone_sets": [[zone[name] for name in zone_sets.get(which, ())] for which in ZONE_SETS.names],
        "cars": [{"zone": zone[car.zone], "searched": car.emptied, "noise": car.noise} for car in cars],
        "cargo": [catalog.cargo.row(car.cargo) for car in cars],
        "deck": catalog.items.row(decks.equipment),
        "discards": catalog.items.row(decks.equipment_discards),
        "top_left": places_of(catalog.mission.top_cards, decks.top),
        "zombie_deck": catalog.zombie_row(Counter(decks.zombie).elements()),
        "pimp_weapons": catalog.items.set_of(decks.pimpmobile),
        "places_left": set_of_ordinals(position.objectives_left),
        "tokens_taken": set_of_ordinals(position.tokens_taken),
        "neutralized": set_of_ordinals(position.neutralized_spawns),
        "kills": catalog.zombies.row(position.kills),
        "zombies_gone": position.zombies_gone,
    }


def _hurt_abominations(position: Position) -> Iterable[tuple[str, int]]:
    if position.hurt_abominations or not position.abomination_hits:
        return position.hurt_abominations
    return [(zone, position.abomination_hits) for zone, horde in position.zombies.items() if horde.get("abomination")]


def _number_survivor(catalog: Catalog, survivor: Survivor) -> Fields:
    learned = {level: catalog.skills.numbers[skill] + 1 for level, skill in survivor.learned.items()}
    if (survivor.zone is not None) != (survivor.status == "alive"):
        raise ValueError("a survivor has a zone if alive, and only then")
    return {
        "player": survivor.player,
        "status": STATUSES.numbers[survivor.status],
        "level": LEVEL_NAMES.numbers[survivor.level],
        "zone": 0 if survivor.zone is None else catalog.zones.numbers[survivor.zone],
        "xp": survivor.xp,
        "wounds": survivor.wounds,
        "learned": _CHOOSING_LEVELS.row(learned),
        "gifted": survivor.gifted_actions,
        "hands": _cards(catalog, survivor.hands, survivor.empty_in_hands),
        "reserve": _cards(catalog, survivor.reserve, survivor.empty_in_reserve),
        "car": 0 if survivor.car is None else catalog.cars.numbers[survivor.car] + 1,
        "driving": survivor.driving,
        "wounds_due": survivor.wounds_due,
        "chores": CHORES.set_of(survivor.chores),
    }


def _cards(catalog: Catalog, items: Iterable[str], empty: Iterable[str]) -> list[int]:
    carried, spent = Counter(items), Counter(empty)
    if spent - carried:
        raise ValueError("an empty gun is not among its owner's cards")
    loaded = [catalog.card_of(item) for item in (carried - spent).elements()]
    return loaded + [catalog.card_of(item, empty=True) for item in spent.elements()]
