"""Types, packs and own skills in mission files: what is read, what is refused, and what is warned of."""

import json
import pickle
import random

import pytest
from jsonschema import Draft202012Validator
from support.games import lively_choice, mission_of, mixed, play_out
from support.table import ROAD, Table, at

import zombicide as z
from zombicide import schemas
from zombicide.content import PACKS

SPELT_OUT = {
    "walker": {"actions": 1, "min_damage": 1, "xp": 1, "rank": 3, "supply": 40},
    "fatty": {"min_damage": 2, "rank": 6, "supply": 8, "escort": {"walker": 2}},
    "abomination": {"min_damage": 3, "xp": 5, "rank": 6, "supply": 1, "substitute": "fatty", "splits": False},
    "runner": {"actions": 2, "rank": 9, "supply": 16},
}
KENNEL = """
start = "s1"
packs = ["toxic", "dogs"]
zombies = [{ zone = "s3", toxic_walker = 2, hound = 1 }]
goals = [{ kind = "kill", zombie = "hound" }]
objectives = [{ zone = "s1", effects = [{ kind = "place_zombies", zone = "s2", hound = 2, dog = 1 }] }]
supply = { dog = 5 }
board = { grid = "s1 s2 s3" }

[content.zombies.hound]
actions = 3
rank = 11
supply = 6
immune = ["ranged"]

[content.skills.brawler]
like = ["extra_die_melee", "tough"]
text = "Hits harder."
"""


def mission(types=None, **keys):
    content = keys.pop("content", {}) | ({"zombies": types} if types else {})
    return z.Mission.from_dict(ROAD | {"start": "s1", "content": content} | keys)


def complaint(*types, **keys):
    with pytest.raises(z.MissionError) as caught:
        mission(*types, **keys)
    return str(caught.value)


def many(count, **keys):
    return {f"imp{n}": keys for n in range(count)}


@pytest.mark.parametrize("which", ["downtown", 1, 2, 3])
def test_the_standard_types_spelt_out_play_the_same_game(which):
    plain = mission_of(which)
    games = [z.Game(each, seed=5, max_rounds=8) for each in (plain, plain.replace(content={"zombies": SPELT_OUT}))]
    rng = random.Random(0)
    assert games[1].mission.warnings == plain.warnings
    while not games[0].is_over:
        first, second = (game.state for game in games)
        assert (first.num_actions, first.legal_ids()) == (second.num_actions, second.legal_ids())
        assert first.observe(0).tobytes() == second.observe(0).tobytes()
        action = lively_choice(games[0], rng)
        assert games[0].apply(action) == games[1].apply(action)
    assert games[0].view() == games[1].view()


def test_a_standard_type_can_be_redefined():
    table = Table(ROAD, ann=at("s1"), zombies={"s6": "1W"}, types={"walker": {"actions": 3, "supply": 2}})
    assert (table.play("pass").zombies, table.view["supply"]["walker"]) == ({"s3": "1W"}, 1)


def test_a_types_name_works_wherever_walker_does():
    game = z.Game(z.Mission.loads(KENNEL), survivors=["amy"], seed=1)
    game.apply("objective")
    view = game.view()
    assert [view.supply[zombie] for zombie in ("toxic_walker", "hound", "dog")] == [14, 3, 4]
    assert (view.zones["s2"].zombies["hound"], str(view.goals[0])) == (2, "kill 1 Hound (0/1)")


def test_a_kill_goal_counts_its_own_type_alone():
    goals = [{"kind": "kill", "zombie": "dog", "count": 1}]
    table = Table(ROAD, ann=at("s1", "katana"), zombies={"s1": "1W 1*dog"}, packs=["dogs"], goals=goals)
    assert table.play("melee katana, hits 1, hit walker").result is None
    assert table.play("melee katana, hits 1").result == "won"


def test_names_may_be_plural_or_as_printed():
    written = mission({"Hell Hound": {"escort": {"Dogs": 2}}}, packs=["Toxic", "dogs"],
                      zombies=[{"zone": "s2", "Toxic Fatties": 1, "hell_hounds": 2}])  # fmt: skip
    assert written == mission({"hell_hound": {"escort": {"dog": 2}}}, packs=["dogs", "toxic"],
                              zombies=[{"zone": "s2", "toxic_fatty": 1, "hell_hound": 2}])  # fmt: skip
    table = Table(ROAD, ann=at("s1", "katana"), zombies={"s1": "1W 1*toxic_fatty 1*dog"}, packs=["toxic", "dogs"])
    assert table.play("melee katana, hits 1, hit Dog").zombies == {"s1": "1W 1*toxic_fatty"}


def test_included_files_define_types_and_name_each_others(tmp_path):
    (tmp_path / "boss.toml").write_text(
        "[zombies.boss]\nescort = { imp = 2, dog = 1 }\n[zombie_cards.300]\nblue.boss = 1"
    )
    (tmp_path / "imp.toml").write_text('[zombies.imp]\nleaves = "boss"')
    keys = {"include": ["boss.toml", "imp.toml"], "packs": ["dogs"], "decks": {"zombie": [300]}}
    (tmp_path / "main.json").write_text(json.dumps(ROAD | keys | {"start": "s1", "spawns": [{"zone": "s6"}]}))
    loaded = z.Mission.load(tmp_path / "main.json")
    game = z.Game(loaded, survivors=["amy"])
    game.apply("pass")
    assert {name: n for name, n in game.view().zones["s6"].zombies.items() if n} == {"boss": 1, "imp": 2, "dog": 1}
    assert z.Mission.from_dict(loaded.to_dict()) == loaded


@pytest.mark.parametrize("which", mixed(6))
def test_a_mission_survives_to_dict_and_pickling(which):
    original = mission_of(which)
    again = z.Mission.loads(json.dumps(original.to_dict()))
    assert again == original == pickle.loads(pickle.dumps(original)) == original.replace()
    assert (again.supply, again.content, again.packs) == (original.supply, original.content, original.packs)


def test_replace_adds_and_takes_away_packs_and_types():
    downtown = z.Mission.load("downtown")
    assert downtown.replace(packs=["dogs"]).supply["dog"] == 20
    assert downtown.replace(packs=["dogs"]).replace(packs=None) == downtown
    assert downtown.replace(content={"zombies": {"walker": {"supply": 9}}}).supply["walker"] == 9
    with pytest.raises(z.MissionError, match="toxic_walker"):
        z.Mission.loads(KENNEL).replace(packs=["dogs"])


def test_the_schema_accepts_such_missions_and_refuses_wrong_types():
    validator = Draft202012Validator(schemas.mission_schema())
    kennel = z.Mission.loads(KENNEL).to_dict()
    for data in kennel, *(mission_of(which).to_dict() for which in mixed(3)):
        validator.validate(data)
    assert not validator.is_valid(kennel | {"packs": ["cats"]})
    assert not validator.is_valid(kennel | {"zombies": [{"zone": "s1", "hound": "two"}]})
    assert not validator.is_valid(kennel | {"content": {"zombies": {"hound": {"immune": ["fire"]}}}})


@pytest.mark.parametrize(
    ("types", "words"),
    [
        ({"imp": {"escort": {"imp": 1}}}, "imp brings imp"),
        ({"imp": {"substitute": "imp"}}, "imp brings imp"),
        ({"imp": {"escort": {"ogre": 1}}, "ogre": {"substitute": "imp"}}, "ogre brings imp"),
        ({"walker": {"substitute": "abomination"}}, "walker brings abomination"),
        ({"imp": {"converts": {"walker": "walker"}}}, "walker into itself"),
        ({"imp": {"escort": {"walkr": 1}}}, "walkr"),
        ({"imp": {"substitute": "ogre"}}, "ogre"),
        ({"imp": {"leaves": "ogre"}}, "ogre"),
        ({"imp": {"converts": {"ogre": "imp"}}}, "ogre"),
        ({"imp": {"converts": {"walker": "ogre"}}}, "ogre"),
        ({"imp": {"immune": ["fire"]}}, "fire"),
        ({"imp": {"actions": 0}}, "imp.actions"),
        ({"imp": {"rank": 0}}, "imp.rank"),
        ({"imp": {"speed": -1}}, "imp.speed"),
        ({"imp": {"supply": 251}}, "imp.supply"),
        ({"imp": {"spary": 1}}, "spray"),
        ({"zone": {}}, "'zone'"),
        ({"activate": {}}, "'activate'"),
        ({"kind": {}}, "'kind'"),
        ({"escorts": {}}, "'escorts'"),
        ({"walkers": {}}, "plural of walker"),
        ({"amy": {}}, "'amy'"),
        (many(21), "limit is 24"),
        (many(25), "24"),
        (many(20, supply=250), "limit is 4000"),
    ],
)
def test_nonsense_in_a_type_is_refused_by_name(types, words):
    assert words in complaint(types)


def test_a_packs_types_count_toward_the_limit():
    assert len(mission(many(5), packs=list(PACKS)).supply) == 24
    assert "limit is 24" in complaint(many(6), packs=list(PACKS))


def test_a_member_of_a_fixed_team_cannot_be_named_like_a_type():
    assert "'dog'" in complaint(packs=["dogs"], survivors=[{"name": "dog"}])
    assert mission(survivors=[{"name": "dog"}]).survivors[0].name == "dog"


@pytest.mark.parametrize(
    ("keys", "pack"),
    [
        ({"zombies": [{"zone": "s1", "toxic_walker": 1}]}, "toxic"),
        ({"supply": {"dogs": 3}}, "dogs"),
        ({"goals": [{"kind": "kill", "zombie": "a_bomb"}]}, "skinners"),
        ({"starting_cards": ["crossbow"]}, "seekers"),
        ({"content": {"zombies": {"imp": {"leaves": "crawler"}}}}, "skinners"),
    ],
)
def test_a_name_from_a_pack_that_was_not_asked_for_names_the_pack(keys, pack):
    assert f'comes with packs = ["{pack}"]' in complaint(**keys)


def test_an_unknown_pack_is_refused():
    assert "toxic" in complaint(packs=["toxik"])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ({"skills": {"wise": {"like": ["wise"]}}}, "wise is made of itself"),
        ({"skills": {"wise": {"like": ["old"]}, "old": {"like": ["wise"]}}}, "old is made of itself"),
        ({"skills": {"wise": {"like": ["tuogh"]}}}, "tough"),
        ({"skills": {"tough": {}}}, "skills.tough"),
        ({"skills": {"wise": {"like": ["starts_with_pan"]}}}, "starts_with"),
        ({"items": {"charm": {"gives": ["wise"]}}}, "wise"),
        ({"items": {"charm": {"gives": ["starts_with_pan"]}}}, "starts_with"),
    ],
)
def test_nonsense_in_a_skill_is_refused_by_name(content, words):
    assert words in complaint(content=content)


RING_OF_TYPES = {f"imp{n}": {"leaves": f"imp{(n + 1) % 20}", "converts": {"walker": f"imp{n}"}} for n in range(20)}
CHAIN_OF_ESCORTS = {f"imp{n}": {"escort": {f"imp{n + 1}": 250}} for n in range(19)} | {"imp19": {}}
ODDITIES = {
    "24 types": many(20),
    "each leaves the next": RING_OF_TYPES,
    "a chain of large escorts": CHAIN_OF_ESCORTS,
    "leaves itself": {"imp0": {"leaves": "imp0"}},
    "none in the box": {"imp0": {"supply": 0}},
    "all at their most": many(20, actions=9, speed=9, spray=9, xp=65535, splits=False, rank=999),
    "convert each other": {"imp0": {"converts": {"imp0": "imp1"}}, "imp1": {"converts": {"imp1": "imp0"}}},
}


@pytest.mark.parametrize("types", ODDITIES.values(), ids=ODDITIES)
def test_odd_types_play_to_an_end(types):
    line = dict.fromkeys(types, 2) | {"activate": "imp0"}
    cards = {"300": {"blue": line, "yellow": line, "orange": line, "red": line}}
    odd = z.Mission.load("downtown").replace(content={"zombies": types, "zombie_cards": cards}, decks={"zombie": [300]})
    *_, game = play_out(z.Game(odd, seed=1, max_rounds=5))
    for zombie, owned in odd.supply.items():
        assert game.view().supply[zombie] + sum(zone.zombies[zombie] for zone in game.view().zones.values()) == owned
    assert z.Game.loads(game.dumps()).view() == game.view()


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"types": {"imp": {}}}, "content.zombies.imp: none can ever come"),
        ({"types": {"fatty": {"min_damage": 3}}}, "content.zombies.fatty: it has a Walker's rank, supply and escort"),
        ({"packs": ["dogs"], "types": {"dog": {"rank": 11, "supply": 9}}}, "dog: it has a Walker's actions now"),
        ({"packs": ["toxic"], "decks": {"zombie": [1]}}, "no zombie of toxic can come"),
        ({"packs": ["dogs"], "content": {"zombie_cards": {"55": {"red": {"dog": 1}}}}}, "55 of the pack dogs"),
        ({"packs": ["toxic"], "content": {"items": {"gas_mask": {"deck": 3}}}}, "gas_mask: it has no gives"),
    ],
)
def test_likely_mistakes_are_warned_of(keys, words):
    assert words in "\n".join(mission(spawns=[{"zone": "s6"}], **keys).warnings)


@pytest.mark.parametrize(
    "boss", [{"escort": {"imp": 1}}, {"substitute": "imp"}, {"leaves": "imp"}, {"converts": {"walker": "imp"}}]
)
def test_a_type_that_another_brings_is_not_warned_of(boss):
    keys = {"spawns": [{"zone": "s6"}]}
    brought = mission({"boss": boss, "imp": {}}, zombies=[{"zone": "s5", "boss": 1}], **keys)
    assert brought.warnings == mission(**keys).warnings


def test_packs_alone_cause_no_warning():
    assert z.Mission.load("downtown").replace(packs=list(PACKS)).warnings == ()
