"""Bad arguments, bad evaluators, Ctrl-C, forks and small stacks leave the search and the batch usable."""

import gc
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from support.ctrl_c import printed_after_ctrl_c
from support.searches import constant, made_up, same_results, under_way

import zombicide as z
from zombicide.ai import BatchSearch
from zombicide.envs import Batch


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"batch": "downtown"}, "batch must be"),
        ({"policy": "uct"}, "policy must be"),
        ({"policy": np.zeros(2)}, "policy must be"),
        *[({"simulations": bad}, "simulations must be") for bad in (0, -1, 1.5, True, "8", None, 2**24 + 1)],
        ({"simulations": 2**24}, "the limit is 4 GiB"),
        *[({"threads": bad}, "threads must be") for bad in (0, 1.0, 10**6)],
        ({"seed": "one"}, "seed"),
        ({"considered": 0}, "considered must be"),
        *[({"noise": bad}, "noise must be") for bad in (-1, float("nan"), float("inf"), "1", True, 1j)],
        ({"policy": "puct", "noise": 1.5}, "noise must be a number from 0 to 1,"),
        ({"dirichlet_alpha": 0}, "dirichlet_alpha must be"),
        *[({name: -1}, f"{name} must be") for name in ("exploration", "value_scale", "temperature")],
    ],
)
def test_a_bad_argument_is_refused(arguments, words):
    with pytest.raises(z.ZombicideError, match=words):
        BatchSearch(**{"batch": Batch("tutorial", 4)} | arguments)


def with_entry(array, value):
    array = array.copy()
    array[(2, 0)[: array.ndim]] = value
    return array


def fail(logits, values):
    raise KeyError("the network broke")


FAULTS = {
    "nan logit": (lambda logits, values: (with_entry(logits, np.nan), values), "logits for game 2 hold NaN"),
    "infinite logit": (lambda logits, values: (with_entry(logits, np.inf), values), "logits for game 2 hold NaN"),
    "all ruled out": (lambda logits, values: (logits - np.inf, values), "rule out every legal action"),
    "nan value": (lambda logits, values: (logits, with_entry(values, np.nan)), "value for game 2 is nan"),
    "infinite value": (lambda logits, values: (logits, with_entry(values, -np.inf)), "value for game 2 is -inf"),
    "value over 1": (lambda logits, values: (logits, with_entry(values, 1.01)), "game 2 is 1.01, .* from 0 to 1$"),
    "tanh head": (lambda logits, values: (logits, with_entry(values, -0.01)), "game 2 is -0.01, .* tanh head"),
    "below 0 for a seat": (lambda logits, values: (logits, np.c_[values, with_entry(values, -1)]), "game 2 is -1"),
    "nan for a seat": (lambda logits, values: (logits, np.c_[values, with_entry(values, np.nan)]), "value for game 2"),
    "narrow logits": (lambda logits, values: (logits[:, 1:], values), "shape of legal_ids"),
    "swapped": (lambda logits, values: (values, logits), "shape of legal_ids"),
    "few values": (lambda logits, values: (logits, values[1:]), r"shape \(4,\) or \(4, 2\), not \(3,\)"),
    "three seats": (lambda logits, values: (logits, np.zeros((4, 3))), "values must have the shape"),
    "one value": (lambda logits, values: (logits, 0.5), "values must have the shape"),
    "text": (lambda logits, values: (logits, ["a"] * 4), "values must be an array of real numbers"),
    "complex": (lambda logits, values: (logits + 0j, values), "logits must be an array of real numbers"),
    "ragged": (lambda logits, values: ([[0], [0, 0]], values), "logits must be an array of real numbers"),
    "no values": (lambda logits, values: (logits, None), "values must be an array of real numbers"),
    "nothing": (lambda logits, values: None, r"must return \(logits, values\)"),
    "three things": (lambda logits, values: (logits, values, values), r"must return \(logits, values\)"),
    "raises": (fail, "the network broke"),
}


@pytest.mark.parametrize(("mission", "threads"), [("downtown", 1), ("eaten", 2)])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_evaluation_changes_nothing(fault, mission, threads):
    spoil, words = FAULTS[fault]
    batch = under_way(mission, 4, steps=3, players=2)
    search = BatchSearch(batch, 6, seed=1, threads=threads)
    for bad_call in 0, 2, 5:
        calls = iter(range(6))

        def evaluate(leaves, calls=calls, bad_call=bad_call):
            return spoil(*made_up(leaves)) if next(calls) == bad_call else made_up(leaves)

        with pytest.raises(KeyError if fault == "raises" else z.ZombicideError, match=words):
            search.run(evaluate)
    assert same_results(search.run(made_up), BatchSearch(batch, 6, seed=1).run(made_up))


def test_only_a_function_can_evaluate():
    with pytest.raises(z.ZombicideError, match="evaluate must be a function"):
        BatchSearch(Batch("tutorial", 1)).run(None)


def misaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


@pytest.mark.parametrize(
    "form",
    [
        np.ndarray.tolist,
        np.asfortranarray,
        misaligned,
        lambda array: array.astype(np.float16),
        lambda array: array.astype(np.int8),
        lambda array: array.astype(">f4"),
        lambda array: array.repeat(2, axis=0)[::2],
        lambda array: array.reshape(len(array), -1),
    ],
)
def test_any_array_of_numbers_will_do(form):
    def rounded(leaves):
        return [array.round().astype(np.float32) for array in made_up(leaves)]

    batch = under_way(size=3, players=2)
    result = BatchSearch(batch, 8, seed=1).run(lambda leaves: tuple(map(form, rounded(leaves))))
    assert same_results(result, BatchSearch(batch, 8, seed=1).run(rounded))


@pytest.mark.parametrize("policy", ["gumbel", "puct"])
def test_extreme_evaluations_give_a_policy(policy):
    def evaluate(leaves):
        logits, values = made_up(leaves)
        return (logits - 1.5) * 2e38, np.where(values < 0.9, values * 1e-38, 1)

    batch = under_way()
    result = BatchSearch(batch, 50, policy, seed=1, value_scale=1000).run(evaluate)
    assert np.allclose(result.policies.sum(1), 1) and np.isfinite(result.values).all()
    batch.step(result.actions)


@pytest.mark.parametrize("mission", [["tutorial", "downtown", "convoy"], "eaten"], ids=["many", "cards"])
def test_an_evaluator_may_use_the_batch(mission):
    batch = under_way(mission, 2, encoding="graph", threads=2)
    expected, other = BatchSearch(batch, 10, seed=1).run(made_up), BatchSearch(batch, 2)

    def evaluate(leaves):
        batch.reset()
        batch.step(other.run(constant()).actions)
        batch.close()
        return made_up(leaves)

    assert same_results(BatchSearch(batch, 10, seed=1).run(evaluate), expected)


def test_a_search_runs_once_at_a_time():
    batch = under_way()
    search = BatchSearch(batch, 4, seed=1)

    def evaluate(leaves):
        with pytest.raises(RuntimeError, match="already running"):
            search.run(made_up)
        assert "already running" in str(pool.submit(search.run, made_up).exception())
        return made_up(leaves)

    with ThreadPoolExecutor(1) as pool:
        assert same_results(search.run(evaluate), BatchSearch(batch, 4, seed=1).run(made_up))


def test_workers_end_with_the_search():
    batch, others = under_way(), set(threading.enumerate())
    search = BatchSearch(batch, 4, threads=3)
    with pytest.raises(ZeroDivisionError):
        search.run(lambda leaves: 1 / 0)
    search.run(constant())
    workers = set(threading.enumerate()) - others
    assert workers
    del search
    gc.collect()
    for worker in workers:
        worker.join(20)  # One that still waited for a pass would never end.
        assert not worker.is_alive()


CTRL_C = """
import itertools
import numpy as np
from zombicide.ai import BatchSearch
from zombicide.envs import Batch

batch = Batch("downtown", 32, seed=1)
evaluation = np.zeros(batch.advice().legal_ids.shape), np.zeros(32)
search, calls = BatchSearch(batch, 300, seed=1, threads=2), itertools.count()

def evaluate(leaves):
    if next(calls) == 5:
        print("searching", flush=True)
    return evaluation

try:
    while True:
        search.run(evaluate)
except KeyboardInterrupt:
    result = search.run(evaluate)
    batch.step(result.actions)
    print(result.visits.sum())
"""

FORK = """
import os, signal
from support.searches import made_up, same_results, under_way
from zombicide.ai import BatchSearch

batch = under_way(threads=2)
search, twin, children = BatchSearch(batch, 6, seed=1), BatchSearch(batch, 6, seed=1, threads=1), []

def fork_once(leaves):
    if not children:
        children.append(os.fork())
        signal.alarm(60)
    return made_up(leaves)

# The child goes on from the middle of a search, without the other thread, and then begins one.
for evaluate in made_up, fork_once, made_up:
    assert same_results(search.run(evaluate), twin.run(made_up))
if not children[0]:
    os._exit(0)
assert os.waitpid(children[0], 0)[1] == 0
"""

SMALL_STACK = """
import threading
from concurrent.futures import ThreadPoolExecutor
from support.searches import constant
from zombicide.ai import BatchSearch
from zombicide.envs import Batch

def play(mission, policy):
    # A short row of actions calls the heuristic from the deepest place.
    batch = Batch(mission, 4, seed=1, threads=2, encoding="graph", padding={"actions": 3})
    search = BatchSearch(batch, 10, policy, seed=1)
    for _ in range(40):
        batch.advice()
        batch.step(search.run(constant()).actions)

threading.stack_size(128 * 1024)
with ThreadPoolExecutor(1) as pool:
    list(pool.map(play, ["downtown", "eaten"] * 2, ["gumbel", "gumbel", "puct", "puct"]))
"""


def run(program):
    program = f"import sys; sys.path.append({str(Path(__file__).parents[1])!r})\n{program}"
    done = subprocess.run([sys.executable, "-X", "faulthandler", "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_leaves_the_search_usable():
    assert printed_after_ctrl_c(CTRL_C, once="searching") == f"{32 * 299}\n"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_a_forked_child_searches_as_its_parent_does():
    run(FORK)


def test_a_small_stack_is_enough():
    run(SMALL_STACK)
