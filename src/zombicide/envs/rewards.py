"""The rewards of an environment."""

from collections.abc import Mapping

import msgspec
import numpy as np
from msgspec.structs import force_setattr

from zombicide._engine.arguments import safe_repr
from zombicide._engine.records import Record
from zombicide._util.names import unknown
from zombicide.errors import ZombicideError

_LARGEST = 1e30  # their sum must fit a float32


class Rewards(Record, frozen=True, kw_only=True):
    """The terms of the reward, which are added up. By default a win is worth 1, and nothing else counts.

    Wherever ``rewards=`` is taken, a dictionary of these fields will do. A truncated game is neither won nor lost.
    """

    #: Paid to each winner at the end. In the card game, a winner who is not a champion gets half.
    win: float = 1.0
    #: Paid at the end to each player who has not won.
    loss: float = 0.0
    #: Times the change in :meth:`State.progress <zombicide.State.progress>`, paid to every player.
    progress: float = 0.0
    #: Paid to every player for each decision.
    step: float = 0.0
    #: Paid, alone, for an illegal action that a Gymnasium environment ignores.
    illegal: float = 0.0

    def __post_init__(self) -> None:
        for name, value in msgspec.structs.asdict(self).items():
            if not (isinstance(value, int | float | np.integer | np.floating) and -_LARGEST < value < _LARGEST):
                raise ZombicideError(f"the reward '{name}' must be a number within ±1e30, not {safe_repr(value)}")
            force_setattr(self, name, float(value))


def read_rewards(rewards: object) -> Rewards:
    """Checks a ``rewards`` argument."""
    if rewards is None or isinstance(rewards, Rewards):
        return rewards or Rewards()
    if not isinstance(rewards, Mapping):
        raise ZombicideError(f"rewards must be a Rewards or a dictionary of its fields, not {safe_repr(rewards)}")
    for name in rewards:
        if name not in Rewards.__struct_fields__:
            raise ZombicideError(unknown("reward", str(name), Rewards.__struct_fields__))
    return Rewards(**rewards)
