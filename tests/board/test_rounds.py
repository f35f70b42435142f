"""Turn order, the end phase, experience, and how a game ends."""

import pytest
from support.table import ROAD, Table, at

import zombicide as z

TAKE = {"kind": "take_objectives"}


def escape(survivors):
    return {"exits": ["s1"], "goals": [{"kind": "escape", "survivors": survivors}]}


def test_a_player_orders_their_survivors_and_the_last_needs_no_prompt():
    table = Table(ROAD, ann=at("s1"), bob=at("s1", player=0), cat=at("s1", player=1))
    assert table.asks == ("activate", 0, None)
    assert table.options("activate") == {"ann", "bob"}
    assert table.play("activate bob").asks == ("action", 0, "bob")
    assert table.play("pass").asks == ("action", 0, "ann")
    assert table.play("pass").asks == ("action", 1, "cat")


def test_a_turn_ends_by_itself_after_three_actions():
    table = Table(ROAD, ann=at("s1"), bob=at("s1")).play("move s2, move s3")
    assert table["ann"].actions_left == 1
    assert table.play("move s4").asks == ("action", 1, "bob")


def test_a_turn_stays_open_while_something_free_is_legal():
    table = Table(ROAD, ann=at("s1", "rifle", "scope"), bob=at("s1")).play("noise, noise, noise")
    assert table.options() == {"combine sniper_rifle", "pass"}


def test_copies_of_extra_action_add_up():
    assert Table(ROAD, ann=at("s1", skills="extra_action extra_action", xp=7))["ann"].actions_left == 6


def test_a_born_leader_gives_anyone_else_an_action_for_their_next_turn_only():
    table = Table(ROAD, ann=at("s1"), bob=at("s6", skills="born_leader")).play("pass")
    assert table.options("lead") == {"ann"}
    assert (table.play("lead ann")["bob"].actions_left, table.options("lead")) == (3, set())
    assert table.play("pass, pass")["ann"].actions_left == 4
    assert table.play("pass")["ann"].actions_left == 3


def test_the_end_phase_clears_noise_and_passes_the_first_player_token():
    table = Table(ROAD, ann=at("s1"), bob=at("s1")).play("noise, noise, pass")
    assert table.noise == {"s1": 2}
    table.play("pass")
    assert (table.noise, table.view["round"], table.view["first_player"]) == ({}, 2, 1)
    assert table.asks == ("action", 1, "bob")
    assert table.play("pass").asks == ("action", 0, "ann")


def test_the_token_skips_a_player_with_nobody_left():
    table = Table(ROAD, ann=at("s1"), bob=at("s6"), cat=at("s1"), zombies={"s6": "2W"}).play("pass, pass, pass")
    assert (table["bob"].status, table.result, table.view["first_player"]) == ("dead", None, 2)


def test_max_rounds_ends_the_game_after_that_rounds_end_phase():
    game = z.Game(z.Mission.from_dict(ROAD | {"survivors": [{"name": "ann"} | at("s1")]}), max_rounds=2)
    game.apply("pass")
    assert not game.is_over
    game.apply("pass")
    assert (game.is_over, game.outcome.won, game.outcome.truncated) == (True, False, True)


def test_objectives_are_taken_in_order_even_among_zombies_and_the_last_wins_at_once():
    objectives = [{"zone": "s1", "xp": 1}, {"zone": "s1"}]
    table = Table(ROAD, ann=at("s1"), zombies={"s1": "5W"}, objectives=objectives, goals=[TAKE]).play("objective")
    assert (table["ann"].xp, table.result) == (1, None)
    table.play("objective")
    assert (table["ann"].xp, table.result, table.game.prompt, table.options()) == (6, "won", None, set())


def test_the_team_loses_with_nobody_on_the_board():
    assert Table(ROAD, ann=at("s1"), zombies={"s1": "2W"}).play("pass").result == "lost"


@pytest.mark.parametrize(("survivors", "result"), [("all", "lost"), (3, "lost"), (2, None), ("living", None)])
def test_a_death_loses_only_if_it_puts_the_goal_out_of_reach(survivors, result):
    table = Table(ROAD, ann=at("s2"), bob=at("s2"), cat=at("s6"), zombies={"s6": "2W"}, **escape(survivors))
    assert table.play("pass, pass, pass").result == result


@pytest.mark.parametrize(("survivors", "needed"), [("all", 3), ("living", 3), (2, 2), (1, 1)])
def test_an_escape_goal_holds_once_enough_have_left(survivors, needed):
    table = Table(ROAD, ann=at("s1"), bob=at("s1"), cat=at("s1"), **escape(survivors))
    results = [table.play("pass, escape").result for _ in range(needed)]
    assert results == [None] * (needed - 1) + ["won"]


def test_the_last_death_wins_if_someone_has_escaped():
    table = Table(ROAD, ann=at("s1", "pan"), bob=at("s6"), zombies={"s6": "2W"}, **escape("living"))
    assert table.play("pass").asks == ("escape", 0, "ann")
    table.play("escape")
    assert (table["ann"].status, table["ann"].zone, table["ann"].hands) == ("escaped", None, ["pan"])
    assert table.play("pass").result == "won"


def test_escape_may_be_declined():
    table = Table(ROAD, ann=at("s1"), **escape("all")).play("pass, done")
    assert (table["ann"].status, table.view["round"]) == ("alive", 2)


def test_nobody_escapes_from_among_zombies():
    table = Table(ROAD, ann=at("s1"), bob=at("s2"), zombies={"s1": "1W"}, **escape("all"))
    assert table.play("pass").asks == ("action", 1, "bob")


@pytest.mark.parametrize(("escape_first", "kind"), [(True, "escape"), (False, "action")])
def test_escape_waits_only_for_the_goals_listed_before_it(escape_first, kind):
    goals = [{"kind": "escape", "survivors": 1}, TAKE][:: 1 if escape_first else -1]
    table = Table(ROAD, ann=at("s1"), bob=at("s2"), exits=["s1"], objectives=[{"zone": "s6"}], goals=goals)
    assert table.play("pass").asks[0] == kind


@pytest.mark.parametrize(("zombie", "xp"), [("1W", 1), ("1R", 1), ("1F", 1), ("1A", 5)])
def test_experience_for_a_kill(zombie, xp):
    table = Table(ROAD, ann=at("s1", "molotov"), zombies={"s2": zombie}).play("shoot s2 molotov")
    assert table["ann"].xp == xp


@pytest.mark.parametrize(
    ("rules", "levels"),
    [
        ("default", {6: "blue", 7: "yellow", 18: "yellow", 19: "orange", 43: "orange", 44: "red"}),
        ("rulebook", {42: "orange", 43: "red"}),
        ({"danger_xp": [2, 4, 6]}, {1: "blue", 2: "yellow", 4: "orange", 6: "red"}),
    ],
)
def test_danger_follows_the_most_experienced_survivor(rules, levels):
    assert {xp: Table(ROAD, ann=at("s1"), bob=at("s1", xp=xp), rules=rules).view["danger"] for xp in levels} == levels


def test_danger_falls_when_the_veteran_leaves():
    table = Table(ROAD, ann=at("s1", xp=20), bob=at("s2", xp=7), **escape("all")).play("pass, escape")
    assert table.view["danger"] == "yellow"


def test_yellow_reached_on_the_last_action_gives_one_more():
    table = Table(ROAD, ann=at("s1", xp=2), objectives=[{"zone": "s1"}]).play("noise, noise, objective")
    assert (table.view["round"], table["ann"].actions_left, table["ann"].skills) == (1, 1, ["extra_action"])


def test_a_skill_is_chosen_after_the_whole_action_and_works_at_once():
    table = Table(ROAD, amy=at("s1", "katana", xp=18), zombies={"s1": "2W 2R"}).play("melee katana, hits 2, hit walker")
    assert table.asks == ("hit", 0, "amy")
    assert table.play("hit runner").asks == ("skill", 0, "amy")
    table.play("learn free_combat, melee katana, hits 0")
    assert table["amy"].actions_left == 3


@pytest.mark.parametrize(
    ("name", "orange", "red"),
    [
        ("amy", "free_combat free_move", "extra_die_combat roll_bonus_combat medic"),
        ("doug", "extra_die_ranged free_combat", "roll_bonus_combat ambidextrous slippery"),
        ("josh", "extra_die_melee reroll_per_turn", "free_move roll_bonus_combat lucky"),
        ("ned", "extra_die_ranged free_combat", "extra_die_combat roll_bonus_combat tough"),
        ("phil", "roll_bonus_ranged free_search", "extra_die_ranged born_leader sniper"),
        ("wanda", "roll_bonus_melee slippery", "extra_die_combat free_move extra_zone_per_move"),
    ],
)
def test_one_leap_to_red_asks_both_choices_of_the_card(name, orange, red):
    table = Table(ROAD, objectives=[{"zone": "s1", "xp": 50}], **{name: at("s1")}).play("objective")
    assert table.options("learn") == set(orange.split())
    assert table.play(f"learn {orange.split()[0]}").options("learn") == set(red.split())


def test_a_survivor_from_outside_the_roster_has_nothing_to_choose():
    table = Table(ROAD, ann=at("s1"), objectives=[{"zone": "s1", "xp": 50}]).play("objective")
    assert (table.asks, table["ann"].skills) == (("action", 0, "ann"), ["extra_action"])
