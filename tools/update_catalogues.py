"""Gathers all that can be translated into zombicide.pot, merges it into each shipped .po file, and compiles those."""

import io
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import get_args

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_dir

import zombicide as z
from zombicide import _catalogues, eaten
from zombicide._engine import registry
from zombicide._text import wording
from zombicide._text.english import display_name, titled
from zombicide._text.titles import printed_name
from zombicide.content import LEVELS
from zombicide.content.editions import core_box
from zombicide.content.glossary import glossary
from zombicide.missions.effects import Choose, Lose, Pick, Tell, Win
from zombicide.missions.scenario import effects

LOCALE = Path(_catalogues.LOCALE)
TEMPLATE = LOCALE / "zombicide.pot"
COLORS = ("blue", "green", "red", "white", "yellow", "orange", "purple", "pink", "black")
HEADER = "# The words of zombicide. The manual's page on words explains the fields and the contexts."
DATE = datetime(2026, 1, 1, tzinfo=UTC)  # A fixed one, so that the files change only when the words do.


def missions() -> Iterator[z.Mission]:
    return map(z.Mission.load, z.mission_names())


def names() -> Iterator[str]:
    yield from map(printed_name, ("car", "police", "pimpmobile", "muscle"))
    glossaries = [game.glossary(None) for game in map(registry.by_name, registry.names())]
    for entries in [*glossaries, glossary(core_box(2)), *(glossary(mission.content) for mission in missions())]:
        for name, entry in entries.items():
            if not name.startswith(("starts_with_", "zombie_")):
                yield entry.title or printed_name(name)
    yield from (printed_name(each.name) for mission in missions() for each in mission.cars)
    yield from (printed_name(each.name) for mission in missions() for each in mission.actions)
    yield from (each.title for mission in missions() for each in mission.variables.values() if each.title)
    choices = [effect for mission in missions() for effect in effects(mission) if isinstance(effect, Choose)]
    yield from (printed_name(option.name) for choice in choices for option in choice.options)
    yield from (printed_name(pile) for mission in missions() for pile in mission.piles)


def survivors() -> Iterator[str]:
    """The missions' own, who go by their trades. Those of the box keep their names."""
    standard = z.content.packs.all_boxes().survivors
    yield from (titled(name) for mission in missions() for name in mission.content.survivors if name not in standard)


def words() -> Iterator[str]:
    yield from (*LEVELS, *COLORS, "fight", "flee", "draw", "scavenge")
    yield from (tag for card in eaten.Cards.standard().swag.values() for tag in card.tags)
    yield from (field for action in get_args(z.AnyAction | eaten.AnyAction) for field in action.__struct_fields__)
    yield "action"


def texts() -> Iterator[str]:
    for mission in missions():
        yield from (mission.name, mission.briefing, mission.source)
        yield from (effect.text for effect in effects(mission) if isinstance(effect, Tell | Win | Lose | Choose | Pick))
        rules = (*mission.actions, *mission.restrictions, *mission.triggers, *mission.goals, *mission.losses)
        yield from (getattr(each, "text", "") for each in rules)
    for content in [z.content.packs.all_boxes(), *(mission.content for mission in missions())]:
        for table in content.items, content.skills, content.zombies:
            yield from (entry.text for entry in table.values())
    yield from (card.text for card in eaten.Cards.standard().swag.values())


def gather() -> Catalog:
    template = Catalog(
        project="zombicide", version=z.__version__, header_comment=HEADER, creation_date=DATE, fuzzy=False
    )
    keywords = {"message": (1,), "plural_message": (1, 2)}
    # Babel's own filter would skip the folders whose names begin with an underscore.
    for file, _, text, _, _ in extract_from_dir(LOCALE.parent, keywords=keywords, directory_filter=lambda _: True):
        template.add(text, locations=[(file, None)])  # type: ignore[list-item,unused-ignore]
    for text in wording.NOTHING, wording.SEAT, wording.COPIES, wording.ZOMBIE_CARD, wording.STARTS_WITH:
        template.add(text)
    others = {
        "list": wording.JOINTS.values(),
        "clauses": [wording.COMMA],
        "name": names(),
        "survivor": survivors(),
        "word": map(display_name, words()),
        "text": filter(None, texts()),
    }
    for context, entries in others.items():
        for text in entries:
            template.add(text, context=context)
    return template


def as_text(catalogue: Catalog) -> bytes:
    for message in catalogue:
        message.flags &= {"fuzzy"}  # With Babel's flags of format, tools would refuse a change of a field's form.
    pofile.write_po(text := io.BytesIO(), catalogue, width=120, ignore_obsolete=True, include_lineno=False)
    return text.getvalue()


def compiled(catalogue: Catalog) -> bytes:
    mofile.write_mo(data := io.BytesIO(), catalogue)
    return data.getvalue()


def in_english(template: Catalog) -> Catalog:
    catalogue = Catalog("en", project="zombicide", creation_date=DATE, revision_date=DATE, fuzzy=False)
    for message in template:
        if message.id:
            catalogue.add(message.id, message.id, context=message.context)
    return catalogue


def read(path: Path) -> Catalog:
    return pofile.read_po(io.BytesIO(path.read_bytes()), abort_invalid=True)


def main() -> None:
    template = gather()
    TEMPLATE.write_bytes(as_text(template))
    Path(_catalogues.ENGLISH_CATALOGUE).write_bytes(compiled(in_english(template)))
    for path in LOCALE.glob("*/LC_MESSAGES/zombicide.po"):
        catalogue = read(path)
        catalogue.update(template, no_fuzzy_matching=True)
        path.write_bytes(as_text(catalogue))
        path.with_suffix(".mo").write_bytes(compiled(catalogue))
        if missing := [message.id for message in catalogue if not all(message.string or [""])]:
            print(f"{path}: {len(missing)} messages are not translated, such as {missing[0]!r}")


if __name__ == "__main__":
    main()
