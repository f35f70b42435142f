"""Seats, driving, running over, and what is in the trunk."""

from support.table import OPEN_SHOP, ROAD, Table, at, riding


def car(name="cab", kind="police", zone="s1", drivable=True):
    return {"name": name, "kind": kind, "zone": zone, "drivable": drivable}


def driving(skills="", layout=ROAD, **keys):
    return Table(layout, ann=riding("cab", "driver", skills=skills), **{"cars": [car()]} | keys)


def test_entering_changing_seats_and_leaving_cost_an_action_each():
    table = Table(ROAD, ann=at("s1", xp=7), cars=[car(), car("van", zone="s2")])
    assert table.options("enter") == {"cab driver", "cab passenger"}
    table.play("enter cab passenger")
    assert not table.options("move") | table.options("drive") | table.options("enter")
    assert (table.play("seat")["ann"].car, table["ann"].seat) == ("cab", "driver")
    assert (table.play("leave")["ann"].car, table["ann"].seat, table["ann"].actions_left) == (None, None, 1)


def test_a_car_seats_a_driver_and_three_passengers():
    passengers = dict.fromkeys(["bob", "cat", "dan"], riding("cab", "passenger"))
    assert Table(ROAD, ann=at("s1"), **passengers, cars=[car()]).options("enter") == {"cab driver"}
    assert Table(ROAD, ann=at("s1"), bob=riding("cab", "driver"), cars=[car()]).options("enter") == {"cab passenger"}
    assert not driving(**passengers).allows("seat")


def test_zombies_stop_entering_and_searching_but_not_leaving_or_fighting():
    table = Table(ROAD, ann=riding("cab", "driver", "pan"), cars=[car()], zombies={"s1": "1W"})
    assert table.allows("melee pan")
    table.play("leave")
    assert not table.options("enter") | table.options("search")


def test_occupants_are_bitten_like_anyone():
    assert driving(zombies={"s1": "1W"}).play("pass")["ann"].wounds == 1


def test_a_parked_car_stays_and_no_car_goes_indoors():
    assert driving(cars=[car(drivable=False)]).options("drive") == set()
    assert driving(layout=OPEN_SHOP).options("drive") == {"s2"}


def test_a_drive_is_one_ordinary_silent_action_of_up_to_two_zones():
    table = driving("free_move two_zones_per_move", bob=riding("cab", "passenger"), zombies={"s1": "5F"})
    assert table.options("drive") == {"s2"}
    table.play("drive s2")
    assert (table.asks, table.options()) == (("drive", 0, "ann"), {"drive s1", "drive s3", "done"})
    table.play("drive s3")
    assert (table["bob"].zone, table.view["cars"]["cab"]["zone"], table["ann"].actions_left) == ("s3", "s3", 2)
    assert (table.asks[0], table.noise) == ("action", {})


def test_the_car_attacks_where_it_starts_and_each_zone_it_enters():
    table = driving(zombies={"s1": "3W", "s2": "1W"}).play("drive s2")
    assert table.dice == "3 at 4+"
    assert table.play("hits 1").dice == "1 at 4+"
    assert table.play("hits 1, drive s1").dice == "2 at 4+"
    assert table.play("hits 2")["ann"].xp == 4


def test_no_skill_helps_a_car():
    skills = "extra_die_combat roll_bonus_combat extra_damage_melee extra_damage_ranged lucky sniper"
    table = driving(skills, zombies={"s2": "1W 1F"}).play("drive s2")
    assert table.dice == "1 at 4+"
    assert table.play("hits 0").asks[0] == "drive"


def test_each_bystander_then_the_walkers_then_the_runners_get_a_roll():
    table = driving(
        bob=at("s2", "pan", "water"),
        cat=riding("van", "driver"),
        dan=riding("cab", "passenger"),
        cars=[car(), car("van", zone="s2")],
        zombies={"s2": "3W 2R 1F 1A"},
    )
    assert table.play("drive s2, hits 1").asks == ("discard", 1, "bob")
    assert table.play("discard water, hits 1").dice == "3 at 4+"
    assert table.play("hits 3").dice == "2 at 4+"
    assert table.play("hits 2, done").zombies == {"s2": "1F 1A"}
    assert [table[name].wounds for name in ("ann", "bob", "cat", "dan")] == [0, 1, 1, 0]


def test_a_pooled_roll_counts_every_figure_and_follows_the_ranks():
    table = driving(bob=at("s2"), zombies={"s2": "2W 1R 1F"}, rules={"run_over": "priority"}).play("drive s2")
    assert table.dice == "5 at 4+"
    table.play("hits 5")
    assert (table["bob"].status, table.zombies) == ("dead", {"s2": "1R 1F"})


def test_levels_wait_for_the_end_of_the_drive():
    table = Table(ROAD, amy=riding("cab", "driver", xp=18), cars=[car()], zombies={"s2": "1W"})
    assert table.play("drive s2, hits 1").asks[0] == "drive"
    assert table.play("done").asks[0] == "skill"


def test_running_over_the_last_zombie_lets_hold_your_nose_search():
    assert driving("hold_your_nose", zombies={"s2": "1W"}).play("drive s2, hits 1, done").allows("search")


def test_each_pimpmobile_gives_one_of_the_two_guns_while_they_last():
    cars = [car(name, "pimpmobile") for name in ("cab", "van", "bus")]
    table = Table(ROAD, ann=at("s1", "", "flashlight"), cars=cars).play("search cab")
    assert table.odds == {"draw evil_twins": 0.5, "draw mas_shotgun": 0.5}
    assert table.play("draw evil_twins").options("search") == set()
    assert table.play("pass").options("search") == {"van", "bus"}
    assert table.play("search van")["ann"].hands == ["evil_twins", "mas_shotgun"]
    assert table.play("pass").options("search") == set()


def test_a_police_car_draws_until_a_weapon_and_may_be_searched_again():
    table = Table(ROAD, ann=at("s1", "", "flashlight"), cars=[car()], deck={"water": 2, "aaahh": 2, "katana": 2})
    table.play("search cab, draw water, draw aaahh, draw katana")
    assert (table["ann"].hands, table.discards, table.zombies) == (["katana"], {"water": 1, "aaahh": 1}, {})
    assert table.play("pass").allows("search cab")


def test_with_police_aaahh_the_walker_ends_the_search():
    table = driving(deck={"aaahh": 1, "katana": 1}, rules={"police_aaahh": True}).play("search cab, draw aaahh")
    assert (table.zombies, table.deck) == ({"s1": "1W"}, {"katana": 1})


def test_a_police_car_draws_nothing_if_nothing_would_stop_the_draws():
    table = driving(deck={"water": 2, "aaahh": 1}).play("search cab")
    assert (table.deck, table["ann"].actions_left) == ({"water": 2, "aaahh": 1}, 2)


def test_search_skills_work_on_a_police_car():
    table = driving("free_search destiny matching_set", deck={"water": 3, "katana": 1, "pistol": 2})
    assert table.play("search cab, draw water").asks == "equipment"
    table.play("draw katana, redraw, draw water, draw pistol")
    assert (table["ann"].hands, table["ann"].actions_left) == (["pistol", "pistol"], 3)


def test_a_refusal_tells_a_rider_how_to_get_about():
    table = Table(ROAD, ann=riding("cab", "driver"), bob=riding("cab", "passenger"), cars=[car()])
    assert table.refusal("move s3") == "Ann is at the wheel: drive one zone at a time, or leave the car to walk"
    assert table.refusal("drive s3") == "a car goes one zone at a time, and no street leads from s1 straight to s3"
    assert table.play("pass").refusal("move s2") == "Bob is a passenger, and must leave the car to walk"
