# cython: language_level=3

from zcore.board.bot.features cimport Answer
from zcore.board.bot.scene cimport Scene

# Writes into features that are all 0.
cdef void describe_answer(const Scene* scene, int id, Answer* out) noexcept nogil
