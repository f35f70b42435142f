"""No command replaces a file of another sort, whatever its name."""

import json
import os
from pathlib import Path

import pytest
from support.terminal import STREET, run

import zombicide as z
from zombicide import ai

SIMULATE = "simulate tutorial --games 2 --agent random --seed 1"
COMMANDS = {
    ".csv": f"{SIMULATE} --csv",
    ".html": f"{SIMULATE} --html",
    ".svg": "show tutorial --svg",
    ".toml": "generate --seed 1 --tiles 2x1 --force -o",
}
SAVE = z.Game("tutorial", seed=1).dumps()
OTHERS = {
    "save": SAVE.encode(),
    "damaged save": SAVE[:200].encode(),
    "long save in UTF-16": json.dumps({"log": "x" * 2**20, **json.loads(SAVE)}).encode("utf-16"),
    "content": b"[items.zapper]\ndeck = 1",
    "cards": b"keep_standard = true",
    "other TOML": b"[project]\nname = 'mine'",
    "archive": b"PK\x03\x04\x14\x00\x00\x00\x08\x00",
}


def write(suffix, name):
    return run(*COMMANDS[suffix].split(), name)


def assert_spared(suffix, name):
    before = Path(name).read_bytes()
    result = write(suffix, name)
    assert (result.exit_code, result.stdout, Path(name).read_bytes()) == (2, "", before)
    assert f"{name} is there already" in result.stderr


@pytest.mark.parametrize("suffix", COMMANDS)
@pytest.mark.parametrize("other", OTHERS)
def test_what_users_keep_is_spared_under_any_name(suffix, other):
    for name in "mine.json", f"mine{suffix}":
        Path(name).write_bytes(OTHERS[other])
        assert_spared(suffix, name)


@pytest.mark.parametrize("first", COMMANDS)
@pytest.mark.parametrize("second", COMMANDS)
def test_an_output_replaces_only_its_own_sort(first, second):
    for name in "out", f"out{second}":
        assert write(first, name).exit_code == 0
        if first == second:
            assert write(second, name).exit_code == 0
        else:
            assert_spared(second, name)


@pytest.mark.parametrize("suffix", COMMANDS)
def test_other_text_goes_by_its_name_and_an_empty_file_is_free(suffix):
    for name in "notes.txt", f"old{suffix.upper()}":
        Path(name).write_text("a;b\n1;2\n")
    Path("empty").touch()
    assert_spared(suffix, "notes.txt")
    assert write(suffix, f"old{suffix.upper()}").exit_code == write(suffix, "empty").exit_code == 0
    if os.name != "nt":
        Path(f"link{suffix}").symlink_to("notes.txt")
        assert_spared(suffix, f"link{suffix}")


def test_a_folder_of_missions_is_checked_before_any_is_written():
    Path("generated_2.toml").write_text(SAVE)
    result = run("generate", "--seed", 1, "--count", 2, "-o", ".", "--force")
    assert "holds a saved game, not a mission" in result.stderr
    assert not Path("generated_1.toml").exists()


def test_a_simulation_in_python_spares_them_too():
    games = {"mission": "tutorial", "games": 20, "agent": "random", "seed": 3, "max_saves": 1}
    with pytest.raises(z.ZombicideError, match="holds a mission, not a CSV table"):
        ai.simulate(**games, csv="street.toml")
    for _ in range(2):
        assert not ai.simulate(**games, save_losses="lost").output_errors
    (lost,) = Path("lost").iterdir()
    lost.write_text(STREET)
    with pytest.warns(UserWarning, match="holds a mission, not a saved game"):
        ai.simulate(**games, save_losses="lost")
    assert lost.read_text() == Path("street.toml").read_text() == STREET


def test_a_comparisons_rows_are_a_table_under_any_name():
    assert run("compare", "tutorial", "--games", 2, "--agent", "random,heuristic", "--csv", "rows.svg").exit_code == 0
    assert_spared(".svg", "rows.svg")


def test_simulations_with_one_seed_share_a_folder_of_losses():
    for mission in "downtown", "big_w", "big_w":
        ai.simulate(mission, games=2, agent="random", seed=1, save_losses="lost")
    names = sorted(z.Game.load(file).mission.name for file in Path("lost").iterdir())
    assert names == ["Big W", "Big W", "Downtown", "Downtown"]
