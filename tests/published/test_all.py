"""What holds for every mission in this folder."""

import random
from functools import reduce
from pathlib import Path

import pytest

import zombicide as z


@pytest.fixture(scope="module", params=sorted(Path(__file__).parent.glob("*.toml")), ids=lambda path: path.stem)
def mission(request):
    return z.Mission.load(request.param)


def test_it_survives_being_written(mission):
    assert z.Mission.loads(mission.dumps()) == z.Mission.from_dict(mission.to_dict()) == mission


@pytest.mark.parametrize(("policy", "chance"), [("random", "manual"), ("heuristic", "auto")])
def test_events_lead_to_the_view_and_the_game_can_be_saved(mission, policy, chance):
    game, rng, bot = z.Game(mission, seed=1, chance=chance), random.Random(1), z.ai.HeuristicAgent(seed=1)
    view = game.view()
    for step in range(120):
        if game.is_over:
            break
        events = game.apply(rng.choice(game.legal_actions())) if policy == "random" else game.play(bot)
        assert all(map(str, events))
        view = reduce(z.View.after, events, view)
        assert view == game.view()
        if step % 40 == 20:
            assert z.Game.loads(z.Game.from_state(game.state).dumps()).state.key() == game.state.key()
    assert z.Game.loads(game.dumps()).events() == game.events()


@pytest.mark.parametrize("policy", ["random", "heuristic"])
def test_playouts_end(mission, policy):
    for seed in range(5):
        state = z.Game(mission, seed=seed, max_rounds=20).state
        state.rollout(policy, 50_000)
        assert state.is_over


def test_check_finds_nothing_wrong(mission):
    assert mission.warnings == ()
