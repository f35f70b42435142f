"""Saves and pickles of both games: their format, how they are made, and how a game is restored from them."""

import json
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

import msgspec

import zcore.state as core
from zombicide._engine import registry
from zombicide._engine.arguments import chance_mode, safe_repr, whole_number
from zombicide._engine.codes import CHANCE_MODES
from zombicide._engine.setups import Saved, Setup
from zombicide._engine.state import State
from zombicide._engine.story import EDIT, Moment, Step
from zombicide._files import SAVE_SIGNATURE
from zombicide._files.text import MAX_DEPTH, load_json, read_regular_file, to_text
from zombicide._saves import migrations as _migrations
from zombicide._saves.replay import Replay, Waypoint, log_of, restored_among
from zombicide._text.english import counted
from zombicide._util.names import printable
from zombicide.errors import SaveError

if TYPE_CHECKING:
    from zombicide import eaten
    from zombicide._board.game import Game

__all__ = ["FORMAT", "load", "loads"]

#: The format that this release writes, and the newest that it reads.
FORMAT = 3
MAX_BYTES = 64 << 20
#: The most answers in a log. Each takes over a kilobyte of memory once it is loaded.
MAX_ANSWERS = 1_000_000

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
    #: How many of those answers, counted back from it, no longer play.
    unplayed: Annotated[int, msgspec.Meta(ge=0)] = 0

    @classmethod
    def of(cls, waypoint: Waypoint) -> Self:
        after, state, unplayed = waypoint
        return cls(after, f"{core.head(state)['rng']:016x}", state._setup.position_to_data(state), unplayed)

    def waypoint(self, setup: Setup, mode: int, format: int = FORMAT) -> Waypoint:
        position = _migrations.upgrade_position(format, self.position, setup)
        block = setup.position_from_data(position, int(self.generator, 16), mode)
        return Waypoint(self.after, core.from_bytes(State, setup, block, deriving=True), self.unplayed)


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
    #: The positions that an earlier load took from a save, since the log alone no longer led to them.
    restored: tuple[Snapshot, ...] = ()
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
    """The text of a save, with the whole story."""
    save = _make_save(now, seed)
    if len(save.log) > MAX_ANSWERS or not fits(text := _encode(save)):
        limits = f"a save holds at most {MAX_ANSWERS:,} answers and 64 MB"
        raise SaveError(f"the story is too long: {limits}. Game.from_state(game.state) can be saved, without the story")
    return text


def _make_save(now: Moment, seed: int | None) -> Save:
    setup, story = now.state._setup, now.story
    log, waypoints = log_of(now)
    checkpoint = next((each for each in reversed(waypoints) if setup.is_checkpoint(each.state)), None)
    return Save(
        format=FORMAT,
        game=setup.game,
        setup=_to_dict(setup.options_to_data()),
        seed=seed if seed is None or abs(seed) < _MAX_EXACT else hex(seed),
        chance=CHANCE_MODES.names[core.head(now.state)["manual"]],
        revision=now.revision,
        start=None if story.has_setup else Snapshot.of(waypoints[0]),
        opening=story[0].entry if story.has_setup else (),
        log=tuple(log),
        restored=tuple(map(Snapshot.of, restored_among(story, waypoints))),
        checkpoint=checkpoint and Snapshot.of(checkpoint._replace(unplayed=0)),
    )


def restore(save: Save, setup_type: type[Setup]) -> tuple[Moment, int | None]:
    """The game in a save, and its seed. Warns if the log no longer plays as it did."""
    if save.game != setup_type.game:
        cause = f"the save is of '{printable(save.game)}', not of '{setup_type.game}'"
        raise SaveError(f"{cause}; zombicide.saves.load opens either game")
    with _reading("setup"):
        setup = setup_type.from_data(save.setup)
        if options := _migrations.upgrade_options(save.format, save.setup, setup):
            setup = setup_type.from_data(options)
        mode = chance_mode(save.chance, setup.chance_modes)
        seed = int(save.seed, 16) if isinstance(save.seed, str) else save.seed
    snapshots = sorted(filter(None, [*save.restored, save.checkpoint]), key=attrgetter("after"))
    with _reading("log"):
        log, opening = _respelt_log(setup, save, snapshots), _respelt(setup, save.opening)
    with _reading("position"):
        start = save.start.waypoint(setup, mode, save.format).state if save.start else None
        waypoints = [snapshot.waypoint(setup, mode, save.format) for snapshot in snapshots]

    def is_doubtful(step: Step) -> bool:
        return step.before is not None and _migrations.was_corrected(save.format, step.before, step.events)

    replay = Replay(start or Moment.opening(setup, seed or 0, mode).state, is_doubtful)
    if not (start or replay.deal(setup, seed or 0, mode, opening)):
        _warn("its first cards can no longer be dealt")
    replay.follow(log, waypoints)
    if count := replay.newly_unplayed:
        _warn(f"{counted(count, 'answer')} would no longer play as before, so the story has only the log of that part")
    return _at_revision(replay.now, save.revision, len(log)), seed


def _at_revision(now: Moment, revision: int, answers: int) -> Moment:
    """A save does not say what was undone. If anything was, no events of an earlier revision are known to stand."""
    return Moment(now.state, now.story, revision, ((revision, 0),) if revision > answers else ())


def to_pickle(now: Moment, seed: int | None) -> tuple[Any, ...]:
    """The arguments of :func:`unpickle` after the class. The log is far smaller than the states and events it gives."""
    log, waypoints = log_of(now)
    start = now.story[0].entry if now.story.has_setup else waypoints[0].state
    ends = [*restored_among(now.story, waypoints), Waypoint(len(log), now.state)]
    return start, list(map(tuple, ends)), seed, now.revision, log


def unpickle(game_type: Any, start: State | Entry, ends: list[Any], seed: Any, revision: int, log: list[Entry]) -> Any:
    """Plays the log again from a state, or from the seed and its opening, and checks that all of it plays."""
    with suppress(TypeError, ValueError, LookupError, AttributeError):
        waypoints = [Waypoint(*end) for end in ends]
        end = waypoints[-1].state
        setup, replay = end._names, Replay(start if isinstance(start, State) else end)
        if isinstance(start, State) or replay.deal(setup, seed, core.head(end)["manual"], start):
            replay.follow(log, waypoints)
            if not replay.newly_unplayed and isinstance(setup, game_type._setup_type):
                revision = whole_number("revision", revision, len(log), _MAX_EXACT)
                return game_type._at(_at_revision(replay.now, revision, len(log)), seed)
    raise SaveError("the pickled game is damaged, or from another release")


def _respelt_log(setup: Setup, save: Save, snapshots: list[Snapshot]) -> list[Entry]:
    """Raises unless the log fits the rest of the save. Entries that are known not to play stay as they are."""
    log: list[Entry] = []
    for each in snapshots:
        if not len(log) <= each.after - each.unplayed <= each.after <= len(save.log):
            raise ValueError("it does not fit the checkpoint")
        log += [_respelt(setup, entry) for entry in save.log[len(log) : each.after - each.unplayed]]
        log += save.log[len(log) : each.after]
    if len(save.log) > save.revision or (save.start is None and save.seed is None):
        raise ValueError("it does not fit the seed or the revision")
    return log + [_respelt(setup, entry) for entry in save.log[len(log) :]]


def _respelt(setup: Setup, entry: Entry) -> Entry:
    """The entry as this release writes it. Raises for notation that means nothing."""
    return tuple(text if text.startswith(EDIT) else setup.notation(setup.action_id(text)) for text in entry)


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
    """Ignores spacing, escapes and the order of keys."""
    import hashlib  # It loads OpenSSL, which a program that never saves can do without.

    return hashlib.sha256(_compact(data, sort_keys=_migrations.sorts_keys(data["format"])).encode()).hexdigest()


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
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, msgspec.ValidationError) as error:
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
