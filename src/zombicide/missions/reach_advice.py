"""Warnings about the places that the survivors have to go to, and cannot."""

from collections.abc import Iterator

from zombicide._text.english import joined
from zombicide.missions import effects, goals
from zombicide.missions.deals import hopeless_deals
from zombicide.missions.flow import Fact, Flow
from zombicide.missions.reach import Reach, is_door_tool
from zombicide.missions.scenario import conditions, possible_team
from zombicide.missions.script_advice import false_tests
from zombicide.missions.stock import stock


def unreachable(flow: Flow) -> Iterator[str]:
    """Each warning, as ``key: cause``."""
    mission, team = flow.mission, possible_team(flow.mission)
    at_best = Reach(flow, team)
    at_worst = Reach(flow, team, lucky=False) if any(token.face_down for token in mission.objectives) else at_best
    tests = false_tests(at_best)
    causes = [*_places(at_best, at_worst), *(f"{key}: {cause}" for key, cause in tests.items())]
    for number, goal in enumerate(mission.goals):
        if isinstance(goal, goals.Kill) and not at_best.can_kill(goal.zombie):
            causes.append(f"goals[{number}]: no {goal.zombie or 'zombie'} can ever come within the survivors' reach")
    yield from causes
    if not (causes or at_best.can_win()):
        for number, goal in enumerate(mission.goals):
            if not at_best.can_happen(goal):
                yield f"goals[{number}]: it can never be met, since nothing leads to this: {goal}"
    if (not causes or at_worst.can_win()) and not at_best.estimates.gave_up:  # Otherwise the cause has been given.
        yield from hopeless_deals(flow)
    for number, trigger in enumerate(mission.triggers):
        if not (at_best.can_happen(trigger.when) or f"triggers[{number}].when.if" in tests):
            yield f"triggers[{number}]: it can never fire, since nothing leads to this: {trigger.when}"


def _places(at_best: Reach, at_worst: Reach) -> Iterator[str]:
    mission = at_best.mission
    missed = [each for each in _destinations(at_best) if at_worst.zones.isdisjoint(each[2])]
    shut = [door for door in mission.doors if door not in at_best.opened and goals.OpenAllDoors() in mission.goals]
    if not (missed or shut):
        return
    with_tools = Reach(at_best.flow, possible_team(mission), with_tools=True)
    has_tools = any(is_door_tool(mission, name) for name in stock(mission))
    lack = " (no door tool can be had on the way)" if has_tools else " (no item in the game opens doors)"
    for key, what, zones in missed:
        if not at_best.zones.isdisjoint(zones):
            yield f"{key}: {what} cannot be reached after some shuffles of the face-down objectives"
        else:
            yield f"{key}: {what} cannot be reached{'' if with_tools.zones.isdisjoint(zones) else lack}"
    for door in shut:
        key, hint = f"doors[{mission.doors.index(door)}]", lack if door in with_tools.opened else ""
        yield f"{key}: a goal is to open every door, but this one cannot be reached or opened{hint}"


def _destinations(reach: Reach) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """Where the survivors have to go, unless an effect spares them the walk. Any one of an entry's zones will do."""
    mission = reach.mission
    deliveries = [each for each in conditions(mission) if isinstance(each, goals.Deliver)]
    removed = reach.zones_of(effects.RemoveObjectives)
    for number, objective in enumerate(mission.objectives):
        is_marker = objective.condition is not None and not reach.flow.reads.get(f"objectives[{number}].if")
        if not (is_marker or objective.zone in removed):
            yield f"objectives[{number}]", f"the objective in '{objective.zone}'", (objective.zone,)
    for number, action in enumerate(mission.actions):
        if action.places:
            where = joined([f"'{zone}'" for zone in action.places], "or")
            yield f"actions[{number}]", f"the place for {action.name}, {where},", action.places
    for number, cards in enumerate(mission.lying):
        delivered = {item for each in deliveries if cards.zone in each.zones for item in each.items}
        is_marker = any(reach.flow.readers(Fact("lying", item)) for item in cards.items)
        if not (is_marker or delivered.issuperset(cards.items)):
            yield f"lying[{number}]", f"the cards in '{cards.zone}'", (cards.zone,)
    for number, zone in enumerate(() if reach.escapes_anywhere() else mission.exits):
        yield f"exits[{number}]", f"the exit '{zone}'", (zone,)
    for number, goal in enumerate(mission.goals):
        key = f"goals[{number}]"
        if isinstance(goal, goals.Occupy | goals.LoadCars | goals.Deliver):
            is_spared = isinstance(goal, goals.Deliver) and reach.laid_in(goal.zones).keys() & goal.items.keys()
            zones = () if is_spared and reach.can_happen(goal) else goal.zones
            yield from ((key, f"the zone '{zone}'", (zone,)) for zone in zones)
        if isinstance(goal, goals.LoadCars):
            yield key, "a car to load", tuple(reach.places_of_cars())
        if isinstance(goal, goals.NeutralizeSpawns):
            yield from ((key, f"the spawn zone '{spawn.zone}'", (spawn.zone,)) for spawn in reach.spawns_to_stop())
