"""Missions at the limits of the core's sets."""

import subprocess
import sys

from support.table import OPEN_SHOP, Table, at

import zombicide as z
from zombicide.content.limits import MAX_ITEMS

GUN = {"ranged": {"range": [0, 1], "dice": 1, "accuracy": 4, "damage": 1}}


def test_the_last_of_the_most_items_is_an_item_like_any_other():
    spare = MAX_ITEMS - len(z.Mission.load("tutorial").content.items)
    items = {f"zz{number:02}": GUN for number in range(spare)}
    last, other = sorted(items)[-1], sorted(items)[-2]
    team = {"ann": at("shop", f"{last} {other}"), "bob": at("shop", "pan")}
    table = Table(OPEN_SHOP, **team, zombies={"shop": "1W"}, content={"items": items})
    table.play(f"trade bob, give {other}")
    assert z.Game.loads(table.game.dumps()).state.key() == table.game.state.key()
    table.play("done")
    assert (table["ann"].hands, table["bob"].hands) == ([last], ["pan", other])
    assert f"shoot shop {last}" in map(str, table.game.legal_actions())
    assert table.game.state.rollout("heuristic", 50) > 0


def test_a_game_without_a_bot_never_loads_one():
    program = """
import sys, zombicide as z
state = z.Game("downtown", seed=1).state
state.copy().rollout("random")
before = any(".bot." in name for name in sys.modules)
state.rollout("heuristic")
print(before, any(".bot." in name for name in sys.modules))
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "False True\n"
