# cython: language_level=3, cdivision=True
"""The terms in which conditions want things and effects give them. An effect is worth having if the two overlap."""

from zcore.board.model.codes cimport Op
from zcore.board.model.context cimport Context
from zcore.board.model.mission cimport CompiledMission
from zcore.board.model.script cimport Effect, Effects, Node
from zcore.util.bits cimport Word, bit
from zcore.util.wide cimport Wide, overlap

# The flags of `results`.
cdef enum:
    WINS = 1 << 0
    LOSES = 1 << 1
    ESCAPES = 1 << 2
    TRANSPORTS = 1 << 3
    GIFT = 1 << 4  # a card, a skill or healing
    WOUNDS = 1 << 5
    SPAWNS = 1 << 6
    BLASTS = 1 << 7
    GUARDED = 1 << 8  # An effect has an `if`, or holds others.

# A variable is known by its first slot and a door by its number, both modulo 64. A clash only costs a detour.
cdef struct Facts:
    Word raised, lowered  # variables
    Word more, fewer  # words of the vocabulary
    Word doors  # opened or unlocked
    Word zombies  # the types that are placed
    Wide items
    int results

# What an expression depends on.
cdef struct Reads:
    Word variables
    Word words

# These add all that can be brought about, whatever the conditions.
cdef void add_effect(Context* c, const Effect* effect, Facts* facts) noexcept nogil
cdef void add_effects(Context* c, const Effects* effects, Facts* facts) noexcept nogil
# NULL if the slot holds a plain number.
cdef const Node* formula_for(const CompiledMission* mission, const Effect* effect, int slot) noexcept nogil
# `known` has those of all the nodes before this one.
cdef Reads reads_of(const Node* node, const Reads* known) noexcept nogil
# At most how many nodes it takes to evaluate one. `known` is as above.
cdef int steps_of(const CompiledMission* mission, const Node* node, const int* known) noexcept nogil
# The items whose holders, in a hand, a car or a zone, an expression asks about.
cdef Wide items_read(const CompiledMission* mission, int node) noexcept nogil


cdef inline Word word(int op) noexcept nogil:
    """Its bit in a set of words. A die counts as one."""
    return bit(63 if op == Op.OP_ROLL else op - Op.OP_SURVIVOR)


cdef inline bint serves(const Facts* given, const Facts* wanted) noexcept nogil:
    cdef Word shared = given.raised & wanted.raised | given.lowered & wanted.lowered | given.doors & wanted.doors
    shared |= given.more & wanted.more | given.fewer & wanted.fewer | given.zombies & wanted.zombies
    return shared != 0 or given.results & wanted.results != 0 or overlap(given.items, wanted.items)


cdef inline bint undoes(const Facts* given, const Facts* wanted) noexcept nogil:
    return given.lowered & wanted.raised | given.raised & wanted.lowered != 0
