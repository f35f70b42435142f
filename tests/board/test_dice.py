"""Stated odds and sampled dice against the exact binomial."""

from collections import Counter
from fractions import Fraction
from math import comb, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.table import ROAD, Table, at, riding

import zombicide as z

BLADES = {"baseball_bat": (1, 3), "katana": (2, 4), "chainsaw": (5, 5), "pan": (1, 6)}
SAMPLES = 2000


def binomial(dice, accuracy):
    p = Fraction(7 - accuracy, 6)
    return [float(comb(dice, hits) * p**hits * (1 - p) ** (dice - hits)) for hits in range(dice + 1)]


def assert_exact(table, dice, accuracy):
    assert table.odds == pytest.approx(
        {f"hits {n}": p for n, p in enumerate(binomial(dice, accuracy))}, rel=1e-9, abs=0
    )


def assert_plausible(counts, probabilities):
    """No count lies more than four and a half standard deviations from its mean."""
    assert counts.keys() <= probabilities.keys()
    for outcome, p in probabilities.items():
        assert abs(counts[outcome] - SAMPLES * p) <= 4.5 * sqrt(SAMPLES * p * (1 - p)) + 1, outcome


def samples(table, action):
    """The view after this action, under many different generators."""
    root = table.game.state.with_chance("auto")
    for seed in range(SAMPLES):
        state = root.determinize(0, seed)
        state.step(state.action_id(action))
        yield state.view().to_dict()


@given(
    st.sampled_from(sorted(BLADES)),
    st.integers(1, 2),
    st.lists(st.sampled_from(["extra_die_melee", "extra_die_combat"]), unique=True),
    st.lists(st.sampled_from(["roll_bonus_melee", "roll_bonus_combat"]), unique=True),
)
def test_a_weapons_odds_are_binomial(blade, copies, more_dice, bonuses):
    dice, accuracy = BLADES[blade]
    table = Table(ROAD, ann=at("s1", f"{blade} " * copies, skills=" ".join(more_dice + bonuses)), zombies={"s1": "1W"})
    table.play("melee both" if copies == 2 else f"melee {blade}")
    assert_exact(table, copies * (dice + len(more_dice)), max(2, accuracy - len(bonuses)))


@pytest.mark.parametrize("crowd", [1, 33, 65, 250])
def test_a_cars_odds_are_binomial_in_any_crowd(crowd):
    cars = [{"name": "cab", "kind": "police", "zone": "s1", "drivable": True}]
    table = Table(ROAD, ann=riding("cab", "driver"), cars=cars, zombies={"s2": f"{crowd}W"}, supply={"walker": 250})
    assert_exact(table.play("drive s2"), crowd, 4)


@pytest.mark.parametrize("blade", BLADES)
def test_sampled_dice_are_binomial(blade):
    dice, accuracy = BLADES[blade]
    table = Table(ROAD, ann=at("s1", f"{blade} {blade}"), zombies={"s1": "10W"})
    kills = Counter(view["survivors"]["ann"]["xp"] for view in samples(table, "melee both"))
    assert_plausible(kills, dict(enumerate(binomial(2 * dice, accuracy))))


@pytest.mark.parametrize("size", [10, 127, 128, 129, 255])  # decks under 128 cards are summed eight kinds at a time
def test_sampled_cards_follow_the_counts_of_the_deck(size):
    layout = {"board": {"grid": "shop", "rooms": ["shop"]}}
    deck = {"canned_food": size // 2, "rice": size // 4, "scope": size // 10}
    deck["water"] = size - sum(deck.values())
    table = Table(layout, ann=at("shop"), deck=deck)
    found = Counter(view["survivors"]["ann"]["reserve"][0] for view in samples(table, "search"))
    assert_plausible(found, {card: count / size for card, count in deck.items()})


def test_a_state_states_the_same_odds_as_its_game():
    table = Table(ROAD, ann=at("s1", "chainsaw"), zombies={"s1": "1W"}).play("melee chainsaw")
    state = table.game.state
    assert state.to_act == z.CHANCE
    assert {str(state.action(answer)): p for answer, p in state.chance_outcomes()} == table.odds
