"""A store, a gate, loud music, a diner and a clean sweep."""

from support.mission_table import MissionTable
from support.table import at, do, riding


def test_c56_the_store():
    ann, bob = at("porch", "rice rice", "water"), at("hideout", reserve="light_ammo heavy_ammo")
    table = MissionTable("c56", ann=ann, bob=bob).turn("ann", "objective, draw pistol, draw light_ammo")
    assert table.play("objective, draw aaahh").zombies == {"porch": "1W"}
    assert table.refusal("use store")
    table.clear("porch").play("move hideout")
    assert table.refusal("search")
    table.play("use store, choose water").turn("bob", "use store, choose light_ammo, use store")
    table.rounds().put("hideout", "1W").turn("ann", "use store, choose light_ammo, use store, use store")
    assert (table.result, table.discards) == (None, {"aaahh": 1, "pistol": 1})
    assert table.place("bob", "porch").clear("hideout").result is None
    assert table.kill("bob").result == "won"


def test_c65_the_gate():
    table = MissionTable("c65", ann=at("in1", "crowbar"))
    assert "locked" in table.refusal("open gatehouse")
    table.play("objective, reveal 1, open gatehouse, move gatehouse")
    assert [place["zone"] for place in table.view["objectives"] if not place["taken"]] == ["gatehouse"]
    assert "lever" in table.refusal("objective") and "out1" not in table.spawning
    assert len(table.play("use lever").options("choose")) == 5
    table.play("choose out3/in3")
    assert ("out1" in table.spawning, table["ann"].xp, table.view["doors"][3]["open"]) == (True, 10, False)
    table.play("use lever, choose out1/in1, use lever, choose out2/in2, use lever, choose out4/in4, use lever")
    assert table.refusal("use lever") and [door["open"] for door in table.view["doors"]] == [True] + [False] * 5
    assert table.place("ann", "in3").put("in3", "1W").refusal("use remove_spawn")
    table.clear("in3").rounds().play("use remove_spawn, move in4, use remove_spawn, move in5")
    assert table.play("use remove_spawn").result == "won"


def test_gn1_1_the_music():
    table = MissionTable("gn1_1", ann=at("stage"))
    assert table.refusal("use turn_up")
    assert table.play("use turn_down").spawning == {"far"}
    assert table.play("use turn_down").spawning == {"far", "lot"}
    assert table.refusal("use turn_down")
    assert table.play("noise").drawn_for == ["far"]
    assert table.rounds().drawn_for == ["far", "far", "lot"]
    assert table.play("use turn_up").rounds().view["zones"]["stage"]["permanent_noise"] == 3


def test_gn1_1_the_cars_and_the_end():
    def table():
        return MissionTable("gn1_1", ann=riding("coupe", "driver"), bob=at("stage")).turn("ann", "")

    game = table()
    assert game.refusal("drive lot") and game.refusal("search coupe") and game.allows("search cruiser")
    assert game.play("objective, reveal 1, objective, reveal 2")["ann"].xp == 0
    game.play("objective")
    assert [car["drivable"] for car in game.view["cars"].values()] == [True, False]
    assert game.edit(do("set_xp", survivor="ann", xp=44)).result is None
    assert game.edit(do("set_xp", survivor="bob", xp=44)).result == "won"
    assert table().kill("bob").result == "lost"


def test_gn1_2_meals():
    table = MissionTable("gn1_2", ann=at("street", "rice"), bob=at("street"))
    assert table.zombies == {"kitchen": "2W 1F"}
    table.turn("ann", "").edit(do("take", item="rice")).play("objective, choose rice, choose discards")
    assert (table.cards("ann"), table.discards, table.deck["rice"]) == (["rice"], {}, 3)
    table.clear("kitchen").put("kitchen", "1W").play("move diner").turn("bob", "move diner").rounds()
    assert table.variables["fed"] == {"ann": 0, "bob": 0}
    table.clear("diner").rounds().play("choose bob").rounds()
    assert (table.variables["fed"], table.variables["meals"]) == ({"ann": 0, "bob": 1}, 0)
    table.turn("ann", "move street, objective, choose water, move diner").rounds()
    assert (table.deck["water"], table["ann"].xp) == (2, 10)
    table.turn("ann", "move street, pass, escape").turn("bob", "move street, pass, escape")
    assert table.result == "won"


def test_gn1_2_noise_brings_guests():
    table = MissionTable("gn1_2", ann=at("corner"))
    assert table.spawning == {"far", "alley"}
    assert table.play("use silence").spawning == {"far"}
    assert table.refusal("use silence")
    assert table.play("noise").spawning == {"far", "alley"}


def test_gn1_3_buildings_must_be_clear():
    table = MissionTable("gn1_3", ann=at("hall"), bob=at("shed")).put("attic", "1W")
    assert "zombie" in table.turn("ann", "").refusal("objective")
    table.turn("bob", "objective").clear("attic").turn("ann", "objective, move square").rounds()
    table.place("bob", "square").put("shed", "1W").rounds()
    assert table.clear("shed").result is None
    assert table.rounds().result == "won"
    assert MissionTable("gn1_3", ann=at("hall"), bob=at("shed")).kill("ann").result == "lost"
