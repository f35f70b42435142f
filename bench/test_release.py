"""This build against a build of the latest release."""

from pathlib import Path

import pytest
from builds import BASELINE, built, in_process, process_with

import zombicide


@pytest.fixture(scope="module")
def processes(pytestconfig):
    here = Path(zombicide.__file__).parent.parent
    untimed = pytestconfig.getoption("benchmark_disable")
    with process_with(here) as ours, process_with(here if untimed else built(BASELINE)) as theirs:
        yield ours, theirs


@pytest.mark.parametrize("game", ["downtown", "eaten"])
@pytest.mark.parametrize("workload", ["playouts_of", "copies_of", "batch_steps_of", "simulations_of"])
def test_against_the_release(score, processes, workload, game):
    ours, theirs = (in_process(process, workload, game) for process in processes)
    name = f"{game}: {workload.removesuffix('_of').replace('_', ' ')} / the same at {BASELINE}"
    score.race(
        name, ours, theirs, at_least=5 if workload == "simulations_of" and game == "downtown" else 0.95, rounds=21
    )


def test_views_against_the_release(score, processes, benchmark):
    rounds = 1 if benchmark.disabled else 31
    ours, theirs = (in_process(process, "views_of", "downtown", 8, rounds + 1) for process in processes)
    score.race(f"downtown: view() / the same at {BASELINE}", ours, theirs, at_least=0.95, rounds=rounds)
