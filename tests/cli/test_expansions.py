"""Packs, own types and skills, and the house rules, at the command line."""

import json
from pathlib import Path

import pytest
from support.terminal import STREET, answer_to, run, words

import zombicide as z
from zombicide.content import pack

LAB = {
    "packs": ["toxic", "skinners", "seekers"],
    "goals": [{"kind": "survive", "rounds": 9}],
    "survivors": [{"name": "amy", "zone": "a", "skills": [], "hands": ["sword"]}],
    "board": {"grid": "a b c"},
}
BRAWLER = {"like": ["tough"], "text": "Shrugs [bold]off\na bite."}


def play(*typing, amy=None, options=(), **keys):
    Path("lab.json").write_text(json.dumps(LAB | {"survivors": [LAB["survivors"][0] | (amy or {})]} | keys))
    return run("play", "lab.json", "--dice", "manual", *options, typing=typing, columns=120)


def started(mission, *options):
    assert run("play", mission, *options, "--save", "game.json").exit_code == 0
    return z.Game.load("game.json").mission


@pytest.mark.parametrize("options", [["--pack", "dogs, Toxic"], ["--pack", "toxic", "--pack", "dogs,toxic"]])
def test_packs_are_added(options):
    expected = z.Mission.load("street.toml").replace(packs=["toxic", "dogs"])
    assert started("street.toml", *options) == expected


def test_a_packs_cards_join_the_missions_own_decks():
    own = "[decks]\nzombie = [1, 1, 67]\nequipment = { rice = 2, magnum = 1 }\n"
    Path("own.toml").write_text(f"{STREET}{own}[content]\nitems.magnum = {{}}\nzombie_cards.67 = {{}}")
    mission = started("own.toml", "--pack", "toxic")
    assert mission.zombie_deck == (1, 1, *range(67, 79))
    assert mission.equipment_deck == {"rice": 2, "magnum": 1, "assault_rifle": 2, "gas_mask": 2}


def test_a_pack_that_the_mission_has_is_not_added_again():
    deck = z.Mission.load("loose_ends").zombie_deck
    assert started("loose_ends", "--pack", "seekers,dogs").zombie_deck == (*deck, *pack("dogs").zombie_cards)


def test_show_and_simulate_name_the_packs():
    assert "Packs: toxic, dogs" in run("show", "tutorial", "--pack", "dogs,toxic").stdout
    simulate = ["simulate", "tutorial", "--games", 5, "--pack", "toxic", "--survivors", "derek,elsa"]
    assert "Packs: toxic" in run(*simulate, "--html", "page.html").stdout
    assert "Packs: toxic" in Path("page.html").read_text(encoding="utf-8")
    assert json.loads(run(*simulate, "--json").stdout)["packs"] == ["toxic"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        *(([command, "tutorial", "--pack", "dog"], "did you mean 'dogs'?") for command in ("play", "show", "simulate")),
        *(([command, "eaten", "--pack", "dogs"], "--pack is not for eaten") for command in ("play", "simulate")),
        *(([command, "game.json", "--pack", "dogs"], "leave out --pack") for command in ("play", "show")),
        (["play", "dog.toml", "--pack", "dogs"], "--pack dogs does not fit this mission"),
    ],
)
def test_a_pack_is_refused_with_the_cause(arguments, cause):
    z.Game("tutorial").save("game.json")
    Path("dog.toml").write_text(STREET.replace("amy", "dog"))
    result = run(*arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_the_house_rules_are_switches():
    switches = "friendly_fire=misses,split_adds_figures=no,wounds_to_die=3"
    result = play("team", amy={"reserve": ["wounded"]}, options=["--rules", switches, "--save", "game.json"])
    assert z.Game.load("game.json").rules == z.Rules(friendly_fire="misses", split_adds_figures=False, wounds_to_die=3)
    assert "wounds 1/3" in answer_to(result, "team")


def test_the_ones_of_real_dice_are_typed_as_a_number():
    result = play("melee sword", "2", "1", zombies=[{"zone": "a", "skinner_walker": 2}])
    assert "How many dice show 1? Type 0 to 1." in answer_to(result, "2")
    assert "1 Crawler appears in a." in answer_to(result, "1")


@pytest.mark.parametrize(
    ("zombie", "risk"),
    # Three dice at 4+. A Crawler needs a hit and a 1: 1 - (3/6)^3 - (5/6)^3 + (2/6)^3.
    [("toxic_walker", "88% to be wounded"), ("skinner_walker", "33% to leave a Crawler")],
)
def test_the_menu_gives_the_risks_of_a_kill(zombie, risk):
    assert f"melee sword ! 88% to kill, {risk}" in words(play(zombies=[{"zone": "a", zombie: 1}]).stdout)


def test_a_type_is_hit_by_its_name():
    result = play("melee sword", "1", "toxic walker", zombies=[{"zone": "a", "toxic_walker": 1, "seeker": 1}])
    assert f"hit toxic_walker {z.Words().explain('toxic_walker')}" in answer_to(result, "1")
    assert "Amy kills 1 Toxic Walker in a." in answer_to(result, "toxic walker")


def test_shove_is_a_free_skill():
    result = play("shove", amy={"skills": ["shove"]}, zombies=[{"zone": "a", "seeker": 2}])
    assert "Skill 3 shove b (free)" in words(result.stdout)
    assert "2 Seekers go from a to b." in answer_to(result, "shove")


def test_the_type_to_steer_is_named():
    result = play("pass", board={"grid": "a b\nc d"}, zombies=[{"zone": "d", "toxic_abomination": 1}])
    assert "Where does the Toxic Abomination go from d? 1 steer b 2 steer c" in answer_to(result, "pass")


def test_own_skills_are_explained():
    content = {"skills": {"brawler": BRAWLER, "mascot": {}}, "survivors": {"amy": {"orange": ["brawler", "lucky"]}}}
    explained = "Shrugs [bold]off a bite. It counts as Tough."
    team = answer_to(
        play("team", amy={"skills": ["brawler", "mascot"], "reserve": ["gas_mask"]}, content=content), "team"
    )
    assert f"Brawler {explained} Mascot The rules do not know it" in team
    assert "Gas Mask (reserve) Whoever carries it has Toxic Immunity." in team
    choosing = play(content=content, survivors=[{"name": "amy", "zone": "a", "xp": 19, "hands": []}])
    assert f"learn brawler {explained}" in words(choosing.stdout)


def test_the_zombie_deck_and_the_types_are_listed():
    listing = answer_to(play("zombies"), "zombies")
    assert "the Seekers act again, Seeker 193 194" in listing
    assert "Toxic Walker x2 69 70" in listing
    assert f"Skinner Runner 16 {z.Words().explain('skinner_runner')}" in listing


def test_a_file_of_types_and_skills_is_checked():
    Path("good.toml").write_text('zombies.hound.leaves = "crawler"\nskills.brawler.like = ["Tough"]')
    Path("bad.toml").write_text("zombies.hound.escort.hound = 1")
    result = run("check", "good.toml", "bad.toml")
    assert result.stdout == "good.toml: ok (1 zombie type, 1 skill to include)\n"
    assert "bad.toml: zombies.hound: its escort, deck or substitute leads back to it" in result.stderr
