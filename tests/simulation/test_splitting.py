"""Threads, executors and agents: however the work is shared out, the games are the same."""

import io
import multiprocessing
import random
import signal
import threading
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor, wait
from dataclasses import replace

import pytest

import zombicide as z
from zombicide.ai import HeuristicAgent, MCTSAgent, RandomAgent, play_game, simulate


def run(mission="tutorial", **arguments):
    text = io.StringIO()
    report = simulate(mission, **{"games": 400, "agent": "random", "seed": 9, "csv": text} | arguments)
    return report, str(report), text.getvalue()


class Gambler:
    """Its choices depend on all that it has been asked before."""

    def __init__(self):
        self.random = random.Random(1)

    def choose(self, state):
        action = self.random.choice(state.legal_ids())
        state.step(state.legal_ids()[0])  # a careless agent must not spoil the game
        return action


class AtOnce(Executor):
    def __init__(self):
        self.chunks = []

    def submit(self, call, /):
        future = Future()
        future.set_result(call())
        self.chunks.append(future.result().totals.games)
        return future


@pytest.mark.parametrize("mission", ["tutorial", "eaten"])
@pytest.mark.parametrize(("agent", "games"), [("random", 400), ("heuristic", 60), (Gambler(), 12), ("mcts", 3)])
def test_any_number_of_threads_gives_one_report(mission, agent, games):
    arguments = {"agent": agent, "games": games, "budget": 4, "max_rounds": 6}
    assert run(mission, jobs=1, **arguments) == run(mission, jobs=3, **arguments)


def test_executors_give_the_same_report_and_are_left_running():
    with ThreadPoolExecutor(2) as threads, ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as processes:
        for executor in (threads, processes, AtOnce()):
            assert run(executor=executor) == run(jobs=1)
        assert run("eaten", executor=processes, games=20) == run("eaten", jobs=1, games=20)
        assert threads.submit(abs, -1).result() == processes.submit(abs, -1).result() == 1


def test_runs_that_start_later_continue_the_series():
    whole, early, late = (run(**part)[2].splitlines() for part in ({}, {"games": 150}, {"start": 150, "games": 250}))
    assert early + late[1:] == whole


def test_work_is_handed_out_only_as_results_are_taken():
    executor, ahead = AtOnce(), []

    def progress(finished):
        ahead.append(len(executor.chunks) - len(ahead))
        if len(ahead) == 8:
            raise KeyboardInterrupt

    run(games=10**12, executor=executor, jobs=2, progress=progress)
    assert max(ahead) <= 6


def test_work_that_is_cancelled_is_an_error():
    class Quitter(Executor):
        def submit(self, call, /):
            future = Future()
            future.cancel()
            return future

    with pytest.raises(z.ZombicideError, match="gave up"):
        run(executor=Quitter())


def test_only_the_settings_of_a_shipped_agent_count():
    assert run(agent=RandomAgent(seed=4)) == run(agent="Random")
    assert run(agent=HeuristicAgent(seed=4), games=20) == run(agent="heuristic", games=20)
    short = {"games": 2, "max_rounds": 3}
    assert run(agent=MCTSAgent(budget=5, seed=4), **short) == run(agent="mcts", budget=5, **short)


def test_each_seat_is_asked_of_its_own_agent():
    asked = set()

    class Witness:
        def choose(self, state):
            asked.add(state.to_act)
            return state.legal_ids()[0]

    report, *_ = run(agent=["random", Witness(), "random"], players=3, games=3)
    assert asked == {1}
    assert report.agents == ("random", "Witness", "random")


def test_a_game_of_an_own_agent_can_be_played_alone():
    report, *_ = run(agent=Gambler(), start=7, games=1)
    assert play_game("tutorial", 7, agent=Gambler(), seed=9).revision == report.decisions


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_illegal_choice_names_its_game(jobs):
    class Cheat:
        def choose(self, state):
            return -1

    with pytest.raises(z.IllegalAction) as refusal:
        run(agent=Cheat(), start=17, jobs=jobs)
    assert "game 17" in refusal.value.__notes__[0]


def test_an_agent_that_cannot_be_copied_is_refused():
    agent = Gambler()
    agent.lock = threading.Lock()
    with pytest.raises(z.ZombicideError, match="__deepcopy__"):
        run(agent=agent)


@pytest.fixture
def ctrl_c():
    """Presses it, and checks afterwards that Python's own handler is back."""
    yield lambda: signal.raise_signal(signal.SIGINT)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_during_a_write_reports_exactly_the_rows_written(ctrl_c, jobs):
    class Interrupting(io.StringIO):
        def write(self, text):
            super().write(text)
            if self.tell() > 2000:
                ctrl_c()

    text = Interrupting()
    report = simulate("tutorial", games=10**9, agent="random", seed=9, jobs=jobs, csv=text)
    finished, _, rows = run(games=report.games)
    assert report == replace(finished, interrupted=True)
    assert text.getvalue() == rows


@pytest.mark.parametrize("agent", ["random", MCTSAgent(seconds=10**6)], ids=["game", "search"])
def test_ctrl_c_ends_what_would_never_end(ctrl_c, agent):
    endless = z.Mission.from_dict({"board": {"grid": "a b"}, "start": "a"})

    class Impatient(ThreadPoolExecutor):
        def submit(self, call, /):
            assert wait([super().submit(call)], 0.1).not_done
            ctrl_c()

    with Impatient(1) as executor:  # leaving the block waits for the thread
        report = simulate(endless, agent=agent, max_rounds=None, executor=executor)
    assert (report.games, report.interrupted, report.interval) == (0, True, (0, 1))
    assert "Interrupted" in str(report)
    assert "Interrupted" in report.to_html()
