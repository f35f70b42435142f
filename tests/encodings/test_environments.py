"""The environments take the flat encoding, and leave graphs to a Batch."""

import gymnasium
import numpy as np
import pytest
from pettingzoo.test import api_test

import zombicide as z
from zombicide import eaten
from zombicide.envs import pettingzoo
from zombicide.envs.gymnasium import ZombicideEnv, ZombicideVectorEnv


def test_gymnasium_observes_what_a_state_does():
    name, expected = "zombicide.envs:Zombicide-v1", z.Game("tutorial", seed=3).state.observe(0)
    env, vector = gymnasium.make(name, mission="tutorial"), gymnasium.make_vec(name, 2, mission="tutorial")
    assert np.array_equal(env.reset(seed=3)[0], expected) and np.array_equal(vector.reset(seed=3)[0][0], expected)
    assert env.observation_space.shape == vector.single_observation_space.shape == expected.shape


@pytest.mark.filterwarnings("error", "ignore:Action mask numpy array is all zeros")
def test_pettingzoo_gives_each_seat_its_observation():
    table, state = pettingzoo.env("eaten", players=3), eaten.Game(3, seed=1).state
    table.reset(seed=1)
    for seat, agent in enumerate(table.possible_agents):
        assert np.array_equal(table.observe(agent)["observation"], state.observe(seat))
    api_test(table, num_cycles=50)


@pytest.mark.parametrize("make", [ZombicideEnv, lambda **keys: ZombicideVectorEnv(2, **keys), pettingzoo.env])
@pytest.mark.parametrize("keys", [{"mission": "tutorial", "encoding": "graph"}, {"mission": ["tutorial"]}])
def test_graphs_and_lists_of_missions_are_refused(make, keys):
    with pytest.raises(z.ZombicideError, match="use a Batch"):
        make(**keys)


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_they_play_the_second_edition():
    api_test(pettingzoo.env("lost_and_found", players=2), num_cycles=100)
    env, is_over = ZombicideEnv(mission="city_blocks_2", max_rounds=3), False
    observation, _ = env.reset(seed=1)
    while not is_over:
        assert observation in env.observation_space
        observation, _, ended, truncated, _ = env.step(np.flatnonzero(env.action_masks())[-1])
        is_over = ended or truncated


def test_openspiel_plays_the_second_edition():
    pyspiel = pytest.importorskip("pyspiel")
    pytest.importorskip("zombicide.envs.openspiel")
    game = pyspiel.load_game("zombicide", {"mission": "city_blocks_2"})
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)
