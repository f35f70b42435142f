# cython: language_level=3, cdivision=True
"""A network that rates actions and values positions. It runs in integers, so every processor gives the same result.

Its inputs are bytes in which 16 stands for 1. An action's first byte is its verb, and its second says that it is
pointless. docs/training.rst describes the layers.
"""

from libc.stdint cimport int16_t, int32_t, uint8_t

from zcore.protocol cimport Bot

cdef enum:
    MOST_UNITS = 512  # and inputs

# Weights lie as [64 units][pair of inputs][unit][which of the pair], as the vector instructions take them.
cdef struct Layer:
    int inputs
    int units
    const int16_t* weights
    const int32_t* biases

cdef struct Layers:
    Layer policy[2]
    Layer context
    Layer query
    Layer action  # that of the first verb; the others' weights and biases follow
    int verbs
    Layer value[2]
    Layer output

# What the situation adds to every action's hidden units, and how it weighs them.
cdef struct Reading:
    int16_t added[MOST_UNITS]
    int16_t query[MOST_UNITS]


cdef class Network:
    cdef Layers layers
    cdef list blocks  # own the memory

    # Raises unless it reads so many features.
    cdef const Layers* for_features(self, int situation, int action) except NULL


cdef inline const void* layers_for(const Bot* bot, Network network) except? NULL:
    """What `bot_with` takes. NULL for None."""
    return NULL if network is None else network.for_features(bot.situation_size, bot.action_size)


cdef void read_situation(const Layers* layers, const uint8_t* situation, Reading* context) noexcept nogil
cdef float run_action(const Layers* layers, const Reading* context, const uint8_t* action) noexcept nogil
# The logits of the expected score and of a win.
cdef void run_value(const Layers* layers, const uint8_t* situation, float* logits) noexcept nogil
