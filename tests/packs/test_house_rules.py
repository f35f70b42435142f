"""The switches friendly_fire, split_adds_figures and wounds_to_die."""

import pytest
from support.table import RING, ROAD, Table, at, grid, riding

import zombicide as z


def shot(friendly_fire, gun="sub_mg", skills="", zombies="3W", **friends):
    rules = {"friendly_fire": friendly_fire, "wounds_to_die": 5}
    table = Table(ROAD, ann=at("s1", gun, skills=skills), bob=at("s2"), **friends, zombies={"s2": zombies}, rules=rules)
    return table.play(f"shoot s2 {gun}")


@pytest.mark.parametrize("rules", [z.Rules(), z.Rules.rulebook()])
def test_both_presets_play_without_them(rules):
    assert (rules.friendly_fire, rules.split_adds_figures, rules.wounds_to_die) == ("first", True, 2)


@pytest.mark.parametrize("switch", [{"wounds_to_die": 0}, {"wounds_to_die": 6}, {"friendly_fire": "last"}])
def test_a_value_out_of_range_is_refused_by_name(switch):
    with pytest.raises(z.ZombicideError, match=next(iter(switch))):
        z.Rules(**switch)


@pytest.mark.parametrize(
    ("friendly_fire", "hits", "wounds", "left"),
    [("first", 1, 1, 3), ("misses", 1, 2, 2), ("misses", 0, 3, 3), ("misses", 3, 0, 0), ("none", 1, 0, 2)],
)
def test_who_a_shot_hits(friendly_fire, hits, wounds, left):
    table = shot(friendly_fire).play(f"hits {hits}")
    assert (table["bob"].wounds, table.view["zones"]["s2"]["zombies"]["walker"]) == (wounds, left)


@pytest.mark.parametrize("friendly_fire", ["misses", "none"])
def test_spare_hits_pass_friends_by(friendly_fire):
    assert shot(friendly_fire, zombies="1W").play("hits 3")["bob"].wounds == 0


def test_a_miss_deals_the_weapons_damage_even_behind_a_zombie_that_soaks_up_hits():
    assert shot("misses", "shotgun", zombies="1A").play("hits 1")["bob"].wounds == 2


def test_misses_come_after_the_hits_and_the_player_deals_them():
    table = shot("misses", cat=at("s2")).play("hits 1")
    assert (table.zombies, table.options("hit")) == ({"s2": "2W"}, {"bob", "cat"})
    table.play("hit cat, hit bob")
    assert (table["bob"].wounds, table["cat"].wounds) == (1, 1)


def test_only_the_misses_that_stand_count():
    assert shot("misses", skills="lucky").play("hits 0, reroll, hits 2")["bob"].wounds == 1


@pytest.mark.parametrize(("gun", "skills"), [("sniper_rifle", ""), ("pistol", "sniper")])
def test_a_shot_that_picks_its_targets_misses_harmlessly(gun, skills):
    assert shot("misses", gun, skills).play("hits 0")["bob"].wounds == 0


@pytest.mark.parametrize(
    ("action", "skills", "wounds"),
    [("shoot s1 pistol", "", 1), ("shoot s1 pistol", "point_blank", 0), ("melee pan", "", 0)],
)
def test_misses_in_ones_own_zone(action, skills, wounds):
    ann, rules = at("s1", "pistol pan", skills=skills), {"friendly_fire": "misses"}
    table = Table(ROAD, ann=ann, bob=at("s1"), zombies={"s1": "1W"}, rules=rules).play(f"{action}, hits 0")
    assert (table["ann"].wounds, table["bob"].wounds) == (0, wounds)


@pytest.mark.parametrize("friendly_fire", ["misses", "none"])
@pytest.mark.parametrize("run_over", ["each", "priority"])
@pytest.mark.parametrize("hits", [0, 1])
def test_cars_take_no_notice_of_friendly_fire(friendly_fire, run_over, hits):
    cars = [{"name": "van", "kind": "police", "zone": "s1", "drivable": True}]
    rules = {"friendly_fire": friendly_fire, "run_over": run_over}
    table = Table(ROAD, ann=riding("van", "driver"), bob=at("s2"), cars=cars, rules=rules)
    assert table.play(f"drive s2, hits {hits}")["bob"].wounds == hits


def test_a_molotov_takes_no_notice_either():
    assert shot("none", "molotov")["bob"].status == "dead"


def test_a_split_without_added_figures_gives_the_odd_ones_to_the_first_branches():
    rules = {"split_adds_figures": False}
    table = Table(RING, ann=at("nw"), zombies={"se": "3W 1F"}, rules=rules, supply={"walker": 3}).play("pass")
    assert table.zombies == {"e": "2W 1F", "s": "1W"}
    assert not table.told("supply_ran_out")
    cross = grid(". n .", "w c e")
    table = Table(cross, ann=at("n"), bob=at("w"), cat=at("e"), zombies={"c": "5W"}, rules=rules)
    assert table.play("pass, pass, pass").zombies == {"n": "2W", "w": "2W", "e": "1W"}


@pytest.mark.parametrize("wounds_to_die", [1, 2, 3, 4, 5])
def test_each_wound_before_the_last_costs_a_card_and_a_slot(wounds_to_die):
    ann = at("s1", "rice rice", "rice rice rice")
    table = Table(ROAD, ann=ann, zombies={"s1": "1W"}, rules={"wounds_to_die": wounds_to_die})
    for wounds in range(1, wounds_to_die):
        ann = table.play("pass")["ann"]
        assert sorted(ann.hands + ann.reserve) == ["rice"] * (5 - wounds) + ["wounded"] * wounds
    table.play("pass")
    assert (table["ann"].status, table["ann"].wounds, table.result) == ("dead", wounds_to_die, "lost")


def test_a_fourth_wound_takes_a_hand_when_the_reserve_is_full():
    ann = Table(ROAD, ann=at("s1"), zombies={"s1": "4W"}, rules={"wounds_to_die": 5}).play("pass")["ann"]
    assert (ann.hands, ann.reserve) == (["wounded"], ["wounded"] * 3)


def test_wounds_in_the_hands_leave_less_room_for_weapons():
    ann = at("s1", "wounded katana", "wounded wounded wounded")
    table = Table(ROAD, ann=ann, bob=at("s1", "pistol"), rules={"wounds_to_die": 5})
    table.play("trade bob, take pistol, done, discard katana")
    assert (sorted(table["ann"].hands), table["ann"].wounds) == (["pistol", "wounded"], 4)


def test_a_medic_heals_one_wound():
    table = Table(ROAD, ann=at("s1", "", "wounded wounded", "medic"), rules={"wounds_to_die": 3}).play("heal ann")
    assert (table["ann"].wounds, table["ann"].reserve) == (1, ["wounded"])


def test_a_survivor_cannot_start_dead():
    table = Table(ROAD, ann=at("s1", "", "wounded"))
    with pytest.raises(z.MissionError, match="ann has too many wounded cards"):
        table.vary(rules={"wounds_to_die": 1})
    with pytest.raises(z.ZombicideError, match="ann starts wounded"):
        z.Game(table.game.mission, rules=z.Rules(wounds_to_die=1))
