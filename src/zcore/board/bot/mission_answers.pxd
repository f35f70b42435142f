# cython: language_level=3, cdivision=True

from zcore.board.bot.features cimport ONE, Answer, scaled
from zcore.board.bot.scene cimport Scene
from zcore.board.model.codes cimport ConditionKind
from zcore.board.model.mission cimport Action

# What the triggers that wait for this could do.
cdef void describe_triggers(const Scene* scene, ConditionKind kind, int zone, Answer* out) noexcept nogil
cdef void describe_escape(const Scene* scene, Answer* out) noexcept nogil
cdef void describe_option(const Scene* scene, int option, Answer* out) noexcept nogil
# For the mission's own actions, objectives, searches and food.
cdef void describe_deed(const Scene* scene, Action action, Answer* out) noexcept nogil
# Plays the answer on a copy. True if it loses or kills a friend before any chance, and before the zombies act.
cdef bint backfires(const Scene* scene, int id, bint is_needed) noexcept nogil


cdef inline bint is_reckless(const Answer* answer) noexcept nogil:
    return answer.harmful >= ONE and not answer.needed


cdef inline void describe_xp(const Scene* scene, int sixths, Answer* out) noexcept nogil:
    out.raises_danger = scaled(min(sixths - 6 * (scene.danger_xp - scene.me.xp - 1), 6), 3)
