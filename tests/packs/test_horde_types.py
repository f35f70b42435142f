"""The keys of a type of zombie that concern its arrival and its moves, and several Abominations."""

import pytest
from support.table import RING, ROAD, Table, at, grid

LEVELS = ("blue", "yellow", "orange", "red")
TWO_RINGS = grid("a b c d e", "f . g . h", "i j k l m")


def drawing(line, types=None, **keys):
    """The zombies' phase, in which s6 draws a card with this line at every level."""
    content = {"zombie_cards": {"300": dict.fromkeys(LEVELS, line)}}
    keys = {"ann": at("s1"), "spawns": "s6"} | keys
    return Table(ROAD, cards=[300], content=content, types=types, **keys).play("pass")


def phase(zombies, layout=ROAD, **keys):
    return Table(layout, ann=at("s1" if layout is ROAD else "nw"), zombies=zombies, **keys).play("pass")


def test_each_step_is_taken_by_the_types_with_that_many_actions():
    table = phase({"s6": "1W 1R 1*dog 1*imp"}, packs=["dogs"], types={"imp": {"actions": 4}})
    assert table.zombies == {"s5": "1W", "s4": "1R", "s3": "1*dog", "s2": "1*imp"}


def test_a_dog_runs_up_and_bites_with_the_actions_that_are_left():
    table = phase({"s2": "1*dog"}, packs=["dogs"], rules={"wounds_to_die": 5})
    assert table["ann"].wounds == 2


@pytest.mark.parametrize(("speed", "zone"), [(0, "s6"), (1, "s5"), (2, "s4"), (4, "s2")])
def test_speed_is_the_zones_of_one_move(speed, zone):
    assert phase({"s6": "1*imp"}, types={"imp": {"speed": speed}}).zombies == {zone: "1*imp"}


def test_speed_applies_to_each_action():
    assert phase({"s6": "1*imp"}, types={"imp": {"speed": 2, "actions": 2}}).zombies == {"s2": "1*imp"}


def test_a_zombie_that_cannot_move_still_bites():
    assert phase({"s1": "1*imp"}, types={"imp": {"speed": 0}})["ann"].wounds == 1


def test_a_fast_zombie_stops_at_a_survivor_without_biting():
    table = Table(
        ROAD, ann=at("s1"), bob=at("s3"), noise={"s1": 3}, zombies={"s4": "1*imp"}, types={"imp": {"speed": 3}}
    )
    table.play("pass, pass")
    assert (table.zombies, table["bob"].wounds) == ({"s3": "1*imp"}, 0)


def test_a_fast_zombie_that_has_killed_does_not_move_in_that_step():
    table = Table(ROAD, ann=at("s1"), bob=at("s4"), zombies={"s4": "2*imp", "s5": "1*imp"}, types={"imp": {"speed": 2}})
    table.play("pass, pass")
    assert (table["bob"].status, table.zombies) == ("dead", {"s3": "1*imp", "s4": "2*imp"})


def test_a_fast_zombie_picks_its_target_afresh_for_each_zone():
    # It heads for the noise, and at the junction sees Ann.
    junction = grid("a b c d", ". e . .", ". f . .")
    table = Table(junction, ann=at("f"), noise={"d": 5}, zombies={"a": "1*imp"}, types={"imp": {"speed": 2}})
    assert table.play("pass").zombies == {"e": "1*imp"}


def test_each_type_evens_out_its_own_split():
    table = phase({"se": "1W 3*toxic_walker"}, RING, packs=["toxic"])
    assert table.zombies == {"e": "1W 2*toxic_walker", "s": "1W 2*toxic_walker"}


def test_a_split_adds_no_escort():
    table = phase({"se": "1*toxic_fatty"}, RING, packs=["toxic"])
    assert table.zombies == {"e": "1*toxic_fatty", "s": "1*toxic_fatty"}


def test_a_split_runs_short_for_each_type_alone():
    table = phase({"se": "1W 1*imp"}, RING, types={"imp": {"supply": 1}})
    assert table.zombies == {"e": "1W", "s": "1W", "ne": "1*imp"}


def test_zombies_that_never_split_are_steered_as_one_group_for_each_type():
    table = phase({"se": "1A 3*imp"}, RING, types={"imp": {"splits": False}})
    assert (table.asks, table.options("steer")) == (("steer", 0, None), {"e", "s"})
    assert (table.game.prompt.zombie, table.play("steer e").game.prompt.zombie) == ("abomination", "imp")
    assert table.play("steer s").zombies == {"e": "1A", "s": "3*imp"}


def test_a_fast_zombie_is_steered_at_its_second_zone_too():
    table = Table(grid("nw n ne .", "w . e .", "sw s se x"), ann=at("nw"), packs=["berserkers"],
                  zombies={"x": "1*berserker_abomination"}).play("pass")  # fmt: skip
    assert table.game.prompt.zone == "se"
    assert table.play("steer s").zombies == {"s": "1*berserker_abomination"}


def test_each_figure_brings_its_escort_and_escorts_bring_theirs():
    table = drawing({"boss": 2}, {"boss": {"escort": {"fatty": 1, "runner": 3}}})
    assert table.zombies == {"s6": "4W 6R 2F 2*boss"}


def test_a_figure_that_is_missing_brings_no_escort():
    table = drawing({"boss": 3}, {"boss": {"escort": {"walker": 2}, "supply": 1, "speed": 0}})
    assert table.zombies == {"s6": "2W 1*boss"}


def test_a_substitute_comes_with_its_escort_and_there_is_no_shortage():
    table = drawing({"toxic_abomination": 1}, packs=["toxic"], supply={"toxic_abomination": 0}, zombies={"s4": "1W"})
    assert table.zombies == {"s3": "1W", "s6": "2*toxic_walker 1*toxic_fatty"}
    assert not table.told("supply_ran_out")


def test_a_substitute_has_its_own_substitute():
    table = drawing({"boss": 3}, {"boss": {"supply": 1, "substitute": "abomination"}}, rules="rulebook")
    assert table.zombies == {"s6": "2W 1F 1A 1*boss"}


def test_a_shortage_wakes_only_the_type_that_ran_out():
    table = drawing({"toxic_walker": 2}, packs=["toxic"], supply={"toxic_walker": 1}, zombies={"s4": "1W"})
    assert table.zombies == {"s3": "1W", "s5": "1*toxic_walker"}


@pytest.mark.parametrize(("shortage", "zone"), [("action", "s5"), ("activation", "s3")])
def test_the_shortage_switch_concerns_any_type_with_several_actions(shortage, zone):
    table = drawing({"dog": 2}, packs=["dogs"], supply={"dog": 1}, rules={"shortage": shortage})
    assert table.zombies == {zone: "1*dog"}


def test_shortages_go_by_the_standard_order_then_by_rank_and_name():
    types = {"ant": {"rank": 5}, "cub": {"rank": 2}, "bat": {"rank": 2}}
    order = ["fatty", "walker", "runner", "bat", "cub", "ant"]
    table = drawing(dict.fromkeys(sorted(order), 2), types, supply=dict.fromkeys(order, 1))
    assert [event.zombie for event in table.told("supply_ran_out")] == order


def test_a_line_activates_first_and_then_places():
    table = drawing({"activate": "runner", "runner": 1, "walker": 1}, zombies={"s6": "1R"}, ann=at("s1", xp=7))
    assert table.zombies == {"s2": "1R", "s6": "1W 1R"}


def test_a_seekers_card_activates_at_blue_too():
    table = Table(ROAD, ann=at("s1"), packs=["seekers"], spawns="s6", zombies={"s5": "1W 1*seeker"})
    assert table.play("pass, card 204").zombies == {"s3": "1*seeker", "s4": "1W", "s6": "1*seeker"}


def test_the_standard_cards_wake_only_standard_zombies():
    table = Table(ROAD, ann=at("s1", xp=7), packs=["toxic"], spawns="s6", zombies={"s5": "1W 1*toxic_walker"})
    assert table.play("pass, card 37").zombies == {"s3": "1W", "s4": "1*toxic_walker"}


def test_a_toxic_abomination_converts_its_zone_once_the_spawning_is_over():
    table = drawing({"toxic_abomination": 1, "runner": 1, "fatty": 1}, packs=["toxic"], zombies={"s4": "1W"})
    assert table.zombies == {"s3": "1W", "s6": "2*toxic_walker 1*toxic_abomination 1*toxic_fatty 1*toxic_runner"}
    assert [table.view["supply"][zombie] for zombie in ("walker", "fatty", "toxic_walker")] == [39, 8, 14]


def test_conversion_lasts_as_long_as_the_supply_and_causes_no_shortage():
    table = phase({"s6": "3W 1A 1*toxic_abomination"}, packs=["toxic"], supply={"toxic_walker": 2})
    assert table.zombies == {"s5": "1W 1A 2*toxic_walker 1*toxic_abomination"}


def test_conversion_goes_by_rank():
    types = {"witch": {"converts": {"runner": "imp", "fatty": "imp"}}, "imp": {"supply": 1}}
    table = phase({"s5": "1F 1*witch", "s6": "1R"}, types=types)
    assert table.zombies == {"s4": "1R 1*imp 1*witch"}


def test_a_figure_is_converted_once_in_a_phase():
    types = {"witch": {"converts": {"walker": "fatty", "fatty": "walker"}}}
    assert phase({"s6": "2W 1F 1*witch"}, types=types).zombies == {"s5": "1W 2F 1*witch"}


def test_only_the_standard_abomination_devours():
    table = drawing({"berserker_abomination": 1, "walker": 1}, packs=["berserkers"], zombies={"s6": "1*imp"},
                    types={"imp": {"speed": 0}})  # fmt: skip
    assert table.zombies == {"s6": "1W 1*imp 1*berserker_abomination"}


def test_an_abomination_devours_every_type_but_its_own():
    keys = {"zombies": {"s6": "1*imp"}, "spawns": "s6 s6", "supply": {"abomination": 2}}
    table = drawing({"abomination": 1}, {"imp": {"speed": 0}}, **keys)
    assert table.zombies == {"s6": "2A"}


def slayer(zombies, layout=ROAD, zone="s1", skills="", **keys):
    keys = {"rules": {"abomination_hits": 3, "wounds_to_die": 5}, "supply": {"abomination": 3}} | keys
    ann = at(zone, "chainsaw shotgun", skills=f"extra_damage_combat extra_action {skills}")
    return Table(layout, ann=ann, zombies=zombies, **keys)


def test_only_the_standard_abomination_takes_several_hits():
    table = slayer({"s1": "1*berserker_abomination"}, packs=["berserkers"]).play("melee chainsaw, hits 1")
    assert (table.zombies, table["ann"].xp) == ({}, 5)


def test_hits_go_to_the_most_hurt_abomination_of_the_zone():
    table = slayer({"s1": "3A"}).play("melee chainsaw, hits 2")
    assert (table.zombies, table.most_hits) == ({"s1": "3A"}, 2)
    table.play("melee chainsaw, hits 2")
    assert (table.zombies, table.most_hits, table["ann"].xp) == ({"s1": "2A"}, 1, 5)


def test_each_abomination_has_its_own_hits_and_they_follow_it():
    table = slayer({"s1": "1A", "s2": "1A"}, skills="shove").play("melee chainsaw, hits 1, shoot s2 shotgun, hits 2")
    assert (table.zombies, table.most_hits) == ({"s1": "1A", "s2": "1A"}, 2)
    table.play("shove s2, shoot s2 shotgun, hits 1")
    assert (table.zombies, table.most_hits) == ({"s2": "1A"}, 1)
    assert table.play("pass, melee chainsaw, hits 2").zombies == {}


def test_a_molotov_takes_the_hits_away_with_the_abominations_of_its_zone_alone():
    table = slayer({"s1": "1A", "s2": "2A"}, bob=at("s3", "molotov"))
    table.play("melee chainsaw, hits 1, shoot s2 shotgun, hits 2, pass, shoot s2 molotov")
    assert (table.zombies, table.most_hits, table["bob"].xp) == ({"s1": "1A"}, 1, 10)


def test_a_converted_abomination_takes_its_hits_away():
    table = slayer({"s2": "1A 1*witch"}, types={"witch": {"rank": 20, "converts": {"abomination": "walker"}}})
    table.play("shoot s2 shotgun, hits 2, pass")
    assert (table.zombies, table.most_hits) == ({"s1": "1W 1*witch"}, 0)


def test_abominations_in_different_zones_are_steered_each():
    table = Table(TWO_RINGS, ann=at("c"), zombies={"i": "2A", "m": "1A"}, supply={"abomination": 3}).play("pass")
    assert (table.game.prompt.zone, table.options("steer")) == ("i", {"f", "j"})
    assert table.play("steer j").options("steer") == {"h", "l"}
    assert table.play("steer h").zombies == {"j": "2A", "h": "1A"}
