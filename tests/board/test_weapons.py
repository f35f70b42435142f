"""Which attacks are legal, and what dice they roll."""

import pytest
from support.table import OPEN_SHOP, ROAD, SHUT_SHOP, Table, at

EVERYWHERE = dict.fromkeys(["s1", "s2", "s3", "s4", "s5", "s6"], "9W")


def armed(hands, reserve="", skills="", zombies=EVERYWHERE, **keys):
    return Table(ROAD, ann=at("s1", hands, reserve, skills), zombies=zombies, supply={"walker": 60}, **keys)


@pytest.mark.parametrize(
    ("action", "dice", "kills_fatty", "loud"),
    [
        ("melee baseball_bat", "1 at 3+", False, False),
        ("melee chainsaw", "5 at 5+", True, True),
        ("melee crowbar", "1 at 4+", False, False),
        ("melee fire_axe", "1 at 4+", True, False),
        ("melee katana", "2 at 4+", False, False),
        ("melee machete", "1 at 4+", True, False),
        ("melee pan", "1 at 6+", False, False),
        ("melee mas_shotgun", "1 at 3+", True, False),
        ("shoot s2 pistol", "1 at 4+", False, True),
        ("shoot s2 rifle", "1 at 3+", False, True),
        ("shoot s2 sniper_rifle", "1 at 3+", False, True),
        ("shoot s2 sawed_off", "2 at 3+", False, True),
        ("shoot s2 shotgun", "2 at 4+", True, True),
        ("shoot s2 sub_mg", "3 at 5+", False, True),
        ("shoot s2 evil_twins", "2 at 4+", False, True),
        ("shoot s2 mas_shotgun", "2 at 3+", True, True),
    ],
)
def test_each_weapon_plays_as_its_card(action, dice, kills_fatty, loud):
    table = armed(action.split()[-1], zombies={"s1": "1F", "s2": "1F"}).play(action)
    assert (table.asks, table.dice) == ("roll", dice)
    table.play("hits 1")
    assert (table["ann"].xp, table.noise) == (kills_fatty, {"s1": 1} if loud else {})


@pytest.mark.parametrize(
    ("gun", "skills", "zones"),
    [
        *[(gun, "", "s1 s2") for gun in ("pistol", "sawed_off", "shotgun", "sub_mg", "evil_twins", "mas_shotgun")],
        ("rifle", "", "s2 s3 s4"),
        ("sniper_rifle", "", "s2 s3 s4"),
        ("molotov", "", "s1 s2"),
        ("rifle", "extra_range", "s2 s3 s4 s5"),
        ("molotov", "extra_range", "s1 s2 s3"),
        ("katana", "extra_range", ""),
    ],
)
def test_range(gun, skills, zones):
    assert armed(gun, skills=skills).options("shoot") == {f"{zone} {gun}" for zone in zones.split()}


def test_an_attack_needs_a_weapon_in_hand_and_a_zombie_in_sight():
    assert not {"melee katana", "shoot s2 pistol"} & armed("", "katana pistol").options()
    assert not {"melee katana", "shoot s2 pistol"} & armed("katana pistol", zombies={}).options()
    assert not Table(SHUT_SHOP, ann=at("s1", "pistol"), zombies={"shop": "1W"}).allows("shoot shop pistol")


@pytest.mark.parametrize(("sight", "legal"), [("adjacent", False), ("street", True)])
def test_shooting_down_the_street_from_a_doorway(sight, legal):
    table = Table(OPEN_SHOP, ann=at("shop", "rifle"), zombies={"s3": "1W"}, rules={"sight_from_rooms": sight})
    assert table.allows("shoot s3 rifle") == legal


@pytest.mark.parametrize(
    ("hands", "skills", "action", "under_any", "under_dual"),
    [
        ("pistol pistol", "", "shoot s2 both", True, True),
        ("machete machete", "", "melee both", True, True),
        ("pistol sub_mg", "ambidextrous", "shoot s2 both", True, False),
        ("katana katana", "", "melee both", True, False),
        ("katana katana", "swordmaster", "melee both", True, True),
        ("katana katana", "gunslinger", "melee both", True, False),
        ("katana katana", "ambidextrous", "melee both", True, True),
        ("rifle rifle", "gunslinger", "shoot s2 both", True, True),
        ("rifle rifle", "swordmaster", "shoot s2 both", True, False),
        ("mas_shotgun katana", "", "melee both", True, False),
        ("pistol katana", "", "melee both", False, False),
        ("pistol katana", "", "shoot s1 both", False, False),
        ("pistol rifle", "", "shoot s1 both", False, False),
        ("pistol rifle", "", "shoot s3 both", False, False),
        ("pistol molotov", "", "shoot s2 both", False, False),
        ("molotov molotov", "ambidextrous", "shoot s2 both", False, False),
        ("pistol", "", "shoot s2 both", False, False),
    ],
)
def test_which_weapons_pair(hands, skills, action, under_any, under_dual):
    legal = [armed(hands, skills=skills, rules={"paired_weapons": rule}).allows(action) for rule in ("any", "dual")]
    assert legal == [under_any, under_dual]


def test_twins_are_one_roll_one_action_and_one_noise():
    table = armed("sub_mg sub_mg").play("shoot s2 both")
    assert table.dice == "6 at 5+"
    assert (table.play("hits 0").noise, table["ann"].actions_left) == ({"s1": 1}, 2)


@pytest.mark.parametrize(
    ("hands", "first", "second"), [("shotgun sub_mg", "3 at 5+", "2 at 4+"), ("sub_mg pistol", "1 at 4+", "3 at 5+")]
)
def test_unlike_weapons_roll_by_damage_then_name_before_any_hit_lands(hands, first, second):
    table = armed(hands).play("shoot s2 both")
    assert table.dice == first
    assert (table.play("hits 1").dice, table.zombies["s2"]) == (second, "9W")
    assert table.play("hits 2").zombies["s2"] == "6W"


@pytest.mark.parametrize(
    ("skills", "melee", "ranged"),
    [
        ("extra_die_melee", "4 at 4+", "2 at 4+"),
        ("extra_die_ranged", "2 at 4+", "4 at 4+"),
        ("extra_die_combat extra_die_melee", "6 at 4+", "4 at 4+"),
        ("extra_die_combat extra_die_combat", "4 at 4+", "4 at 4+"),
        ("roll_bonus_melee", "2 at 3+", "2 at 4+"),
        ("roll_bonus_ranged", "2 at 4+", "2 at 3+"),
        ("roll_bonus_combat roll_bonus_ranged", "2 at 3+", "2 at 2+"),
    ],
)
def test_skills_that_change_the_dice_of_a_pair(skills, melee, ranged):
    assert armed("machete machete", skills=skills).play("melee both").dice == melee
    assert armed("pistol pistol", skills=skills).play("shoot s2 both").dice == ranged


def test_a_one_always_misses():
    assert armed("rifle", skills="roll_bonus_combat roll_bonus_ranged").play("shoot s2 rifle").dice == "1 at 2+"


@pytest.mark.parametrize(
    ("skill", "kills"), [("extra_damage_melee", {"s2": "1F"}), ("extra_damage_ranged", {"s1": "1F"})]
)
def test_extra_damage_is_for_one_kind_of_attack(skill, kills):
    table = armed("pan pistol", skills=skill, zombies={"s1": "1F", "s2": "1F"})
    assert table.play("melee pan, hits 1, shoot s2 pistol, hits 1").zombies == kills


@pytest.mark.parametrize(
    ("skills", "left"),
    [("free_melee", 2), ("free_ranged", 2), ("free_combat", 2), ("free_combat free_melee", 3), ("free_melee " * 2, 2)],
)
def test_the_narrowest_free_attack_is_spent_first(skills, left):
    table = armed("pan pistol", skills=skills).play("melee pan, hits 0, shoot s2 pistol, hits 0")
    assert table["ann"].actions_left == left


@pytest.mark.parametrize(
    ("hands", "reserve", "skills", "action", "rerolls"),
    [
        ("pistol", "light_ammo", "", "shoot s2 pistol", 1),
        ("sniper_rifle", "light_ammo light_ammo", "", "shoot s2 sniper_rifle", 2),
        ("sub_mg", "light_ammo heavy_ammo", "", "shoot s2 sub_mg", 0),
        ("shotgun", "light_ammo heavy_ammo", "", "shoot s2 shotgun", 1),
        ("mas_shotgun", "heavy_ammo", "", "melee mas_shotgun", 0),
        ("pan", "", "lucky reroll_per_turn", "melee pan", 2),
        ("rifle", "light_ammo", "lucky lucky reroll_per_turn", "shoot s2 rifle", 3),
    ],
)
def test_sources_of_rerolls_add_up(hands, reserve, skills, action, rerolls):
    table = armed(hands, reserve, skills).play(f"{action}, hits 0")
    for _ in range(rerolls):
        assert table.asks == ("reroll", 0, "ann")
        table.play("reroll, hits 0")
    assert table.asks == ("action", 0, "ann")


def test_ammo_must_suit_both_guns_and_rerolls_both():
    mixed = armed("pistol shotgun", "light_ammo heavy_ammo").play("shoot s2 both, hits 0, hits 0")
    assert mixed.asks[0] == "action"
    table = armed("pistol rifle", "light_ammo").play("shoot s2 both, hits 1, hits 0, reroll, hits 0, hits 0")
    assert (table.asks[0], table.zombies["s2"]) == ("action", "9W")


def test_no_reroll_is_offered_for_a_perfect_roll_and_done_keeps_the_dice():
    table = armed("katana", skills="lucky").play("melee katana, hits 2, melee katana, hits 1, done")
    assert table.zombies["s1"] == "6W"


def test_the_reroll_of_the_turn_is_spent_last_and_only_once():
    table = armed("pan", skills="lucky reroll_per_turn extra_action")
    table.play("melee pan, hits 0, reroll, hits 0, done")
    table.play("melee pan, hits 0, reroll, hits 0, reroll, hits 0")
    assert table.play("melee pan, hits 0, reroll, hits 0").asks[0] == "action"


def test_a_reload_costs_an_ordinary_action_and_fills_both_hands():
    table = armed("sawed_off mas_shotgun", skills="free_combat free_combat")
    assert not table.allows("reload")
    table.play("shoot s2 both, hits 0, hits 0")
    assert (table.options("shoot"), table.options("melee")) == (set(), {"mas_shotgun"})
    assert table.play("reload").allows("shoot s2 both")
    assert table["ann"].actions_left == 2


def test_twin_sawed_offs_may_fire_one_at_a_time():
    table = armed("sawed_off sawed_off").play("shoot s2 sawed_off, hits 0")
    assert not table.allows("shoot s2 both")
    assert table.play("shoot s2 sawed_off, hits 0").options("shoot") == set()


def test_the_end_phase_reloads():
    table = armed("sawed_off", zombies={"s2": "1W"}).play("shoot s2 sawed_off, hits 0, pass")
    assert table.allows("shoot s1 sawed_off")


def test_a_trick_shot_aims_the_second_gun_before_the_dice():
    table = armed("pistol rifle", skills="trick_shot").play("shoot s2 both")
    assert (table.asks, table.options("aim")) == (("aim", 0, "ann"), {"s2", "s3", "s4"})
    assert table.play("aim s4, hits 1, hits 1").zombies == EVERYWHERE | {"s2": "8W", "s4": "8W"}


def test_trick_shot_twins_roll_apart_even_at_one_zone():
    assert armed("sub_mg sub_mg", skills="trick_shot", zombies={"s2": "1W"}).play("shoot s2 both").dice == "3 at 5+"


def test_a_ninja_shoots_in_silence_but_may_make_noise_on_purpose():
    table = armed("shotgun", skills="ninja").play("shoot s2 shotgun, hits 0")
    assert table.noise == {}
    assert table.play("noise").noise == {"s1": 1}
