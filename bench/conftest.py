"""Gives each benchmark the scoreboard, and prints it at the end. With --tables, also writes the manual's tables."""

import importlib
import os
import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from scoreboard import FIGURES, Scoreboard, table, write_tables

ROWS = pytest.StashKey()
#: For each file whose figures the manual shows, their table.
TABLES = {name: name for name in ("games", "midgame", "batch", "mctx", "search", "release", "interfaces", "loading")}
TABLES |= {"session": "interfaces", "language": "loading"}


def pytest_addoption(parser):
    parser.addoption("--tables", action="store_true", help="rewrite the manual's tables, for the files that are run")


def pytest_configure(config):
    if config.getoption("tables") and (config.option.keyword or any("::" in each for each in config.args)):
        raise pytest.UsageError("--tables needs whole files, or a table would lose rows")


@pytest.fixture
def score(benchmark, pytestconfig, request):
    return Scoreboard(
        benchmark, TABLES.get(request.path.stem.removeprefix("test_")), pytestconfig.stash.setdefault(ROWS, [])
    )


@pytest.fixture(scope="session")
def drivers(tmp_path_factory):
    """Built for each run, since it depends on the layout of the core's structs."""
    folder = tmp_path_factory.mktemp("drivers")
    shutil.copy(Path(__file__).with_name("hot_paths.pyx"), folder)
    subprocess.run([sys.executable, "-m", "Cython.Build.Cythonize", "-i", "hot_paths.pyx"], cwd=folder, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        return importlib.import_module("hot_paths")


def pytest_terminal_summary(terminalreporter, config):
    if rows := config.stash.get(ROWS, None):
        machine = (
            f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, "
            f"{platform.python_compiler()}, OpenSpiel {version('open-spiel')}, python-chess {version('chess')}."
        )
        terminalreporter.section("speed: medians of alternating rounds")
        terminalreporter.line("\n".join([machine, *table(rows)]))
        if config.getoption("tables"):
            write_tables(rows)
            (FIGURES / "machine.txt").write_text(machine + "\n", encoding="utf-8")
