# cython: language_level=3

from libc.stdint cimport int16_t

from zcore.board.bot.features cimport Scene
from zcore.board.model.context cimport Context
from zcore.board.model.mission cimport Action

# `rating` is that of the rules of thumb, and `best` their highest at this prompt.
cdef void describe_choice(
    Context* c, const Scene* scene, Action action, float rating, float best, int16_t* inputs
) noexcept nogil
