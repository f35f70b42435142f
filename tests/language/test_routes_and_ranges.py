"""The restrictions that change the zombies' routes and the reach of guns."""

import pytest
from support.table import RING, ROAD, Table, at, do, grid

import zombicide as z

GATED = grid("nw n ne", "w  .  e", "sw s  se", closed="nw-n")


def restricted(deed, condition):
    return [{"on": [deed], "if": condition}]


@pytest.mark.parametrize(
    ("deed", "condition", "zone"),
    [
        ("zombie_move", "there != 'n'", "nw"),
        ("zombie_route", "there != 'n'", "w"),
        ("zombie_route", "here != 'nw' or there != 'n'", "w"),
        ("zombie_route", "here != 'n' or there != 'nw'", "n"),
        ("zombie_route", "there != 'ne'", "nw"),
    ],
)
def test_zombies_wait_at_a_barred_step_but_go_round_a_barred_route(deed, condition, zone):
    table = Table(RING, ann=at("ne"), zombies={"nw": "1W"}, restrictions=restricted(deed, condition))
    assert table.play("pass").zombies == {zone: "1W"}


@pytest.mark.parametrize(("group", "zone", "heading"), [("1W", "w", 0), ("2W", "nw", 1)])
def test_a_group_that_makes_no_detour_waits_at_the_door(group, zone, heading):
    ask = {"name": "ask", "effects": [do("set", variable="answer", value="heading('nw', 'n')")]}
    rules = restricted("zombie_detour", "zombies(here) < 2")
    table = Table(
        GATED, ann=at("ne"), zombies={"nw": group}, restrictions=rules, variables={"answer": 9}, actions=[ask]
    )
    assert table.play("use ask").view["variables"]["answer"] == heading
    assert table.play("pass").zombies == {zone: group}


def test_a_route_cannot_depend_on_itself():
    with pytest.raises(z.MissionError, match=r"restrictions\[0\].if: heading cannot stand here"):
        Table(RING, ann=at("ne"), restrictions=restricted("zombie_route", "heading(there)"))


def test_range_can_be_lifted_for_one_gun_and_one_zone():
    rules = restricted("range_limit", "there != 's6' or card != 'pistol'")
    table = Table(ROAD, ann=at("s1", "pistol sub_mg"), zombies={"s5": "1W", "s6": "1W"}, restrictions=rules)
    assert table.options("shoot") == {"s6 pistol"}
