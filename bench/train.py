"""Trains the board game's agents by self-play on generated missions, and writes networks.bin and weights.json.

    python bench/train.py [--steps N] [--seed N] [--checkpoint FILE] [--out FOLDER]

It starts from first_networks.npz and the weights in rule_weights.py. It plays games, tries other actions in them, and
learns to rate actions by what they gained. The same steps and seed give the same files, with the same NumPy and
processor. A run that is stopped goes on from its checkpoint.
"""

import argparse
import json
import os
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # The shares of a step have a thread each.

import networks
import numpy as np
import rule_weights
from networks import ACTION, SITUATION, VALUE
from optimizer import Optimizer
from training_missions import compile_missions

from zcore.board.bot.network import INPUTS_OF_SORT, SORT_OF_VERB
from zcore.board.bot.training import COLUMNS, SelfPlay
from zombicide._board import actions, bot
from zombicide._board.codes import VERBS
from zombicide._engine.codes import verb_names

MISSIONS = 6000
SHARES, TRIALS = 2, 1200  # A step has so many shares, of so many trials.
EAGERNESS = 0.9  # for trials; at 1, only the most doubtful decision is sure of one
DISCOUNT = 0.99  # for each round, as in appraisal.pxd
TRACE = 0.7  # how far a round's target looks past the next round
HORIZONS = np.array([0.05, 0.35, 0.6], np.float32)  # the weights of a trial's gains, after one round, two and three
GAIN_PER_RATING = 0.002
#: Taken off an action's gain, so that the agent does not do these for nothing.
COSTS = {actions.Noise: 0.006, actions.Reorganize: 0.002, actions.Trade: 0.001}
RATE = 1.2e-3  # at the start
SHIFTING = 0.8  # the part of the run in which the rules of thumb learn too
STEPS_BETWEEN_CHECKPOINTS = 250
KNOWN_VERBS = bot.shipped().verbs
ROW_OF_VERB = np.array([KNOWN_VERBS.index(verb) if verb in KNOWN_VERBS else -1 for verb in verb_names(VERBS)])


@dataclass
class Run:
    steps: int
    seed: int
    networks: list
    optimizers: list
    point: np.ndarray  # of the rules of thumb; see rule_weights.py
    win_rates: np.ndarray  # of each mission's recent games
    scores: np.ndarray  # likewise
    step: int = 0


def new_run(steps, seed):
    model = networks.first_networks(np.random.default_rng(seed))
    optimizers = [{name: Optimizer(weights.shape) for name, weights in network.items()} for network in model]
    return Run(steps, seed, model, optimizers, np.zeros(len(rule_weights.STARTS)), *np.full((2, MISSIONS), 0.5))


def play(setups, missions, weights, block, rng):
    """The logs of games in some of these missions, and each one's mission, count of rounds, score and last round."""
    prospects, games, rounds, count = np.empty((len(missions) * 64, VALUE), np.int16), [], 0, 0
    trials, figures = np.empty((TRIALS, COLUMNS["trial"]), np.int16), np.empty((TRIALS, COLUMNS["figures"]), np.float32)
    for mission, seed in zip(missions.tolist(), rng.integers(2**63, size=len(missions)).tolist(), strict=True):
        bot.attach(setups[mission], bot.Learned(weights, KNOWN_VERBS, block))
        game = SelfPlay(setups[mission], seed)
        games.append((mission, *game.play(EAGERNESS, prospects[rounds:])))
        rounds += games[-1][1]
        count += game.try_rivals(trials[count:], figures[count:])
        if count == TRIALS:
            break
    return prospects[:rounds], trials[:count], figures[:count], games


def scores_ahead(values, games):
    """Each round's score as the later values and the ending suggest it, and whether its game was won."""
    scores, wins, stop = [0.0] * len(values), np.zeros(len(values), np.float32), 0
    for _, rounds, score, last_round in games:
        start, stop = stop, stop + rounds
        wins[start:stop] = score == 1
        score *= DISCOUNT ** (last_round - rounds)
        for i in reversed(range(start, stop)):
            scores[i], score = score, DISCOUNT * (TRACE * score + (1 - TRACE) * values[i])
    return np.array(scores, np.float32), wins


def value_gradients(network, prospects, games, trials, figures):
    """It learns values from the games. From the trials it learns the differences between values, which search needs."""
    pairs = trials[:, -2 * VALUE :].reshape(-1, 2, VALUE)
    unlike = (pairs[:, 0] != pairs[:, 1]).any(axis=1)
    inputs = np.vstack([prospects, pairs[unlike].reshape(-1, VALUE)])
    logits, backward = networks.forward(network, inputs, np.zeros(len(inputs)))
    of_rounds, of_pairs = np.split(1 / (1 + np.exp(-logits)), [len(prospects)])
    scores, wins = scores_ahead(of_rounds[:, 0].tolist(), games)
    errors = np.zeros_like(logits)
    errors[: len(prospects), 0] = scores - of_rounds[:, 0]
    errors[: len(prospects), 1] = 0.2 * (wins - of_rounds[:, 1])  # A whole game shares one ending, so that says less.
    missed = figures[unlike, -1] / DISCOUNT - (of_pairs[1::2, 0] - of_pairs[::2, 0])
    errors[len(prospects) :, 0] = np.stack([-missed, missed], axis=1).ravel()
    return backward(errors / TRIALS)


def policy_gradients(policies, trials, figures):
    """Those that bring the gap between two actions' ratings into proportion with the gain that the trial found."""
    described = trials[:, SITUATION : -2 * VALUE].reshape(-1, ACTION + 1)
    verbs = described[:, ACTION]
    costs = np.array([COSTS.get(form, 0) for form in VERBS.names], np.float32)[verbs]
    missed = figures[:, 1:] @ HORIZONS - (costs[1::2] - costs[::2]) - GAIN_PER_RATING * figures[:, 0]
    errors = np.stack([-missed, missed], axis=1).reshape(-1, 1) / TRIALS
    by_verb = np.argsort(verbs, kind="stable")
    sorts, gradients = np.array(SORT_OF_VERB)[verbs[by_verb]], []
    for sort, (network, width) in enumerate(zip(policies, INPUTS_OF_SORT, strict=True)):
        rows = by_verb[(sorts == sort) & (ROW_OF_VERB[verbs[by_verb]] >= 0)]
        inputs = np.hstack([trials[rows // 2, :SITUATION], described[rows, :width]])
        gradients.append(networks.forward(network, inputs, ROW_OF_VERB[verbs[rows]])[1](errors[rows]))
    return gradients


def take_step(run, setups, block, pool):
    run.step += 1
    left, shifting = 1 - run.step / run.steps, run.step < SHIFTING * run.steps
    # Most is learned where wins are hard but possible.
    odds = 0.03 + (1 - run.win_rates) * (0.1 + np.sqrt(run.win_rates))

    def share(index):
        """Each has its own missions, since it sets their weights."""
        rng, own = np.random.default_rng([run.seed, run.step, index]), np.arange(index, MISSIONS, SHARES)
        missions = rng.choice(own, 200, p=odds[own] / odds[own].sum())
        shift = rule_weights.draw_shift(rng) * shifting
        weights = rule_weights.weights_at(run.point + shift)
        prospects, trials, figures, games = play(setups, missions, weights, block, rng)
        of_policies = policy_gradients(run.networks[:-1], trials, figures)
        return games, shift, [*of_policies, value_gradients(run.networks[-1], prospects, games, trials, figures)]

    def improve(index):
        rate = RATE * (left + 0.01)
        for name, weights in run.networks[index].items():
            weights += rate * run.optimizers[index][name].direction(sum(each[index][name] for *_, each in shares))
            np.clip(weights, -networks.LARGEST_WEIGHT, networks.LARGEST_WEIGHT, out=weights)

    shares = list(pool.map(share, range(SHARES)))
    list(pool.map(improve, reversed(range(len(run.networks)))))
    for games, shift, _ in shares:
        surplus = 0
        for mission, _, score, last_round in games:
            surplus += (more := score * DISCOUNT**last_round - run.scores[mission])
            run.scores[mission] += 0.1 * more
            run.win_rates[mission] += 0.1 * ((score == 1) - run.win_rates[mission])
        run.point += rule_weights.step_after(shift, surplus) * left


def write_whole(path, data):
    path.with_suffix(".part").write_bytes(data)
    path.with_suffix(".part").replace(path)


def train(steps, seed, checkpoint):
    """Returns the networks' bytes, and the weights of the rules of thumb."""
    run = pickle.loads(checkpoint.read_bytes()) if checkpoint.exists() else new_run(steps, seed)
    if (run.steps, run.seed) != (steps, seed):
        raise SystemExit(f"{checkpoint} is of a run with other steps or another seed")
    setups, block = compile_missions(seed, MISSIONS), bytearray(networks.to_bytes(run.networks))
    with ThreadPoolExecutor(SHARES) as pool:
        while run.step < steps:
            take_step(run, setups, block, pool)
            block[:] = networks.to_bytes(run.networks)
            if run.step % STEPS_BETWEEN_CHECKPOINTS == 0 or run.step == steps:
                write_whole(checkpoint, pickle.dumps(run))
                print(f"step {run.step:,}: {run.win_rates.mean():.1%} of the games won", flush=True)
    return bytes(block), rule_weights.weights_at(run.point)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--steps", type=int, default=11_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checkpoint", type=Path, default=Path("build/training.pickle"))
    parser.add_argument("--out", type=Path, default=Path(bot.NETWORKS).parent)
    arguments = parser.parse_args()
    arguments.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    block, weights = train(arguments.steps, arguments.seed, arguments.checkpoint)
    write_whole(arguments.out / Path(bot.NETWORKS).name, block)
    learned = json.dumps({"verbs": KNOWN_VERBS, "rules": weights}, indent=1)
    write_whole(arguments.out / Path(bot.WEIGHTS).name, learned.encode() + b"\n")
