"""Poles, a boat, charges for a pile-up, and a radio."""

from support.mission_table import MissionTable
from support.table import at, do


def test_c06_the_team_picks_its_seats():
    team = dict.fromkeys(["ann", "bob", "cat", "dan", "eve"], at("camp"))
    table = MissionTable("c06", **team).play("choose driver")
    assert table.options("choose") == {"passenger", "on_foot"}
    table.play("choose passenger, choose passenger, choose passenger")
    assert [table[name].seat for name in team] == ["driver", "passenger", "passenger", "passenger", None]
    assert table.turn("ann", "").refusal("search ride")
    assert table.kill("eve").result == "lost"


def test_c06_chainsaws_clear_the_road():
    table = MissionTable("c06", ann=at("camp"), bob=at("shed")).play("choose driver, choose on_foot")
    assert "chainsaw" not in table.deck
    assert "pole" in table.turn("ann", "").refusal("drive bend")
    table.turn("bob", "search, move barn")
    assert table.cards("bob") == ["chainsaw"]
    table.rounds().place("bob", "shed").turn("bob", "search")
    assert "draw chainsaw" not in table.options()
    table.play("draw rice, move barn").rounds().turn("bob", "search, move bend, objective")
    assert (table.cards("bob").count("chainsaw"), table["bob"].xp) == (2, 5)
    table.turn("ann", "leave, move bend")
    assert "chainsaw" in table.refusal("objective")
    table.rounds().turn("bob", "objective")
    table.play("move bridge, objective, objective").rounds().turn("bob", "move gate, pass, escape")
    table.turn("ann", "move bridge, move gate, pass")
    assert table.asks[0] == "action"  # The last one cannot leave without the car.
    table.place("ann", "camp").play("enter ride driver, drive bend, drive bridge, drive gate, done")
    assert table.play("escape").result == "won"


def test_c11_the_boat_is_awkward():
    table = MissionTable("c11", ann=at("slip", "crowbar", "rice water"), bob=at("slip", "pan"))
    table.turn("ann", "objective")
    assert table["ann"].xp == 10
    assert "lifted" in table.refusal("move quay")
    assert table.refusal("use lift")
    assert "boat" not in table.play("trade bob").options("give")
    table.play("done").edit(do("give", item="scope"))
    assert table.asks[0] == "discard"  # Four cards and the boat need six slots.
    table.play("discard scope").rounds().turn("ann", "use lift, move quay, open shelter")
    assert "both doors" in table.refusal("move shelter")
    table.edit(do("set_door", between=["road", "shelter"], open=True)).play("move shelter")
    table.rounds().turn("ann", "drop boat, pickup boat")
    assert table["ann"].xp == 10


def test_c11_four_rounds_in_a_row():
    team = dict(ann=at("shelter", "oar oar", "oar oar"), bob=at("shelter", reserve="boat"), cat=at("quay"))
    table = MissionTable("c11", **team).rounds()
    assert table.variables["nights"] == 0
    table.place("cat", "shelter").turn("ann", "drop oar").rounds(3)
    assert table.variables["nights"] == 3
    table.place("cat", "quay").kill("cat").rounds(3)
    assert table.result is None
    assert table.rounds().result == "won"


def test_c11_oars_must_not_be_lost():
    def table():
        return MissionTable("c11", ann=at("quay", "pan"), bob=at("quay")).turn("ann", "objective")

    assert table().edit(do("wound")).play("discard oar").result == "lost"
    assert table().edit(do("wound", count=2)).play("discard pan").result == "lost"
    assert table().play("trade bob, give oar, done").kill("ann").result is None


def test_c15_charges_are_carried_two_at_a_time():
    table = MissionTable("c15", ann=at("depot", "pan pistol", "rice rice rice"), bob=at("depot"))
    table.turn("ann", "objective, objective")
    assert (len(table.cards("ann")), table["ann"].xp) == (7, 10)
    assert table.refusal("objective") and table.refusal("drop charge")
    table.kill("ann").turn("bob", "objective, pickup charge")
    assert (table.lying, table["bob"].xp) == ({"depot": {"charge": 1}}, 5)
    assert "two charges" in table.refusal("pickup charge")


def test_c15_the_blast_opens_the_exit():
    table = MissionTable("c15", ann=at("depot"), bob=at("depot"), cat=at("lane"))
    table.turn("ann", "objective, objective, move pileup, use plant")
    table.turn("bob", "objective, objective, move pileup")
    assert "wrecks" in table.refusal("move out")
    table.play("use plant").turn("cat", "objective, objective, move depot")
    assert table.refusal("use detonate")
    table.rounds().turn("cat", "move pileup, use plant")
    assert table.refusal("use detonate")
    table.play("move depot").put("pileup", "2W 1A").play("use detonate")
    assert (table.zombies, table["ann"].status, table["cat"].xp) == ({}, "dead", 10 + 5 + 7)
    assert table.rounds().turn("cat", "move pileup, move out, pass, escape").result == "won"


def test_c17_contact_and_the_wait():
    table = MissionTable("c17", ann=at("n1", "crowbar"), bob=at("n1"))
    assert "locked" in table.turn("ann", "").refusal("open studio")
    table.play("objective, reveal 1, open studio, move studio").turn("bob", "move studio, use radio")
    assert "radio" in table.refusal("objective")
    table.rounds().play("die 2").turn("ann", "use radio")
    assert table.turn("bob", "").refusal("use radio")
    assert table.spawning == {"n6"}
    table.rounds().play("die 2")
    assert (table.spawning, table.variables["timer"]) == ({"n5", "n6"}, 5)
    table.place("ann", "n1").place("bob", "n3").rounds(5)
    assert (table.asks, table.view["round"]) == ("die", 7)
    table.play("die 3").turn("ann", "pass")
    assert table.asks[0] == "action"
    table.play("pass, escape").turn("ann", "move n2, move n3, pass, escape")
    assert table.result == "won"
    assert MissionTable("c17", ann=at("n1"), bob=at("n1")).kill("ann").result == "lost"
