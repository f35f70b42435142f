"""What taking an objective does: effects, recruits, and tokens that lie face down."""

import pickle

import pytest
from support.table import ROAD, SHUT_SHOP, Table, at

import zombicide as z

HEAL, RECRUIT = {"kind": "heal"}, {"kind": "recruit"}


def give(item):
    return {"kind": "give", "item": item}


def arrive(zone, **figures):
    return {"kind": "place_zombies", "zone": zone} | figures


def token(*effects, **keys):
    return {"zone": "s1", "effects": list(effects)} | keys


def taking(*effects, layout=ROAD, **keys):
    return Table(layout, **{"ann": at("s1")} | keys, objectives=[token(*effects)]).play("objective")


def test_healing_helps_the_taker_alone():
    table = taking(HEAL, ann=at("s1", "wounded pan"), bob=at("s1", reserve="wounded"))
    assert (table["ann"].wounds, table["ann"].hands, table["bob"].wounds) == (0, ["pan"], 1)


def test_healing_the_unhurt_does_nothing():
    table = taking(HEAL, ann=at("s1", "pan"))
    assert (table["ann"].wounds, table["ann"].hands, table["ann"].xp) == (0, ["pan"], 5)
    assert "survivor_healed" not in [event.kind for event in table.game.events()]


def test_a_gift_comes_from_outside_the_deck_and_goes_into_a_free_hand():
    table = taking(give("katana"), give("rice"), deck={"katana": 1})
    assert (table["ann"].hands, table["ann"].reserve, table.deck) == (["katana"], ["rice"], {"katana": 1})


def test_a_gift_to_a_full_inventory_forces_a_discard():
    table = taking(give("rice"), ann=at("s1", "pan pistol", "water water water"))
    assert table.options("discard") == {"pan", "pistol", "rice", "water"}
    assert table.play("discard rice").discards == {"rice": 1}


@pytest.mark.parametrize("item", ["wounded", "aaahh"])
def test_only_equipment_can_be_given(item):
    with pytest.raises(z.MissionError, match=item):
        taking(give(item))


def test_placed_zombies_arrive_as_by_a_card():
    assert taking(arrive("s3", fatty=1, runner=2)).zombies == {"s3": "2W 2R 1F"}
    assert taking(arrive("s3", abomination=1), zombies={"s3": "3W"}).zombies == {"s3": "1A"}
    assert taking(arrive("s3", abomination=1), zombies={"s6": "1A"}).zombies == {"s3": "2W 1F", "s6": "1A"}


def test_placing_more_than_the_supply_holds_makes_them_act():
    assert taking(arrive("s3", walker=3), supply={"walker": 2}).zombies == {"s2": "2W"}


def test_effects_run_in_order_and_a_dead_taker_gets_nothing():
    keys = {"bob": at("s6"), "supply": {"walker": 2}}
    table = taking(arrive("s1", walker=3), give("rice"), RECRUIT, arrive("s4", runner=1), **keys)
    assert (table["ann"].status, table["ann"].reserve, table["amy"].status) == ("dead", [], "waiting")
    assert table.zombies == {"s1": "2W", "s4": "1R"}


def test_a_switch_opens_its_doors_quietly_and_the_rooms_draw_at_the_new_danger_level():
    doors = [{"between": ["shop", "s1"], "link": "gate"}]
    table = taking({"kind": "open_doors", "link": "gate"}, layout=SHUT_SHOP, ann=at("s1", xp=2), doors=doors, cards=[4])
    assert (table.view["doors"][0]["open"], table.noise, table.zombies) == (True, {}, {"store": "3W", "shop": "3W"})


def test_an_objective_that_wins_the_game_has_no_effect():
    table = taking(arrive("s1", walker=1), goals=[{"kind": "take_objectives"}])
    assert (table.result, table.zombies) == ("won", {})


def test_a_recruit_joins_unarmed_with_their_blue_skill_and_plays_in_that_round():
    table = taking(RECRUIT, recruits=["phil", "amy"])
    phil = table["phil"]
    assert (phil.status, phil.zone, phil.xp, phil.hands) == ("alive", "s1", 0, [])
    assert (phil.skills, "amy" in table.view["survivors"]) == (["starts_with_pistol"], False)
    assert (table.play("pass").asks, table.view["round"]) == (("action", 0, "phil"), 1)


def test_recruits_go_to_the_player_with_fewest_and_a_tie_to_the_earliest_in_the_round():
    table = Table(ROAD, ann=at("s1"), bob=at("s1", player=0), cat=at("s1", player=1), objectives=[token(RECRUIT)] * 2)
    table.play("activate ann, objective, objective")
    assert (table["amy"].player, table["doug"].player) == (1, 0)
    table = Table(ROAD, ann=at("s1"), bob=at("s1"), objectives=[token(RECRUIT)])
    assert table.play("pass, pass, objective")["amy"].player == 1


def test_a_recruit_whose_player_has_finished_waits_for_the_next_round():
    table = Table(ROAD, ann=at("s1"), bob=at("s1"), objectives=[token(RECRUIT)]).play("pass, objective, pass")
    assert (table["amy"].player, table.view["round"]) == (0, 2)


def test_a_recruit_brings_back_a_player_who_has_lost_everyone():
    table = Table(ROAD, ann=at("s1"), bob=at("s6"), zombies={"s6": "2W"}, objectives=[token(RECRUIT)])
    assert table.play("pass, pass, objective, pass").asks == ("action", 1, "amy")


def test_when_the_recruits_run_out_nobody_joins():
    table = Table(ROAD, ann=at("s1"), recruits=["ned"], objectives=[token(RECRUIT)] * 2).play("objective, objective")
    assert (list(table.view["survivors"]), table["ann"].xp) == (["ann", "ned"], 10)


def test_a_waiting_recruit_is_not_on_the_board_nor_part_of_the_whole_team():
    keys = {"exits": ["s1"], "goals": [{"kind": "escape", "survivors": "all"}], "objectives": [token(RECRUIT)]}
    table = Table(ROAD, ann=at("s1", "pan"), **keys)
    assert (table["amy"].status, table["amy"].zone, table.options("trade")) == ("waiting", None, set())
    assert table.play("pass, escape").result == "won"
    assert Table(ROAD, ann=at("s1"), **keys).play("objective, pass, escape").result is None


def test_a_waiting_recruit_keeps_a_head_count_possible():
    keys = {"exits": ["s2"], "goals": [{"kind": "escape", "survivors": 2}], "objectives": [token(RECRUIT)]}
    assert Table(ROAD, ann=at("s1"), bob=at("s6"), zombies={"s6": "2W"}, **keys).play("pass, pass").result is None


def test_a_recruit_changes_no_id_and_no_array_shape():
    table = Table(ROAD, ann=at("s1"), objectives=[token(RECRUIT)])
    before, after = table.game.state, table.play("objective").game.state
    assert (before.num_actions, before.observe(0).shape) == (after.num_actions, after.observe(0).shape)
    assert pickle.loads(pickle.dumps(after)).key() == after.key()


def shuffled(**keys):
    places = [token(xp=1, face_down=True), token(xp=1, face_down=True), token(HEAL, xp=3, color="blue", face_down=True)]
    places[2]["zone"] = "s6"
    return Table(ROAD, ann=at("s1", reserve="wounded"), objectives=[*places, token(zone="s2")], **keys)


def test_any_face_down_token_can_lie_in_any_face_down_place():
    table = shuffled().play("objective")
    assert (table.asks, table.odds) == ("objective", pytest.approx({"reveal 1": 2 / 3, "reveal 3": 1 / 3}))
    table.play("reveal 3")
    assert (table["ann"].xp, table["ann"].wounds) == (3, 0)
    assert [place["taken"] for place in table.view["objectives"]] == [True, False, False, False]


def test_a_token_is_turned_over_once():
    table = shuffled().play("objective, reveal 1, objective")
    assert table.odds == pytest.approx({"reveal 1": 0.5, "reveal 3": 0.5})
    table = shuffled().play("objective, reveal 3, objective")
    assert (table.asks, table["ann"].xp) == (("action", 0, "ann"), 4)


def test_tokens_that_read_alike_answer_to_either_number_and_a_face_up_one_to_none():
    table = shuffled().play("objective")
    assert not table.allows("reveal 4")
    assert table.play("reveal 2")["ann"].xp == 1


def test_a_face_down_color_is_hidden_and_counts_where_it_is_found():
    table = shuffled(goals=[{"kind": "take_objectives", "color": "blue"}])
    assert [place["color"] for place in table.view["objectives"]] == [None] * 4
    assert table.play("objective, reveal 1").result is None
    assert table.play("objective, reveal 3").result == "won"


def test_the_generator_shuffles_the_tokens():
    mission = shuffled().game.mission
    games = [z.Game(mission, seed=seed) for seed in range(300)]
    for game in games:
        game.apply("objective")
    assert 70 < sum(game.view().survivors["ann"].xp == 3 for game in games) < 130
