"""Trains a network for the board game's bot: ``python -m training FOLDER``.

The folder gets ``network.bin`` and a checkpoint. The same command goes on from there after a stop.
"""

import argparse
import os
import pickle
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

from training.learner import Learner
from training.model import FEATURE_ONE, Model
from training.stages import GAMES, TRIALS, Stage
from training.workers import Lessons, write_round
from zombicide.ai import Network

CORES = os.cpu_count() or 1
ROUNDS_BETWEEN_SAVES = 50

Fields = list[torch.Tensor]


def between(first: float, last: float, share: float) -> float:
    return first + (last - first) * min(max(share, 0), 1)


def shuffled(fields: Fields, steps: int) -> Iterator[Fields]:
    order = torch.randperm(len(fields[0]), device=fields[0].device)
    return ([field[rows] for field in fields] for rows in order.tensor_split(steps))


class Run:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.device, self.round = options, torch.device(options.device), 0
        self.path = options.folder / "checkpoint.pt"
        torch.manual_seed(options.seed)
        model = Model.of(Network.load(options.start)) if options.start else Model.untrained()
        self.learner = Learner(model).to(self.device)
        self.memory: list[tuple[Fields, Fields]] = []
        self.trial_rounds = 0 if options.start else (options.rounds + 2) // 3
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
        """In each round one worker plays. Meanwhile the model learns from the rounds before, in their order."""
        options, began, first = self.options, time.monotonic(), self.round
        playing: deque[Future[Path]] = deque()
        won = []
        with TemporaryDirectory() as folder, ProcessPoolExecutor(options.workers, get_context("spawn")) as pool:
            for round in range(first, options.rounds):
                # A few more than there are workers, so that none waits for the slowest.
                for ahead in range(round + len(playing), min(round + options.workers * 5 // 4 + 1, options.rounds)):
                    if time.monotonic() - began < 60 * options.minutes:
                        playing.append(self.play(pool, ahead, Path(folder, str(ahead))))
                if not playing:
                    break
                path = playing.popleft().result()
                with path.open("rb") as file:
                    lessons = pickle.load(file)
                path.unlink()
                won.append(lessons.win_rate)
                self.learn(lessons)
                self.round += 1
                if self.round % ROUNDS_BETWEEN_SAVES == 0:
                    self.save()
                    spent, share = time.monotonic() - began, np.mean(won[-ROUNDS_BETWEEN_SAVES:])
                    print(f"round {self.round}, {spent:.0f} s: {share:.1%} of games won", flush=True)

    def stage_of(self, round: int) -> tuple[Stage, range]:
        """With all its rounds. At the very end less is left to chance, so that the value is that of the best moves."""
        if round < self.trial_rounds:
            return TRIALS, range(self.trial_rounds)
        rounds = range(self.trial_rounds, self.options.rounds)
        cooling = between(1, 0.3, 10 * rounds.index(round) / len(rounds) - 8.2)
        return GAMES._replace(temperature=GAMES.temperature * cooling), rounds

    def play(self, pool: Executor, round: int, path: Path) -> Future[Path]:
        stage, _ = self.stage_of(round)
        network = (self.learner.average if stage == TRIALS else self.learner.model).network()
        seed = int(np.random.SeedSequence([self.options.seed, round]).generate_state(1, np.uint64)[0])
        return pool.submit(write_round, path, network, stage, seed, self.options.missions)

    def learn(self, lessons: Lessons) -> None:
        stage, rounds = self.stage_of(self.round)
        fresh = self.tensors(lessons.for_ratings), self.tensors(lessons.for_value)
        self.memory = [*self.memory, fresh][-stage.remembered :] if self.round > rounds.start else [fresh]
        if self.round == 0:
            center = fresh[1][0][:, 0].float().mean(0) / FEATURE_ONE
            self.learner.model.recenter(center)
            self.learner.average.recenter(center)
        done = rounds.index(self.round)
        pace = self.options.pace * min(between(0.05, 1, done / 20), between(1, 0.04, done / len(rounds)))
        pull = 0.0012 + between(0.02, 0, self.round / 40)
        for_ratings, outcomes = (self.due(stage, parts) for parts in zip(*self.memory, strict=True))
        steps = len(for_ratings[0]) // stage.lessons_in_a_step + 1
        for lesson in zip(shuffled(for_ratings, steps), shuffled(outcomes, steps), strict=True):
            self.learner.learn(stage, *lesson, pace, pull)

    def tensors(self, arrays: Sequence[np.ndarray]) -> Fields:
        return [torch.from_numpy(array).to(self.device) for array in arrays]

    def due(self, stage: Stage, parts: Sequence[Fields]) -> Fields:
        """This round's share of each remembered round's lessons."""
        rows = slice(self.round % stage.remembered, None, stage.remembered)
        return [torch.cat([field[rows] for field in fields]) for fields in zip(*parts, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1, help="of the first weights, the missions and the dice")
    parser.add_argument("--rounds", type=int, default=2400, help="of play and learning")
    parser.add_argument("--missions", type=int, default=16, help="in each round")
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
