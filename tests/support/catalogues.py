"""Catalogues as ``pybabel init`` and ``pybabel compile`` make them."""

from functools import cache
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

from zombicide._catalogues import LOCALE


@cache
def template():
    with Path(LOCALE, "zombicide.pot").open("rb") as file:
        return [message for message in pofile.read_po(file) if message.id]


def compiled(folder, language, messages=(), **contexts):
    """The path of the whole template, translated in part. A plural goes by its singular, and has a tuple of forms."""
    catalogue = Catalog(language, fuzzy=False)
    for message in template():
        if message.pluralizable:
            catalogue.add(message.id, ("",) * catalogue.num_plurals)
    for context, entries in {None: dict(messages), **contexts}.items():
        for english, translated in entries.items():
            (catalogue.get(english, context) or catalogue.add(english, context=context)).string = translated
    path = Path(folder, f"{language}.mo")
    with path.open("wb") as file:
        mofile.write_mo(file, catalogue)
    return path
