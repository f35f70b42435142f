"""The heuristic's ratings are the same through every interface."""

import ctypes

import numpy as np
import pytest

import zombicide as z
from zombicide import capi
from zombicide.envs import Batch


@pytest.mark.parametrize("name", ["downtown", "city_blocks_2", "eaten"])
def test_a_state_the_c_api_and_a_batch_rate_alike(name):
    batch = Batch(name, 4, seed=1)
    batch.reset()
    ids, figures = (ctypes.c_uint16 * capi.header.MAX_LEGAL)(), (ctypes.c_float * capi.header.MAX_LEGAL)()
    for _ in range(40):
        advice, quick, state = batch.advice(), batch.advice(values=False), batch.state(0)
        count = capi.table.ratings(*capi.addresses(state), ids, figures)
        assert tuple(ids[:count]) == state.legal_ids()
        assert tuple(figures[:count]) == state.ratings() == tuple(advice.ratings[0, :count])
        assert np.array_equal(quick.ratings, advice.ratings) and np.array_equal(quick.actions, advice.actions)
        assert advice.values.any() and not quick.values.any()
        batch.step(advice.actions)


def test_ratings_do_not_depend_on_hidden_cards():
    state = z.eaten.Game(players=3, seed=1).state
    while not state.is_over:
        assert state.determinize(state.to_act, 5).ratings() == state.ratings()
        state.rollout("heuristic", 1)


def test_nothing_is_rated_unless_a_player_is_asked():
    assert z.Game("downtown", seed=1, chance="manual").state.ratings() == ()
    state = z.Game("downtown", seed=1).state
    state.rollout()
    assert state.ratings() == ()
