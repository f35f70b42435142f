"""Each kind of goal, just before and just after it holds."""

import pytest
from support.table import OPEN_SHOP, ROAD, SHUT_SHOP, Table, at, grid, riding

CAB = {"name": "cab", "kind": "police", "zone": "s1", "drivable": True}


def goal(kind, **keys):
    return [{"kind": kind} | keys]


def progress(table):
    return [(each["done"], each["needed"]) for each in table.view["goals"]]


def tokens(*colors):
    return [{"zone": "s1", "xp": 0} | ({"color": color} if color else {}) for color in colors]


@pytest.mark.parametrize(
    ("keys", "takes"),
    [({}, 3), ({"count": 2}, 2), ({"color": "red"}, 3), ({"color": "red", "count": 1}, 2)],
)
def test_objectives_count_by_color_and_number(keys, takes):
    table = Table(ROAD, ann=at("s1"), objectives=tokens(None, "red", "red"), goals=goal("take_objectives", **keys))
    assert [table.play("objective").result for _ in range(takes)] == [None] * (takes - 1) + ["won"]
    assert table.game.outcome.reason == "goals_met"


def test_escape_waits_for_the_goals_before_it_but_not_for_those_after():
    keys = {"ann": at("s1"), "bob": at("s1"), "exits": ["s1"], "objectives": tokens(None)}
    take, leave = goal("take_objectives"), goal("escape", survivors=1)
    assert Table(ROAD, **keys, goals=take + leave).play("pass").asks == ("action", 1, "bob")
    assert Table(ROAD, **keys, goals=take + leave).play("objective, pass, escape").result == "won"
    table = Table(ROAD, **keys, goals=leave + take).play("pass, escape")
    assert (table.result, table.play("objective").result) == (None, "won")


@pytest.mark.parametrize(("survivors", "needed"), [("living", 3), ("all", 3), (2, 2), ([3, 3, 1], 1), ([1, 2], 2)])
def test_how_many_must_escape(survivors, needed):
    team = dict.fromkeys(["ann", "bob", "cat"], at("s1"))
    table = Table(ROAD, **team, exits=["s1"], goals=goal("escape", survivors=survivors))
    assert [table.play("pass, escape").result for _ in range(needed)] == [None] * (needed - 1) + ["won"]


@pytest.mark.parametrize(("survivors", "reason"), [("living", "goals_met"), (2, "nobody_left")])
def test_the_last_survivor_dies_after_another_has_escaped(survivors, reason):
    table = Table(
        ROAD,
        ann=at("s1"),
        bob=at("s6"),
        zombies={"s6": "2W"},
        exits=["s1"],
        goals=goal("escape", survivors=survivors),
    )
    assert table.play("pass, escape, pass").game.outcome.reason == reason


@pytest.mark.parametrize("kind", ["escape", "occupy"])
@pytest.mark.parametrize(("survivors", "result"), [("all", "lost"), (3, "lost"), (2, None), ("living", None)])
def test_a_death_can_make_a_goal_impossible(kind, survivors, result):
    keys = {"zones": ["s2"]} if kind == "occupy" else {}
    table = Table(
        ROAD,
        ann=at("s1"),
        bob=at("s1"),
        cat=at("s6"),
        zombies={"s6": "2W"},
        exits=["s2"],
        goals=goal(kind, survivors=survivors, **keys),
    )
    assert table.play("pass, pass, pass").result == result
    assert result is None or table.game.outcome.reason == "goal_impossible"


def test_escapees_pool_what_they_carry():
    leave = goal("escape", survivors=1, carrying=["rice", "water", "water"])
    team = {"ann": at("s1", reserve="rice water"), "bob": at("s1", reserve="water"), "cat": at("s1", reserve="water")}
    table = Table(ROAD, **team, exits=["s1"], goals=leave).play("pass, escape")
    assert (table.result, progress(table)) == (None, [(3, 4)])
    assert table.play("pass, escape").result == "won"


def test_leaving_without_the_cargo_loses():
    table = Table(ROAD, ann=at("s1"), exits=["s1"], goals=goal("escape", carrying=["rice"])).play("pass, escape")
    assert table.game.outcome.reason == "nobody_left"


def test_occupying_needs_the_survivors_together_in_one_zone():
    table = Table(ROAD, ann=at("s2"), bob=at("s4"), goals=goal("occupy", zones=["s2", "s3"], survivors=2))
    assert (table.play("pass, move s3").result, progress(table)) == (None, [(1, 2)])
    assert table.play("move s2").result == "won"


def test_a_zone_may_have_to_be_clear():
    keys = {"ann": at("s1", "pan"), "zombies": {"s2": "1W"}}
    assert Table(ROAD, **keys, goals=goal("occupy", zones=["s2"])).play("move s2").result == "won"
    table = Table(ROAD, **keys, goals=goal("occupy", zones=["s2"], clear=True))
    assert table.play("move s2, melee pan, hits 0").result is None
    assert table.play("melee pan, hits 1").result == "won"


def test_occupants_may_have_to_be_seated():
    arrive = goal("occupy", zones=["s2"], survivors="living", in_cars=True)
    table = Table(ROAD, ann=riding("cab", "driver"), bob=at("s3"), cars=[CAB], goals=arrive)
    assert table.play("drive s2, done, pass, move s2").result is None
    assert table.play("enter cab passenger").result == "won"


def test_a_stragglers_death_leaves_all_the_living_in_place():
    arrive = goal("occupy", zones=["s1"], survivors="living")
    assert (
        Table(ROAD, ann=at("s1"), bob=at("s6"), zombies={"s6": "2W"}, goals=arrive).play("pass, pass").result == "won"
    )


def test_carried_items_count_on_the_board_and_with_those_who_escaped():
    table = Table(
        OPEN_SHOP,
        ann=at("s1", reserve="rice"),
        bob=at("shop", reserve="water"),
        deck={"water": 1, "pan": 1},
        exits=["s1"],
        goals=goal("escape", survivors=1) + goal("carry", items={"rice": 1, "water": 2}),
    )
    assert progress(table.play("pass, escape")) == [(1, 1), (2, 3)]
    assert table.play("search, draw water").result == "won"


def test_the_dead_carry_nothing():
    keys = {"ann": at("s1"), "bob": at("s6", reserve="rice wounded"), "zombies": {"s6": "1W"}}
    table = Table(ROAD, **keys, goals=goal("carry", items=["rice", "water"]))
    assert (progress(table), progress(table.play("pass, pass"))) == ([(1, 2)], [(0, 2)])


def test_kills_count_by_type():
    keys = {"ann": at("s1", "fire_axe"), "zombies": {"s1": "2W 1F"}}
    two_kills = "melee fire_axe, hits 1, hit walker, melee fire_axe, hits 1, hit fatty"
    assert Table(ROAD, **keys, goals=goal("kill", count=2)).play(two_kills).result == "won"
    table = Table(ROAD, **keys, goals=goal("kill", zombie="walker", count=2)).play(two_kills)
    assert (table.result, progress(table)) == (None, [(1, 2)])
    assert table.play("melee fire_axe, hits 1").result == "won"


def test_kills_by_car_count():
    table = Table(ROAD, ann=riding("cab", "driver"), cars=[CAB], zombies={"s2": "2W"}, goals=goal("kill", count=2))
    assert table.play("drive s2, hits 2").result == "won"


def test_killing_the_abomination_wins_though_the_blast_takes_the_whole_team():
    table = Table(ROAD, ann=at("s1", "molotov"), zombies={"s1": "1A"}, goals=goal("kill", zombie="abomination"))
    assert (table.play("shoot s1 molotov").result, table["ann"].status) == ("won", "dead")


def test_devoured_zombies_are_no_kills():
    table = Table(ROAD, ann=at("s1"), zombies={"s6": "2W"}, spawns="s5", cards=[36], goals=goal("kill"))
    assert (table.play("pass").zombies, table.result) == ({"s5": "1A"}, None)


@pytest.mark.parametrize(("level", "xp"), [("yellow", 7), ("orange", 19), ("red", 44)])
def test_reaching_a_danger_level(level, xp):
    keys = {"objectives": [{"zone": "s1", "xp": 1}] * 2, "goals": goal("reach_danger", level=level)}
    table = Table(ROAD, ann=at("s1", xp=xp - 2), **keys)
    assert (table.play("objective").result, table.play("objective").result) == (None, "won")


def test_the_danger_goal_follows_the_rule_switch():
    keys = {"objectives": [{"zone": "s1", "xp": 43}], "goals": goal("reach_danger", level="red")}
    assert Table(ROAD, ann=at("s1"), **keys).play("objective").result is None
    assert Table(ROAD, ann=at("s1"), **keys, rules="rulebook").play("objective").result == "won"


def test_surviving_includes_the_last_zombies_phase():
    last = goal("survive", rounds=2)
    table = Table(ROAD, ann=at("s1"), zombies={"s3": "2W"}, goals=last)
    assert (table.play("pass").result, progress(table)) == (None, [(1, 2)])
    assert (table.play("pass").result, table.view["round"]) == ("won", 2)
    assert Table(ROAD, ann=at("s1"), zombies={"s2": "2W"}, goals=last).play("pass, pass").result == "lost"


def test_every_door_must_be_open_at_once():
    layout = grid("east s1 west", rooms="east west", closed="s1-west", opened="s1-east")
    table = Table(layout, ann=at("s1", "crowbar", skills="lock_it_down"), cards=[1], goals=goal("open_doors"))
    assert (progress(table), table.play("close east, open west").result) == ([(1, 2)], None)
    assert table.play("open east").result == "won"


def test_the_last_door_wins_before_its_rooms_are_filled():
    table = Table(SHUT_SHOP, ann=at("s1", "crowbar"), goals=goal("open_doors")).play("open shop")
    assert (table.result, table.zombies) == ("won", {})


def test_goals_must_hold_together():
    table = Table(ROAD, ann=at("s1"), objectives=[{"zone": "s2"}])
    table.vary(goals=goal("occupy", zones=["s1"]) + goal("take_objectives"))
    assert (table.play("move s2, objective").result, table.game.state.progress()) == (None, 0.5)
    assert table.play("move s1").result == "won"


def test_a_warning_when_the_escape_leaves_nobody_to_occupy():
    def table(survivors):
        goals = goal("occupy", zones=["s1"]) + goal("escape", survivors=survivors)
        return Table(ROAD, ann=at("s1"), bob=at("s1"), exits=["s1"], goals=goals)

    assert (table(1).game.mission.warnings, table(1).play("pass, escape").result) == ((), "won")
    assert "nobody is left to occupy" in table("living").game.mission.warnings[0]
    assert table("living").play("pass, escape, pass, escape").result == "lost"
