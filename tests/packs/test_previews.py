"""Previews against a count over every fall of the dice, and forecasts against play."""

import copy
import random
from collections import Counter
from itertools import product

import pytest
from pytest import approx
from support.games import mixed, new_game, play_out
from support.table import RING, ROAD, Table, at, figures, riding

import zombicide as z
from zombicide.content import PACKS

VAN = [{"name": "van", "kind": "police", "zone": "s1", "drivable": True}]
WOUNDS_TO_DIE = 5
TYPES = [
    "walker", "fatty", "runner", "toxic_walker", "toxic_fatty", "toxic_runner", "berserker_walker", "berserker_runner",
    "skinner_walker", "skinner_walker", "skinner_fatty", "skinner_runner", "skinner_runner", "a_bomb", "crawler", "dog",
]  # fmt: skip


def previewed(table, action):
    found = Counter()
    for result in table.game.preview(action).results:
        found[ending(result.kills, result.wounds, result.left_behind)] += result.probability
    return found


def ending(kills, wounds, left_behind):
    wounds = {name: min(count, WOUNDS_TO_DIE) for name, count in wounds.items()}
    return tuple(frozenset((+Counter(counts)).items()) for counts in (kills, wounds, left_behind))


def over_every_fall(dice, resolve):
    """The odds of each ending. Faces that the rules cannot tell apart are tried once: 1, 2 or 3, and 4 to 6."""
    odds = Counter()
    for faces in product((1, 3, 6), repeat=dice):
        odds[resolve(faces)] += 2 ** faces.count(3) * 3 ** faces.count(6) / 6**dice
    return approx(dict(odds))


class SlowAttack:
    """The rules of Ann's attack on one zone, a die at a time. Every weapon here hits on 4+."""

    def __init__(self, table, zone, use, friend, skills=(), friendly_fire="first"):
        self.types = table.game.mission.content.zombies
        self.horde = +Counter(table.view["zones"][zone]["zombies"])
        self.use, self.friend, self.friendly_fire = use, friend, friendly_fire
        self.point_blank = use == "ranged" and zone == "s1" and "point_blank" in skills
        self.picks = use == "melee" or self.point_blank or "sniper" in skills
        self.reaps, self.sprayed = "reaper_combat" in skills, zone == "s1" and use != "car"
        self.kills, self.wounds, self.left = Counter(), Counter(), Counter()

    def hurts(self, name, damage):
        zombie = self.types[name]
        pierced = self.point_blank and zombie.immune == ("ranged",)
        return damage >= zombie.min_damage and (pierced or self.use not in zombie.immune)

    def worth(self, name):
        zombie = self.types[name]
        return zombie.min_damage, -zombie.spray, zombie.actions, zombie.xp

    def hit(self, damage, only):
        present = [name for name in +self.horde if only in (name, None)]
        in_the_way = self.friend and not (self.picks or only) and self.friendly_fire == "first"
        if in_the_way and self.wounds["bob"] < WOUNDS_TO_DIE:
            self.wounds["bob"] += damage
            return []
        if not self.picks:
            first = min((self.types[name].rank for name in present), default=0)
            present = [name for name in present if self.types[name].rank == first]
        name = max((name for name in present if self.hurts(name, damage)), key=self.worth, default=None)
        if name is None:
            return []
        count = min(1 + self.reaps, self.horde[name])
        self.reaps &= count == 1
        self.horde[name] -= count
        return [name] * count

    def roll(self, faces, damage, only=None):
        dead = [name for face in faces if face >= 4 for name in self.hit(damage, only)]
        self.kills.update(dead)
        self.wounds["ann"] += self.sprayed * sum(self.types[name].spray for name in dead)
        self.left["crawler"] += min(faces.count(1), sum(name.startswith("skinner") for name in dead))
        if self.friend and self.friendly_fire == "misses" and not self.picks:
            self.wounds["bob"] += damage * sum(face < 4 for face in faces)

    def ending(self):
        return ending(self.kills, self.wounds, self.left)


def crowd(rng, types, most):
    return " ".join(f"{count}*{name}" for name, count in Counter(rng.choices(types, k=rng.randint(1, most))).items())


@pytest.mark.parametrize("seed", range(80))
def test_the_odds_of_shots_and_melee(seed):
    rng = random.Random(seed)
    use, friend = rng.choice(["melee", "ranged", "ranged"]), rng.random() < 0.4
    zone = "s1" if use == "melee" else rng.choice(["s1", "s2"])
    rolls = rng.choice([{"light": (4, 1)}, {"heavy": (3, 2)}, {"light": (2, 1), "heavy": (3, 2)}])
    reach = {"range": [0, 1]} if use == "ranged" else {}
    items = {name: {use: {"dice": dice, "damage": damage} | reach} for name, (dice, damage) in rolls.items()}
    skills = [skill for skill in ("reaper_combat", "point_blank", "sniper") if rng.random() < 0.3]
    friendly_fire = rng.choice(["first", "misses", "none"])
    table = Table(
        ROAD,
        ann=at("s1", " ".join(rolls), skills=" ".join(skills)),
        bob=at(zone if friend else "s6"),
        zombies={zone: crowd(rng, [name for name in TYPES if name != "a_bomb"], 5) + " 1*a_bomb" * (seed % 5 == 0)},
        packs=list(PACKS),
        content={"items": items},
        rules={"friendly_fire": friendly_fire, "wounds_to_die": WOUNDS_TO_DIE},
    )
    before = SlowAttack(table, zone, use, friend, skills, friendly_fire)

    def resolve(faces):
        attack = copy.deepcopy(before, {id(before.types): before.types})
        for dice, damage in rolls.values():
            attack.roll(faces[:dice], damage)
            faces = faces[dice:]
        return attack.ending()

    weapon = "both" if len(rolls) > 1 else next(iter(rolls))
    action = f"melee {weapon}" if use == "melee" else f"shoot {zone} {weapon}"
    assert previewed(table, action) == over_every_fall(sum(dice for dice, _ in rolls.values()), resolve)


@pytest.mark.parametrize("run_over", ["each", "priority"])
@pytest.mark.parametrize("seed", range(15))
def test_the_odds_of_a_drive(seed, run_over):
    rng = random.Random(seed)
    types = [name for name in TYPES if name != "a_bomb"]
    zombies = {"s1": crowd(rng, types, 2), "s2": "2*skinner_walker " + crowd(rng, types[:8] + types[10:], 2)}
    table = Table(ROAD, ann=riding("van", "driver"), cars=VAN, zombies=zombies, packs=list(PACKS),
                  rules={"run_over": run_over})  # fmt: skip
    before = [SlowAttack(table, zone, "car", friend=False) for zone in zombies]

    def resolve(faces):
        start, road = attacks = copy.deepcopy(before, {id(before[0].types): before[0].types})
        for attack in attacks:
            for only, dice in (attack.horde if run_over == "each" else {None: attack.horde.total()}).copy().items():
                attack.roll(faces[:dice], 1, only)
                faces = faces[dice:]
        return ending(start.kills + road.kills, {}, start.left + road.left)

    dice = sum(sum(figures(group).values()) for group in zombies.values())
    assert previewed(table, "drive s2") == over_every_fall(dice, resolve)


def test_a_katana_leaves_a_crawler_with_one_hit_and_one_1():
    table = Table(ROAD, ann=at("s1", "katana"), zombies={"s1": "2*skinner_walker"}, packs=["skinners"])
    assert previewed(table, "melee katana")[ending({"skinner_walker": 1}, {}, {"crawler": 1})] == approx(1 / 6)
    assert str(table.game.preview("melee katana")).endswith("17% to leave a Crawler")
    table.play("melee katana")
    assert previewed(table, "hits 1")[ending({"skinner_walker": 1}, {}, {"crawler": 1})] == approx(1 / 3)
    assert previewed(table.play("hits 1"), "ones 1") == {ending({"skinner_walker": 1}, {}, {"crawler": 1}): 1}


def test_only_the_dice_that_stand_leave_crawlers():
    table = Table(ROAD, ann=at("s1", "katana", skills="lucky"), zombies={"s1": "1*skinner_walker"}, packs=["skinners"])
    # Two misses are thrown again.
    assert previewed(table, "melee katana")[ending({"skinner_walker": 1}, {}, {"crawler": 1})] == approx(5 / 4 / 6)


def test_no_more_is_left_behind_than_the_supply_holds():
    table = Table(ROAD, ann=at("s1", "chainsaw"), zombies={"s1": "3*skinner_walker"}, packs=["skinners"],
                  supply={"crawler": 1})  # fmt: skip
    results = table.game.preview("melee chainsaw").results
    assert {result.left_behind.get("crawler", 0) for result in results} == {0, 1}
    assert not any(result.wounds for result in results)  # The bites of a shortage are not the attack's.


def test_a_preview_warns_of_spray():
    table = Table(ROAD, ann=at("s1", "katana"), zombies={"s1": "2*toxic_walker"}, packs=["toxic"])
    assert str(table.game.preview("melee katana")).endswith("25% to die, 50% to be wounded")


@pytest.mark.parametrize("which", mixed(8))
def test_what_an_attack_does_is_among_the_results_of_its_preview(which):
    for game in play_out(new_game(which, chance="auto", max_rounds=3)):
        for action in (each for each in game.legal_actions() if each.kind in ("melee", "shoot", "drive")):
            results = game.preview(action).results
            assert sum(result.probability for result in results) == approx(1)
            twin = copy.copy(game)
            events = twin.apply(action)
            if not twin.is_over and twin.prompt.kind == "action":  # No choice came up, so the policy does not matter.
                kills = Counter()
                for event in events:
                    kills.update({event.zombie: event.count} if event.kind == "zombies_killed" else {})
                assert kills in [result.kills for result in results]


def test_a_forecast_follows_each_types_steps():
    table = Table(ROAD, ann=at("s1"), zombies={"s3": "1*dog", "s6": "1*berserker_abomination"}, packs=list(PACKS))
    forecast = table.game.forecast()
    assert [(move.step, move.zombie, move.zone) for move in forecast.moves] == [
        (1, "dog", "s2"),
        (1, "berserker_abomination", "s5"),
        (1, "berserker_abomination", "s4"),
        (2, "dog", "s1"),
    ]
    assert ([bite.step for bite in forecast.bites], forecast.wounds) == ([3], {"ann": 1})


def test_a_forecast_converts_nothing():
    game = Table(RING, ann=at("nw"), zombies={"n": "1W 1*toxic_abomination"}, packs=["toxic"]).game
    assert [move.zombie for move in game.forecast().moves] == ["walker", "toxic_abomination"]


@pytest.mark.parametrize("which", mixed(25))
def test_a_forecast_is_what_then_happens(which):
    for game in play_out(new_game(which, chance="manual", max_rounds=4)):
        if game.why_not("pass") is None and "zombies_phase_began" in kinds((twin := copy.copy(game)).apply("pass")):
            events = play_as_forecast(twin)[len(game.events()) :]
            forecast = game.forecast()
            assert [(each.origin, each.zone, each.zombie, each.count, each.added) for each in forecast.moves] == [
                (each.origin, each.zone, each.zombie, each.count, each.added)
                for each in events
                if each.kind == "zombies_moved"
            ]
            assert forecast.wounds == Counter(each.survivor for each in events if each.kind == "survivor_wounded")
            assert list(forecast.deaths) == [each.survivor for each in events if each.kind == "survivor_died"]


def kinds(events):
    return [event.kind for event in events]


def play_as_forecast(game):
    """Answers as a forecast assumes. Returns the story up to the end of this phase's activation."""
    while game.prompt and game.prompt.kind in ("wound", "block", "discard", "steer"):
        legal, team = game.legal_actions(), game.view().survivors
        if game.prompt.kind == "wound":
            game.apply(min(legal, key=lambda action: team[action.survivor].wounds))
        else:
            game.apply(z.actions.Done() if game.prompt.kind == "block" else legal[0])
    story = game.events()
    began = max(place for place, event in enumerate(story) if event.kind == "zombies_phase_began")
    return story[: [*kinds(story), "zombie_card_drawn"].index("zombie_card_drawn", began)]
