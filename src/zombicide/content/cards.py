"""Equipment cards, survivor cards and zombie cards."""

import re
from typing import Annotated, Literal, get_args

from msgspec import Meta

from zombicide._files import Name, Table, named
from zombicide._support.codes import Numbering
from zombicide._support.names import fold
from zombicide.content.limits import MAX_COPIES, MAX_ITEMS
from zombicide.errors import ZombicideError

Zombie = Literal["walker", "runner", "fatty", "abomination"]

#: The types of zombie.
ZOMBIES: tuple[str, ...] = get_args(Zombie)
#: The danger levels, lowest first.
LEVELS: tuple[str, ...] = ("blue", "yellow", "orange", "red")
#: Every skill but ``starts_with_ITEM``, which exists for each item.
SKILLS: tuple[str, ...] = (
    "extra_action",
    "free_move",
    "free_search",
    "free_combat",
    "free_melee",
    "free_ranged",
    "extra_die_melee",
    "extra_die_ranged",
    "extra_die_combat",
    "roll_bonus_melee",
    "roll_bonus_ranged",
    "roll_bonus_combat",
    "extra_damage_melee",
    "extra_damage_ranged",
    "extra_range",
    "two_zones_per_move",
    "extra_zone_per_move",
    "slippery",
    "reroll_per_turn",
    "lucky",
    "ambidextrous",
    "gunslinger",
    "swordmaster",
    "trick_shot",
    "sniper",
    "tough",
    "medic",
    "born_leader",
    "destiny",
    "matching_set",
    "hoard",
    "hold_your_nose",
    "is_that_all_youve_got",
    "lock_it_down",
    "loud",
    "ninja",
    "two_cocktails",
)
#: The first skills. Their copies add up, and the core counts a turn's actions by them.
COUNTED_SKILLS = 6
#: Those of Season 1. Every setup has ids and columns for them, but for a later skill only if it uses that.
USUAL_SKILLS = 37
SKILL_NAMES = Numbering(
    [*SKILLS[:COUNTED_SKILLS], *sorted(SKILLS[COUNTED_SKILLS:USUAL_SKILLS]), *SKILLS[USUAL_SKILLS:]]
)
#: What the cards print, where that differs from the skill's name in more than case, spaces and punctuation.
PRINTED_SKILLS = {
    "extra_action": "+1 Action",
    "free_move": "+1 free Move Action",
    "free_search": "+1 free Search Action",
    "free_combat": "+1 free Combat Action",
    "free_melee": "+1 free Melee Action",
    "free_ranged": "+1 free Ranged Action",
    "extra_die_melee": "+1 die: Melee",
    "extra_die_ranged": "+1 die: Ranged",
    "extra_die_combat": "+1 die: Combat",
    "roll_bonus_melee": "+1 to dice roll: Melee",
    "roll_bonus_ranged": "+1 to dice roll: Ranged",
    "roll_bonus_combat": "+1 to dice roll: Combat",
    "extra_damage_melee": "+1 Damage: Melee",
    "extra_damage_ranged": "+1 Damage: Ranged",
    "extra_range": "+1 max Range",
    "two_zones_per_move": "2 Zones per Move Action",
    "extra_zone_per_move": "+1 Zone per Move",
    "reroll_per_turn": "1 re-roll per turn",
    "two_cocktails": "2 cocktails are better than 1",
}
STARTS_WITH = "starts_with_"
SYNONYMS = {
    "walkers": "walker",
    "runners": "runner",
    "fatties": "fatty",
    "abominations": "abomination",
    "colour": "color",
}

Figures = Annotated[int, Meta(ge=0, le=250)]
Abominations = Annotated[int, Meta(ge=0, le=1)]
Copies = Annotated[int, Meta(ge=0, le=MAX_COPIES)]
Range = Annotated[int, Meta(ge=0, le=250)]
#: An item that a survivor can own: neither a wound nor an ambush.
Equipment = Annotated[str, named("equipment")]
Skill = Annotated[str, named("skill")]
Skills = Annotated[tuple[Skill, ...], Meta(max_length=8)]


def _skill_key(text: str) -> str:
    # The plus sign stays, so that "-1 Action" is no skill.
    return re.sub("[_:!?.]", "", fold(text))


_SKILLS_BY_KEY = {_skill_key(text): skill for skill in SKILLS for text in (skill, PRINTED_SKILLS.get(skill, skill))}


def find_skill(text: str) -> str | None:
    """The one of ``SKILLS`` that is named, or written as the cards print it."""
    return _SKILLS_BY_KEY.get(_skill_key(text)) if len(text) <= 200 else None


def adds_up(skill: str) -> bool:
    """Whether a second copy of the skill does anything."""
    return skill in SKILLS[:COUNTED_SKILLS] or skill.startswith(STARTS_WITH)


class Attack(Table, frozen=True, kw_only=True):
    """One way in which a weapon attacks."""

    #: At least 1, unless ``kills_all``.
    dice: Annotated[int, Meta(ge=0, le=30)] = 0
    #: The lowest face that hits.
    accuracy: Annotated[int, Meta(ge=2, le=6)] = 4
    damage: Annotated[int, Meta(ge=1, le=9)] = 1
    loud: bool = False
    #: The nearest and the farthest zone; ``(0, 0)`` in melee.
    range: tuple[Range, Range] = (0, 0)
    #: Empty after each shot.
    reloads: bool = False
    #: The player deals the hits, as with a sniper rifle.
    picks_targets: bool = False
    #: Spent to kill every figure in the zone with no roll, as a Molotov is.
    kills_all: bool = False

    def __post_init__(self) -> None:
        if self.range[0] > self.range[1]:
            raise ZombicideError(f"range must give the nearest zone first, as in {sorted(self.range)}")
        if not self.kills_all and not self.dice:
            raise ZombicideError("an attack needs dice, 1 or more")
        if self.kills_all and (
            self.dice or self.reloads or self.picks_targets or (self.accuracy, self.damage) != (4, 1)
        ):
            raise ZombicideError("kills_all makes no roll: leave out dice, accuracy, damage, reloads and picks_targets")


class Item(Table, frozen=True, kw_only=True):
    """A kind of equipment card."""

    #: Copies in the search deck.
    deck: Copies = 0
    melee: Attack | None = None
    ranged: Attack | None = None
    #: Whether it has the dual mark.
    dual: bool = False
    opens_doors: Literal["quiet", "loud"] | None = None
    #: Can be discarded to cancel a wound.
    blocks_wound: bool = False
    #: More cards in each search.
    extra_draws: Annotated[int, Meta(ge=0, le=2)] = 0
    #: The ranged weapons that this ammunition gives a re-roll.
    rerolls: Annotated[tuple[Name, ...], Meta(max_length=MAX_ITEMS)] = ()
    #: Drawing it places a Walker, as Aaahh!! does. Nobody can carry it.
    ambush: bool = False
    #: The two items that combine into this one.
    made_of: Annotated[tuple[Name, ...], Meta(max_length=2)] = ()
    #: The parts stay in it until it is discarded, instead of being discarded on combining.
    keeps_parts: bool = False
    #: Whether it goes to the discards, and so comes back in a new deck.
    joins_discards: bool = True
    #: One copy lies in the pimpmobiles.
    pimpmobile: bool = False

    def __post_init__(self) -> None:
        melee = self.melee
        if melee and (melee.range != (0, 0) or melee.reloads or melee.picks_targets or melee.kills_all):
            raise ZombicideError("range, reloads, picks_targets and kills_all belong to a ranged attack, not to melee")
        if self.dual and not (melee or self.ranged):
            raise ZombicideError("only a weapon can be dual: give it a melee or a ranged attack")
        if self.made_of and len(set(self.made_of)) != 2:
            raise ZombicideError("made_of needs two different items")
        if self.keeps_parts and not self.made_of:
            raise ZombicideError("keeps_parts needs made_of")
        if self.ambush:
            plain = Item(deck=self.deck)
            if traits := [n for n in self.__struct_fields__ if n != "ambush" and getattr(self, n) != getattr(plain, n)]:
                raise ZombicideError(f"nobody can carry an ambush card, so it cannot have {', '.join(traits)}")


class SurvivorCard(Table, frozen=True, kw_only=True):
    """A survivor's skill tree: all of blue, then yellow, then one of orange and one of red."""

    blue: Skills = ()
    yellow: Skill = "extra_action"
    orange: Skills = ()
    red: Skills = ()

    def __post_init__(self) -> None:
        if any(skill.startswith(STARTS_WITH) for skill in (self.yellow, *self.orange, *self.red)):
            raise ZombicideError("a starts_with skill works only at blue")
        if any(len(set(choices)) < len(choices) for choices in (self.orange, self.red)):
            raise ZombicideError("a level offers the same skill twice")


class ZombieLine(Table, frozen=True, kw_only=True):
    """What a zombie card does at one danger level: it places figures, or activates a type again."""

    walker: Figures = 0
    runner: Figures = 0
    #: Each brings its two Walkers besides.
    fatty: Figures = 0
    abomination: Abominations = 0
    activate: Zombie | None = None

    def __post_init__(self) -> None:
        if self.activate and (self.walker or self.runner or self.fatty or self.abomination):
            raise ZombicideError("a line either places figures or activates a type, not both")


class ZombieCard(Table, frozen=True, kw_only=True):
    """A zombie card, with a line for each danger level."""

    blue: ZombieLine = ZombieLine()
    yellow: ZombieLine = ZombieLine()
    orange: ZombieLine = ZombieLine()
    red: ZombieLine = ZombieLine()
    #: The figures come out of the manholes on the survivors' tiles.
    manhole: bool = False

    def __post_init__(self) -> None:
        if self.blue.activate:
            raise ZombicideError("an extra activation does nothing at blue: leave that line out")
        if self.manhole and (self.yellow.activate or self.orange.activate or self.red.activate):
            raise ZombicideError("a manhole card places figures, and cannot activate a type")
