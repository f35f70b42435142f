"""What previews, forecasts, events and goals say in words, and the odds of a crowded drive."""

from math import comb

import pytest
from support.table import RING, ROAD, Table, at, riding

import zombicide as z
from zombicide import render

VAN = [{"name": "van", "kind": "police", "zone": "s1", "drivable": True}]


@pytest.mark.parametrize(
    ("gun", "friend", "words"),
    [
        ("pistol", at("s2"), "50% to wound a friend"),
        ("pistol", at("s2", "wounded"), "50% to kill a friend"),
        ("molotov", at("s2"), "100% to kill a friend"),
        ("sawed_off", at("s2"), "44% to kill a friend, 44% to wound a friend"),
    ],
)
def test_a_preview_tells_a_death_from_a_wound(gun, friend, words):
    table = Table(ROAD, ann=at("s1", gun), bob=friend, zombies={"s2": "1W"})
    assert str(table.game.preview(f"shoot s2 {gun}")).endswith(words)


def test_a_forecast_tells_deaths():
    assert str(Table(ROAD, ann=at("s1"), zombies={"s1": "2W"}).game.forecast()) == "2 bites in s1: Ann\nAnn dies"


def test_the_figure_that_a_split_adds_is_told():
    table = Table(RING, ann=at("nw"), zombies={"se": "1W"})
    assert str(table.game.forecast()).endswith("1 Walker from se to s (the split adds 1 from the supply)")
    moves = [str(event) for event in table.game.apply("pass") if event.kind == "zombies_moved"]
    assert moves == ["1 Walker goes from se to e.", "1 Walker goes from se to s (the split adds 1 from the supply)."]


@pytest.mark.parametrize(("players", "words"), [(1, "4 survivors"), (2, "5 survivors"), (6, "6 survivors")])
def test_a_goal_names_the_number_for_these_players(players, words):
    goals = [{"kind": "escape", "survivors": [4, 5, 6]}]
    mission = z.Mission.from_dict({**ROAD, "start": "s1", "exits": ["s6"], "goals": goals})
    assert z.Game(mission, players=players).view().goals[0].text == f"escape with {words}"
    assert "4, 5 or 6" in render.text(mission)
    assert "with 4 survivors" in render.text(mission.replace(max_players=1))


def crowded(friend=lambda zone: at(zone, "pan crowbar", "water"), **keys):
    friends = {name: friend(f"s{1 + n % 2}") for n, name in enumerate(["bob", "cat", "dan", "eve", "ned"])}
    zombies = {"s1": "20W 8R", "s2": "20W 8R"}
    return Table(ROAD, ann=riding("van", "driver"), **friends, cars=VAN, zombies=zombies, **keys).game


def test_a_crowded_drive_has_exact_odds():
    preview = crowded().preview("drive s2")
    assert len(preview.results) == 2**5 * 41 * 17
    assert (preview.expected_kills, preview.expected_wounds) == pytest.approx((28, 2.5))
    found = next(r for r in preview.results if r.kills == {"walker": 19, "runner": 3} and r.wounds == {"cat": 1})
    assert found.probability == pytest.approx(comb(40, 19) * comb(16, 3) / 2**61)


def test_a_drives_odds_stop_where_the_game_would_end():
    won = crowded(goals=[{"kind": "kill", "count": 1}]).preview("drive s2")
    assert won.expected_kills == pytest.approx(10, abs=1e-3)
    lost = crowded(lambda zone: at(zone, "wounded"), losses=[{"kind": "deaths", "count": 2}]).preview("drive s2")
    assert max(len(result.deaths) for result in lost.results) == 2
    assert sum(result.probability for result in lost.results if len(result.deaths) == 2) == pytest.approx(26 / 32)


def test_a_pass_is_told_from_a_turn_that_runs_out():
    table = Table(ROAD, ann=at("s1"), bob=at("s1")).play("pass, noise, noise, noise")
    assert [str(event) for event in table.told("turn_ended")] == ["Ann passes.", "Bob's turn ends."]
