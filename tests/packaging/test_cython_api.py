"""Other people's Cython modules, built outside the checkout against the installed package."""

import importlib
import os
import pickle
import random
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import zombicide as z
from zombicide import capi, eaten

SOURCES = [Path(__file__).with_name("api_probe.pyx"), Path(__file__).parents[2] / "docs/examples/native_search.pyx"]
GAMES = {"board": partial(z.Game, "tutorial", players=2), "cards": partial(eaten.Game, players=3, max_rounds=20)}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outside")
    for source in SOURCES:
        shutil.copy(source, folder)
    command = [sys.executable, "-m", "Cython.Build.Cythonize", "-i", *(source.name for source in SOURCES)]
    subprocess.run(command, cwd=folder, env=os.environ | {"CFLAGS": "-O0"}, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        return [importlib.import_module(source.stem) for source in SOURCES]


@pytest.fixture
def api(built):
    return built[0]


@pytest.fixture(params=GAMES)
def state(request):
    return GAMES[request.param](seed=3).state


def same(one, other):
    """Whether two states are equal, generator included."""
    return pickle.dumps(one) == pickle.dumps(other)


@pytest.mark.parametrize("chance", ["auto", "manual"])
def test_a_whole_game_reads_and_plays_as_on_state(api, state, chance):
    ours, rng = state.with_chance(chance), random.Random(1)
    api.set_manual_chance(state, chance == "manual")
    while True:
        for name, value in api.read(state).items():
            member = getattr(ours, name)
            assert value == (member() if callable(member) else member), name
        if ours.is_over:
            break
        action = rng.choice(ours.legal_ids())
        ours.step(action)
        assert api.step(state, action) == ours.legal_ids()
    assert same(state, ours)


def test_each_game_s_readers_can_be_cimported(api, state):
    found = api.prompt(state)
    assert tuple(found) == state.prompt.__struct_fields__
    assert (capi.names(state)["prompt"][found["kind"]], found["player"]) == (state.prompt.kind, state.to_act)


def test_an_illegal_id_or_player_changes_nothing(api, state):
    before = state.copy()
    for action in {-(2**31), -1, 2**31 - 1, *range(state.num_actions + 2000)} - set(state.legal_ids()):
        assert api.step(state, action) is None
    assert not api.determinize(state, -1, 1)
    assert not api.determinize(state, state.players, 1)
    assert api.rollout(state, False, -5) == 0
    assert same(state, before)


@pytest.mark.parametrize("policy", ["random", "heuristic"])
def test_determinize_rollout_and_copy_match_state(api, state, policy):
    start, ours = state.copy(), state.determinize(1, 9)
    assert api.determinize(state, 1, 9)
    assert api.rollout(state, policy == "heuristic", 25) == ours.rollout(policy, 25)
    assert same(state, ours)
    assert not same(state, start)
    api.copy(state, start)
    assert same(state, start)


@pytest.mark.parametrize("wrong", [None, "state", z.State.__new__(z.State)], ids=["none", "text", "blank"])
def test_only_a_ready_state_is_taken(api, wrong):
    with pytest.raises(TypeError, match="State"):
        api.read(wrong)


def test_the_example_search_agrees_with_the_same_search_in_python(built, state):
    def wins(action, seed):
        world = state.determinize(state.to_act, seed)
        world.step(action)
        world.rollout("heuristic", 10_000)
        return world.returns()[state.to_act]

    expected = {action: sum(wins(action, seed) for seed in range(20)) / 20 for action in state.legal_ids()}
    assert built[1].action_values(state, 20) == expected
    assert any(expected.values())
