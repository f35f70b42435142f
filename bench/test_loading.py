"""The import, missions, and how cost grows with the map."""

import subprocess
import sys
from importlib.resources import files
from itertools import count
from statistics import median

import pytest
from scoreboard import duration
from workloads import TEAM, city, playouts

import zombicide as z


def import_time(module):
    code = f"import time; start = time.perf_counter(); import {module}; print(time.perf_counter() - start)"
    return float(subprocess.check_output([sys.executable, "-c", code]))


def test_import(score, tmp_path, monkeypatch):
    # An installed package has its bytecode, so the first run writes it.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path))
    ours, peer = zip(*((import_time("zombicide"), import_time("numpy")) for _ in range(7)), strict=True)
    score.figure("import zombicide", median(ours), duration, at_most=0.15)
    score.figure("import numpy, for scale", median(peer), duration)


def first_prompt(text):
    """From text to a game. Each mission has a new name, so that no cache can hold it."""
    numbers = count()

    def run():
        z.Game(z.Mission.loads(text.replace('name = "', f'name = "{next(numbers)} ', 1)), survivors=TEAM, seed=1)
        return 1

    return run


def test_load_downtown(score):
    text = (files("zombicide.missions") / "data/downtown.toml").read_text(encoding="utf-8")
    score.cost("downtown: from text to the first prompt", first_prompt(text), at_most=0.02)


def test_load_500_zones(score):
    score.cost("500 zones: from text to the first prompt", first_prompt(city(20, 25)), at_most=1, rounds=5)


@pytest.mark.parametrize(("rows", "columns"), [(13, 13), (20, 25)])
def test_cost_grows_no_faster_than_the_map(score, rows, columns):
    def on(rows, columns):
        return playouts([z.Game(z.Mission.loads(city(rows, columns)), survivors=TEAM, seed=1).state], 100_000)

    name = f"{rows * columns} zones: random playouts / those on 49 zones"
    score.race(name, on(rows, columns), on(7, 7), at_least=49 / (rows * columns))
