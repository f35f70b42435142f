"""What must hold at every step of any game, on random maps, teams and switches."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.random_missions import NEVER_DISCARDED, random_mission

import zombicide as z

SEEDS = st.integers(0, 2**32)


def positions(seed, steps=80, chance="auto"):
    """Yield ``(mission, game, the action about to be applied)`` along one random game."""
    rng = random.Random(seed)
    mission = random_mission(rng)
    game = z.Game(z.Mission.from_dict(mission), seed=seed, chance=chance)
    for _ in range(steps):
        if game.is_over:
            return
        # A verb first, so that the many moves and trades do not crowd out the rest.
        by_verb = {}
        for action in game.legal_actions():
            by_verb.setdefault(str(action).split()[0], []).append(action)
        action = rng.choice(rng.choice(list(by_verb.values())))
        yield mission, game, action
        game.apply(action)


def cards_in_play(view):
    cards = Counter(view["decks"]["equipment"]) + Counter(view["decks"]["equipment_discards"])
    for survivor in view["survivors"].values():
        cards.update(survivor["hands"] + survivor["reserve"])
    cards.update(["rifle", "scope"] * cards.pop("sniper_rifle", 0))
    return {name: count for name, count in cards.items() if name not in NEVER_DISCARDED}


def snapshot(game):
    return game.view().to_dict(), game.state.key(), game.legal_actions(), len(game.events())


@given(SEEDS)
def test_figures_and_cards_are_conserved(seed):
    box = None
    for mission, game, _ in positions(seed):
        view = game.view().to_dict()
        for kind, owned in mission["supply"].items():
            assert view["supply"][kind] + sum(zone["zombies"][kind] for zone in view["zones"].values()) == owned
        assert not NEVER_DISCARDED & view["decks"]["equipment_discards"].keys()
        if view["prompt"]["kind"] == "action":
            box = box or cards_in_play(view)
        # While Destiny is weighed, the drawn card is in nobody's pile.
        if box and view["prompt"]["kind"] != "destiny":
            assert cards_in_play(view) == box


@given(SEEDS)
def test_survivors_stay_in_one_piece(seed):
    for _, game, _ in positions(seed):
        view = game.view().to_dict()
        for survivor in view["survivors"].values():
            cards = survivor["hands"] + survivor["reserve"]
            assert len(survivor["hands"]) <= 2
            assert (survivor["zone"] is not None) == (survivor["status"] == "alive")
            if survivor["status"] == "dead":
                assert (survivor["wounds"], cards) == (2, [])
            elif view["prompt"]["kind"] != "discard":  # There, a new wound is still waiting for its slot.
                assert survivor["wounds"] == cards.count("wounded") <= 1
            if survivor["car"]:
                assert survivor["zone"] == view["cars"][survivor["car"]]["zone"]
            if view["prompt"]["kind"] == "action":
                assert len(survivor["reserve"]) <= 3 + ("hoard" in survivor["skills"])


@settings(max_examples=6)
@given(SEEDS)
def test_why_not_agrees_with_legal_actions(seed):
    everything = None
    for _, game, _ in positions(seed, steps=20):
        state = game.state
        everything = everything or [state.action(number) for number in range(state.num_actions)]
        allowed = [action for action in everything if game.why_not(action) is None]
        assert allowed == [everything[number] for number in state.legal_ids()]
        assert set(allowed) == set(game.legal_actions())


@settings(max_examples=20)
@given(SEEDS, st.sampled_from(["auto", "manual"]))
def test_every_prompt_is_a_real_choice_and_its_notation_reads_back(seed, chance):
    for _, game, _ in positions(seed, chance=chance):
        state = game.state
        assert len(state.legal_ids()) > 1
        assert sorted(state.action_id(str(action)) for action in game.legal_actions()) == list(state.legal_ids())
        if state.to_act == z.CHANCE:
            assert sum(p for _, p in game.chance_outcomes()) == pytest.approx(1)


@settings(max_examples=20)
@given(SEEDS)
def test_a_copy_is_exact_and_independent(seed):
    for _, game, action in positions(seed, steps=50):
        state = game.state
        before = state.key(), state.view().to_dict()
        first, second = state.copy(), state.copy()
        for twin in (first, second):
            twin.step(twin.action_id(action))
            twin.rollout(max_steps=20)
        assert first.key() == second.key()
        assert (state.key(), state.view().to_dict()) == before
        assert game.state.key() == before[0]


@given(SEEDS)
def test_apply_and_step_play_the_same_game(seed):
    state = game = None
    for _, game, action in positions(seed):
        state = game.state if state is None else state
        assert state.key() == game.state.key()
        state.step(state.action_id(action))
    assert (state.key(), state.is_over) == (game.state.key(), game.is_over)
    assert state.view().to_dict() | {"revision": 0} == game.view().to_dict() | {"revision": 0}


@settings(max_examples=20)
@given(SEEDS)
def test_refused_actions_change_nothing_not_even_the_dice_to_come(seed):
    rng = random.Random(seed)
    for (_, game, _), (_, unbothered, _) in zip(positions(seed, 50), positions(seed, 50), strict=True):
        state = game.state
        wrong = [number for number in rng.sample(range(state.num_actions), 3) if number not in state.legal_ids()]
        for number in wrong:
            with pytest.raises(z.IllegalAction):
                game.apply(state.action(number))
        for number in [*wrong, -1, 2**31, 2**70]:
            with pytest.raises(z.IllegalAction):
                state.step(number)
        assert snapshot(game) == snapshot(unbothered)
        assert state.key() == game.state.key()
