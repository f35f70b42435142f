"""A position by names, as saves hold it. Format 1 fixes these keys: add to them, with defaults, but change none."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import field

from zcore.board import codes, queries
from zombicide._support.setups import Saved
from zombicide.board.pending import (
    Byte,
    Count,
    Ordinal,
    Pending,
    card_of,
    name_pending,
    number_pending,
    ordinals,
    places_of,
    set_of_ordinals,
    still_listed,
)
from zombicide.board.plan import SKILL_NAMES, ZOMBIE_NAMES, Fields, Numbering, Plan
from zombicide.board.reading import free_actions, inventory, lower_name
from zombicide.content import LEVELS
from zombicide.state import State

# These three follow enumerations of zcore/board/position.pxd.
_ONCE_A_TURN = Numbering(["search", "reroll", "medic", "born_leader", "destiny", "loud"])
_ZONE_SETS = ("infested", "noisy", "fed", "cleared", "unexplored", "filling")
_COUNTED_SKILLS = Numbering(SKILL_NAMES.names[:6])

_LEVELS = Numbering(LEVELS)
_CHOOSING_LEVELS = Numbering(LEVELS[2:])


class Survivor(Saved):
    player: Byte
    status: Literal["alive", "dead", "escaped", "waiting"]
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


class Turn(Saved):
    survivor: str
    actions_left: Byte
    free_actions: dict[str, Byte] = field(default_factory=dict)
    #: What works once a turn, and has.
    used: tuple[str, ...] = ()
    #: The zones that Hold Your Nose may search.
    cleared: tuple[str, ...] = ()


class Car(Saved):
    zone: str
    emptied: bool = False
    cargo: dict[str, Byte] = field(default_factory=dict)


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


def name_position(plan: Plan, state: State) -> Position:
    """All of the state but its generator and its mode of chance."""
    fields, zones = queries.read(state), plan.zones.names
    marked = {
        name: tuple(zones[zone] for zone in members)
        for name, members in zip(_ZONE_SETS, fields["zone_sets"], strict=True)
    }
    hordes = (ZOMBIE_NAMES.counts(fields["hordes"][4 * zone : 4 * zone + 4]) for zone in range(len(zones)))
    return Position(
        round=fields["head"]["round"],
        first_player=fields["first_player"],
        player=fields["player"],
        turn=_name_turn(plan, fields, marked["cleared"]),
        activated=tuple(plan.survivors.in_set(fields["activated"])),
        survivors={name: _name_survivor(plan, fields["team"][who]) for name, who in plan.survivors.numbers.items()},
        zombies={zone: horde for zone, horde in zip(zones, hordes, strict=True) if horde},
        supply=ZOMBIE_NAMES.counts(fields["supply"]),
        abomination_hits=fields["abomination_hits"],
        noise=plan.zones.counts(fields["noise"]),
        loud=(plan.survivors.names[fields["loud_by"] - 1], zones[fields["loud_zone"]]) if fields["loud_by"] else None,
        open_doors=tuple(plan.mission.doors[door].between for door in fields["open_doors"]),
        unexplored=marked["unexplored"],
        cars={name: _name_car(plan, fields, car) for name, car in plan.cars.numbers.items()},
        decks=Decks(
            equipment=plan.items.counts(fields["deck"]),
            equipment_discards=plan.items.counts(fields["discards"]),
            top=still_listed(plan.mission.top_cards, fields["top_left"]),
            zombie={number: n for number, n in zip(plan.zombie_deck, fields["zombie_deck"], strict=True) if n},
            pimpmobile=tuple(plan.items.in_set(fields["pimp_weapons"])),
        ),
        objectives_left=ordinals(fields["places_left"]),
        tokens_taken=ordinals(fields["tokens_taken"]),
        neutralized_spawns=ordinals(fields["neutralized"]),
        kills=ZOMBIE_NAMES.counts(fields["kills"]),
        zombies_gone=fields["zombies_gone"],
        pending=name_pending(plan, fields, marked),
    )


def _name_turn(plan: Plan, fields: Fields, cleared: tuple[str, ...]) -> Turn | None:
    if fields["tasks"][1]["job"] != codes.Job.TAKING_TURN:
        return None
    turn, left = fields["turn"], fields["left"]
    used = tuple(_ONCE_A_TURN.in_set(turn["used"]))
    return Turn(plan.survivors.names[turn["actor"]], left[0], dict(free_actions(left)), used, cleared)


def _name_survivor(plan: Plan, fields: Fields) -> Survivor:
    learned = zip(_CHOOSING_LEVELS.names, fields["learned"], strict=True)
    cards: Fields = inventory(plan, fields["hands"], fields["reserve"])
    return Survivor(
        player=fields["player"],
        status=lower_name(codes.Status(fields["status"])),
        level=LEVELS[fields["level"]],
        zone=plan.zones.names[fields["zone"]] if fields["status"] == codes.Status.ALIVE else None,
        xp=fields["xp"],
        wounds=fields["wounds"],
        learned={level: SKILL_NAMES.names[skill - 1] for level, skill in learned if skill},
        gifted_actions=fields["gifted"],
        **cards,
        car=plan.cars.names[fields["car"] - 1] if fields["car"] else None,
        driving=bool(fields["driving"]),
    )


def _name_car(plan: Plan, fields: Fields, car: int) -> Car:
    loads = Numbering(plan.cargo).counts(fields["cargo"][car * len(plan.cargo) :][: len(plan.cargo)])
    return Car(plan.zones.names[fields["cars"][car]["zone"]], bool(fields["cars"][car]["searched"]), loads)


def number_position(plan: Plan, position: Position, rng: int, manual: bool) -> Fields:
    """The fields for ``queries.write``. An unknown name raises KeyError; the core judges the rest."""
    zone, who, decks = plan.zones.numbers, plan.survivors.numbers, position.decks
    if set(position.survivors) != set(who) or set(position.cars) != set(plan.cars.names):
        raise ValueError("its survivors or cars are not those of the setup")
    turn = position.turn or Turn(plan.survivors.names[0], 0)
    work = number_pending(plan, position.pending, position.survivors[turn.survivor].player)
    marked = work.pop("marked") | {"cleared": turn.cleared, "unexplored": position.unexplored}
    cars = [position.cars[name] for name in plan.cars.names]
    doors = {door.between: number for number, door in enumerate(plan.mission.doors)}
    hordes = {zone[name]: horde for name, horde in position.zombies.items()}
    # Which cards read alike is for this release to say.
    zombie_cards = Counter(str(plan.alike_cards[number]) for number in Counter(decks.zombie).elements())
    return work | {
        "head": work["head"] | {"rng": rng, "manual": manual, "round": position.round},
        "first_player": position.first_player,
        "player": position.player,
        "turn": {"actor": who[turn.survivor], "used": _ONCE_A_TURN.set_of(turn.used)},
        "left": [turn.actions_left, *_counts(_COUNTED_SKILLS, turn.free_actions)[1:]],
        "activated": plan.survivors.set_of(position.activated),
        "team": [_number_survivor(plan, position.survivors[name]) for name in who],
        "hordes": [count for each in zone.values() for count in _counts(ZOMBIE_NAMES, hordes.get(each, {}))],
        "supply": _counts(ZOMBIE_NAMES, position.supply),
        "abomination_hits": position.abomination_hits,
        "noise": _counts(plan.zones, position.noise),
        "loud_by": who[position.loud[0]] + 1 if position.loud else 0,
        "loud_zone": zone[position.loud[1]] if position.loud else 0,
        "open_doors": [doors[between] for between in position.open_doors],
        "zone_sets": [[zone[name] for name in marked.get(which, ())] for which in _ZONE_SETS],
        "cars": [{"zone": zone[car.zone], "searched": car.emptied} for car in cars],
        "cargo": [count for car in cars for count in _counts(Numbering(plan.cargo), car.cargo)],
        "deck": _counts(plan.items, decks.equipment),
        "discards": _counts(plan.items, decks.equipment_discards),
        "top_left": places_of(plan.mission.top_cards, decks.top),
        "zombie_deck": _counts(Numbering(map(str, plan.zombie_deck)), zombie_cards),
        "pimp_weapons": plan.items.set_of(decks.pimpmobile),
        "places_left": set_of_ordinals(position.objectives_left),
        "tokens_taken": set_of_ordinals(position.tokens_taken),
        "neutralized": set_of_ordinals(position.neutralized_spawns),
        "kills": _counts(ZOMBIE_NAMES, position.kills),
        "zombies_gone": position.zombies_gone,
        **dict.fromkeys(["on_board", "deck_size", "zombie_deck_size", "spare"], 0),
    }


def _counts(names: Numbering, counts: Mapping[str, int]) -> list[int]:
    row = [0] * len(names.names)
    for name, count in counts.items():
        row[names.numbers[name]] = count
    return row


def _number_survivor(plan: Plan, survivor: Survivor) -> Fields:
    hands = _cards(plan, survivor.hands, survivor.empty_in_hands)
    learned = {level: SKILL_NAMES.numbers[skill] + 1 for level, skill in survivor.learned.items()}
    if (survivor.zone is not None) != (survivor.status == "alive"):
        raise ValueError("a survivor has a zone if alive, and only then")
    return {
        "player": survivor.player,
        "status": codes.Status[survivor.status.upper()],
        "level": _LEVELS.numbers[survivor.level],
        "zone": 0 if survivor.zone is None else plan.zones.numbers[survivor.zone],
        "xp": survivor.xp,
        "wounds": survivor.wounds,
        "learned": _counts(_CHOOSING_LEVELS, learned),
        "gifted": survivor.gifted_actions,
        "hands": hands + [0] * (2 - len(hands)),
        "reserve": _cards(plan, survivor.reserve, survivor.empty_in_reserve),
        "car": 0 if survivor.car is None else plan.cars.numbers[survivor.car] + 1,
        "driving": survivor.driving,
    }


def _cards(plan: Plan, items: Iterable[str], empty: Iterable[str]) -> list[int]:
    carried, spent = Counter(items), Counter(empty)
    if spent - carried:
        raise ValueError("an empty gun is not among its owner's cards")
    loaded = [card_of(plan, item) for item in (carried - spent).elements()]
    return loaded + [card_of(plan, item) + 1 for item in spent.elements()]
