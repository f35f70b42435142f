"""``zombicide simulate``, as a user runs it."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import zombicide as z
from zombicide._cli import main
from zombicide.ai import simulate

RANDOM = "--agent random --seed 3"


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line):
    return CliRunner().invoke(main, ["simulate", *line.split()])


def test_the_options_reach_the_report():
    result = run(f"downtown {RANDOM} --games 30 --players 2 --survivors ned,amy --rules rulebook --max-rounds 4 --json")
    team = {"players": 2, "survivors": ["ned", "amy"], "rules": z.Rules.rulebook()}
    assert (
        json.loads(result.stdout)
        == simulate("downtown", games=30, agent="random", seed=3, max_rounds=4, **team).to_dict()
    )
    assert (result.exit_code, result.stderr) == (0, "")


def test_one_run_writes_every_form():
    result = run(f"tutorial {RANDOM} --games 30 --csv games.csv --html page.html --save-losses lost --max-saves 2")
    report = simulate("tutorial", games=30, agent="random", seed=3)
    assert result.stdout == f"{report}\n\nLost games saved in lost: 2 of {report.losses}\n"
    assert Path("page.html").read_text("utf-8") == report.to_html()
    assert Path("games.csv").read_text() == run(f"tutorial {RANDOM} --games 30 --csv -").stdout
    assert run(f"tutorial {RANDOM} --games 30 --html -").stdout == report.to_html()
    assert len(os.listdir("lost")) == 2


def test_a_list_of_agents_sets_the_seats():
    report = json.loads(run("eaten --agent random,heuristic,mcts --budget 3 --games 2 --max-rounds 5 --json").stdout)
    assert (report["game"], report["agents"]) == ("eaten", ["random", "heuristic", "mcts(budget=3)"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--games 0", "--games"),
        ("--agent genius", "unknown agent 'genius'"),
        ("--agent random,random --players 3", "2 agents for 3 seats"),
        ("--jobs 99999", "jobs must be"),
        ("--csv missing/games.csv", "cannot write"),
        ("--html missing/page.html", "cannot write"),
        ("--html=", "cannot write"),
        ("--html .", "is a directory"),
        ("--csv mission.toml", "already an input"),
        ("--csv out --html out", "already the file of --csv"),
        ("--json --csv -", "standard output"),
        ("--save-losses mission.toml", "is a file"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(options, cause):
    text = 'start = "a"\nboard.grid = "a b"\n'
    Path("mission.toml").write_text(text)
    result = run(f"mission.toml {options}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
    assert {file.name: file.read_text() for file in Path().iterdir()} == {"mission.toml": text}


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_a_terminal_sees_progress_and_ctrl_c_reports_the_games_finished():
    screen, terminal = os.openpty()
    line = f"simulate tutorial {RANDOM} --games 1000000000 --json --csv games.csv --jobs 2".split()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1", "COLUMNS": "100"}
    with subprocess.Popen(
        [sys.executable, "-m", "zombicide", *line], stdout=subprocess.PIPE, stderr=terminal, env=environment
    ) as process:
        os.close(terminal)
        try:
            shown = b""
            while not re.search(rb"[1-9]\d*/1000000000", shown):
                shown += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            report = json.loads(process.communicate(timeout=60)[0])
        finally:
            process.kill()
            os.close(screen)
    assert process.returncode == 130
    assert report["interrupted"]
    assert 0 < report["games"] == len(Path("games.csv").read_text().splitlines()) - 1
