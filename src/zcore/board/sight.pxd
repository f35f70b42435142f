# cython: language_level=3

from libc.stdint cimport int16_t

from zcore.bits cimport Word
from zcore.board.position cimport Table
from zcore.board.tables cimport BEHIND_DOORS, Tables
from zcore.game cimport Setup

# Fills ranges[zone] for every zone: its range from here, or UNSEEN.
cdef void look_around(const Tables* tables, const Word* open_doors, int here, int16_t* ranges) noexcept nogil
cdef int range_past_doors(const Tables* tables, const Word* open_doors, int here, int there) noexcept nogil
cdef int prepare_sight(Setup owner, Tables* tables, lines) except -1


cdef inline int range_to(Table* t, int here, int there) noexcept nogil:
    """The range at which a figure here sees there, or UNSEEN."""
    cdef int known = t.tables.ranges[here * t.tables.zone_count + there]
    return range_past_doors(t.tables, t.open_doors, here, there) if known == BEHIND_DOORS else known


cdef inline const Word* in_view(Table* t, int here) noexcept nogil:
    """The only zones worth asking range_to about."""
    return t.tables.in_view + here * t.words
