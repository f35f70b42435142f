"""The core's C interface, as C, C++, ctypes and Numba reach it."""

import os
from collections.abc import Mapping
from typing import Any

from zcore.capi import table as _core
from zombicide._engine.arguments import safe_repr
from zombicide._engine.codes import ENDINGS
from zombicide._engine.state import State
from zombicide._files import FrozenDict
from zombicide.capi import header
from zombicide.errors import ZombicideError

__all__ = ["addresses", "get_include", "header", "names", "table"]

#: The table of functions, as a ctypes structure. ``ctypes.addressof(table)`` is a ``const zcore_api*``.
table = header.Api.from_address(_core.address)


def get_include() -> str:
    """The folder that holds ``zcore.h``."""
    return os.path.dirname(_core.__file__)


def addresses(state: State) -> tuple[int, int]:
    """The addresses of a state's game and of its own position, not a copy.

    They are valid only while you hold on to the state, and ``game.state`` makes a new one each time.
    """
    return table.game_of(_checked(state)), table.position_of(state)


def names(state: State) -> Mapping[str, tuple[Any, ...]]:
    """For each sort of number that the readers give, the names in the order of their numbers.

    The numbers belong to the state's setup and to this release, so look them up instead of storing them.
    """
    return FrozenDict({"reason": ENDINGS.names, **_checked(state)._names.reader_names()})


def _checked(state: object) -> State:
    if not isinstance(state, State):
        raise ZombicideError(f"expected a State, such as game.state, not {safe_repr(state)}")
    return state
