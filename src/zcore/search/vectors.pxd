# cython: language_level=3
"""The network's inner loops in AVX2 and WebAssembly. network.pyx has portable ones, with the same results."""

from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t

cdef extern from *:
    """
    #if defined(__GNUC__) && defined(__x86_64__)
    #include <cpuid.h>
    #include <immintrin.h>
    #define ZCORE_AVX2 __attribute__((target("avx2,popcnt")))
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
        return found[1] & 1 << 5;
    }
    #endif

    #ifdef ZCORE_AVX2
    #define ZCORE_AT(array, n) _mm256_loadu_si256((const __m256i*)(array) + (n))

    ZCORE_AVX2 static void zcore_widen(int16_t* out, const uint8_t* bytes, int count) {
        int i;
        for (i = 0; i < count; i += 16) {
            int at = i + 16 <= count ? i : count - 16;
            __m256i wide = _mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i*)(bytes + at)));
            _mm256_storeu_si256((__m256i*)(out + at), _mm256_slli_epi16(wide, 4));
        }
    }

    ZCORE_AVX2 static int zcore_list_pairs(uint16_t* pairs, const int16_t* inputs, int count, const uint16_t* members) {
        int i, found = 0;
        for (i = 0; i < count; i += 16) {
            __m256i zero = _mm256_cmpeq_epi32(ZCORE_AT(inputs + i, 0), _mm256_setzero_si256());
            unsigned some = _mm256_movemask_ps(_mm256_castsi256_ps(zero)) ^ 255;
            __m128i places = _mm_loadu_si128((const __m128i*)members + some);
            _mm_storeu_si128((__m128i*)(pairs + found), _mm_add_epi16(places, _mm_set1_epi16((short)(i / 2))));
            found += _mm_popcnt_u32(some);
        }
        return found;
    }

    #define ZCORE_EIGHT(each) each(0) each(1) each(2) each(3) each(4) each(5) each(6) each(7)
    #define ZCORE_LOAD(n) __m256i sum##n = ZCORE_AT(biases, n);
    #define ZCORE_ADD(n) sum##n = _mm256_add_epi32(sum##n, _mm256_madd_epi16(pair, ZCORE_AT(row, n)));
    #define ZCORE_STORE(n, a, b) _mm256_storeu_si256((__m256i*)out + n, _mm256_max_epi16(low, _mm256_min_epi16(high, \\
        _mm256_permute4x64_epi64(_mm256_packs_epi32(_mm256_srai_epi32(a, 10), _mm256_srai_epi32(b, 10)), 0xD8))));

    ZCORE_AVX2 static void zcore_run_block(int16_t* out, const int32_t* biases, const int16_t* weights,
                                           const int16_t* inputs, const uint16_t* pairs, int count, int least,
                                           int most) {
        __m256i low = _mm256_set1_epi16((short)least), high = _mm256_set1_epi16((short)most);
        int i;
        ZCORE_EIGHT(ZCORE_LOAD)
        for (i = 0; i < count; i++) {
            const int16_t* row = weights + 128 * (size_t)pairs[i];
            __m256i pair;
            int32_t both;
            memcpy(&both, inputs + 2 * (size_t)pairs[i], 4);
            pair = _mm256_set1_epi32(both);
            ZCORE_EIGHT(ZCORE_ADD)
        }
        ZCORE_STORE(0, sum0, sum1) ZCORE_STORE(1, sum2, sum3) ZCORE_STORE(2, sum4, sum5) ZCORE_STORE(3, sum6, sum7)
    }

    ZCORE_AVX2 static int32_t zcore_weigh(const int16_t* own, const int16_t* added, const int16_t* query, int count,
                                          int most) {
        __m256i total = _mm256_setzero_si256(), high = _mm256_set1_epi16((short)most);
        __m128i half;
        int i;
        for (i = 0; i < count / 16; i++) {
            __m256i unit = _mm256_add_epi16(ZCORE_AT(own, i), ZCORE_AT(added, i));
            unit = _mm256_min_epi16(_mm256_max_epi16(unit, _mm256_setzero_si256()), high);
            total = _mm256_add_epi32(total, _mm256_madd_epi16(unit, ZCORE_AT(query, i)));
        }
        half = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
        half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0x4E));
        return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32(half, 0xB1)));
    }
    #elif defined(__wasm__)
    /* Every browser that runs Pyodide has these instructions. */
    #include <wasm_simd128.h>
    #define ZCORE_SIMD __attribute__((target("simd128")))
    #define ZCORE_AT(array, n) wasm_v128_load((const v128_t*)(array) + (n))
    #define zcore_has_avx2() 1

    ZCORE_SIMD static void zcore_widen(int16_t* out, const uint8_t* bytes, int count) {
        for (int i = 0; i < count; i += 8) {
            int at = i + 8 <= count ? i : count - 8;
            wasm_v128_store(out + at, wasm_i16x8_shl(wasm_u16x8_load8x8(bytes + at), 4));
        }
    }

    ZCORE_SIMD static int zcore_list_pairs(uint16_t* pairs, const int16_t* inputs, int count, const uint16_t* members) {
        int found = 0;
        for (int i = 0; i < count; i += 16) {
            v128_t narrow = wasm_i16x8_narrow_i32x4(ZCORE_AT(inputs + i, 0), ZCORE_AT(inputs + i, 1));
            unsigned some = wasm_i16x8_bitmask(wasm_i16x8_ne(narrow, wasm_i16x8_splat(0)));
            wasm_v128_store(pairs + found, wasm_i16x8_add(ZCORE_AT(members, some), wasm_i16x8_splat(i / 2)));
            found += __builtin_popcount(some);
        }
        return found;
    }

    /* Half of the block at a time, so that the sums fit in the processor's registers. */
    ZCORE_SIMD static void zcore_run_block(int16_t* out, const int32_t* biases, const int16_t* weights,
                                           const int16_t* inputs, const uint16_t* pairs, int count, int least,
                                           int most) {
        v128_t low = wasm_i16x8_splat(least), high = wasm_i16x8_splat(most), sums[8];
        for (int half = 0; half < 2; half++, out += 32, biases += 32, weights += 64) {
            for (int n = 0; n < 8; n++) sums[n] = ZCORE_AT(biases, n);
            for (int i = 0; i < count; i++) {
                const int16_t* row = weights + 128 * pairs[i];
                v128_t pair = wasm_v128_load32_splat(inputs + 2 * pairs[i]);
                for (int n = 0; n < 8; n++) {
                    sums[n] = wasm_i32x4_add(sums[n], wasm_i32x4_dot_i16x8(pair, ZCORE_AT(row, n)));
                }
            }
            for (int n = 0; n < 8; n += 2) {
                v128_t units = wasm_i16x8_narrow_i32x4(wasm_i32x4_shr(sums[n], 10), wasm_i32x4_shr(sums[n + 1], 10));
                wasm_v128_store(out + 4 * n, wasm_i16x8_max(low, wasm_i16x8_min(high, units)));
            }
        }
    }

    ZCORE_SIMD static int32_t zcore_weigh(const int16_t* own, const int16_t* added, const int16_t* query, int count,
                                          int most) {
        v128_t zero = wasm_i32x4_splat(0), total = zero, high = wasm_i16x8_splat(most);
        for (int i = 0; i < count / 8; i++) {
            v128_t unit = wasm_i16x8_max(wasm_i16x8_add(ZCORE_AT(own, i), ZCORE_AT(added, i)), zero);
            total = wasm_i32x4_add(total, wasm_i32x4_dot_i16x8(wasm_i16x8_min(unit, high), ZCORE_AT(query, i)));
        }
        total = wasm_i32x4_add(total, wasm_i32x4_shuffle(total, total, 2, 3, 0, 1));
        return wasm_i32x4_extract_lane(total, 0) + wasm_i32x4_extract_lane(total, 1);
    }
    #else
    #define zcore_has_avx2() 0
    #define zcore_widen(out, bytes, count)
    #define zcore_list_pairs(pairs, inputs, count, members) 0
    #define zcore_run_block(out, biases, weights, inputs, pairs, count, least, most)
    #define zcore_weigh(own, added, query, count, most) 0
    #endif
    """
    bint has_avx2 "zcore_has_avx2"() noexcept nogil
    # There must be 16 bytes or more.
    void widen "zcore_widen"(int16_t* out, const uint8_t* bytes, int count) noexcept nogil
    # `members` has eight places for each set of eight, which begin with its members.
    int list_pairs "zcore_list_pairs"(
        uint16_t* pairs, const int16_t* inputs, int count, const uint16_t* members
    ) noexcept nogil
    void run_block "zcore_run_block"(
        int16_t* out, const int32_t* biases, const int16_t* weights, const int16_t* inputs, const uint16_t* pairs,
        int count, int least, int most
    ) noexcept nogil
    int32_t weigh "zcore_weigh"(
        const int16_t* own, const int16_t* added, const int16_t* query, int count, int most
    ) noexcept nogil
