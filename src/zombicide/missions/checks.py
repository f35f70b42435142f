"""Checks between the keys of a mission: what each needs of the others."""

from collections import Counter
from collections.abc import Callable, Iterator

from zcore.board.compile.opening import reserve_size
from zombicide._files import Problems
from zombicide._util.names import unknown
from zombicide.content.box import misread_survivor
from zombicide.content.editions import core_box
from zombicide.content.limits import (
    DRIVER_SEATS,
    MAX_CRATES,
    MAX_DOORS,
    MAX_FIGURES,
    MAX_MANHOLES,
    MAX_NOISE,
    MAX_OBJECTIVES,
    MAX_PILES,
    MAX_SPAWNS,
    MAX_STARTS_WITH,
    MAX_SURVIVORS,
    RESERVE_SLOTS,
)
from zombicide.missions import goals, script_checks
from zombicide.missions.edition_checks import mixed_editions
from zombicide.missions.effects import LeaveBoard, OpenDoors, PlaceCar, Recruit, SetCar
from zombicide.missions.format import MAX_DECK, Survivor
from zombicide.missions.references import wrong_references
from zombicide.missions.scenario import (
    Scenario,
    effects,
    health_of,
    largest_team,
    last_round,
    numbered_parts,
    numbered_skills,
    starts_with,
    types_meant,
)
from zombicide.missions.script_checks import MAX_ALL_EFFECTS, Faults
from zombicide.missions.sites import steps
from zombicide.missions.stock import stock
from zombicide.missions.triggers import ObjectiveTaken, When


def check(mission: Scenario, problems: Problems) -> None:
    """Add to the problems all that makes the mission unplayable or says two things at once."""
    if (count := len(effects(mission))) > MAX_ALL_EFFECTS:  # The other checks would be slow.
        problems.add("", f"{count:,} effects are too many; the limit is {MAX_ALL_EFFECTS:,} in a mission")
        return
    # A key that could not be read has its default, so a check that relies on it would report a fault that is not there.
    faults = [fault for each, keys in _CHECKS if problems.clean(*keys.split()) for fault in each(mission)]
    wanted: list[tuple[str, When]] = [(f"goals[{n}]", goal) for n, goal in enumerate(mission.goals)]
    wanted += [(f"triggers[{n}].when", trigger.when) for n, trigger in enumerate(mission.triggers)]
    for key, goal in wanted if problems.clean("goals", "triggers", "actions") else ():
        lacks = [*_goal_lacks(mission, goal)] if problems.clean(_GOAL_NEEDS.get(goal.kind, "goals")) else []
        if problems.clean("survivors", "recruits", "objectives"):
            lacks += _too_few_survivors(mission, goal)
        if problems.clean("survivors", "decks", "starting_cards", "objectives", "cars", "lying", "zone_decks", "piles"):
            lacks += _too_few_cards(mission, goal)
        faults += [(key, f"{goal.kind} {lack}") for lack in lacks]
    for key, cause in faults:
        problems.add(key, cause)


def _limits(mission: Scenario) -> Faults:
    for key, limit in ("manholes", MAX_MANHOLES), ("doors", MAX_DOORS), ("objectives", MAX_OBJECTIVES):
        if (count := len(getattr(mission, key))) > limit:
            yield key, f"{count} {key}, with those of the tiles, are too many; the limit is {limit}"
    if (count := len(mission.spawns)) > MAX_SPAWNS:
        yield "spawns", f"{count} spawn zones, with those that effects start, are too many; the limit is {MAX_SPAWNS}"
    if (count := len(mission.crates) + sum(car.crate for car in mission.cars)) > MAX_CRATES:
        yield "crates", f"{count} crates, with those of the tiles and the cars, are too many; the limit is {MAX_CRATES}"
    if (count := len(mission.piles)) > MAX_PILES:
        yield "piles", f"{count} piles, with the epic deck, are too many; the limit is {MAX_PILES}"
    tokens: Counter[tuple[str, bool]] = Counter()
    for noise in mission.noise:
        tokens[noise.zone, noise.permanent] += noise.tokens
    for (zone, _), count in tokens.items():
        if count > MAX_NOISE:
            yield "noise", f"{count} tokens in '{zone}' are too many; the limit is {MAX_NOISE}"
    for name, count in Counter(car.name for car in mission.cars).items():
        if count > 1:
            yield "cars", f"two cars are named '{name}'"


def _decks(mission: Scenario) -> Faults:
    decks = {"decks": (mission.equipment_deck, mission.zombie_deck)}
    decks |= {
        f"zone_decks[{n}]": (deck.equipment or {}, deck.zombie or ()) for n, deck in enumerate(mission.zone_decks)
    }
    for key, (equipment, zombie) in decks.items():
        if (count := sum(equipment.values())) > MAX_DECK:
            yield f"{key}.equipment", f"{count} cards are too many; the limit is {MAX_DECK} in a deck"
        for number in dict.fromkeys(zombie):
            if number not in mission.content.zombie_cards:
                last = max(core_box(mission.edition).zombie_cards)
                yield f"{key}.zombie", f"there is no zombie card {number}; the standard ones are 1 to {last}"
    for sort in "equipment", "zombie":
        zones = Counter(z for deck in mission.zone_decks if getattr(deck, sort) is not None for z in set(deck.zones))
        yield from (("zone_decks", f"'{zone}' has two {sort} decks") for zone, count in zones.items() if count > 1)
    for name in dict.fromkeys(mission.starting_cards):
        if mission.content.items[name].ambush:
            yield "starting_cards", f"{name} is an ambush card, which nobody can carry"


def _supply(mission: Scenario) -> Faults:
    if (count := sum(mission.supply.values())) > MAX_FIGURES:
        yield "supply", f"{count} figures in all are too many; the limit is {MAX_FIGURES}"
    for zombie, figures in mission.supply.items():
        placed = sum(group.counts.get(zombie, 0) for group in mission.zombies)
        if placed > figures:
            yield "zombies", f"{placed} {zombie} figures are placed, but the supply has {figures}"


def _explored(mission: Scenario) -> Faults:
    for zone in mission.explored:
        if mission.board.zones[zone].kind != "room":
            yield "explored", f"'{zone}' is a street; only rooms draw zombie cards when opened"
    for zone in mission.board.dark:
        if mission.board.zones[zone].kind != "room":
            yield "board.dark", f"'{zone}' is a street; only rooms are dark"


def _colors_and_links(mission: Scenario) -> Faults:
    colors = dict.fromkeys(objective.color for objective in mission.objectives if objective.color)
    wanted = [(f"doors[{n}].locked_by", door.locked_by) for n, door in enumerate(mission.doors)]
    wanted += [(f"spawns[{n}].started_by", spawn.started_by) for n, spawn in enumerate(mission.spawns)]
    for key, color in wanted:
        if color and color not in colors:
            yield key, unknown("objective color", color, colors)
    links = Counter(door.link for door in mission.doors if door.link)
    for number, objective in enumerate(mission.objectives):
        if objective.pool and not objective.face_down:
            yield f"objectives[{number}].pool", "only face-down objectives are shuffled; add face_down = true"
    opened = {effect.link for effect in effects(mission) if isinstance(effect, OpenDoors)}
    for number, door in enumerate(mission.doors):
        if door.link and links[door.link] == 1 and door.link not in opened:
            yield f"doors[{number}].link", f"no other door and no effect has the link '{door.link}'"
        if door.open and (door.locked_by or door.locked):
            yield f"doors[{number}]", "a door cannot be both open and locked"


def _references(mission: Scenario) -> Faults:
    survivors = dict.fromkeys([*(each.name for each in mission.survivors), *mission.content.survivors])
    pieces: list[tuple[str, goals.Piece]] = [(f"goals[{n}]", goal) for n, goal in enumerate(mission.goals)]
    pieces += [(f"triggers[{n}].when", trigger.when) for n, trigger in enumerate(mission.triggers)]
    pieces += [(step.key, step.effect) for step in steps(mission)]
    for key, piece in pieces:
        yield from ((key, cause) for cause in wrong_references(mission, piece, survivors))
    for n, spawn in enumerate(mission.spawns):
        if spawn.started_by and not spawn.active:
            yield f"spawns[{n}]", "with active = false only an effect starts it; leave out that or started_by"


def _places(mission: Scenario) -> Faults:
    if not mission.survivors and mission.start is None:
        yield "start", "the survivors have no place: give a start zone, or survivors with their zones"
    cars = {car.name: car for car in mission.cars}
    for number, survivor in enumerate(mission.survivors):
        key = f"survivors[{number}]"
        if survivor.car is None:
            if survivor.seat:
                yield f"{key}.seat", f"{survivor.name} has a seat but no car"
            if not survivor.zone:
                yield key, f"{survivor.name} has no place: give a zone or a car, or give the mission a start"
        elif survivor.car not in cars:
            yield f"{key}.car", unknown("car", survivor.car, cars)
        elif (zone := cars[survivor.car].zone) != survivor.zone:
            yield f"{key}.zone", f"{survivor.name} is in '{survivor.zone}', but the car {survivor.car} is in '{zone}'"
    for (car, seat), count in Counter((each.car, each.seat) for each in mission.survivors).items():
        if car in cars and count > (seats := DRIVER_SEATS if seat == "driver" else cars[car].seats - DRIVER_SEATS):
            yield "survivors", f"{count} survivors want a {seat} seat of {car}, which has {seats}"


def _team(mission: Scenario) -> Faults:
    for name, count in Counter(survivor.name for survivor in mission.survivors).items():
        if count > 1:
            yield "survivors", f"two survivors are named '{name}'"
    players = {survivor.player for survivor in mission.survivors}
    if empty := set(range(max(players, default=0))) - players:
        yield "survivors", f"the seat of player {min(empty)} has no survivor; players are numbered from 0 without gaps"
    if len(players) > mission.max_players:
        yield "max_players", f"it is {mission.max_players}, but the survivors belong to {len(players)} players"
    for key, size in ("team", mission.team), ("survivors_per_player", mission.survivors_per_player):
        if size is not None and mission.survivors:
            yield key, "it does nothing beside a fixed team of survivors; keep one"
        elif (size or 0) > len(mission.content.survivors):
            yield key, f"the roster has only {len(mission.content.survivors)} survivors"
    for number, survivor in enumerate(mission.survivors):
        yield from ((f"survivors[{number}]", cause) for cause in _survivor_faults(mission, survivor))


def _survivor_faults(mission: Scenario, survivor: Survivor) -> Iterator[str]:
    reserve = survivor.reserve or ()
    if cause := misread_survivor(survivor.name, mission.content):
        yield cause
    cards, skills = (*(survivor.hands or ()), *reserve), numbered_skills(mission, survivor)
    skills["own"] += numbered_parts(mission, [skill for name in cards for skill in mission.content.items[name].gives])
    if len(reserve) > reserve_size(skills, mission.rules.danger_xp):
        limit = f"{RESERVE_SLOTS}, or {RESERVE_SLOTS + mission.rules.hoard_slots} with the skill hoard"
        yield f"the reserve of {survivor.name} has {len(reserve)} cards; the limit is {limit}"
    if "wounded" in cards and not mission.rules.wounds_cost_cards:
        yield f"{survivor.name} cannot hold a wounded card: by these rules a wound takes health, and is no card"
    elif cards.count("wounded") >= (health_of(mission, survivor) or mission.rules.wounds_to_die):
        yield f"{survivor.name} has too many wounded cards, and would be dead"
    if len(starts_with(mission, survivor)) > MAX_STARTS_WITH:
        yield f"{survivor.name} has too many starts_with skills; the limit is {MAX_STARTS_WITH}"


def _recruits(mission: Scenario) -> Faults:
    calls = [effect for effect in effects(mission) if isinstance(effect, Recruit)]
    team = [survivor.name for survivor in mission.survivors]
    for name in {call.survivor for call in calls} & set(team):
        yield "survivors", f"an effect recruits {name}, who is on the team from the start"
    if mission.recruits is not None:
        if not calls:
            yield "recruits", "no objective or trigger has a recruit effect, so nobody would join"
        for name in dict.fromkeys(mission.recruits):
            if name in team or mission.recruits.count(name) > 1:
                yield "recruits", f"{name} would be on the team twice"
    if not all(call.survivor for call in calls) and (mission.recruits == () or largest_team(mission) == len(team)):
        yield "objectives", "an objective has a recruit effect, but nobody is left to join"
    if (count := largest_team(mission) + len(mission.companions)) > MAX_SURVIVORS:
        others = "the recruits and companions" if mission.companions else "the recruits"
        yield "survivors", f"{count} survivors, with {others}, are too many; the limit is {MAX_SURVIVORS}"


def _companions(mission: Scenario) -> Faults:
    taken = [*(each.name for each in mission.survivors), *(mission.recruits or ())]
    called = {effect.survivor for effect in effects(mission) if isinstance(effect, Recruit)}
    for number, companion in enumerate(mission.companions):
        key, name = f"companions[{number}]", companion.name
        if name in taken:
            yield key, f"{name} would be in the game twice"
        if starts_with(mission, Survivor(name=name)):
            yield key, f"{name} has a starts_with skill, and so cannot be a companion"
        if companion.zone is None and name not in called:
            yield key, f"{name} has no place: give a zone, or a recruit effect that names {name}"
        taken.append(name)


def _endings(mission: Scenario) -> Faults:
    if sum(isinstance(goal, goals.Escape) for goal in mission.goals) > 1:
        yield "goals", "there can be only one escape goal"
    longest = max((goals.least(goal.rounds) for goal in mission.goals if isinstance(goal, goals.Survive)), default=0)
    for number, loss in enumerate(mission.losses):
        if isinstance(loss, goals.ZombiesLeave) and not mission.zombie_exits:
            yield f"losses[{number}]", "zombies_leave needs zombie_exits"
        if isinstance(loss, goals.RoundLimit) and loss.rounds == last_round(mission) < longest:
            yield f"losses[{number}]", f"the game ends after round {loss.rounds}, but a goal is to survive {longest}"


def _too_few_survivors(mission: Scenario, goal: When) -> Iterator[str]:
    if isinstance(goal, goals.Escape | goals.Occupy) and not isinstance(goal.survivors, str):
        counts = (goal.survivors,) if isinstance(goal.survivors, int) else goal.survivors
        players = len({survivor.player for survivor in mission.survivors})
        wanted = counts[:players][-1] if players else max(counts)
        if wanted > (most := largest_team(mission)):
            yield f"needs {wanted} survivors, but there can be only {most}"


def _goal_lacks(mission: Scenario, goal: When) -> Iterator[str]:
    match goal:
        case ObjectiveTaken(color=color):
            yield from _goal_lacks(mission, goals.TakeObjectives(color))
        case goals.TakeObjectives(color, count):
            colors = [objective.color for objective in mission.objectives]
            there = colors.count(color) if color else len(colors)
            if color and not there:
                yield f"names an {unknown('objective color', color, dict.fromkeys(filter(None, colors)))}"
            elif there < goals.least(count or 1):
                yield f"needs {count} objectives, but there are {there}" if there else "needs objectives"
        case goals.Escape() if not mission.exits and not any(isinstance(e, LeaveBoard) for e in effects(mission)):
            yield "needs exits"
        case goals.Escape(in_cars=True) | goals.Occupy(in_cars=True) | goals.LoadCars() if not mission.cars:
            yield "needs cars"
        case goals.Occupy(in_cars=True) | goals.LoadCars() if goal.zones and not _car_can_be_in(mission, goal.zones):
            yield "needs a car that is drivable or already in one of its zones"
        case goals.ZombiesLeave() if not mission.zombie_exits:
            yield "needs zombie_exits"
        case goals.NeutralizeSpawns() if not mission.spawns:
            yield "needs spawns"
        case goals.OpenAllDoors() if not mission.doors:
            yield "needs doors"
        case goals.Kill(zombie) if not any(mission.supply[each] for each in types_meant(mission, zombie)):
            yield f"needs a {zombie or 'zombie'} figure, but the supply has none"


def _car_can_be_in(mission: Scenario, zones: tuple[str, ...]) -> bool:
    placed = {effect.zone for effect in effects(mission) if isinstance(effect, PlaceCar)}
    is_placed = any(zone in zones or zone not in mission.board.zones for zone in placed)
    is_started = any(isinstance(effect, SetCar) and effect.drivable for effect in effects(mission))
    return is_placed or is_started or any(car.drivable or car.zone in zones for car in mission.cars)


def _too_few_cards(mission: Scenario, goal: When) -> Iterator[str]:
    match goal:
        case goals.Escape(carrying=wanted) | goals.Carry(items=wanted) | goals.Deliver(wanted) if wanted:
            cards = stock(mission)
            yield from (
                f"needs {n} {name}, but the game has {cards[name]}"
                for name, n in wanted.items()
                if cards[name] < goals.least(n)
            )
        case goals.Escape(each_holding=items) if items and not any(stock(mission)[name] for name in items):
            yield "needs one of its items in each_holding, but the game has none"
        case goals.LoadCars(items, count):
            if (there := sum(copies for name, copies in stock(mission).items() if name in items)) < goals.least(count):
                yield f"needs {count} cards of its items, but the game has {there}"


#: Each check, with the keys that it relies on.
_CHECKS: tuple[tuple[Callable[[Scenario], Faults], str], ...] = (
    (_limits, ""),
    (mixed_editions, ""),
    (_decks, "decks zone_decks"),
    (_supply, "supply"),
    (_explored, "board"),
    (_colors_and_links, "objectives doors triggers actions"),
    (_references, "objectives doors triggers survivors cars spawns board variables piles garages"),
    (script_checks.names, "board"),
    (script_checks.blocks, "objectives triggers actions variables doors"),
    (script_checks.expressions, "variables objectives survivors cars piles"),
    (_places, "start cars survivors"),
    (_team, "survivors"),
    (_recruits, "objectives triggers actions survivors recruits"),
    (_companions, "objectives triggers actions survivors recruits"),
    (_endings, "losses zombie_exits"),
)
#: The key that each kind of goal relies on.
_GOAL_NEEDS = {
    "take_objectives": "objectives",
    "objective_taken": "objectives",
    "escape": "exits",
    "zombies_leave": "zombie_exits",
    "occupy": "cars",
    "load_cars": "cars",
    "neutralize_spawns": "spawns",
    "open_doors": "doors",
}
