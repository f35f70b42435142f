# cython: language_level=3

from zcore.board.model.codes cimport Obstacle, Status
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Scope
from zcore.board.model.position cimport with_status
from zcore.board.model.script cimport Effect
from zcore.util.bits cimport Word

# Does as much of an effect as can be done, and returns what stood in the way. Its expressions have been worked out.
# Whatever needs a choice or chance is only noted, for `follow_up`.
cdef Obstacle apply_effect(Context* c, const Effect* effect, Scope scope) noexcept nogil
# Whether chance must pick a recruit before this effect. It picks none who could not join.
cdef bint draws_recruit(Context* c, const Effect* effect, int cause) noexcept nogil
# Pushes the next piece of work that effects have left, and returns False if there is none.
cdef bint follow_up(Context* c) noexcept nogil


cdef inline Word recruits_left(Context* c) noexcept nogil:
    return with_status(c, Status.WAITING) & ~(c.mission.companions | c.mission.replacements)
