"""What loading refuses, and what it warns of, in missions with triggers."""

import pytest
from support.table import SHUT_SHOP, do, grid, trigger

import zombicide as z

DOOR = ["s1", "shop"]
LOCKED = {"doors": [{"between": DOOR, "locked": True}], "objectives": [{"zone": "store"}]}
UNLOCK = do("set_door", between=DOOR, locked=False)
FIRST_ROUND = do("round", number=1)


def mission(*triggers, **keys):
    base = SHUT_SHOP | {"start": "s1", "goals": [do("survive", rounds=3)], "triggers": [*triggers]}
    return z.Mission.from_dict(base | keys)


@pytest.mark.parametrize(
    ("when", "effect", "cause"),
    [
        (do("round"), do("win"), "number or every"),
        (do("zone_enterd"), do("win"), "did you mean 'zone_entered'"),
        (do("searched", zone="shopp"), do("win"), "did you mean 'shop'"),
        (do("searched", survivor="amyy"), do("win"), "did you mean 'amy'"),
        (do("door_opened", between=["s1", "s2"]), do("win"), "no door between"),
        (do("door_opened", link="bell"), do("win"), "unknown door link"),
        (do("item_found", item="ricee"), do("win"), "did you mean 'rice'"),
        (do("objective_taken"), do("win"), "needs objectives"),
        (do("occupy", zones=["s1"], named=["zed"]), do("win"), "unknown survivor 'zed'"),
        (do("zombies_leave", count=1), do("win"), "needs zombie_exits"),
        (FIRST_ROUND, do("heal"), "needs the key survivor"),
        (FIRST_ROUND, do("heal", survivor="zed"), "unknown survivor 'zed'"),
        (FIRST_ROUND, do("place_car", car="van", zone="s1"), "unknown car 'van'"),
        (FIRST_ROUND, do("set_spawn", zone="s1", active=False), "no spawn zone"),
        (FIRST_ROUND, do("recruit", survivor="amy", random=True), "not both"),
        (FIRST_ROUND, do("take_objective", survivor="amy"), "unknown kind"),
        (FIRST_ROUND, do("fire_trigger", index=0), "unknown kind"),
    ],
)
def test_a_bad_trigger_is_refused_with_its_place(when, effect, cause):
    with pytest.raises(z.MissionError, match=rf"triggers\[0\].*{cause}"):
        mission(trigger(when, effect))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"zone_decks": [{"zones": ["s1"]}]}, "needs equipment or zombie"),
        ({"zone_decks": [{"zones": ["s1"], "zombie": [99]}]}, "no zombie card 99"),
        ({"zone_decks": [{"zones": ["s1"], "zombie": [1]}] * 2}, "two zombie decks"),
        ({"objectives": [{"zone": "s1", "pool": "a"}]}, "face_down"),
        ({"doors": [{"between": DOOR, "open": True, "locked": True}]}, "both open and locked"),
        ({"lying": [{"zone": "s1", "items": ["wounded"]}]}, "no equipment"),
        ({"goals": [do("deliver", items={"rice": 4}, zones=["s1"])]}, "needs 4 rice"),
        ({"goals": [do("escape", in_cars=True)], "exits": ["s1"]}, "needs cars"),
        ({"board": SHUT_SHOP["board"] | {"passages": [["s1", "s2"]]}}, "passages"),
        ({"board": SHUT_SHOP["board"] | {"passages": [["s1", "s1"]]}}, "passages"),
    ],
)
def test_other_new_keys_are_checked(keys, cause):
    with pytest.raises(z.MissionError, match=cause):
        mission(**keys)


@pytest.mark.parametrize(
    "triggers",
    [
        [trigger(do("round", number=2), UNLOCK)],
        [trigger(do("zone_entered", zone="s3"), do("set_door", between=DOOR, open=True))],
        [trigger(do("zone_entered", zone="s3"), do("place_survivor", zone="shop"))],
        [trigger(do("searched", zone="shop")), trigger(do("reach_danger", level="red"), UNLOCK)],
    ],
)
def test_reach_follows_triggers(triggers):
    assert "'store' cannot be reached" in mission(**LOCKED).warnings[0]
    assert mission(*triggers, spawns=[{"zone": "s3"}], **LOCKED).warnings == ()


def test_reach_follows_passages():
    layout = grid("s1 . s2") | {"objectives": [{"zone": "s2"}]}
    assert "cannot be reached" in mission(**layout).warnings[0]
    assert mission(**layout | {"board": layout["board"] | {"passages": [["s1", "s2"]]}}).warnings == ()


@pytest.mark.parametrize(
    "when", [do("zone_entered", zone="shop"), do("door_opened"), do("objective_taken"), do("open_doors")]
)
def test_a_key_behind_its_own_door_never_fires(when):
    objective, never = mission(trigger(when, UNLOCK), **LOCKED).warnings
    assert objective.startswith("objectives[0]")
    assert never.startswith("triggers[0]: it can never fire")


@pytest.mark.parametrize(
    ("when", "keys"),
    [
        (do("item_found", item="water"), {"decks": {"equipment": {"rice": 1}}}),
        (do("item_lost", item="katana"), {"decks": {"equipment": {"rice": 1}}}),
        (do("zone_burned"), {"decks": {"equipment": {"rice": 1}}}),
        (do("round", number=5), {"losses": [do("round_limit", rounds=4)]}),
        (do("searched", survivor="amy"), {"survivors": [{"name": "ned"}]}),
    ],
)
def test_a_trigger_that_waits_for_what_the_game_lacks_never_fires(when, keys):
    (warning,) = mission(trigger(when), **keys).warnings
    assert warning.startswith("triggers[0]: it can never fire")


@pytest.mark.parametrize(
    ("triggers", "keys", "warning"),
    [
        ([], {"spawns": [{"zone": "s3", "active": False}]}, "no effect starts it"),
        ([{"when": FIRST_ROUND, "effects": []}], {}, "it has no effects"),
        ([trigger(FIRST_ROUND, do("lose"))], {}, "over before its first decision"),
        ([trigger(FIRST_ROUND)], {"goals": []}, "cannot be won"),
    ],
)
def test_other_warnings(triggers, keys, warning):
    (found,) = mission(*triggers, **keys).warnings
    assert warning in found


def test_a_trigger_can_be_the_only_way_to_win_or_to_get_a_card():
    assert mission(trigger(do("round", number=3), do("win")), goals=[]).warnings == ()
    supply = trigger(do("round", every=2), do("place_items", zone="s2", items=["rice"]))
    assert mission(supply, goals=[do("deliver", items={"rice": 9}, zones=["s1"])]).warnings == ()
