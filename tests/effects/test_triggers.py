"""What sets a trigger off, when it fires, and how often."""

import pytest
from support.table import OPEN_SHOP, ROAD, SHUT_SHOP, Table, at, do, grid, riding, trigger

VAN = [{"name": "van", "kind": "police", "zone": "s1", "drivable": True}]
XP = do("gain_xp", xp=1)
TWO_DOORS = grid("a s1 b", rooms="a b", closed="a-s1 b-s1")


@pytest.mark.parametrize(
    ("when", "rounds"),
    [({"number": 1}, [1]), ({"number": 3}, [3]), ({"every": 3}, [3, 6]), ({"number": 2, "every": 3}, [2, 5])],
)
def test_a_round_fires_as_it_begins(when, rounds):
    table = Table(ROAD, ann=at("s1"), triggers=[trigger(do("round", **when))]).play("pass, " * 5 + "pass")
    events = table.game.events()
    assert [events[n - 1].round for n, event in enumerate(events) if event.kind == "trigger_fired"] == rounds


def test_a_door_fires_for_its_opener_after_the_rooms_are_filled():
    when = do("door_opened", between=["shop", "s1"])
    purge = do("remove_zombies", zone="shop", all=True)
    table = Table(SHUT_SHOP, ann=at("s1", "crowbar"), triggers=[trigger(when, purge, XP)])
    assert table.play("open shop, card 2").fired == []
    assert (table.play("card 4").zombies, table["ann"].xp) == ({"store": "1W"}, 1)


def test_a_door_can_be_narrowed_down():
    whens = [{}, {"between": ["s1", "b"]}, {"survivor": "bob"}, {"between": ["s1", "a"], "survivor": "ann"}]
    triggers = [trigger(do("door_opened", **when)) for when in whens]
    table = Table(TWO_DOORS, ann=at("s1", "crowbar"), bob=at("s1", "crowbar"), explored=["a", "b"], triggers=triggers)
    assert table.play("open a").fired == [0, 3]
    assert table.play("pass, open b").fired == [0, 3, 1, 2]


def test_linked_doors_each_count():
    doors = [door | {"link": "both"} for door in TWO_DOORS["doors"]]
    triggers = [trigger(do("door_opened", link="both"), repeat=True), trigger(do("door_opened", between=["b", "s1"]))]
    table = Table(TWO_DOORS, doors=doors, ann=at("s1", "crowbar"), explored=["a", "b"], triggers=triggers)
    assert table.play("open a").fired == [0, 0, 1]


@pytest.mark.parametrize(("repeat", "times"), [(False, 1), (True, 2)])
def test_a_trigger_fires_once_unless_it_repeats(repeat, times):
    table = Table(ROAD, ann=at("s2"), triggers=[trigger(do("zone_entered", zone="s3"), XP, repeat=repeat)])
    assert table.play("move s3, move s2, move s3")["ann"].xp == times


def test_the_start_and_the_middle_of_a_long_move_are_not_entered():
    triggers = [trigger(do("zone_entered", zone=zone)) for zone in ("s1", "s2", "s3")]
    assert Table(ROAD, ann=at("s1", skills="two_zones_per_move"), triggers=triggers).play("move s3").fired == [2]


def test_each_rider_enters():
    triggers = [trigger(do("zone_entered", zones=["s2", "s5"]), XP, repeat=True)]
    table = Table(ROAD, ann=riding("van", "driver"), bob=riding("van", "passenger"), cars=VAN, triggers=triggers)
    table.play("drive s2, done")
    assert (table["ann"].xp, table["bob"].xp) == (1, 1)


def test_the_last_action_of_a_turn_fires_before_the_turn_ends():
    table = Table(ROAD, ann=at("s1", xp=6), bob=at("s1"), triggers=[trigger(do("zone_entered", zone="s4"), XP)])
    assert table.play("move s2, move s3, move s4").asks == ("action", 0, "ann")


def test_a_search_and_what_it_finds():
    whens = [
        do("searched", zone="store"),
        do("searched", zone="shop"),
        do("item_found", item="rice"),
        do("item_found", item="water"),
        do("item_found", zone="store"),
        do("item_found"),
    ]
    table = Table(OPEN_SHOP, ann=at("shop"), triggers=[*map(trigger, whens)])
    assert table.play("search").fired == []
    assert table.play("draw water").fired == [1, 3, 5]


def test_a_card_is_found_only_if_it_is_given_out_of_the_deck():
    table = Table(ROAD, ann=at("s1"), triggers=[trigger(do("item_found", item="rice"))])
    assert table.edit(do("give", item="rice", from_deck=False)).fired == []
    assert table.edit(do("give", item="rice")).fired == [0]


def test_a_molotov_burns_a_zone_and_is_not_lost():
    triggers = [trigger(do("zone_burned", zone="s1")), trigger(do("zone_burned", zone="s2")), trigger(do("item_lost"))]
    table = Table(ROAD, ann=at("s1", "molotov"), zombies={"s2": "1W"}, triggers=triggers)
    assert table.play("shoot s2 molotov").fired == [1]


@pytest.mark.parametrize("cards", ["rice", "rice wounded"], ids=["to a wound", "by death"])
def test_a_card_is_lost_to_a_bite(cards):
    triggers = [trigger(do("item_lost", item="rice")), trigger(do("item_lost", item="water"))]
    table = Table(ROAD, ann=at("s1", "", cards), bob=at("s6", "", "water"), zombies={"s1": "1W"}, triggers=triggers)
    assert table.play("pass, pass").fired == [0]


def test_a_card_that_is_put_down_is_not_lost():
    lying = [{"zone": "s1", "items": ["rice"]}]
    table = Table(ROAD, ann=at("s1"), bob=at("s6"), lying=lying, triggers=[trigger(do("item_lost"))])
    assert table.play("pickup rice, drop rice, pickup rice").fired == []
    assert table.edit(do("take", survivor="ann", item="rice")).fired == [0]


def test_an_objective_fires_after_its_own_effects():
    objectives = [{"zone": "s1", "color": "red", "effects": [do("set_xp", xp=1)]}, {"zone": "s2"}]
    triggers = [trigger(do("objective_taken", color="red"), XP), trigger(do("objective_taken", zone="s2"))]
    table = Table(ROAD, ann=at("s1"), objectives=objectives, triggers=triggers).play("objective")
    assert (table.fired, table["ann"].xp) == ([0], 2)
    assert table.play("move s2, objective").fired == [0, 1]


CONDITIONS = [
    (do("take_objectives"), {"objectives": [{"zone": "s2"}]}, "move s2, objective"),
    (do("reach_danger", level="yellow"), {"objectives": [{"zone": "s1", "xp": 7}]}, "noise, objective"),
    (do("occupy", zones=["s3"]), {}, "move s2, move s3"),
    (do("kill", zombie="runner"), {"zombies": {"s1": "1R"}}, "melee crowbar, hits 1"),
    (do("clear_zombies"), {"zombies": {"s1": "1R"}}, "melee crowbar, hits 1"),
    (do("survive", rounds=2), {}, "pass, pass, pass, pass"),
    (do("round_limit", rounds=1), {}, "pass, pass"),
    (do("neutralize_spawns"), {"spawns": "s2"}, "move s2, neutralize"),
    (do("load_cars", items=["rice"], count=1), {"cars": VAN}, "noise, load van rice"),
    (do("deliver", items=["rice"], zones=["s2"]), {}, "move s2, drop rice"),
    (do("carry", items=["water"]), {"lying": [{"zone": "s2", "items": ["water"]}]}, "move s2, pickup water"),
    (do("open_doors"), grid("a s1 s6", rooms="a", closed="a-s1") | {"explored": ["a"]}, "noise, open a"),
    (do("deaths"), {"zombies": {"s6": "2W"}}, "pass, pass"),
    (do("overrun", zones=["s2"]), {"zombies": {"s3": "1W"}}, "noise, pass, pass"),
    (do("zombies_leave", count=1), {"zombies": {"s3": "1W"}, "zombie_exits": ["s2"]}, "noise, pass, pass"),
    (do("escape", survivors=1), {"exits": ["s1"], "goals": [do("escape")]}, "pass, escape"),
]


@pytest.mark.parametrize(("when", "keys", "actions"), CONDITIONS, ids=[when["kind"] for when, *_ in CONDITIONS])
def test_any_goal_or_loss_fires_as_it_comes_to_hold(when, keys, actions):
    table = Table(ROAD, ann=at("s1", "crowbar", "rice"), bob=at("s6"), triggers=[trigger(when)], **keys)
    first, _, last = actions.rpartition(",")
    assert table.play(first).fired == []
    assert (table.play(last).fired, table.result) == ([0], None)


def test_a_condition_repeats_only_after_it_has_ceased_to_hold():
    table = Table(ROAD, ann=at("s1"), triggers=[trigger(do("occupy", zones=["s1", "s2"]), repeat=True)])
    assert table.fired == [0]
    assert table.play("move s2, noise, move s3").fired == [0]
    assert table.play("move s2").fired == [0, 0]


def test_triggers_fire_in_the_order_listed_whatever_set_them_off_first():
    triggers = [trigger(do("item_found")), trigger(do("carry", items=["rice"])), trigger(do("searched"))]
    assert Table(OPEN_SHOP, ann=at("shop"), triggers=triggers).play("search, draw rice").fired == [0, 1, 2]


def test_a_trigger_finishes_before_one_that_it_sets_off():
    triggers = [
        trigger(do("zone_entered", zone="s5"), XP),
        trigger(do("zone_entered", zone="s2"), do("place_survivor", zone="s5"), do("set_xp", xp=3)),
    ]
    table = Table(ROAD, ann=at("s1"), triggers=triggers).play("move s2")
    assert (table.fired, table["ann"].xp) == ([1, 0], 4)


def test_a_loop_of_moves_goes_round_once_for_each_action():
    triggers = [
        trigger(do("zone_entered", zone="s2"), do("place_survivor", zone="s5"), repeat=True),
        trigger(do("zone_entered", zone="s5"), do("place_survivor", zone="s2"), repeat=True),
    ]
    table = Table(ROAD, ann=at("s1"), triggers=triggers).play("move s2")
    assert (table.fired, table["ann"].zone) == ([0, 1], "s2")
    assert table.play("move s1, move s2").fired == [0, 1, 0, 1]


def test_a_loop_of_conditions_ends():
    triggers = [
        trigger(do("clear_zombies"), do("place_zombies", zone="s6", walker=1), repeat=True),
        trigger(do("overrun", zones=["s6"]), do("remove_zombies", zone="s6", all=True), repeat=True),
    ]
    table = Table(ROAD, ann=at("s1"), triggers=triggers)
    assert (table.fired, table.asks) == ([0, 1], ("action", 0, "ann"))


def test_the_activation_fires_before_the_spawn_and_each_card_before_the_next():
    triggers = [
        trigger(do("overrun", zones=["s3"]), do("set_spawn", zone="s5")),
        trigger(do("overrun", zones=["s5"]), do("set_spawn", zone="s6", active=False)),
    ]
    spawns = [{"zone": "s5", "active": False}, {"zone": "s6"}]
    table = Table(ROAD, ann=at("s1"), zombies={"s4": "1W"}).vary(spawns=spawns, triggers=triggers).play("pass")
    assert (table.fired, table.view["prompt"]["zone"]) == ([0], "s5")
    assert (table.play("card 2").fired, table.view["round"]) == ([0, 1], 2)


def test_a_game_that_ends_fires_nothing_more():
    triggers = [trigger(do("zone_entered"), do("lose"))]
    table = Table(ROAD, ann=at("s1"), goals=[do("occupy", zones=["s2"])], triggers=triggers).play("move s2")
    assert (table.result, table.fired) == ("won", [])


def test_a_goal_is_not_given_up_while_a_trigger_can_still_bring_its_card():
    triggers = [trigger(do("round", number=2), do("give", item="molotov", survivor="bob"))]
    goals = [do("carry", items=["molotov"]), do("survive", rounds=2)]
    keys = {"ann": at("s1", "molotov"), "bob": at("s1"), "zombies": {"s2": "1W"}, "deck": {"rice": 1}, "goals": goals}
    assert Table(ROAD, **keys).play("shoot s2 molotov").result == "lost"
    table = Table(ROAD, triggers=triggers, **keys)
    assert table.play("shoot s2 molotov, pass, pass, pass, pass").result == "won"


def test_the_odds_of_an_attack_leave_out_what_a_trigger_does():
    triggers = [trigger(do("kill"), do("wound"), do("remove_zombies", zone="s1", all=True, survivor="ann"))]
    preview = Table(ROAD, ann=at("s1", "crowbar"), zombies={"s1": "3W"}, triggers=triggers).game.preview(
        "melee crowbar"
    )
    assert (preview.expected_kills, preview.expected_wounds) == (pytest.approx(0.5), 0)
