# cython: language_level=3, cdivision=True

from zcore.board.model.codes cimport EffectKind, Obstacle
from zcore.board.model.context cimport Context
from zcore.board.model.script cimport Effect

# `who` is the survivor whom it concerns, or below 0.
cdef Obstacle apply_special(Context* c, const Effect* effect, int who) noexcept nogil


cdef inline bint is_special(int kind) noexcept nogil:
    return kind in (
        EffectKind.DO_SET, EffectKind.DO_DRAW_ZOMBIE_CARD, EffectKind.DO_DISCARD_ZOMBIE_CARDS, EffectKind.DO_BLAST,
        EffectKind.DO_ACTIVATE_ZOMBIES, EffectKind.DO_ATTACK, EffectKind.DO_SET_CAR, EffectKind.DO_SET_ACTIONS,
        EffectKind.DO_MOVE_SPAWN, EffectKind.DO_REMOVE_ITEMS, EffectKind.DO_REMOVE_OBJECTIVES,
    )
