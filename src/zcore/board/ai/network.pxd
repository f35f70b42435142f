# cython: language_level=3, cdivision=True
"""Two small networks, in integers, so that they give the same result on every processor.

Each has two hidden layers. An input of 1.0 is INPUT_ONE, a weight of 1.0 is WEIGHT_ONE, and a hidden unit's is
HIDDEN_ONE. bench/train.py writes these structs, field after field.
"""

from libc.stdint cimport int16_t, int32_t

from zcore.board.codes cimport PLAYER_VERBS

cdef enum:
    SITUATION_INPUTS = 64
    ACTION_INPUTS = 56
    PROSPECT_INPUTS = 40
    FIRST = 64  # units in the first hidden layer
    SECOND = 32
    INPUT_ONE = 16
    WEIGHT_ONE = 1024
    HIDDEN_ONE = 256

# A layer's weights lie as [pair of inputs][unit][which of the pair], as the vector instructions take them.
cdef struct Network:
    int16_t situation[SITUATION_INPUTS * FIRST]
    int16_t other[ACTION_INPUTS * FIRST]  # for an action's inputs, or for the prospects'
    int16_t second[FIRST * SECOND]
    int16_t outputs[2][SECOND]
    int32_t first_biases[PLAYER_VERBS][FIRST]  # by verb; the value network has one row
    int32_t second_biases[SECOND]
    int32_t output_biases[2]

cdef struct Networks:
    Network policy  # what to add to an action's rating
    Network value  # the logits of the expected score, and of a win

# The first layer's sums over the situation, which all its actions share.
cdef void begin_sums(const Network* network, const int16_t* situation, int32_t* sums) noexcept nogil
cdef void finish_sums(
    const Network* network, const int32_t* sums, int verb, const int16_t* inputs, int count, float* outputs
) noexcept nogil


cdef inline int16_t* put(int16_t* inputs, float value) noexcept nogil:
    """Writes an input, which stops just short of 8 either way, and returns the place of the next."""
    inputs[0] = <int16_t>min(max(value * <int>INPUT_ONE, <float>-127), <float>127)
    return inputs + 1


cdef inline int16_t* put_count(int16_t* inputs, int count, int one) noexcept nogil:
    """The same for `count / one`, where `one` divides INPUT_ONE."""
    inputs[0] = min(max(count * (<int>INPUT_ONE // one), -127), 127)
    return inputs + 1


cdef inline int16_t* put_flag(int16_t* inputs, bint flag) noexcept nogil:
    inputs[0] = <int>INPUT_ONE * (flag != 0)
    return inputs + 1
