"""Runs a network, with AVX2 where the processor has it."""

from libc.string cimport memcpy, memset

cdef extern from *:
    """
    #if defined(__GNUC__) && defined(__x86_64__)
    #include <cpuid.h>
    #include <immintrin.h>
    #define ZCORE_AVX2 __attribute__((target("avx2")))
    static int zcore_has_avx2(void) {
        unsigned a, b, c, d, enabled;
        if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return 0;
        __asm__("xgetbv" : "=a"(enabled), "=d"(d) : "c"(0));
        return (enabled & 6) == 6 && __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX2);
    }
    #elif defined(_M_X64)
    #include <intrin.h>
    #define ZCORE_AVX2
    static int zcore_has_avx2(void) {
        int found[4];
        __cpuid(found, 1);
        if (!(found[2] & 1 << 27) || (_xgetbv(0) & 6) != 6) return 0;
        __cpuidex(found, 7, 0);
        return (found[1] & 1 << 5) != 0;
    }
    #endif

    #ifdef ZCORE_AVX2
    /* As add_layer, for 32 units. */
    ZCORE_AVX2 static void zcore_add_32(int32_t* sums, const int16_t* inputs, int count, const int16_t* weights,
                                        int units) {
        __m256i* out = (__m256i*)sums;
        __m256i a = _mm256_loadu_si256(out), b = _mm256_loadu_si256(out + 1);
        __m256i c = _mm256_loadu_si256(out + 2), d = _mm256_loadu_si256(out + 3);
        int i;
        for (i = 0; i < count; i += 2) {
            const __m256i* row = (const __m256i*)(weights + i * units);
            __m256i pair;
            int32_t both;
            memcpy(&both, inputs + i, 4);
            pair = _mm256_set1_epi32(both);
            a = _mm256_add_epi32(a, _mm256_madd_epi16(pair, _mm256_loadu_si256(row)));
            b = _mm256_add_epi32(b, _mm256_madd_epi16(pair, _mm256_loadu_si256(row + 1)));
            c = _mm256_add_epi32(c, _mm256_madd_epi16(pair, _mm256_loadu_si256(row + 2)));
            d = _mm256_add_epi32(d, _mm256_madd_epi16(pair, _mm256_loadu_si256(row + 3)));
        }
        _mm256_storeu_si256(out, a);
        _mm256_storeu_si256(out + 1, b);
        _mm256_storeu_si256(out + 2, c);
        _mm256_storeu_si256(out + 3, d);
    }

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
    #define zcore_add_32(sums, inputs, count, weights, units)
    #endif
    """
    bint has_avx2 "zcore_has_avx2"() noexcept nogil
    void activate_16 "zcore_activate_16"(int16_t* hidden, const int32_t* sums, int shift, int most) noexcept nogil
    void add_32 "zcore_add_32"(
        int32_t* sums, const int16_t* inputs, int count, const int16_t* weights, int units
    ) noexcept nogil

cdef enum:
    MOST_ACTIVE = 16 * HIDDEN_ONE - 1  # With weights below 4, no sum overflows.

cdef bint vectors = has_avx2()

SHAPES = {
    "situation": SITUATION_INPUTS, "action": ACTION_INPUTS, "prospects": PROSPECT_INPUTS, "verbs": PLAYER_VERBS,
    "first": FIRST, "second": SECOND, "input_one": INPUT_ONE, "weight_one": WEIGHT_ONE, "hidden_one": HIDDEN_ONE,
}


def use_vectors(bint wanted):
    """For tests of the portable code. Returns whether vector instructions are now in use."""
    global vectors
    vectors = wanted and has_avx2()
    return vectors


cdef inline void add_layer(int32_t* sums, const int16_t* inputs, int count, const int16_t* weights,
                           int units) noexcept nogil:
    cdef int i, unit
    if vectors:
        for i in range(units // 32):
            add_32(sums + 32 * i, inputs, count, weights + 64 * i, units)
        return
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


cdef inline int32_t dot(const int16_t* hidden, const int16_t* weights) noexcept nogil:
    cdef int32_t total = 0
    cdef int i
    for i in range(SECOND):
        total += hidden[i] * weights[i]
    return total


cdef void begin_sums(const Network* network, const int16_t* situation, int32_t* sums) noexcept nogil:
    memset(sums, 0, FIRST * sizeof(int32_t))
    add_layer(sums, situation, SITUATION_INPUTS, network.situation, FIRST)


cdef void finish_sums(
    const Network* network, const int32_t* sums, int verb, const int16_t* inputs, int count, float* outputs
) noexcept nogil:
    cdef int32_t first[FIRST]
    cdef int32_t second[SECOND]
    cdef int16_t hidden[FIRST]
    cdef const int32_t* biases = network.first_biases[verb]
    cdef int i
    memcpy(first, sums, sizeof(first))
    for i in range(FIRST):
        first[i] += biases[i]
    add_layer(first, inputs, count, network.other, FIRST)
    activate(hidden, first, FIRST, 6)  # from INPUT_ONE * WEIGHT_ONE to HIDDEN_ONE
    memcpy(second, network.second_biases, sizeof(second))
    add_layer(second, hidden, FIRST, network.second, SECOND)
    activate(hidden, second, SECOND, 10)  # from HIDDEN_ONE * WEIGHT_ONE
    for i in range(2):
        outputs[i] = (network.output_biases[i] + dot(hidden, network.outputs[i])) / <float>(HIDDEN_ONE * WEIGHT_ONE)
