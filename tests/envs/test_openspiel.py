"""The OpenSpiel games, against OpenSpiel itself."""

import copy
import pickle
import subprocess
import sys

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import evaluate_bots, generate_playthrough, ismcts, mcts
from open_spiel.python.observation import make_observation

import zombicide as z
import zombicide.envs.openspiel
from zombicide import eaten
from zombicide.ai import HeuristicAgent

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


@pytest.mark.parametrize("preset", ["rulebook", "second_edition"])
def test_rules_takes_the_presets(preset):
    state = pyspiel.load_game("zombicide", {"rules": preset}).new_initial_state().state
    assert state.options["rules"] == getattr(z.Rules, preset)()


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


@pytest.mark.parametrize(("players", "seed"), [(2, 1), (2, 2), (3, 3), (3, 4), (4, 5), (4, 6)])
def test_a_resampled_state_has_a_history_of_its_own(players, seed):
    game, rng = pyspiel.load_game("eaten_by_zombies", {"players": players}), np.random.default_rng(seed)
    state, agent, changed = game.new_initial_state(), HeuristicAgent(seed=seed), []
    while not state.is_terminal():
        if state.is_chance_node() or rng.random() < 0.3:
            advance(state, rng)
        else:
            state.apply_action(agent.choose(state.state))
        if state.move_number() % 23 and not state.is_terminal():
            continue
        seat = int(rng.integers(players))
        world, replayed = state.resample_from_infostate(seat, rng.random), game.new_initial_state()
        for action in world.history():
            replayed.apply_action(action)
        assert replayed.state.key() == world.state.key()
        assert world.state.info_key(seat) == state.state.info_key(seat)
        assert world.information_state_string(seat) == state.information_state_string(seat)
        changed.append(world.history() != state.history())
        # Nothing of the real deal is left: two histories that look alike are resampled alike.
        one, other = (each.resample_from_infostate(seat, lambda: 0.5) for each in (state, world))
        assert one.history() == other.history()
    assert np.mean(changed) > 0.8


def test_games_that_outlast_many_zombie_decks_can_be_resampled():
    game, shuffles = pyspiel.load_game("eaten_by_zombies(players=4,max_rounds=50)"), 0
    for seed in range(8):
        state, agent, rng = game.new_initial_state(), HeuristicAgent(seed=seed), np.random.default_rng(seed)
        while not state.is_terminal():
            discards = state.state.view().zombie_discards
            advance(state, rng) if state.is_chance_node() else state.apply_action(agent.choose(state.state))
            shuffles += state.state.view().zombie_discards < discards
        assert state.resample_from_infostate(0, rng.random).state.info_key(0) == state.state.info_key(0)
    assert shuffles > 8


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


FILES = {
    "zombicide": ("mission", 'start = "s1"\nboard.grid = "s1 s2"\n'),
    "eaten_by_zombies": ("cards", "[swag.bat]\ncost = 2\nfight = 2\n"),
}
ODD_NAMES = ["town, hard.toml", "a=b.toml", "(new) [2].toml", "open(.toml", "123", "1.5", "True", "50%2C, 街.toml"]


def from_file(name, path):
    """A game that is loaded from a file in the current folder, and a state some way into it."""
    parameter, text = FILES[name]
    path.write_text(text)
    game, rng = pyspiel.load_game(name, {parameter: path.name, "max_rounds": 3}), np.random.default_rng(1)
    advance(state := first_decision(game, rng), rng)
    return game, state


def described(state):
    game = state.get_game()
    seen = state.information_state_string(0), state.observation_tensor(0)
    return str(state), state.history(), state.legal_actions(), seen, str(game), game.get_parameters()


@pytest.mark.parametrize("file", ODD_NAMES)
@pytest.mark.parametrize("name", FILES)
def test_copies_need_no_file_and_take_any_path(name, file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game, state = from_file(name, path := tmp_path / file)
    assert game.get_parameters()[FILES[name][0]] == file
    _, twin = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))
    assert described(twin) == described(state)
    for spoil in (lambda: path.write_text("[broken"), path.unlink):
        spoil()
        for clone in copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing)):
            assert described(clone(game).new_initial_state()) == described(game.new_initial_state())
            twin = clone(state)
            assert described(twin) == described(state) == described(state.clone())
            twin.apply_action(action := state.legal_actions()[0])
            assert described(twin) == described(state.child(action)) != described(state)


def test_another_process_unpickles_states_without_their_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "a, b=c.toml"
    states = [from_file(name, path)[1] for name in FILES]
    path.unlink()
    code = """if True:
        import pickle, sys
        for state in pickle.load(sys.stdin.buffer):
            print(state.child(state.legal_actions()[0]).information_state_string(0))
    """
    printed = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(states)).decode()
    assert printed.splitlines() == [each.child(each.legal_actions()[0]).information_state_string(0) for each in states]


@pytest.mark.parametrize("name", ["zombicide(survivors=amy,max_rounds=1)", "eaten_by_zombies(max_rounds=1)"])
def test_a_playthrough_can_be_generated(name):
    text = generate_playthrough.playthrough(name, None, seed=1)
    assert "IsTerminal() = True" in text and "InformationStateString(0)" in text


def test_an_unsupported_observer_is_none():
    game = pyspiel.load_game("eaten_by_zombies")
    public = pyspiel.IIGObservationType(perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE)
    assert make_observation(game, public) is None and game.make_observer(public, {}) is None
    assert make_observation(game) is not None and game.make_observer({}) is not None
    with pytest.raises(z.ZombicideError, match="color"):
        make_observation(game, params={"color": True})


def play(state, *moves):
    state = state.clone()
    for move in moves:
        state.apply_action(state.string_to_action(move))
    return state


def test_a_player_recalls_the_order_of_their_own_draws_and_not_of_others():
    start = pyspiel.load_game("eaten_by_zombies(swag_piles=0)").new_initial_state()
    one, two = map(start.action_to_string, start.legal_actions()[:2])
    first, second = play(start, one, two), play(start, two, one)
    assert first.observation_string(0) == second.observation_string(0)
    assert first.information_state_string(0) != second.information_state_string(0)
    assert first.information_state_string(1) == second.information_state_string(1)


def test_the_information_state_tensor_adds_the_last_decisions_to_the_observation():
    game, rng = pyspiel.load_game("eaten_by_zombies(players=3)"), np.random.default_rng(2)
    seen = make_observation(game, pyspiel.IIGObservationType(perfect_recall=True))
    state, rows = game.new_initial_state(), {}
    table = eaten.Game(3, chance="manual", max_rounds=100)
    while not state.is_terminal():
        advance(state, rng)
        move = state.full_history()[-1]
        table.apply(state.action_to_string(move.player, move.action))
        seat = rng.integers(3)
        seen.set_from(state, seat)
        flat = state.observation_tensor(seat)
        assert state.information_state_tensor(seat) == flat + seen.dict["decisions"].ravel().tolist()
        told = [each for each in table.events(player=seat)[::-1] if each.kind == "answered" and each.player is not None]
        assert not seen.dict["decisions"][len(told) :].any()
        for row, decision in zip(seen.dict["decisions"], told, strict=False):
            assert row[:3].argmax() == (decision.player - seat) % 3
            assert rows.setdefault(row[3:].tobytes(), decision.action) == decision.action
    assert len(set(rows.values())) == len(rows) > 10
    assert game.information_state_tensor_shape() == [len(flat) + 32 * seen.dict["decisions"].shape[1]]


def test_the_learning_environment_takes_the_card_games_information_state():
    game = pyspiel.load_game(SHORT[1])
    env = rl_environment.Environment(game, observation_type=rl_environment.ObservationType.INFORMATION_STATE)
    assert env.reset().observations["info_state"][1] == env.get_state.information_state_tensor(1)
    assert env.observation_spec()["info_state"] == (game.information_state_tensor_size(),)


def test_every_history_of_the_board_game_has_its_own_information_state():
    game, rng, histories = pyspiel.load_game(SHORT[0]), np.random.default_rng(1), {}
    for _ in range(100):
        state = game.new_initial_state()
        while not state.is_terminal():
            advance(state, rng)
            for seat in range(2):
                assert histories.setdefault(state.information_state_string(seat), state.history()) == state.history()


def card_game_with_one_change(game, seed, change):
    """The states of a random game. It plays as the others of its seed do, as far as it can, but for one move."""
    state, rng = game.new_initial_state(), np.random.default_rng(seed)
    while not state.is_terminal():
        legal, ranks = state.legal_actions(), rng.random(game.num_distinct_actions() + game.max_chance_outcomes())
        legal.sort(key=ranks.__getitem__)
        state.apply_action(legal[-1 if state.move_number() == change else 0])
        yield state


@pytest.mark.parametrize(("players", "seed"), [(2, 1), (3, 2), (3, 3), (4, 4)])
def test_information_states_differ_just_when_the_seats_stories_do(players, seed):
    game = pyspiel.load_game("eaten_by_zombies", {"players": players, "max_rounds": 12})
    stories, keys, histories, knowledge, tensors = {}, {}, {}, {}, {}
    for change in (*range(4, 12), 30, 50, 70, 90):
        table, told = eaten.Game(players, chance="manual", max_rounds=12), [""] * players
        for state in card_game_with_one_change(game, seed, change):
            move, known = state.full_history()[-1], len(table.events())
            table.apply(state.action_to_string(move.player, move.action))
            for seat in range(players):
                for event in table.events(known, seat):
                    if not event.minor or (event.kind == "answered" and event.player is not None):
                        told[seat] = hash((told[seat], event))
                key, story = state.information_state_string(seat), (seat, told[seat])
                assert stories.setdefault(key, story) == story and keys.setdefault(story, key) == key
                tensor = hash(np.array(state.information_state_tensor(seat)).tobytes())
                assert tensors.setdefault(key, tensor) == tensor
                if not state.is_chance_node():
                    own = [move.action for move in state.full_history() if move.player == seat]
                    facts = own, state.current_player(), state.state.info_key(seat)
                    assert knowledge.setdefault(key, facts) == facts
                    histories.setdefault(key, set()).add(state.history_str())
    assert max(map(len, histories.values())) > 1


def test_the_number_of_chance_nodes_does_not_betray_a_hand():
    game, rng, lengths = pyspiel.load_game("eaten_by_zombies(swag_piles=0)"), np.random.default_rng(1), {}
    for _ in range(100):
        # Player 1 is dealt a random hand, and all else goes the same way up to their refill.
        state = game.new_initial_state()
        while not state.is_terminal() and state.state.view().round < 3:
            dealing = state.is_chance_node() and 6 <= state.move_number() < 12
            names = {state.action_to_string(action): action for action in state.legal_actions()}
            wanted = [names[name] for name in ("flee", "done", "lose deck") if name in names]
            state.apply_action(rng.choice(state.legal_actions()) if dealing else [*wanted, *names.values()][0])
            if state.current_player() == 0:
                lengths.setdefault(state.information_state_string(0), set()).add(state.move_number())
    assert max(map(len, lengths.values())) > 1


@pytest.mark.parametrize("seed", range(3))
def test_an_information_state_does_not_depend_on_when_it_was_asked_for(seed):
    game = pyspiel.load_game("eaten_by_zombies(players=3)")
    asked, rng, unasked = game.new_initial_state(), np.random.default_rng(seed), game.new_initial_state()
    while not asked.is_terminal():
        advance(asked, rng)
        asked.information_state_string(0)
        unasked.apply_action(asked.history()[-1])
    assert all(asked.information_state_string(seat) == unasked.information_state_string(seat) for seat in range(3))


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
