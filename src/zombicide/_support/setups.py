"""The Python side of a compiled setup: the names of its ids, and the words of its errors."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, ClassVar, cast

import msgspec

import zcore.game as core
from zombicide._support.arguments import any_seed, safe_repr, whole_number
from zombicide._support.caching import cached_property
from zombicide._support.names import fold, printable, unknown
from zombicide._support.records import Action, Event, Outcome
from zombicide.errors import IllegalAction, Refusal, ZombicideError

State = Any
#: An event as the core tells it: its kind, then its arguments.
RawEvent = tuple[int, ...]

_LONGEST_ACTION = 1000


class Saved(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The base of the typed parts of a save."""


class Setup(core.Setup):
    """What each game adds to its compiled tables. Setups are immutable, and equal if their options are."""

    #: The game's name in saves.
    game: ClassVar[str]
    #: Rises when the meaning of the observation changes.
    observation_version: ClassVar[int]
    #: All that the setup was made from.
    options: Hashable
    #: Each part's name, shape and meaning.
    observation_parts: list[tuple[str, tuple[int, ...], str]]

    # Each game fills these in.

    def name_action(self, id: int) -> Action | None:
        """None for an id that means nothing."""
        raise NotImplementedError

    def other_spellings(self) -> Iterable[tuple[str, int]]:
        """Notation that is accepted but never printed, with its id."""
        return ()

    def refusal(self, state: State, id: int) -> IllegalAction:
        """Words the core's refusal of an id."""
        raise NotImplementedError

    def prompt(self, state: State) -> Any:
        raise NotImplementedError

    def view(self, state: State, player: int | None, revision: int) -> Any:
        raise NotImplementedError

    def outcome(self, state: State) -> Outcome | None:
        raise NotImplementedError

    def narrate(self, events: Sequence[RawEvent], before: State | None, after: State) -> list[Event]:
        """Names the events between two states. They may hold secrets."""
        raise NotImplementedError

    # And these, for saves. The data is by names, never by ids. On the way in it is plain JSON, for msgspec.convert to
    # check; any ValueError, TypeError, LookupError or OverflowError becomes a SaveError.

    def options_to_data(self) -> Saved:
        """All that the setup was made from, custom content included."""
        raise NotImplementedError

    @classmethod
    def from_data(cls, data: dict[str, Any], format: int) -> Setup:
        """The inverse of options_to_data, for a save of this format. It opens no file."""
        raise NotImplementedError

    def is_checkpoint(self, state: State) -> bool:
        """Whether the position is of the simple sort that a save notes, in case its log ceases to lead there."""
        raise NotImplementedError

    def position_to_data(self, state: State) -> Saved:
        """All but the generator and the mode of chance. A game made from a state may start at any prompt, or over."""
        raise NotImplementedError

    def position_from_data(self, data: dict[str, Any], rng: int, manual: bool) -> bytes:
        """The inverse of position_to_data, as bytes for ``zcore.game.from_bytes`` to check."""
        raise NotImplementedError

    # The notation.

    @cached_property
    def _named_so_far(self) -> dict[int, Action | None]:
        return {}

    def _named(self, id: int) -> Action | None:
        # One at a time, since naming a board's thousands of ids takes longer than loading its mission.
        if id not in self._named_so_far:
            self._named_so_far[id] = self.name_action(id)
        return self._named_so_far[id]

    @cached_property
    def actions(self) -> list[Action | None]:
        return list(map(self._named, range(self.num_ids)))

    @cached_property
    def _spellings(self) -> dict[str, int]:
        named = {str(action): id for id, action in enumerate(self.actions) if action is not None}
        return named | {text: id for text, id in self.other_spellings() if text not in named}

    @cached_property
    def _folded_spellings(self) -> dict[tuple[str, ...], int]:
        return {folded_words(text): id for text, id in self._spellings.items()}

    @cached_property
    def _fields(self) -> dict[str, tuple[str, ...]]:
        return {action.kind: action.__struct_fields__ for action in self.actions if action is not None}

    def _checked_id(self, id: Any) -> int:
        try:
            number = whole_number("an id", id, 0, self.num_ids - 1)
        except ZombicideError as error:
            raise IllegalAction(Refusal.MALFORMED, str(error)) from None
        if self._named(number) is None:
            raise IllegalAction(Refusal.MALFORMED, f"the id {number} stands for no action")
        return number

    def action(self, id: Any) -> Action:
        if type(id) is int and (known := self._named_so_far.get(id)) is not None:
            return known
        return cast(Action, self._named(self._checked_id(id)))

    @cached_property
    def notation(self) -> Callable[[int], str]:
        """Gives the text of an id. A long story holds each text many times, so they are shared."""
        return cache(lambda id: str(self.action(id)))

    def action_id(self, action: object) -> int:
        text = self._notation(action)
        if (id := self._spellings.get(text)) is not None:
            return id
        if (id := self._folded_spellings.get(folded_words(text))) is not None:
            return id
        raise self._misspelling(text)

    def _notation(self, action: object) -> str:
        """The text of an action that is given as itself, as text, or as the result of its ``to_dict``."""
        if isinstance(action, Action):
            action = {"kind": action.kind, **msgspec.structs.asdict(action)}
        if isinstance(action, Mapping):
            action = self._spell(action)
        if not isinstance(action, str):
            raise IllegalAction(Refusal.MALFORMED, f"expected an action or its notation, not {safe_repr(action)}")
        if len(action) > _LONGEST_ACTION:
            raise IllegalAction(Refusal.MALFORMED, f"'{printable(action)}' is too long to be an action")
        return action

    def _spell(self, action: Mapping[Any, Any]) -> str:
        if not isinstance(kind := action.get("kind"), str):
            raise IllegalAction(Refusal.MALFORMED, f"an action needs a name as its 'kind', not {safe_repr(kind)}")
        kind = kind if kind in self._fields else fold(kind[:_LONGEST_ACTION])
        if (fields := self._fields.get(kind)) is None:
            raise self._misspelling(kind)
        for key in action:
            if key != "kind" and key not in fields:
                known = f"it has {' and '.join(fields)}" if fields else "it has none"
                raise IllegalAction(Refusal.MALFORMED, f"{kind} has no field {safe_repr(key)}; {known}")
        return " ".join([kind, *(_word(field, action[field]) for field in fields if action.get(field) is not None)])

    def _misspelling(self, text: str) -> IllegalAction:
        typed, words = text.split(), folded_words(text)
        if not words:
            return IllegalAction(Refusal.MALFORMED, "the action is empty")
        forms = {form: id for form, id in self._folded_spellings.items() if form[0] == words[0]}
        if not forms:
            verbs = dict.fromkeys(form[0] for form in self._folded_spellings)
            return IllegalAction(Refusal.MALFORMED, unknown("action", typed[0], verbs))
        fitting = {form: id for form, id in forms.items() if len(form) == len(words)}
        for place in range(1, len(words) if fitting else 0):
            if not any(form[place] == words[place] for form in fitting):
                known = [str(self.actions[id]).split()[place] for id in fitting.values()]
                what = self.action(next(iter(fitting.values()))).__struct_fields__[place - 1]
                cause = unknown(what, typed[place], dict.fromkeys(known))
                return IllegalAction(Refusal.UNKNOWN_NAME, f"{words[0]}: {cause}")
            fitting = {form: id for form, id in fitting.items() if form[place] == words[place]}
        fields = self.action(next(iter(forms.values()))).__struct_fields__
        usages = [" ".join([words[0], *map(str.upper, fields[: n - 1])]) for n in sorted({*map(len, forms)})]
        return IllegalAction(Refusal.MALFORMED, f"'{printable(text)}' should read {' or '.join(usages)}")

    def choices(self, state: State) -> str:
        """The legal answers, for a message that only the asked player will see."""
        legal = [str(self._named(id)) for id in state.legal_ids()]
        return ", ".join(legal[:8]) + (", ..." if len(legal) > 8 else "")

    # The compiled State calls these to word its errors.

    def illegal(self, state: State, id: Any) -> IllegalAction:
        try:
            number, state = self._checked_id(id), state.copy()
        except IllegalAction as malformed:
            return malformed
        if core.refusal(state, number):
            return self.refusal(state, number)
        return IllegalAction(Refusal.NOT_OFFERED, f"'{self.action(number)}' was not legal when it was tried")

    def no_such_player(self, player: object) -> ZombicideError:
        return ZombicideError(f"player must be a seat from 0 to {self.players - 1}, not {safe_repr(player)}")

    def foreign_state(self) -> ZombicideError:
        return ZombicideError("the two states belong to different setups; use copy() instead")

    def bad_rollout(self, policy: object, max_steps: object) -> ZombicideError:
        if isinstance(policy, str) and policy in ("random", "heuristic"):
            return ZombicideError(f"max_steps must be a whole number from 0 to 2**63 - 1, not {safe_repr(max_steps)}")
        return ZombicideError(f"policy must be 'random' or 'heuristic', not {safe_repr(policy)}")

    @staticmethod
    def seed_bits(seed: Any) -> int:
        return any_seed(seed) % 2**64

    def __eq__(self, other: object) -> bool:
        return self.options == other.options if isinstance(other, type(self)) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.options)

    # For simulations.

    def report_fields(self) -> dict[str, Any]:
        """The fields of a ``Report`` that say what was played."""
        return {"mission": None, "rules": None, "survivors": (), "options": {}}

    def death_census(self) -> tuple[int, int, int] | None:
        """How to count deaths by zone: the kind of event, the zone's place in it, and the number of zones."""
        return None

    def loss_condition(self, state: State) -> str:
        """The mission's own losing condition that ended the game, in words; empty if none did."""
        return ""


def folded_words(text: str) -> tuple[str, ...]:
    # Folding would strip a minus sign, and turn "hits -1" into "hits 1".
    return tuple(word if word[0] == "-" and word[1:].isdigit() else fold(word) for word in text.split())


def _word(field: str, value: object) -> str:
    if isinstance(value, str) and value.strip():
        return "_".join(value.split())
    if isinstance(value, int) and not isinstance(value, bool) and abs(value) < 10**9:
        return str(value)
    raise IllegalAction(Refusal.MALFORMED, f"the {field} must be a name or a small number, not {safe_repr(value)}")
