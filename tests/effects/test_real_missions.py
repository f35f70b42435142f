"""What published missions ask for, each made of general pieces. The maps are the tests' own."""

import pytest
from support.table import OPEN_SHOP, ROAD, SHUT_SHOP, Table, at, do, grid, trigger

VAN = [{"name": "van", "kind": "police", "zone": "s1", "drivable": True}]
RICE = [{"zone": "s1", "items": ["rice"]}]


def active_spawns(table):
    return [spawn["zone"] for spawn in table.view["spawns"] if spawn["active"]]


def test_a_door_starts_a_spawn_zone_and_a_molotov_stops_it():
    triggers = [
        trigger(do("door_opened"), do("set_spawn", zone="shop")),
        trigger(do("zone_burned", zone="shop"), do("set_spawn", zone="shop", active=False)),
    ]
    table = Table(
        SHUT_SHOP, ann=at("s1", "crowbar molotov"), zombies={"shop": "1W"}, explored=["shop"], triggers=triggers
    )
    assert active_spawns(table) == []
    assert active_spawns(table.play("open shop")) == ["shop"]
    assert active_spawns(table.play("shoot shop molotov")) == []


def test_a_neutralized_zone_can_be_started_again():
    triggers = [trigger(do("round", number=2), do("set_spawn", zone="s1"))]
    table = Table(ROAD, ann=at("s1"), spawns="s1 s6", goals=[do("neutralize_spawns")], triggers=triggers)
    assert active_spawns(table.play("neutralize")) == ["s6"]
    assert active_spawns(table.play("pass, card 1")) == ["s1", "s6"]


def test_a_card_is_carried_from_zone_to_zone_for_an_action_at_each_end():
    table = Table(ROAD, ann=at("s1", "pan"), lying=RICE, goals=[do("deliver", items=["rice"], zones=["s3"])])
    table.play("pickup rice")
    assert (table.lying, table["ann"].actions_left, table.options("drop")) == ({}, 2, {"rice"})
    assert table.play("move s2, drop rice").lying == {"s2": {"rice": 1}}
    assert table.play("pickup rice, move s3").result is None
    assert table.play("drop rice").result == "won"


def test_the_dead_leave_such_cards_and_discard_the_rest():
    table = Table(ROAD, ann=at("s2", "katana", "rice wounded"), bob=at("s6"), zombies={"s2": "1W"}, lying=RICE)
    table.play("pass, pass")
    assert (table.lying, table.discards) == ({"s1": {"rice": 1}, "s2": {"rice": 1}}, {"katana": 1})


def test_a_named_survivor_must_escape():
    keys = {"ann": at("s1"), "bob": at("s1"), "exits": ["s1"], "goals": [do("escape", survivors=1, named=["bob"])]}
    table = Table(ROAD, **keys)
    assert table.play("pass, escape").result is None
    assert table.play("pass, escape").result == "won"
    assert Table(ROAD, **keys).edit(do("wound", survivor="bob", count=2)).result == "lost"


def test_a_named_survivor_must_be_among_the_occupants():
    table = Table(ROAD, ann=at("s1"), bob=at("s1"), goals=[do("occupy", zones=["s2"], named=["bob"])])
    assert table.play("move s2, pass").result is None
    assert table.play("move s2").result == "won"


def test_each_escapee_holds_one_of_some_items():
    goals = [do("escape", each_holding=["rice", "water"])]
    table = Table(ROAD, ann=at("s1"), bob=at("s1", "", "water"), lying=RICE, exits=["s1"], goals=goals)
    assert table.play("pass").asks == ("action", 1, "bob")
    assert table.play("pass, escape, pickup rice, pass, escape").result == "won"


@pytest.mark.parametrize(("zones", "result"), [([], None), (["s1", "s2"], "won")])
def test_the_board_or_a_part_of_it_is_cleared(zones, result):
    table = Table(ROAD, ann=at("s1", "pan"), zombies={"s1": "1W", "s6": "1W"}, goals=[do("clear_zombies", zones=zones)])
    assert table.play("melee pan, hits 1").result == result


def test_a_spawn_zone_has_a_deck_of_its_own_that_is_rebuilt_alone():
    decks = [{"zones": ["s6"], "zombie": [31, 32]}]
    table = Table(ROAD, ann=at("s1"), spawns="s5 s6", cards=[1, 2, 3, 4], zone_decks=decks)
    assert table.play("pass, card 1").odds == {"card 31": 0.5, "card 32": 0.5}
    table.play("card 32, pass, card 2")
    assert (table.zombies["s6"], table.view["decks"]["zombie"]) == ("1R", {"3": 1, "4": 1})
    assert table.play("pass, card 3").odds == {"card 31": 0.5, "card 32": 0.5}


def test_a_room_draws_its_own_zombie_card():
    table = Table(SHUT_SHOP, ann=at("s1", "crowbar"), zone_decks=[{"zones": ["store"], "zombie": [36]}])
    assert table.play("open shop, card 2").zombies == {"store": "1A", "shop": "1W"}


def test_a_room_has_equipment_of_its_own_that_runs_out():
    decks = [{"zones": ["store"], "equipment": {"katana": 1}}]
    table = Table(OPEN_SHOP, ann=at("store"), deck={"rice": 1}, zone_decks=decks).play("search, pass")
    assert (table["ann"].hands, table.deck) == (["katana"], {"rice": 1})
    assert (table.play("search")["ann"].reserve, table.deck) == ([], {"rice": 1})


def test_an_alarm_grows_each_round_and_draws_the_zombies():
    layout = grid("s1 s2 s3 s4 s5", walls="s1-s2")
    triggers = [trigger(do("round", every=1), do("set_noise", zone="s5", tokens=2, permanent=True, add=True))]
    table = Table(layout, ann=at("s1"), zombies={"s3": "1W"}, triggers=triggers).play("pass")
    assert (table.zombies, table.view["zones"]["s5"]["permanent_noise"]) == ({"s4": "1W"}, 4)


def test_noise_rides_on_a_car():
    layout = grid("hide s1 s2 s3 s4", rooms="hide")
    table = Table(layout, ann=at("hide"), cars=[VAN[0] | {"noise": 3}], zombies={"s3": "1W"})
    assert table.game.routes("s3") == ("s2",)
    assert table.edit(do("place_car", car="van", zone="s4")).game.routes("s3") == ("s4",)


def tunnel(**keys):
    layout = grid("s1 s2 . s3 s4")
    return Table(layout | {"board": layout["board"] | {"passages": [["s2", "s3"]]}}, **keys)


def test_a_passage_is_a_way_without_sight():
    table = tunnel(ann=at("s2", "rifle"), zombies={"s4": "1W"})
    assert (table.game.sight("s2"), table.options("move")) == ({"s2": 0, "s1": 1}, {"s1", "s3"})
    assert table.play("pass, pass").zombies == {"s2": "1W"}


def test_a_passage_can_have_a_door():
    table = tunnel(ann=at("s2", "crowbar"), doors=[{"between": ["s2", "s3"]}])
    assert not table.allows("move s3")
    assert "s3" not in table.play("open s3").game.sight("s2")
    assert table.play("move s3")["ann"].zone == "s3"


def test_a_card_gives_xp_when_found_and_loses_the_game_when_lost():
    triggers = [trigger(do("item_found", item="water"), do("gain_xp", xp=5)), trigger(do("item_lost"), do("lose"))]
    table = Table(OPEN_SHOP, ann=at("shop"), zombies={"s1": "1W"}, triggers=triggers).play("search, draw water, pass")
    assert (table["ann"].xp, table.result) == (5, None)
    assert table.play("pass").result == "lost"


def test_two_pools_of_objectives_are_shuffled_apart():
    places = [("s1", "a"), ("s2", "b"), ("s3", "a"), ("s4", "b")]
    objectives = [{"zone": zone, "pool": pool, "xp": n, "face_down": True} for n, (zone, pool) in enumerate(places)]
    table = Table(ROAD, ann=at("s1"), objectives=objectives)
    assert table.play("objective").odds == {"reveal 1": 0.5, "reveal 3": 0.5}
    assert table.play("reveal 3, move s2, objective").odds == {"reveal 2": 0.5, "reveal 4": 0.5}


def test_a_door_needs_a_danger_level():
    triggers = [trigger(do("reach_danger", level="yellow"), do("set_door", between=["s1", "shop"], locked=False))]
    doors = [{"between": ["s1", "shop"], "locked": True}]
    table = Table(SHUT_SHOP, doors=doors, ann=at("s1", "crowbar", xp=2), objectives=[{"zone": "s1"}], triggers=triggers)
    assert "locked" in table.refusal("open shop")
    assert table.play("objective").allows("open shop")


def supply_run():
    """Stands for the rulebook's mission 6."""
    return Table(
        grid("shop s1 s2 s3", rooms="shop", opened="shop-s1"),
        ann=at("shop"),
        bob=at("s1", "", "water"),
        cars=VAN,
        exits=["s3"],
        goals=[do("escape", in_cars=True, carrying=["rice", "water"])],
    )


def test_supplies_are_loaded_and_driven_off_the_board():
    table = supply_run().play("search, draw rice, move s1, load van rice, load van water, enter van driver, pass")
    table.play("pass, enter van passenger, pass, pass, drive s2, drive s3, pass")
    assert table.asks == ("escape", 1, "bob")
    assert (table.play("escape").result, table["ann"].status) == ("won", "escaped")


def test_neither_a_walker_nor_a_passenger_can_leave_by_car():
    table = supply_run().edit(do("place_car", car="van", zone="s3"), do("place_survivor", zone="s3"))
    table.edit(do("place_survivor", survivor="bob", zone="s3")).play("enter van passenger, pass, pass")
    assert (table.view["round"], table.told("survivor_escaped")) == (2, [])


@pytest.mark.parametrize("players", [1, 2])
def test_strangers_are_found_at_random_and_led_out(players):
    """Stands for the rulebook's mission 9."""
    stranger = {"zone": "s1", "xp": 0, "face_down": True, "effects": [do("recruit", random=True)]}
    table = Table(
        ROAD,
        start="s1",
        exits=["s1"],
        starting_cards=[],
        survivors_per_player=1,
        max_players=2,
        objectives=[stranger, stranger],
        goals=[do("take_objectives"), do("escape", survivors=[3, 4])],
        options={"players": players},
    )
    assert len(table.play("objective").odds) == 6 - players
    assert "recruit wanda" not in table.play("recruit wanda, objective").odds
    table.play("recruit ned")
    assert ({table["wanda"].player, table["ned"].player}, table["ned"].hands) == ({*range(players)}, [])
    while not table.result:
        table.play("escape" if table.allows("escape") else "pass" if table.allows("pass") else min(table.options()))
    assert (table.result, len(table.told("survivor_escaped"))) == ("won", 2 + players)
