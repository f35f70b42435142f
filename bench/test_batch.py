"""A batch of 1,024 games of downtown on one thread, with observations and masks."""

import psutil
import pytest
from scoreboard import size
from workloads import BATCH, batch_of, batch_steps_of, connect_four, random_steps, vector_steps


def test_steps(score):
    name = "Batch of 1,024: steps into out / connect_four's rollouts"
    score.race(name, batch_steps_of("downtown", 300, "out"), connect_four(), at_least=1.4, aim=2)


def test_steps_with_lists(score):
    name = "Batch of 1,024: steps with lists of ids in place of masks / connect_four's rollouts"
    score.race(name, batch_steps_of("downtown", 300, masks=False, padding={"actions": 32}), connect_four())


@pytest.mark.parametrize("into", ["new arrays", "out"])
@pytest.mark.parametrize("encoding", ["flat", "graph"])
def test_reuse(score, encoding, into):
    steps, options = 100 if encoding == "flat" else 30, {"encoding": encoding, "padding": {"actions": 24}}
    ours, fastest = (batch_steps_of("downtown", steps, each, **options) for each in (into, "buffers"))
    score.race(f"Batch of 1,024, {encoding}: steps into {into} / into its buffers", ours, fastest)


@pytest.mark.parametrize("into", ["new arrays", "buffers"])
def test_graph_against_flat(score, into):
    options = [{"encoding": encoding, "padding": {"actions": 24}} for encoding in ("graph", "flat")]
    graph, flat = (batch_steps_of("downtown", 100, into, **each) for each in options)
    score.race(f"Batch of 1,024, 24 actions, into {into}: graph / flat", graph, flat)


def test_vector_environment(score):
    name = "Gymnasium: vector steps / the Batch's"
    score.race(name, vector_steps(300), batch_steps_of("downtown", 300), at_least=0.75, aim=0.9)


def test_memory(score, benchmark):
    steps, warm_up = 100 if benchmark.disabled else 10_000_000 // BATCH + 1, 500
    for step, _ in enumerate(random_steps(batch_of("downtown"), warm_up + steps), 1):
        if step == warm_up:
            before = psutil.Process().memory_info().rss
        if step == warm_up + steps:
            growth = psutil.Process().memory_info().rss - before
    # The allowance is for the allocator's own slack: a leak of one byte a step would be forty times as much.
    score.figure("Batch of 1,024: memory gained over ten million steps", growth, size, at_most=256 * 1024)
