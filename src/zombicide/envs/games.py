"""What all the environments share."""

import copy
import os
from typing import Any, Self

from zombicide._support import registry
from zombicide.missions import Mission
from zombicide.state import State

#: A mission, its name or its path; or "eaten" for the card game.
Playable = Mission | str | os.PathLike[str]


class DeepCopied:
    """Makes ``copy.copy`` deep: two environments that shared their games would corrupt each other."""

    def __copy__(self) -> Self:
        return copy.deepcopy(self)


def first_state(mission: Playable, **options: Any) -> State:
    state: State = registry.for_mission(mission).start(mission, **options).state
    return state
