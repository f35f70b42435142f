# cython: language_level=3, cdivision=True
"""A mission's expressions, effects, conditions and triggers, as they are compiled."""

from libc.stdint cimport uint8_t, uint16_t

from zcore.board.model.codes cimport MAX_ITEMS, MAX_LISTED_ITEMS, ZONE_WORDS
from zcore.board.model.content cimport Figures
from zcore.board.model.fields cimport Uses
from zcore.util.bits cimport Word
from zcore.util.wide cimport Wide

cdef enum:
    ALWAYS = 0

# One Op of an expression. Its numbers are the places of its operands, but for a constant's value, a variable's first
# slot, and a roll's die. The node at ALWAYS is the constant 1.
cdef struct Node:
    int op
    int a
    int b
    int c

# An expression that fills in a Slot of an effect or a condition, within bounds.
cdef struct Formula:
    int slot
    int node
    int least
    int most

cdef struct Formulas:
    int count
    Formula* each

# Each EffectKind reads the fields that it needs. -1 stands for a key that is left out.
cdef struct Effect:
    int kind
    int who  # or ABSENT, for a survivor who is not on this team
    int zone
    int subject  # the item, door, link, car, text, deck, loss, trigger or block
    int other
    int amount
    int options  # the WITH_ flags
    int item_count
    uint8_t items[MAX_LISTED_ITEMS]
    Figures figures
    Wide until
    int condition
    Formulas formulas

cdef struct Effects:
    int count
    Effect* each
    int nesting  # the most blocks that lie one within another below these

# The effects within a `do`, an `each`, a `pick`, or one option of a `choose`.
cdef struct Block:
    Effects effects
    int things  # the Things that it goes through or picks from, or -1
    bint loops
    int where
    int option  # its number among the answers

cdef struct OwnAction:
    Word zones[ZONE_WORDS]
    int condition
    int cost
    Uses limits  # 0 for none
    Effects effects

cdef struct Restriction:
    Word deeds  # a set of verbs, with ZOMBIE_MOVE and KILL
    int condition
    int cost

# A goal, a way to lose, or what sets a trigger off. Each ConditionKind reads the fields that it needs.
cdef struct Condition:
    int kind  # a ConditionKind
    int survivors  # a SurvivorCount
    int count
    Word among  # a set of objective tokens, types of zombie or verbs
    int every  # so many rounds
    uint16_t named  # a set of survivors
    Wide holding  # each who escapes needs one of these items, if there are any
    uint8_t clear
    uint8_t in_cars
    uint8_t items[MAX_ITEMS]
    Word zones[ZONE_WORDS]  # or doors
    int condition
    Formulas formulas

cdef struct Trigger:
    Condition when
    bint repeat
    bint remembers  # it needs an Occasion, and not only a count of who has set it off
    int condition
    Effects effects
