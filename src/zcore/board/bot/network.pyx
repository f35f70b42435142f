"""Runs a network, with AVX2 where the processor has it."""

from libc.string cimport memmove

from zcore.board.model.codes cimport PLAYER_VERBS

cdef extern from *:
    """
    #if defined(__GNUC__) && defined(__x86_64__)
    #include <cpuid.h>
    #include <immintrin.h>
    #define ZCORE_AVX2 __attribute__((target("avx2,bmi")))
    static int zcore_has_avx2(void) {
        unsigned a, b, c, d, enabled;
        if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return 0;
        __asm__("xgetbv" : "=a"(enabled), "=d"(d) : "c"(0));
        return (enabled & 6) == 6 && __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX2) && (b & bit_BMI);
    }
    #elif defined(_M_X64)
    #include <intrin.h>
    #define ZCORE_AVX2
    static int zcore_has_avx2(void) {
        int found[4];
        __cpuid(found, 1);
        if (!(found[2] & 1 << 27) || (_xgetbv(0) & 6) != 6) return 0;
        __cpuidex(found, 7, 0);
        return (found[1] & 1 << 5) && (found[1] & 1 << 3);
    }
    #endif

    #ifdef ZCORE_AVX2
    /* The set of pairs of inputs that are not both 0. There are 16 to 128 inputs. */
    ZCORE_AVX2 static inline uint64_t zcore_nonzero_pairs(const int16_t* inputs, int count) {
        uint64_t pairs = 0;
        int i;
        for (i = 0; i < count; i += 16) {
            int at = i + 16 <= count ? i : count - 16;
            __m256i some = _mm256_loadu_si256((const __m256i*)(inputs + at));
            __m256i zero = _mm256_cmpeq_epi32(some, _mm256_setzero_si256());
            pairs |= (uint64_t)(_mm256_movemask_ps(_mm256_castsi256_ps(zero)) ^ 255) << at / 2;
        }
        return pairs;
    }

    #define ZCORE_LOAD(n) __m256i sum##n = _mm256_loadu_si256((const __m256i*)start + n);
    #define ZCORE_ADD(n) sum##n = _mm256_add_epi32(sum##n, _mm256_madd_epi16(pair, _mm256_loadu_si256(row + n)));
    #define ZCORE_STORE(n) _mm256_storeu_si256((__m256i*)sums + n, sum##n);
    #define ZCORE_FOUR(each) each(0) each(1) each(2) each(3)
    #define ZCORE_EIGHT(each) ZCORE_FOUR(each) each(4) each(5) each(6) each(7)

    /* As add_layer, for as many units as so many registers hold. */
    #define ZCORE_LAYER(name, registers) \\
    ZCORE_AVX2 static void name(int32_t* sums, const int32_t* start, const int16_t* inputs, int count, \\
                                const int16_t* weights, int units) { \\
        uint64_t pairs; \\
        registers(ZCORE_LOAD) \\
        for (pairs = zcore_nonzero_pairs(inputs, count); pairs; pairs &= pairs - 1) { \\
            size_t i = 2 * (size_t)_tzcnt_u64(pairs); \\
            const __m256i* row = (const __m256i*)(weights + i * units); \\
            __m256i pair; \\
            int32_t both; \\
            memcpy(&both, inputs + i, 4); \\
            pair = _mm256_set1_epi32(both); \\
            registers(ZCORE_ADD) \\
        } \\
        registers(ZCORE_STORE) \\
    }
    ZCORE_LAYER(zcore_add_32, ZCORE_FOUR)
    ZCORE_LAYER(zcore_add_64, ZCORE_EIGHT)

    /* As activate, for 16 units. */
    ZCORE_AVX2 static void zcore_activate_16(int16_t* hidden, const int32_t* sums, int shift, int most) {
        __m256i low = _mm256_srai_epi32(_mm256_loadu_si256((const __m256i*)sums), shift);
        __m256i high = _mm256_srai_epi32(_mm256_loadu_si256((const __m256i*)sums + 1), shift);
        __m256i packed = _mm256_permute4x64_epi64(_mm256_packus_epi32(low, high), 0xD8);
        _mm256_storeu_si256((__m256i*)hidden, _mm256_min_epu16(packed, _mm256_set1_epi16((short)most)));
    }
    #else
    #define zcore_has_avx2() 0
    #define zcore_activate_16(hidden, sums, shift, most)
    #define zcore_add_32(sums, start, inputs, count, weights, units)
    #define zcore_add_64(sums, start, inputs, count, weights, units)
    #endif
    """
    bint has_avx2 "zcore_has_avx2"() noexcept nogil
    void activate_16 "zcore_activate_16"(int16_t* hidden, const int32_t* sums, int shift, int most) noexcept nogil
    void add_32 "zcore_add_32"(
        int32_t* sums, const int32_t* start, const int16_t* inputs, int count, const int16_t* weights, int units
    ) noexcept nogil
    void add_64 "zcore_add_64"(
        int32_t* sums, const int32_t* start, const int16_t* inputs, int count, const int16_t* weights, int units
    ) noexcept nogil

cdef enum:
    MOST_ACTIVE = 16 * HIDDEN_ONE - 1  # With weights below 4, no sum overflows.

cdef int32_t NO_BIASES[FIRST]
cdef bint vectors = has_avx2()

SHAPES = {
    "situation": SITUATION_INPUTS, "action": ACTION_INPUTS, "value": VALUE_INPUTS, "verbs": KNOWN_VERBS,
    "first": FIRST, "value_first": VALUE_FIRST, "second": SECOND,
    "input_one": INPUT_ONE, "weight_one": WEIGHT_ONE, "hidden_one": HIDDEN_ONE,
}
SORT_OF_VERB = [sort_of(verb) for verb in range(PLAYER_VERBS)]
INPUTS_OF_SORT = [action_inputs(<Sort>sort) for sort in range(<int>SORTS)]


def use_vectors(bint wanted):
    """For tests of the portable code. Returns whether vector instructions are now in use."""
    global vectors
    vectors = wanted and has_avx2()
    return vectors


cdef inline void add_layer(
    int32_t* sums, const int32_t* start, const int16_t* inputs, int count, const int16_t* weights, int units
) noexcept nogil:
    """Sets each unit's sum to its start, plus its weighted inputs."""
    cdef int i, unit
    if vectors and units == 32:
        add_32(sums, start, inputs, count, weights, units)
        return
    if vectors:
        for i in range(units // 64):
            add_64(sums + 64 * i, start + 64 * i, inputs, count, weights + 128 * i, units)
        return
    memmove(sums, start, units * sizeof(int32_t))
    for i in range(0, count, 2):
        for unit in range(units if inputs[i] | inputs[i + 1] else 0):
            sums[unit] += inputs[i] * weights[i * units + 2 * unit] + inputs[i + 1] * weights[i * units + 2 * unit + 1]


cdef inline void activate(int16_t* hidden, const int32_t* sums, int units, int shift) noexcept nogil:
    cdef int i
    if vectors:
        for i in range(units // 16):
            activate_16(hidden + 16 * i, sums + 16 * i, shift, MOST_ACTIVE)
        return
    for i in range(units):
        hidden[i] = min(max(sums[i], 0) >> shift, <int>MOST_ACTIVE)


cdef inline void run_second_layer(
    int16_t* second, const int32_t* first_sums, int first_units, const int16_t* weights, const int32_t* biases
) noexcept nogil:
    cdef int16_t first[VALUE_FIRST]
    cdef int32_t sums[SECOND]
    activate(first, first_sums, first_units, 6)  # from INPUT_ONE * WEIGHT_ONE to HIDDEN_ONE
    add_layer(sums, biases, first, first_units, weights, SECOND)
    activate(second, sums, SECOND, 10)  # from HIDDEN_ONE * WEIGHT_ONE


cdef inline float output(const int16_t* second, const int16_t* weights, int32_t bias) noexcept nogil:
    cdef int32_t total = bias
    cdef int i
    for i in range(SECOND):
        total += second[i] * weights[i]
    return total / <float>(HIDDEN_ONE * WEIGHT_ONE)


cdef void sum_situation(const PolicyNetwork* network, const int16_t* situation, int32_t* sums) noexcept nogil:
    add_layer(sums, NO_BIASES, situation, SITUATION_INPUTS, network.situation, FIRST)


cdef float run_policy(
    const PolicyNetwork* network, const int32_t* sums, int verb, int row, const int16_t* inputs
) noexcept nogil:
    cdef const int32_t* biases = network.first_biases[row]
    cdef int32_t first[FIRST]
    cdef int16_t second[SECOND]
    cdef int i
    for i in range(FIRST):
        first[i] = sums[i] + biases[i]
    add_layer(first, first, inputs, action_inputs(sort_of(verb)), network.action, FIRST)
    run_second_layer(second, first, FIRST, network.second, network.second_biases)
    return output(second, network.output, network.output_bias)


cdef void run_value(const ValueNetwork* network, const int16_t* inputs, float* logits) noexcept nogil:
    cdef int32_t first[VALUE_FIRST]
    cdef int16_t second[SECOND]
    cdef int i
    add_layer(first, network.first_biases, inputs, VALUE_INPUTS, network.first, VALUE_FIRST)
    run_second_layer(second, first, VALUE_FIRST, network.second, network.second_biases)
    for i in range(2):
        logits[i] = output(second, network.outputs[i], network.output_biases[i])
