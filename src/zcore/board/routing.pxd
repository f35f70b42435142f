# cython: language_level=3

from libc.stdint cimport int16_t, uint16_t

from zcore.bits cimport Word
from zcore.board.position cimport Table
from zcore.board.tables cimport MAX_SURVIVORS, MAX_ZONES, ZONE_WORDS, Tables
from zcore.game cimport Setup

cdef enum:
    CACHED_ROWS = 8

# What draws the zombies. It holds for a whole step of moves, since those change neither noise, survivors nor doors.
cdef struct Lure:
    int prey_count
    int prey[MAX_SURVIVORS]  # the zones with a survivor, noisiest first
    int prey_noise[MAX_SURVIVORS]
    Word watching[ZONE_WORDS]  # the only zones that might see any of them
    int loudest_count  # 0 if the board is silent
    uint16_t loudest[MAX_ZONES]
    int row_targets[CACHED_ROWS]
    const int16_t* rows[CACHED_ROWS]
    int16_t scratch[CACHED_ROWS][MAX_ZONES]

# Every zone's distance to the target by open ways, or FAR. The row lies either in the tables or in `scratch`.
cdef const int16_t* distances_to(Table* t, int target, int16_t* scratch) noexcept nogil
# Shortens a row of a table of distances, given that each of these doors can also be passed, in `toll` steps.
cdef const int16_t* through_doors(
    Table* t, const int16_t* table, const int16_t* distances, const Word* passed, int toll, int16_t* scratch
) noexcept nogil
cdef void listen(Table* t, Lure* lure) noexcept nogil
# Lists, in board order, the zones that a group here steps to, and returns their count.
cdef int find_branches(Table* t, Lure* lure, int here, uint16_t* branches) noexcept nogil
cdef int prepare_routing(Setup owner, Tables* tables) except -1
