"""The two modes for a real table: ``chance="table"`` and ``track="zombies"``."""

import pickle

import pytest
from support.table import OPEN_SHOP, RING, ROAD, SHUT_SHOP, Table, at, do, trigger

import zombicide as z
from zombicide import saves

TABLE = {"chance": "table"}
ZOMBIES = {"track": "zombies"}


def test_a_draw_with_one_outcome_is_asked():
    keys = {"ann": at("shop"), "deck": {"rice": 2}, "cards": [2], "spawns": "s3"}
    assert Table(OPEN_SHOP, **keys).play("search, pass").view["round"] == 2
    table = Table(OPEN_SHOP, options=TABLE, **keys)
    assert table.play("search").asks == "equipment"
    assert table.play("draw rice, pass").asks == "zombie_card"


def test_the_last_face_down_objective_is_asked():
    table = Table(ROAD, ann=at("s1"), objectives=[{"zone": "s1", "face_down": True}], options=TABLE)
    assert table.play("objective").odds == {"reveal 1": 1}


@pytest.mark.parametrize(
    ("card", "deck", "discards"),
    [
        ("rice", {"water": 3}, {"pistol": 1}),
        ("pistol", {"rice": 1, "water": 3}, {}),
        ("katana", {"rice": 1, "water": 3}, {"pistol": 1}),
    ],
)
def test_a_card_comes_from_the_deck_the_discards_or_the_box(card, deck, discards):
    table = Table(OPEN_SHOP, ann=at("shop", "pistol"), deck={"rice": 1, "water": 3}, options=TABLE)
    table.edit(do("take", item="pistol")).play("search")
    assert {draw: odds for draw, odds in table.odds.items() if odds} == {"draw rice": 0.25, "draw water": 0.75}
    assert not table.allows("draw wounded")
    assert table.game.preview(f"draw {card}").cost == 0
    table.play(f"draw {card}")
    assert (table["ann"].hands + table["ann"].reserve, table.deck, table.discards) == ([card], deck, discards)


def test_a_zombie_card_that_is_not_in_the_deck_leaves_it_as_it_is():
    table = Table(ROAD, ann=at("s1"), spawns="s6", cards=[1, 2, 3], options=TABLE)
    table.play("pass, card 2, pass, card 14, pass, card 31")
    assert table.zombies == {"s4": "1W", "s5": "1W", "s6": "1R"}
    assert table.view["decks"]["zombie"] == {"1": 1, "3": 1}
    assert table.play("pass").refusal("card 43")


def test_the_deal_can_be_any():
    game = z.Game("downtown", chance="table")
    game.apply_all(["draw katana", "draw pan", "draw pan", "draw pan"])
    while game.prompt.kind == "equipment":
        game.apply(game.legal_actions()[0])
    assert [survivor.hands for survivor in game.view().survivors.values()] == [("katana",), *[("pan",)] * 3]


def test_such_a_game_is_saved_at_a_draw_with_one_outcome():
    table = Table(ROAD, ann=at("s1"), spawns="s6", cards=[2], options=TABLE).play("pass, card 31, pass")
    game = table.game
    for copy in (
        saves.loads(game.dumps()),
        saves.loads(z.Game.from_state(game.state).dumps()),
        pickle.loads(pickle.dumps(game)),
    ):
        assert (copy.state.key(), copy.why_not("card 36")) == (game.state.key(), None)


def test_a_state_leaves_table_chance_and_comes_back():
    table = Table(ROAD, ann=at("s1"), spawns="s6", cards=[2], options=TABLE)
    state = table.game.state
    assert state.with_chance("auto").with_chance("table").key() == state.key()
    assert table.play("pass").game.state.with_chance("manual").view().round == 2
    with pytest.raises(z.ZombicideError, match="chance"):
        Table(ROAD, ann=at("s1")).game.state.with_chance("table")


def test_with_only_zombies_tracked_nothing_is_dealt_or_learned():
    game = z.Game("downtown", track="zombies", seed=1)
    game.edit(do("set_xp", survivor="amy", xp=44))
    view = game.view()
    assert (view.prompt.kind, view.danger, [*map(str, game.legal_actions())]) == ("table", "red", ["zombies"])
    assert not any(survivor.hands or survivor.reserve for survivor in view.survivors.values())
    assert game.why_not("pass").code == "wrong_prompt"


def test_a_round_is_an_edit_and_one_answer():
    table = Table(ROAD, ann=at("s1"), bob=at("s1"), zombies={"s3": "2W", "s5": "1R"}, spawns="s6", options=ZOMBIES)
    table.edit(
        do("place_survivor", survivor="ann", zone="s2"),
        do("remove_zombies", zone="s3", walker=1, survivor="ann"),
        do("gain_xp", survivor="ann", xp=6),
        do("set_noise", zone="s2", tokens=2),
    )
    table.play("zombies, card 4")
    assert (table.zombies, table.noise) == ({"s2": "1W", "s3": "1R", "s6": "3W"}, {})
    assert (table.view["round"], table.asks) == (2, ("table", 1, None))


def test_bites_are_only_told():
    table = Table(ROAD, ann=at("s1"), bob=at("s1"), zombies={"s1": "3W 1R"}, options=ZOMBIES).play("zombies")
    assert [(event.zone, event.bites) for event in table.told("zombies_attacked")] == [("s1", 4), ("s1", 1)]
    assert (table["ann"].wounds, table["bob"].wounds, table.zombies) == (0, 0, {"s1": "3W 1R"})


@pytest.mark.parametrize("ann", [at("s1"), at("s1", skills="tough"), at("s1", "pan katana", "goalie_mask")])
def test_a_death_is_reported_as_two_wounds(ann):
    table = Table(ROAD, ann=ann, bob=at("s6"), zombies={"s2": "1W"}, options=ZOMBIES)
    assert table.edit(do("wound", survivor="ann", count=2))["ann"].status == "dead"
    assert table.play("zombies").zombies == {"s3": "1W"}
    assert table.edit(do("wound", survivor="bob", count=2)).result == "lost"


def test_the_table_steers():
    table = Table(RING, ann=at("se"), zombies={"nw": "1A"}, options=ZOMBIES).play("zombies")
    assert table.options("steer") == {"n", "w"}
    assert (table.play("steer w").zombies, table.asks[0]) == ({"w": "1A"}, "table")


def test_a_mission_is_won_by_edits_with_both_modes():
    table = Table(
        SHUT_SHOP,
        ann=at("s1"),
        objectives=[{"zone": "store"}],
        exits=["s3"],
        goals=[do("take_objectives"), do("escape")],
        triggers=[trigger(do("round", number=2), do("set_spawn", zone="s3"))],
        options=TABLE | ZOMBIES,
    )
    table.edit(do("set_door", between=["s1", "shop"], open=True)).play("card 1, card 1, zombies")
    table.game = saves.loads(table.game.dumps())
    table.edit(do("place_survivor", survivor="ann", zone="store"), do("take_objective", survivor="ann"))
    assert (table.play("zombies, card 1")["ann"].xp, table.result) == (5, None)
    assert table.edit(do("escape", survivor="ann")).result == "won"


@pytest.mark.parametrize("options", [{"track": "survivors"}, {"track": None}, {"chance": "real"}])
def test_an_unknown_mode_is_refused(options):
    with pytest.raises(z.ZombicideError, match=f"{next(iter(options))} must be"):
        z.Game("downtown", **options)
