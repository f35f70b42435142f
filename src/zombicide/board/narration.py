"""Gives the core's events their names."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from zcore.board import codes, queries
from zombicide._support.records import Event
from zombicide._support.setups import RawEvent
from zombicide.board import events
from zombicide.board.plan import SKILL_NAMES, ZOMBIE_NAMES, Plan
from zombicide.board.reading import free_actions, inventory, lower_name, read_progress, weapon_name
from zombicide.content import LEVELS, ZOMBIES
from zombicide.state import CHANCE, State

Kind = codes.Event


def _from(names: Sequence[Any]) -> Callable[[int], Any]:
    return lambda number: names[number] if number >= 0 else None


class Narrator:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        survivor, zone = _from(plan.survivors.names), _from(plan.zones.names)
        # In most events each argument of the core is one field, and the field's name says how to read it.
        self._readers: dict[str, Callable[[int], Any]] = {
            "survivor": survivor,
            "receiver": survivor,
            "zone": zone,
            "origin": zone,
            "item": _from(plan.items.names),
            "car": _from(plan.cars.names),
            "between": _from([door.between for door in plan.mission.doors]),
            "zombie": _from(ZOMBIES),
            "zombies": lambda types: tuple(ZOMBIE_NAMES.in_set(types)),
            "level": _from(LEVELS),
            "danger": _from(LEVELS),
            "skill": _from(SKILL_NAMES.names),
            "number": _from(list(plan.zombie_deck)),
            "source": lambda source: lower_name(codes.Source(source)).removeprefix("from_"),
            "pile": _from(["discards", "deck"]),
            "deck": _from(["equipment", "zombie"]),
            "loaded": bool,
        }
        self._types = {kind.value: getattr(events, kind.name.title().replace("_", "")) for kind in Kind}

    def narrate(self, raw: Sequence[RawEvent], before: State | None, after: State) -> list[Event]:
        told = [self._name(after, *event) for event in raw]
        if before is not None:
            told += self._consequences(before, after)
        outcome = after.outcome
        return [*told, events.GameEnded(outcome) if outcome else events.Prompted(after.prompt)]

    def _name(self, state: State, kind: int, *arguments: int) -> Event:
        plan, team, zones = self.plan, self.plan.survivors.names, self.plan.zones.names
        match kind, *arguments:
            case Kind.ANSWERED, id, player, how:
                return events.Answered(None if player == CHANCE else player, str(state.action(id)), bool(how))
            case Kind.ACTIONS_COUNTED, who, *left:
                return events.ActionsCounted(team[who], left[0], free_actions(left))
            case Kind.INVENTORY_CHANGED, who, *cards:
                return events.InventoryChanged(team[who], **inventory(plan, cards[:2], cards[2:]))
            case Kind.DICE_ROLLED, who, weapon, zone, dice, accuracy, hits, *faces:
                name = weapon_name(plan, weapon)
                return events.DiceRolled(team[who], name, zones[zone], dice, accuracy, hits, tuple(faces))
            case Kind.DOOR_CLOSED, door:
                return events.DoorClosed(plan.mission.doors[door].between, queries.standing(state)["locked"][door])
            case Kind.SEAT_CHANGED, who, car, driving:
                if car < 0:
                    return events.SeatChanged(team[who], None, None)
                return events.SeatChanged(team[who], plan.cars.names[car], "driver" if driving else "passenger")
            case Kind.OBJECTIVE_TAKEN, who, place, token:
                objectives = plan.mission.objectives
                return events.ObjectiveTaken(team[who], objectives[place].zone, place, token, objectives[token].color)
            case Kind.SPAWN_NEUTRALIZED, who, spawn:
                return events.SpawnNeutralized(team[who], plan.mission.spawns[spawn].zone, spawn)
        fields = zip(self._types[kind].__struct_fields__, arguments, strict=True)
        event: Event = self._types[kind](*(self._readers.get(field, int)(value) for field, value in fields))
        return event

    def _consequences(self, before: State, after: State) -> Iterator[Event]:
        """Changes in what the core works out from a position, and so does not announce."""
        mission, old, new = self.plan.mission, queries.standing(before), queries.standing(after)
        if old == new:
            return
        for index, door in enumerate(mission.doors):
            if old["locked"][index] > new["locked"][index] and index not in queries.read(after)["open_doors"]:
                yield events.DoorUnlocked(door.between)
        for index, spawn in enumerate(mission.spawns):
            if (new["active_spawns"] & ~old["active_spawns"]) >> index & 1:
                yield events.SpawnStarted(spawn.zone, index)
        if old["danger"] != new["danger"]:
            yield events.DangerChanged(LEVELS[new["danger"]])
        for key, conditions in ("goals", self.plan.goals), ("losses", mission.losses):
            for index, progress in enumerate(read_progress(conditions, new[key])):
                if old[key][index] != new[key][index]:
                    yield events.GoalProgressed(index, key == "losses", progress)
