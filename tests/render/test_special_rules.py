"""A mission's special rules in words, as the picture of its tiles and ``zombicide show --tiles`` give them."""

import re
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from support.games import mission_of, mixed, scripted

import zombicide as z
from zombicide import render
from zombicide._cli import main
from zombicide.missions.special_rules import special_rules

STREET = {"start": "a", "board": {"grid": "a b c\n. shop .", "rooms": ["shop"]}, "doors": [{"between": ["b", "shop"]}]}


def rules(**keys):
    return list(map(str, special_rules(z.Mission.from_dict(STREET | keys))))


def texts(subject, **options):
    return list(ElementTree.fromstring(render.svg(subject, **options)).itertext())


def test_a_plain_mission_has_none():
    assert rules() == rules(rules="rulebook") == []


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("first_mission", "Deal only Pans as starting cards."),
        ("first_mission", "Lay these on the equipment deck, the first on top: Pistol, Fire Axe, Crowbar."),
        ("first_mission", "The zombie deck has these cards: 1-4, 41."),
        ("y_zone", "The objective in 7B.A gives 0 XP. When taken: the acting survivor heals a wound."),
        ("grindhouse", "These open together: the door between 3C.C and b3 and the door between 2C.B and e2."),
        ("grindhouse", "The noise tokens in a3 and e3 are never removed."),
        ("grindhouse", "A zombie that steps into a3 or e3 leaves the board."),
        ("zombie_police", "Nobody can open the door between 7B.A and e2 until the green objective is taken."),
        ("zombie_police", "a3 starts to spawn once the blue objective is taken."),
        ("zombie_police", "Every car can be driven."),
        ("the_escape", "Nobody can search 7B.A."),
        ("might_makes_right", "No car can be driven."),
        ("might_makes_right", "7B.A face down. 1 of them is blue, and gives 5 XP. 3 of them are red"),
    ],
)
def test_the_rulebooks_missions(name, rule):
    assert rule in " ".join(map(str, special_rules(z.Mission.load(name))))


def test_a_trigger_gives_its_moment_and_its_effects_in_order():
    effects = [{"kind": "place_zombies", "zone": "c", "walker": 2}, {"kind": "set_spawn", "zone": "c"}]
    triggers = [
        {"when": {"kind": "round", "number": 2, "every": 3}, "effects": effects},
        {"when": {"kind": "zone_entered", "zone": "shop"}, "effects": [{"kind": "wound", "count": 2}]},
    ]
    assert rules(triggers=triggers) == [
        "Whenever round 2, 5, 8, and so on, begins: place 2 Walkers in c; c starts to spawn.",
        "Once, when a survivor enters shop: the acting survivor takes 2 wounds.",
    ]


def test_a_deck_is_given_whole_or_by_its_changes_whichever_is_shorter():
    assert rules(decks={"equipment": {"rice": 2}}) == ["The equipment deck has only: Rice x2."]
    deck = dict(z.Mission.from_dict(STREET).equipment_deck)
    deck |= {"rice": deck["rice"] + 2, "rifle": deck["rifle"] - 1}
    assert rules(decks={"equipment": deck}) == [
        "Add to the equipment deck: Rice x2.",
        "Take out of the equipment deck: Rifle.",
    ]


@pytest.mark.parametrize("which", ["everything", *z.mission_names(), *mixed(10), *scripted(40)])
def test_every_rule_can_be_said_in_each_language(which):
    for rule in special_rules(mission_of(which)):
        english, chinese = str(rule), z.Words("zh").say(rule)
        assert not re.search(r"\{[a-z]|\bNone\b", english + chinese)
        assert re.search("[\u4e00-\u9fff]", chinese), chinese
        assert which not in z.mission_names() or not re.search(r"\b(the|in|of|and|is)\b", chinese, re.ASCII), chinese


def test_they_are_shown_with_the_tiles_only():
    mission, label = z.Mission.load("the_escape"), "Season 1 rulebook, mission 6, hard, 6+ survivors"
    wanted = {label, "Nobody can search 7B.A."}
    for subject in mission, z.Game(mission, seed=1):
        assert wanted <= set(texts(subject, tiles=True))
        assert not wanted & set(texts(subject))
    printed = CliRunner().invoke(main, ["show", "the_escape", "--tiles"]).stdout
    assert all(line in printed for line in wanted)


def test_a_face_down_objective_has_a_sign_of_its_own():
    mission = z.Mission.load("might_makes_right")
    for subject in mission, z.Game(mission, seed=1):
        assert texts(subject).count("?") == 4 + 1  # with the legend's
        assert "face-down objective" in texts(subject)
        assert render.text(subject).count("★?") == 4 + 1
        assert "★? face-down objective" in render.text(subject)


def test_a_companion_is_not_said_to_go_to_a_player():
    companions, recruits = (
        list(map(str, special_rules(z.Mission.load(name)))) for name in ("lost_and_found", "getaway")
    )
    assert "Odin will join as a companion." in companions and not any("fewest" in rule for rule in companions)
    assert "A recruit goes to the player with the fewest survivors." in recruits
