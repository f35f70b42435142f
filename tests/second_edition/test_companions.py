"""Companions."""

import pickle

import pytest
from support.second_table import Second, car
from support.table import ROAD, SHUT_SHOP, at, do, riding, trigger

import zombicide as z


def with_companions(names, zone="s1", layout=ROAD, **keys):
    return Second(layout, companions=[{"name": name, "zone": zone} for name in names.split()], **keys)


def test_a_companion_takes_no_turn_and_follows_once_rallied():
    table = with_companions("elle", ann=at("s1"))
    assert not table.allows("trade elle")
    table.play("rally elle, move s2")
    assert (table["elle"].zone, table["elle"].leader, table["ann"].actions_left) == ("s2", "ann", 1)
    assert not table.allows("rally elle")
    assert (table.play("pass").asks, table.view["round"]) == (("action", 0, "ann"), 2)


def test_a_companion_makes_noise():
    table = with_companions("elle ned", "s6", ann=at("s1"), zombies={"s3": "1W"})
    assert table.play("pass").zombies == {"s4": "1W"}


def test_any_wound_kills_a_companion_and_loses():
    assert with_companions("elle", "s2", ann=at("s1", "pistol")).play("shoot s2 pistol, hits 0").result == "lost"
    assert with_companions("elle", "s2", ann=at("s1"), zombies={"s2": "1W"}).play("pass").result == "lost"


def test_that_loses_even_where_a_survivor_may_die():
    table = with_companions("elle", "s2", ann=at("s1"), zombies={"s2": "1W"}, losses=[{"kind": "deaths", "count": 2}])
    assert table.play("pass").result == "lost"


def test_the_leader_has_the_blue_skill_at_once():
    table = with_companions("wanda amy", ann=at("s1")).play("rally wanda, rally amy, move s4")
    assert (table["ann"].actions_left, table["amy"].zone, table["wanda"].zone) == (1, "s4", "s4")


def test_a_companions_break_in_opens_a_door_for_free():
    table = with_companions(
        "kim", layout=SHUT_SHOP, ann=at("s1"), content={"survivors": {"kim": {"blue": ["break_in"]}}}
    )
    assert table.play("rally kim, open shop")["ann"].actions_left == 2


def test_a_companion_is_traded_with_its_skill():
    table = with_companions("amy", ann=at("s1"), bob=at("s1")).play("rally amy")
    assert table["ann"].free_actions == {"free_move": 1}
    table.play("trade bob, entrust amy")
    assert (table["amy"].leader, table["ann"].free_actions) == ("bob", {})
    assert table.play("pass")["bob"].free_actions == {"free_move": 1}


def test_a_spent_free_action_does_not_come_back_with_the_companion():
    table = with_companions("amy", ann=at("s1"), bob=at("s2")).play("rally amy, move s2")
    table.play("trade bob, entrust amy, trade bob, entrust amy")
    assert (table["amy"].leader, table["ann"].free_actions) == ("ann", {})


def test_a_leader_who_loses_hoard_drops_what_no_longer_fits():
    content = {"survivors": {"kim": {"blue": ["hoard"]}}}
    ann = at("s1", "kukri kukri", "water water water")
    table = with_companions("kim", ann=ann, bob=at("s1"), content=content)
    table.play("rally kim").edit({"kind": "give", "survivor": "ann", "item": "rice"})
    assert len(table["ann"].reserve) == 4
    table.play("pass, rally kim")
    assert table.asks == ("discard", 0, "ann")
    assert pickle.loads(pickle.dumps(table.game.state)).key() == table.game.state.key()
    assert table.play("discard rice").asks == ("action", 1, "bob")


def test_companions_need_passenger_seats():
    table = with_companions("elle ned", ann=at("s1", skills="extra_action extra_action"), cars=[car("s1", seats=2)])
    assert table.play("rally elle").options("enter") == {"car driver"}
    assert not table.play("enter car driver").allows("rally ned")
    assert (table.play("drive s2, done")["elle"].zone, table["elle"].seat) == ("s2", "passenger")
    assert table.play("leave")["elle"].car is None


def test_a_companion_who_is_rallied_from_a_car_gets_in():
    assert (
        with_companions("elle", ann=riding("car", "driver"), cars=[car("s1")]).play("rally elle")["elle"].car == "car"
    )


def test_a_companion_escapes_with_its_leader_and_is_not_waited_for():
    table = with_companions("elle ned", ann=at("s1"), exits=["s1"], goals=[{"kind": "escape"}]).play("rally elle, pass")
    if not table.result:
        table.play("escape")
    assert (table.result, table["elle"].status, table["ned"].status) == ("won", "escaped", "alive")


@pytest.mark.parametrize("way", ["move s2", "enter car driver, drive s2, done"])
def test_only_the_leader_enters_a_zone(way):
    entry = trigger(do("zone_entered", zone="s2"), do("gain_xp", xp=1), repeat=True)
    table = with_companions("elle", ann=at("s1"), cars=[car("s1")], triggers=[entry]).play(f"rally elle, {way}")
    assert (len(table.fired), table["ann"].xp, table["elle"].zone) == (1, 1, "s2")


@pytest.mark.parametrize(
    "effect",
    [do("give", item="pistol"), do("gain_xp", xp=7), do("set_xp", xp=7), do("remove_zombies", zone="s6", walker=1)],
)
def test_a_companion_gets_no_cards_and_no_xp(effect):
    effect, keys = effect | {"survivor": "elle"}, {"ann": at("s1"), "zombies": {"s6": "1W"}}
    with pytest.raises(z.IllegalAction, match="a companion has no cards and no XP"):
        with_companions("elle", **keys).edit(effect)
    elle = with_companions("elle", **keys, triggers=[trigger(do("setup"), effect)])["elle"]
    assert (elle.hands, elle.reserve, elle.xp) == ([], [], 0)


def test_a_companion_who_joins_brings_nothing():
    joins = trigger(do("setup"), do("recruit", survivor="elle", items=["pistol"], xp=7))
    elle = Second(ROAD, ann=at("s1"), companions=[{"name": "elle"}], triggers=[joins])["elle"]
    assert (elle.zone, elle.hands, elle.reserve, elle.xp) == ("s1", [], [], 0)
