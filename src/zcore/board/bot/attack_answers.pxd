# cython: language_level=3

from zcore.board.bot.features cimport Answer
from zcore.board.bot.scene cimport Scene
from zcore.util.bits cimport Word

# Returns its hits on zombies, in sixths.
cdef int describe_attack(const Scene* scene, int weapon, bint ranged, int zone, Answer* out) noexcept nogil
cdef void describe_kills(const Scene* scene, int zone, Word targets, int sixths, Answer* out) noexcept nogil
cdef void describe_reroll(const Scene* scene, Answer* out) noexcept nogil
# For a survivor who is to take a wound or a hit.
cdef void describe_victim(const Scene* scene, int who, Answer* out) noexcept nogil
