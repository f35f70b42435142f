"""``zombicide generate``."""

import re

import pytest
from support.terminal import STREET, run

import zombicide as z
from zombicide import ai
from zombicide.ai import tuning
from zombicide.missions import generate


def test_it_adds_special_rules():
    result = run("generate", "--seed", 5, "--special-rules", 3)
    assert (result.exit_code, result.stdout) == (0, generate(5, special_rules=3).dumps())
    assert generate(5, special_rules=3) != generate(5)


def test_it_prints_the_mission_of_its_options():
    result = run("generate", "--seed", 5, "--tiles", "2x1", "--pack", "dogs,toxic")
    assert (result.exit_code, result.stdout) == (0, generate(5, (2, 1), ["toxic", "dogs"]).dumps())


def test_without_a_seed_the_name_says_which_was_drawn():
    mission = z.Mission.loads(run("generate").stdout)
    assert mission == generate(int(mission.name.split()[-1]))


def test_a_count_fills_a_folder_with_missions_that_pass_the_check(folder):
    assert run("generate", "--seed", 9, "--count", 3, "-o", "new/set").exit_code == 0
    files = [folder / "new" / "set" / f"generated_{seed}.toml" for seed in (9, 10, 11)]
    assert [z.Mission.load(file) for file in files] == [generate(9), generate(10), generate(11)]
    assert run("check", "--strict", *files).exit_code == 0


def test_only_force_overwrites(folder):
    (folder / "generated_2.toml").write_text(STREET)
    for arguments in ("-o", "generated_2.toml"), ("-o", ".", "--count", 2):
        result = run("generate", "--seed", 1, *arguments)
        assert result.exit_code == 2 and "is there already" in result.stderr
    assert (folder / "generated_2.toml").read_text() == STREET and not (folder / "generated_1.toml").exists()
    assert run("generate", "--seed", 1, "-o", "generated_2.toml", "--force").exit_code == 0
    assert z.Mission.load("generated_2.toml") == generate(1)


@pytest.mark.parametrize(("text", "target"), [("0.25", 0.25), ("75%", 0.75)])
def test_tuning_reports_a_rate_that_a_simulation_repeats(text, target):
    result = run("generate", "--seed", 6, "--tiles", "2x1", "--win-rate", text, "--games", 400, "--players", 2)
    mission = z.Mission.loads(result.stdout)
    rate = ai.simulate(mission, games=400, seed=6, players=2).win_rate
    assert "was reached. With 2 players" in result.stderr and f"won {rate:.1%} of 400 games" in result.stderr
    assert abs(rate - target) <= 0.05
    assert (mission.name, mission.warnings) == ("Generated 6, tuned", ())


def test_tuning_never_plays_the_games_of_its_report(monkeypatch):
    played = []

    def simulate(mission, *, start, games, **options):
        played.append(set(range(start, start + games)))
        return ai.simulate(mission, start=start, games=games, **options)

    monkeypatch.setattr(tuning, "simulate", simulate)
    report = tuning.tune(generate(4, (2, 1)), 0.25, seed=4, games=20).report
    *searched, reported = played
    assert reported == set(range(report.start, report.start + 20))
    assert len(searched) > 1 and all(map(reported.isdisjoint, searched))


def test_a_target_out_of_reach_is_said_plainly():
    result = run("generate", "--seed", 5, "--win-rate", 1, "--agent", "random", "--games", 5)
    assert result.exit_code == 0 and re.search(r"100.0% was NOT reached.*random won \d+\.\d%", result.stderr)
    assert z.Mission.loads(result.stdout).warnings == ()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--tiles 3", "should read COLUMNSxROWS"),
        ("--tiles 0x2", "1 or more each"),
        ("--tiles 9x9 --count 2 -o new", "the limit is 64"),
        ("--pack cats", "unknown pack 'cats'"),
        ("--count 2", "needs a folder"),
        ("--count 2 -o street.toml", "needs a folder"),
        ("-o .", "is a folder"),
        ("-o nowhere/a.toml", "there is no folder nowhere"),
        ("--games 10", "--games is for tuning"),
        ("--win-rate 60", "from 0 to 1"),
        ("--win-rate nan", "from 0 to 1"),
        ("--win-rate .5 --agent clever -o a.toml", "unknown agent 'clever'"),
        ("--win-rate .5 --players 7", "players must be"),
    ],
)
def test_bad_options_write_nothing(folder, arguments, message):
    result = run("generate", *arguments.split())
    assert (result.exit_code, result.stdout) == (2, "") and message in result.stderr
    assert [path.name for path in folder.iterdir()] == ["street.toml"]
