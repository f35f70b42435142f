"""Trains the board game's networks by self-play on generated missions, and writes src/zombicide/board/networks.bin.

    python bench/train.py [--steps N] [--seed N] [--checkpoint FILE] [--out FILE]

It starts from the rules of thumb in weights.json, and improves on them by policy gradient, with the value network as
the critic. The same steps and seed give the same networks, with the same NumPy and processor. A run that is stopped
goes on from its checkpoint.
"""

import argparse
import copy
import os
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # The shares of a step have a thread each.

import networks
import numpy as np
from networks import ACTION, PROSPECTS, SHAPES, SITUATION
from training_missions import MISSIONS, compile_missions

from zcore.board.ai.training import COLUMNS, self_play
from zombicide.board.plan import NETWORKS

STAGES = 2  # Each has so many steps, its own missions, and rates that fall from the same start.
SHARES, DECISIONS = 2, 2500  # A step has so many shares, of at least so many decisions.
DISCOUNT = 0.99  # for each round
TRACE = 0.88  # how far an advantage looks past the next decision
ENTROPY = 0.006  # the weight of the bonus for an undecided policy, at the start
POLICY_RATE, VALUE_RATE = 1e-3, 1.5e-3  # at the start
KEPT = 0.75  # of the last policy, in the one that ships
STEPS_BETWEEN_CHECKPOINTS = 500
CRITIC_FIRST = 150  # the first steps of a stage, in which only the value network learns


def play(setups, chances, rng):
    """The logs of some games, and each one's mission, score, last round and count of decisions."""
    decisions, actions = np.empty((DECISIONS + 2000, COLUMNS[0]), np.int16), np.empty((60_000, COLUMNS[1]), np.int16)
    games, used, actions_used = [], 0, 0
    for mission in rng.choice(len(setups), 500, p=chances):
        seed = int(rng.integers(2**63))
        score, last_round, count, more = self_play(setups[mission], seed, decisions[used:], actions[actions_used:])
        games.append((mission, score, last_round, count))
        used, actions_used = used + count, actions_used + more
        if used >= DECISIONS:
            break
    return decisions[:used], actions[:actions_used], games


def scores_ahead(values, rounds, games):
    """Each decision's score as the later values and the ending suggest it, and whether its game was won."""
    scores, wins, stop = [0.0] * len(values), np.zeros(len(values), np.float32), 0
    for _, score, last_round, count in games:
        start, stop = stop, stop + count
        wins[start:stop] = score == 1
        for i in range(stop - 1, start - 1, -1):
            scores[i] = score = score * DISCOUNT ** (last_round - rounds[i])
            score, last_round = TRACE * score + (1 - TRACE) * values[i], rounds[i]
    return np.array(scores, np.float32), wins


def gradients(model, decisions, actions, games, entropy):
    inputs = decisions[:, : SITUATION + PROSPECTS] * np.float32(1 / SHAPES["input_one"])
    rounds, counts, chosen = decisions[:, SITUATION + PROSPECTS :].T.astype(np.intp)
    situations = inputs[:, :SITUATION]

    logits, backward = networks.forward(model["value"], situations, 1, inputs[:, SITUATION:], np.zeros_like(counts))
    predicted = 1 / (1 + np.exp(-logits))
    scores, wins = scores_ahead(predicted[:, 0].tolist(), rounds.tolist(), games)
    advantages = scores - predicted[:, 0]
    # A whole game shares one ending, so that says far less than the scores do.
    of_value = backward(np.stack([advantages, 0.1 * (wins - predicted[:, 1])], axis=1) / len(counts))

    described = actions[:, :ACTION] * np.float32(1 / SHAPES["input_one"])
    logits, backward = networks.forward(model["policy"], situations, counts, described, actions[:, ACTION])
    starts = counts.cumsum() - counts
    ratings = logits[:, 0] + actions[:, ACTION + 1] * np.float32(1 / 16)
    ratings -= np.maximum.reduceat(ratings, starts).repeat(counts)
    ratings -= np.log(np.add.reduceat(np.exp(ratings), starts)).repeat(counts)
    chances = np.exp(ratings)
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-6)
    at_outputs = np.zeros_like(logits)
    surprise = np.add.reduceat(chances * ratings, starts).repeat(counts) - ratings
    at_outputs[:, 0] = chances * (entropy * surprise - advantages.repeat(counts))
    at_outputs[starts + chosen, 0] += advantages
    return {"policy": backward(at_outputs / len(counts)), "value": of_value}


def begin_stage(run):
    """A stage takes over nothing but the networks, as the core has them."""
    if run["step"]:
        run["model"] = {part: networks.from_bytes(networks.to_bytes(network)) for part, network in run["model"].items()}
        run["earlier_policy"] = copy.deepcopy(run["model"]["policy"])
    run["win_rates"] = np.full(MISSIONS, 0.5)
    run["moments"] = {
        part: {name: np.zeros((2, *weights.shape), np.float32) for name, weights in network.items()}
        for part, network in run["model"].items()
    }


def new_run(steps, seed):
    rng = np.random.default_rng(seed)
    return {
        "plan": (steps, seed),
        "step": 0,
        "model": {part: networks.new_network(rng) for part in ("policy", "value")},
    }


def to_bytes(run):
    return b"".join(map(networks.to_bytes, run["model"].values()))


def blended(run):
    """The policy, moved a little toward that of the stage before, and then toward the rules of thumb.

    On unseen generated missions this does as well as the last policy, and it leans less on the last stage's missions.
    """
    last, earlier = run["model"]["policy"], run["earlier_policy"]
    policy = {name: KEPT * last[name] + (1 - KEPT) * earlier[name] for name in last}
    policy["outputs"] *= KEPT
    return networks.to_bytes(policy) + networks.to_bytes(run["model"]["value"])


def take_step(run, setups, pool):
    (steps, seed), step, win_rates = run["plan"], run["step"] + 1, run["win_rates"]
    in_stage = run["step"] % steps + 1
    left = 1 - in_stage / steps
    weights = 0.03 + (1 - win_rates) * (0.1 + np.sqrt(win_rates))  # Most is learned where wins are hard but possible.

    def share(index):
        *logs, games = play(setups, weights / weights.sum(), np.random.default_rng([seed, step, index]))
        return games, gradients(run["model"], *logs, games, ENTROPY * left)

    games, found = zip(*pool.map(share, range(SHARES)), strict=True)
    for part, rate in ("policy", POLICY_RATE * (in_stage > CRITIC_FIRST)), ("value", VALUE_RATE):
        total = {name: sum(each[part][name] for each in found) for name in found[0][part]}
        networks.adam(run["model"][part], run["moments"][part], total, rate * (left + 0.01), in_stage)
    for mission, score, *_ in (game for some in games for game in some):
        win_rates[mission] += 0.1 * ((score == 1) - win_rates[mission])
    run["step"] = step


def write_whole(path, data):
    path.with_suffix(".part").write_bytes(data)
    path.with_suffix(".part").replace(path)


def train(steps, seed, checkpoint):
    run = pickle.loads(checkpoint.read_bytes()) if checkpoint.exists() else new_run(steps, seed)
    if run["plan"] != (steps, seed):
        raise SystemExit(f"{checkpoint} is of a run with other steps or another seed")
    block = bytearray(to_bytes(run))
    with ThreadPoolExecutor(SHARES) as pool:
        for stage in range(run["step"] // steps, STAGES):
            setups = compile_missions(np.random.default_rng([seed, 0, stage]), stage, block)
            if run["step"] == stage * steps:
                begin_stage(run)
            while run["step"] < (stage + 1) * steps:
                take_step(run, setups, pool)
                block[:] = to_bytes(run)
                if run["step"] % STEPS_BETWEEN_CHECKPOINTS == 0 or run["step"] % steps == 0:
                    write_whole(checkpoint, pickle.dumps(run))
                    print(f"step {run['step']:,}: {run['win_rates'].mean():.1%} of the games won", flush=True)
    return blended(run)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--steps", type=int, default=30_000, help="in each of the two stages")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checkpoint", type=Path, default=Path("build/training.pickle"))
    parser.add_argument("--out", type=Path, default=Path(NETWORKS))
    arguments = parser.parse_args()
    arguments.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    write_whole(arguments.out, train(arguments.steps, arguments.seed, arguments.checkpoint))
