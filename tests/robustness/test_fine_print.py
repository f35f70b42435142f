"""Rules that could be broken in the core without any other test failing."""

from support.table import ROAD, Table, at, riding


def test_the_end_phase_reloads_a_gun_in_the_reserve():
    table = Table(ROAD, ann=at("s1", "sawed_off pan", "katana"), zombies={"s2": "1W"})
    table.play("shoot s2 sawed_off, hits 0, reorganize, hold katana pan")
    assert table["ann"].empty_in_reserve == ["sawed_off"]
    assert table.play("pass")["ann"].empty_in_reserve == []


def test_two_cocktails_does_not_double_a_sniper_rifle():
    table = Table(ROAD, ann=at("s1", "rifle", "scope", skills="two_cocktails")).play("combine sniper_rifle")
    assert (table["ann"].hands, table["ann"].reserve) == (["sniper_rifle"], [])


def test_a_recruit_may_go_to_a_seat_below_the_first_players():
    team = {"ann": at("s1", player=0), "bob": at("s1", player=1), "cat": at("s1", player=1)}
    table = Table(ROAD, **team, objectives=[{"zone": "s1", "effects": [{"kind": "recruit"}]}])
    table.play("pass, activate bob, pass, pass")
    assert table.view["first_player"] == 1
    assert table.play("activate bob, objective")["amy"].player == 0


def test_a_driver_cannot_reroll_the_cars_dice():
    cab = {"name": "cab", "kind": "police", "zone": "s1", "drivable": True}
    table = Table(ROAD, ann=riding("cab", "driver", skills="lucky reroll_per_turn"), cars=[cab], zombies={"s2": "2W"})
    assert table.play("drive s2, hits 0").view["prompt"]["kind"] == "drive"
