"""The tiles in the SVG picture, and in ``zombicide show``."""

import re
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import zombicide as z
from zombicide import render
from zombicide._cli import main

TURNED = {"start": "2B.A", "board": {"tiles": "2B 2B:90 .\n2B:180 . 5D:270"}}


def show(*arguments):
    return CliRunner().invoke(main, ["show", *map(str, arguments)])


def numbers(text):
    return [float(each) for each in re.findall(r"-?[\d.]+", text)]


def test_each_tile_has_its_border_and_its_label_where_it_lies():
    picture = ElementTree.fromstring(render.svg(z.Mission.from_dict(TURNED), tiles=True))
    borders = [node for node in picture.iter() if node.get("class") == "tile"]
    side = 2 * numbers(borders[0].get("transform"))[0]
    places = [(node.get("data-face"), *numbers(node.get("transform"))) for node in borders]
    expected = [("2B", 0, 0, 0), ("2B", 1, 0, 90), ("2B", 0, 1, 180), ("5D", 2, 1, 270)]
    assert [(face, x // side, y // side, turn) for face, x, y, turn in places] == expected
    labels = {node.findtext("{*}text"): node for node in picture.iter() if node.find("{*}g/{*}path") is not None}
    for face, column, row, turn in expected:
        label = labels[f"{face} · {turn}°" if turn else face]
        x, y, _ = numbers(label.get("transform"))
        assert (x // side, y // side) == (column, row)
        assert label.find("{*}g/{*}path").get("transform") == f"rotate({turn})"


def test_tiles_show_only_if_they_are_asked_for_and_there_are_any():
    grid = z.Mission.from_dict({"start": "a", "board": {"grid": "a b"}})
    assert render.svg(grid, tiles=True) == render.svg(grid)
    assert "tile" not in render.svg(z.Mission.from_dict(TURNED)).replace("title", "")


def test_show_draws_and_lists_the_tiles(tmp_path, chinese):
    mission = z.Mission.from_dict(TURNED)
    (file := tmp_path / "turned.toml").write_text(mission.dumps(), encoding="utf-8")
    (game := z.Game(mission, seed=1)).save(save := tmp_path / "game.json")
    for path, subject in (file, mission), (save, game):
        picture = show(path, "--tiles", "--language", chinese, "--svg", "-").stdout
        assert picture.strip() == render.svg(subject, tiles=True, language=chinese)
        text = show(path, "--tiles", "--language", chinese).stdout
        assert "汉字" in text
        assert "\n  2B      2B:90  .\n  2B:180  .      5D:270\n" in text
        assert "2B:90" not in show(path).stdout


@pytest.mark.parametrize("options", [["--tiles"], ["--svg", "-"]])
def test_the_card_game_has_neither_tiles_nor_a_picture(tmp_path, options):
    z.eaten.Game(seed=1).save(save := tmp_path / "cards.json")
    assert "Horde" in show(save).stdout
    assert f"leave out {options[0]}" in show(save, *options).stderr
