"""Pictures and words of the second edition."""

import re
from xml.etree import ElementTree

import pytest
from support.second_table import Second
from support.table import OPEN_SHOP, ROAD, Table, at, do

import zombicide as z
from zombicide import render
from zombicide.content.skills import find_skill
from zombicide.missions.special_rules import special_rules


@pytest.fixture
def table():
    return Second(
        OPEN_SHOP | {"board": OPEN_SHOP["board"] | {"dark": ["store"]}},
        amy=at("s1", "pistol"),
        ann=at("s1", health=2),
        crates=["shop"],
        cars=[{"name": "muscle", "kind": "muscle", "zone": "s2", "crate": True}],
        companions=[{"name": "ned", "zone": "s1"}],
        zombies={"s3": "2F 1*patient_0 1*hobomination 1*abominacop 1*abominawild"},
    )


def test_the_text_map_has_the_new_signs_for_a_mission_and_for_its_game(table):
    for subject in table.game, table.game.mission:
        drawn = render.text(subject, width=200)
        signs = ["store ▒", "shop ▣", "[▣]", "@Amy♥3", "@Ann♥2", "@Ned~", "B Brute", "▒ dark room", "▣ crate"]
        signs += ["P0 Patient 0", "HO Hobomination", "AC Abominacop", "AW Abominawild", "B\N{MULTIPLICATION SIGN}2"]
        assert [sign for sign in signs if sign not in drawn] == []
        assert "Fatty" not in drawn


def test_the_svg_tells_of_them(table):
    for subject in table.game, table.game.mission:
        drawn = render.svg(subject, sight="s1", routes=True)
        told = ["store: dark room", "shop: 1 crate", "Muscle Car with a crate", "Ann (health 2/2)", "Ned (companion)"]
        assert [each for each in [*told, "2 Brutes"] if each not in drawn] == []


def test_the_picture_follows_the_game(table):
    table.play("rally ned, move shop").edit(do("wound", survivor="amy"))
    table.play("crate, draw nailbat")
    drawn = render.svg(table.game)
    assert "Amy (health 2/3)" in drawn
    assert "Ned (companion of Amy)" in drawn
    assert "1 crate" not in drawn


def test_the_first_edition_shows_health_only_where_it_is_a_survivors_own():
    drawn = render.text(Table(ROAD, ann=at("s1", health=4), bob=at("s2", "wounded")).game, width=120)
    assert "@Ann♥4" in drawn
    assert "@Bob!" in drawn


def test_the_sheet_names_the_edition_and_explains_its_modes(table):
    rules = " ".join(map(str, special_rules(table.game.mission.replace(rules={"dark_zones": True}))))
    for part in "rules of the second edition", "seen only from range 0 or 1", "Muscle Car carries a crate":
        assert part in rules


@pytest.mark.parametrize(
    ("name", "first", "later"),
    [
        ("medic", "Once a turn", "end phase"),
        ("tough", "zombies' phase", "friendly fire"),
        ("hoard", "fourth card", "two more cards"),
        ("slippery", "for each.", "longer move"),
        ("sniper", "spare your friends", "misses hit no friend"),
        ("building_draws", "each room", "each dark room"),
    ],
)
def test_explanations_follow_the_switches_of_the_game(name, first, later):
    plain, switched = (z.Game("tutorial", rules=rules) for rules in (z.Rules(), z.Rules.second_edition()))
    assert first in z.Words(game=plain).explain(name)
    assert later in z.Words(game=switched).explain(name)
    assert z.Words("zh", game=switched).explain(name) != z.Words(game=switched).explain(name)


def test_printed_names_are_understood(table):
    assert find_skill("Roll 6: +1 Die: Combat") == find_skill("Roll 6: +1 Die Combat") == "six_adds_die_combat"
    words = z.Words(game=table.game)
    assert words.explain("Brute") == words.explain("fatty")
    assert z.Words("zh", game=table.game).title("fatty") == "蛮尸"
    assert z.Words().title("fatty") == "Fatty"


def test_health_is_as_large_as_the_manual_promises():
    def sizes(node, scale):
        scale *= float(found[1]) if (found := re.search(r"scale\((.*?)\)", node.get("transform", ""))) else 1
        own = [float(node.get("font-size")) * scale] if node.text == "3" else []
        return own + [size for child in node for size in sizes(child, scale)]

    game = Second(ROAD, amy=at("s1")).game
    assert min(sizes(ElementTree.fromstring(render.svg(game)), 1)) >= 12
