"""The map for terminals."""

# ruff: noqa: RUF001 (the map is drawn with the multiplication sign)

import random
import re
import subprocess
import sys

import pytest
from rich.cells import cell_len
from support.random_missions import random_mission

import zombicide as z
from zombicide import render


def widest(text):
    return max(map(cell_len, text.splitlines()))


def map_lines(text):
    return [line for line in text.splitlines() if line[0] in "┌│├└"]


def test_a_small_map():
    mission = z.Mission.from_dict(
        {
            "name": "Corner",
            "survivors": [{"name": "amy", "zone": "a", "hands": ["wounded"]}],
            "zombies": [{"zone": "c", "walker": 2, "runner": 1}],
            "objectives": [{"zone": "safe", "color": "blue"}],
            "doors": [
                {"between": ["a", "shop"], "open": True},
                {"between": ["c", "safe"], "locked_by": "blue"},
                {"between": ["hall", "safe"]},
            ],
            "board": {
                "grid": "a b c\nshop hall safe",
                "rooms": ["shop", "hall", "safe"],
                "openings": [["shop", "hall"]],
            },
        }
    )
    assert render.text(mission, width=40).splitlines() == [
        "Corner",
        "┌──────────────────────────────────────┐",
        "│ a @Amy!    · b          · c W×2 R×1  │",
        "├─────///────┬────────────┬─────###────┤",
        "│ shop       · hall       █ safe ★blue │",
        "└────────────┴────────────┴────────────┘",
        "W Walker  R Runner  @ survivor",
        "! wounded  ★ objective  · open way",
        "/ open door  █ closed door",
        "# locked (blue): c to safe",
    ]


@pytest.mark.parametrize("width", [100, 80, 60])
def test_a_crowded_downtown_fits_in_one_piece(width):
    names = ["amy", "doug", "josh", "ned", "phil", "wanda", "anna", "al", "小明", "小红", "bo", "m" * 64]
    mission = z.Mission.load("downtown").replace(
        survivors=[{"name": name, "zone": "4B.B"} for name in names],
        zombies=[{"zone": "a1", "walker": 31, "runner": 12, "fatty": 7, "abomination": 1}],
    )
    text = render.text(z.Game(mission), width=width)
    assert widest(text) <= width
    assert len(set(map(cell_len, map_lines(text)))) == 1
    assert "further east" not in text
    words = set(re.findall(r"[\w.×]+", "\n".join(map_lines(text))))
    assert words >= {*mission.board.zones, "W×31", "R×12", "F×7", "A×1", "Am", "Wa", "An", "小", "红", "Mm"}
    assert "红 小红" in text


@pytest.mark.parametrize(
    "name", ["商店", "cafe\u0301", "q\u0323\u0307", "\u0301x", "한국", "🧟", "很长" * 32, "x" * 64]
)
def test_walls_line_up_in_any_script(name):
    mission = z.Mission.from_dict({"start": name, "board": {"grid": f"a {name} b\nc d e", "rooms": [name]}})
    lines = map_lines(render.text(mission))
    assert len(lines) >= 5
    assert len(set(map(cell_len, lines))) == 1


EMOJI = ["👨\u200d👩\u200d👧", "❤\ufe0f", "1\ufe0f\u20e3", "🇫🇷", "👍🏽", "🧟\u200d♀\ufe0f", "🏳\ufe0f\u200d🌈"]


@pytest.mark.parametrize("emoji", EMOJI)
@pytest.mark.parametrize("times", [1, 11])
@pytest.mark.parametrize("width", [20, 43, 100])
def test_an_emoji_takes_two_columns_and_is_never_split(emoji, times, width):
    def drawn(sign):
        name = f"x{sign * times}"
        data = {"name": name, "board": {"grid": f"a {name} b\nc d e"}, "survivors": [{"name": name, "zone": name}]}
        return render.text(z.Mission.from_dict(data), width=width)

    assert drawn(emoji).replace(emoji, "街") == drawn("街")


@pytest.mark.parametrize("name", ["x\u200d", "\u200dx", "\u200d", "\ufe0fx", "🏽x", "🇫", "🇫🇷🇩", "क्\u200dषा"])
def test_walls_line_up_around_parts_of_emoji(name):
    mission = z.Mission.from_dict({"start": "a", "board": {"grid": f"a {name} b\nc d e", "rooms": [name]}})
    assert len(set(map(cell_len, map_lines(render.text(mission))))) == 1


@pytest.mark.parametrize("width", [0, 20, 21, 33, 100])
@pytest.mark.parametrize("prefix", ["z", "街"])
def test_a_map_that_is_too_wide_comes_in_strips(width, prefix):
    names = [f"{prefix}{number}" for number in range(60)]
    mission = z.Mission.from_dict({"start": names[0], "board": {"grid": " ".join(names) + "\n" + "long " * 60}})
    text = render.text(mission, width=width)
    assert widest(text) <= max(width, 20)
    assert re.findall(rf"{prefix}\d+", text) == names


@pytest.mark.parametrize("seed", range(40))
def test_random_maps_fit_and_color_changes_no_letter(seed):
    rng = random.Random(seed)
    game = z.Game(z.Mission.from_dict(random_mission(rng)), seed=seed)
    width = rng.choice([20, 31, 50, 80, 100])
    plain, colored = render.text(game, width=width), render.text(game, width=width, color=True)
    assert widest(plain) <= width
    assert "\x1b" in colored
    assert re.sub("\x1b\\[[0-9;]+m", "", colored) == plain
    if width >= 50:
        assert set(re.findall(r"z\d+", plain)) == set(game.mission.board.zones)
        walkers = [zone.zombies["walker"] for zone in game.view().zones.values()]
        assert sorted(map(int, re.findall(r"W×(\d+)", plain))) == sorted(filter(None, walkers))


@pytest.mark.parametrize("name", z.mission_names())
def test_a_shipped_board_fits_a_small_terminal_with_every_zone_and_door(name):
    mission = z.Mission.load(name)
    lines = render.text(mission, width=80).splitlines()
    rows = [line for line in lines if line[0] in "┌│├└░"]
    assert len(rows) <= 23
    assert set(re.findall(r"[\w.]+", "\n".join(rows))) >= set(mission.board.zones)
    doors = re.findall(r"(?<!≡)(?:█+|#+|/+)", "\n".join(rows))
    assert len(doors) == sum(
        not any({*door} == {*way} for way in mission.board.passages) for door in mission.board.doors
    )


def test_a_thin_wall_between_two_rooms_keeps_both_its_sides():
    tile = {"rooms": {"A": [[0, 0, 100, 49]], "B": [[0, 50, 100, 100]]}}
    mission = z.Mission.from_dict({"start": "t.A", "content": {"tiles": {"t": tile}}, "board": {"tiles": "t"}})
    assert [line[0] for line in map_lines(render.text(mission))] == list("┌│└┌│└")


def test_a_car_whose_printed_name_is_too_long_is_explained():
    text = render.text(z.Mission.load("downtown"), width=80)
    assert text.count("[police]") == 2
    assert "[police] Police Car" in text


def test_the_board_looks_the_same_from_every_seat():
    game = z.Game("downtown", players=2, seed=1)
    assert render.text(game, player=1) == render.text(game)
    for subject, player in (game, 2), (game.mission, 0):
        with pytest.raises(z.ZombicideError, match="player"):
            render.text(subject, player=player)


def test_a_title_keeps_to_its_line():
    mission = z.Mission.from_dict({"name": "Two\nlines\there", "start": "a", "board": {"grid": "a"}})
    assert render.text(mission).splitlines()[0] == "Two lines here"


@pytest.mark.parametrize("width", [-1, 80.5, "80", None])
def test_a_bad_width_is_refused(width):
    with pytest.raises(z.ZombicideError, match="width"):
        render.text(z.Mission.load("downtown"), width=width)


def test_drawing_loads_no_terminal_library():
    code = "import sys, zombicide as z; from zombicide import render; render.text(z.Game('downtown'), color=True); "
    subprocess.run([sys.executable, "-c", code + "assert not {'rich', 'click'} & set(sys.modules)"], check=True)


def test_a_chinese_picture_loads_no_heavy_package():
    code = "import sys, zombicide as z; from zombicide import render; render.svg(z.Game('getaway'), language='zh'); "
    subprocess.run(
        [sys.executable, "-c", code + "assert not {'rich', 'click', 'numpy'} & set(sys.modules)"], check=True
    )
