"""The Gymnasium environments, against Gymnasium itself."""

import copy
import functools
import pickle

import gymnasium
import numpy as np
import pytest
import resvg_py
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import zombicide as z
from zombicide.envs.gymnasium import ZombicideEnv, ZombicideVectorEnv

ID = "zombicide.envs:Zombicide-v1"
pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("options", [{}, {"mission": "downtown", "players": 3}])
def test_the_checker_has_no_complaint(options):
    check_env(gymnasium.make(ID, **options).unwrapped)


def test_an_episode_is_the_game_of_its_seed():
    env, endings = gymnasium.make(ID, mission="tutorial", players=2), set()
    for seed in range(40):
        state = z.Game("tutorial", players=2, seed=seed).state
        observation, info = env.reset(seed=seed)
        env.action_space.seed(seed)
        while not state.is_over:
            assert np.array_equal(observation, state.observe(state.to_act))
            assert np.array_equal(env.unwrapped.action_masks(), state.mask())
            state.step(action := env.action_space.sample(info["action_mask"]))
            observation, reward, terminated, truncated, info = env.step(action)
            assert (reward, terminated, truncated) == (state.returns()[0], state.is_over, False)
        assert info["is_success"] == state.outcome.won
        endings.add(state.outcome.won)
    assert endings == {True, False}
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_max_rounds_truncates():
    env = ZombicideEnv("downtown", max_rounds=1, rewards={"loss": -1})
    env.reset(seed=1)
    while not (result := env.step(env.action_masks().argmax()))[3]:
        pass
    assert result[1:4] == (0, False, True)


def test_an_illegal_action_changes_nothing_and_cannot_go_on_for_ever():
    env = gymnasium.make(ID, rewards={"illegal": -0.5, "step": 7})
    before, info = env.reset(seed=1)
    illegal = info["action_mask"].argmin()
    for step in range(1, 10_001):
        observation, reward, terminated, truncated, info = env.step(illegal)
        assert (reward, terminated, truncated, info["illegal"]) == (-0.5, False, step == 10_000, True)
    assert np.array_equal(observation, before)


def test_illegal_actions_can_raise():
    env, vector = ZombicideEnv(on_illegal="raise"), ZombicideVectorEnv(2, on_illegal="raise")
    env.reset(), vector.reset()
    with pytest.raises(z.IllegalAction):
        env.step(env.action_masks().argmin())
    with pytest.raises(z.IllegalAction):
        vector.step(vector.action_masks().argmin(axis=1))


@pytest.mark.parametrize("action", [-1, 10**6, 1.0, "pass", None])
def test_what_is_no_action_always_raises(action):
    env, vector = ZombicideEnv(), ZombicideVectorEnv(2)
    env.reset(), vector.reset()
    with pytest.raises(z.IllegalAction):
        env.step(action)
    with pytest.raises(z.ZombicideError):
        vector.step([action, action])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"mission": "eaten"}, "pettingzoo"),
        ({"on_illegal": "lose"}, "on_illegal"),
        ({"render_mode": "svg"}, "render_mode"),
        ({"seed": 1}, "reset"),
        ({"masks": False}, "masks is an option of a Batch"),
        ({"autoreset": True}, "autoreset is an option of a Batch"),
    ],
)
def test_bad_settings(arguments, cause):
    with pytest.raises(z.ZombicideError, match=cause):
        ZombicideEnv(**arguments)


@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_vector_environment_matches_gymnasiums_own(mode):
    options = {"max_episode_steps": 70, "max_rounds": 6, "rewards": {"illegal": -0.5, "loss": -1, "step": 0.25}}
    native = gymnasium.make_vec(ID, 6, autoreset_mode=mode, threads=2, **options)
    plain = gymnasium.make_vec(ID, 6, "sync", {"autoreset_mode": mode}, **options)
    assert isinstance(native, ZombicideVectorEnv)
    rng, seen = np.random.default_rng(1), np.zeros(2, int)
    assert data_equivalence(native.reset(seed=4), plain.reset(seed=4), exact=True)
    for _ in range(400):
        masks = native.action_masks()
        actions = (rng.random(masks.shape) + masks * (rng.random((6, 1)) < 0.9)).argmax(axis=1)
        result = native.step(actions)
        assert data_equivalence(result, plain.step(actions), exact=True)
        seen += result[2].sum(), result[3].sum()
        if mode is AutoresetMode.DISABLED and (ended := result[2] | result[3]).any():
            with pytest.raises(gymnasium.error.ResetNeeded):
                native.step(actions)
            assert data_equivalence(*(env.reset(options={"reset_mask": ended}) for env in (native, plain)))
    assert seen.all()
    assert data_equivalence(*(env.reset(seed=[1, None, 3, None, 5, 6]) for env in (native, plain)))
    native.close()


def test_an_episode_that_a_wrapper_cuts_off_is_no_success():
    env = gymnasium.make(ID, mission="downtown", max_episode_steps=3)
    _, info = env.reset(seed=1)
    for step in range(3):
        *_, truncated, info = env.step(info["action_mask"].argmax())
        assert (truncated, info["is_success"]) == (step == 2, False)


@pytest.mark.parametrize("mode", AutoresetMode)
def test_every_ending_of_a_vector_says_whether_it_was_a_win(mode):
    envs = gymnasium.make_vec(ID, 64, autoreset_mode=mode, max_episode_steps=80)
    _, info = envs.reset(seed=1)
    rng, wins, cut_off = np.random.default_rng(1), 0, 0
    for _ in range(300):
        masks = envs.action_masks()
        _, rewards, terminated, truncated, info = envs.step((rng.random(masks.shape) + masks).argmax(axis=1))
        ending, ended = info.get("final_info", info), terminated | truncated
        assert info["_is_success"].all() and ending["_is_success"][ended].all()
        assert np.array_equal(ending["is_success"], rewards == 1)
        wins, cut_off = wins + rewards.sum(), cut_off + truncated.sum()
        if mode is AutoresetMode.DISABLED:
            envs.reset(options={"reset_mask": ended})
    assert wins and cut_off


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("render_mode", ["ansi", "ansi_list"])
def test_games_that_all_end_at_once_match_gymnasiums_own(mode, render_mode):
    options = {"max_episode_steps": 2, "render_mode": render_mode, "disable_env_checker": True}
    native = gymnasium.make_vec(ID, 2, autoreset_mode=mode, **options)
    plain = gymnasium.make_vec(ID, 2, "sync", {"autoreset_mode": mode}, **options)
    native.reset(seed=1), plain.reset(seed=1)
    for step in range(12):
        actions = native.action_masks().argmax(axis=1)
        assert data_equivalence(native.step(actions), plain.step(actions), exact=True)
        if step % 4 == 0:
            assert native.render() == plain.render()


def test_a_partial_reset_reports_only_its_games():
    native, plain = gymnasium.make_vec(ID, 3), gymnasium.make_vec(ID, 3, "sync")
    native.reset(seed=1), plain.reset(seed=1)
    chosen = np.array([False, True, False])
    ours, theirs = (envs.reset(seed=9, options={"reset_mask": chosen}) for envs in (native, plain))
    assert ours[1]["_action_mask"].tolist() == [False, True, False]
    assert data_equivalence(ours, theirs, exact=True)
    assert native.get_attr("np_random_seed") == plain.get_attr("np_random_seed") == (1, 10, 3)


def test_call_reaches_each_game():
    native, plain = (gymnasium.make_vec(ID, 3, how, render_mode="ansi") for how in (None, "sync"))
    for envs in native, plain:
        envs.reset(seed=1)
        for _ in range(10):
            envs.step([mask.nonzero()[0][-1] for mask in envs.call("action_masks")])
        envs.set_attr("lesson", [4, 5, 6])
        envs.set_attr("teacher", "amy")
    for name in "action_masks", "render", "render_mode", "action_space", "observation_space", "lesson", "teacher":
        assert data_equivalence(native.call(name), plain.call(name), exact=True)
    assert [state.key() for state in native.get_attr("state")] == [state.key() for state in plain.get_attr("state")]
    assert native.call("get_wrapper_attr", "lesson") == (4, 5, 6)
    twin = pickle.loads(pickle.dumps(native))
    twin.reset(seed=7)
    assert twin.get_attr("state")[2].key() == z.Game("tutorial", seed=9).state.key()


def test_what_call_and_set_attr_refuse():
    envs = gymnasium.make_vec(ID, 2)
    with pytest.raises(AttributeError, match="lesson"):
        envs.get_attr("lesson")
    with pytest.raises(z.ZombicideError, match="reset_mask"):
        envs.call("reset")
    with pytest.raises(z.ZombicideError, match="move together"):
        envs.call("step", 0)
    with pytest.raises(z.ZombicideError, match="not 3"):
        envs.set_attr("lesson", [1, 2, 3])


def test_vector_wrappers_work():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(gymnasium.make_vec(ID, 4, rewards={"step": 1, "win": 0}))
    _, info = envs.reset()
    while "episode" not in info:
        *_, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
    assert np.array_equal(info["episode"]["r"], info["episode"]["l"])


def test_rendering(capsys):
    assert ZombicideEnv().render() is None
    text = ZombicideEnv(render_mode="ansi")
    text.reset(seed=1)
    assert text.render() == z.render.text(z.Game("tutorial", seed=1))
    ZombicideEnv(render_mode="human").reset(seed=1)
    assert capsys.readouterr().out == text.render() + "\n"


def test_frames_keep_their_size_for_video():
    env, frames = ZombicideEnv(render_mode="rgb_array"), []
    _, info = env.reset(seed=1)
    env.action_space.seed(1)
    frames.append(env.render())
    while not env.state.is_over:
        *_, info = env.step(env.action_space.sample(info["action_mask"]))
    frames.append(env.render())
    assert frames[0].shape == frames[1].shape and not np.array_equal(*frames)


def test_frames_have_text_on_a_machine_without_fonts(monkeypatch):
    monkeypatch.setattr(resvg_py, "svg_to_bytes", functools.partial(resvg_py.svg_to_bytes, skip_system_fonts=True))
    frames = []
    for title in "North", "South":
        env = ZombicideEnv(z.Mission.load("tutorial").replace(name=title), render_mode="rgb_array")
        env.reset(seed=1)
        frames.append(env.render())
    assert not np.array_equal(*frames)


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("make", [ZombicideEnv, lambda: ZombicideVectorEnv(3, threads=2)])
def test_a_copy_goes_on_alike_and_apart(clone, make):
    def play(env):
        return [env.step(env.action_masks().argmax(axis=-1)) for _ in range(15)], env.reset()

    env = make()
    env.reset(seed=1)
    env.step(env.action_masks().argmax(axis=-1))
    twin = clone(env)
    np.testing.assert_equal(play(env), play(twin))


@pytest.mark.parametrize("asked_before", [False, True])
@pytest.mark.parametrize("seed", [4, [4, 9, 2]])
def test_np_random_follows_the_seed(seed, asked_before):
    native, plain = gymnasium.make_vec(ID, 3), gymnasium.make_vec(ID, 3, "sync")
    if asked_before:
        assert len({each.random() for each in native.get_attr("np_random")}) == 3
    for keys in {"seed": seed}, {}, {"seed": seed}:
        native.reset(**keys), plain.reset(**keys)
        ours, theirs = ([each.random() for each in envs.get_attr("np_random")] for envs in (native, plain))
        assert ours == theirs
    assert native.np_random.random() == np.random.default_rng(4).random()


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_what_the_vector_environment_returns_can_be_kept(mode):
    envs = gymnasium.make_vec(ID, 4, autoreset_mode=mode, max_episode_steps=5)
    kept = [envs.reset(seed=1)]
    copies = [copy.deepcopy(kept[0])]
    for step in range(20):
        masks = envs.action_masks()
        kept.append((masks, envs.step(masks.argmax(axis=1)) if step % 8 < 7 else envs.reset()))
        copies.append(copy.deepcopy(kept[-1]))
    assert data_equivalence(tuple(kept), tuple(copies), exact=True)
