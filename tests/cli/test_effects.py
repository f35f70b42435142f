"""``play``, ``replay`` and ``show`` with stories, cards in zones, edits and a table's cards."""

from pathlib import Path

import pytest
from support.terminal import STREET, answer_to, run, words

import zombicide as z

SAVE = "zombicide-street.json"
ADDED = """
lying = [{ zone = "a", items = ["rice"] }]
recruits = ["ned", "doug"]
triggers = [
  { when = { kind = "round", number = 1 }, effects = [{ kind = "tell", text = "[b]Go[/b]\\n\\n> :fire:" }] },
  { when = { kind = "zone_entered", zone = "b" }, effects = [{ kind = "recruit", random = true }] },
]
[board]"""


@pytest.fixture(autouse=True)
def story(folder):
    (folder / "story.toml").write_text(STREET.replace("[board]", ADDED))


def test_a_story_is_framed_and_stays_text():
    for result in (run("play", "story.toml"), run("replay", SAVE)):
        assert "│ [b]Go[/b] │\n│           │\n│ > :fire:  │" in result.stdout


def test_cards_are_picked_up_and_dropped():
    assert "Cards in a: Rice" in run("show", "story.toml").stdout
    result = run("play", "story.toml", typing=["pickup"])
    assert "Amy picks up the Rice." in answer_to(result, "pickup")
    assert "rice" in z.Game.load(SAVE).view().survivors["amy"].reserve


def test_the_table_says_who_joins():
    result = run("play", "story.toml", "--dice", "table", typing=["move b", "doug"])
    assert "Who joins the team?" in answer_to(result, "move b")
    assert z.Game.load(SAVE).view().survivors["doug"].zone == "b"


def test_any_card_of_the_box_is_typed_without_a_menu():
    result = run("play", "tutorial", "--dice", "table", typing=["pistl", "actions", "Ma's Shotgun"])
    assert "draw chainsaw" not in result.stdout.split("\n> ")[0]
    assert "did you mean 'pistol'" in answer_to(result, "pistl")
    assert "draw chainsaw" in answer_to(result, "actions")
    amy = z.Game.load("zombicide-tutorial.json").view().survivors["amy"]
    assert amy.hands + amy.reserve == ("mas_shotgun",)


def test_the_card_game_has_no_table_dice():
    result = run("play", "eaten", "--dice", "table")
    assert result.exit_code == 2
    assert "use --dice manual" in result.stderr


def test_a_save_with_an_edit_is_told_and_undone():
    game = z.Game("street.toml", seed=1)
    game.edit({"kind": "gain_xp", "xp": 3}, {"kind": "tell", "text": "Well done."})
    game.save(SAVE)
    assert "The position is edited." in words(run("replay", SAVE).stdout)
    assert "│ Well done. │" in run("play", SAVE, typing=["undo"]).stdout
    assert z.Game.loads(Path(SAVE).read_text()).view().survivors["amy"].xp == 0
