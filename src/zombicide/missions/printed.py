"""Joins the doors, objectives and crates that tiles print with those that a mission lists."""

from collections.abc import Collection
from typing import Any

from msgspec import structs

from zombicide._files import Problems
from zombicide.missions.format import Door, MissionFile, Objective
from zombicide.missions.maps import CellMap

KINDS = ("doors", "objectives", "crates")


def with_printed(file: MissionFile, cell_map: CellMap, problems: Problems) -> MissionFile:
    """The file with all three lists complete. Its own entries come first, so they keep their numbers."""
    lists: dict[str, Any] = {}
    for kind in KINDS:
        own, printed = getattr(file, kind), getattr(cell_map, kind)
        unwanted = [_place(each) for each in getattr(file.printed, f"without_{kind}")]
        for number, place in enumerate(unwanted):
            if place not in map(_place, printed):
                where = ("between " if kind == "doors" else "in ") + " and ".join(f"'{zone}'" for zone in place)
                problems.add(f"printed.without_{kind}[{number}]", f"the tiles print no {kind[:-1]} {where}")
        if own is not None and not (unwanted or kind in file.printed.keep):
            printed = ()
        replaced = [] if kind == "crates" else [_place(each) for each in own or ()]
        lists[kind] = (*(own or ()), *(each for each in printed if _place(each) not in unwanted + replaced))
    return structs.replace(file, **lists)


def _place(thing: Door | Objective | str | Collection[str]) -> tuple[str, ...]:
    zones = thing.between if isinstance(thing, Door) else thing.zone if isinstance(thing, Objective) else thing
    return (zones,) if isinstance(zones, str) else tuple(sorted(zones))
