"""Where hits land, and who is asked."""

import pytest
from support.table import ROAD, Table, at


def melee(weapon, group, hits, skills="", **keys):
    table = Table(ROAD, ann=at("s1", weapon, skills=skills), zombies={"s1": group}, **keys)
    return table.play(f"melee {weapon}, hits {hits}")


def shot(gun, group, hits, skills="", **keys):
    table = Table(ROAD, ann=at("s1", gun, skills=skills), zombies={"s2": group}, **keys)
    return table.play(f"shoot s2 {gun}, hits {hits}")


@pytest.mark.parametrize(
    ("attack", "weapon", "group", "hits", "ending"),
    [
        (shot, "pistol", "1F", 1, "1 hit. That is too weak to hurt the Fatty."),
        (shot, "pistol", "1F 1R", 1, "1 hit. That is too weak to hurt the Fatty."),
        (melee, "katana", "1W 1F 1A", 2, "2 hits. That is too weak to hurt the Fatty or the Abomination."),
        (melee, "fire_axe", "1A", 1, "1 hit. That is too weak to hurt the Abomination."),
        (melee, "katana", "1W 1F", 1, "1 hit."),
        (melee, "katana", "1W", 2, "2 hits."),
        (shot, "pistol", "1F", 0, "A miss."),
    ],
)
def test_a_roll_says_when_its_hits_are_too_weak(attack, weapon, group, hits, ending):
    (roll,) = [event for event in attack(weapon, group, hits).game.events() if event.kind == "dice_rolled"]
    assert str(roll).endswith(ending)


def test_melee_picks_among_the_zombies_it_can_hurt():
    table = melee("katana", "2W 1R 1F 1A", 2, bob=at("s1"))
    assert (table.asks, table.options("hit")) == (("hit", 0, "ann"), {"walker", "runner"})
    # With the Runner gone, only Walkers are left for the second hit.
    assert table.play("hit runner").zombies == {"s1": "1W 1F 1A"}


def test_nobody_is_asked_when_the_hits_will_kill_all_they_can():
    table = melee("chainsaw", "1W 1R 1F 1A", 3)
    assert (table.asks[0], table.zombies, table.view["supply"]["fatty"]) == ("action", {"s1": "1A"}, 8)


def test_only_this_rolls_hits_count_toward_killing_all():
    table = Table(ROAD, ann=at("s1", "pan machete"), zombies={"s1": "1W 1R"}).play("melee both, hits 1, hits 1")
    assert table.asks[0] == "hit"
    assert table.play("hit runner").zombies == {}


def test_weak_hits_never_add_up_and_strong_ones_never_spill():
    assert melee("katana", "1F", 2).zombies == {"s1": "1F"}
    assert melee("chainsaw", "1A", 5).zombies == {"s1": "1A"}
    assert melee("fire_axe", "2W", 1).zombies == {"s1": "1W"}


@pytest.mark.parametrize(
    ("gun", "group", "hits", "left"),
    [
        ("sub_mg", "2W 2R", 3, "1R"),
        ("sub_mg", "1W 1R 1F", 3, "1R 1F"),
        ("shotgun", "1W 1R 1F", 2, "1R"),
        ("shotgun", "1R 1F", 2, None),
        ("shotgun", "1R 1F 1A", 2, "1R 1A"),
    ],
)
def test_shots_clear_each_rank_before_the_next(gun, group, hits, left):
    table = shot(gun, group, hits)
    assert (table.asks[0], table.zombies.get("s2")) == ("action", left)


def test_the_shooter_chooses_between_a_fatty_and_the_abomination():
    table = shot("shotgun", "1R 1F 1A", 1, "extra_damage_ranged")
    assert table.options("hit") == {"fatty", "abomination"}
    assert table.play("hit abomination")["ann"].xp == 5


def test_a_fatty_soaks_only_the_roll_that_cannot_hurt_it():
    table = Table(ROAD, ann=at("s1", "sub_mg shotgun"), zombies={"s2": "2R 1F"}).play("shoot s2 both, hits 3, hits 2")
    assert table.zombies == {"s2": "1R"}


def test_the_shooter_names_the_friend_and_the_friend_names_the_loss():
    table = shot("pistol", "1W", 1, bob=at("s2", "pan", "water"), cat=at("s2"))
    assert (table.asks, table.options("hit")) == (("hit", 0, "ann"), {"bob", "cat"})
    assert table.play("hit bob").asks == ("discard", 1, "bob")


def test_a_hit_wounds_a_friend_once_for_each_point_of_damage_and_earns_nothing():
    table = shot("shotgun", "2W", 2, bob=at("s2"))
    assert (table["bob"].status, table.zombies, table["ann"].xp) == ("dead", {"s2": "1W"}, 1)


def test_a_mask_stops_one_wound_of_a_heavy_hit():
    table = shot("shotgun", "1W", 1, bob=at("s2", "", "goalie_mask")).play("block goalie_mask")
    assert table["bob"].wounds == 1


def test_the_shooter_is_never_hit():
    table = Table(ROAD, ann=at("s1", "sub_mg"), zombies={"s1": "1W"}).play("shoot s1 sub_mg, hits 3")
    assert (table["ann"].wounds, table.zombies) == (0, {})


@pytest.mark.parametrize(("gun", "skills"), [("sniper_rifle", ""), ("pistol", "sniper")])
def test_a_sniper_picks_targets_past_friends_and_fatties(gun, skills):
    table = shot(gun, "1W 1R 1F", 1, skills, bob=at("s2"))
    assert table.options("hit") == {"walker", "runner"}


def test_hits_on_the_abomination_add_up_across_actions():
    table = melee("chainsaw", "1A", 4, "extra_damage_melee", rules={"abomination_hits": 5})
    assert (table.zombies, table["ann"].xp) == ({"s1": "1A"}, 0)
    table.play("melee chainsaw, hits 1")
    assert (table.zombies, table["ann"].xp) == ({}, 5)


@pytest.mark.parametrize(("hits", "kind"), [(3, "hit"), (4, "action")])
def test_the_abominations_remaining_life_counts_toward_killing_all(hits, kind):
    assert melee("chainsaw", "1W 1A", hits, "extra_damage_melee", rules={"abomination_hits": 3}).asks[0] == kind


def test_a_molotov_kills_everything_with_no_roll_and_no_block():
    table = Table(
        ROAD,
        ann=at("s1", "molotov", skills="free_ranged"),
        bob=at("s2", "", "goalie_mask"),
        zombies={"s2": "1A 1F"},
        rules={"abomination_hits": 5},
    ).play("shoot s2 molotov")
    assert (table.zombies, table["bob"].status, table.noise) == ({}, "dead", {"s1": 1})
    assert (table["ann"].xp, table["ann"].hands, table["ann"].actions_left) == (6, [], 3)
    assert table.discards == {"goalie_mask": 1}


def test_a_molotov_at_ones_own_feet_ends_the_turn():
    table = Table(ROAD, amy=at("s1", "molotov", xp=18), bob=at("s2"), zombies={"s1": "1W"}).play("shoot s1 molotov")
    assert (table["amy"].status, table.asks) == ("dead", ("action", 1, "bob"))
