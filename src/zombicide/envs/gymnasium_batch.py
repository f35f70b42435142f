"""The batch behind the Gymnasium environments."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from zcore.batch import episodes
from zombicide.envs.arrays import read_ids
from zombicide.envs.batch import Batch

Flags = NDArray[np.bool_]


class Step(NamedTuple):
    """The caller keeps these arrays, so they are new, and the core writes straight into them."""

    observations: NDArray[np.uint8]
    masks: NDArray[np.int8]
    rewards: NDArray[np.float64]
    #: A row for each Flag of zcore/batch/episodes.pyx.
    flags: Flags


class GymnasiumBatch(Batch):
    def has_won(self, index: int) -> bool:
        return episodes.has_won(self._games, index)

    def masks(self) -> Flags:
        masks = np.empty_like(self._arrays.masks)
        self._games.write_masks(masks)
        return masks

    def step_or_restart(
        self, actions: ArrayLike, playing: Flags, steps: NDArray[np.int64], limit: int, penalty: float | None
    ) -> Step:
        """Plays an id in each game that is playing, restarts the others, and counts the steps of each episode.

        An illegal id earns the penalty, or without one raises.
        """
        own, size = self._arrays, self._size
        observations = self._recycler.empty(own.observations.shape, np.uint8)
        masks = self._recycler.empty(own.masks.shape, np.int8)
        step = Step(observations, masks, np.empty(size), np.zeros((8, size), np.bool_))
        out = *self._bind_step(step), own.rewards, step.flags[0], step.flags[1], *self._bound[5:]
        ids, ignored = read_ids(actions, size), None if penalty is None else step.flags[2]
        refused = self._games.step(ids, playing, out, True, ignored)
        if refused >= 0:
            raise self._refusal(refused, actions)
        episodes.tally_step(self._games, own.rewards, step.rewards, step.flags, steps, limit, penalty or 0)
        return step

    def restart_within(self, step: Step, ended: Flags) -> None:
        """Restarts these games, and writes their first observations and masks over the step's."""
        out = *self._bind_step(step), *self._bound[2:]
        self._games.reset(None, ended, out, True)

    def _bind_step(self, step: Step) -> tuple[Any, Flags]:
        return self._encoder.bind(step.observations, self._size), step.masks.view(np.bool_)
