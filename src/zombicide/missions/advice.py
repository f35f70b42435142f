"""Warnings: what is legal in a mission, but most likely not what its author meant."""

from collections.abc import Callable, Iterable, Iterator

from zombicide.missions import goals
from zombicide.missions.format import STARTING_CARDS
from zombicide.missions.scenario import Scenario, is_dealt_to, stock


def warnings(mission: Scenario) -> Iterator[str]:
    """Each warning, as ``key: cause``."""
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
    escape = next((goal for goal in mission.goals if isinstance(goal, goals.Escape)), None)
    if mission.exits and not escape:
        yield "exits: nobody can leave by them, since there is no escape goal"
    if escape and escape.survivors in ("living", "all"):
        for number, goal in enumerate(mission.goals):
            if isinstance(goal, goals.Occupy):
                yield f"goals[{number}]: all goals must hold at once, but nobody is left to occupy after the escape"
    if mission.survivors and mission.starting_cards != STARTING_CARDS and not any(map(is_dealt_to, mission.survivors)):
        yield "starting_cards: they are not dealt, since every survivor has hands or a reserve"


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
