"""A survivor's turn, being eaten, and the endings."""

import pytest
from support.card_table import CardTable, pile, survivor, zombie

from zombicide import Reason

# The horde.


def test_the_revealed_zombie_goes_on_top_of_those_left():
    table = CardTable(survivor(), survivor(), horde=[4], step="start").play("deal zombie_2")
    assert (table.horde, table.attrition, table.zombie_deck) == ((4, 2), 5, 13)


def test_adding_goes_once_round_against_the_order_of_play():
    table = CardTable(survivor("Z1 Z1"), survivor(), survivor("Z1 Z1"), survivor("Z1 Z1"), active=1)
    table.play("deal zombie_8")
    for seat, action in (0, "add 1"), (3, "done"), (2, "add 1"):
        assert table.asks == ("add", seat)
        table.play(action)
    assert (table.asks, table.horde) == (("mode", 1), (8, 1, 1))


def test_a_seat_without_zombies_is_still_asked_to_add():
    table = CardTable(survivor(), survivor(), horde=[1, 1, 1], step="add")
    assert (table.asks, table.legal) == (("add", 1), "done")
    table.refuses("add 1", "not_in_hand", "Player 1 has no Level 1 Zombie in hand")


@pytest.mark.parametrize(("hand", "horde"), [("", [1]), ("Z1", [1, 1, 1, 1])])
def test_nobody_is_asked_to_add_if_all_can_see_that_they_cannot(hand, horde):
    assert CardTable(survivor(), survivor(hand), horde=horde, step="add").asks == ("mode", 0)


def test_the_zombie_discards_form_a_new_deck():
    table = CardTable(survivor(), survivor(), zombie_deck=[], zombie_discards=[2, 6])
    assert (table.legal, table.zombie_deck, table.zombie_discards) == ("deal zombie_2, deal zombie_6", 2, 0)


# Playing cards.


@pytest.mark.parametrize(("mode", "card", "other"), [("fight", "heavy_stick", "hide"), ("flee", "hide", "heavy_stick")])
def test_a_card_needs_the_modes_value_or_a_draw(mode, card, other):
    table = CardTable(survivor("heavy_stick hide sandwich Z1"), survivor(), horde=[1]).play(mode)
    assert table.legal == f"play {card}, play sandwich, done"
    table.refuses(f"play {other}", "not_playable", f"has no {mode} or draw value")
    table.refuses("play zombie_1", "not_playable", "zombies cannot be played")
    table.refuses("play fight9", "not_in_hand")


def test_a_card_just_drawn_can_be_played_and_only_the_modes_values_count():
    table = CardTable(survivor("sandwich hide", "fight4 hide"), survivor(), horde=[4])
    table.play("fight, play sandwich, deal fight4, play fight4")
    assert (table.prompt.mode, table.prompt.total, table.played) == ("fight", 4, ("fight4", "sandwich"))


def test_a_draw_into_a_full_hand_does_not_happen():
    table = CardTable(survivor("map 5*hide", "heavy_stick"), survivor(), horde=[1]).play("flee, play map")
    assert (table[0].hand_size, table[0].status, table.asks) == (6, "survivor", ("play", 0))


def test_a_mode_with_nothing_to_play_shows_the_hand():
    table = CardTable(survivor("2*hide Z2"), survivor(), horde=[1]).play("fight")
    assert table.told("hand_shown")[0].cards == table.players[0].known == ("hide", "hide", "zombie_2")
    assert (table.players[0].hand, table.legal) == (None, "done")
    assert not CardTable(survivor("2*hide Z2"), survivor(), horde=[1]).play("flee, done").told("hand_shown")


def test_with_an_empty_hand_play_is_not_asked():
    assert CardTable(survivor("fight5"), survivor(), horde=[1]).play("fight, play fight5").asks == ("buy", 0)


def test_each_kill_takes_its_level_off_the_total():
    table = CardTable(survivor("fight6 hide"), survivor(), horde=[1, 2, 4]).play("fight, play fight6, done")
    assert (table.verdict, table.horde, table.played) == (("some_left", 0, 4), (1,), ("fight6", "zombie_2", "zombie_4"))


# Buying.


def test_bought_cards_go_to_the_hand_until_the_budget_is_spent():
    table = CardTable(survivor("fight6"), survivor(), horde=[1]).play("fight, play fight6, buy fight4")
    assert (table.prompt.budget, table.players[0].known, "fight4" in table.supply) == (2, ("fight4",), False)
    table.refuses("buy fight4", "sold_out")
    table.refuses("buy flee5", "too_costly", "costs 5, and Player 0 has 2 left")
    table.play("buy hide, buy hide")
    assert (table.active, table[0].cards_owned) == (1, 17)


def test_scavenge_adds_to_the_budget_which_stops_at_zero():
    rich = CardTable(survivor("map flee4"), survivor(), horde=[1]).play("flee, play map, play flee4, done")
    poor = CardTable(survivor("wrecker"), survivor(), horde=[1]).play("fight, play wrecker")
    assert (rich.verdict, poor.verdict) == (("fled", 7, 2), ("all_killed", 0, 0))


# Losing.


def test_only_a_survivor_who_fled_may_lose_from_the_discard_pile():
    def losing(mode):
        return CardTable(survivor("flee4 hide Z1", discards="map Z2"), survivor(), horde=[1], supply={}).play(mode)

    fled, caught, beaten = losing("flee, play flee4, done"), losing("flee, done"), losing("fight, done")
    assert fled.legal == "lose deck, lose hand hide, lose discard map"
    assert caught.legal == beaten.legal == "lose deck, lose hand flee4, lose hand hide"
    caught.refuses("lose discard map", "not_offered", "only a survivor who has fled")
    fled.refuses("lose discard hide", "not_offered", "no Hide in their discard pile")
    fled.refuses("lose hand zombie_1", "not_offered", "only off the deck")
    fled.refuses("done", "wrong_prompt")


def test_lost_swag_starts_a_pile_and_a_lost_zombie_is_discarded():
    table = CardTable(survivor("map 5*hide", "Z6 5*hide"), survivor("fight9"), horde=[4], supply={})
    table.play("flee, done, lose hand map, lose deck, deal zombie_6")
    assert (table.supply, table.discarded_levels) == ({"map": 1}, (4, 6))
    table.play("deal zombie_1, done, fight, play fight9")
    assert table.legal == "buy map, done"


def test_a_card_just_bought_can_be_lost():
    table = CardTable(survivor("flee5"), survivor(), horde=[4]).play("flee, play flee5, buy flee5, lose hand flee5")
    assert (table.supply["flee5"], table.active) == (2, 1)


def test_losing_from_an_empty_deck_shuffles_the_discards():
    table = CardTable(survivor(deck="", discards="map Z1"), survivor(), horde=[8]).play("flee, done, lose deck")
    assert (table.legal, table[0].discards) == ("deal zombie_1, deal map", {})


def test_the_only_source_is_still_asked_while_the_hand_is_hidden():
    assert CardTable(survivor("Z1"), survivor(), horde=[8]).play("flee, done").legal == "lose deck"
    assert CardTable(survivor(""), survivor(), horde=[8]).play("flee").active == 1


@pytest.mark.parametrize(("early", "legal"), [(False, ""), (True, ", lose discard flee4")])
def test_clean_up_follows_the_losses_unless_swapped(early, legal):
    table = CardTable(survivor("flee4 hide"), survivor(), horde=[1], supply={}, cleanup_before_losses=early)
    assert table.play("flee, play flee4, done").legal == "lose deck, lose hand hide" + legal


def test_unplayed_cards_stay_and_the_refill_shuffles_in_the_kills():
    table = CardTable(survivor("fight4 map hide Z2 Z2", "hide"), survivor(), horde=[1], supply={})
    table.play("fight, play fight4, done, deal zombie_1")
    assert (list(table[0].hand), table[0].deck_size) == (pile("2*hide map Z1 Z2 Z2"), 1)


# Being eaten.


def test_the_eaten_give_back_all_that_they_own():
    table = CardTable(survivor("flee5 map Z2", "Z6"), survivor(), survivor(), horde=[1, 8], supply={})
    table.play("flee, play flee5, done, lose hand map, lose deck")
    assert (table[0].status, table[0].hand, table[0].cards_owned, table.active) == ("zombie", (), 0, 1)
    # The third card was owed and had no source, so the horde does not stay.
    assert (table.supply, table.horde, table.discarded_levels) == ({"flee5": 1, "map": 1}, (), (1, 2, 6, 8))


def test_a_horde_that_was_paid_for_outlives_its_victim():
    table = CardTable(survivor("flee5 3*hide", ""), survivor(), survivor(), horde=[4, 6], supply={})
    table.play("flee, play flee5, done, lose hand hide, lose hand hide")
    assert (table[0].status, table.horde) == ("zombie", (6,))


def test_a_draw_that_cannot_be_made_is_fatal_at_once():
    table = CardTable(survivor("sandwich 5*fight9", ""), survivor(), survivor(), horde=[1]).play("fight, play sandwich")
    assert (table[0].status, table.horde, table.supply["sandwich"], table.active) == ("zombie", (), 1, 1)


# The end.


def ending(table):
    return table.outcome.reason, table.outcome.winners, table.outcome.champions, table.game.state.returns()


def test_the_last_survivor_wins_alone_and_at_once():
    table = CardTable(survivor("", ""), zombie(), survivor(), horde=[1]).play("fight")
    assert ending(table) == (Reason.LAST_SURVIVOR, (2,), (2,), (0, 0, 1))


def test_with_no_zombie_to_reveal_the_survivors_win_together():
    table = CardTable(survivor(), survivor(discards="Z1"), zombie("Z1"), survivor(discards="hide"), zombie_deck=[])
    assert ending(table) == (Reason.ZOMBIES_EXHAUSTED, (0, 1, 3), (1, 3), (0.5, 1, 0, 1))
    assert (
        str(table.outcome) == "The zombies have run out: Player 0, Player 1 and Player 3 win, "
        "and Player 1 and Player 3 owned the most cards."
    )


def test_revealing_the_last_zombie_does_not_end_the_game():
    assert CardTable(survivor(), survivor(), zombie_deck=[1]).asks == ("add", 1)


@pytest.mark.parametrize("deck", [[], [1]])
def test_a_zombie_players_draw_that_finds_or_leaves_no_zombie_ends_the_game(deck):
    table = CardTable(zombie(), survivor(), survivor(), zombie_deck=deck)
    assert ending(table) == (Reason.ZOMBIES_EXHAUSTED, (1, 2), (1, 2), (0, 1, 1))


def test_six_zombies_in_the_active_hand_win_for_the_zombie_players():
    table = CardTable(survivor("5*Z1 sandwich", "Z2"), zombie(), survivor(), horde=[1]).play("flee, play sandwich")
    assert ending(table) == (Reason.HAND_OF_ZOMBIES, (1,), (1,), (0, 1, 0))


def test_six_zombies_wait_for_their_holders_turn_and_may_leave_no_winner():
    table = CardTable(survivor("fight9"), survivor("6*Z8"), horde=[1], supply={}).play("fight, play fight9")
    table.play("deal zombie_2, done")
    assert ending(table) == (Reason.HAND_OF_ZOMBIES, (), (), (0, 0))
    assert not table.outcome.won and not table.outcome.truncated


def test_a_round_ends_before_the_first_players_turn():
    def after_the_turn_of(seat):
        table = CardTable(*[survivor("fight9")] * 3, horde=[1], supply={}, first=1, active=seat, round=7, max_rounds=7)
        return table.play("fight, play fight9")

    assert after_the_turn_of(2).outcome is None
    assert ending(after_the_turn_of(0)) == (Reason.MAX_ROUNDS, (), (), (0, 0, 0))
