# cython: language_level=3

from zcore.board.bot.features cimport Answer
from zcore.board.bot.scene cimport Scene
from zcore.board.model.mission cimport Action

# Writes into features that are all 0.
cdef void describe_answer(const Scene* scene, Action action, Answer* out) noexcept nogil
