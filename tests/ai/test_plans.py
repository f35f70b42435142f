"""Certain wins that need several survivors to work together, and what the search says of its chances."""

import pickle
from itertools import pairwise

import pytest
from support.table import ROAD, Table, at, grid

import zombicide as z
from zombicide.ai import MCTSAgent, simulate

LONG_ROAD = grid("s1 s2 s3 s4 s5 s6 s7 s8 s9")
VAULT = grid("s1 s2 s3 vault", rooms="vault", closed="s3-vault") | {"explored": ["vault"]}


def within(rounds):
    return [{"kind": "round_limit", "rounds": rounds}]


def team(**entries):
    return [{"name": name} | entry for name, entry in entries.items()]


PLANS = {
    "a shared ride": LONG_ROAD | {
        "survivors": team(ann=at("s1"), bob=at("s1"), cy=at("s1")),
        "cars": [{"name": "van", "kind": "police", "zone": "s1", "drivable": True}],
        "exits": ["s9"], "goals": [{"kind": "escape", "survivors": "all"}], "losses": within(2),
    },
    "a ride with no time to spare": grid("a b c d e f g h i j") | {
        "survivors": team(ann=at("a", "pan"), bob=at("a", "pistol")), "exits": ["j"], "losses": within(2),
        "cars": [{"name": "van", "kind": "police", "zone": "a", "drivable": True}],
        "goals": [{"kind": "escape", "survivors": "all"}],
    },
    "a relay": ROAD | {
        "survivors": team(ann=at("s1", "pan", "water"), bob=at("s3", "pan")), "exits": ["s6"],
        "goals": [{"kind": "escape", "survivors": 1, "carrying": ["water"]}], "losses": within(1),
    },
    "one opens and the other goes in": VAULT | {
        "survivors": team(ann=at("s3", "pan"), bob=at("s1", "crowbar")), "objectives": [{"zone": "vault"}],
        "goals": [{"kind": "take_objectives"}], "losses": within(1),
    },
    "a key before its door": VAULT | {
        "survivors": team(ann=at("s3", "crowbar"), bob=at("s3", "pan")),
        "doors": [{"between": ["s3", "vault"], "locked_by": "blue"}],
        "objectives": [{"zone": "s1", "color": "blue"}, {"zone": "vault", "color": "red"}],
        "goals": [{"kind": "take_objectives", "color": "red"}], "losses": within(1),
    },
    "one opens and the other throws": VAULT | {
        "survivors": team(ann=at("s2", "molotov"), bob=at("s1", "fire_axe")),
        "zombies": [{"zone": "vault", "abomination": 1}],
        "goals": [{"kind": "kill", "zombie": "abomination"}], "losses": [*within(1), {"kind": "deaths"}],
    },
}  # fmt: skip


@pytest.mark.parametrize("name", PLANS)
def test_the_search_finds_the_plan(name):
    assert simulate(z.Mission.from_dict(PLANS[name]), agent="mcts", games=3, seed=1, jobs=1).wins == 3


def test_even_a_short_search_wins_more_than_the_heuristic():
    """A few simulations are mostly noise, so a search that trusts them over the ratings plays worse."""
    unseen = [z.missions.generate(seed, tiles=(2, 2)) for seed in range(40)]
    rates = [(mission, simulate(mission, games=40, seed=1, max_rounds=40).win_rate) for mission in unseen]
    close = sorted(rates, key=lambda each: abs(each[1] - 0.4))[:10]
    gains = [
        simulate(mission, agent="mcts", budget=10, games=10, seed=1, max_rounds=40).win_rate - rate
        for mission, rate in close
    ]
    assert sum(gains) / len(gains) > 0.05


def test_the_heuristic_fetches_a_card_and_delivers_it():
    errand = {
        "lying": [{"zone": "s6", "items": ["rice"]}],
        "goals": [{"kind": "deliver", "items": ["rice"], "zones": ["s2"]}],
    }
    assert simulate(z.Mission.from_dict(ROAD | errand | {"start": "s1"}), games=10, seed=1, max_rounds=10).wins == 10


def test_the_heuristic_leaves_its_post_to_escape():
    keys = {
        "start": "s1",
        "exits": ["s6"],
        "goals": [{"kind": "escape"}],
        "losses": [{"kind": "overrun", "zones": ["s1"]}],
    }
    assert simulate(z.Mission.from_dict(ROAD | keys), games=10, seed=1, max_rounds=10).wins == 10


def test_what_is_pointless_is_never_tried():
    state = Table(ROAD, ann=at("s1", "pan"), actions=[{"name": "quit", "effects": [{"kind": "lose"}]}]).game.state
    last = MCTSAgent(budget=100, seed=1).analyse(state)[-1]
    assert (str(last.action), last.visits, last.win_chance) == ("use quit", 0, None)


def test_the_tree_is_kept_within_a_round():
    state, agent = z.Game("downtown", seed=1).state, MCTSAgent(budget=100, seed=1)
    state.step(agent.choose(state))
    [tree] = agent._trees
    agent.choose(state)
    assert agent._trees == [tree]
    assert pickle.loads(pickle.dumps(agent)).choose(state) == agent.choose(state)


def test_chances_never_rise_down_an_analysis():
    for seed in range(4):
        state = z.Game("sirens", seed=seed).state
        state.rollout("heuristic", 30)
        found = MCTSAgent(budget=40, seed=seed).analyse(state)
        assert [each.win_chance is None for each in found] == [each.visits == 0 for each in found]
        chances = [each.win_chance for each in found if each.visits]
        assert all(1 >= better >= worse - 1e-12 >= -1e-12 for better, worse in pairwise(chances))


def test_the_chance_of_a_last_roll_is_that_of_the_dice():
    keys = {"zombies": {"s1": "1W"}, "goals": [{"kind": "kill"}], "losses": within(1)}
    state = Table(ROAD, ann=at("s1", "crowbar"), **keys).play("noise, noise").game.state
    chances = {str(each.action): each.win_chance for each in MCTSAgent(budget=2000, seed=1).analyse(state)}
    assert chances["melee crowbar"] == pytest.approx(0.5, abs=0.05)
    assert chances["pass"] == 0


def test_a_report_says_whose_win_rate_it_is_and_when_to_try_a_search():
    hopeless = str(simulate("downtown", agent="random", games=40, seed=1))
    easy = str(simulate("tutorial", games=40, seed=1))
    assert "of these agents" in easy and "of these agents" in hopeless
    assert "Try mcts" in hopeless and "Try mcts" not in easy
    assert "often cut off" in str(simulate("tutorial", players=1, games=200, seed=1, max_rounds=1))
