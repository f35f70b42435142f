"""``ai.compare`` and ``zombicide compare``."""

import csv
import io
import json
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from statistics import correlation, mean, stdev

import pytest
from click.testing import CliRunner
from support.ctrl_c import printed_after_ctrl_c

import zombicide as z
from zcore.batch.series import Need, Policy, Series
from zombicide._cli import main
from zombicide.ai import HeuristicAgent, MCTSAgent, compare, play_game, simulate
from zombicide.ai.simulation.intervals import paired_difference, wilson_interval, win_rate

TWO = {"sound": "heuristic", "blind": "random"}


def with_rows(mission, agents, **arguments):
    file = io.StringIO()
    return compare(mission, agents, csv=file, **arguments), list(csv.DictReader(file.getvalue().splitlines()))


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


def column(rows, name, **wanted):
    return [float(row[name]) for row in rows if wanted.items() <= row.items()]


def test_the_figures_are_those_of_the_rows():
    arguments = {"games": 80, "seed": 4, "players": 2, "rules": z.Rules.rulebook(), "max_rounds": 6}
    (result, rows), won, progress = with_rows("tutorial", TWO, **arguments), {}, {}
    for name in TWO:
        won[name], progress[name] = (column(rows, key, agent=name) for key in ("won", "progress"))
        results = Counter(row["result"] for row in rows if row["agent"] == name)
        assert (result.wins[name], result.truncated[name]) == (results["won"], results["truncated"])
        assert result.wins[name] == sum(won[name])
        assert result.intervals[name] == pytest.approx(wilson_interval(results["won"], 80))
        assert result.mean_progress[name] == pytest.approx(mean(progress[name]))
    difference, (low, high) = paired_difference(Counter(zip(won["sound"], won["blind"], strict=True)), 1)
    assert result.truncated["blind"] > 0 and low > 0
    assert result.differences == {"sound": {"blind": difference}, "blind": {"sound": -difference}}
    assert result.difference_intervals == {"sound": {"blind": (low, high)}, "blind": {"sound": (-high, -low)}}
    gains = [one - other for one, other in zip(*progress.values(), strict=True)]
    gain, margin = mean(gains), 1.9905 * stdev(gains) / 80**0.5  # Student's t, from a table
    assert result.progress_differences["blind"]["sound"] == pytest.approx(-gain)
    assert result.progress_difference_intervals["sound"]["blind"] == pytest.approx(
        (gain - margin, min(gain + margin, 1)), 1e-4
    )
    assert not result.by_mission


def test_the_correlation_is_that_of_the_wins():
    result, rows = with_rows("roll_call", {"a": "heuristic", "b": MCTSAgent(budget=2)}, games=20, seed=1)
    wins = [column(rows, "won", agent=name) for name in "ab"]
    assert result.correlations["a"]["b"] == result.correlations["b"]["a"] == pytest.approx(correlation(*wins))
    assert compare("big_w", TWO, games=5, seed=1).correlations["sound"]["blind"] is None


def test_several_missions_add_up():
    missions, arguments = ["tutorial", "roll_call", z.Mission.load("tutorial")], {"games": 30, "seed": 2}
    result, rows = with_rows(missions, TWO, **arguments)
    assert list(result.by_mission) == ["Tutorial", "Roll Call", "Tutorial (2)"]
    assert list(result.by_mission.values()) == [compare(mission, TWO, **arguments) for mission in missions]
    assert (result.mission, result.games, result.tries, len(rows)) == (None, 30, 90, 180)
    assert [row["game"] for row in rows] == [str(game) for game in range(30) for _ in range(6)]
    for name in TWO:
        assert result.wins[name] == sum(column(rows, "won", agent=name)) == round(90 * result.win_rates[name])
        assert result.mean_progress[name] == pytest.approx(mean(column(rows, "progress", agent=name)))
    centered = [
        [
            x - mean(xs)
            for title in result.by_mission
            for xs in [column(rows, "progress", agent=name, mission=title)]
            for x in xs
        ]
        for name in TWO
    ]
    assert result.progress_correlations["sound"]["blind"] == pytest.approx(correlation(*centered))
    assert json.loads(json.dumps(data := result.to_dict())) == data
    assert data["by_mission"]["Roll Call"] == result.by_mission["Roll Call"].to_dict()
    assert "\nRoll Call " in str(result) and repr(result) == "<Comparison on 3 missions: 2 agents, 30 games>"
    with ProcessPoolExecutor(2) as pool:
        assert with_rows(missions, TWO, executor=pool, **arguments) == (result, rows)


def test_the_rulebook_is_a_set_of_missions():
    result = compare("rulebook", TWO, games=2, seed=1)
    parts = list(result.by_mission.values())
    assert [part.mission.number for part in parts] == list(range(11))
    assert all(len(part.survivors) == (part.mission.team or 1) for part in parts)
    assert (result.max_rounds, result.rules) == (60, z.Rules.rulebook())
    assert json.loads(run("rulebook --agent heuristic,random --games 2 --seed 1 --json").stdout)["wins"] == {
        "heuristic": result.wins["sound"],
        "random": result.wins["blind"],
    }
    assert compare(["rulebook", "last_bus"], TWO, games=1, max_rounds=3).by_mission["Last Bus"].max_rounds == 3
    assert compare(["last_bus"], TWO, games=1).max_rounds == 200


def test_names_stay_text_in_the_rows():
    mission = z.Mission.load("tutorial").replace(name="=1+1")
    _, rows = with_rows([mission], {"@a": "random", 'b,"': "random"}, games=1)
    assert [(row["mission"], row["agent"]) for row in rows] == [("'=1+1", "'@a"), ("'=1+1", 'b,"')]


@pytest.mark.parametrize(
    ("missions", "complaint"),
    [([], "empty"), (["tutorial", "eaten"], "eaten is a game of its own"), (["tutorial", "nowhere"], "nowhere")],
)
def test_bad_lists_of_missions_are_refused(missions, complaint):
    with pytest.raises(z.ZombicideError, match=complaint):
        compare(missions, TWO)


def test_pairing_narrows_the_interval_of_equal_agents():
    result = compare("roll_call", {"a": "heuristic", "b": HeuristicAgent(seed=1)}, games=60, seed=1)
    (low, high), (rate_low, rate_high) = result.difference_intervals["a"]["b"], result.intervals["a"]
    assert 0 < result.wins["a"] == result.wins["b"] < 60
    assert low < result.differences["a"]["b"] == 0 < high
    assert high - low < rate_high - rate_low


@pytest.mark.parametrize("players", [2, 3, 4])
def test_in_the_card_game_an_agent_wins_by_beating_its_rival(players):
    agents = {**TWO, "twin": "heuristic"}
    (result, rows), wins, shared = with_rows("eaten", agents, games=30, seed=2, players=players), Counter(), 0
    for row in rows:
        ranks = [(str(seat) in row["winners"]) + (str(seat) in row["champions"]) for seat in range(players)]
        ours, theirs = max(ranks[::2]), max(ranks[1::2])
        assert row["won"] == str(int(ours > theirs))
        wins[row["agent"], row["rival"]] += ours > theirs
        wins[row["rival"], row["agent"]] += theirs > ours
        shared += ours > 0 and theirs > 0
    assert wins["sound", "blind"] > wins["blind", "sound"]
    assert result.correlations["sound"]["twin"] == 1 and not result.mean_progress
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


def with_true_states(mission, games, paired=False, **keys):
    """A spy that was shown the real positions of those games."""
    spy, blank = Spy(), (z.eaten.Game(**keys) if mission == "eaten" else z.Game(mission)).state
    for number in range(games):
        series, twin = Series(blank, 1, number, 1, [Policy.CALLER] * blank.players, paired=paired), Spy(spy.copies)
        while series.advance() == Need.ANSWER:
            series.answer(twin.choose(series.state()))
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
    exact = with_true_states("eaten", 15, paired=way == "compare", players=3)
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


def test_the_command_takes_several_missions_and_writes_rows(tmp_path):
    names, agents = ["last_bus", "y_zone"], {"heuristic": "heuristic", "random": "random"}
    missions = [each.replace(rules=each.rules.replace(abomination_hits=5)) for each in map(z.Mission.load, names)]
    expected = compare(missions, agents, games=3, seed=1, csv=(rows := io.StringIO()))
    line = "last_bus y_zone --games 3 --seed 1 --rules abomination_hits=5 --csv"
    assert run(f"{line} -").stdout == rows.getvalue()
    assert run(f"{line} {tmp_path / 'rows.csv'}").stdout == f"{expected}\n"
    assert (tmp_path / "rows.csv").read_text() == rows.getvalue()
    assert "only one of" in run(f"{line} - --json").stderr
    assert "Might Makes Right" in run("tutorial might_makes_right --players 4").stderr


@pytest.mark.parametrize("agents", ["random", "random,random", "random,mcts,random", "random,nobody", "random,"])
def test_the_command_refuses_bad_agents(agents):
    result = run(f"tutorial --agent {agents}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "agent" in result.stderr
