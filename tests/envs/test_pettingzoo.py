"""The PettingZoo environment, against PettingZoo itself."""

import copy
import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import zombicide as z
from zombicide import eaten
from zombicide.envs.pettingzoo import env

both_games = pytest.mark.parametrize("mission", ["tutorial", "eaten"])


def play(table, steps=10**6):
    """Plays the last legal id each time, and returns what every agent was told."""
    told = []
    for agent in table.agent_iter(steps):
        observation, reward, terminated, truncated, _ = table.last()
        told.append((agent, observation["observation"].tobytes(), reward, terminated, truncated))
        table.step(None if terminated or truncated else np.flatnonzero(observation["action_mask"])[-1])
    return told


# The checker also looks at the mask of an agent whose game is over.
@pytest.mark.filterwarnings("error", "ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(
    ("mission", "players"), [("tutorial", 1), ("downtown", 3), ("downtown", 6), ("eaten", 2), ("eaten", 4)]
)
def test_pettingzoos_checkers(mission, players):
    api_test(env(mission, players=players), num_cycles=300)
    seed_test(lambda: env(mission, players=players), num_cycles=100)


def test_rendering():
    render_test(lambda render_mode=None: env("eaten", players=2, render_mode=render_mode))
    table = env("tutorial", render_mode="ansi")
    table.reset(seed=1)
    assert table.render() == z.render.text(z.Game("tutorial", seed=1))
    cards, game = env("eaten", players=2, render_mode="ansi"), z.eaten.Game(seed=1)
    cards.reset(seed=1)
    assert cards.render() == f"{z.render.text(game)}\n\n{game.prompt}"


@pytest.mark.parametrize("seed", range(5))
def test_each_agent_sees_and_earns_what_its_seat_does(seed):
    table, state = env("eaten", players=3), eaten.Game(players=3, seed=seed).state
    table.reset(seed=seed)
    rng = np.random.default_rng(seed)
    while not state.is_over:
        assert table.agent_selection == f"player_{state.to_act}"
        for seat, agent in enumerate(table.agents):
            seen = table.observe(agent)
            assert np.array_equal(seen["observation"], state.observe(seat))
            assert tuple(np.flatnonzero(seen["action_mask"])) == (state.legal_ids() if seat == state.to_act else ())
        state.step(action := rng.choice(state.legal_ids()))
        table.step(action)
    paid = {agent: (reward, terminated) for agent, _, reward, terminated, _ in play(table)}
    assert paid == {f"player_{seat}": (reward, True) for seat, reward in enumerate(state.returns())}


@both_games
def test_max_rounds_truncates(mission):
    table = env(mission, players=2, max_rounds=1)
    table.reset(seed=1)
    assert [told[2:] for told in play(table)[-2:]] == [(0, False, True)] * 2


@both_games
def test_an_illegal_action_raises_and_changes_nothing(mission):
    table = env(mission, players=2)
    with pytest.raises(z.ZombicideError, match="reset"):
        table.step(0)
    table.reset(seed=1)
    before = table.game_state.key()
    for action in (table.last()[0]["action_mask"].argmin(), None, -1, 0.5):
        with pytest.raises(z.IllegalAction):
            table.step(action)
    assert table.game_state.key() == before


@both_games
@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
def test_a_copy_goes_on_alike_and_apart(mission, clone):
    table = env(mission, players=2, max_rounds=5)
    table.reset(seed=1)
    play(table, 5)
    twin = clone(table)
    assert play(table) == play(twin)


@pytest.mark.parametrize("mission", ["tutorial", "eaten"])
def test_each_agent_is_told_whether_it_has_won(mission):
    table, endings = env(mission, players=2), set()
    for seed in range(40):
        table.reset(seed=seed)
        for agent in table.possible_agents:
            table.action_space(agent).seed(seed)
        for agent in table.agent_iter():
            observation, _, terminated, _, info = table.last()
            won = terminated and table.possible_agents.index(agent) in table.game_state.outcome.winners
            assert info["is_success"] is won
            endings.add(won)
            table.step(None if terminated else table.action_space(agent).sample(observation["action_mask"]))
    assert endings == {True, False}


def test_there_is_no_last_step_before_a_reset():
    with pytest.raises(z.ZombicideError, match=r"call reset\(\) first"):
        env("tutorial").last()
