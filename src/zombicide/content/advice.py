"""Warnings about cards: what is legal, but does less than its author most likely meant."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping

from zombicide._text.english import joined
from zombicide.content.box import STANDARD, Content
from zombicide.content.cards import Item, SurvivorCard
from zombicide.content.skills import adds_up
from zombicide.content.zombies import ZombieType

_REPLACES = "a new definition replaces the whole of the standard one"
#: The keys that give an item a use besides attacking.
_USES = ("opens_doors", "blocks_wound", "extra_draws", "rerolls", "ambush", "gives", "food_xp", "lights")


def card_warnings(
    content: Content,
    base: Content = STANDARD,
    in_game: Container[str] = (),
    own_deck: Mapping[str, int] | None = None,
    dice_add_up: bool = False,
) -> Iterator[str]:
    """Each warning, as ``key: cause``. A mission gives its packs' content, the items in its game,
    and the deck if it lists one."""
    for name, item in content.items.items():
        is_removed = item == Item() and name not in in_game  # by "deck = 0"
        if (
            name in base.items
            and not is_removed
            and (lost := [*_lost_abilities(name, base.items[name], item, own_deck)])
        ):
            yield f"content.items.{name}: it has {joined(lost, 'and')} now, since {_REPLACES}"
    for name, zombie in content.zombies.items():
        if name in base.zombies and (lost := _keys_reset_to_default(base.zombies[name], zombie)):
            yield f"content.zombies.{name}: it has a Walker's {joined(lost, 'and')} now, since {_REPLACES}"
    for name, card in content.survivors.items():
        key = f"content.survivors.{name}"
        if name in base.survivors and not card.blue:
            levels = [level for level in ("blue", "orange", "red") if not getattr(card, level)]
            yield f"{key}: {name} has no skill at {joined(levels, 'or')} now, since {_REPLACES}"
        if card != base.survivors.get(name):
            yield from (f"{key}: {cause}" for cause in _repeats_on_card(card, dice_add_up))


def _keys_reset_to_default(standard: ZombieType, zombie: ZombieType) -> list[str]:
    usual = ZombieType()
    return [
        key for key in usual.__struct_fields__ if getattr(standard, key) != getattr(zombie, key) == getattr(usual, key)
    ]


def _lost_abilities(name: str, standard: Item, item: Item, own_deck: Mapping[str, int] | None) -> Iterator[str]:
    """What the standard item can do and its redefinition cannot. Changed numbers are assumed to be intended."""
    had, has = ({kind for kind in ("melee", "ranged") if getattr(each, kind)} for each in (standard, item))
    if has < had:
        yield f"no {joined(sorted(had - has), 'or')} attack"
    if standard.ranged and item.ranged and item.ranged.range == (0, 0):
        yield "no range beyond its own zone"
    yield from (f"no {use}" for use in _USES if getattr(standard, use) and not getattr(item, use))
    if standard.dual and not item.dual and has:
        yield "no dual mark"
    copies = item.deck if own_deck is None else own_deck.get(name, 0)
    if not (copies or item.made_of or item.pimpmobile or item.epic):
        if standard.deck and own_deck is None:
            yield "no copy in the deck"
        yield from (f"no {key}" for key in ("made_of", "pimpmobile", "epic") if getattr(standard, key))


def _repeats_on_card(card: SurvivorCard, dice_add_up: bool) -> Iterator[str]:
    levels = {"blue": card.blue, "yellow": (card.yellow,), "orange": card.orange, "red": card.red}
    for skill in useless_repeats((skill for skills in levels.values() for skill in skills), dice_add_up):
        places = [level for level, skills in levels.items() if skill in skills]
        yield f"{skill} is repeated (at {joined(places, 'and')}), but a second copy does nothing"


def useless_repeats(skills: Iterable[str], dice_add_up: bool) -> list[str]:
    """The skills that come more than once and do not add up."""
    return [skill for skill, count in Counter(skills).items() if count > 1 and is_single(skill, dice_add_up)]


def is_single(skill: str, dice_add_up: bool) -> bool:
    """Whether a second copy of the skill does nothing."""
    return not (adds_up(skill) or (dice_add_up and skill.startswith("extra_die_")))
