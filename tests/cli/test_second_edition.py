"""The second edition at the command line."""

import pytest
from support.terminal import answer_to, run, words

import zombicide as z
from zombicide._cli.commands.options import game_arguments

YARD = """
name = "Yard"
edition = 2
start = "a"
goals = [{ kind = "take_objectives" }]
objectives = [{ zone = "store" }]
crates = ["a"]
spawns = [{ zone = "d" }]
cars = [{ name = "muscle", kind = "muscle", zone = "a", crate = true, drivable = true }]
companions = [{ name = "ned", zone = "a" }]
zombies = [{ zone = "c", walker = 2, fatty = 2 }]
survivors = [
  { name = "amy", hands = ["pistol"], reserve = ["rice"], skills = ["charge", "jump", "six_adds_die_combat"] },
  { name = "lili", hands = [] },
]

[board]
grid = "store a b c d"
rooms = ["store"]
dark = ["store"]
"""


@pytest.fixture(autouse=True)
def yard(folder):
    (folder / "yard.toml").write_text(YARD)


def play(*typing):
    return run("play", "yard.toml", "--dice", "manual", typing=["activate amy", *typing], columns=110)


def test_the_menu_has_the_new_actions_and_the_screen_has_health():
    shown = words(answer_to(play(), "activate amy"))
    parts = ["Mission 3 crate", "rally ned lends +1 free Search Action", "charge c (free)", "jump c", "(free, 3 XP)"]
    assert [part for part in [*parts, "Amy a 0 3/3", "Lili a 0 2/2", "1/1 companion"] if part not in shown] == []


def test_a_companion_is_handed_over_in_a_trade():
    result = play("rally ned", "trade lili", "entrust ned")
    assert "entrust ned" in answer_to(result, "trade lili")
    assert "Ned follows Lili." in answer_to(result, "entrust ned")


def test_the_menu_tells_a_slow_drive_from_a_fast_one():
    result = play("enter muscle driver", "drive b")
    assert "drive b then stop, or drive on and attack" in words(answer_to(result, "enter muscle driver"))
    assert "drive c 88% to kill" in words(answer_to(result, "drive b"))
    assert "a slow drive, with no attack" in words(answer_to(result, "drive b"))


def test_sixes_are_typed_as_a_number():
    result = play("shoot b pistol", "1", "#1")
    assert "show 6? Type 0 to 1." in words(answer_to(result, "1"))
    assert "How many hit?" in answer_to(result, "#1")


def test_an_abomination_card_is_not_told_as_empty_while_its_boss_is_asked_for():
    played = answer_to(play("pass", "pass", "35"), "35")
    at_table = answer_to(run("table", "yard.toml", "--deck", "table", typing=["go", "35"]), "35")
    for shown in played, at_table:
        assert "Which Abomination" in shown
        assert "nothing" not in shown.partition("Which Abomination")[0]


def test_the_table_knows_brutes_rushes_and_health():
    typing = ["amy kills 1b c", "amy kills brutes c", "add abomination c", "go 7"]
    result = run("table", "yard.toml", "--deck", "table", typing=typing)
    assert "Amy kills 1 Brute" in answer_to(result, typing[0])
    assert "Amy kills 1 Brute" in answer_to(result, typing[1])
    assert "say which one: patient_0" in answer_to(result, typing[2])
    assert "c Place 3 Walkers. d The card is a rush." in words(answer_to(result, "go 7"))
    result = run("table", "yard.toml", "--rules", "wounds_to_die=1", typing=["lili dead"])
    assert "Lili dies" in words(answer_to(result, "lili dead"))


@pytest.mark.parametrize("preset", ["default", "rulebook", "second_edition"])
def test_every_preset_gives_a_second_edition_mission_its_own_rules(preset):
    assert game_arguments("yard.toml", rules=[preset, "ultrared=on"])["rules"] == z.Rules.second_edition(ultrared=True)


def test_a_first_edition_mission_can_take_the_second_editions_rules():
    assert game_arguments("downtown", rules=["second-edition"])["rules"] == z.Rules.second_edition()


def test_the_list_of_missions_gives_the_edition():
    listed = words(run("missions", columns=120).output)
    assert "Mission Edition Zones" in listed
    assert "edition 2" in listed


def test_an_odd_figure_is_steered_in_play_and_at_the_table(folder):
    (folder / "ring.toml").write_text(
        'edition = 2\nsurvivors = [{ name = "amy", zone = "se", hands = [] }]\n'
        'zombies = [{ zone = "nw", walker = 3 }]\n'
        '[board]\ngrid = """\nnw n ne\nw . e\nsw s se\n"""\n'
    )
    for command, typed in ("play", "pass"), ("table", "go"):
        result = run(command, "ring.toml", typing=[typed, "steer w"])
        assert "go from nw? (an odd figure of the split)" in words(answer_to(result, typed))
        assert "2 Walkers" in answer_to(result, "steer w")


def test_all_at_the_table_leaves_out_a_companion():
    said = words(answer_to(run("table", "lost_and_found", "--seed", "1", typing=["all b3"]), "all b3"))
    assert "Ned and Wanda are in b3" in said and "Lili 4V.D" in said
