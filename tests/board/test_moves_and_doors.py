"""Walking, opening doors, and what waits behind them."""

import pytest
from support.table import OPEN_SHOP, ROAD, SHUT_SHOP, Table, at, grid


def test_a_step_crosses_an_edge_but_no_corner_wall_or_closed_door():
    layout = grid("nw n ne", "w mid shop", "sw s se", rooms="shop", walls="mid-n", closed="mid-s")
    assert Table(layout, ann=at("mid")).options("move") == {"w"}


def test_rooms_are_entered_by_open_doors_and_openings():
    assert Table(OPEN_SHOP, ann=at("shop")).options("move") == {"store", "s1"}


@pytest.mark.parametrize(("group", "left"), [("", 3), ("1W", 2), ("1R 1A", 1)])
def test_each_zombie_left_behind_costs_an_action(group, left):
    table = Table(ROAD, ann=at("s1", xp=7), zombies={"s1": group, "s2": "5W"}).play("move s2")
    assert table["ann"].actions_left == left


def test_a_free_move_is_spent_first_and_pays_only_for_the_step():
    assert Table(ROAD, ann=at("s1", skills="free_move")).play("move s2")["ann"].actions_left == 3
    assert Table(ROAD, ann=at("s1", skills="free_move"), zombies={"s1": "2W"}).play("move s2")["ann"].actions_left == 1


def test_free_moves_add_up_but_never_pay_for_zombies():
    table = Table(ROAD, ann=at("s1", skills="free_move free_move"), zombies={"s3": "1W"}).play("noise, noise, noise")
    assert table.options() == {"move s2", "pass"}
    assert table.play("move s2").options("move") == {"s1", "s3"}
    assert not Table(ROAD, ann=at("s1", skills="free_move free_move"), zombies={"s1": "4W"}).allows("move s2")


def test_slippery_leaves_any_crowd_for_one_action():
    assert Table(ROAD, ann=at("s1", skills="slippery"), zombies={"s1": "9W"}).play("move s2")["ann"].actions_left == 2


@pytest.mark.parametrize(
    ("skills", "reach"),
    [
        ("two_zones_per_move", {"s2", "s3"}),
        ("extra_zone_per_move", {"s2", "s3"}),
        ("extra_zone_per_move extra_zone_per_move", {"s2", "s3"}),
        ("two_zones_per_move extra_zone_per_move", {"s2", "s3", "s4"}),
    ],
)
def test_longer_moves(skills, reach):
    table = Table(ROAD, ann=at("s1", skills=skills))
    assert table.options("move") == reach
    assert table.play("move s3")["ann"].actions_left == 2


def test_even_a_slippery_long_move_cannot_pass_through_zombies():
    table = Table(ROAD, ann=at("s3", skills="two_zones_per_move slippery"), zombies={"s2": "1W", "s5": "1W"})
    assert table.options("move") == {"s2", "s4", "s5"}


def test_a_long_move_may_go_round_the_zombies():
    table = Table(grid("nw ne", "sw se"), ann=at("nw", skills="two_zones_per_move"), zombies={"ne": "1W"})
    assert table.allows("move se")


@pytest.mark.parametrize(
    ("hands", "skills", "noise"),
    [
        ("crowbar", "", {}),
        ("fire_axe", "", {"s1": 1}),
        ("chainsaw fire_axe", "", {"s1": 1}),
        ("chainsaw crowbar", "", {}),
        ("chainsaw", "ninja", {}),
    ],
)
def test_opening_uses_the_quietest_tool_and_its_noise_comes_before_the_cards(hands, skills, noise):
    table = Table(SHUT_SHOP, ann=at("s1", hands, skills=skills)).play("open shop")
    assert (table.asks, table.noise, table.view["doors"][0]["open"]) == ("zombie_card", noise, True)


def test_a_tool_opens_nothing_from_the_reserve():
    assert not Table(SHUT_SHOP, ann=at("s1", "pan pistol", "crowbar")).allows("open shop")


def test_the_first_door_fills_the_rooms_in_board_order_and_the_second_draws_nothing():
    layout = grid("store shop", "s1 s2", rooms="store shop", openings="store-shop", closed="shop-s2 store-s1")
    table = Table(layout, ann=at("s2", "crowbar", xp=7)).play("open shop, card 1, card 4")
    assert table.zombies == {"store": "2R", "shop": "3W"}
    assert table.play("move s1, open store").asks == ("action", 0, "ann")


def test_an_inner_door_divides_two_buildings():
    layout = grid("store shop s1", rooms="store shop", closed="store-shop shop-s1")
    table = Table(layout, ann=at("s1", "crowbar", xp=7), cards=[2]).play("open shop")
    assert table.zombies == {"shop": "1W"}
    assert table.play("move shop, open store").zombies == {"store": "1W", "shop": "1W"}


@pytest.mark.parametrize(
    ("other_way_in", "bob"),
    [({"opened": "store-s1"}, "s1"), ({"openings": "store-s1 store-shop"}, "s1"), ({}, "store")],
)
def test_a_building_that_starts_open_or_occupied_never_draws(other_way_in, bob):
    layout = grid(
        "store shop", "s1 s2", rooms="store shop", closed="shop-s2", **{"openings": "store-shop"} | other_way_in
    )
    table = Table(layout, ann=at("s2", "crowbar"), bob=at(bob)).play("open shop")
    assert table.asks == ("action", 0, "ann")


def test_a_gate_between_streets_draws_nothing():
    table = Table(grid("s1 s2", closed="s1-s2"), ann=at("s1", "crowbar")).play("open s2, move s2")
    assert (table["ann"].zone, table.zombies) == ("s2", {})


def test_a_buildings_card_can_kill_the_opener_and_the_draws_go_on():
    table = Table(SHUT_SHOP, ann=at("s1", "crowbar", xp=7), bob=at("s3"), zombies={"s1": "2W"})
    table.play("open shop, card 37")
    assert (table["ann"].status, table.asks) == ("dead", "zombie_card")
    table.play("card 4")
    assert (table.zombies, table.asks) == ({"shop": "2W", "s1": "2W"}, ("action", 1, "bob"))


def test_lock_it_down_closes_a_door_and_reopening_draws_nothing():
    assert not Table(OPEN_SHOP, ann=at("s1", "crowbar")).allows("close shop")
    table = Table(OPEN_SHOP, ann=at("s1", "crowbar", skills="lock_it_down")).play("close shop")
    assert not table.allows("move shop")
    assert table.play("open shop").asks == ("action", 0, "ann")
    assert table["ann"].actions_left == 1


def test_an_opening_cannot_be_closed():
    layout = grid("store shop s1", rooms="store shop", openings="store-shop shop-s1")
    assert Table(layout, ann=at("shop", skills="lock_it_down")).options("close") == set()
