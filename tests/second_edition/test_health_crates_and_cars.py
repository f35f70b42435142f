"""Health, kids, crates, food and driving."""

import pytest
from support.second_table import Second, car
from support.table import OPEN_SHOP, ROAD, Table, at, riding


def test_a_wound_costs_no_card_and_the_third_kills_and_loses():
    table = Second(ROAD, ann=at("s1", "kukri", "rice"), bob=at("s6"), zombies={"s1": "2W"}).play("pass, pass")
    assert (table["ann"].wounds, table["ann"].hands, table["ann"].reserve) == (2, ["kukri"], ["rice"])
    assert table.play("pass, pass").result == "lost"


def test_a_kid_dies_of_two_wounds():
    table = Second(ROAD, lili=at("s1"), bob=at("s6"), zombies={"s1": "2W"})
    assert (table["lili"].health, table["bob"].health, table.play("pass, pass").result) == (2, 3, "lost")


def test_health_in_the_first_edition():
    table = Table(ROAD, ann=at("s1", health=4), bob=at("s6"), zombies={"s1": "3W"}).play("pass, pass")
    assert (table["ann"].status, [*table["ann"].hands, *table["ann"].reserve]) == ("alive", ["wounded"] * 3)
    assert table.play("pass, pass")["ann"].status == "dead"


def test_a_kid_slips_away_once_a_turn_and_only_when_it_is_needed():
    table = Second(ROAD, lili=at("s1", skills="extra_action extra_action"), zombies={"s2": "2W", "s3": "1W"})
    assert table.play("move s2")["lili"].used == []
    assert (table.play("move s3")["lili"].actions_left, table["lili"].used) == (3, ["slippery"])
    assert table.play("move s4")["lili"].actions_left == 1


def test_a_kid_sprints_through_zombies():
    table = Second(ROAD, lili=at("s1", skills="sprint"), zombies={"s2": "2W"}).play("move s4")
    assert (table["lili"].actions_left, table["lili"].used) == (2, ["sprint", "slippery"])


def test_a_crate_is_taken_among_zombies_for_no_experience():
    table = Second(ROAD, ann=at("s1"), zombies={"s1": "1W"}, crates=["s1", "s2"]).play("crate")
    assert (len(table.odds), table.odds["draw aaahh"]) == (10, pytest.approx(2 / 11))
    table.play("draw nailbat")
    assert (table["ann"].hands, table["ann"].xp, table["ann"].actions_left) == (["nailbat"], 0, 2)
    assert table.refusal("crate") == "there is no crate in s1"


def test_a_crates_aaahh_gives_a_walker_and_never_joins_the_equipment():
    table = Second(ROAD, ann=at("s1"), crates=["s1"]).play("crate, draw aaahh")
    assert (table.zombies, table["ann"].hands, table.discards, table.asks) == (
        {"s1": "1W"},
        [],
        {},
        ("action", 0, "ann"),
    )


def test_a_crate_is_empty_once_the_epic_deck_is():
    table = Second(ROAD, ann=at("s1"), crates=["s1", "s1"], piles={"epic": {"nailbat": 1}}).play("crate, crate")
    assert (table["ann"].hands, table["ann"].actions_left) == (["nailbat"], 1)


def test_a_discarded_epic_weapon_leaves_the_game():
    table = Second(ROAD, ann=at("s1", "kukri kukri", "rice rice rice"), crates=["s1"])
    assert table.play("crate, draw nailbat, discard nailbat").discards == {}


def test_food_is_eaten_for_no_action_even_after_the_last():
    table = Second(ROAD, ann=at("s1", "", "rice water", xp=4)).play("noise, noise, noise, eat rice")
    assert (table["ann"].xp, table["ann"].actions_left, table.discards) == (7, 1, {"rice": 1})


def test_eaten_food_comes_back_with_the_deck():
    table = Second(OPEN_SHOP, ann=at("shop", skills="search_again"), deck={"rice": 1})
    assert table.play("search, eat rice, search, eat rice")["ann"].xp == 6


def driver(skills="", **keys):
    return Second(ROAD, ann=riding("car", "driver", "", "", skills), **{"cars": [car("s2")]} | keys)


def test_a_slow_drive_is_one_zone_untaxed_with_no_attack():
    table = driver(zombies={"s2": "3W", "s3": "1W"}).play("drive s3, done")
    assert (table["ann"].zone, table["ann"].actions_left, table.told("dice_rolled"), table.noise) == ("s3", 2, [], {})


def test_a_fast_drive_attacks_both_zones_that_it_enters_and_never_goes_back():
    table = driver(
        "lucky roll_bonus_combat extra_die_combat six_adds_die_combat",
        zombies={"s2": "1W", "s3": "2W 1R 1F", "s4": "1R"},
    )
    assert table.play("drive s3").options() == {"drive s4", "done"}
    assert "never back" in table.refusal("drive s2")
    assert table.play("drive s4").dice == "3 at 4+"
    table.play("hits 2, hits 3")
    assert (table.zombies, table["ann"].xp, table["ann"].zone) == ({"s2": "1W", "s3": "1W 1R"}, 3, "s4")
    assert table["ann"].actions_left == 2


def test_a_cars_misses_wound_those_on_foot_twice_and_nobody_in_a_car():
    cars = [car("s2"), car("s3", name="van")]
    table = driver(bob=at("s3"), cat=riding("van", "driver"), dan=at("s4"), zombies={"s3": "1W"}, cars=cars)
    table.play("drive s3, drive s4, hits 2")
    assert [table[name].wounds for name in ("bob", "cat", "dan")] == [2, 0, 0]
    assert table.asks == ("action", 0, "ann")


def test_an_abomination_shields_from_a_car():
    assert driver(zombies={"s4": "1W 1*patient_0"}).play("drive s3, drive s4, hits 3")["ann"].xp == 0


def test_a_muscle_car_is_not_searched_and_its_crate_travels():
    table = driver(cars=[car("s2", crate=True)], bob=at("s4"), cat=at("s2"))
    assert not table.allows("search car")
    assert table.play("drive s3, drive s4, pass").allows("crate")
    assert not table.play("pass").allows("crate")
