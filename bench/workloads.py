"""The games that are timed, ours and OpenSpiel's."""

import random
from functools import cache
from itertools import count, cycle, islice, repeat

import chess
import gymnasium
import pyspiel

import zombicide as z
from zombicide import content, eaten
from zombicide.ai import MCTSAgent
from zombicide.envs import Batch

TEAM = ["amy", "doug", "josh", "ned"]
BATCH = 1024  # games
CROWD = 40  # zombies on the board


@cache
def openings(name):
    """Sixteen deals of the card game for three, or of downtown with four survivors; "packs" adds all five to it."""
    if name == "eaten":
        return [eaten.Game(players=3, seed=seed).state for seed in range(16)]
    if name == "packs":
        name = z.Mission.load("downtown").replace(packs=content.PACKS)
    return [z.Game(name, survivors=TEAM, seed=seed).state for seed in range(16)]


@cache
def midgames(edition):
    """The middles of the heuristic's games of that edition's published missions, at least 32 in all."""
    missions = [each for each in map(z.Mission.load, z.mission_names()) if each.source and each.edition == edition]
    starts = [z.Game(each, seed=seed).state for each in missions for seed in range(32 // len(missions) + 1)]
    for state in starts:
        state.rollout("heuristic", state.copy().rollout("heuristic") // 2)
    return starts


@cache
def crowded_positions():
    """Sixteen positions of downtown, from as many games of the heuristic, with a crowd of zombies."""
    found = []
    for seed in range(5000):
        state = z.Game("downtown", survivors=TEAM, seed=seed).state
        while state.rollout("heuristic", 20) and not state.is_over:
            if sum(sum(zone["zombies"].values()) for zone in state.view().to_dict()["zones"].values()) >= CROWD:
                found.append(state)
                break
        if len(found) == 16:
            return found
    raise RuntimeError(f"too few games of the heuristic ever hold {CROWD} zombies")


def playouts(states, decisions=200_000, policy="random", max_steps=100_000):
    """Native playouts, each with new dice and each called from Python. Counts decisions; chance comes free."""
    starts = zip(cycle(states), count())

    def run():
        made = 0
        while made < decisions:
            state, seed = next(starts)
            made += state.determinize(0, seed).rollout(policy, max_steps)
        return made

    return run


def random_playouts(decisions):
    """Downtown's, in a form that another process can be asked for."""
    return playouts(openings("downtown"), decisions)()


def python_loop(states, steps=20_000):
    starts, choice = zip(cycle(states), count()), random.Random(1).choice

    def run():
        made = 0
        while made < steps:
            state, seed = next(starts)
            state = state.determinize(0, seed)
            while not state.is_over:
                state.step(choice(state.legal_ids()))
                made += 1
        return made

    return run


def game_loop(games=40):
    """Whole random games of downtown through ``Game``, each with a new seed. Setting them up counts."""
    mission, seeds, choice = z.Mission.load("downtown"), count(), random.Random(1).choice

    def run():
        made = 0
        for seed in islice(seeds, games):
            game = z.Game(mission, survivors=TEAM, seed=seed)
            while not game.is_over:
                game.apply(choice(game.legal_actions()))
            made += game.revision
        return made

    return run


def chess_loop(games=6):
    """python-chess. It is spared the tests for a draw, so a game ends with no legal move, or after 200."""
    choice = random.Random(1).choice

    def run():
        made = 0
        for _ in range(games):
            board = chess.Board()
            while len(board.move_stack) < 200 and (moves := list(board.legal_moves)):
                board.push(choice(moves))
            made += len(board.move_stack)
        return made

    return run


def views_of(name, games, rounds):
    """A view after every decision of random games. No position is seen twice, so no cache is given an easy time."""
    batches, choice = [], random.Random(1).choice
    for first in range(0, games * rounds, games):
        batches.append([])
        for seed in range(first, first + games):
            state = z.Game(name, survivors=TEAM, seed=seed).state
            while not state.is_over:
                batches[-1].append(z.Game.from_state(state))
                state.step(choice(state.legal_ids()))
    batches = cycle(batches)

    def run():
        return sum(1 for game in next(batches) if game.view())

    return run


def calls(method, times=100_000):
    def run():
        for _ in repeat(None, times):
            method()
        return times

    return run


def playouts_of(name):
    return playouts(openings(name))


def copies_of(name):
    return calls(openings(name)[0].copy, 300_000)


def simulations(states, budget=200):
    states = [state.copy() for state in states]
    for state in states:
        while len(legal := state.legal_ids()) == 1:  # These are not searched.
            state.step(legal[0])

    def run():
        for seed, state in enumerate(states):
            MCTSAgent(budget=budget, seed=seed).choose(state)
        return len(states) * budget

    return run


def simulations_of(name):
    return simulations(openings(name)[:4])


def batch_of(name, **options):
    return Batch(name, BATCH, **options, **{"players": 3} if name == "eaten" else {"survivors": TEAM})


def random_steps(batch, steps):
    """Steps at random, and yields each row of actions."""
    batch.reset(seed=1)
    for _ in range(steps):
        actions = batch.random_actions()
        batch.step(actions)
        yield actions


def batch_steps_of(name, steps=100, into="new arrays", **options):
    """``into`` may also be "out", for arrays of the caller's, or "buffers"."""
    batch = batch_of(name, **options)
    script = list(random_steps(batch, steps))  # Chosen beforehand, since the policy's time is not the batch's.
    out = batch.buffers if into == "buffers" else batch.new_timestep() if into == "out" else None

    def run():
        batch.reset(seed=1, out=out)
        for actions in script:
            _kept = batch.step(actions, out=out)  # as a caller keeps them until the next step
            if options.get("masks") is False:
                batch.legal_ids()
        return BATCH * steps

    return run


def vector_steps(steps):
    """Gymnasium's vector environment, with as many games as the batch."""
    env = gymnasium.make_vec("Zombicide-v1", BATCH, mission="downtown", survivors=TEAM)
    env.reset(seed=1)
    script = []
    for _ in range(steps):
        script.append(env.unwrapped._games.batch.random_actions())
        env.step(script[-1])

    def run():
        env.reset(seed=1)
        for actions in script:
            _kept = env.step(actions)  # as a caller keeps them until the next step
        return BATCH * steps

    return run


def peer_length(root, rng):
    """The steps in one random game of OpenSpiel's."""
    state = root.clone()
    while not state.is_terminal():
        if state.is_chance_node():
            actions, odds = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(rng.choices(actions, odds)[0])
        else:
            state.apply_action(rng.choice(state.legal_actions()))
    return len(state.history()) - len(root.history())


@cache
def peer_rollouts(name, sample, rollouts):
    """OpenSpiel's C++ rollouts, through a search of one simulation. Counts all steps, chance's included."""
    game, rng = pyspiel.load_game(name), random.Random(1)
    root = game.new_initial_state()
    while root.is_chance_node():  # Its search must start where a player acts.
        root.apply_action(root.legal_actions()[0])
    mean_length = sum(peer_length(root, rng) for _ in range(sample)) / sample
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(rollouts, 1), 2.0, 1, 1000, False, 1, False)

    def run():
        bot.mcts_search(root)
        return rollouts * mean_length

    return run


def connect_four():
    return peer_rollouts("connect_four", sample=5000, rollouts=3000)


def backgammon():
    return peer_rollouts("backgammon", sample=300, rollouts=30)


def peer_python_loop(steps=20_000):
    game, choice = pyspiel.load_game("connect_four"), random.Random(1).choice

    def run():
        made = 0
        while made < steps:
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(choice(state.legal_actions()))
                made += 1
        return made

    return run


def peer_midgame():
    state = pyspiel.load_game("connect_four").new_initial_state()
    for column in islice(cycle(range(7)), 10):
        state.apply_action(column)
    return state


def city(rows, columns, name="City"):
    """The text of a mission with a zone for each cell: streets, around blocks of up to four rooms with one door."""
    cells = {(row, column): f"r{row}c{column}" for row in range(rows) for column in range(columns)}
    rooms = {cell: zone for cell, zone in cells.items() if cell[0] % 3 and cell[1] % 3}
    openings = [
        [zone, rooms[other]]
        for (row, column), zone in rooms.items()
        for other in [(row + 1, column), (row, column + 1)]
        if other in rooms
    ]
    doors = [[zone, cells[row - 1, column]] for (row, column), zone in rooms.items() if row % 3 == column % 3 == 1]
    south, east = (rows - 1) // 3 * 3, (columns - 1) // 3 * 3
    spawns = [cells[corner] for corner in [(0, 0), (0, east), (south, 0), (south, east)]]
    grid = "\n".join(" ".join(cells[row, column] for column in range(columns)) for row in range(rows))
    return f"""
name = "{name}"
start = "{cells[rows // 6 * 3, columns // 6 * 3]}"
goals = [{{ kind = "take_objectives" }}]
objectives = [{{ zone = "r1c1" }}, {{ zone = "{rooms[max(rooms)]}" }}]
spawns = [{", ".join(f"{{ zone = {zone!r} }}" for zone in spawns)}]
doors = [{", ".join(f"{{ between = {pair} }}" for pair in doors)}]
[board]
rooms = {list(rooms.values())}
openings = {openings}
grid = '''
{grid}
'''
"""
