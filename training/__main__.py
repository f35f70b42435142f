"""Trains a network for the board game's bot: ``python -m training FOLDER``.

The folder gets ``network.bin`` and a checkpoint. The same command goes on from there after a stop.
"""

import argparse
import os
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import torch

from training.learner import Learner
from training.model import FEATURE_ONE, Model
from training.scores import joined
from training.stages import GAMES, TRIALS, Stage
from training.workers import Lessons, play_round
from zombicide.ai import Network

CORES = os.cpu_count() or 1
ROUNDS_BETWEEN_SAVES = 10

Fields = list[torch.Tensor]


def between(first: float, last: float, share: float) -> float:
    return first + (last - first) * min(max(share, 0), 1)


def shuffled(fields: Fields, steps: int) -> Iterator[Fields]:
    return ([field[rows] for field in fields] for rows in torch.randperm(len(fields[0])).tensor_split(steps))


class Run:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.device, self.round = options, torch.device(options.device), 0
        self.path = options.folder / "checkpoint.pt"
        torch.manual_seed(options.seed)
        model = Model.of(Network.load(options.start)) if options.start else Model.untrained()
        self.learner = Learner(model).to(self.device)
        self.memory: list[Lessons] = []
        self.trial_rounds = 0 if options.start else (options.rounds + 1) // 2
        if self.path.exists():
            saved = torch.load(self.path, self.device)
            self.learner.load_state_dict(saved["learner"])
            for optimizer, state in zip(self.learner.optimizers, saved["optimizers"], strict=True):
                optimizer.load_state_dict(state)
            self.round = saved["round"]

    def save(self) -> None:
        temporary = self.path.with_suffix(".tmp")
        optimizers = [optimizer.state_dict() for optimizer in self.learner.optimizers]
        self.options.folder.mkdir(parents=True, exist_ok=True)
        torch.save({"learner": self.learner.state_dict(), "optimizers": optimizers, "round": self.round}, temporary)
        temporary.replace(self.path)
        self.learner.average.network().save(self.options.folder / "network.bin")

    def train(self) -> None:
        """In each round the network plays, while the model learns from the rounds before."""
        options, began = self.options, time.monotonic()
        won: list[float] = []
        with ProcessPoolExecutor(options.workers, get_context("spawn")) as pool:
            playing = self.play(pool, self.round)
            while self.round < options.rounds and time.monotonic() - began < 60 * options.minutes:
                fresh = [each.result() for each in playing]
                playing = self.play(pool, self.round + 1)
                stage, _ = self.stage_of(self.round)
                self.memory = [*self.memory, *fresh][-stage.remembered * options.workers :]
                won += [lessons.win_rate for lessons in fresh]
                self.learn()
                self.round += 1
                if self.round % ROUNDS_BETWEEN_SAVES == 0:
                    self.save()
                    spent, share, won = time.monotonic() - began, np.mean(won), []
                    print(f"round {self.round}, {spent:.0f} s: {share:.1%} of games won", flush=True)

    def stage_of(self, round: int) -> tuple[Stage, range]:
        """With all its rounds."""
        if round < self.trial_rounds:
            return TRIALS, range(self.trial_rounds)
        return GAMES, range(self.trial_rounds, self.options.rounds)

    def play(self, pool: Executor, round: int) -> list[Future[Lessons]]:
        options, (stage, _) = self.options, self.stage_of(round)
        network = (self.learner.average if stage == TRIALS else self.learner.model).network()
        seeds = np.random.SeedSequence([options.seed, round]).generate_state(options.workers, np.uint64).tolist()
        return [pool.submit(play_round, network, stage, seed, options.missions) for seed in seeds]

    def learn(self) -> None:
        if self.round == 0:
            center = torch.from_numpy(self.memory[0].for_ratings.situations).float().mean(0) / FEATURE_ONE
            self.learner.model.recenter(center.to(self.device))
            self.learner.average.recenter(center.to(self.device))
        stage, rounds = self.stage_of(self.round)
        done = self.round - rounds.start
        pace = self.options.pace * min(between(0.1, 1, done / 4), between(1, 0.01, done / len(rounds)))
        pull = 0.0012 + between(0.02, 0, self.round / 20)
        for_ratings, outcomes = (self.due(stage, parts) for parts in list(zip(*self.memory, strict=True))[:2])
        steps = len(for_ratings[0]) // stage.lessons_in_a_step + 1
        for lesson in zip(shuffled(for_ratings, steps), shuffled(outcomes, steps), strict=True):
            self.learner.learn(stage, *lesson, pace, pull)

    def due(self, stage: Stage, parts: Sequence[Sequence[np.ndarray]]) -> Fields:
        """This round's share of each remembered round's lessons."""
        rows = slice(self.round % stage.remembered, None, stage.remembered)
        fields = joined([[field[rows] for field in part] for part in parts])
        return [torch.from_numpy(field).to(self.device) for field in fields]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1, help="of the first weights, the missions and the dice")
    parser.add_argument("--rounds", type=int, default=2400, help="of play and learning")
    parser.add_argument("--missions", type=int, default=32, help="that each worker plays in each round")
    parser.add_argument("--pace", type=float, default=1, help="multiplies the learning rates")
    parser.add_argument("--start", type=Path, help="a network to fine-tune, by the second stage alone")
    parser.add_argument("--minutes", type=float, default=float("inf"), help="stop after this long")
    parser.add_argument("--workers", type=int, default=CORES, help="processes that play")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu", help="PyTorch's")
    run = Run(parser.parse_args())
    torch.set_num_threads(max(CORES - run.options.workers, 1))
    torch.set_float32_matmul_precision("high")
    if run.round < run.options.rounds:
        run.train()
    run.save()


if __name__ == "__main__":
    main()
