"""The skills that came with the second edition, and two of its optional modes."""

import pytest
from support.second_table import Second, dark
from support.table import OPEN_SHOP, ROAD, SHUT_SHOP, Table, at

import zombicide as z
from zombicide._util.names import fold
from zombicide.content.skills import LATER_SKILLS, printed_name

DARK_SHOP = dark(OPEN_SHOP, "shop")


def test_sprint_is_spent_by_the_first_long_move():
    table = Second(ROAD, ann=at("s1", skills="sprint"))
    assert table.play("move s2").options("move") == {"s1", "s3", "s4", "s5"}
    assert table.play("move s4").options("move") == {"s3", "s5"}
    assert table.play("pass").allows("move s1")


def test_charge_is_free_once_a_turn_and_ends_among_zombies():
    table = Second(ROAD, ann=at("s3", skills="charge"), zombies={"s1": "1W", "s4": "1W", "s5": "1W"})
    assert table.options("charge") == {"s1", "s4"}
    assert table.play("noise, noise, noise, charge s1").view["round"] == 2


def test_charge_pays_the_surcharge():
    table = Second(ROAD, ann=at("s1", skills="charge"), zombies={"s1": "2W", "s2": "1W"}).play("charge s2")
    assert (table["ann"].actions_left, table.options("charge")) == (1, set())


def test_jump_is_exactly_two_zones_and_no_move_skill_helps():
    table = Second(ROAD, ann=at("s2", skills="jump slippery free_move sprint"), zombies={"s2": "1W", "s3": "3W"})
    assert table.options("jump") == {"s4"}
    assert (table.play("jump s4")["ann"].actions_left, table.options("jump")) == (1, set())


def test_a_closed_door_blocks_a_jump():
    assert Second(SHUT_SHOP, ann=at("s1", skills="jump")).options("jump") == {"s3"}


def test_shove_is_free_once_a_turn_by_an_open_way():
    table = Second(SHUT_SHOP, ann=at("s1", skills="shove"), zombies={"s1": "2W 1*hobomination"})
    assert table.options("shove") == {"s2"}
    assert (table.play("shove s2").zombies, table["ann"].actions_left) == ({"s2": "2W 1*hobomination"}, 3)
    assert table.play("move s2").options("shove") == set()


def test_each_further_search_costs_an_action():
    table = Second(OPEN_SHOP, ann=at("shop", skills="search_again free_search"), deck={"rice": 5})
    assert table.play("search, search, search")["ann"].actions_left == 1


def test_sixes_add_dice_after_the_rerolls_and_so_do_theirs():
    table = Second(ROAD, ann=at("s1", "katana", skills="six_adds_die_combat lucky"), zombies={"s1": "9W"})
    table.play("melee katana, hits 2")
    assert table.odds == pytest.approx({"sixes 0": 4 / 9, "sixes 1": 4 / 9, "sixes 2": 1 / 9})
    assert table.play("sixes 1, reroll, hits 2, sixes 2").dice == "2 at 4+"
    assert table.play("hits 1, sixes 1").dice == "1 at 4+"
    assert (table.play("hits 1, sixes 0").zombies, table.asks) == ({"s1": "5W"}, ("action", 0, "ann"))


def test_an_added_miss_is_friendly_fire():
    table = Second(ROAD, ann=at("s1", "pistol", skills="six_adds_die_ranged"), bob=at("s2"), zombies={"s2": "2W"})
    assert table.play("shoot s2 pistol, hits 1, sixes 1, hits 0")["bob"].wounds == 1


def test_the_melee_form_adds_no_die_to_a_shot():
    table = Second(ROAD, ann=at("s1", "pistol", skills="six_adds_die_melee"), zombies={"s2": "2W"})
    assert table.play("shoot s2 pistol, hits 1").asks == ("action", 0, "ann")


def test_regeneration_heals_everything_in_the_end_phase():
    table = Second(ROAD, ann=at("s1", skills="regeneration"), zombies={"s1": "2W"}).play("pass")
    assert (len(table.told("survivor_wounded")), table["ann"].wounds, table["ann"].xp) == (2, 0, 0)


@pytest.mark.parametrize("name", [*LATER_SKILLS, fold(printed_name("search_again"))])
def test_a_missions_own_skill_keeps_a_name_that_the_rules_now_have(name):
    content = {"skills": {name: {"like": ["free_move"]}}, "survivors": {"kim": {"orange": [name, "lucky"]}}}
    table = Table(ROAD, survivors=[{"name": "kim", "zone": "s1", "xp": 19, "hands": []}], content=content)
    table.play(f"learn {name}")
    assert (table["kim"].free_actions, table.options("move")) == ({"free_move": 1}, {"s2"})
    assert name in table["kim"].skills and z.Game.loads(table.game.dumps()).view() == table.game.view()


@pytest.mark.parametrize("name", ["sprint", "regeneration"])
def test_an_own_skill_that_is_only_a_label_stays_one(name):
    table = Table(ROAD, ann=at("s1", skills=name), zombies={"s2": "1W"}, content={"skills": {name: {}}})
    assert table.play("pass, pass")["ann"].wounds == 1
    assert table.options("move") == {"s2"}


def test_a_dark_room_is_seen_only_from_next_door():
    def reach(zone, **rules):
        return Second(DARK_SHOP, ann=at(zone, "sniper_rifle"), rules=rules).allows("shoot shop sniper_rifle")

    assert [reach("s2"), reach("s2", dark_zones=True), reach("s1", dark_zones=True)] == [True, False, True]


def test_zombies_do_not_see_into_the_dark_from_afar():
    table = Second(DARK_SHOP, ann=at("shop"), zombies={"s2": "1W"}, noise={"s3": 2}, rules={"dark_zones": True})
    assert table.play("pass").zombies == {"s3": "1W"}


@pytest.mark.parametrize(
    ("ann", "attack", "dice"),
    [
        (at("s1", "pistol"), "shoot shop pistol", "1 at 6+"),
        (at("s1", "pistol", "flashlight"), "shoot shop pistol", "1 at 3+"),
        (at("s1", "pistol", skills="roll_bonus_ranged"), "shoot shop pistol", "1 at 5+"),
        (at("shop", "pistol"), "shoot s1 pistol", "1 at 3+"),
        (at("shop", "crowbar"), "melee crowbar", "1 at 4+"),
    ],
)
def test_shots_into_the_dark(ann, attack, dice):
    assert Second(DARK_SHOP, ann=ann, zombies={"shop": "1W"}, rules={"dark_zones": True}).play(attack).dice == dice


def amy_at(xp, **rules):
    table = Second(ROAD, amy={"zone": "s1", "xp": xp, "hands": [], "reserve": ["rice"]}, rules=rules)
    return table.play("learn free_melee, learn medic")


def test_ultrared_gives_the_other_orange_skill_at_once():
    assert amy_at(59).play("eat rice")["amy"].free_actions == {"free_move": 1, "free_melee": 1}
    table = amy_at(59, ultrared=True).play("eat rice")
    assert (table["amy"].level, table["amy"].free_actions["free_ranged"]) == ("red", 1)
    assert "free_ranged" not in amy_at(58, ultrared=True).play("eat rice")["amy"].skills


def test_ultrared_gives_the_rest_of_the_card_and_then_any_skill():
    assert amy_at(83, ultrared=True).play("eat rice").options("learn") == {"extra_die_combat", "roll_bonus_combat"}
    table = amy_at(145, ultrared=True).play("learn extra_die_combat")
    assert "roll_bonus_combat" in table["amy"].skills
    assert table.play("eat rice").options("learn") > {"sniper", "jump"} and not table.allows("learn medic")
