"""A user's own weapons, items, survivors, zombie cards and tiles, in play."""

import pytest
from support.table import OPEN_SHOP, ROAD, SHUT_SHOP, Table, at

import zombicide as z


def with_items(layout, items, **keys):
    return Table(layout, content={"items": items}, **keys)


def test_a_blade_that_kills_the_abomination_loudly():
    saw = {"saw": {"melee": {"dice": 3, "accuracy": 5, "damage": 3, "loud": True}}}
    table = with_items(ROAD, saw, ann=at("s1", "saw"), zombies={"s1": "1A"}).play("melee saw")
    assert table.dice == "3 at 5+"
    assert (table.play("hits 1").zombies, table.noise, table["ann"].xp) == ({}, {"s1": 1}, 5)


def test_a_quiet_gun_with_a_minimum_range_that_picks_targets_and_reloads():
    bow = {"bow": {"ranged": {"range": [2, 3], "dice": 1, "reloads": True, "picks_targets": True}}}
    table = with_items(ROAD, bow, ann=at("s1", "bow"), zombies={"s2": "1W", "s3": "1W 1R", "s5": "1W"})
    assert table.options("shoot") == {"s3 bow"}
    table.play("shoot s3 bow, hits 1, hit runner")
    assert (table.zombies["s3"], table.noise, table.options("shoot")) == ("1W", {}, set())
    assert table.play("reload").allows("shoot s3 bow")


def test_the_dual_mark_pairs_a_weapon_under_the_rulebook():
    for dual in (False, True):
        claw = {"claw": {"melee": {"dice": 2}, "dual": dual}}
        table = with_items(ROAD, claw, ann=at("s1", "claw claw"), zombies={"s1": "1W"}, rules="rulebook")
        assert table.allows("melee both") == dual


def test_a_door_tool_that_is_no_weapon_is_taken_in_hand():
    table = with_items(SHUT_SHOP, {"pick": {"opens_doors": "quiet"}}, ann=at("s1", reserve="pick"), cards=[1])
    assert not table.allows("open shop")
    assert (table.play("reorganize, open shop").noise, table.view["round"]) == ({}, 1)


def test_armor_blocks_a_wound():
    table = with_items(ROAD, {"vest": {"blocks_wound": True}}, ann=at("s1", reserve="vest"), zombies={"s1": "1W"})
    assert (table.play("pass, block vest")["ann"].wounds, table.discards) == (0, {"vest": 1})


def test_a_lamp_draws_more_cards():
    table = with_items(OPEN_SHOP, {"lamp": {"extra_draws": 2}}, ann=at("shop", reserve="lamp"), deck={"rice": 5})
    assert table.play("search").deck == {"rice": 2}


def test_ammunition_rerolls_only_the_guns_that_it_lists():
    keys = {"ann": at("s1", "sub_mg pistol", "belt"), "zombies": {"s2": "1W"}}
    table = with_items(ROAD, {"belt": {"rerolls": ["sub_mg"]}}, **keys)
    assert table.play("shoot s2 pistol, hits 0").asks == ("action", 0, "ann")
    assert table.play("shoot s2 sub_mg, hits 0").asks == ("reroll", 0, "ann")


def test_a_bomb_is_combined_and_kills_everything():
    bomb = {"bomb": {"made_of": ["rice", "gasoline"], "ranged": {"range": [1, 2], "kills_all": True}}}
    table = with_items(ROAD, bomb, ann=at("s1", reserve="rice gasoline"), zombies={"s3": "2W 1A"})
    assert table.play("combine bomb").discards == {"gasoline": 1, "rice": 1}
    assert (table.play("shoot s3 bomb").zombies, table["ann"].hands, table["ann"].xp) == ({}, [], 7)


def test_an_item_that_keeps_its_parts_gives_them_up_when_it_is_lost():
    spear = {"spear": {"made_of": ["machete", "baseball_bat"], "keeps_parts": True, "melee": {"dice": 2}}}
    table = with_items(ROAD, spear, ann=at("s1", "machete baseball_bat"), zombies={"s1": "1W"})
    assert table.play("combine spear").discards == {}
    assert table.play("pass").discards == {"baseball_bat": 1, "machete": 1}


def test_an_item_can_stay_out_of_the_discards():
    keys = {"ann": at("s1", reserve="relic"), "zombies": {"s1": "1W"}}
    table = with_items(ROAD, {"relic": {"joins_discards": False}}, **keys).play("pass")
    assert (table["ann"].reserve, table.discards) == (["wounded"], {})


def test_a_pimpmobile_weapon():
    flail = {"flail": {"melee": {"dice": 2}, "pimpmobile": True}}
    table = with_items(ROAD, flail, ann=at("s1"), cars=[{"name": "limo", "kind": "pimpmobile", "zone": "s1"}])
    assert set(table.play("search limo").odds) == {"draw evil_twins", "draw flail", "draw mas_shotgun"}


def test_an_ambush_card_joins_the_standard_deck():
    table = with_items(OPEN_SHOP, {"creak": {"ambush": True, "deck": 13}}, ann=at("shop")).play("search")
    assert table.odds["draw creak"] == 13 / 65
    assert table.play("draw creak").zombies == {"shop": "1W"}


def test_a_standard_weapon_is_redefined_whole():
    pistol = {"pistol": {"ranged": {"range": [0, 2], "dice": 2, "accuracy": 3}}}
    table = with_items(ROAD, pistol, ann=at("s1", "pistol"), zombies={"s3": "1W"}).play("shoot s3 pistol")
    assert (table.dice, table.noise, "pistol" in table.deck) == ("2 at 3+", {}, False)


def test_a_survivor_climbs_their_own_skill_tree():
    tree = {"blue": ["starts_with_katana", "slippery"], "yellow": "free_move", "orange": ["tough", "lucky"]}
    content = {"survivors": {"eve": tree | {"red": ["ninja"]}}}
    objectives = [{"zone": "s1", "xp": xp} for xp in (7, 12, 25)]
    table = Table(ROAD, eve={"zone": "s1"}, content=content, objectives=objectives, starting_cards=[])
    assert table["eve"].hands == ["katana", "pan"]
    assert (table.play("objective")["eve"].actions_left, table["eve"].free_actions) == (2, {"free_move": 1})
    assert table.play("objective").options("learn") == {"tough", "lucky"}
    assert {"tough", "ninja"} < set(table.play("learn tough, objective")["eve"].skills)


def test_zombie_cards_place_mixed_lines_activate_and_use_manholes():
    cards = {
        "43": {"yellow": {"walker": 1, "runner": 1, "fatty": 1}},
        "44": {"yellow": {"activate": "abomination"}},
        "45": {"yellow": {"runner": 2}, "manhole": True},
        "46": {"blue": {"walker": 5}},
    }

    def after(card):
        keys = {"content": {"zombie_cards": cards}, "manholes": [{"zone": "s2"}], "zombies": {"s5": "1A"}}
        return Table(ROAD, ann=at("s1", xp=7), spawns="s6", **keys).play(f"pass, card {card}").zombies

    assert after(43) == {"s4": "1A", "s6": "3W 1R 1F"}
    assert after(44) == {"s3": "1A"}
    assert after(45) == {"s2": "2R", "s4": "1A"}
    assert after(46) == {"s4": "1A"}


def test_a_tile_from_a_file_beside_the_mission_joins_a_standard_building(tmp_path):
    (tmp_path / "shed.toml").write_text("""
        [tiles.shed]
        streets = ["N"]
        manhole = "N"
        rooms.A = [[0, 30, 100, 100]]
        gaps = [{ side = "S", room = "A", span = [45, 55] }]
    """)
    (tmp_path / "yard.toml").write_text("""
        include = ["shed.toml"]
        survivors = [{ name = "ann", zone = "b1", hands = ["crowbar"] }]
        doors = [{ between = ["b1", "shed.A"] }]
        decks.zombie = [2]
        board.tiles = "shed\\n5C"
    """)
    game = z.Game(tmp_path / "yard.toml")
    game.apply("open shed.A")
    assert [name for name, zone in game.view().zones.items() if zone.zombies["walker"]] == ["shed.A", "5C.A", "5C.B"]


def test_a_yellow_hoard_makes_room_beside_listed_skills():
    def packrat(xp):
        survivor = {"name": "rat", "zone": "s1", "xp": xp, "skills": [], "hands": ["pan"] * 2, "reserve": ["water"] * 4}
        content = {"survivors": {"rat": {"yellow": "hoard"}}}
        return z.Mission.from_dict({"board": {"grid": "s1 s2"}, "survivors": [survivor], "content": content})

    assert z.Game(packrat(7)).view().survivors["rat"].reserve == ("water",) * 4
    with pytest.raises(z.MissionError, match="4 with the skill hoard"):
        packrat(6)
