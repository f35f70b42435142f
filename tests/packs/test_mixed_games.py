"""What must hold at every step of games with random packs, types, skills, items and house rules."""

import random
from collections import Counter

import pytest
from support.games import lively_choice, mixed, new_game, play_out

import zombicide as z
from zcore.state import broken_invariant
from zombicide import saves
from zombicide.ai import HeuristicAgent, MCTSAgent

each_chance = pytest.mark.parametrize("chance", ["auto", "manual"])


@each_chance
@pytest.mark.parametrize("which", mixed(12))
def test_figures_are_conserved_and_every_position_is_sound(which, chance):
    for game in play_out(new_game(which, chance=chance)):
        state, view = game.state, game.view()
        assert broken_invariant(state) is None
        assert game.is_over or len(state.legal_ids()) > 1
        assert state.observe(0).size == state.encoding_spec("flat").size
        for zombie, owned in game.mission.supply.items():
            assert view.supply[zombie] + sum(zone.zombies[zombie] for zone in view.zones.values()) == owned
        for survivor in view.survivors.values():
            assert (survivor.wounds == game.rules.wounds_to_die) == (survivor.status == "dead")


@each_chance
@pytest.mark.parametrize("which", mixed(6))
def test_a_save_can_start_at_any_prompt(which, chance):
    seen = Counter()
    for game in play_out(new_game(which, chance=chance)):
        seen[kind := game.prompt and game.prompt.kind] += 1
        if seen[kind] <= 3:  # Loading reads the whole mission again, which is slow.
            assert saves.loads(z.Game.from_state(game.state).dumps()).state.key() == game.state.key()
    assert saves.loads(game.dumps()).events() == game.events()


@pytest.mark.parametrize("which", mixed(6))
def test_why_not_agrees_with_legal_actions(which):
    everything, seen = None, Counter()
    for game in play_out(new_game(which, chance="auto")):
        state = game.state
        everything = everything or [state.action(number) for number in range(state.num_actions)]
        seen[kind := game.prompt and game.prompt.kind] += 1
        if seen[kind] <= (6 if kind == "action" else 1):
            allowed = [action for action in everything if game.why_not(action) is None]
            assert allowed == [everything[number] for number in state.legal_ids()]
        assert sorted(state.action_id(str(action)) for action in game.legal_actions()) == list(state.legal_ids())


@pytest.mark.parametrize("which", mixed(12))
def test_the_answers_of_a_game_replay_under_manual_chance(which):
    *_, played = play_out(new_game(which, chance="auto"))
    answers = [event for event in played.events() if event.kind == "answered"]
    again = new_game(which, chance="manual")
    while not again.is_over:
        again.apply(answers[sum(event.kind == "answered" for event in again.events())].action)
    assert [event.action for event in again.events() if event.kind == "answered"] == [each.action for each in answers]
    assert again.view().to_dict() | {"revision": 0} == played.view().to_dict() | {"revision": 0}


@pytest.mark.parametrize("which", mixed(12))
def test_a_state_without_events_plays_the_same_game(which):
    game, rng = new_game(which, chance="auto"), random.Random(0)
    state = game.state
    while not game.is_over:
        action = lively_choice(game, rng)
        state.step(state.action_id(action))
        game.apply(action)
        assert state.key() == game.state.key()


@pytest.mark.parametrize("which", mixed(10))
def test_the_agents_play_to_an_end(which):
    for agent in HeuristicAgent(seed=0), MCTSAgent(budget=8, seed=0):
        state = new_game(which, chance="auto", max_rounds=4).state
        for _ in range(3000):
            if not state.is_over:
                state.step(agent.choose(state))
        assert state.is_over
        assert broken_invariant(state) is None


def test_these_games_reach_the_new_rules():
    events = [event for which in mixed(12) for event in [*play_out(new_game(which, chance="manual"))][-1].events()]
    assert {"survivor_sprayed", "zombies_converted", "zombies_shoved", "supply_ran_out"} <= {e.kind for e in events}
    assert {"ones", "steer", "skill"} <= {event.prompt.kind for event in events if event.kind == "prompted"}
