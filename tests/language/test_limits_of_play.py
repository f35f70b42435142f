"""Special rules neither lose a firing nor go on for ever."""

import pytest
from support.table import ROAD, Table, at, do, grid

import zcore.state as core
import zombicide as z


def counting(kind, **keys):
    return {"when": {"kind": kind}, "repeat": True, "effects": [do("set", variable="seen", value="seen + 1")]} | keys


def table_with(effects, *triggers, **keys):
    action = {"name": "go", "effects": effects}
    return Table(ROAD, ann=at("s1"), variables={"seen": 0}, actions=[action], triggers=list(triggers), **keys)


def test_each_step_of_an_activation_by_an_effect_sets_triggers_off():
    table = table_with([do("activate_zombies")], counting("zombie_entered"), zombies={"s3": "1R"})
    assert table.play("use go").view["variables"]["seen"] == 2


def test_triggers_that_activate_zombies_do_not_set_each_other_off_for_ever():
    again = [do("activate_zombies")]
    triggers = [counting(kind, effects=again) for kind in ("activation", "activation", "zombie_left")]
    state = table_with(again, *triggers, zombies={"s3": "1W"}).play("use go").game.state
    assert core.broken_invariant(state) is None


def test_a_trigger_remembers_every_zone_that_a_loop_leads_through():
    tour = do("each", of="zones", effects=[do("place_survivor", zone="here")])
    trigger = counting("zone_entered", **{"if": "here"})
    action = {"name": "go", "effects": [tour]}
    table = Table(grid("a b c d e f g h"), ann=at("h"), variables={"seen": 0}, actions=[action], triggers=[trigger])
    assert table.play("use go").view["variables"]["seen"] == 8


def test_a_position_is_sound_while_a_trigger_asks_after_another_has_declined():
    dice = [do("set", variable="seen", value="roll(6)")]
    table = table_with([], counting("action_taken", **{"if": "seen"}), counting("action_taken", effects=dice))
    assert table.play("use go").game.prompt.kind == "die"
    assert core.broken_invariant(table.game.state) is None


@pytest.mark.parametrize(
    "rules",
    [
        {"triggers": [{"when": {"kind": "turn_began"}, "repeat": True, "effects": [do("set_actions", count=0)]}]},
        {"restrictions": [{"on": ["move", "noise", "reorganize"], "if": False}]},
    ],
)
def test_a_game_without_choices_still_comes_to_a_prompt(rules):
    data = {"name": "Idle", "board": {"grid": "a b"}, "start": "a", "goals": [{"kind": "kill", "count": 1}]}
    game = z.Game(z.Mission.from_dict(data | rules), players=1, survivors=["josh"], seed=1)
    for round in 100, 101:
        assert (game.view().round, game.prompt.kind, core.broken_invariant(game.state)) == (round, "activate", None)
        game.apply("activate josh")


def test_a_trigger_fires_for_each_of_hundreds_of_zombies():
    horde = [do("place_zombies", zone="s6", walker=200, runner=100)]
    table = table_with(horde, counting("zombie_spawned"), supply={"walker": 200, "runner": 100})
    assert table.play("use go").view["variables"]["seen"] == 300


def test_an_effect_that_fires_an_empty_gun_leaves_the_other_hand_alone():
    action = {"name": "fire", "effects": [do("attack", weapon="sawed_off", zone="s6")]}
    table = Table(ROAD, ann=at("s1", "sawed_off"), actions=[action]).play("use fire, hits 0, use fire")
    assert core.broken_invariant(table.game.state) is None
