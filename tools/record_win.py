"""Finds a win of each shipped mission that is named, and writes it to tests/shipped/wins/.

    python tools/record_win.py NAME... [--players N] [--games N] [--budget N] [--prefer ACTION]...

The heuristic plays one seed after another. For a mission that it cannot win, --budget lets tree search play instead.
For a special rule that neither plans for, --prefer names an action to take whenever it is legal.
"""

import argparse
import random
import textwrap
from pathlib import Path

import zombicide as z
from zombicide.ai import HeuristicAgent, MCTSAgent

WINS = Path(__file__).parents[1] / "tests" / "shipped" / "wins"
MAX_ROUNDS = 40


def winning_record(name: str, players: int, seed: int, budget: int | None, preferred: list[str]) -> str | None:
    """One game as a file of TOML, with every roll and draw. None if it is lost."""
    state = z.Game(name, players=players, seed=seed, chance="manual", max_rounds=MAX_ROUNDS).state
    agent = MCTSAgent(budget=budget, seed=seed) if budget else HeuristicAgent(seed=seed)
    dice, answers = random.Random(seed), []
    while not state.is_over:
        if outcomes := state.chance_outcomes():
            ids, odds = zip(*outcomes, strict=True)
            answers += dice.choices(ids, odds)
        else:
            wanted = [each for each in state.legal_ids() if preferred and str(state.action(each)) in preferred]
            answers.append(wanted[0] if wanted else agent.choose(state))
        state.step(answers[-1])
    if not state.returns()[0] > 0:
        return None

    game = z.Game(name, players=players, seed=seed, chance="manual")
    rounds: dict[int, list[str]] = {}
    for action in map(state.action, answers):
        rounds.setdefault(game.view().round, []).append(str(action))
        game.apply(action)
    actions = "\n\n".join(map(paragraph, rounds.values()))
    return f'players = {players}\nseed = {seed}\nrounds = {game.view().round}\nactions = """\n{actions}\n"""\n'


def paragraph(actions: list[str]) -> str:
    """Lines that break only between actions."""
    unbroken = [action.replace(" ", "\N{NO-BREAK SPACE}") + "," for action in actions]
    return textwrap.fill(" ".join(unbroken), 120, break_on_hyphens=False).replace("\N{NO-BREAK SPACE}", " ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="+", choices=z.mission_names(), metavar="NAME")
    parser.add_argument("--players", type=int, default=1)
    parser.add_argument("--games", type=int, default=500, help="the most to try")
    parser.add_argument("--budget", type=int, help="simulations for each decision")
    parser.add_argument("--prefer", action="append", default=[], metavar="ACTION", help="such as 'rally lili'")
    arguments = parser.parse_args()
    unwon = []
    for name in arguments.names:
        games = (
            winning_record(name, arguments.players, seed, arguments.budget, arguments.prefer)
            for seed in range(arguments.games)
        )
        if record := next(filter(None, games), None):
            (WINS / f"{name}.toml").write_text(record, encoding="utf-8")
            print(f"{name}: {', '.join(record.splitlines()[:3])}", flush=True)
        else:
            unwon.append(name)
    if unwon:
        raise SystemExit(f"No win of {', '.join(unwon)}. Try more --games, other --players or a --budget.")


if __name__ == "__main__":
    main()
