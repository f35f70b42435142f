"""Zombie cards, and what happens when the figures run out."""

from collections import Counter

import pytest
from support.table import FIGURES, ROAD, Table, at

BLUE, YELLOW, ORANGE, RED = 0, 7, 19, 44


def spawning(xp=BLUE, spawns="s6", **keys):
    return Table(ROAD, ann=at("s1", xp=xp), spawns=spawns, **keys).play("pass")


@pytest.mark.parametrize(
    ("xp", "totals"),
    [(BLUE, (30, 2, 3, 1)), (YELLOW, (62, 13, 1, 1)), (ORANGE, (65, 32, 8, 1)), (RED, (115, 31, 19, 1))],
)
def test_the_plain_cards_add_up_to_the_published_totals(xp, totals):
    placed = Counter()
    for card in range(1, 37):
        placed.update(spawning(xp).play(f"card {card}").view["zones"]["s6"]["zombies"])
    placed["walker"] -= 2 * placed["fatty"]
    assert tuple(placed[kind] for kind in FIGURES.values()) == totals


def test_cards_that_read_alike_are_one_outcome_under_the_lowest_number():
    table = spawning()
    assert table.asks == "zombie_card"
    assert [round(42 * table.odds.get(f"card {n}", 0)) for n in (1, 13, 6, 10, 25, 37, 38)] == [2, 0, 4, 0, 1, 2, 0]
    assert table.play("card 22").zombies == {"s6": "1W"}


def test_zones_spawn_in_the_missions_order_and_newcomers_wait():
    table = spawning(spawns="s6 s1").play("card 4, card 31")
    assert (table.zombies, table["ann"].wounds) == ({"s6": "2W", "s1": "1R"}, 0)


def test_the_first_player_may_choose_the_order():
    table = spawning(spawns="s4 s5 s6", rules={"spawn_order": "chosen"})
    assert (table.asks, table.options("spawn")) == (("spawn", 0, None), {"s4", "s5", "s6"})
    assert table.play("spawn s5, card 4, spawn s6, card 31, card 2").zombies == {"s4": "1W", "s5": "2W", "s6": "1R"}


def test_the_last_card_needs_no_draw_and_then_the_deck_is_rebuilt():
    table = spawning(spawns="s4 s5 s6", cards=[2, 31]).play("card 31")
    assert (table.zombies, table.odds) == ({"s4": "1R", "s5": "1W"}, {"card 2": 0.5, "card 31": 0.5})


@pytest.mark.parametrize(("devours", "group"), [(True, "1A"), (False, "2W 1F 1A")])
def test_a_spawning_abomination_may_devour_its_zone(devours, group):
    table = spawning(spawns="s5", zombies={"s6": "2W 1F"}, rules={"abomination_devours": devours}).play("card 36")
    assert (table.zombies, table["ann"].xp) == ({"s5": group}, 0)


def test_a_second_abomination_is_a_fatty_with_its_escort():
    assert spawning(zombies={"s5": "1A"}).play("card 36").zombies == {"s4": "1A", "s6": "2W 1F"}


@pytest.mark.parametrize(
    ("xp", "card", "after"),
    [
        (BLUE, 37, {"s4": "1R", "s5": "1W 1F 1A"}),
        (YELLOW, 38, {"s4": "1W 1R", "s5": "1F 1A"}),
        (ORANGE, 39, {"s4": "1R 1F", "s5": "1W 1A"}),
        (RED, 40, {"s2": "1R", "s5": "1W 1F 1A"}),
    ],
)
def test_extra_activations_start_at_yellow(xp, card, after):
    assert spawning(xp, zombies={"s6": "1W 1R 1F 1A"}).play(f"card {card}").zombies == after


def test_each_card_is_read_at_the_danger_of_that_moment():
    table = Table(ROAD, ann=at("s1"), bob=at("s3", xp=RED), zombies={"s3": "1W"}, spawns="s5 s6")
    assert table.play("pass, pass, card 37, card 2").zombies == {"s3": "1W", "s6": "1W"}


def test_manholes_open_on_the_tiles_that_hold_a_survivor():
    manholes = [
        {"zone": "s2", "tile": ["s1", "s2"]},
        {"zone": "s2", "tile": ["s1", "s2", "s3"]},
        {"zone": "s4", "tile": ["s3", "s4"]},
        {"zone": "s5"},
    ]
    assert spawning(YELLOW, manholes=manholes).play("card 41").zombies == {"s2": "4W", "s5": "2W"}


def test_the_shortage_waits_for_the_last_manhole():
    table = spawning(manholes=[{"zone": "s5"}, {"zone": "s4"}, {"zone": "s3"}], supply={"walker": 1}).play("card 41")
    assert table.zombies == {"s4": "1W"}


@pytest.mark.parametrize(("box", "after"), [(3, {"s3": "1W", "s6": "2W"}), (2, {"s2": "1W", "s5": "1W"})])
def test_running_short_moves_the_whole_type_even_at_blue(box, after):
    assert spawning(zombies={"s4": "1W"}, supply={"walker": box}).play("card 4").zombies == after


def test_only_a_fatty_that_is_placed_brings_walkers():
    assert spawning(ORANGE, supply={"fatty": 1}).play("card 5").zombies == {"s5": "1F", "s6": "2W"}


def test_a_short_escort_moves_the_walkers():
    assert spawning(supply={"walker": 1}).play("card 12").zombies == {"s5": "1W", "s6": "1F"}


def test_short_fatties_act_before_short_walkers():
    team = {"ann": at("s1", xp=ORANGE), "bob": at("s1"), "cat": at("s6"), "dan": at("s6")}
    table = Table(ROAD, **team, zombies={"s2": "1W"}, noise={"s1": 1}, spawns="s6", supply={"walker": 1, "fatty": 1})
    assert table.play("pass, pass, pass, pass, card 5").options("wound") == {"cat", "dan"}
    assert table.play("wound cat").options("wound") == {"ann", "bob"}


@pytest.mark.parametrize(("shortage", "zone"), [("action", "s5"), ("activation", "s4")])
def test_short_runners_take_one_step_or_two(shortage, zone):
    assert spawning(YELLOW, supply={"runner": 1}, rules={"shortage": shortage}).play("card 1").zombies == {zone: "1R"}
