"""A search, a step at a time."""

import numpy as np
import pytest

from zombicide import ZombicideError
from zombicide.ai import BatchSearch
from zombicide.envs import Batch


def evaluate(leaves):
    return np.sin(leaves.legal_ids), np.cos(leaves.legal_ids.sum(axis=1)) ** 2


def finish(search, leaves):
    while leaves is not None:
        leaves = search.submit(*evaluate(leaves))
    return search.result()


def same(one, other):
    return all(np.array_equal(a, b) for a, b in zip(one, other, strict=True))


@pytest.mark.parametrize("mission", ["tutorial", "eaten"])
@pytest.mark.parametrize("threads", [1, 2])
def test_steps_find_what_run_does_even_if_the_batch_moves_on(mission, threads):
    batch = Batch(mission, 8, seed=1, encoding="graph")
    whole, stepped = (BatchSearch(batch, 9, seed=2, threads=threads, temperature=1) for _ in range(2))
    for _ in range(3):
        expected, leaves = whole.run(evaluate), stepped.start()
        batch.step(expected.actions)
        assert same(finish(stepped, leaves), expected)
        out = stepped.result()
        out.visits[:] = 0
        assert stepped.result(out) is out
        assert same(out, expected)


def test_calls_out_of_order_say_what_to_do():
    batch = Batch("tutorial", 4, seed=1)
    search, evaluation = BatchSearch(batch, 3, seed=1), (np.zeros(batch.legal_ids().shape), np.zeros(4))
    with pytest.raises(ZombicideError, match=r"no search is under way; call start\(\)"):
        search.submit(*evaluation)
    with pytest.raises(ZombicideError, match="there is no result"):
        search.result()
    search.start()
    search.submit(*evaluation)
    with pytest.raises(ZombicideError, match="2 more times"):
        search.result()
    with pytest.raises(ZombicideError, match="no search is under way"):
        with pytest.raises(ZombicideError, match="from 0 to 1"):
            search.submit(evaluation[0], np.full(4, 2))
        search.submit(*evaluation)
    leaves = search.start()
    with pytest.raises(ZombicideError, match="shape"):
        search.submit(np.zeros(3), np.zeros(4))
    assert same(finish(search, leaves), BatchSearch(batch, 3, seed=1).run(evaluate))
    with pytest.raises(ZombicideError, match="the search is over"):
        search.submit(*evaluation)


def test_the_threads_leave_a_search_that_waits():
    batch = Batch("tutorial", 8, seed=1)
    search = BatchSearch(batch, 4, seed=1, threads=2)
    leaves = search.start()
    search._trees.workers.close()  # It waits for them.
    assert same(finish(search, leaves), BatchSearch(batch, 4, seed=1).run(evaluate))
