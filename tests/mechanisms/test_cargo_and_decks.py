"""Loading cars, zones with nothing to find, and the cards that a mission lays out."""

from support.table import OPEN_SHOP, ROAD, Table, at, riding

import zombicide as z

CARS = [{"name": name, "kind": "police", "zone": "s1", "drivable": True} for name in ("cab", "van")]


def loading(count=2, items=("rice", "water"), zones=(), **keys):
    goal = {"kind": "load_cars", "items": list(items), "count": count, "zones": list(zones)}
    return Table(ROAD, cars=CARS, goals=[goal], **keys)


def stacked(*top, deck, skills="", **keys):
    return Table(OPEN_SHOP, ann=at("shop", skills=skills), **keys, decks={"equipment": deck, "top": list(top)})


def test_only_the_goals_items_are_loaded_and_only_into_a_car_in_the_zone():
    table = loading(ann=at("s1", "pan", "rice canned_food"))
    assert (table.options("load"), table.options("unload")) == ({"cab rice", "van rice"}, set())
    assert "Canned Food" in table.refusal("load cab canned_food")
    assert table.play("move s2").game.why_not("load cab rice").code == z.Refusal.NOT_HERE


def test_there_is_no_loading_without_the_goal():
    table = Table(ROAD, ann=at("s1", reserve="rice"), cars=CARS)
    assert not table.options("load")
    assert "load" in table.refusal("load cab rice")


def test_loading_and_unloading_cost_an_action_for_each_card():
    table = loading(3, ann=at("s1", reserve="rice rice"), bob=at("s1")).play("load cab rice")
    assert (table["ann"].actions_left, table["ann"].reserve, table.discards) == (2, ["rice"], {})
    assert table.play("load cab rice, pass").view["cars"]["cab"]["cargo"] == {"rice": 2}
    assert table.options("unload") == {"cab rice"}
    table.play("unload cab rice")
    assert (table["bob"].actions_left, table["bob"].reserve) == (2, ["rice"])
    assert table.view["cars"]["cab"]["cargo"] == {"rice": 1}


def test_the_cargo_of_all_cars_adds_up():
    table = loading(ann=at("s1", reserve="rice water"))
    assert (table.play("load cab rice").result, table.play("load van water").result) == (None, "won")


def test_cargo_travels_with_its_car_and_counts_only_in_the_goals_zones():
    table = loading(1, zones=["s3"], ann=riding("cab", "driver", "", "rice"))
    assert table.play("load cab rice, drive s2").result is None
    assert table.play("drive s3").result == "won"


def test_zombies_do_not_stop_loading():
    assert loading(ann=at("s1", reserve="rice"), zombies={"s1": "1W"}).allows("load cab rice")


def test_unloading_into_a_full_inventory_forces_a_discard():
    table = loading(ann=at("s1", reserve="rice"), bob=at("s1", "pan pistol", "scope scope gasoline"))
    assert table.play("load cab rice, pass, unload cab rice").asks == ("discard", 1, "bob")


def test_a_weapon_is_loaded_out_of_the_hand_and_unloaded_into_it():
    table = loading(items=["pistol"], ann=at("s1", "pistol"))
    assert table.play("load cab pistol")["ann"].hands == []
    assert table.play("unload cab pistol")["ann"].hands == ["pistol"]


def test_a_zone_that_cannot_be_searched():
    table = Table(OPEN_SHOP, ann=at("shop"), no_search=["shop"])
    assert table.game.why_not("search").code == z.Refusal.NOTHING_TO_FIND
    assert table.play("move store").allows("search")


def test_no_search_binds_hold_your_nose_but_not_cars():
    keys = {"zombies": {"s1": "1W"}, "no_search": ["s1"], "cars": CARS}
    table = Table(ROAD, ann=at("s1", "pan", skills="hold_your_nose"), **keys).play("melee pan, hits 1")
    assert table.options("search") == {"cab", "van"}


def test_top_cards_come_first_in_order_and_in_addition_to_the_deck():
    table = stacked("fire_axe", "rice", deck={"rice": 1, "water": 1})
    assert (table.deck, table.view["decks"]["top"]) == ({"fire_axe": 1, "rice": 2, "water": 1}, ["fire_axe", "rice"])
    table.play("search, pass, search, pass")
    assert (table["ann"].hands, table["ann"].reserve) == (["fire_axe"], ["rice"])
    assert table.play("search").odds == {"draw rice": 0.5, "draw water": 0.5}


def test_an_ambush_can_lie_on_top():
    table = stacked("aaahh", deck={"rice": 1}).play("search")
    assert (table.zombies, table.discards) == ({"shop": "1W"}, {"aaahh": 1})


def test_matching_set_finds_a_twin_among_the_top_cards():
    table = stacked("pistol", "rice", "pistol", deck={"water": 1}, skills="matching_set").play("search")
    assert (table["ann"].hands, table.view["decks"]["top"]) == (["pistol", "pistol"], ["rice"])


def test_a_police_car_digs_through_the_top_cards():
    table = stacked("rice", "katana", "water", deck={"pistol": 1}, cars=CARS).play("move s1, search cab")
    assert (table["ann"].hands, table.discards, table.view["decks"]["top"]) == (["katana"], {"rice": 1}, ["water"])


def test_starting_cards_replace_the_usual_three_and_pans_make_up_the_rest():
    mission = z.Mission.from_dict(ROAD | {"start": "s1", "starting_cards": ["katana"]})
    view = z.Game(mission, seed=1).view()
    assert sorted(card for each in view.survivors.values() for card in each.hands) == ["katana", "pan", "pan", "pan"]
    assert view.decks.equipment == mission.equipment_deck


def test_a_missions_zombie_deck_holds_only_its_cards_and_is_rebuilt():
    table = Table(ROAD, ann=at("s1"), spawns="s6", cards=[1, 1, 1, 2]).play("pass")
    assert table.odds == {"card 1": 0.75, "card 2": 0.25}
    assert table.play("card 2, pass, pass, pass, pass").odds == {"card 1": 0.75, "card 2": 0.25}
