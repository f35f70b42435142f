"""A refusal names its cause and changes nothing."""

import pytest
from support.table import ROAD, SHUT_SHOP, Table, at

import zombicide as z


def test_the_price_of_leaving_is_spelled_out():
    table = Table(ROAD, amy=at("s1"), zombies={"s1": "3W"})
    assert "leaving 3 zombies costs 4 actions; Amy has 3" in table.refusal("move s2")


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("move shop", "door"),
        ("move nowhere", "nowhere"),
        ("search", "room"),
        ("open shop", "opens doors"),
        ("melee pan", "zombie"),
        ("shoot s3 pistol", "range"),
        ("shoot s2 shotgun", "shotgun"),
        ("melee spork", "spork"),
        ("trade bob", "bob"),
        ("objective", "objective"),
        ("reload", "empty"),
        ("combine molotov", "gasoline"),
        ("loud", "skill"),
        ("dance", "dance"),
    ],
)
def test_a_refusal_names_its_cause(action, cause):
    table = Table(SHUT_SHOP, ann=at("s1", "pan pistol", "crowbar"), bob=at("s2"), zombies={"s2": "1W", "s3": "1W"})
    assert cause in table.refusal(action).lower()
    assert str(table.game.why_not(action)) == table.refusal(action)


@pytest.mark.parametrize(
    "action", ["", "  ", "move", "move s2 s3", "pass now", "hits 1", "done", "hold pan", "\0", "move \ud800", None, 2.5]
)
def test_malformed_and_untimely_actions_are_refused(action):
    assert Table(ROAD, ann=at("s1", "pan")).refusal(action)


@pytest.mark.parametrize(
    "answer", ["hits 3", "hits -1", "hits 65537", "hits " + "9" * 5000, "hits one", "card 1", "pass"]
)
def test_impossible_dice_are_refused(answer):
    assert Table(ROAD, ann=at("s1", "katana"), zombies={"s1": "1W"}).play("melee katana").refusal(answer)


@pytest.mark.parametrize("answer", ["card 3", "card 0", "card 43", "draw water"])
def test_a_card_that_is_not_in_the_deck_is_refused(answer):
    assert Table(ROAD, ann=at("s1"), spawns="s6", cards=[1, 2]).play("pass").refusal(answer)


def test_nothing_is_accepted_after_the_end():
    assert "over" in Table(ROAD, ann=at("s1"), zombies={"s1": "2W"}).play("pass").refusal("pass")


def test_case_and_spacing_do_not_matter():
    assert Table(ROAD, ann=at("s1")).play("MOVE   S2")["ann"].zone == "s2"


@pytest.mark.parametrize("guard", [{"player": 1}, {"revision": 0}])
def test_the_wrong_seat_and_a_stale_click_are_refused(guard):
    table = Table(ROAD, ann=at("s1"), bob=at("s1")).play("noise")
    with pytest.raises(z.IllegalAction):
        table.game.apply("noise", **guard)
    table.game.apply("noise", player=0, revision=1)
    assert table.noise == {"s1": 2}
