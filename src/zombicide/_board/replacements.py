"""Makes room in a running game for a survivor whom it did not have.

A position has a slot for each of its survivors and no more, so that nobody pays for what few will use. The game and its
story therefore move to a setup with one more slot, in which the newcomer has been waiting from the start.
"""

from collections.abc import Iterator, Mapping
from typing import Any, cast

from msgspec.structs import replace

import zcore.state as core
from zcore import recording
from zombicide._board.setup import BoardSetup, prepare
from zombicide._engine.state import State
from zombicide._engine.story import Moment, Story
from zombicide._files import to_plain
from zombicide._util.names import fold
from zombicide.missions.effects import Recruit


def unused_survivors(setup: BoardSetup) -> tuple[str, ...]:
    return tuple(name for name in setup.options.mission.content.survivors if name not in setup.catalog.survivors.names)


def with_room_for(now: Moment, effects: tuple[object, ...]) -> tuple[Moment, BoardSetup]:
    """The same game, with a slot for each unused survivor whom these effects recruit, and its setup."""
    setup, wanted = cast(BoardSetup, now.state._setup), set(map(fold, _recruited(effects)))
    if not (newcomers := tuple(name for name in unused_survivors(setup) if fold(name) in wanted)):
        return now, setup
    wider = prepare(*setup.options._replace(replacements=setup.options.replacements + newcomers))
    old, new = (each.position_to_data(recording.begin(State, each, 0, True)[0]) for each in (setup, wider))

    def moved(state: State) -> State:
        data, head = _with_additions(setup.position_to_data(state), old, new), core.head(state)
        return core.from_bytes(State, wider, wider.position_from_data(data, head["rng"], head["manual"]), True)

    story = Story()
    for step in now.story.steps():
        story = story.with_step(replace(step, before=step.before and moved(step.before)))
    return replace(now, state=moved(now.state), story=story), wider


def _recruited(effects: tuple[object, ...]) -> Iterator[str]:
    for effect in effects:
        data = to_plain(effect) if isinstance(effect, Recruit) else effect
        if isinstance(data, Mapping) and data.get("kind") == "recruit" and isinstance(data.get("survivor"), str):
            yield data["survivor"]


def _with_additions(data: dict[str, Any], old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """``data``, with the entries that ``new`` has and ``old`` lacks, at any depth."""
    for key, value in new.items():
        if key not in old:
            data[key] = value | data.get(key, {}) if isinstance(value, dict) else value
        elif isinstance(value, dict) and value != old[key]:
            data[key] = _with_additions(data.get(key, {}), old[key], value)
    return data
