"""Taking objectives."""

from libc.string cimport memset

from zcore.board.model.codes cimport ConditionKind, Event
from zcore.board.model.jobs cimport Job
from zcore.board.model.position cimport gain_xp, is_in, pop, push_for, top
from zcore.board.model.scopes cimport begin_effects, scope_at
from zcore.board.rules.scenario.happenings cimport happen
from zcore.board.rules.scenario.restrictions cimport next_objective
from zcore.sink cimport tell
from zcore.util.bits cimport Word, bit, count_bits, lowest, pop_lowest


cdef void claim(Context* c, int who, int place, int token) noexcept nogil:
    begin_effects(c, Job.REWARDING, who, token)
    c.position.places_left &= ~bit(place)
    c.position.tokens_taken |= bit(token)
    c.needs_end_check = True
    tell(c.sink, Event.OBJECTIVE_TAKEN, who, c.team[who].zone, place, token, token)
    gain_xp(c, who, c.mission.objectives[token].xp)
    happen(c, ConditionKind.IF_OBJECTIVE_TAKEN, scope_at(who, c.team[who].zone), c.team[who].zone, bit(token), 1)


cdef void take_objective(Context* c, int who) noexcept nogil:
    cdef int place = next_objective(c, who)
    if is_in(c.mission.face_down, place):
        push_for(c, Job.REVEALING, who)
        top(c).detail = place
    else:
        claim(c, who, place, place)


cdef inline Word hidden_tokens(Context* c, int place) noexcept nogil:
    """Those that could lie in a face-down place."""
    return c.mission.objectives[place].pool & ~c.position.tokens_taken


cdef int objective_xp(Context* c, int zone) noexcept nogil:
    cdef Word tokens = c.position.places_left & c.mission.zones[zone].objectives
    cdef int total = 0
    cdef int count
    if tokens == 0:
        return 0
    if not is_in(c.mission.face_down, lowest(tokens)):
        return c.mission.objectives[lowest(tokens)].xp
    tokens = hidden_tokens(c, lowest(tokens))
    count = count_bits(tokens)
    while tokens:
        total += c.mission.objectives[pop_lowest(&tokens)].xp
    return total // count


cdef int tokens_to_reveal(Context* c, uint8_t* counts) noexcept nogil:
    cdef Word left = hidden_tokens(c, top(c).detail)
    cdef int total = count_bits(left)
    memset(counts, 0, c.mission.objective_count)
    while left:
        counts[c.mission.objectives[pop_lowest(&left)].alike] += 1
    return total


cdef void reveal(Context* c, int alike) noexcept nogil:
    cdef Word left = hidden_tokens(c, top(c).detail)
    cdef int place = top(c).detail
    cdef int who = top(c).who
    while c.mission.objectives[lowest(left)].alike != alike:
        pop_lowest(&left)
    pop(c)
    claim(c, who, place, lowest(left))
