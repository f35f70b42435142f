"""BatchSearch on 256 games of downtown, with an evaluator that returns constants, and the graph encoding."""

import pickle

import numpy as np
import pytest
from workloads import TEAM, openings, random_steps

from zombicide.ai import BatchSearch, SearchAgent, compare, simulate
from zombicide.envs import Batch

GAMES = 256


def batch_of(encoding):
    return Batch("downtown", GAMES, encoding=encoding, seed=1, survivors=TEAM)


def searches(simulations, policy="gumbel", encoding="flat", threads=1):
    """Self-play. Like mctx, it counts the simulations after the one that evaluates the root."""
    batch = batch_of(encoding)
    list(random_steps(batch, 300))  # so that the games are at all stages
    search = BatchSearch(batch, simulations + 1, policy, seed=1, threads=threads)
    constants = np.zeros(batch.advice().legal_ids.shape, np.float32), np.full(GAMES, 0.5, np.float32)
    moves = 256 // simulations

    def run():
        for _ in range(moves):
            batch.step(search.run(lambda leaves: constants).actions)
        return moves * GAMES * simulations

    run()
    return run


def test_two_threads(score):
    name = "BatchSearch, gumbel, 32 simulations: two threads / one"
    score.race(name, searches(32, threads=2), searches(32), at_least=1.7, aim=1.9, rounds=31)


def test_searching_graphs(score):
    score.race("BatchSearch, gumbel, 32 simulations: graph / flat", searches(32, encoding="graph"), searches(32))


def constants(leaves):
    return np.zeros(leaves.legal_ids.shape, np.float32), np.full(len(leaves.to_act), 0.5, np.float32)


def own_loop(encoding, games):
    """What a user would write to play so many games. Its batch is always full, and it keeps no results."""
    batch = Batch("downtown", GAMES, encoding=encoding, seed=1, survivors=TEAM, max_rounds=200, masks=False)
    search = BatchSearch(batch, 32, seed=1, noise=0)

    def run():
        finished = 0
        while finished < games:
            step = batch.step(search.run(constants).actions, out=batch.buffers)
            finished += int((step.terminated | step.truncated).sum())
        return finished

    run()  # so that the games are at all stages
    return run


@pytest.mark.parametrize("encoding", ["flat", "graph"])
@pytest.mark.parametrize("way", ["simulate", "compare"])
def test_a_search_agent_against_a_loop_of_ones_own(score, way, encoding):
    agent, arguments = SearchAgent(constants, encoding=encoding), {"games": 1000, "seed": 1, "survivors": TEAM}

    def run():
        if way == "simulate":
            return simulate("downtown", agent=agent, **arguments).games
        return compare("downtown", {"search": agent, "random": "random"}, **arguments).games

    name = f"{way} with a SearchAgent, {encoding}: games / those of a batched loop"
    score.race(name, run, own_loop(encoding, 1000), at_least=1 / 1.5, rounds=3)


def test_a_search_agent_on_one_state(score):
    agent, states = SearchAgent(constants, seed=1), [each for each in openings("downtown") if len(each.legal_ids()) > 1]
    score.cost("SearchAgent.choose, 32 simulations", lambda: len([agent.choose(state) for state in states * 4]))


def steps(encoding):
    batch = batch_of(encoding)
    script = list(random_steps(batch, 400))

    def run():
        batch.reset(seed=1, out=batch.buffers)
        for actions in script:
            batch.step(actions, out=batch.buffers)
        return GAMES * len(script)

    return run


def test_graph_steps(score):
    score.race(
        "Batch of 256, into its buffers: graph / flat", steps("graph"), steps("flat"), at_least=0.7, aim=1, rounds=31
    )


@pytest.mark.parametrize("way", ["pickle.loads", "from_bytes"])
def test_reading_a_state(score, way):
    state = openings("downtown")[0]
    data, read = (state.to_bytes(), state.from_bytes) if way == "from_bytes" else (pickle.dumps(state), pickle.loads)
    score.cost(f"downtown: {way} of a state", lambda: len([read(data) for _ in range(5000)]), at_most=20e-6)
