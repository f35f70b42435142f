"""Food and newcomers, the cold, a tunnel, a fixed gun, a cache and a van."""

from support.mission_table import MissionTable
from support.table import at, do, riding


def test_c20_reds_give_food():
    table = MissionTable("c20", ann=at("west")).play("objective, draw pistol, draw rice")
    assert (table.cards("ann"), table.discards) == (["rice"], {"pistol": 1})
    table.play("move mid, objective, draw aaahh")
    assert (table.zombies, table.asks[0]) == ({"mid": "1W"}, "action")


def test_c20_doors_spawns_and_the_way_out():
    ann, bob = at("mid", "crowbar water", "rice rice rice"), at("west", "water water", "canned_food " * 3)
    table = MissionTable("c20", ann=ann, bob=bob)
    table.turn("ann", "open depot")
    assert (table["ann"].xp, table.spawning, table.drawn_for) == (5, {"far", "east"}, ["depot"])
    assert table.play("move depot, objective").spawning == {"far"}
    assert "locked" in table.place("ann", "east").refusal("open garage")
    table.rounds().place("ann", "west").turn("ann", "open shop, move shop, objective")
    assert table.drawn_for[-2:] == ["shop", "store"]
    table.rounds().place("ann", "east").turn("ann", "open garage, move garage, enter cruiser driver")
    assert table.refusal("drive east")
    table.play("open east").rounds().turn("ann", "drive east, done, pass, escape")
    assert table.drawn_for.count("garage") == 1
    assert table.turn("bob", "move mid, move east, pass, escape").result == "won"


def test_c20_the_dead_are_replaced():
    def opened(pans):
        table = MissionTable("c20", ann=at("west", "crowbar", pans), bob=at("far"), cat=at("far"))
        return table.kill("bob").turn("ann", "open shop")

    table = opened("pan pan")
    assert (table["amy"].zone, table["amy"].xp, table.cards("amy"), table.drawn_for) == ("shop", 10, ["pan"], ["store"])
    assert table.play("move mid, open depot").drawn_for == ["store", "depot"]
    assert opened("pan pan pan").cards("amy") == []
    table.edit(do("set_door", between=["east", "garage"], open=True))
    assert table.kill("cat").result == "lost"


def test_c21_the_cold():
    table = MissionTable("c21", ann=at("lot", skills="free_move"))
    assert [table.rounds(3)["ann"].actions_left for _ in range(3)] == [2, 1, 1]
    assert table["ann"].free_actions == {"free_move": 1}
    assert table.play("move hut, move lot").rounds()["ann"].actions_left == 3
    assert table.rounds()["ann"].actions_left == 2
    assert table.play("enter coupe driver").rounds(4)["ann"].actions_left == 3


def test_c21_alarms_and_the_way_out():
    table = MissionTable("c21", ann=riding("coupe", "driver"), bob=riding("coupe", "passenger", "crowbar"))
    table.turn("bob", "objective, objective, search cruiser, draw pistol, die 2")
    assert table.spawning == {"far"}
    table.turn("ann", "drive road, done, die 1, drive lot, done")
    assert (table.view["cars"]["coupe"]["noise"], table.spawning, table.asks[0]) == (6, {"far", "alley"}, "action")
    assert table.rounds().view["cars"]["coupe"]["noise"] == 0
    assert not any(door["locked"] for door in table.view["doors"])
    assert table.turn("ann", "drive road, drive out, die 6, pass, escape").result == "won"


def test_c21_nobody_may_be_left_without_a_car():
    table = MissionTable("c21", ann=riding("coupe", "driver"), bob=riding("cruiser", "driver"), cat=at("lot"))
    table.turn("cat", "objective, objective, move hut").turn(
        "ann", "drive road, hits 0, drive out, die 6, pass, escape"
    )
    assert table.result is None
    assert table.turn("bob", "drive road, drive out, die 6, pass, escape").result == "lost"


def test_c22_the_tunnel():
    table = MissionTable("c22", ann=at("cellar", "crowbar wounded"))
    assert table.refusal("use tunnel")
    table.play("objective, choose heal, open tunnel")
    assert (table["ann"].wounds, table.drawn_for) == (0, ["crypt", "chapel"])
    assert table.refusal("move tunnel")
    assert table.play("use tunnel, die 1").drawn_for[2] == "crypt"
    assert table.play("objective, use tunnel, die 2").noise == {"cellar": 1}
    table.rounds().play("use tunnel, die 6, draw flashlight, use tunnel, die 2")
    assert (table.noise, table["ann"].zone) == ({}, "cellar")
    assert table.put("cellar", "1W").refusal("use tunnel")
    assert table.clear("cellar").play("move west").refusal("move jam")
    assert table.place("ann", "chapel").play("objective").result == "won"


def test_c22_zombies_go_round_cars_and_crowds_break_doors():
    table = MissionTable("c22", ann=at("cellar")).put("east", "1W")
    assert table.rounds().zombies == {"ne": "1W"}
    table = MissionTable("c22", ann=at("cellar")).place("ann", "chapel").put("east", "4W").rounds()
    assert (table.zombies, table.drawn_for) == ({"east": "4W"}, ["east"])
    table.put("east", "1W").put("nw", "1R").edit(do("activate_zombies", zombie="runner")).clear("ne")
    assert table.drawn_for == ["east"]
    assert (table.rounds().zombies, table.drawn_for[1:3]) == ({"crypt": "5W"}, ["crypt", "chapel"])


def test_c24_the_gun():
    table = MissionTable("c24", ann=at("nest"), bob=at("nest")).put("s2", "1A").put("s3", "1F").put("s4", "1F")
    table.turn("ann", "use machine_gun")
    assert (table.dice, table.view["prompt"]["zone"]) == ("5 at 4+", "s2")
    table.play("hits 1, use machine_gun, hits 1")
    assert (table.zombies, table["ann"].xp) == ({"s4": "1F"}, 6)
    assert table.refusal("use machine_gun")
    assert table.put("s3", "1W").turn("bob", "").refusal("use machine_gun")
    assert table.rounds().turn("bob", "").allows("use machine_gun")


def test_c24_weapons_the_garage_and_the_way_out():
    table = MissionTable("c24", ann=at("nest", "crowbar"), bob=at("nest"))
    table.turn("ann", "objective, draw aaahh, draw rice, draw katana")
    assert (table.cards("ann"), table.zombies) == (["crowbar", "katana"], {"nest": "1W"})
    assert "fixed" in table.refusal("objective") and "locked" in table.refusal("open yard")
    assert table.clear("nest").play("move s1, open garage").zombies == {"garage": "4W 1F"}
    table.clear("garage").rounds().turn("ann", "move garage, objective")
    assert (table["ann"].xp, table["bob"].xp) == (15, 10)
    table.place("ann", "nest").play("open yard, move yard, escape").turn("bob", "move yard, pass, escape")
    assert table.result == "won"


def test_c26_the_cache_and_the_siren():
    table = MissionTable("c26", ann=at("lot", "crowbar")).play("draw shotgun, draw aaahh, draw light_ammo, draw sub_mg")
    assert table.view["decks"]["piles"]["cache"] == {"aaahh": 1, "heavy_ammo": 1, "rifle": 1}
    assert table.deck["shotgun"] == table.game.mission.content.items["shotgun"].deck
    assert "locked" in table.refusal("open den") and table.refusal("use hush")
    table.play("search cruiser, draw pistol").rounds().play("search cruiser, draw katana, hold crowbar pistol")
    assert table.view["cars"]["cruiser"]["noise"] == 2
    assert table.play("use hush").view["cars"]["cruiser"]["noise"] == 0
    table.play("objective, reveal 1").edit(do("take", item="katana"), do("take", item="pistol"))
    assert not any(door["locked"] for door in table.view["doors"])
    table.play("open den, move den, objective, draw aaahh, draw rifle")
    assert (table.cards("ann"), table.zombies) == (["crowbar", "heavy_ammo", "rifle"], {"den": "1W"})
    assert table.spawning == {"far", "road"}
    assert table.clear("den").rounds().play("move lot, move road, objective, move lot, escape").result == "won"


def c27():
    table = MissionTable("c27", ann=at("garage", "crowbar"), bob=at("store"))
    return table.play("draw aaahh, draw rice, draw pistol, draw katana, draw evil_twins")


def test_c27_the_start_and_the_shaft():
    table = c27()
    assert (table["ann"].xp, table["bob"].xp, table.cards("ann"), table.zombies) == (7, 7, ["crowbar", "pistol"], {})
    assert (table.deck["evil_twins"], table.deck["mas_shotgun"], table.deck.get("gasoline")) == (1, 1, None)
    table.turn("ann", "objective, hold crowbar shaft")
    assert "shaft" in table["ann"].hands and table.refusal("search van")
    assert table.edit(do("wound")).play("discard shaft").result == "lost"


def test_c27_the_van():
    table = c27().turn("bob", "search, objective, reveal 2, move shed")
    table.turn("ann", "objective, hold crowbar shaft, use fit_shaft, enter van driver, open ramp")
    table.turn("bob", "search, move garage, use fit_gasoline")
    assert table.view["loud_zone"] == "garage" and all(door["open"] for door in table.view["doors"])
    assert not table.view["cars"]["van"]["drivable"]
    table.play("use fit_gasoline").turn("ann", "drive ramp, hits 0, done, drive road")
    assert "gasoline" not in table.discards
    assert "two zones" in table.refusal("drive out")
    table.rounds().place("bob", "road").turn("bob", "enter van passenger").turn("ann", "drive out, done, pass, escape")
    assert table.result == "won"
