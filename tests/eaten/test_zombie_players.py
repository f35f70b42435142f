"""A zombie player's turn, and the five threats."""

import pytest
from support.card_table import CardTable, survivor, zombie


def zombie_turn(hand="", threats=(), others=None, **keys):
    """Seat 0 is a zombie player who has drawn their first card. Every card that they draw is of level 6."""
    others = others or [survivor(), survivor()]
    return CardTable(zombie(hand, threats), *others, **{"zombie_deck": [6] * 12, "step": "start"} | keys)


def draws(table):
    while table.prompt.kind == "draw":
        table.play("draw")
    return table[0].hand_size


def test_the_first_draw_is_forced_and_three_more_are_free():
    assert (zombie_turn()[0].hand, zombie_turn().legal, draws(zombie_turn())) == (("zombie_6",), "draw, done", 4)


def test_the_hand_limit_stops_the_draws():
    assert draws(zombie_turn("4*Z1")) == 6


def test_exactly_one_threat_is_played_even_from_a_hand_of_one():
    table = zombie_turn().play("done")
    assert table.legal == "threat 6"
    table.refuses("threat 2", "not_in_hand")
    table.play("threat 6")
    assert (table[0].threats, table.active) == ((6,), 1)


def test_a_fourth_threat_pushes_out_the_oldest():
    table = zombie_turn(threats=[8, 2, 4]).play("done, threat 6")
    assert (table[0].threats, table.discarded_levels) == ((2, 4, 6), (8,))


def test_returned_zombies_come_back_last_first_and_only_their_owner_knows_them():
    table = zombie_turn("Z1 Z2 Z4 Z8").play("done, threat 6, return 2, return 8, return 1")
    assert [table.game.view(seat).returned for seat in (0, 1, None)] == [(1, 8, 2), (None,) * 3, (None,) * 3]
    assert table.zombie_deck == 14
    table.play("done")
    assert (table.horde, table.game.view(0).returned) == ((1,), (8, 2))


@pytest.mark.parametrize(
    ("decay", "before", "threats", "horde"),
    [
        ("horde", [2], (2, 6), (1,)),
        ("none", [2], (2, 6), (4, 1)),
        ("threat", [2], (6,), (4, 1)),
        ("threat", [], (6,), (4, 1)),
    ],
)
def test_what_decays_at_the_end_of_the_turn(decay, before, threats, horde):
    table = zombie_turn(threats=before, horde=[4, 1], zombie_turn_decay=decay).play("done, threat 6")
    assert (table[0].threats, table.horde) == (threats, (*horde, 6))


def test_a_zombie_player_adds_one_zombie_under_the_attrition_test():
    table = CardTable(survivor(), survivor(""), zombie("Z1 Z1 Z4"), horde=[1, 1], step="add")
    assert table.legal == "add 1, done"
    assert table.play("add 1").asks == ("mode", 0)


def test_level_1_makes_each_survivor_discard_two_once():
    others = [survivor("fight9 2*map 3*hide"), survivor("fight9")]
    table = zombie_turn("Z1", others=others, supply={}).play("done, threat 1, done, done, done")
    assert [player.must_discard for player in table.players] == [False, True, True]
    table.play("fight, play fight9, done")
    assert (table.asks, table.legal, table.prompt.owed) == (("discard", 1), "discard hide, discard map", 2)
    table.play("discard map, discard map")
    assert (table[1].discards["map"], table[1].hand_size, table.supply) == (2, 6, {})
    assert [player.must_discard for player in table.players] == [False, False, True]


def test_two_level_1_threats_cost_two_cards_in_all():
    table = CardTable(
        zombie("Z1"), zombie("Z1"), survivor("fight9 5*hide"), survivor(""), zombie_deck=[6] * 9, supply={}
    )
    table.play("done, threat 1, done, done, threat 1, done, done, done, fight, play fight9, done")
    assert table.play("discard hide, discard hide").active == 3


def test_a_survivor_short_of_swag_discards_what_they_have_and_says_so():
    table = CardTable(survivor("fight9 map Z1 Z2", must_discard=True), survivor(), horde=[1], supply={})
    table.play("fight, play fight9, done")
    table.refuses("done", "wrong_prompt")
    assert table.play("discard map").legal == "done"
    assert table.play("done").players[0].hidden_zombies == 2


def test_a_level_1_that_lies_in_the_area_does_nothing_more():
    table = zombie_turn(threats=[1]).play("done, threat 6")
    assert not any(player.must_discard for player in table.players)


def test_level_2_lets_its_owner_alone_ignore_the_attrition_test():
    table = CardTable(survivor(), survivor(), zombie("Z1"), zombie("Z8 Z8", [2]), horde=[1] * 5, step="add")
    assert (table.asks, table.legal) == (("add", 3), "add 8, done")
    assert table.play("add 8").asks == ("mode", 0)


def test_level_4_lets_its_owner_add_on_any_turn_but_keeps_the_test():
    table = CardTable(survivor(), survivor(""), zombie("Z1 Z8", [4, 4]), survivor(""), horde=[1], step="add")
    assert (table.asks, table.legal) == (("add", 2), "add 1, done")


def test_level_6_allows_six_draws():
    assert draws(zombie_turn(threats=[6])) == 6


def test_level_8_stops_survivors_adding_but_not_zombie_players():
    table = CardTable(survivor(), zombie("Z1", [8]), survivor("Z1"), horde=[1], step="add")
    assert table.asks == ("add", 1)
