"""Measures how often the agents win, over fixed seeds, and prints the tables of docs/performance.rst.

    python bench/strength.py [missions] [published] [budgets] [generated] [chances] [eaten] [--games N]

The numbers of games that tree search plays are multiples of N. The heuristic plays 2,000.
"""

import argparse

import numpy as np

import zombicide as z
from zombicide.ai import MCTSAgent, simulate
from zombicide.ai.simulation.intervals import wilson_interval

SEED = 2026
QUICK_GAMES = 2000


def share(wins, games):
    low, high = wilson_interval(wins, games)
    return f"{wins / games:.0%} ({low:.0%} to {high:.0%})"


def win_rate(mission, players, games, agent, budget=None):
    report = simulate(mission, players=players, games=games, agent=agent, budget=budget, seed=SEED, max_rounds=60)
    return share(report.wins, report.games)


def row(*cells):
    print("   " + ", ".join(map(str, cells)), flush=True)


def missions(games):
    row("Mission", "Heuristic (1)", "Heuristic (2)", "MCTS at 30 (2)")
    for name in z.mission_names():
        if name != "first_steps" and not z.Mission.load(name).source:
            quick = [win_rate(name, players, QUICK_GAMES, "heuristic") for players in (1, 2)]
            row(name, *quick, win_rate(name, 2, games, "mcts", 30))


def published(games):
    row("Mission", "Difficulty", "Heuristic (1)", "Heuristic (3)")
    for name in z.mission_names():
        if (mission := z.Mission.load(name)).source:
            row(name, mission.difficulty, *(win_rate(name, players, QUICK_GAMES, "heuristic") for players in (1, 3)))


def budgets(games):
    row("Agent", "Games", "Won")
    for budget, count in (10, 4 * games), (100, 2 * games):
        row(f"MCTS at {budget}", count, win_rate("downtown", 2, count, "mcts", budget))


def unseen_missions(count):
    """Training uses other seeds. Those without a team of their own have one player or two, in turn."""
    for seed in range(count):
        mission = z.missions.generate(seed)
        yield mission, 1 if mission.survivors else 1 + seed % 2


def generated(games):
    row("Agent", "Games", "Won")
    for agent, budget, each in ("heuristic", None, 20), ("mcts", 10, 1):
        options = {"games": each, "agent": agent, "budget": budget, "seed": SEED, "max_rounds": 40}
        reports = [simulate(mission, players=players, **options) for mission, players in unseen_missions(10 * games)]
        count = sum(report.games for report in reports)
        row(reports[0].agents[0], count, share(sum(report.wins for report in reports), count))


def chances(games):
    """The best action's ``win_chance`` at a budget of 100, against how often the heuristic then wins, in 20 tries."""
    said, won = [], []
    for seed, (mission, players) in enumerate(unseen_missions(20 * games)):
        state = z.Game(mission, players=players, seed=SEED + seed, max_rounds=40).state
        state.rollout("heuristic", seed % 60)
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
    row("Band", "Positions", "Mean chance given", "Won")
    for band in np.unique(bands):
        means = (f"{np.mean(figures, where=bands == band):.0%}" for figures in (said, won))
        row(f"{20 * band}% to {20 * band + 20}%", np.sum(bands == band), *means)


def eaten(games):
    """Half the games from each seat. A game counts as won if the agent is its only champion."""
    row("Agent", "Opponent", "Games", "Sole champion", "Opponent sole champion")
    for name, agent, opponent, count in [
        ("heuristic", "heuristic", "random", QUICK_GAMES),
        ("MCTS at 100", MCTSAgent(budget=100), "heuristic", 6 * games),
    ]:
        wins = losses = 0
        for seat in (0, 1):
            agents = [opponent, agent] if seat else [agent, opponent]
            report = simulate("eaten", players=2, games=count // 2, agent=agents, seed=SEED + seat, max_rounds=100)
            shared = sum(report.seat_champions) - report.wins
            wins += report.seat_champions[seat] - shared
            losses += report.seat_champions[1 - seat] - shared
        row(name, opponent, count, share(wins, count), share(losses, count))


if __name__ == "__main__":
    tables = {table.__name__: table for table in (missions, published, budgets, generated, chances, eaten)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=list(tables))
    parser.add_argument("--games", type=int, default=20)
    arguments = parser.parse_args()
    for table in arguments.tables:
        tables[table](arguments.games)
