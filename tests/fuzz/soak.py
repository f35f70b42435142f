"""Plays very many decisions of each game, over both editions, random missions and programs, and at every limit.

    PYTHONPATH=tests python -m fuzz.soak --decisions 10000000

On the checked build, a broken invariant or a bad memory access stops the process. On any build, each position that a
rollout ends in must pass the invariant checker.
"""

import argparse
import random
import sys
import time
from collections import Counter
from itertools import islice

from fuzz import limits
from support.games import EVERYTHING, lively_choice, make_move, moves
from support.random_effects import random_scripted_mission
from support.random_missions import random_mission, random_mixed_mission
from support.random_programs import random_program
from support.second_table import random_second_mission

import zombicide as z
from zombicide import eaten
from zombicide.ai import MCTSAgent
from zombicide.content.limits import MAX_SURVIVORS

ROUNDS = [None, 3, 40]
RANDOM_MISSIONS = {
    "random": random_mission,
    "mixed": random_mixed_mission,
    "program": random_program,
    "second edition": lambda rng: random_second_mission(rng, rng.randint(1, 6)),
}


def board_games(rng):
    """Endless games, each with its sort and the decisions to spend on it. Those at the limits are slow."""
    while True:
        for name in limits.MISSIONS:
            yield name, limits.board_game(name, rng, chance="manual", max_rounds=rng.choice(ROUNDS)), 20_000
        for name in [*z.mission_names(), EVERYTHING]:
            mission, rules = z.Mission.load(name), z.Rules(**limits.some_rules(rng))
            players = rng.randint(1, mission.max_players)
            team = None if mission.survivors or mission.recruits else _some_team(rng, mission, players)
            options = {"players": 1 if mission.survivors else players, "survivors": team, "rules": rules}
            yield "shipped", z.Game(mission, chance="manual", max_rounds=rng.choice(ROUNDS), **options), 20_000
        for sort, generate in [*RANDOM_MISSIONS.items()] * 60:
            try:
                mission = z.Mission.from_dict(generate(rng))
            except z.MissionError:  # A few ask for a card that their deck lacks.
                continue
            yield sort, z.Game(mission, chance="manual", max_rounds=rng.choice(ROUNDS)), 5_000
            if sort == "mixed":
                yield "scripted", _edited_game(rng), 5_000


def _edited_game(rng):
    """A game with triggers, some way in, after random answers and edits."""
    options = {"chance": rng.choice(["manual", "table"]), "track": rng.choice(["all", "all", "all", "zombies"])}
    game = z.Game(z.Mission.from_dict(random_scripted_mission(rng)), max_rounds=rng.choice(ROUNDS), **options)
    for move in islice(moves(game, rng.random(), edits=0.7), rng.choice([0, 10, 30])):
        make_move(game, move)
    return game


def _some_team(rng, mission, players):
    companions = [each.name for each in mission.companions]
    roster = [name for name in mission.content.survivors if name not in companions]
    most = min(len(roster), MAX_SURVIVORS - len(companions))
    counts = [goal.survivors for goal in mission.goals if isinstance(getattr(goal, "survivors", None), int)]
    return None if rng.random() < 0.3 else rng.sample(roster, rng.randint(min(max([players, *counts]), most), most))


def card_games(rng):
    while True:
        for sort in ["limits", "standard", "standard"]:
            options = {
                "chance": "manual",
                "max_rounds": rng.choice(ROUNDS),
                "first": rng.randrange(2),
                "cleanup_before_losses": rng.random() < 0.5,
                "zombie_turn_decay": rng.choice(["horde", "none", "threat"]),
            }
            if sort == "limits":
                yield sort, limits.card_game(rng, **options), 30_000
            else:
                supply = {"swag_piles": rng.choice([None, 0, 22]), "random_supply": rng.random() < 0.3}
                yield sort, eaten.Game(rng.randint(2, 4), **supply, **options), 30_000


def soak(game, rng, decisions, made):
    """Plays games from this one's position, and counts into ``made`` until there are so many more decisions."""
    target, opening = made["random"] + made["heuristic"] + decisions, game.state
    while (left := target - made["random"] - made["heuristic"]) > 0:
        state = opening.determinize(0, rng.getrandbits(64))
        policy = "heuristic" if made["heuristic"] * 4 < made["random"] else "random"
        steps = state.rollout(policy, min(left, 2_000))
        made[policy] += steps
        rebuild, arguments = state.__reduce__()
        rebuild(*arguments)  # checks the position
        if not steps:  # Some setups are won or lost before anybody is asked.
            break
    _tell(game, rng, made)


def _tell(game, rng, made):
    """Rollouts have no events, views or observations, so a stretch from the middle of a game is played with them."""
    state = game.state.determinize(0, rng.getrandbits(64))
    state.rollout("random", rng.choice([0, 10, 40]))
    game = type(game).from_state(state)
    for _ in range(12):
        if game.is_over:
            return
        game.apply(lively_choice(game, rng))
        made["with events"] += 1
    state, seat = game.state.with_chance("auto"), rng.randrange(game.players)
    game.view(seat), state.observe(seat), state.mask()
    if isinstance(game, z.Game):
        game.forecast()
    if not state.is_over and rng.random() < 0.2:
        state.step(MCTSAgent(budget=30, seed=rng.randrange(256)).choose(state))
        made["searches"] += 1


def run(games, rng, decisions):
    """Returns the counts by policy, the decisions by sort of game, and the number of setups."""
    made, sorts, setups = Counter(), Counter(), 0
    while sorts.total() < decisions:
        sort, game, share = next(games)
        soak(game, rng, min(share, decisions - sorts.total()), made)
        sorts[sort] += made["random"] + made["heuristic"] - sorts.total()
        setups += 1
        if setups % 100 == 0:
            print(f"{sorts.total():,} ...", file=sys.stderr, flush=True)
    return made, sorts, setups


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--decisions", type=int, default=1_000_000, help="of each game")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--game", choices=["zombicide", "eaten"], help="only this one")
    arguments = parser.parse_args()
    for name, games in ("zombicide", board_games), ("eaten", card_games):
        if arguments.game in (None, name):
            rng, began = random.Random(arguments.seed), time.process_time()
            made, sorts, setups = run(games(rng), rng, arguments.decisions)
            print(f"{name}: {sorts.total():,} decisions in {setups} setups, {time.process_time() - began:.0f} s of CPU")
            for counts in made, sorts:
                print("   ", ", ".join(f"{key} {count:,}" for key, count in counts.items()), flush=True)


if __name__ == "__main__":
    main()
