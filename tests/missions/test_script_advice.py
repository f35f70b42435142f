"""Warnings follow the mission language: they name what cannot be reached, and never what can."""

import operator
import random
from itertools import product
from pathlib import Path

import pytest
from support.table import do, grid, trigger

import zombicide as z
from zombicide.missions import generate, spans
from zombicide.missions.flow import Fact, Flow
from zombicide.missions.reach import Reach
from zombicide.missions.scenario import possible_team

SIEGE = z.Mission.load(Path(__file__).parents[1] / "language" / "siege.toml")
DOOR = ["b", "vault"]
#: Nobody can walk to the island, and no zombie or card comes unless a test brings it.
BASE = grid("a b vault . island", rooms="vault") | {
    "survivors": [{"name": "ann", "zone": "a", "hands": ["crowbar"]}],
    "decks": {"equipment": {}, "zombie": []},
    "goals": [do("survive", rounds=3)],
}
X = {"variables": {"x": 0}}


def warnings(*tables, **keys):
    return z.Mission.from_dict({k: v for table in (BASE, *tables, keys) for k, v in table.items()}).warnings


def when(test, **entry):
    return {"if": test, **entry}


def goal(test):
    return {"goals": [when(test, kind="condition")]}


def put(value, variable="x"):
    return do("set", variable=variable, value=value)


def action(*effects, **keys):
    return {"actions": [{"name": "act", "effects": list(effects), **keys}]}


@pytest.mark.parametrize(
    ("test", "keys", "reason"),
    [
        ("x == 2", X | action(do("choose", options=[{"name": n, "effects": [put(len(n))]} for n in ("a", "bcd")])),
         "x can only be 0 to 1 or 3"),
        ("x >= 3", X | action(put("x + 1"), per_game=2), "x can only be 0 to 2"),
        ("x < 0", X | action(put("x + roll(6)")), "x can only be 0 or more"),
        ("x == 7", X | action(put("roll(6)")), "x can only be 0 to 6"),
        ("x == 2", X | action(put("1 - x")), "x can only be 0 to 1"),
        ("holds('crowbar', 'ann') >= 2", {}, "only 1 crowbar can be had"),
        ("survivors(holds('rice'))", {}, "no rice can be had"),
        ("survivors_in('island')", {}, "'island' cannot be reached"),
        ("xp('ann') >= 6", {"objectives": [{"zone": "b"}]}, "nobody can have more than 5 XP"),
        ("taken('red')", {"objectives": [when(False, zone="b", color="red")]},
         "none of the red objectives can be taken"),
    ],
)  # fmt: skip
def test_a_goal_that_can_never_hold(test, keys, reason):
    assert warnings(keys, goal(f"round > 1 and {test}")) == (f'goals[0].if: "{test}" can never hold, since {reason}',)


@pytest.mark.parametrize(
    ("test", "keys"),
    [
        ("x >= 3", X | action(put("x + 1"), per_game=3)),
        ("x == 1000", X | action(put("x + 1"))),
        ("x == 2", X | action(do("do", times=2, effects=[put("x + 1")]), per_game=1)),
        ("x == 2", X | {"objectives": [{"zone": zone, "effects": [put("x + 1")]} for zone in "ab"]}),
        ("x == 5", X | action(when("round > 2", **do("do", effects=[]), **{"else": [put(5)]}))),
        ("x == 900", {"variables": {"x": 0, "y": 0}} | action(put("y + 1"), put("x + 1", "y"))),
        ("holds('rice', 'ann')", {"piles": {"box": ["rice"]}} | action(do("draw", pile="box"))),
        ("holds('rice', 'ann')", {"decks": {"equipment": {"rice": 1}}} | action(do("draw"))),
        ("holds('rice', 'ann')", action(do("pick", of="items", effects=[do("give")]))),
        ("holds('rice', 'ann')", action(do("place_items", zone="here", items=["rice"]))),
        ("survivors_in('island')", action(do("pick", of="zones", effects=[do("place_survivor", zone="here")]))),
        ("survivors_in('island')",
         {"cars": [{"name": "van", "kind": "police", "zone": "island"}]} | action(do("take_seat", car="van"))),
        ("survivors_in('vault')", {"doors": [{"between": DOOR, "locked": True}]}
         | action(do("each", of="doors", effects=[do("set_door", open="roll(2) == 1")]))),
        ("kills('fatty')", {"zombies": [{"zone": "island", "fatty": 1}]} | action(do("blast", zone="island"))),
        ("kills", {"decks": {}} | action(do("draw_zombie_card"))),
        ("xp('ann') > 40", action(do("gain_xp", xp="round"), per_game=1)),
        ("holds('rice', 'ann')", {"crates": ["b"], "piles": {"epic": ["rice"]}}),
        ("round == 9", {"losses": [when("wounds('ann')", **do("round_limit", rounds=2))]}),
        ("objectives('island') == 0", {"objectives": [{"zone": "island"}]}
         | action(do("remove_objectives", zone="island"))),
    ],
)  # fmt: skip
def test_a_goal_that_special_rules_lead_to(test, keys):
    assert warnings(keys, goal(test)) == ()


def test_a_lever_behind_its_own_door():
    keys = X | {"doors": [when("x", between=DOOR)]}
    assert warnings(keys, action(put(1), zone="a")) == ()
    assert warnings(keys, action(put(1), zone="vault")) == (
        "actions[0]: the place for act, 'vault', cannot be reached",
        'doors[0].if: "x" can never hold, since x can only be 0',
    )


@pytest.mark.parametrize(
    ("key", "keys"),
    [
        ("objectives[0].if", {"objectives": [when("taken('red')", zone="a", color="red")]}),
        ("actions[0].if", X | action(put(1), **when("x"))),
        ("actions[0].if", action(do("heal"), zone="a", **when("here == 'b'"))),
        ("actions[0].effects[0].if", action(when("holds('rice')", kind="heal"))),
        ("triggers[0].if", {"triggers": [trigger(do("end_phase"), do("win")) | when("kills")]}),
        ("triggers[0].when.if", {"triggers": [trigger(when("kills", kind="condition"), do("win"))]}),
        ("exits[0].if", {"exits": [when("holds('rice')", zone="b")], "goals": [do("escape")]}),
        ("spawns[0].if", {"spawns": [when("open_doors('a', 'b')", zone="b")]}),
        ("goals[0]", {"objectives": [when(False, zone="b")], "goals": [do("take_objectives")]}),
        ("goals[0]", {"objectives": [{"zone": "b"}], "goals": [do("take_objectives", count="2 + round")]}),
        ("variables.x", X),
        ("variables.x", X | action(put("x + 1"))),
        ("variables.x", X | goal("round > x + 1")),
        ("piles.box", {"piles": {"box": ["rice"]}}),
        ("actions[0]", action()),
    ],
)
def test_the_one_warning_is_at(key, keys):
    assert [each.partition(": ")[0] for each in warnings(keys)] == [key]


@pytest.mark.parametrize(
    "keys",
    [
        {"variables": {"x": 4}} | goal("round > x"),
        {"variables": {"x": {"title": "Score"}}} | action(put("x + 1")),
        {"objectives": [when(False, zone="island")], "doors": [when(False, between=DOOR)]},
        {"goals": [do("carry", items={"crowbar": "3 - round"})]},
        {"goals": [do("neutralize_spawns")], "spawns": [when("round < 3", zone="island")]},
        {"goals": [do("neutralize_spawns")], "spawns": [{"zone": "island"}]}
        | action(do("move_spawn", zone="island", to="a")),
        {"spawns": [{"zone": "b", "active": False}]} | action(do("set_spawn", zone="here")),
        {"spawns": [{"zone": "b", "active": False}]} | action(do("draw_zombie_card", zone="b")),
        {"triggers": [trigger(do("zombie_entered", zone="island"), do("lose"))]},
        {"losses": [when("dead", **do("round_limit", rounds=1))]},
        {"survivors": [{"name": "ann", "zone": "a", "hands": []}], "doors": [{"between": DOOR}]}
        | {"goals": [do("open_doors")]}
        | action(do("set_skill", skill="break_in")),
        # Whichever token lies outside opens the door.
        {"doors": [when("taken('red') or taken('blue')", between=DOOR)]}
        | {"objectives": [{"zone": z, "color": c, "face_down": True} for z, c in [("a", "red"), ("vault", "blue")]]},
    ],
)
def test_what_is_meant_so_is_no_alarm(keys):
    assert warnings(keys) == ()


def test_a_type_acts_with_a_known_one():
    with pytest.raises(z.MissionError, match=r"acts_with: unknown zombie.* 'runer'"):
        warnings(content={"zombies": {"boss": {"acts_with": "runer"}}})


def test_readers_and_writers_go_by_key():
    flow = Flow(SIEGE)
    assert flow.writers(Fact("variable", "siren")) == ["actions[0].effects[0]"]
    assert flow.readers(Fact("variable", "charges")) == ["goals[0].if"]
    assert flow.readers(Fact("taken", "green")) == ["objectives[1].if"]
    assert flow.writers(Fact("in_pile", "cache")) == ["objectives[2].effects[0]"]
    assert "objectives[0].effects[0]" in set(flow.writers(Fact("holds", "key"))) - set(
        flow.writers(Fact("holds", "boat"))
    )


OPERATORS = {
    "add": operator.add, "subtract": operator.sub, "multiply": operator.mul, "min": min, "max": max,
    "divide": lambda a, b: b and a // b, "remainder": lambda a, b: b and a % b, "equal": operator.eq,
    "unequal": operator.ne, "less": operator.lt, "at_most": operator.le, "more": operator.gt, "at_least": operator.ge,
}  # fmt: skip


@pytest.mark.parametrize("op", OPERATORS)
def test_arithmetic_on_ranges_misses_no_result(op):
    ranges = [(least, most) for least in range(-3, 4) for most in range(least, 4)]
    for (a, b), (c, d) in product(ranges, ranges):
        found = spans.combined(op, ((a, b),), ((c, d),))
        results = {OPERATORS[op](x, y) for x in range(a, b + 1) for y in range(c, d + 1)}
        assert all(any(least <= each <= most for least, most in found) for each in results)


@pytest.mark.parametrize("seed", range(4))
def test_play_stays_within_the_estimates(seed):
    mission = generate(seed, (1, 1), special_rules=8) if seed else SIEGE
    reach, game, rng = Reach(Flow(mission), possible_team(mission)), z.Game(mission, seed=seed), random.Random(seed)
    for _ in range(300):
        if game.is_over:
            break
        game.apply(rng.choice(game.legal_actions()))
        for name, value in game.view().variables.items():
            if name in mission.variables and isinstance(value, int):
                assert any(least <= value <= most for least, most in reach.estimates.variables[name])


def test_limits_on_the_whole_keep_loading_quick():
    long = action(*[put("+".join(["holds('weapon')"] * 22))] * 16)["actions"][0]
    with pytest.raises(z.MissionError, match="the limit is 50,000 terms"):
        warnings(X, actions=[long | {"name": f"act_{n}"} for n in range(32)])
    block = do("do", effects=[do("do", effects=[do("heal")] * 16)] * 16)
    with pytest.raises(z.MissionError, match="2,730 effects are too many"):
        warnings(action(*[block] * 10))


def test_a_mission_too_large_to_follow_gets_no_false_warning():
    """Each trigger waits for the next in the file, so each takes a pass of its own."""
    triggers = [
        trigger(do("end_phase"), *(put(f"v{n} + v{(n + k) % 64} + 1", f"v{n}") for k in range(16)))
        | when(f"v{n + 1} > 3" if n < 63 else "round", repeat=True)
        for n in range(64)
    ]
    assert warnings(goal("v0 > 5"), triggers=triggers, variables={f"v{n}": 0 for n in range(64)}) == ()
