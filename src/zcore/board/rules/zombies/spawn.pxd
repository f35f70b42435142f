# cython: language_level=3

from libc.stdint cimport uint32_t

from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Task
from zcore.board.model.jobs cimport Job
from zcore.board.model.mission cimport Figures
from zcore.board.model.position cimport push
from zcore.board.rules.map.changes cimport unlocked


cdef inline uint32_t active_spawns(Context* c) noexcept nogil:
    cdef uint32_t active = 0
    cdef int i
    for i in range(c.mission.spawn_count):
        active |= <uint32_t>unlocked(c, c.mission.spawns[i].keys) << i
    return (active & ~c.mission.dormant_spawns | c.position.started_spawns) & ~c.position.neutralized


cdef inline void run_short(Context* c) noexcept nogil:
    """The types that have run short, if any, will act once more."""
    if c.position.short_of:
        push(c, Job.RUNNING_SHORT)


cdef inline void activate_zombies(Context* c, int who, int steps) noexcept nogil:
    """`who` is a type, EVERY_TYPE or LATER_STEPS."""
    cdef Task* task = push(c, Job.STEPPING)
    task.detail = who
    task.count = steps


# These two bring escorts and substitutes too, and note what runs short for `run_short`.
cdef void place_zombies(Context* c, int zone, int kind, int wanted) noexcept nogil
cdef void place_figures(Context* c, int zone, const Figures* figures, int times) noexcept nogil

cdef void spawn_next(Context* c, Task* task) noexcept nogil
cdef void spawn_in(Context* c, int zone) noexcept nogil
# The deck that is drawn from for this zone, or with -1 the common one.
cdef void rebuild_zombie_deck(Context* c, int zone) noexcept nogil
cdef void draw_zombies(Context* c, Task* task) noexcept nogil
cdef void read_zombie_card(Context* c, int kind) noexcept nogil
cdef void place_after_activation(Context* c, Task task) noexcept nogil
cdef void convert_zombies(Context* c) noexcept nogil
cdef void act_for_shortage(Context* c) noexcept nogil
cdef void neutralize(Context* c) noexcept nogil
