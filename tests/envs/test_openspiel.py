"""The OpenSpiel games, against OpenSpiel itself."""

import pickle

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import evaluate_bots, ismcts, mcts

import zombicide as z
import zombicide.envs.openspiel

SHORT = ["zombicide(mission=tutorial,players=2,max_rounds=2)", "eaten_by_zombies(players=3,max_rounds=2)"]


def advance(state, rng):
    """Plays one move at random."""
    ids, odds = zip(*state.chance_outcomes(), strict=True) if state.is_chance_node() else (state.legal_actions(), None)
    state.apply_action(rng.choice(ids, p=odds))


def first_decision(game, rng):
    state = game.new_initial_state()
    while state.is_chance_node():
        advance(state, rng)
    return state


@pytest.mark.parametrize(
    "name",
    [
        "zombicide",
        "zombicide(mission=downtown,players=2,survivors=amy ned doug,rules=rulebook,max_rounds=4)",
        "eaten_by_zombies",
        "eaten_by_zombies(supply=rifle binoculars,max_rounds=3)",
        "eaten_by_zombies(players=4,swag_piles=2,zombie_turn_decay=threat,max_rounds=6)",
    ],
)
def test_random_sim_test(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize("name", SHORT)
def test_the_python_mcts_plays_a_game(name):
    game, rng = pyspiel.load_game(name), np.random.RandomState(1)
    bot = mcts.MCTSBot(game, 2, 4, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    state = game.new_initial_state()
    returns = evaluate_bots.evaluate_bots(state, [bot] * game.num_players(), rng)
    assert state.state.is_over and tuple(returns) == state.state.returns()


def test_information_set_search_picks_a_legal_action():
    game, rng = pyspiel.load_game(SHORT[1]), np.random.RandomState(1)
    state = first_decision(game, rng)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2, 20, random_state=rng)
    assert bot.step(state) in state.legal_actions()


@pytest.mark.parametrize("name", SHORT)
def test_the_learning_environment_runs(name):
    env = rl_environment.Environment(pyspiel.load_game(name))
    now = env.reset()
    while not now.last():
        now = env.step([now.observations["legal_actions"][now.current_player()][0]])
    assert env.get_state.state.is_over


def test_a_history_replays_in_the_notation():
    state, rng = pyspiel.load_game("zombicide").new_initial_state(), np.random.default_rng(1)
    while not state.is_terminal():
        advance(state, rng)
    game = z.Game("tutorial", chance="manual", max_rounds=100)
    for move in state.full_history():
        game.apply(state.action_to_string(move.player, move.action))
    assert game.state.key() == state.state.key()
    assert state.observation_tensor(0) == game.state.observe(0).tolist()


def test_a_player_learns_nothing_of_other_hands():
    rng = np.random.default_rng(1)
    state = first_decision(pyspiel.load_game("eaten_by_zombies"), rng)
    worlds = [state.resample_from_infostate(0, rng.random) for _ in range(20)]
    for read in ("information_state_string", "observation_string", "observation_tensor"):
        assert {str(getattr(world, read)(0)) for world in worlds} == {str(getattr(state, read)(0))}
        assert len({str(getattr(world, read)(1)) for world in worlds}) > 1


def test_an_information_state_recalls_how_a_position_was_reached():
    first = first_decision(pyspiel.load_game("zombicide(survivors=amy)"), np.random.default_rng(1))
    ways = []
    for moves in (["move c3", "move c2", "move c3"], ["move c3", "move d3", "move c3"]):
        ways.append(state := first.clone())
        for move in moves:
            state.apply_action(state.string_to_action(move))
    assert ways[0].observation_string(0) == ways[1].observation_string(0)
    assert ways[0].information_state_string(0) != ways[1].information_state_string(0)


@pytest.mark.parametrize("name", SHORT)
def test_games_and_states_pickle(name):
    game = pickle.loads(pickle.dumps(pyspiel.load_game(name)))
    state = first_decision(game, np.random.default_rng(1))
    twin = pickle.loads(pickle.dumps(state))
    assert (str(twin), twin.history()) == (str(state), state.history())
    twin.apply_action(twin.legal_actions()[0])
    assert str(twin.clone()) == str(twin) != str(state)


def test_an_illegal_action_raises_and_changes_nothing():
    state = first_decision(pyspiel.load_game("zombicide"), np.random.default_rng(1))
    before = str(state), state.history()
    with pytest.raises(z.IllegalAction):
        state.apply_action(state.legal_actions_mask().index(0))
    assert (str(state), state.history()) == before


@pytest.mark.parametrize("parameter", ["rules=house", "max_rounds=0", "mission=eaten", "survivors=nobody"])
def test_bad_parameters(parameter):
    with pytest.raises(z.ZombicideError):
        pyspiel.load_game(f"zombicide({parameter})")
