"""The environments take flat2, and leave graphs to a Batch."""

import gymnasium
import numpy as np
import pytest
from pettingzoo.test import api_test

import zombicide as z
from zombicide import eaten
from zombicide.envs import pettingzoo
from zombicide.envs.gymnasium import ZombicideEnv, ZombicideVectorEnv


@pytest.mark.filterwarnings("ignore:.*out of date")
@pytest.mark.parametrize(("version", "encoding"), [("v0", "flat"), ("v1", "flat2")])
def test_each_version_has_its_encoding(version, encoding):
    name = f"zombicide.envs:Zombicide-{version}"
    expected = z.Game("tutorial", seed=3).state.observe(0, encoding=encoding)
    env, vector = gymnasium.make(name, mission="tutorial"), gymnasium.make_vec(name, 2, mission="tutorial")
    assert np.array_equal(env.reset(seed=3)[0], expected) and np.array_equal(vector.reset(seed=3)[0][0], expected)
    assert env.observation_space.shape == vector.single_observation_space.shape == expected.shape


@pytest.mark.filterwarnings("error", "ignore:Action mask numpy array is all zeros")
def test_pettingzoo_gives_each_seat_flat2():
    table, state = pettingzoo.env("eaten", players=3, encoding="flat2"), eaten.Game(3, seed=1).state
    table.reset(seed=1)
    for seat, agent in enumerate(table.possible_agents):
        assert np.array_equal(table.observe(agent)["observation"], state.observe(seat, encoding="flat2"))
    api_test(table, num_cycles=50)


@pytest.mark.parametrize("make", [ZombicideEnv, lambda **keys: ZombicideVectorEnv(2, **keys), pettingzoo.env])
@pytest.mark.parametrize("keys", [{"mission": "tutorial", "encoding": "graph"}, {"mission": ["tutorial"]}])
def test_graphs_and_lists_of_missions_are_refused(make, keys):
    with pytest.raises(z.ZombicideError, match="use a Batch"):
        make(**keys)
