# cython: language_level=3

from libc.stdint cimport int16_t

from zcore.board.model.context cimport Context
from zcore.board.model.mission cimport BEHIND_DOORS, CompiledMission
from zcore.state cimport Setup
from zcore.util.bits cimport Word

# Fills ranges[zone] for every zone: its range from here, or UNSEEN.
cdef void look_around(const CompiledMission* mission, const Word* open_doors, int here, int16_t* ranges) noexcept nogil
cdef int range_past_doors(const CompiledMission* mission, const Word* open_doors, int here, int there) noexcept nogil
cdef int prepare_sight(Setup owner, CompiledMission* mission, lines) except -1


cdef inline int range_to(Context* c, int here, int there) noexcept nogil:
    """The range at which a figure here sees there, or UNSEEN."""
    cdef int known = c.mission.ranges[here * c.mission.zone_count + there]
    return range_past_doors(c.mission, c.open_doors, here, there) if known == BEHIND_DOORS else known


cdef inline const Word* in_view(Context* c, int here) noexcept nogil:
    """The only zones worth asking range_to about."""
    return c.mission.in_view + here * c.words
