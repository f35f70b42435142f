"""Skills: those that the rules know, and a mission's own."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated

from msgspec import Meta

from zombicide._engine.codes import Numbering
from zombicide._files import Line, Table, Title, named
from zombicide._text.titles import printed_name
from zombicide._util.names import fold
from zombicide.content import limits
from zombicide.errors import ZombicideError

#: Every skill but ``starts_with_ITEM``, which exists for each item. The core has room for 128.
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
    "toxic_immunity",
    "break_in",
    "point_blank",
    "shove",
    "low_profile",
    "reaper_melee",
    "reaper_ranged",
    "reaper_combat",
    "scavenger",
    "free_reload",
    "super_strength",
    "extra_damage_combat",
    "sprint",
    "charge",
    "jump",
    "search_again",
    "six_adds_die_melee",
    "six_adds_die_ranged",
    "six_adds_die_combat",
    "regeneration",
    "search_2_cards",
    "steady_hand",
)
#: A mission's own skill may have the name of one of these, and then hides it. Files are older than they are.
LATER_SKILLS = SKILLS[SKILLS.index("sprint") :]
#: The first skills. Their copies add up, and the core counts a turn's actions by them.
COUNTED_SKILLS = 6
SKILL_NAMES = Numbering(SKILLS)
STARTS_WITH = "starts_with_"
_MOST_PARTS = 32

Skill = Annotated[str, named("skill")]
Skills = Annotated[tuple[Skill, ...], Meta(max_length=limits.MAX_CHOICES)]


class OwnSkill(Table, frozen=True, kw_only=True):
    """A skill made of others. With no ``like`` it is only a label, for the players to apply at the table."""

    like: Skills = ()
    #: What its card says.
    text: Line = ""
    #: Its printed name, if that is more than its name with capitals.
    title: Title = ""


def _skill_key(text: str) -> str:
    # The plus sign stays, so that "-1 Action" is no skill.
    return re.sub("[_:!?.]", "", fold(text))


_SKILLS_BY_KEY = {_skill_key(text): skill for skill in SKILLS for text in (skill, printed_name(skill))}


def find_skill(text: str) -> str | None:
    """The one of ``SKILLS`` that is named, or written as the cards print it."""
    return _SKILLS_BY_KEY.get(_skill_key(text)) if len(text) <= 200 else None


def adds_up(skill: str) -> bool:
    """Whether a second copy of the skill does anything."""
    return skill in SKILLS[:COUNTED_SKILLS] or skill.startswith(STARTS_WITH)


def parts_of(skills: Iterable[str], own: Mapping[str, OwnSkill]) -> list[str]:
    """The skills with each of a mission's own replaced by those that it is made of."""
    parts = []
    for skill in skills:
        found = [skill]
        for each in found:
            found += own[each].like if each in own else ()
            if skill in found[1:]:
                raise ZombicideError(f"{skill} is made of itself")
            if len(found) > _MOST_PARTS:
                raise ZombicideError(f"{skill} is made of too many skills, or of a loop; the limit is {_MOST_PARTS}")
        parts += [each for each in found if each not in own]
    return parts
