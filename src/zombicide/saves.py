"""The save file of both games: its format, and its way to and from the disk."""

import importlib
import json
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import Annotated, Any, Literal, Self

import msgspec

import zcore.game as core
from zombicide._files import SAVE_SIGNATURE
from zombicide._files.writing import write as write
from zombicide._support.arguments import safe_repr
from zombicide._support.names import printable
from zombicide._support.setups import Saved, Setup
from zombicide.errors import SaveError
from zombicide.state import State

__all__ = ["FORMAT", "load", "loads"]

#: The format that this release writes, and the newest that it reads.
FORMAT = 2
MAX_BYTES = 64 << 20
#: The most answers in a log. A game with more, or one that outgrows MAX_BYTES, is saved without its beginning.
MAX_ANSWERS = 200_000

_GAME_MODULES = ("zombicide.board.game", "zombicide.eaten")
_MAX_BRACKETS = 8_000_000  # lists and tables cost far more memory than their text
_MAX_DEPTH = 40
_ALL_BUT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^][{}"]++', re.DOTALL)

#: An answer in notation, then the chance results that the generator gave before the next prompt.
Entry = Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]


class Snapshot(Saved):
    """A position by names, and the generator there."""

    #: How many answers of the log come before it.
    after: Annotated[int, msgspec.Meta(ge=0)]
    generator: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{16}\Z")]
    position: dict[str, Any]

    @classmethod
    def of(cls, state: State, after: int) -> Self:
        return cls(after, f"{core.head(state)['rng']:016x}", plain(state._setup.position_to_data(state)))

    def state(self, setup: Setup, chance: str) -> State:
        block = setup.position_from_data(self.position, int(self.generator, 16), chance == "manual")
        return core.from_bytes(State, setup, block)


class Save(Saved, kw_only=True):
    """All of a save but its signature and checksum."""

    format: int
    game: str
    setup: dict[str, Any]
    #: In hexadecimal if JavaScript could not hold it.
    seed: int | Annotated[str, msgspec.Meta(pattern=r"^-?0x[0-9a-f]+\Z")] | None
    chance: Literal["auto", "manual"]
    revision: Annotated[int, msgspec.Meta(ge=0, le=2**53)]
    #: Where the log begins, unless that is the seed.
    start: Snapshot | None = None
    #: The chance results of the setup.
    opening: tuple[str, ...] = ()
    log: Annotated[tuple[Entry, ...], msgspec.Meta(max_length=MAX_ANSWERS)]
    checkpoint: Snapshot | None = None


class _FileError(SaveError, OSError):
    """A failure of the disk, which callers expect under either name."""


def loads(text: str | bytes) -> Any:
    """The game in a save, be it a :class:`zombicide.Game` or a :class:`zombicide.eaten.Game`."""
    save = decode(text)
    # By name, since the games import this module.
    for module in _GAME_MODULES:
        kind = importlib.import_module(module).Game
        if kind._setup_type.game == save.game:
            return kind._restore(save)
    raise SaveError(f"the save is of a game that this release does not know: '{printable(save.game)}'")


def load(path: str | os.PathLike[str]) -> Any:
    """The game in a save file, of either kind."""
    with errors_naming(path):
        return loads(read(path))


def plain(part: Saved) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.to_builtins(part, str_keys=True)
    return data


def same_position(one: State, other: State) -> bool:
    """Whether the two would be saved alike."""
    return Snapshot.of(one, 0) == Snapshot.of(other, 0)


def encode(save: Save) -> str:
    """The text of a save. It is ASCII, with a line for each key."""
    data = {"kind": SAVE_SIGNATURE, **plain(save)}
    data["checksum"] = checksum(data)
    return "{\n" + ",\n".join(f'"{key}": {_compact(value)}' for key, value in data.items()) + "\n}\n"


def fits(text: str) -> bool:
    """Whether a save is small enough to be loaded."""
    return len(text) <= MAX_BYTES and text.count("[") + text.count("{") <= _MAX_BRACKETS


def decode(text: str | bytes) -> Save:
    """The save in a text, if it is whole and unchanged."""
    data = _parse(text)
    if not isinstance(data, dict) or data.get("kind") != SAVE_SIGNATURE:
        raise SaveError(f'this is not a saved game: it lacks "kind": "{SAVE_SIGNATURE}"')
    if type(version := data.get("format")) is not int or version < 1:
        raise SaveError(f"the save's format must be a number from 1, not {safe_repr(version)}")
    if version > FORMAT:
        raise SaveError(f"the save's format, {safe_repr(version)}, is newer than this release's, {FORMAT}")
    if data.pop("checksum", None) != checksum(data):
        raise SaveError("the save has been edited or damaged: its checksum does not match")
    del data["kind"]
    with reading("content"):
        return msgspec.convert(data, Save)


def checksum(data: dict[str, Any]) -> str:
    """Blind to spacing, escapes and the order of keys. In format 1 that order counts, since it holds the roster's."""
    import hashlib  # It loads OpenSSL, which a program that never saves can do without.

    return hashlib.sha256(_compact(data, sort_keys=data["format"] != 1).encode()).hexdigest()


def _compact(value: object, *, sort_keys: bool = False) -> str:
    return json.dumps(value, separators=(",", ":"), sort_keys=sort_keys, check_circular=False)


def _parse(text: object) -> Any:
    if not isinstance(text, str | bytes | bytearray):
        raise SaveError(f"expected the text of a save, not {type(text).__name__}")
    if not isinstance(text, str):
        _check_length(len(text))
        try:
            text = text.decode(json.detect_encoding(text))
        except UnicodeDecodeError:
            raise SaveError("this is not a saved game: it is not text") from None
    _check_length(len(text))
    if not fits(text):
        raise SaveError("the save is too large: it holds more values than any game needs")
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub("", text))
    if any(depth > _MAX_DEPTH for depth in depths):
        raise SaveError(f"the save is nested too deeply; the limit is {_MAX_DEPTH} levels")
    try:
        return json.loads(text.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        if not text.strip():
            raise SaveError("the save is empty") from None
        cause = "the save is cut short or damaged" if SAVE_SIGNATURE in text else "this is not a saved game"
        raise SaveError(f"{cause}: it is not valid JSON ({error})") from None
    except ValueError:
        raise SaveError("the save holds a number that is too large") from None


def _check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise SaveError("the save is too large; the limit is 64 MB")


@contextmanager
def reading(part: str) -> Iterator[None]:
    """Turns whatever the data of a save causes, in the games or in the core, into a SaveError."""
    try:
        yield
    except (ValueError, TypeError, LookupError, OverflowError, msgspec.ValidationError) as flaw:
        cause = f"unknown name {flaw}" if isinstance(flaw, KeyError) else str(flaw)
        raise SaveError(f"the save's {part} is not valid: {printable(cause, 500)}") from None


@contextmanager
def errors_naming(path: object) -> Iterator[None]:
    """Puts the name of the file into any SaveError."""
    if not isinstance(path, str | os.PathLike):
        raise SaveError(f"expected the path of a save, not {safe_repr(path)}")
    name = printable(os.fsdecode(path), 300)
    if not name or "\0" in os.fsdecode(path):
        raise SaveError(f"no file can have the name '{name}'")
    try:
        yield
    except SaveError as error:
        raise SaveError(f"{name}: {error}") from None
    except UnicodeEncodeError:
        raise SaveError(f"no file can have the name '{name}'") from None
    except OSError as error:
        raise _FileError(f"{name}: {error.strerror or error}") from error


def read(path: str | os.PathLike[str]) -> bytes:
    _check_length(_regular(path).st_size)
    with open(path, "rb") as file:
        return file.read(MAX_BYTES + 1)


def _regular(path: str | os.PathLike[str]) -> os.stat_result:
    # A pipe could keep a reader waiting for ever, and a device must not be replaced.
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):
        raise OSError("it is not a regular file")
    return status
