# cython: language_level=3, cdivision=True
"""What each action costs."""

from libc.stdint cimport uint8_t

from zcore.board.model.codes cimport Verb
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Survivor
from zcore.board.model.mission cimport Action
from zcore.board.model.parts cimport cleared_zones
from zcore.board.model.position cimport ORDINARY, actor, has_skill, may_break_in_free
from zcore.board.model.skills cimport Skill
from zcore.board.rules.survivors.walking cimport is_slippery
from zcore.board.rules.zombies.counts cimport count_zombies, has_zombies
from zcore.util.bits cimport has

# The free action of one Skill (0 for none), and some ordinary ones.
cdef struct Price:
    int free
    int ordinary


cdef inline Price free_or_ordinary(Context* c, Skill narrow, Skill wide) noexcept nogil:
    cdef const uint8_t* left = c.position.turn.left
    cdef int free = <int>narrow if left[<int>narrow] else <int>wide * (left[<int>wide] > 0)
    return Price(free, free == 0)


cdef inline int surcharge(Context* c, const Survivor* me) noexcept nogil:
    return count_zombies(c, me.zone) if has_zombies(c, me.zone) and not is_slippery(c, me) else 0


cdef inline Price move_price(Context* c, const Survivor* me) noexcept nogil:
    cdef Price price = free_or_ordinary(c, Skill.FREE_MOVE, Skill.FREE_MOVE)
    price.ordinary += surcharge(c, me)
    return price


cdef inline bint holding_nose(Context* c, const Survivor* me) noexcept nogil:
    return has_skill(me, Skill.HOLD_YOUR_NOSE) and has(cleared_zones(c), me.zone)


cdef inline Price price(Context* c, const Survivor* me, int verb, int subject) noexcept nogil:
    if verb == Verb.MOVE:
        return move_price(c, me)
    if verb in (Verb.PASS, Verb.COMBINE, Verb.HEAL, Verb.LEAD, Verb.LOUD, Verb.SHOVE, Verb.EAT, Verb.USE):
        return Price(0, 0)
    if verb == Verb.RELOAD and has_skill(me, Skill.FREE_RELOAD):
        return Price(0, 0)
    if verb == Verb.OPEN and may_break_in_free(c):
        return Price(Skill.BREAK_IN, 0)
    if verb == Verb.SEARCH and subject == 0 and holding_nose(c, me):
        return Price(0, 0)
    if verb == Verb.SEARCH:
        return free_or_ordinary(c, Skill.FREE_SEARCH, Skill.FREE_SEARCH)
    if verb in (Verb.MELEE, Verb.SHOOT):
        return free_or_ordinary(c, Skill.FREE_MELEE if verb == Verb.MELEE else Skill.FREE_RANGED, Skill.FREE_COMBAT)
    if verb == Verb.CHARGE or verb == Verb.JUMP:
        return Price(0, surcharge(c, me) if verb == Verb.CHARGE else 1 + count_zombies(c, me.zone))
    return Price(0, 1)


cdef inline Price price_of(Context* c, Action action) noexcept nogil:
    return price(c, actor(c), action.verb, action.subject)


cdef inline bint affords(Context* c, const Survivor* me, int verb, int subject) noexcept nogil:
    if verb not in (Verb.MOVE, Verb.CHARGE, Verb.JUMP) and c.position.turn.left[ORDINARY]:  # These can cost more.
        return True
    return price(c, me, verb, subject).ordinary <= c.position.turn.left[ORDINARY]
