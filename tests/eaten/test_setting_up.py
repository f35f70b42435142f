"""The options of a game, and positions."""

import pytest
from support.card_table import CARDS, CardTable, survivor, zombie

import zombicide as z
from zombicide import eaten

STARTERS = {"binoculars", "good_book", "rifle"}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_usual_setup(players):
    view = eaten.Game(players=players, seed=3).view(0)
    assert set(view.supply) > STARTERS and list(view.supply.values()) == [5] * (3 + 2 * players)
    assert (view.zombie_deck + len(view.horde), len(view.horde), view.active) == (5 + 5 * players, 1, 0)
    for player in view.players:
        assert (player.status, player.hand_size, player.deck_size, player.cards_owned) == ("survivor", 6, 6, 12)
        assert player.owned == {"heavy_stick": 5, "hide": 5, "sandwich": 2}
    assert [player.hand is None for player in view.players] == [False] + [True] * (players - 1)
    assert [view.costs[name] for name in ("heavy_stick", "hide", "sandwich")] == [1, 1, 2]


def test_hands_are_dealt_from_seat_0_whoever_starts():
    game = eaten.Game(players=3, seed=1, first=2)
    draws = [event.player for event in game.events() if event.kind == "cards_moved" and event.origin == "deck"]
    assert (draws, game.view().active, game.view().first_player) == ([0] * 6 + [1] * 6 + [2] * 6, 2, 2)


def test_every_pile_turns_up():
    assert len({name for seed in range(40) for name in eaten.Game(players=4, seed=seed).view().supply}) == 25


@pytest.mark.parametrize("count", [0, 1, 22])
def test_swag_piles_counts_the_random_piles(count):
    assert len(eaten.Game(swag_piles=count, seed=1).view().supply) == 3 + count


def test_swag_piles_names_the_whole_supply():
    assert eaten.Game(swag_piles=["Good Book", "shovel"], seed=1).view().supply == {"good_book": 5, "shovel": 5}


def test_a_random_supply_is_as_large_and_its_starters_are_cheaper():
    usual = eaten.Game(seed=1).view().costs
    views = [eaten.Game(random_supply=True, seed=seed).view() for seed in range(10)]
    assert {len(view.supply) for view in views} == {7}
    assert {"rifle" in view.supply for view in views} == {True, False}
    assert views[0].costs == {name: cost - (name in STARTERS) for name, cost in usual.items()}


def test_a_free_starter_stays_free_and_a_small_box_gives_all_its_piles():
    cards = eaten.Cards.from_dict(
        {"swag": {"rock": {"cost": 0, "fight": 1, "starter": True}, "bat": {"cost": 1, "fight": 2}}}
    )
    view = eaten.Game(cards=cards, random_supply=True).view()
    assert (view.costs["rock"], view.supply) == (0, {"bat": 5, "rock": 5})


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"players": 1}, "players must be a whole number from 2 to 4, not 1"),
        ({"players": 5}, "from 2 to 4"),
        ({"players": True}, "from 2 to 4"),
        ({"first": 2}, "first must be a whole number from 0 to 1"),
        ({"max_rounds": 0}, "max_rounds"),
        ({"chance": "dice"}, "chance"),
        ({"seed": "x"}, "seed"),
        ({"cards": 3}, "expected the path of a card file"),
        ({"cards": "missing.toml"}, "cannot be read"),
        ({"swag_piles": 23}, "from 0 to 22"),
        ({"swag_piles": "rifle"}, "a number or a list of names"),
        ({"swag_piles": [1]}, "must hold names"),
        ({"swag_piles": ["rifel"]}, "did you mean 'rifle'"),
        ({"swag_piles": ["hide"]}, "unknown pile 'hide'"),
        ({"swag_piles": ["rifle", "Rifle"]}, "rifle twice"),
        ({"random_supply": "no"}, "True or False"),
        ({"cleanup_before_losses": None}, "True or False"),
        ({"zombie_turn_decay": ["horde"]}, "'horde', 'none' or 'threat'"),
        ({"position": "start"}, "expected a table"),
        ({"position": {"players": [{}, {}]}, "players": 3}, "has 2 players, not 3"),
        ({"position": {"players": [{}, {}]}, "swag_piles": 3}, "give its 'supply'"),
        ({"position": {"players": [{}, {}], "round": 4}, "max_rounds": 3}, "beyond max_rounds"),
    ],
)
def test_bad_options_are_refused(options, words):
    with pytest.raises(z.ZombicideError, match=words):
        eaten.Game(**options)


def test_a_position_leaves_the_other_zombies_in_the_deck_and_the_starters_in_the_supply():
    players = [{"Hand": ["Heavy Stick", "zombie 8"], "deck": {"zombie_1": 2}}, {}, zombie("Z6", [6])]
    game = eaten.Game(position={"players": players, "horde": [4], "zombie_discards": [2], "step": "mode"})
    view = game.view(0)
    assert (game.players, view.zombie_deck, set(view.supply)) == (3, 20 - 7, STARTERS)
    assert view.players[0].hand == ("heavy_stick", "zombie_8")


def test_a_position_says_who_knows_what():
    seats = survivor("map hide", known=["map"]), survivor("bomb", ""), zombie("Z1 Z2", known=["zombie_2"])
    table = CardTable(*seats, horde=[1], returned=[{"level": 8, "player": 2}, {"level": 4, "player": 2}])
    assert [player.known for player in table.players] == [("map",), ("bomb",), ("zombie_2",)]
    assert (table.returned, table.game.view(2).returned) == ((None, None), (8, 4))


@pytest.mark.parametrize(
    ("third", "keys", "words"),
    [
        (survivor("7*hide"), {}, r"players\[2\].hand: a hand holds at most 6 cards, not 7"),
        (survivor("hdie"), {}, "did you mean 'hide'"),
        (survivor(known=["map"]), {}, "the hand has too few of map"),
        (survivor(threats=[1]), {}, "only a zombie player has threats"),
        (survivor(deck="250*hide"), {}, "more than 255 cards of one kind"),
        (survivor(deck="200*Z1"), {}, "more than 88 zombies"),
        (zombie("hide"), {}, "zombies alone"),
        (zombie(deck=["hide"]), {}, "deck: that is for survivors alone"),
        (zombie(threats=[1] * 4), {}, "the limit is 3"),
        (zombie(threats=[3]), {}, "no zombie has level 3"),
        (zombie(), {"active": 2, "step": "mode"}, "only be set up at its start"),
        (zombie(), {"active": 3}, "no seat 3"),
        (zombie(), {"horde": [5]}, "horde: no zombie has level 5"),
        (zombie(), {"hrode": []}, "did you mean 'horde'"),
        (zombie(), {"supply": ["zombie_1"]}, "swag alone"),
        (zombie(), {"returned": [{"level": 1, "player": 0}]}, "only a zombie player can have returned"),
        (zombie("Z1"), {"returned": [{"level": 1, "player": 2}] * 16}, "the limit is 16"),
        (zombie(), {"players": [survivor(), zombie()]}, "fewer than two survivors"),
    ],
)
def test_bad_positions_are_refused(third, keys, words):
    with pytest.raises(z.MissionError, match=f"^position: .*{words}"):
        eaten.Game(cards=CARDS, position={"players": [survivor(), survivor(), third]} | keys)


def test_notation():
    table = CardTable(survivor(), survivor("Z1"), horde=[1], step="add")
    assert table.game.state.action_id("ADD  Zombie-1") == table.game.state.action_id(eaten.actions.Add(1))
    table.refuses("add 3", "unknown_name", "unknown level '3'")
    table.refuses("buy rifle", "unknown_name")
    for text in "lose", "lose hand", "lose deck hide":
        table.refuses(text, "malformed", "lose deck, lose hand CARD or lose discard CARD")
    table.refuses("fight", "wrong_prompt", "the add prompt, which takes add LEVEL or done")
