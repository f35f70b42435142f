"""Zombicide for Gymnasium: one agent makes every decision of the team."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from zombicide.arguments import is_card_game, shown, whole_number
from zombicide.codes import Refusal
from zombicide.envs.arrays import Timestep, read_flags, read_ids
from zombicide.envs.batch import Batch
from zombicide.envs.extras import needs_extra
from zombicide.envs.games import CopiedWhole, Playable
from zombicide.envs.rendering import check_render_mode, render, render_modes
from zombicide.envs.rewards import Rewards, read_rewards
from zombicide.errors import IllegalAction, ZombicideError
from zombicide.setups import Setup
from zombicide.state import State

with needs_extra("gymnasium"):
    from gymnasium import Env, spaces
    from gymnasium.error import ResetNeeded
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space

__all__ = ["ZombicideEnv", "ZombicideVectorEnv"]

Observation = NDArray[np.uint8]
Info = dict[str, Any]


class ZombicideEnv(CopiedWhole, Env[Observation, Any]):
    """The environment ``Zombicide-v0``. ``reset(seed=s)`` starts the game of ``Game(mission, seed=s)``.

    :param mission: A shipped mission's name, the path of a mission file, or a :class:`~zombicide.Mission`.
    :param rewards: What is paid for; by default 1 for a win.
    :param on_illegal: With ``"ignore"``, an action that the mask forbids changes nothing, earns ``rewards.illegal``
        and sets ``info["illegal"]``. With ``"raise"``, it raises :class:`~zombicide.IllegalAction`, as a value outside
        the action space always does.
    :param render_mode: ``"ansi"``, ``"human"`` (which prints) or ``"rgb_array"``.
    :param options: The keywords of :class:`~zombicide.Game`, such as ``survivors``, ``rules`` and ``max_rounds``.
    """

    metadata = {"render_modes": render_modes("tutorial"), "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        mission: Playable = "tutorial",
        *,
        rewards: Rewards | Mapping[str, float] | None = None,
        on_illegal: Literal["ignore", "raise"] = "ignore",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self._teams = _Teams(mission, 1, rewards, on_illegal, options)
        self.render_mode = check_render_mode(render_mode, mission)
        self.observation_space, self.action_space = self._teams.spaces()
        self._seeded = self._playing = False

    @property
    def state(self) -> State:
        """An independent copy of the position: for the names of ids, the outcome, or a search."""
        return self._teams.batch.state(0)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now. The name is the one that sb3-contrib looks for."""
        mask: NDArray[np.bool_] = self._teams.now.masks[0].copy()
        return mask

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Starts an episode. There are no ``options``."""
        super().reset(seed=seed)
        if seed is None and not self._seeded:
            seed = int(self.np_random.integers(2**48))
        self._teams.batch.reset(None if seed is None else [seed], out=self._teams.now)
        self._seeded = self._playing = True
        return self._report()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """Plays an id."""
        if not self._playing:
            raise ResetNeeded("no episode is under way; call reset() first")
        try:
            id = whole_number("an action", action, 0, self._teams.batch.num_actions - 1)
        except ZombicideError as error:
            raise IllegalAction(Refusal.MALFORMED, str(error)) from None
        now = self._teams.now
        illegal = self._teams.ignores_illegal and not now.masks[0, id] and bool(now.to_act[0] >= 0)
        if not illegal:
            self._teams.batch.step([id], out=now)
        reward = self._teams.penalty if illegal else float(now.rewards[0, 0])
        terminated, truncated = bool(now.terminated[0]), bool(now.truncated[0])
        observation, info = self._report()
        info["illegal"] = illegal
        if terminated or truncated:
            self._playing = False
            info["is_success"] = self._teams.has_won(0)
        return observation, reward, terminated, truncated, info

    def render(self) -> Any:
        """The board, in the ``render_mode``."""
        return render(self.state, self.render_mode)

    def _report(self) -> tuple[Observation, Info]:
        if self.render_mode == "human":
            self.render()
        return self._teams.now.observations[0].copy(), {"action_mask": self._teams.now.masks[0].astype(np.int8)}


class ZombicideVectorEnv(CopiedWhole, VectorEnv[Observation, Any, NDArray[Any]]):
    """What ``gymnasium.make_vec`` makes: ``num_envs`` games on one :class:`~zombicide.envs.Batch`.

    It plays the same episodes as a ``SyncVectorEnv`` of :class:`ZombicideEnv`, and takes that class's arguments.

    :param threads: How many threads share each step.
    :param autoreset_mode: Any ``AutoresetMode``, or its value.
    :param max_episode_steps: Episodes are truncated after this many steps, illegal ones included. None or -1: never.
    """

    def __init__(
        self,
        num_envs: int,
        mission: Playable = "tutorial",
        *,
        threads: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        rewards: Rewards | Mapping[str, float] | None = None,
        on_illegal: Literal["ignore", "raise"] = "ignore",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self._teams = _Teams(mission, num_envs, rewards, on_illegal, {**options, "threads": threads})
        self._mode = AutoresetMode(autoreset_mode)
        self._limit = 2**63 - 1
        if max_episode_steps not in (None, -1):
            self._limit = whole_number("max_episode_steps", max_episode_steps, 1, self._limit)
        self.num_envs = len(self._teams.batch)
        self.metadata = {**ZombicideEnv.metadata, "autoreset_mode": self._mode}
        self.render_mode = check_render_mode(render_mode, mission)
        self.single_observation_space, self.single_action_space = self._teams.spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._steps = np.zeros(self.num_envs, np.int64)
        self._ended = np.zeros(self.num_envs, np.bool_)
        self._seeded = False

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, with a row for each game."""
        return self._teams.now.masks.copy()

    def state(self, index: int) -> State:
        """An independent copy of one game's position."""
        return self._teams.batch.state(index)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Starts an episode in each game, or in those of ``options["reset_mask"]``. Game i is seeded ``seed + i``."""
        chosen = np.ones(self.num_envs, np.bool_)
        if options and "reset_mask" in options:
            chosen = read_flags("reset_mask", options["reset_mask"], self.num_envs)
        seeds = self._seeds(seed)
        given = np.array([each is not None for each in seeds])
        batch, now = self._teams.batch, self._teams.now
        batch.reset([each or 0 for each in seeds], where=chosen & given, out=now)
        self._restart(chosen & ~given)
        self._steps[chosen], self._ended[chosen], self._seeded = 0, False, True
        return self._report({})

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        """Plays an id in each game."""
        if not self._seeded or (self._mode is AutoresetMode.DISABLED and self._ended.any()):
            raise ResetNeeded("a game has no episode under way; call reset() first")
        teams, now, playing = self._teams, self._teams.now, ~self._ended
        ids = read_ids(actions, self.num_envs)
        # An id outside the action space is left for the batch to refuse.
        illegal = playing & (now.to_act >= 0) & (ids >= 0) & (ids < teams.batch.num_actions) & teams.ignores_illegal
        illegal[illegal] = ~now.masks[illegal, ids[illegal]]
        teams.batch.step(ids, where=playing & ~illegal, out=now)

        self._steps += playing
        rewards = np.where(illegal, teams.penalty, now.rewards[:, 0].astype(np.float64))
        terminated = playing & now.terminated
        truncated = playing & (now.truncated | (self._steps >= self._limit))
        info: Info = {"illegal": illegal, "_illegal": playing}
        if (over := playing & (now.terminated | now.truncated)).any():
            won = np.zeros(self.num_envs, np.bool_)
            won[over] = [teams.has_won(index) for index in np.flatnonzero(over).tolist()]
            info |= {"is_success": won, "_is_success": over}

        ended = terminated | truncated
        if self._mode is AutoresetMode.SAME_STEP:
            info = self._with_endings(info, ended) if ended.any() else info
            self._restart(ended)
        else:
            self._restart(self._ended)
            self._ended = ended
        observations, info = self._report(info)
        return observations, rewards, terminated, truncated, info

    def render(self) -> Any:
        """A tuple with each game's board, in the ``render_mode``."""
        return tuple(render(self.state(index), self.render_mode) for index in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        self._teams.batch.close()

    def _seeds(self, seed: Any) -> list[int | None]:
        if seed is None or isinstance(seed, list | tuple) or np.ndim(seed):
            seeds = [None] * self.num_envs if seed is None else list(seed)
            if len(seeds) != self.num_envs:
                raise ZombicideError(f"{self.num_envs} games need one seed or {self.num_envs}, not {len(seeds)}")
        else:
            first = Setup.seed_bits(seed)
            super().reset(seed=first)
            return list(range(first, first + self.num_envs))
        unseeded = [None] * self.num_envs if self._seeded else self.np_random.integers(2**48, size=len(seeds)).tolist()
        return [other if each is None else Setup.seed_bits(each) for each, other in zip(seeds, unseeded, strict=True)]

    def _restart(self, chosen: NDArray[np.bool_]) -> None:
        if chosen.any():
            self._teams.batch.reset(where=chosen, out=self._teams.now)
            self._steps[chosen] = 0

    def _with_endings(self, info: Info, ended: NDArray[np.bool_]) -> Info:
        """Moves what belongs to the episodes that have ended to where Gymnasium looks for it."""
        now = self._teams.now
        observations = np.full(self.num_envs, None, object)
        for index in np.flatnonzero(ended):
            observations[index] = now.observations[index].copy()
        final = {key: values & ended for key, values in info.items()}
        final |= {"action_mask": (now.masks & ended[:, None]).view(np.int8), "_action_mask": ended.copy()}
        endings = {"final_obs": observations, "_final_obs": ended.copy(), "final_info": final, "_final_info": ended}
        return {"illegal": info["illegal"] & ~ended, "_illegal": ~ended, **endings}

    def _report(self, info: Info) -> tuple[Observation, Info]:
        if self.render_mode == "human":
            self.render()
        masks = {"action_mask": self.action_masks().view(np.int8), "_action_mask": np.ones(self.num_envs, np.bool_)}
        return self._teams.now.observations.copy(), info | masks


class _Teams:
    """What the two environments share: their checked arguments, their games, and the latest timestep."""

    def __init__(self, mission: Playable, size: int, rewards: object, on_illegal: str, options: Info) -> None:
        if is_card_game(mission):
            raise ZombicideError("the card game's players compete; use zombicide.envs.pettingzoo or a Batch for it")
        if on_illegal not in ("ignore", "raise"):
            raise ZombicideError(f"on_illegal must be 'ignore' or 'raise', not {shown(on_illegal)}")
        if "seed" in options:
            raise ZombicideError("an environment takes its seed in reset(seed=...)")
        terms = read_rewards(rewards)
        self.batch = Batch(mission, size, autoreset=False, rewards=terms, **options)
        self.now: Timestep = self.batch.observe()
        self.ignores_illegal, self.penalty = on_illegal == "ignore", terms.illegal

    def spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        return spaces.Box(0, 255, self.now.observations.shape[1:], np.uint8), spaces.Discrete(self.batch.num_actions)

    def has_won(self, index: int) -> bool:
        return any(self.batch.state(index).returns())
