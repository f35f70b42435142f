"""What the mission language costs a mission that uses it. test_release.py times one that does not."""

from pathlib import Path

import tomli
from workloads import TEAM, openings, playouts

import zombicide as z


def downtown_with_rules():
    added = tomli.loads(Path(__file__).with_name("language.toml").read_text(encoding="utf-8"))
    mission = z.Mission.load("downtown").to_dict()
    for key, conditions in added.pop("conditions").items():
        for table, condition in zip(mission[key], conditions, strict=False):
            table["if"] = condition
    return z.Mission.from_dict(mission | added)


def test_special_rules(score):
    states = [z.Game(downtown_with_rules(), survivors=TEAM, seed=seed).state for seed in range(16)]
    name = "downtown: random playouts with ten conditions, three actions and five triggers / with none"
    score.race(name, playouts(states), playouts(openings("downtown")), at_least=1 / 1.5)
