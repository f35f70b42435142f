"""The special rules of the published missions A34 to A48, played through."""

from support.file_table import FileTable, busy
from support.table import at


def test_a34_doors_open_while_spawn_tokens_are_spare():
    table = FileTable("a34", ann=busy("s1", "molotov crowbar"))
    assert table.play("move s2").blanks() == ["hall", "den", "den"]
    assert (table.play("move s3").blanks(), table.is_open("s3", "den")) == ([], True)
    assert table.play("move s4").blanks() == ["shop", "shop"]
    assert (table.play("move s5").is_open("s5", "nest"), table.allows("open nest")) == (False, False)
    assert table.end_round() == ["den", "shop"]
    assert table.play("move s4, move shop, objective, move s4, move s5").blanks() == ["nest", "nest"]
    assert "Molotov" in table.play("move nest").refusal("objective")
    assert table.play("move s5, shoot nest molotov")["ann"].xp == 10
    assert table.end_round() == ["den"]
    assert table.play("move s4, move s3, move den, objective").result == "won"


def test_a34_has_no_warning_about_spawn_zones_that_an_expression_starts():
    assert FileTable("a34", ann=busy("s1")).game.mission.warnings == ()


def test_a34_is_lost_on_any_death():
    table = FileTable("a34", ann=busy("s1"), bob=busy("s1"))
    assert table.edit({"kind": "wound", "survivor": "bob", "count": 2}).result == "lost"


def boss_in(table):
    return next(zone for zone, group in table.zombies.items() if "A" in group)


def test_a35_only_the_charm_ends_the_boss():
    table = FileTable("a35", ann=busy("s1", "molotov")).play("choose no, objective, reveal 1, objective, reveal 2")
    table.play("hold chainsaw molotov")
    assert table.cards("ann") == ["chainsaw", "evil_twins", "molotov"]
    table.play("move s2, objective, hold chainsaw molotov, move s3, move s4, move s5")
    assert not table.allows("use banish")
    assert table.play("shoot s6 molotov").zombies == {"s6": "1A"}
    assert table.play("move s6, use banish, die 2").result is None
    assert table.play("use banish, die 3").result == "won"


def test_a35_the_charm_falls_where_its_carrier_dies():
    table = FileTable("a35", ann=busy("s1"), bob=busy("s2"))
    table.play("choose no, objective, reveal 1, objective, reveal 2, move s2, objective")
    table.edit({"kind": "wound", "survivor": "ann", "count": 2}).play("discard chainsaw, pickup charm")
    assert (table.cards("bob"), table["bob"].xp, table.result) == (["charm"], 0, None)


def test_a35_the_boss_acts_once_in_the_spawn_step_and_calls_runners():
    table = FileTable("a35", ann=busy("s1"), bob=busy("s1")).play("choose no, pass, pass, die 3, die 2")
    assert table.zombies == {"s5": "1R 1A"}
    assert table.blanks() == ["s6"]
    assert boss_in(FileTable("a35", ann=busy("s1")).play("choose yes, pass")) == "s4"


def test_a35_bait_draws_the_boss_off_and_food_stops_its_attack():
    table = FileTable("a35", ann=busy("s5", "", "rice water")).play("choose no, pass, die 1")
    table.blanks()
    table.play("pass, choose ann, choose rice, die 1").blanks()
    assert (table["ann"].wounds, table.cards("ann")) == (0, ["water"])
    table.play("move s6, use bait, move s5, move s4, pass")
    assert (boss_in(table), table.variables["bait"]["s6"]) == ("s6", 0)
    table.blanks()
    assert table.play("pass, die 1").blanks() and boss_in(table) == "s5"
    assert table.play("move s5, pass")["ann"].wounds == 1


def test_a43_the_fog_shortens_every_shot():
    zombies = {"s2": "1W", "s3": "1W", "s4": "1W"}
    table = FileTable("a43", ann=busy("s1", "rifle pistol"), zombies=zombies)
    assert table.options("shoot") == {"s2 rifle", "s3 rifle"}
    table.play("objective, reveal 3, hold flashlight rifle")
    assert (table.options("shoot"), table.deck["flashlight"]) == ({"s2 rifle", "s3 rifle", "s4 rifle"}, 1)
    assert table.play("objective, reveal 1, objective, pass, escape").result == "won"
    assert FileTable("a43", ann=busy("s1", "pistol"), zombies={"s1": "1W"}).options("shoot") == {"s1 pistol"}


def test_a43_a_red_gives_no_flashlight_that_is_not_in_the_deck():
    table = FileTable("a43", ann=busy("s1"), decks={"equipment": {"rice": 1}})
    assert table.play("objective, reveal 3").cards("ann") == []


def test_a44_spawn_zones_read_red_and_rooms_do_not():
    table = FileTable("a44", ann=busy("s1", "crowbar")).play("card 1, card 3, open shop, card 2")
    assert table.zombies == {"s1": "1F", "s3": "5W", "s6": "4R", "shop": "1W"}


def test_a44_a_wreck_costs_an_action():
    table = FileTable("a44", ann=at("s2", skills="extra_action extra_action"))
    table.blanks()
    assert table.play("move s3")["ann"].actions_left == 3
    assert table.play("move s4")["ann"].actions_left == 2
    assert table.play("move s5, escape").result == "won"


def test_a44_ten_zombies_push_a_wreck_away():
    table = FileTable("a44", ann=busy("s5"), zombies={"s2": "8W"})
    table.blanks()
    table.end_round()
    assert table.zombies == {"s2": "8W 1F"}
    table.edit({"kind": "place_zombies", "zone": "s1", "runner": 1}).end_round()
    assert table.zombies == {"s2": "8W 1F", "s3": "1R"}
    assert table.variables == {"west_wreck": 0, "east_wreck": 1}


def test_a48_a_gutted_building_is_empty_and_costs_cards():
    table = FileTable("a48", ann=busy("s1", "crowbar"))
    assert (table.play("open hall, choose gut").blanks(), table["ann"].xp) == ([], 5)
    assert "gutted" in table.play("move hall, move den").refusal("search")
    table.play("move hall, move s1, move s2, move s3, open shop, choose gut")
    assert (table.end_round(), table.end_round()) == (["s4"] * 3, ["s4"])


def test_a48_the_usual_way_allows_a_free_search():
    table = FileTable("a48", ann=busy("s1", "crowbar"))
    assert table.play("open hall, choose usual").blanks() == ["hall", "den"]
    table.play("choose search, draw rice, move hall")
    assert (table.cards("ann"), table["ann"].actions_left, table.allows("search")) == (["crowbar", "rice"], 21, False)
    table.end_round()
    table.play("search, draw water, move s1, move s2, move s3, open shop, choose usual").blanks()
    assert not table.options("choose")


def test_a48_green_and_three_reds_win_and_blue_calls_the_abomination():
    table = FileTable("a48", ann=busy("s2")).play("objective, reveal 2")
    assert table.zombies == {"s2": "1A"}
    assert [spawn["active"] for spawn in table.view["spawns"]] == [True, True]
    table.play("objective, reveal 3, objective, reveal 3, move s1, objective, reveal 1, objective")
    assert (table["ann"].xp, table.play("pass, escape").result) == (30, "won")
    assert FileTable("a48", ann=busy("s1"), zombies={"s4": "1A"}).play("objective, reveal 2").zombies == {"s3": "1A"}
