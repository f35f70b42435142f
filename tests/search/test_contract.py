"""What BatchSearch promises of its leaves, its results and its memory."""

import copy
import pickle
import tracemalloc

import numpy as np
import pytest
from support.games import mission_of
from support.positions import after, differences, listed, row, start, walk
from support.searches import constant, errand, made_up, same_results, under_way
from support.table import ROAD, Table, at, grid

from zombicide import ZombicideError
from zombicide.ai import BatchSearch
from zombicide.envs import Batch

both_policies = pytest.mark.parametrize("policy", ["gumbel", "puct"])
both_games = pytest.mark.parametrize("mission", ["downtown", "eaten"])


@both_policies
@pytest.mark.parametrize(
    "mission", ["eaten", ["tutorial", "downtown", mission_of("scripted-1")]], ids=["cards", "many"]
)
def test_self_play_gives_sound_results(mission, policy):
    batch, calls = Batch(mission, 6, seed=1, encoding="graph", max_rounds=2), []
    search = BatchSearch(batch, 12, policy, seed=1)
    for move in range(1, 61):
        before = [batch.state(i).to_bytes() for i in range(6)]
        result = search.run(lambda leaves: calls.append(None) or constant()(leaves))
        assert len(calls) == 12 * move
        assert before == [batch.state(i).to_bytes() for i in range(6)]
        assert list(map(listed, result.legal_ids)) == [batch.state(i).legal_ids() for i in range(6)]
        assert np.allclose(result.policies.sum(1), 1) and (result.visits.sum(1) == 11).all()
        assert not any(array[result.legal_ids < 0].any() for array in (result.policies, result.visits, result.q_values))
        assert ((result.values >= 0) & (result.values <= 1.000001)).all()
        batch.step(result.actions)


@both_policies
@both_games
def test_results_do_not_depend_on_the_threads(mission, policy):
    batch = under_way(mission, 21)
    one, *others = (BatchSearch(batch, 20, policy, seed=1, threads=n).run(made_up) for n in (1, 2, 3, 64))
    assert all(same_results(one, other) for other in others)


def test_each_seed_and_each_run_has_its_own_noise():
    batch = under_way(size=64)  # In a few games, the search with no seed could match another by luck.
    search = BatchSearch(batch, 8, seed=1)
    results = [each.run(made_up) for each in (search, search, BatchSearch(batch, 8, seed=2), BatchSearch(batch, 8))]
    assert len({result.visits.tobytes() for result in results}) == 4


def searched(batch, states, policy):
    """The result and every leaf."""
    leaves_seen = []

    def evaluate(leaves):
        leaves_seen.append(pickle.dumps(leaves))
        return made_up(leaves)

    batch.load(states)
    return BatchSearch(batch, 30, policy, seed=1).run(evaluate), leaves_seen


@both_policies
@pytest.mark.parametrize("padding", [None, {"actions": 3}], ids=["all", "few"])
@pytest.mark.parametrize(("mission", "encoding"), [("downtown", "flat"), ("eaten", "flat"), ("eaten", "graph")])
def test_the_real_dice_and_hands_leave_no_trace(mission, encoding, padding, policy):
    batch = under_way(mission, 12, players=3, encoding=encoding, padding=padding)
    real = [batch.state(i) for i in range(12)]
    alike = [state.determinize(state.to_act, 5) for state in real]
    assert (mission == "eaten") == any(one.key() != other.key() for one, other in zip(real, alike, strict=True))
    (one, its_leaves), (other, other_leaves) = searched(batch, real, policy), searched(batch, alike, policy)
    assert same_results(one, other) and its_leaves == other_leaves


def test_another_seats_leaves_show_hands_dealt_anew():
    batch, hands = Batch("eaten", 1, seed=3, players=2, encoding="graph"), set()
    other = 1 - batch.state(0).to_act

    def evaluate(leaves):
        if leaves.to_act[0] == other:
            hands.add(leaves.observations["piles"][0, 0, :, 0].tobytes())
        return constant()(leaves)

    BatchSearch(batch, 400, seed=1).run(evaluate)
    assert len(hands) > 8


@pytest.mark.parametrize("encoding", ["flat", "graph"])
@pytest.mark.parametrize("mission", ["tutorial", "eaten"])
def test_the_first_leaf_is_the_position_itself(mission, encoding):
    batch = under_way(mission, encoding=encoding)
    now = batch.observe()

    def evaluate(leaves):
        assert np.array_equal(leaves.to_act, now.to_act)
        assert [listed(ids) for ids in leaves.legal_ids] == [tuple(np.flatnonzero(mask)) for mask in now.masks]
        np.testing.assert_equal(leaves.observations, now.observations)
        return constant()(leaves)

    assert not BatchSearch(batch, 1).run(evaluate).visits.any()


def test_every_leaf_is_the_graph_of_a_position_that_can_follow():
    """The leaves jump about a tree, so doors open and close from one to the next."""
    layout = grid("s1 s2 s3", "hall back s4", rooms="hall back", closed="s1-hall", opened="s2-back")
    keys = {"zombies": {"s3": "1W"}, "objectives": [{"zone": "s1"}, {"zone": "s2"}], "deck": {"water": 1}}
    game = Table(layout, ann=at("s1", "fire_axe pistol", skills="lock_it_down"), **keys).game
    batch = Batch(game.mission, 2, seed=1, max_rounds=1, encoding="graph", padding={"zones": 9, "zombie_types": 5})
    sizes, todo, graphs, met = batch.observation_spec.sizes, [batch.state(0).with_chance("manual")], set(), set()
    while todo:
        state = todo.pop()
        graphs.add(b"".join(map(np.ndarray.tobytes, state.observe(0, encoding="graph", padding=sizes).values())))
        todo += [after(state, id) for id in state.legal_ids()]

    def evaluate(leaves):
        met.update(
            b"".join(each.tobytes() for each in row(leaves.observations, i, leaves.fixed).values()) for i in range(2)
        )
        assert np.array_equal(leaves.legal_ids, leaves.observations["legal_ids"])
        return constant()(leaves)

    BatchSearch(batch, 1500, seed=1).run(evaluate)
    assert len(met) > 200 and met <= graphs


def test_the_leaves_follow_changes_of_mission():
    missions = [mission_of(which) for which in ("tutorial", "scripted-2", "everything", "mixed-1")]
    batch = Batch(missions, 1, max_rounds=8, encoding="graph")
    search, sizes, roots = BatchSearch(batch, 20, seed=1), batch.observation_spec.sizes, []

    def evaluate(leaves):
        roots.append(copy.deepcopy(row(leaves.observations, 0, leaves.fixed)) if not roots else None)
        return constant()(leaves)

    for which in ("scripted-2", "tutorial", "everything", "mixed-1") * 2:
        for state in list(walk(start(which), steps=60))[::12]:
            batch.load([state])
            roots.clear()
            search.run(evaluate)
            assert differences(roots[0], state.observe(state.to_act or 0, encoding="graph", padding=sizes)) == []


@pytest.mark.parametrize("encoding", ["flat", "graph"])
def test_the_leaves_are_always_the_same_arrays_and_the_results_never(encoding):
    search, addresses = BatchSearch(under_way(encoding=encoding), 5, seed=1), set()

    def evaluate(leaves):
        guarded = [leaves.legal_ids, leaves.to_act, *(leaves.observations.values() if encoding == "graph" else [])]
        assert not any(array.flags.writeable for array in guarded)
        addresses.add((id(leaves.observations), *(array.ctypes.data for array in guarded)))
        return made_up(leaves)

    first = search.run(evaluate)
    kept = copy.deepcopy(first)
    assert not same_results(search.run(evaluate), kept)
    assert same_results(first, kept) and len(addresses) == 1


def test_a_result_can_be_reused():
    batch = under_way(size=3)
    search, twin = BatchSearch(batch, 5, seed=1), BatchSearch(batch, 5, seed=1)
    out = BatchSearch(batch, 2).run(made_up)
    with pytest.raises(ZombicideError, match=r"out\.visits must be an array of int32"):
        search.run(made_up, out=out._replace(visits=out.policies.copy()))
    for array in out:
        array.fill(7)
    assert search.run(made_up, out=out) is out and same_results(out, twin.run(made_up))


@both_games
def test_memory_is_as_stated_and_does_not_grow(mission):
    batch, evaluate = under_way(mission, 16), constant()
    tracemalloc.start()
    try:
        search = BatchSearch(batch, 200, seed=1)
        assert search.memory <= tracemalloc.get_traced_memory()[0] <= search.memory + 100_000
        search.run(evaluate)
        before = tracemalloc.get_traced_memory()[0]
        for _ in range(8):
            search.run(evaluate)
        assert tracemalloc.get_traced_memory()[0] - before < 5000
    finally:
        tracemalloc.stop()


@both_policies
@pytest.mark.parametrize("mission", ["tutorial", "eaten"])
def test_a_game_that_is_over_gets_zeros_whatever_the_evaluator_says(mission, policy):
    batch = Batch(mission, 3, seed=1, autoreset=False)
    search, ended = BatchSearch(batch, 10, policy, seed=1), batch.state(1)
    search.run(constant())
    ended.rollout()
    batch.load([ended], where=[False, True, False])

    def evaluate(leaves):
        assert leaves.to_act[1] == -1 and listed(leaves.legal_ids[1]) == ()
        return np.where(leaves.legal_ids < 0, np.nan, 0), np.where(leaves.to_act < 0, np.nan, 0.5)

    result = search.run(evaluate)
    assert (result.legal_ids[1] == -1).all()
    assert not any(array[1].any() for array in result._replace(legal_ids=result.visits))
    assert result.visits.sum(1).tolist() == [9, 0, 9]
    assert batch.step(result.actions).terminated.tolist() == [False, True, False]


def last_only(leaves):
    last = (leaves.legal_ids >= 0).sum(1, keepdims=True) - 1
    return np.where(np.arange(leaves.legal_ids.shape[1]) == last, 0, -np.inf), np.full(len(last), 0.5)


@both_policies
def test_a_tree_stops_growing_at_a_depth_of_512(policy):
    batch, rounds = Batch(Table(ROAD, ann=at("s1")).game.mission, 1, encoding="graph"), []
    column = batch.observation_spec.arrays["prompt"].features.index("round")

    def evaluate(leaves):
        rounds.append(int(leaves.observations["prompt"][0, column]))
        return last_only(leaves)

    result = BatchSearch(batch, 600, policy, seed=1).run(evaluate)
    assert (result.visits.max(), result.values[0]) == (599, 0.5)
    assert rounds == [1 + min(depth, 512) // 3 for depth in range(600)]  # Ann makes noise, three times a round.


@both_policies
def test_a_tree_whose_edges_are_spent_goes_on_evaluating(policy):
    rows = [" ".join(f"z{x}_{y}" for x in range(11)) for y in range(11)]
    runner = at("z5_5", "cannon mortar", skills="two_zones_per_move extra_zone_per_move gunslinger")
    zombies = {f"z{x}_{y}": "1W" for x in range(11) for y in range(11) if {x, y} & {0, 10}}
    guns = {name: {"ranged": {"dice": 1, "range": [0, 10]}} for name in ("cannon", "mortar")}
    game = Table(grid(*rows), ann=runner, zombies=zombies, content={"items": guns}).game
    mission, edges = game.mission, []
    actions = zip(game.state.legal_ids(), game.legal_actions(), strict=True)
    liked = [number for number, action in actions if str(action).startswith("move")]

    def evaluate(leaves):
        """Only moves are liked, since other actions lead to leaves with few edges."""
        edges.append((leaves.legal_ids >= 0).sum(1))
        return np.where(np.isin(leaves.legal_ids, liked), 0.0, -50.0), np.full(len(leaves.to_act), 0.5)

    result = BatchSearch(Batch(mission, 2, seed=1, padding={"actions": 40}), 15, policy, seed=1).run(evaluate)
    assert (sum(edges) > 40 + 32 * 14).all() and (result.visits.sum(1) == 14).all()


@pytest.mark.parametrize("lowest", [-np.inf, np.finfo(np.float32).min])
@pytest.mark.parametrize(("policy", "options"), [("gumbel", {"noise": 1000}), ("puct", {"noise": 1, "temperature": 9})])
@both_games
def test_an_action_that_is_ruled_out_is_never_tried(mission, policy, options, lowest):
    def evaluate(leaves):
        logits, values = made_up(leaves)
        return np.where(ruled_out(leaves.legal_ids), lowest, logits), values

    def ruled_out(ids):
        """Every other one, unless there is no choice."""
        return (np.arange(ids.shape[1]) % 2 == 0) & (ids[:, 1:2] >= 0)

    result = BatchSearch(under_way(mission), 40, policy, seed=1, **options).run(evaluate)
    for array in result.visits, result.policies, result.legal_ids == result.actions[:, None]:
        assert not array[ruled_out(result.legal_ids)].any()
    assert np.allclose(result.policies.sum(1), 1)


@both_games
def test_a_short_row_has_the_actions_that_advice_lists(mission):
    batch = under_way(mission, 32, padding={"actions": 2})
    result = BatchSearch(batch, 20, seed=1).run(made_up)
    assert np.array_equal(result.legal_ids, batch.advice().legal_ids)
    assert max(len(batch.state(i).legal_ids()) for i in range(32)) > 2
    batch.step(result.actions)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda both: pickle.loads(pickle.dumps(both))])
@pytest.mark.parametrize("mission", [["tutorial", errand()], "eaten"], ids=["many", "cards"])
def test_a_copy_goes_on_as_the_search_does(mission, clone):
    batch = under_way(mission, 3, steps=5, encoding="graph", threads=2)
    search = BatchSearch(batch, 6, "puct", seed=1, temperature=1)
    search.run(made_up)
    other_batch, other = clone((batch, search))
    assert repr(other) == "<BatchSearch: PUCT, 6 simulations in 3 games>"
    for _ in range(3):
        result = search.run(made_up)
        assert same_results(result, other.run(made_up))
        batch.step(result.actions), other_batch.step(result.actions)


def test_missions_with_different_numbers_of_seats_take_a_value_for_each():
    batch = Batch([errand(), Table(ROAD, ann=at("s1"), bob=at("s1")).game.mission], 2, encoding="graph")
    result = BatchSearch(batch, 3).run(lambda leaves: (np.zeros(leaves.legal_ids.shape), [[0.25, 0.75]] * 2))
    assert result.values == pytest.approx([0.25, 0.25])
