"""Gathers all that a mission has to say on one action of a survivor."""

from zcore.board.model.codes cimport BOTH, Verb
from zcore.board.model.fields cimport Scope
from zcore.board.model.mission cimport NO_DOOR_THERE, way_between
from zcore.board.model.position cimport actor
from zcore.board.model.script cimport ALWAYS
from zcore.board.rules.map.changes cimport door_to_open
from zcore.board.rules.refusals cimport objective_refusal
from zcore.board.rules.scenario.restrictions cimport charge, insist, next_objective, restrict, scope_of_action
from zcore.board.rules.survivors.inventory cimport item_of
from zcore.board.rules.survivors.walking cimport judge_way, way_to
from zcore.codes cimport Refusal


cdef Verdict verdict_on(Context* c, Action action) noexcept nogil:
    cdef Scope scope = scope_of_action(c, action)
    cdef Verdict verdict = Verdict(ALWAYS, scope, 0)
    cdef int verb = action.verb
    cdef int way, first_cost
    if verb in (Verb.MOVE, Verb.CHARGE, Verb.JUMP):
        return judge_way(c, actor(c), verb, way_to(c, actor(c), verb, action.subject), action.subject)
    if verb == Verb.USE:
        insist(c, c.mission.own_actions[action.subject].condition, scope, &verdict)
        charge(c, c.mission.own_actions[action.subject].cost, scope, &verdict)
    elif verb == Verb.OPEN:
        way = way_between(c.mission, actor(c).zone, action.subject)
        insist(c, c.mission.doors[door_to_open(c, way)].condition if way < NO_DOOR_THERE else ALWAYS, scope, &verdict)
    elif verb == Verb.OBJECTIVE and objective_refusal(c, actor(c)) != Refusal.NO_OBJECTIVE:
        insist(c, c.mission.objectives[next_objective(c, c.position.turn.actor)].condition, scope, &verdict)
    restrict(c, verb, scope, &verdict)
    if verb in (Verb.MELEE, Verb.SHOOT) and (action.subject if verb == Verb.MELEE else action.second) == BOTH:
        first_cost, scope.card = verdict.cost, item_of(actor(c).hands[1]) + 1
        restrict(c, verb, scope, &verdict)
        verdict.cost = max(first_cost, verdict.cost - first_cost)  # The dearer weapon counts.
    return verdict
