"""The ways out of two of the rulebook's missions, and who gets a recruit."""

import pytest
from support.table import Table, at, riding

import zombicide as z


def table_for(name, players=1, **keys):
    table = Table.__new__(Table)
    table.game = z.Game(z.Mission.load(name).replace(**keys), players=players, chance="manual")
    return table


@pytest.mark.parametrize("supplies", [5, 6])
def test_a_car_leaves_the_escape_on_arrival_once_the_supplies_are_loaded(supplies):
    ned = {"name": "ned"} | riding("police", "driver", "", "rice rice rice", "extra_action " * 9)
    table = table_for("the_escape", team=None, survivors=[ned], zombies=[{"zone": "g3", "fatty": 1}])
    table.edit({"kind": "place_car", "car": "police", "zone": "f3"})
    for _ in range(supplies):
        table.play("load police rice").edit({"kind": "give", "item": "rice", "survivor": "ned", "from_deck": False})
    assert table.play("drive g3, hits 0").result == ("won" if supplies == 6 else None)


def test_might_makes_right_is_left_at_once_among_zombies():
    team = [{"name": "ned"} | at("c5"), {"name": "amy"} | at("c5")]
    keys = {"survivors": team, "survivors_per_player": None, "zombies": [{"zone": "c5", "walker": 1}]}
    table = table_for("might_makes_right", **keys).play("activate ned")
    assert not table.allows("use exit")
    table.edit(*({"kind": "remove_objectives", "zone": each["zone"]} for each in table.view["objectives"]))
    assert table.play("use exit")["ned"].status == "escaped"


def test_the_finder_chooses_between_the_players_with_fewest():
    table = table_for("might_makes_right", players=3).play("draw fire_axe, draw crowbar")
    table.edit({"kind": "place_survivor", "survivor": "amy", "zone": "2B.A"}).play("objective, reveal 2")
    assert (table.asks[1], table.options("choose")) == (0, {"player_1", "player_2", "player_3"})
    assert table.play("choose player_2, recruit ned")["ned"].player == 1
    table.edit({"kind": "place_survivor", "survivor": "amy", "zone": "7B.A"}).play("objective, reveal 2")
    assert table.options("choose") == {"player_1", "player_3"}
