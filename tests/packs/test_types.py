"""The keys of a type of zombie that concern attacks on it."""

import pytest
from pytest import approx
from support.table import ROAD, Table, at, riding

VAN = [{"name": "van", "kind": "police", "zone": "s1", "drivable": True}]
TOXIC, SKINNERS = {"packs": ["toxic"]}, {"packs": ["skinners"]}


def melee(weapon, group, reserve="", skills="", **keys):
    table = Table(ROAD, ann=at("s1", weapon, reserve, skills), zombies={"s1": group}, **keys)
    return table.play(f"melee {'both' if ' ' in weapon else weapon}")


def shot(gun, group, reserve="", skills="", **keys):
    table = Table(ROAD, ann=at("s1", gun, reserve, skills), zombies={"s2": group}, **keys)
    return table.play(f"shoot s2 {'both' if ' ' in gun else gun}")


def driving(zombies, **keys):
    return Table(ROAD, ann=riding("van", "driver"), cars=VAN, zombies=zombies, **keys).play("drive s2")


def test_a_type_with_no_keys_is_a_walker():
    table = shot("sub_mg", "1W 1R 2*imp", types={"imp": {}}).play("hits 1")
    assert (table.view["supply"]["imp"], table.options("hit")) == (38, {"walker", "imp"})
    assert table.play("hit imp")["ann"].xp == 1
    assert table.play("pass").zombies == {"s1": "1W 1R 1*imp"}


@pytest.mark.parametrize(("skills", "left", "xp"), [("", {"s1": "1*ogre"}, 0), ("extra_damage_melee", {}, 4)])
def test_min_damage_and_xp(skills, left, xp):
    table = melee("chainsaw", "1*ogre", skills=skills, types={"ogre": {"min_damage": 3, "xp": 4}}).play("hits 5")
    assert (table.zombies, table["ann"].xp) == (left, xp)


@pytest.mark.parametrize(("rank", "left"), [(2, "1W 1R"), (4, "1R 1*imp"), (10, "1R 1*imp")])
def test_rank_orders_a_shots_hits(rank, left):
    assert shot("pistol", "1W 1R 1*imp", types={"imp": {"rank": rank}}).play("hits 1").zombies == {"s2": left}


def test_survivors_are_of_the_first_rank():
    table = shot("pistol", "1*imp", bob=at("s2"), types={"imp": {"rank": 2}}).play("hits 1")
    assert (table["bob"].wounds, table.zombies) == (1, {"s2": "1*imp"})
    table = shot("pistol", "1*imp", bob=at("s2"), types={"imp": {"rank": 1}}).play("hits 1")
    assert table.options("hit") == {"bob", "imp"}


def test_those_of_a_rank_that_can_be_hurt_go_first_and_the_rest_soak_up_the_roll():
    table = shot("sub_mg", "1W 1R 1*ogre", types={"ogre": {"min_damage": 2}}).play("hits 3")
    assert table.zombies == {"s2": "1R 1*ogre"}


def test_the_packs_types_fall_in_the_order_of_their_ranks():
    group = "1W 1R 1F 1*toxic_walker 1*toxic_fatty 1*toxic_runner 1*crawler"
    gun = {"items": {"gatling": {"ranged": {"range": [0, 1], "dice": 7, "damage": 2}}}}
    table = shot("gatling", group, packs=["toxic", "skinners"], content=gun).play("hits 7")
    order = ["toxic_walker", "walker", "toxic_fatty", "fatty", "toxic_runner", "runner", "crawler"]
    assert [event.zombie for event in table.told("zombies_killed")] == order


@pytest.mark.parametrize("immune", ["melee", "ranged", "car"])
def test_an_immunity_stops_only_its_own_hits(immune):
    types = {"imp": {"immune": [immune]}}
    tables = {
        "melee": melee("katana", "1*imp", types=types).play("hits 2"),
        "ranged": shot("pistol", "1*imp", types=types).play("hits 1"),
        "car": driving({"s2": "1*imp"}, types=types, rules={"run_over": "priority"}).play("hits 1"),
    }
    assert [use for use, table in tables.items() if table.zombies] == [immune]


def test_the_immune_keep_their_rank_and_shield_those_behind():
    table = shot("sub_mg", "1W 1R 1*berserker_walker", packs=["berserkers"]).play("hits 3")
    assert table.zombies == {"s2": "1R 1*berserker_walker"}


def test_a_sniper_cannot_pick_the_immune():
    table = shot("sub_mg", "2W 2R 1*berserker_walker", skills="sniper", packs=["berserkers"]).play("hits 1")
    assert table.options("hit") == {"walker", "runner"}


def test_a_molotov_kills_the_immune_and_leaves_nothing():
    table = shot("molotov", "1*a_bomb 1*berserker_fatty 2*skinner_walker", packs=["skinners", "berserkers"])
    assert (table.zombies, table["ann"].xp) == ({}, 8)


def test_a_car_rolls_only_for_types_that_it_can_hurt():
    table = driving({"s2": "2*imp 1*toxic_fatty 3*dog"}, types={"imp": {"immune": ["car"]}}, packs=["toxic", "dogs"])
    assert table.dice == "3 at 4+"
    assert table.play("hits 3").asks[0] == "drive"


def test_spray_wounds_the_killer_and_costs_a_card():
    table = melee("katana", "2*toxic_walker", "rice", bob=at("s1"), **TOXIC).play("hits 1")
    assert table.options("discard") == {"katana", "rice"}
    table.play("discard rice")
    assert (table["ann"].wounds, table["ann"].reserve, table["bob"].wounds) == (1, ["wounded"], 0)


def test_spray_can_be_blocked():
    table = melee("katana", "1*toxic_walker", "goalie_mask", **TOXIC).play("hits 1, block goalie_mask")
    assert (table["ann"].wounds, table["ann"].reserve) == (0, [])


def test_tough_does_not_stop_spray():
    assert melee("katana", "1*toxic_walker", skills="tough", **TOXIC).play("hits 1")["ann"].wounds == 1


def test_spray_reaches_only_the_killers_own_zone():
    table = shot("pistol", "1*toxic_walker", skills="sniper", bob=at("s2"), **TOXIC).play("hits 1")
    assert (table.zombies, table["ann"].wounds, table["bob"].wounds) == ({}, 0, 0)
    table = Table(ROAD, ann=at("s1", "pistol"), zombies={"s1": "1*toxic_walker"}, **TOXIC)
    assert table.play("shoot s1 pistol, hits 1")["ann"].wounds == 1


def test_a_car_causes_no_spray():
    table = driving({"s1": "1*toxic_walker", "s2": "1*toxic_runner"}, **TOXIC).play("hits 1, hits 1, done")
    assert (table.zombies, table["ann"].wounds) == ({}, 0)


def test_each_kill_deals_the_types_spray():
    table = melee("katana", "2*imp", types={"imp": {"spray": 2}}, rules={"wounds_to_die": 5}).play("hits 2")
    assert table["ann"].wounds == 4


def test_all_the_hits_and_xp_of_both_rolls_come_before_the_spray():
    table = melee("katana machete", "2*toxic_walker 1*toxic_fatty", bob=at("s6"), **TOXIC).play("hits 2, hits 1")
    assert (table.zombies, table["ann"].xp, table["ann"].wounds, table.asks[0]) == ({}, 3, 0, "discard")
    assert table.play("discard katana")["ann"].status == "dead"


def test_a_kill_that_wins_comes_before_the_spray_that_would_lose():
    goals = [{"kind": "kill", "zombie": "toxic_walker", "count": 2}]
    assert melee("katana", "2*toxic_walker", goals=goals, **TOXIC).play("hits 2").result == "won"


@pytest.mark.parametrize(("hits", "ones", "crawlers"), [(2, 0, 0), (2, 1, 1), (2, 3, 2), (1, 4, 1)])
def test_kills_leave_the_lesser_of_the_ones_and_the_dead(hits, ones, crawlers):
    table = melee("chainsaw", "3*skinner_walker", **SKINNERS).play(f"hits {hits}, ones {ones}")
    assert (table.view["zones"]["s1"]["zombies"]["crawler"], table["ann"].xp) == (crawlers, hits)


def test_only_kills_of_a_leaving_type_count():
    table = melee("chainsaw", "1W 1*skinner_walker", **SKINNERS).play("hits 2, ones 3")
    assert table.zombies == {"s1": "1*crawler"}


def test_the_ones_are_among_the_dice_that_missed():
    table = shot("sub_mg", "1*skinner_walker", **SKINNERS).play("hits 1")
    assert (table.asks, table.odds) == ("ones", approx({"ones 0": 9 / 16, "ones 1": 6 / 16, "ones 2": 1 / 16}))
    assert table.refusal("ones 3")
    assert table.play("ones 2").zombies == {"s2": "1*crawler"}


def test_the_face_counts_and_not_the_modified_result():
    table = shot("sawed_off", "1*skinner_walker", skills="roll_bonus_ranged", **SKINNERS)
    assert table.play("hits 1").zombies == {"s2": "1*crawler"}  # At 2+, a die that misses shows 1.


@pytest.mark.parametrize(
    ("group", "hits"),
    [
        ("2*skinner_walker", 0),
        ("2*skinner_walker", 3),
        ("2W", 1),
        ("1*skinner_fatty", 2),
        ("2W 1*skinner_runner", 2),
        ("1F 1*skinner_runner", 2),
    ],
)
def test_the_ones_are_not_asked_when_they_cannot_matter(group, hits):
    assert shot("sub_mg", group, **SKINNERS).play(f"hits {hits}").asks[0] == "action"


def test_the_ones_are_asked_before_a_reroll_and_only_those_that_stand_count():
    def rolled():
        return melee("katana", "1*skinner_walker", skills="lucky", **SKINNERS).play("hits 1, ones 1")

    assert rolled().play("done").zombies == {"s1": "1*crawler"}
    assert rolled().play("reroll, hits 1, ones 0").zombies == {}
    assert rolled().play("reroll, hits 2").zombies == {}


def test_each_roll_is_counted_alone():
    # The katana kills with no 1, and the chainsaw has more ones than kills.
    table = melee("katana chainsaw", "2*skinner_walker", **SKINNERS).play("hits 1, ones 0, hits 1, ones 4")
    assert table.zombies == {"s1": "1*crawler"}


def test_the_second_roll_cannot_hit_what_the_first_leaves():
    table = melee("katana chainsaw", "1*skinner_walker", **SKINNERS).play("hits 1, ones 1, hits 5")
    assert (table.zombies, table["ann"].xp) == ({"s1": "1*crawler"}, 1)


def test_a_cars_rolls_are_counted_alone_and_it_does_not_hit_what_they_leave():
    table = driving({"s2": "3*skinner_walker 2*skinner_runner 1*crawler"}, **SKINNERS)
    table.play("hits 1, ones 2, hits 1, ones 0")
    assert table.view["prompt"]["dice"] == 1
    assert table.play("hits 1").zombies == {"s2": "2*skinner_walker 1*skinner_runner 1*crawler"}


def test_a_car_that_comes_back_runs_over_what_it_left():
    table = driving({"s1": "2*skinner_walker"}, **SKINNERS).play("hits 1, ones 1, drive s1, hits 1, hits 1")
    assert (table.zombies, table["ann"].xp) == ({}, 3)


def test_a_shortage_of_what_is_left_follows_the_action():
    table = driving({"s1": "2*skinner_walker", "s5": "1*crawler"}, supply={"crawler": 1}, **SKINNERS)
    assert table.play("hits 1, ones 1").zombies == {"s1": "1*skinner_walker", "s5": "1*crawler"}
    assert table.play("done").zombies == {"s1": "1*skinner_walker", "s4": "1*crawler"}


def test_a_type_may_leave_itself():
    table = melee("katana", "1*imp", types={"imp": {"leaves": "imp", "supply": 1}}).play("hits 1, ones 1")
    assert (table.zombies, table["ann"].xp, table["ann"].wounds) == ({"s1": "1*imp"}, 1, 0)
