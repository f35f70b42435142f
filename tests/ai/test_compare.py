"""``ai.compare`` and ``zombicide compare``."""

import csv
import io
import json
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise

import pytest
from click.testing import CliRunner
from support.ctrl_c import printed_after_ctrl_c

import zombicide as z
from zombicide._cli import main
from zombicide.ai import HeuristicAgent, MCTSAgent, compare, play_game, simulate
from zombicide.ai.simulation.intervals import paired_difference, win_rate

TWO = {"sound": "heuristic", "blind": "random"}


def rows_of(mission, **arguments):
    file = io.StringIO()
    simulate(mission, csv=file, **arguments)
    return list(csv.DictReader(file.getvalue().splitlines()))


class Spy:
    """Plays the first legal id. Its copies share one list, of the states that each was given."""

    def __init__(self, copies=None):
        self.copies, self.states = [] if copies is None else copies, []
        self.copies.append(self.states)

    def __deepcopy__(self, memo):
        return Spy(self.copies)

    def choose(self, state):
        self.states.append(state.copy())
        return state.legal_ids()[0]


def test_the_board_game_pairs_the_games_of_simulate():
    arguments = {"games": 80, "seed": 4, "players": 2, "rules": z.Rules.rulebook(), "max_rounds": 6}
    result, won = compare("tutorial", TWO, **arguments), {}
    for name, agent in TWO.items():
        report = simulate("tutorial", agent=agent, **arguments)
        assert (result.wins[name], result.truncated[name]) == (report.wins, report.truncated)
        assert (result.win_rates[name], *result.intervals[name]) == pytest.approx((report.win_rate, *report.interval))
        won[name] = [int(row["result"] == "won") for row in rows_of("tutorial", agent=agent, **arguments)]
    difference, (low, high) = paired_difference(Counter(zip(won["sound"], won["blind"], strict=True)), 1)
    assert result.truncated["blind"] > 0 and low > 0
    assert result.differences == {"sound": {"blind": difference}, "blind": {"sound": -difference}}
    assert result.difference_intervals == {"sound": {"blind": (low, high)}, "blind": {"sound": (-high, -low)}}


def test_pairing_narrows_the_interval_of_equal_agents():
    result = compare("roll_call", {"a": "heuristic", "b": HeuristicAgent(seed=1)}, games=60, seed=1)
    (low, high), (rate_low, rate_high) = result.difference_intervals["a"]["b"], result.intervals["a"]
    assert 0 < result.wins["a"] == result.wins["b"] < 60
    assert low < result.differences["a"]["b"] == 0 < high
    assert high - low < rate_high - rate_low


@pytest.mark.parametrize("players", [2, 3, 4])
def test_in_the_card_game_an_agent_wins_by_beating_its_rival(players):
    agents = {**TWO, "twin": "heuristic"}
    result, wins, shared = compare("eaten", agents, games=30, seed=2, players=players), Counter(), 0
    for one in agents:
        for other in agents.keys() - {one}:
            seating = [agents[name] for name in [one, other, one, other][:players]]
            for game in range(30):
                returns = play_game("eaten", game, agent=seating, seed=2).state.returns()
                ours, theirs = max(returns[::2]), max(returns[1::2])
                wins[one, other] += ours > theirs
                wins[other, one] += theirs > ours
                shared += ours > 0 and theirs > 0
    assert shared and result.tries == 30 * 2 * 2
    for name in agents:
        assert result.wins[name] == sum(wins[name, other] for other in agents)
        assert result.win_rates[name] == result.wins[name] / result.tries
        assert result.differences[name] == {
            other: (wins[name, other] - wins[other, name]) / (30 * 2) for other in agents if other != name
        }
    assert result.differences["sound"]["twin"] == 0


@pytest.mark.parametrize("mission", ["tutorial", "eaten"])
def test_the_split_of_the_work_changes_nothing(mission):
    agents = {**TWO, "search": MCTSAgent(budget=2), "own": Spy()}
    alone = compare(mission, agents, games=8, seed=5, max_rounds=8, jobs=1)
    assert compare(mission, agents, games=8, seed=5, max_rounds=8, jobs=3) == alone
    with ProcessPoolExecutor(2) as pool:
        assert compare(mission, agents | {"own": Spy()}, games=8, seed=5, max_rounds=8, executor=pool) == alone


def foresight(spy):
    """The share of the steps with a roll or a draw whose result the spy could have read from its state."""
    right = []
    for states in spy.copies:
        for before, after in pairwise(states):
            manual, guess = before.with_chance("manual"), before.copy()
            for world in manual, guess:
                world.step(before.legal_ids()[0])
            if len(manual.chance_outcomes()) > 4:
                right.append(guess.key() == after.key())
    assert len(right) > 30
    return sum(right) / len(right)


class Heir(Spy, HeuristicAgent):
    def __deepcopy__(self, memo):
        return Heir(self.copies)


#: Each way to have the library play so many games of a mission with an agent in every seat.
WAYS = {
    "simulate": lambda mission, agent, games, **keys: simulate(mission, agent=agent, games=games, seed=1, **keys),
    "threads": lambda mission, agent, games, **keys: simulate(
        mission, agent=agent, games=games, seed=1, jobs=2, **keys
    ),
    "compare": lambda mission, agent, games, **keys: compare(
        mission, dict.fromkeys("ab", agent), games=games, seed=1, **keys
    ),
    "play_game": lambda mission, agent, games, **keys: [
        play_game(mission, n, agent=agent, seed=1, **keys) for n in range(games)
    ],
}


def with_true_states(mission, games, **keys):
    """A spy that was shown the real positions of those games."""
    spy = Spy()
    for number in range(games):
        seed = play_game(mission, number, agent="random", seed=1, **keys).seed
        state = (z.eaten.Game(seed=seed, **keys) if mission == "eaten" else z.Game(mission, seed=seed)).state
        twin = Spy(spy.copies)
        while not state.is_over:
            state.step(twin.choose(state))
    return spy


@pytest.mark.parametrize("kind", [Spy, Heir])
@pytest.mark.parametrize("way", WAYS)
def test_an_agent_cannot_foresee_the_dice(way, kind):
    WAYS[way]("downtown", blinded := kind(), 12)
    assert foresight(with_true_states("downtown", 12)) == 1
    assert foresight(blinded) < 0.3


@pytest.mark.parametrize("mission", ["downtown", "eaten"])
def test_the_shipped_agents_gain_nothing_from_the_real_state(mission):
    for state in with_true_states(mission, 1).copies[1][:40]:
        for make in HeuristicAgent, partial(MCTSAgent, budget=8):
            assert make(seed=1).choose(state) == make(seed=1).choose(state.determinize(state.to_act, 5))


@pytest.mark.parametrize("way", WAYS)
def test_an_agent_cannot_see_another_hand(way):
    exact = with_true_states("eaten", 15, players=3)
    WAYS[way]("eaten", blinded := Spy(), 15, players=3)
    real = {state.info_key(state.to_act): state for states in exact.copies for state in states}

    def insight(spy):
        """Where the other hands are hard to guess, the share of its states that show them as they are."""
        seen = [(state, real[state.info_key(state.to_act)]) for states in spy.copies for state in states]
        hard = [pair for pair in seen if len({pair[1].determinize(pair[1].to_act, n).key() for n in range(8)}) == 8]
        assert len(hard) > 50
        return sum(state.key() == truth.key() for state, truth in hard) / len(hard)

    assert insight(exact) > 0.7  # not 1, since positions of two games can look alike
    assert insight(blinded) < 0.1
    # Nor does one copy of it hold two seats.
    assert {len({state.to_act for state in states}) for states in blinded.copies if states} == {1}


@pytest.mark.parametrize(("tries", "alike"), [(1, 0.0), (1, 0.8), (4, 0.0), (4, 0.8)])
@pytest.mark.parametrize(("first", "second"), [(0.5, 0.5), (0.3, 0.1)])
def test_the_intervals_cover_the_truth_95_times_in_100(first, second, tries, alike):
    """With the probability ``alike``, one number decides all the tries of a seed, of both agents."""
    rng, rates, differences = random.Random(1), 0, 0
    for _ in range(400):
        pairs = []
        for _ in range(60):
            luck = [rng.random()] * 2 * tries if rng.random() < alike else [rng.random() for _ in range(2 * tries)]
            pairs.append((sum(x < first for x in luck[:tries]), sum(x < second for x in luck[tries:])))
        low, high = win_rate(Counter(wins for wins, _ in pairs), tries)[1]
        rates += low <= first <= high
        low, high = paired_difference(Counter(pairs), tries)[1]
        differences += low <= first - second <= high
    assert 0.92 < rates / 400 < 0.99
    assert 0.92 < differences / 400 < 0.995


def test_the_table_ranks_the_agents_and_keeps_names_as_text():
    result = compare("tutorial", {"blind\x1b[2J": "random", "sound": "heuristic"}, games=50, seed=1)
    text, data = str(result), result.to_dict()
    assert "\x1b" not in text and text.index("\nsound ") < text.index("\nblind") < text.index("\nsound - blind")
    assert f"+{100 * result.differences['sound']['blind' + chr(27) + '[2J']:.1f}" in text
    assert json.loads(json.dumps(data)) == data
    assert (data["mission"], data["wins"]) == ("Tutorial", dict(result.wins))


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"agents": ["random", "heuristic"]}, "must map two or more names"),
        ({"agents": {"a": "random"}}, "must map two or more names"),
        ({"agents": {"a": "random", 2: "random"}}, "name must be text"),
        ({"agents": {"a": "random", "b": "heuristik"}}, "heuristic"),
        ({"agents": {"a": "random", "b": ["random"]}}, "an agent is"),
        ({"games": 0}, "games must be"),
        ({"jobs": 0}, "jobs must be"),
        ({"seed": "x"}, "seed must be"),
        ({"executor": 3}, "executor must be"),
        ({"progress": 3}, "progress must be"),
        ({"swag_piles": 3}, "swag_piles"),
    ],
)
def test_bad_arguments_are_refused(arguments, complaint):
    with pytest.raises(z.ZombicideError, match=complaint):
        compare("tutorial", **{"agents": TWO} | arguments)


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_keeps_the_seeds_that_all_have_finished(jobs):
    program = f"""
import functools, json, zombicide as z
announce = functools.cache(lambda: print("playing", flush=True))
result = z.ai.compare("eaten", {TWO}, games=10**9, seed=1, jobs={jobs}, progress=lambda done: announce())
print(json.dumps(result.to_dict()))
"""
    found = json.loads(printed_after_ctrl_c(program, once="playing"))
    assert found == compare("eaten", TWO, games=found["games"], seed=1).to_dict() | {"interrupted": True}


def test_ctrl_c_before_the_first_seed_is_finished():
    class Impatient:
        def choose(self, state):
            raise KeyboardInterrupt

    result = compare("tutorial", {"a": "random", "b": Impatient()}, seed=1)
    assert (result.games, result.difference_intervals["a"]["b"]) == (0, (-1, 1))
    assert "Interrupted" in str(result)


def run(line):
    return CliRunner().invoke(main, ["compare", *line.split()])


def test_the_command_gives_the_same_result():
    agents = {name: name for name in ("random", "mcts", "heuristic")}
    expected = compare("eaten", agents, games=4, seed=3, players=3, budget=5, first=1, max_rounds=7)
    line = "eaten --agent random,MCTS --agent heuristic --games 4 --seed 3 --players 3 --budget 5 --max-rounds 7"
    assert json.loads(run(f"{line} --rules first=1 --json").stdout) == expected.to_dict()
    assert run(f"{line} --rules first=1").stdout == f"{expected}\n"
    assert "Packs: dogs" in run("tutorial --games 2 --pack dogs").stdout


@pytest.mark.parametrize("agents", ["random", "random,random", "random,mcts,random", "random,nobody", "random,"])
def test_the_command_refuses_bad_agents(agents):
    result = run(f"tutorial --agent {agents}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "agent" in result.stderr
