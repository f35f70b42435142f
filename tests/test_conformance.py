"""What ``Game`` and ``State`` promise, checked in the same words for both games."""

import copy
import json
import pickle
import random
from functools import cache, partial

import numpy as np
import pytest

import zombicide as z
from zombicide import eaten

SETUPS = {
    "downtown": partial(z.Game, "downtown", players=2, max_rounds=4),
    "second-edition": partial(z.Game, "city_blocks_2", players=3, max_rounds=3),
    "eaten-2": partial(eaten.Game, players=2, max_rounds=12),
    "eaten-4": partial(eaten.Game, players=4, max_rounds=12, random_supply=True, first=2, cleanup_before_losses=True),
}


@pytest.fixture(params=SETUPS)
def new(request):
    """Makes a game."""
    return SETUPS[request.param]


@pytest.fixture(params=["auto", "manual"])
def games(request, new):
    """One game at each of its prompts, and at its end."""
    return playthrough(new, request.param)


@pytest.fixture
def states(games):
    return [game.state for game in games]


@cache
def playthrough(new, chance):
    game, rng = new(seed=5, chance=chance), random.Random(5)
    games = [copy.copy(game)]
    while not game.is_over:
        game.apply(rng.choice(game.legal_actions()))
        games.append(copy.copy(game))
    assert len(games) > 20
    return games


def some(items, count=12):
    """An even sample, with the last."""
    return [*items[: -1 : max(1, len(items) // count)], items[-1]]


def seats(game):
    return [None, *range(game.players)]


def finish(state, seed=0):
    """The keys of the rest of a random game, which is played in place."""
    rng, keys = random.Random(seed), []
    while not state.is_over:
        state.step(rng.choice(state.legal_ids()))
        keys.append(state.key())
    return keys


def refused(code, call, *arguments, **keywords):
    with pytest.raises(z.IllegalAction) as caught:
        call(*arguments, **keywords)
    assert caught.value.code == code


# Game


def test_a_seed_gives_one_game(new):
    drawn = new()
    assert finish(new(seed=drawn.seed).state) == finish(drawn.state)
    assert finish(new(seed=1).state) != finish(new(seed=2).state)


def test_events_make_no_difference_to_the_course_of_a_game(games):
    state, rng = games[0].state, random.Random(5)
    for game in games[1:]:
        state.step(rng.choice(state.legal_ids()))
        assert state.key() == game.state.key()


def test_there_is_a_prompt_and_an_answer_until_the_end(games):
    *playing, last = games
    for game in playing:
        assert game.legal_actions() and game.outcome is None and str(game.prompt)
        assert game.state.to_act == (z.CHANCE if game.prompt.player is None else game.prompt.player)
        assert game.state.prompt == game.prompt
    assert (last.prompt, last.legal_actions(), last.state.legal_ids()) == (None, (), ())
    assert last.outcome.won == bool(last.outcome.winners)
    assert set(last.outcome.champions) <= set(last.outcome.winners)
    refused(z.Refusal.GAME_IS_OVER, last.apply, playing[-1].legal_actions()[0])


def test_max_rounds_truncates(new):
    game = new(seed=1, max_rounds=1)
    while not game.is_over:
        game.apply(game.legal_actions()[0])
    assert (game.outcome.truncated, game.outcome.won, game.outcome.winners) == (True, False, ())
    assert (game.outcome.reason, game.view().round) == (z.Reason.MAX_ROUNDS, 1)
    assert not any(game.state.returns())


def test_an_action_is_read_in_every_form(new):
    state = playthrough(new, "manual")[0].state
    for action in {action for game in playthrough(new, "manual") for action in game.legal_actions()}:
        backwards = dict(reversed(action.to_dict().items()))
        forms = [action, str(action), f"  {str(action).upper().replace(' ', '   ')} ", action.to_dict(), backwards]
        assert {state.action(state.action_id(form)) for form in forms} == {action}
        with pytest.raises(AttributeError):
            action.kind = "other"
    refused(z.Refusal.MALFORMED, state.action_id, "dance")


def test_why_not_agrees_with_apply_and_a_refusal_changes_nothing(games):
    known = list(dict.fromkeys(action for game in games for action in game.legal_actions()))
    for game in map(copy.copy, some(games)):
        before, legal = (game.view(), game.events(), pickle.dumps(game.state)), game.legal_actions()
        for action in known:
            error = game.why_not(action)
            assert (error is None) == (action in legal)
            if error:
                with pytest.raises(z.IllegalAction) as caught:
                    game.apply(action)
                assert (caught.value.code, str(caught.value)) == (error.code, str(error))
        assert (game.view(), game.events(), pickle.dumps(game.state)) == before


def test_the_guards_of_seat_and_revision(new):
    game = new(seed=1)
    action, asked = game.legal_actions()[0], game.prompt.player
    refused(z.Refusal.WRONG_PLAYER, game.apply, action, player=(asked + 1) % game.players)
    refused(z.Refusal.STALE_REVISION, game.apply, action, revision=1)
    game.apply(action, player=asked, revision=0)
    assert game.revision == game.view().revision == 1
    refused(z.Refusal.WRONG_PLAYER, game.undo, player=(asked + 1) % game.players, force=True)
    refused(z.Refusal.STALE_REVISION, game.undo, revision=0, force=True)
    game.undo(player=asked, revision=1, force=True)
    assert game.revision == 2


def test_apply_all_plays_all_or_none(games):
    game, rng = copy.copy(games[0]), random.Random(5)
    actions = [rng.choice(each.legal_actions()) for each in games[:-1]]
    refused(z.Refusal.GAME_IS_OVER, game.apply_all, [*actions, actions[0]])
    assert (game.view(), game.events()) == (games[0].view(), games[0].events())
    game.apply_all(actions)
    assert (game.view(), game.events()) == (games[-1].view(), games[-1].events())


def test_apply_returns_what_the_acting_seat_may_know(games):
    for game in map(copy.copy, some(games[:-1], 40)):
        seat, told = game.prompt.player, len(game.events())
        assert game.apply(game.legal_actions()[-1]) == game.events(told, player=seat)


def test_events_and_views_are_frozen_plain_data(games):
    last = games[-1]
    for seat in seats(last):
        assert len(last.events(player=seat)) == len(last.events())
        for event in set(last.events(player=seat)):
            assert json.loads(json.dumps(event.to_dict()))["kind"] == event.kind and str(event)
        for game in some(games):
            view = game.view(seat)
            assert json.loads(json.dumps(view.to_dict())) == view.to_dict()
            assert game.state.view(seat).to_dict() == view.to_dict() | {"revision": 0}
            assert hash(view) == hash(game.view(seat))
    with pytest.raises(z.ZombicideError, match="seat"):
        last.view(last.players)


def test_undo_goes_back_through_the_whole_game(games):
    game = copy.copy(games[-1])
    for earlier in reversed(games[:-1]):
        if not game.can_undo:
            refused(z.Refusal.UNDO_PAST_CHANCE, game.undo)
        game.undo(force=not game.can_undo)
        assert pickle.dumps(game.state) == pickle.dumps(earlier.state)
    assert game.events() == games[0].events() and not game.can_undo
    refused(z.Refusal.NOTHING_TO_UNDO, game.undo, force=True)


@pytest.mark.parametrize(
    "clone",
    [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game)), lambda game: game.loads(game.dumps())],
    ids=["copy", "deepcopy", "pickle", "save"],
)
def test_a_clone_has_the_same_past_and_future(games, clone):
    for game in some(games, 5):
        twin, key = clone(game), game.state.key()
        assert (type(twin), twin.seed, twin.can_undo) == (type(game), game.seed, game.can_undo)
        for seat in seats(game):
            assert (twin.view(seat), twin.events(player=seat)) == (game.view(seat), game.events(player=seat))
        assert finish(twin.state) == finish(game.state)
        twin.apply_all(twin.legal_actions()[:1])
        assert game.state.key() == key


def test_saves_go_to_files_and_bad_ones_are_refused(games, tmp_path):
    game = games[len(games) // 2]
    game.save(tmp_path / "game.json")
    assert type(game).load(tmp_path / "game.json").state.key() == game.state.key()
    other = eaten.Game if type(game) is z.Game else z.Game
    for loads, text in (game.loads, game.dumps()[:-20]), (game.loads, "{}"), (other.loads, game.dumps()):
        with pytest.raises(z.SaveError):
            loads(text)


def test_a_game_goes_on_from_a_state(games):
    for game in some(games):
        twin = type(game).from_state(game.state)
        assert twin.legal_actions() == game.legal_actions() and not twin.can_undo
        assert finish(twin.state) == finish(game.state)
        assert finish(twin.loads(twin.dumps()).state) == finish(game.state)
    with pytest.raises(z.ZombicideError, match="expected a State"):
        (eaten.Game if type(game) is z.Game else z.Game).from_state(game.state)


# State


def test_ids_ascend_and_keep_their_meaning(games):
    first = games[0].state
    for game in games:
        state = game.state
        ids = state.legal_ids()
        assert list(ids) == sorted(set(ids)) and state.num_actions == first.num_actions
        assert all((id >= state.num_actions) == (state.to_act == z.CHANCE) for id in ids)
        assert tuple(map(first.action, ids)) == game.legal_actions()
        assert tuple(map(first.action_id, game.legal_actions())) == ids


def test_step_takes_the_legal_ids_and_no_others(states):
    for state in some(states, 6):
        legal, before = state.legal_ids(), pickle.dumps(state)
        for id in [*range(state.num_actions + 50), -1, 2**70, None, 1.5, "done"]:
            if id in legal:
                state.copy().step(id)
            else:
                with pytest.raises(z.IllegalAction):
                    state.step(id)
        assert pickle.dumps(state) == before


def test_returns_and_progress(states):
    *playing, last = states
    assert all(state.returns() == (0,) * state.players for state in playing)
    assert all(0 <= state.progress() <= 1 for state in states)
    assert tuple(seat for seat, reward in enumerate(last.returns()) if reward) == last.outcome.winners
    assert tuple(seat for seat, reward in enumerate(last.returns()) if reward == 1) == last.outcome.champions


def test_every_position_survives_a_pickle(states):
    # Loading a pickle runs the core's invariant checker.
    for state in states:
        assert pickle.dumps(pickle.loads(pickle.dumps(state))) == pickle.dumps(state)


@pytest.mark.parametrize("policy", ["random", "heuristic"])
def test_every_position_of_many_games_is_sound(new, policy):
    for seed in range(8):
        state = new(seed=seed % 2, chance="manual" if seed % 2 else "auto").state.determinize(0, seed)
        rebuild, (setup, *_) = state.__reduce__()
        while not state.is_over:
            state.rollout(policy, max_steps=1)
            assert rebuild(setup, *state.__reduce__()[1][1:]).key() == state.key()


def test_a_damaged_pickle_is_refused(states):
    rebuild, (setup, position) = states[3].__reduce__()
    for damaged in position[:-1], position + b"\0", b"\xff" * len(position), None:
        with pytest.raises(z.SaveError):
            rebuild(setup, damaged)


def test_copies_are_exact_and_independent(states):
    for state in some(states, 6):
        key, target = state.key(), states[0].copy()
        target.copy_from(state)
        futures = [finish(twin) for twin in (state.copy(), copy.copy(state), copy.deepcopy(state), target)]
        assert state.key() == key and type(state.copy()) is z.State
        assert futures == [finish(state.copy())] * 4


def test_copy_from_refuses_another_setup(new):
    with pytest.raises(z.ZombicideError, match="different setups"):
        new(seed=1).state.copy_from(new(seed=1, max_rounds=99).state)


def test_keys_tell_positions_apart_but_not_generators(new, states):
    assert len({state.key() for state in states}) == len(states)
    assert all(0 <= key < 2**64 for state in states for key in (state.key(), state.info_key(0)))
    opening = new(seed=1, chance="manual").state
    reseeded = opening.determinize(0, 77)
    assert reseeded.key() == opening.key()
    assert finish(reseeded.with_chance("auto")) != finish(opening.with_chance("auto"))


def test_determinize_keeps_all_that_the_player_knows(states):
    for state in some(states, 30):
        for seat in range(state.players):
            world = pickle.loads(pickle.dumps(state.determinize(seat, 3)))
            assert (world.info_key(seat), world.view(seat)) == (state.info_key(seat), state.view(seat))
            assert np.array_equal(world.observe(seat), state.observe(seat))
            assert pickle.dumps(world.determinize(seat, 4)) == pickle.dumps(state.determinize(seat, 4))
            if state.to_act == seat:
                assert world.legal_ids() == state.legal_ids()


def test_with_chance_changes_the_mode_of_a_copy(states):
    for state in some(states, 30):
        key, auto, manual = state.key(), state.with_chance("auto"), state.with_chance("manual")
        assert state.key() == manual.key() == key
        assert auto.to_act != z.CHANCE and (auto.key() == key) == (state.to_act != z.CHANCE)
    with pytest.raises(z.ZombicideError, match="chance"):
        state.with_chance("sometimes")


def test_the_odds_of_chance_sum_to_one(new):
    games = playthrough(new, "manual")
    assert any(game.state.to_act == z.CHANCE for game in games)
    assert not any(game.chance_outcomes() for game in playthrough(new, "auto"))
    for game in games:
        state, outcomes = game.state, game.state.chance_outcomes()
        assert game.chance_outcomes() == tuple((state.action(id), odds) for id, odds in outcomes)
        if state.to_act == z.CHANCE:
            assert tuple(id for id, _ in outcomes) == state.legal_ids()
            assert all(odds > 0 for _, odds in outcomes) and sum(odds for _, odds in outcomes) == pytest.approx(1)
        else:
            assert outcomes == ()


def test_masks_mark_the_legal_ids(states):
    out = np.ones(states[0].num_actions, bool)
    for state in states:
        assert state.mask(out) is out and np.array_equal(out, state.mask())
        assert tuple(np.flatnonzero(out)) == (() if state.to_act == z.CHANCE else state.legal_ids())


def test_observations_have_one_shape_and_fill_their_buffer(states):
    spec = states[0].encoding_spec("flat")
    parts = list(spec.parts.values())
    assert [part.start for part in parts] + [spec.size] == [0] + [part.stop for part in parts]
    for state in some(states, 30):
        assert state.encoding_spec("flat") == spec
        for seat in range(state.players):
            out = np.full(spec.size, 0xAA, np.uint8)
            assert state.observe(seat, out) is out and np.array_equal(out, state.observe(seat))
    assert not np.array_equal(states[0].observe(0), states[-1].observe(0))
    with pytest.raises(z.ZombicideError, match="shape"):
        state.observe(0, np.zeros(spec.size + 1, np.uint8))


@pytest.mark.parametrize("policy", ["random", "heuristic"])
def test_rollouts_play_in_place_and_count_decisions(states, policy):
    state, twin = states[0].copy(), states[0].copy()
    assert state.copy().rollout(policy, max_steps=3) == 3
    assert state.rollout(policy) == twin.rollout(policy) > 3
    assert state.is_over and state.key() == twin.key()
    assert state.rollout(policy) == 0
