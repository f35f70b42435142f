"""Trains a small Gumbel AlphaZero on generated missions, and tests it on the library's own, which it has never seen.

Needs: pip install . torch
"""

import argparse
import time
from collections import deque
from functools import partial

import numpy as np
import torch
from torch import nn

import zombicide
from zombicide.ai import BatchSearch
from zombicide.envs import Batch
from zombicide.missions import generate

ARRAYS = ["actions", "action_pointers", "prompt", "zones", "fixed_zones", "distances", "survivors", "survivor_pointers"]
ARRAYS += ["cards", "goals", "fixed_goals", "goal_zones"]
OPTIONS = {"encoding": "graph", "padding": {"actions": 24}, "arrays": ARRAYS, "max_rounds": 30}
GAMES, SIMULATIONS, STEPS, WIDTH = 256, 7, 16, 64
DISCOUNT, TRACE, PROGRESS = 0.97, 0.7, 0.5
LANDMARKS = ["zombies", "survivors", "objectives", "exit", "active_spawns", "searchable", "unexplored", "cars"]


def tensors(observations, fixed, rows):
    """Copies of the arrays that the network reads, since a search reuses its leaves."""
    graph = {name: array[rows] for name, array in observations.items()}
    missions, zones = graph.pop("mission"), np.arange(graph["zones"].shape[1])
    for name in "zones", "goals":
        graph[name] = np.concatenate([fixed[f"fixed_{name}"][missions], graph[name]], -1)
    graph |= {name: fixed[name][missions] for name in ("cards", "goal_zones")}
    start, side = (fixed[name][missions, None, None] for name in ("square_starts", "square_sides"))
    distances = fixed["distances"].take(start + zones[:, None] * side + zones, mode="clip")
    graph["distances"] = distances * (np.maximum(zones[:, None], zones) < side)
    return {name: torch.from_numpy(array) for name, array in graph.items()}


def follow(table, games, pointers):
    """The rows that are pointed at, or zeros for -1."""
    rows = table.flatten(0, 1).index_select(0, (games * table.shape[1] + pointers.clamp(min=0)).flatten())
    return rows.view(*pointers.shape, -1) * (pointers >= 0)[..., None]


def layers(outputs):
    return nn.Sequential(nn.LazyLinear(WIDTH), nn.ReLU(), nn.Linear(WIDTH, outputs))


class Network(nn.Module):
    """Scores each action from the rows that it points at. No weight depends on the size of the map."""

    def __init__(self, spec):
        super().__init__()
        zones, goals = (
            spec.arrays[f"fixed_{name}"].features + spec.arrays[name].features for name in ("zones", "goals")
        )
        self.landmarks = [zones.index(name) for name in LANDMARKS]
        self.goal_columns = [goals.index(name) for name in ("wins", "holds", "progress")]
        self.goal, self.context = nn.LazyLinear(16), nn.LazyLinear(32)
        self.survivor, self.policy, self.value = layers(32), layers(1), layers(1)
        self.seconds = 0.0

    def progress(self, graph):
        wins, _, progress = graph["goals"][..., self.goal_columns].float().unbind(-1)
        return (wins * progress).sum(1) / wins.sum(1).clamp(min=1) / 255

    def forward(self, graph):
        games = torch.arange(len(graph["prompt"]))
        wins, holds, _ = graph["goals"][..., self.goal_columns].float().unbind(-1)
        next_goal, progress = (wins * (1 - holds)).argmax(1), self.progress(graph)[:, None]
        goals = self.goal(graph["goals"].log1p()).relu() * graph["goals"][..., :1]
        context = self.context(torch.cat([graph["prompt"].log1p(), goals.sum(1), goals[games, next_goal], progress], 1))

        # A zone is described by its landmarks, and by how near the others of each kind are.
        marks = torch.cat([graph["zones"][..., self.landmarks], graph["goal_zones"][games, next_goal, :, None]], 2)
        steps = (graph["distances"] - 1).clamp(max=30).float()  # The 0 of "no way" wraps round to 255.
        near = (steps.neg_().exp_() @ marks.float() * 1e7).log1p() / 8
        zones = torch.cat([near, marks.log1p()], 2)

        places = follow(zones, games[:, None], graph["survivor_pointers"][..., 0].long())
        team = torch.cat([graph["survivors"].log1p(), places, context[:, None].expand(-1, places.shape[1], -1)], 2)
        exists = graph["survivors"][..., :1]
        survivors = self.survivor(team) * exists
        summary = torch.cat([survivors.sum(1) / exists.sum(1), context, progress], 1)
        values = (self.value(summary) + 2 * progress - 2).sigmoid()[:, 0]

        game, slot = graph["actions"][..., 0].nonzero(as_tuple=True)  # Only the legal actions are scored.
        zone, survivor, card = graph["action_pointers"][game, slot, :3].long().unbind(1)
        target, action = follow(zones, game, zone), graph["actions"][game, slot].log1p()
        nearer = 8 * (target - follow(places, game, survivor))[:, : near.shape[2]]
        item = follow(graph["cards"], game, card).log1p()
        parts = [action, target, nearer, item, follow(survivors, game, survivor), context[game]]
        logits = torch.full(graph["actions"].shape[:2], -1e9)
        return logits.index_put((game, slot), self.policy(torch.cat(parts, 1))[:, 0]), values

    @torch.no_grad()
    def evaluate(self, leaves):
        started, live = time.perf_counter(), leaves.to_act >= 0
        logits, values = np.zeros(leaves.legal_ids.shape, np.float32), np.zeros(len(live), np.float32)
        if live.any():
            logits[live], values[live] = self(tensors(leaves.observations, leaves.fixed, live))
        self.seconds += time.perf_counter() - started
        return logits, values


def self_play(network, batch, search):
    """Plays some steps of every game. Returns the positions with their targets, and the result of each game to end."""
    step, history, results = batch.observe(), [], []
    for _ in range(STEPS):
        graph, found = tensors(step.observations, batch.fixed, np.arange(GAMES)), search.run(network.evaluate)
        step = batch.step(found.actions)
        over, won = torch.tensor(step.terminated | step.truncated), torch.tensor(step.rewards[:, 0])
        history.append((graph | {"policy": torch.tensor(found.policies)}, torch.tensor(found.values), over, won))
        results += won[over].tolist()

    # A value's target mixes the later searches' values with the outcome, and pays a little for progress on the way.
    ahead = history[-1][1]
    for graph, value, over, won in reversed(history):
        graph["value"] = torch.lerp(PROGRESS * network.progress(graph), torch.where(over, won, ahead), DISCOUNT)
        ahead = torch.lerp(value, graph["value"], TRACE)
    return [graph for graph, *_ in history], results


def learn(network, optimizer, replay):
    started = time.perf_counter()
    data = {name: torch.cat([graph[name] for graph in replay]) for name in replay[0]}
    for rows in torch.randperm(len(data["value"])).split(GAMES)[: 3 * STEPS]:
        sample = {name: array.index_select(0, rows) for name, array in data.items()}
        logits, values = network(sample)
        loss = nn.functional.cross_entropy(logits, sample["policy"])
        loss += 4 * nn.functional.binary_cross_entropy(values, sample["value"].clamp(0, 1))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    network.seconds += time.perf_counter() - started


def train(minutes, seed):
    missions = [generate(number, tiles=[(1, 1), (2, 1), (2, 2)][number % 3]) for number in range(3000)]
    missions = [each for each in missions if zombicide.Game(each).state.players == 1]  # Fixed teams may have more.
    batch = Batch(missions, GAMES, seed=seed, **OPTIONS)
    network, search = Network(batch.observation_spec), BatchSearch(batch, SIMULATIONS, seed=seed, considered=4)
    network(tensors(batch.reset().observations, batch.fixed, [0]))  # The lazy layers take their sizes from this.
    optimizer = torch.optim.Adam(network.parameters(), fused=True)
    replay, results, updates, started = deque(maxlen=8 * STEPS), [], 0, time.perf_counter()
    while (seconds := time.perf_counter() - started) < 60 * minutes:
        positions, ended = self_play(network, batch, search)
        replay += positions
        results += ended
        optimizer.param_groups[0]["lr"] = 0.003 * (1 - seconds / (60 * minutes))
        learn(network, optimizer, replay)
        if (updates := updates + 1) % 25 == 0:
            print(f"{seconds:4.0f} s: won {np.mean(results[-500:]):.0%} of the last 500 games", flush=True)
    print(f"{len(results):,} games, {updates * STEPS * GAMES:,} decisions in {seconds:.0f} s")
    share = network.seconds / seconds
    print(f"The network took {share:.1%} of that time; the library and the rest of this script {1 - share:.1%}.")
    return network


def win_rate(batch, choose):
    step, wins = batch.reset(seed=0), 0.0
    while (step.to_act >= 0).any():
        step = batch.step(choose())
        wins += step.rewards[:, 0].sum()
    return wins / len(batch)


def test(network, missions, games):
    def searching(search):
        return search.run(network.evaluate).actions

    print(f"{'':14}  random  network   search  heuristic")
    table = []
    for mission in missions:
        batch = Batch(mission, games, autoreset=False, **OPTIONS)
        searches = [BatchSearch(batch, count, seed=0, noise=0, considered=4) for count in (1, SIMULATIONS)]
        agents = [batch.random_actions, *(partial(searching, each) for each in searches)]
        table.append([win_rate(batch, choose) for choose in [*agents, lambda batch=batch: batch.advice().actions]])
        print(f"{mission:14}", *(f"{rate:8.0%}" for rate in table[-1]), flush=True)
    print(f"{'mean':14}", *(f"{rate:8.1%}" for rate in np.mean(table, 0)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=11, help="of training")
    parser.add_argument("--games", type=int, default=50, help="of each mission, for each agent")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(arguments.seed)
    own = [name for name in zombicide.mission_names() if not zombicide.Mission.load(name).source]
    test(train(arguments.minutes, arguments.seed), own, arguments.games)
