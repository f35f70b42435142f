"""A mission's own ways to lose, and the noise and zombie exits that go with them."""

import pytest
from support.table import RING, ROAD, Table, at, grid

#: The survivor is walled in, so the zombies on the road go by noise alone.
LOOKOUT = grid("s1 s2 s3 s4 s5 loft", rooms="loft")


def loss(kind, **keys):
    return [{"kind": kind} | keys]


def siren(zone, tokens=7):
    return {"zone": zone, "tokens": tokens, "permanent": True}


@pytest.mark.parametrize(("keys", "walkers", "result"), [({}, 1, None), ({}, 2, "lost"), ({"count": 2}, 2, None)])
def test_defeat_by_deaths(keys, walkers, result):
    table = Table(ROAD, ann=at("s1"), bob=at("s6"), zombies={"s6": f"{walkers}W"}, losses=loss("deaths", **keys))
    assert table.play("pass, pass").result == result


def test_a_death_by_friendly_fire_ends_the_game_in_mid_turn():
    table = Table(ROAD, ann=at("s1", "shotgun"), bob=at("s2"), zombies={"s2": "1W"}, losses=loss("deaths"))
    assert table.play("shoot s2 shotgun, hits 1").game.outcome.reason == "loss_condition"


def test_the_round_limit_falls_when_that_round_ends():
    table = Table(ROAD, ann=at("s1"), losses=loss("round_limit", rounds=2))
    assert (table.play("pass").result, table.play("pass").result, table.view["round"]) == (None, "lost", 2)
    assert not table.game.outcome.truncated


def test_a_win_comes_before_a_loss():
    table = Table(ROAD, ann=at("s1"), goals=[{"kind": "survive", "rounds": 1}], losses=loss("round_limit", rounds=1))
    assert table.play("pass").result == "won"


def test_too_much_experience_loses():
    table = Table(ROAD, ann=at("s1", "katana", xp=5), zombies={"s1": "2W"}, losses=loss("reach_danger", level="yellow"))
    assert table.play("melee katana, hits 1").result is None
    assert table.play("melee katana, hits 1").result == "lost"


@pytest.mark.parametrize(("figure", "zone", "result"), [("1W", "s4", None), ("1W", "s5", "lost"), ("1R", "s5", "lost")])
def test_a_zone_is_overrun_even_by_a_runner_that_is_passing_through(figure, zone, result):
    table = Table(ROAD, ann=at("s1"), zombies={"s6": figure}, losses=loss("overrun", zones=["s2", zone]))
    assert table.play("pass").result == result


def test_a_zone_is_overrun_by_a_spawn():
    table = Table(ROAD, ann=at("s1"), spawns="s6", cards=[2], losses=loss("overrun", zones=["s6"]))
    assert table.play("pass").result == "lost"


def test_permanent_noise_outlasts_the_round_and_adds_to_tokens():
    table = Table(LOOKOUT, ann=at("loft"), zombies={"s3": "1W"})
    table.vary(noise=[siren("s1", 2), {"zone": "s1", "tokens": 2}, siren("s5", 3)])
    assert table.play("pass").zombies == {"s2": "1W"}
    assert (table.noise, table.view["zones"]["s1"]["permanent_noise"]) == ({}, 2)
    assert table.play("pass").zombies == {"s3": "1W"}


def test_a_survivor_in_sight_matters_more_than_a_siren():
    table = Table(ROAD, ann=at("s1"), zombies={"s3": "1W"}).vary(noise=[siren("s6")])
    assert table.play("pass").zombies == {"s2": "1W"}


def test_zombies_that_step_into_an_exit_go_back_to_the_supply_until_too_many_have():
    keys = {"zombies": {"s2": "2W 1F", "s3": "1W"}, "zombie_exits": ["s1"], "losses": loss("zombies_leave", count=4)}
    table = Table(LOOKOUT, ann=at("loft"), **keys).vary(noise=[siren("s1")]).play("pass")
    assert (table.zombies, table.result, table["ann"].xp) == ({"s2": "1W"}, None, 0)
    assert (table.view["supply"]["walker"], table.view["supply"]["fatty"]) == (39, 8)
    assert list(map(str, table.game.view().losses)) == ["4 zombies leave the board (3/4)"]
    assert table.play("pass").game.outcome.reason == "loss_condition"


def test_a_runner_leaves_on_either_step():
    table = Table(LOOKOUT, ann=at("loft"), zombies={"s2": "1R", "s3": "1R", "s4": "1R"}, zombie_exits=["s1"])
    assert table.vary(noise=[siren("s1")]).play("pass").zombies == {"s2": "1R"}


def test_a_zombie_on_its_way_elsewhere_leaves_too():
    assert Table(ROAD, ann=at("s1"), zombies={"s4": "1W"}, zombie_exits=["s3"]).play("pass").zombies == {}


def test_a_zombie_that_is_placed_in_an_exit_stays():
    table = Table(ROAD, ann=at("s1"), spawns="s6", cards=[2], zombie_exits=["s6"])
    assert table.play("pass").zombies == {"s6": "1W"}


def test_a_figure_added_by_a_split_counts_as_leaving():
    keys = {"zombie_exits": ["n", "w"], "losses": loss("zombies_leave", count=2)}
    assert Table(RING, ann=at("se"), zombies={"nw": "1W"}, **keys).play("pass").result == "lost"


def test_the_abomination_can_be_steered_off_the_board_and_comes_back_unhurt():
    gun = {"items": {"cannon": {"ranged": {"range": [0, 1], "dice": 1, "damage": 3}}}}
    keys = {"zombies": {"nw": "1A"}, "zombie_exits": ["n"], "content": gun, "rules": {"abomination_hits": 2}}
    table = Table(RING, ann=at("w", "cannon", skills="two_zones_per_move"), **keys)
    assert table.play("shoot nw cannon, hits 1").most_hits == 1
    table.play("move s, move se, steer n")
    assert (table.zombies, table.view["supply"]["abomination"], table.most_hits) == ({}, 1, 0)
