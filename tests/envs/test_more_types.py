"""Environments of missions with more types of zombie than the standard four."""

from pathlib import Path

import pytest
import tomli

import zombicide as z
from zombicide.envs import Batch


def part(batch, name):
    found = batch.observation_spec.parts[name]
    return batch.reset().observations[0, found.start : found.stop].reshape(found.shape)


@pytest.mark.parametrize("name", ["bad_blood", "loose_ends", "dog_days"])
def test_each_type_has_a_column_in_the_order_of_views(name):
    batch = Batch(name, 1, seed=1)
    zombies, view = part(batch, "zombies"), batch.state(0).view()
    assert zombies.shape[1] == len(z.Mission.load(name).supply) > 4
    assert zombies.tolist() == [list(zone.zombies.values()) for zone in view.zones.values()]
    assert part(batch, "supply").tolist() == list(view.supply.values())


def test_gymnasium_draws_them():
    gymnasium = pytest.importorskip("gymnasium")
    env = gymnasium.make("zombicide.envs:Zombicide-v1", mission="dog_days", render_mode="ansi")
    observation, _ = env.reset(seed=1)
    assert observation in env.observation_space
    assert "MA Mastiff" in env.render()


def test_openspiel_plays_the_ones_as_chance():
    pyspiel = pytest.importorskip("pyspiel")
    pytest.importorskip("zombicide.envs.openspiel")
    game = pyspiel.load_game("zombicide", {"mission": "loose_ends"})
    record = Path(__file__).parents[1] / "shipped" / "wins" / "loose_ends.toml"
    state, chance = game.new_initial_state(), set()
    for text in tomli.loads(record.read_text(encoding="utf-8"))["actions"].strip(",\n").split(","):
        if state.is_chance_node():
            assert len(state.chance_outcomes()) <= game.max_chance_outcomes()
            chance.add(text.split()[0])
        state.apply_action(state.string_to_action(text.strip()))
    assert (state.returns(), "ones" in chance) == ([1], True)
