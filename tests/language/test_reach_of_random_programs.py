"""Whatever happens in a game of a random program, the analysis behind ``check`` has allowed for."""

import random
from collections import Counter

import pytest
from support.random_programs import random_program

import zombicide as z
from zombicide.missions.flow import Flow
from zombicide.missions.reach import Reach
from zombicide.missions.scenario import possible_team
from zombicide.missions.script_advice import false_tests


@pytest.mark.parametrize("seed", range(20))
def test_play_gets_no_further_than_the_reach(seed):
    mission = z.Mission.from_dict(random_program(rng := random.Random(seed)))
    assert all(mission.warnings)
    reach, game = Reach(Flow(mission), possible_team(mission)), z.Game(mission, seed=seed)
    never = false_tests(reach)
    for _ in range(150):
        if game.is_over:
            break
        legal = game.legal_actions()
        for number, action in enumerate(mission.actions):
            assert f"actions[{number}].if" not in never or f"use {action.name}" not in map(str, legal)
        for event in game.apply(rng.choice(legal)):
            if event.kind == "trigger_fired":
                assert reach.can_happen(mission.triggers[event.index].when)
                assert f"triggers[{event.index}].if" not in never
        view = game.view()
        team = [each for each in view.survivors.values() if each.zone]
        held = Counter(item for each in team for item in each.hands + each.reserve if item != "wounded")
        assert all(each.zone in reach.zones and each.xp <= reach.most_xp for each in team)
        assert held <= reach.cards
        for name, values in view.variables.items():
            for value in [values] if isinstance(values, int) else values.values():
                assert any(least <= value <= most for least, most in reach.estimates.variables[name])
