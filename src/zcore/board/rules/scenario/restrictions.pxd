# cython: language_level=3, cdivision=True
"""The mission's own say on an action: its `if`s, its restrictions, and the price of its own actions."""

from zcore.board.model.codes cimport BOTH, MAX_TIMES, Op, Operand
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Scope, Survivor, Uses
from zcore.board.model.mission cimport Action
from zcore.board.model.parts cimport uses
from zcore.board.model.position cimport actor, is_in
from zcore.board.model.scopes cimport passes, scope_at, value_of
from zcore.board.model.script cimport ALWAYS, Node, Restriction
from zcore.board.rules.survivors.inventory cimport item_of
from zcore.codes cimport Refusal
from zcore.util.bits cimport Word, has, lowest, pop_lowest

cdef struct Verdict:
    int failed  # the first condition that does not hold; ALWAYS if all do
    Scope scope  # in which that was asked
    int cost  # in ordinary actions, beyond the usual price


cdef inline void insist(Context* c, int condition, Scope scope, Verdict* verdict) noexcept nogil:
    if verdict.failed == ALWAYS and not passes(c, condition, scope):
        verdict.failed, verdict.scope = condition, scope


cdef inline void charge(Context* c, int cost, Scope scope, Verdict* verdict) noexcept nogil:
    cdef const Node* node = &c.mission.nodes[cost]
    verdict.cost += node.a if node.op == Op.OP_CONSTANT else max(0, min(value_of(c, cost, scope), <int>MAX_TIMES))


cdef inline void restrict(Context* c, int deed, Scope scope, Verdict* verdict) noexcept nogil:
    cdef const Restriction* restriction
    cdef int i
    for i in range(c.mission.restriction_count):
        restriction = &c.mission.restrictions[i]
        if is_in(restriction.deeds, deed):
            insist(c, restriction.condition, scope, verdict)
            charge(c, restriction.cost, scope, verdict)


cdef inline bint is_ruled_out(Context* c, int deed, int who, int zone, int there, int item) noexcept nogil:
    """Whether a restriction on this deed fails. Any of the last four may be -1."""
    if not is_in(c.mission.judged, deed):
        return False
    cdef Scope scope = scope_at(who, zone)
    cdef Verdict verdict = Verdict(ALWAYS, scope, 0)
    scope.there, scope.card = there + 1, item + 1
    restrict(c, deed, scope, &verdict)
    return verdict.failed != ALWAYS


cdef inline Word spared(Context* c, int deed, int who, int zone, int there, Word types) noexcept nogil:
    """Those of these types that a restriction keeps from a ZOMBIE_MOVE, or from a KILL."""
    cdef Scope scope = scope_at(who, zone)
    cdef Verdict verdict
    cdef Word found = 0
    scope.there = there + 1
    while types and is_in(c.mission.judged, deed):
        scope.zombie, verdict.failed, verdict.cost = pop_lowest(&types) + 1, ALWAYS, 0
        restrict(c, deed, scope, &verdict)
        found |= <Word>(verdict.failed != ALWAYS) << scope.zombie - 1
    return found


cdef inline int next_objective(Context* c, int who) noexcept nogil:
    """Of the places in the survivor's zone where a token lies: the first whose `if` holds, or else the first."""
    cdef Word places = c.position.places_left & c.mission.zones[c.team[who].zone].objectives
    cdef Word left = places
    while left and not passes(c, c.mission.objectives[lowest(left)].condition, scope_at(who, -1)):
        pop_lowest(&left)
    return lowest(left if left else places)


cdef inline Refusal use_refusal(Context* c, const Survivor* me, int index) noexcept nogil:
    cdef const Uses* most = &c.mission.own_actions[index].limits
    cdef const Uses* used = uses(c) + index
    if not has(c.mission.own_actions[index].zones, me.zone):
        return Refusal.NOT_HERE
    if used.turn >= most.turn or 0 < most.round <= used.round or 0 < most.game <= used.game:
        return Refusal.USED_UP
    return Refusal.ALLOWED


cdef inline Scope scope_of_action(Context* c, Action action) noexcept nogil:
    """As things stand before it."""
    cdef Scope scope = scope_at(c.position.turn.actor, actor(c).zone)
    cdef int i, operand, number
    scope.car = actor(c).car
    for i in range(2):
        operand, number = c.mission.operands[action.verb][i], action.second if i else action.subject
        if operand == Operand.ZONE_OPERAND:
            scope.there = number + 1
        elif operand == Operand.ITEM_OPERAND:
            scope.card = 1 + (item_of(actor(c).hands[0]) if number == BOTH else number)
        elif operand == Operand.CAR_OPERAND or operand == Operand.CAR_OR_ZONE_OPERAND and number:
            scope.car = number + (operand == Operand.CAR_OPERAND)
    return scope
