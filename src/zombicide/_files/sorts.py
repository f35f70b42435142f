"""Tells the sorts of file apart, so that one given in another's place is refused by name and not key by key."""

import re
from collections.abc import Mapping
from enum import Enum

from zombicide._util.names import fold
from zombicide.errors import MissionError

#: The ``kind`` of every save.
SAVE_SIGNATURE = "zombicide save"
#: Finds it in the text of a save, whole or damaged.
SAVE_PATTERN = re.compile(rf'"kind"\s*:\s*"{SAVE_SIGNATURE}"')

_CARD_KEYS = {"swag", "starting_deck", "keep_standard"}
_CONTENT_KEYS = {"content", "items", "survivors", "zombie_cards", "tiles", "zombies", "skills"}


class Sort(Enum):
    """What a file holds, as a message names it."""

    MISSION = "a mission"
    CONTENT = "content for a mission to include"
    CARDS = "cards for the card game"
    SAVE = "a saved game"
    TABLE = "a CSV table"
    PAGE = "an HTML page"
    PICTURE = "an SVG picture"


def sort_of(data: object) -> Sort | None:
    """The sort that the keys give away, if any."""
    if not isinstance(data, Mapping):
        return None
    table = {fold(key[:99]): value for key, value in data.items() if isinstance(key, str)}
    if isinstance(kind := table.get("kind"), str) and kind == SAVE_SIGNATURE:
        return Sort.SAVE
    if "board" in table:
        return Sort.MISSION
    if table.keys() & _CARD_KEYS:
        return Sort.CARDS
    if table and all(key in _CONTENT_KEYS and isinstance(value, Mapping) for key, value in table.items()):
        # A card file has "zombies" too, by level.
        only_levels = list(table) == ["zombies"] and all(str(key).isdecimal() for key in table["zombies"])
        return None if only_levels else Sort.CONTENT
    return None


def expect(wanted: Sort, data: object, source: str) -> None:
    """Raise if the data is plainly of another sort."""
    if (found := sort_of(data)) and found is not wanted:
        raise MissionError(f"{source}: expected {wanted.value}, but found {found.value}")
