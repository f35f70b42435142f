"""Puts messages into a language."""

from collections.abc import Iterable, Mapping
from gettext import NullTranslations
from typing import Any

import msgspec

from zombicide._support import english
from zombicide._support.titles import printed_name

# How the value of a field is worded, by the field's name. Any other, such as a zone or a number, is shown as it is.
_SURVIVORS = {"survivor", "survivors", "receiver", "partner", "other", "named"}
_SEATS = {"player", "players", "victim", "active", "winners", "champions"}
_NAMES = {
    "item", "items", "weapon", "first", "second", "card", "cards", "hands", "reserve", "car", "skill", "skills",
    "zombie", "zombies", "into", "target",
}  # fmt: skip
_WORDS = {"level", "danger", "color", "tag", "value", "field"}

#: The catalogue has these under the context "list". Each joins two parts of a list.
JOINTS = {
    "": "{before}, {after}",
    "and": "{before} and {after}",
    "or": "{before} or {after}",
    "sentences": "{before} {after}",
}
#: This has the context "clauses", since some languages have two kinds of comma.
COMMA = JOINTS[""]
#: And these without a context.
NOTHING, SEAT, COPIES = "nothing", "Player {number}", "{name} x{count}"
ZOMBIE_CARD, STARTS_WITH = "Level {level} Zombie", "Starts with {item:a}"
_ENGLISH_FORMS = {"a": english.with_article, "the": english.the, "plural": english.plural}


class Wording:
    def __init__(self, catalogue: NullTranslations, seats: Mapping[int, str], titles: Mapping[str, str]) -> None:
        """``titles`` has the printed names that a user's content gives."""
        self._catalogue, self._seats, self._titles = catalogue, seats, titles

    def with_titles(self, titles: Mapping[str, str]) -> "Wording":
        return Wording(self._catalogue, self._seats, {**self._titles, **titles})

    def say(self, thing: Any) -> str:
        """Words anything that has a ``_message``."""
        said = thing._message()
        fields = said.fields
        if said is not thing and isinstance(thing, msgspec.Struct):
            fields = {**msgspec.structs.asdict(thing), **fields}
        if said.plural is None:
            text = self._catalogue.gettext(said.text)
        else:
            text = self._catalogue.ngettext(said.text, said.plural, fields["count"])
        return text.format_map({name: _Field(self, name, value) for name, value in fields.items()})

    def title(self, name: str, form: str = "") -> str:
        """A printed name. The catalogue gives a form of it under the form's name as the context."""
        if name not in self._titles:
            if name.startswith("zombie_") and name[7:].isdecimal():
                return self._fill(ZOMBIE_CARD, form, level=name[7:])
            if name.startswith("starts_with_"):
                return self._fill(STARTS_WITH, "", item=name.removeprefix("starts_with_"))
        printed = self._titles.get(name) or printed_name(name)
        for context in filter(None, [form, "name"]):
            if (translated := self._catalogue.pgettext(context, printed)) != printed:
                return translated
        return self._inflected(printed, form)

    def _fill(self, text: str, form: str, **fields: object) -> str:
        values = {name: _Field(self, name, value) for name, value in fields.items()}
        return self._inflected(self._catalogue.gettext(text).format_map(values), form)

    def _inflected(self, title: str, form: str) -> str:
        is_english = self._catalogue.info().get("language", "en").startswith("en")
        return _ENGLISH_FORMS[form](title) if is_english and form in _ENGLISH_FORMS else title

    def field(self, name: str, value: Any, forms: str) -> str:
        """``forms`` is what follows the colon: a form, a way to join, or both with a comma between."""
        asked = forms.split(",")
        form = next((each for each in asked if each not in (*JOINTS, "clauses", "lines")), "")
        if isinstance(value, Mapping):
            parts = [self._copies(name, each, count) for each, count in value.items()]
        elif isinstance(value, tuple | list):
            parts = [self._value(name, each, form.lower()) for each in value]
        else:
            parts = [self._value(name, value, form.lower())]
        text = self._joined(parts, next((each for each in asked if each != form), ""))
        return text[:1].upper() + text[1:] if form.istitle() else text

    def _copies(self, field: str, name: str, count: int) -> str:
        title = self._value(field, name, "")
        return title if count == 1 else self._catalogue.gettext(COPIES).format(name=title, count=count)

    def _value(self, name: str, value: Any, form: str) -> str:
        if hasattr(value, "_message"):
            return self.say(value)
        if name in _SEATS:
            return self._seats.get(value) or self._fill(SEAT, "", number=value)
        if not isinstance(value, str) or not value:
            return str(value)
        if name in _NAMES:
            return self.title(value, form)
        if name in _SURVIVORS:
            return english.titled(value)
        if name in _WORDS:
            return self._catalogue.pgettext("word", english.display_name(value))
        if name == "text":
            text = self._catalogue.pgettext("text", value)
            return text.rstrip(".\u3002") if form == "clause" else text
        return value

    def _joined(self, parts: Iterable[str], joint: str) -> str:
        if joint == "lines":
            return "\n".join(parts)
        text, *rest = [*parts] or [self._catalogue.gettext(NOTHING)]
        for place, part in enumerate(rest, 1):
            between = JOINTS.get(joint, COMMA) if place == len(rest) or joint == "sentences" else COMMA
            between = self._catalogue.pgettext("clauses" if joint == "clauses" else "list", between)
            text = between.format(before=text, after=part)
        return text


class _Field:
    """Is worded only if its sentence names it, in the form that the sentence asks for."""

    __slots__ = ("_name", "_value", "_wording")

    def __init__(self, wording: Wording, name: str, value: object) -> None:
        self._wording, self._name, self._value = wording, name, value

    def __format__(self, forms: str) -> str:
        return self._wording.field(self._name, self._value, forms)


ENGLISH = Wording(NullTranslations(), {}, {})
