# cython: language_level=3, cdivision=True
"""The parts of a position that only effects change, or that few missions have."""

from libc.stdint cimport uint8_t, uint32_t

from zcore.board.model.codes cimport MAX_COPIES, ConditionKind, Event
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Task, TriggerState
from zcore.board.model.jobs cimport Job
from zcore.board.model.mission cimport Condition, Effects
from zcore.board.model.parts cimport cars, equipment_decks, locks, lying, noise_changes, trigger_states, zombie_decks
from zcore.board.model.position cimport is_car_in, is_in
from zcore.sink cimport tell
from zcore.util.bits cimport Word, has, pop_lowest


cdef inline uint8_t* lying_of(Context* c, int zone, int item) noexcept nogil:
    return lying(c, zone) + c.mission.portable_slots[item]


cdef inline uint8_t* equipment_deck(Context* c, int number) noexcept nogil:
    """One of the zones' own decks, counted from 1. NULL for 0."""
    return equipment_decks(c, number - 1) if number else NULL


cdef inline uint8_t* own_zombie_deck(Context* c, int number) noexcept nogil:
    """Likewise."""
    return zombie_decks(c, number - 1) if number else NULL


cdef inline int total_of(const uint8_t* counts, int kinds) noexcept nogil:
    cdef int total = 0
    cdef int kind
    for kind in range(kinds):
        total += counts[kind]
    return total


cdef inline bint unlocked(Context* c, uint32_t keys) noexcept nogil:
    return keys == 0 or (keys & c.position.tokens_taken) != 0


cdef inline bint is_locked(Context* c, int door) noexcept nogil:
    return not unlocked(c, c.mission.doors[door].keys) or c.mission.has_locks and has(locks(c), door)


cdef inline int permanent_noise(Context* c, int zone) noexcept nogil:
    cdef int i
    for i in range(c.position.noise_change_count):
        if noise_changes(c)[i].zone == zone:
            return noise_changes(c)[i].tokens
    return c.mission.zones[zone].permanent_noise


cdef inline int lasting_noise(Context* c, int zone) noexcept nogil:
    """The noise that the end phase leaves: the zone's own, and that of its cars."""
    cdef Word noisy = c.position.noisy_cars
    cdef int noise, car
    if not noisy | c.position.noise_change_count:
        return c.mission.zones[zone].permanent_noise
    noise = permanent_noise(c, zone)
    while noisy:
        car = pop_lowest(&noisy)
        noise += cars(c)[car].noise * is_car_in(c, car, zone)
    return noise


cdef inline bint lay_card(Context* c, int who, int zone, int item) noexcept nogil:
    """False if the zone has no room for another copy. `who` is -1 if no survivor puts it there."""
    if lying_of(c, zone, item)[0] == MAX_COPIES:
        return False
    lying_of(c, zone, item)[0] += 1
    tell(c.sink, Event.CARD_LAID, who, zone, item)
    return True


cdef inline const Effects* effects_of(Context* c, const Task* task) noexcept nogil:
    """For the jobs REWARDING and FIRING."""
    if task.job == Job.REWARDING:
        return &c.mission.objectives[task.detail].effects
    return &c.mission.triggers[task.detail].effects


cdef inline bint make_due(Context* c, int trigger, int who) noexcept nogil:
    """False if it cannot be set off now. `who` is -1 for nobody."""
    cdef TriggerState* state = trigger_states(c) + trigger
    cdef uint8_t* due = &state.due[c.mission.team_size if who < 0 else who]
    if state.spent or state.fired or due[0] == 255:
        return False
    due[0] += 1
    state.spent = not c.mission.triggers[trigger].repeat
    return True


cdef inline void set_off_each(Context* c, ConditionKind kind, int who, int place, int subject) noexcept nogil:
    cdef const Condition* when
    cdef int i
    for i in range(c.mission.trigger_count):
        when = &c.mission.triggers[i].when
        if when.kind != kind or not has(when.zones, place) or when.named and (who < 0 or not is_in(when.named, who)):
            continue
        if kind == ConditionKind.IF_OBJECTIVE_TAKEN and not is_in(when.among, subject):
            continue
        if kind == ConditionKind.IF_OBJECTIVE_TAKEN or subject < 0 or when.items[subject]:
            make_due(c, i, who)


cdef inline void set_off(Context* c, ConditionKind kind, int who, int place, int subject) noexcept nogil:
    """Something has happened in a zone, or at a door. The subject is its item or objective token, or -1."""
    if c.mission.trigger_count:
        set_off_each(c, kind, who, place, subject)


cdef inline void move_survivor(Context* c, int who, int zone) noexcept nogil:
    """The caller tells the event, since only it knows the way taken."""
    c.team[who].zone = zone
    set_off(c, ConditionKind.IF_ZONE_ENTERED, who, zone, -1)
