"""A refusal names its true cause, and the story says who chose."""

import pytest
from support.table import ROAD, SHUT_SHOP, Table, at, grid

import zombicide as z

CAB = [{"name": "cab", "kind": "police", "zone": "s1"}]
WATER = [{"kind": "load_cars", "items": ["water"], "count": 1}]


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("melee sawed_off", "the Sawed-Off is not a melee weapon"),
        ("MELEE  Sawed-Off", "the Sawed-Off is not a melee weapon"),
        ({"kind": "melee", "weapon": "water"}, "the Water is not a melee weapon"),
        ("shoot s2 pan", "the Pan is not a ranged weapon"),
        ("hold pan water", "the Water is neither a weapon nor a door tool"),
        ("hold water pan", "the Water is neither a weapon nor a door tool"),
        ("combine gasoline", "the Gasoline is not made by combining; name what is made, as in 'combine molotov'"),
        ("load cab rice", "the Rice is not this mission's cargo"),
        ("unload cab rice", "the Rice is not this mission's cargo"),
        ("card 5", "card 5 is not in this mission's deck"),
        ("hits 9999", "no roll has 9999 dice"),
        ("move s1", "Ann is already in s1"),
        ("open s1", "Ann is already in s1"),
        ("enter cab", "enter CAR driver or enter CAR passenger"),
        ("reveal 1", "this mission has no objectives"),
        # What really is unknown is still called so.
        ("melee pann", "unknown weapon 'pann'; did you mean 'pan'?"),
        ("shoot s9 pistol", "unknown zone 's9'"),
        ("lood cab water", "unknown action 'lood'"),
    ],
)
def test_a_known_name_in_the_wrong_place_is_not_called_unknown(action, words):
    table = Table(ROAD, ann=at("s1", "pan sawed_off"), cars=CAB, goals=WATER, cards=[42])
    assert words in table.refusal(action)


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("load cab water", "this mission has no cargo"),
        ({"kind": "unload", "car": "cab", "item": "water"}, "this mission has no cargo"),
        ("enter cab driver", "this mission has no cars"),
        ("search cab", "this mission has no cars"),
    ],
)
def test_a_verb_that_the_mission_has_no_use_for_is_not_called_unknown(action, words):
    assert words in Table(ROAD, ann=at("s1")).refusal(action)


@pytest.mark.parametrize(("color", "words"), [("blue", "the blue objective"), ("off white", "the off white objective")])
def test_a_locked_door_names_its_color(color, words):
    doors, key = [{"between": ["shop", "s1"], "locked_by": color}], [{"zone": "s3", "color": color}]
    assert words in Table(SHUT_SHOP, ann=at("s1", "crowbar"), doors=doors, objectives=key).refusal("open shop")


def linked_doors():
    doors = [{"between": ["west", "s1"], "link": "a"}, {"between": ["east", "s1"], "link": "a", "locked_by": "blue"}]
    ann, key = at("s1", "crowbar", skills="lock_it_down"), [{"zone": "s1", "color": "blue"}]
    return Table(grid("west s1 east"), ann=ann, doors=doors, objectives=key).play("open west")


def test_an_open_door_is_neither_locked_nor_unlocked():
    table = linked_doors()
    assert table.view["doors"][1] == {"between": ["east", "s1"], "open": True, "locked": False}
    assert "door_unlocked" not in [event.kind for event in table.game.apply("objective")]


def test_a_door_that_is_shut_again_shows_its_lock():
    table = linked_doors()
    assert [event.locked for event in table.game.apply("close east") if event.kind == "door_closed"] == [True]
    assert table.view["doors"][1]["locked"]


def test_the_story_tells_the_engines_answers_from_a_players():
    game = Table(ROAD, ann=at("s1")).play("move s2").game
    answers = [str(event) for event in game.events() if event.kind == "answered"]
    assert answers == ["No choice for Player 0: activate ann", "Player 0: move s2"]
    assert "Chance: draw" in "".join(map(str, z.Game("downtown", seed=1).events()))
