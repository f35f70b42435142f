# cython: language_level=3

from libc.stdint cimport uint32_t

from zcore.board.codes cimport Job
from zcore.board.position cimport Table, Task, push
from zcore.board.tables cimport Line


cdef inline bint unlocked(Table* t, uint32_t keys) noexcept nogil:
    return keys == 0 or (keys & t.position.tokens_taken) != 0


cdef inline uint32_t active_spawns(Table* t) noexcept nogil:
    cdef uint32_t active = 0
    cdef int i
    for i in range(t.tables.spawn_count):
        active |= <uint32_t>unlocked(t, t.tables.spawns[i].keys) << i
    return active & ~t.position.neutralized


cdef inline void run_short(Table* t, int types) noexcept nogil:
    """Those types of zombie, if any, will act once more."""
    if types:
        push(t, Job.RUNNING_SHORT).detail = types


cdef inline void activate_zombies(Table* t, int types, int steps) noexcept nogil:
    cdef Task* task = push(t, Job.STEPPING)
    task.detail = types
    task.count = steps


# These two return the set of types that the supply ran short of.
cdef int place_zombies(Table* t, int zone, int kind, int wanted) noexcept nogil
cdef int place_line(Table* t, int zone, const Line* line) noexcept nogil

cdef void spawn_next(Table* t, Task* task) noexcept nogil
cdef void spawn_in(Table* t, int zone) noexcept nogil
cdef void draw_zombies(Table* t, Task* task) noexcept nogil
cdef void read_zombie_card(Table* t, int kind) noexcept nogil
cdef void act_for_shortage(Table* t, Task* task) noexcept nogil
cdef void neutralize(Table* t) noexcept nogil
