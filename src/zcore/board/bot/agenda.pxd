# cython: language_level=3, cdivision=True
"""What is worth doing in a position. Nothing is remembered from one decision to the next."""

from libc.stdint cimport int16_t, uint8_t, uint16_t

from zcore.board.bot.facts cimport Facts
from zcore.board.bot.routes cimport BARRIER_STEPS, Access, Routes, steps_to
from zcore.board.model.codes cimport CAR_IS_DRIVABLE, ZONE_WORDS, ConditionKind
from zcore.board.model.mission cimport FAR
from zcore.board.model.position cimport car_is, is_in
from zcore.board.model.script cimport Condition
from zcore.board.rules.survivors.inventory cimport count_among
from zcore.util.bits cimport Word, count_bits
from zcore.util.wide cimport Wide

cdef enum:
    MAX_ERRANDS = 64
    ANY = -1
    MOST_WANTED = 1000  # of anything, so that no sum overflows

# An action that one of some survivors should take in a zone. To `move` is only to be there.
cdef struct Errand:
    uint16_t zone
    uint16_t able
    int16_t subject  # the item, survivor, zone or own action, or ANY
    uint8_t verb

cdef struct Agenda:
    # From here to `errands`, a new agenda is all 0.
    Facts wanted
    Word indices[ZONE_WORDS]  # the survivors or zones whose own variables are wanted
    Word tokens  # the objective tokens that are wanted
    Word pursued_tokens, pursued_actions, pursued_triggers, pursued_doors
    Wide kept  # the cards that must not be lost
    Wide missing  # those that are still to be found
    Wide owed  # cards that those who are `lacking` need, and of which the `keepers` must keep one
    Word lacking, keepers
    Wide in_use  # cards by which the `users` meet a condition
    Word users
    Wide for_hand  # those that must be taken out of the reserve
    int shortfall  # how many cards are missing
    Word hunted  # types of zombie
    int kills_left
    int xp_left
    int rounds_to_last
    const Condition* final  # the escape or the zones to occupy, or NULL
    int party  # how many survivors it asks for, if that is a number
    bint by_car
    Word cars  # those that will do; with none, any that can be driven
    bint by_escape  # an expression waits for survivors to escape
    bint is_waiting  # a goal other than the final one is not met
    bint is_in_sum  # while the parts of a sum are being wanted
    int onward_steps  # from the cards that are to be picked up, to where they are wanted
    int blocked  # errands behind barred doors
    int last_blocked  # the zone of one
    int beyond_barrier  # 1 + the zone of an errand that a restriction or a trigger keeps them from
    bint pursued_barriers
    int judged, refused  # the errands that have passed the restrictions, and that have not
    int work  # the steps that the attempts at one action or trigger have taken
    int count
    Errand errands[MAX_ERRANDS]
    const Access* access
    const Routes* routes  # of the survivor whom the prompt concerns


cdef inline int count_members(const Word* members, int words) noexcept nogil:
    cdef int count = 0
    cdef int i
    for i in range(words):
        count += count_bits(members[i])
    return count


cdef inline bint is_within_reach(Agenda* agenda, int zone) noexcept nogil:
    if agenda.access.has_barriers and BARRIER_STEPS <= agenda.routes.walks[zone] < FAR:
        agenda.beyond_barrier = zone + 1
    if steps_to(agenda.routes, zone) < FAR:
        return True
    agenda.blocked += 1
    agenda.last_blocked = zone
    return False


cdef inline void add_errand(Agenda* agenda, int zone, Word able, int verb, int subject) noexcept nogil:
    if able and agenda.count < MAX_ERRANDS and is_within_reach(agenda, zone):
        agenda.errands[agenda.count] = Errand(zone, <uint16_t>able, subject, verb)
        agenda.count += 1


cdef inline bint has_errand(const Agenda* agenda, int zone, int who, int verb, int subject) noexcept nogil:
    cdef const Errand* errand
    cdef int i
    for i in range(agenda.count):
        errand = &agenda.errands[i]
        if errand.verb == verb and errand.zone == zone and errand.able >> who & 1 and errand.subject in (ANY, subject):
            return True
    return False


cdef inline bint will_do(const Agenda* agenda, int car) noexcept nogil:
    return is_in(agenda.cars, car) if agenda.cars else car_is(agenda.access.c, car, CAR_IS_DRIVABLE)


cdef inline bint owes(const Agenda* agenda, int giver, int taker) noexcept nogil:
    """Whether one can spare a card that the other needs."""
    if not is_in(agenda.lacking, taker):
        return False
    return count_among(&agenda.access.c.team[giver], agenda.owed) > is_in(agenda.keepers, giver)


cdef inline const Word* final_zones(const Agenda* agenda) noexcept nogil:
    return &agenda.access.tables.exits[0] if agenda.final.kind == ConditionKind.IF_ESCAPE else &agenda.final.zones[0]


cdef inline bint is_done(const Agenda* agenda) noexcept nogil:
    """Whether nothing but the final goal is left to work for."""
    return not (agenda.count or agenda.shortfall or agenda.hunted)
