"""The notation: from ids to actions, and from what a user wrote to ids."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

import msgspec

import zcore.state as core
from zombicide._engine.arguments import safe_repr, whole_number
from zombicide._engine.records import Action
from zombicide._text.messages import Message, message
from zombicide._util.caching import cached_property, remembered
from zombicide._util.names import MAX_LISTED, fold, nearest, printable
from zombicide.errors import IllegalAction, Refusal, ZombicideError

_LONGEST_ACTION = 1000
_LARGEST_NUMBER = 10**9
_REMEMBERED_LISTS = 8192


class Notation(core.Setup):
    """The part of a setup that names its ids. Each game fills in the first two methods."""

    def name_action(self, id: int) -> Action | None:
        """None for an id that means nothing."""
        raise NotImplementedError

    def other_spellings(self) -> Iterable[tuple[str, int]]:
        """Notation that is accepted but never printed, with its id."""
        return ()

    @cached_property
    def _named(self) -> Callable[[int], Action | None]:
        # One at a time, since naming a board's thousands of ids takes longer than loading its mission.
        return cache(self.name_action)

    @cached_property
    def actions_of(self) -> Callable[[tuple[int, ...]], tuple[Any, ...]]:
        """For ids that the core has given. The same few lists come up again and again."""
        return remembered(lambda ids: tuple(map(self._named, ids)), _REMEMBERED_LISTS)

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
            raise IllegalAction(Refusal.MALFORMED, message("the id {id} stands for no action", id=number))
        return number

    def action(self, id: Any) -> Any:
        known = type(id) is int and 0 <= id < self.num_ids and self._named(id)
        return known or self._named(self._checked_id(id))

    @cached_property
    def notation(self) -> Callable[[int], str]:
        """Gives the text of an id. A long story holds each text many times, so they are shared."""
        return cache(lambda id: str(self.action(id)))

    @cached_property
    def _found_ids(self) -> dict[object, tuple[int, object]]:
        """By notation, and by the identity of this setup's own actions: an equal one could hold 1.0 or True for 1."""
        return {}

    def action_id(self, action: object) -> int:
        key = action if type(action) is str else id(action)
        if found := self._found_ids.get(key):
            return found[0]
        number = self._find_id(action)
        if action is self._named(number) or key == self.notation(number):
            self._found_ids[key] = number, action  # Kept alive, so that no other object can take its identity.
        return number

    def _find_id(self, action: object) -> int:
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
            raise IllegalAction(
                Refusal.MALFORMED, message("expected an action or its notation, not {given}", given=safe_repr(action))
            )
        if len(action) > _LONGEST_ACTION:
            raise IllegalAction(
                Refusal.MALFORMED, message("'{given}' is too long to be an action", given=printable(action))
            )
        return action

    def _spell(self, action: Mapping[Any, Any]) -> str:
        if not isinstance(kind := action.get("kind"), str):
            raise IllegalAction(
                Refusal.MALFORMED, message("an action needs a name as its 'kind', not {given}", given=safe_repr(kind))
            )
        kind = kind if kind in self._fields else fold(kind[:_LONGEST_ACTION])
        if (fields := self._fields.get(kind)) is None:
            raise self._misspelling(kind)
        for key in action:
            if key != "kind" and key not in fields:
                cause = (
                    message("{verb} has no field {given}; it has {known:and}")
                    if fields
                    else message("{verb} has no field {given}; it has none")
                )
                raise IllegalAction(Refusal.MALFORMED, cause.filled(verb=kind, given=safe_repr(key), known=fields))
        return " ".join([kind, *(_word(field, action[field]) for field in fields if action.get(field) is not None)])

    def _misspelling(self, text: str) -> IllegalAction:
        typed, words = text.split(), folded_words(text)
        if not words:
            return IllegalAction(Refusal.MALFORMED, message("the action is empty"))
        forms = {form: id for form, id in self._folded_spellings.items() if form[0] == words[0]}
        if not forms:
            verbs = dict.fromkeys(form[0] for form in self._folded_spellings)
            return IllegalAction(Refusal.MALFORMED, _unknown("action", typed[0], verbs))
        fitting = {form: id for form, id in forms.items() if len(form) == len(words)}
        for place in range(1, len(words) if fitting else 0):
            if not any(form[place] == words[place] for form in fitting):
                known = [str(self.actions[id]).split()[place] for id in fitting.values()]
                what = self.action(next(iter(fitting.values()))).__struct_fields__[place - 1]
                cause = _unknown(what, typed[place], dict.fromkeys(known))
                return IllegalAction(Refusal.UNKNOWN_NAME, message("{verb}: {cause}", verb=words[0], cause=cause))
            fitting = {form: id for form, id in fitting.items() if form[place] == words[place]}
        fields = self.action(next(iter(forms.values()))).__struct_fields__
        usages = [" ".join([words[0], *map(str.upper, fields[: n - 1])]) for n in sorted({*map(len, forms)})]
        return IllegalAction(
            Refusal.MALFORMED, message("'{given}' should read {usages:or}", given=printable(text), usages=usages)
        )


def _unknown(field: str, typed: str, known: Iterable[str]) -> Message:
    choices = list(known)
    if guess := nearest(typed, choices):
        cause = message("unknown {field} '{given}'; did you mean '{guess}'?", guess=guess)
    else:
        cause = message("unknown {field} '{given}'; choose from {choices}", choices=first_few(choices, MAX_LISTED))
    return cause.filled(field=field, given=printable(typed))


def first_few(choices: Sequence[str], most: int) -> list[str]:
    return [*choices[:most], "..."] if len(choices) > most else list(choices)


def folded_words(text: str) -> tuple[str, ...]:
    # Folding would strip a minus sign, and turn "hits -1" into "hits 1".
    return tuple(word if word[0] == "-" and word[1:].isdigit() else fold(word) for word in text.split())


def _word(field: str, value: object) -> str:
    if isinstance(value, str) and value.strip():
        return "_".join(value.split())
    if isinstance(value, int) and not isinstance(value, bool) and abs(value) < _LARGEST_NUMBER:
        return str(value)
    raise IllegalAction(
        Refusal.MALFORMED,
        message("the {field} must be a name or a small number, not {given}", field=field, given=safe_repr(value)),
    )
