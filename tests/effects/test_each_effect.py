"""Every effect does the same from an objective, a trigger and an edit."""

import pytest
from support.table import SHUT_SHOP, Table, at, do, grid, riding, trigger

TOWN = SHUT_SHOP | {"doors": [{"between": ["shop", "s1"], "link": "bell"}]}
VAN = [{"name": "van", "kind": "police", "zone": "s2"}]
#: Never fires. It gives an edit the locks, spawn zones, recruits and cards in zones that the others bring themselves.
ROOM_FOR_EDITS = trigger(
    do("round", number=99),
    do("open_doors", link="bell"),
    do("set_door", between=["s1", "shop"], locked=True),
    do("set_spawn", zone="s3"),
    do("recruit", zone="s1", random=True),
    do("place_items", zone="s1", items=["rice", "water"]),
)


@pytest.fixture(params=["objective", "trigger", "edit"])
def source(request):
    return request.param


@pytest.fixture
def after(source):
    """Ann, in s1, takes an objective and so, or just after, sets these effects off."""

    def table_after(*effects, **keys):
        keys = {"ann": at("s1", "pistol"), "bob": at("s2"), "cars": VAN, "recruits": ["amy", "ned"]} | keys
        objective = {"zone": "s1", "xp": 0, "effects": [*effects] if source == "objective" else []}
        triggers = [ROOM_FOR_EDITS] + [trigger(do("objective_taken"), *effects)] * (source == "trigger")
        table = Table(TOWN, objectives=[objective], triggers=triggers, **keys).play("objective")
        return table.edit(*effects) if source == "edit" else table

    return table_after


def test_zombies_are_placed_with_their_escort(after):
    table = after(do("place_zombies", zone="s3", fatty=1, runner=2))
    assert table.zombies == {"s3": "2W 2R 1F"}
    assert table.view["supply"] == {"walker": 38, "runner": 14, "fatty": 7, "abomination": 1}


def test_without_escorts_exactly_those_come_and_nobody_is_devoured(after):
    table = after(do("place_zombies", zone="s3", fatty=1, abomination=1, escorts=False), zombies={"s3": "1W"})
    assert table.zombies == {"s3": "1W 1F 1A"}


def test_removed_zombies_go_to_the_supply_and_give_no_xp(after):
    table = after(do("remove_zombies", zone="s3", walker=2), zombies={"s3": "3W 1R"})
    assert (table.zombies, table.view["supply"]["walker"], table["ann"].xp) == ({"s3": "1W 1R"}, 39, 0)


def test_zombies_removed_for_a_survivor_are_their_kills(after):
    table = after(
        do("remove_zombies", zone="s3", all=True, survivor="bob"),
        zombies={"s3": "2W 1A", "s2": "1W"},
        goals=[do("kill", count=9)],
    )
    assert (table.zombies, table["bob"].xp, table["bob"].level) == ({"s2": "1W"}, 7, "yellow")
    assert table.view["goals"][0]["done"] == 3


def test_a_placed_survivor_spends_no_action_and_leaves_the_car(after):
    table = after(
        do("place_survivor", zone="s3"), do("place_survivor", survivor="bob", zone="s1"), bob=riding("van", "driver")
    )
    assert (table["ann"].zone, table["ann"].actions_left) == ("s3", 2)
    assert (table["bob"].zone, table["bob"].car, table.view["cars"]["van"]["zone"]) == ("s1", None, "s2")


def test_a_placed_car_takes_its_riders_and_runs_nobody_over(after):
    table = after(do("place_car", car="van", zone="s3"), bob=riding("van", "passenger"), zombies={"s3": "2W"})
    assert (table.view["cars"]["van"]["zone"], table["bob"].zone, table["bob"].car) == ("s3", "s3", "van")
    assert (table.zombies, table.asks) == ({"s3": "2W"}, ("action", 0, "ann"))


def test_only_an_edit_gives_out_of_the_deck_by_default(after, source):
    table = after(do("give", item="katana", survivor="bob"), deck={"katana": 2})
    assert table["bob"].hands == ["katana"]
    assert table.deck == {"katana": 1 if source == "edit" else 2}


@pytest.mark.parametrize(("from_deck", "left"), [(True, 1), (False, 2)])
def test_give_can_say_where_the_card_comes_from(after, from_deck, left):
    assert after(do("give", item="katana", from_deck=from_deck), deck={"katana": 2}).deck == {"katana": left}


def test_a_sixth_card_means_a_discard_by_its_owner(after):
    table = after(do("give", item="scope", survivor="bob"), bob=at("s2", "pan katana", "rice rice water"))
    assert table.asks == ("discard", 1, "bob")
    assert table.play("discard water").asks == ("action", 0, "ann")
    assert sorted(table["bob"].reserve) == ["rice", "rice", "scope"]


def test_a_taken_card_is_discarded(after):
    table = after(do("take", item="pistol"))
    assert (table["ann"].hands, table.discards) == ([], {"pistol": 1})


def test_heal_takes_the_wounded_card_away(after):
    table = after(do("heal", survivor="bob"), do("heal"), bob=at("s2", "", "wounded"))
    assert (table["bob"].wounds, table["bob"].reserve, table["ann"].wounds) == (0, [], 0)


def test_a_wound_costs_a_card(after):
    table = after(do("wound"))
    assert (table["ann"].wounds, table["ann"].hands + table["ann"].reserve) == (1, ["wounded"])


def test_a_wound_can_be_blocked(after):
    table = after(do("wound", survivor="bob"), bob=at("s2", "", "goalie_mask"))
    assert table.asks == ("block", 1, "bob")
    assert table.play("block goalie_mask")["bob"].wounds == 0


def test_two_wounds_kill_and_the_next_survivor_plays(after):
    table = after(do("wound", count=2))
    assert (table["ann"].status, table.asks) == ("dead", ("action", 1, "bob"))


def test_gained_xp_gives_the_yellow_action_at_once(after):
    table = after(do("gain_xp", xp=4), ann=at("s1", xp=3))
    assert (table["ann"].xp, table["ann"].actions_left, table.view["danger"]) == (7, 3, "yellow")


def test_set_xp_asks_for_each_level_in_turn(after):
    table = after(do("set_xp", survivor="doug", xp=44), doug={"zone": "s2", "hands": []})
    assert table.options("learn") == {"extra_die_ranged", "free_combat"}
    assert table.play("learn free_combat").options("learn") == {"roll_bonus_combat", "ambidextrous", "slippery"}
    assert set(table.play("learn slippery")["doug"].skills) == {
        "matching_set",
        "extra_action",
        "free_combat",
        "slippery",
    }


def test_lowered_xp_takes_levels_and_their_actions_away(after):
    table = after(do("set_xp", xp=6), ann=at("s1", xp=7))
    assert (table["ann"].level, table["ann"].skills, table["ann"].actions_left) == ("blue", [], 2)
    assert table.view["danger"] == "blue"


def test_placed_items_come_from_outside_the_deck(after):
    table = after(do("place_items", zone="s1", items=["rice", "rice", "water"]), deck={"rice": 1})
    assert (table.lying, table.deck) == ({"s1": {"rice": 2, "water": 1}}, {"rice": 1})
    assert table.options("pickup") == {"rice", "water"}


@pytest.mark.parametrize("opening", [do("set_door", between=["s1", "shop"], open=True), do("open_doors", link="bell")])
def test_an_opened_building_draws_for_each_room_unless_it_is_spared(after, opening):
    table = after(opening).play("card 2, card 4")
    assert (table.zombies, table.noise) == ({"store": "1W", "shop": "2W"}, {})
    spared = after(opening | {"draw": False})
    assert (spared.asks, spared.allows("move shop")) == (("action", 0, "ann"), True)
    shut = do("set_door", between=["s1", "shop"], open=False)
    assert after(opening | {"draw": False}, shut, opening).asks == ("action", 0, "ann")


def test_a_door_is_closed_locked_and_unlocked(after):
    door, axe = do("set_door", between=["shop", "s1"]), at("s1", "fire_axe")
    locking = door | {"open": True, "draw": False}, door | {"open": False, "locked": True}
    table = after(*locking, ann=axe)
    assert (table.allows("move shop"), table.allows("open shop"), table.view["doors"][0]["locked"]) == (0, 0, 1)
    assert after(*locking, door | {"locked": False}, ann=axe).allows("open shop")


def test_noise_is_set_or_added_and_only_the_permanent_stays(after):
    noise = do("set_noise", zone="s3")
    table = after(
        noise | {"tokens": 2},
        noise | {"tokens": 3, "add": True},
        noise | {"tokens": 4, "permanent": True},
        do("set_noise", zone="s2", tokens=0),
        do("set_noise", car="van", tokens=6),
        noise={"s3": 9, "s2": 1},
    )
    assert table.noise == {"s3": 5}
    table.play("pass, pass")
    assert (table.noise, table.view["zones"]["s3"]["permanent_noise"], table.view["cars"]["van"]["noise"]) == ({}, 4, 6)


def test_one_spawn_zone_starts_and_another_stops(after):
    table = after(do("set_spawn", zone="s3"), do("set_spawn", zone="s2", active=False), spawns="s2")
    assert table.play("pass, pass, card 2").zombies == {"s3": "1W"}
    assert table.view["round"] == 2


def test_a_recruit_joins_the_player_with_the_fewest(after):
    table = after(do("recruit", items=["katana"]), do("recruit"))
    assert (table["amy"].zone, table["amy"].player, table["amy"].hands) == ("s1", 0, ["katana"])
    assert (table["ned"].zone, table["ned"].player, table["ned"].hands) == ("s1", 1, [])


def test_a_named_recruit_joins_where_the_effect_says(after):
    table = after(do("recruit", survivor="ned", zone="s3"))
    assert (table["ned"].zone, table["amy"].status) == ("s3", "waiting")


def test_a_random_recruit_can_be_anyone_who_waits(after):
    joined = set()
    for seed in range(12):
        table = after(do("recruit", random=True), options={"chance": "auto", "seed": seed})
        joined |= {event.survivor for event in table.told("survivor_joined")}
    assert joined == {"amy", "ned"}


def test_the_equipment_deck_is_reshuffled_with_its_discards(after):
    table = after(do("take", item="pistol"), do("reshuffle", deck="equipment"), deck={"rice": 1})
    assert (table.deck, table.discards) == ({"rice": 1, "pistol": 1}, {})


def test_the_zombie_deck_is_reshuffled():
    table = Table(grid("s1 . s2"), ann=at("s1"), spawns="s2", cards=[1, 2, 4]).play("pass, card 2")
    assert table.view["decks"]["zombie"] == {"1": 1, "4": 1}
    assert table.edit(do("reshuffle", deck="zombie")).view["decks"]["zombie"] == {"1": 1, "2": 1, "4": 1}


def test_texts_are_told_in_order_and_as_written(after):
    table = after(do("tell", text="<b>{0}</b> 警报"), do("tell", text="Run."), do("win", text="Safe."))
    assert [event.text for event in table.told("told")] == ["<b>{0}</b> 警报", "Run.", "Safe."]
    assert table.result == "won"


def test_lose_ends_the_game(after, source):
    table = after(do("lose", text="The bridge is down."))
    assert (table.result, table.game.outcome.reason) == ("lost", "loss_condition")
    assert ("The bridge is down" in str(table.game.outcome)) == (source != "edit")


def test_a_survivor_escapes_from_anywhere(after):
    table = after(do("escape"))
    assert (table["ann"].status, table["ann"].hands, table.asks) == ("escaped", ["pistol"], ("action", 1, "bob"))


@pytest.mark.parametrize("source", ["objective", "trigger"])
class TestInAMission:
    def test_an_effect_does_what_it_can(self, after):
        table = after(
            do("take", item="rice"),
            do("remove_zombies", zone="s3", walker=5),
            do("give", item="rice", survivor="ned"),
            do("place_zombies", zone="s2", runner=5, escorts=False),
            do("gain_xp", xp=1),
            zombies={"s3": "2W"},
            supply={"runner": 2},
        )
        assert (table.zombies, table["ann"].xp, table["ned"].reserve) == ({"s2": "2R"}, 1, [])

    def test_a_shortage_lets_that_type_act(self, after):
        table = after(do("place_zombies", zone="s3", walker=2), supply={"walker": 1})
        assert table.zombies == {"s2": "1W"}

    def test_each_effect_is_resolved_before_the_next(self, after):
        table = after(do("wound"), do("give", item="goalie_mask"))
        assert (table["ann"].wounds, table.told("wound_avoided")) == (1, [])

    def test_chance_says_who_joins(self, after):
        table = after(do("recruit", random=True), do("gain_xp", xp=1))
        assert (table.asks, table.odds) == ("recruit", {"recruit amy": 0.5, "recruit ned": 0.5})
        assert (table.play("recruit ned")["ned"].zone, table["ann"].xp) == ("s1", 1)

    def test_nothing_follows_the_end(self, after):
        assert after(do("win"), do("gain_xp", xp=1))["ann"].xp == 0
