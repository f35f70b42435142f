"""What a Batch offers a search: many missions, load and advice."""

import pickle

import numpy as np
import pytest
from support.positions import after, listed
from support.searches import errand, same_results, under_way
from support.table import ROAD, Table, at

import zombicide as z
from zombicide import eaten
from zombicide.envs import Batch

THREE = ["tutorial", "downtown", "convoy"]
both_games = pytest.mark.parametrize("mission", ["downtown", "eaten"])


def positions(batch):
    return [batch.state(i).to_bytes() for i in range(len(batch))]


def mission_indices(batch):
    return [batch.mission_index(i) for i in range(len(batch))]


@pytest.mark.parametrize(
    ("size", "episodes"), [(1, [[0], [1], [2], [0]]), (2, [[0, 1], [2, 1], [0, 1]]), (5, [[0, 1, 2, 0, 1]] * 2)]
)
def test_missions_are_dealt_to_games_in_turn(size, episodes):
    batch = Batch(THREE, size, seed=1, encoding="graph")
    for expected in episodes:
        batch.reset()
        assert mission_indices(batch) == expected
        games = [z.Game(THREE[mission], seed=batch.episode_seed(i)) for i, mission in enumerate(expected)]
        assert positions(batch) == [game.state.to_bytes() for game in games]
    batch.reset(seed=2)
    assert mission_indices(batch) == episodes[0]


def test_each_game_has_the_ids_and_the_seats_of_its_mission():
    missions = [errand(), "tutorial", Table(ROAD, ann=at("s1"), bob=at("s1"), cat=at("s1")).game.mission]
    batch = Batch(missions, 2, seed=1, encoding="graph", max_rounds=2, rewards={"step": 2})
    assert (batch.players, batch.num_actions) == (3, max(z.Game(each).state.num_actions for each in missions))
    seats = set()
    for _ in range(100):
        before, actions = [batch.state(i) for i in range(2)], batch.random_actions()
        now = batch.step(actions)
        for i, state in enumerate(before):
            assert (now.rewards[i] >= 2).tolist() == [seat < state.players for seat in range(3)]
            assert tuple(np.flatnonzero(now.masks[i])) == batch.state(i).legal_ids()
            assert now.terminated[i] or now.truncated[i] or after(state, actions[i]).key() == batch.state(i).key()
            seats.add(state.players)
    assert seats == {1, 3}
    with pytest.raises(z.IllegalAction, match="game 0"):
        batch.step([batch.num_actions - 1] * 2)


@pytest.mark.parametrize(
    ("missions", "options", "words"),
    [
        ([], {}, "at least one"),
        (["tutorial", "eaten"], {}, "the same game"),
        (["tutorial", "nowhere"], {}, "nowhere"),
        (["tutorial", None], {}, "None"),
        (["tutorial", ["downtown"]], {}, "index 1 of the list"),
        (THREE, {"encoding": "flat"}, "belongs to one mission"),
        (THREE, {"padding": {"zones": 20}}, "padding of zones"),
    ],
)
def test_a_bad_list_of_missions_is_refused(missions, options, words):
    with pytest.raises(z.ZombicideError, match=words):
        Batch(missions, 2, **{"encoding": "graph"} | options)


@pytest.mark.parametrize("index", [-1, 2, 0.0, None])
def test_mission_index_takes_a_game(index):
    with pytest.raises(z.ZombicideError, match="index"):
        Batch("tutorial", 2).mission_index(index)


@both_games
def test_loaded_games_play_on_as_their_states_do(mission):
    source, batch = under_way(mission, 4, rewards={"progress": 1}), Batch(mission, 4, seed=2, rewards={"progress": 1})
    states = [pickle.loads(pickle.dumps(source.state(i))) for i in range(4)]
    assert same_results(batch.load(states)[:-1], source.observe()[:-1])
    kept, ended = [state.to_bytes() for state in states], np.zeros(4, bool)
    while not ended.all():
        actions = source.advice().actions
        ours, theirs = batch.step(actions, where=~ended), source.step(actions, where=~ended)
        assert same_results(ours[2:5], theirs[2:5])
        ended |= ours.terminated
    assert kept == [state.to_bytes() for state in states]


def test_load_takes_a_state_for_each_game_or_for_each_chosen_one():
    states, where = [z.Game(name, seed=7).state for name in THREE[::-1]], [True, False, True]
    for given in states, states[::2], (states[0], None, states[2]):
        batch = Batch(THREE, 3, seed=1, encoding="graph")
        middle = positions(batch)[1]
        batch.load(given, where)
        assert positions(batch) == [states[0].to_bytes(), middle, states[2].to_bytes()]
        assert mission_indices(batch) == mission_indices(pickle.loads(pickle.dumps(batch))) == [2, 1, 0]
    batch.reset()
    assert mission_indices(batch) == [0, 1, 2]


def test_load_makes_a_roll_that_is_waiting():
    state, batch = z.Game("downtown", seed=1, chance="manual").state, Batch("downtown", 1)
    assert state.to_act == z.CHANCE
    assert batch.load([state]).to_act[0] == 0
    assert positions(batch) == [state.with_chance("auto").to_bytes()] and state.to_act == z.CHANCE


def test_a_loaded_ending_is_reported_by_the_next_step():
    state, batch = z.Game("tutorial", seed=1).state, Batch("tutorial", 1, rewards={"win": 2, "loss": -2})
    state.rollout("heuristic")
    now = batch.load([state])
    assert (now.to_act[0], now.masks.any(), now.terminated[0]) == (-1, False, False)
    now = batch.step([0])
    assert (now.terminated[0], now.rewards[0, 0], now.to_act[0]) == (True, 4 * state.returns()[0] - 2, 0)


def test_a_refused_load_changes_nothing():
    batch, good = under_way("tutorial", 2, steps=3), z.Game("tutorial").state
    before = positions(batch)
    for states, where, words in [
        ([good], None, "a list of 2 states"),
        (good, None, "a list of 2 states"),
        (iter([good, good]), None, "a list of 2 states"),
        ([good, z.Game("tutorial")], None, "game 1: expected a State"),
        ([good, z.Game("downtown").state], None, "game 1: the state's mission is 'Downtown'"),
        ([good, z.Game("tutorial", max_rounds=3).state], None, "game 1: max_rounds is 3 in the state"),
        ([good, z.Game("tutorial", chance="table").state], None, "game 1: .* cannot play a real table's game"),
        ([good, eaten.Game().state], None, "game 1: the state's mission is 'eaten'"),
        ([good], [0], "where must be 2 bools"),
    ]:
        with pytest.raises(z.ZombicideError, match=words):
            batch.load(states, where)
        assert positions(batch) == before


@both_games
def test_advice_is_the_best_rated_and_sees_no_secret(mission):
    batch, alike = under_way(mission, players=3), under_way(mission, players=3, threads=2)
    for step in range(12):
        before, advice = positions(batch), batch.advice()
        alike.load([batch.state(i).determinize(batch.state(i).to_act, step) for i in range(8)])
        assert same_results(advice, batch.advice()) and positions(batch) == before
        assert step or same_results(advice, alike.advice())  # Later, one of them may be in another episode.
        assert np.array_equal(advice.ratings, alike.advice().ratings)
        assert list(map(listed, advice.legal_ids)) == [batch.state(i).legal_ids() for i in range(8)]
        assert np.array_equal(np.isfinite(advice.ratings), advice.legal_ids >= 0)
        assert np.array_equal(advice.ratings[advice.legal_ids == advice.actions[:, None]], advice.ratings.max(1))
        assert ((advice.values >= 0) & (advice.values <= 1)).all() and np.ptp(advice.values) > 0
        batch.step(advice.actions)


def test_advice_wins_and_is_blank_once_a_game_is_over():
    batch, won = Batch("tutorial", 20, seed=1, autoreset=False), 0
    while (batch.observe().to_act >= 0).any():
        won += batch.step(batch.advice().actions).rewards.sum()
    advice = batch.advice()
    assert won >= 16
    assert (advice.legal_ids == -1).all() and not advice.actions.any() and not advice.values.any()
