"""Measures how often the agents win, over fixed seeds.

    python bench/strength.py [published] [city] [missions] [generated] [chances] [eaten] [--games N] [--tables]

The numbers of games that tree search plays are multiples of N. The heuristic plays 500. With --tables, the results
replace those in the manual.
"""

import argparse

import numpy as np
from scoreboard import write_table

import zombicide as z
from zombicide.ai import MCTSAgent, simulate
from zombicide.ai.simulation.intervals import wilson_interval

SEED = 2026
QUICK_GAMES = 500


def share(wins, games):
    low, high = wilson_interval(wins, games)
    return f"{wins / games:.0%} ({100 * low:.0f}-{100 * high:.0f})"


def play(mission, games, agent="heuristic", **options):
    return simulate(mission, games=games, agent=agent, seed=SEED, max_rounds=60, **options)


def total(reports):
    return share(sum(report.wins for report in reports), sum(report.games for report in reports))


def shipped(is_published):
    return [name for name in z.mission_names() if bool(z.Mission.load(name).source) == is_published]


def published(games):
    """With the printed team."""
    yield "Mission", "Heuristic", "Cut off", "MCTS at 0.6 ms", "At 3 ms"
    rulebook = []

    def row(name, quick, *searches):
        return name, total(quick), sum(report.truncated for report in quick), *map(total, searches)

    for name in shipped(True):
        reports = [play(name, QUICK_GAMES), *(play(name, games, MCTSAgent(seconds=each)) for each in (0.0006, 0.003))]
        yield row(name, *([report] for report in reports))
        rulebook += [reports] * (z.Mission.load(name).edition == 1)
    yield row("The first edition's eleven", *zip(*rulebook, strict=True))


def city(games):
    yield "Mission", "MCTS at 30 ms"
    yield (
        "city_blocks, with six survivors",
        total([play("city_blocks", games // 2, MCTSAgent(seconds=0.03), players=2)]),
    )


def missions(games):
    yield "Mission", "One player", "Two", "Cut off"
    for name in shipped(False):
        if name != "first_steps":
            reports = [play(name, QUICK_GAMES, players=players) for players in (1, 2)]
            yield name, *(total([report]) for report in reports), max(report.truncated for report in reports)


def generated(games):
    """Training uses other seeds."""
    yield "Length", "Heuristic"
    for length in None, "full":
        yield length or "any other", total([play(z.missions.generate(seed, length=length), 20) for seed in range(200)])


def chances(games):
    """The best action's ``win_chance`` at a budget of 100, against how often the heuristic then wins, in 20 tries."""
    said, won = [], []
    for seed, name in enumerate(shipped(True) * games):
        state = z.Game(name, seed=SEED + seed, max_rounds=60).state
        state.rollout("heuristic", seed % 200)
        if state.is_over:
            continue
        best = MCTSAgent(budget=100, seed=seed).analyse(state)[0]
        worlds = [state.determinize(0, dice) for dice in range(20)]
        for world in worlds:
            world.step(best.id)
            world.rollout("heuristic")
        said.append(best.win_chance)
        won.append(np.mean([world.returns()[0] for world in worlds]))
    bands = np.minimum(np.array(said) * 5, 4).astype(int)
    yield "Band", "Positions", "Mean chance given", "Won"
    for band in np.unique(bands):
        means = (f"{np.mean(figures, where=bands == band):.0%}" for figures in (said, won))
        yield f"{20 * band}% to {20 * band + 20}%", np.sum(bands == band), *means


def eaten(games):
    """Half the games from each seat. A game counts as won if the agent is its only champion."""
    yield "Agent", "Opponent", "Games", "Sole champion", "Opponent sole champion"
    for name, agent, opponent, count in [
        ("heuristic", "heuristic", "random", 4 * QUICK_GAMES),
        ("MCTS at 100", MCTSAgent(budget=100), "heuristic", 5 * games),
    ]:
        wins = losses = 0
        for seat in (0, 1):
            agents = [opponent, agent] if seat else [agent, opponent]
            report = simulate("eaten", players=2, games=count // 2, agent=agents, seed=SEED + seat, max_rounds=100)
            shared = sum(report.seat_champions) - report.wins
            wins += report.seat_champions[seat] - shared
            losses += report.seat_champions[1 - seat] - shared
        yield name, opponent, count, share(wins, count), share(losses, count)


if __name__ == "__main__":
    tables = {table.__name__: table for table in (published, city, missions, generated, chances, eaten)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=list(tables))
    parser.add_argument("--games", type=int, default=24)
    parser.add_argument("--tables", action="store_true", dest="writing")
    arguments = parser.parse_args()
    for table in arguments.tables:
        rows = list(tables[table](arguments.games))
        print(*(", ".join(map(str, row)) for row in rows), sep="\n", flush=True)
        if arguments.writing:
            write_table(f"wins_{table}", rows)
