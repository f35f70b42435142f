# cython: language_level=3

from libc.stdint cimport uint32_t

from zcore.board.model.codes cimport EVERY_TYPE, FOR_A_SHORTAGE, LATER_STEPS, ConditionKind, Event
from zcore.board.model.content cimport Figures
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Task
from zcore.board.model.jobs cimport Job
from zcore.board.model.parts cimport bosses, supply
from zcore.board.model.position cimport push
from zcore.board.model.scopes cimport passes, scope_at
from zcore.board.rules.map.changes cimport spawn_zone, unlocked
from zcore.board.rules.scenario.happenings cimport happen, is_awaited, set_off_by_zombies
from zcore.board.rules.zombies.counts cimport any_on_board, put_zombies
from zcore.sink cimport tell
from zcore.util.bits cimport Word, bit, lowest, pop_lowest


cdef inline uint32_t started_spawns(Context* c) noexcept nogil:
    """Those that are active if their `if` holds."""
    cdef uint32_t active = 0
    cdef int i
    for i in range(c.mission.spawn_count):
        active |= <uint32_t>unlocked(c, c.mission.spawns[i].keys) << i
    return (active & ~c.mission.dormant_spawns | c.position.started_spawns) & ~c.position.neutralized


cdef inline uint32_t active_spawns(Context* c) noexcept nogil:
    cdef uint32_t active = started_spawns(c)
    cdef Word left = active & c.mission.conditional_spawns
    cdef int i
    while left:
        i = pop_lowest(&left)
        active ^= <uint32_t>(not passes(c, c.mission.spawn_conditions[i], scope_at(-1, spawn_zone(c, i)))) << i
    return active


cdef inline void spawn_figures(Context* c, int zone, int kind, int count) noexcept nogil:
    supply(c)[kind] -= count
    put_zombies(c, zone, kind, count)
    tell(c.sink, Event.ZOMBIES_SPAWNED, zone, kind, count)
    set_off_by_zombies(c, ConditionKind.IF_ZOMBIE_SPAWNED, -1, zone, -1, kind, count)


cdef inline void run_short(Context* c) noexcept nogil:
    """The types that have run short, if any, will act once more."""
    if c.position.short_of:
        push(c, Job.RUNNING_SHORT)


cdef inline void push_steps(Context* c, int who, int steps) noexcept nogil:
    """`who` is a type, EVERY_TYPE or LATER_STEPS."""
    cdef Task* task = push(c, Job.STEPPING)
    task.detail = who
    task.count = steps


cdef inline void announce_activation(Context* c, Word types, bint extra) noexcept nogil:
    cdef Word present = 0
    while types and is_awaited(c, ConditionKind.IF_ACTIVATION):
        present |= bit(lowest(types)) if any_on_board(c, bit(lowest(types))) else 0
        pop_lowest(&types)
    if present:
        happen(c, ConditionKind.IF_ACTIVATION, scope_at(-1, -1), extra, present, 1)


cdef inline void activate_all(Context* c, bint extra) noexcept nogil:
    if c.mission.most_actions > 1:
        push_steps(c, LATER_STEPS, c.mission.most_actions - 1)
    push_steps(c, EVERY_TYPE, 1)
    announce_activation(c, c.mission.all_types, extra)


cdef inline void activate_again(Context* c, int who, int steps) noexcept nogil:
    """`who` is a type, perhaps with FOR_A_SHORTAGE."""
    push_steps(c, who, steps)
    announce_activation(c, c.mission.types[who & ~FOR_A_SHORTAGE].kin, True)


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
cdef void summon(Context* c, Task* task) noexcept nogil
cdef void draw_boss(Context* c, int kind) noexcept nogil


cdef inline Word bosses_in_supply(Context* c, int kind) noexcept nogil:
    cdef Word found = 0
    cdef int boss
    for boss in range(c.mission.type_count):
        found |= <Word>(supply(c)[boss] > 0) << boss
    return found & c.mission.types[kind].deck


cdef inline Word bosses_to_draw(Context* c, int kind) noexcept nogil:
    """Those left in the type's deck, or else those with which it is rebuilt."""
    cdef Word spare = bosses_in_supply(c, kind)
    return spare & ~<Word>bosses(c).drawn or spare
