"""Trains a small AlphaZero on generated missions, and compares it with the built-in bot on others that it never saw.

It writes its weights and those missions to the folder alphazero-run. Needs: pip install . torch
"""

import argparse
import os
import random
import subprocess
import sys
import time
from collections import deque
from pathlib import Path

import numpy as np
import torch
from torch import nn

import zombicide
from zombicide import ai
from zombicide.envs import Batch
from zombicide.missions import generate

CHANGING = ["actions", "action_pointers", "prompt", "zones", "survivors", "survivor_pointers", "inventories", "goals"]
FIXED = ["fixed_zones", "fixed_goals", "goal_zones", "cards"]
GRAPH = {"encoding": "graph", "padding": {"actions": 24}, "arrays": [*CHANGING, *FIXED, "distances"]}
SEARCH = {"simulations": 8, "considered": 4, "value_scale": 0.03}
TILES = [(1, 1), (2, 1), (2, 2), (3, 2)]
GAMES, STEPS, MAX_ROUNDS = 256, 16, 30
DISCOUNT, TRACE = 0.99, 0.9
FOLDER = Path("alphazero-run")

torch.set_num_threads(1)


# The network.


def columns(array, names):
    """Where these features lie, once an array is joined to its fixed part."""
    arrays = zombicide.Game("tutorial").state.encoding_spec("graph").arrays
    return [(arrays[f"fixed_{array}"].features + arrays[array].features).index(name) for name in names.split()]


GOAL_STATE = columns("goals", "wins holds progress")
LANDMARKS = columns("zones", "zombies survivors objectives exit active_spawns searchable unexplored cars")
#: By a distance, in which 0 means no way. The logarithm of a sum of these falls by about 1 with each step.
NEARNESS = np.float32([0, *(1e7 * np.exp(-np.arange(255).clip(max=30)))])


def scaled(counts):
    return torch.from_numpy(np.add(counts, 1, dtype=np.float32)).log()


def layers(outputs):
    first = nn.LazyLinear(128), nn.LayerNorm(128), nn.ReLU()
    return nn.Sequential(*first, nn.Linear(128, 64), nn.ReLU(), nn.Linear(64, outputs))


class Network(nn.Module):
    """Scores each action from the things that it points at, so no weight depends on the mission."""

    def __init__(self):
        super().__init__()
        self.goal, self.card, self.context = nn.LazyLinear(16), nn.LazyLinear(16), nn.LazyLinear(32)
        self.survivor, self.policy, self.value = layers(32), layers(1), layers(1)

    def forward(self, observations, fixed):
        missions, games = observations["mission"], np.arange(len(observations["mission"]))
        graph = {**observations, **{name: fixed[name][missions] for name in FIXED}}
        zones, goals = (np.dstack([graph[f"fixed_{name}"], graph[name]]) for name in ("zones", "goals"))

        wins, holds, progress = goals[..., GOAL_STATE].transpose(2, 0, 1)
        next_goal, done = (wins > holds).argmax(1), scaled((wins * progress).sum(1, keepdims=True) / 255)
        goals = self.goal(scaled(goals)).relu() * scaled(goals[..., :1])
        context = self.context(torch.cat([scaled(graph["prompt"]), goals.sum(1), goals[games, next_goal], done], 1))
        cards = self.card(scaled(graph["cards"])).relu()

        landmarks = np.dstack([zones[..., LANDMARKS], graph["goal_zones"][games, next_goal]]).astype(np.float32)
        start, side = (fixed[name][missions, None, None] for name in ("square_starts", "square_sides"))

        def look_from(pointers):
            """For each zone that is pointed at: how near each sort of landmark is, and what the zone holds."""
            steps = fixed["distances"].take(start + pointers[..., None] * side + np.arange(zones.shape[1]), mode="clip")
            known, near = pointers[..., None] >= 0, NEARNESS.take(steps) @ landmarks
            return scaled(near * known) / 8, scaled(zones[games[:, None], pointers] * known)

        near_survivor, with_survivor = look_from(graph["survivor_pointers"][..., 0])
        hands, reserve = (scaled(graph["inventories"][..., place]) @ cards for place in (0, 1))
        team = [scaled(graph["survivors"]), near_survivor, with_survivor, hands, reserve]
        exists = torch.tensor(graph["survivors"][..., :1])
        survivors = self.survivor(torch.cat([*team, context[:, None].expand(-1, exists.shape[1], -1)], 2)) * exists
        values = self.value(torch.cat([survivors.sum(1) / exists.sum(1).clamp(min=1), context], 1)).sigmoid()

        game, slot = graph["actions"][..., 0].nonzero()  # Only the legal actions are scored.
        zone, survivor, card, other_card = graph["action_pointers"][game, slot, :4].T

        def follow(table, pointers):
            """For each action, the row that it points at, or zeros."""
            rows = table.flatten(0, 1).index_select(0, torch.from_numpy(game * table.shape[1] + pointers.clip(0)))
            return rows * torch.from_numpy(pointers[:, None] >= 0)

        near, there = (each[game, slot] for each in look_from(graph["action_pointers"][..., 0]))
        nearer = 8 * (near - follow(near_survivor, survivor)) * torch.from_numpy(zone[:, None] >= 0)
        parts = [scaled(graph["actions"][game, slot]), near, nearer, there, context.index_select(0, torch.tensor(game))]
        parts += [follow(survivors, survivor), follow(cards, card), follow(cards, other_card)]
        logits = torch.full(graph["actions"].shape[:2], -1e9)
        logits[game, slot] = self.policy(torch.cat(parts, 1))[:, 0]
        return logits, values[:, 0]

    @torch.no_grad()
    def evaluate(self, leaves):
        return self(leaves.observations, leaves.fixed)


# Training.


def missions(seeds):
    """Those with a fixed team are left out, since they may need several players."""
    generated = (generate(seed, tiles=TILES[seed % len(TILES)]) for seed in seeds)
    return [mission for mission in generated if not mission.survivors]


def play(batch, teacher):
    """Plays some steps of every game. Returns each position as bytes, with the targets for its policy and value."""
    steps, examples = [], []
    for _ in range(STEPS):
        positions = [(batch.mission_index(game), batch.state(game).to_bytes()) for game in range(GAMES)]
        actions, policies, values = teacher()
        step = batch.step(actions, out=batch.buffers)
        steps.append((positions, policies, values, step.terminated | step.truncated, step.rewards[:, 0].copy()))
    ahead = values
    for positions, policies, values, over, won in reversed(steps):  # TD(lambda)
        targets = np.where(over, won, DISCOUNT * ahead)
        examples += zip(positions, policies, targets, strict=True)
        ahead = (1 - TRACE) * values + TRACE * targets
    return examples


def train(imitation, self_play, seed):
    known = missions(range(2000))
    openings = [zombicide.Game(mission, max_rounds=MAX_ROUNDS).state for mission in known]
    batch, samples = (Batch(known, GAMES, seed=seed, max_rounds=MAX_ROUNDS, masks=False, **GRAPH) for _ in range(2))
    network, search = Network(), ai.BatchSearch(batch, seed=seed, **SEARCH)
    network(batch.reset().observations, batch.fixed)  # The lazy layers take their sizes from this.
    optimizer, replay = torch.optim.Adam(network.parameters(), fused=True), deque(maxlen=200_000)

    @torch.no_grad()
    def bot():
        """The network makes half of the moves, so that it also learns the way out of its own mistakes."""
        advice, (logits, values) = batch.advice(values=False), network(batch.observe().observations, batch.fixed)
        own = advice.legal_ids[np.arange(GAMES), logits.argmax(1)]
        actions = np.where(torch.rand(GAMES) < 0.5, own, advice.actions)
        return actions, torch.from_numpy(2 * advice.ratings).softmax(1).numpy(), values.numpy()

    def searcher():
        found = search.run(network.evaluate)
        return found.actions, found.policies, found.values

    def learn():
        positions, policies, values = zip(*random.choices(replay, k=GAMES), strict=True)
        states = [openings[mission].from_bytes(data) for mission, data in positions]
        logits, guesses = network(samples.load(states, out=samples.buffers).observations, samples.fixed)
        loss = nn.functional.cross_entropy(logits, torch.tensor(np.stack(policies)))
        loss += nn.functional.binary_cross_entropy(guesses, torch.tensor(values))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        return loss.item()

    teachers = [bot] * imitation + [searcher] * self_play
    for done, teacher in enumerate(teachers):
        replay += play(batch, teacher)
        optimizer.param_groups[0]["lr"] = 0.005 * (1 - done / len(teachers))
        loss = np.mean([learn() for _ in range(2 * STEPS)])
        if done % 10 == 9 or done == 0:
            print(f"{done + 1:4} {teacher.__name__:8}  loss {loss:.3f}  {time.process_time():4.0f} s", flush=True)
    return network


# Playing.


def agent(simulations=SEARCH["simulations"]):
    """Any command takes this as ``--agent alphazero:agent``."""
    network = Network()
    network.load_state_dict(torch.load(FOLDER / "weights.pt"))
    return ai.SearchAgent(network.evaluate, **GRAPH, **SEARCH | {"simulations": simulations})


def without_search():
    return agent(simulations=1)


def compare(unseen, games):
    files = [FOLDER / f"unseen_{number}.toml" for number in range(len(unseen))]
    for mission, file in zip(unseen, files, strict=True):
        file.write_text(mission.dumps(), encoding="utf-8")
    agents = "heuristic,alphazero:agent,alphazero:without_search"
    options = f"--agent {agents} --games {games} --max-rounds {MAX_ROUNDS} --seed 0 --jobs 1".split()
    path = os.pathsep.join(sys.path)  # so that the command finds this module from any folder
    command = [sys.executable, "-m", "zombicide", "compare", *files, *options]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONPATH": path})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--imitation", type=int, default=140, help=f"iterations of {GAMES * STEPS:,} decisions")
    parser.add_argument("--self-play", type=int, default=40, help="iterations after those")
    parser.add_argument("--games", type=int, default=32, help="of each unseen mission, for each agent")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    random.seed(arguments.seed)
    torch.manual_seed(arguments.seed)
    FOLDER.mkdir(exist_ok=True)
    torch.save(train(arguments.imitation, arguments.self_play, arguments.seed).state_dict(), FOLDER / "weights.pt")
    print("The weights are saved. Now the network meets missions that it has never seen.", flush=True)
    compare(missions(range(100_000, 100_012)), arguments.games)  # A batch holds the games of one mission.
