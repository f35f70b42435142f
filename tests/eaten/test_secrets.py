"""Hidden information, tested from the side of those who must not see it."""

import pickle
import random
from collections import Counter
from functools import cache

import pytest
from support.card_table import CARDS, CardTable, survivor, zombie
from support.following import after_all

from zcore.state import to_bytes
from zombicide import eaten
from zombicide.ai import HeuristicAgent


def impression(game, seat):
    """All that reaches a seat, or with None a spectator."""
    state = game.state
    seen = [game.view(seat), game.events(player=seat), game.prompt, repr(game), repr(state), state.progress()]
    if seat is not None:
        seen += [state.observe(seat).tobytes(), state.info_key(seat), to_bytes(state.determinize(seat, 9))]
    return seen


def assert_alike(one, other, *seats):
    """The positions differ, but not for these seats."""
    assert one.state.key() != other.state.key()
    for seat in seats:
        assert impression(one, seat) == impression(other, seat)


def dealt(*hands):
    """A game of three whose first hands are dictated."""
    game = eaten.Game(players=3, swag_piles=0, chance="manual", seed=0)
    game.apply_all(f"deal {card}" for hand in hands for card in hand)
    return game


def test_other_hands_leave_no_trace():
    own = ["hide"] * 3 + ["heavy_stick"] * 3
    one, other = dealt(own, own, own), dealt(own, ["sandwich"] * 2 + ["hide"] * 4, ["heavy_stick"] * 5 + ["hide"])
    for action in "deal zombie_2", "done", "done", "flee", "play hide":
        assert_alike(one, other, 0, None)
        one.apply(action)
        other.apply(action)
    assert impression(one, 1) != impression(other, 1)


def test_a_seat_with_nothing_to_add_looks_like_one_that_declines():
    one = CardTable(survivor(), survivor("Z1 hide", "hide hide"), horde=[1], step="add").game
    other = CardTable(survivor(), survivor("hide hide", "Z1 hide"), horde=[1], step="add").game
    assert_alike(one, other, 0, None)
    for action in "fight", "buy hide", "deal hide":
        assert str(one.why_not(action)) == str(other.why_not(action))
    for game in one, other:
        with pytest.raises(ValueError, match=r"^that decision is Player 1's, not Player 0's$"):
            game.apply("add 1", player=0)
        game.apply("done")
    assert_alike(one, other, 0, None)


def test_a_zombie_players_hand_and_returned_cards_leave_no_trace():
    def turn(*levels):
        table = CardTable(zombie(), survivor(), survivor())
        table.play(", draw, ".join(f"deal zombie_{level}" for level in (2, *levels)))
        return table.play(f"threat 2, return {levels[0]}, return {levels[1]}").game

    one, other = turn(1, 4, 8), turn(6, 6, 1)
    assert_alike(one, other, 1, 2, None)
    assert [event.action for event in one.events(player=1) if event.kind == "answered"][-3:] == [
        "threat 2",
        *["return ?"] * 2,
    ]
    assert "return 4" in str(one.events(player=0))


def test_whoever_returned_a_zombie_knows_who_drew_it():
    table = CardTable(zombie("Z8"), zombie(), survivor(), survivor()).play("deal zombie_2, done, threat 2, return 8")
    assert [table.game.view(seat).players[1].known for seat in (0, 2)] == [("zombie_8",), ()]
    for seed in range(10):
        assert table.game.state.determinize(0, seed).view(1).players[1].hand == ("zombie_8",)


def test_determinize_keeps_bought_cards_and_deals_the_rest_fairly():
    table = CardTable(survivor("fight4 map Z1", "bomb ammo 3*hide"), survivor(), horde=[1], supply={"thief": 3})
    state = table.play("fight, play fight4, done, buy thief").game.state
    hands = Counter(card for seed in range(700) for card in state.determinize(1, seed).view(0).players[0].hand)
    assert hands.pop("thief") == 700
    # Two places in hand, for seven cards.
    assert hands == pytest.approx({"map": 200, "zombie_1": 200, "bomb": 200, "ammo": 200, "hide": 600}, abs=50)


def test_determinize_keeps_cards_that_are_known_to_be_zombies():
    table = CardTable(survivor("fight9 Z1 Z2", must_discard=True), survivor(), horde=[1], supply={})
    state = table.play("fight, play fight9, done, done").game.state
    for seed in range(20):
        assert state.determinize(1, seed).view(0).players[0].hand[-2:] == ("zombie_1", "zombie_2")


@cache
def long_game(seed):
    """The game at each of its prompts. Play is mostly sound, so that it lasts and all sorts of things happen."""
    options = [{"cards": CARDS, "swag_piles": 21}, {"zombie_turn_decay": "threat"}, {"cleanup_before_losses": True}]
    chance = "manual" if seed % 4 == 3 else "auto"
    game = eaten.Game(players=[4, 3, 4, 4, 2][seed % 5], seed=seed, chance=chance, max_rounds=9, **options[seed % 3])
    rng = random.Random(seed)
    while not game.is_over:
        legal = game.legal_actions()
        game.apply(
            rng.choice(legal[:-1] if len(legal) > 1 and str(legal[-1]) == "done" and rng.random() < 0.85 else legal)
        )
    return [step for step, _ in game.replay()]


@pytest.mark.parametrize("seed", range(8))
def test_events_lead_from_each_seats_view_to_its_next(seed):
    games = long_game(seed)
    for seat in {None, *range(seed % 2, games[0].players, 2)}:
        view = games[0].view(seat)
        for game, events in list(games[-1].replay(seat))[1:]:
            view = after_all(view, events)
            assert view == game.view(seat)


def test_those_games_tell_every_kind_of_event():
    told = {type(event).__name__ for seed in range(8) for event in long_game(seed)[-1].events()}
    assert told == set(eaten.events.__all__) - {"Logged"}


@pytest.mark.parametrize("seed", range(8))
def test_worlds_that_a_seat_cannot_tell_apart_stay_so_when_it_acts(seed):
    for game in long_game(seed)[:-1:11]:
        if (seat := game.prompt.player) is None:
            continue
        # Loading a pickle checks that every card of the box is still there.
        worlds = [pickle.loads(pickle.dumps(game.state.determinize(seat, n))) for n in (1, 2)]
        one, other = (eaten.Game.from_state(world.with_chance("manual")) for world in worlds)
        assert impression(one, seat) == impression(other, seat)
        for action in "add 1", "add 8", "play hide", "lose hand hide", "threat 4", "fight":
            assert repr(one.why_not(action)) == repr(other.why_not(action))
        action = game.legal_actions()[0]
        if game.prompt.kind in ("mode", "steal", "threat") and game.view().players[seat].hand_size > 1:
            assert one.apply(action) == other.apply(action)


@pytest.mark.parametrize("player", [None, 0, 1])
def test_a_bots_move_is_told_as_the_caller_may_know_it(player):
    game, agent = eaten.Game(seed=1), HeuristicAgent(seed=1)
    for _ in range(80):
        start = len(game.events())
        assert game.play(agent, player=player) == game.events(start, player)


def test_determinizing_keeps_the_zombies_that_everyone_knows():
    known_zombies = 0
    for seed in range(12):
        game, agent = eaten.Game(seed=seed, players=4), HeuristicAgent(seed=1)
        while not game.is_over:
            game.play(agent)
            real, seat = game.view(), game.revision % 4
            dealt = game.state.determinize(seat, 1)
            assert [each.known for each in dealt.view().players] == [each.known for each in real.players]
            for other, public in zip(dealt.view((seat + 1) % 4).players, real.players, strict=True):
                assert not Counter(public.known) - Counter(other.known)
            known_zombies += any(each.known and each.status == "zombie" for each in real.players)
    assert known_zombies


@pytest.mark.parametrize(("deck", "can_undo"), [("Z1 5*hide", False), ("6*hide", True)])
def test_no_undo_after_seeing_whether_six_zombies_end_the_game(deck, can_undo):
    table = CardTable(survivor("5*Z1 hide", deck), survivor("Z2 5*hide"), horde=[1], step="add")
    assert (table.game.prompt.kind, table.game.prompt.player) == ("add", 1)
    assert (table.play("done").game.why_not_undo(player=1) is None) == can_undo
