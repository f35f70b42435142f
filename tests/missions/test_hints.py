"""A hint is given only for a slip of typing. Otherwise the valid names are listed."""

import pytest

from zombicide._util.names import nearest, unknown
from zombicide.content import SKILLS, STANDARD


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("strated_by", "started_by"),
        ("startedby", "started_by"),
        ("slipery", "slippery"),
        ("slippary", "slippery"),
        ("ambidexterous", "ambidextrous"),
        ("toughh", "tough"),
        ("rifles", "rifle"),
        ("omve", "move"),
        ("rifel", "rifle"),
        ("shp2", "shop2"),
        ("2ca", "2C.A"),
        ("аптеак", "аптека"),
    ],
)
def test_a_slip_of_typing_gets_a_hint(typed, meant):
    assert nearest(typed, [meant, "other"]) == meant


@pytest.mark.parametrize(
    ("typed", "known"),
    [
        ("stopped_by", "started_by"),
        ("unlocked_by", "locked_by"),
        ("blocked_by", "locked_by"),
        ("min_players", "max_players"),
        ("extra_damage_combat", "extra_die_combat"),
        ("free_melee", "free_move"),
        ("no_exits", "exits"),
        ("closed", "close"),
        ("range", "ranged"),
        ("flight", "fight"),
        ("shout", "shoot"),
        ("west", "east"),
        ("gate_nw", "gate_ne"),
        ("street12", "street1"),
        ("street12", "street21"),
        ("s1", "a1"),
        ("2C.S", "2C.A"),
        ("-1", "1"),
        ("北京市朝阳区东门", "北京市朝阳区西门"),
    ],
)
def test_a_name_that_may_mean_something_else_is_not_offered(typed, known):
    assert nearest(typed, [known]) is None


def test_a_slip_for_either_of_two_names_lists_both():
    assert unknown("action", "lod", ["load", "loud"]) == "unknown action 'lod'; choose from load, loud"


@pytest.mark.parametrize("names", [SKILLS, tuple(STANDARD.items), tuple(STANDARD.tiles)])
def test_no_name_is_taken_for_a_slip_of_another(names):
    assert not [name for name in names if nearest(name, set(names) - {name})]


def test_only_a_very_long_list_is_cut_short():
    assert unknown("skill", "x", SKILLS).endswith(", ".join(SKILLS))
    assert unknown("zone", "x", [f"s{n}" for n in range(100)]).endswith("s62, s63 and 36 more")
