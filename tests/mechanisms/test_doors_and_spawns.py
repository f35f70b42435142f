"""Locks, links, buildings that draw nothing, and spawn zones that start and stop."""

from support.table import OPEN_SHOP, ROAD, SHUT_SHOP, Table, at, grid

import zombicide as z

ARCADE = grid("north . far", "s1 s2 s3", "south . .", rooms="north south far")
NEUTRALIZE = [{"kind": "neutralize_spawns"}]


def keys_at(zone, *colors, **keys):
    return [{"zone": zone, "xp": 0, "color": color} | keys for color in colors]


def door(*between, **keys):
    return {"between": list(between)} | keys


def opened(table):
    return [each["open"] for each in table.view["doors"]]


def test_a_locked_door_waits_for_any_one_objective_of_its_color_and_then_for_a_tool():
    keys = {"doors": [door("shop", "s1", locked_by="blue")], "objectives": keys_at("s1", "red", "blue", "blue")}
    table = Table(SHUT_SHOP, ann=at("s1"), bob=at("s1", "crowbar"), cards=[1], **keys).play("objective")
    assert table.game.why_not("open shop").code == z.Refusal.DOOR_IS_LOCKED
    assert "door_unlocked" in [event.kind for event in table.game.apply("objective")]
    assert table.view["doors"] == [{"between": ["shop", "s1"], "open": False, "locked": False}]
    assert table.game.why_not("open shop").code == z.Refusal.NO_DOOR_TOOL
    assert opened(table.play("pass, open shop")) == [True]


def test_a_face_down_key_works_where_it_is_found():
    tokens = keys_at("s1", "red", face_down=True) + keys_at("s3", "blue", face_down=True)
    keys = {"ann": at("s1", "crowbar"), "doors": [door("shop", "s1", locked_by="blue")], "objectives": tokens}
    assert not Table(SHUT_SHOP, **keys).play("objective, reveal 1").allows("open shop")
    assert Table(SHUT_SHOP, **keys).play("objective, reveal 2").allows("open shop")


def test_linked_doors_open_together_with_one_noise_and_their_rooms_draw_in_board_order():
    doors = [door("south", "s1", link="a"), door("north", "s1"), door("far", "s3", link="a")]
    table = Table(ARCADE, ann=at("s1", "fire_axe"), doors=doors).play("open south")
    assert (opened(table), table.noise, table["ann"].actions_left) == ([True, False, True], {"s1": 1}, 2)
    assert table.play("card 2, card 4").zombies == {"far": "1W", "south": "2W"}


def test_a_link_opens_a_locked_door_but_does_not_unlock_it():
    doors = [door("south", "s1", link="a"), door("north", "s1", link="a", locked_by="blue")]
    ann = at("s1", "crowbar", skills="lock_it_down")
    table = Table(ARCADE, ann=ann, doors=doors, objectives=keys_at("s3", "blue"), cards=[1])
    assert not table.allows("open north")
    assert opened(table.play("open south")) == [True, True]
    assert table.play("close north").game.why_not("open north").code == z.Refusal.DOOR_IS_LOCKED


def test_linked_doors_close_one_at_a_time_and_reopen_without_cards():
    doors = [door("south", "s1", link="a"), door("north", "s1", link="a")]
    table = Table(ARCADE, ann=at("s1", "crowbar", skills="lock_it_down"), doors=doors, cards=[2])
    assert opened(table.play("open south, close north")) == [True, False]
    assert "zombie_card_drawn" not in [event.kind for event in table.game.apply("open north")]
    assert opened(table) == [True, True]


def test_one_explored_room_stands_for_its_building():
    table = Table(SHUT_SHOP, ann=at("s1", "crowbar"), explored=["store"], zombies={"shop": "1W"}).play("open shop")
    assert (table.asks, table.zombies) == (("action", 0, "ann"), {"shop": "1W"})


def test_a_building_with_zombies_in_it_still_draws_unless_it_is_explored():
    assert Table(SHUT_SHOP, ann=at("s1", "crowbar"), zombies={"shop": "1W"}).play("open shop").asks == "zombie_card"


def test_an_objective_starts_a_spawn_zone():
    table = Table(ROAD, ann=at("s1"), cards=[2], objectives=keys_at("s1", "red", "green"))
    table.vary(spawns=[{"zone": "s6", "started_by": "green"}])
    assert (table.play("objective, pass").zombies, table.view["spawns"]) == ({}, [{"zone": "s6", "active": False}])
    assert "spawn_started" in [event.kind for event in table.game.apply("objective")]
    assert table.play("pass").zombies == {"s6": "1W"}


def test_an_indoor_spawn_zone_fills_its_room_behind_a_closed_door():
    table = Table(SHUT_SHOP, ann=at("s3"), spawns="store", cards=[2])
    assert table.play("pass, pass, pass").zombies == {"store": "1W", "shop": "2W"}


def test_neutralizing_costs_an_action_and_stops_that_zone_alone():
    table = Table(ROAD, ann=at("s1"), spawns="s1 s6", cards=[2], goals=NEUTRALIZE).play("neutralize")
    assert (table["ann"].actions_left, table.allows("neutralize"), table.result) == (2, False, None)
    assert table.play("pass").zombies == {"s6": "1W"}


def test_neutralizing_needs_a_clear_spawn_zone_and_the_goal():
    table = Table(OPEN_SHOP, ann=at("s1", "pan"), spawns="shop", zombies={"shop": "1W"}, goals=NEUTRALIZE)
    assert table.game.why_not("neutralize").code == z.Refusal.NO_SPAWN
    assert table.play("move shop").game.why_not("neutralize").code == z.Refusal.ZOMBIES_HERE
    assert table.play("melee pan, hits 1, neutralize").result == "won"
    assert not Table(ROAD, ann=at("s1"), spawns="s1").allows("neutralize")


def test_a_zone_listed_twice_is_neutralized_twice():
    table = Table(ROAD, ann=at("s1"), spawns="s1 s1", goals=NEUTRALIZE)
    assert (table.play("neutralize").result, table.play("neutralize").result) == (None, "won")


def test_a_spawn_zone_that_has_not_started_neither_can_nor_need_be_neutralized():
    table = Table(ROAD, ann=at("s1"), objectives=keys_at("s1", "green"))
    table.vary(spawns=[{"zone": "s1", "started_by": "green"}, {"zone": "s2"}], goals=NEUTRALIZE)
    assert not table.allows("neutralize")
    assert table.play("move s2, neutralize").result == "won"
    assert table.vary().play("objective, move s2, neutralize").result is None


def test_only_active_zones_are_offered_when_the_players_choose_the_order():
    table = Table(ROAD, ann=at("s1"), spawns="s1 s5 s6", goals=NEUTRALIZE, rules={"spawn_order": "chosen"})
    assert table.play("neutralize, pass").options("spawn") == {"s5", "s6"}
