"""The special rules of the published missions BOD1 to C03, played through."""

import pytest
from support.file_table import FileTable, busy

import zombicide as z


def at_the_pub(players):
    """Amy has the Fire Axe, and Doug the Pistol."""
    return FileTable("bod1", options={"players": players}).play("draw fire_axe")


def put(table, who, zone):
    return table.edit({"kind": "place_survivor", "survivor": who, "zone": zone})


def test_bod1_recruits_go_to_the_players_who_wait():
    table = at_the_pub(4)
    assert (table.cards("amy"), table.cards("doug")) == (["fire_axe"], ["pistol"])
    assert table.play("open h1").blanks() == []
    table.play("move h1, recruit phil, move h2, recruit ned, move h1")
    assert [(table[who].player, table.cards(who)) for who in ("phil", "ned")] == [(2, []), (3, [])]
    assert not table.options("recruit")


def test_bod1_the_keys_lead_into_the_pub():
    table = at_the_pub(2).play("move s2")
    assert not table.allows("use blue_key")
    assert table.play("objective, reveal 1, use blue_key").blanks() == ["office"]
    assert table.play("move office").end_round() == ["s5", "s4"]
    assert not put(table, "doug", "s3").allows("use green_key")
    put(table.play("pass, objective"), "amy", "s3")
    assert table.play("use green_key").blanks() == ["bar", "snug"]
    put(table, "doug", "snug").play("move bar, use green_key")
    assert table.result is None
    assert table.play("move snug").result == "won"


def test_bod1_is_lost_with_one_of_the_first_two():
    table = at_the_pub(2).play("open h1, move h1, recruit phil")
    assert table.edit({"kind": "wound", "survivor": "phil", "count": 2}).result is None
    assert table.edit({"kind": "wound", "survivor": "doug", "count": 2}).result == "lost"


def park(table, number):
    return table.play(f"enter car{number} driver, drive n{number}, done, leave, move square")


def test_bt6_a_wrecked_pimpmobile_seals_its_street():
    table = FileTable("bt6", ann=busy("square", "pistol crowbar"))
    assert not table.options("shoot")
    assert park(table, 1).play("shoot n1 pistol, hits 0").allows("move n1")
    table.play("shoot n1 pistol, hits 1")
    assert not table.options() & {"move n1", "open n1", "shoot n1 pistol"}
    assert table.play("pass, card 1").zombies == {"n2": "2R"}
    assert table.blanks() == ["n3", "n4"]
    assert park(table, 3).allows("shoot n3 pistol")


def test_bt6_killing_the_last_zombie_beside_a_car_does_not_wreck_it():
    table = park(FileTable("bt6", ann=busy("square", "pistol")), 1)
    table.edit({"kind": "place_zombies", "zone": "n1", "walker": 1})
    assert table.play("shoot n1 pistol, hits 1").allows("move n1")


def test_bt6_zombie_cards_turn_the_objectives_up_and_green_is_the_way_out():
    table = FileTable("bt6", ann=busy("square", "pistol crowbar")).play("open hall")
    table.blanks()
    table.play("die 3, die 2, move hall")
    assert (table.variables["token"]["hall"], table.zombies) == (3, {"vault": "1A"})
    assert not table.allows("objective")
    table.edit({"kind": "remove_zombies", "zone": "vault", "all": True}).play("move square")
    for number in 1, 2, 3, 4:
        park(table, number).play(f"shoot n{number} pistol, hits 1")
        assert len(table.end_round()) == 4 - number
    assert not table.allows("open gate")
    assert table.play("move hall, objective, move square, open gate, move gate, pass, escape").result == "won"


@pytest.mark.parametrize(("size", "cards", "spawns"), [(4, 38, 1), (5, 42, 1), (6, 42, 2)])
def test_c02_the_team_decides_the_deck_and_the_spawn_zones(size, cards, spawns):
    team = ["amy", "doug", "josh", "ned", "phil", "wanda"][:size]
    view = FileTable("c02", options={"chance": "auto", "seed": 1, "survivors": team}).view
    assert [(each["xp"], each["level"]) for each in view["survivors"].values()] == [(7, "yellow")] * size
    assert sum(view["decks"]["zombie"].values()) == cards
    assert sum(spawn["active"] for spawn in view["spawns"]) == spawns


def test_c02_is_won_on_an_empty_board_after_the_last_card():
    decks = {"zombie": [2, 37, 38, 39, 40], "rebuild_zombie": False}
    table = FileTable("c02", ann=busy("s1", "rifle"), decks=decks).play("pass, pass")
    assert (table.zombies, table.result) == ({"s3": "1W"}, None)
    assert table.play("shoot s3 rifle, hits 1").result == "won"


def test_c03_two_of_the_four_cars_start():
    table = FileTable("c03", ann=busy("s2"))
    assert not table.allows("use ignition")
    table.play("enter car3 driver, use ignition, die 3")
    assert not table.options() & {"use ignition", "use ram", "drive s1"}
    table.play("leave, enter car4 driver, use ignition, die 3, leave, move s1, enter car2 driver, use ignition, die 2")
    assert table.allows("drive s2")


def test_c03_a_car_rams_the_wall_and_the_key_leaves_in_a_hand():
    table = FileTable("c03", ann=busy("s2", "crowbar pistol"))
    assert not table.allows("open office")
    table.play("enter car3 driver, use ignition, die 1, use ram, card 4, hits 2")
    assert (table["ann"].zone, table["ann"].car, table["ann"].xp, table.zombies) == ("office", None, 2, {})
    assert not table.options("enter")
    table.play("objective, hold crowbar pistol, move s2, enter car4 driver, use ignition, die 1")
    assert not table.options() & {"drive office", "use ram"}
    table.play("leave, move s1").end_round()
    assert table["ann"].status == "alive"
    assert table.play("reorganize, hold key pistol, pass, escape").result == "won"


def test_only_a_mission_that_says_so_has_players_without_a_survivor():
    mission = at_the_pub(3).game.mission
    assert z.Game(mission, players=3, survivors=["ned"]).view().survivors["ned"].player == 0
    with pytest.raises(z.ZombicideError, match="3 to 12 survivors"):
        z.Game(mission.replace(survivors_per_player=1), players=3, survivors=["ned"])


@pytest.mark.parametrize("policy", ["random", "heuristic"])
def test_games_end_though_some_players_have_no_survivor(policy):
    mission = at_the_pub(6).game.mission
    for seed in range(10):
        state = z.Game(mission, players=6, seed=seed, max_rounds=15).state
        state.rollout(policy, 50_000)
        assert state.is_over
