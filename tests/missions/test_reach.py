"""Warnings follow cards, skills and effects: of deals that leave a door shut, and of goals that effects meet."""

import pytest
from support.table import SHUT_SHOP, Table, at, do, grid, trigger

import zombicide as z
from zombicide.content import PACKS
from zombicide.missions import generate

DOOR = ["s1", "shop"]
RAID = SHUT_SHOP | {
    "start": "s1",
    "goals": [do("take_objectives")],
    "objectives": [{"zone": "store"}],
    "starting_cards": ["crowbar", "pistol", "pistol", "katana", "rifle"],
}
CROWBAR = do("give", item="crowbar")
SHED = grid("store shop s1 s2 shed", rooms="store shop shed", openings="store-shop s2-shed", closed="shop-s1")


def warnings(*tables, **keys):
    return z.Mission.from_dict({key: value for table in (*tables, keys) for key, value in table.items()}).warnings


def tokens(*more):
    return {"objectives": [{"zone": "store"}, *more]}


def lone(**entry):
    return {"survivors": [{"name": "ann"} | entry]}


def test_the_warning_names_the_numbers_of_players():
    assert warnings(RAID) == (
        "starting_cards: with 1 or 4 playing, a deal can leave the team "
        "with no way to open a door that it needs to win",
    )


@pytest.mark.parametrize(
    "keys",
    [
        {"survivors_per_player": 1, "starting_cards": ["crowbar", "pistol"]},
        lone(),
        lone() | {"content": {"survivors": {"ann": {"red": ["break_in"]}}}},
        {"packs": ["toxic"], "starting_cards": ["pistol"]},  # Only a survivor who is not dealt has Break-in.
        {"lying": [{"zone": "shop", "items": ["crowbar"]}]},
        {"cars": [{"name": "van", "kind": "pimpmobile", "zone": "s2"}]},
        {"triggers": [trigger(do("take_objectives"), CROWBAR)]},
        {"objectives": [{"zone": "store", "face_down": True, "effects": [CROWBAR]}, {"zone": "s2", "face_down": True}]},
        SHED | {"no_search": ["shed"]},
        SHED | {"zone_decks": [{"zones": ["shed"], "equipment": {"rice": 1}}]},
        {"goals": [do("carry", items=["rice"])]},
        {"goals": [do("kill", zombie="fatty")], "zombies": [{"zone": "shop", "fatty": 1}]},
        {"goals": [do("clear_zombies")], "zombies": [{"zone": "shop", "walker": 1}]},
        {"goals": [], "triggers": [trigger(do("zone_entered", zone="shop"), do("win"))]},
        {
            "board": SHUT_SHOP["board"] | {"walls": [["s2", "s3"]]},
            "survivors": [{"name": "ann"}, {"name": "bob", "zone": "s3"}],
            "starting_cards": ["crowbar"],
        },
    ],
)
def test_a_deal_that_leaves_a_needed_door_shut(keys):
    (warning,) = warnings(RAID, keys)
    assert "no way to open a door" in warning


@pytest.mark.parametrize(
    "keys",
    [
        {"starting_cards": ["crowbar", "fire_axe", "pistol", "katana", "rifle"]},
        {"goals": [do("survive", rounds=2)]},
        SHED,
        {"cars": [{"name": "van", "kind": "police", "zone": "s2"}]},
        {"lying": [{"zone": "s3", "items": ["crowbar"]}]},
        lone(skills=["break_in"]),
        lone(skills=["scavenger"]),
        lone(skills=["starts_with_crowbar"]),
        lone() | {"content": {"survivors": {"ann": {"red": ["break_in"]}}}, "spawns": [{"zone": "s3"}]},
        {"survivors": [{"name": "ann"}, {"name": "bob", "hands": [], "reserve": ["crowbar"]}]},
        tokens({"zone": "s2", "effects": [CROWBAR]}),
        tokens({"zone": "s2", "effects": [do("recruit", survivor="elsa")]}) | {"packs": ["toxic"]},
        tokens({"zone": "s2", "effects": [do("recruit", items=["crowbar"])]}),
        {"triggers": [trigger(do("round", number=2), do("set_door", between=DOOR, open=True))]},
        {"triggers": [trigger(do("round", number=2), do("place_items", zone="s2", items=["crowbar"]))]},
        {
            "objectives": [
                {"zone": "store", "face_down": True, "effects": [CROWBAR]},
                {"zone": "s2", "face_down": True, "effects": [do("give", item="fire_axe")]},
            ]
        },
    ],
)
def test_another_way_through_the_door_is_no_alarm(keys):
    assert warnings(RAID, keys) == ()


@pytest.mark.parametrize("name", ["bad_blood", "sirens"])
def test_a_team_of_any_size_has_a_door_tool(name):
    mission = z.Mission.load(name)
    assert "a deal can leave" in mission.replace(lying=None, survivors_per_player=1).warnings[0]
    assert mission.replace(lying=None).warnings == mission.replace(survivors_per_player=1).warnings == ()


def test_the_generator_always_deals_a_door_tool():
    for seed in range(60):
        mission = generate(seed, (1 + seed % 3, 1 + seed % 2), PACKS[: seed % 6])
        for players in {1, mission.max_players}:
            team = z.Game(mission, players=players, seed=seed).view().survivors.values()
            assert any(mission.content.items[item].opens_doors for each in team for item in each.hands + each.reserve)
        assert mission.warnings == ()


ISLAND = grid("a b . c") | lone(zone="a", hands=[])
RICE_TO_C = do("deliver", items=["rice"], zones=["c"])
LAY_RICE = do("place_items", zone="c", items=["rice"])
VAN = {"cars": [{"name": "van", "kind": "police", "zone": "c"}]}


@pytest.mark.parametrize(
    ("goal", "effects", "keys"),
    [
        (RICE_TO_C, [LAY_RICE], {}),
        (RICE_TO_C, [do("place_survivor", zone="c"), do("give", item="rice")], {}),
        (RICE_TO_C, [do("recruit", zone="c", items=["rice"])], {}),
        (do("escape"), [do("escape")], {}),
        (do("neutralize_spawns"), [do("set_spawn", zone="c", active=False)], {"spawns": [{"zone": "c"}]}),
        (
            do("load_cars", items=["rice"], count=1, zones=["a"]),
            [do("place_car", car="van", zone="a"), do("give", item="rice")],
            VAN,
        ),
    ],
)
def test_an_effect_can_meet_a_goal_or_set_off_a_trigger(goal, effects, keys):
    keys = keys | {"objectives": [{"zone": "a", "effects": effects}]}
    assert warnings(ISLAND, keys, goals=[goal]) == ()
    assert warnings(ISLAND, keys, goals=[], triggers=[trigger(goal, do("win"))]) == ()


def test_an_escape_by_an_effect_needs_no_exit():
    table = Table(grid("a b"), ann=at("a"), goals=[do("escape")], objectives=[{"zone": "a", "effects": [do("escape")]}])
    assert table.play("objective").game.outcome.reason == "goals_met"


def test_too_few_cards_laid_down_do_not_meet_the_goal():
    goal = do("deliver", items={"rice": 2}, zones=["c"])
    found = warnings(ISLAND, goals=[goal], objectives=[{"zone": "a", "effects": [LAY_RICE]}])
    assert found == ("goals[0]: the zone 'c' cannot be reached",)


def test_tools_are_blamed_only_if_they_would_help():
    keys = RAID | {"starting_cards": [], "decks": {"equipment": {}}}
    assert warnings(keys)[0].endswith("(no item in the game opens doors)")
    assert warnings(keys, decks={})[0].endswith("(no door tool can be had on the way)")
    assert warnings(keys, doors=[{"between": DOOR, "locked": True}])[0].endswith("cannot be reached")


def test_a_door_with_both_locks_needs_both_lifted():
    table = Table(
        SHUT_SHOP | {"doors": [{"between": DOOR, "locked": True, "locked_by": "blue"}]},
        ann=at("s1", "crowbar"),
        goals=[do("open_doors")],
        objectives=[{"zone": "s1", "color": "blue"}],
        triggers=[trigger(do("round", number=2), do("set_door", between=DOOR, locked=False))],
    )
    assert table.game.mission.warnings == ()
    assert "blue" in table.refusal("open shop")
    assert table.play("objective").refusal("open shop").endswith("is locked")
    assert table.play("pass, open shop").game.is_over
