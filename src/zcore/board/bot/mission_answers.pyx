"""The features of answers that work on the mission itself: its effects, its objectives and its exits."""

from libc.string cimport memcpy

from zcore.board.bot.agenda cimport is_done, owes
from zcore.board.bot.attempts cimport would_help
from zcore.board.bot.card_answers cimport describe_card
from zcore.board.bot.facts cimport GIFT, SPAWNS, WOUNDS, Facts, serves, undoes
from zcore.board.bot.features cimport amount, flag, scaled
from zcore.board.bot.situation cimport describe_other, describe_place
from zcore.board.model.codes cimport CAR_IS_DRIVABLE, EffectKind, Status, SurvivorCount, Things, Verb
from zcore.board.model.context cimport Context, init_context
from zcore.board.model.fields cimport Scope
from zcore.board.model.jobs cimport Phase
from zcore.board.model.parts cimport trigger_states, uses
from zcore.board.model.position cimport ORDINARY, car_is, is_in, playing, riders_of, top, with_status
from zcore.board.model.scopes cimport scope_of, turn_to
from zcore.board.model.script cimport Condition, Effect
from zcore.board.rules.engine cimport step
from zcore.board.rules.scenario.objectives cimport objective_xp
from zcore.board.rules.scenario.restrictions cimport next_objective
from zcore.board.rules.scenario.sequences cimport next_effect
from zcore.codes cimport Ending
from zcore.protocol cimport Head
from zcore.util.bits cimport Word, bit, count_bits, has, pop_lowest

cdef enum:
    MOST_FREE_USES = 8  # in a turn
    WELL_ARMED = 12  # the worth of weapons that a search seldom improves on
    LARGEST_COPY = 16384  # bytes; an answer in a larger position is not tried out


cdef inline void describe_effects(const Scene* scene, const Facts* facts, Answer* out) noexcept nogil:
    cdef Facts feared = scene.feared
    if out.needed:  # A loss among its effects then guards against doing it wrongly, and the errand says how to do it.
        feared.results = 0
    cdef bint is_feared = serves(facts, &feared)
    out.harmful = max(out.harmful, ONE if is_feared else ONE // 2 * (facts.results & (SPAWNS | WOUNDS) != 0))
    out.helpful = max(out.helpful, flag(facts.results & GIFT))


cdef void describe_triggers(const Scene* scene, ConditionKind kind, int zone, Answer* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef Word waiting = c.mission.waiting_for[<int>kind]
    cdef int i
    while waiting:
        i = pop_lowest(&waiting)
        if not trigger_states(c)[i].spent and has(c.mission.triggers[i].when.zones, zone):
            describe_effects(scene, &scene.tables.of_triggers[i], out)


cdef void describe_escape(const Scene* scene, Answer* out) noexcept nogil:
    """It is harmful if it takes the last car from survivors whom the goal needs."""
    cdef Context* c = scene.c
    cdef const Condition* goal = &c.mission.goals[c.mission.escape_goal]
    cdef Word behind = playing(c) & ~(riders_of(c, scene.me.car - 1) if goal.in_cars else bit(scene.who))
    cdef int leaving = count_bits(playing(c) & ~behind | with_status(c, Status.ESCAPED) & ~c.mission.companions)
    cdef int seats = 0 if goal.in_cars else count_bits(behind)
    cdef int wanted = scene.needs.party - leaving if goal.survivors == SurvivorCount.NUMBER else count_bits(behind)
    cdef int car
    for car in range(c.mission.car_count if goal.in_cars else 0):
        if car != scene.me.car - 1 and car_is(c, car, CAR_IS_DRIVABLE) and not is_in(c.position.escaped_cars, car):
            seats += c.mission.cars[car].seats
    wanted = max(wanted, count_bits(behind & scene.vital))
    out.needed, out.helpful = flag(is_done(&scene.needs)), flag(is_done(&scene.needs) and wanted <= 0)
    out.harmful = flag(wanted > seats or not is_done(&scene.needs) and not behind)
    out.other.rider = amount(max(wanted, 0))
    while behind and wanted > 0:
        out.pointless |= owes(&scene.needs, scene.who, pop_lowest(&behind))


cdef void describe_option(const Scene* scene, int option, Answer* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef const Effect* effect = next_effect(c)
    cdef int block = effect.subject
    cdef int things = c.mission.blocks[block].things
    cdef Scope scope = scope_of(c, top(c))
    cdef int thing = 0
    while effect.kind == EffectKind.DO_CHOOSE and c.mission.blocks[block].option != option:
        block += 1
    if effect.kind == EffectKind.DO_PICK:
        while c.mission.options[things][thing] != option:
            thing += 1
        turn_to(c, things, thing, &scope)
        if things == Things.OF_ZONES:
            describe_place(scene, scene.who, thing, &out.place)
        elif things == Things.OF_SURVIVORS:
            describe_other(scene, thing, out)
        elif things == Things.OF_ITEMS:
            describe_card(scene, thing, &out.cards)
    describe_effects(scene, &scene.tables.of_blocks[block], out)
    out.needed = flag(would_help(&scene.needs, &c.mission.blocks[block].effects, scope))


cdef void describe_deed(const Scene* scene, Action action, Answer* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef Word tokens
    if action.verb == Verb.USE:
        describe_effects(scene, &scene.tables.of_actions[action.subject], out)
        out.pointless = not out.cost and uses(c)[action.subject].turn >= (MOST_FREE_USES if out.needed else 1)
        out.pointless |= is_reckless(out)
        if undoes(&scene.tables.of_actions[action.subject], &scene.needs.wanted):
            out.pointless |= not serves(&scene.tables.of_actions[action.subject], &scene.needs.wanted)
    elif action.verb == Verb.OBJECTIVE:
        describe_xp(scene, 6 * objective_xp(c, scene.me.zone), out)
        describe_triggers(scene, ConditionKind.IF_OBJECTIVE_TAKEN, 0, out)
        tokens = c.mission.objectives[next_objective(c, scene.who)].pool or bit(next_objective(c, scene.who))
        while tokens:
            describe_effects(scene, &scene.tables.of_tokens[pop_lowest(&tokens)], out)
        out.pointless = is_reckless(out) and not c.mission.objectives[next_objective(c, scene.who)].pool
    elif action.verb == Verb.SEARCH:
        out.needed |= flag(action.subject == 0 and scene.needs.shortfall)
        out.other.rider = flag(action.subject)
        out.cards.worth = flag(action.subject and not c.mission.cars[action.subject - 1].police)
        out.cards.upgrade = scaled(WELL_ARMED - scene.arms[scene.who].best - scene.arms[scene.who].second // 2, 2)
        out.harmful = flag(has(scene.tables.guarded, scene.me.zone))
    elif action.verb == Verb.EAT:
        describe_card(scene, action.subject, &out.cards)
        describe_xp(scene, 6 * c.mission.items[action.subject].food_xp, out)
        out.needed = flag(scene.needs.xp_left)


cdef bint backfires(const Scene* scene, int id, bint is_needed) noexcept nogil:
    cdef Context* c = scene.c
    cdef Word copy[LARGEST_COPY >> 3]
    cdef Context after
    if c.mission.at.size > LARGEST_COPY:
        return False
    init_context(&after, c.mission, <Head*>memcpy(copy, c.position, c.mission.at.size), NULL)
    after.position.head.manual = True
    after.position.turn.left[ORDINARY] += 1  # so that the turn does not end with it
    step(c.mission, &after.position.head, id, NULL, NULL)
    if after.position.phase != Phase.PLAYERS or after.position.head.round != c.position.head.round:
        return False
    if after.position.head.ending:
        return after.position.head.ending != Ending.GOALS_MET
    cdef Word killed = with_status(&after, Status.DEAD) & ~with_status(c, Status.DEAD)
    if not is_needed:
        return killed != 0
    killed &= ~bit(scene.who)
    # The mission may ask for a sacrifice. But friends can walk away from a blast first.
    return killed != 0 and (scene.tables.has_blasts or count_bits(killed) > scene.spare_lives)
