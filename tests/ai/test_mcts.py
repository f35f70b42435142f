"""The search's report and its limits: simulations, time, memory and Ctrl-C."""

import math
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support.ctrl_c import printed_after_ctrl_c
from support.table import ROAD, Table, at

import zombicide as z
from zcore.search.mcts import Search
from zombicide import eaten
from zombicide.ai import MCTSAgent


@pytest.fixture(params=["board", "eaten"])
def state(request):
    return (z.Game("last_bus", players=2, seed=1) if request.param == "board" else eaten.Game(2, seed=1)).state


def visits(candidates):
    return sum(candidate.visits for candidate in candidates)


def test_an_analysis_has_every_legal_action_and_the_choice_first(state):
    found = MCTSAgent(budget=60, seed=1).analyse(state)
    assert tuple(sorted(candidate.id for candidate in found)) == state.legal_ids()
    assert [candidate.visits for candidate in found] == sorted((candidate.visits for candidate in found), reverse=True)
    for candidate in found:
        assert candidate.action == state.action(candidate.id)
        assert 0 <= candidate.value <= (1 if candidate.visits else 0)
    assert MCTSAgent(budget=60, seed=1).choose(state) == found[0].id


def test_another_seed_meets_other_luck():
    state = z.Game("last_bus", seed=1).state
    assert MCTSAgent(budget=60, seed=1).analyse(state) != MCTSAgent(budget=60, seed=2).analyse(state)


def test_a_win_is_worth_one_and_a_loss_a_tenth_of_its_progress():
    def value(action, objectives):
        keys = {"objectives": [{"zone": zone} for zone in objectives], "goals": [{"kind": "take_objectives"}]}
        table = Table(ROAD, ann=at("s1"), losses=[{"kind": "round_limit", "rounds": 1}], **keys).play("noise, noise")
        found = MCTSAgent(budget=200, seed=1).analyse(table.game.state)
        return next(candidate.value for candidate in found if str(candidate.action) == action)

    assert value("objective", ["s1"]) == 1
    assert value("objective", ["s1", "s6"]) == pytest.approx(0.1 * 0.5)


@pytest.mark.parametrize(("budget", "threads"), [(1, 1), (32, 1), (33, 1), (101, 2), (100, 3), (2, 8)])
def test_the_budget_is_the_sum_of_the_visits(state, budget, threads):
    assert visits(MCTSAgent(budget=budget, seed=1, threads=threads).analyse(state)) == budget


def test_the_budget_is_a_thousand_unless_time_is_the_limit():
    assert (MCTSAgent().budget, MCTSAgent(seconds=1).budget) == (1000, None)


@pytest.mark.parametrize("threads", [1, 2])
def test_the_first_limit_reached_ends_the_search(state, threads):
    before = threading.active_count()
    assert visits(MCTSAgent(seconds=0.02, threads=threads).analyse(state)) > 0
    assert 0 < visits(MCTSAgent(budget=10**9, seconds=1e-9, threads=threads).analyse(state)) < 1000
    assert visits(MCTSAgent(budget=70, seconds=10**6, threads=threads).analyse(state)) == 70
    assert threading.active_count() <= before


def test_agents_on_several_threads_may_read_one_state(state):
    def analyse(seed):
        return MCTSAgent(budget=50, seed=seed).analyse(state)

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(analyse, range(6))) == list(map(analyse, range(6)))


def test_a_full_tree_goes_on_searching(state):
    search = Search(state, 1, 5, False)
    search.run(500)
    assert sum(visits for _, visits, *_ in search.results()) == 500


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_no_budget_makes_a_tree_larger_than_70_megabytes(state):
    def reserved():
        return int(Path("/proc/self/statm").read_text().split()[0]) * os.sysconf("SC_PAGE_SIZE")

    before = reserved()
    searches = [Search(state, seed, 2**31 - 1, False) for seed in range(8)]
    for search in searches:
        search.run(20)
    assert 0 < reserved() - before < 8 * 70e6


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("budget", [0, -1, 2**31, 1.5, "10", True]),
        ("seconds", [0, -1, math.nan, math.inf, "1", True, 1j]),
        ("threads", [0, -1, 257, 2.0, None, True]),
    ],
)
def test_a_bad_limit_is_refused_by_name(name, values):
    for value in values:
        with pytest.raises(z.ZombicideError, match=f"^{name} must be"):
            MCTSAgent(**{name: value})


INTERRUPTED = """
import sys, threading
import zombicide as z
from zombicide.ai import MCTSAgent

def announce():
    if threading.current_thread() is threading.main_thread() and not announced:
        announced.append(True)
        print("searching", flush=True)
    return False

state, announced = z.Game("downtown", seed=1).state, []
agent = MCTSAgent(budget=2**31 - 1, threads=int(sys.argv[1]))
agent._cancelled = announce
try:
    agent.choose(state)
except KeyboardInterrupt:
    agent.budget = 5
    print(threading.active_count(), "thread; legal:", agent.choose(state) in state.legal_ids())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("threads", ["1", "3"])
def test_ctrl_c_stops_every_thread_and_leaves_the_agent_usable(threads):
    assert printed_after_ctrl_c(INTERRUPTED, threads, once="searching") == "1 thread; legal: True\n"
