"""Slots, trades, combinations and wounds."""

import pytest
from support.table import OPEN_SHOP, ROAD, Table, at


def finding(card, *cards, skills=""):
    return Table(OPEN_SHOP, ann=at("shop", *cards, skills=skills), deck={card: 1}).play("search")


def bitten(*cards, skills="", by="1W"):
    """Ann is bitten once for each zombie; Bob, far away, keeps the game going."""
    return Table(ROAD, ann=at("s1", *cards, skills=skills), bob=at("s6"), zombies={"s1": by}).play("pass, pass")


def slots(table, name="ann"):
    return " ".join(table[name].hands), " ".join(table[name].reserve)


def test_with_more_than_two_weapons_the_owner_picks_in_either_order():
    table = finding("katana", "pistol pistol", "pan")
    assert table.asks == ("hands", 0, "ann")
    assert table.options("hold") == {"katana pan", "katana pistol", "pan pistol", "pistol pistol"}
    assert slots(table.play("hold pistol katana")) == ("katana pistol", "pan pistol")


def test_three_of_a_kind_leave_nothing_to_pick():
    assert finding("pistol", "pistol pistol").asks == ("action", 0, "ann")


def test_a_sixth_card_forces_a_discard_but_never_of_a_wound():
    table = finding("katana", "pan pistol", "rice rice wounded")
    assert (table.asks, table.options("discard")) == (("discard", 0, "ann"), {"katana", "pan", "pistol", "rice"})
    assert slots(table.play("discard pistol")) == ("katana pan", "rice rice wounded")
    assert table.discards == {"pistol": 1}


def test_the_last_cards_by_name_spill_into_free_hands():
    assert slots(finding("canned_food", "wounded", "rice scope water")) == ("water wounded", "canned_food rice scope")


def test_hoard_is_a_fourth_reserve_slot():
    table = finding("water", "pan pistol", "rice rice rice", skills="hoard")
    assert slots(table) == ("pan pistol", "rice rice rice water")


@pytest.mark.parametrize(
    ("hands", "reserve", "legal"),
    [
        ("pan", "pistol", True),
        ("pan pistol", "water", False),
        ("water", "", False),
        ("wounded", "rice rice", True),
        ("wounded", "rice rice rice", False),
    ],
)
def test_reorganize_needs_something_to_gain(hands, reserve, legal):
    assert Table(ROAD, ann=at("s1", hands, reserve)).allows("reorganize") == legal


def test_reorganize_costs_an_action_and_frees_a_wounded_hand():
    table = Table(ROAD, ann=at("s1", "pan wounded", "pistol")).play("reorganize")
    assert (slots(table), table["ann"].actions_left) == (("pan pistol", "wounded"), 2)


def test_a_trade_needs_a_partner_in_the_zone_and_a_card_between_them():
    table = Table(ROAD, ann=at("s1"), bob=at("s1", "pan"), cat=at("s1", "", "wounded"), dan=at("s2", "pan"))
    assert table.options("trade") == {"bob"}


def test_a_kind_of_item_travels_one_way_and_wounds_stay_put():
    table = Table(ROAD, ann=at("s1", "pan pan", "wounded"), bob=at("s1", "pan", "water wounded")).play("trade bob")
    assert table.asks == ("trade", 0, "ann")
    assert table.options() == {"give pan", "take pan", "take water", "done"}
    assert table.play("give pan, take water").options() == {"give pan", "done"}
    assert table.play("give pan").asks == ("action", 0, "ann")


def test_after_a_trade_each_owner_rearranges_and_only_the_actor_pays():
    table = Table(ROAD, ann=at("s1", "pan pistol", "rifle water"), bob=at("s1", "katana shotgun", "machete rice rice"))
    assert table.play("trade bob, give water, done").asks == ("hands", 0, "ann")
    assert table.play("hold pan rifle").asks == ("discard", 1, "bob")
    assert table.play("discard rice").asks == ("hands", 1, "bob")
    assert table.play("hold katana machete")["ann"].actions_left == 2
    assert table.play("pass")["bob"].actions_left == 3


def test_the_empty_gun_is_the_one_given_and_it_stays_empty():
    table = Table(ROAD, ann=at("s1", "sawed_off sawed_off"), bob=at("s1"), zombies={"s2": "1W"})
    table.play("shoot s2 sawed_off, hits 0, trade bob, give sawed_off, done")
    assert (table.allows("shoot s2 sawed_off"), table.allows("reload")) == (True, False)
    table.play("pass")
    assert (table.allows("shoot s2 sawed_off"), table.allows("reload")) == (False, True)


def test_loaded_guns_are_held_first():
    table = Table(ROAD, ann=at("s1", "sawed_off pan", "sawed_off"), zombies={"s2": "1W"})
    assert table.play("shoot s2 sawed_off, hits 0, reorganize, hold pan sawed_off").allows("shoot s2 sawed_off")


@pytest.mark.parametrize(("skills", "made"), [("", "molotov"), ("two_cocktails", "molotov molotov")])
def test_a_molotov_is_mixed_for_free(skills, made):
    table = Table(ROAD, ann=at("s1", "", "gasoline glass_bottles", skills)).play("combine molotov")
    assert (slots(table), table["ann"].actions_left) == ((made, ""), 3)
    assert table.discards == {"gasoline": 1, "glass_bottles": 1}


def test_a_sniper_rifle_is_one_card_until_it_is_discarded():
    table = Table(ROAD, ann=at("s1", "", "rifle scope"), zombies={"s1": "1W"}).play("combine sniper_rifle")
    assert (slots(table), table.discards) == (("sniper_rifle", ""), {})
    assert table.play("pass").discards == {"rifle": 1, "scope": 1}


@pytest.mark.parametrize(
    ("lost", "after"),
    [
        ("pan", ("pistol wounded", "pistol water")),
        ("water", ("pan pistol", "pistol wounded")),
        ("pistol", ("pan pistol", "water wounded")),
    ],
)
def test_a_wound_takes_the_slot_of_the_card_it_costs_and_spares_the_copy_in_hand(lost, after):
    table = bitten("pan pistol", "pistol water")
    assert table.asks == ("discard", 0, "ann")
    assert slots(table.play(f"discard {lost}")) == after


def test_a_wound_costs_the_empty_gun_in_hand_before_the_loaded_one_in_reserve():
    table = Table(ROAD, ann=at("s1", "sawed_off", "sawed_off"), zombies={"s1": "1W"})
    assert slots(table.play("shoot s1 sawed_off, hits 0, pass")) == ("wounded", "sawed_off")


def test_with_no_equipment_the_wound_goes_to_the_reserve():
    assert slots(bitten()) == ("", "wounded")


def test_the_second_wound_kills_and_asks_nothing():
    table = bitten("pistol katana", "water wounded")
    assert (table["ann"].status, table["ann"].wounds, table["ann"].zone, slots(table)) == ("dead", 2, None, ("", ""))
    assert table.discards == {"pistol": 1, "katana": 1, "water": 1}


def test_some_cards_never_join_the_discards():
    assert bitten("pan molotov", "evil_twins mas_shotgun wounded").discards == {}


def test_a_goalie_mask_may_cancel_a_wound_even_a_fatal_one():
    table = bitten("pan", "goalie_mask wounded")
    assert (table.asks, table.options()) == (("block", 0, "ann"), {"block goalie_mask", "done"})
    assert (slots(table.play("block goalie_mask")), table.discards) == (("pan", "wounded"), {"goalie_mask": 1})


def test_a_mask_may_be_kept_for_later():
    assert slots(bitten("pan", "goalie_mask").play("done, discard pan")) == ("wounded", "goalie_mask")


def test_is_that_all_youve_got_blocks_with_any_equipment():
    table = bitten("pan", "water wounded", skills="is_that_all_youve_got", by="2W")
    assert table.options("block") == {"pan", "water"}
    assert slots(table.play("block water, block pan")) == ("", "wounded")


def test_a_medic_heals_one_wound_a_turn_in_the_zone_for_free():
    table = Table(
        ROAD,
        ann=at("s1", "", "wounded", "medic"),
        bob=at("s1", "wounded"),
        cat=at("s1"),
        dan=at("s2", "wounded"),
    )
    assert table.options("heal") == {"ann", "bob"}
    table.play("heal bob")
    assert (table["bob"].wounds, table["bob"].hands, table["ann"].actions_left) == (0, [], 3)
    assert table.options("heal") == set()
