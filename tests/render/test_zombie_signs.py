"""Both pictures, for types of zombie that have no art of their own."""

# ruff: noqa: RUF001 (the map is drawn with the multiplication sign)

import re
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len

import zombicide as z
from zombicide import render
from zombicide.content import PACKS
from zombicide.render.zombie_signs import zombie_signs


def street(zombies, types=None, **keys):
    layout = {"start": "a", "zombies": [{"zone": "b"} | zombies], "board": {"grid": "a b"}}
    return z.Mission.from_dict(layout | {"content": {"zombies": types or {}}} | keys)


def captions(subject):
    return [node.text for node in ElementTree.fromstring(render.svg(subject)).findall(".//{*}text")]


@pytest.mark.parametrize("started", [False, True])
def test_each_type_has_its_count_and_a_line_of_the_legend(started):
    mission = street({"walker": 1, "toxic_fatty": 3, "hound": 7}, {"hound": {}}, packs=["toxic"])
    subject = z.Game(mission, seed=1) if started else mission
    text = render.text(subject)
    assert re.findall(r"\w+×\d+", text) == ["W×1", "HO×7", "TF×3"]
    assert "W Walker  HO Hound  TF Toxic Fatty" in text
    assert "|HO|7|TF|3|" in "|".join(captions(subject))
    assert "|HO|Hound|TF|Toxic Fatty" in "|".join(captions(subject))
    assert "b: 1 Walker, 7 Hounds, 3 Toxic Fatties" in render.svg(subject)


@pytest.mark.parametrize(("count", "shown"), [(1, False), (3, True)])
def test_only_several_abominations_are_counted(count, shown):
    assert (str(count) in captions(street({"abomination": count}, supply={"abomination": 3}))) == shown


def test_a_type_borrows_the_nearest_figure_and_a_family_shares_a_color():
    types = {"bog_imp": {"speed": 2}, "bog_ogre": {"min_damage": 2}, "titan": {"min_damage": 7}, "husk": {}}
    signs = zombie_signs(street({"husk": 1}, types))
    assert [signs[name].figure for name in types] == ["runner", "fatty", "abomination", "walker"]
    assert signs["bog_imp"].hue == signs["bog_ogre"].hue != signs["titan"].hue


@pytest.mark.parametrize(
    "names",
    [
        [f"type_{number}" for number in range(20)],
        ["w" * length for length in (*range(1, 20), 64)],
        ["尸" * length for length in (*range(1, 20), 64)],
        ["毒行尸", "毒跑尸", "🧟", "🧟🧟", "ß", "ßß", "<b>", "&", "q\u0323\u0307", "7", "a", "f", "r"],
    ],
)
def test_any_names_get_short_marks_that_differ(names):
    mission = street(dict.fromkeys(names, 1), {name: {} for name in names})
    marks = [sign.abbreviation for sign in zombie_signs(mission).values()]
    assert len(set(marks)) == len(marks) == len(names) + 4
    assert {cell_len(mark) for mark in marks} <= {1, 2}
    assert set(marks[4:]) <= set(captions(mission))
    text = render.text(mission, width=40)
    assert set(re.findall(r"([^\s·│]+)×1", text)) == set(marks[4:])
    assert len({cell_len(line) for line in text.splitlines() if line[0] in "┌│└"}) == 1
    assert max(map(cell_len, text.splitlines())) <= 40


def test_a_zone_too_small_for_its_types_is_spelt_out_below():
    town = z.Mission.load("downtown").replace(packs=PACKS)
    town = town.replace(zombies=[{"zone": "4B.B"} | dict.fromkeys(town.supply, 1)])
    words = captions(town)
    sentence = " ".join(words).partition("All the zombies in 4B.B: ")[2]
    assert all(f"1 {z.Words().title(name)}" in sentence for name in town.supply)
    # A mark that is on the map comes a second time in the legend. The three other Abominations keep their places.
    assert [words.count(mark) for mark in ("TA", "BA", "AB", "TW")] == [2, 2, 2, 1]
    assert sum(word.startswith("+") for word in words) == 1


def test_several_wounds_are_counted():
    amy = {"name": "amy", "hands": ["wounded", "wounded"]}
    mission = street({"walker": 1}, survivors=[amy], rules={"wounds_to_die": 3})
    for subject in mission, z.Game(mission):
        assert "@Amy!! " in render.text(subject)
        assert "Amy (2 wounds)" in captions(subject)
