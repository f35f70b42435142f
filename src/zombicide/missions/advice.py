"""Warnings: what is legal in a mission, but most likely not what its author meant."""

from collections.abc import Callable, Iterable, Iterator

from zombicide._support.names import nearest
from zombicide._support.words import joined
from zombicide.content.advice import card_warnings, useless_repeats
from zombicide.content.cards import LEVELS, SurvivorCard
from zombicide.content.packs import pack, with_packs
from zombicide.content.skills import STARTS_WITH, adds_up
from zombicide.content.zombies import brought_by, figures_of
from zombicide.missions import goals
from zombicide.missions.format import STARTING_CARDS, Decks, Survivor
from zombicide.missions.scenario import Scenario, effects, is_dealt_to, largest_team, stock


def warnings(mission: Scenario, decks: Decks) -> Iterator[str]:
    """Each warning, as ``key: cause``. The ``decks`` are those that the file lists."""
    if not mission.goals:
        yield "goals: there are none, so the mission cannot be won"
    yield from _unreachable(mission)
    yield from _out_of_reach(mission)
    yield from _idle_keys(mission)
    yield from _idle_zombies(mission)
    yield from card_warnings(mission.content, with_packs(mission.packs), +stock(mission), decks.equipment)
    for number, survivor in enumerate(mission.survivors):
        yield from (f"survivors[{number}]: {cause}" for cause in _survivor_doubts(mission, survivor))


def _unreachable(mission: Scenario) -> Iterator[str]:
    """The places that the survivors have to go to, and cannot."""
    has_tool = any(mission.content.items[name].opens_doors for name in stock(mission))
    at_best, at_worst = _reach(mission, has_tool, any), _reach(mission, has_tool, all)
    hint = "" if has_tool or all(door.open for door in mission.doors) else " (no item in the game opens doors)"
    for key, what, zones in _destinations(mission):
        if at_best.isdisjoint(zones):
            yield f"{key}: {what} cannot be reached{hint}"
        elif at_worst.isdisjoint(zones):
            yield f"{key}: {what} cannot be reached after some shuffles of the face-down objectives"
    if goals.OpenAllDoors() in mission.goals:
        for number, door in enumerate(mission.doors):
            if not door.open and not at_best.issuperset(door.between):
                yield f"doors[{number}]: a goal is to open every door, but this one cannot be reached or opened{hint}"


def _idle_keys(mission: Scenario) -> Iterator[str]:
    """What the file says to no effect."""
    if mission.exits and not any(isinstance(goal, goals.Escape) for goal in mission.goals):
        yield "exits: nobody can leave by them, since there is no escape goal"
    if mission.survivors and mission.starting_cards != STARTING_CARDS and not any(map(is_dealt_to, mission.survivors)):
        yield "starting_cards: they are not dealt, since every survivor has hands or a reserve"
    for number, group in enumerate(mission.zombies):
        if not figures_of(group):
            yield f"zombies[{number}]: it places nothing in '{group.zone}'; give a count, such as walker = 1"
    for number, loss in enumerate(mission.losses):
        if isinstance(loss, goals.Deaths) and loss.count > (most := largest_team(mission)):
            yield f"losses[{number}]: {loss.count} survivors cannot die, since there can be only {most}"


def _idle_zombies(mission: Scenario) -> Iterator[str]:
    base, met = with_packs(mission.packs), _zombies_met(mission)
    for name in mission.content.zombies:
        if name not in base.zombies and name not in met:
            yield f"content.zombies.{name}: none can ever come onto the board; place some, or give them a zombie card"
    for name in mission.packs:
        cards = pack(name).zombie_cards
        if cards.keys().isdisjoint(mission.zombie_deck) and met.isdisjoint(pack(name).zombies):
            numbers = f"{min(cards)} to {max(cards)}"
            yield f"packs: no zombie of {name} can come, since decks.zombie has none of its cards, {numbers}"
        if replaced := [str(number) for number, card in cards.items() if mission.content.zombie_cards[number] != card]:
            yield f"content.zombie_cards: these replace the cards {joined(replaced, 'and')} of the pack {name}"


def _survivor_doubts(mission: Scenario, survivor: Survivor) -> Iterator[str]:
    name, skills, roster = survivor.name, survivor.skills, mission.content.survivors
    if skills is None:
        if name not in roster and (guess := nearest(name, roster)):
            yield f"{name} is not in the roster, and so starts with no skill; did you mean '{guess}'?"
        return
    card = roster.get(name, SurvivorCard())
    level = sum(survivor.xp >= xp for xp in mission.rules.danger_xp)
    for skill in useless_repeats(skills):
        yield f"{skill} is repeated in skills, but a second copy does nothing"
    if card.yellow in skills and not adds_up(card.yellow):
        yield f"{card.yellow} is in skills and comes again at yellow, but a second copy does nothing"
    elif level:
        from_other_levels = sum(each.count(card.yellow) for each in (card.blue, card.orange, card.red)[:level])
        if skills.count(card.yellow) > from_other_levels:
            yield f"{survivor.xp} XP already give {name} the yellow {card.yellow}, so the one in skills is a second"
    # The skills include the choices of the levels already reached, so only later levels offer a second copy.
    for later in LEVELS[max(level + 1, LEVELS.index("orange")) :]:
        for skill in getattr(card, later):
            if skill in skills and not adds_up(skill):
                yield f"{skill} is in skills and comes again as a choice at {later}, but a second copy does nothing"
    carried = (*(survivor.hands or ()), *(survivor.reserve or ()))
    for skill in dict.fromkeys(each for each in skills if each.startswith(STARTS_WITH)):
        if not is_dealt_to(survivor) and skill.removeprefix(STARTS_WITH) not in carried:
            yield f"{skill} gives nothing, since a survivor with hands or a reserve gets no other card"


def _out_of_reach(mission: Scenario) -> Iterator[str]:
    """The goals that no walk will meet."""
    fatal = [LEVELS.index(loss.level) for loss in mission.losses if isinstance(loss, goals.ReachDanger)]
    all_leave = any(isinstance(goal, goals.Escape) and goal.survivors in ("living", "all") for goal in mission.goals)
    for number, goal in enumerate(mission.goals):
        match goal:
            case goals.Occupy() if all_leave:
                yield f"goals[{number}]: all goals must hold at once, but nobody is left to occupy after the escape"
            case goals.Kill(zombie) if _zombies_met(mission).isdisjoint([zombie] if zombie else mission.supply):
                yield f"goals[{number}]: no {zombie or 'zombie'} can ever come onto the board"
            case goals.ReachDanger(level) if fatal and min(fatal) < LEVELS.index(level):
                yield f"goals[{number}]: the game is lost at {LEVELS[min(fatal)]}, on the way to {level}"


def _zombies_met(mission: Scenario) -> set[str]:
    """The types that might appear. It errs towards too many, so that no warning is false."""
    arrivals: list[object] = [effect for effect in effects(mission) if isinstance(effect, goals.PlaceZombies)]
    if mission.spawns or any(zone.kind == "room" for zone in mission.board.zones.values()):
        cards = [mission.content.zombie_cards[number] for number in mission.zombie_deck]
        arrivals += [getattr(card, level) for card in cards for level in LEVELS]
    met = {zombie for each in arrivals for zombie in figures_of(each)}
    if any(mission.content.items[name].ambush for name in stock(mission)):
        met.add("walker")
    met.update(zombie for group in mission.zombies for zombie in figures_of(group))
    for _ in mission.content.zombies:
        for zombie in [mission.content.zombies[name] for name in met]:
            met |= brought_by(zombie) | {*zombie.converts.values(), *filter(None, [zombie.leaves])}
    return met


def _destinations(mission: Scenario) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """Where the survivors have to go; any one of an entry's zones will do."""
    for number, objective in enumerate(mission.objectives):
        yield f"objectives[{number}]", f"the objective in '{objective.zone}'", (objective.zone,)
    for number, zone in enumerate(mission.exits):
        yield f"exits[{number}]", f"the exit '{zone}'", (zone,)
    for number, goal in enumerate(mission.goals):
        key = f"goals[{number}]"
        if isinstance(goal, goals.Occupy | goals.LoadCars):
            yield from ((key, f"the zone '{zone}'", (zone,)) for zone in goal.zones)
        if isinstance(goal, goals.LoadCars):
            yield key, "a car to load", tuple(car.zone for car in mission.cars)
        if isinstance(goal, goals.NeutralizeSpawns):
            yield from ((key, f"the spawn zone '{spawn.zone}'", (spawn.zone,)) for spawn in mission.spawns)


def _reach(mission: Scenario, has_tool: bool, luck: Callable[[Iterable[bool]], bool]) -> set[str]:
    """The zones that the survivors can walk to, zombies aside.

    A face-down token counts as taken once ``any`` of the face-down places is reached, or ``all`` of them.
    """
    ways: dict[str, list[str]] = {zone: [] for zone in mission.board.zones}
    reached = {survivor.zone for survivor in mission.survivors} or {mission.start or ""}
    opening = [*mission.board.openings, *(door.between for door in mission.doors if door.open)]
    closed = [door for door in mission.doors if not door.open]
    while True:
        for one, other in opening:
            ways[one].append(other)
            ways[other].append(one)
        frontier = list(reached)
        for zone in frontier:
            frontier += [beyond for beyond in ways[zone] if beyond not in reached]
            reached.update(ways[zone])
        lucky = luck(objective.zone in reached for objective in mission.objectives if objective.face_down)
        taken = [each for each in mission.objectives if (lucky if each.face_down else each.zone in reached)]
        keys = {None, *(objective.color for objective in taken)}
        forced = {
            door for door in closed if has_tool and door.locked_by in keys and not reached.isdisjoint(door.between)
        }
        links = {effect.link for each in taken for effect in each.effects if isinstance(effect, goals.OpenDoors)}
        links.update(door.link for door in forced if door.link)
        opening = [door.between for door in closed if door in forced or door.link in links]
        if not opening:
            return reached
        closed = [door for door in closed if door.between not in opening]
