"""The leaves lie in one block, which may be the caller's."""

import copy
import mmap
import pickle
from array import array
from multiprocessing.shared_memory import SharedMemory

import numpy as np
import pytest
from support.searches import made_up, same_results

from zombicide import ZombicideError
from zombicide.ai import BatchSearch
from zombicide.envs import Batch

GAMES = [("tutorial", "flat"), ("eaten", "flat"), (["tutorial", "downtown"], "graph"), ("eaten", "graph")]


def searches(mission="tutorial", encoding="graph", **keys):
    """Two that are alike but for the keys. Some of their games are over."""
    batch = Batch(mission, 5, seed=1, encoding=encoding, autoreset=False, max_rounds=2)
    while (batch.step(batch.random_actions()).to_act >= 0).all():
        pass
    return BatchSearch(batch, 6, seed=1), BatchSearch(batch, 6, seed=1, **keys)


def named(leaves):
    observations = leaves.observations if isinstance(leaves.observations, dict) else {"observations": leaves[0]}
    return observations | {"legal_ids": leaves.legal_ids, "to_act": leaves.to_act}


@pytest.mark.parametrize(("mission", "encoding"), GAMES)
def test_a_copy_of_the_block_holds_all_the_leaves(mission, encoding):
    search, _ = searches(mission, encoding)
    layout, leaves = pickle.loads(pickle.dumps(search.layout)), search.start()
    while leaves is not None:
        for block in leaves.block.copy(), leaves.block.tobytes():
            np.testing.assert_equal(layout.split(block), named(leaves))
        for name, (offset, dtype, shape) in layout.arrays.items():
            found = named(leaves)[name]
            assert (found.ctypes.data - leaves.block.ctypes.data, found.dtype, found.shape) == (offset, dtype, shape)
        leaves = search.submit(*made_up(leaves))


@pytest.mark.parametrize(("mission", "encoding"), GAMES)
@pytest.mark.parametrize("given_to", ["class", "start", "submit"])
def test_the_callers_memory_gets_the_same_leaves_whatever_it_held(mission, encoding, given_to):
    blocks = np.empty((2, 200_000), np.uint8)
    plain, search = searches(mission, encoding, out=blocks[0] if given_to == "class" else None)
    for _ in range(2):
        blocks.fill(77)
        expected, leaves, turn = plain.start(), search.start(None if given_to == "class" else blocks[0]), 0
        while leaves is not None:
            np.testing.assert_equal(search.layout.split(blocks[turn]), named(expected))
            assert np.shares_memory(leaves.to_act, blocks[turn])
            turn ^= given_to == "submit"
            evaluation, out = made_up(leaves), blocks[turn] if given_to == "submit" else None
            expected, leaves = plain.submit(*evaluation), search.submit(*evaluation, out=out)
        assert same_results(search.result(), plain.result())
        assert (blocks[:, search.nbytes :] == 77).all()


@pytest.mark.parametrize(
    "make",
    [
        bytearray,
        lambda size: mmap.mmap(-1, size),
        lambda size: array("i", bytes(size)),
        lambda size: np.ones((2, size), np.float32),
        lambda size: searches()[0].start(),
    ],
)
def test_any_writable_buffer_will_do(make):
    plain, search = searches()
    assert same_results(search.run(made_up, out=make(search.nbytes)), plain.run(made_up))


def test_shared_memory_can_be_closed_after_its_search():
    plain, search = searches()
    shared = SharedMemory(create=True, size=search.nbytes)
    try:
        assert same_results(search.run(made_up, out=shared), plain.run(made_up))
        assert search.layout.split(shared)["prompt"].any()
        shared.close()
    finally:
        shared.unlink()
    assert same_results(search.run(made_up), plain.run(made_up))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda size: bytearray(size - 1), "and the leaves need"),
        (lambda size: bytearray(), "has 0 bytes"),
        (bytes, "writable"),
        (lambda size: np.zeros(2 * size, np.uint8)[::2], "contiguous"),
        (lambda size: np.zeros(size + 1, np.uint8)[1:], "multiple of 4"),
        (lambda size: np.empty(size, object), "hold numbers"),
        (lambda size: [0] * size, "another buffer"),
        (lambda size: size, "another buffer"),
    ],
)
def test_other_memory_is_refused(make, words):
    plain, search = searches()
    out, leaves = make(search.nbytes), search.start()
    for call in (
        lambda: searches(out=out),
        lambda: search.start(out),
        lambda: search.submit(*made_up(leaves), out=out),
    ):
        with pytest.raises(ZombicideError, match=words):
            call()
    while leaves is not None:
        leaves = search.submit(*made_up(leaves))
    assert same_results(search.result(), plain.run(made_up))


@pytest.mark.parametrize("block", [np.zeros(3), np.empty(10**5, object), np.zeros(10**6, np.uint8)[::2], None])
def test_what_is_no_block_cannot_be_split(block):
    with pytest.raises(ZombicideError, match="the block"):
        searches()[0].layout.split(block)


def test_a_search_chooses_its_own_arrays():
    batch = Batch(["tutorial", "downtown"], 4, seed=1, encoding="graph", arrays=[])
    search = BatchSearch(batch, 4, arrays=["zones", "cards"])
    whole = Batch(["tutorial", "downtown"], 4, seed=1, encoding="graph")
    for each in search, copy.deepcopy(search), pickle.loads(pickle.dumps(search)):
        leaves = each.start()
        np.testing.assert_equal(leaves.observations, {name: whole.observe()[0][name] for name in ("zones", "mission")})
        np.testing.assert_equal(leaves.fixed, {"cards": whole.fixed["cards"]})
        assert np.array_equal(leaves.legal_ids, whole.legal_ids())
    assert BatchSearch(batch).start().observations == batch.reset().observations == {}
