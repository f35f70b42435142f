"""Works an expression out from a view, with Python's own parser and none of the library's expression code."""

import ast
import operator

from zombicide.content import LEVELS
from zombicide.content.limits import MAX_VALUE

#: The words that a view cannot answer simply.
UNKNOWN = ("kills", "taken", "steps", "range", "building", "has_skill", "max_range", "driven", "heading", "is_loud")
_SIGNS = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.FloorDiv: lambda a, b: b and a // b,
    ast.Mod: lambda a, b: b and a % b, ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt,
    ast.GtE: operator.ge, ast.Eq: lambda a, b: a == b and a is not None, ast.NotEq: lambda a, b: a != b or a is None,
    ast.In: lambda a, b: a in b,
}  # fmt: skip


class Evaluator:
    """A zone, a survivor or a car is its name, or None."""

    def __init__(self, mission, view, players):
        self.mission, self.view, self.players = mission, view, players

    def value(self, text, survivor):
        return int(self.of(ast.parse(text, mode="eval").body, self.moment_of(survivor)))

    def moment_of(self, name):
        return {"survivor": name, "here": self.view.survivors[name].zone, "car": self.view.survivors[name].car}

    def of(self, node, moment):
        def of(inner):
            return self.of(inner, moment)

        match node:
            case ast.Constant(value):
                return value
            case ast.Tuple(items):
                return [*map(of, items)]
            case ast.BinOp(a, sign, b):
                return _bounded(_SIGNS[type(sign)](of(a), of(b)))
            case ast.BoolOp(sign, [a, b]):
                return (of(a) and of(b)) if isinstance(sign, ast.And) else (of(a) or of(b))
            case ast.UnaryOp(sign, a):
                return not of(a) if isinstance(sign, ast.Not) else -of(a)
            case ast.IfExp(test, a, b):
                return of(a) if of(test) else of(b)
            case ast.Compare(a, signs, others):
                values = [*map(of, [a, *others])]
                return all(_SIGNS[type(sign)](*values[n : n + 2]) for n, sign in enumerate(signs))
            case ast.Name(name) if name in ("survivor", "here", "car"):
                return moment[name]
            case ast.Name(name):
                return self.word(name, [], moment)
            case ast.Call(ast.Name(name), [each]) if (things := self.things(name)) is not None:
                return _bounded(sum(self.of(each, moment | thing) for thing in things))
        return self.word(node.func.id, [(self.sort_of(each), of(each)) for each in node.args], moment)

    def things(self, name):
        view = self.view
        if statuses := {"survivors": ["alive"], "escaped": ["escaped"], "team": ["alive", "escaped"]}.get(name):
            return [self.moment_of(who) for who, each in view.survivors.items() if each.status in statuses]
        cars = [{"car": car, "here": each.zone} for car, each in view.cars.items() if not each.escaped]
        return {"zones": [{"here": zone} for zone in view.zones], "cars": cars}.get(name)

    def sort_of(self, node):
        if not isinstance(node, ast.Constant):
            return getattr(node, "id", None) if getattr(node, "id", None) in ("survivor", "car") else "here"
        content = self.mission.content
        names = {"here": self.view.zones, "car": self.view.cars, "item": content.items, "zombie": self.view.supply}
        return next((sort for sort, some in names.items() if node.value in some), "survivor")

    def word(self, name, arguments, moment):
        view, values, given = self.view, [value for _, value in arguments], dict(arguments)
        known = moment | given
        if name in ("min", "max", "abs"):
            return {"min": min, "max": max, "abs": abs}[name](*values)
        if name in view.variables:
            return view.variables[name].get(values[0], 0) if values else view.variables[name]
        if name == "open_doors":
            ends = {*values} if len(values) == 2 else {moment["here"], *values}
            return sum(door.open for door in view.doors if {*door.between} == ends)
        if name == "in_pile":
            return sum(view.decks.piles[values[0]].values())
        if name == "loaded":
            cars = [each for car, each in view.cars.items() if given.get("car", car) == car]
            return sum(car.cargo.get(given["item"], 0) for car in cars)
        if name in ("zombies", "objectives", "spawns", "noise", "lying"):
            zones = [zone for zone in view.zones if given.get("here", zone) == zone]
            return sum(self.in_zone(name, zone, given) for zone in zones)
        for words in self.of_game, self.of_place, self.of_survivor, self.of_car:
            if name in (found := words(known)):
                return found[name]
        return None if name in ("zone_of", "car_zone") else 0

    def in_zone(self, name, zone, given):
        view, place = self.view, self.view.zones[zone]
        cars = sum(car.noise for car in view.cars.values() if car.zone == zone and not car.escaped)
        return {
            "zombies": sum(n for kind, n in place.zombies.items() if given.get("zombie", kind) == kind),
            "objectives": sum(each.zone == zone and not each.taken for each in view.objectives),
            "spawns": sum(each.zone == zone and each.active for each in view.spawns),
            "noise": place.noise_tokens + place.permanent_noise + cars,
            "lying": place.items.get(given.get("item"), 0),
        }[name]

    def of_game(self, known):
        view, team = self.view, self.view.survivors.values()
        return {
            "round": view.round,
            "danger": LEVELS.index(view.danger),
            "players": self.players,
            "living": sum(each.status in ("alive", "escaped") for each in team),
            "dead": sum(each.status == "dead" for each in team),
            "players_escaped": len({each.player for each in team if each.status == "escaped"}),
            "supply": view.supply.get(known.get("zombie")),
            "zombie_cards": sum(view.decks.zombie.values()),
            "in_deck": view.decks.equipment.get(known.get("item"), 0),
            "in_discards": view.decks.equipment_discards.get(known.get("item"), 0),
        }

    def of_place(self, known):
        view, zone = self.view, known["here"]
        if zone is None:
            return {}
        return {
            "survivors_in": sum(each.zone == zone for each in view.survivors.values()),
            "cars_in": sum(car.zone == zone and not car.escaped for car in view.cars.values()),
            "is_room": self.mission.board.zones[zone].kind == "room",
        }

    def of_survivor(self, known):
        if not (who := self.view.survivors.get(known["survivor"])):
            return {}
        return {
            "xp": who.xp,
            "level": LEVELS.index(who.level),
            "wounds": who.wounds,
            "player": who.player,
            "on_board": who.status == "alive",
            "zone_of": who.zone,
            "holds": (who.hands + who.reserve).count(known.get("item")),
            "in_hand": who.hands.count(known.get("item")),
            "driving": who.seat == "driver",
            "actions_left": who.actions_left,
            "has_searched": "search" in who.used,
        }

    def of_car(self, known):
        if not (car := self.view.cars.get(known["car"])):
            return {}
        return {
            "car_zone": None if car.escaped else car.zone,
            "riders": sum(each.car == known["car"] for each in self.view.survivors.values()),
            "is_police": car.kind == "police",
            "drivable": car.drivable,
            "wrecked": car.wrecked,
        }


def _bounded(number):
    return max(-MAX_VALUE, min(number, MAX_VALUE))
