"""The quick bot wins small missions without zombies, whichever way their rules are written."""

import pytest
from support.table import do, grid, trigger

import zombicide as z
from zombicide import ai

STREET = grid(
    "s1 s2   s3 s4 s5   s6 s7 s8",
    ".  shed .  .  shop .  .  vault",
    rooms="shed shop vault", openings="s2-shed s5-shop s8-vault",
) | {
    "start": "s1", "explored": ["shed", "shop", "vault"], "variables": {"on": 0, "done": 0, "seen": {"each": "zone"}},
    "decks": {"equipment": {"water": 6, "rice": 6, "pan": 4}},
    "content": {"items": {"key": {"joins_discards": False}, "fuse": {"joins_discards": False}}},
}  # fmt: skip
SEALED = {"board": STREET["board"] | {"openings": [["s2", "shed"], ["s5", "shop"]]}}
BYPASS = grid("s1 s2 s3 s4 s5", ". t2 . t4 .", ". u2 u3 u4 .") | {"explored": [], "exits": ["s5"]}
ESCAPE = {"exits": ["s8"], "goals": [do("escape")]}
KEY = {"lying": [{"zone": "shop", "items": ["key"]}]}
VAN = {"name": "van", "kind": "police", "zone": "s4", "drivable": True, "searchable": False}
NEARER_CAR = {"name": "coupe", "kind": "pimpmobile", "zone": "s2", "drivable": True, "searchable": False}
WIN, FINISH = do("win"), do("set", variable="done", value=1)


def action(zone, *effects, test=None):
    keys = {"name": zone or "anywhere", "zone": zone, "if": test, "effects": list(effects)}
    return {key: value for key, value in keys.items() if value}


def until(test):
    return {"goals": [{"kind": "condition", "if": test}]}


def in_vault(*effects, test=None):
    return {"actions": [action("vault", *effects, test=test)]}


LEVER = action("shed", do("set", variable="on", value=1))
MISSIONS = {
    "a bridge to mend": ESCAPE | {"restrictions": [{"on": ["move"], "if": "there != 's6' or on"}], "actions": [LEVER]},
    "a barred street": ESCAPE | BYPASS | {"restrictions": [{"on": ["move"], "if": "there != 's3'"}]},
    "a mined street": ESCAPE | BYPASS | {"triggers": [trigger(do("zone_entered", zone="s3"), do("lose"))]},
    "a restricted objective": {
        "goals": [do("take_objectives")], "objectives": [{"zone": "vault"}], "actions": [LEVER],
        "restrictions": [{"on": ["objective"], "if": "on"}],
    },
    "an effect that needs a card": KEY | in_vault(WIN | {"if": "holds('key')"}),
    "an effect that needs a lever": until("done") | {"actions": [LEVER, action("vault", FINISH | {"if": "on"})]},
    "a value that needs a card": KEY | until("done") | in_vault(FINISH | {"value": "holds('key')"}),
    "an option that needs a card": KEY | in_vault(
        do("choose", options=[{"name": "no"}, {"name": "yes", "if": "holds('key')", "effects": [WIN]}])
    ),
    "a loop over those in a room": until("done") | {"triggers": [trigger(
        do("end_phase"), do("each", of="survivors", where="here == 'vault'", effects=[FINISH]), repeat=True,
    )]},
    "rooms to visit": until("seen('shed', 'shop', 'vault') >= 3") | {"triggers": [trigger(
        do("zone_entered", zones=["shed", "shop", "vault"]), do("set", variable="seen", value=1), repeat=True,
    )]},
    "a noise to make": {"triggers": [trigger(do("action_taken", actions=["noise"]) | {"if": "here == 'vault'"}, WIN)]},
    "an alarm to silence": until("noise('vault') == 0") | {
        "noise": [{"zone": "vault", "tokens": 2, "permanent": True}],
        **in_vault(do("set_noise", zone="vault", tokens=0, permanent=True)),
    },
    "zones to leave": until("survivors_in('s1', 's2', 's3') == 0"),
    "a card in a pile": {"piles": {"safe": ["key"]}, "goals": [do("carry", items=["key"])]}
    | in_vault(do("draw", pile="safe")),
    "cards in two hands": in_vault(WIN, test="holds('key') and holds('fuse')")
    | {"survivors": [{"name": "amy", "reserve": ["key"]}, {"name": "ned", "reserve": ["fuse"]}]},
    "a card to take in hand": in_vault(WIN, test="in_hand('key')")
    | {"survivors": [{"name": "amy", "hands": ["fire_axe", "pistol"], "reserve": ["key"]}]},
    "a count that is an expression": {"goals": [do("carry", items={"water": "1 + 2"})]},
    "a tunnel": SEALED | ESCAPE | {"exits": ["vault"], "actions": [action("shed", do("place_survivor", zone="vault"))]},
    "a blast behind a wall": SEALED | {
        "zombies": [{"zone": "vault", "walker": 2}], "goals": [do("kill", count=2)],
        "actions": [action("shop", do("blast", zone="vault"))],
    },
    "a blast that must spare friends": ESCAPE | {
        "goals": [*until("done")["goals"], do("escape", survivors="all")],
        "actions": [action(None, FINISH, do("blast", zone="s1"))],
    },
    "a sacrifice": ESCAPE | {
        "survivors": [{"name": "amy"}, {"name": "ned"}], "goals": [*until("done")["goals"], do("escape")],
        **in_vault(FINISH, do("wound", survivor="ned", count=3), test="survivor == 'amy'"),
    },
    "a helicopter": until("escaped() >= living") | in_vault(do("escape")),
    "the right car": until("car_zone('van') == 's8'") | {"cars": [VAN, NEARER_CAR]},
    "a bomb to defuse": {
        "goals": [do("survive", rounds=8)], "losses": [do("round_limit", rounds=6) | {"if": "not done"}],
        **in_vault(FINISH),
    },
}  # fmt: skip


@pytest.mark.parametrize("name", MISSIONS)
def test_it_wins(name):
    mission = z.Mission.from_dict(STREET | MISSIONS[name])
    assert ai.simulate(mission, games=20, max_rounds=40, seed=1, jobs=1).wins >= 17


def test_a_win_by_an_effect_is_full_progress():
    game = z.Game(z.Mission.from_dict(STREET | ESCAPE | {"actions": [action(None, WIN)]}), survivors=["amy"])
    game.apply("use anywhere")
    assert game.state.progress() == 1
