"""Gives each benchmark the scoreboard, and prints it at the end."""

import os
import platform
from importlib.metadata import version

import pytest
from scoreboard import Scoreboard, table

ROWS = pytest.StashKey()


@pytest.fixture
def score(benchmark, pytestconfig):
    return Scoreboard(benchmark, pytestconfig.stash.setdefault(ROWS, []))


def pytest_terminal_summary(terminalreporter, config):
    if rows := config.stash.get(ROWS, None):
        terminalreporter.section("speed: medians of alternating rounds")
        terminalreporter.line(
            f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, "
            f"{platform.python_compiler()}, OpenSpiel {version('open-spiel')}"
        )
        terminalreporter.line("\n".join(table(rows)))
