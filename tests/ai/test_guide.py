"""The two searches that the manual prints."""

import runpy
from pathlib import Path

import pytest
from support.table import ROAD, Table, at

from zombicide import eaten

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
mcts = runpy.run_path(str(EXAMPLES / "mcts.py"))["mcts"]
expectimax = runpy.run_path(str(EXAMPLES / "expectimax.py"))["expectimax"]


def race(zone):
    """Three actions win only if the first is a step toward this zone."""
    keys = {"goals": [{"kind": "take_objectives"}], "losses": [{"kind": "round_limit", "rounds": 1}]}
    return Table(ROAD, ann=at("s3"), objectives=[{"zone": zone}], **keys).game.state


@pytest.mark.parametrize(("zone", "step"), [("s1", "move s2"), ("s5", "move s4")])
def test_both_find_the_only_way_to_win(zone, step):
    state = race(zone)
    best = state.action_id(step)
    assert mcts(state) == best
    assert expectimax(state, 3) == {id: id == best for id in state.legal_ids()}


def test_the_mcts_plays_cards_without_peeking():
    state = eaten.Game(2, seed=1, max_rounds=3).state
    while not state.is_over:
        id = mcts(state, 20)
        assert id == mcts(state.determinize(state.to_act, 7), 20)
        state.step(id)


def test_the_mcts_script_plays_five_actions(capsys):
    runpy.run_path(str(EXAMPLES / "mcts.py"), run_name="__main__")
    assert len(capsys.readouterr().out.splitlines()) == 5


def test_the_expectimax_script_gives_the_exact_odds_of_three_shots(capsys):
    runpy.run_path(str(EXAMPLES / "expectimax.py"), run_name="__main__")
    lines = capsys.readouterr().out.splitlines()
    assert f"{1 - 0.5**3:.3f}  shoot s2 pistol" in lines
    assert f"{1 - 0.5**2:.3f}  noise" in lines
