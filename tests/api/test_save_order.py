"""A save means the same in any order of its keys."""

import json

import pytest
from click.testing import CliRunner
from support.table import ROAD, at

import zombicide as z
from zombicide import eaten, saves
from zombicide._cli import main

ORDERS = {
    "sorted": sorted,
    "reversed": lambda keys: list(keys)[::-1],
    "as jsonb": lambda keys: sorted(keys, key=lambda key: (len(key), key)),
}
TILE = {"streets": ["N"], "rooms": {"Z": [[0, 30, 50, 100]], "A": [[50, 30, 100, 100]]}}
NEWCOMERS = {
    "board": {"tiles": "9Z"},
    "start": "a1",
    "survivors_per_player": 7,
    "objectives": [{"zone": "a1", "effects": [{"kind": "recruit"}]}],
    "content": {"tiles": {"9Z": TILE}, "survivors": {"zed": {}, "yolanda": {}, "abe": {}}},
}
GAMES = {
    "downtown": lambda: z.Game("downtown", seed=1),
    "newcomers": lambda: z.Game(z.Mission.from_dict(NEWCOMERS), seed=1),
    "from a state": lambda: z.Game.from_state(z.Game("patient_zero", seed=1).state),
    "eaten": lambda: eaten.Game(3, seed=1),
}


def reordered(text, order):
    return json.dumps(json.loads(text, object_hook=lambda table: {key: table[key] for key in order(table)}))


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("name", GAMES)
def test_a_save_opens_whole_in_any_order(name, order):
    game = GAMES[name]()
    for _ in range(5):
        game.apply(game.legal_actions()[-1])
    loaded = saves.loads(reordered(game.dumps(), ORDERS[order]))
    assert (loaded.view(), loaded.events(), loaded.state.key()) == (game.view(), game.events(), game.state.key())
    assert getattr(loaded, "mission", None) == getattr(game, "mission", None)


def test_the_roster_keeps_its_order():
    loaded = z.Game.loads(reordered(GAMES["newcomers"]().dumps(), sorted))
    assert list(loaded.view().survivors)[-2:] == ["zed", "yolanda"]


def test_the_command_knows_a_save_whose_signature_comes_late(tmp_path):
    (tmp_path / "game.json").write_text(reordered(GAMES["downtown"]().dumps(), ORDERS["reversed"]))
    assert "a saved game in round 1" in CliRunner().invoke(main, ["check", str(tmp_path / "game.json")]).output


def test_an_opening_that_could_not_be_saved_is_refused():
    team = [{"name": "ann", **at("s1", reserve="water water water water", xp=7)}]
    mission = z.Mission.from_dict({**ROAD, "survivors": team, "content": {"survivors": {"ann": {"yellow": "hoard"}}}})
    assert z.Game.loads(z.Game(mission).dumps()).view().survivors["ann"].reserve == ("water",) * 4
    with pytest.raises(z.ZombicideError, match="opening position is impossible: a survivor has too many cards"):
        z.Game(mission, rules=z.Rules(danger_xp=(10, 19, 44)))
