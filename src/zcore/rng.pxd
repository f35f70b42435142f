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


cdef inline int pick(Rng* rng, const uint8_t* counts, int total) noexcept nogil:
    """The kind of a random card, from a deck kept as a count of each kind."""
    cdef int kind = 0
    cdef int card = below(rng, total)
    while card >= counts[kind]:
        card -= counts[kind]
        kind += 1
    return kind
