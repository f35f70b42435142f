"""Turns a mission's names into the numbers from which the core compiles its tables."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import msgspec

from zcore.board.codes import Quorum, Reward, Skill, Test
from zombicide.content import LEVELS, ZOMBIES, Attack, Rules, ZombieCard, ZombieLine
from zombicide.content.cards import STARTS_WITH
from zombicide.missions import Mission, goals
from zombicide.missions.format import Objective, Survivor
from zombicide.missions.scenario import is_dealt_to, starting_skills, yellow_skill

Fields = dict[str, Any]

WEIGHTS = os.path.join(os.path.dirname(__file__), "weights.json")

_ZONE_WORDS = 8
_TESTS = {"escape": Test.ESCAPE_BOARD, "survive": Test.ROUNDS, "round_limit": Test.ROUNDS}
_NO_FIGURES = {"figures": bytes(4), "activates": 0}


class Numbering:
    """The names of one sort of thing, in the order of their numbers."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = tuple(names)
        self.numbers = {name: number for number, name in enumerate(self.names)}

    def set_of(self, names: Iterable[str]) -> int:
        return sum({1 << self.numbers[name] for name in names})

    def in_set(self, members: int) -> list[str]:
        return [name for number, name in enumerate(self.names) if members >> number & 1]

    def counts(self, counts: Iterable[int]) -> dict[str, int]:
        return {name: count for name, count in zip(self.names, counts, strict=True) if count}


SKILL_NAMES = Numbering(skill.name.lower() for skill in Skill)
ZOMBIE_NAMES = Numbering(ZOMBIES)


@cache
def fitted_weights() -> Fields:
    """The heuristic's "instincts" and the search's "network", as bench/train.py last wrote them."""
    with open(WEIGHTS, "rb") as file:
        weights: Fields = msgspec.json.decode(file.read())
    return weights


def _bits(flags: Iterable[bool]) -> int:
    return sum(flag << place for place, flag in enumerate(flags))


def _line(line: ZombieLine | goals.PlaceZombies) -> Fields:
    again = line.activate if isinstance(line, ZombieLine) else None
    figures = bytes(getattr(line, zombie) for zombie in ZOMBIES)
    return {"figures": figures, "activates": ZOMBIE_NAMES.set_of([again] if again else [])}


def _attack(attack: Attack | None) -> Fields:
    fields = ("dice", "accuracy", "damage", "loud", "reloads", "picks_targets", "kills_all")
    nearest, farthest = attack.range if attack else (0, 0)
    return {field: getattr(attack, field, 0) for field in fields} | {"nearest": nearest, "farthest": farthest}


class Plan:
    """The numbers of one setup's zones, survivors, cars and cards."""

    def __init__(self, mission: Mission, players: int, team: tuple[Survivor, ...]) -> None:
        self.mission, self.players, self.team = mission, players, team
        self.goals = [goals.for_players(goal, players) for goal in mission.goals]
        self.zones = Numbering(mission.board.zones)
        self.survivors = Numbering(each.name for each in team)
        self.items = Numbering(sorted(mission.content.items))
        self.cars = Numbering(car.name for car in mission.cars)
        self.cargo = sorted({item for goal in mission.goals if isinstance(goal, goals.LoadCars) for item in goal.items})
        self._links = Numbering(dict.fromkeys(door.link for door in mission.doors if door.link))

        lowest: dict[ZombieCard, int] = {}
        #: Each zombie card's number, to the lowest that reads alike.
        self.alike_cards = {n: lowest.setdefault(card, n) for n, card in sorted(mission.content.zombie_cards.items())}
        #: The copies of each kind of zombie card, by that lowest number, in the core's order.
        self.zombie_deck = dict(sorted(Counter(self.alike_cards[number] for number in mission.zombie_deck).items()))
        tokens = [msgspec.structs.replace(objective, zone="") for objective in mission.objectives]
        #: For each objective token, the first that reads alike.
        self.alike_tokens = [tokens.index(token) for token in tokens]

    def fields(self, rules: Rules, max_rounds: int | None) -> Fields:
        """All that the core needs."""
        mission, zone, item = self.mission, self.zones.numbers, self.items.numbers
        return {
            "switches": {
                "danger_xp": rules.danger_xp,
                "abomination_hits": rules.abomination_hits,
                "abomination_devours": rules.abomination_devours,
                "pairs_need_dual": rules.paired_weapons == "dual",
                "cars_pool_dice": rules.run_over == "priority",
                "rooms_see_far": rules.sight_from_rooms == "street",
                "police_aaahh": rules.police_aaahh,
                "spawn_order_chosen": rules.spawn_order == "chosen",
                "shortage_activates": rules.shortage == "activation",
                "max_rounds": max_rounds or 0,
            },
            **fitted_weights(),
            "players": self.players,
            "team": [self._member(each) for each in self.team],
            **self._board(),
            **self._cards(),
            "cars": [
                {"police": c.kind == "police", "drivable": c.drivable, "zone": zone[c.zone]} for c in mission.cars
            ],
            "spawns": [{"zone": zone[each.zone], "keys": self._tokens(each.started_by)} for each in mission.spawns],
            "manholes": [{"zone": zone[each.zone], "tile": self._zone_words(each.tile)} for each in mission.manholes],
            "objectives": list(map(self._objective, mission.objectives, self.alike_tokens)),
            "face_down": _bits(each.face_down for each in mission.objectives),
            "goals": [self._condition(goal) for goal in self.goals],
            "losses": [self._condition(loss) for loss in mission.losses],
            "box": bytes(mission.supply[zombie] for zombie in ZOMBIES),
            "zombies": [
                (zone[group.zone], kind, count)
                for group in mission.zombies
                for kind, zombie in enumerate(ZOMBIES)
                if (count := getattr(group, zombie))
            ],
            "noise": [(zone[each.zone], each.tokens) for each in mission.noise if not each.permanent],
            "wounded": item["wounded"],
            "pan": item["pan"],
        }

    def _tokens(self, color: str | None) -> int:
        return _bits(color is not None and each.color == color for each in self.mission.objectives)

    def _zone_words(self, zones: Iterable[str]) -> list[int]:
        members = self.zones.set_of(zones)
        return [members >> 64 * word & 2**64 - 1 for word in range(_ZONE_WORDS)]

    def _board(self) -> Fields:
        mission, zone = self.mission, self.zones.numbers
        zones = [
            {
                "room": place.kind == "room",
                "objectives": _bits(each.zone == name for each in mission.objectives),
                "spawns": _bits(each.zone == name for each in mission.spawns),
                "din": sum(each.tokens for each in mission.noise if each.permanent and each.zone == name),
                "searchable": name not in mission.no_search,
                "is_exit": name in mission.exits,
                "is_zombie_exit": name in mission.zombie_exits,
            }
            for name, place in mission.board.zones.items()
        ]
        doors = [
            {
                "a": zone[door.between[0]],
                "b": zone[door.between[1]],
                "open": door.open,
                "keys": self._tokens(door.locked_by),
                "link": self._links.numbers[door.link] if door.link else -1,
            }
            for door in mission.doors
        ]
        return {
            "zones": zones,
            "doors": doors,
            "openings": [(zone[a], zone[b]) for a, b in mission.board.openings],
            "lines": mission.board._lines,
            "explored": [zone[room] for room in mission.explored],
        }

    def _cards(self) -> Fields:
        mission, number = self.mission, self.items.numbers
        items = [mission.content.items[name] for name in self.items.names]
        cards = [(mission.content.zombie_cards[number], copies) for number, copies in self.zombie_deck.items()]
        flags = ("melee", "ranged", "dual", "blocks_wound", "ambush", "joins_discards", "pimpmobile")
        return {
            "items": [
                {
                    "melee": _attack(item.melee),
                    "ranged": _attack(item.ranged),
                    "rerolls": self.items.set_of(item.rerolls),
                    "parts": self.items.set_of(item.made_of),
                    "keeps_parts": item.keeps_parts,
                    "extra_draws": item.extra_draws,
                }
                for item in items
            ],
            "traits": {
                **{flag: _bits(bool(getattr(item, flag)) for item in items) for flag in flags},
                "quiet_tools": _bits(item.opens_doors == "quiet" for item in items),
                "loud_tools": _bits(item.opens_doors == "loud" for item in items),
                "combined": _bits(bool(item.made_of) for item in items),
                "cargo": self.items.set_of(self.cargo),
                "goal_cards": self.items.set_of(self._goal_cards()),
            },
            "deck": [mission.equipment_deck.get(name, 0) for name in self.items.names],
            "top_cards": [number[name] for name in mission.top_cards],
            "starting_cards": [number[name] for name in mission.starting_cards],
            "zombie_cards": [
                {"lines": [_line(getattr(card, level)) for level in LEVELS], "manhole": card.manhole, "copies": copies}
                for card, copies in cards
            ],
        }

    def _goal_cards(self) -> set[str]:
        """The items that a goal asks for, their parts, and the items that hold any of those as a part."""
        items, asked = self.mission.content.items, set(self.cargo)
        for goal in self.mission.goals:
            match goal:
                case goals.Escape(carrying=cards) | goals.Carry(items=cards):
                    asked.update(cards)
        asked |= {part for name in asked for part in items[name].made_of}
        return asked | {name for name, item in items.items() if item.keeps_parts and asked & set(item.made_of)}

    def _member(self, survivor: Survivor) -> Fields:
        item, card = self.items.numbers, self.mission.content.survivors.get(survivor.name)
        skills = starting_skills(self.mission, survivor)
        starts_with = [item[skill.removeprefix(STARTS_WITH)] for skill in skills if skill.startswith(STARTS_WITH)]
        return {
            "zone": self.zones.numbers.get(survivor.zone),
            "player": survivor.player,
            "xp": survivor.xp,
            "car": self.cars.numbers[survivor.car] if survivor.car else -1,
            "driving": survivor.seat == "driver",
            "hands": [item[name] for name in survivor.hands or ()],
            "reserve": [item[name] for name in survivor.reserve or ()],
            "dealt_to": is_dealt_to(survivor),
            "skills": [SKILL_NAMES.numbers[skill] for skill in skills if not skill.startswith(STARTS_WITH)],
            "starts_with": bytes(starts_with).ljust(8, b"\0"),
            "starts_with_count": len(starts_with),
            "yellow": SKILL_NAMES.numbers[yellow_skill(self.mission, survivor)],
            "choices": [SKILL_NAMES.set_of(card.orange), SKILL_NAMES.set_of(card.red)] if card else [0, 0],
            "owed_choices": survivor.skills is None,
        }

    def _objective(self, objective: Objective, alike: int) -> Fields:
        effects = [self._effect(effect) for effect in objective.effects]
        return {
            "zone": self.zones.numbers[objective.zone],
            "xp": objective.xp,
            "alike": alike,
            "effect_count": len(effects),
            "effects": effects + [self._effect(goals.Heal())] * (4 - len(effects)),
        }

    def _effect(self, effect: goals.Effect) -> Fields:
        match effect:
            case goals.PlaceZombies():
                return {"kind": Reward.PLACE_ZOMBIES, "subject": self.zones.numbers[effect.zone], "line": _line(effect)}
            case goals.Give():
                kind, subject = Reward.GIVE_ITEM, self.items.numbers[effect.item]
            case goals.OpenDoors():
                kind, subject = Reward.OPEN_LINK, self._links.numbers[effect.link]
            case goals.Recruit():
                kind, subject = Reward.RECRUIT, 0
            case goals.Heal():
                kind, subject = Reward.HEAL_TAKER, 0
        return {"kind": kind, "subject": subject, "line": _NO_FIGURES}

    def _condition(self, goal: goals.Goal | goals.Loss) -> Fields:
        count, among, quorum = getattr(goal, "count", None) or getattr(goal, "rounds", 1), 0, Quorum.A_NUMBER
        items: Mapping[str, int] = {}
        match goal:
            case goals.TakeObjectives():
                among = self._tokens(goal.color) if goal.color else (1 << len(self.mission.objectives)) - 1
                count = goal.count or among.bit_count()
            case goals.Escape() | goals.Occupy():
                count = goal.survivors if isinstance(goal.survivors, int) else 0
                quorum = {"living": Quorum.THE_LIVING, "all": Quorum.THE_TEAM}.get(str(goal.survivors), quorum)
                items = goal.carrying if isinstance(goal, goals.Escape) else {}
            case goals.ReachDanger():
                count = LEVELS.index(goal.level)
            case goals.Kill():
                among = ZOMBIE_NAMES.set_of([goal.zombie] if goal.zombie else ZOMBIES)
            case goals.Carry():
                items = goal.items
            case goals.LoadCars():
                items = dict.fromkeys(goal.items, 1)
        return {
            "test": _TESTS.get(goal.kind) or Test[goal.kind.upper()],
            "quorum": quorum,
            "count": count,
            "among": among,
            "clear": getattr(goal, "clear", False),
            "in_cars": getattr(goal, "in_cars", False),
            "items": bytes(items.get(name, 0) for name in self.items.names).ljust(64, b"\0"),
            "zones": self._zone_words(getattr(goal, "zones", ()) or self.zones.names),
        }
