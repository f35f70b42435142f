"""The second edition's zombie cards, and its Abominations."""

import pytest
from support.second_table import BOSSES, Second
from support.table import RING, ROAD, Table, at, do


def spawning(xp=0, **keys):
    """The zombies have moved, and the card for s6 is wanted."""
    return Second(ROAD, ann=at("s1", xp=xp), spawns="s6", **keys).play("pass")


def test_only_the_figures_just_placed_rush():
    table = Second(ROAD, ann=at("s1"), spawns="s4", zombies={"s5": "1W"}).play("pass, card 6")
    assert table.zombies == {"s3": "2W", "s4": "1W"}


def test_a_rush_bites_where_it_is_placed():
    table = Second(ROAD, ann=at("s1"), spawns="s1", zombies={"s2": "1W"}).play("pass, card 6")
    assert (table["ann"].wounds, table.zombies) == (2, {"s1": "3W"})


def test_a_rush_splits():
    table = Second(RING, ann=at("se"), spawns="nw").play("pass, card 7, steer w")
    assert table.zombies == {"n": "1W", "w": "2W"}


def test_the_rush_comes_before_the_shortage():
    table = spawning(zombies={"s5": "1W"}, supply={"walker": 2}).play("card 7")
    assert table.zombies == {"s3": "1W", "s4": "1W"}


def test_a_brute_has_no_escort():
    assert spawning().play("card 9").zombies == {"s6": "1F"}


@pytest.mark.parametrize("card", [11, 13, 17, 37])
def test_cards_that_do_nothing_at_blue(card):
    assert spawning(zombies={"s6": "1W 1*patient_0"}).play(f"card {card}").zombies == {"s5": "1W 1*patient_0"}


def test_extra_activations_give_runners_both_steps_and_leave_abominations():
    assert spawning(7, zombies={"s6": "1R"}).play("card 40").zombies == {"s2": "1R"}
    assert spawning(7, zombies={"s6": "1F 1*patient_0"}).play("card 39").zombies == {"s4": "1F", "s5": "1*patient_0"}


def test_an_abomination_is_drawn_from_its_deck_and_a_second_card_activates_it():
    table = spawning().play("card 35")
    assert table.odds == {f"boss {name}": 0.25 for name in BOSSES}
    assert table.play("boss abominacop").zombies == {"s6": "1*abominacop"}
    assert table.play("pass, card 35").zombies == {"s4": "1*abominacop"}


def test_the_abomination_deck_is_rebuilt_only_when_it_is_empty():
    table = Second(ROAD, ann=at("s5", "fire_axe", skills="super_strength"), spawns="s5", cards=[35])
    for drawn, boss in enumerate(BOSSES[:3]):
        assert table.play("pass").options("boss") == set(BOSSES[drawn:])
        table.play(f"boss {boss}").edit({"kind": "remove_zombies", "zone": "s5", boss: 1})
    assert table.play("pass").zombies == {"s5": "1*abominawild"}
    assert table.play("melee fire_axe, hits 1, pass").options("boss") == set(BOSSES)


@pytest.mark.parametrize("boss", BOSSES)
def test_each_dies_to_damage_3_or_a_molotov_for_5_xp(boss):
    def shooter(*cards):
        return Second(ROAD, ann=at("s1", *cards), zombies={"s2": f"1*{boss}"})

    assert shooter("shotgun").play("shoot s2 shotgun, hits 2")["ann"].xp == 0
    assert shooter("shotgun", "", "extra_damage_ranged").play("shoot s2 shotgun, hits 1")["ann"].xp == 5
    assert shooter("molotov").play("shoot s2 molotov")["ann"].xp == 5
    assert shooter().play("pass, pass")["ann"].wounds == 1


def test_nobody_attacks_from_the_hobominations_zone():
    table = Second(ROAD, ann=at("s1", "kukri pistol"), zombies={"s1": "1*hobomination", "s2": "1W"})
    assert table.options("melee") == table.options("shoot") == set()
    assert "keeps Ann from attacking" in table.refusal("shoot s2 pistol")
    assert table.play("move s2").allows("shoot s1 pistol")


@pytest.mark.parametrize(("boss", "xp"), [("abominacop", 0), ("patient_0", 1)])
def test_only_the_abominacop_shields_brutes(boss, xp):
    table = Second(ROAD, ann=at("s1", "shotgun"), zombies={"s2": f"1W 1F 1*{boss}"})
    assert table.play("shoot s2 shotgun, hits 2")["ann"].xp == xp


def test_the_abominawild_takes_a_molotov_alone():
    table = Second(
        ROAD,
        ann=at("s1", "molotov molotov"),
        bob=at("s2"),
        zombies={"s2": "2W 1*abominawild"},
        triggers=[{"when": {"kind": "zone_burned"}, "effects": [{"kind": "tell", "text": "Fire."}]}],
    )
    table.play("shoot s2 molotov")
    assert (table.zombies, table["bob"].wounds, table.fired) == ({"s2": "2W"}, 0, [])
    assert table.play("shoot s2 molotov").result == "lost"


def test_abomination_fest_activates_and_then_places_up_to_its_cap():
    table = spawning(zombies={"s6": "1*patient_0"}, rules={"abomination_cap": 2}).play("card 35")
    assert (table.zombies, table.options("boss")) == ({"s4": "1*patient_0"}, set(BOSSES[1:]))
    table.play("boss abominacop, pass, card 35")
    assert table.zombies == {"s2": "1*patient_0", "s4": "1*abominacop"}


def test_a_rush_card_in_the_first_edition():
    content = {"zombie_cards": {"99": {"rush": True, "blue": {"walker": 3}}}}
    table = Table(RING, ann=at("se"), spawns="nw", content=content, cards=[99]).play("pass")
    assert table.zombies == {"n": "2W", "w": "2W"}


def test_a_deck_of_bosses_in_the_first_edition():
    types = {"chief": {"supply": 0, "deck": ["ogre", "troll"]}, "ogre": {"supply": 1}, "troll": {"supply": 1}}
    content = {"zombie_cards": {"99": {"blue": {"chief": 1}}}}
    table = Table(ROAD, ann=at("s1"), spawns="s6", types=types, content=content, cards=[99]).play("pass")
    assert table.options() == {"boss ogre", "boss troll"}
    assert table.play("boss troll, pass").zombies == {"s4": "1*troll"}


@pytest.mark.parametrize("escorts", [True, False])
def test_an_edit_draws_an_abomination_and_removes_whichever_came(escorts):
    table = Second(ROAD, ann=at("s1")).edit(do("place_zombies", zone="s4", abomination=1, escorts=escorts))
    assert table.play("boss abominacop").view["supply"]["abominacop"] == 0
    assert table.edit(do("remove_zombies", zone="s4", abomination=1)).zombies == {}


def test_an_abomination_of_the_setup_counts_as_one_and_is_out_of_the_deck():
    keys = {"ann": at("s1", "molotov"), "zombies": {"s2": "1*patient_0"}}
    hunt = Second(ROAD, **keys, goals=[do("kill", zombie="abomination")])
    assert (hunt.game.mission.warnings, hunt.play("shoot s2 molotov").result) == ((), "won")
    odds = Second(ROAD, **keys, spawns="s6").play("shoot s2 molotov, pass, card 35").odds
    assert set(odds) == {f"boss {name}" for name in BOSSES if name != "patient_0"}
