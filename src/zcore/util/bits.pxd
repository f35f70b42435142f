# cython: language_level=3, cdivision=True
"""Sets of small numbers, as arrays of 64-bit words."""

from libc.stdint cimport uint64_t

ctypedef uint64_t Word

cdef extern from *:
    """
    #if defined(_MSC_VER)
    #include <intrin.h>
    static __inline int zcore_lowest(unsigned long long word) {
        unsigned long index;
        _BitScanForward64(&index, word);
        return (int)index;
    }
    #else
    #define zcore_lowest(word) __builtin_ctzll(word)
    #endif
    """
    # The lowest member of a word, which must not be empty.
    int lowest "zcore_lowest"(Word word) noexcept nogil


cdef inline Word bit(int index) noexcept nogil:
    return (<Word>1) << index


cdef inline int count_bits(Word word) noexcept nogil:
    # Without CPU flags the builtin is a library call, which is slower than this.
    word -= (word >> 1) & 0x5555555555555555ULL
    word = (word & 0x3333333333333333ULL) + ((word >> 2) & 0x3333333333333333ULL)
    return <int>((((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56)


cdef inline int pop_lowest(Word* word) noexcept nogil:
    cdef int index = lowest(word[0])
    word[0] &= word[0] - 1
    return index


cdef inline bint several(Word word) noexcept nogil:
    return (word & (word - 1)) != 0


cdef inline int words_for(int members) noexcept nogil:
    return (members + 63) >> 6


cdef inline bint has(const Word* members, unsigned index) noexcept nogil:
    return (members[index >> 6] >> (index & 63)) & 1


cdef inline void add(Word* members, unsigned index) noexcept nogil:
    members[index >> 6] |= bit(index & 63)


cdef inline void remove(Word* members, unsigned index) noexcept nogil:
    members[index >> 6] &= ~bit(index & 63)


cdef inline void clear(Word* members, int words) noexcept nogil:
    # Most boards fit one word, and a bare loop would become a call to memset.
    cdef int w
    members[0] = 0
    for w in range(1, words):
        members[w] = 0


# A cursor visits the members of a set in ascending order:
#
#     cursor = each(zones, words)
#     while advance(&cursor):
#         ... cursor.at ...
cdef struct Cursor:
    const Word* members
    const Word* among
    Word left  # the members of the current word that are still to come
    int word
    int words
    int at


cdef inline Cursor each_common(const Word* members, const Word* among, int words) noexcept nogil:
    cdef Cursor cursor
    cursor.members = members
    cursor.among = among
    cursor.left = members[0] & among[0]
    cursor.word = 0
    cursor.words = words
    cursor.at = -1
    return cursor


cdef inline Cursor each(const Word* members, int words) noexcept nogil:
    return each_common(members, members, words)


cdef inline bint advance(Cursor* cursor) noexcept nogil:
    while cursor.left == 0:
        cursor.word += 1
        if cursor.word >= cursor.words:
            return False
        cursor.left = cursor.members[cursor.word] & cursor.among[cursor.word]
    cursor.at = (cursor.word << 6) + lowest(cursor.left)
    cursor.left &= cursor.left - 1
    return True


cdef inline int first(const Word* members, int words) noexcept nogil:
    """The lowest member, or -1."""
    cdef Cursor cursor = each(members, words)
    advance(&cursor)
    return cursor.at
