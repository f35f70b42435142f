"""Puts a picture's messages into the caller's language."""

import os

from zombicide._engine.records import Action
from zombicide._text.messages import Glossary, Message, Worded
from zombicide._text.wording import ENGLISH
from zombicide._words import Words

Language = str | os.PathLike[str] | Words


class Translator:
    """Like ``Words``, but it knows the titles of a mission that is not being played, and gives single lines."""

    def __init__(self, language: Language, glossary: Glossary) -> None:
        given = (language if isinstance(language, Words) else Words(language))._wording
        self._wording = given.with_titles({name: entry.title for name, entry in glossary.items() if entry.title})

    def say(self, thing: Message | Worded) -> str:
        return " ".join(self._wording.say(thing).split())

    def field(self, name: str, value: object) -> str:
        """A value on its own, as a message would word it in a field of this name."""
        return self.say(Message(f"{{{name}}}", {name: value}))


def meaning_of(action: Action, said: str) -> str:
    """The action's words if its notation needs them, being obscure or in another language. Otherwise empty."""
    is_obscure = str(action) == action.kind and action.kind not in said.lower()
    return said if is_obscure or said != ENGLISH.say(action) else ""
