"""Zombicide for Gymnasium: one agent makes every decision of the team."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from zombicide._engine import registry
from zombicide._engine.arguments import safe_repr, whole_number
from zombicide._engine.setups import Setup
from zombicide._engine.state import State
from zombicide.envs.arrays import Timestep, read_flags
from zombicide.envs.extras import needs_extra
from zombicide.envs.games import DeepCopied, Playable, check_options
from zombicide.envs.gymnasium_batch import Flags, GymnasiumBatch
from zombicide.envs.rendering import check_render_mode, render, render_modes
from zombicide.envs.rewards import Rewards, read_rewards
from zombicide.errors import IllegalAction, Refusal, ZombicideError

with needs_extra("gymnasium"):
    from gymnasium import Env, spaces
    from gymnasium.error import ResetNeeded
    from gymnasium.utils import seeding
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space

__all__ = ["ZombicideEnv", "ZombicideVectorEnv"]

Observation = NDArray[np.uint8]
Info = dict[str, Any]
_SEED_RANGE = 2**48  # drawn seeds are small enough to survive JSON in a browser


class ZombicideEnv(DeepCopied, Env[Observation, Any]):
    """The environment ``Zombicide-v1``.

    ``reset(seed=s)`` starts the game of ``Game(mission, seed=s)``.

    :param mission: A shipped mission's name, the path of a mission file, or a :class:`~zombicide.Mission`.
    :param rewards: What is paid for; by default 1 for a win.
    :param on_illegal: With ``"ignore"``, an action that the mask forbids changes nothing, earns ``rewards.illegal``
        and sets ``info["illegal"]``. With ``"raise"``, it raises :class:`~zombicide.IllegalAction`, as a value outside
        the action space always does.
    :param render_mode: ``"ansi"``, ``"human"`` (which prints) or ``"rgb_array"``.
    :param options: The keywords of :class:`~zombicide.Game`, such as ``survivors``, ``rules`` and ``max_rounds``.
    """

    metadata = {"render_modes": render_modes("tutorial"), "render_fps": 4}  # noqa: RUF012
    _index = 0  # of this game in its batch

    def __init__(
        self,
        mission: Playable = "tutorial",
        *,
        rewards: Rewards | Mapping[str, float] | None = None,
        on_illegal: Literal["ignore", "raise"] = "ignore",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self._games = _Games(mission, 1, rewards, on_illegal, options)
        self.render_mode = check_render_mode(render_mode, mission)
        self.observation_space, self.action_space = self._games.spaces()
        self._seeded = self._playing = False

    @property
    def state(self) -> State:
        """An independent copy of the position: for the names of ids, the outcome, or a search."""
        return self._games.batch.state(self._index)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now. The name is the one that sb3-contrib looks for."""
        mask: NDArray[np.bool_] = self._games.timestep.masks[0].copy()
        return mask

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Starts an episode. There are no ``options``."""
        super().reset(seed=seed)
        if seed is None and not self._seeded:
            seed = int(self.np_random.integers(_SEED_RANGE))
        self._games.batch.reset(None if seed is None else [seed], out=self._games.timestep)
        self._seeded = self._playing = True
        return self._report(illegal=False, won=False)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """Plays an id."""
        if not self._playing:
            raise ResetNeeded("no episode is under way; call reset() first")
        try:
            id = whole_number("an action", action, 0, self._games.batch.num_actions - 1)
        except ZombicideError as error:
            raise IllegalAction(Refusal.MALFORMED, str(error)) from None
        timestep = self._games.timestep
        illegal = self._games.ignores_illegal and not timestep.masks[0, id] and bool(timestep.to_act[0] >= 0)
        if not illegal:
            self._games.batch.step([id], out=timestep)
        reward = self._games.penalty if illegal else float(timestep.rewards[0, 0])
        terminated, truncated = bool(timestep.terminated[0]), bool(timestep.truncated[0])
        self._playing = not (terminated or truncated)
        observation, info = self._report(illegal=illegal, won=terminated and self._games.batch.has_won(0))
        return observation, reward, terminated, truncated, info

    def render(self) -> Any:
        """The board, in the ``render_mode``."""
        return render(self.state, self.render_mode)

    def _report(self, *, illegal: bool, won: bool) -> tuple[Observation, Info]:
        if self.render_mode == "human":
            self.render()
        timestep = self._games.timestep
        # Every step has is_success: a wrapper can end an episode anywhere, and trainers skip those that lack it.
        info = {"action_mask": timestep.masks[0].astype(np.int8), "illegal": illegal, "is_success": won}
        return timestep.observations[0].copy(), info


class ZombicideVectorEnv(DeepCopied, VectorEnv[Observation, Any, NDArray[Any]]):
    """What ``gymnasium.make_vec`` makes: ``num_envs`` games on one :class:`~zombicide.envs.Batch`.

    It plays the same episodes as a ``SyncVectorEnv`` of :class:`ZombicideEnv`, and takes that class's arguments.

    :param threads: How many threads share each step.
    :param autoreset_mode: Any ``AutoresetMode``, or its value.
    :param max_episode_steps: Episodes are truncated after this many steps, illegal ones included. None or -1: never.
    :param render_mode: Also ``"ansi_list"`` or ``"rgb_array_list"``, which collect frames as in ``gymnasium.make``.
    :param disable_env_checker: Accepted as in ``gymnasium.make``. No checker runs here either way.
    """

    def __init__(
        self,
        num_envs: int,
        mission: Playable = "tutorial",
        *,
        threads: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        disable_env_checker: bool | None = None,
        rewards: Rewards | Mapping[str, float] | None = None,
        on_illegal: Literal["ignore", "raise"] = "ignore",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self._games = _Games(mission, num_envs, rewards, on_illegal, {**options, "threads": threads})
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self._limit = 2**63 - 1
        if max_episode_steps not in (None, -1):
            self._limit = whole_number("max_episode_steps", max_episode_steps, 1, self._limit)
        self.num_envs = len(self._games.batch)
        self.metadata = {**ZombicideEnv.metadata, "autoreset_mode": self.autoreset_mode}
        self._collects_frames = render_mode in ("ansi_list", "rgb_array_list")
        self.render_mode = render_mode if self._collects_frames else check_render_mode(render_mode, mission)
        self.single_observation_space, self.single_action_space = self._games.spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._steps = np.zeros(self.num_envs, np.int64)
        self._playing = np.ones(self.num_envs, np.bool_)
        self._all_games = np.ones(self.num_envs, np.bool_)
        self._latest_seeds = np.zeros(self.num_envs, np.uint64)
        self._seeded = False

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, with a row for each game."""
        return self._games.batch.masks()

    def state(self, index: int) -> State:
        """An independent copy of one game's position."""
        return self._games.batch.state(index)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Starts an episode in each game, or in those of ``options["reset_mask"]``. Game i is seeded ``seed + i``.

        Its ``np_random`` gets the same seed, and the vector environment's own gets the first.
        """
        chosen = self._all_games
        if options and "reset_mask" in options:
            chosen = read_flags("reset_mask", options["reset_mask"], self.num_envs)
        seeds = self._seeds(seed)
        given = np.array([each is not None for each in seeds])
        batch, timestep = self._games.batch, self._games.timestep
        numbers = np.array([each or 0 for each in seeds], np.uint64)
        batch.reset(numbers, where=chosen & given, out=timestep)
        np.copyto(self._latest_seeds, numbers, where=chosen & given)
        batch.reset(where=chosen & ~given, out=timestep)
        if "_envs" in vars(self):
            for index in np.flatnonzero(chosen & given):
                self._envs[index].seed_generator(int(numbers[index]))
        self._steps[chosen], self._playing[chosen], self._seeded = 0, True, True
        self._auto_render(chosen)
        no_games = np.zeros(self.num_envs, np.bool_)
        return timestep.observations.copy(), _info_of(chosen, timestep.masks, no_games, no_games)

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        """Plays an id in each game."""
        if not self._seeded or (self.autoreset_mode is AutoresetMode.DISABLED and not self._playing.all()):
            raise ResetNeeded("a game has no episode under way; call reset() first")
        batch, penalty = self._games.batch, self._games.penalty if self._games.ignores_illegal else None
        step = batch.step_or_restart(actions, self._playing, self._steps, self._limit, penalty)
        observations, masks, rewards, (terminated, truncated, illegal, won, playing, *counted) = step
        info = _info(masks, illegal, won, counted)
        if self.autoreset_mode is not AutoresetMode.SAME_STEP:
            self._playing = playing
        elif (ended := ~playing).any():
            info |= _endings(ended, observations, _info_of(ended, masks, illegal, won))
            illegal[ended], won[ended], self._steps[ended] = False, False, 0
            batch.restart_within(step, ended)
        self._auto_render(self._all_games)
        return observations, rewards, terminated, truncated, info

    def render(self) -> Any:
        """A tuple with each game's board, in the ``render_mode``."""
        return self.call("render")

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """For each game, what this method of :class:`ZombicideEnv` returns, or this attribute's value.

        ``reset`` and ``step`` are refused, as by an ``AsyncVectorEnv``.
        """
        found = [getattr(env, name) for env in self._envs]
        return tuple(each(*args, **kwargs) if callable(each) else each for each in found)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """An attribute of each game."""
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Sets an attribute of each game: from a list or a tuple with a value for each, or else to the one value."""
        if not isinstance(values, list | tuple):
            values = [values] * self.num_envs
        if len(values) != self.num_envs:
            raise ZombicideError(f"{self.num_envs} games need one value or {self.num_envs}, not {len(values)}")
        for env, value in zip(self._envs, values, strict=True):
            setattr(env, name, value)

    @cached_property
    def _envs(self) -> list[_SubEnv]:
        return [_SubEnv(self, index) for index in range(self.num_envs)]

    def close_extras(self, **kwargs: Any) -> None:
        self._games.batch.close()

    def _seeds(self, seed: Any) -> list[int | None]:
        if seed is None or isinstance(seed, list | tuple) or np.ndim(seed):
            seeds = [None] * self.num_envs if seed is None else list(seed)
            if len(seeds) != self.num_envs:
                raise ZombicideError(f"{self.num_envs} games need one seed or {self.num_envs}, not {len(seeds)}")
            seeds = [None if each is None else Setup.seed_bits(each) for each in seeds]
        else:
            first = Setup.seed_bits(seed)
            seeds = [(first + index) % 2**64 for index in range(self.num_envs)]
        super().reset(seed=next((each for each in seeds if each is not None), None))
        if self._seeded or None not in seeds:
            return seeds
        drawn = self.np_random.integers(_SEED_RANGE, size=len(seeds)).tolist()
        return [other if each is None else each for each, other in zip(seeds, drawn, strict=True)]

    def _auto_render(self, rows: Flags) -> None:
        """Renders these games, in the modes that do so at every step."""
        if self.render_mode == "human":
            for index in np.flatnonzero(rows):
                self._envs[index].render()
        elif self._collects_frames:
            for index in np.flatnonzero(rows):
                self._envs[index].collect_frame(first=self._steps[index] == 0)


def _info(masks: NDArray[np.int8], illegal: Flags, won: Flags, counted: Sequence[Flags]) -> Info:
    """As in Gymnasium, ``_key`` marks the rows that count."""
    info = {"action_mask": masks, "illegal": illegal, "is_success": won}
    return {**info, "_action_mask": counted[0], "_illegal": counted[1], "_is_success": counted[2]}


def _info_of(rows: Flags, masks: NDArray[Any], illegal: Flags, won: Flags) -> Info:
    """The info of some games, in new arrays whose other rows are zero."""
    chosen = np.zeros(masks.shape, np.int8)
    chosen[rows] = masks[rows]
    return _info(chosen, illegal & rows, won & rows, [rows.copy() for _ in range(3)])


def _endings(ended: Flags, observations: Observation, info: Info) -> Info:
    """What belongs to the episodes that have ended, under the keys where Gymnasium looks for it."""
    last = np.full(len(ended), None, object)
    for index in np.flatnonzero(ended):
        last[index] = observations[index].copy()
    endings = {"final_obs": last, "final_info": info}
    return endings | {f"_{key}": ended.copy() for key in endings}


class _SubEnv(ZombicideEnv):
    """One game of a vector environment, as ``call``, ``get_attr`` and ``set_attr`` see it."""

    def __init__(self, vector: ZombicideVectorEnv, index: int) -> None:
        self._games, self._index = vector._games, index
        self.observation_space, self.action_space = vector.single_observation_space, vector.single_action_space
        self.render_mode, self.spec = vector.render_mode, vector.spec
        self._frames: list[Any] = []
        if vector._seeded:
            self.seed_generator(int(vector._latest_seeds[index]))

    def seed_generator(self, seed: int) -> None:
        self._np_random, self._np_random_seed = seeding.np_random(seed)

    def action_masks(self) -> NDArray[np.bool_]:
        return self.state.mask()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> NoReturn:
        raise ZombicideError("to reset some games, use the vector environment's reset(options={'reset_mask': ...})")

    def step(self, action: Any) -> NoReturn:
        raise ZombicideError("the games move together; use the vector environment's step()")

    def collect_frame(self, *, first: bool) -> None:
        if first:
            self._frames = []
        self._frames.append(render(self.state, str(self.render_mode).removesuffix("_list")))

    def render(self) -> Any:
        if not str(self.render_mode).endswith("_list"):
            return super().render()
        frames, self._frames = self._frames, []
        return frames


class _Games:
    """What the two environments share: their checked arguments, their games, and the latest timestep."""

    def __init__(self, mission: Playable, size: int, rewards: object, on_illegal: str, options: Info) -> None:
        if not (kind := registry.for_mission(mission)).cooperative:
            raise ZombicideError(f"the players of {kind.name} compete; use zombicide.envs.pettingzoo or a Batch for it")
        if on_illegal not in ("ignore", "raise"):
            raise ZombicideError(f"on_illegal must be 'ignore' or 'raise', not {safe_repr(on_illegal)}")
        check_options(mission, options)
        terms = read_rewards(rewards)
        self.batch = GymnasiumBatch(mission, size, autoreset=False, rewards=terms, **options)
        self.batch.observe(out=self.timestep)
        self.ignores_illegal, self.penalty = on_illegal == "ignore", terms.illegal

    @property
    def timestep(self) -> Timestep:
        return self.batch.buffers

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)
        self.batch.observe(out=self.timestep)

    def spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        observations = spaces.Box(0, 255, self.timestep.observations.shape[1:], np.uint8)
        return observations, spaces.Discrete(self.batch.num_actions)
