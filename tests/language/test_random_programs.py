"""What must hold at every step of missions with random programs."""

import pickle
import random
from collections import Counter
from itertools import islice
from typing import get_args

import pytest
from support.following import follow
from support.games import (
    answers,
    lively_choice,
    mission_of,
    moves,
    new_game,
    positions,
    programs,
    scripted,
    through_names,
)
from support.random_programs import SURVIVOR, Writer, furnished_mission
from support.slow_expressions import UNKNOWN, Evaluator

import zcore.state as core
import zombicide as z
from zombicide import saves
from zombicide.ai import HeuristicAgent, MCTSAgent
from zombicide.missions import effects, triggers
from zombicide.missions.scenario import effects as effects_of

CHANCES = ["auto", "manual", "table"]
STEPS = 120


def each_game(count):
    return pytest.mark.parametrize(("which", "chance"), [(w, CHANCES[n % 3]) for n, w in enumerate(programs(count))])


@each_game(24)
def test_the_events_lead_from_view_to_view(which, chance):
    game = new_game(which, chance=chance)
    follow(game, islice(moves(game, edits=0.05), STEPS))
    assert all(map(str, game.events()))


@each_game(31)
def test_every_position_is_sound_and_can_be_saved(which, chance):
    game = new_game(which, chance=chance)
    for state in positions(game, STEPS, edits=0.05):
        assert core.broken_invariant(state) is None
        assert pickle.loads(pickle.dumps(state)).key() == state.key()
        assert chance != "manual" or through_names(state).key() == state.key()
    assert saves.loads(game.dumps()).events() == game.events()


@each_game(10)
def test_refusals_agree_with_legal_actions_and_previews_change_nothing(which, chance):
    game, seen = new_game(which, chance=chance), Counter()
    everything = [game.state.action(number) for number in range(game.state.num_actions)]
    for state in positions(game, STEPS, edits=0.05):
        seen[kind := game.prompt and game.prompt.kind] += 1
        if seen[kind] in ((1, 4, 9, 20) if kind == "action" else (1,)):
            legal = set(game.legal_actions())
            refusals = {action: game.why_not(action) for action in {*everything, *legal}}
            assert {action for action, refusal in refusals.items() if refusal is None} == legal
            assert all(str(game.preview(action)) for action in legal) and str(game.forecast())
            assert game.state.key() == state.key()


@pytest.mark.parametrize("which", programs(12))
def test_manual_chance_gives_the_same_game_with_the_same_outcomes(which):
    auto, manual = new_game(which, chance="auto"), new_game(which, chance="manual")
    for _ in positions(auto, STEPS, edits=0):
        pass
    while len(done := answers(manual)) < len(script := answers(auto)):
        odds = {str(action): chance for action, chance in manual.chance_outcomes()}
        assert not odds or (odds[script[len(done)]] > 0 and sum(odds.values()) == pytest.approx(1))
        manual.apply(script[len(done)])
    assert done == script
    assert manual.view().to_dict() | {"revision": 0} == auto.view().to_dict() | {"revision": 0}


@pytest.mark.parametrize("which", programs(8))
def test_the_agents_play_to_an_end(which):
    for agent in HeuristicAgent(seed=0), MCTSAgent(budget=4, seed=0):
        state = new_game(which, chance="auto", max_rounds=3).state
        for _ in range(5000):
            if not state.is_over:
                state.step(agent.choose(state))
        assert state.is_over


@pytest.mark.parametrize("which", ["siege", *programs(3)])
def test_a_forged_position_is_refused_or_plays_on(which):
    """One bit is flipped, in positions within effects. `make checked` would catch a stray read."""
    rng, game = random.Random(1), new_game(which, chance="manual")
    within = [
        state
        for state in positions(game, STEPS, edits=0.05)
        if game.prompt and game.prompt.kind in ("die", "pick", "choice")
    ]
    for state in rng.sample(within, min(len(within), 3)):
        for place in range(state._setup.position_size):
            block = bytearray(core.to_bytes(state))
            block[place] ^= 1 << rng.randrange(8)
            try:
                forged = core.from_bytes(z.State, state._setup, bytes(block))
            except ValueError:
                continue
            for _ in range(6):
                if not forged.is_over:
                    forged.step(rng.choice(forged.legal_ids()))
            assert core.broken_invariant(forged) is None, place


@pytest.mark.parametrize("seed", range(10))
def test_expressions_give_what_the_view_says(seed):
    rng = random.Random(seed)
    data = furnished_mission(rng)
    writer = Writer(rng, data, without=UNKNOWN)
    asked = {f"answer_{n}": writer.number(SURVIVOR, rng.randrange(3)) for n in range(48)}
    settings = [{"kind": "set", "variable": name, "value": text} for name, text in asked.items()]
    blocks = [{"kind": "do", "effects": settings[n : n + 16]} for n in range(0, 48, 16)]
    data |= {"actions": [{"name": "ask", "cost": 0, "effects": blocks}], "triggers": []}
    data["goals"] = [goal for goal in data["goals"] if goal["kind"] != "occupy"] + [{"kind": "survive", "rounds": 9}]
    data["variables"] = data["variables"] | dict.fromkeys(asked, 0)
    game = z.Game(z.Mission.from_dict(data), seed=seed, max_rounds=6)
    for step in range(STEPS):
        if game.is_over:
            break
        if step % 5 == 0 and game.why_not("use ask") is None:
            view, copy = game.view(), z.Game.from_state(game.state)
            copy.apply("use ask")
            answers, evaluator = copy.view().variables, Evaluator(game.mission, view, game.state.players)
            for name, text in asked.items():
                assert answers[name] == evaluator.value(text, view.active), text
        game.apply(lively_choice(game, rng))


def test_these_programs_use_the_whole_language():
    missions = [*map(mission_of, [*programs(31), *scripted(8)])]
    assert {type(each) for mission in missions for each in effects_of(mission)} >= {*get_args(effects.Effect)}
    assert {type(each.when) for mission in missions for each in mission.triggers} >= {*get_args(triggers.Happening)}
