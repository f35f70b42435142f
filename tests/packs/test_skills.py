"""The skills of the later boxes, a mission's own skills, and items that give skills."""

import pytest
from support.following import follow
from support.table import OPEN_SHOP, ROAD, SHUT_SHOP, Table, at, grid, riding

VAN = [{"name": "van", "kind": "police", "zone": "s1", "drivable": True}]
LOCKED = {
    "doors": [{"between": ["shop", "s1"], "locked_by": "blue"}],
    "objectives": [{"zone": "s3", "color": "blue"}],
}
OWN = {
    "skills": {
        "brawler": {"like": ["extra_die_melee", "tough"], "text": "Hits harder."},
        "champion": {"like": ["brawler", "roll_bonus_melee", "extra_action"]},
        "famous": {},
    },
    "survivors": {"ann": {"yellow": "champion", "orange": ["famous", "slippery"], "red": ["brawler", "lucky"]}},
}


def armed(hands, skills, zombies, reserve="", **keys):
    return Table(ROAD, ann=at("s1", hands, reserve, skills), zombies=zombies, **keys)


def giving(*skills, **item):
    return {"items": {"charm": {"gives": list(skills)} | item}, "skills": OWN["skills"]}


@pytest.mark.parametrize(("skills", "reserve"), [("toxic_immunity", ""), ("", "gas_mask")])
def test_toxic_immunity_stops_spray_but_not_bites(skills, reserve):
    table = armed("katana", skills, {"s1": "4*toxic_walker"}, reserve, packs=["toxic"]).play("melee katana, hits 2")
    assert (table["ann"].wounds, table["ann"].xp, table.asks[0]) == (0, 2, "action")
    assert table.game.forecast().deaths == ("ann",)


def test_break_in_opens_with_no_tool_or_noise_and_once_a_turn_for_free():
    shops = grid("shop s1 store", rooms="shop store", closed="shop-s1 store-s1")
    table = Table(shops, ann=at("s1", "fire_axe", skills="break_in"), cards=[])
    assert table.play("open shop")["ann"].actions_left == 3
    assert (table.play("open store")["ann"].actions_left, table.noise) == (2, {})


def test_the_free_action_of_break_in_is_for_doors_alone_and_comes_back():
    shops = grid("shop s1 store", rooms="shop store", closed="shop-s1 store-s1")
    table = Table(shops, ann=at("s1", skills="break_in"), cards=[]).play("noise, noise, noise")
    assert table.options() == {"open shop", "open store", "pass"}
    assert table.game.preview("open shop").free_action == "break_in"
    table.play("open shop")
    assert (table.view["round"], table.play("open store")["ann"].actions_left) == (2, 3)


def test_a_lock_holds_against_break_in():
    assert not Table(SHUT_SHOP | LOCKED, ann=at("s1", skills="break_in")).allows("open shop")


def test_point_blank_picks_its_targets_and_hurts_those_immune_to_shots():
    group = "1W 1R 1*berserker_walker 1*berserker_fatty"
    table = armed("pistol", "point_blank", {"s1": group}, bob=at("s1"), packs=["berserkers"])
    assert table.play("shoot s1 pistol, hits 1").options("hit") == {"walker", "runner", "berserker_walker"}


def test_point_blank_does_nothing_at_a_distance():
    table = armed("sub_mg", "point_blank", {"s2": "1W 1R 1*berserker_walker"}, packs=["berserkers"])
    assert table.play("shoot s2 sub_mg, hits 3").zombies == {"s2": "1R 1*berserker_walker"}


def test_point_blank_does_not_hurt_those_immune_to_more_than_shots():
    table = armed("pas_gun", "point_blank", {"s1": "1*a_bomb"}, packs=["toxic", "skinners"])
    assert table.play("shoot s1 pas_gun, hits 1").zombies == {"s1": "1*a_bomb"}


def test_shove_is_free_once_a_turn_and_moves_all_the_zombies():
    table = Table(ROAD, ann=at("s2", skills="shove"), zombies={"s2": "2W 1A 1*dog"}, packs=["dogs"])
    assert table.options("shove") == {"s1", "s3"}
    table.play("shove s3")
    assert (table.zombies, table["ann"].actions_left, table.noise) == ({"s3": "2W 1A 1*dog"}, 3, {})
    assert not table.play("move s3").options("shove")


def test_shove_comes_back_in_the_next_turn():
    table = armed("", "shove", {"s1": "1W"}).play("shove s2, pass")
    assert table.play("shove s2").zombies == {"s2": "1W"}


def test_shove_needs_zombies_an_open_way_and_feet_on_the_ground():
    assert not armed("", "shove", {"s2": "1W"}).options("shove")
    assert Table(SHUT_SHOP, ann=at("s1", skills="shove"), zombies={"s1": "1W"}).options("shove") == {"s2"}
    assert Table(OPEN_SHOP, ann=at("s1", skills="shove"), zombies={"s1": "1W"}).options("shove") == {"shop", "s2"}
    assert Table(ROAD, ann=riding("van", "driver", skills="shove"), cars=VAN, zombies={"s1": "1W"}).refusal("shove s2")
    assert armed("", "", {"s1": "1W"}).refusal("shove s2")


def test_shoved_zombies_stay_in_a_zombie_exit():
    assert armed("", "shove", {"s1": "1W"}, zombie_exits=["s2"]).play("shove s2").zombies == {"s2": "1W"}


@pytest.mark.parametrize("friendly_fire", ["first", "misses"])
def test_low_profile_is_never_shot(friendly_fire):
    bob = at("s2", skills="low_profile")
    table = armed("sub_mg", "", {"s2": "1W"}, bob=bob, rules={"friendly_fire": friendly_fire})
    assert (table.play("shoot s2 sub_mg, hits 1").zombies, table["bob"].wounds) == ({}, 0)


@pytest.mark.parametrize("run_over", ["each", "priority"])
def test_low_profile_is_never_run_over(run_over):
    bob, rules = at("s2", skills="low_profile"), {"run_over": run_over}
    table = Table(ROAD, ann=riding("van", "driver"), bob=bob, cars=VAN, zombies={"s2": "1W"}, rules=rules)
    assert (table.play("drive s2, hits 1").zombies, table["bob"].wounds) == ({}, 0)


def test_a_molotov_kills_in_spite_of_low_profile():
    table = armed("molotov", "", {"s2": "1W"}, bob=at("s2", skills="low_profile"))
    assert table.play("shoot s2 molotov")["bob"].status == "dead"


@pytest.mark.parametrize(
    ("skills", "by_blade", "by_gun"),
    [("reaper_melee", 3, 2), ("reaper_ranged", 2, 3), ("reaper_combat", 3, 3), ("reaper_melee reaper_combat", 3, 3)],
)
def test_a_reapers_first_kill_of_each_action_takes_a_second(skills, by_blade, by_gun):
    table = armed("katana sub_mg", skills, {"s1": "9W"})
    assert table.play("melee katana, hits 2")["ann"].xp == by_blade
    assert table.play("shoot s1 sub_mg, hits 2")["ann"].xp == by_blade + by_gun


def test_reaper_works_once_for_two_rolls():
    assert armed("pan katana", "reaper_melee", {"s1": "9W"}).play("melee both, hits 1, hits 1").zombies == {"s1": "6W"}
    assert armed("pan katana", "reaper_melee", {"s1": "9W"}).play("melee both, hits 0, hits 1").zombies == {"s1": "7W"}


def test_a_reapers_second_kill_sprays_and_leaves_like_any_other():
    table = armed("chainsaw", "reaper_melee", {"s1": "2*skinner_walker"}, packs=["skinners"])
    assert table.play("melee chainsaw, hits 1, ones 3").zombies == {"s1": "2*crawler"}
    table = armed("chainsaw", "reaper_melee", {"s1": "2*toxic_walker"}, packs=["toxic"])
    assert table.play("melee chainsaw, hits 1")["ann"].status == "dead"


def test_reaper_does_nothing_for_a_car():
    table = Table(ROAD, ann=riding("van", "driver", skills="reaper_combat"), cars=VAN, zombies={"s2": "3W"})
    assert table.play("drive s2, hits 1").zombies == {"s2": "2W"}


def test_a_scavenger_searches_streets_without_zombies_once_a_turn():
    table = armed("", "scavenger", {}, deck={"rice": 2}).play("search")
    assert (table["ann"].reserve, table["ann"].actions_left, table.allows("search")) == (["rice"], 2, False)
    assert not armed("", "scavenger", {"s1": "1W"}).allows("search")
    assert not armed("", "scavenger", {}, no_search=["s1"]).allows("search")


def test_free_reload_costs_nothing_each_time():
    table = armed("sawed_off", "free_reload", {"s2": "1W"})
    for left in 2, 1, 0:
        table.play("shoot s2 sawed_off, hits 0")
        assert (table["ann"].actions_left, table["ann"].empty_in_hands) == (left, ["sawed_off"])
        table.play("reload")


@pytest.mark.parametrize(
    ("skills", "action", "damage"),
    [
        ("super_strength", "melee pan", 3),
        ("super_strength", "melee maul", 5),
        ("super_strength extra_damage_melee", "melee pan", 4),
        ("super_strength", "shoot s1 pistol", 1),
        ("extra_damage_combat", "melee pan", 2),
        ("extra_damage_combat", "shoot s1 pistol", 2),
        ("extra_damage_combat extra_damage_ranged", "shoot s1 pistol", 3),
    ],
)
def test_skills_that_change_damage(skills, action, damage):
    content = {"items": {"maul": {"melee": {"dice": 1, "damage": 5}}}}
    table = armed(action.split()[-1], skills, {"s1": "1W"}, content=content)
    assert table.play(action).game.prompt.damage == damage


def test_an_own_skill_works_as_all_its_parts_and_keeps_its_name():
    table = armed("katana", "champion", {"s1": "1W"}, content=OWN)
    assert (table["ann"].skills, table["ann"].actions_left) == (["champion"], 4)
    assert table.play("melee katana").dice == "3 at 3+"
    assert table.play("hits 0, pass")["ann"].wounds == 0


def test_a_label_does_nothing():
    plain, famous = (armed("katana", skills, {"s1": "1W"}, content=OWN) for skills in ("", "famous"))
    assert famous["ann"].skills == ["famous"]
    assert (famous.options(), famous.play("melee katana").dice) == (plain.options(), "2 at 4+")


def test_a_part_that_one_already_has_adds_up_only_if_it_is_counted():
    table = armed("katana", "champion brawler extra_die_melee extra_action", {"s1": "1W"}, content=OWN)
    assert (table["ann"].actions_left, table.play("melee katana").dice) == (5, "3 at 3+")


def test_own_skills_come_with_the_levels():
    ann, rules = {"zone": "s1", "hands": ["katana"]}, {"danger_xp": [1, 2, 3]}
    content = OWN | {"survivors": {"ann": OWN["survivors"]["ann"] | {"red": ["dodger", "lucky"]}}}
    content["skills"] = OWN["skills"] | {"dodger": {"like": ["slippery", "free_move"]}}
    table = Table(ROAD, ann=ann, zombies={"s1": "9W"}, content=content, rules=rules).play("melee katana, hits 1")
    assert (table["ann"].skills, table["ann"].actions_left) == (["champion"], 3)
    assert table.play("melee katana").dice == "3 at 3+"
    assert table.play("hits 2").options("learn") == {"famous", "slippery"}
    assert table.play("learn famous").options("learn") == {"dodger", "lucky"}
    table.play("learn dodger, move s2")
    assert (table["ann"].skills, table["ann"].actions_left) == (["champion", "dodger", "famous"], 2)


def test_a_survivor_who_starts_at_red_is_asked_for_own_skills():
    table = Table(ROAD, ann={"zone": "s1", "xp": 44, "hands": []}, content=OWN).play("learn famous, learn brawler")
    assert (table["ann"].skills, table["ann"].actions_left) == (["brawler", "champion", "famous"], 4)


@pytest.mark.parametrize(("hands", "reserve"), [("katana charm", ""), ("katana", "charm"), ("katana", "charm charm")])
def test_an_item_gives_its_skills_from_any_slot_and_the_view_lists_only_the_cards(hands, reserve):
    table = armed(hands, "", {"s1": "1W"}, reserve, content=giving("brawler"))
    assert (table["ann"].skills, table.play("melee katana").dice) == ([], "3 at 4+")


def test_the_skill_goes_with_the_item():
    table = armed("", "", {"s1": "1W"}, "charm", bob=at("s1"), content=giving("slippery"))
    assert table.game.preview("move s2").cost == 1
    table.play("trade bob, give charm")
    assert table.game.preview("move s2").cost == 2
    assert table.play("pass").game.preview("move s2").cost == 1


def test_losing_the_item_leaves_the_same_skill_of_ones_own():
    table = armed("", "slippery", {"s1": "1W"}, "charm", content=giving("slippery")).play("pass")
    assert (table["ann"].reserve, table.game.preview("move s2").cost) == (["wounded"], 1)


def test_a_gas_mask_lost_to_a_bite_protects_no_more():
    table = armed("katana", "", {"s1": "1*toxic_walker"}, "gas_mask", packs=["toxic"]).play("pass, discard gas_mask")
    assert table.play("melee katana, hits 1")["ann"].status == "dead"


def test_actions_from_an_item_count_from_the_next_turn_and_copies_add_up():
    content = giving("extra_action", "free_move")
    table = Table(OPEN_SHOP, ann=at("shop", "", "charm"), content=content, deck={"charm": 1}).play("search")
    assert (table["ann"].actions_left, table["ann"].free_actions) == (3, {"free_move": 1})
    table.play("pass")
    assert (table["ann"].actions_left, table["ann"].free_actions) == (5, {"free_move": 2})


def test_an_item_that_gives_hoard_makes_room_for_itself():
    ann = at("shop", "pan pan", "rice rice rice")
    table = Table(OPEN_SHOP, ann=ann, content=giving("hoard"), deck={"charm": 1}).play("search")
    assert (table.asks[0], table["ann"].reserve) == ("action", ["charm", "rice", "rice", "rice"])


def test_giving_away_hoard_with_too_many_cards_costs_one():
    table = armed("pan pan", "", {}, "charm rice rice rice", bob=at("s1", "", "water"), content=giving("hoard"))
    table.play("trade bob, give charm, take water, done")
    assert (table.asks, table.options("discard")) == (("discard", 0, "ann"), {"pan", "rice", "water"})


def test_a_wound_takes_the_slot_of_the_hoard_item_and_the_next_rearranging_costs_a_card():
    ann = at("s1", "pan pan", "charm rice rice rice")
    table = Table(ROAD, ann=ann, bob=at("s1", "", "water"), zombies={"s1": "1W"}, content=giving("hoard"))
    table.play("pass, pass, wound ann, discard charm")
    assert table["ann"].reserve == ["rice", "rice", "rice", "wounded"]
    assert table.play("trade ann, done").options("discard") == {"pan", "rice"}


def test_events_keep_up_with_an_item_that_gives_break_in():
    content = {"items": {"charm": {"gives": ["break_in"]}}}
    finder = Table(OPEN_SHOP, ann=at("shop"), content=content, deck={"charm": 1})
    assert follow(finder.game, ["search"])["card_drawn"] == 1
    giver = Table(ROAD, ann=at("s1", "", "charm"), bob=at("s1"), content=content)
    follow(giver.game, ["trade bob", "give charm"])
    assert (giver["ann"].free_actions, giver["bob"].reserve) == ({"break_in": 1}, ["charm"])
