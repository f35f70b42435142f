"""The heuristic's networks give the same result on every processor."""

import os
import zlib

import numpy as np
import pytest

import zombicide as z
from zcore.board.bot.network import use_vectors
from zombicide import content, missions
from zombicide._board.bot import NETWORKS
from zombicide.ai import MCTSAgent
from zombicide.envs import Batch


@pytest.fixture
def portable():
    if not use_vectors(True):
        pytest.skip("this processor has only the portable code")
    yield lambda: use_vectors(False)
    use_vectors(True)


def advice():
    """At every decision of some games with all kinds of goal and zombie."""
    batch = Batch([missions.generate(seed, packs=content.PACKS) for seed in range(8)], 8, encoding="graph", seed=1)
    found = []
    for _ in range(150):
        found.append(batch.advice())
        batch.step(found[-1].actions)
    return found


def test_the_portable_code_gives_what_the_vector_code_does(portable):
    with_vectors = advice()
    portable()
    for one, other in zip(with_vectors, advice(), strict=True):
        assert all(map(np.array_equal, one, other))
    assert len({each.values.tobytes() for each in with_vectors}) > 100


def test_a_seed_gives_the_same_choices_on_every_platform():
    """The figure changes whenever the agents do. It must then be the same everywhere."""
    state, agent, chosen = z.Game("house_calls", seed=1).state, MCTSAgent(budget=12, seed=1), []
    while not state.is_over and len(chosen) < 120:
        chosen.append(str(state.action(id := agent.choose(state))))
        state.step(id)
    assert zlib.crc32(repr(chosen).encode()) == 4257429122


def test_the_networks_are_small():
    assert os.path.getsize(NETWORKS) < 1_000_000
