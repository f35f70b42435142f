"""Warnings about the places that the survivors have to go to, and cannot. Objectives and triggers are followed."""

from collections.abc import Callable, Iterable, Iterator

from zombicide.content.skills import parts_of
from zombicide.missions import effects, goals, triggers
from zombicide.missions.format import Door, Objective
from zombicide.missions.references import door_between
from zombicide.missions.scenario import Scenario, recruits, stock


def unreachable(mission: Scenario) -> Iterator[str]:
    """Each warning, as ``key: cause``."""
    has_tool = _can_open_doors(mission)
    at_best, at_worst = _Reach(mission, has_tool, any), _Reach(mission, has_tool, all)
    hint = "" if has_tool or all(door.open for door in mission.doors) else " (no item in the game opens doors)"
    for key, what, zones in _destinations(mission):
        if at_best.zones.isdisjoint(zones):
            yield f"{key}: {what} cannot be reached{hint}"
        elif at_worst.zones.isdisjoint(zones):
            yield f"{key}: {what} cannot be reached after some shuffles of the face-down objectives"
    if goals.OpenAllDoors() in mission.goals:
        for number, door in enumerate(mission.doors):
            if door not in at_best.opened:
                yield f"doors[{number}]: a goal is to open every door, but this one cannot be reached or opened{hint}"
    for number, trigger in enumerate(mission.triggers):
        if not at_best.can_happen(trigger.when):
            yield f"triggers[{number}]: it can never fire, since nothing leads to this: {trigger.when}"


def _can_open_doors(mission: Scenario) -> bool:
    content, items = mission.content, [mission.content.items[name] for name in +stock(mission)]
    cards = [content.survivors[each.name] for each in mission.survivors if each.name in content.survivors]
    skills = [skill for each in mission.survivors for skill in each.skills or ()]
    skills += [skill for item in items for skill in item.gives]
    for card in cards if mission.survivors else content.survivors.values():
        skills += [*card.blue, card.yellow, *card.orange, *card.red]
    return any(item.opens_doors for item in items) or "break_in" in parts_of(skills, content.skills)


def _destinations(mission: Scenario) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """Where the survivors have to go; any one of an entry's zones will do."""
    for number, objective in enumerate(mission.objectives):
        yield f"objectives[{number}]", f"the objective in '{objective.zone}'", (objective.zone,)
    for number, cards in enumerate(mission.lying):
        yield f"lying[{number}]", f"the cards in '{cards.zone}'", (cards.zone,)
    for number, zone in enumerate(mission.exits):
        yield f"exits[{number}]", f"the exit '{zone}'", (zone,)
    for number, goal in enumerate(mission.goals):
        key = f"goals[{number}]"
        if isinstance(goal, goals.Occupy | goals.LoadCars | goals.Deliver):
            yield from ((key, f"the zone '{zone}'", (zone,)) for zone in goal.zones)
        if isinstance(goal, goals.LoadCars):
            yield key, "a car to load", tuple(car.zone for car in mission.cars)
        if isinstance(goal, goals.NeutralizeSpawns):
            yield from ((key, f"the spawn zone '{spawn.zone}'", (spawn.zone,)) for spawn in mission.spawns)


class _Reach:
    """The zones that the survivors can get to, zombies aside. Where there is doubt it errs towards too many.

    A face-down token counts as taken once ``any`` of the places of its pool is reached, or ``all`` of them.
    """

    def __init__(self, mission: Scenario, has_tool: bool, luck: Callable[[Iterable[bool]], bool]) -> None:
        self.mission, self._has_tool, self._luck = mission, has_tool, luck
        self.zones = {survivor.zone for survivor in mission.survivors} or {mission.start or ""}
        self.opened = {door for door in mission.doors if door.open}
        self._unlocked = {door for door in mission.doors if not door.locked}
        self._taken: list[Objective] = []
        self._items = +stock(mission)
        team = [survivor.name for survivor in mission.survivors]
        self._survivors = {None, *team, *(recruits(mission, team) if team else mission.content.survivors)}
        known = -1
        while known < (found := len(self.zones) + len(self.opened) + len(self._unlocked) + len(self._taken)):
            known = found
            self._walk()
            self._taken = list(filter(self._can_take, mission.objectives))
            self._force_doors()
            fired = [trigger for trigger in mission.triggers if self.can_happen(trigger.when)]
            for some in [each.effects for each in self._taken] + [each.effects for each in fired]:
                for effect in some:
                    self._apply(effect)

    def _walk(self) -> None:
        ways: dict[str, list[str]] = {zone: [] for zone in self.mission.board.zones}
        for one, other in (*self.mission.board.openings, *(door.between for door in self.opened)):
            ways[one].append(other)
            ways[other].append(one)
        frontier = list(self.zones)
        for zone in frontier:
            frontier += [beyond for beyond in ways[zone] if beyond not in self.zones]
            self.zones.update(ways[zone])

    def _can_take(self, token: Objective) -> bool:
        pool = [each for each in self.mission.objectives if each.face_down and each.pool == token.pool]
        return self._luck(each.zone in self.zones for each in pool) if token.face_down else token.zone in self.zones

    def _force_doors(self) -> None:
        keys = {None, *(objective.color for objective in self._taken)}
        for door in self._unlocked if self._has_tool else ():
            if door.locked_by in keys and not self.zones.isdisjoint(door.between):
                self.opened.add(door)
                if door.link:
                    self._apply(effects.OpenDoors(door.link))

    def _door(self, between: tuple[str, str]) -> Door:
        return self.mission.doors[door_between(self.mission, between) or 0]

    def _apply(self, effect: effects.Effect) -> None:
        match effect:
            case effects.OpenDoors(link):
                self.opened.update(door for door in self.mission.doors if door.link == link)
            case effects.SetDoor(between, open=True):
                self.opened.add(self._door(between))
            case effects.SetDoor(between, locked=False):
                self._unlocked.add(self._door(between))
            case effects.PlaceSurvivor(zone) | effects.PlaceCar(zone=zone) | effects.Recruit(zone=str(zone)):
                self.zones.add(zone)

    def can_happen(self, when: triggers.When) -> bool:
        if getattr(when, "survivor", None) not in self._survivors:
            return False
        match when:
            case triggers.Round(number, every):
                limits = [loss.rounds for loss in self.mission.losses if isinstance(loss, goals.RoundLimit)]
                return all((number or every or 1) <= limit for limit in limits)
            case triggers.ItemFound(item=str(item)) | triggers.ItemLost(item=str(item)) if item not in self._items:
                return False
            case goals.OpenAllDoors():
                return self.opened.issuperset(self.mission.doors)
            case triggers.DoorOpened(between, link):
                doors = [self._door(between)] if between else self.mission.doors
                return any(door in self.opened and link in (None, door.link) for door in doors)
            case triggers.ObjectiveTaken(color=color) | goals.TakeObjectives(color):
                places = getattr(when, "places", ())
                found = any(color in (None, each.color) for each in self._taken)
                return found and (not places or not self.zones.isdisjoint(places))
            case triggers.ZoneBurned():  # The zone need not be reached, since a Molotov is thrown from afar.
                attacks = [self.mission.content.items[name].ranged for name in self._items]
                return any(attack and attack.kills_all for attack in attacks)
            case triggers.InZone() if when.places:
                return not self.zones.isdisjoint(when.places)
            case goals.Occupy(zones) | goals.Deliver(zones=zones):
                return not self.zones.isdisjoint(zones)
        return True
