# cython: language_level=3, cdivision=True
"""Sets of up to 128 small numbers, passed by value: items and skills."""

from zcore.util.bits cimport Word, count_bits, bit, lowest, pop_lowest

cdef struct Wide:
    Word low
    Word high


cdef inline Wide only(int member) noexcept nogil:
    """The set of one member, or for -1 the empty set."""
    return Wide(<Word>(0 <= member < 64) << (member & 63), <Word>(member >= 64) << (member & 63))


cdef inline Wide all_below(int count) noexcept nogil:
    return Wide(bit(count) - 1, 0) if count < 64 else Wide(~<Word>0, bit(count - 64) - 1)


cdef inline bint contains(Wide members, int member) noexcept nogil:
    return (members.high if member >= 64 else members.low) >> (member & 63) & 1


cdef inline bint any_in(Wide members) noexcept nogil:
    return members.low | members.high != 0


cdef inline int count_wide(Wide members) noexcept nogil:
    return count_bits(members.low) + count_bits(members.high)


cdef inline Wide common(Wide one, Wide other) noexcept nogil:
    return Wide(one.low & other.low, one.high & other.high)


cdef inline Wide merged(Wide one, Wide other) noexcept nogil:
    return Wide(one.low | other.low, one.high | other.high)


cdef inline Wide without(Wide one, Wide other) noexcept nogil:
    return Wide(one.low & ~other.low, one.high & ~other.high)


cdef inline bint overlap(Wide one, Wide other) noexcept nogil:
    return any_in(common(one, other))


cdef inline bint is_subset(Wide some, Wide members) noexcept nogil:
    return not any_in(without(some, members))


cdef inline bint is_only(Wide members, int member) noexcept nogil:
    return contains(members, member) and is_subset(members, only(member))


cdef inline void add_to(Wide* members, int member) noexcept nogil:
    members[0] = merged(members[0], only(member))


cdef inline void remove_from(Wide* members, int member) noexcept nogil:
    members[0] = without(members[0], only(member))


# These two need a set that is not empty.

cdef inline int least(Wide members) noexcept nogil:
    return lowest(members.low) if members.low else 64 + lowest(members.high)


cdef inline int pop_least(Wide* members) noexcept nogil:
    return pop_lowest(&members.low) if members.low else 64 + pop_lowest(&members.high)
