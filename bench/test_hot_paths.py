"""Sight, routing, dice and the horde, each alone, in crowded positions of downtown."""

from workloads import CROWD, crowded_positions


def in_crowds(driver, repeats):
    states = crowded_positions()
    return lambda: sum(driver(state, repeats) for state in states)


def test_sight(score, drivers):
    score.cost("Sight: all that one zone sees", in_crowds(drivers.sight, 500))


def test_routing(score, drivers):
    score.cost("Routing: one zone's next steps", in_crowds(drivers.routing, 500))


def test_dice(score, drivers):
    score.cost("Dice: a roll of five", lambda: drivers.dice(5, 5, 1_000_000))


def test_horde(score, drivers):
    score.cost(f"Horde: an activation of {CROWD} or more zombies", in_crowds(drivers.horde, 1000))
