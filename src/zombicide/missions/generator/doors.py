"""Doors, passages and locks."""

from zombicide.content.limits import MAX_EFFECTS
from zombicide.missions.generator.draft import Draft, Entry, Length, is_locked
from zombicide.missions.generator.layout import Pair, distances


def place_doors(draft: Draft) -> None:
    """The printed doors, and enough to reach every zone. Tiles that print none get some more."""
    layout, draws = draft.layout, draft.draws
    # Doors onto a street come first, so that two buildings share one only where nothing else joins them.
    doorways = sorted(draws.shuffled(layout.doorways), key=lambda pair: all(map(layout.is_room, pair)))
    doorways = [*layout.doors, *(pair for pair in doorways if {pair, pair[::-1]}.isdisjoint(layout.doors))]
    group = {zone: layout.region[zone][0] for zone in layout.zones}
    extra, left_open = draws.pick((0, 6, 12, 20)), draws.weighted({0: 6, 15: 3, 50: 1})
    has_door: set[str] = set()

    def add(pair: Pair) -> None:
        door = draft.add("doors", between=list(pair))
        has_door.update(filter(layout.is_room, pair))
        if draws.chance(left_open):
            door["open"] = True

    spare = []
    for one, other in doorways:
        if (old := group[one]) == (new := group[other]):
            spare.append((one, other))
        else:
            group = {zone: new if each == old else each for zone, each in group.items()}
            add((one, other))
    for pair in spare:
        if pair in layout.doors if layout.doors else has_door.isdisjoint(pair) and draws.chance(extra):
            add(pair)
    if len(layout.buildings) > 1 and draws.chance(6):
        one, other = (draws.pick(building) for building in draws.some(layout.buildings, 2))
        if (one, other) not in layout.borders and (other, one) not in layout.borders:
            draft.keys["board"]["passages"] = [[one, other]]
    draft.distance = distances(draft.ways(), draft.starts)


def place_locks(draft: Draft) -> None:
    """Locks up to two buildings that the team must enter. Each key lies before all the locks placed so far."""
    if draft.draws.chance(draft.by_length(0, 18, 32, 45)):
        for _ in range(2 if draft.length >= Length.MEDIUM and draft.draws.chance(35) else 1):
            _lock_building(draft)
    plain = [door for door in draft.lists["doors"] if list(door) == ["between"]]
    if len(plain) >= 3 and draft.draws.chance(7):
        for door in draft.draws.some(plain, draft.draws.between(2, 3)):
            door["link"] = "wired"
        draft.briefing.append("Some doors are wired to open together.")


def _lock_building(draft: Draft) -> None:
    for building in draft.draws.shuffled(draft.layout.buildings):
        doors = [door for door in draft.lists["doors"] if any(zone in building for zone in door["between"])]
        if not any(zone in building for zone in draft.targets) or any(is_locked(d) or "open" in d for d in doors):
            continue
        for door in doors:
            door["locked"] = True
        outside = draft.before_locks()
        for door in doors:
            del door["locked"]
        if building[0] not in outside and all(zone in outside for zone in draft.starts) and draft.away(outside):
            _lock(draft, doors, outside)
            return


def _lock(draft: Draft, doors: list[Entry], outside: list[str]) -> None:
    draws = draft.draws
    if draft.has_triggers and len(doors) < MAX_EFFECTS and draws.chance(30):
        number = draws.between(3, 6)
        moments: list[tuple[Entry, str]] = [({"kind": "round", "number": number}, f"in round {number}")]
        # Kills and XP need zombies outside the lock. A fixed team is left out, since it may start at yellow.
        if draft.zones_of("spawns")[0] in outside and not draft.lists["survivors"]:
            moments.append(({"kind": "kill", "count": number}, f"after {number} kills"))
            moments.append(({"kind": "reach_danger", "level": "yellow"}, "at the yellow level"))
        when, words = draws.pick(moments)
        draft.extra_rounds += number
        for door in doors:
            door["locked"] = True
        unlock = ({"kind": "set_door", "between": door["between"], "locked": False} for door in doors)
        draft.add_trigger(when, "A lock clicks open.", *unlock)
        draft.briefing.append(f"One building unlocks {words}.")
        return
    free = [token for token in draft.lists["objectives"] if token["zone"] in outside and "color" not in token]
    key = draws.pick(free) if free else draft.add("objectives", zone=draft.target(outside))
    key["color"] = color = draft.new_color()
    if draws.chance(22):
        for door in doors:
            door |= {"locked": True, "link": color}
        key.setdefault("effects", []).append({"kind": "open_doors", "link": color})
        draft.briefing.append(f"The {color} objective is a switch that opens a building.")
    else:
        for door in doors:
            door["locked_by"] = color
        draft.briefing.append(f"The {color} objective unlocks the {color} doors.")
