"""Puzzles with a plainly best move, and floors of strength far below what bench/ measures."""

from functools import partial

import pytest
from support.card_table import CardTable, survivor
from support.table import ROAD, SHUT_SHOP, Table, at

import zombicide as z
from zombicide import eaten
from zombicide.ai import HeuristicAgent, MCTSAgent, RandomAgent

TAKE = [{"kind": "take_objectives"}]
KILL = [{"kind": "kill"}]
NO_DEATHS = {"kind": "deaths"}


@pytest.fixture(params=[HeuristicAgent, partial(MCTSAgent, budget=200)], ids=["heuristic", "mcts"])
def agents(request):
    return [request.param(seed=seed) for seed in range(3)]


def within(rounds):
    return {"kind": "round_limit", "rounds": rounds}


def choices(agents, table):
    state = table.game.state
    return {str(state.action(agent.choose(state))) for agent in agents}


def returns(state, *seats):
    """Plays a copy to the end. One agent takes every seat."""
    state = state.with_chance("auto")
    while not state.is_over:
        state.step(seats[state.to_act % len(seats)].choose(state))
    return state.returns()


def all_win(agents, table):
    return all(returns(table.game.state.determinize(0, 1), agent)[0] for agent in agents)


def test_the_last_action_takes_the_last_objective(agents):
    table = Table(ROAD, ann=at("s3", "pistol"), zombies={"s3": "4W"}, objectives=[{"zone": "s3"}], goals=TAKE)
    assert choices(agents, table.play("noise, noise")) == {"objective"}


@pytest.mark.parametrize("zone", ["s1", "s5"])
def test_an_objective_just_in_reach_is_fetched(agents, zone):
    assert all_win(agents, Table(ROAD, ann=at("s3"), objectives=[{"zone": zone}], goals=TAKE, losses=[within(1)]))


def test_the_exit_is_reached_and_used(agents):
    assert all_win(agents, Table(ROAD, ann=at("s1"), exits=["s6"], goals=[{"kind": "escape"}], losses=[within(2)]))


def test_a_door_in_the_way_is_opened(agents):
    keys = {"objectives": [{"zone": "store"}], "goals": TAKE, "losses": [within(3)], "cards": [41]}
    assert all_win(agents, Table(SHUT_SHOP, ann=at("s2", "crowbar"), **keys))


def test_nobody_shoots_a_friend(agents):
    team = {"ann": at("s1", "shotgun"), "bob": at("s2", "katana")}
    table = Table(ROAD, **team, zombies={"s2": "1W"}, goals=KILL, losses=[NO_DEATHS])
    assert table.allows("shoot s2 shotgun")
    assert "shoot s2 shotgun" not in choices(agents, table)


def test_a_fatty_is_attacked_with_the_weapon_that_can_kill_it(agents):
    table = Table(ROAD, ann=at("s1", "fire_axe katana"), zombies={"s1": "1F"}, goals=KILL, losses=[within(1)])
    # The axe rolls its die in a pair too, so the two have the same odds.
    assert choices(agents, table.play("noise, noise")) <= {"melee fire_axe", "melee both"}


def test_nobody_ends_a_turn_in_a_crowd(agents):
    table = Table(ROAD, ann=at("s3", skills="slippery"), zombies={"s3": "5W"}, goals=[{"kind": "survive", "rounds": 1}])
    assert choices(agents, table.play("noise, noise")) <= {"move s2", "move s4"}


@pytest.mark.parametrize(("hand", "mode"), [("fight9 fight9", "fight"), ("flee9 flee9", "flee")])
def test_the_horde_is_met_in_the_way_that_the_hand_allows(agents, hand, mode):
    # Failing would cost nearly every card that this survivor has.
    table = CardTable(survivor(hand, "3*fight9 3*flee9"), survivor("2*hide", "5*hide"), horde=[2, 2])
    assert choices(agents, table) == {mode}


def test_the_heuristic_wins_a_small_mission_that_random_play_loses():
    def wins(agent):
        return sum(returns(z.Game("last_bus", seed=seed, max_rounds=30).state, agent)[0] for seed in range(30))

    assert wins(HeuristicAgent(seed=1)) >= 15
    assert wins(RandomAgent(seed=1)) <= 3


def test_so_does_the_search():
    agent = MCTSAgent(budget=30, seed=1)
    assert sum(returns(z.Game("last_bus", seed=seed, max_rounds=30).state, agent)[0] for seed in range(8)) >= 4


@pytest.mark.parametrize(("agent", "games"), [(HeuristicAgent, 40), (partial(MCTSAgent, budget=30), 10)])
@pytest.mark.parametrize("seat", [0, 1])
def test_random_play_is_beaten_at_cards_from_either_seat(agent, games, seat):
    seats = [RandomAgent(seed=1)]
    seats.insert(seat, agent(seed=1))
    assert sum(returns(eaten.Game(2, seed=seed).state, *seats)[seat] for seed in range(games)) >= 0.7 * games
