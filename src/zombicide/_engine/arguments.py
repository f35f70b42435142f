"""Checks of the arguments that callers pass."""

import operator
import os
import reprlib
from numbers import Number
from typing import Any

from zombicide._engine.codes import CHANCE_MODES
from zombicide._text.english import joined
from zombicide._util.names import printable
from zombicide.errors import ZombicideError


class _ShallowRepr(reprlib.Repr):
    """Never calls the repr of an unknown type, which could recurse until a thread's stack overflows."""

    def repr_int(self, value: int, level: int) -> str:
        return "a huge number" if value.bit_length() > 200 else repr(value)

    def repr_instance(self, value: object, level: int) -> str:
        is_flat = value is None or isinstance(value, Number | str | bytes | range | type | os.PathLike)
        return repr(value) if is_flat else f"a {type(value).__name__}"


_REPR = _ShallowRepr()
_REPR.maxlevel, _REPR.maxstring = 3, 200


def safe_repr(value: object) -> str:
    """Any argument, made safe to echo in a message."""
    return printable(_REPR.repr(value))


def as_int(value: Any) -> int | None:
    """The value if it is an integer, NumPy's included. None for anything else, even True and False."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def whole_number(name: str, value: object, least: int, most: int) -> int:
    """The argument as an int. Raises unless it is an integer in this range."""
    if (number := as_int(value)) is None or not least <= number <= most:
        raise ZombicideError(f"{name} must be a whole number from {least} to {most}, not {safe_repr(value)}")
    return number


def any_seed(seed: object) -> int:
    """The argument as an int of any size. Raises unless it is an integer."""
    if (number := as_int(seed)) is None:
        raise ZombicideError(f"seed must be a whole number, not {safe_repr(seed)}")
    return number


def chance_mode(chance: object, modes: tuple[str, ...] = ("auto", "manual")) -> int:
    """The core's number for a ``chance`` argument. Raises unless it is one of these."""
    if not isinstance(chance, str) or chance not in modes:
        raise ZombicideError(f"chance must be {joined(map(repr, modes), 'or')}, not {safe_repr(chance)}")
    return CHANCE_MODES.numbers[chance]
