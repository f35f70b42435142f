"""A boss, a demolition, two keys, a patient and a sniper."""

from support.mission_table import MissionTable
from support.table import at, do


def test_c28_the_boss():
    table = MissionTable("c28", ann=at("home", "molotov"), bob=at("home"))
    assert table.turn("ann", "").refusal("search")
    assert table.rounds().play("die 4").zombies == {"s4": "1A"}
    assert table.rounds().play("die 3").zombies == {"s3": "1A"}
    assert table.drawn_for == ["s4", "s5", "s3", "s5"]
    assert table.edit(do("activate_zombies")).play("die 1").zombies == {"s2": "1A"}
    table.rounds().play("die 6").turn("ann", "move s1, shoot s2 molotov").put("s4", "1A").kill("bob")
    table.play("pass, done")
    assert (table.zombies, table.drawn_for[6:]) == ({"s3": "1A"}, ["s5"])  # Any later one is ordinary.
    assert table.play("pass, escape").result == "won"


def test_c29_charges_go_off_as_chosen():
    table = MissionTable("c29", ann=at("hut"), bob=at("m1")).turn("ann", "objective")
    assert table.refusal("use detonate")
    for zone in "m1", "m2", "m3", "m4", "m5":
        table.rounds().place("bob", zone).turn("bob", "objective, use plant")
    assert (table["ann"].xp, table["bob"].xp) == (0, 0)
    table.put("m1", "1A").put("m2", "1W").turn("ann", "use detonate, choose m1, choose m3, done")
    assert (table.zombies, table["ann"].xp) == ({"m2": "1W"}, 5)
    table.play("use detonate, choose m5, choose m4, choose m2")
    assert (table.zombies, table["bob"].status) == ({}, "dead")
    assert table.play("move depot, escape").result == "won"


def test_c29_losses():
    def table():
        return MissionTable("c29", ann=at("hut"), bob=at("depot"), cat=at("m1")).turn("ann", "objective")

    assert table().kill("ann").result == "lost"
    wasteful = table().turn("bob", "objective, objective, objective").rounds().turn("bob", "objective, use plant")
    wasteful.kill("bob").turn("cat", "objective, move m2")
    assert (wasteful.variables["spare"], wasteful.result) == (5, None)
    wasteful.play("use plant").turn("cat", "objective")
    assert wasteful.result is None
    assert wasteful.play("use plant").result == "lost"  # A second charge on one target is one too many.


def test_c30_each_door_needs_its_key_and_a_level():
    table = MissionTable("c30", ann=at("s2", "crowbar"))
    assert table.refusal("open s3")
    assert table.play("objective").options("reveal") == {"1", "2"}
    assert table.play("reveal 1").spawning == {"s1", "s4"}
    assert "yellow" in table.refusal("open s3")
    table.play("move s1, objective").rounds().play("move s2, open s3, move s3, objective")
    assert table.options("reveal") == {"3", "4"}
    assert "orange" in table.play("reveal 3, move s4").refusal("open out")
    assert table.play("objective, open out, move out, escape").result == "won"


def c33():
    table = MissionTable("c33", ann=at("bay"), bob=at("surgery"), cat=at("bay"))
    assert table.odds == {f"pick {name}": 1 / 3 for name in ("ann", "bob", "cat")}
    return table.play("pick cat, choose ann, choose ann, choose bob, choose bob, choose cat")


def test_c33_the_operation():
    table = c33()
    guns = sorted(table.cards("ann") + table.cards("bob") + table.cards("cat"))
    assert guns == ["pistol", "rifle", "sawed_off", "shotgun", "sub_mg"]
    table.turn("ann", "objective, reveal 2, move surgery").turn("bob", "objective").rounds()
    assert table.turn("bob", "").refusal("use operate")
    table.turn("cat", "move surgery").turn("ann", "use operate")
    assert [table[name].xp for name in ("ann", "bob", "cat")] == [10, 5, 5]
    assert table.rounds().turn("cat", "").options() == {"pass", "move bay"}
    table.play("move bay, pass, escape").turn("ann", "move bay, pass, escape").turn("bob", "move bay, pass, escape")
    assert table.result == "won"
    assert c33().turn("bob", "objective").kill("bob").result == "lost"


def test_c33_sirens():
    table = c33().place("ann", "surgery").place("cat", "surgery").put("road", "1W")
    assert table.turn("ann", "noise, noise").rounds().zombies == {"road": "1W"}
    table.place("ann", "road").turn("ann", "use far_siren").place("ann", "bay")
    assert table.refusal("search near_car")
    table.play("use near_siren, move surgery")
    assert table.rounds().zombies == {"bay": "1W"}


def test_c53_the_sniper_fires_at_survivors():
    table = MissionTable("c53", ann=at("s1", skills="loud"), bob=at("lane"), cat=at("yard")).rounds()
    assert table.options("choose") == {"s1", "lane"}
    assert table.play("choose lane, die 2, die 3, die 1")["bob"].wounds == 1
    table.turn("bob", "noise, noise").turn("ann", "loud").rounds().play("die 1, die 1, die 6")
    assert (table["ann"].wounds, table["bob"].wounds) == (1, 1)
    assert table.kill("cat").result == "lost"


def test_c53_the_sniper_fires_at_zombies():
    table = MissionTable("c53", ann=at("shed")).put("s2", "1W").put("s3", "1W 1F 1R")
    table.edit(do("set_xp", xp=7)).rounds().play("die 6, die 6, die 6")
    assert (table.zombies, table.asks) == ({"s2": "1W", "s3": "1R 1F"}, "die")


def test_c53_shots_at_a_window_pin_him_down():
    table = MissionTable("c53", ann=at("far", "pistol pistol", skills="free_ranged"))
    assert table.refusal("shoot s3 pistol") and table.put("s2", "1F").refusal("shoot s2 pistol")
    table.clear("s2").play("shoot tower both, hits 2, shoot tower pistol, hits 0")
    assert table["ann"].actions_left == 2
    assert table.rounds().play("die 1, die 1").view["round"] == 2
    table.rounds().play("die 1, die 1, die 1")
    assert table.play(", ".join(["shoot tower pistol, hits 1"] * 4)).view["round"] == 4


def test_c53_the_bomb():
    table = MissionTable("c53", ann=at("yard")).play("objective, objective, combine bomb").place("ann", "s2")
    assert table.refusal("shoot tower bomb")
    assert "entered" in table.play("move s1").refusal("move tower")
    table.play("shoot tower bomb")
    assert (table["ann"].xp, table.spawning) == (15, {"far", "s3"})
    assert table.play("move yard, pass, escape").result == "won"
