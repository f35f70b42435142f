"""What BatchSearch finds, against mctx, exact expectimax and the stated distributions."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from support.card_table import CARDS, survivor
from support.positions import listed
from support.searches import constant, errand, errand_columns, errand_positions, exact_values, made_up, under_way
from support.table import OPEN_SHOP, ROAD, Table, at, do

from zombicide.ai import BatchSearch
from zombicide.envs import Batch

both_policies = pytest.mark.parametrize("policy", ["gumbel", "puct"])


@both_policies
def test_the_search_is_that_of_mctx(policy):
    recorded = json.loads(Path(__file__).with_name("mctx.json").read_text(encoding="utf-8"))[policy]
    batch, states = Batch(errand(), 1, max_rounds=2), errand_positions()
    assert len(recorded) >= 12
    columns = errand_columns()

    def evaluate(leaves):
        return made_up(leaves._replace(observations=leaves.observations[:, columns]))

    for theirs in recorded:
        batch.load([states[theirs["position"]]])
        # mctx does not count the evaluation of the root.
        ours = BatchSearch(batch, theirs["simulations"] + 1, policy, noise=0, **theirs["options"]).run(evaluate)
        ids = listed(ours.legal_ids[0])
        assert ours.visits[0, : len(ids)].tolist() == theirs["visits"]
        assert ours.policies[0, : len(ids)] == pytest.approx(theirs["weights"], abs=1e-4)
        assert policy == "puct" or ours.actions[0] == ids[theirs["action"]]  # mctx's PUCT draws its action


#: Each gives Ann one round for so many kills. The key is her best action.
GAMBLES = {
    "move s2": (ROAD, 3, {"ann": at("s1", "pistol chainsaw"), "zombies": {"s2": "3W"}}),
    "shoot s2 shotgun": (ROAD, 3, {"ann": at("s1", "shotgun pan"), "zombies": {"s2": "3W"}}),
    "search": (OPEN_SHOP, 1, {"ann": at("shop", "pan"), "zombies": {"s2": "1W"}, "deck": {"rifle": 2, "water": 1}}),
}


@cache
def gamble(best):
    layout, kills, keys = GAMBLES[best]
    game = Table(layout, goals=[do("kill", count=kills)], options={"max_rounds": 1}, **keys).game
    return game.mission, game.state, exact_values(game.state)


@both_policies
@pytest.mark.parametrize("value", [0, 0.5])
@pytest.mark.parametrize("best", GAMBLES)
def test_a_search_with_dice_nears_expectimax(best, value, policy):
    mission, state, exact = gamble(best)
    place = state.legal_ids().index(state.action_id(best))
    assert exact[place] > np.delete(exact, place).max() + 0.2
    result = BatchSearch(Batch(mission, 8, seed=1, max_rounds=1), 6000, policy, seed=1).run(constant(value))
    # PUCT's noise can starve an action, if the evaluator says that all is lost.
    assert (result.actions == state.action_id(best)).sum() >= (7 if (policy, value) == ("puct", 0) else 8)
    # A mean takes in the simulations that explored, so it comes from below.
    assert -0.09 < np.median(result.values) - exact[place] < 0.01
    assert -0.09 < np.median(result.q_values[:, place]) - exact[place] < 0.01


@both_policies
def test_the_last_roll_of_a_game_has_its_odds(policy):
    table = Table(ROAD, ann=at("s1", "shotgun"), zombies={"s2": "2W"}, goals=[do("kill", count=2)])
    batch = Batch(table.game.mission, 32, seed=1, max_rounds=1)
    state = batch.state(0)
    for _ in range(2):
        batch.step([state.action_id("noise")] * 32)
    result = BatchSearch(batch, 1000, policy, seed=1).run(constant())
    shots = result.legal_ids == state.action_id("shoot s2 shotgun")
    assert np.average(result.q_values[shots], weights=result.visits[shots]) == pytest.approx(1 / 4, abs=0.012)
    assert not result.q_values[~shots].any()


@both_policies
@pytest.mark.parametrize("by_seat", [False, True])
@pytest.mark.parametrize("seat", [0, 1])
def test_each_seat_finds_a_forced_win(seat, by_seat, policy):
    """One more zombie, and the other seat is eaten whatever it does. Without, it can survive, and this one cannot."""
    players = [survivor("fight4", "5*fight4")] * 2
    players[seat] = survivor("Z1 hide", "")
    position = {"players": players, "step": "add", "horde": [4], "active": 1 - seat, "supply": {}}
    batch = Batch("eaten", 4, seed=1, cards=CARDS, position=position, first=1 - seat, max_rounds=1)
    state = batch.state(0)
    assert (state.to_act, exact_values(state).tolist()) == (seat, [1, 0])

    def evaluate(leaves):
        return np.zeros(leaves.legal_ids.shape), np.full((4, 2) if by_seat else 4, 0.5)

    result = BatchSearch(batch, 3000, policy, seed=1).run(evaluate)
    assert (result.actions == state.action_id("add 1")).all()
    assert (result.values > 0.95).all()
    if policy == "gumbel":  # which gives the worse action enough visits for the other seat to find its answer
        assert (result.q_values[:, 1] < 0.15).all()


@pytest.mark.parametrize(("mission", "by_seat"), [("eaten", False), ("eaten", True), ("downtown", False)])
def test_a_value_reaches_the_seat_that_chooses(mission, by_seat):
    batch, leaves_seen = under_way(mission, 64, steps=25, players=3), []

    def evaluate(leaves):
        leaves_seen.append(leaves.to_act.copy())
        return np.zeros(leaves.legal_ids.shape), np.tile([0.1, 0.2, 0.7], (64, 1)) if by_seat else np.full(64, 0.8)

    result = BatchSearch(batch, 2, seed=1).run(evaluate)
    root, leaf = leaves_seen
    expected = np.array([0.1, 0.2, 0.7])[root] if by_seat else np.where((root == leaf) | (mission != "eaten"), 0.8, 0.1)
    assert {True, False} == set((root == leaf)[leaf >= 0])
    assert result.q_values.sum(1)[leaf >= 0] == pytest.approx(expected[leaf >= 0])


PRIORS = np.array([0.4, 0.25, 0.2, 0.1, 0.05])


def search_errand(size, simulations, policy, **options):
    """The result, and the share of the games that chose each of the five actions."""
    batch = Batch(errand(), size, seed=1, padding={"actions": 5})
    evaluation = np.tile(np.log(PRIORS), (size, 1)), np.full(size, 0.5)
    result = BatchSearch(batch, simulations, policy, seed=1, **options).run(lambda leaves: evaluation)
    return result, (result.legal_ids == result.actions[:, None]).mean(0)


@pytest.mark.parametrize("simulations", [1, 4])
@pytest.mark.parametrize("noise", [None, 0.5, 3])
def test_gumbel_noise_samples_the_priors(noise, simulations):
    result, shares = search_errand(10_000, simulations, "gumbel", noise=noise)
    weights = PRIORS ** (1 / (noise or 1))
    assert shares == pytest.approx(weights / weights.sum(), abs=0.015)
    assert np.allclose(result.policies, PRIORS)


@both_policies
def test_without_noise_one_simulation_plays_the_likeliest(policy):
    result, shares = search_errand(20, 1, policy, noise=0)
    assert shares.tolist() == [1, 0, 0, 0, 0]
    assert np.allclose(result.policies, PRIORS)
    assert (result.values == 0.5).all() and not result.visits.any()


@pytest.mark.parametrize(("noise", "alpha"), [(None, 0.3), (1, 0.03), (0.5, 1), (1, 2.5)])
def test_pucts_noise_is_dirichlet(noise, alpha):
    result, _ = search_errand(10_000, 1, "puct", noise=noise, dirichlet_alpha=alpha)
    noise = noise or 0.25
    drawn = (result.policies - (1 - noise) * PRIORS) / noise
    reference = np.random.default_rng(1).dirichlet([alpha] * 5, 50_000)
    assert np.allclose(drawn.sum(1), 1, atol=1e-5)
    for bound in 0.001, 0.05, 0.2, 0.5, 0.9:
        assert (drawn < bound).mean(0) == pytest.approx((reference < bound).mean(0), abs=0.02)


@pytest.mark.parametrize("temperature", [0, 0.5, 1, 4])
def test_temperature_draws_by_the_visits(temperature):
    result, shares = search_errand(8000, 13, "puct", noise=0, temperature=temperature)
    visits = result.visits[0]
    assert (result.visits == visits).all() and len(set(visits)) > 2
    assert np.allclose(result.policies, visits / 12)
    weights = visits ** (1 / temperature) if temperature else visits == visits.max()
    assert shares == pytest.approx(weights / weights.sum(), abs=0.015)


@both_policies
@pytest.mark.parametrize("temperature", [0.5, 1, 4])
def test_with_one_simulation_temperature_draws_by_the_priors(temperature, policy):
    _, shares = search_errand(8000, 1, policy, noise=0, temperature=temperature)
    weights = PRIORS ** (1 / temperature)
    assert shares == pytest.approx(weights / weights.sum(), abs=0.015)


@both_policies
@pytest.mark.parametrize("mission", ["downtown", "convoy"])
def test_low_win_rates_give_targets_as_sharp_as_high_ones(mission, policy):
    def seldom_won(leaves):
        logits, values = made_up(leaves)
        return logits, values / 1024

    batch = under_way(mission, 8, steps=5)
    usual, low = (BatchSearch(batch, 40, policy, seed=1).run(each) for each in (made_up, seldom_won))
    assert np.array_equal(usual.visits, low.visits) and np.allclose(usual.policies, low.policies)
