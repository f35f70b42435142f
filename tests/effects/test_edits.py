"""What is special to edits: refusals, forms, and their place in the story."""

import pickle

import pytest
from support.games import everything_about
from support.table import OPEN_SHOP, ROAD, SHUT_SHOP, Table, at, do, grid, riding, trigger

import zombicide as z
from zombicide import effects, saves

WALKER = do("place_zombies", zone="s3", walker=1)
VAN = [{"name": "van", "kind": "police", "zone": "s2"}]


def refused(game, *edit, **keys):
    """The code and the words. Fails the test if the edit is accepted, or changes anything."""
    before = everything_about(game), game.revision, game.dumps()
    with pytest.raises(z.IllegalAction) as caught:
        game.edit(*edit, **keys)
    assert (everything_about(game), game.revision, game.dumps()) == before
    return caught.value.code, str(caught.value)


@pytest.mark.parametrize(
    ("effect", "code", "cause"),
    [
        ("heal", "malformed", "expected a table"),
        ({}, "malformed", "'kind' is missing"),
        (do("giv"), "malformed", "did you mean 'give'"),
        (do("heal", who="ann"), "malformed", "unknown key 'who'"),
        (do("gain_xp", xp=-1), "malformed", "too small"),
        (effects.GainXp(1.5), "malformed", "expected a whole number"),
        (effects.GainXp("many"), "unknown_name", "unknown word 'many'"),
        (do("give", item="wounded"), "malformed", "no equipment"),
        (do("give", item="aaahh"), "malformed", "ambush"),
        (do("tell", text="\x1b[2J"), "malformed", "control character"),
        (do("place_zombies", zone="s3"), "malformed", "at least one"),
        (do("remove_zombies", zone="s3", walker=1, all=True), "malformed", "either counts"),
        (do("set_door", between=["s1", "shop"]), "malformed", "open or locked"),
        (do("set_noise"), "malformed", "a zone or a car"),
        (do("set_noise", zone="s1", tokens=128, permanent=True), "malformed", "limit is 127"),
        (do("place_survivor", zone="shopp"), "unknown_name", "did you mean 'shop'"),
        (do("give", item="pistl"), "unknown_name", "did you mean 'pistol'"),
        (do("heal", survivor="amy"), "unknown_name", "unknown survivor 'amy'"),
        (do("place_car", car="bus", zone="s1"), "unknown_name", "unknown car 'bus'"),
        (do("open_doors", link="bell"), "unknown_name", "unknown door link"),
        (do("place_zombies", zone="s3", runner=17), "impossible_edit", "too few figures"),
        (do("place_zombies", zone="s3", abomination=2, escorts=False), "impossible_edit", "too few figures"),
        (do("place_zombies", zone="s3", walker=38, fatty=1), "impossible_edit", "too few figures"),
        (do("remove_zombies", zone="s3", walker=2), "impossible_edit", "too few such zombies"),
        (do("remove_zombies", zone="s3", all=True, survivor="bob"), "impossible_edit", "not on the board"),
        (do("take", item="rice"), "impossible_edit", "does not have"),
        (do("heal", survivor="bob"), "impossible_edit", "not on the board"),
        (do("place_survivor", survivor="bob", zone="s1"), "impossible_edit", "not on the board"),
        (do("place_car", car="van", zone="shop"), "impossible_edit", "keep to the streets"),
        (do("place_items", zone="s1", items=["rice"]), "impossible_edit", "never lays"),
        (do("set_door", between=["s1", "s2"], open=True), "impossible_edit", "no door"),
        (do("set_door", between=["s1", "shop"], locked=True), "impossible_edit", "no lock"),
        (do("set_spawn", zone="s1"), "impossible_edit", "no spawn zone"),
        (do("recruit"), "impossible_edit", "no such recruit"),
        (do("take_objective"), "impossible_edit", "no objective"),
        (do("fire_trigger", index=0), "impossible_edit", "does not repeat"),
        (do("fire_trigger", index=1), "impossible_edit", "no trigger 1"),
    ],
)
def test_one_bad_effect_refuses_the_whole_edit(effect, code, cause):
    kill_bob = trigger(do("round", number=1), do("wound", survivor="bob", count=2))
    options = {"chance": "auto", "seed": 1}
    game = Table(SHUT_SHOP, ann=at("s1"), bob=at("s1"), cars=VAN, triggers=[kill_bob], options=options).game
    found, words = refused(game, WALKER, effect)
    assert (found, "effects[1]" in words, cause in words) == (code, True, True), words


def test_an_edit_has_a_limited_number_of_effects():
    game = Table(ROAD, ann=at("s1")).game
    assert refused(game)[0] == refused(game, *[do("heal")] * 257)[0] == "malformed"
    assert "too many cards" in refused(game, *[do("give", item="rice")] * 100)[1]


def test_six_zones_can_get_permanent_noise():
    table = Table(grid("a b c d e f g"), ann=at("a"))
    table.edit(*(do("set_noise", zone=zone, permanent=True) for zone in "abcdef"))
    assert "set another back" in refused(table.game, do("set_noise", zone="g", permanent=True))[1]
    table.edit(do("set_noise", zone="b", tokens=0, permanent=True), do("set_noise", zone="g", permanent=True))
    assert [zone["permanent_noise"] for zone in table.view["zones"].values()] == [1, 0, 1, 1, 1, 1, 1]


def test_between_turns_a_survivor_must_be_named():
    table = Table(ROAD, ann=at("s1"), bob=at("s1", player=0))
    assert "must name a survivor" in refused(table.game, do("gain_xp", xp=1))[1]
    assert table.edit(do("escape", survivor="ann")).asks == ("action", 0, "bob")


def test_other_prompts_and_the_end_allow_no_edit():
    table = Table(OPEN_SHOP, ann=at("shop")).play("search")
    assert refused(table.game, WALKER)[0] == "wrong_prompt"
    assert refused(table.play("draw rice").game, do("win"), WALKER)[0] == "game_is_over"
    assert refused(table.edit(do("win")).game, WALKER)[0] == "game_is_over"


def test_a_car_that_has_left_stays_gone():
    table = Table(
        ROAD, ann=riding("van", "driver"), bob=at("s1"), cars=VAN, exits=["s2"], goals=[do("escape", in_cars=True)]
    )
    assert "has left" in refused(table.play("pass, escape").game, do("place_car", car="van", zone="s1"))[1]


def test_without_a_generator_the_recruit_must_be_named():
    table = Table(ROAD, ann=at("s1"), objectives=[{"zone": "s6", "effects": [do("recruit", random=True)]}])
    assert "name the recruit" in refused(table.game, do("recruit", random=True))[1]
    assert table.edit(do("recruit", survivor="ned"))["ned"].zone == "s1"


def test_a_stale_revision_is_refused():
    game = Table(ROAD, ann=at("s1")).game
    game.edit(WALKER, WALKER, revision=0)
    assert (game.revision, refused(game, WALKER, revision=0)[0]) == (1, "stale_revision")


def test_an_objective_that_raises_a_prompt_must_come_last():
    objectives = [{"zone": "s1", "face_down": True, "xp": xp} for xp in (1, 2)]
    table = Table(ROAD, ann=at("s1"), objectives=objectives)
    assert "must come last" in refused(table.game, do("take_objective"), WALKER)[1]
    table.edit(WALKER, do("take_objective")).play("reveal 2")
    assert (table["ann"].xp, table["ann"].actions_left) == (2, 3)


def test_an_objective_that_raises_none_can_come_first():
    table = Table(ROAD, ann=at("s1"), objectives=[{"zone": "s1", "effects": [WALKER]}])
    assert table.edit(do("take_objective"), WALKER).zombies == {"s3": "2W"}


def test_wounds_cards_levels_and_rooms_wait_for_the_end_of_the_edit():
    table = Table(SHUT_SHOP, ann=at("s1", "pan katana", "rice rice water"), doug={"zone": "s1", "hands": []})
    table.edit(
        do("set_door", between=["s1", "shop"], open=True),
        do("give", item="scope"),
        do("take", item="water"),
        do("wound", survivor="doug"),
        do("heal", survivor="doug"),
        do("set_xp", survivor="doug", xp=19),
        do("set_xp", survivor="doug", xp=0),
        WALKER,
    )
    assert (table.zombies, table.asks) == ({"s3": "1W"}, "zombie_card")
    assert (table.play("card 1, card 1").asks, table["doug"].wounds) == (("action", 0, "ann"), 0)


def test_a_given_card_comes_from_the_deck_then_the_discards_then_the_box():
    table = Table(ROAD, ann=at("s1", "", "rice"), deck={"rice": 1, "water": 1}).edit(do("take", item="rice"))
    table.edit(*[do("give", item="rice")] * 3)
    assert [event.source for event in table.told("card_drawn")] == ["deck", "discards", "box"]
    assert (table.deck, table.discards) == ({"water": 1}, {})


def test_a_level_that_is_lost_and_won_again_gives_its_action_once():
    table = Table(ROAD, ann=at("s1"))
    for xp in 7, 0, 7, 8:
        table.edit(do("set_xp", xp=xp))
    assert (table["ann"].skills, table["ann"].actions_left) == (["extra_action"], 4)


def test_an_edit_sets_triggers_off_and_can_meet_a_goal():
    triggers = [
        trigger(do("zone_entered", zone="s2"), do("gain_xp", xp=1)),
        trigger(do("searched"), do("gain_xp", xp=2)),
    ]
    table = Table(ROAD, ann=at("s1"), bob=at("s1"), triggers=triggers, goals=[do("occupy", zones=["s6"])])
    table.edit(do("place_survivor", survivor="bob", zone="s2"), do("fire_trigger", index=1))
    assert (table["ann"].xp, table["bob"].xp) == (2, 1)
    assert table.edit(do("place_survivor", zone="s6")).result == "won"


def test_the_texts_of_an_edit_and_of_its_triggers_are_kept_apart():
    table = Table(ROAD, ann=at("s1"), objectives=[{"zone": "s1", "effects": [do("tell", text="B")]}])
    table.edit(do("tell", text="A"), do("take_objective"), do("tell", text="C"))
    assert [event.text for event in table.told("told")] == ["A", "B", "C"]


def test_records_and_dictionaries_make_the_same_edit():
    typed, plain = (z.Game("dog_days", seed=1) for _ in range(2))
    events = typed.edit(effects.PlaceZombies("a5", walker=1, dog=2), effects.Give("katana", "amy"))
    assert events == plain.edit(
        do("place_zombies", zone="A5", walkers=1, dog=2), do("give", item="Katana", survivor="Amy")
    )
    assert events[0].kind == "edited"
    assert typed.dumps() == plain.dumps()


def test_every_record_is_public():
    assert {getattr(effects, name).__struct_config__.tag for name in effects.__all__ if name != "Option"} == {
        "place_zombies", "remove_zombies", "place_survivor", "place_car", "give", "take", "heal", "wound", "gain_xp",
        "set_xp", "place_items", "set_door", "open_doors", "set_noise", "set_spawn", "recruit", "reshuffle", "tell",
        "win", "lose", "escape", "take_objective", "fire_trigger", "set", "draw", "draw_zombie_card",
        "discard_zombie_cards", "activate_zombies", "blast", "attack", "set_car", "take_seat", "set_skill",
        "set_actions", "make_loud", "move_spawn", "remove_items", "remove_objectives", "do", "each", "pick", "choose",
        "use_action",
    }  # fmt: skip


def test_an_edit_is_undone_like_an_answer():
    table = Table(SHUT_SHOP, ann=at("s1"), options={"chance": "auto", "seed": 1})
    game, before = table.game, table.game.state.key()
    game.edit(WALKER)
    game.undo()
    assert (game.state.key(), game.revision, table.told("edited")) == (before, 2, [])
    game.edit(do("set_door", between=["s1", "shop"], open=True))
    assert not game.can_undo


def test_an_edit_is_saved_with_the_cards_that_it_drew():
    game = Table(SHUT_SHOP, ann=at("s1"), options={"chance": "auto", "seed": 1}).game
    game.edit(do("set_door", between=["s1", "shop"], open=True), do("tell", text='警报 "x", y'))
    game.apply("noise")
    for copy in saves.loads(game.dumps()), pickle.loads(pickle.dumps(game)):
        assert everything_about(copy) == everything_about(game)
        assert [events[0].kind for _, events in copy.replay()][1:] == ["edited", "answered"]


def test_a_position_is_set_up_from_a_state():
    state = Table(ROAD, ann=at("s1"), options={"chance": "auto"}).game.state
    key, game = state.key(), z.Game.from_state(state)
    game.edit(WALKER, do("give", item="pistol", from_deck=False))
    assert state.key() == key
    assert game.state.key() == Table(ROAD, ann=at("s1", "pistol")).edit(WALKER).game.state.with_chance("auto").key()
    assert saves.loads(game.dumps()).view() == game.view()


def test_an_edit_and_its_opposite_leave_the_same_position():
    table = Table(ROAD, ann=at("s1"), cars=VAN, spawns="s6")
    key = table.game.state.key()
    for amount, zone, active in (9, "s4", False), (0, "s1", True):
        table.edit(
            do("set_xp", xp=amount),
            do("set_noise", zone="s2", tokens=amount),
            do("set_noise", zone="s2", tokens=amount, permanent=True),
            do("set_noise", car="van", tokens=amount),
            do("place_survivor", zone=zone),
            do("set_spawn", zone="s6", active=active),
        )
    assert table.game.state.key() == key


def test_an_edit_with_very_many_faults_is_refused_like_any_other():
    with pytest.raises(z.IllegalAction, match="the key 'zone' is missing"):
        Table(ROAD, ann=at("s1")).edit(*[do("place_survivor")] * 100)


def test_every_type_of_zombie_is_a_keyword_and_a_key():
    effect = effects.PlaceZombies("a5", dog=2, walker=1, fatty=0)
    assert effect == effects.PlaceZombies("a5", counts={"walker": 1, "dog": 2})
    assert list(effect.counts.items()) == [("walker", 1), ("dog", 2)]
    with pytest.raises(TypeError, match="escort"):
        effects.PlaceZombies("a5", walker=1, escort=False)
    game, twin = z.Game("dog_days", seed=1), z.Game("dog_days", seed=1)
    (as_data,) = game.edit(effect)[0].to_dict()["effects"]
    twin.edit(as_data)
    assert (as_data["dog"], twin.state.key()) == (2, game.state.key())
