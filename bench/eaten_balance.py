"""Measures the balance of a set of cards for Eaten by Zombies!, with the heuristic in every seat.

    python bench/eaten_balance.py [--games N] [--cards FILE]

Game number n has seed n, so the figures are the same on every run. They print as the tables of docs/eaten-cards.rst.
"""

import argparse
from collections import Counter
from functools import cache
from itertools import count, islice
from statistics import fmean, median

from zombicide import Reason, eaten
from zombicide.ai import HeuristicAgent

MAX_ROUNDS = 100
ENDINGS = (Reason.LAST_SURVIVOR, Reason.ZOMBIES_EXHAUSTED, Reason.HAND_OF_ZOMBIES, Reason.MAX_ROUNDS)


def play(state, seed, overrule=lambda state, id: id):
    """Plays a state to its end. ``overrule`` sees each choice of the heuristic, and returns the one to play."""
    agent = HeuristicAgent(seed=seed)
    while not state.is_over:
        state.step(overrule(state, agent.choose(state)))
    return state


def share(results):
    """Of all the reward handed out in these ``(state, seat)`` pairs, the part that went to the named seats."""
    pairs = [(state.returns()[seat], sum(state.returns())) for state, seat in results]
    return f"{sum(own for own, _ in pairs) / sum(total for _, total in pairs):.1%}"


def seats_and_endings(cards, games):
    yield "Players", "Share of each seat", "Median rounds", "Last survivor", "Zombies run out", "Six zombies", "Cut off"
    for players in 2, 3, 4:
        ends = [play(deal(cards, seed, players), seed) for seed in range(games)]
        reasons = Counter(state.outcome.reason for state in ends)
        shares = ", ".join(share((state, seat) for state in ends) for seat in range(players))
        rounds = median(state.view().round for state in ends)
        yield players, shares, f"{rounds:g}", *(f"{reasons[reason] / games:.2%}" for reason in ENDINGS)


def modes(cards, games):
    yield "Players", "Fights", "Flights", "Even share", "Never flees", "Never fights"
    for players in 2, 3, 4:
        opening, chosen = deal(cards, 0, players), Counter()
        fight, flee = opening.action_id("fight"), opening.action_id("flee")
        for seed in range(games):
            play(deal(cards, seed, players), seed, lambda state, id, chosen=chosen: chosen.update([id]) or id)
        turns = chosen[fight] + chosen[flee]
        stubborn = [share(with_swap(cards, games, players, *swap)) for swap in ((flee, fight), (fight, flee))]
        yield players, f"{chosen[fight] / turns:.0%}", f"{chosen[flee] / turns:.0%}", f"{1 / players:.1%}", *stubborn


def with_swap(cards, games, players, avoided, taken):
    for seed in range(games):
        seat = seed % players

        def overrule(state, id, seat=seat):
            return taken if id == avoided and state.to_act == seat else id

        yield play(deal(cards, seed, players), seed, overrule), seat


def piles(cards, games):
    yield "Card", "Cost", "What it does", "Tags", "Bought", "Share"
    for name, card in cards.swag.items():
        if card.copies:
            results, bought = zip(*monopolies(cards, games, name), strict=True)
            yield f"``{name}``", card.cost, card, ", ".join(card.tags), f"{fmean(bought):.1f}", share(results)


def monopolies(cards, games, name):
    """Two-player games with the pile in the supply, where one seat buys from it whenever it can and the other never."""
    opening = deal(cards, 0, 2)
    costs = {opening.action_id(f"buy {other}"): card.cost for other, card in cards.swag.items()}
    wanted, done = opening.action_id(f"buy {name}"), opening.action_id("done")
    fitting = (seed for seed in count() if name in supply(cards, seed))
    for number, seed in enumerate(islice(fitting, games)):
        owner, bought = number % 2, []

        def overrule(state, id, owner=owner, bought=bought):
            if state.to_act == owner and wanted in state.legal_ids():
                bought.append(wanted)
                return wanted
            if id == wanted:
                others = [each for each in state.legal_ids() if each in costs and each != wanted]
                return max(others, key=costs.get, default=done)
            return id

        yield (play(deal(cards, seed, 2), seed, overrule), owner), len(bought)


def deal(cards, seed, players):
    return first_prompt(cards, seed, players).copy()


@cache
def first_prompt(cards, seed, players):
    return eaten.Game(players=players, seed=seed, cards=cards, max_rounds=MAX_ROUNDS).state


@cache
def supply(cards, seed):
    return set(first_prompt(cards, seed, 2).view().supply)


def print_table(rows):
    rows = [[str(cell) for cell in row] for row in rows]
    rule = ["=" * max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rule, rows[0], rule, *rows[1:], rule:
        print("  ".join(cell.ljust(len(line)) for cell, line in zip(row, rule, strict=True)).rstrip())
    print()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=4000, help="for each figure (default: %(default)s)")
    parser.add_argument("--cards", type=eaten.Cards.load, default=eaten.Cards.standard(), help="a card file")
    arguments = parser.parse_args()
    for table in seats_and_endings, modes, piles:
        print_table(table(arguments.cards, arguments.games))


if __name__ == "__main__":
    main()
