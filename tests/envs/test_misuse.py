"""Whatever is wrong with a call on a batch, it raises and changes nothing."""

import copy
import subprocess
import sys

import numpy as np
import pytest

import zcore.batch.games as core
import zombicide as z
from zcore.batch.encoding import Encoding
from zombicide.envs import Batch


@pytest.fixture
def batch():
    batch = Batch("tutorial", 4, seed=1)
    now = batch.reset()
    before = batch.__getstate__()[3], copy.deepcopy(now)
    yield batch
    assert batch.__getstate__()[3] == before[0]
    assert all(map(np.array_equal, now, before[1]))


def legal(batch):
    return batch.observe().masks.argmax(axis=1)


@pytest.mark.parametrize("offset", [-(2**16), 2**16, 2**32, 2**62])
def test_an_id_does_not_wrap_round_to_a_legal_one(batch, offset):
    actions = legal(batch)
    actions[3] += offset
    with pytest.raises(z.IllegalAction, match=f"game 3: .*{actions[3]}"):
        batch.step(actions)


def test_an_illegal_id_is_refused_as_the_game_would(batch):
    state, actions = batch.state(2), legal(batch)
    for id in {*range(state._setup.num_ids)} - {*state.legal_ids()}:
        actions[2] = id
        with pytest.raises(z.IllegalAction) as alone:
            state.step(id)
        with pytest.raises(z.IllegalAction) as refused:
            batch.step(actions)
        assert (refused.value.code, str(refused.value)) == (alone.value.code, f"game 2: {alone.value}")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda ids: ids[:3],
        lambda ids: ids[:, None],
        lambda ids: ids.astype(float),
        lambda ids: ids.astype(bool),
        lambda ids: [2**70] * 4,
        lambda ids: [[1], [1, 2], 3, 4],
        lambda ids: None,
        lambda ids: "pass",
    ],
)
def test_actions_must_be_a_row_of_integers(batch, spoil):
    with pytest.raises(z.ZombicideError, match="actions must be 4 integers"):
        batch.step(spoil(legal(batch)))


@pytest.mark.parametrize("recast", [list, np.uint16, lambda ids: ids.astype(">i4"), lambda ids: ids.repeat(2)[::2]])
def test_any_row_of_integers_will_do(recast):
    batch, twin = Batch("tutorial", 4, seed=1), Batch("tutorial", 4, seed=1)
    assert np.array_equal(batch.step(recast(legal(batch))).observations, twin.step(legal(twin)).observations)


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize("field", z.envs.Timestep._fields)
@pytest.mark.parametrize(
    "spoil",
    [
        read_only,
        lambda array: array[:-1],
        lambda array: array[..., None],
        lambda array: array.astype(np.float64),
        lambda array: array.repeat(2, axis=0)[::2],
        lambda array: array.tolist(),
        lambda array: None,
    ],
)
def test_a_wrong_array_is_named(batch, field, spoil):
    out = batch.new_timestep()
    out = out._replace(**{field: spoil(getattr(out, field))})
    for call in (lambda: batch.step(legal(batch), out=out), lambda: batch.reset(5, out=out)):
        with pytest.raises(z.ZombicideError, match=f"out.{field} must"):
            call()


def test_overlapping_arrays_are_refused(batch):
    out = batch.new_timestep()
    with pytest.raises(z.ZombicideError, match=r"out\.masks and out\.truncated overlap"):
        batch.step(legal(batch), out=out._replace(truncated=out.masks[1, :4]))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda batch: batch.reset([1, 2]), "4 games need one seed or 4, not 2"),
        (lambda batch: batch.reset([1, 2, 3, "4"]), "seed must be a whole number"),
        (lambda batch: batch.reset(1.5), "seed must be a whole number"),
        (lambda batch: batch.reset(where=[0, 1, 2, 3]), "where must be 4 bools"),
        (lambda batch: batch.reset(out=()), "out must be a Timestep"),
        (lambda batch: batch.state(4), "index must be a whole number from 0 to 3"),
        (lambda batch: batch.episode_seed(-1), "index must be"),
    ],
)
def test_other_bad_arguments(batch, call, cause):
    with pytest.raises(z.ZombicideError, match=cause):
        call(batch)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"size": 0}, "size must be"),
        ({"size": 10**12}, "size must be"),
        ({"threads": 0}, "threads must be"),
        ({"autoreset": "no"}, "autoreset must be"),
        ({"chance": "manual"}, "rolls its own dice"),
        ({"rewards": {"wins": 1}}, "wins.*win"),
        ({"rewards": {"win": float("nan")}}, "'win' must be a number"),
        ({"rewards": {"loss": "-1"}}, "'loss' must be a number"),
        ({"rewards": 1}, "rewards must be"),
        ({"players": 9}, "players must be"),
        ({"mission": "tutorail"}, "tutorial"),
    ],
)
def test_bad_settings(arguments, cause):
    with pytest.raises(z.ZombicideError, match=cause):
        Batch(**{"mission": "tutorial", "size": 2, **arguments})


def test_the_batchs_own_arrays_are_checked_too():
    batch = Batch("tutorial", 4)
    read_only(batch.buffers.masks)
    with pytest.raises(ValueError, match="read-only"):
        batch.step(batch.random_actions(), out=batch.buffers)


def test_the_core_guards_itself(batch):
    ids, everywhere, out = legal(batch), np.ones(4, bool), batch._bound
    terms, seeds = z.envs.Rewards().to_dict(), np.zeros(4, np.uint64)
    blank, games = core.Batch.__new__(core.Batch), batch._games
    for call in (
        lambda: Batch.__new__(Batch).step(ids),
        lambda: blank.step(ids, everywhere, out),
        lambda: blank.reset(None, everywhere, out),
        lambda: blank.pick(ids),
        lambda: blank.position(0),
        lambda: blank.__init__(Encoding.__new__(Encoding), seeds, True, terms),
        lambda: games.__init__(games.encoding, seeds, True, terms),
        lambda: games.step(ids[:3], everywhere, out),
        lambda: games.step(ids, everywhere, (out[0], np.zeros((4, 2), bool), *out[2:])),
        lambda: games.step(ids, everywhere, (*out[:5], None, out[6])),
        lambda: games.step(ids, everywhere, (Batch("downtown", 4)._bound[0], *out[1:])),
        lambda: games.load(0, 0, z.Game("downtown").state),
        lambda: games.load(0, 0, z.State.__new__(z.State)),
    ):
        with pytest.raises((TypeError, ValueError, AttributeError)):
            call()


def test_without_the_extras_a_batch_works_and_each_adapter_names_its_own():
    program = """
import importlib, sys
sys.modules.update(dict.fromkeys(["gymnasium", "pettingzoo", "pyspiel"]))
from zombicide.envs import Batch
Batch("tutorial", 2).reset()
for extra in ("gymnasium", "pettingzoo", "openspiel"):
    try:
        importlib.import_module(f"zombicide.envs.{extra}")
    except ImportError as error:
        print(str(error).split()[-1])
"""
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert printed.split() == ["'zombicide[gymnasium]'", "'zombicide[pettingzoo]'", "'zombicide[openspiel]'"]
