"""What cards can do beyond their four values."""

import pytest
from support.card_table import CardTable, survivor


def holding(hand, horde=(1,), **keys):
    return CardTable(survivor(f"{hand} Z8"), survivor(discards="map Z1"), horde=horde, **keys)


@pytest.mark.parametrize("order", ["ammo pistol pistol", "pistol ammo pistol", "pistol pistol ammo"])
def test_a_bonus_counts_tagged_cards_played_before_or_after(order):
    table = holding(f"{order} loud_gun").play("fight, play " + ", play ".join(order.split()))
    assert table.prompt.total == 3 + 2 * 2
    # Each pistol scavenges 1 for the other.
    assert table.play("done").verdict == ("all_killed", 7 + 2, 0)


def test_a_bonus_does_not_count_its_own_card():
    table = holding("convoy convoy").play("flee, play convoy")
    assert (table.prompt.total, table.play("play convoy").prompt.total) == (1, 8)


@pytest.mark.parametrize(
    ("plays", "verdict"),
    [("helmet", ("caught", 0, 6)), ("helmet flee9", ("fled", 10, 2)), ("helmet helmet helmet flee9", ("fled", 12, 0))],
)
def test_protection_comes_off_the_losses_after_halving(plays, verdict):
    table = holding(plays, horde=[1, 1]).play("flee, play " + ", play ".join(plays.split()) + ", done")
    assert table.verdict == verdict


def test_a_price_is_paid_before_the_card_draws():
    table = holding("cannon map fight4").play("fight, play cannon")
    assert (table.legal, table.prompt.owed) == ("discard fight4, discard map", 2)
    table.play("discard map, discard fight4")
    assert (table[0].hand, table[0].discards, table.prompt.total) == (("hide", "zombie_8"), {"fight4": 1, "map": 1}, 9)


def test_a_card_whose_price_cannot_be_paid_is_not_playable():
    table = holding("cannon hide Z1").play("fight")
    table.refuses("play cannon", "not_playable", "takes 2 other swag cards")
    assert table.told("hand_shown")


def test_a_one_use_card_returns_to_the_supply_at_clean_up():
    table = holding("bomb").play("fight, play bomb, done")
    table.refuses("buy bomb", "sold_out")
    assert (table.play("done").supply["bomb"], table[0].discards) == (1, {"zombie_1": 1})


def test_a_theft_moves_swag_between_discard_piles():
    seats = survivor("thief Z1", discards="bomb"), survivor(discards="map Z1"), survivor(discards="ammo")
    table = CardTable(*seats, horde=[1]).play("fight, play thief")
    assert table.legal == "steal 1 map, steal 2 ammo"
    table.refuses("steal 0 bomb", "not_offered", "from an opponent")
    table.refuses("steal 2 map", "not_offered", "Player 2 has no Map")
    table.refuses("steal 1 zombie_1", "not_offered", "only swag")
    table.play("steal 1 map")
    assert (table[0].discards, table[1].discards, table.asks) == ({"bomb": 1, "map": 1}, {"zombie_1": 1}, ("play", 0))


def test_a_thief_with_nothing_to_steal_is_still_played():
    table = CardTable(survivor("thief Z1"), survivor(), horde=[1]).play("fight, play thief")
    assert (table.asks, table.prompt.total) == (("play", 0), 1)


@pytest.mark.parametrize(
    ("card", "horde", "discarded"),
    [
        ("discard_oldest", (2, 4), (1,)),
        ("discard_newest", (1, 2), (4,)),
        ("reverse", (4, 2, 1), ()),
        ("reveal", (1, 2, 4, 6), ()),
    ],
)
def test_changes_to_the_horde(card, horde, discarded):
    table = holding(card, horde=[1, 2, 4], zombie_deck=[6, 6]).play(f"fight, play {card}")
    assert (table.horde, table.discarded_levels, table.asks) == (horde, discarded, ("play", 0))


@pytest.mark.parametrize(("mode", "verdict"), [("fight", ("all_killed", 4, 0)), ("flee", ("fled", 18, 0))])
def test_a_horde_that_effects_have_emptied_is_overcome(mode, verdict):
    table = holding("discard_oldest discard_newest").play(f"{mode}, play discard_oldest, play discard_newest, done")
    assert (table.verdict, table.play("done").active) == (verdict, 1)


def test_an_effect_that_finds_no_zombie_to_reveal_ends_the_game():
    assert holding("reveal", zombie_deck=[]).play("fight, play reveal").outcome.reason == "zombies_exhausted"


@pytest.mark.parametrize(("mode", "card", "budget"), [("fight", "fight4", 6), ("flee", "flee5", 7)])
def test_a_card_that_only_scavenges_plays_in_either_mode(mode, card, budget):
    table = CardTable(survivor(f"pantry {card} hide"), survivor(), horde=[1])
    assert table.play(f"{mode}, play pantry, play {card}, done").prompt.budget == budget


@pytest.mark.parametrize("mode", ["fight", "flee"])
def test_so_does_a_card_that_only_has_an_effect(mode):
    table = CardTable(survivor("grab hide Z1"), survivor(discards="fight9"), horde=[1])
    assert table.play(f"{mode}, play grab, discard hide").game.view().players[0].discards == {"fight9": 1, "hide": 1}
    lone = CardTable(survivor("grab Z1"), survivor(), horde=[1]).play(mode)
    assert "takes 1 other swag card" in str(lone.game.why_not("play grab"))
