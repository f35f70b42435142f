"""Trains a network for the board game's bot: ``python -m training FOLDER``.

The folder gets ``network.bin`` and a checkpoint. The same command goes on from there after a stop.
"""

import argparse
import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch

from training.learner import Learner
from training.model import Model
from training.workers import STEPS_IN_A_ROUND, Worker
from zombicide.ai import Network

CORES = os.cpu_count() or 1
ROUNDS_BETWEEN_SAVES = 20
LESSONS_IN_A_ROUND = 12

Fields = list[torch.Tensor]


def between(first: float, last: float, share: float) -> float:
    return first + (last - first) * min(max(share, 0), 1)


def new_model(start: Path | None) -> Model:
    if start:
        return Model.of(Network.load(start))
    return Model.untrained(*Network.sizes())


class Run:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.device, self.round = options, torch.device(options.device), 0
        self.path = options.folder / "checkpoint.pt"
        torch.manual_seed(options.seed)
        self.learner = Learner(new_model(options.start).to(self.device))
        if self.path.exists():
            saved = torch.load(self.path, self.device)
            self.learner.model.load_state_dict(saved["model"])
            self.learner.average.load_state_dict(saved["average"])
            for optimizer, state in zip(self.learner.optimizers, saved["optimizers"], strict=True):
                optimizer.load_state_dict(state)
            self.round = saved["round"]

    def save(self) -> None:
        model, temporary = self.learner.model, self.path.with_suffix(".tmp")
        optimizers = [optimizer.state_dict() for optimizer in self.learner.optimizers]
        self.options.folder.mkdir(parents=True, exist_ok=True)
        saved = {
            "model": model.state_dict(),
            "average": self.learner.average.state_dict(),
            "optimizers": optimizers,
            "round": self.round,
        }
        torch.save(saved, temporary)
        temporary.replace(self.path)
        self.learner.average.network().save(self.options.folder / "network.bin")

    def train(self) -> None:
        """In each round the network plays, while the model learns the lessons of the round before."""
        options, began = self.options, time.monotonic()
        seeds = np.random.SeedSequence([options.seed, self.round]).generate_state(options.workers).tolist()
        shares = options.missions // options.workers, options.games // options.workers
        workers = [Worker(seed, *shares, self.learner.average.network()) for seed in seeds]
        while self.round < options.rounds and time.monotonic() - began < 60 * options.minutes:
            share = self.round / options.rounds
            rate = options.rate * min(between(0.1, 1, self.round / 20), between(1, 0.01, share))
            pull = between(0.004, 0.0012, 3 * share) + between(0.2, 0, self.round / 30)
            figures = [self.learner.learn(*lesson, rate, pull) for lesson in self.next_round(workers)]
            self.round += 1
            if self.round % ROUNDS_BETWEEN_SAVES == 0:
                self.save()
                print(f"round {self.round}, {time.monotonic() - began:.0f} s: {report(workers, figures)}", flush=True)
        for worker in workers:
            worker.close()

    def next_round(self, workers: list[Worker]) -> Iterator[tuple[Fields, Fields]]:
        """Takes the workers' trials and outcomes, cut into lessons, and sets them playing again."""
        network, taken = self.learner.average.network(), []
        for worker in workers:
            taken.append(worker.lessons())
            worker.play(network)
        return zip(*map(self.shuffled, zip(*taken, strict=True)), strict=True)

    def shuffled(self, parts: Sequence[Sequence[np.ndarray]]) -> list[Fields]:
        fields = [torch.from_numpy(np.concatenate(field)).to(self.device) for field in zip(*parts, strict=True)]
        lessons = torch.randperm(len(fields[0])).tensor_split(LESSONS_IN_A_ROUND)
        return [[field[rows] for field in fields] for rows in lessons]


def report(workers: list[Worker], figures: list[torch.Tensor]) -> str:
    stake, right = torch.stack(figures).nanmean(0).tolist()
    full, short, weak = np.mean([worker.win_rates for worker in workers], axis=0)
    wins = f"wins {full:.1%} of full missions, {short:.1%} of shorter, {weak:.1%} of weakened"
    return f"{wins}; {right:.1%} of stakes of {stake:.3f} rated rightly"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1, help="of the first weights, the missions and the dice")
    parser.add_argument("--rounds", type=int, default=2000, help=f"each is {STEPS_IN_A_ROUND} decisions in every game")
    parser.add_argument("--games", type=int, default=1024, help="played abreast")
    parser.add_argument("--missions", type=int, default=1400, help="to generate")
    parser.add_argument("--rate", type=float, default=1e-3, help="the greatest learning rate")
    parser.add_argument("--start", type=Path, help="a network to fine-tune, in place of random weights")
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
