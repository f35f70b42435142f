"""Searching rooms, and the skills that bear on it."""

import pytest
from support.table import OPEN_SHOP, ROAD, Table, at

DECK = {"water": 2, "pistol": 2, "katana": 2, "aaahh": 2}


def in_shop(*cards, skills="", deck=DECK, **keys):
    return Table(OPEN_SHOP, ann=at("shop", *cards, skills=skills), deck=deck, **keys)


def test_a_search_draws_by_the_counts_of_the_deck():
    table = in_shop(deck={"water": 3, "katana": 1}).play("search")
    assert table.asks == "equipment"
    assert table.odds == pytest.approx({"draw water": 0.75, "draw katana": 0.25})
    table.play("draw water")
    assert (table["ann"].reserve, table["ann"].actions_left, table.deck) == (["water"], 2, {"water": 2, "katana": 1})


def test_no_search_in_the_street_or_among_zombies():
    assert not Table(OPEN_SHOP, ann=at("s1")).allows("search")
    assert not in_shop(zombies={"shop": "1W"}).allows("search")


@pytest.mark.parametrize(("skills", "left"), [("", 2), ("free_search", 3), ("free_search free_search", 3)])
def test_one_search_a_turn_free_or_not(skills, left):
    table = in_shop(skills=skills).play("search, draw water")
    assert table["ann"].actions_left == left
    assert not table.play("move store").allows("search")
    assert table.play("pass").allows("search")


def test_each_flashlight_adds_a_card_but_not_one_just_found():
    table = in_shop("", "flashlight flashlight", deck={"flashlight": 2, "katana": 5})
    table.play("search, draw flashlight, draw katana, draw katana")
    assert (table.asks, table["ann"].hands) == (("action", 0, "ann"), ["katana", "katana"])


def test_aaahh_brings_a_walker_and_ends_the_draws():
    table = in_shop("", "flashlight flashlight").play("search, draw katana, draw aaahh")
    assert (table.zombies, table.discards, table["ann"].hands) == ({"shop": "1W"}, {"aaahh": 1}, ["katana"])
    assert table.asks == ("action", 0, "ann")


def test_aaahh_with_no_walker_left_moves_the_walkers():
    table = in_shop(zombies={"s3": "1W"}, supply={"walker": 1}).play("search, draw aaahh")
    assert table.zombies == {"s2": "1W"}


def test_the_discards_become_the_deck_only_when_a_card_is_needed():
    table = in_shop("", "gasoline glass_bottles", deck={"water": 1}).play("combine molotov, search")
    assert (table.deck, table.discards) == ({}, {"gasoline": 1, "glass_bottles": 1})
    assert table.play("pass, search").odds == {"draw gasoline": 0.5, "draw glass_bottles": 0.5}


def test_a_fruitless_search_still_rearranges():
    table = in_shop("", "katana", deck={}).play("search")
    assert (table["ann"].hands, table["ann"].actions_left) == (["katana"], 2)


def test_destiny_redraws_once_a_turn_even_an_aaahh():
    table = in_shop("", "flashlight", skills="destiny").play("search, draw aaahh")
    assert (table.asks, table.options()) == (("destiny", 0, "ann"), {"redraw", "done"})
    table.play("redraw, draw water, draw katana")
    assert (table.asks[0], table.zombies, table.discards) == ("action", {}, {"aaahh": 1})


def test_keeping_a_card_saves_destiny_for_the_next():
    table = in_shop("", "flashlight", skills="destiny").play(
        "search, draw katana, done, draw water, redraw, draw pistol"
    )
    assert (table["ann"].hands, table.discards) == (["katana", "pistol"], {"water": 1})


@pytest.mark.parametrize(
    ("skills", "card", "in_deck", "found"),
    [
        ("matching_set", "pistol", 3, 2),
        ("matching_set", "pistol", 1, 1),
        ("matching_set", "katana", 3, 1),
        ("matching_set swordmaster", "katana", 3, 2),
        ("matching_set swordmaster", "rifle", 3, 1),
        ("matching_set gunslinger", "rifle", 3, 2),
        ("matching_set gunslinger", "katana", 3, 1),
        ("matching_set ambidextrous", "katana", 3, 2),
        ("matching_set ambidextrous", "water", 3, 1),
        ("ambidextrous", "pistol", 3, 1),
    ],
)
def test_matching_set_doubles_a_dual_weapon_if_the_deck_can(skills, card, in_deck, found):
    table = in_shop(skills=skills, deck={card: in_deck}).play("search")
    assert table["ann"].hands + table["ann"].reserve == [card] * found
    assert table.deck.get(card, 0) == in_deck - found


def test_hold_your_nose_searches_the_cleared_street_for_free_once():
    table = Table(ROAD, ann=at("s1", "pan", skills="hold_your_nose"), zombies={"s1": "1W", "s2": "1W"}, deck=DECK)
    table.play("melee pan, hits 1, search, draw water")
    assert table["ann"].actions_left == 2
    assert table.play("move s2, melee pan, hits 1").view["round"] == 2
    assert not table.allows("search")


def test_hold_your_nose_is_for_the_survivors_own_zone_and_stays_there():
    table = Table(ROAD, ann=at("s1", "pistol", skills="hold_your_nose", xp=7), zombies={"s1": "1W", "s2": "1W"})
    assert table.play("shoot s2 pistol, hits 1, shoot s1 pistol, hits 1").allows("search")
    assert not table.play("move s2").allows("search")
