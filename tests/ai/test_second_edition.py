"""The heuristic plays the second edition."""

from support.table import Table, at, grid

import zombicide as z
from zombicide.ai import HeuristicAgent, MCTSAgent


def played(game, agent=None, most=3000):
    agent, answers = agent or HeuristicAgent(seed=0), []
    while not game.is_over and len(answers) < most:
        answers.append(str(game.state.action(agent.choose(game.state))))
        game.apply(answers[-1])
    return answers


def street(**keys):
    data = {"name": "Street", "edition": 2, "board": {"grid": "a b c d"}, "start": "b", "exits": ["d"]}
    data |= {"goals": [{"kind": "escape"}], **keys}
    return z.Game(z.Mission.from_dict(data), players=1, survivors=["amy", "ned"], seed=1, max_rounds=10)


def test_city_blocks_is_won():
    states = [z.Game("city_blocks_2", seed=seed, max_rounds=40).state for seed in range(40)]
    for state in states:
        state.rollout("heuristic")
    assert sum(state.view().outcome.won for state in states) >= 4


def test_search_plays_it():
    assert len(played(z.Game("city_blocks_2", seed=1), MCTSAgent(budget=4, seed=1), most=40)) == 40


def test_a_companion_whom_a_goal_names_is_fetched():
    game = street(companions=[{"name": "josh", "zone": "a"}], goals=[{"kind": "escape", "named": ["josh"]}])
    assert played(game).count("rally josh") == 1 and game.view().outcome.won


def test_food_that_a_goal_counts_is_not_eaten():
    team = {"ann": at("a", "", "rice"), "bob": at("a", xp=7)}
    goal = {"kind": "condition", "if": "team(holds('food')) >= 1 and round > 5"}
    assert "eat rice" not in played(Table(grid("a b"), edition=2, **team, goals=[goal]).game, most=12)


def test_no_shot_is_fired_at_nothing():
    table = Table(grid("a b"), edition=2, ann=at("a", "pistol molotov"))
    assert not [each for each in played(table.game, most=12) if each.startswith("shoot")]


def test_an_objective_that_is_needed_is_taken_although_a_wrong_taker_would_lose():
    guard = {"kind": "lose", "if": "objectives() < team(not supplied)"}
    marking = [{"kind": "set", "variable": "supplied", "value": 1}, guard]
    game = street(
        objectives=[{"zone": "b"}, {"zone": "c"}],
        variables={"supplied": {"each": "survivor"}},
        triggers=[{"when": {"kind": "objective_taken"}, "repeat": True, "effects": marking}],
        goals=[{"kind": "condition", "if": "team(supplied) >= living"}],
    )
    assert played(game).count("objective") == 2 and game.view().outcome.won
