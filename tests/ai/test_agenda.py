"""What the bot works out from a mission's goals, as the compact encoding shows it. No network has a say here."""

import numpy as np
import pytest
from support.table import ROAD, Table, at, do, grid

import zombicide as z
from zombicide.envs import Batch

LANE = grid("s1 s2 s3 s4 vault", rooms="vault", closed="s4-vault") | {"explored": ["vault"]}
PRIZE = {"objectives": [{"zone": "vault"}], "goals": [{"kind": "take_objectives"}]}
LEVER = {"name": "lever", "zone": "s1", "effects": [do("set", variable="on", value=1)]}


def having(table, feature):
    """The legal actions that have a feature."""
    state = table.game.state
    column = state.encoding_spec("compact").arrays["actions"].features.index(feature)
    rows = state.observe(state.to_act, encoding="compact")["actions"]
    return {str(state.action(id)) for id, row in zip(state.legal_ids(), rows, strict=False) if row[column]}


def situation(table, feature):
    state = table.game.state
    column = state.encoding_spec("compact").arrays["situation"].features.index(feature)
    return state.observe(state.to_act, encoding="compact")["situation"][column]


def when(test):
    return {"variables": {"on": 0}, "goals": [{"kind": "condition", "if": test}]}


def door(**keys):
    return {"doors": [{"between": ["s4", "vault"], **keys}]}


#: In each, Ann stands in s2, and what she has to do first is in s1.
BACK = {
    "a key": PRIZE | door(locked_by="blue") | {
        "objectives": [{"zone": "vault", "color": "red"}, {"zone": "s1", "color": "blue"}],
        "goals": [{"kind": "take_objectives", "color": "red"}],
    },
    "a lever for a door": PRIZE | door(**{"if": "on"}) | {"variables": {"on": 0}, "actions": [LEVER]},
    "a lever for an objective": PRIZE | {
        "objectives": [{"zone": "s3", "if": "on"}], "variables": {"on": 0}, "actions": [LEVER],
    },
    "a lever for the exit": {
        "exits": [{"zone": "s4", "if": "on"}], "goals": [{"kind": "escape"}], "variables": {"on": 0},
        "actions": [LEVER],
    },
    "a lever for another": when("done") | {
        "variables": {"on": 0, "done": 0},
        "actions": [LEVER, {"name": "end", "zone": "s3", "if": "on", "effects": [do("set", variable="done", value=1)]}],
    },
    "a plate in the floor": PRIZE | door(locked=True) | {
        "triggers": [{
            "when": {"kind": "zone_entered", "zone": "s1"},
            "effects": [do("set_door", between=["s4", "vault"], open=True)],
        }],
    },
    "a friend who must escape": {
        "exits": ["s4"], "goals": [{"kind": "escape", "named": ["josh"]}],
        "objectives": [{"zone": "s1", "effects": [do("recruit", survivor="josh")]}],
    },
    "a card for each who escapes": {
        "exits": ["s4"], "goals": [{"kind": "escape", "each_holding": ["rice", "water"]}],
        "lying": [{"zone": "s1", "items": ["water"]}],
    },
    "a card in an objective": when("survivors(holds('rice'))") | {
        "objectives": [{"zone": "s1", "effects": [do("give", item="rice")]}, {"zone": "s3"}],
    },
    "a place to stand": when("survivors_in('s1') >= living"),
    "a flood to stop": {
        "variables": {"on": 0, "flood": 0}, "actions": [LEVER], "goals": [{"kind": "survive", "rounds": 9}],
        "losses": [{"kind": "condition", "if": "flood >= 3"}],
        "triggers": [{
            "when": {"kind": "end_phase"}, "if": "not on", "repeat": True,
            "effects": [do("set", variable="flood", value="flood + 1")],
        }],
    },
    "a button that wins": {
        "goals": [{"kind": "survive", "rounds": 9}], "actions": [{"name": "win", "zone": "s1", "effects": [do("win")]}],
    },
}  # fmt: skip


@pytest.mark.parametrize("name", BACK)
def test_it_turns_to_what_must_come_first(name):
    table = Table(LANE, ann=at("s2", "crowbar"), **BACK[name])
    assert having(table, "nearer_goal") == having(table, "nearer_errand") == {"move s1"}


def test_it_goes_on_once_that_is_done():
    table = Table(LANE, ann=at("s1", "crowbar"), **BACK["a lever for a door"])
    assert having(table, "needed") == {"use lever"}
    assert not having(table.play("use lever"), "needed") and having(table, "nearer_goal") == {"move s2"}


def test_a_door_tool_is_looked_for_only_if_a_door_is_in_the_way():
    board = grid("shop s1 vault", rooms="shop vault", closed="s1-vault", opened="shop-s1") | {"explored": ["vault"]}
    assert having(Table(board, ann=at("shop", "pan"), **PRIZE), "needed") == {"search"}
    assert not having(Table(board, ann=at("shop", "crowbar"), **PRIZE), "needed")
    assert having(Table(board, ann=at("s1", "crowbar"), **PRIZE), "nearer_goal") == {"open vault"}


def test_a_card_that_is_loaded_is_not_forgotten():
    keys = {"cars": [{"name": "van", "kind": "police", "zone": "s1", "drivable": True}], "exits": ["s6"]}
    keys["goals"] = [{"kind": "escape", "in_cars": True, "carrying": ["gasoline"]}]
    assert situation(Table(ROAD, ann=at("s1", "pan"), **keys), "goals_shortfall")
    table = Table(ROAD, ann=at("s1", "pan", "gasoline"), **keys).play("load van gasoline")
    assert not situation(table, "goals_shortfall") and situation(table, "goals_done")


def test_the_last_car_must_not_leave_without_those_who_are_needed():
    keys = {"cars": [{"name": "van", "kind": "police", "zone": "s1", "drivable": True}], "exits": ["s1"]}
    for count, harmful in (1, set()), (2, {"escape"}):
        goals = [{"kind": "escape", "in_cars": True, "survivors": count}]
        table = Table(ROAD, ann=at("s1"), bob=at("s4"), goals=goals, **keys).play("enter van driver, pass")
        assert having(table, "harmful") == harmful


def test_a_spare_card_goes_to_whoever_lacks_one():
    keys = {"exits": ["s6"], "goals": [{"kind": "escape", "each_holding": ["rice", "water"]}]}
    table = Table(ROAD, ann=at("s1", "pan", "rice water"), bob=at("s1", "pan"), **keys)
    assert having(table, "needed") == {"trade bob"}
    assert having(table.play("trade bob"), "needed") == {"give rice", "give water"}


def test_a_hunt_of_an_abomination_asks_for_the_parts_of_a_molotov():
    keys = {"zombies": {"s6": "1A"}, "goals": [{"kind": "kill", "zombie": "abomination"}]}
    assert situation(Table(ROAD, ann=at("s1", "pan", "gasoline"), **keys), "goals_shortfall")
    table = Table(ROAD, ann=at("s1", "pan", "gasoline"), bob=at("s1", "pan", "glass_bottles"), **keys)
    assert not situation(table, "goals_shortfall") and having(table, "needed") == {"trade bob"}


def test_what_is_free_and_useless_or_loses_the_game_is_ruled_out():
    actions = [{"name": "wave", "cost": 0}, {"name": "blunder", "effects": [do("lose")]}]
    table = Table(ROAD, ann=at("s1"), actions=actions, **when("on"))
    assert having(table, "pointless") == {"use blunder"}
    assert having(table.play("use wave"), "pointless") == {"use blunder", "use wave"}


@pytest.mark.parametrize("before", ["noise", "noise, noise"])
def test_a_blast_that_kills_a_friend_is_ruled_out_even_as_the_rounds_last_action(before):
    boom = {"name": "boom", "effects": [do("set", variable="on", value=1), do("blast", zone="s6")]}
    keys = {"variables": {"on": 0}, "exits": ["s3"], "goals": [*when("on")["goals"], do("escape")], "actions": [boom]}
    assert having(Table(ROAD, ann=at("s6"), bob=at("s1"), **keys).play(f"pass, {before}"), "pointless") == {"use boom"}


def test_with_24_actions_a_position_takes_two_kilobytes_in_any_mission():
    batch = Batch(["tutorial", "big_w", "city_blocks_2"], 3, encoding="compact", padding={"actions": 24}, seed=1)
    assert sum(array[0].nbytes for array in batch.reset().observations.values()) <= 2048


def test_a_batch_writes_what_a_state_does():
    names, padding = ["sirens", "second_steps"], {"actions": 12}
    batch = Batch(names, 2, encoding="compact", padding=padding, seed=1, autoreset=False)
    only_situations = Batch(names, 2, encoding="compact", arrays=["situation"], seed=1, autoreset=False)
    for _ in range(300):
        now = batch.step(actions := batch.random_actions(), out=batch.buffers).observations
        assert np.array_equal(only_situations.step(actions).observations["situation"], now["situation"])
        for game in range(2):
            alone = batch.state(game).observe(0, encoding="compact", padding=padding)
            assert all(np.array_equal(alone[name], now[name][game]) for name in ("situation", "actions", "legal_ids"))
    assert batch.state(0).is_over and not now["situation"][0].any()


def test_it_knows_nothing_of_the_coming_dice():
    state = z.Game("downtown", seed=1).state
    for seed in range(50):
        assert state.determinize(0, seed).ratings() == state.ratings()
        state.rollout("heuristic", 3)


def test_a_gun_that_kills_a_boss_is_fetched_to_kill_one():
    gun = {"ranged": {"range": [0, 1], "dice": 1, "accuracy": 4, "damage": 3}}
    keys = {
        "content": {"items": {"big_gun": gun}},
        "objectives": [{"zone": "s1", "effects": [do("give", item="big_gun")]}],
        "goals": [{"kind": "kill", "zombie": "abomination", "count": 1}],
    }
    assert "objective" in having(Table(ROAD, ann=at("s1"), zombies={"s6": "1A"}, **keys), "needed")
    for weapon, is_unkillable in ("big_gun", False), ("fire_axe", True):
        table = Table(ROAD, ann=at("s6", weapon), zombies={"s6": "1A"}, **keys)
        assert bool(situation(table, "place_unkillable")) == is_unkillable


def test_zombies_behind_a_closed_door_are_shut_in():
    table = Table(LANE, ann=at("s4", "crowbar"), zombies={"vault": "4W"})
    assert situation(table, "threat_shut_in") and not situation(table, "team_zombies_near")
    assert having(table, "rooms") == {"open vault"}
    table.play("open vault")
    assert situation(table, "team_zombies_near") and not situation(table, "threat_shut_in")
