# cython: language_level=3

from libc.stdint cimport uint32_t

from zcore.board.jobs cimport Job
from zcore.board.mission cimport SpawnRow
from zcore.board.position cimport Context, Task, push


cdef inline bint unlocked(Context* c, uint32_t keys) noexcept nogil:
    return keys == 0 or (keys & c.position.tokens_taken) != 0


cdef inline uint32_t active_spawns(Context* c) noexcept nogil:
    cdef uint32_t active = 0
    cdef int i
    for i in range(c.mission.spawn_count):
        active |= <uint32_t>unlocked(c, c.mission.spawns[i].keys) << i
    return active & ~c.position.neutralized


cdef inline void run_short(Context* c, int types) noexcept nogil:
    """Those types of zombie, if any, will act once more."""
    if types:
        push(c, Job.RUNNING_SHORT).detail = types


cdef inline void activate_zombies(Context* c, int types, int steps) noexcept nogil:
    cdef Task* task = push(c, Job.STEPPING)
    task.detail = types
    task.count = steps


# These two return the set of types that the supply ran short of.
cdef int place_zombies(Context* c, int zone, int kind, int wanted) noexcept nogil
cdef int place_row(Context* c, int zone, const SpawnRow* row) noexcept nogil

cdef void spawn_next(Context* c, Task* task) noexcept nogil
cdef void spawn_in(Context* c, int zone) noexcept nogil
cdef void draw_zombies(Context* c, Task* task) noexcept nogil
cdef void read_zombie_card(Context* c, int kind) noexcept nogil
cdef void act_for_shortage(Context* c, Task* task) noexcept nogil
cdef void neutralize(Context* c) noexcept nogil
