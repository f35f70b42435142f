"""Fine points of effects, goals and decks that the manual states."""

from support.table import OPEN_SHOP, ROAD, Table, at, do, grid, trigger


def test_a_card_that_the_dead_leave_lying_is_not_lost():
    triggers = [trigger(do("item_lost", item=item)) for item in ("rice", "pistol")]
    lying = [{"zone": "s6", "items": ["rice"]}]
    table = Table(
        ROAD, ann=at("s1", "pistol", "rice"), bob=at("s2"), lying=lying, triggers=triggers, rules={"wounds_to_die": 1}
    )
    table.edit(do("wound", survivor="ann"))
    assert (table.fired, set(table.lying)) == ([1], {"s1", "s6"})


def test_set_door_opens_one_linked_door_alone():
    doors = [{"between": ["s", room], "link": "pair"} for room in ("x", "y")]
    table = Table(grid("x s y", rooms="x y") | {"doors": doors}, ann=at("s"))
    table.edit(do("set_door", between=["s", "x"], open=True, draw=False))
    assert [door.open for door in table.game.view().doors] == [True, False]


def test_the_next_recruit_skips_those_whom_another_effect_names():
    calls = {"s1": do("recruit"), "s6": do("recruit", survivor="doug")}
    objectives = [{"zone": zone, "effects": [call]} for zone, call in calls.items()]
    table = Table(ROAD, ann=at("s1"), recruits=["doug", "josh"], objectives=objectives).play("objective")
    assert (table["doug"].status, table["josh"].status) == ("waiting", "alive")


def test_matching_set_takes_the_twin_from_the_common_deck():
    own = [{"zones": ["shop"], "equipment": {"pistol": 2}}]
    for common, pistols in ({"pistol": 1}, 2), ({"rice": 1}, 1):
        table = Table(OPEN_SHOP, ann=at("shop", skills="matching_set"), deck=common, zone_decks=own)
        assert len(table.play("search")["ann"].hands) == pistols


def test_a_police_car_is_searched_in_the_common_deck():
    own, cars = [{"zones": ["s1"], "equipment": {"rifle": 1}}], [{"name": "van", "kind": "police", "zone": "s1"}]
    table = Table(ROAD, ann=at("s1"), deck={"katana": 1, "pistol": 1}, zone_decks=own, cars=cars).play("search van")
    assert {str(action) for action in table.game.legal_actions()} == {"draw katana", "draw pistol"}


def test_a_dead_survivors_xp_meets_reach_danger():
    goals = [do("reach_danger", level="yellow"), do("occupy", zones=["s3"])]
    table = Table(ROAD, ann=at("s1", xp=7), bob=at("s2"), goals=goals, rules={"wounds_to_die": 1})
    table.edit(do("wound", survivor="ann")).play("move s3")
    assert (table["ann"].status, table.game.outcome.reason) == ("dead", "goals_met")


def test_aaahh_counts_as_found():
    table = Table(OPEN_SHOP, ann=at("shop"), deck={"aaahh": 1, "rice": 1}, triggers=[trigger(do("item_found"))])
    assert table.play("search, draw aaahh").fired == [0]


def test_triggers_fire_before_levels_are_gained():
    story = trigger(do("objective_taken"))
    table = Table(ROAD, ann=at("s1"), objectives=[{"zone": "s1", "xp": 7}], triggers=[story]).play("objective")
    kinds = [event.kind for event in table.game.events()]
    assert kinds.index("told") < kinds.index("level_reached")
