"""Fighting and fleeing: the totals of the cards played, and the outcome."""

from zcore.codes cimport MAX_COUNT
from zcore.eaten.codes cimport Mode, Value
from zcore.eaten.position cimport Kind, attrition, swag_in
from zcore.util.bits cimport Word, pop_lowest


cdef int others_tagged(Context* c, const Pile* cards, const Kind* kind) noexcept nogil:
    cdef Word kinds = swag_in(cards)
    cdef int count = -(kind.tags & kind.bonus_tag != 0)
    cdef int card
    while kinds:
        card = pop_lowest(&kinds)
        if c.rules.kinds[card].tags & kind.bonus_tag:
            count += cards.counts[card]
    return count


cdef Encounter encounter_with(Context* c, const Pile* cards, int mode) noexcept nogil:
    cdef Word kinds = swag_in(cards)
    cdef const Kind* kind
    cdef int values[3]
    cdef int protection = 0
    cdef int card, value, left
    cdef Encounter encounter
    values[:] = [0, 0, 0]
    while kinds:
        card = pop_lowest(&kinds)
        kind = &c.rules.kinds[card]
        for value in range(3):
            values[value] += cards.counts[card] * kind.values[value]
        if kind.bonus:
            values[kind.bonus_value] += cards.counts[card] * kind.bonus * others_tagged(c, cards, kind)
        protection += cards.counts[card] * kind.protects

    encounter.kills = 0
    encounter.losses = attrition(c)
    if mode == Mode.FIGHTING:
        encounter.total = left = values[<int>Value.FIGHT_VALUE]
        while encounter.kills < c.position.horde_size:
            kind = &c.rules.kinds[c.position.horde[c.position.horde_size - 1 - encounter.kills]]
            if left < kind.level:
                break
            left -= kind.level
            encounter.losses -= kind.attrition
            encounter.kills += 1
        encounter.result = Result.ALL_KILLED if encounter.kills == c.position.horde_size else Result.SOME_LEFT
    else:
        encounter.total = values[<int>Value.FLEE_VALUE]
        encounter.result = Result.FLED if encounter.total >= encounter.losses else Result.CAUGHT
        if encounter.result == Result.FLED:
            encounter.losses = (encounter.losses + 1) // 2
    encounter.budget = 0
    if encounter.result in (Result.ALL_KILLED, Result.FLED):
        encounter.budget = min(max(encounter.total + values[<int>Value.SCAVENGE_VALUE], 0), <int>MAX_COUNT)
    encounter.losses = max(encounter.losses - protection, 0)
    return encounter
