"""What is fixed in a graph and what changes, and choosing among its arrays."""

import numpy as np
import pytest
from support.games import mission_of
from support.positions import start, walk

import zombicide as z
from zombicide.envs import Batch


def test_what_changes_fits_6_kb_on_downtown():
    batch = Batch("downtown", 1, encoding="graph", padding={"actions": 24})
    observations, spec = batch.reset().observations, batch.observation_spec
    assert sum(array.nbytes for array in observations.values()) <= 6000
    assert list(observations) == [name for name, array in spec.arrays.items() if not array.fixed]
    assert {*batch.fixed, *observations} == {*spec.arrays, "square_starts", "square_sides"}


def test_a_small_mission_does_not_pay_for_a_large_ones_squares():
    names = ["tutorial", "downtown", "tutorial"]
    batch = Batch(names, 2, encoding="graph", padding={"zones": 100})
    squares = [z.Game(name).state.map.open_distances + 1 for name in names]
    assert np.array_equal(batch.fixed["distances"], np.concatenate(squares, axis=None))
    assert batch.fixed["square_sides"].tolist() == list(map(len, squares))
    assert batch.reset().observations["mission"].tolist() == [0, 1]
    assert batch.reset().observations["mission"].tolist() == [2, 1]


@pytest.mark.parametrize("which", ["everything", "siege", "scripted-3", "program-1", "second-2", "eaten-2"])
def test_an_array_is_the_same_alone_and_when_another_is_left_out(which):
    states = list(walk(start(which), steps=120))[::20]
    graphs = [state.observe(state.to_act or 0, encoding="graph") for state in states]
    spec = states[0].encoding_spec("graph").arrays
    mission = {"mission": "eaten", "players": 2} if which == "eaten-2" else {"mission": mission_of(which)}
    changing = [name for name in spec if not spec[name].fixed]
    for name in changing:
        for chosen in [name], [other for other in changing if other != name]:
            batch = Batch(size=1, encoding="graph", max_rounds=8, arrays=chosen, **mission)
            for state, graph in zip(states, graphs, strict=True):
                found = batch.load([state]).observations
                assert list(found) == chosen
                assert [each for each in chosen if found[each].tobytes() != graph[each].tobytes()] == []
    for name in spec.keys() - changing:
        found = states[0].observe(0, encoding="graph", arrays=[name])
        np.testing.assert_equal(found, {"mission": 0, name: graphs[0][name]})


def test_a_states_fixed_arrays_are_the_callers():
    state = start("tutorial")
    for array in state.observe(0, encoding="graph").values():
        array.fill(9)
    assert not any((array == 9).all() for array in state.observe(0, encoding="graph").values())
