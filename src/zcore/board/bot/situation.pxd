# cython: language_level=3, cdivision=True

from zcore.board.bot.features cimport Answer, Other, Place, Situation, nearness
from zcore.board.bot.routes cimport Routes
from zcore.board.bot.scene cimport FARTHEST, Scene
from zcore.util.bits cimport Word

# Each writes into features that are all 0.
cdef void describe_situation(const Scene* scene, int members, Situation* out) noexcept nogil
# The zone, and those next to it, for one survivor.
cdef void describe_place(const Scene* scene, int who, int zone, Place* out) noexcept nogil
# What lies farther off. The routes are those from the zone.
cdef void describe_surroundings(const Scene* scene, int who, int zone, const Routes* routes, Place* out) noexcept nogil
# Some survivors who are on the board, taken together.
cdef void describe_company(const Scene* scene, Word friends, Other* out) noexcept nogil
# The survivor whom an answer concerns.
cdef void describe_other(const Scene* scene, int who, Answer* out) noexcept nogil


cdef inline int xp_nearness(const Scene* scene, int xp) noexcept nogil:
    return nearness(3 * (scene.danger_xp - xp - 1) if scene.danger_xp - xp < 16 else FARTHEST)
