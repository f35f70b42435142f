"""What must work on any game that a reader has accepted."""

import json
import pickle
import random
from functools import cache

from support.games import MISSIONS, lively_choice, mixed, new_game, scripted

import zombicide as z
from zombicide import render, saves

SETUPS = [*MISSIONS[:17], *mixed(8), *scripted(10), "downtown", *["eaten"] * 8]


def exercise(game, rng, steps):
    """Plays a little, with views, refusals, a save and rollouts."""
    for _ in range(steps):
        look_at(game, rng)
        if game.is_over:
            break
        for event in game.apply(lively_choice(game, rng)):
            str(event)
    if rng.random() < 0.3:
        assert saves.loads(game.dumps()).view(0) == game.view(0)
    for policy in "random", "heuristic":
        state = game.state.determinize(0, rng.randrange(256))
        state.rollout(policy, rng.choice([5, 50, 500]))
        assert state.is_over or state.legal_ids()
        assert pickle.loads(pickle.dumps(state)).key() == state.key()


def look_at(game, rng):
    state, seat = game.state, rng.randrange(game.players)
    json.dumps(game.view(seat).to_dict())
    repr(game), state.observe(seat), state.mask(), state.info_key(seat), state.returns()
    assert 0 <= state.progress() <= 1
    legal = game.legal_actions()
    assert game.is_over != bool(legal)
    if odds := game.chance_outcomes():
        assert abs(sum(probability for _, probability in odds) - 1) < 1e-9
    for action in rng.choices(state._setup.actions, k=3):
        if action is not None and action not in legal and action.kind != "reveal":
            assert game.why_not(action)
    if legal:
        action = rng.choice(legal)
        assert state.action_id(str(action)) in state.legal_ids()
    if isinstance(game, z.Game):
        zone = rng.choice(list(game.view().zones))
        game.sight(zone), game.routes(zone), str(game.forecast())
        if legal:
            str(game.preview(action))
        if rng.random() < 0.05:
            render.svg(game), render.text(game), render.describe(game)


@cache
def moments(which):
    """The class of a game, and a few of its states at each kind of prompt. ``which`` is an index of SETUPS."""
    rng, found = random.Random(which), {}
    for seed in range(6):
        game = new_game(SETUPS[which], seed, "manual" if seed % 2 else "auto")
        state = game.state
        while True:
            found.setdefault(state.prompt and state.prompt.kind, []).append(state.copy())
            if state.is_over:
                break
            state.step(state.action_id(lively_choice(type(game).from_state(state), rng)))
    return type(game), [state for states in found.values() for state in rng.sample(states, min(6, len(states)))]


def some_moments(rng):
    """The class of a game, and two of its states."""
    kind, states = moments(rng.randrange(len(SETUPS)))
    return kind, rng.choice(states), rng.choice(states)
