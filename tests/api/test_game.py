"""The verbs around apply: several at once, the guards, undo, replay, copies, and actions that are no actions."""

import copy
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.games import MISSIONS, everything_about, lively_choice, new_game, play_out
from support.table import ROAD, Table, at

import zombicide as z
from zombicide import actions


@pytest.fixture
def game():
    """Ann's turn, with dice of its own. Bob has the other seat."""
    table = Table(ROAD, ann=at("s1", "pistol", "water"), bob=at("s1", "fire_axe"), zombies={"s2": "3W"})
    return z.Game(table.game.mission, seed=5)


def refused(game, call, *arguments, **keys):
    """The error, once it is certain that nothing has changed."""
    before = everything_about(game)
    with pytest.raises(z.IllegalAction) as caught:
        call(*arguments, **keys)
    assert everything_about(game) == before
    return caught.value


def test_apply_all_plays_a_whole_trade(game):
    events = game.apply_all(["trade bob", actions.Give("water"), {"kind": "take", "item": "fire_axe"}, "done"])
    assert [event.item for event in events if event.kind == "card_passed"] == ["water", "fire_axe"]
    assert game.view().survivors["ann"].hands == ("fire_axe", "pistol")
    assert game.revision == 4


def test_apply_all_plays_none_if_one_is_refused(game):
    assert refused(game, game.apply_all, ["shoot s2 pistol", "trade bob", "give katana"]).code == "not_carried"
    assert refused(game, game.apply_all, ["pass", "noise"], player=0).code == "wrong_player"
    assert game.apply_all([]) == ()
    assert game.revision == 0


@pytest.mark.parametrize("no_list", ["pass", b"pass", {"kind": "pass"}, actions.Pass(), None, 3])
def test_apply_all_wants_a_list(game, no_list):
    assert "expected a list of actions" in str(refused(game, game.apply_all, no_list))


@pytest.mark.parametrize("player", [1, -1, 7, "0", False, 0.0, [0], np.zeros(2, int), 10**5000], ids=type)
def test_the_wrong_seat_is_refused(game, player):
    assert refused(game, game.apply, "noise", player=player).code == "wrong_player"


def test_a_seat_given_as_text_is_called_text(game):
    assert str(refused(game, game.apply, "noise", player="0")) == "player must be a seat's number, not the text '0'"


@pytest.mark.parametrize("revision", [0, 2, "1", True, 1.0, np.ones(2, int), 10**5000], ids=type)
def test_a_stale_click_is_refused(game, revision):
    game.apply("noise", player=np.int64(0), revision=0)
    assert refused(game, game.apply, "noise", revision=revision).code == "stale_revision"
    assert refused(game, game.undo, revision=revision).code == "stale_revision"


def test_no_seat_answers_for_chance():
    game = Table(ROAD, ann=at("s1", "pistol"), zombies={"s2": "1W"}).play("shoot s2 pistol").game
    for player in 0, z.CHANCE:
        assert "chance's" in str(refused(game, game.apply, "hits 1", player=player))


def test_undo_takes_back_one_decision_and_raises_the_revision(game):
    assert not game.can_undo
    assert refused(game, game.undo).code == "nothing_to_undo"
    key, story = game.state.key(), game.events()
    game.apply("noise")
    assert refused(game, game.undo, player=1).code == "wrong_player"
    game.undo(player=0, revision=1)
    assert (game.state.key(), game.events(), game.revision) == (key, story, 2)
    assert refused(game, game.apply, "noise", revision=0).code == "stale_revision"


def test_undo_past_a_roll_needs_force_and_meets_the_same_dice(game):
    first = game.apply("shoot s2 pistol")
    assert not game.can_undo
    assert refused(game, game.undo).code == "undo_past_chance"
    game.undo(force=True)
    assert game.apply("shoot s2 pistol") == first


def test_a_whole_game_can_be_undone():
    game = new_game(3)
    keys = [each.state.key() for each in play_out(game)]
    for key in reversed(keys[:-1]):
        game.undo(force=True)
        assert game.state.key() == key
    assert refused(game, game.undo, force=True).code == "nothing_to_undo"


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (None, "expected an action"),
        (7, "expected an action"),
        (10**5000, "a huge number"),
        ([10**5000], "not [a huge number]"),
        (nested(100_000), "not [[[[...]]]]"),
        (b"pass", "expected an action"),
        (actions.Pass, "expected an action"),
        ("", "empty"),
        ("mvoe s2", "did you mean 'move'"),
        ("move", "move ZONE"),
        ("move s2 s3", "move ZONE"),
        ("move s22", "choose from s1, s2"),
        ("move \x1b[2J", "\\x1b"),
        ("move \ud800", "\\ud800"),
        ("hits " + "9" * 5000, "too long"),
        ("hits -1", "unknown count"),
        ({}, "'kind'"),
        ({"kind": ["move"]}, "'kind'"),
        ({"kind": "move s2"}, "unknown action"),
        ({"kind": "move"}, "move ZONE"),
        ({"kind": "move", "to": "s2"}, "move has no field 'to'; it has zone"),
        ({"kind": "move", 1: "s2"}, "no field 1"),
        ({"kind": "pass", "zone": None}, "it has none"),
        ({"kind": "shoot", "zone": "s2 pistol"}, "shoot ZONE WEAPON"),
        ({"kind": "shoot", "zone": "pistol", "weapon": "s2"}, "unknown zone"),
        ({"kind": "search", "car": " "}, "must be a name"),
        ({"kind": "move", "zone": ["s2"]}, "must be a name"),
        ({"kind": "hits", "count": True}, "must be a name"),
        ({"kind": "hits", "count": 1.0}, "must be a name"),
        ({"kind": "hits", "count": 10**5000}, "a huge number"),
        (actions.Move(None), "move ZONE"),
        (actions.Move({}), "must be a name"),
        (actions.Hits(10**5000), "a huge number"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) and value.isprintable() else type(value).__name__,
)
def test_a_malformed_action_is_refused_with_the_cause(game, action, words):
    error = refused(game, game.apply, action)
    assert words in str(error)
    assert error.code in ("malformed", "unknown_name")
    assert str(game.why_not(action)) == str(refused(game, game.preview, action)) == str(error)


WORDS = st.sampled_from(["kind", "move", "shoot", "zone", "weapon", "s2", "pistol", "hits", "count"]) | st.text()
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner) | st.dictionaries(WORDS, inner),
    max_leaves=5,
)


@given(JSON | st.builds(lambda kind, rest: rest | {"kind": kind}, WORDS, st.dictionaries(WORDS, JSON, max_size=2)))
def test_any_json_is_an_action_or_is_refused_in_printable_words(data):
    game = z.Game("tutorial", seed=0)
    refusal = game.why_not(data)
    assert game.apply(data) if refusal is None else str(refusal).isprintable()


def test_an_actions_data_is_read_in_any_order_and_spelling(game):
    assert game.why_not({"weapon": "PISTOL", "zone": "S2", "kind": "Shoot"}) is None
    assert game.why_not({"kind": "melee", "weapon": "Fire Axe"}).code != "malformed"
    for state in new_game("downtown").state, new_game("eaten").state:
        for id in range(state.num_actions):
            assert state.action_id(dict(reversed(state.action(id).to_dict().items()))) == id


@pytest.mark.parametrize("which", MISSIONS[:4])
def test_replay_passes_through_every_step_that_stands(which):
    game, rng = new_game(which), random.Random(1)
    steps = [(game.view(), game.events())]
    while not game.is_over:
        events = game.apply(lively_choice(game, rng))
        steps.append((game.view(), events))
    assert [(past.view(), events) for past, events in game.replay()] == steps
    game.undo(force=True)
    assert [events for _, events in game.replay()] == [events for _, events in steps[:-1]]


def test_replayed_games_are_independent(game):
    game.apply_all(["noise", "noise"])
    steps = game.replay()
    game.undo()
    (first, _), (second, _), (third, _) = steps
    first.apply("pass")
    assert [each.view().zones["s1"].noise_tokens for each in (first, second, third, game)] == [0, 1, 2, 1]


def test_a_game_from_a_state_replays_from_there(game):
    game.apply("noise")
    later = z.Game.from_state(game.state)
    events = later.apply("noise")
    assert [(past.view().zones["s1"].noise_tokens, told) for past, told in later.replay()] == [(1, ()), (2, events)]


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
@pytest.mark.parametrize("which", [1, "everything", "eaten"])
def test_a_copy_at_any_prompt_is_the_same_and_independent(clone, which):
    for game in play_out(new_game(which, max_rounds=2)):
        for original in game, type(game).from_state(game.state):
            twin, before = clone(original), everything_about(original)
            assert everything_about(twin) == before
            if not twin.is_over:
                twin.apply(twin.legal_actions()[-1])
                assert everything_about(original) == before


def test_a_pickle_holds_the_answers_not_the_story():
    game = z.Game("downtown", seed=1, max_rounds=5)
    empty = len(pickle.dumps(game))
    answers = sum(1 for _ in play_out(game))
    assert len(pickle.dumps(game)) - empty < 20 * answers


class NamedGame(z.Game):
    title = None


def test_a_pickle_keeps_a_subclass_and_its_attributes():
    game = NamedGame("tutorial", seed=10**5000)
    game.title = "Friday"
    twin = pickle.loads(pickle.dumps(game))
    assert (type(twin), twin.title, twin.seed == game.seed) == (NamedGame, "Friday", True)


def test_a_damaged_pickle_is_refused(game):
    game.apply("noise")
    rebuild, (kind, start, end, seed, revision, log), _ = game.__reduce__()
    for arguments in [
        (start, end, seed, revision - 1, log),
        (start, end, seed, revision, [[10**30]]),
        (start, end, seed, revision, None),
        (start, next(game.replay())[0].state, seed, revision, log),
        ("start", end, seed, revision, log),
    ]:
        with pytest.raises(z.SaveError, match="damaged"):
            rebuild(kind, *arguments)


def test_notebooks_get_a_picture(game):
    for subject in game, game.mission:
        assert ElementTree.fromstring(subject._repr_svg_()).tag.endswith("svg")


def test_an_action_that_only_looks_like_a_known_one_is_still_refused():
    game = z.Game("tutorial", survivors=["amy"], seed=7, chance="manual")
    while game.prompt.player is None:
        game.apply("draw pistol")
    game.apply("shoot c1 pistol")
    assert not any(map(game.why_not, game.legal_actions()))
    assert {game.why_not(z.actions.Hits(count)).code for count in (True, 1.0, [1])} == {"malformed"}


@pytest.mark.parametrize("length", [0, 3, 254, 255, 256])
def test_copies_that_go_on_differently_keep_their_own_stories(length):
    mission = z.Mission.from_dict({"board": {"grid": "a b"}, "survivors": [{"name": "ann", "zone": "a", "hands": []}]})
    game = z.Game(mission, seed=1)
    game.apply_all(["pass"] * length)
    before, other, unplayed = game.events(), copy.copy(game), copy.copy(game)
    moved, noisy = game.apply_all(["move b", "move a"]), other.apply_all(["noise", "noise"])
    assert (game.events(), other.events(), unplayed.events()) == (before + moved, before + noisy, before)
