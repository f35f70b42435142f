# cython: language_level=3, cdivision=True
"""A mission's cards, skills and types of zombie, as they are compiled."""

from libc.stdint cimport uint8_t, uint16_t

from zcore.board.model.codes cimport MAX_ZOMBIE_CARDS, MAX_ZOMBIE_TYPES
from zcore.board.model.skills cimport COUNTED_SKILLS
from zcore.util.bits cimport Word
from zcore.util.wide cimport Wide, merged

cdef enum:
    MAX_SKILL_COPIES = 200  # so that a turn's actions fit in a byte
    MAX_DIE_COPIES = 20
    TOO_TOUGH = 16  # above any damage

cdef struct Attack:
    uint8_t dice
    uint8_t accuracy
    uint8_t damage
    uint8_t loud
    uint8_t nearest
    uint8_t farthest
    uint8_t reloads
    uint8_t picks_targets
    uint8_t kills_all

# What a skill does, or several together. A user's own skill is made of any number of the core's.
cdef struct SkillSet:
    Wide skills
    uint8_t copies[COUNTED_SKILLS]
    uint8_t dice[3]  # the copies of the three skills that add a die

# Items are numbered in order of name.
cdef struct Item:
    Attack melee
    Attack ranged
    Wide rerolls  # the weapons that this ammo lists
    Wide parts  # the two items that combine into this one
    SkillSet gives  # to whoever carries it
    uint8_t keeps_parts
    uint8_t extra_draws
    uint8_t slots
    uint16_t food_xp

# Each is a set of items.
cdef struct Traits:
    Wide melee
    Wide ranged
    Wide dual
    Wide quiet_tools
    Wide loud_tools
    Wide blocks_wound
    Wide ambush
    Wide combined
    Wide joins_discards
    Wide pimpmobile
    Wide cargo
    Wide portable  # those that can lie in a zone
    Wide falling  # those of them that fall there when their carrier dies
    Wide odd_sized  # they fill no slot, or two
    Wide hand_only
    Wide holdable  # those, and what an expression looks for in a hand
    Wide lights
    Wide untradable
    Wide woundproof
    Wide giving  # those that give skills
    Wide goal_cards  # what a goal asks for, and all that can turn into it

# Zombies to place. They are listed in the order of precedence, the order in which they are placed.
cdef struct Figures:
    int length
    uint8_t kinds[MAX_ZOMBIE_TYPES]
    uint8_t counts[MAX_ZOMBIE_TYPES]

# Types are numbered with the standard four first. -1 stands for none.
cdef struct ZombieType:
    int actions
    int xp
    int spray
    int substitute
    int leaves
    int resting_slot  # for a type with a speed above 1, its column in the position's resting zombies
    Word deck  # the types of which one is drawn to come in its place
    Word kin  # the types that act when this one gets an extra activation
    Figures escort
    int converts[MAX_ZOMBIE_TYPES]  # what each type becomes

# One danger level of a zombie card.
cdef struct SpawnRow:
    int activates  # a type, or -1
    Figures figures

cdef struct ZombieCard:
    SpawnRow rows[4]  # by Level
    uint8_t manhole
    uint8_t rush

# The cards with which a zone's own deck of zombie cards begins.
cdef struct ZoneDeck:
    int size
    uint8_t copies[MAX_ZOMBIE_CARDS]


cdef inline void add_skills(SkillSet* total, const SkillSet* more) noexcept nogil:
    cdef int i
    total.skills = merged(total.skills, more.skills)
    for i in range(COUNTED_SKILLS):
        total.copies[i] = min(total.copies[i] + more.copies[i], <int>MAX_SKILL_COPIES)
    for i in range(3):
        total.dice[i] = min(total.dice[i] + more.dice[i], <int>MAX_DIE_COPIES)
