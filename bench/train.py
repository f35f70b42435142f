"""Fits the board game's AI by self-play, and rewrites src/zombicide/board/weights.json.

    python bench/train.py heuristic SECONDS    the heuristic's weights, by an evolution strategy
    python bench/train.py network GAMES        the value network, on that many games of each setup

Both train on the shipped missions, on variants of them with the tokens scattered anew, and on random new ones, so
that what they learn holds on other maps. Their seeds lie above those that bench/strength.py measures with.
"""

import json
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import zombicide as z
from zcore.board.ai.training import NETWORK_SHAPE, self_play
from zombicide.board.plan import WEIGHTS
from zombicide.board.setup import BoardSetup, prepare

LAST_ROUND = 40
FIRST_SEED = 1 << 40


def scattered(mission, rng):
    """The mission with its start, spawns and objectives elsewhere; the mission itself if no such variant works."""
    zones = mission.board.zones
    for _ in range(20):
        data = mission.to_dict()
        for token in (*data.get("spawns", ()), *data.get("objectives", ())):
            if rng.random() < 0.7:
                token["zone"] = rng.choice([name for name in zones if zones[name].kind == zones[token["zone"]].kind])
        if mission.start and rng.random() < 0.5:
            data["start"] = rng.choice([name for name in zones if zones[name].kind == "street"])
        data["rules"] = rng.choice([data["rules"], "rulebook"])
        try:
            if not (variant := z.Mission.from_dict(data)).warnings:
                return variant
        except z.MissionError:
            pass
    return mission


def invented(rng):
    """A new mission on two to nine random tiles: take the objectives and, mostly, leave."""
    faces = list(z.Mission.load("downtown").content.tiles)
    while True:
        width, height = rng.choice([(2, 1), (2, 1), (2, 2), (3, 2), (3, 3)])
        rows = [[f"{rng.choice(faces)}:{90 * rng.randrange(4)}" for _ in range(width)] for _ in range(height)]
        data = {"board": {"tiles": "\n".join(map(" ".join, rows))}, "start": "a1"}
        try:
            board = z.Mission.from_dict(data).board
            streets = [name for name, zone in board.zones.items() if zone.kind == "street"]
            rooms = [name for name in board.zones if name not in streets]
            pairs = sorted({edge.zones for edge in board.edges if None not in edge.zones})
            fronts = [pair for pair in pairs if {*pair} & {*streets} and {*pair} & {*rooms}]
            data |= {
                "start": rng.choice(streets),
                "doors": [{"between": pair} for pair in rng.sample(fronts, min(len(fronts), width * height + 2))],
                "spawns": [{"zone": rng.choice(streets)} for _ in range(rng.randint(2, 2 + width * height // 4))],
                "objectives": [{"zone": rng.choice(rooms)} for _ in range(rng.randint(1, 3 + height))],
                "goals": [{"kind": "take_objectives"}],
            }
            if rng.random() < 0.7:
                data["exits"] = [rng.choice(streets)]
                data["goals"].append({"kind": "escape", "survivors": rng.choice(["living", "living", "all", 2])})
            if not (mission := z.Mission.from_dict(data)).warnings:
                return mission
        except z.MissionError:
            pass


def compile_setup(mission, players):
    """A setup of its own, since training changes its weights."""
    return BoardSetup(prepare(mission, min(players, mission.max_players), None, None, LAST_ROUND).options)


def training_setups(variants):
    rng = random.Random(0)
    setups = []
    for name in z.mission_names():
        mission = z.Mission.load(name)
        setups += [compile_setup(mission, players) for players in (1, 2)]
        setups += [compile_setup(scattered(mission, rng), rng.choice([1, 2, 2, 5])) for _ in range(variants)]
    setups += [compile_setup(invented(rng), rng.choice([1, 1, 2])) for _ in range(16 * variants)]
    # Plain races for objectives on a large map are the commonest kind of mission, and the hardest.
    downtown = z.Mission.load("downtown")
    setups += [compile_setup(downtown, 2) for _ in range(4 * variants)]
    return setups + [compile_setup(scattered(downtown, rng), 2) for _ in range(3 * variants)]


def save(weights):
    rounded = json.loads(json.dumps(weights), parse_float=lambda text: float(f"{float(text):.4g}"))
    heuristic, network = json.dumps(rounded["heuristic"], indent=1), json.dumps(rounded["network"])
    Path(WEIGHTS).write_text(f'{{"heuristic": {heuristic},\n"network": {network}}}\n')


def fit_heuristic(weights, seconds):
    """Mirrored pairs of perturbed weights play the same seeds, and the weights move toward the better of each."""
    setups = training_setups(variants=4)
    names = list(weights["heuristic"])
    centre = np.array(list(weights["heuristic"].values()))
    rng = np.random.default_rng(0)
    began = time.monotonic()

    def differences(setup, steps, seed):
        scores = []
        for vector in (*(centre + steps), *(centre - steps)):
            setup.set_weights(dict(zip(names, vector, strict=True)), None)
            scores.append(self_play(setup, seed, 3)[0] / 3)
        return np.reshape(scores, (2, -1))

    with ThreadPoolExecutor(2) as pool:
        while (spent := (time.monotonic() - began) / seconds) < 1:
            scale = 0.25 * np.maximum(np.abs(centre), 0.5)
            noise = rng.standard_normal((24, len(names)))
            chosen = [setups[index] for index in rng.choice(len(setups), 24, replace=False)]
            seeds = [int(seed) for seed in FIRST_SEED + rng.integers(1 << 40, size=len(chosen))]
            plus, minus = np.mean(list(pool.map(differences, chosen, [noise * scale] * len(chosen), seeds)), axis=0)
            gains = (plus - minus) / (np.std(plus - minus) + 1e-9)
            centre += (1.1 - spent) * 0.8 * scale * (gains @ noise) / len(noise)
            print(f"{spent:4.0%}  mean score {np.mean(plus + minus) / 2:.3f}", flush=True)
    weights["heuristic"] = dict(zip(names, centre.tolist(), strict=True))


def fit_network(weights, games):
    """One hidden layer of ReLUs, fitted to the final scores by Adam on the cross-entropy."""
    features, hidden = NETWORK_SHAPE

    def record(number, setup):
        log = np.empty((games * 12, features + 2), np.float32)
        # Slips lead to the kind of position that a search meets and the heuristic alone would not.
        return log[: self_play(setup, FIRST_SEED + number, games, (0, 20, 50)[number % 3], log)[2]]

    setups = training_setups(variants=8)
    with ThreadPoolExecutor(2) as pool:
        rows = np.concatenate(list(pool.map(record, range(len(setups)), setups)))
    mean, deviation = rows[:, :features].mean(0, np.float64), rows[:, :features].std(0, np.float64) + 0.02
    inputs, scores = ((rows[:, :features] - mean) / deviation).astype(np.float32), rows[:, -1]
    held_out = rows[:, features] % 20 == 0
    train, rng = np.flatnonzero(~held_out), np.random.default_rng(0)

    shapes = [(features, hidden), (hidden,), (hidden,), ()]
    layers = [np.asarray(0.15 * rng.standard_normal(shape), np.float32) for shape in shapes]
    moments = [[np.zeros_like(layer), np.zeros_like(layer)] for layer in layers]

    def predict(batch):
        middle = np.maximum(batch @ layers[0] + layers[1], 0)
        return middle, 1 / (1 + np.exp(-(middle @ layers[2] + layers[3])))

    steps = 30_000
    for step in range(steps):
        picked = train[rng.integers(len(train), size=512)]
        batch = inputs[picked]
        middle, predicted = predict(batch)
        error = (predicted - scores[picked]) / len(picked)
        back = np.outer(error, layers[2]) * (middle > 0)
        gradients = [batch.T @ back, back.sum(0), middle.T @ error, error.sum()]
        for layer, gradient, (first, second) in zip(layers, gradients, moments, strict=True):
            first += 0.1 * (gradient + 1e-4 * layer - first)
            second += 0.01 * (gradient**2 - second)
            layer -= 0.004 * (1 - step / steps) * first / (np.sqrt(second) + 1e-8)
    error = np.mean((predict(inputs[held_out])[1] - scores[held_out]) ** 2)
    print(f"{len(rows)} positions; held-out squared error {error:.4f}, against a variance of {scores.var():.4f}")
    weights["network"] = {
        "weights": (layers[0] / deviation[:, None]).tolist(),
        "biases": (layers[1] - (mean / deviation) @ layers[0]).tolist(),
        "outputs": layers[2].tolist(),
        "bias": float(layers[3]),
    }


if __name__ == "__main__":
    fitted = json.loads(Path(WEIGHTS).read_text())
    {"heuristic": fit_heuristic, "network": fit_network}[sys.argv[1]](fitted, int(sys.argv[2]))
    save(fitted)
