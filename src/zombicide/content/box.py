"""The standard content, and how a mission's own joins it."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

from zombicide._files import FrozenDict, Name, Problems, Table, parse, read_bytes
from zombicide._text.english import display_name
from zombicide._util.names import Names, fold, unknown
from zombicide.content.cards import LEVELS, Item, SurvivorCard, ZombieCard, ZombieLine
from zombicide.content.limits import MAX_ITEMS, MAX_OWN_SKILLS, MAX_ZOMBIE_CARDS, MAX_ZOMBIE_TYPES
from zombicide.content.skills import LATER_SKILLS, SKILLS, STARTS_WITH, OwnSkill, find_skill, parts_of
from zombicide.content.tiles import Label, Tile, tile_faults
from zombicide.content.zombies import ZombieType, plurals, type_faults
from zombicide.errors import ZombicideError

T = TypeVar("T", bound=Table)
CardNumber = Annotated[int, Meta(ge=1, le=9999)]

_LIMITS = {
    "items": MAX_ITEMS,
    "survivors": 64,
    "zombie_cards": MAX_ZOMBIE_CARDS,
    "tiles": 64,
    "zombies": MAX_ZOMBIE_TYPES,
    "skills": MAX_OWN_SKILLS,
}


class Content(Table, frozen=True, kw_only=True):
    """Cards, tiles, types of zombie and skills, by name."""

    items: Annotated[Mapping[Name, Item], Meta(max_length=_LIMITS["items"])] = FrozenDict()
    #: In roster order.
    survivors: Annotated[Mapping[Name, SurvivorCard], Meta(max_length=_LIMITS["survivors"])] = FrozenDict()
    zombie_cards: Annotated[Mapping[CardNumber, ZombieCard], Meta(max_length=_LIMITS["zombie_cards"])] = FrozenDict()
    tiles: Annotated[Mapping[Label, Tile], Meta(max_length=_LIMITS["tiles"])] = FrozenDict()
    zombies: Annotated[Mapping[Name, ZombieType], Meta(max_length=_LIMITS["zombies"])] = FrozenDict()
    #: Those beyond ``SKILLS``.
    skills: Annotated[Mapping[Name, OwnSkill], Meta(max_length=_LIMITS["skills"])] = FrozenDict()

    def __repr__(self) -> str:
        counts = (f"{len(getattr(self, sort))} {display_name(sort)}" for sort in _LIMITS if getattr(self, sort))
        return f"<Content: {', '.join(counts)}>"


def _content(tables: Mapping[str, Mapping[Any, Any]]) -> Content:
    frozen: dict[str, Any] = {sort: FrozenDict(table) for sort, table in tables.items()}
    return Content(**frozen)


def read_box(*path: str) -> Content:
    """One of those in ``data``. They are trusted, so nothing is spelt or checked."""
    folder = os.path.join(os.path.dirname(__file__), "data", *path)
    tables = {sort: parse(read_bytes(f"{folder}/{sort}.toml", sort), sort) for sort in _LIMITS if sort != "skills"}
    for card in tables["zombie_cards"].values():  # msgspec cannot gather a line's counts, and Reader is slower.
        card.update({level: ZombieLine(**card[level]) for level in LEVELS if level in card})
    box = msgspec.convert(tables, Content, str_keys=True)
    tiles = {name: msgspec.structs.replace(tile, rooms=FrozenDict(tile.rooms)) for name, tile in box.tiles.items()}
    return _content(msgspec.structs.asdict(box) | {"tiles": tiles})


#: The cards and tiles of Season 1.
STANDARD = read_box()


def combined(*boxes: Content) -> Content:
    """A later definition replaces an earlier one."""
    return _content({sort: {k: v for box in boxes for k, v in getattr(box, sort).items()} for sort in _LIMITS})


def merge(
    base: Content, sources: Mapping[str, tuple[str, Content]], problems: Problems, sound: bool
) -> tuple[Content, Content]:
    """The custom content of all files as one, and the whole box: the ``base`` with it added.

    ``sources`` gives, for each file's name, the prefix of its keys and what it defines. Unless they were
    all ``sound``, some definitions are missing, and references between them go unchecked.
    """
    custom: dict[str, dict[Any, Any]] = {sort: {} for sort in _LIMITS}
    origins: dict[tuple[str, Any], tuple[str, str]] = {}
    for source, (prefix, content) in sources.items():
        for sort in _LIMITS:
            spellings = {fold(str(name)): name for name in (*getattr(base, sort), *custom[sort])}
            for written, definition in getattr(content, sort).items():
                name, key = spellings.setdefault(fold(str(written)), written), f"{prefix}{sort}.{written}"
                if name in custom[sort]:
                    problems.add(key, f"'{name}' is already defined in {origins[sort, name][0]}", source)
                custom[sort][name], origins[sort, name] = definition, (source, key)
    # Only the roster has an order of its own. The rest is sorted, so that the order of keys changes no action id.
    custom = {sort: table if sort == "survivors" else dict(sorted(table.items())) for sort, table in custom.items()}
    whole = combined(base, _content(custom))
    for sort, limit in _LIMITS.items():
        if (count := len(getattr(whole, sort))) > limit:
            problems.add(
                f"content.{sort}",
                f"{count} with the standard ones and those of packs are too many; the limit is {limit}",
            )
    if origins and sound:
        # Skills are spelt only now, since "Starts with a Saw" may name an item of another file.
        skill, faults = name_sorts(whole)["skill"], []
        for sort in "survivors", "items", "skills":
            for name, definition in custom[sort].items():
                custom[sort][name], causes = _spell_skills(definition, skill)
                faults += [(sort, name, cause) for cause in causes]
        whole = combined(base, _content(custom))
        faults += _faults(whole, base)
        for sort, name, cause in faults:
            source, key = origins.get((sort, name), (problems.source, f"content.{sort}.{name}"))
            problems.add(key, cause, source)
    return _content(custom), whole


def _spell_skills(card: T, skill: Callable[[str], str]) -> tuple[T, list[str]]:
    """The definition with each skill under its own name, and all that is wrong with it."""
    causes: dict[str, str] = {}

    def spell_skill(text: str) -> str:
        try:
            return skill(text)
        except ZombicideError as error:
            causes[text] = str(error)
            return text

    fields = msgspec.structs.asdict(card)
    for key in fields.keys() & ("blue", "yellow", "orange", "red", "gives", "like"):
        fields[key] = spell_skill(fields[key]) if key == "yellow" else tuple(map(spell_skill, fields[key]))
    if any(each.startswith(STARTS_WITH) for each in (*fields.get("gives", ()), *fields.get("like", ()))):
        causes[STARTS_WITH] = "a starts_with skill works only at blue, on a survivor's own card"
    try:
        return (card, sorted(causes.values())) if causes else (type(card)(**fields), [])
    except ZombicideError as error:
        return card, [str(error)]


def name_sorts(content: Content) -> dict[str, Callable[[str], str]]:
    """How a mission's references to this content are spelt, by the sort of name."""
    item = Names("item", content.items)

    def card(text: str) -> str:
        if (name := item(text)) == "wounded":
            raise ZombicideError("wounded is no equipment: only a survivor's hands or reserve can hold it")
        return name

    def carried(text: str) -> str:
        if content.items[name := item(text)].ambush:
            raise ZombicideError(f"{name} is an ambush card, which nobody can carry")
        return name

    def equipment(text: str) -> str:
        return carried(card(text))

    def skill(text: str) -> str:
        if (key := fold(text[:200])) in content.skills:
            return key
        if name := find_skill(text):
            return name
        if not key.startswith(STARTS_WITH):
            raise ZombicideError(unknown("skill", text, (*content.skills, *SKILLS, f"{STARTS_WITH}ITEM")))
        name = key.removeprefix(STARTS_WITH)
        # An item's own name may begin like an article: "A-Bomb".
        if name.rstrip("!?") not in content.items:
            name = re.sub("^(a|an|the)_", "", name)
        return STARTS_WITH + equipment(name)

    survivor = Names("survivor", content.survivors)
    return {"card": card, "carried": carried, "equipment": equipment, "skill": skill, "survivor": survivor}


def misread_survivor(name: str, content: Content) -> str | None:
    """Why the notation could not tell this survivor from a zombie, if it could not."""
    if name in content.zombies or name in plurals(tuple(content.zombies)):
        return f"a survivor cannot be named '{name}': the notation 'hit {name}' would mean a zombie"
    return None


def _faults(content: Content, base: Content) -> Iterator[tuple[str, Any, str]]:
    for name in content.items:
        yield from (("items", name, cause) for cause in _item_faults(name, content, base))
    for name in content.survivors:
        if cause := misread_survivor(name, content):
            yield "survivors", name, cause
    yield from (("zombies", name, cause) for name, cause in type_faults(content.zombies))
    for number, card in content.zombie_cards.items():
        yield from (("zombie_cards", number, cause) for cause in _rush_faults(card, content.zombies))
    for name in content.skills:
        if find_skill(name) not in (None, *LATER_SKILLS) or name.startswith(STARTS_WITH):
            yield "skills", name, "the rules already have a skill of this name; choose another"
        try:
            parts_of([name], content.skills)
        except ZombicideError as error:
            yield "skills", name, str(error)
    for name, tile in content.tiles.items():
        if ":" in fold(name) or "." in fold(name):
            yield "tiles", name, "a tile's name cannot hold ':' or '.', which mark its turn and its rooms"
        if tile is not base.tiles.get(name):
            yield from (("tiles", name, cause) for cause in tile_faults(tile))


def _rush_faults(card: ZombieCard, types: Mapping[str, ZombieType]) -> Iterator[str]:
    for level in LEVELS if card.rush else ():
        line: ZombieLine = getattr(card, level)
        if line.activate or len(line.counts) > 1:
            yield f"each line of a rush card places one type and does nothing else, but {level} does not"
        elif slow := [name for name in line.counts if (types[name].actions, types[name].speed) != (1, 1)]:
            yield f"only a type with 1 action and speed 1 can rush, but {level} places {slow[0]}"


def _item_faults(name: str, content: Content, base: Content) -> Iterator[str]:
    items, standard = content.items, base.items.get(name)
    item = items[name]
    if name == "both":
        yield "an item cannot be named 'both': the notation 'melee both' means the two held weapons"
    if name == "wounded" and item != standard:
        yield "the Wounded card cannot be redefined"
    if name == "pan" and item.ambush:
        yield "pans are dealt at the start, so a pan cannot be an ambush card"
    for other in (*item.made_of, *item.rerolls):
        if other not in items:
            yield unknown("item", other, items)
        elif other in item.made_of and (other == "wounded" or items[other].ambush or items[other].made_of):
            yield f"it cannot be made of {other}: a part is ordinary equipment, not itself made of others"
        elif other in item.rerolls and item is not standard and not items[other].ranged:
            yield f"rerolls lists {other}, which has no ranged attack"
