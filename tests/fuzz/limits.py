"""Games that stand at the stated limits, all at once where they can."""

from support.random_missions import SWITCHES

import zombicide as z
from zombicide import eaten
from zombicide.content import SKILLS, STANDARD

FULL_SUPPLY = {"walker": 250, "runner": 250, "fatty": 250, "abomination": 1}
TEAM = [f"hero{n}" for n in range(12)]
COLORS = ["blue", "green"]


def some_rules(rng):
    return {name: rng.choice(values) for name, values in SWITCHES.items()}


def items(rng):
    """As many as make 64 with the standard ones. The first are the strongest that a file can describe."""
    gun = {"dice": 30, "accuracy": 2, "damage": 9, "range": [0, 250]}
    made = {
        "cannon": {"ranged": gun, "melee": {"dice": 30, "accuracy": 6}, "dual": True, "opens_doors": "loud"},
        "mortar": {"ranged": gun | {"accuracy": 6, "damage": 1, "reloads": True}, "rerolls": ["cannon", "mortar"]},
        "beacon": {"extra_draws": 2, "blocks_wound": True},
        "bomb": {"ranged": {"kills_all": True, "range": [0, 250]}, "made_of": ["beacon", "mortar"]},
    }
    for n in range(64 - len(STANDARD.items) - len(made)):
        attack = {"dice": rng.randint(1, 30), "accuracy": rng.randint(2, 6), "damage": rng.randint(1, 4)}
        ranged = attack | {"range": sorted(rng.sample(range(6), 2)), "picks_targets": rng.random() < 0.3}
        made[f"zz{n}"] = {"dual": True, "pimpmobile": n < 9} | rng.choice([{"melee": attack}, {"ranged": ranged}])
    return made


def zombie_cards(rng):
    def line():
        return {rng.choice(["walker", "runner", "fatty"]): rng.choice([0, 1, 2, 3, 5, 8, 13, 250])}

    def card():
        levels = {level: line() for level in ("blue", "yellow", "orange", "red")}
        return levels | rng.choice([{}, {}, {"manhole": True}, {"red": {"activate": "runner"}}])

    return {str(number): card() for number in range(len(STANDARD.zombie_cards) + 1, 256)}


def team(rng, zones):
    """Twelve survivors of six players. Each has the 32 skills that an entry holds; between them they have all."""
    skills = [skill for skill in SKILLS if skill != "hoard"] * 2
    return [
        {
            "name": name,
            "player": n % 6,
            "zone": rng.choice(zones),
            "xp": rng.choice([0, 6, 65535]),
            "skills": ["hoard", *skills[3 * n : 3 * n + 31]],
            "hands": ["cannon", rng.choice(["cannon", "mortar"])],
            "reserve": rng.choice([["beacon"] * 4, ["beacon", "mortar", "mortar", "goalie_mask"]]),
        }
        for n, name in enumerate(TEAM)
    ]


def _full_box(rng, zones):
    custom = items(rng)
    cards = [name for name in [*STANDARD.items, *custom] if name != "wounded"]
    return {
        "rules": some_rules(rng),
        "supply": FULL_SUPPLY,
        "content": {"items": custom, "zombie_cards": zombie_cards(rng)},
        "decks": {
            "equipment": dict.fromkeys(cards, 4) | {"cannon": 255 - 4 * (len(cards) - 1)},
            "zombie": list(range(1, 256)),
            "top": rng.choices(cards, k=16),
        },
        "survivors": team(rng, zones),
    }


def city(rng):
    """Every count at its limit: zones, doors, cars, objectives, spawns, manholes, items, decks, figures and goals."""
    rows = [[f"z{x}_{y}" for x in range(32)] for y in range(16)]
    zones = [zone for row in rows for zone in row]
    streets = [zone for row in rows[::2] for zone in row]
    near = [zone for row in rows[-4:] for zone in row[-4:]]  # The team starts here, at the highest numbers.
    doors = [
        {"between": [rows[y - 1][x], rows[y][x]]}
        | rng.choice([{}, {"open": True}, {"link": "alarm"}, {"locked_by": rng.choice(COLORS)}])
        for y in range(1, 16, 2)
        for x in range(32)
    ]
    effects = [
        {"kind": "heal"},
        {"kind": "give", "item": "bomb"},
        {"kind": "open_doors", "link": "alarm"},
        {"kind": "place_zombies", "zone": zones[0], **FULL_SUPPLY},
    ]
    openings = [[row[x], row[x + 1]] for row in rows[1::2] for x in range(31) if x % 4 < 3]
    return _full_box(rng, near) | {
        "board": {
            "grid": "\n".join(map(" ".join, rows)),
            "rooms": [zone for row in rows[1::2] for zone in row],
            "openings": openings,
        },
        "doors": doors,
        "cars": [
            {"name": f"car{n}", "kind": ["police", "pimpmobile"][n % 2], "zone": zone, "drivable": True}
            for n, zone in enumerate(zone for zone in near if zone in streets)
        ],
        "objectives": [
            {"zone": near[n % 16], "xp": 65535 * (n == 31), "color": COLORS[n % 2], "face_down": n % 3 > 0}
            | {"effects": rng.sample(effects, 4) if n % 8 == 7 else []}
            for n in range(32)
        ],
        "spawns": [{"zone": zone} for zone in rng.sample(streets, 32)],
        "manholes": [{"zone": zone} for zone in rng.sample(streets, 64)],
        "noise": [{"zone": zones[-1], "tokens": 255}],
        "exits": near[:4],
        "zombie_exits": [zones[1]],
        "goals": [{"kind": "kill", "count": 65535 - n} for n in range(13)]
        + [{"kind": "load_cars", "items": ["beacon", "mortar"], "count": 20}, {"kind": "neutralize_spawns"}]
        + [{"kind": "escape"}],
        "losses": [{"kind": "zombies_leave", "count": 65535 - n} for n in range(16)],
    }


def boulevard(rng):
    """512 zones in a line, nearly all with a zombie: the longest ranges and routes, and very many legal shots."""
    zones = [f"z{x}" for x in range(512)]
    held = zones[:255] + zones[257:]
    zombies = [{"zone": zone, ["walker", "runner", "fatty"][n % 3]: 1} for n, zone in enumerate(held)]
    return _full_box(rng, zones[255:257]) | {"board": {"grid": " ".join(zones)}, "zombies": zombies}


def plaza(rng):
    """One zone that touches the other 511, so that a group can split as many ways as there are targets."""
    zones = [f"z{x}" for x in range(511)]
    zombies = [{"zone": zone, ["walker", "runner", "fatty"][n % 3]: 1} for n, zone in enumerate(zones[12:])]
    return _full_box(rng, zones[:12]) | {
        "board": {"grid": f"{' '.join(zones)}\n{'plaza ' * 511}"},
        "zombies": [*zombies, {"zone": "plaza", "walker": 50, "abomination": 1}],
        "noise": [{"zone": zone, "tokens": 255, "permanent": True} for zone in zones],
    }


def pile_up(rng):
    """A driver beside every figure of the box and the eleven other survivors: one roll of 762 dice."""
    mission = _full_box(rng, ["crowd"])
    del mission["survivors"][0]["zone"]
    mission["survivors"][0] |= {"car": "bus", "seat": "driver"}
    mission["rules"] |= {"run_over": "priority"}
    for survivor in mission["survivors"]:
        survivor["skills"] = [skill for skill in survivor["skills"] if skill != "low_profile"]
    return mission | {
        "board": {"grid": "depot crowd"},
        "cars": [{"name": "bus", "kind": "police", "zone": "depot", "drivable": True}],
        "zombies": [{"zone": "crowd", **FULL_SUPPLY}],
    }


MISSIONS = {make.__name__: make for make in (city, boulevard, plaza, pile_up)}


def board_game(name, rng, **options):
    return z.Game(z.Mission.from_dict(MISSIONS[name](rng)), **options)


def swag(rng, most):
    """A card with any of the effects. Its values go up to ``most``."""
    card = {key: rng.randint(0, most) for key in ("cost", "fight", "flee")} | {"draw": rng.choice([0, 0, 1, 6])}
    card["fight"] += not (card["fight"] or card["flee"])
    tag = f"tag{rng.randrange(16)}"
    effects = {
        "scavenge": rng.randint(-most, most),
        "protect": rng.randint(1, 10),
        "steal": True,
        "horde": rng.choice(["discard_oldest", "discard_newest", "reverse", "reveal"]),
        "price": rng.choice([{"lose": True}, {"discard": rng.randint(1, 3)}]),
        "bonus": {"to": rng.choice(["fight", "flee", "scavenge"]), "amount": rng.randint(1, 10), "tag": tag},
    }
    return card | {"tags": [tag], "copies": 20} | {key: effects[key] for key in rng.sample(list(effects), 2)}


def card_game(rng, **options):
    """Four players, all 32 piles of 20 cards, decks of 30, and the most zombies."""
    most = rng.choice([3, 8, 30])
    cards = {
        "swag": {f"card{n}": swag(rng, most) for n in range(32)},
        "starting_deck": rng.choice([{"card31": 30}, {f"card{n}": 1 for n in range(30)}]),
        "zombies": {str(level): {"copies": 15, "attrition": rng.randint(1, 9)} for level in (1, 2, 4, 6, 8)},
    }
    return eaten.Game(4, cards=eaten.Cards.from_dict(cards), swag_piles=list(cards["swag"]), **options)
