"""A full disk or a broken stream costs nothing but what had to go there."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import zombicide as z
from zombicide.ai import simulate

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a limit on file sizes")

SIMULATE = "simulate tutorial --agent random --seed 3 --games 300 --max-saves 2"
FILES = "--csv games.csv --html page.html --save-losses lost"


@pytest.fixture(scope="module")
def report():
    return simulate("tutorial", agent="random", seed=3, games=300)


def shell(line, *, max_bytes=None, stdout=subprocess.PIPE):
    def fill_disk():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (max_bytes, max_bytes))

    return subprocess.run(
        f"exec {shlex.quote(sys.executable)} -B -m zombicide {line}",
        shell=True, check=False, text=True, timeout=60, preexec_fn=fill_disk if max_bytes else None,
        stdin=subprocess.DEVNULL, stdout=stdout, stderr=subprocess.PIPE,
    )  # fmt: skip


@pytest.fixture
def pipe_without_reader():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def assert_all_written(report):
    assert len(Path("games.csv").read_text().splitlines()) == 301
    assert Path("page.html").read_text("utf-8") == report.to_html()
    assert len(os.listdir("lost")) == 2


def test_a_full_disk_spares_the_old_picture():
    Path("map.svg").write_text("old")
    result = shell("show downtown --svg map.svg", max_bytes=200)
    assert (result.returncode, result.stderr) == (2, "Error: map.svg: File too large\n")
    assert (Path("map.svg").read_text(), sorted(os.listdir())) == ("old", ["map.svg", "street.toml"])


def test_a_full_disk_leaves_the_report_and_no_stump(report):
    Path("games.csv").write_text("old")
    result = shell(f"{SIMULATE} {FILES}", max_bytes=200)
    assert (result.returncode, result.stdout) == (2, f"{report}\n")
    table, saves, page = sorted(result.stderr.splitlines())
    assert (table, page) == ("Error: games.csv: File too large", "Error: page.html: File too large")
    assert saves.startswith("Error: lost/game-")
    assert saves.endswith("2 lost games could not be saved")
    assert sorted(map(str, Path().rglob("*"))) == ["games.csv", "lost", "street.toml"]
    assert Path("games.csv").read_text() == "old"


def test_a_failed_table_costs_no_other_file(report):
    result = shell(f"{SIMULATE} {FILES} --csv /dev/full --json")
    assert (result.returncode, result.stderr) == (2, "Error: /dev/full: No space left on device\n")
    assert json.loads(result.stdout) == report.to_dict()
    assert (Path("page.html").read_text("utf-8"), len(os.listdir("lost"))) == (report.to_html(), 2)


@pytest.mark.parametrize("redirection", [">&-", ">/dev/full"])
def test_without_a_standard_output_the_report_goes_to_the_standard_error(report, redirection):
    result = shell(f"{SIMULATE} {FILES} {redirection}")
    assert result.returncode == 2
    assert result.stderr.startswith(f"{report}\nError: the standard output: ")
    assert_all_written(report)


@pytest.mark.parametrize(("redirection", "status"), [("2>&-", 0), ("2>/dev/full", 0), (">&- 2>&- <&-", 2)])
def test_the_standard_error_is_not_needed(report, redirection, status):
    result = shell(f"{SIMULATE} {FILES} {redirection}")
    assert (result.returncode, str(report) in result.stdout) == (status, status == 0)
    assert_all_written(report)


def test_a_reader_who_leaves_costs_no_file(report, pipe_without_reader):
    result = shell(f"{SIMULATE} {FILES} --csv -", stdout=pipe_without_reader)
    assert (result.returncode, result.stderr) == (1, "")
    assert (Path("page.html").read_text("utf-8"), len(os.listdir("lost"))) == (report.to_html(), 2)


def test_with_no_other_file_the_games_stop_when_the_reader_leaves(pipe_without_reader):
    result = shell(f"{SIMULATE} --games 1000000000000 --csv -", stdout=pipe_without_reader)
    assert (result.returncode, result.stderr) == (1, "")


def test_dev_stdout_shares_a_redirected_file_with_the_report(report):
    assert shell(f"{SIMULATE} --html /dev/stdout >all.txt").returncode == 0
    assert Path("all.txt").read_text("utf-8") == f"{report}\n{report.to_html()}"
    assert shell(f"{SIMULATE} --csv /dev/stdout >all.txt").returncode == 0
    assert len(Path("all.txt").read_text("utf-8").removesuffix(f"{report}\n").splitlines()) == 301


@pytest.mark.parametrize("line", ["missions >/dev/full", "show tutorial --svg - >&-", "--help >/dev/full"])
def test_any_command_names_a_failed_standard_output(line):
    result = shell(line)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert result.stderr.startswith("Error: the standard output: ")


def test_a_game_that_cannot_be_shown_is_saved():
    result = shell("play street.toml >&-")
    assert result.returncode == 2
    assert "Saved to zombicide-street.json" in result.stderr
    assert z.Game.load("zombicide-street.json").revision == 0
