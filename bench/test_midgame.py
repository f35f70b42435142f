"""The middles of the bot's games of the published missions. Random games of downtown end before the zombies matter."""

import random
from itertools import cycle, islice

import numpy as np
import pytest
from workloads import chess_loop, connect_four, midgames, playouts, simulations

import zombicide as z
from zombicide.ai import BatchSearch
from zombicide.envs import Batch

GAMES = 256
pytestmark = pytest.mark.parametrize("edition", [1, 2])


def test_random_playouts(score, edition):
    name = f"Edition {edition}: random playouts / connect_four's rollouts"
    score.race(name, playouts(midgames(edition), 100_000), connect_four())


def test_heuristic_playouts(score, edition):
    ours, peer = playouts(midgames(edition), 10_000, "heuristic"), playouts(midgames(edition), 100_000)
    score.race(f"Edition {edition}: heuristic playouts / random ones", ours, peer, at_least=1 / 30)


def test_simulations(score, edition):
    score.rate(f"Edition {edition}: MCTS simulations", simulations(midgames(edition), 20))


def test_apply(score, edition):
    choice = random.Random(1).choice

    def run():
        games = [z.Game.from_state(state) for state in midgames(edition)]
        for game in games:
            while not game.is_over:
                game.apply(choice(game.legal_actions()))
        return sum(game.revision for game in games)

    score.race(f"Edition {edition}: Game, with events / python-chess", run, chess_loop())


def loaded(edition, encoding):
    """A batch of those missions, and the positions to load into it."""
    states = list(islice(cycle(midgames(edition)), GAMES))
    missions = list({state.mission.name: state.mission for state in states}.values())
    return Batch(missions, GAMES, encoding=encoding, padding={"actions": 24}, masks=False, max_rounds=None), states


@pytest.mark.parametrize("encoding", ["graph", "compact"])
def test_steps(score, edition, encoding):
    batch, states = loaded(edition, encoding)

    def run():
        batch.load(states, out=batch.buffers)
        for _ in range(40):
            batch.step(batch.random_actions(), out=batch.buffers)
        return 40 * GAMES

    score.race(f"Edition {edition}: Batch steps, {encoding} / connect_four's rollouts", run, connect_four())


def test_search(score, edition):
    batch, states = loaded(edition, "graph")
    batch.load(states)
    search, constants = BatchSearch(batch, 33, seed=1), (np.zeros((GAMES, 24), "f"), np.full(GAMES, 0.5, "f"))

    def run():
        search.run(lambda leaves: constants)
        return 32 * GAMES

    score.rate(f"Edition {edition}: BatchSearch simulations, graph", run)
