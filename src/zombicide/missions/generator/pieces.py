"""What stands on the board whatever the goals are: objectives, spawn zones, cars and zombies."""

from zombicide.content.limits import MAX_CARS, MAX_CRATES
from zombicide.content.packs import pack
from zombicide.missions.generator.draft import SUPPLIES, Draft, Entry, Length
from zombicide.missions.generator.layout import distances


def add_car(draft: Draft, zone: str, *, drivable: bool) -> None:
    kind = draft.draws.pick(("police", "pimpmobile" if draft.layout.edition == 1 else "muscle"))
    number = 1 + sum(car["kind"] == kind for car in draft.lists["cars"])
    draft.add("cars", name=kind if number == 1 else f"{kind}_{number}", kind=kind, zone=zone, drivable=drivable)


def place_cars(draft: Draft) -> None:
    draws = draft.draws
    drivable = draws.pick((0, 0, 50, 100, 100))
    count = draws.weighted({0: 45, 1: 22, 2: 21, 3: 8, 4: 4}) - len(draft.lists["cars"])
    free = [street for street in draft.layout.streets if street not in draft.zones_of("cars")]
    for zone in draws.some(free, max(0, min(count, len(free) // 3))):
        add_car(draft, zone, drivable=draws.chance(drivable))


def place_crates(draft: Draft) -> None:
    """Most of those that the tiles print, and some in muscle cars, unless a goal has placed its own."""
    draws, printed = draft.draws, draft.layout.crates
    if printed and not draft.lists["crates"]:
        kept = draws.some(printed, min(len(printed) * draws.pick((1, 2, 2)) // 2, MAX_CRATES - MAX_CARS))
        draft.lists["crates"] = [room for room in printed if room in kept]
        for car in draft.lists["cars"]:
            car["crate"] = car["kind"] == "muscle" and draws.chance(60)


def place_companion(draft: Draft) -> None:
    """An objective may bring one. A companion who began on the board could be killed before anyone came."""
    draws, tokens = draft.draws, draft.lists["objectives"]
    if draft.layout.edition == 1 or draft.smallest_team == 1 or not (tokens and draws.chance(20)):
        return
    taken = [survivor["name"] for survivor in draft.lists["survivors"]]
    taken += [name for goal in draft.lists["goals"] for name in goal.get("named", ())]
    companion = draft.add(
        "companions", name=draws.pick([name for name in draft.content.survivors if name not in taken])
    )
    draws.pick(tokens).setdefault("effects", []).append({"kind": "recruit", "survivor": companion["name"]})
    draft.briefing.append("One objective is a companion, who must not be wounded.")


def place_spare_objectives(draft: Draft) -> None:
    """Objectives that no goal asks for, and that are worth their XP."""
    if not draft.lists["objectives"] and draft.draws.chance(40):
        for zone in draft.draws.some(draft.away(draft.layout.rooms), draft.draws.between(1, 4)):
            draft.add("objectives", zone=zone)


def finish_objectives(draft: Draft) -> None:
    """Gives rewards, and turns tokens face down. The locks must be in place."""
    draws, tokens = draft.draws, draft.lists["objectives"]
    xp = 5 if draft.has_goal("reach_danger") else draws.weighted({5: 85, 0: 4, 3: 6, 10: 5})
    rewarded = draws.weighted({0: 60, 35: 30, 100: 10})
    for token in tokens:
        token["xp"] = xp
        if draft.smallest_team == 1 and draws.chance(80):
            token.setdefault("effects", []).append({"kind": "recruit", "random": draws.chance(50)})
        elif draws.chance(rewarded):
            token.setdefault("effects", []).append(_reward(draft))
    if draws.chance(50 if any("color" in token or "effects" in token for token in tokens) else 8):
        # A key must not be shuffled to a place behind its own lock.
        outside = draft.before_locks()
        before = [token for token in tokens if token["zone"] in outside]
        behind = [token for token in tokens if token["zone"] not in outside and "color" not in token]
        for token in before if len(before) > 1 else ():
            token["face_down"] = True
        for token in behind if len(behind) > 1 else ():
            token |= {"face_down": True, "pool": "locked_in"}


def _reward(draft: Draft) -> Entry:
    draws = draft.draws
    sort = draws.weighted({"weapon": 45, "item": 20, "heal": 17, "xp": 8, "zombies": 10})
    if sort == "heal":
        return {"kind": "heal"}
    if sort == "xp":
        return {"kind": "gain_xp", "xp": draws.between(2, 5)}
    if sort == "zombies":
        return {"kind": "place_zombies", "zone": draws.pick(draft.zones_of("spawns")), "walker": draws.between(1, 3)}
    others = draft.in_box("molotov", "goalie_mask", "flashlight", *SUPPLIES)
    item = draft.weapon() if sort == "weapon" else draws.pick(others)
    return {"kind": "give", "item": item}


def _place_nests(draft: Draft) -> bool:
    """Spawn zones inside buildings that are already full of zombies. False if there is no such building."""
    draws = draft.draws
    buildings = [rooms for rooms in draft.layout.buildings if set(rooms).isdisjoint(draft.starts)]
    for rooms in draws.some(buildings, draws.between(2, 3)):
        draft.add("spawns", zone=draft.target(rooms))
        for room in draws.some(rooms, draws.between(1, 5)):
            draft.place_zombies(room, "walker", draws.between(1, 3))
        if draws.chance(70):
            draft.lists["explored"] += rooms
            for door in draft.lists["doors"]:
                if not set(rooms).isdisjoint(door["between"]) and draws.chance(70):
                    door["open"] = True
    return bool(buildings)


def place_spawns(draft: Draft) -> None:
    draws, layout = draft.draws, draft.layout
    count = draws.weighted(
        draft.by_length(
            {1: 6, 2: 3, 3: 1},
            {1: 3, 2: 5, 3: 4, 4: 2, 5: 1},
            {1: 2, 2: 6, 3: 7, 4: 5, 5: 2, 6: 1},
            {1: 1, 2: 6, 3: 7, 4: 5, 5: 2, 6: 1},
            {2: 1, 3: 5, 4: 10, 5: 3, 6: 1},
        )
    )
    count = min(count, 1 + len(layout.zones) // draft.by_length(7, 7, 7, 7, 5))
    must_visit = draft.has_goal("neutralize_spawns")
    if must_visit or draft.has_goal("clear_zombies"):
        count = min(count, draft.by_length(1, 2, 3, 4))
    if must_visit and draft.length is Length.FULL and draws.chance(55) and _place_nests(draft):
        return
    near, ways = draws.pick((0, 0, 25, 60)), draft.ways()
    for number in range(count):
        # The first must be able to reach the team, or nothing might ever come.
        if number == 0:
            zones = [street for street in layout.main_streets if street in layout.outskirts]
        else:
            zones = layout.outskirts if draws.chance(84) else draws.pick((layout.streets, layout.rooms))
        taken = (*draft.starts, *draft.zones_of("spawns"))
        free = [zone for zone in zones if zone not in taken] or [zone for zone in layout.zones if zone not in taken]
        farthest = min(12, max(draft.distance[zone] for zone in free))
        if must_visit:
            zone = draft.target(free, far=True)
        elif draws.chance(near):
            zone = draft.nearest(free, draws.between(2, 3))
        else:
            far = [zone for zone in free if 2 * draft.distance[zone] >= farthest]
            # Of a few, the one farthest from the other spawn zones, so that zombies come from several sides.
            apart = distances(ways, draft.zones_of("spawns"))
            zone = max(draws.some(far, 3), key=lambda zone: apart.get(zone, 0))
        draft.add("spawns", zone=zone)


def make_spawns_dormant(draft: Draft) -> None:
    """Some of the spawn zones after the first wait for an objective."""
    draws, spawns, tokens = draft.draws, draft.lists["spawns"], draft.lists["objectives"]
    if tokens and len(spawns) > 1 and draws.chance(12 * len(spawns)):
        for spawn in spawns[-draws.between(1, min(2, len(spawns) // 2)) :]:
            token = draws.pick(tokens)
            spawn["started_by"] = token["color"] = token.get("color") or draft.new_color()
            draft.briefing.append(f"The {token['color']} objective starts the spawn zone in {spawn['zone']}.")


def place_zombies(draft: Draft) -> None:
    draws, layout = draft.draws, draft.layout
    sort = draws.weighted({"none": 55, "groups": 33, "rooms": 7, "abomination": draft.by_length(0, 2, 4, 5)})
    zones = [zone for zone in layout.zones if draft.distance[zone] >= 2]
    if sort == "groups":
        for zone in draws.some(zones, draft.count((1, 2), (1, 3), (2, 5), (2, 6))):
            zombie = draft.zombie_type()
            draft.place_zombies(zone, zombie, draws.between(1, 3 if zombie == "walker" else 2))
    elif sort == "rooms":
        rooms = draws.some(filter(layout.is_room, zones), 20)
        for room in rooms:
            draft.place_zombies(room, "walker", 1)
        if draws.chance(50):
            draft.lists["explored"] = list(layout.rooms)
    elif sort == "abomination" and zones:
        draft.place_zombies(draft.nearest(zones, 10), draft.abomination(), 1)


def choose_decks(draft: Draft) -> None:
    draws, layout = draft.draws, draft.layout
    if draws.chance(draft.by_length(30, 12, 6, 4, 0)):
        # The first cards have no Abomination and no extra activation. Only the first edition has the manhole card 41.
        numbers = list(range(1, draws.pick((4, 12, 24 if layout.edition == 1 else 16)) + 1))
        numbers += [41] * (draws.chance(50) and layout.edition == 1)
        numbers += [number for name in draft.packs for number in pack(name).zombie_cards]
        draft.keys.setdefault("decks", {})["zombie"] = numbers
    if len(layout.rooms) >= 6 and draws.chance(12):
        room = draws.pick(layout.rooms)
        if draws.chance(40):
            draft.lists["no_search"] = [room]
        else:
            weapons = [draft.weapon() for _ in range(draws.between(2, 5))]
            draft.add("zone_decks", zones=[room], equipment={name: weapons.count(name) for name in weapons})
            draft.briefing.append(f"There are weapons in {room}.")
    if draft.length > Length.TINY and draws.chance(4):
        spawn = draws.pick(draft.zones_of("spawns"))
        draft.add("zone_decks", zones=[spawn], zombie=draws.some(range(1, 36), draws.between(3, 8)))
