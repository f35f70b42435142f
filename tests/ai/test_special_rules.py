"""The heuristic plays a mission's own actions and choices."""

import pytest
from support.table import do

import zombicide as z
from zombicide.ai import HeuristicAgent

PLANT = do("set", variable="charges", value="charges + 1")
LOSE = {"name": "blunder", "effects": [do("lose")]}


def played(*actions, goal="charges >= 5", max_rounds=8):
    data = {
        "name": "Charges", "board": {"grid": "a b c d"}, "start": "a", "variables": {"charges": 0, "ready": 0},
        "goals": [{"kind": "condition", "if": goal}], "actions": list(actions),
    }  # fmt: skip
    game = z.Game(z.Mission.from_dict(data), players=1, survivors=["amy"], seed=1, max_rounds=max_rounds)
    answers = []
    while not game.is_over:
        state = game.state
        answers.append(str(state.action(HeuristicAgent(seed=0).choose(state))))
        game.apply(answers[-1])
    return game.view().outcome.won, answers


@pytest.mark.parametrize(
    "keys",
    [
        {"effects": [PLANT]},
        {"effects": [PLANT], "zone": "d"},
        {"effects": [PLANT | {"if": "roll(2) == 2"}]},
        {"effects": [do("pick", of="zones", optional=True, effects=[PLANT | {"if": "here == 'c'"}])]},
        {"effects": [do("choose", options=[LOSE, {"name": "plant", "effects": [PLANT]}])]},
    ],
)  # fmt: skip
def test_it_takes_the_action_that_the_goal_needs(keys):
    assert played({"name": "plant"} | keys)[0]


def test_it_takes_an_action_that_prepares_for_that():
    ready = {"name": "prime", "effects": [do("set", variable="ready", value=1)]}
    assert played(ready, {"name": "plant", "if": "ready", "effects": [PLANT]})[0]


def test_it_does_not_repeat_a_free_action_for_ever():
    won, answers = played({"name": "plant", "cost": 0, "effects": [PLANT]}, goal="charges >= 999", max_rounds=3)
    assert not won and 3 <= answers.count("use plant") <= 24


def test_it_does_not_undo_what_the_goal_wants():
    undo = {"name": "undo", "effects": [do("set", variable="charges", value="charges - 1")]}
    assert "use undo" not in played(undo)[1]


def test_it_follows_a_goal_through_arithmetic():
    action = {"name": "guess", "effects": [do("set", variable="ready", value="ready + 1")]}
    assert played(action, goal="ready // 3")[0]
