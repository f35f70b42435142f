"""Sight, routing, dice and the horde, each alone, in crowded positions of downtown."""

import importlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from workloads import CROWD, crowded_positions


@pytest.fixture(scope="module")
def drivers(tmp_path_factory):
    """Built for each run, since it depends on the layout of the core's structs."""
    folder = tmp_path_factory.mktemp("drivers")
    shutil.copy(Path(__file__).with_name("hot_paths.pyx"), folder)
    subprocess.run([sys.executable, "-m", "Cython.Build.Cythonize", "-i", "hot_paths.pyx"], cwd=folder, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        return importlib.import_module("hot_paths")


def in_crowds(driver, repeats):
    states = crowded_positions()
    return lambda: sum(driver(state, repeats) for state in states)


def test_sight(score, drivers):
    score.cost("Sight: all that one zone sees", in_crowds(drivers.sight, 500))


def test_routing(score, drivers):
    score.cost("Routing: one zone's next steps", in_crowds(drivers.routing, 500))


def test_dice(score, drivers):
    score.cost("Dice: a roll of five", lambda: drivers.dice(5, 5, 1_000_000))


def test_horde(score, drivers):
    score.cost(f"Horde: an activation of {CROWD} or more zombies", in_crowds(drivers.horde, 1000))
