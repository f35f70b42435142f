"""Puts messages into a language.

A sentence that the catalogue lacks is English as a whole, with its names, lists and phrases, so no grammar is mixed.
A message that has no words of its own, such as "{count} {zombie:plural}", leaves that choice to each of its parts.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from gettext import GNUTranslations, NullTranslations
from typing import Any

import msgspec

from zombicide._text import english
from zombicide._text.titles import printed_name
from zombicide._util.caching import cached_property

# How the value of a field is worded, by the field's name. Any other, such as a zone or a number, is shown as it is.
_SURVIVORS = {"survivor", "survivors", "receiver", "partner", "other", "named"}
_SEATS = {"player", "players", "victim", "active", "winners", "champions"}
_NAMES = {
    "item", "items", "weapon", "first", "second", "card", "cards", "hands", "reserve", "car", "skill", "skills",
    "zombie", "zombies", "into", "target", "name", "variable", "set_aside",
}  # fmt: skip
_WORDS = {"level", "danger", "color", "tag", "value", "field"}
#: These can be expressions, which get brackets if they are more than a word.
_AMOUNTS = {"count", "xp", "tokens", "rounds", "times"}
#: A mission's own names. Where a card has the same name, the title is kept under this word and the name.
_OWN_NAMES = {"variable": "variable", "name": "action", "set_aside": "pile"}
#: These hold statements of their own, as in "Next: {prompt}", and so stay translated inside an English message.
_STATEMENTS = {"prompt", "question", "cause", "goals", "losses", "loss"}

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
        # A user's catalogue may be in English too, to rename cards.
        language = catalogue.info().get("language", "") if isinstance(catalogue, GNUTranslations) else "en"
        self._is_english = re.split("[-_]", language.lower())[0] == "en"

    def with_titles(self, titles: Mapping[str, str]) -> "Wording":
        return Wording(self._catalogue, self._seats, {**self._titles, **titles})

    @cached_property
    def _english(self) -> "Wording":
        return Wording(NullTranslations(), self._seats, self._titles)

    def say(self, thing: Any) -> str:
        """Words anything that has a ``_message``."""
        said = thing._message()
        fields = said.fields
        if said is not thing and isinstance(thing, msgspec.Struct):
            fields = {**msgspec.structs.asdict(thing), **fields}
        return self._fill(said.text, fields, said.plural)

    def _fill(self, text: str, fields: Mapping[str, Any], plural: str | None = None) -> str:
        if plural is None:
            found = self._catalogue.gettext(text)
        else:
            found = self._catalogue.ngettext(text, plural, 2 if isinstance(fields["count"], str) else fields["count"])
            text, plural = (text, plural) if fields["count"] == 1 else (plural, text)
        # Babel fills the empty forms of a plural with English, which the catalogue's own rule then picks among.
        if found.strip() and found not in (text, plural):
            text, word = found, self.field
        elif self._is_english:
            word = self.field
        elif _has_words(text) and not self._is_same_in_this_language(text):
            word = self._field_in_english
        else:
            word = self._field_in_either_language
        return text.format_map({name: _Field(word, name, value) for name, value in fields.items()})

    def _is_same_in_this_language(self, text: str) -> bool:
        """Whether the translator has kept the English, as German would for "{xp} XP ({level})"."""
        return bool(vars(self._catalogue)["_catalog"].get(text) == text)

    def _entry(self, context: str, text: str) -> str:
        found = self._catalogue.pgettext(context, text)
        return found if found.strip() else text

    def title(self, name: str, form: str = "") -> str:
        """A printed name. The catalogue gives a form of it under the form's name as the context."""
        if name not in self._titles:
            if name.startswith("zombie_") and name[7:].isdecimal():
                return self._inflected(self._fill(ZOMBIE_CARD, {"level": name[7:]}), form)
            if name.startswith("starts_with_"):
                return self._fill(STARTS_WITH, {"item": name.removeprefix("starts_with_")})
        printed = self._titles.get(name) or printed_name(name)
        if form and (inflected := self._entry(form, printed)) != printed:
            return inflected
        return self._inflected(self._entry("name", printed), form)

    def _inflected(self, title: str, form: str) -> str:
        return _ENGLISH_FORMS[form](title) if self._is_english and form in _ENGLISH_FORMS else title

    def field(self, name: str, value: Any, forms: str) -> str:
        """``forms`` is what follows the colon: a form, a way to join, or both with a comma between."""
        form, joint = _form_and_joint(forms)
        parts = self._parts(name, value, form.lower())
        return _capitalized(self._joined(parts, joint), form)

    def _field_in_english(self, name: str, value: Any, forms: str) -> str:
        word = self._field_in_either_language if name in _STATEMENTS else self._english.field
        return word(name, value, forms)

    def _field_in_either_language(self, name: str, value: Any, forms: str) -> str:
        """As `field`, but a part that is not translated keeps its English grammar, and its English joints."""
        form, joint = _form_and_joint(forms)
        own, plain = self._parts(name, value, form.lower()), self._english._parts(name, value, "")
        is_english = [one == other for one, other in zip(own, plain, strict=True)]
        inflected = self._english._parts(name, value, form.lower()) if form else plain
        parts = [inflected[place] if is_english[place] else part for place, part in enumerate(own)]
        return _capitalized(self._joined(parts, joint, is_english), form)

    def _parts(self, name: str, value: Any, form: str) -> list[str]:
        if isinstance(value, Mapping):
            return [self._copies(name, each, count) for each, count in value.items()]
        return [self._value(name, each, form) for each in (value if isinstance(value, tuple | list) else [value])]

    def _copies(self, field: str, name: str, count: int | str) -> str:
        title = self._value(field, name, "")
        return title if count == 1 else self._fill(COPIES, {"name": title, "count": count})

    def _value(self, name: str, value: Any, form: str) -> str:
        if hasattr(value, "_message"):
            return self.say(value)
        if name in _SEATS:
            return self._seats.get(value) or self._fill(SEAT, {"number": value})
        if not isinstance(value, str) or not value:
            return str(value)
        if name in _AMOUNTS:
            return f"({value})" if " " in value else value
        if name in _OWN_NAMES and (key := f"{_OWN_NAMES[name]} {value}") in self._titles:
            return self.title(key)
        if name in _NAMES:
            return self.title(value, form)
        if name in _SURVIVORS:
            return self._entry("survivor", english.titled(value))
        if name in _WORDS:
            return self._entry("word", english.display_name(value))
        if name == "text":
            text = self._entry("text", value)
            return text.rstrip(".\u3002") if form == "clause" else text
        return value

    def _joined(self, parts: Sequence[str], joint: str, is_english: Sequence[bool] = ()) -> str:
        if joint == "lines":
            return "\n".join(parts)
        text, *rest = parts or [self._fill(NOTHING, {})]
        for place, part in enumerate(rest, 1):
            between = JOINTS.get(joint, COMMA) if place == len(rest) or joint == "sentences" else COMMA
            if not (is_english and is_english[place - 1] and is_english[place]):
                between = self._entry("clauses" if joint == "clauses" else "list", between)
            text = between.format(before=text, after=part)
        return text


@lru_cache(maxsize=1024)
def _has_words(text: str) -> bool:
    """Whether a message has words outside its fields. A single letter, as in "x2", does not count."""
    return bool(re.search("[A-Za-z]{2}", re.sub(r"\{.*?\}", " ", text)))


@lru_cache(maxsize=64)
def _form_and_joint(forms: str) -> tuple[str, str]:
    asked = forms.split(",")
    form = next((each for each in asked if each not in (*JOINTS, "clauses", "lines")), "")
    return form, next((each for each in asked if each != form), "")


def _capitalized(text: str, form: str) -> str:
    return text[:1].upper() + text[1:] if form.istitle() else text


class _Field:
    """A field that is worded lazily: only if the sentence names it, and in the form that it asks for."""

    __slots__ = ("_name", "_value", "_word")

    def __init__(self, word: Callable[[str, Any, str], str], name: str, value: object) -> None:
        self._word, self._name, self._value = word, name, value

    def __format__(self, forms: str) -> str:
        return self._word(self._name, self._value, forms)


ENGLISH = Wording(NullTranslations(), {}, {})
