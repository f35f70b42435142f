"""Teams, the starting deal and the contents of the box."""

from collections import Counter

import pytest
from support.table import ROAD, Table, at

import zombicide as z

ROSTER = ["amy", "doug", "josh", "ned", "phil", "wanda"]


def seats(game):
    return {name: entry["player"] for name, entry in game.view().to_dict()["survivors"].items()}


@pytest.mark.parametrize(
    "owners", [[0, 0, 0, 0], [0, 0, 0, 1, 1, 1], [0, 0, 1, 1, 2, 2], [0, 1, 2, 3], [0, 1, 2, 3, 4], [0, 1, 2, 3, 4, 5]]
)
def test_the_team_and_the_deal_follow_the_player_count(owners):
    game = z.Game("downtown", players=owners[-1] + 1, seed=1)
    view = game.view().to_dict()
    team = view["survivors"].values()
    assert seats(game) == dict(zip(ROSTER, owners, strict=False))
    assert {(entry["zone"], entry["xp"], entry["wounds"]) for entry in team} == {("c3", 0, 0)}
    assert (view["round"], view["danger"], view["first_player"], view["prompt"]["player"]) == (1, "blue", 0, 0)
    phil = len(owners) > 4
    dealt = Counter(card for entry in team for card in entry["hands"])
    assert dealt == {"fire_axe": 1, "crowbar": 1, "pistol": 1 + phil, "pan": len(owners) - 3}
    assert sum(view["decks"]["equipment"].values()) == 52 - phil


def test_a_named_team_is_dealt_in_blocks_with_the_larger_first():
    game = z.Game("downtown", players=3, survivors=["wanda", "amy", "ned", "josh", "doug"], seed=1)
    assert seats(game) == {"wanda": 0, "amy": 0, "ned": 1, "josh": 1, "doug": 2}


def test_everyone_has_their_blue_skill():
    team = z.Game("downtown", players=6, seed=1).view().to_dict()["survivors"]
    blue = ["free_move", "matching_set", "slippery", "free_search", "starts_with_pistol", "two_zones_per_move"]
    assert [team[name]["skills"] for name in ROSTER] == [[skill] for skill in blue]


def test_starting_cards_are_dealt_in_team_order_and_the_last_needs_no_draw():
    table = Table(ROAD, start="s1", ann={}, bob={}, cat={}, dan={}, eve={})
    assert table.odds == pytest.approx({"draw fire_axe": 0.2, "draw crowbar": 0.2, "draw pistol": 0.2, "draw pan": 0.4})
    table.play("draw pan, draw pistol, draw pan, draw crowbar")
    hands = [table[name].hands for name in ("ann", "bob", "cat", "dan", "eve")]
    assert hands == [["pan"], ["pistol"], ["pan"], ["crowbar"], ["fire_axe"]]
    assert table.asks == ("action", 0, "ann")


def test_starting_cards_that_nobody_gets_join_the_deck():
    table = Table(ROAD, start="s1", ann={}, bob=at("s1"), deck={"water": 1}).play("draw crowbar")
    assert table.deck == {"water": 1, "fire_axe": 1, "pistol": 1}
    assert table["bob"].hands == []


@pytest.mark.parametrize(("dealt", "left"), [("crowbar", "fire_axe"), ("fire_axe", "crowbar")])
def test_a_starts_with_item_is_taken_from_the_deck_after_the_deal(dealt, left):
    table = Table(ROAD, start="s1", phil={}, deck={"water": 1}).play(f"draw {dealt}")
    assert table["phil"].hands == [dealt, "pistol"]
    assert table.deck == {"water": 1, left: 1}


def test_a_starts_with_item_comes_even_if_the_deck_has_none():
    table = Table(ROAD, start="s1", ann={"skills": ["starts_with_katana"]}, deck={"water": 1}).play("draw pistol")
    assert table["ann"].hands == ["katana", "pistol"]


def test_listed_cards_are_all_that_a_survivor_gets_and_cost_the_deck_nothing():
    table = Table(ROAD, start="s1", phil={"reserve": ["katana"]}, deck={"katana": 1, "pistol": 1})
    assert (table["phil"].hands, table["phil"].reserve) == ([], ["katana"])
    assert table.deck == {"katana": 1, "pistol": 1}


def test_choices_owed_for_starting_experience_come_after_the_deal_in_team_order():
    table = Table(ROAD, start="s1", josh={"xp": 44}, amy={"xp": 19}).play("draw pistol, draw crowbar")
    assert table.asks == ("skill", 0, "josh")
    assert table.play("learn extra_die_melee").asks == ("skill", 0, "josh")
    assert table.play("learn lucky").asks == ("skill", 1, "amy")
    assert table["josh"].skills == ["extra_action", "extra_die_melee", "lucky", "slippery"]


def test_listed_skills_replace_the_card_but_not_the_yellow_action():
    table = Table(ROAD, amy=at("s1", skills="tough", xp=44))
    assert table.asks == ("action", 0, "amy")
    assert table["amy"].skills == ["extra_action", "tough"]


def test_figures_on_the_board_come_out_of_the_supply_and_bring_no_escort():
    table = Table(ROAD, ann=at("s1"), zombies={"s6": "3W 2R 1F 1A"})
    assert table.view["supply"] == {"walker": 37, "runner": 14, "fatty": 7, "abomination": 0}
