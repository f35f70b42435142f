"""The Gymnasium environments, against Gymnasium itself."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import zombicide as z
from zombicide.envs.gymnasium import ZombicideEnv, ZombicideVectorEnv

ID = "zombicide.envs:Zombicide-v0"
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
            assert np.array_equal(*(env.reset(options={"reset_mask": ended})[0] for env in (native, plain)))
    assert seen.all()
    assert data_equivalence(*(env.reset(seed=[1, None, 3, None, 5, 6]) for env in (native, plain)))
    native.close()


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
    while "is_success" not in info:
        *_, info = env.step(env.action_space.sample(info["action_mask"]))
    frames.append(env.render())
    assert frames[0].shape == frames[1].shape and not np.array_equal(*frames)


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
