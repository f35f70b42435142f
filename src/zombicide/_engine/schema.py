"""The terms in which a game declares its position.

``make codes`` turns a declaration into the core's structs, range checks and flat observation, and ``codec.py`` reads
the same declaration for saves. A size is a Cython expression, which may read the setup's tables.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple


class Axis(NamedTuple):
    """What an array runs along, or what a value numbers."""

    #: The key of its names in the setup's ``axes``. With None it is a list, whose places have no names.
    names: str | None
    size: str
    #: How many places are kept for it, if that is more than its size. Inside a struct this must be a constant.
    room: str = ""
    #: Whether an observation counts these from the observer's seat.
    from_observer: bool = False

    @property
    def places(self) -> str:
        return self.room or self.size


class Count(NamedTuple):
    width: int = 1
    most: str = ""
    signed: bool = False


class Flag(NamedTuple):
    width: int = 1
    most: str = "1"


class One(NamedTuple):
    """One of the things along an axis. If they are numbered from a ``first`` above 0, then 0 stands for none."""

    axis: Axis
    width: int = 1
    first: int = 0


class Set(NamedTuple):
    """A bit for each thing along an axis. A width of 0 is as many words as the setup needs."""

    axis: Axis
    width: int = 0


class Packed(NamedTuple):
    """A small count for each thing along an axis, in one number."""

    axis: Axis
    width: int
    bits: int


class Struct(NamedTuple):
    name: str
    doc: str
    fields: tuple["Field", ...]
    #: For each value of the first field, what the others hold then, by their names. Those left out are 0.
    cases: tuple[Mapping[str, "Field"], ...] = ()

    @property
    def in_memory(self) -> list["Field"]:
        return widest_first(self.fields)

    @property
    def stored(self) -> list["Field"]:
        return [field for field in self.fields if not field.derived]


Values = Count | Flag | One | Set | Packed | Struct


class Field(NamedTuple):
    name: str
    values: Values
    doc: str
    axes: tuple[Axis, ...] = ()
    #: It follows from the other fields. The game's ``derive`` works it out, and saves leave it out.
    derived: bool = False
    #: For a list: the field beside it that holds its length. Without one, a list ends at its last entry that is not 0.
    length: str = ""
    #: A field beside it, and the value that this one needs there to mean anything; None stands for any but 0.
    only_if: tuple[str, int | None] | None = None
    #: How an observation shows it: spelt out with a byte for each thing, as counts over its last axis, as its own
    #: bytes, or not at all. By default a field is spelt out, unless it is derived.
    observed: Literal["spelt", "counted", "bytes", "not"] | None = None
    #: The name of its part of an observation, if that is not its own.
    part: str = ""


class Schema(NamedTuple):
    #: The fixed beginning of a position, after its Head.
    position: Struct
    #: The arrays that follow, whose sizes depend on the setup.
    parts: tuple[Field, ...]
    #: The parts of an observation that the game works out itself: a name, the axes and a meaning for each.
    seen: tuple[tuple[str, tuple[Axis, ...], str], ...]


def places(size: str, room: str = "") -> Axis:
    return Axis(None, size, room)


def alignment(values: Values) -> int:
    if isinstance(values, Struct):
        return max(alignment(field.values) for field in values.fields)
    return min(values.width or 8, 8)


def widest_first(fields: tuple[Field, ...]) -> list[Field]:
    """The order in memory, which leaves no gaps."""
    return sorted(fields, key=lambda field: -alignment(field.values))
