"""Whole situations, each worked out by hand from the rules."""

from collections import Counter

import pytest
from support.card_table import CardTable, survivor, zombie

from zombicide import eaten


def test_three_players_have_twenty_zombies_and_nine_piles():
    game = eaten.Game(players=3, seed=1, chance="manual")
    while game.prompt.origin != "zombie_deck":
        game.apply(game.legal_actions()[0])
    assert {str(action): round(20 * odds) for action, odds in game.chance_outcomes()} == {
        f"deal zombie_{level}": copies for level, copies in [(1, 6), (2, 5), (4, 4), (6, 3), (8, 2)]
    }
    assert game.view().zombie_deck == 20 and list(game.view().supply.values()) == [5] * 9


def test_a_horde_of_two_takes_a_level_2_but_no_level_4():
    table = CardTable(survivor(), survivor("Z2 Z4 Z8"), horde=[1, 1], step="add")
    assert table.legal == "add 2, done"
    table.refuses("add 4", "horde_too_big", "attrition, 2, is not greater than the horde's size, 2")


def test_a_survivor_can_never_add_a_level_8():
    table = CardTable(survivor(), survivor("Z8")).play("deal zombie_1")
    table.refuses("add 8", "horde_too_big")


def test_between_two_players_three_zombies_can_be_added_in_rising_attrition():
    table = CardTable(survivor(), survivor("Z4 Z2 Z1 Z1"), horde=[6], step="add")
    table.play("add 4, add 2, add 1")
    assert (table.horde, table.asks, table[1].hand) == ((6, 4, 2, 1), ("mode", 0), ("zombie_1",))


def test_the_budget_is_the_whole_fight_total():
    table = CardTable(survivor("fight5 hide"), survivor(), horde=[2]).play("fight, play fight5, done")
    assert (table.verdict, table.prompt.budget, table.horde) == (("all_killed", 5, 0), 5, ())


def test_a_partial_fight_keeps_its_kills_and_buys_nothing():
    table = CardTable(survivor("fight4 5*hide"), survivor(), horde=[4, 1, 2]).play("fight, play fight4, done")
    assert (table.verdict, table.asks) == (("some_left", 0, 2), ("lose", 0))
    table.play("lose deck, lose deck")
    assert table[0].discards == {"fight4": 1, "zombie_1": 1, "zombie_2": 1}
    assert (table.horde, table.discarded_levels, table.active) == ((), (4,), 1)


def test_the_top_zombie_cannot_be_skipped():
    table = CardTable(survivor("fight5 hide"), survivor(), horde=[1, 6]).play("fight, play fight5, done")
    assert (table.verdict, table.horde) == (("some_left", 0, 6), (1, 6))


def test_a_tie_is_enough_to_flee():
    table = CardTable(survivor("flee5 hide"), survivor(), horde=[2, 4]).play("flee, play flee5, done")
    assert table.verdict == ("fled", 5, 3)
    table.play("buy flee5, lose deck, lose deck, lose deck")
    assert (table.horde, table.discarded_levels, table.active) == ((4,), (2,), 1)


def test_one_short_is_caught():
    table = CardTable(survivor("flee4 hide"), survivor(), horde=[2, 4]).play("flee, play flee4, done")
    assert table.verdict == ("caught", 0, 5)
    table.play(", ".join(["lose deck"] * 5))
    assert (table.horde, table.discarded_levels, table.active) == ((), (2, 4), 1)


def test_scavenge_changes_the_budget_but_not_the_fight():
    table = CardTable(survivor("loud_gun hide"), survivor(), horde=[6]).play("fight, play loud_gun, done")
    assert table.verdict == ("all_killed", 4, 0)


def test_a_hand_of_six_cannot_buy():
    table = CardTable(survivor("fight9 5*hide"), survivor(), horde=[1]).play("fight, play fight9, done, buy hide")
    assert (table.active, table.supply["hide"]) == (1, 4)


@pytest.mark.parametrize(("level", "status"), [(2, "zombie"), (4, "survivor")])
def test_of_eight_cards_two_can_be_lost_but_not_three(level, status):
    table = CardTable(survivor("6*hide", "2*hide"), survivor(), survivor(), horde=[level]).play("flee, done")
    while table.active == 0:
        table.play("lose hand hide")
    assert table[0].status == status


@pytest.mark.parametrize(
    ("active", "threats", "eaten_seat", "asked"),
    [
        (0, [], None, True),
        (2, [], None, True),
        (3, [], None, False),
        (3, [4], None, True),
        (3, [], 0, True),
        (3, [], 2, True),
    ],
)
def test_a_zombie_player_adds_for_their_living_neighbors(active, threats, eaten_seat, asked):
    seats = [zombie() if seat == eaten_seat else survivor() for seat in range(4)]
    seats[1] = zombie("Z1", threats)
    table, times = CardTable(*seats, horde=[1], step="add", active=active), Counter()
    while table.prompt.kind == "add":
        times[table.prompt.player] += 1
        table.play("done")
    assert times[1] == asked
