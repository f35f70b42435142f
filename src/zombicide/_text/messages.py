"""Sentences that can be translated. ``make words`` gathers the calls of `message` and `plural_message`.

A message is a whole sentence with named fields. A field's name says how its value is worded (see wording.py), and
after a colon it can ask for a form, such as ``{item:the}``, or for the way to join a list, such as ``{zones:or}``.
"""

from collections.abc import Mapping, Sequence
from functools import reduce
from string import Formatter
from typing import Any, NamedTuple

import msgspec

from zombicide._text.wording import ENGLISH


class Message(msgspec.Struct, frozen=True):
    """A sentence that has yet to be put into a language. It prints in English."""

    text: str
    fields: Mapping[str, Any] = {}
    #: The English for any ``count`` but 1.
    plural: str | None = None

    def filled(self, **fields: object) -> "Message":
        """The same sentence with more fields."""
        return Message(self.text, {**fields, **self.fields}, self.plural)

    def named_fields(self) -> dict[str, Any]:
        """The fields that the sentence names, with those of any message within it, as plain JSON data."""
        found: dict[str, Any] = {}
        for name in placeholders(f"{self.text} {self.plural or ''}"):
            value = self.fields[name]
            found |= value.named_fields() if isinstance(value, Message) else {name: msgspec.to_builtins(value)}
        return {name: list(value) if isinstance(value, tuple) else value for name, value in found.items()}

    def _message(self) -> "Message":
        return self

    def __str__(self) -> str:
        return ENGLISH.say(self)


def placeholders(text: str) -> list[str]:
    """The names of the fields in a message's text."""
    return [name for _, name, _, _ in Formatter().parse(text) if name is not None]


def message(text: str, /, **fields: object) -> Message:
    return Message(text, fields)


def plural_message(one: str, many: str, count: int | str, /, **fields: object) -> Message:
    """A sentence whose grammar follows a number, which it has as the field ``count``. An expression counts as many."""
    return Message(one, {**fields, "count": count}, many)


def sentences(*parts: object) -> Message:
    """Whole sentences, one after the other. Those that are None or False are left out."""
    return Message("{parts:sentences}", {"parts": [part for part in parts if part]})


def clauses(*parts: object) -> Message:
    """Likewise, for phrases that each stand alone, with commas between."""
    return Message("{parts:clauses}", {"parts": [part for part in parts if part]})


def with_semicolons(parts: Sequence[object]) -> object:
    """A list whose parts have commas of their own."""
    return reduce(lambda before, after: message("{before}; {after}", before=before, after=after), parts)


def lines(*parts: object) -> Message:
    return Message("{parts:lines}", {"parts": parts})


def story(text: str) -> Message:
    """A text from a user's file. It stays as it is, unless the catalogue has it."""
    return Message("{text}", {"text": text})


class Worded:
    """A struct that can be put into words. Its own fields are also those of its message."""

    __slots__ = ()

    def _message(self) -> Message:
        raise NotImplementedError

    def __str__(self) -> str:
        return ENGLISH.say(self)


class Entry(NamedTuple):
    """What is printed on a card, a skill or a type of zombie."""

    #: Empty for the usual printed name.
    title: str
    explanation: Message


Glossary = Mapping[str, Entry]
