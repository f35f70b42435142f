"""Random missions that use the whole language: well-typed expressions, and every effect and happening, nested."""

import random
from typing import get_args

from support.random_effects import ITEMS, Names, maybe, random_effect, random_scripted_mission
from support.random_missions import some
from support.slow_map import SlowMap

import zombicide as z
from zombicide.missions.script import Deed, OtherDeed
from zombicide.missions.vocabulary import MOMENT, SUMS, WAYS, WORDS

DEEDS = get_args(Deed)
TOKENS = {
    "badge": {"slots": 0, "lost_to_wounds": False},
    "raft": {"slots": 2, "tradable": False},
    "torch": {"hand_only": True, "falls": True},
    "note": {"slots": 0, "falls": False},
}
CARDS = [*ITEMS, *TOKENS]
SKILLS = ["hoard", "extra_action", "tough", "slippery", "lucky", "break_in", "free_move", "ambidextrous"]
NUMBERS = [0, 0, 1, 1, 1, 2, 2, 3, 7, 100, 2_000_000_000]

# What each place in a mission knows of the moment.
NOTHING, ZONE, SURVIVOR = frozenset(), frozenset(["here"]), frozenset(["survivor", "here", "car"])
ACTION = SURVIVOR | {"there", "card"}
THINGS = {"survivors": SURVIVOR, "zones": ZONE, "cars": ZONE | {"car"}, "items": {"card"}, "doors": ZONE | {"there"}}
HAPPENINGS = {
    **dict.fromkeys(["setup", "players_phase_ended", "spawn_step", "zombies_phase_ended", "end_phase"], NOTHING),
    **dict.fromkeys(["turn_began", "turn_ended", "wounded", "died", "zone_entered", "searched"], SURVIVOR),
    **dict.fromkeys(["zone_burned", "objective_taken", "condition"], SURVIVOR),
    **dict.fromkeys(["item_found", "item_lost"], SURVIVOR | {"card"}),
    **dict.fromkeys(["zombie_entered", "zombie_left"], ZONE | {"there", "zombie"}),
    "activation": NOTHING,
    "action_taken": ACTION,
    "attacked": SURVIVOR | {"card", "hits"},
    "door_opened": SURVIVOR | {"there"},
    "zombie_card_drawn": ZONE,
    "zombie_killed": SURVIVOR | {"zombie"},
    "zombie_spawned": ZONE | {"zombie"},
}


class Writer:
    """Writes expressions and effects for a mission, given as plain data. It leaves out the words in ``without``."""

    def __init__(self, rng, mission, without=(), zombie_cards=(1,)):
        self.rng, self.mission, self.names, self.zombie_cards = rng, mission, Names(mission), zombie_cards
        self.variables = {
            name: each.get("each") if isinstance(each, dict) else None for name, each in mission["variables"].items()
        }
        self.literals = {
            "zone": self.names.zones,
            "survivor": self.names.team * 4 + self.names.recruits[:1],
            "car": self.names.cars,
            "item": CARDS,
            "zombie": self.names.types,
            "color": [each["color"] for each in mission["objectives"] if each.get("color")],
            "pile": list(mission["piles"]),
            "skill": SKILLS,
        }
        self.words = [
            name
            for name, word in WORDS.items()
            if name not in (*MOMENT, *without)
            and all(self.literals[sort] or default == "any" for sort, default in word.parameters)
        ]

    def thing(self, sort, known, depth=2):
        """An expression that gives a zone, a survivor or the like."""
        rng = self.rng
        of_the_moment = [name for name in sorted(known) if MOMENT[name].sort == sort]
        if of_the_moment and rng.random() < 0.6:
            return rng.choice(of_the_moment)
        if sort == "zone" and depth and rng.random() < 0.3:
            return self.word(sort, known, depth - 1)
        return repr(rng.choice(self.literals[sort]))

    def word(self, sort, known, depth):
        name = self.rng.choice([name for name in self.words if WORDS[name].sort == sort])
        parameters = WORDS[name].parameters[name in WAYS and "here" in known and self.rng.random() < 0.5 :]
        needed = [
            sort
            for sort, default in parameters
            if self.literals[sort] and not (default in (*known, "any") and self.rng.random() < 0.5)
        ]
        return f"{name}({', '.join(self.thing(sort, known, depth) for sort in needed)})" if needed else name

    def variable(self, known):
        name = self.rng.choice(list(self.variables))
        each = self.variables[name]
        return f"{name}({self.thing(each, known, 0)})" if each else name

    def number(self, known, depth=2, dice=False):
        rng = self.rng

        def part():
            return self.number(known, depth - 1, dice)

        match rng.randrange(13 if depth else 5):
            case 0:
                return "hits" if "hits" in known else str(rng.choice(NUMBERS))
            case 1:
                return self.variable(known)
            case 2 if dice:
                return f"roll({part() if depth and rng.random() < 0.3 else rng.choice([2, 3, 6])} + 0)"
            case 5 | 6:
                return f"({part()} {rng.choice(['+', '-', '*', '//', '%', 'and', 'or'])} {part()})"
            case 7:
                signs = rng.choices(["<", "<=", "==", "!=", ">", ">="], k=rng.choice([1, 1, 2]))
                return f"({part()}{''.join(f' {sign} {part()}' for sign in signs)})"
            case 8:
                return rng.choice(["(not {})", "(-{})", "abs({})", "({} in (0, 2))"]).format(part())
            case 9:
                return rng.choice(["min({}, {})", "max({}, {}, {})", "({} if {} else {})"]).format(
                    part(), part(), part()
                )
            case 10:
                name = rng.choice(list(SUMS))
                return f"{name}({self.number(known | set(SUMS[name][1]), depth - 1)})"
            case 11 if sorts := [MOMENT[name].sort for name in sorted(known) if name != "hits"]:
                sort = rng.choice(sorts)
                name = rng.choice([name for name in sorted(known) if MOMENT[name].sort == sort])
                return f"({name} {rng.choice(['==', '!='])} {self.thing(sort, known) if self.literals[sort] else name})"
        return self.word("number", known, depth)

    def test(self, known, dice=False):
        """It holds more often than not, so that games get somewhere."""
        return self.rng.choice(["{}", "not {}", "{} % 3 != 2", "{} >= 0"]).format(self.number(known, dice=dice))

    def count(self, known, most=3, dice=True):
        if self.rng.random() < 0.5:
            return self.rng.randint(1, most)
        return f"{self.number(known, 1, dice)} % {most + 1}"

    def maybe_if(self, known, share=0.25, dice=False, key="if"):
        return {key: self.test(known, dice)} if self.rng.random() < share else {}

    def effects(self, known, depth=2):
        found = []
        for _ in range(self.rng.choice([1, 1, 2, 3])):
            effect = self.block(known, depth) if depth and self.rng.random() < 0.35 else self.plain(known)
            found.append(self.maybe_if(known, 0.2, dice=True) | effect)
            known |= {"card"} if effect["kind"] == "draw" else set()
        return found

    def block(self, known, depth):
        rng, kind = self.rng, self.rng.choice(["do", "each", "pick", "choose"])
        if kind == "do":
            otherwise = self.maybe_if(known, 0.5, dice=True)
            otherwise |= {"else": self.effects(known, depth - 1)} if otherwise else {}
            return {"kind": kind, "effects": self.effects(known, depth - 1), "times": rng.choice([1, 2])} | otherwise
        if kind == "choose":
            options = [
                {"name": name, "effects": self.effects(known, depth - 1)} | self.maybe_if(known)
                for name in rng.sample(["left", "right", "wait", "rice"], rng.randint(1, 3))
            ]
            return {"kind": kind, "options": options} | maybe(rng, 0.3, random=True, text="Which?")
        of = rng.choice(list(THINGS))
        known |= THINGS[of]
        is_long = kind == "each" and of in ("zones", "items")
        keys = {"kind": kind, "of": of, "effects": self.effects(known, 0 if is_long else depth - 1)}
        keys |= self.maybe_if(known, 0.9 if is_long else 0.5, key="where")
        return keys | (rng.choice([{}, {"random": True}, {"optional": True}]) if kind == "pick" else {})

    def plain(self, known):
        rng, names = self.rng, self.names
        if rng.random() < 0.3:
            return random_effect(rng, names, must_name="survivor" not in known)

        def unless_known(given, **key):
            return {} if given in known and rng.random() < 0.7 else key

        place = self.thing("zone", known).strip("'")
        who = unless_known("survivor", survivor=rng.choice(self.literals["survivor"]))
        zone, item = unless_known("here", zone=place), unless_known("card", item=rng.choice(CARDS))
        car = unless_known("car", car=rng.choice(names.cars)) if names.cars else {}
        variable = rng.choice(list(self.variables))
        owner = {None: {}, "survivor": who, "car": car, "zone": zone}[self.variables[variable]]
        count, zombie = self.count(known), rng.choice(names.types)
        ambush = rng.choice(["stop", "go_on", "ignore"])
        until = rng.choice([["weapon"], ["food", "molotov"], ["aaahh"], ["raft"]])
        kinds = [
            *[("set", {"variable": variable, "value": self.number(known, dice=True)} | owner)] * 4,
            *[("draw", {"count": count, "ambush": ambush} | who | maybe(rng, 0.4, until=until, pile="cache"))] * 2,
            ("draw", {"count": count, "pile": "spare", "to_deck": True}),
            ("draw_zombie_card", {"count": count} | zone),
            ("discard_zombie_cards", {"numbers": rng.sample(self.zombie_cards, 1)}),
            ("activate_zombies", maybe(rng, zombie=zombie)),
            ("blast", zone | maybe(rng, xp=False)),
            ("attack", {"weapon": rng.choice(["pistol", "sawed_off", "katana", "chainsaw"])} | zone),
            ("set_skill", {"skill": rng.choice(SKILLS), "has": rng.choice([True, False, "usual"])} | who),
            ("set_actions", {"count": f"min({count}, actions_left({self.thing('survivor', known)}))"}),
            ("make_loud", who),
            ("move_spawn", {"to": self.thing("zone", known).strip("'"), "zone": rng.choice([place, *names.spawns])}),
            ("remove_items", {"item": rng.choice(CARDS)} | zone | maybe(rng, count=count)),
            ("remove_objectives", zone),
            ("place_zombies", {"zone": place, zombie: count} | maybe(rng, escorts=False)),
            ("remove_zombies", {"zone": place, zombie: count}),
            ("place_survivor", {"zone": place} | who),
            ("place_items", {"zone": place, "items": rng.choices(CARDS, k=2)}),
            ("set_noise", {"zone": place, "tokens": count} | maybe(rng, permanent=True, add=True)),
            *[("give", item | who)] * 2,
            ("take", item | who),
            (rng.choice(["gain_xp", "set_xp"]), {"xp": self.count(known, 20)} | who),
            ("wound", {"count": self.count(known, 1)} | who),
            ("recruit", maybe(rng, zone=place, xp=count, player=f"{count}", random=True)),
        ]
        if "here" in known:
            kinds.append(("attack", {}))
        if "there" in known:
            kinds += [("set_door", {"open": self.test(known)})] * 3
        if names.cars:
            state = {rng.choice(["drivable", "searchable", "wrecked"]): rng.random() < 0.6}
            kinds += [("set_car", car | state), ("take_seat", car | who | maybe(rng, seat="driver"))]
            kinds.append(("place_car", {"car": names.cars[0], "zone": rng.choice(names.streets)}))
        kind, keys = rng.choice(kinds)
        return {"kind": kind} | keys

    def trigger(self):
        rng = self.rng
        possible = {"door_opened": self.names.doors, "objective_taken": self.mission["objectives"]}
        kind = rng.choice([kind for kind in HAPPENINGS if possible.get(kind, True)])
        known = HAPPENINGS[kind]
        when = {"kind": kind} | (self.maybe_if(NOTHING, 1) if kind == "condition" else self.maybe_if(known, 0.15))
        when |= maybe(rng, 0.2, zombie=rng.choice(self.names.types)) if "zombie" in known else {}
        when |= maybe(rng, extra=rng.random() < 0.5) if kind == "activation" else {}
        when |= maybe(rng, actions=rng.sample(DEEDS, 12)) if kind == "action_taken" else {}
        return {"when": when, "effects": self.effects(known)} | maybe(rng, 0.8, repeat=True) | self.maybe_if(known)

    def action(self, name):
        keys = maybe(self.rng, 0.25, zones=some(self.rng, self.names.zones, 6), per_turn=1, per_round=2, per_game=3)
        keys |= {"cost": self.rng.choice([0, 1, self.count(SURVIVOR, 2, dice=False)])} | self.maybe_if(SURVIVOR)
        return {"name": name, "effects": self.effects(SURVIVOR, self.rng.choice([2, 2, 4]))} | keys

    def restriction(self):
        if self.rng.random() < 0.3:
            deed = self.rng.choice(get_args(OtherDeed))
            return {"on": [deed], "if": self.test(ACTION | {"zombie"} if deed in ("zombie_move", "kill") else ACTION)}
        keys = self.rng.choice([{"if": self.test(ACTION)}, {"cost": self.count(ACTION, 2, dice=False)}])
        return {"on": self.rng.sample(DEEDS, self.rng.choice([1, 4, len(DEEDS)]))} | keys


def furnished_mission(rng):
    """A mission with variables, piles, garages and odd cards, and with no expression yet."""
    mission = random_scripted_mission(rng)
    layout = SlowMap.of(mission)
    mission["triggers"] = mission["triggers"][:2]
    mission["content"] = mission.get("content", {}) | {"items": mission.get("content", {}).get("items", {}) | TOKENS}
    mission["rules"] = mission.get("rules", {}) | {"empty_targets": rng.choice(["none", "molotov", "any"])}
    mission["piles"] = {"cache": rng.choices([*CARDS, "aaahh"], k=5), "spare": rng.choices(ITEMS, k=2)}
    mission["zombie_lines"] = dict.fromkeys(some(rng, layout.zones, 2), rng.choice(["blue", "red"]))
    mission["variables"] = {"alarm": rng.choice(NUMBERS), "tally": -2, "cold": {"each": "survivor", "value": 1}}
    mission["variables"] |= {"visits": {"each": "zone"}} | ({"fuel": {"each": "car"}} if mission["cars"] else {})
    for door in some(rng, mission["doors"], 1):
        mission["garages"] = [zone for zone in door["between"] if zone in layout.rooms]
        mission["doors"] += [{"between": door["between"]}] if mission["garages"] else []
    for car in mission["cars"]:
        car |= maybe(rng, 0.3, searchable=False, seats=rng.choice([4, 6]))
    if rng.random() < 0.2:
        mission["decks"] = mission.get("decks", {}) | {"rebuild_zombie": False}
    for deck in mission["zone_decks"]:
        deck |= maybe(rng, once=True) if deck.get("equipment") else {}
    return mission


def _write_program(rng, mission):
    writer = Writer(rng, mission, zombie_cards=sorted(set(z.Mission.from_dict(mission).zombie_deck)))
    mission["triggers"] += [writer.trigger() for _ in range(rng.randint(2, 7))]
    mission["actions"] = [writer.action(name) for name in ["pull", "push", "pray"][: rng.randint(1, 3)]]
    mission["restrictions"] = [Writer(rng, mission, without=["heading"]).restriction() for _ in range(rng.randrange(3))]
    for objective in mission["objectives"]:
        objective |= writer.maybe_if(SURVIVOR) | maybe(rng, 0.3, effects=writer.effects(SURVIVOR))
    for door in mission["doors"]:
        door |= writer.maybe_if(SURVIVOR | {"there"})
    for spawn in mission["spawns"]:
        spawn |= Writer(rng, mission, without=["spawns", "heading"]).maybe_if(ZONE, 0.4)
    mission["exits"] = [{"zone": zone} | writer.maybe_if(SURVIVOR) for zone in mission["exits"]]
    if rng.random() < 0.7:
        mission["goals"].insert(0, {"kind": "condition", "if": f"{writer.number(NOTHING)} > 3 and round > 2"})
    if rng.random() < 0.3:
        loss = {"kind": "round_limit", "rounds": f"3 + {writer.count(NOTHING, dice=False)}"}
        mission["losses"] = [loss | writer.maybe_if(NOTHING)]


#: The refusals that a random program may earn.
_EXCUSES = ("the limit is", "at most 500", "nobody is left to join", "with the recruits, are too many", "goals[")


def random_program(rng: random.Random) -> dict:
    while True:
        mission = furnished_mission(rng)
        try:
            _write_program(rng, mission)
            z.Mission.from_dict(mission)
        except z.MissionError as error:
            if not all(any(excuse in line for excuse in _EXCUSES) for line in str(error).splitlines()):
                raise
        else:
            return mission
