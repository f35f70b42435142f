# cython: language_level=3

from libc.stdint cimport int16_t, uint16_t

from zcore.board.model.codes cimport MAX_SURVIVORS, MAX_ZONES, ZONE_WORDS
from zcore.board.model.context cimport Context
from zcore.board.model.mission cimport CompiledMission
from zcore.state cimport Setup
from zcore.util.bits cimport Word

cdef enum:
    CACHED_ROWS = 8
    LINK_WORDS = 64  # A flat map has fewer than six links a zone, and the passages add few.

# Where zombies may head. It is found once for a step of moves, which changes no noise, survivor or door.
cdef struct ZombieTargets:
    int occupied_count
    int occupied[MAX_SURVIVORS]  # the zones with a survivor, noisiest first
    int occupied_noise[MAX_SURVIVORS]
    Word watching[ZONE_WORDS]  # the only zones that might see any of them
    int loudest_count  # 0 if the board is silent
    uint16_t loudest[MAX_ZONES]
    Word barred[LINK_WORDS]  # if routes are restricted: the links along which no route comes to their own zone
    int row_targets[CACHED_ROWS]
    const int16_t* rows[CACHED_ROWS]
    int16_t scratch[CACHED_ROWS][MAX_ZONES]

# Every zone's distance to the target by open ways, or FAR. The row lies either in the tables or in `scratch`.
cdef const int16_t* distances_to(Context* c, int target, int16_t* scratch) noexcept nogil
# Shortens a row of a table of distances, given that each of these doors can also be passed, in `door_steps` steps.
cdef const int16_t* through_doors(
    Context* c, const int16_t* table, const int16_t* distances, const Word* passed, int door_steps, int16_t* scratch
) noexcept nogil
cdef void find_targets(Context* c, ZombieTargets* targets) noexcept nogil
# Lists, in board order, the zones that a group here steps to, and returns their count.
cdef int find_branches(Context* c, ZombieTargets* targets, int here, uint16_t* branches) noexcept nogil
# Whether a group here would step to that zone, or wait at a closed door to it.
cdef bint is_heading(Context* c, int here, int zone) noexcept nogil
cdef int prepare_routing(Setup owner, CompiledMission* mission) except -1
