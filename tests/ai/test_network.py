"""A network: its file, its arithmetic, and all the places that take one."""

import copy
import pickle
import zlib

import numpy as np
import pytest

import zombicide as z
from zcore.search.network import use_vectors
from zombicide import content, missions
from zombicide._board import compact
from zombicide.ai import BatchSearch, HeuristicAgent, MCTSAgent, Network, SearchAgent, compare, simulate
from zombicide.envs import Batch


def random_weights(seed=1, first=64, second=128, action=192):
    rng, (situation, features, verbs) = np.random.default_rng(seed), Network.sizes()
    shapes = {"policy1": (first, situation), "policy2": (second, first), "action": (action, features - 2)}
    shapes |= {"context": (action, second), "query": (action, second)}
    shapes |= {"value1": (second, situation), "value2": (first, second), "output": (2, first)}
    weights = {f"{name}.weight": rng.normal(0, shape[1] ** -0.5, shape) for name, shape in shapes.items()}
    weights |= {f"{name}.bias": rng.normal(0, 0.2, shape[0]) for name, shape in shapes.items()}
    weights["action.weight"] = rng.normal(weights["action.weight"], 0.05, (verbs, action, features - 2))
    return weights | {"action.bias": rng.normal(0, 0.5, (verbs, action))}


@pytest.fixture(scope="module")
def other():
    return Network(random_weights())


@pytest.fixture(scope="module")
def seen():
    """The compact encoding, all through games with every kind of goal and zombie."""
    pool = [missions.generate(seed, packs=content.PACKS, special_rules=seed % 3) for seed in range(8)]
    batch = Batch(pool, 8, encoding="compact", padding={"actions": 24}, seed=1)
    steps = [batch.step(batch.advice(values=False).actions).observations for _ in range(100)]
    return {name: np.concatenate([step[name] for step in steps]) for name in steps[0]}


def by_the_manual(network, arrays):
    weights = network.weights()

    def layer(name, inputs):
        return inputs @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def hidden(part):
        features = arrays["situation"][:, : weights[f"{part}1.weight"].shape[1]] / 16
        return layer(f"{part}2", layer(f"{part}1", features).clip(0, 16)).clip(0, 16)

    verbs, features = arrays["actions"][..., 0], arrays["actions"][..., 2:] / 16
    own = weights["action.bias"][verbs]
    for verb in np.unique(verbs):
        own[verbs == verb] += features[verbs == verb] @ weights["action.weight"][verb].T
    units = (own + layer("context", hidden("policy"))[:, None]).clip(0, 16)
    ratings = (units * layer("query", hidden("policy")).clip(-8, 8)[:, None]).sum(-1) / 8
    return ratings, 1 / (1 + np.exp(-layer("output", hidden("value"))[:, 0]))


def test_the_core_computes_what_the_manual_says(seen, other):
    weighed = (seen["legal_ids"] >= 0) & (seen["actions"][..., 1] == 0)
    for network in Network.default(), other:
        (ratings, values), (wanted, scores) = network(seen), by_the_manual(network, seen)
        assert np.abs(ratings - wanted)[weighed].max() < 0.2 < ratings[weighed].std()
        assert np.abs(values - scores).max() < 0.01 < values.std()
        assert np.all(ratings[seen["legal_ids"] < 0] == -np.inf)


def test_the_ratings_and_the_values_can_be_had_apart(seen, other):
    assert all(map(np.array_equal, other.evaluate(seen), [other.rate(seen), *other.appraise(seen["situation"])]))
    assert [len(each) for each in other.appraise(seen["situation"][:0])] == [0, 0]


def test_the_portable_code_gives_what_the_vector_code_does(seen, other):
    if not use_vectors(True):
        pytest.skip("this processor has only the portable code")
    with_vectors = [*Network.default()(seen), *other(seen)]
    try:
        use_vectors(False)
        assert all(map(np.array_equal, with_vectors, [*Network.default()(seen), *other(seen)]))
    finally:
        use_vectors(True)


def test_a_seed_gives_the_same_choices_on_every_platform():
    """The figure changes whenever the agents do. It must then be the same everywhere."""
    state, agent, chosen = z.Game("house_calls", seed=1).state, MCTSAgent(budget=12, seed=1), []
    while not state.is_over and len(chosen) < 120:
        chosen.append(str(state.action(id := agent.choose(state))))
        state.step(id)
    assert zlib.crc32(repr(chosen).encode()) == 1147250633


def test_the_bot_reads_the_compact_encoding_and_nothing_else(other):
    for network in None, other:
        batch = Batch(["sirens", "city_blocks_2"], 4, encoding="compact", network=network, seed=1)
        now = batch.reset()
        for _ in range(60):
            advice = batch.advice(values=False)
            assert np.array_equal((network or Network.default())(now)[0], advice.ratings)
            now = batch.step(advice.actions)


@pytest.mark.parametrize("columns", [16, 180, 181, 290])
def test_ratings_may_read_only_the_first_features(columns):
    """The core then leaves out the survivors whom nothing reads."""
    weights = random_weights()
    network = Network(weights | {"policy1.weight": weights["policy1.weight"][:, :columns]})
    batch = Batch("city_blocks_2", 4, encoding="compact", network=network, seed=1)
    assert np.array_equal(network(batch.reset())[0], batch.advice(values=False).ratings)


def test_a_network_survives_its_file_its_weights_and_a_pickle(tmp_path, other):
    for network in Network.default(), other:
        network.save(path := tmp_path / "bot.bin")
        assert path.stat().st_size < 2_000_000
        alike = Network.load(path), Network(network.weights()), pickle.loads(pickle.dumps(network)), copy.copy(network)
        assert all(each == network and hash(each) == hash(network) and repr(each) == repr(network) for each in alike)
    assert other != Network.default()


def test_a_damaged_file_is_refused(tmp_path, other):
    other.save(path := tmp_path / "bot.bin")
    whole = path.read_bytes()
    flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in (25, 900, len(whole) - 1)]
    resealed = [(body := whole[:end]) + zlib.crc32(body).to_bytes(4) for end in (20, 40, 5000)]
    for data in *flipped, *resealed, whole[:-1], whole + b"\n":
        path.write_bytes(data)
        with pytest.raises(z.SaveError, match=r"bot\.bin: the network is damaged"):
            Network.load(path)
    for data in b"", b"{}":
        path.write_bytes(data)
        with pytest.raises(z.SaveError, match="not a network's file"):
            Network.load(path)
    with pytest.raises(z.SaveError, match="No such file"):
        Network.load(tmp_path / "missing.bin")
    with pytest.raises(z.SaveError, match=r"No such file|Path not found"):
        other.save(tmp_path / "nowhere" / "bot.bin")


def test_a_file_for_other_features_is_refused(tmp_path, other, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(compact, "VERSION", 0)
        other.save(tmp_path / "old.bin")
    with pytest.raises(z.SaveError, match="made for version 0 of the compact encoding"):
        Network.load(tmp_path / "old.bin")


def test_a_file_outlasts_a_new_verb(tmp_path, other, monkeypatch):
    from zombicide._board import network as module

    other.save(tmp_path / "bot.bin")
    verbs = module._verbs()
    monkeypatch.setattr(module, "_verbs", lambda: ["dance", *verbs[:-1]])
    weights = Network.load(tmp_path / "bot.bin").weights()
    for name in "action.weight", "action.bias":
        assert not weights[name][0].any() and np.array_equal(weights[name][1:], other.weights()[name][:-1])


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("value1.weight", lambda array: array[:, 1:], "must have 292 columns"),
        ("policy1.weight", lambda array: np.hstack([array, array[:, :1]]), "do not fit each other"),
        ("action.bias", lambda array: array[1:], "action.bias must have a part for each"),
        ("action.weight", lambda array: array[0], "must have 3 axes"),
        ("action.weight", lambda array: array[:, 1:], "does not fit its biases"),
        ("policy2.weight", lambda array: array[:, :32], "do not fit each other"),
        ("query.bias", lambda array: array[1:], "does not fit its biases"),
        ("query.bias", lambda array: array[None], "must have 1 axes"),
        ("value1.weight", lambda array: array * np.nan, "between -32 and 32"),
        ("value1.weight", lambda array: array + 40, "between -32 and 32"),
        ("value1.weight", lambda array: array + 20, "add up to more than"),
        ("output.weight", lambda array: "heavy", "could not convert"),
    ],
)
def test_weights_that_do_not_fit_are_refused(name, change, cause):
    weights = random_weights()
    with pytest.raises(z.ZombicideError, match=cause):
        Network(weights | {name: change(weights[name])})


def test_other_wrong_arguments_are_refused(other):
    for wrong in {}, None, random_weights(first=48), random_weights(action=320):
        with pytest.raises(z.ZombicideError):
            Network(wrong)
    for make in HeuristicAgent, MCTSAgent, lambda network: Batch("tutorial", 1, network=network):
        with pytest.raises(z.ZombicideError, match=r"network must be an ai\.Network"):
            make(network="bot.bin")
    with pytest.raises(z.ZombicideError, match="encoding='compact'"):
        other(Batch("tutorial", 1).reset())
    for wrong in None, np.zeros(292, np.uint8), np.zeros((1, 292)), np.zeros((1, 291), np.uint8):
        with pytest.raises(z.ZombicideError, match="encoding='compact'"):
            other.appraise(wrong)


@pytest.mark.parametrize(
    "use",
    [
        lambda network: HeuristicAgent(network=network).choose(z.eaten.Game(2).state),
        lambda network: MCTSAgent(network=network).analyse(z.eaten.Game(2).state),
        lambda network: simulate("eaten", agent=HeuristicAgent(network=network), games=2),
        lambda network: BatchSearch(Batch("eaten", 2)).run(network),
        lambda network: Batch("eaten", 2, network=network),
        lambda network: Batch("eaten", 2, encoding="compact"),
    ],
)
def test_the_card_game_takes_none(use, other):
    with pytest.raises(z.ZombicideError, match="only the board game"):
        use(other)


@pytest.mark.parametrize("make", [HeuristicAgent, lambda network: MCTSAgent(budget=3, network=network)])
def test_a_simulation_plays_the_agents_network(make, other):
    agents = {"own": make(network=None), "same": make(network=Network.default()), "other": make(network=other)}
    result = compare("last_bus", agents, games=6, seed=1, max_rounds=10, jobs=2)
    assert result.mean_progress["own"] == result.mean_progress["same"] > result.mean_progress["other"]


def test_an_agent_chooses_what_its_network_rates_highest(other):
    state, agent = z.Game("downtown", seed=1).state, pickle.loads(pickle.dumps(HeuristicAgent(network=other)))
    for _ in range(30):
        ratings = other({name: array[None] for name, array in state.observe(0, encoding="compact").items()})[0][0]
        assert ratings[state.legal_ids().index(agent.choose(state))] == ratings.max()
        state.rollout("heuristic", 1)


def test_a_search_takes_it_with_any_encoding(other):
    searches = [BatchSearch(Batch("convoy", 4, seed=1, encoding=each), seed=1) for each in ("compact", "flat", "graph")]
    for _ in range(2):
        first, *others = (search.run(other) for search in searches)
        assert all(all(map(np.array_equal, first, each)) for each in others) and first.visits.any()
    assert simulate("tutorial", agent=SearchAgent(Network.default(), simulations=8), games=10, seed=1).wins >= 9


def test_a_network_searches_with_memory_that_was_sized_for_another_encoding():
    first, second = (BatchSearch(Batch("first_steps", 4, seed=1), 8, seed=1) for _ in range(2))
    found = first.run(Network.default(), out=bytearray(first.nbytes))
    assert np.array_equal(found.visits, second.run(Network.default()).visits)
