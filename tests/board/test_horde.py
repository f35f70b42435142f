"""The zombies' activation: bites, targets and splits."""

import pytest
from support.table import OPEN_SHOP, RING, ROAD, SHUT_SHOP, Table, at, grid

CROSS = grid(
    ".  n   .",
    "w  mid e",
    ".  s   .",
)


def routes(table, zone):
    return " ".join(table.game.routes(zone))


def test_everyone_takes_a_step_and_runners_take_another():
    assert Table(ROAD, ann=at("s1"), zombies={"s5": "1W 1R 1F 1A"}).play("pass").zombies == {
        "s3": "1R",
        "s4": "1W 1F 1A",
    }


@pytest.mark.parametrize(
    ("zone", "group", "wounds"), [("s2", "1W", 0), ("s2", "1R", 1), ("s1", "1A", 1), ("s1", "1R", 2)]
)
def test_a_step_is_a_bite_or_a_move(zone, group, wounds):
    assert Table(ROAD, ann=at("s1"), zombies={zone: group}).play("pass")["ann"].wounds == wounds


def test_the_first_player_shares_out_the_bites_zone_by_zone():
    team = {"ann": at("s6"), "bob": at("s6"), "cat": at("s1"), "dan": at("s1", "pan", "water")}
    table = Table(ROAD, **team, zombies={"s1": "1W", "s6": "1W"}).play("pass, pass, pass, pass")
    assert (table.asks, table.options("wound")) == (("wound", 0, None), {"cat", "dan"})
    assert table.play("wound dan").asks == ("discard", 3, "dan")
    assert table.play("discard pan").options("wound") == {"ann", "bob"}
    assert table.play("wound ann, pass, pass, pass, pass").asks == ("wound", 1, None)


def test_bites_are_wasted_only_on_the_dead_and_the_biters_stay():
    table = Table(ROAD, ann=at("s1"), bob=at("s1"), cat=at("s6"), zombies={"s1": "6W"})
    table.play("pass, pass, pass, wound ann, wound ann")
    assert (table["bob"].status, table.zombies) == ("dead", {"s1": "6W"})


def test_moves_are_judged_after_the_bites():
    table = Table(ROAD, ann=at("s1"), bob=at("s6"), zombies={"s1": "2W", "s3": "1F"}, noise={"s1": 5})
    assert table.play("pass, pass").zombies == {"s1": "2W", "s4": "1F"}


def test_tough_ignores_the_first_bite_of_each_zombies_phase():
    table = Table(ROAD, ann=at("s1", "", "goalie_mask", "tough"), zombies={"s1": "1W"}).play("pass, pass")
    assert (table["ann"].wounds, table.view["round"]) == (0, 3)
    assert Table(ROAD, ann=at("s1", skills="tough"), zombies={"s1": "1R"}).play("pass")["ann"].wounds == 1


def test_tough_covers_the_spawn_step_but_not_the_players_phase():
    ann = at("s1", "crowbar", skills="tough", xp=7)
    assert Table(ROAD, ann=ann, zombies={"s2": "1W"}, spawns="s6", cards=[37]).play("pass")["ann"].wounds == 0
    assert Table(SHUT_SHOP, ann=ann, zombies={"s1": "1W"}).play("open shop, card 37")["ann"].wounds == 1


def test_zombies_go_for_the_noisiest_survivors_in_sight_however_far():
    assert routes(Table(ROAD, ann=at("s1"), bob=at("s6"), cat=at("s6")), "s2") == "s3"
    assert routes(Table(ROAD, ann=at("s1"), bob=at("s6"), noise={"s1": 1, "s5": 9}), "s4") == "s3"
    assert routes(Table(ROAD, ann=at("s1"), bob=at("s6")), "s2") == "s1 s3"


def test_seeing_nobody_they_go_for_the_most_noise_and_stay_once_there():
    table = Table(RING, ann=at("se"), noise={"ne": 2, "sw": 1})
    assert (routes(table, "nw"), routes(table, "se")) == ("n", "")
    assert routes(Table(RING, ann=at("se"), noise={"nw": 1}), "nw") == ""


def test_noise_out_of_reach_yields_to_a_survivor_within_reach():
    layout = grid("shop s1 s2", ". . s3", rooms="shop", closed="shop-s1")
    assert routes(Table(layout, ann=at("s3"), noise={"shop": 5, "s1": 3}), "s1") == "s2"


def test_with_everyone_shut_in_zombies_gather_at_the_door():
    table = Table(SHUT_SHOP, ann=at("store"), zombies={"s1": "1W", "s3": "1R"})
    assert table.play("pass").zombies == {"s1": "1W 1R"}


def test_an_open_detour_beats_a_closed_door():
    layout = grid("shop s1", "s3 s2", rooms="shop", closed="shop-s1", opened="shop-s3")
    assert routes(Table(layout, ann=at("shop")), "s1") == "s2"


@pytest.mark.parametrize(("sight", "step"), [("adjacent", "store"), ("street", "s1")])
def test_zombies_look_out_of_doors_by_the_same_switch(sight, step):
    assert routes(Table(OPEN_SHOP, ann=at("s3"), noise={"store": 2}, rules={"sight_from_rooms": sight}), "shop") == step


def test_a_ninja_is_seen_but_not_heard():
    table = Table(RING, ann=at("se", skills="ninja"))
    assert (routes(table, "ne"), routes(table, "nw")) == ("e", "")


def test_loud_outdoes_any_noise_until_the_survivors_next_turn():
    table = Table(ROAD, ann=at("s1", skills="loud"), bob=at("s6"), cat=at("s6"), noise={"s6": 50}).play("loud")
    assert (routes(table, "s3"), table["ann"].actions_left, table.allows("loud")) == ("s2", 3, False)
    assert routes(table.play("pass, pass, pass, pass"), "s3") == "s2"
    assert routes(table.play("pass"), "s3") == "s4"


def test_loud_stays_in_its_zone_and_ends_with_a_new_use():
    table = Table(RING, ann=at("ne", skills="loud"), bob=at("sw", skills="loud")).play("loud, move e, move se")
    assert routes(table, "n") == "ne"
    table.play("pass, loud, move s, move se")
    assert routes(table, "nw") == "w"


def test_loud_ends_with_an_escape():
    table = Table(RING, ann=at("ne", skills="loud"), bob=at("s"), exits=["ne"], goals=[{"kind": "escape"}])
    assert routes(table.play("loud, pass, escape"), "nw") == "w"


def test_a_split_rounds_each_type_up_and_added_fatties_come_alone():
    table = Table(RING, ann=at("se"), zombies={"nw": "3W 1F"}).play("pass")
    assert table.zombies == {"n": "2W 1F", "w": "2W 1F"}


def test_an_added_runner_takes_the_second_step():
    assert Table(RING, ann=at("se"), zombies={"nw": "1R"}).play("pass").zombies == {"ne": "1R", "sw": "1R"}


def test_the_first_player_steers_the_abomination():
    table = Table(RING, ann=at("se"), zombies={"nw": "1W 1A"}).play("pass")
    assert (table.asks, table.options("steer")) == (("steer", 0, None), {"n", "w"})
    assert table.play("steer w").zombies == {"n": "1W", "w": "1W 1A"}


def test_a_short_split_favors_the_first_branches_and_then_they_all_act_again():
    table = Table(CROSS, ann=at("s"), bob=at("e"), cat=at("n"), zombies={"mid": "1F"}, supply={"fatty": 2})
    table.play("pass, pass, pass")
    assert table.zombies == {"n": "1F", "e": "1F"}
    assert [table[name].wounds for name in ("ann", "bob", "cat")] == [0, 1, 1]


def test_groups_draw_on_the_supply_in_board_order():
    layout = grid("a1 a2 a3", ". . .", "b1 b2 b3")
    team = {"ann": at("b3"), "bob": at("b1"), "cat": at("a3"), "dan": at("a1")}
    table = Table(layout, **team, zombies={"b2": "1W", "a2": "1W"}, supply={"walker": 3})
    assert table.play("pass, pass, pass, pass").zombies == {"a1": "1W", "a3": "1W", "b1": "1W"}


def test_a_shortage_in_the_extra_step_triggers_no_more():
    layout = grid("tail nw n ne", ". w . e", ". sw s se")
    table = Table(layout, ann=at("se"), zombies={"tail": "1W", "nw": "1W"}, supply={"walker": 2}).play("pass")
    assert table.zombies == {"n": "1W", "ne": "1W"}
