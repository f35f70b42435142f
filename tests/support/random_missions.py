"""Random missions that are small, crowded and short of everything, so that rare rules come up often."""

import random

from support.slow_map import SOLID, SlowMap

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
