"""The second edition's first mission, with its tokens moved to the exit."""

import pytest

import zombicide as z


def at_the_exit(food, objectives=2):
    team = [{"name": "amy", "reserve": food[:1]}, {"name": "doug", "reserve": food[1:]}]
    mission = z.Mission.load("city_blocks_2")
    return z.Game(mission.replace(start="c1", survivors=team, objectives=[{"zone": "c1"}] * objectives), seed=1)


def take_objectives(game, *counts):
    for count in counts:
        while game.prompt.kind != "action":
            game.apply(game.legal_actions()[0])
        for _ in range(count):
            game.apply("objective")
        if not game.is_over:
            game.apply("pass")


@pytest.mark.parametrize(("food", "can_leave"), [(["rice", "rice", "water"], True), (["rice", "water"], False)])
def test_all_leave_once_each_has_an_objective_and_the_team_three_foods(food, can_leave):
    game = at_the_exit(food)
    take_objectives(game, 1)
    assert "escape" not in map(str, game.legal_actions())
    take_objectives(game, 1)
    assert ("escape" in map(str, game.legal_actions())) == can_leave


@pytest.mark.parametrize(("objectives", "is_lost"), [(2, True), (3, False)])
def test_it_is_lost_when_too_few_objectives_are_left(objectives, is_lost):
    game = at_the_exit([], objectives)
    take_objectives(game, 2)
    assert game.is_over == is_lost
