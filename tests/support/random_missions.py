"""Random missions that are small, crowded and short of everything, so that rare rules come up often."""

import random

from support.slow_map import SOLID, SlowMap

from zombicide.content import LEVELS, PACKS, pack

ROSTER = ["amy", "doug", "josh", "ned", "phil", "wanda"]
WEAPONS = [
    "baseball_bat", "chainsaw", "crowbar", "fire_axe", "katana", "machete", "pan", "pistol", "rifle", "sniper_rifle",
    "sawed_off", "shotgun", "sub_mg", "evil_twins", "mas_shotgun", "molotov",
]  # fmt: skip
GEAR = [
    "rice", "canned_food", "water", "flashlight", "gasoline", "glass_bottles", "goalie_mask", "scope", "light_ammo",
    "heavy_ammo",
]  # fmt: skip
NEVER_DISCARDED = {"wounded", "pan", "molotov", "evil_twins", "mas_shotgun"}
SKILLS = [
    "extra_action", "free_move", "free_search", "free_combat", "free_melee", "free_ranged", "extra_die_melee",
    "extra_die_ranged", "extra_die_combat", "roll_bonus_melee", "roll_bonus_ranged", "roll_bonus_combat",
    "extra_damage_melee", "extra_damage_ranged", "extra_range", "two_zones_per_move", "extra_zone_per_move",
    "slippery", "reroll_per_turn", "lucky", "ambidextrous", "gunslinger", "swordmaster", "trick_shot", "sniper",
    "tough", "medic", "born_leader", "destiny", "matching_set", "hoard", "hold_your_nose", "is_that_all_youve_got",
    "lock_it_down", "loud", "ninja", "two_cocktails", "starts_with_pistol", "starts_with_katana",
]  # fmt: skip
SWITCHES = {
    "danger_xp": [[7, 19, 44], [7, 19, 43], [1, 2, 3], [2, 5, 9]],
    "abomination_devours": [True, False],
    "abomination_hits": [1, 2, 5],
    "paired_weapons": ["any", "dual"],
    "run_over": ["each", "priority"],
    "sight_from_rooms": ["adjacent", "street"],
    "police_aaahh": [True, False],
    "spawn_order": ["listed", "chosen"],
    "shortage": ["action", "activation"],
}
FULL_SUPPLY = {"walker": 40, "runner": 16, "fatty": 8, "abomination": 1}

LATER_SKILLS = [
    "toxic_immunity", "break_in", "point_blank", "shove", "low_profile", "reaper_melee", "reaper_ranged",
    "reaper_combat", "scavenger", "free_reload", "super_strength", "extra_damage_combat",
]  # fmt: skip
HOUSE_RULES = {
    "friendly_fire": ["first", "misses", "none"],
    "split_adds_figures": [True, False],
    "wounds_to_die": [1, 2, 3, 5, 5],
}


def random_mission(rng: random.Random) -> dict:
    """A valid argument for ``Mission.from_dict``, with a fixed team. The same generator state gives the same one."""
    mission = random_map(rng, size=rng.choice([3, 4, 5]))
    layout = SlowMap.of(mission)
    zones, streets = layout.zones, [zone for zone in layout.zones if zone not in layout.rooms]
    start = rng.choice(zones)
    cars = [
        {"name": name, "kind": rng.choice(["police", "pimpmobile"]), "zone": zone, "drivable": rng.random() < 0.8}
        for name, zone in zip(["van", "cab", "bus"], some(rng, streets, 3), strict=False)
    ]
    team = _team(rng, zones, start, cars)
    zombies = _zombies(rng, zones)
    objectives = [{"zone": rng.choice(zones), "xp": rng.choice([0, 5, 5, 20])} for _ in range(rng.randint(0, 4))]
    exits = some(rng, zones, 2)
    goals = [{"kind": "take_objectives"}] if objectives and rng.random() < 0.6 else []
    if exits and rng.random() < 0.6:
        goals.append({"kind": "escape", "survivors": rng.choice(["living", "all", rng.randint(1, len(team))])})
    rng.shuffle(goals)
    return mission | {
        "name": "Random",
        "rules": {name: rng.choice(values) for name, values in SWITCHES.items() if rng.random() < 0.7},
        "start": start,
        "survivors": team,
        "cars": cars,
        "zombies": zombies,
        "supply": _supply(rng, zombies),
        "decks": _decks(rng),
        "objectives": objectives,
        "exits": exits,
        "goals": goals,
        "spawns": [{"zone": zone} for zone in some(rng, zones, 3)],
        "noise": [{"zone": zone, "tokens": rng.randint(1, 3)} for zone in some(rng, zones, 2)],
        "manholes": [
            {"zone": zone} | ({"tile": sorted({zone, *some(rng, zones, 5)})} if rng.random() < 0.7 else {})
            for zone in some(rng, zones, 3)
        ],
    }


def random_map(rng: random.Random, size: int = 5) -> dict:
    """The ``board`` and ``doors`` of a mission: odd shapes, holes, walls, rooms, and parts that cannot be reached."""
    cells = _cells(rng, rng.randint(2, size + 1), rng.randint(1, size))
    layout = SlowMap(cells)
    share = rng.choice([0.1, 0.35, 0.6])
    rooms = [zone for zone in layout.zones if rng.random() < share]
    openings, walls, doors = [], [], []
    for between in ([a, b] for a in layout.zones for b in layout.touching[a] if a < b):
        indoors, luck = sum(zone in rooms for zone in between), rng.random()
        if luck < (0.08, 0.55, 0.25)[indoors]:
            doors.append({"between": between, "open": rng.random() < 0.35})
        elif luck > (0.88, 0.92, 0.45)[indoors]:
            (openings if indoors else walls).append(between)
    grid = "\n".join(" ".join(row) for row in cells)
    return {"board": {"grid": grid, "rooms": rooms, "openings": openings, "walls": walls}, "doors": doors}


def some(rng, things, most):
    return rng.sample(things, rng.randint(0, min(most, len(things))))


def _cells(rng, width, height):
    """Zones are grown a cell at a time, so each is in one piece. Their names say nothing about board order."""
    free = [(x, y) for y in range(height) for x in range(width)]
    rng.shuffle(free)
    labels, spread = {}, rng.choice([0, 0.4, 0.75])
    while free:
        blob = [free.pop()]
        while rng.random() < spread:
            edge = [(x, y) for x, y in free if any(abs(x - u) + abs(y - v) == 1 for u, v in blob)]
            if edge:
                blob.append(rng.choice(edge))
                free.remove(blob[-1])
        solid = labels and len(blob) < 3 and rng.random() < 0.12
        labels |= dict.fromkeys(blob, SOLID if solid else f"z{len(labels)}")
    return [[labels[x, y] for x in range(width)] for y in range(height)]


def _team(rng, zones, start, cars):
    names = rng.sample([*ROSTER, "kim", "lou"], rng.randint(1, 6))
    players = rng.randint(1, len(names))
    seats = [(car["name"], seat) for car in cars for seat in ("driver", "driver", "passenger")]
    team = []
    for index, name in enumerate(names):
        entry = {"name": name, "player": index if index < players else rng.randrange(players)}
        if seats and rng.random() < 0.2:
            entry["car"], entry["seat"] = taken = rng.choice(seats)
            seats = [seat for seat in seats if seat != taken]
        else:
            entry["zone"] = start if rng.random() < 0.6 else rng.choice(zones)
        if rng.random() < 0.6:
            entry["xp"] = rng.choice([3, 6, 7, 17, 18, 19, 41, 42, 43, 50])
        if rng.random() < 0.7:
            entry["skills"] = some(rng, SKILLS, rng.choice([3, 8, 16]))
        if rng.random() < 0.75:
            entry |= _cards(rng)
        team.append(entry)
    return team


def _cards(rng):
    hands = rng.choices(WEAPONS, k=rng.choice([0, 1, 2, 2, 2]))
    if len(hands) == 2 and rng.random() < 0.35:
        hands[1] = hands[0]
    reserve = some(rng, GEAR * 2 + WEAPONS, 3)
    if rng.random() < 0.2:
        reserve = reserve[:1] + rng.choice([["gasoline", "glass_bottles"], ["rifle", "scope"]])
    if rng.random() < 0.15:
        slots = rng.choice([hands, reserve])
        slots[-1:] = ["wounded"]
    return {"hands": hands, "reserve": reserve}


def _zombies(rng, zones):
    groups = [
        {"zone": zone, "walker": rng.randint(0, 3), "runner": rng.choice([0, 0, 1, 2]), "fatty": rng.choice([0, 0, 1])}
        for zone in some(rng, zones, 4)
    ]
    if groups and rng.random() < 0.3:
        groups[0]["abomination"] = 1
    return groups


def _supply(rng, zombies):
    if rng.random() < 0.4:
        return dict(FULL_SUPPLY)
    spare = {"walker": 6, "runner": 3, "fatty": 2, "abomination": 1}
    placed = {kind: sum(group.get(kind, 0) for group in zombies) for kind in spare}
    return {kind: min(FULL_SUPPLY[kind], placed[kind] + rng.randint(0, spare[kind])) for kind in spare}


def _decks(rng):
    decks = {}
    if rng.random() < 0.6:
        cards = [name for name in [*WEAPONS, *GEAR] if name not in NEVER_DISCARDED and name != "sniper_rifle"]
        names = [*some(rng, cards, 5), rng.choice(["aaahh", "aaahh", "water"])]
        decks["equipment"] = {name: rng.randint(1, 3) for name in names}
    if rng.random() < 0.6:
        decks["zombie"] = sorted({rng.randint(1, 42), *some(rng, range(1, 37), 4), *some(rng, range(36, 43), 3)})
    return decks


def random_mixed_mission(rng: random.Random) -> dict:
    """As :func:`random_mission`, with packs, house rules, and types, skills and items of its own."""
    mission = random_mission(rng)
    zones, packs = SlowMap.of(mission).zones, some(rng, PACKS, rng.choice([1, 2, 5]))
    own = rng.sample(["brute", "ghoul", "hound", "imp", "wisp"], rng.randint(1, 5))
    names = [*FULL_SUPPLY, *(name for each in packs for name in pack(each).zombies), *own]
    types = {name: _zombie_type(rng, name, names, names[: names.index(name)]) for name in own}
    if rng.random() < 0.2:
        redefined = rng.choice(list(FULL_SUPPLY))
        types[redefined] = _zombie_type(rng, redefined, names, [])
    common = [*own, *own, "abomination", *names]
    cards = {str(number): _zombie_card(rng, common) for number in range(300, 300 + rng.randint(1, 4))}
    pack_cards = [number for each in packs for number in pack(each).zombie_cards]
    mission["decks"]["zombie"] = [*map(int, cards), *some(rng, range(1, 43), 3), *some(rng, pack_cards, 5)]
    for zone in some(rng, zones, 3) + [each["zone"] for each in some(rng, mission["survivors"], 2) if "zone" in each]:
        mission["zombies"].append({"zone": zone} | _figures(rng, common, 3))
    for name, zombie in types.items():
        if zombie.get("converts"):  # Left to chance, it would seldom meet a type that it converts.
            mission["zombies"].append({"zone": rng.choice(zones), name: 1} | _figures(rng, [*zombie["converts"]], 2))
    for objective in some(rng, mission["objectives"], 2):
        objective["effects"] = [{"kind": "place_zombies", "zone": rng.choice(zones)} | _figures(rng, common, 2)]
    placed = {name: sum(group.get(name, 0) for group in mission["zombies"]) for name in names}
    mission["supply"] = {name: count + rng.choice([0, 1, 3, 8, 20]) for name, count in placed.items()}
    if rng.random() < 0.2 and mission["supply"][prey := rng.choice(own)]:
        mission["goals"].insert(0, {"kind": "kill", "zombie": prey, "count": rng.randint(1, 6)})
    if rng.random() < 0.15:
        mission["zombie_exits"] = [rng.choice(zones)]
    mission["rules"] |= {name: rng.choice(values) for name, values in HOUSE_RULES.items() if rng.random() < 0.8}
    content = {"zombies": types, "zombie_cards": cards} | _own_skills_and_items(rng)
    _hand_out(rng, mission, content, [name for each in packs for name in pack(each).items])
    return mission | {"packs": packs, "content": content}


def _figures(rng, names, most):
    return {name: rng.randint(1, 3) for name in rng.choices(names, k=rng.randint(1, most))}


def _zombie_type(rng, name, names, earlier):
    """It brings only ``earlier`` types, so that escorts and substitutes make no loop."""
    others = [each for each in names if each != name]
    keys = {
        "actions": rng.randint(1, 4),
        "min_damage": rng.randint(1, 3),
        "xp": rng.choice([0, 2, 7]),
        "rank": rng.randint(1, 12),
        "splits": False,
        "immune": some(rng, ["melee", "ranged", "car"], 2),
        "spray": rng.randint(1, 2),
        "leaves": rng.choice([name, *names[-5:], *FULL_SUPPLY]),
        "speed": rng.choice([0, 2, 2, 3]),
        "converts": {each: rng.choice([n for n in names if n != each]) for each in some(rng, others, 4)},
    }
    if earlier:
        keys |= {"escort": _figures(rng, earlier, 2), "substitute": rng.choice(earlier)}
    return {key: value for key, value in keys.items() if rng.random() < 0.35}


def _zombie_card(rng, names):
    def line():
        return _figures(rng, names, 2) | ({"activate": rng.choice(names)} if rng.random() < 0.3 else {})

    return {level: line() for level in LEVELS} | {"manhole": rng.random() < 0.15}


def _own_skills_and_items(rng):
    plain = [skill for skill in SKILLS if not skill.startswith("starts_with")] + LATER_SKILLS
    skills = {
        "famous": {},
        "brawler": {"like": some(rng, plain, 4)},
        "veteran": {"like": ["brawler", *some(rng, plain, 2)]},
    }
    offer = [*skills, *LATER_SKILLS, "hoard", "extra_action", "free_move"]
    items = {
        "charm": {"deck": 3, "gives": rng.sample(offer, 3)},
        "satchel": {"deck": 3, "gives": ["hoard", *some(rng, plain, 1)]},
        "spear": {"deck": 2, "melee": {"dice": 4, "damage": rng.randint(1, 3)}, "gives": some(rng, plain, 2)},
    }
    survivors = {
        name: {"yellow": rng.choice(offer)} | {level: some(rng, offer, 3) for level in ("blue", "orange", "red")}
        for name in ("kim", "lou", "amy")
    }
    return {"skills": skills, "items": items, "survivors": survivors}


def _hand_out(rng, mission, content, pack_items):
    items = [*content["items"], *content["items"], *pack_items]
    if "equipment" in mission["decks"]:
        mission["decks"]["equipment"] |= dict.fromkeys(content["items"], 2)
    for survivor in mission["survivors"]:
        if "skills" in survivor:
            survivor["skills"] += some(rng, [*LATER_SKILLS, *content["skills"]], 6)
        for slots in (survivor[key] for key in ("hands", "reserve") if survivor.get(key)):
            if rng.random() < 0.4 or (slots[-1] == "wounded" and mission["rules"].get("wounds_to_die") == 1):
                slots[-1] = rng.choice(items)
