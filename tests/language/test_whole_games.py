"""A mission with every piece of the language, played at random."""

import random
from functools import reduce
from pathlib import Path

import pytest

import zombicide as z

SIEGE = z.Mission.load(Path(__file__).with_name("siege.toml"))


@pytest.mark.parametrize("chance", ["auto", "manual", "table"])
@pytest.mark.parametrize("seed", range(6))
def test_events_lead_to_the_view_and_every_position_can_be_saved(seed, chance):
    game, rng = (
        z.Game(SIEGE, players=2, survivors=["amy", "ned", "josh"], seed=seed, chance=chance),
        random.Random(seed),
    )
    for _ in range(250):
        if game.is_over:
            break
        before, action = game.view(), rng.choice(game.legal_actions())
        if game.prompt.player is not None:
            assert str(game.preview(action)) and str(game.forecast())
        events = game.apply(action)
        assert all(map(str, events))
        assert reduce(z.View.after, events, before) == game.view()
        if rng.random() < 0.2:
            assert z.Game.loads(z.Game.from_state(game.state).dumps()).state.key() == game.state.key()
    assert z.Game.loads(game.dumps()).events() == game.events()


def test_the_mission_survives_being_written():
    assert z.Mission.loads(SIEGE.dumps()) == z.Mission.from_dict(SIEGE.to_dict()) == SIEGE


@pytest.mark.parametrize("policy", ["random", "heuristic"])
def test_playouts_end(policy):
    for seed in range(50):
        state = z.Game(SIEGE, seed=seed, max_rounds=20).state
        state.rollout(policy, 50_000)
        assert state.is_over
