"""Where effects, skills and the packs' zombies meet."""

import pytest
from support.table import OPEN_SHOP, ROAD, SHUT_SHOP, Table, at, do, riding, trigger

import zombicide as z

SKINNERS = {"packs": ["skinners"], "zombies": {"s1": "1*skinner_walker"}}
VAN = {"cars": [{"name": "van", "kind": "police", "zone": "s1", "drivable": True}]}


@pytest.mark.parametrize(
    ("horde", "answers", "left"),
    [("1W 3R", "hits 2", "1R"), ("1W 3R", "hits 1", "3R"), ("2W 2R", "hits 2", "1R"), ("1W 2R", "hits 2", None)],
)
def test_reaper_waits_for_a_kill_that_leaves_another_of_its_type(horde, answers, left):
    table = Table(ROAD, ann=at("s1", "sub_mg", skills="reaper_ranged"), zombies={"s2": horde})
    assert table.play(f"shoot s2 sub_mg, {answers}").zombies.get("s2") == left


def test_reaper_waits_in_melee_too():
    table = Table(ROAD, ann=at("s1", "katana", skills="reaper_melee"), zombies={"s1": "1W 3R"})
    assert table.play("melee katana, hits 2, hit walker").zombies == {"s1": "1R"}


@pytest.mark.parametrize("goal", [do("occupy", zones=["s1"], clear=True), do("clear_zombies", zones=["s1"])])
@pytest.mark.parametrize(("ones", "result"), [(1, None), (0, "won")])
def test_a_zone_is_not_clear_while_a_crawler_is_coming(goal, ones, result):
    table = Table(ROAD, ann=at("s1", "katana"), goals=[goal], **SKINNERS)
    assert table.play(f"melee katana, hits 1, ones {ones}").result == result


def test_a_zone_is_not_clear_between_the_rolls_of_a_car():
    keys = {"packs": ["skinners"], "zombies": {"s2": "2*skinner_walker 1*skinner_runner"}}
    overrun = trigger(do("overrun", zones=["s2"]), repeat=True)
    table = Table(ROAD, ann=riding("van", "driver"), triggers=[overrun], **VAN, **keys)
    table.play("drive s2, hits 1, ones 1, hits 1, done")
    assert (table.zombies, table.fired) == ({"s2": "1*skinner_walker 1*crawler"}, [0])


@pytest.mark.parametrize("when", [do("clear_zombies", zones=["s3"]), do("overrun", zones=["s1"])])
def test_a_crawler_sets_nothing_off_again(when):
    table = Table(ROAD, ann=at("s1", "katana"), triggers=[trigger(when, repeat=True)], **SKINNERS)
    assert table.play("melee katana, hits 1, ones 1").fired == [0]


def test_hold_your_nose_needs_a_kill_that_leaves_nothing():
    table = Table(ROAD, ann=at("s1", "katana", skills="hold_your_nose shove"), **SKINNERS)
    assert not table.play("melee katana, hits 1, ones 1, shove s2").allows("search")


@pytest.mark.parametrize("zone", ["s1", "s2"])
def test_a_placed_survivor_leaves_the_car(zone):
    table = Table(ROAD, ann=riding("van", "driver"), **VAN).edit(do("place_survivor", zone=zone))
    assert (table["ann"].zone, table["ann"].car, len(table.told("survivor_moved"))) == (zone, None, zone != "s1")


@pytest.mark.parametrize(("deck", "fired"), [({"rifle": 1}, [0]), ({"water": 1}, [])])
def test_a_given_card_is_found_only_if_a_deck_had_it(deck, fired):
    table = Table(ROAD, ann=at("s1"), deck=deck, triggers=[trigger(do("item_found"))])
    assert table.edit(do("give", item="rifle")).fired == fired


@pytest.mark.parametrize(("where", "asks"), [({}, ("action", 1, "bob")), ({"zone": "s4"}, "recruit")])
def test_no_recruit_is_drawn_who_has_nowhere_to_stand(where, asks):
    joins = trigger(do("item_lost"), do("recruit", random=True, **where))
    table = Table(
        ROAD,
        ann=at("s1", "pistol"),
        bob=at("s3"),
        rules={"wounds_to_die": 1},
        recruits=["amy", "ned"],
        triggers=[joins],
    )
    assert table.edit(do("wound")).asks == asks


def test_a_level_gives_its_action_once_in_a_turn():
    again = trigger(do("zone_entered", zone="s2"), do("set_xp", xp=0), do("gain_xp", xp=7), repeat=True)
    table = Table(ROAD, ann=at("s1", xp=7), triggers=[again]).play("noise, noise, move s2")
    assert (table["ann"].actions_left, table.view["round"]) == (1, 1)
    table = Table(ROAD, ann=at("s1", xp=7), triggers=[again]).play("noise, noise, noise, move s2")
    assert (table["ann"].actions_left, table.view["round"]) == (4, 2)


@pytest.mark.parametrize(("skill", "action"), [("free_move", "move s2"), ("break_in", "open shop")])
def test_a_level_gives_its_free_action_once_in_a_turn(skill, action):
    content = {"survivors": {"ann": {"yellow": skill}}}
    table = Table(SHUT_SHOP, ann=at("s1", xp=7), content=content, cards=[]).play(action).edit(do("set_xp", xp=0))
    table.game = z.Game.loads(z.Game.from_state(table.game.state).dumps())
    assert table.edit(do("set_xp", xp=7))["ann"].free_actions == {}
    assert table.play("pass")["ann"].free_actions == {skill: 1}


def test_a_lost_level_takes_break_in_with_it():
    table = Table(SHUT_SHOP, ann=at("s1", "crowbar", xp=7), content={"survivors": {"ann": {"yellow": "break_in"}}})
    assert table.edit(do("set_xp", xp=0))["ann"].free_actions == {}
    assert table.edit(do("set_xp", xp=7))["ann"].free_actions == {"break_in": 1}


def test_a_zone_holds_255_cards_of_a_kind_and_no_more_are_told():
    heap = do("place_items", zone="s1", items=["rice"] * 15)
    table = Table(ROAD, ann=at("s1", "rice"), bob=at("s6"), lying=[{"zone": "s2", "items": ["rice"]}])
    with pytest.raises(z.IllegalAction, match=r"effects\[17\].*at most 255"):
        table.edit(*[heap] * 18)
    assert "at most 255" in table.edit(*[heap] * 17).refusal("drop rice")
    table.edit(do("wound", count=2))
    assert (table.lying["s1"], len(table.told("card_laid")), table.discards) == ({"rice": 255}, 255, {"rice": 1})


@pytest.mark.parametrize(
    ("cards", "deck", "answers", "told"),
    [
        ("", {}, "search", 1),
        ("flashlight", {"rice": 1}, "search", 1),
        ("", {"rice": 1}, "search", 0),
        ("", {"rice": 1}, "move s1, search van", 1),
    ],
)
def test_a_search_that_runs_out_of_cards_says_so(cards, deck, answers, told):
    table = Table(OPEN_SHOP, ann=at("shop", cards), deck=deck, **VAN).play(answers)
    assert [str(event) for event in table.told("nothing_found")] == ["Nothing is left for Ann to find."] * told
