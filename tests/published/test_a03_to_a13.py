"""The special rules of the published missions A03 to A13, played through."""

import pytest
from support.file_table import FileTable, busy
from support.table import riding


def test_a03_each_named_zombie_comes_with_its_objective_and_pays_wanda():
    table = FileTable("a03", ann=busy("s1", "chainsaw"), wanda=busy("s1"))
    assert table.play("objective, reveal 1").zombies["s1"] == "1*sprinter"
    table.play("melee chainsaw, hits 1")
    assert (table["ann"].xp, table["wanda"].xp) == (6, 5)
    assert table.play("move s2, objective, reveal 2").zombies["s2"] == "1*butcher"
    table.play("melee chainsaw, hits 1, open diner")
    assert table["wanda"].xp == 10
    assert table.blanks() == ["diner", "kitchen"]
    table.play("move diner, move kitchen, melee chainsaw, hits 4, hit walker, hit walker, hit walker, hit walker")
    table.play("melee chainsaw, hits 2, move diner, move s2, move s3, move s4, pass, escape")
    assert table.play("move s2, move s3, move s4, pass, escape").result == "won"


def test_a03_a_named_zombie_acts_with_its_type_and_needs_no_wanda():
    table = FileTable("a03", ann=busy("s1", "chainsaw", xp=7), zombies={"s4": "1*butcher"})
    table.play("pass")
    assert table.zombies["s3"] == "1*butcher"
    cards = table.game.mission.content.zombie_cards
    table.play(f"card {next(n for n, card in cards.items() if card.yellow.activate == 'fatty')}")
    assert table.play("move s2, melee chainsaw, hits 1")["ann"].xp == 8


def test_a03_is_lost_when_a_zombie_leaves_the_diner():
    table = FileTable("a03", ann=busy("s2", "crowbar"))
    table.play("open diner").blanks()
    table.end_round()
    assert (table.zombies, table.result) == ({"diner": "4W 2F"}, None)
    assert table.play("pass").result == "lost"


def test_a05_blue_follows_green_and_only_police_cars_leave():
    table = FileTable("a05", ann=busy("s2", "crowbar"), bob=busy("s2"))
    assert not table.allows("objective")
    table.play("move s1, objective, move s2")
    assert not table.allows("open garage")
    assert table.play("objective").blanks() == ["garage"]
    assert [door["open"] for door in table.view["doors"]] == [True, True]
    table.play("enter pimpmobile driver, drive s3, hits 0, done, pass")
    assert not table.allows("escape")
    assert table.end_round() == ["s4", "s1"]
    table.play("move garage, enter cruiser passenger, pass")
    table.play("leave, move s2, move garage, enter cruiser driver, drive s2, drive s3, pass, escape")
    assert table.result == "won"


def test_a06_the_reds_give_a_weapon_or_a_zombie_card():
    table = FileTable("a06", ann=busy("s1", "crowbar", skills="matching_set")).play("objective")
    assert table.odds["draw aaahh"] == pytest.approx(1 / 2)
    assert table.play("draw aaahh").blanks() == ["s1"]
    assert not table.zombies
    table.play("objective, draw sub_mg, hold crowbar sub_mg")
    assert table.cards("ann") == ["crowbar", "sub_mg", "sub_mg"]
    table.play("move s2, objective, draw aaahh").blanks()
    table.play("objective, open den").blanks()
    table.play("move den, objective, draw aaahh").blanks()
    table.play("move hall, objective, draw shotgun, hold crowbar sub_mg, move den, move s2, move s3, objective")
    assert table.play("hold crowbar sub_mg, move s4, pass, escape").result == "won"


def test_a06_a_pair_toggles_the_doors_of_its_tile():
    table = FileTable("a06", ann=busy("s1"))

    def roll(dice):
        table.end_round()
        return table.play(", ".join(f"die {face}" for face in dice)).blanks()

    assert (roll("123"), table.is_open("s1", "hall")) == ([], False)
    assert (roll("151"), table.is_open("s1", "hall"), table.is_open("s2", "den")) == (["hall", "den"], True, True)
    assert (roll("611"), table.is_open("s1", "hall")) == ([], False)
    assert roll("114") == ["hall", "den"]
    table.play("move hall")
    assert (roll("114"), roll("114"), table.is_open("s1", "hall")) == ([], [], True)
    assert roll("225") == ["control"]


def test_a06_three_alike_make_the_abomination_immortal():
    table = FileTable("a06", ann=busy("s3", "molotov"))
    table.end_round()
    table.play("die 2, die 2, die 2, shoot s4 molotov")
    assert (table.zombies, table.is_open("s3", "control")) == ({"s4": "1A"}, False)
    table.end_round()
    assert table.play("die 4, die 4, die 4").zombies == {"s3": "1A"}


def test_a06_blue_ends_the_rolls_and_gives_control_of_the_doors():
    table = FileTable("a06", ann=busy("s3", "crowbar"))
    table.play("open control").blanks()
    assert not table.play("move control").allows("use switch")
    table.play("move s3, move s2, objective, draw shotgun, objective, move s3, move control")
    assert table.play("use switch, choose s1/hall").blanks() == ["hall", "den"]
    assert not table.play("use switch, choose s1/hall").is_open("s1", "hall")
    table.end_round()
    assert table.allows("use switch")


def test_a07_the_siren_draws_zombies_until_it_is_off_or_blue_is_taken():
    table = FileTable("a07", ann=busy("s2"))
    assert table.end_round() == ["s4", "s5"]
    assert table.view["cars"]["police"]["noise"] == 3
    assert table.play("use siren").view["cars"]["police"]["noise"] == 0
    assert table.end_round() == ["s4"]
    table.play("enter police driver, drive s1, done, use siren, use siren, leave, objective, reveal 1")
    assert table.end_round() == ["s4", "s5"]
    assert not table.play("move s2").allows("use siren")
    assert table.play("move s3, objective, pass, escape").result == "won"


@pytest.mark.parametrize(("is_eaten", "result"), [(False, "won"), (True, "lost")])
def test_a10_the_food_is_counted_again_at_the_exit(is_eaten, result):
    ann, bob = busy("s1", "crowbar", "rice water"), riding("police", "passenger")
    table = FileTable("a10", ann=ann, bob=bob).play("objective, open garage, move garage, enter police driver")
    assert not table.allows("drive s1")
    table.play("open s1, drive s1, drive s2")
    if is_eaten:
        table.edit({"kind": "take", "item": "rice", "survivor": "ann"})
    assert table.play("pass, escape").result == result


def test_a10_nobody_leaves_before_there_is_food_for_all():
    ann, bob = busy("s1", "", "rice"), riding("pimpmobile", "passenger")
    table = FileTable("a10", ann=ann, bob=bob).play("objective, move s2, enter pimpmobile driver, pass")
    assert not table.allows("escape")


def with_the_baby(**keys):
    table = FileTable("a12", ann=busy("street", "crowbar"), **keys)
    assert not table.allows("open nursery")
    assert table.play("objective, reveal 1, open nursery").blanks() == []
    return table.play("move nursery, objective, move street")


def test_a12_the_baby_and_a_survivor_of_each_player_get_out():
    table = with_the_baby(bob=busy("street")).play("trade bob, give baby, done, pass, escape")
    assert table.result is None
    assert table.play("pass, escape").result == "won"


def test_a12_the_dice_spawn_and_the_baby_cries():
    table = FileTable("a12", ann=busy("n1")).play("noise, noise, pass")
    assert table.noise["nursery"] > 3
    assert table.play("die 5, die 2, die 6, die 2").blanks() == ["n2", "n2", "n5", "n6"]
    table.play("objective, reveal 2, draw aaahh, draw rice, draw katana")
    assert (table.cards("ann"), table.zombies) == (["katana"], {})
    assert with_the_baby().play("move n1, pass").view["loud_zone"] == "n1"


def test_a12_no_wound_takes_the_baby_but_its_carrier_must_live():
    table = with_the_baby(bob=busy("n6")).edit({"kind": "wound", "survivor": "ann"})
    assert table.cards("ann") == ["baby", "wounded"]
    assert table.edit({"kind": "wound", "survivor": "ann"}).result == "lost"


def test_a13_the_detonator_blasts_every_charge():
    table = FileTable("a13", ann=busy("s2"), bob=busy("s1"), zombies={"s5": "1A"})
    table.play("objective, objective, move s3, use plant, pickup charge")
    left = table["ann"].actions_left
    assert (table.play("use plant")["ann"].actions_left, table["ann"].xp) == (left, 10)
    assert not table.play("move s4, pass").allows("use detonator")
    table.play("enter police driver, drive s2, done, use detonator")
    assert (table["ann"].status, table["bob"].xp, table.lying, table.result) == ("dead", 10, {}, "won")


def test_a13_a_molotov_makes_up_for_wasted_charges():
    table = FileTable("a13", ann=busy("s1")).play("enter police driver, use detonator, leave, move r1, search")
    assert table.odds == {"draw evil_twins": 0.25, "draw mas_shotgun": 0.25, "draw molotov": 0.5}
    table.play("draw molotov, move s1, move s2, shoot s3 molotov, move s1, move r1")
    assert table.end_round() == ["s4"]
    assert "draw rice" in table.play("search").options()
