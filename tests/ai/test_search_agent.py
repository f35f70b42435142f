"""``ai.SearchAgent``, alone and in simulations, and the options that a state tells."""

import copy
import io
import pickle
import re
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import zombicide as z
from zombicide import saves
from zombicide.ai import HeuristicAgent, SearchAgent, compare, play_game, simulate
from zombicide.envs import Batch

RACE = z.Mission.loads("""
goals = [{ kind = "take_objectives" }]
losses = [{ kind = "round_limit", rounds = 1 }]
objectives = [{ zone = "s1" }]
survivors = [{ name = "ann", zone = "s2" }]
board = { grid = "s1 s2 s3" }
""")
POSITION = {"players": [{"hand": ["bicycle"] * 2, "deck": ["ammo_box"] * 5}] * 2}
GAMES = {
    "board": lambda: z.Game("last_bus", players=2, rules=z.Rules.rulebook(), max_rounds=9, seed=1),
    "fixed team": lambda: z.Game("might_makes_right", seed=1),
    "second edition": lambda: z.Game("lost_and_found", seed=1),
    "cards": lambda: z.eaten.Game(3, first=1, swag_piles=2, seed=1),
    "position": lambda: z.eaten.Game(position=POSITION, seed=1),
}


def evaluate(leaves):
    """Made-up numbers that depend on the row alone."""
    ids = leaves.legal_ids
    mixed = ids.sum(1, keepdims=True)
    return (ids * 7919 + mixed) % 13 / 4, mixed[:, 0] % 11 / 10


def agent(**settings):
    return SearchAgent(evaluate, **{"simulations": 4} | settings)


class First:
    def choose(self, state):
        return state.legal_ids()[0]


@pytest.mark.parametrize("game", [*GAMES.values(), lambda: z.Game("tutorial", track="zombies")])
def test_a_batch_made_from_a_states_options_loads_it(game):
    state = game().state
    batch = Batch(state.mission, 1, **state.options)
    batch.load([state])
    assert batch.state(0).key() == state.key()


@pytest.mark.parametrize(
    ("mission", "options", "state", "complaint"),
    [
        (
            "last_bus",
            {},
            lambda: z.Game("last_bus", max_rounds=200),
            "max_rounds is 200 in the state and None in the batch.",
        ),
        (
            "eaten",
            {"first": 1},
            lambda: z.eaten.Game(max_rounds=5),
            "None in the batch; first is 0 in the state and 1 in",
        ),
        ("tutorial", {"rules": z.Rules(abomination_hits=5)}, lambda: z.Game("tutorial"), "rules.abomination_hits is "),
        ("tutorial", {}, lambda: z.Game("tutorial", chance="table"), "chance is 'table' in the state"),
        ("eaten", {}, lambda: z.Game("tutorial"), "mission is 'Tutorial', and the batch plays 'eaten'"),
        ("tutorial", {}, lambda: z.Game(RACE.replace(name="Tutorial")), "both are named 'Tutorial'"),
    ],
)
def test_a_refused_state_is_told_what_differs(mission, options, state, complaint):
    with pytest.raises(z.ZombicideError, match=re.escape(complaint)):
        Batch(mission, 1, **options).load([state().state])


@pytest.mark.parametrize("encoding", ["flat", "graph"])
def test_one_agent_plays_any_game(encoding):
    player = agent(encoding=encoding, seed=1)
    for make in GAMES.values():
        game = make()
        while not game.is_over and game.revision < 25:
            game.play(player)
        assert game.revision > 2


@pytest.mark.parametrize("chance", ["manual", "table"])
def test_it_plays_at_a_real_table(chance):
    state = z.Game("tutorial", chance=chance).state
    for _ in range(40):
        state.step(state.chance_outcomes()[0][0] if state.to_act == z.CHANCE else agent().choose(state))
    assert state.view().round > 1


def test_the_search_finds_a_win_that_the_evaluator_knows_nothing_of():
    def blank(leaves):
        return np.zeros(leaves.legal_ids.shape), np.full(len(leaves.to_act), 0.5)

    player, state = SearchAgent(blank, simulations=200, seed=1), z.Game(RACE).state
    assert simulate(RACE, agent=player, games=5, seed=1).wins == 5
    best, *others = candidates = player.analyse(state)
    assert str(best.action) == "move s1" and best.win_chance > 0.5
    assert sorted(each.id for each in candidates) == sorted(state.legal_ids())
    assert sum(each.visits for each in others) == 199 - best.visits


def test_an_analysis_lists_what_the_padding_left_out():
    state = z.Game("tutorial").state
    candidates = agent(padding={"actions": 2}, seed=1).analyse(state)
    assert [each.win_chance is None for each in candidates] == [False, False, True, True]
    assert candidates[0].id == agent(padding={"actions": 2}, seed=1).choose(state)


def test_the_leaves_are_the_chosen_arrays_in_the_callers_memory():
    memory = np.zeros(100_000, np.uint8)

    def checking(leaves):
        assert list(leaves.observations) == ["actions"]
        assert np.array_equal(leaves.layout.split(memory)["legal_ids"], leaves.legal_ids)
        return evaluate(leaves)

    player = SearchAgent(
        checking, simulations=4, encoding="graph", arrays=["actions"], padding={"actions": 24}, out=memory
    )
    expected = simulate("tutorial", agent=agent(padding={"actions": 24}), games=6, seed=1)
    assert simulate("tutorial", agent=player, games=6, seed=1, jobs=2) == expected


def choices(player, state, count=20):
    return [player.choose(state) for _ in range(count)]


@pytest.mark.parametrize("game", ["board", "cards"])
def test_a_seed_decides_the_choices_and_copies_go_on_alike(game):
    state, player = GAMES[game]().state, agent(noise=5, seed=1)
    while len(state.legal_ids()) < 3:
        state.step(state.legal_ids()[0])
    expected = choices(player, state)
    assert len(set(expected)) > 1 and expected != choices(agent(noise=5, seed=2), state)
    assert expected == choices(agent(noise=5, seed=1), state.determinize(state.to_act, 9))
    twins = pickle.loads(pickle.dumps(player)), copy.deepcopy(player)
    assert choices(twins[0], state) == choices(twins[1], state) == choices(player, state)


def test_threads_may_share_an_agent():
    player, states = agent(simulations=1), [make().state for make in GAMES.values()] * 20
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(player.choose, states)) == list(map(player.choose, states))


def outputs(folder, mission, seats, **arguments):
    rows = io.StringIO()
    report = simulate(mission, agent=seats, games=14, seed=3, max_rounds=9, csv=rows, save_losses=folder, **arguments)
    return report, rows.getvalue(), {path.name: saves.load(path).events() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("mission", "seats"),
    [
        ("downtown", lambda size: agent(batch_size=size, noise=1)),
        ("tutorial", lambda size: [agent(batch_size=size, encoding="graph"), First(), "random"]),
        ("eaten", lambda size: [agent(batch_size=size), "heuristic", agent(batch_size=3, policy="puct")]),
    ],
)
def test_the_split_of_the_work_changes_nothing(tmp_path, mission, seats):
    report, _, saved = expected = outputs(tmp_path / "a", mission, seats(256))
    assert len(saved) == report.losses and (saved or mission == "eaten")
    assert outputs(tmp_path / "b", mission, seats(1)) == expected
    assert outputs(tmp_path / "c", mission, seats(5), jobs=3) == expected
    with ProcessPoolExecutor(2) as pool:
        assert outputs(tmp_path / "d", mission, seats(4), executor=pool) == expected
    games = [play_game(mission, number, agent=seats(2), seed=3, max_rounds=9) for number in range(14)]
    assert sum(game.revision for game in games) == report.decisions
    assert sum(event.kind == "survivor_died" for game in games for event in game.events()) == sum(
        report.deaths.values()
    )


@pytest.mark.parametrize("mission", ["tutorial", "eaten"])
def test_batches_play_what_choose_does(mission):
    class OneByOne(SearchAgent):
        def choose(self, state):
            return super().choose(state)

    agents = {"batched": agent(simulations=1), "single": OneByOne(evaluate, simulations=1), "bot": HeuristicAgent()}
    result = compare(mission, agents, games=6, seed=1, max_rounds=6, csv=(file := io.StringIO()))
    rows = [row.split(",", 2)[1:] for row in file.getvalue().splitlines() if ",bot," in row or mission != "eaten"]
    batched, single = ([rest for name, rest in rows if name == wanted] for wanted in ("batched", "single"))
    assert batched == single and len(batched) == result.games


def test_the_batches_stay_full_while_progress_is_reported():
    sizes, reports = [], []

    def counting(leaves):
        sizes.append(len(leaves.to_act))
        return evaluate(leaves)

    player = SearchAgent(counting, simulations=1, batch_size=10)
    simulate("tutorial", agent=player, games=100, seed=1, progress=lambda done: reports.append(len(sizes)))
    assert sizes == sorted(sizes, reverse=True) and sizes.count(10) > 0.7 * len(sizes)
    assert reports[0] < len(sizes) / 4


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"evaluate": 3}, "evaluate must be"),
        ({"encoding": "grahp"}, "encoding must be"),
        ({"simulations": 0}, "simulations must be"),
        ({"batch_size": 0}, "batch_size must be"),
        ({"policy": "best"}, "policy must be"),
        ({"seed": "x"}, "seed must be"),
        ({"noize": 1}, "unknown setting 'noize'"),
    ],
)
def test_bad_settings_are_refused_at_once(settings, complaint):
    with pytest.raises(z.ZombicideError, match=complaint):
        SearchAgent(**{"evaluate": evaluate} | settings)


def test_an_evaluators_failure_is_traced_to_its_seat():
    player = SearchAgent(lambda leaves: None)
    with pytest.raises(z.ZombicideError, match="must return") as caught:
        simulate("eaten", agent=["random", player], games=3)
    assert "seat 1" in caught.value.__notes__[0]
    player.evaluate = evaluate
    assert simulate("eaten", agent=player, games=3).games == 3


def test_an_evaluator_cannot_spoil_what_a_state_observes():
    def meddle(leaves):
        for name in list(leaves.fixed):
            with pytest.raises(ValueError, match="read-only"):
                leaves.fixed.pop(name)[...] = 0
        return np.zeros(leaves.legal_ids.shape), np.zeros(len(leaves.to_act))

    state, graph = z.Game("last_bus", seed=1).state, {"encoding": "graph", "arrays": ["sight", "cards"]}
    before = state.observe(0, **graph)
    SearchAgent(meddle, simulations=1, **graph).choose(state)
    np.testing.assert_equal(state.observe(0, **graph), before)
