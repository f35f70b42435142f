"""A mission is written as TOML that loads as the same mission, and that a person can read."""

import pytest
import tomli
from support.games import MISSIONS, mission_of, mixed, scripted
from support.table import ROAD, SHUT_SHOP, do, grid, trigger

import zombicide as z


def written(**keys):
    mission = z.Mission.from_dict(ROAD | {"start": "s1"} | keys)
    again = z.Mission.loads(mission.dumps())
    assert (again, again.dumps()) == (mission, mission.dumps())
    return mission.dumps()


@pytest.mark.parametrize("which", [*MISSIONS, *mixed(12), *scripted(20)])
def test_it_loads_as_the_same_mission(which):
    mission = mission_of(which)
    assert z.Mission.loads(mission.dumps()) == mission


@pytest.mark.parametrize(
    "text",
    [
        '"',
        "'''",
        'a """ b ""',
        "back\\slash\\",
        "a\\\nb",
        "one\n\n  two\tthree",
        "a\r\nb",
        "# [x] = {y}",
        "警报 🧟",
        "x" * 300,
    ],
)
def test_any_text_is_kept(text):
    written(briefing=text, triggers=[trigger(do("searched"), do("tell", text=text))])


def test_chinese_names_stay_legible():
    text = written(
        **grid("街 商店", rooms="商店", closed="街-商店"),
        name="夜市",
        start="街",
        zombies=[{"zone": "商店", "僵尸": 1}],
        content={"zombies": {"僵尸": {"actions": 2}}, "items": {"菜刀": {"deck": 1}}, "survivors": {"小明": {}}},
    )
    assert all(word in text for word in ["夜市", "商店", "僵尸", "菜刀", "小明"])


@pytest.mark.parametrize(
    "keys",
    [
        {"decks": {"equipment": {}, "zombie": []}},
        {"starting_cards": [], "supply": {"abomination": 0}},
        {"survivors": [{"name": "amy", "skills": [], "hands": []}]},
        {"zone_decks": [{"zones": ["s1"], "equipment": {}}]},
        {
            "content": {
                "zombies": {"runner": {}},
                "items": {"pistol": {}},
                "zombie_cards": {"1": {}},
                "skills": {"x": {}},
            }
        },
        {"packs": ["dogs"], "rules": "rulebook"},
    ],
)
def test_what_is_empty_is_not_taken_for_a_default(keys):
    assert keys.keys() <= tomli.loads(written(**keys)).keys()


def test_it_reads_like_a_typed_file():
    story = do("tell", text="The shutters rattle up, and something stirs at the far end of the street.")
    opened = trigger(do("door_opened"), story, do("place_zombies", zone="s3", runner=2))
    assert written(**SHUT_SHOP, decks={"zombie": [1, 2, 3]}, triggers=[opened]) == (
        """\
format = 1
start = "s1"
doors = [{ between = ["shop", "s1"] }]

[[triggers]]
when = { kind = "door_opened" }
effects = [
    { kind = "tell", text = "The shutters rattle up, and something stirs at the far end of the street." },
    { kind = "place_zombies", zone = "s3", runner = 2 },
]

[decks]
zombie = [1, 2, 3]

[board]
grid = "store shop s1 s2 s3"
rooms = ["store", "shop"]
openings = [["store", "shop"]]
"""
    )
