"""Skills can be typed as the cards print them."""

import re
from pathlib import Path

import pytest

import zombicide as z
from zombicide.content.skills import SKILLS

PRINTED_SKILLS = {skill: title for skill in SKILLS if (title := z.Words().title(skill))[0] in "+12"}
STREET = {"start": "a", "board": {"grid": "a b"}}


def with_card(items=None, **card):
    return z.Mission.from_dict(STREET | {"content": {"survivors": {"cop": card}, "items": items or {}}})


@pytest.mark.parametrize(
    ("printed", "skill"),
    [
        *((printed, skill) for skill, printed in PRINTED_SKILLS.items()),
        ("+1 DIE : combat", "extra_die_combat"),
        ("+1 to dice roll Melee", "roll_bonus_melee"),
        ("1 reroll per turn", "reroll_per_turn"),
        ("Matching Set!", "matching_set"),
        ("Is that all you\u2019ve got?", "is_that_all_youve_got"),
    ],
)
def test_a_printed_skill_is_the_same_skill_at_every_level_and_in_a_team(printed, skill):
    def mission(text):
        card = with_card(blue=[text], yellow=text, orange=[text], red=[text])
        return card.replace(survivors=[{"name": "ann", "skills": [text]}])

    assert mission(printed) == mission(skill)
    assert mission(printed).content.survivors["cop"].red == mission(printed).survivors[0].skills == (skill,)


@pytest.mark.parametrize(
    ("printed", "item"),
    [
        ("Starts with a Pistol", "pistol"),
        ("Starts with an Ice Pick", "ice_pick"),
        ("Starts with the Evil Twins", "evil_twins"),
        ("Starts with Ma's Shotgun", "mas_shotgun"),
        ("Starts with A-Bomb", "a_bomb"),
        ("Starts with an A-Bomb", "a_bomb"),
    ],
)
def test_a_starting_item_may_take_an_article(printed, item):
    mission = with_card({"ice_pick": {}, "a_bomb": {}, "bomb": {}}, blue=[printed])
    assert mission.to_dict()["content"]["survivors"]["cop"]["blue"] == [f"starts_with_{item}"]


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        ({"red": ["Starts with a Pistol"]}, "works only at blue"),
        ({"orange": ["+1 Action", "extra_action"]}, "the same skill twice"),
        ({"blue": ["Starts with an Axe"]}, "unknown item 'axe'; choose from"),
        ({"blue": ["-1 Action"]}, "unknown skill '-1 Action'; choose from extra_action, .*, starts_with_ITEM"),
        ({"blue": ["+2 die: Combat"]}, "choose from"),
    ],
)
def test_a_printed_skill_is_checked_like_any_other(card, cause):
    with pytest.raises(z.MissionError, match=cause):
        with_card(**card)


def test_an_included_card_may_start_with_an_item_of_the_mission(tmp_path):
    (tmp_path / "cop.toml").write_text('survivors.cop.blue = ["Starts with a Baton", "+1 max Range"]')
    (tmp_path / "beat.toml").write_text(
        'include = ["cop.toml"]\nstart = "a"\nboard.grid = "a b"\ncontent.items.baton.melee.dice = 1'
    )
    assert z.Mission.load(tmp_path / "beat.toml").content.survivors["cop"].blue == ("starts_with_baton", "extra_range")


@pytest.mark.parametrize("answer", ["Learn +1 die: Ranged", {"kind": "learn", "skill": "+1 die: Ranged"}])
def test_a_skill_is_learned_by_its_printed_name(answer):
    game = z.Game(z.Mission.from_dict(STREET | {"survivors": [{"name": "doug", "xp": 19, "hands": []}]}))
    assert "unknown skill" in str(game.why_not("learn +1 die: Magic"))
    game.apply(answer)
    assert "extra_die_ranged" in game.view().survivors["doug"].skills


def test_the_manual_lists_the_printed_names():
    manual = (Path(__file__).parents[2] / "docs" / "zombicide-rules.rst").read_text(encoding="utf-8")
    assert dict(re.findall(r"^``(\w+)`` {2,}([+\d].*)$", manual, re.MULTILINE)) == PRINTED_SKILLS
