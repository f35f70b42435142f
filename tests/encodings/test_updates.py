"""A batch rewrites only what has changed in a graph. The result must be that of writing all of it."""

import pickle
import random
from collections import Counter

import numpy as np
import pytest
from fuzz import limits
from support.games import mission_of, mixed, programs, scripted
from support.positions import CARD_GAMES, after, differences, generated, row, start, walk
from support.table import Table, at, do, grid, trigger

import zombicide as z
from zombicide.envs import Batch


def assert_fresh(batch, arrays, index, state=None, seat=None):
    state = state or batch.state(index)
    seat = state.to_act if seat is None else seat
    fresh = state.observe(seat, encoding="graph", padding=batch.observation_spec.sizes)
    assert differences(row(arrays, index, batch.fixed), fresh) == []


def lively(batch, rng):
    return np.where(rng.random(len(batch)) < 0.6, batch.advice().actions, batch.random_actions())


BATCHES = {
    "shipped": lambda: Batch(["tutorial", "downtown", "convoy"], 3, seed=1, encoding="graph", max_rounds=5),
    "changing missions": lambda: Batch(
        [*map(mission_of, [*scripted(8), *mixed(6), "everything"])], 5, seed=1, encoding="graph", max_rounds=3
    ),
    "second edition": lambda: Batch(
        [*map(mission_of, ["city_blocks_2", "lost_and_found", "joyride"])], 4, seed=1, encoding="graph", max_rounds=5
    ),
    "padded": lambda: Batch(
        [generated(1), generated(3)], 2, seed=1, encoding="graph", max_rounds=4, threads=2,
        padding={"actions": 4, "zones": 70, "zombie_types": 16, "cards": 50, "survivors": 7, "decks": 3},
    ),
    "over 64 zones": lambda: Batch(generated(2, (4, 4)), 2, seed=1, encoding="graph", max_rounds=5),
    "cards": lambda: Batch("eaten", 3, seed=1, encoding="graph", padding={"cards": 40, "seats": 5}, players=3),
}  # fmt: skip


@pytest.mark.parametrize("name", BATCHES)
def test_every_step_and_ending_equals_a_fresh_graph(name):
    batch, rng, endings = BATCHES[name](), np.random.default_rng(1), 0
    assert name != "over 64 zones" or batch.observation_spec.sizes["zones"] > 64
    spare = batch.new_timestep()
    for step in range(200):
        before, actions = [batch.state(i) for i in range(len(batch))], lively(batch, rng)
        now = batch.step(actions, out=[batch.buffers, spare, None][step // 7 % 3])
        for i in np.flatnonzero(now.terminated | now.truncated):
            assert_fresh(batch, now.final_observations, i, after(before[i], actions[i]), before[i].to_act)
            endings += 1
        if step % 150 == 149:
            now = batch.reset(where=rng.random(len(batch)) < 0.5)
        for i in range(len(batch)):
            if not batch.state(i).is_over:
                assert_fresh(batch, now.observations, i)
    assert endings


@pytest.mark.parametrize(
    "which", ["downtown", "everything", "siege", *programs(6), *scripted(10), *mixed(6), "eaten-4"]
)
def test_any_position_can_follow_any_other(which):
    """As in a search's leaves, where doors close again and the dead come back."""
    states = [state for seed in range(2) for state in list(walk(start(which, seed), seed, 150))[::3]]
    random.Random(1).shuffle(states)
    options = {"mission": "eaten"} | CARD_GAMES[which] if which in CARD_GAMES else {"mission": mission_of(which)}
    batch = Batch(size=1, encoding="graph", max_rounds=8, **options)
    for state in states:
        assert_fresh(batch, batch.load([state]).observations, 0, state, state.to_act or 0)


@pytest.mark.parametrize(
    ("effect", "array"),
    [
        (do("set_door", between=["s1", "shop"], open=False), "links"),
        (do("set_door", between=["s2", "store"], locked=True), "links"),
        (do("set_noise", zone="s2", tokens=3, permanent=True), "zones"),
        (do("set_spawn", zone="s2", active=False), "zones"),
    ],
)
def test_a_lasting_change_comes_and_goes_alone(effect, array):
    layout = grid("shop s1 s2 store", rooms="shop store", opened="s1-shop", closed="s2-store")
    triggers = [trigger(do("zone_entered", zone="s2"), effect)]
    table = Table(layout, ann=at("s1"), spawns="s2", triggers=triggers, options={"chance": "auto"})
    before, batch = table.game.state, Batch(table.game.mission, 1, encoding="graph")
    plain = Table(layout, ann=at("s1"), spawns="s2").play("move s2").game.state.observe(0, encoding="graph")
    changed = table.play("move s2").game.state
    assert not np.array_equal(changed.observe(0, encoding="graph")[array], plain[array])
    for state in before, changed, before:
        assert_fresh(batch, batch.load([state]).observations, 0)


@pytest.mark.parametrize("name", limits.MISSIONS)
def test_a_board_at_the_limits(name):
    batch = Batch(z.Mission.from_dict(limits.MISSIONS[name](random.Random(0))), 1, seed=1, encoding="graph")
    prompts = Counter()
    for step in range(60):
        now = batch.step(batch.random_actions())
        prompts[batch.state(0).prompt_kind] += 1
        assert now.masks.sum() == (now.observations["legal_ids"] >= 0).sum()
        if step % 20 == 19:
            assert_fresh(batch, now.observations, 0)
    assert len(prompts) > 1


def test_a_pickled_batch_keeps_its_graphs():
    batch, rng = BATCHES["changing missions"](), np.random.default_rng(1)
    for _ in range(60):
        batch.step(lively(batch, rng))
    other = pickle.loads(pickle.dumps(batch))
    for _ in range(60):
        actions = lively(batch, rng)
        for ours, theirs in zip(batch.step(actions), other.step(actions), strict=True):
            assert differences(ours, theirs) == [] if isinstance(ours, dict) else np.array_equal(ours, theirs)


def test_nobody_else_can_write_a_batchs_graph():
    now = Batch("tutorial", 1, encoding="graph").buffers
    assert not any(array.flags.writeable for array in [*now.observations.values(), *now.final_observations.values()])


def test_the_callers_arrays_are_written_whole():
    batch = Batch(["tutorial", "downtown"], 2, seed=1, encoding="graph")
    out = batch.new_timestep()
    for _ in range(2):
        for array in out.observations.values():
            array.fill(77)
        assert batch.step(batch.random_actions(), out=out) is out
        assert_fresh(batch, out.observations, 0)


def test_arrays_can_go_from_one_batch_to_another():
    sizes = Batch(["tutorial", "downtown"], 1, encoding="graph").observation_spec.sizes
    batches = [
        Batch(name, 3, seed=1, encoding="graph", padding=sizes, masks=False) for name in ("downtown", "tutorial")
    ]
    now = batches[0].reset()
    for batch in batches * 3:
        assert batch.step(batch.random_actions(), out=now) is now
        for i in range(3):
            assert_fresh(batch, now.observations, i)
    with pytest.raises(z.ZombicideError, match="must be writable"):
        batches[0].observe(out=batches[1].buffers)
