# cython: language_level=3

from zcore.board.model.codes cimport Zombie
from zcore.board.model.context cimport Context
from zcore.board.model.parts cimport supply
from zcore.board.rules.zombies.counts cimport any_hurt, lift_zombies

# The hits that the Abominations of a zone have survived: those of the most hurt, or of all together.
cdef int hits_taken(Context* c, int zone, bint in_all) noexcept nogil
# Deals a hit, which it survives, to the most hurt one of a zone.
cdef void hurt_abomination(Context* c, int zone) noexcept nogil
# The hits of up to `count` Abominations follow them to a zone, or with -1 leave the board. None follows twice until
# `sort_hurt` has been called.
cdef void move_hurt(Context* c, int origin, int zone, int count) noexcept nogil
cdef void sort_hurt(Context* c) noexcept nogil
cdef void devour(Context* c, int zone) noexcept nogil


cdef inline void remove_zombies(Context* c, int zone, int kind, int count) noexcept nogil:
    """Takes figures off the board, and puts them in the supply."""
    lift_zombies(c, zone, kind, count)
    supply(c)[kind] += count
    if any_hurt(c) and kind == Zombie.ABOMINATION:
        move_hurt(c, zone, -1, count)
        sort_hurt(c)
