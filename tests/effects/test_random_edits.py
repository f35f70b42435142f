"""What must hold at every step of games with random triggers and effects, and random edits between the answers."""

import pickle
import warnings
from collections import Counter
from typing import get_args

import pytest
from support.following import follow
from support.games import EDITABLE, mission_of, moves, new_game, play_with_edits, scripted

import zombicide as z
from zcore.state import broken_invariant
from zombicide import saves
from zombicide._board import effect_events
from zombicide.ai import HeuristicAgent, MCTSAgent, simulate
from zombicide.envs import Batch
from zombicide.missions import triggers as t

#: tests/language/test_random_programs.py has the others.
SCRIPTED_HAPPENINGS = (
    t.Round | t.DoorOpened | t.ZoneEntered | t.Searched | t.ZoneBurned | t.ItemFound | t.ItemLost | t.ObjectiveTaken
)
MODES = [
    {"chance": "auto"},
    {"chance": "manual"},
    {"chance": "table"},
    {"chance": "auto", "track": "zombies"},
    {"chance": "table", "track": "zombies"},
]


def each_game(count):
    """So many missions, which take the modes in turn."""
    games = [(which, MODES[number % len(MODES)]) for number, which in enumerate(scripted(count))]
    names = [" ".join([which, *mode.values()]) for which, mode in games]
    return pytest.mark.parametrize(("which", "mode"), games, ids=names)


@each_game(30)
def test_every_position_is_sound_and_a_refused_edit_changes_nothing(which, mode):
    game = new_game(which, **mode)
    for move in moves(game):
        before = game.revision, game.state.key(), len(game.events())
        try:
            game.edit(*move) if isinstance(move, list) else game.apply(move)
        except z.IllegalAction as refusal:
            assert isinstance(move, list)
            assert str(refusal).isprintable()
            assert (game.revision, game.state.key(), len(game.events())) == before
            continue
        state, view = game.state, game.view()
        assert game.revision == before[0] + 1
        assert broken_invariant(state) is None
        assert state.observe(0).size == state.encoding_spec("flat").size
        for zombie, owned in game.mission.supply.items():
            assert view.supply[zombie] + sum(zone.zombies[zombie] for zone in view.zones.values()) == owned
        if odds := game.chance_outcomes():
            assert sum(probability for _, probability in odds) == pytest.approx(1)


@each_game(30)
def test_the_events_lead_from_view_to_view(which, mode):
    game = new_game(which, **mode)
    follow(game, moves(game))
    assert game.is_over


@each_game(10)
def test_a_save_can_start_at_any_prompt(which, mode):
    seen = Counter()
    for game in play_with_edits(new_game(which, **mode)):
        assert pickle.loads(pickle.dumps(game.state)).key() == game.state.key()
        seen[kind := game.prompt and game.prompt.kind] += 1
        if seen[kind] in (1, 2, 5, 12):  # Loading reads the whole mission again, which is slow.
            assert saves.loads(z.Game.from_state(game.state).dumps()).state.key() == game.state.key()


@each_game(15)
def test_a_whole_game_is_saved_pickled_replayed_and_undone(which, mode):
    played = [
        ((game := each).state.key(), len(game.view().survivors)) for each in play_with_edits(new_game(which, **mode))
    ]
    # Bringing in an unused survivor makes room for them in the earlier positions too, which changes their keys.
    keys = [
        key if team == played[-1][1] else past.state.key()
        for (key, team), (past, _) in zip(played, game.replay(), strict=True)
    ]
    with warnings.catch_warnings(action="error"):
        copies = saves.loads(game.dumps()), pickle.loads(pickle.dumps(game))
    for copy in copies:
        assert (copy.events(), copy.view()) == (game.events(), game.view())
        assert [past.state.key() for past, _ in copy.replay()] == keys
    for key in reversed(keys[:-1]):
        game.undo(force=True)
        assert game.state.key() == key


@each_game(10)
def test_why_not_agrees_with_legal_actions(which, mode):
    everything, seen = None, Counter()
    for game in play_with_edits(new_game(which, **mode)):
        state = game.state
        everything = everything or [state.action(number) for number in range(state.num_actions)]
        seen[kind := game.prompt and game.prompt.kind] += 1
        if seen[kind] in ((1, 4, 9, 20) if kind == "action" else (1,)):
            legal = set(game.legal_actions())
            assert {action for action in {*everything, *legal} if game.why_not(action) is None} == legal
        assert sorted(state.action_id(str(action)) for action in game.legal_actions()) == list(state.legal_ids())


@each_game(10)
def test_previews_and_forecasts_leave_the_game_alone(which, mode):
    for game in play_with_edits(new_game(which, **mode)):
        key = game.state.key()
        assert str(game.forecast())
        for action in {action.kind: action for action in game.legal_actions()}.values():
            game.preview(action).to_dict()
        assert game.state.key() == key


@each_game(10)
def test_only_three_prompts_allow_an_edit(which, mode):
    for game in play_with_edits(new_game(which, **mode)):
        trial = z.Game.from_state(game.state)
        if game.prompt and game.prompt.kind in EDITABLE:
            trial.edit({"kind": "tell", "text": "Nothing happens."})
            assert trial.state.key() == game.state.key()
        else:
            with pytest.raises(z.IllegalAction) as caught:
                trial.edit({"kind": "tell", "text": "Nothing happens."})
            assert caught.value.code == ("game_is_over" if game.is_over else "wrong_prompt")


@pytest.mark.parametrize("track", ["all", "zombies"])
@pytest.mark.parametrize("which", scripted(8))
def test_the_agents_play_to_an_end(which, track):
    for agent in HeuristicAgent(seed=0), MCTSAgent(budget=8, seed=0):
        state = new_game(which, chance="auto", max_rounds=4, track=track).state
        for _ in range(3000):
            if not state.is_over:
                state.step(agent.choose(state))
        assert state.is_over
        assert broken_invariant(state) is None


@pytest.mark.parametrize("which", scripted(8))
def test_simulations_and_batches_play_to_an_end(which):
    for agent in "heuristic", "random":
        report = simulate(mission_of(which), games=10, agent=agent, seed=1, max_rounds=5, jobs=1)
        assert report.games == 10
        assert str(report)
    if new_game(which, chance="auto").is_over:
        return
    batch, ended = Batch(mission_of(which), 4, seed=1, max_rounds=2), 0
    step = batch.reset()
    for _ in range(300):
        step = batch.step(step.masks.argmax(axis=1))
        ended += (step.terminated | step.truncated).sum()
    assert ended >= 4


def test_these_games_reach_the_new_rules():
    kinds, whens, prompts = set(), set(), set()
    for number, which in enumerate(scripted(30)):
        *_, game = play_with_edits(new_game(which, **MODES[number % len(MODES)]))
        kinds |= {type(event) for event in game.events()}
        whens |= {type(game.mission.triggers[e.index].when) for e in game.events() if e.kind == "trigger_fired"}
        prompts |= {event.prompt.kind for event in game.events() if event.kind == "prompted"}
    new = {each for each in vars(effect_events).values() if getattr(each, "__module__", "") == effect_events.__name__}
    assert new - kinds <= {z.events.CarEscaped}
    assert {*get_args(SCRIPTED_HAPPENINGS)} <= whens
    assert {"recruit", "table", "objective"} <= prompts
