# cython: language_level=3, cdivision=True
"""What each action costs."""

from libc.stdint cimport uint8_t

from zcore.bits cimport has
from zcore.board.codes cimport Skill, Verb
from zcore.board.position cimport CLEARED, ORDINARY, Survivor, Table, actor, count_zombies, knows, zone_set
from zcore.board.tables cimport Action

# One free action of a kind (0 for none), and some ordinary ones.
cdef struct Price:
    int free
    int ordinary


cdef inline Price free_or_ordinary(Table* t, Skill narrow, Skill wide) noexcept nogil:
    cdef const uint8_t* left = t.position.turn.left
    cdef int free = <int>narrow if left[<int>narrow] else <int>wide * (left[<int>wide] > 0)
    return Price(free, free == 0)


cdef inline Price move_price(Table* t, const Survivor* me) noexcept nogil:
    cdef Price price = free_or_ordinary(t, Skill.FREE_MOVE, Skill.FREE_MOVE)
    price.ordinary += count_zombies(t, me.zone) * (not knows(me, Skill.SLIPPERY))
    return price


cdef inline bint holding_nose(Table* t, const Survivor* me) noexcept nogil:
    return knows(me, Skill.HOLD_YOUR_NOSE) and has(zone_set(t, CLEARED), me.zone)


cdef inline Price price(Table* t, const Survivor* me, int verb) noexcept nogil:
    if verb == Verb.MOVE:
        return move_price(t, me)
    if verb in (Verb.PASS, Verb.COMBINE, Verb.HEAL, Verb.LEAD, Verb.GO_LOUD):
        return Price(0, 0)
    if verb == Verb.SEARCH and holding_nose(t, me):
        return Price(0, 0)
    if verb in (Verb.SEARCH, Verb.SEARCH_CAR):
        return free_or_ordinary(t, Skill.FREE_SEARCH, Skill.FREE_SEARCH)
    if verb in (Verb.MELEE, Verb.SHOOT):
        return free_or_ordinary(t, Skill.FREE_MELEE if verb == Verb.MELEE else Skill.FREE_RANGED, Skill.FREE_COMBAT)
    return Price(0, 1)


cdef inline Price price_of(Table* t, Action action) noexcept nogil:
    return price(t, actor(t), action.verb)


cdef inline bint affords(Table* t, const Survivor* me, int verb) noexcept nogil:
    if verb != Verb.MOVE and t.position.turn.left[ORDINARY]:  # only a move can cost more than one
        return True
    return price(t, me, verb).ordinary <= t.position.turn.left[ORDINARY]
