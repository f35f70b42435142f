"""Batch.try_actions."""

import numpy as np
import pytest

import zombicide as z
from zombicide.ai import Network
from zombicide.envs import Batch

RACE = z.Mission.loads("""
goals = [{ kind = "take_objectives" }]
losses = [{ kind = "round_limit", rounds = 1 }]
objectives = [{ zone = "s1" }]
survivors = [{ name = "ann", zone = "s3" }]
board = { grid = "s1 s2 s3 s4" }
""")


def under_way(mission, **options):
    batch = Batch(mission, 16, seed=1, **options)
    batch.reset()
    for _ in range(30):
        batch.step(batch.advice(values=False).actions)
    return batch


def test_an_action_is_worth_what_it_leads_to():
    batch = Batch(RACE, 1, seed=1)
    towards, away = map(batch.state(0).action_id, ("move s2", "move s4"))
    trials = batch.try_actions([[towards, -1, away]], rounds=2)
    np.testing.assert_array_equal(trials.values, [[[1, 1], [np.nan] * 2, [0, 0]]])
    np.testing.assert_array_equal(trials.wins, trials.values)
    assert not trials.situations.any()


def test_each_round_has_the_situation_that_was_valued():
    batch = Batch("convoy", 4, seed=1, encoding="compact")
    ids = batch.legal_ids()[:, :1]
    trials = batch.try_actions(ids, rounds=3)
    np.testing.assert_array_equal(trials.values[..., :1], batch.try_actions(ids).values)
    situations = trials.situations.reshape(12, -1)
    assert situations[:, Network.features()[0].index("goals_round")].tolist() == [2, 3, 4] * 4
    arrays = {name: np.repeat(array, 3, 0) for name, array in batch.observe().observations.items()}
    np.testing.assert_allclose(Network.default().evaluate(arrays | {"situation": situations})[2], trials.wins.ravel())


@pytest.mark.parametrize("mission", ["downtown", "eaten"])
def test_the_trials_of_a_game_share_their_luck_and_leave_it_as_it_is(mission):
    batch = under_way(mission)
    before = [batch.state(game).to_bytes() for game in range(len(batch))]
    ids = batch.legal_ids()[:, [0, 0]]
    values = batch.try_actions(ids, rounds=2).values
    assert np.array_equal(values[:, 0], values[:, 1]) and np.all((values >= 0) & (values <= 1))
    assert not np.array_equal(values, batch.try_actions(ids, rounds=2, seed=1).values)
    assert before == [batch.state(game).to_bytes() for game in range(len(batch))]


@pytest.mark.parametrize("mission", ["downtown", "eaten"])
def test_trials_depend_neither_on_secrets_nor_on_threads(mission):
    batch, other = under_way(mission), under_way(mission, threads=2)
    states = [batch.state(game) for game in range(len(batch))]
    other.load([state.determinize(state.to_act, 5) for state in states])
    ids = batch.legal_ids()[:, :3]
    np.testing.assert_array_equal(batch.try_actions(ids).values, other.try_actions(ids).values)


def test_another_network_can_play_and_judge():
    weights = Network.default().weights()
    weights["output.weight"][:], weights["output.bias"][:] = 0, 0
    batch = Batch("downtown", 4, seed=1)
    trials = batch.try_actions(batch.legal_ids()[:, :2], network=Network(weights))
    assert trials.values == pytest.approx(0.5, abs=0.01)
    with pytest.raises(z.ZombicideError, match="compact"):
        Batch("eaten", 1).try_actions([[-1]], network=Network(weights))


def test_an_illegal_action_is_refused_with_its_reason():
    batch = Batch(RACE, 2, seed=1)
    with pytest.raises(z.IllegalAction, match="game 1"):
        batch.try_actions([[-1], [batch.state(0).action_id("move s1")]])
    with pytest.raises(z.IllegalAction):
        batch.try_actions([[10**6], [-1]])


@pytest.mark.parametrize(
    "ids", [[0, 0], [[0]], [[], []], [[0.5], [0]], [[-2], [0]], [[2**40], [0]], [[0], [0, 1]], None]
)
def test_ids_of_another_shape_are_refused(ids):
    with pytest.raises(z.ZombicideError, match="ids must"):
        Batch(RACE, 2).try_actions(ids)
