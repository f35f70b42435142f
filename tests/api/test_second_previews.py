"""Previews and forecasts under the second edition's rules."""

import random
from collections import Counter

import pytest
from pytest import approx
from support.second_table import Second, random_second_mission
from support.table import ROAD, at, riding

import zombicide as z


def odds(preview):
    """By the numbers of kills and of wounds."""
    found = Counter()
    for result in preview.results:
        found[sum(result.kills.values()), sum(result.wounds.values())] += result.probability
    return dict(found)


def with_sixes(dice, accuracy, zombies, health):
    """The same, from throwing one die at a time."""
    going, ended = {(dice, 0, 0): 1.0}, Counter()
    for _ in range(dice + 40):
        later = Counter()
        for (left, hits, misses), chance in going.items():
            for face in range(1, 7):
                after = left - (face < 6), hits + (face >= accuracy), misses + (face < accuracy)
                if after[0]:
                    later[after] += chance / 6
                else:
                    ended[min(after[1], zombies), min(after[2], health)] += chance / 6
        going = later
    return ended


@pytest.mark.parametrize(("gun", "dice", "accuracy"), [("pistol", 1, 3), ("sub_mg", 3, 5), ("sawed_off", 2, 3)])
@pytest.mark.parametrize("zombies", [2, 30])
def test_sixes_add_dice_whose_misses_hit_friends(gun, dice, accuracy, zombies):
    shooter = at("s1", gun, skills="six_adds_die_combat")
    table = Second(ROAD, ann=shooter, bob=at("s2"), zombies={"s2": f"{zombies}W"})
    found, expected = odds(table.game.preview(f"shoot s2 {gun}")), with_sixes(dice, accuracy, zombies, 3)
    assert sum(found.values()) == approx(1, abs=1e-12)
    assert sum(abs(found.get(key, 0) - expected[key]) for key in {*found, *expected}) < 1e-9


def test_only_sixes_hit_in_the_dark():
    board = ROAD["board"] | {"rooms": ["s2"], "dark": ["s2"]}
    shooter = at("s2", "sawed_off", skills="six_adds_die_ranged")
    table = Second({"board": board}, ann=shooter, zombies={"s2": "3W"}, rules={"dark_zones": True})
    expected = dict(with_sixes(2, 6, 3, 0))
    assert odds(table.game.preview("shoot s2 sawed_off")) == approx(expected)


def test_many_dice_with_sixes_and_rerolls_stay_within_the_limits():
    skills = "six_adds_die_combat lucky extra_die_ranged extra_die_combat"
    shooter = at("s1", "sub_mg sub_mg", "plenty_of_bullets", skills)
    table = Second(ROAD, ann=shooter, bob=at("s2"), cat=at("s2"), zombies={"s2": "30W 5R"})
    assert table.game.preview("shoot s2 both").expected_kills > 10 / 3 * 6 / 5


def test_misses_are_spread_by_the_health_that_is_left():
    table = Second(ROAD, ann=at("s1", "sawed_off"), bob=at("s2", health=2), cat=at("s2"), zombies={"s2": "2W"})
    results = table.game.preview("shoot s2 sawed_off").results
    assert [(each.wounds, each.probability) for each in results] == [
        ({"bob": 1, "cat": 1}, approx(1 / 9)),
        ({"cat": 1}, approx(4 / 9)),
        ({}, approx(4 / 9)),
    ]


def test_a_slow_drive_kills_nothing_and_a_fast_one_attacks_both_zones():
    cars = [{"name": "van", "kind": "muscle", "zone": "s1", "drivable": True}]
    table = Second(ROAD, ann=riding("van", "driver"), cars=cars, zombies={"s2": "3W", "s3": "3F"})
    assert table.game.preview("drive s2").expected_kills == 0
    table.play("drive s2")
    assert table.game.preview("done").expected_kills == 0
    assert table.game.preview("drive s3").expected_kills == approx(3)


def test_a_forecast_gives_each_bite_to_the_survivor_with_the_most_health_left():
    table = Second(ROAD, ann=at("s1", health=1), bob=at("s1"), zombies={"s1": "2W"})
    forecast = table.game.forecast()
    assert (forecast.wounds, forecast.deaths) == ({"bob": 2}, ())


@pytest.mark.parametrize("seed", range(6))
def test_every_answer_of_a_random_game_has_odds_that_add_up(seed):
    rng = random.Random(seed)
    game = z.Game(z.Mission.from_dict(random_second_mission(rng, 1)), seed=seed, chance="manual", max_rounds=2)
    while not game.is_over:
        action = rng.choice(game.legal_actions())
        results = game.preview(action).results
        assert not results or sum(result.probability for result in results) == approx(1)
        if game.prompt.kind == "action":
            assert set(game.forecast().deaths) <= set(game.view().survivors)
        game.apply(action)
