"""Fighting and fleeing: the totals of the cards played, and the outcome."""

from zcore.bits cimport Word, pop_lowest
from zcore.eaten.codes cimport Mode, Value
from zcore.eaten.position cimport Kind, attrition, swag_in


cdef int others_tagged(Table* t, const Pile* cards, const Kind* kind) noexcept nogil:
    cdef Word kinds = swag_in(cards)
    cdef int count = -(kind.tags & kind.bonus_tag != 0)
    cdef int card
    while kinds:
        card = pop_lowest(&kinds)
        if t.tables.kinds[card].tags & kind.bonus_tag:
            count += cards.counts[card]
    return count


cdef Verdict weigh(Table* t, const Pile* cards, int mode) noexcept nogil:
    cdef Word kinds = swag_in(cards)
    cdef const Kind* kind
    cdef int values[3]
    cdef int protection = 0
    cdef int card, value, left
    cdef Verdict verdict
    values[:] = [0, 0, 0]
    while kinds:
        card = pop_lowest(&kinds)
        kind = &t.tables.kinds[card]
        for value in range(3):
            values[value] += cards.counts[card] * kind.values[value]
        if kind.bonus:
            values[kind.bonus_value] += cards.counts[card] * kind.bonus * others_tagged(t, cards, kind)
        protection += cards.counts[card] * kind.protects

    verdict.kills = 0
    verdict.losses = attrition(t)
    if mode == Mode.FIGHTING:
        verdict.total = left = values[<int>Value.FIGHT_VALUE]
        while verdict.kills < t.position.horde_size:
            kind = &t.tables.kinds[t.position.horde[t.position.horde_size - 1 - verdict.kills]]
            if left < kind.level:
                break
            left -= kind.level
            verdict.losses -= kind.attrition
            verdict.kills += 1
        verdict.result = Result.ALL_KILLED if verdict.kills == t.position.horde_size else Result.SOME_LEFT
    else:
        verdict.total = values[<int>Value.FLEE_VALUE]
        verdict.result = Result.FLED if verdict.total >= verdict.losses else Result.CAUGHT
        if verdict.result == Result.FLED:
            verdict.losses = (verdict.losses + 1) // 2
    verdict.budget = 0
    if verdict.result in (Result.ALL_KILLED, Result.FLED):
        verdict.budget = min(max(verdict.total + values[<int>Value.SCAVENGE_VALUE], 0), 65535)
    verdict.losses = max(verdict.losses - protection, 0)
    return verdict
