"""A batch plays the games that Game plays, whatever its size and threads."""

import copy
import gc
import os
import pickle
import signal
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import zombicide as z
from zombicide import eaten
from zombicide.envs import Batch, Rewards

SETUPS = [
    ("tutorial", {}),
    ("downtown", {"players": 3, "max_rounds": 3}),
    ("eaten", {"players": 3, "max_rounds": 4}),
]
each_setup = pytest.mark.parametrize(("mission", "options"), SETUPS, ids=[mission for mission, _ in SETUPS])
CLONES = [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]


def replay(mission, options, seed):
    return (eaten.Game(seed=seed, **options) if mission == "eaten" else z.Game(mission, seed=seed, **options)).state


def record(batch, steps):
    """Every array of every step, with the steps along the first axis."""
    timesteps = [batch.step(batch.random_actions()) for _ in range(steps)]
    return [np.stack(arrays) for arrays in zip(*timesteps, strict=True)]


def same(first, second):
    return all(np.array_equal(a, b) for a, b in zip(first, second, strict=True))


@each_setup
def test_every_row_agrees_with_a_game_played_alone(mission, options):
    batch = Batch(mission, 8, seed=1, **options)
    states = [replay(mission, options, batch.episode_seed(i)) for i in range(8)]
    now, endings = batch.reset(), 0
    for _ in range(300):
        for i, state in enumerate(states):
            assert now.to_act[i] == state.to_act
            assert same([now.observations[i], now.masks[i]], [state.observe(state.to_act), state.mask()])
        actions = batch.random_actions()
        now = batch.step(actions)
        for i, state in enumerate(states):
            seat = state.to_act
            state.step(actions[i])
            cut = state.is_over and state.outcome.truncated
            assert (now.terminated[i], now.truncated[i]) == (state.is_over and not cut, cut)
            assert tuple(now.rewards[i]) == state.returns()
            if state.is_over:
                assert np.array_equal(now.final_observations[i], state.observe(seat))
                states[i], endings = replay(mission, options, batch.episode_seed(i)), endings + 1
    assert endings > 8


@each_setup
def test_results_depend_on_neither_threads_nor_size(mission, options):
    alone = record(Batch(mission, 13, seed=5, **options), 120)
    for threads in (2, 5, 64):
        with Batch(mission, 13, seed=5, threads=threads, **options) as batch:
            assert same(record(batch, 120), alone)
    assert same(record(Batch(mission, 4, seed=5, **options), 120), [arrays[:, :4] for arrays in alone])
    assert not same(record(Batch(mission, 13, seed=6, **options), 120), alone)


def test_an_episodes_seed_does_not_depend_on_how_the_last_was_played():
    played, skipped = Batch("tutorial", 1, seed=3), Batch("tutorial", 1, seed=3)
    first = played.episode_seed(0)
    while not played.step(played.random_actions()).terminated[0]:
        pass
    skipped.reset()
    assert skipped.episode_seed(0) == first
    skipped.reset()
    assert skipped.episode_seed(0) == played.episode_seed(0) != first
    played.reset(3)
    assert played.episode_seed(0) == first


def test_each_game_can_have_its_own_seed():
    batch = Batch("downtown", 3, seed=np.array([7, -1, 9]))
    assert [batch.state(i).key() for i in range(3)] == [z.Game("downtown", seed=s).state.key() for s in (7, -1, 9)]


def test_without_autoreset_a_game_waits_and_is_paid_once():
    batch = Batch("tutorial", 200, seed=1, autoreset=False, rewards={"win": 3, "loss": -2})
    total = sum(batch.step(batch.random_actions()).rewards[:, 0] for _ in range(400))
    now = batch.observe()
    assert now.terminated.all() and not now.masks.any() and (now.to_act == -1).all()
    assert total.tolist() == [3 if batch.state(i).outcome.won else -2 for i in range(200)]
    assert set(total) == {3, -2}
    odd = np.arange(200) % 2 == 1
    assert np.array_equal(batch.reset(where=odd).terminated, ~odd)


def test_shaped_rewards_add_up_and_truncation_is_no_loss():
    terms = Rewards(win=0, loss=-100, progress=10, step=-0.25)
    batch = Batch("downtown", 200, seed=2, autoreset=False, rewards=terms, max_rounds=5)
    start = np.array([batch.state(i).progress() for i in range(200)])
    now, total, steps = batch.reset(), np.zeros(200), np.zeros(200)
    while (now.to_act >= 0).any():
        steps += now.to_act >= 0
        now = batch.step(batch.random_actions())
        total += now.rewards[:, 0]
    gained = np.array([batch.state(i).progress() for i in range(200)]) - start
    assert now.truncated.any() and now.terminated.any()
    assert total == pytest.approx(10 * gained - 0.25 * steps - 100 * now.terminated, abs=1e-3)

    batch = Batch("tutorial", 200, seed=2, rewards={"win": 0, "progress": 7})
    assert set(record(batch, 200)[2].flat) == {0, 7}


def test_games_left_out_stand_still():
    batch = Batch("downtown", 2, seed=1, rewards={"step": 1})
    before = [batch.state(i).key() for i in range(2)]
    now = batch.step([batch.random_actions()[0], -5], where=[True, False])
    assert [batch.state(i).key() == before[i] for i in range(2)] == [False, True]
    assert now.rewards.tolist() == [[1], [0]]


def test_a_game_that_ends_before_any_decision_is_reported_by_the_next_step():
    won = z.Mission.from_dict({"start": "a", "board": {"grid": "a b"}, "goals": [{"kind": "occupy", "zones": ["a"]}]})
    batch = Batch(won, 2, seed=1)
    assert batch.reset().to_act.tolist() == [-1, -1]
    now = batch.step(batch.random_actions())
    assert now.terminated.all() and (now.rewards == 1).all()


def test_prompts_with_very_many_answers():
    street = z.Mission.from_dict(
        {
            "start": "z0",
            "board": {"grid": " ".join(f"z{n}" for n in range(60))},
            "content": {"items": {"cannon": {"ranged": {"range": [0, 59], "dice": 1, "accuracy": 4}}}},
            "survivors": [{"name": "amy", "hands": ["cannon"]}],
            "zombies": [{"zone": f"z{n}", "walker": 1} for n in range(10, 60)],
            "supply": {"walker": 50},
        }
    )
    batch = Batch(street, 4, seed=1)
    now, widest = batch.reset(), 0
    for _ in range(50):
        assert same(now.masks, [batch.state(i).mask() for i in range(4)])
        widest = max(widest, now.masks.sum(axis=1).max())
        with pytest.raises(z.IllegalAction):
            batch.step(now.masks.argmin(axis=1))
        now = batch.step(batch.random_actions())
    assert widest > 44


def test_random_actions_are_even():
    batch = Batch("downtown", 4000, seed=1)
    counts = np.bincount(batch.random_actions(), minlength=batch.num_actions)
    assert np.array_equal(counts > 0, batch.observe().masks[0])
    assert counts[counts > 0] == pytest.approx([1000] * 4, rel=0.1)


def test_the_callers_arrays_are_filled_whatever_they_held():
    batch, twin = Batch("downtown", 6, seed=1), Batch("downtown", 6, seed=1)
    memory = np.full((3, 6, batch.observation_spec.size), 99, np.uint8)
    for turn in range(3):
        out = batch.new_timestep()._replace(observations=memory[turn])
        out.masks[:], out.rewards[:], out.terminated[:] = True, 9, True
        assert batch.step(batch.random_actions(), out=out) is out
        assert same(out, twin.step(twin.random_actions()))


def arrays_in(result):
    if isinstance(result, np.ndarray):
        return [result]
    return [array for part in (result.values() if isinstance(result, dict) else result) for array in arrays_in(part)]


CALLS = {
    "step": lambda batch, **out: batch.step(batch.advice().actions, **out),
    "reset": Batch.reset,
    "observe": Batch.observe,
    "load": lambda batch, **out: batch.load([batch.state(1)], [True, False, False], **out),
    "advice": Batch.advice,
    "legal_ids": Batch.legal_ids,
    "random_actions": Batch.random_actions,
}


@pytest.mark.parametrize("encoding", ["flat", "graph"])
@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_result_is_the_callers_until_it_is_passed_as_out(call, encoding):
    batch, twin = (Batch("downtown", 3, seed=1, encoding=encoding) for _ in range(2))
    first, _ = call(batch), call(twin)
    for array in arrays_in(first):
        array.fill(1)
    assert same(arrays_in(call(batch)), arrays_in(call(twin)))
    assert all((array == 1).all() for array in arrays_in(first))
    with pytest.raises(z.ZombicideError, match=r"out.* must be an array of"):
        call(batch, out=first[1:] if isinstance(first, np.ndarray) else first._make([*first[:2], [], *first[3:]]))
    assert call(batch, out=first) is first
    expected = call(twin)
    if hasattr(first, "final_observations"):  # No game has ended.
        first, expected = first[:-1], expected[:-1]
    assert same(arrays_in(first), arrays_in(expected))


@pytest.mark.parametrize("keep", [lambda array: array[3:, ::2], lambda array: array.view(np.int8).T, memoryview])
def test_large_arrays_last_as_long_as_any_view_of_them(keep):
    batch, kept = Batch("downtown", 64, seed=1), []
    for _ in range(12):
        batch.step(batch.random_actions())  # Its memory can be used again.
        view = keep(batch.step(batch.random_actions()).observations)
        kept.append((view, view.tobytes()))
    assert all(view.tobytes() == then for view, then in kept) and len({then for _, then in kept}) == 12


def test_only_the_games_that_end_have_final_observations():
    *_, terminated, truncated, _, finals = record(Batch("tutorial", 8, seed=1), 100)
    assert terminated.any() and np.array_equal(finals.any(axis=2), terminated | truncated)


def test_scribbling_on_the_mask_makes_nothing_legal():
    batch = Batch("downtown", 1, seed=1)
    now = batch.reset()
    illegal = now.masks.argmin(axis=1)
    now.masks[:] = True
    with pytest.raises(z.IllegalAction):
        batch.step(illegal)


@each_setup
@pytest.mark.parametrize("clone", CLONES)
def test_a_copy_goes_on_alike_and_apart(mission, options, clone):
    batch = Batch(mission, 5, seed=1, threads=2, rewards={"progress": 1}, **options)
    record(batch, 90)
    twin = clone(batch)
    assert same(record(batch, 90), record(twin, 90))


def test_a_pickle_with_an_impossible_position_is_refused():
    batch = Batch("tutorial", 2, seed=1)
    position = batch.__getstate__()[3][0][1]
    with pytest.raises(z.SaveError, match="damaged"):
        pickle.loads(pickle.dumps(batch).replace(position, b"\xff" * len(position)))


def test_a_second_thread_is_refused_in_the_middle_of_a_step(monkeypatch):
    batch, errors = Batch("tutorial", 4, seed=1, threads=2), []
    actions = batch.random_actions()
    uses = [batch.reset, batch.observe, batch.random_actions, lambda: batch.step(actions), lambda: batch.state(0)]
    uses.append(lambda: pickle.dumps(batch))

    def intrude():
        for use in uses:
            try:
                use()
            except RuntimeError as error:
                errors.append(str(error))

    def submit(*work):
        (intruder := threading.Thread(target=intrude)).start()
        intruder.join()

    monkeypatch.setattr(ThreadPoolExecutor, "submit", submit)
    batch.step(actions)
    assert ["another thread" in error for error in errors] == [True] * len(uses)


def test_an_interrupted_step_is_completed(monkeypatch):
    batch, twin = Batch("tutorial", 4, seed=1, threads=2), Batch("tutorial", 4, seed=1)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(ThreadPoolExecutor, "submit", lambda *work: signal.raise_signal(signal.SIGINT))
        batch.step(batch.random_actions())
    assert same(batch.observe(), twin.step(twin.random_actions()))


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_threaded_batch_works_after_a_fork():
    batch = Batch("tutorial", 8, seed=1, threads=3)
    record(batch, 5)
    expected = record(copy.copy(batch), 20)
    if (child := os.fork()) == 0:
        try:
            os._exit(0 if same(record(batch, 20), expected) else 1)
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0


def test_closing_ends_the_threads():
    before = set(threading.enumerate())
    with Batch("tutorial", 8, threads=3) as batch:
        batch.reset()
        assert set(threading.enumerate()) - before
    assert not set(threading.enumerate()) - before


def test_stepping_keeps_no_memory():
    batch = Batch("downtown", 16, seed=1)
    tracemalloc.start()
    try:
        sizes = []
        for _ in range(2):
            for _ in range(1000):
                batch.step(batch.random_actions())
            gc.collect()
            sizes.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert sizes[1] - sizes[0] < 4000


@pytest.mark.parametrize("mission", ["downtown", "eaten"])
def test_lists_of_ids_can_take_the_place_of_masks(mission):
    masked, listed = Batch(mission, 16, seed=1), Batch(mission, 16, seed=1, masks=False)
    one, other = masked.reset(), listed.reset()
    for step in range(150):
        assert other.masks.shape == (16, 0) and np.array_equal(one.observations, other.observations)
        for mask, ids in zip(one.masks, listed.legal_ids(), strict=True):
            assert ids.tolist() == [*np.flatnonzero(mask), *[-1] * (len(ids) - mask.sum())]
        listed = copy.copy(listed) if step == 50 else listed
        actions = masked.random_actions()
        one, other = masked.step(actions), listed.step(actions, out=listed.new_timestep())


def test_a_list_that_is_too_short_keeps_the_best_ids():
    batch = Batch("downtown", 16, seed=1, padding={"actions": 2})
    for _ in range(30):
        now, ids = batch.step(batch.random_actions()), batch.legal_ids()
        assert np.array_equal(ids, batch.advice().legal_ids) and now.masks[np.arange(16)[:, None], ids].all()
    with pytest.raises(z.ZombicideError, match="masks must be True or False"):
        Batch("downtown", 1, masks="ids")
