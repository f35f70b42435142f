"""Edits: reading the caller's effects, writing them for a save's log, and applying them."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Annotated

from msgspec import Meta

from zcore.board.edits import edit
from zcore.state import State
from zombicide._board import events
from zombicide._board.catalog import Catalog
from zombicide._board.codes import OBSTACLE_WORDS, OBSTACLES
from zombicide._board.effect_rows import EffectRows
from zombicide._board.program import Program
from zombicide._board.view import SurvivorView
from zombicide._engine.narration import RawEvent
from zombicide._engine.records import Event
from zombicide._engine.story import EDIT
from zombicide._files import Reader, Table, to_brief
from zombicide._files.text import load_json
from zombicide._text.english import joined
from zombicide._text.messages import message
from zombicide.content.zombies import plurals
from zombicide.errors import IllegalAction, MissionError, Refusal
from zombicide.missions import effects
from zombicide.missions.effects import EditEffect
from zombicide.missions.loading import effect_names, zone_names
from zombicide.missions.references import door_between, is_lockable, wrong_references
from zombicide.missions.scenario import effects as all_effects
from zombicide.missions.script_checks import wrong_expressions
from zombicide.missions.sites import SURVIVOR, sites_in

MAX_EDIT = 256


class _Edit(Table, frozen=True):
    effects: Annotated[tuple[EditEffect, ...], Meta(min_length=1, max_length=MAX_EDIT)]


class Editor:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._names = effect_names(catalog.mission.content) | zone_names(catalog.zones.names)

    def to_text(self, given: Sequence[object]) -> str:
        """The edit as a log holds it. Raises if an effect is not one of this game."""
        return EDIT + json.dumps(to_brief(self._read(given)), separators=(",", ":"))

    def _from_text(self, text: str) -> tuple[EditEffect, ...]:
        try:
            return self._read(load_json(text.removeprefix(EDIT)))
        except (json.JSONDecodeError, RecursionError):
            raise IllegalAction(Refusal.MALFORMED, "the edit is not valid JSON") from None

    def _read(self, given: object) -> tuple[EditEffect, ...]:
        reader, zombies = Reader(""), self._catalog.zombies.names
        reader.names |= self._names
        reader.define_keys("zombie", zombies, plurals(zombies))
        found = None
        with suppress(MissionError):  # It stops the reader once there are too many problems to list.
            found = reader.read({"effects": given}, _Edit)
        if found is None or reader.problems.found:
            unknown_name = any(": unknown" in each and "unknown k" not in each for each in reader.problems.found)
            code = Refusal.UNKNOWN_NAME if unknown_name else Refusal.MALFORMED
            raise IllegalAction(code, "; ".join(reader.problems.found))
        for place, effect in enumerate(found.effects):
            for cause in self._faults(effect):
                code = Refusal.UNKNOWN_NAME if cause.startswith("unknown") else Refusal.IMPOSSIBLE_EDIT
                raise IllegalAction(code, f"effects[{place}]: {cause}")
        return found.effects

    def _faults(self, effect: EditEffect) -> Iterator[str]:
        catalog, mission = self._catalog, self._catalog.mission
        yield from wrong_references(mission, effect, catalog.survivors.names)
        for key, cause in wrong_expressions(mission, sites_in(mission, "", effect, SURVIVOR)):
            yield f"{cause} (in {key.lstrip('.')})"
        match effect:
            case effects.PlaceItems(items=items) if others := sorted(set(items) - set(catalog.portable.names)):
                yield f"{joined(others, 'and')} cannot lie in a zone, since this mission never lays any down"
            case effects.MoveSpawn() if not any(isinstance(each, effects.MoveSpawn) for each in all_effects(mission)):
                yield "spawn points cannot move, since no effect of this mission moves any"
            case effects.SetSkill(skill) if skill not in catalog.changeable_skills.numbers:
                yield f"{skill} cannot be given or taken, since no effect of this mission does so"
            case effects.SetDoor(None):
                yield "an edit must say which door it means, with between"
            case effects.SetDoor(tuple(between), locked=True) if not is_lockable(
                mission, door_between(mission, between) or 0
            ):
                yield "that door has no lock in this mission"

    def play(self, state: State, text: str) -> list[RawEvent]:
        chosen, done, told = self._from_text(text), 0, []
        program = Program(self._catalog)
        rows = EffectRows(self._catalog, program, in_edit=True).of(chosen)["each"]
        while done < len(rows):
            if state.is_over:
                raise IllegalAction(
                    Refusal.GAME_IS_OVER, message("the game is over before effects[{index}]", index=done)
                )
            applied, obstacle, raw = edit(state, rows[done:], program.nodes)
            done, name = done + applied, OBSTACLES.names[obstacle]
            if name == "not_now":
                cause = message("effects[{index}] raises a prompt, and so must come last", index=done - 1)
                raise IllegalAction(Refusal.WRONG_PROMPT, cause if done else OBSTACLE_WORDS[name])
            if obstacle:
                cause = message("effects[{index}] ({kind}): {cause}", index=done, kind=chosen[done].kind)
                raise IllegalAction(Refusal.IMPOSSIBLE_EDIT, cause.filled(cause=OBSTACLE_WORDS[name]))
            told += raw
        return told

    def recruits(self, text: str) -> list[str]:
        """Those whom an edit brings in by name."""
        return [each.survivor for each in self._from_text(text) if isinstance(each, effects.Recruit) and each.survivor]

    def narrate(self, text: str, told: list[Event], newcomers: Mapping[str, SurvivorView]) -> list[Event]:
        """The core knows only the mission's own texts, and leaves an edit's blank."""
        chosen = self._from_text(text)
        texts = filter(None, (getattr(each, "text", "") for each in chosen))
        told = [
            events.Told(next(texts)) if isinstance(event, events.Told) and not event.text else event for event in told
        ]
        return [events.Edited(chosen, newcomers), *told]
