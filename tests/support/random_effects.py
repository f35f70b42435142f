"""Random effects, for edits and for missions with triggers, zone decks, passages and cards in zones."""

import random

from support.random_missions import FULL_SUPPLY, GEAR, ROSTER, WEAPONS, random_mission, random_mixed_mission, some
from support.slow_map import SlowMap

import zombicide as z

ITEMS = ["rice", "water", "pistol", "sawed_off", "molotov", "goalie_mask", "gasoline", "flashlight"]
TEXTS = ["A bell rings.", "<b>& {0} %s", "警报", 'two\nlines with """ and \\']
LEVELS = ["yellow", "orange", "red"]


class Names:
    """What effects can name in a mission, given as plain data."""

    def __init__(self, mission):
        layout = SlowMap.of(mission)
        self.zones = layout.zones
        self.streets = [zone for zone in layout.zones if zone not in layout.rooms]
        self.team = [each["name"] for each in mission["survivors"]]
        self.recruits = [name for name in ROSTER if name not in self.team]
        self.cars = [car["name"] for car in mission["cars"]]
        self.doors = [list(door["between"]) for door in mission["doors"]]
        self.spawns = [spawn["zone"] for spawn in mission["spawns"]]
        self.links = [door["link"] for door in mission["doors"] if "link" in door]
        self.types = [name for name, count in mission["supply"].items() if count] or list(FULL_SUPPLY)


def maybe(rng, share=0.5, **keys):
    return {key: value for key, value in keys.items() if rng.random() < share}


def random_effect(rng, names, must_name=False):
    """One that a mission can hold. It need not be possible when its time comes."""
    zone, item = rng.choice(names.zones), rng.choice(ITEMS * 3 + WEAPONS + GEAR)
    who = maybe(rng, 1 if must_name else 0.5, survivor=rng.choice(names.team * 4 + names.recruits[:1]))
    figures = {name: rng.randint(1, 3) for name in rng.choices(names.types, k=rng.randint(1, 2))}
    kinds = [
        ("place_zombies", 8, {"zone": zone} | figures | maybe(rng, escorts=False)),
        ("remove_zombies", 6, {"zone": zone} | rng.choice([figures, {"all": True}]) | who),
        ("place_survivor", 6, {"zone": zone} | who),
        ("give", 8, {"item": item} | who | maybe(rng, from_deck=rng.random() < 0.5)),
        ("take", 4, {"item": item} | who),
        ("heal", 3, who),
        ("wound", 4, who | maybe(rng, 0.3, count=rng.choice([2, 3, 99]))),
        ("gain_xp", 4, {"xp": rng.choice([0, 1, 7, 20, 65535])} | who),
        ("set_xp", 4, {"xp": rng.choice([0, 6, 7, 19, 44])} | who),
        ("escape", 1, who),
        ("place_items", 3, {"zone": zone, "items": rng.choices(ITEMS[:4], k=rng.randint(1, 3))}),
        ("set_noise", 5, {"zone": zone, "tokens": rng.choice([0, 1, 4, 127])} | maybe(rng, permanent=True, add=True)),
        ("set_spawn", 4, {"zone": zone}),
        ("reshuffle", 3, rng.choice([{"deck": "equipment"}, {"deck": "zombie"} | maybe(rng, zone=zone)])),
        ("tell", 2, {"text": rng.choice(TEXTS)}),
        (rng.choice(["win", "lose"]), 0.4, maybe(rng, text=rng.choice(TEXTS))),
    ]
    if names.spawns:
        kinds.append(("set_spawn", 3, {"zone": rng.choice(names.spawns), "active": rng.random() < 0.3}))
    if names.recruits:
        which = rng.choice([{}, {"random": True}, {"survivor": names.recruits[0]}])
        kinds.append(("recruit", 3, which | maybe(rng, zone=zone, items=rng.choices(ITEMS, k=rng.choice([1, 3, 16])))))
    if names.cars:
        car = rng.choice(names.cars)
        kinds.append(("place_car", 4, {"car": car, "zone": rng.choice(names.streets)}))
        kinds.append(("set_noise", 2, {"car": car, "tokens": rng.choice([0, 2, 127])} | maybe(rng, add=True)))
    if names.doors:
        change = rng.choice([{"open": True}, {"open": False}, {"locked": True}, {"locked": False}])
        change = maybe(rng, 0.2, open=rng.random() < 0.5, locked=rng.random() < 0.5, draw=False) | change
        kinds.append(("set_door", 8, {"between": rng.sample(rng.choice(names.doors), 2)} | change))
    if names.links:
        kinds.append(("open_doors", 2, {"link": rng.choice(names.links)} | maybe(rng, draw=False)))
    ((kind, _, keys),) = rng.choices(kinds, [weight for _, weight, _ in kinds])
    return {"kind": kind} | keys


def random_edit(rng, game):
    """The effects of an edit of a game of :func:`random_scripted_mission`. About half of the edits are possible."""
    names, view = Names(game.mission.to_dict()), game.view()
    alive = [name for name, survivor in view.survivors.items() if survivor.zone]
    names.team = alive or names.team

    def one():
        who = maybe(rng, 0.8, survivor=rng.choice(names.team))
        if (luck := rng.random()) < 0.08 and (places := [each.zone for each in view.objectives]):
            return [{"kind": "place_survivor", "zone": rng.choice(places)} | who, {"kind": "take_objective"} | who]
        if luck < 0.16:
            return [{"kind": "fire_trigger", "index": rng.randrange(len(game.mission.triggers) + 1)} | who]
        return [random_effect(rng, names, must_name=not view.active and rng.random() < 0.9)]

    return [effect for _ in range(rng.choice([1, 1, 1, 2, 3, 6])) for effect in one()]


def random_scripted_mission(rng: random.Random) -> dict:
    """As :func:`random_mission` or its mixed kind, with all that effects and triggers bring."""
    while True:
        mission = rng.choice([random_mission, random_mixed_mission])(rng)
        _furnish(rng, mission)
        _script(rng, mission)
        try:
            z.Mission.from_dict(mission)
        except z.MissionError as error:
            if not all(any(cause in line for cause in _UNPLAYABLE) for line in str(error).splitlines()):
                raise
        else:
            return mission


#: The refusals that a random mission may earn: a goal or a trigger asks for more than it has.
_UNPLAYABLE = (" needs ", "nobody is left to join", "survivors, with the recruits, are too many")


def _furnish(rng, mission):
    layout = SlowMap.of(mission)
    zones = layout.zones
    apart = [[a, b] for a in zones for b in zones if a < b and b not in layout.touching[a]]
    mission["board"]["passages"] = some(rng, apart, 2)
    mission["doors"] += [{"between": pair, "open": False} for pair in some(rng, mission["board"]["passages"], 1)]
    for door in some(rng, [door for door in mission["doors"] if not door["open"]], 2):
        door["locked"] = True
    if len(mission["doors"]) > 1 and rng.random() < 0.5:
        for door in rng.sample(mission["doors"], 2):
            door["link"] = "pair"
    for spawn in some(rng, mission["spawns"], 1):
        spawn["active"] = False
    for car in some(rng, mission["cars"], 1):
        car["noise"] = rng.randint(1, 5)
    for objective in mission["objectives"]:
        objective |= maybe(rng, 0.3, color="red") | rng.choice([{}, {"face_down": True} | maybe(rng, pool="b")])
    near = [each["zone"] for each in mission["survivors"] if "zone" in each] + zones
    mission["lying"] = [{"zone": zone, "items": rng.choices(ITEMS[:4], k=3)} for zone in some(rng, near[:8], 3)]
    shuffled = rng.sample(zones, len(zones))
    mission["zone_decks"] = []
    for group in some(rng, [shuffled[::2], shuffled[1::3][::2]], 2):
        decks = {"equipment": dict.fromkeys(some(rng, [*ITEMS, "aaahh"], 3), 2), "zombie": some(rng, range(1, 43), 3)}
        if group := [zone for zone in group if all(zone not in deck["zones"] for deck in mission["zone_decks"])]:
            mission["zone_decks"].append({"zones": group} | (maybe(rng, 0.6, **decks) or decks))


def _script(rng, mission):
    names = Names(mission)

    def effects(must_name=False):
        return [random_effect(rng, names, must_name) for _ in range(rng.choice([1, 1, 2, 3, 6]))]

    for objective in some(rng, mission["objectives"], 4):
        objective["effects"] = effects()
    whens = [rng.choice([_happening, _happening, _condition])(rng, mission, names) for _ in range(rng.randint(1, 9))]
    mission["triggers"] = [
        {"when": when, "effects": effects(when["kind"] == "round")} | maybe(rng, repeat=True) for when in whens
    ]
    if rng.random() < 0.4:
        goal = _goal(rng, mission, names)
        mission["goals"] = [each for each in mission["goals"] if each["kind"] != goal["kind"]] + [goal]


def _happening(rng, mission, names):
    narrowed = maybe(rng, 0.25, zones=some(rng, names.zones, 6), survivor=rng.choice(names.team))
    kinds = [
        {"kind": "round"} | rng.choice([{"number": rng.randint(1, 3)}, {"every": 1}, {"number": 1, "every": 2}]),
        {"kind": "zone_entered"} | narrowed,
        {"kind": "searched"} | narrowed,
        {"kind": "zone_burned"} | narrowed,
        {"kind": "item_found"} | narrowed | maybe(rng, 0.2, item=rng.choice([*ITEMS, "aaahh"])),
        {"kind": "item_lost"} | narrowed | maybe(rng, 0.2, item=rng.choice(ITEMS)),
    ]
    if names.doors:
        kinds.append({"kind": "door_opened"} | maybe(rng, 0.3, between=rng.choice(names.doors)))
    if mission["objectives"]:
        kinds.append({"kind": "objective_taken"} | narrowed)
    return rng.choice(kinds)


def _goal(rng, mission, names):
    zones, named = rng.choices(names.zones, k=2), maybe(rng, 0.4, named=[rng.choice(names.team)])
    kinds = [
        {"kind": "deliver", "items": [rng.choice(ITEMS[:2])], "zones": zones},
        {"kind": "occupy", "zones": zones, "survivors": 2} | named,
        {"kind": "carry", "items": [rng.choice(ITEMS)]},
        {"kind": "clear_zombies"} | maybe(rng, zones=zones),
    ]
    if mission["exits"]:
        how = maybe(rng, 0.4, each_holding=ITEMS[:4], carrying=["rice"]) | maybe(rng, in_cars=bool(names.cars))
        kinds += [{"kind": "escape", "survivors": rng.choice([1, "living"])} | named | how] * 3
    return rng.choice(kinds)


def _condition(rng, mission, names):
    kinds = [
        _goal(rng, mission, names),
        {"kind": "overrun", "zones": rng.choices(names.zones, k=3)},
        {"kind": "clear_zombies", "zones": rng.choices(names.zones, k=2)},
        {"kind": "reach_danger", "level": rng.choice(LEVELS)},
        {"kind": "kill", "count": rng.randint(1, 3)},
        {"kind": "deaths"},
        {"kind": rng.choice(["survive", "round_limit"]), "rounds": rng.randint(1, 3)},
    ]
    kinds += [{"kind": "take_objectives", "count": 1}] if mission["objectives"] else []
    kinds += [{"kind": "open_doors"}] if names.doors else []
    kinds += [{"kind": "neutralize_spawns"}] if names.spawns else []
    kinds += [{"kind": "load_cars", "items": ITEMS[:3], "count": 1}] if names.cars else []
    return rng.choice(kinds)
