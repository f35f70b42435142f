"""A saved game as a command's argument."""

import os
from collections.abc import Mapping
from typing import Any

from zombicide import saves
from zombicide._engine import registry
from zombicide._files.sorts import SAVE_PATTERN
from zombicide._files.text import read_regular_file, to_text
from zombicide.errors import ZombicideError
from zombicide.missions import mission_names


def is_save(argument: str) -> bool:
    """Whether it names a file that has a save's signature, whole or damaged."""
    if argument in mission_names() or not registry.for_mission(argument).has_missions or not os.path.isfile(argument):
        return False
    # The whole file is searched, since a database may have reordered the keys.
    return bool(SAVE_PATTERN.search(to_text(read_regular_file(argument, saves.MAX_BYTES), errors="replace")))


def resume(file: str, setup: Mapping[str, object]) -> Any:
    """The game in a save. Raises if any of the options that set up a new game was given."""
    if given := [name for name, value in setup.items() if value not in (None, ())]:
        raise ZombicideError(f"a saved game keeps its own setup; leave out --{given[0].replace('_', '-')}")
    return saves.load(file)
