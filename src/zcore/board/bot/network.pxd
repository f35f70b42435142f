# cython: language_level=3, cdivision=True
"""Small networks, in integers, so that they give the same result on every processor.

Each has two hidden layers. An input of 1.0 is INPUT_ONE, a weight of 1.0 is WEIGHT_ONE, and a hidden unit's is
HIDDEN_ONE. bench/train.py writes these structs, field after field.
"""

from libc.stdint cimport int16_t, int32_t

from zcore.board.model.codes cimport Verb

cdef enum:
    KNOWN_VERBS = 43  # weights.json names them
    SITUATION_INPUTS = 110
    ACTION_INPUTS = 56  # at most; see action_inputs
    VALUE_INPUTS = 92
    FIRST = 64  # units in the first hidden layer
    VALUE_FIRST = 128  # The value network runs once in a simulation, so it can be larger.
    SECOND = 32
    INPUT_ONE = 16
    WEIGHT_ONE = 1024
    HIDDEN_ONE = 256

# Each sort of action has its own inputs, and its own policy network.
cdef enum Sort:
    MOVES  # and opening doors
    ATTACKS
    OTHER_ACTIONS
    CHOICES  # the answers to the other prompts
    SORTS

# A layer's weights lie as [pair of inputs][unit][which of the pair], as the vector instructions take them.
cdef struct PolicyNetwork:
    int16_t situation[SITUATION_INPUTS * FIRST]
    int16_t action[ACTION_INPUTS * FIRST]
    int16_t second[FIRST * SECOND]
    int16_t output[SECOND]
    int32_t first_biases[KNOWN_VERBS][FIRST]
    int32_t second_biases[SECOND]
    int32_t output_bias

cdef struct ValueNetwork:
    int16_t first[VALUE_INPUTS * VALUE_FIRST]
    int16_t second[VALUE_FIRST * SECOND]
    int16_t outputs[2][SECOND]
    int32_t first_biases[VALUE_FIRST]
    int32_t second_biases[SECOND]
    int32_t output_biases[2]

cdef struct Networks:
    PolicyNetwork policies[<int>SORTS]
    ValueNetwork value

# The first layer's sums over the situation, which all the actions of a sort share.
cdef void sum_situation(const PolicyNetwork* network, const int16_t* situation, int32_t* sums) noexcept nogil
# What to add to an action's rating. `row` is where the network keeps its verb.
cdef float run_policy(
    const PolicyNetwork* network, const int32_t* sums, int verb, int row, const int16_t* inputs
) noexcept nogil
# The logits of the expected score and of a win.
cdef void run_value(const ValueNetwork* network, const int16_t* inputs, float* logits) noexcept nogil


cdef inline Sort sort_of(int verb) noexcept nogil:
    if verb in (Verb.MOVE, Verb.DRIVE, Verb.OPEN):
        return MOVES
    if verb in (Verb.MELEE, Verb.SHOOT):
        return ATTACKS
    return OTHER_ACTIONS if verb < Verb.ACTIVATE else CHOICES


cdef inline int action_inputs(Sort sort) noexcept nogil:
    return 26 if sort == ATTACKS else 32 if sort == OTHER_ACTIONS else ACTION_INPUTS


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
