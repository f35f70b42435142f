"""The switches in which the second edition differs from the first."""

import pytest
from support.second_table import Second, car, dark
from support.table import OPEN_SHOP, RING, ROAD, SHUT_SHOP, at, do, grid, trigger

HOUSE = dark(
    grid("attic hall porch s1 s2", rooms="attic hall porch", openings="attic-hall hall-porch", closed="porch-s1"),
    "attic porch",
)
DEALT = {"zone": "s1"}


def cards(survivor):
    return sorted([*survivor.hands, *survivor.reserve])


def deal(table, items):
    for item in items.split():
        if table.asks == "equipment":  # The last cards can be alike, and so need no answer.
            table.play(f"draw {item}")
    return table


def test_all_six_starting_cards_go_round_and_the_axe_begins():
    table = Second(ROAD, ann=DEALT, bob=DEALT, cat=DEALT)
    assert table.odds == pytest.approx(
        {"draw baseball_bat": 1 / 6, "draw crowbar": 1 / 6, "draw fire_axe": 1 / 6, "draw pistol": 1 / 2}
    )
    deal(table, "pistol pistol crowbar baseball_bat fire_axe pistol")
    assert [cards(table[name]) for name in ("ann", "bob", "cat")] == [
        ["baseball_bat", "pistol"], ["fire_axe", "pistol"], ["crowbar", "pistol"],
    ]  # fmt: skip
    assert (table.asks, sum(table.deck.values())) == (("action", 1, "bob"), 45)
    assert table.play("pass, pass, pass").asks == ("action", 2, "cat")


def test_the_axe_that_is_dealt_decides_and_not_one_brought_along():
    table = Second(ROAD, ann=at("s1", "fire_axe"), bob=DEALT, starting_cards=["fire_axe"])
    assert table.asks == ("action", 1, "bob")


def test_a_seventh_survivor_gets_no_pan():
    team = {name: DEALT | {"player": 0} for name in ("ann", "bob", "cat", "dan", "eve", "amy", "ned")}
    table = Second(ROAD, options={"chance": "auto", "seed": 1}, **team)
    assert [len(cards(table[name])) for name in team] == [1] * 6 + [0]


def test_a_starting_card_leaves_the_game_and_its_twin_from_the_deck_does_not():
    table = Second(OPEN_SHOP, ann={"zone": "shop"}, bob=at("shop"), starting_cards=["pistol"], deck={"pistol": 1})
    table.play("search, trade bob, give pistol, give pistol")
    table.edit({"kind": "take", "survivor": "bob", "item": "pistol"})
    assert (cards(table["bob"]), table.discards) == (["pistol"], {})
    table.edit({"kind": "take", "survivor": "bob", "item": "pistol"})
    assert table.discards == {"pistol": 1}


@pytest.mark.parametrize(("item", "action"), [("water", "eat water"), ("molotov", "shoot s2 molotov")])
def test_a_starting_card_that_is_used_up_leaves_the_game(item, action):
    table = Second(ROAD, ann={"zone": "s1"}, zombies={"s2": "1W"}, starting_cards=[item]).play(action)
    assert (cards(table["ann"]), table.discards) == ([], {})


def test_only_dark_rooms_draw_and_a_rush_comes_before_the_next_card():
    table = Second(HOUSE, ann=at("s1", "crowbar")).play("open porch, card 6")
    assert (table.zombies, table.asks) == ({"hall": "2W"}, "zombie_card")
    table.play("card 9")
    assert (table.zombies, table.asks) == ({"hall": "2W", "porch": "1F"}, ("action", 0, "ann"))


def test_a_survivor_keeps_a_building_from_drawing_and_a_companion_does_not():
    assert Second(HOUSE, ann=at("s1", "crowbar"), bob=at("hall")).play("open porch").asks == ("action", 0, "ann")
    table = Second(HOUSE, ann=at("s1", "crowbar"), companions=[{"name": "amy", "zone": "hall"}])
    assert table.play("open porch").asks == "zombie_card"


def test_misses_hit_friends_for_the_weapons_damage_and_never_the_shooter():
    table = Second(ROAD, ann=at("s1", "shotgun"), bob=at("s1"), cat=at("s1"), zombies={"s1": "2W"})
    table.play("shoot s1 shotgun, hits 1")
    assert (table.zombies, table.options()) == ({"s1": "1W"}, {"hit bob", "hit cat"})
    assert [table.play("hit cat")["cat"].wounds, table["bob"].wounds, table["ann"].wounds] == [2, 0, 0]


@pytest.mark.parametrize("zombies", ["1W", "1*patient_0"])
def test_spare_hits_hurt_nobody(zombies):
    table = Second(ROAD, ann=at("s1", "shotgun"), bob=at("s2"), zombies={"s2": zombies})
    assert table.play("shoot s2 shotgun, hits 2")["bob"].wounds == 0


def test_friendly_fire_uses_the_dice_that_stand():
    table = Second(ROAD, ann=at("s1", "sub_mg", "plenty_of_bullets"), bob=at("s2"), zombies={"s2": "3W"})
    assert table.play("shoot s2 sub_mg, hits 0, reroll, hits 2")["bob"].wounds == 1


@pytest.mark.parametrize(
    ("ann", "bob", "attack"),
    [
        (at("s2", "kukri"), "", "melee kukri"),
        (at("s1", "sniper_rifle"), "", "shoot s2 sniper_rifle"),
        (at("s1", "pistol", skills="sniper"), "", "shoot s2 pistol"),
        (at("s1", "pistol", skills="steady_hand"), "", "shoot s2 pistol"),
        (at("s2", "pistol", skills="point_blank"), "", "shoot s2 pistol"),
        (at("s1", "pistol"), "low_profile", "shoot s2 pistol"),
    ],
)
def test_who_has_no_friendly_fire(ann, bob, attack):
    table = Second(ROAD, ann=ann, bob=at("s2", skills=bob), zombies={"s2": "1W"})
    assert table.play(f"{attack}, hits 0")["bob"].wounds == 0


def test_shots_clear_brutes_then_walkers_then_runners():
    table = Second(ROAD, ann=at("s1", "shotgun pistol"), zombies={"s2": "2W 1R 1F"})
    assert table.play("shoot s2 pistol, hits 1").zombies == {"s2": "2W 1R 1F"}
    assert table.play("shoot s2 shotgun, hits 2").zombies == {"s2": "1W 1R"}


def test_a_sniper_chooses():
    table = Second(ROAD, ann=at("s1", "pistol", skills="sniper"), zombies={"s2": "1W 1R 1F"})
    assert table.play("shoot s2 pistol, hits 1").options() == {"hit walker", "hit runner"}


def test_zombies_with_no_open_way_to_the_noise_stay():
    assert Second(SHUT_SHOP, ann=at("s1"), zombies={"store": "1W"}).play("pass").zombies == {"store": "1W"}


def test_shut_out_zombies_do_not_fall_back_on_a_quieter_survivor():
    layout = grid("shop nw ne", ". . se", rooms="shop", closed="shop-nw")
    assert Second(layout, ann=at("se"), zombies={"nw": "1W"}, noise={"shop": 2}).play("pass").zombies == {"nw": "1W"}
    assert Second(layout, ann=at("se"), zombies={"nw": "1W"}, noise={"shop": 1}).play("pass").zombies == {"ne": "1W"}


def test_a_split_adds_nothing_and_the_players_place_each_types_odd_figure():
    table = Second(RING, ann=at("se"), zombies={"nw": "3W 1F"}).play("pass")
    assert table.options() == {"steer n", "steer w"}
    assert table.play("steer n, steer w").zombies == {"n": "2W", "w": "1W 1F"}


def test_an_even_split_asks_nothing():
    assert Second(RING, ann=at("se"), zombies={"nw": "4W"}).play("pass").zombies == {"n": "2W", "w": "2W"}


def test_odd_figures_go_different_ways():
    cross = grid("nw n ne", "w c e", "sw s se")
    table = Second(cross, ann=at("nw"), bob=at("se"), zombies={"c": "6W"}).play("pass, pass, steer n")
    assert table.options("steer") == {"w", "e", "s"}
    assert table.play("steer s").zombies == {"n": "2W", "w": "1W", "e": "1W", "s": "2W"}


def test_slippery_goes_through_zombies():
    def moves(skills):
        return Second(ROAD, ann=at("s1", skills=skills), zombies={"s2": "1W"}).options("move")

    assert (moves("sprint"), moves("sprint slippery")) == ({"s2"}, {"s2", "s3", "s4"})


@pytest.mark.parametrize(
    ("reserve", "skills"),
    [("flashlight", ""), ("flashlight flashlight", ""), ("", "search_2_cards"), ("flashlight", "search_2_cards")],
)
def test_a_search_gives_two_cards_at_most(reserve, skills):
    table = Second(OPEN_SHOP, ann=at("shop", "", reserve, skills), deck={"rice": 5}).play("search")
    assert cards(table["ann"]).count("rice") == 2


def test_aaahh_stops_a_search():
    table = Second(OPEN_SHOP, ann=at("shop", "", "flashlight")).play("search, draw aaahh")
    assert (table.zombies, table.asks, table.discards) == ({"shop": "1W"}, ("action", 0, "ann"), {"aaahh": 1})


def test_a_flashlight_finds_a_second_weapon_in_a_police_car():
    table = Second(ROAD, ann=at("s1", "", "flashlight"), cars=[car("s1", "police")])
    table.play("search car, draw rice, draw kukri, draw water, draw katana")
    assert (cards(table["ann"]), table.discards) == (["flashlight", "katana", "kukri"], {"rice": 1, "water": 1})
    assert table.play("pass, search car, draw aaahh").zombies == {"s1": "1W"}


def test_odins_second_die_adds_up():
    table = Second(ROAD, odin={"zone": "s1", "xp": 43, "hands": ["crowbar"]}, zombies={"s1": "1W"})
    assert table.play("learn free_move, learn extra_die_melee, melee crowbar").dice == "3 at 4+"


def test_a_shot_needs_no_zombie():
    table = Second(ROAD, ann=at("s1", "pistol molotov"))
    assert table.options("shoot") == {"s1 pistol", "s2 pistol", "s2 molotov"}
    assert (table.play("shoot s2 molotov").noise, table.discards) == ({"s1": 1}, {"molotov": 1})


def test_a_medic_heals_the_zone_in_the_end_phase_for_experience():
    table = Second(
        ROAD, ann=at("s1", skills="medic", xp=5), bob=at("s1"), cat=at("s6"), zombies={"s1": "3W", "s6": "1W"}
    )
    assert "end phase" in table.refusal("heal bob")
    table.play("pass, pass, pass, wound ann, wound bob, wound bob")
    assert [table[name].wounds for name in ("ann", "bob", "cat")] == [0, 1, 1]
    assert (table["ann"].xp, table["ann"].level) == (7, "yellow")


def test_a_medic_chooses_a_skill_in_the_end_phase_and_heals_only_once():
    table = Second(ROAD, amy=at("s1", skills="medic", xp=18), zombies={"s1": "2W"}).play("pass")
    assert table.asks == ("skill", 0, "amy")
    assert (table.play("learn free_melee")["amy"].wounds, table.view["round"]) == (1, 2)


def test_tough_ignores_the_first_wound_of_each_attack_step():
    assert Second(ROAD, ann=at("s1", skills="tough"), zombies={"s1": "1W 1R"}).play("pass")["ann"].wounds == 1


def test_tough_ignores_the_first_wound_of_each_friendly_fire():
    table = Second(ROAD, ann=at("s1", "shotgun"), bob=at("s2", skills="tough"))
    assert table.play("shoot s2 shotgun, hits 1, shoot s2 shotgun, hits 1")["bob"].wounds == 2


def test_hoard_gives_two_slots():
    assert Second(ROAD, ann=at("s1", skills="hoard"))["ann"].reserve_size == 5


def test_a_dice_skill_that_is_taken_away_adds_no_die():
    loss = trigger(do("setup"), do("set_skill", survivor="ann", skill="extra_die_melee", has=False))
    ann = at("s1", "crowbar", skills="extra_die_melee extra_die_combat")
    assert Second(ROAD, ann=ann, zombies={"s1": "5W"}, triggers=[loss]).play("melee crowbar").dice == "2 at 4+"


def test_a_starting_card_that_changes_hands_on_the_floor_still_leaves_the_game():
    table = Second(ROAD, ann=DEALT, bob=DEALT, lying=[{"zone": "s2", "items": ["crowbar"]}])
    table.play("draw crowbar, draw pistol, draw fire_axe, draw pistol, draw baseball_bat, hold crowbar fire_axe")
    table.play("drop crowbar, pass, pickup crowbar, hold crowbar pistol").edit(do("take", item="crowbar"))
    assert (table.discards, table.deck["crowbar"]) == ({}, 1)
