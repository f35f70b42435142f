"""Saves and pickles of both games: their format, how they are made, and how a game is restored from them."""

import json
import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

import msgspec

import zcore.game as core
from zombicide._files import SAVE_SIGNATURE
from zombicide._files.text import MAX_DEPTH, load_json, read_regular_file, to_text
from zombicide._story import EDIT, Moment, Story
from zombicide._support import registry
from zombicide._support.arguments import chance_mode, safe_repr, whole_number
from zombicide._support.codes import CHANCE_MODES
from zombicide._support.english import counted
from zombicide._support.names import printable
from zombicide._support.setups import Saved, Setup
from zombicide.errors import IllegalAction, SaveError
from zombicide.state import State

if TYPE_CHECKING:
    from zombicide import eaten
    from zombicide.board.game import Game

__all__ = ["FORMAT", "load", "loads"]

#: The format that this release writes, and the newest that it reads.
FORMAT = 2
MAX_BYTES = 64 << 20
#: The most answers in a log. A game with more, or one that outgrows MAX_BYTES, is saved without its beginning.
MAX_ANSWERS = 200_000

_MAX_BRACKETS = 8_000_000  # 64 MB of empty lists would take many seconds, and over a gigabyte, to parse
_MAX_EXACT = 2**53  # JavaScript holds every integer up to this one exactly

#: An answer in notation or an edit, then the chance results that the generator gave before the next prompt.
Entry = Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]


class Snapshot(Saved):
    """A position by names, and the generator there."""

    #: How many answers of the log come before it.
    after: Annotated[int, msgspec.Meta(ge=0)]
    generator: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{16}\Z")]
    position: dict[str, Any]

    @classmethod
    def of(cls, state: State, after: int) -> Self:
        return cls(after, f"{core.head(state)['rng']:016x}", _to_dict(state._setup.position_to_data(state)))

    def state(self, setup: Setup, chance: str) -> State:
        block = setup.position_from_data(
            self.position, int(self.generator, 16), chance_mode(chance, setup.chance_modes)
        )
        return core.from_bytes(State, setup, block)


class Save(Saved, kw_only=True):
    """All of a save but its signature and checksum."""

    format: int
    game: str
    setup: dict[str, Any]
    #: In hexadecimal if JavaScript could not hold it.
    seed: int | Annotated[str, msgspec.Meta(pattern=r"^-?0x[0-9a-f]+\Z")] | None
    chance: Literal["auto", "manual", "table"]
    revision: Annotated[int, msgspec.Meta(ge=0, le=_MAX_EXACT)]
    #: Where the log begins, unless that is the seed.
    start: Snapshot | None = None
    #: The chance results of the setup.
    opening: tuple[str, ...] = ()
    log: Annotated[tuple[Entry, ...], msgspec.Meta(max_length=MAX_ANSWERS)]
    checkpoint: Snapshot | None = None


class _FileError(SaveError, OSError):
    """A failure of the disk, which callers can catch as either type."""


def loads(text: str | bytes) -> "Game | eaten.Game":
    """The game in a save, be it a :class:`zombicide.Game` or a :class:`zombicide.eaten.Game`."""
    save = decode(text)
    if save.game not in registry.names():
        raise SaveError(f"the save is of a game that this release does not know: '{printable(save.game)}'")
    game_type = registry.by_name(save.game).game
    game: Game | eaten.Game = game_type._at(*restore(save, game_type._setup_type))
    return game


def load(path: str | os.PathLike[str]) -> "Game | eaten.Game":
    """The game in a save file, of either kind."""
    with errors_naming(path):
        return loads(read_regular_file(path, MAX_BYTES))


def dumps(now: Moment, seed: int | None) -> str:
    """The text of a save, with as much of the story as fits."""
    count = min(len(now.story) - now.story.has_setup, MAX_ANSWERS)
    while not fits(text := _encode(_make_save(now, seed, count))) and count:
        count = count * 3 // 4
    return text


def _make_save(now: Moment, seed: int | None, count: int) -> Save:
    """A save with the last ``count`` answers."""
    setup, story = now.state._setup, now.story
    answers = list(story.steps(len(story) - count))
    states = [*(step.before for step in answers if step.before), now.state]
    from_seed = story.has_setup and count == len(story) - 1
    latest = next((n for n in reversed(range(len(states))) if setup.is_checkpoint(states[n])), None)
    return Save(
        format=FORMAT,
        game=setup.game,
        setup=_to_dict(setup.options_to_data()),
        seed=seed if seed is None or abs(seed) < _MAX_EXACT else hex(seed),
        chance=CHANCE_MODES.names[core.head(now.state)["manual"]],
        revision=now.revision,
        start=None if from_seed else Snapshot.of(states[0], 0),
        opening=story[0].entry if from_seed else (),
        log=tuple([step.entry for step in answers]),
        checkpoint=None if latest is None else Snapshot.of(states[latest], latest),
    )


def restore(save: Save, setup_type: type[Setup]) -> tuple[Moment, int | None]:
    """The game in a save, and its seed. Warns if the log no longer plays as it did."""
    if save.game != setup_type.game:
        cause = f"the save is of '{printable(save.game)}', not of '{setup_type.game}'"
        raise SaveError(f"{cause}; zombicide.saves.load opens either game")
    with _reading("setup"):
        setup = setup_type.from_data(save.setup, save.format)
        mode = chance_mode(save.chance, setup.chance_modes)
        seed = int(save.seed, 16) if isinstance(save.seed, str) else save.seed
    with _reading("log"):
        log = [_respelt(setup, entry) for entry in save.log]
        after = save.checkpoint.after if save.checkpoint else 0
        if len(log) > save.revision or len(log) < after or (save.start is None and seed is None):
            raise ValueError("it does not fit the seed, the revision or the checkpoint")
    with _reading("position"):
        start = save.start.state(setup, save.chance) if save.start else None
        checkpoint = save.checkpoint.state(setup, save.chance) if save.checkpoint else None

    first = Moment(start, Story(), 0) if start else Moment.opening(setup, seed or 0, mode)
    now = _play_log(first, log[:after])
    if checkpoint and (now.revision != after or Snapshot.of(now.state, 0) != Snapshot.of(checkpoint, 0)):
        now = Moment(checkpoint, Story(), after)
        _warn("its story no longer leads to its position, so it opens without the story")
    elif not (checkpoint or start) and first.story[0].entry != save.opening:
        _warn("its seed now deals other cards")
    now = _play_log(now, log[after:])
    if lost := len(log) - now.revision:
        _warn(f"it opens before its last {counted(lost, 'answer')}, which no longer would play as before")
    return now._replace(revision=save.revision), seed


def to_pickle(now: Moment, seed: int | None) -> tuple[Any, ...]:
    """The arguments of :func:`unpickle` after the class. The log is far smaller than the states and events it gives."""
    log = [step.entry for step in now.story.steps(now.story.has_setup)]
    return now.story[0].before if now.story else now.state, now.state, seed, now.revision, log


def unpickle(game_type: Any, start: State | None, end: State, seed: Any, revision: int, log: list[Entry]) -> Any:
    """Plays the log again from ``start``, or else from the seed, and checks that it leads to ``end``."""
    with suppress(TypeError, ValueError, LookupError, AttributeError):
        setup = end._names
        first = Moment(start, Story(), 0) if start else Moment.opening(setup, seed, core.head(end)["manual"])
        now = _play_log(first, log)
        is_whole = now.revision == len(log) and core.to_bytes(now.state) == core.to_bytes(end)
        if is_whole and isinstance(setup, game_type._setup_type):
            return game_type._at(now._replace(revision=whole_number("revision", revision, len(log), _MAX_EXACT)), seed)
    raise SaveError("the pickled game is damaged, or from another release")


def _respelt(setup: Setup, entry: Entry) -> Entry:
    """The entry as this release writes it. Raises for notation that means nothing."""
    return tuple(text if text.startswith(EDIT) else setup.notation(setup.action_id(text)) for text in entry)


def _play_log(now: Moment, log: Iterable[Entry]) -> Moment:
    """Plays logged answers and edits for as long as they are legal and meet the logged dice and cards."""
    for entry in log:
        try:
            after = now.after_edit(entry[0]) if entry[0].startswith(EDIT) else now.after(now.state.action_id(entry[0]))
        except IllegalAction:
            break
        if after.story[-1].entry != entry:
            break
        now = after
    return now


def _warn(cause: str) -> None:
    warnings.warn(f"the save was made under other rules: {cause}", stacklevel=4)


def _to_dict(part: Saved) -> dict[str, Any]:
    return dict(msgspec.to_builtins(part, str_keys=True))


def _encode(save: Save) -> str:
    """The text of a save. It is ASCII, with a line for each key."""
    data = {"kind": SAVE_SIGNATURE, **_to_dict(save)}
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
    with _reading("content"):
        return msgspec.convert(data, Save)


def checksum(data: dict[str, Any]) -> str:
    """Ignores spacing, escapes and the order of keys, except in format 1, where that order is also the roster's."""
    import hashlib  # It loads OpenSSL, which a program that never saves can do without.

    return hashlib.sha256(_compact(data, sort_keys=data["format"] != 1).encode()).hexdigest()


def _compact(value: object, *, sort_keys: bool = False) -> str:
    return json.dumps(value, separators=(",", ":"), sort_keys=sort_keys, check_circular=False)


def _parse(text: object) -> Any:
    if not isinstance(text, str | bytes | bytearray):
        raise SaveError(f"expected the text of a save, not {type(text).__name__}")
    if len(text) > MAX_BYTES:
        raise SaveError("the save is too large; the limit is 64 MB")
    try:
        text = to_text(text)
    except UnicodeDecodeError:
        raise SaveError("this is not a saved game: it is not text") from None
    if not fits(text):
        raise SaveError("the save is too large: it holds more values than any game needs")
    try:
        return load_json(text)
    except RecursionError:
        raise SaveError(f"the save is nested too deeply; the limit is {MAX_DEPTH} levels") from None
    except json.JSONDecodeError as error:
        if not text.strip():
            raise SaveError("the save is empty") from None
        cause = "the save is cut short or damaged" if SAVE_SIGNATURE in text else "this is not a saved game"
        raise SaveError(f"{cause}: it is not valid JSON ({error})") from None
    except ValueError:
        raise SaveError("the save holds a number that is too large") from None


@contextmanager
def _reading(part: str) -> Iterator[None]:
    """Turns whatever the data of a save causes, in the games or in the core, into a SaveError."""
    try:
        yield
    except (ValueError, TypeError, LookupError, OverflowError, msgspec.ValidationError) as error:
        cause = f"unknown name {error}" if isinstance(error, KeyError) else str(error)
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
