"""A batch of 1,024 games of downtown on one thread, with observations and masks."""

import psutil
from scoreboard import size
from workloads import TEAM, connect_four

from zombicide.envs import Batch

GAMES = 1024


def random_steps(batch, steps):
    """Steps at random, and yields each row of actions."""
    batch.reset(seed=1)
    for _ in range(steps):
        actions = batch.random_actions()
        batch.step(actions)
        yield actions


def test_steps(score):
    batch = Batch("downtown", GAMES, survivors=TEAM)
    script = list(random_steps(batch, 300))  # Chosen beforehand, since the policy's time is not the batch's.

    def run():
        batch.reset(seed=1)
        for actions in script:
            batch.step(actions)
        return GAMES * len(script)

    score.race("Batch of 1,024: steps / connect_four's rollouts", run, connect_four(), at_least=1)


def test_memory(score, benchmark):
    steps, warm_up = 100 if benchmark.disabled else 10_000_000 // GAMES + 1, 500
    for step, _ in enumerate(random_steps(Batch("downtown", GAMES, survivors=TEAM), warm_up + steps), 1):
        if step == warm_up:
            before = psutil.Process().memory_info().rss
        if step == warm_up + steps:
            growth = psutil.Process().memory_info().rss - before
    # The allowance is for the allocator's own slack: a leak of one byte a step would be forty times as much.
    score.figure("Batch of 1,024: memory gained over ten million steps", growth, size, at_most=256 * 1024)
