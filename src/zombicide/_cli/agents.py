"""Agents by name: the library's own, and a user's as ``module:name``."""

import importlib
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from zombicide import ai
from zombicide._engine.arguments import safe_repr
from zombicide._util.names import printable, unknown
from zombicide.ai.simulation.playing import BLAME
from zombicide.ai.simulation.seats import AGENT_NAMES
from zombicide.errors import IllegalAction, ZombicideError

_OWN_PACKAGES = {"zombicide", "zcore", *sys.stdlib_module_names}


def checked_name(text: str) -> str:
    """A shipped agent's name in its usual spelling, or ``module:name``."""
    if ":" in text:
        return text.strip()
    try:
        return AGENT_NAMES(text)
    except ZombicideError as error:
        raise ZombicideError(f"{error} (an agent of your own is written module:name)") from None


def read_agent(text: str) -> str | ai.Agent:
    """What ``ai.simulate`` takes for a seat."""
    return _load(name) if ":" in (name := checked_name(text)) else name


def read_agents(text: str) -> list[str | ai.Agent]:
    """The same for names with commas between them. A name that is repeated is one agent, so it fills one batch."""
    names = [checked_name(name) for name in text.split(",")]
    agents = {name: read_agent(name) for name in dict.fromkeys(names)}
    return [agents[name] for name in names]


def new_agent(name: str, seed: int, budget: int) -> ai.Agent:
    """For a seat of ``play``, or its hints."""
    if not isinstance(agent := read_agent(name), str):
        return agent
    if agent == "mcts":
        return ai.MCTSAgent(budget=budget, seed=seed)
    return ai.HeuristicAgent(seed=seed) if agent == "heuristic" else ai.RandomAgent(seed=seed)


@contextmanager
def reporting_failure(who: str | None = None) -> Iterator[None]:
    """Turns an agent's exception into one line. Without ``who``, only one that a simulation has traced to an agent."""
    try:
        yield
    except Exception as raised:
        error = raised.__cause__ if isinstance(raised.__cause__, StopIteration) else raised  # A generator wraps it.
        notes = [note for note in getattr(error, "__notes__", ()) if note.startswith(BLAME)]
        if who is None and not notes:
            raise
        who = who or f"the agent{notes[0].removeprefix(BLAME).removesuffix('.')},"
        what = "chose an illegal action" if isinstance(error, IllegalAction) and not _user_line(error) else "failed"
        raise ZombicideError(f"{printable(who, 200)} {what}: {_cause(error)}") from None


def _load(text: str) -> ai.Agent:
    module_name, _, name = text.partition(":")
    try:
        found = _attribute(_module(module_name), name)
        if isinstance(found, ai.Network):
            raise ZombicideError(f"{name} is a network; name an agent, such as HeuristicAgent(network={name})")
        if is_made := callable(found) and not _is_agent(found):
            with _running(f"{name}()"):
                found = found()
        if not _is_agent(found):
            cause = f"{name}() returned" if is_made else f"{name} is"
            raise ZombicideError(f"{cause} {safe_repr(found)}, and not an agent, which has a method choose(state)")
    except ZombicideError as error:
        raise ZombicideError(f"the agent {printable(text, 200)}: {error}") from None
    agent: ai.Agent = found
    return agent


def _module(name: str) -> Any:
    if not all(part.isidentifier() for part in name.split(".")) or name.endswith(".py"):
        raise ZombicideError("write module:name, such as my_bot:agent for the name agent in the file my_bot.py")
    if (here := os.getcwd()) not in sys.path:  # as with python -m
        sys.path.insert(0, here)
    importlib.invalidate_caches()
    with _running(f"importing {name}"):
        try:
            return importlib.import_module(name)
        except ModuleNotFoundError as error:
            if not f"{name}.".startswith(f"{error.name}."):  # It is there, but something that it imports is not.
                raise
    raise ZombicideError(f"there is no module {name} in this folder or on Python's path")


def _attribute(found: Any, name: str) -> Any:
    for part in name.split("."):
        with _running(f"reading {printable(name)}"):
            inner = getattr(found, part, found)
        if inner is found:
            known = [each for each in dir(found) if not each.startswith("_")]
            raise ZombicideError(unknown("name", part, known))
        found = inner
    return found


def _is_agent(found: object) -> bool:
    return not isinstance(found, type) and callable(getattr(found, "choose", None))


@contextmanager
def _running(what: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:  # A script may read the command line as it is imported, and exit.
        raise ZombicideError(f"{what} failed: {_cause(error)}") from None


def _cause(error: BaseException) -> str:
    """On one line, with the place in the user's code that a traceback would have shown."""
    text = " ".join(str(error).split())
    if not isinstance(error, ZombicideError):
        text = f"{type(error).__name__}: {text}" if text else type(error).__name__
    return printable(text, 400) + _user_line(error)


def _user_line(error: BaseException) -> str:
    """The last line that ran in the current folder, or else in any package but ours and Python's. Empty if none did."""
    lines = [
        (frame.f_code.co_filename, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if str(frame.f_globals.get("__name__")).partition(".")[0] not in _OWN_PACKAGES
    ]
    near = [line for line in lines if os.path.dirname(line[0]) == os.getcwd()] or lines
    return f" ({printable(os.path.basename(near[-1][0]))}, line {near[-1][1]})" if near else ""
