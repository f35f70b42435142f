"""Checks the names in effects and conditions that the reader cannot: survivors, cars, doors and links."""

from collections.abc import Collection, Iterator

from zombicide._util.names import unknown
from zombicide.missions import effects
from zombicide.missions.goals import Piece
from zombicide.missions.scenario import Scenario
from zombicide.missions.scenario import effects as all_effects
from zombicide.missions.script_checks import wrong_names


def door_between(mission: Scenario, between: tuple[str, str]) -> int | None:
    """Its index, whichever zone is named first."""
    return next((n for n, door in enumerate(mission.doors) if sorted(door.between) == sorted(between)), None)


def is_lockable(mission: Scenario, door: int) -> bool:
    """Whether it starts locked, or one of the mission's effects locks it."""
    locked = [each.between for each in all_effects(mission) if isinstance(each, effects.SetDoor) and each.locked]
    between = sorted(mission.doors[door].between)
    return mission.doors[door].locked or any(each is None or sorted(each) == between for each in locked)


def wrong_references(mission: Scenario, piece: Piece, survivors: Collection[str]) -> Iterator[str]:
    known = {
        "survivor": ("survivor", survivors),
        "car": ("car", [car.name for car in mission.cars]),
        "link": ("door link", dict.fromkeys(door.link for door in mission.doors if door.link)),
    }
    for key, (what, names) in known.items():
        if (name := getattr(piece, key, None)) and name not in names:
            yield unknown(what, name, names)
    yield from (unknown("survivor", name, survivors) for name in getattr(piece, "named", ()) if name not in survivors)
    if (between := getattr(piece, "between", None)) and door_between(mission, between) is None:
        yield f"there is no door between '{between[0]}' and '{between[1]}'"
    yield from wrong_names(mission, piece)
    zones = mission.board.zones
    match piece:
        case effects.PlaceCar(zone=zone) if (
            zone in zones and zones[zone].kind == "room" and zone not in mission.garages
        ):
            yield f"'{zone}' is a room, and cars keep to the streets"
        case effects.SetSpawn(zone) if (
            zone in zones
            and all(spawn.zone != zone for spawn in mission.spawns)
            and not any(isinstance(each, effects.MoveSpawn) for each in all_effects(mission))
        ):
            yield f"'{zone}' is no spawn zone; a mission can list one that starts with active = false"
        case effects.SetDoor(tuple(between), locked=False) if (door := door_between(mission, between)) is not None:
            if (color := mission.doors[door].locked_by) and not is_lockable(mission, door):
                yield f"this door is locked_by {color}; an effect unlocks only a door that has locked = true"
        case effects.UseAction(name) if name not in (own := [action.name for action in mission.actions]):
            yield unknown("action", name, own)
        case effects.FireTrigger(index) if index >= len(mission.triggers):
            yield f"there is no trigger {index}; the mission has {len(mission.triggers)}, counted from 0"
