"""A seat cannot see a roll or a card, and then take it back."""

import pickle

import pytest
from support.table import ROAD, at

import zombicide as z
from zombicide import eaten


def street(seed=1):
    team = [{"name": "ann", **at("s1", "pistol")}, {"name": "bob", "player": 1, **at("s6")}]
    return z.Game(z.Mission.from_dict({**ROAD, "survivors": team, "zombies": [{"zone": "s2", "walker": 5}]}), seed=seed)


def refused(game, actions, **keys):
    with pytest.raises(z.IllegalAction) as caught:
        game.apply_all(actions, **keys)
    return caught.value


def test_a_seats_list_stands_up_to_its_last_roll():
    game, twin = street(), street()
    error = refused(game, ["shoot s2 pistol", "shoot s2 pistol", "move s2", "noise"], player=0)
    assert (error.applied, error.code) == (2, z.Refusal.WRONG_PLAYER)
    assert "the first 2 actions stand" in str(error)
    assert error.events == twin.apply_all(["shoot s2 pistol", "shoot s2 pistol"], player=0)
    assert (game.view(), game.events()) == (twin.view(), twin.events())


def test_the_error_keeps_its_events_in_a_pickle():
    error = refused(street(), ["shoot s2 pistol", "search"], player=0)
    again = pickle.loads(pickle.dumps(error))
    assert (again.code, str(again), again.applied, again.events) == (error.code, str(error), 1, error.events)


@pytest.mark.parametrize(
    ("actions", "player"),
    [
        (["noise", "search"], 0),
        (["shoot s2 pistol", "search"], None),
        (["shoot s2 pistol", "fly"], 0),
        (["shoot s2 pistol", "move nowhere"], 0),
        (["shoot s2 pistol", "search", 7], 0),
        (["shoot s2 pistol"], 1),
    ],
)
def test_other_lists_are_all_or_none(actions, player):
    game = street()
    error = refused(game, actions, player=player)
    assert (error.applied, error.events, game.view()) == (0, (), street().view())


def test_a_misspelt_list_is_refused_alike_whatever_the_dice():
    assert (
        len({str(refused(street(seed), ["shoot s2 pistol", "hit walker", "?"], player=0)) for seed in range(20)}) == 1
    )


def test_a_drawn_card_stands_and_is_told_to_its_seat_alone():
    seats = [{"hand": ["sandwich"], "deck": ["hide", "rifle"]}, {"hand": ["hide"], "deck": ["hide"] * 6}]
    game = eaten.Game(seed=1, position={"players": seats, "horde": [1], "step": "mode"})
    error = refused(game, ["flee", "play sandwich", "fight"], player=0)
    drawn = [event.card for event in error.events if event.kind == "cards_moved" and event.origin == "deck"]
    assert (error.applied, drawn, game.view(1).players[0].known) == (2, list(game.view(0).players[0].hand), ())


def test_a_look_at_another_hand_cannot_be_taken_back():
    seats = [{"hand": {"zombie_1": 4, "zombie_2": 2}, "deck": ["hide"]}, {"hand": ["hide"], "deck": ["hide"] * 6}]
    game = eaten.Game(seed=1, position={"players": seats, "horde": [1], "step": "add"})
    assert refused(game, ["done", "done"], player=1).applied == 1
    assert (game.outcome.reason, game.can_undo) == ("hand_of_zombies", False)


def test_a_seat_may_take_back_showing_its_own_hand():
    seats = [{"hand": ["hide"], "deck": ["hide"]}, {"hand": ["hide"], "deck": ["hide"] * 6}]
    game = eaten.Game(seed=1, position={"players": seats, "horde": [1], "step": "mode"})
    assert "hand_shown" in [event.kind for event in game.apply("fight")]
    assert game.can_undo
