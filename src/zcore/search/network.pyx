"""Runs a network, with AVX2 where the processor has it."""

cimport cython
from libc.stdint cimport INT32_MAX, int64_t, uint16_t
from libc.stdlib cimport abs
from libc.string cimport memset

from zcore.protocol cimport POINTLESS
from zcore.search cimport vectors
from zcore.util.exponential cimport logistic

cdef enum:
    UNIT_ONE = 256
    WEIGHT_BITS = 10  # a weight of 1 is 1,024
    BLOCK = 64  # units
    MOST_ACTIVE = 16 * UNIT_ONE - 1
    MOST_ADDED = 63 * UNIT_ONE
    MOST_QUERY = 8 * UNIT_ONE - 1
    MOST_ACTION_UNITS = 256  # so that a rating's sum cannot overflow
    RATING_DIVISOR = 8

cdef bint has_vectors = vectors.has_avx2()
cdef uint16_t MEMBERS[256][8]
for _some in range(256):
    for _place, _member in enumerate([member for member in range(8) if _some >> member & 1]):
        MEMBERS[_some][_place] = _member

# The pairs of inputs that are not both 0. Most are, and can be skipped.
cdef struct Inputs:
    int count
    uint16_t pairs[MOST_UNITS]
    int16_t values[MOST_UNITS + 16]


def use_vectors(bint wanted):
    """For tests of the portable code. Returns whether vector instructions are now in use."""
    global has_vectors
    has_vectors = wanted and vectors.has_avx2()
    return has_vectors


cdef inline void list_pairs(Inputs* inputs, int count) noexcept nogil:
    cdef int i
    if has_vectors:
        inputs.count = vectors.list_pairs(inputs.pairs, inputs.values, count, &MEMBERS[0][0])
        return
    inputs.count = 0
    for i in range((count + 1) // 2):
        inputs.pairs[inputs.count] = i
        inputs.count += inputs.values[2 * i] | inputs.values[2 * i + 1] != 0


cdef inline void read_bytes(Inputs* inputs, const uint8_t* features, int count) noexcept nogil:
    cdef int i
    memset(inputs.values + count, 0, 16 * sizeof(int16_t))
    if has_vectors:
        vectors.widen(inputs.values, features, count)
    for i in range(0 if has_vectors else count):
        inputs.values[i] = features[i] << 4


cdef inline void run_layer(const Layer* layer, const Inputs* inputs, int16_t* out, int least, int most) noexcept nogil:
    cdef const int16_t* weights = layer.weights
    cdef const int32_t* biases = layer.biases
    cdef const int16_t* row
    cdef int32_t sums[BLOCK]
    cdef int i, unit, one, other
    for _ in range(layer.units // BLOCK):
        if has_vectors:
            vectors.run_block(out, biases, weights, inputs.values, inputs.pairs, inputs.count, least, most)
        else:
            for unit in range(BLOCK):
                sums[unit] = biases[unit]
            for i in range(inputs.count):
                row = weights + 2 * BLOCK * inputs.pairs[i]
                one, other = inputs.values[2 * inputs.pairs[i]], inputs.values[2 * inputs.pairs[i] + 1]
                for unit in range(BLOCK):
                    sums[unit] += one * row[2 * unit] + other * row[2 * unit + 1]
            for unit in range(BLOCK):
                out[unit] = min(max(sums[unit] >> WEIGHT_BITS, least), most)
        out, biases, weights = out + BLOCK, biases + BLOCK, weights + 2 * BLOCK * ((layer.inputs + 1) // 2)


cdef inline void run_hidden(const Layer* layers, const uint8_t* situation, Inputs* hidden) noexcept nogil:
    """The two layers that read a situation."""
    cdef Inputs first
    read_bytes(hidden, situation, layers[0].inputs)
    list_pairs(hidden, layers[0].inputs)
    run_layer(&layers[0], hidden, first.values, 0, MOST_ACTIVE)
    list_pairs(&first, layers[0].units)
    run_layer(&layers[1], &first, hidden.values, 0, MOST_ACTIVE)
    list_pairs(hidden, layers[1].units)


cdef void read_situation(const Layers* layers, const uint8_t* situation, Reading* context) noexcept nogil:
    cdef Inputs hidden
    run_hidden(layers.policy, situation, &hidden)
    run_layer(&layers.context, &hidden, context.added, -MOST_ADDED, MOST_ADDED)
    run_layer(&layers.query, &hidden, context.query, -MOST_QUERY, MOST_QUERY)


cdef float run_action(const Layers* layers, const Reading* context, const uint8_t* action) noexcept nogil:
    cdef Layer layer = layers.action
    cdef int earlier_units = min(action[0], layers.verbs - 1) * layer.units
    cdef int16_t own[MOST_ACTION_UNITS]
    cdef int32_t total = 0
    cdef Inputs inputs
    cdef int i
    if action[1]:
        return 2 * POINTLESS
    read_bytes(&inputs, action + 2, layer.inputs)
    list_pairs(&inputs, layer.inputs)
    layer.weights += earlier_units * 2 * ((layer.inputs + 1) // 2)
    layer.biases += earlier_units
    run_layer(&layer, &inputs, own, -MOST_ADDED, MOST_ADDED)
    if has_vectors:
        total = vectors.weigh(own, context.added, context.query, layer.units, MOST_ACTIVE)
    for i in range(0 if has_vectors else layer.units):
        total += min(max(own[i] + context.added[i], 0), <int>MOST_ACTIVE) * context.query[i]
    return total / <float>(UNIT_ONE * UNIT_ONE * RATING_DIVISOR)


cdef void run_value(const Layers* layers, const uint8_t* situation, float* logits) noexcept nogil:
    cdef const int16_t* row
    cdef Inputs hidden
    cdef int32_t score = layers.output.biases[0]
    cdef int32_t win = layers.output.biases[1]
    cdef int i
    run_hidden(layers.value, situation, &hidden)
    for i in range(layers.output.inputs // 2):
        row = layers.output.weights + 2 * BLOCK * i
        score += hidden.values[2 * i] * row[0] + hidden.values[2 * i + 1] * row[1]
        win += hidden.values[2 * i] * row[2] + hidden.values[2 * i + 1] * row[3]
    logits[0], logits[1] = score / <float>(UNIT_ONE << WEIGHT_BITS), win / <float>(UNIT_ONE << WEIGHT_BITS)


cdef void* allocate(Network owner, size_t size) except NULL:
    block = bytearray(size + 64)
    owner.blocks.append(block)
    return <void*>(<size_t><char*>block + 63 & ~<size_t>63)  # so that no vector straddles two cache lines


cdef Layer make_layer(Network owner, const int16_t[:, ::1] weights, const int16_t[:, ::1] biases) except *:
    """With several rows of biases, it makes as many layers, and returns the first."""
    cdef int width = biases.shape[1]
    cdef int units = weights.shape[0]
    cdef int inputs = weights.shape[1]
    cdef int pairs = (inputs + 1) // 2
    cdef int unit, i
    cdef int64_t reach
    if not (0 < width <= MOST_UNITS and 16 <= inputs <= MOST_UNITS and 0 < units == biases.shape[0] * width):
        raise ValueError("a layer is too large, too small, or does not fit its biases")
    cdef int16_t* packed = <int16_t*>allocate(owner, (units + BLOCK - 1) // BLOCK * BLOCK * pairs * 2 * sizeof(int16_t))
    cdef int32_t* starts = <int32_t*>allocate(owner, units * sizeof(int32_t))
    for unit in range(units):
        reach = 0
        for i in range(inputs):
            packed[(unit // BLOCK * pairs + i // 2) * 2 * BLOCK + unit % BLOCK * 2 + i % 2] = weights[unit, i]
            reach += abs(weights[unit, i])
        if reach * MOST_ACTIVE > INT32_MAX - (UNIT_ONE << 16):
            raise ValueError("the weights of one unit add up to more than 508, without their signs")
        # With half a step, so that the shift rounds to the nearest.
        starts[unit] = biases[unit // width, unit % width] * UNIT_ONE + (1 << WEIGHT_BITS - 1)
    return Layer(inputs, width, packed, starts)


@cython.final
cdef class Network:
    """`layers` are eight pairs of weights and rows of biases, in the order of `Layers`."""

    def __cinit__(self, list layers not None):
        cdef Layers* own = &self.layers
        cdef Layer made[8]
        self.blocks = []
        if len(layers) != 8:
            raise ValueError("a network has eight layers")
        for i, (weights, biases) in enumerate(layers):
            made[i] = make_layer(self, weights, biases)
            if made[i].units % BLOCK and i < 7:
                raise ValueError(f"the number of a layer's units must be a multiple of {BLOCK}")
        own.policy[0], own.policy[1], own.context, own.query, own.action = made[0], made[1], made[2], made[3], made[4]
        own.value[0], own.value[1], own.output, own.verbs = made[5], made[6], made[7], len(layers[4][1])
        if not (
            own.policy[0].inputs <= own.value[0].inputs and own.policy[0].units == own.policy[1].inputs
            and own.policy[1].units == own.context.inputs == own.query.inputs
            and own.context.units == own.query.units == own.action.units <= MOST_ACTION_UNITS
            and own.value[0].units == own.value[1].inputs and own.value[1].units == own.output.inputs
            and own.output.units == 2
        ):
            raise ValueError("the layers do not fit each other")

    cdef const Layers* for_features(self, int situation, int action) except NULL:
        if self.layers.value[0].inputs != situation or self.layers.action.inputs != action - 2:
            raise ValueError("the network reads other features")
        return &self.layers

    def rate(self, const uint8_t[:, ::1] situations not None, const uint8_t[:, :, ::1] actions not None,
             const int32_t[:, ::1] ids not None, float[:, ::1] ratings not None):
        """Writes the rating of each action whose id is not -1."""
        cdef const Layers* layers = self.for_features(situations.shape[1], actions.shape[2])
        cdef Reading context
        cdef Py_ssize_t row, i
        if not (
            situations.shape[0] == actions.shape[0] == ids.shape[0] == ratings.shape[0]
            and actions.shape[1] == ids.shape[1] == ratings.shape[1]
        ):
            raise ValueError("the arrays do not fit each other")
        with nogil:
            for row in range(situations.shape[0]):
                read_situation(layers, &situations[row, 0], &context)
                for i in range(actions.shape[1]):
                    if ids[row, i] >= 0:
                        ratings[row, i] = run_action(layers, &context, &actions[row, i, 0])

    def appraise(self, const uint8_t[:, ::1] situations not None, float[:, ::1] values not None):
        """Writes the scores into the first row of `values`, and the chances of a win into the second."""
        cdef float logits[2]
        cdef Py_ssize_t row
        if situations.shape[1] != self.layers.value[0].inputs:
            raise ValueError("the network reads other features")
        if values.shape[0] != 2 or values.shape[1] != situations.shape[0]:
            raise ValueError("the arrays do not fit each other")
        with nogil:
            for row in range(situations.shape[0]):
                run_value(&self.layers, &situations[row, 0], logits)
                values[0, row], values[1, row] = <float>logistic(logits[0]), <float>logistic(logits[1])
