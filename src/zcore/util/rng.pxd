# cython: language_level=3, cdivision=True
"""The generator: SplitMix64. Integers only, so a seed gives the same game on every platform."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

ctypedef uint64_t Rng


cdef inline uint64_t scramble(uint64_t value) noexcept nogil:
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9ULL
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBULL
    return value ^ (value >> 31)


cdef inline uint64_t next_bits(Rng* rng) noexcept nogil:
    rng[0] += 0x9E3779B97F4A7C15ULL
    return scramble(rng[0])


cdef inline Rng stream(uint64_t seed, uint64_t index) noexcept nogil:
    """The generator of the index-th game or thread of a seed. Neighboring seeds and indices are unrelated."""
    return scramble(scramble(seed + 0x9E3779B97F4A7C15ULL) + index)


cdef inline uint32_t below(Rng* rng, uint32_t bound) noexcept nogil:
    """Exactly uniform on 0 .. bound - 1 (Lemire's method)."""
    cdef uint64_t product = (next_bits(rng) >> 32) * bound
    if <uint32_t>product < bound:
        while <uint32_t>product < (<uint32_t>0 - bound) % bound:
            product = (next_bits(rng) >> 32) * bound
    return <uint32_t>(product >> 32)


cdef inline uint64_t eight_counts(const uint8_t* counts) noexcept nogil:
    # The same in either byte order. Compilers make one load of it.
    return (
        <uint64_t>counts[0] | <uint64_t>counts[1] << 8 | <uint64_t>counts[2] << 16 | <uint64_t>counts[3] << 24
        | <uint64_t>counts[4] << 32 | <uint64_t>counts[5] << 40 | <uint64_t>counts[6] << 48 | <uint64_t>counts[7] << 56
    )


cdef inline int pick(Rng* rng, const uint8_t* counts, int kinds, int total) noexcept nogil:
    """The kind of a random card, from a deck kept as a count of each kind.

    It counts the kinds that lie wholly before the card, since the processor could not guess where a search would stop.
    While running totals fit in seven bits, one word holds eight of them.
    """
    cdef uint64_t ones = 0x0101010101010101ULL
    cdef uint64_t card = below(rng, total)
    cdef uint64_t so_far = 0
    cdef uint64_t running
    cdef int words = kinds >> 3 if total < 128 else 0
    cdef int before = 0
    cdef int i
    for i in range(words):
        running = (eight_counts(counts + 8 * i) + so_far) * ones
        so_far = running >> 56
        before += (((card | 128) * ones - running) >> 7 & ones) * ones >> 56
    for i in range(8 * words, kinds):
        so_far += counts[i]
        before += so_far <= card
    return before
