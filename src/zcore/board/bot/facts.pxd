# cython: language_level=3, cdivision=True
"""The terms in which conditions want things and effects give them. An effect is worth having if the two overlap."""

from zcore.board.model.mission cimport CompiledMission
from zcore.board.model.script cimport Effects
from zcore.util.bits cimport Word
from zcore.util.wide cimport Wide, overlap

# The flags of `results`.
cdef enum:
    WINS = 1 << 0
    LOSES = 1 << 1
    RECRUITS = 1 << 2
    ESCAPES = 1 << 3
    STOPS_SPAWN = 1 << 4
    GIVES_XP = 1 << 5
    FIXES_CAR = 1 << 6
    KILLS = 1 << 7
    TAKES_OBJECTIVE = 1 << 8
    TRANSPORTS = 1 << 9
    GIFT = 1 << 10  # a card, a skill or healing
    WOUNDS = 1 << 11
    SPAWNS = 1 << 12
    MARKS_SURVIVOR = 1 << 13  # It sets a variable of which each survivor has one.
    MARKS_ZONE = 1 << 14

# A variable is known by its first slot and a door by its number, both modulo 64. A clash only costs a detour.
cdef struct Facts:
    Word raised
    Word lowered
    Word doors  # opened or unlocked
    Wide items
    int results

# Adds all that these effects can bring about, whatever their conditions.
cdef void add_effects(const CompiledMission* mission, const Effects* effects, Facts* facts) noexcept nogil
# The items whose holders, in a hand, a car or a zone, an expression asks about.
cdef Wide items_read(const CompiledMission* mission, int node) noexcept nogil


cdef inline bint serves(const Facts* given, const Facts* wanted) noexcept nogil:
    cdef Word shared = given.raised & wanted.raised | given.lowered & wanted.lowered | given.doors & wanted.doors
    return shared != 0 or given.results & wanted.results != 0 or overlap(given.items, wanted.items)


cdef inline bint undoes(const Facts* given, const Facts* wanted) noexcept nogil:
    return given.lowered & wanted.raised | given.raised & wanted.lowered != 0
