"""The restrictions that change the zombies' routes and the reach of guns."""

import pytest
from support.second_table import Second, car
from support.table import RING, ROAD, Table, at, do, grid, riding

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
    assert table.game.routes("nw") == (() if zone == "nw" else (zone,))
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


@pytest.mark.parametrize("edition", [Table, Second])
@pytest.mark.parametrize("group", ["1W", "2W", "3W", "1F"])
def test_a_group_takes_the_branch_that_is_not_barred(edition, group):
    table = edition(RING, ann=at("se"), zombies={"nw": group}, restrictions=restricted("zombie_move", "there != 'n'"))
    assert table.play("pass").zombies == {"w": group}


@pytest.mark.parametrize(("ann", "after"), [("s1", {"s2": "1W", "s4": "1W"}), ("s6", {"s3": "1W", "s5": "1W"})])
def test_a_restriction_counts_the_zombies_as_they_stood_before_the_step(ann, after):
    queue = restricted("zombie_move", "zombies(there) == 0")
    assert Table(ROAD, ann=at(ann), zombies={"s3": "1W", "s4": "1W"}, restrictions=queue).play("pass").zombies == after


@pytest.mark.parametrize("edition", [Table, Second])
@pytest.mark.parametrize("swamp", ["s2", "s3"])
def test_a_drive_pays_for_either_of_its_zones(edition, swamp):
    costly = [{"on": ["drive"], "cost": f"there == '{swamp}'"}]
    table = edition(ROAD, ann=riding("car", "driver"), cars=[car("s1")], restrictions=costly)
    assert table.play("drive s2").game.preview("drive s3").cost == (swamp == "s3")
    assert table.play("drive s3")["ann"].actions_left == 1


def test_a_drive_stops_short_of_a_zone_that_it_cannot_pay_for():
    costly = [{"on": ["drive"], "cost": "3 * (there == 's3')"}]
    table = Table(ROAD, ann=riding("car", "driver"), cars=[car("s1")], restrictions=costly).play("drive s2")
    assert str(table.game.why_not("drive s3")) == "'drive s3' costs 3 actions; Ann has 2"


@pytest.mark.parametrize("bad", ["ne", "sw"])
@pytest.mark.parametrize("rule", [{"if": "there != '{}'"}, {"cost": "there == '{}'"}])
def test_a_long_move_takes_the_cheapest_way_that_is_allowed(bad, rule):
    rules = [{"on": ["move"]} | {key: text.format(bad) for key, text in rule.items()}]
    table = Table(grid("nw ne", "sw se"), ann=at("nw", skills="two_zones_per_move"), restrictions=rules)
    assert table.play("move se")["ann"].actions_left == 2


def test_a_trick_shot_cannot_aim_at_a_forbidden_zone():
    keys = {"ann": at("s2", "pistol pistol", skills="trick_shot"), "zombies": {"s1": "1W", "s3": "1W"}}
    assert "s3" in Table(ROAD, **keys).play("shoot s1 both").options("aim")
    table = Table(ROAD, restrictions=restricted("shoot", "there != 's3'"), **keys)
    assert not table.play("shoot s1 both").options("aim")


def test_a_move_goes_the_way_that_was_judged_before_it_was_paid_for():
    rules = restricted("move", "there != 'ne' or actions_left < 3")
    table = Table(grid("nw ne", "sw se"), ann=at("nw", skills="two_zones_per_move"), restrictions=rules)
    assert table.play("move se").told("survivor_moved")[0].via == ("sw",)
