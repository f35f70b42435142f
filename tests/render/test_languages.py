"""Both pictures of the board, in another language and with printed names."""

import re
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len

import zombicide as z
from zombicide import render
from zombicide.render.lettering import wrapped

#: Whatever is the mission's own is in Chinese or is a number, so any English in a picture is the library's.
CORNER = {
    "name": "Corner",
    "exits": ["1"],
    "zombie_exits": ["2"],
    "survivors": [{"name": "小明", "zone": "1", "hands": ["wounded"], "car": "货车", "seat": "driver"}],
    "cars": [{"name": "货车", "kind": "police", "zone": "1", "drivable": True, "noise": 2}],
    "zombies": [{"zone": "3", "walker": 2}],
    "noise": [{"zone": "2", "tokens": 2}],
    "objectives": [{"zone": "4", "color": "blue"}, {"zone": "2"}],
    "doors": [{"between": ["1", "4"], "locked_by": "blue"}, {"between": ["2", "5"]}, {"between": ["3", "4"]}],
    "spawns": [{"zone": "3"}, {"zone": "2", "active": False}],
    "lying": [{"zone": "5", "items": ["gadget", "gadget"]}],
    "zone_decks": [{"zones": ["5"], "equipment": {"gadget": 1}, "zombie": [1]}],
    "content": {"items": {"gadget": {"title": "小玩意"}}},
    "board": {"grid": "1 2 3\n4 5 .", "rooms": ["4", "5"], "passages": [["3", "4"]]},
}


def svg_text(subject, **options):
    return "\n".join(ElementTree.fromstring(render.svg(subject, **options)).itertext())


@pytest.mark.parametrize("subject", [lambda mission: mission, z.Game])
def test_no_english_is_left(chinese, subject):
    shown = subject(z.Mission.from_dict(CORNER))
    picture = svg_text(shown, language=chinese, sight="1", routes=True)
    for words in picture, render.text(shown, language=chinese):
        assert all(each in words for each in ("街角", "行尸", "蓝色", "小玩意"))
        assert set(re.findall("[A-Za-z]{2,}", words)) <= {"Police", "Car"}  # a name that this catalogue lacks


@pytest.mark.parametrize("width", [20, 33, 80])
def test_the_map_stays_aligned(chinese, width):
    lines = render.text(z.Game("getaway", seed=1), language=chinese, width=width).splitlines()
    assert max(map(cell_len, lines)) <= width
    if width == 80:
        assert len({cell_len(line) for line in lines if line[0] in "┌│├└"}) == 1


def test_a_long_sentence_without_spaces_is_wrapped_and_not_cut():
    items = {f"item{number}": {"title": f"{'长' * 60}{number}"} for number in range(3)}
    mission = z.Mission.from_dict(
        {"start": "a", "board": {"grid": "a"}, "content": {"items": items}, "lying": [{"zone": "a", "items": [*items]}]}
    )
    picture = ElementTree.fromstring(render.svg(mission))
    lines = [node for node in picture.findall(".//{*}text") if "长" in node.text]
    assert sum(node.text.count("长") for node in lines) == 180
    assert all(node.text.count("长") * float(node.get("font-size")) < float(picture.get("width")) for node in lines)


def test_no_line_begins_with_closing_punctuation():
    assert wrapped("一二三。四五 and six", 6) == ["一二", "三。四", "五 and", "six"]


@pytest.mark.parametrize("draw", [svg_text, render.text])
@pytest.mark.parametrize("language", ["en", z.Words()])
def test_a_missions_own_titles_are_printed_as_text(draw, language):
    types = {"hound": {"title": "<b>Hell\n{hound}"}}
    data = {"start": "a", "board": {"grid": "a b"}, "zombies": [{"zone": "b", "hound": 1}]}
    assert "<b>Hell {hound}" in draw(z.Mission.from_dict(data | {"content": {"zombies": types}}), language=language)


@pytest.mark.parametrize("draw", [render.svg, render.text])
@pytest.mark.parametrize("language", ["klingon", None, 3, "missing.po"])
def test_a_bad_language_is_refused(draw, language):
    with pytest.raises(z.ZombicideError, match=r"language|missing\.po"):
        draw(z.Mission.load("tutorial"), language=language)
