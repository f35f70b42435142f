"""Whole games, and the verbs of search. Downtown has four survivors, and the card game three players."""

import random
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest
from scoreboard import size
from workloads import (
    CROWD,
    TEAM,
    backgammon,
    calls,
    chess_loop,
    connect_four,
    crowded_positions,
    game_loop,
    openings,
    peer_midgame,
    peer_python_loop,
    playouts,
    python_loop,
    random_playouts,
    simulations_of,
)

from zombicide import Game
from zombicide.ai import simulate

both_games = pytest.mark.parametrize("game", ["downtown", "eaten"])


@pytest.mark.parametrize(("game", "target", "aim"), [("downtown", 2.7, 5), ("eaten", 2, None)])
def test_playouts_against_connect_four(score, game, target, aim):
    name = f"{game}: random playouts / connect_four's rollouts"
    score.race(name, playouts(openings(game)), connect_four(), at_least=target, aim=aim)


@both_games
def test_playouts_against_backgammon(score, game):
    score.race(f"{game}: random playouts / backgammon's rollouts", playouts(openings(game)), backgammon())


@pytest.mark.parametrize(("game", "target", "aim"), [("downtown", 2, 2.5), ("eaten", None, None)])
def test_python_loop(score, game, target, aim):
    name = f"{game}: Python loop / the same on connect_four"
    score.race(name, python_loop(openings(game)), peer_python_loop(), at_least=target, aim=aim)


@pytest.mark.parametrize(("game", "target", "aim"), [("downtown", 3, 5), ("eaten", None, None)])
def test_copy(score, game, target, aim):
    ours, peer = calls(openings(game)[0].copy), calls(peer_midgame().clone)
    score.race(f"{game}: copy / connect_four's clone", ours, peer, at_least=target, aim=aim)


def test_rollouts_on_two_threads(score):
    shares = [playouts(openings("downtown"), 400_000) for _ in range(2)]
    with ThreadPoolExecutor(2) as pool:
        score.race(
            "downtown: rollout() on two threads / on one",
            lambda: sum(pool.map(lambda share: share(), shares)),
            shares[0],
            at_least=1.7,
            aim=1.95,
        )


def test_two_processes(score):
    """The ceiling for threads on this machine, whose two cores may share their hardware."""
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        list(pool.map(random_playouts, [400_000] * 4))  # Starting up is not timed.
        score.race(
            "downtown: rollout() in two processes / in one",
            lambda: sum(pool.map(random_playouts, [400_000] * 2)),
            lambda: random_playouts(400_000),
        )


def test_simulate_on_two_threads(score):
    def on(jobs):
        return lambda: simulate("downtown", games=5000 * jobs, agent="random", survivors=TEAM, seed=1, jobs=jobs).games

    score.race("downtown: simulate() games on two threads / on one", on(2), on(1), at_least=1.85, aim=1.95)


@both_games
def test_heuristic_playouts(score, game):
    ours, peer = playouts(openings(game), 40_000, "heuristic"), playouts(openings(game))
    score.race(f"{game}: heuristic playouts / random ones", ours, peer, at_least=1 / 30)


@pytest.mark.parametrize("policy", ["random", "heuristic"])
def test_all_five_packs(score, policy):
    ours, peer = (playouts(openings(name), 100_000, policy) for name in ("packs", "downtown"))
    score.race(f"downtown: {policy} playouts with all five packs / with none", ours, peer, at_least=0.5)


def test_second_edition(score):
    ours = playouts([Game("city_blocks_2", seed=seed).state for seed in range(16)])
    score.race("city_blocks_2: random playouts / those of downtown", ours, playouts(openings("downtown")), at_least=0.8)


def test_crowded_late_games(score):
    score.cost(f"downtown: a random decision among {CROWD} or more zombies", playouts(crowded_positions(), 100_000))


@both_games
def test_whole_game(score, game):
    states = openings(game)

    def run():
        for seed in range(1000):
            states[seed % len(states)].determinize(0, seed).rollout()
        return 1000

    score.cost(f"{game}: a whole random game", run)


@both_games
def test_step(score, game):
    scripts, rng = [], random.Random(1)
    for opening in openings(game) * 20:
        state, ids = opening.copy(), []
        while not state.is_over:
            ids.append(rng.choice(state.legal_ids()))
            state.step(ids[-1])
        scripts.append((opening, ids))

    def run():
        for opening, ids in scripts:
            step = opening.copy().step
            for id in ids:
                step(id)
        return sum(len(ids) for _, ids in scripts)

    score.cost(f"{game}: State.step from Python", run)


def test_apply(score):
    name = "downtown: Game.legal_actions and apply, with events / python-chess's moves and push"
    score.race(name, game_loop(), chess_loop(), at_least=4, aim=6)


def test_whole_games_of_the_heuristic(score):
    def run():
        return simulate("downtown", games=200, agent="heuristic", survivors=TEAM, seed=1, jobs=1).games

    score.rate("downtown: whole games of the heuristic", run)


@both_games
def test_simulations(score, game):
    score.rate(f"{game}: MCTS simulations", simulations_of(game))


@both_games
def test_position_size(score, game):
    score.figure(f"{game}: size of a position", openings(game)[0]._setup.position_size, size, at_most=1024)


def test_position_size_with_packs(score):
    score.figure("downtown with all five packs: size of a position", openings("packs")[0]._setup.position_size, size)
