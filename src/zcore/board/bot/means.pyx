"""Works back from the goals: to what they want, to the effects that give it, and to what those want in turn."""

from libc.stdint cimport int16_t
from libc.string cimport memset

from zcore.board.bot.agenda cimport ANY, Errand, add_errand, count_members, final_zones, is_done, is_within_reach
from zcore.board.bot.attempts cimport Means, who_succeeds
from zcore.board.bot.conditions cimport want, want_condition
from zcore.board.bot.facts cimport ESCAPES, GIFT, GUARDED, LOSES, SPAWNS, TRANSPORTS, WINS, WOUNDS, serves, word
from zcore.board.bot.routes cimport BARRIER_STEPS, forbidding, is_held_up, is_sealed, plain_steps, steps_to
from zcore.board.bot.tables cimport MOST_WORK, Tables
from zcore.board.bot.wants cimport want_cards, want_crates, want_rallied
from zcore.board.model.codes cimport (
    ANYWHERE, CAR_IS_SEARCHABLE, ConditionKind, EffectKind, Op, Status, SurvivorCount, Verb,
)
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Scope
from zcore.board.model.mission cimport FAR, Door, Objective
from zcore.board.model.parts cimport cars, trigger_states, uses
from zcore.board.model.position cimport car_is, is_in, playing, with_status
from zcore.board.model.scopes cimport passes, scope_at
from zcore.board.model.script cimport ALWAYS, Condition, Effects, OwnAction, Trigger
from zcore.board.rules.map.changes cimport spawn_zone, unlocked
from zcore.board.rules.zombies.spawn cimport active_spawns
from zcore.util.bits cimport Cursor, Word, advance, bit, count_bits, each, first, has, lowest, pop_lowest
from zcore.util.wide cimport any_in, merged

cdef enum:
    LONGEST_CHAIN = 8  # of things that are needed for each other


cdef inline void begin(Agenda* agenda, const Access* access, const Routes* routes) noexcept nogil:
    memset(agenda, 0, <char*>agenda.errands - <char*>agenda)
    agenda.access, agenda.routes = access, routes


cdef inline Means means_of(int condition, int other, const Effects* effects, Word among) noexcept nogil:
    cdef Means means
    means.conditions[0], means.conditions[1] = condition, other
    means.effects, means.among, means.unknown = effects, among, 0
    return means


cdef inline bint is_rewarding(Agenda* agenda, int token) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef const Objective* objective = &c.mission.objectives[token]
    cdef Means means = means_of(ALWAYS, ALWAYS, &objective.effects, playing(c))
    if not serves(&agenda.access.tables.of_tokens[token], &agenda.wanted):
        return False
    if objective.pool or not agenda.access.tables.of_tokens[token].results & GUARDED:
        return True
    return who_succeeds(agenda, &means, objective.zone, True) != 0


cdef void pursue_tokens(Agenda* agenda, Word able) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef Word left = agenda.access.tables.rewarding_tokens & ~c.position.tokens_taken & ~agenda.tokens
    cdef Means means = means_of(ALWAYS, ALWAYS, NULL, able)
    cdef const Objective* place
    cdef Word places = 0
    cdef int i
    while left:
        i = pop_lowest(&left)
        agenda.tokens |= bit(i) * is_rewarding(agenda, i)
    left = agenda.tokens & ~c.position.tokens_taken & bit(c.mission.objective_count) - 1
    while left:
        i = pop_lowest(&left)
        places |= c.mission.objectives[i].pool or bit(i)
    places &= c.position.places_left & ~agenda.pursued_tokens
    agenda.pursued_tokens |= places
    while places:
        place = &c.mission.objectives[pop_lowest(&places)]
        means.conditions[0] = place.condition
        add_errand(agenda, place.zone, who_succeeds(agenda, &means, place.zone, True), Verb.OBJECTIVE, ANY)


cdef inline bint suits(const Agenda* agenda, int verb, int zone) noexcept nogil:
    return verb != Verb.SEARCH or has(agenda.access.tables.searchable, zone)


cdef bint is_blasted(const Effects* effects, int zone) noexcept nogil:
    cdef int i
    for i in range(effects.count if effects else 0):
        if effects.each[i].kind == EffectKind.DO_BLAST and effects.each[i].zone == zone:
            return True
    return False


cdef void pursue_anywhere(Agenda* agenda, Means means, int verb, int subject) noexcept nogil:
    """Its conditions or effects may say where it works. To save time, the whole board is tried for one survivor."""
    cdef Context* c = agenda.access.c
    cdef Word among = means.among
    cdef Word left = who_succeeds(agenda, &means, -1, False)
    cdef Word others = among * agenda.access.tables.has_blasts
    cdef Word endangered = 0  # They stand where it blasts, and are sent to do it elsewhere.
    cdef int before = agenda.count
    cdef int who, zone
    if left and verb == Verb.MOVE:  # Whatever they do will set it off.
        return
    while others:
        who = pop_lowest(&others)
        endangered |= bit(who) * is_blasted(means.effects, c.team[who].zone)
    left &= ~endangered
    while left:
        who = pop_lowest(&left)
        zone = c.team[who].zone
        add_errand(agenda, zone, (bit(who) | endangered) * suits(agenda, verb, zone), verb, subject)
    means.among = bit(lowest(among))
    for zone in range(c.mission.zone_count if agenda.count == before else 0):
        if endangered and is_blasted(means.effects, zone):
            continue
        if agenda.work <= MOST_WORK and suits(agenda, verb, zone) and who_succeeds(agenda, &means, zone, False):
            add_errand(agenda, zone, among, verb, subject)
    means.among = among
    if agenda.count == before:
        who_succeeds(agenda, &means, -1, True)


cdef void pursue_in(Agenda* agenda, const Word* places, Means means, int verb, int subject) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef Cursor zones = each(places, c.words)
    agenda.work = 0
    if means.among and count_members(places, c.words) == c.mission.zone_count:
        pursue_anywhere(agenda, means, verb, subject)
        return
    while advance(&zones):
        add_errand(agenda, zones.at, who_succeeds(agenda, &means, zones.at, True), verb, subject)
        if agenda.work > MOST_WORK:
            return


cdef inline int verb_for(const Condition* when) noexcept nogil:
    """The action by which a survivor sets a trigger off in one of its zones, or -1."""
    if when.kind in (ConditionKind.IF_ZONE_ENTERED, ConditionKind.IF_TURN_BEGAN, ConditionKind.IF_TURN_ENDED):
        return Verb.MOVE
    if when.kind in (ConditionKind.IF_SEARCHED, ConditionKind.IF_ATTACKED):
        return Verb.SEARCH if when.kind == ConditionKind.IF_SEARCHED else Verb.MELEE
    return lowest(when.among) if when.kind == ConditionKind.IF_ACTION_TAKEN else -1


cdef void pursue_trigger(Agenda* agenda, int index) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef const Trigger* trigger = &c.mission.triggers[index]
    cdef const Condition* when = &trigger.when
    cdef int own = when.condition if when.kind >= ConditionKind.IF_ROUND else ALWAYS
    cdef Means means = means_of(own, trigger.condition, &trigger.effects, playing(c) & (when.named or playing(c)))
    cdef bint was_waiting = agenda.is_waiting
    if verb_for(when) >= 0:
        pursue_in(agenda, when.zones, means, verb_for(when), ANY)
        return
    if when.kind == ConditionKind.IF_ITEM_FOUND and count_members(when.zones, c.words) < c.mission.zone_count:
        pursue_in(agenda, when.zones, means, Verb.SEARCH, ANY)
        return
    means.unknown = word(Op.OP_HERE) * (when.kind >= ConditionKind.IF_DOOR_OPENED)
    cdef Word able = who_succeeds(agenda, &means, -1, True)
    if able and when.kind == ConditionKind.IF_OBJECTIVE_TAKEN:
        agenda.tokens |= when.among
        pursue_tokens(agenda, able)
    elif able:
        want_condition(agenda, when, True)
    agenda.is_waiting = was_waiting


cdef void pursue_action(Agenda* agenda, int index) noexcept nogil:
    cdef const OwnAction* action = &agenda.access.c.mission.own_actions[index]
    cdef Means means = means_of(action.condition, ALWAYS, &action.effects, playing(agenda.access.c))
    pursue_in(agenda, action.zones, means, Verb.USE, index)


cdef void judge_errands(Agenda* agenda) noexcept nogil:
    """Holds the new errands against the restrictions on their verbs, and drops those that nobody may run."""
    cdef Context* c = agenda.access.c
    cdef Errand errand
    cdef Means means
    cdef int i
    while agenda.judged < agenda.count:
        errand = agenda.errands[agenda.judged]
        for i in range(c.mission.restriction_count * (errand.verb not in (Verb.MOVE, Verb.DRIVE, Verb.SHOOT))):
            if is_in(c.mission.restrictions[i].deeds, errand.verb):
                means = means_of(c.mission.restrictions[i].condition, ALWAYS, NULL, errand.able)
                errand.able = who_succeeds(agenda, &means, errand.zone, agenda.refused < LONGEST_CHAIN)
        if errand.able:
            agenda.errands[agenda.judged] = errand
            agenda.judged += 1
        else:
            agenda.count, agenda.refused = agenda.count - 1, agenda.refused + 1
            agenda.errands[agenda.judged] = agenda.errands[agenda.count]


cdef void pursue_barriers(Agenda* agenda) noexcept nogil:
    """Wants what would allow the forbidden steps towards an errand."""
    cdef Context* c = agenda.access.c
    cdef const int16_t* walks = agenda.routes.walks
    cdef int target = agenda.beyond_barrier - 1
    cdef int zone, beyond, i
    cdef Scope scope
    agenda.pursued_barriers = True
    for zone in range(c.mission.zone_count):
        for i in range(c.mission.zones[zone].links, c.mission.zones[zone + 1].links):
            beyond, scope = c.mission.links[i].zone, scope_at(agenda.access.walker, zone)
            scope.there = beyond + 1
            if walks[zone] < BARRIER_STEPS <= walks[beyond] < FAR and leads_to(agenda, zone, beyond, target):
                want(agenda, forbidding(agenda.access, scope), True, 1, scope)


cdef void pursue_doors(Agenda* agenda) noexcept nogil:
    """The barred doors that are wanted, or that stand between the team and an errand."""
    cdef Context* c = agenda.access.c
    cdef Cursor doors = each(agenda.access.tables.barred, c.mission.door_words)
    cdef const Door* door
    cdef Scope scope
    cdef int outside, inside
    while advance(&doors):
        door = &c.mission.doors[doors.at]
        outside = door.a if steps_to(agenda.routes, door.a) <= steps_to(agenda.routes, door.b) else door.b
        inside = door.a + door.b - outside
        if has(agenda.access.freed, doors.at) or is_in(agenda.pursued_doors, doors.at & 63):
            continue
        if not is_in(agenda.wanted.doors, doors.at & 63) and not (
            agenda.blocked and steps_to(agenda.routes, outside) < FAR <= steps_to(agenda.routes, inside)
            and leads_to(agenda, outside, inside, agenda.last_blocked)
        ):
            continue
        agenda.pursued_doors |= bit(doors.at & 63)
        agenda.wanted.doors |= bit(doors.at & 63)
        agenda.tokens |= 0 if unlocked(c, door.keys) else door.keys
        scope = scope_at(lowest(agenda.access.openers or playing(c)), outside)
        scope.there = inside + 1
        if not passes(c, door.condition, scope):
            want(agenda, door.condition, True, 1, scope)


cdef inline bint leads_to(const Agenda* agenda, int outside, int inside, int zone) noexcept nogil:
    cdef const int16_t* walks = agenda.access.tables.walks + zone * agenda.access.c.mission.stride
    return walks[inside] < FAR or plain_steps(agenda.access, zone, inside) < plain_steps(agenda.access, zone, outside)


cdef inline int taken_up(const Agenda* agenda) noexcept nogil:
    """Grows whenever a pass takes up something new."""
    return (
        count_bits(agenda.pursued_triggers) + count_bits(agenda.pursued_actions) + count_bits(agenda.pursued_doors)
        + count_bits(agenda.pursued_tokens) + count_bits(agenda.wanted.results) + agenda.refused
        + agenda.pursued_barriers
    )


cdef void pursue(Agenda* agenda) noexcept nogil:
    """Takes up each objective, action, trigger and door that serves what is wanted, until no more do."""
    cdef Context* c = agenda.access.c
    cdef const Tables* tables = agenda.access.tables
    cdef int before = -1
    cdef int i
    for _ in range(LONGEST_CHAIN):
        for i in range(c.mission.trigger_count):
            if not (is_in(agenda.pursued_triggers, i) or trigger_states(c)[i].spent):
                if serves(&tables.of_triggers[i], &agenda.wanted):
                    agenda.pursued_triggers |= bit(i)
                    pursue_trigger(agenda, i)
        for i in range(c.mission.own_action_count):
            if not (is_in(agenda.pursued_actions, i) or 0 < c.mission.own_actions[i].limits.game <= uses(c)[i].game):
                if serves(&tables.of_actions[i], &agenda.wanted):
                    agenda.pursued_actions |= bit(i)
                    pursue_action(agenda, i)
        pursue_tokens(agenda, playing(c))
        if tables.has_barred:
            pursue_doors(agenda)
        if c.mission.restricted:
            judge_errands(agenda)
        if agenda.beyond_barrier and not agenda.pursued_barriers:
            pursue_barriers(agenda)
        if agenda.blocked and not (agenda.pursued_doors or agenda.count):
            agenda.wanted.results |= TRANSPORTS
        if not (tables.has_barred or c.mission.has_expressions or c.mission.trigger_count or agenda.blocked):
            return
        if taken_up(agenda) == before:
            return
        before = taken_up(agenda)


cdef void want_way_out(Agenda* agenda) noexcept nogil:
    """Wants the exits' conditions for those who need them. Notes it if all the final zones are blocked."""
    cdef Context* c = agenda.access.c
    cdef const Condition* goal = agenda.final
    cdef Cursor zones = each(final_zones(agenda), c.words)
    cdef Word stuck = playing(c)
    cdef Word left
    cdef int who
    while advance(&zones):
        left = 0 if is_held_up(agenda.access, agenda.routes, zones.at) else stuck
        if left and (goal.kind != ConditionKind.IF_ESCAPE or c.mission.exit_conditions[zones.at] == ALWAYS):
            return
        while left:
            who = pop_lowest(&left)
            stuck &= ~(bit(who) * passes(c, c.mission.exit_conditions[zones.at], scope_at(who, zones.at)))
    if goal.survivors == SurvivorCount.NUMBER and not stuck & goal.named:
        if count_bits(playing(c) & ~stuck | with_status(c, Status.ESCAPED)) >= max(agenda.party, 1):
            return
    zones, agenda.is_in_sum = each(final_zones(agenda), c.words), True
    while stuck and advance(&zones):
        left = stuck if is_within_reach(agenda, zones.at) and goal.kind == ConditionKind.IF_ESCAPE else 0
        while left:
            who = pop_lowest(&left)
            if not passes(c, c.mission.exit_conditions[zones.at], scope_at(who, zones.at)):
                want(agenda, c.mission.exit_conditions[zones.at], True, 1, scope_at(who, zones.at))
    agenda.is_in_sum = False


cdef void want_opener(Agenda* agenda) noexcept nogil:
    """Keeps a door tool while an errand lies behind a closed door, and looks for one if nobody has one."""
    cdef Context* c = agenda.access.c
    cdef int zone = first(final_zones(agenda), c.words) if agenda.final else -1
    cdef int i
    cdef bint is_needed = zone >= 0 and is_sealed(agenda.routes, zone)
    for i in range(agenda.count):
        is_needed |= is_sealed(agenda.routes, agenda.errands[i].zone)
    if is_needed and not agenda.access.openers and any_in(c.mission.tools):
        want_cards(agenda, c.mission.tools, 1, NULL)


cdef void avert(Agenda* agenda, const Facts* feared) noexcept nogil:
    """Wants to switch off the triggers that time sets off, and that bring what is feared."""
    cdef Context* c = agenda.access.c
    cdef const Trigger* trigger
    cdef int i
    for i in range(c.mission.trigger_count):
        trigger = &c.mission.triggers[i]
        if ConditionKind.IF_ROUND <= trigger.when.kind <= ConditionKind.IF_ACTIVATION and trigger.condition != ALWAYS:
            if serves(&agenda.access.tables.of_triggers[i], feared) and not trigger_states(c)[i].spent:
                if passes(c, trigger.condition, scope_at(-1, -1)):
                    want(agenda, trigger.condition, False, 1, scope_at(-1, -1))


cdef void avert_losses(Agenda* agenda) noexcept nogil:
    """Wants to undo the part of a loss that already holds: the `if` of a time limit, or one side of an `and`."""
    cdef Context* c = agenda.access.c
    cdef const Condition* loss
    cdef int i
    for i in range(c.mission.loss_count):
        loss = &c.mission.losses[i]
        if loss.kind == ConditionKind.IF_CONDITION and c.mission.nodes[loss.condition].op == Op.OP_AND or (
            loss.kind == ConditionKind.IF_ROUND_LIMIT and passes(c, loss.condition, scope_at(-1, -1))
        ):
            want(agenda, loss.condition, False, 1, scope_at(-1, -1))


cdef void find_feared(Agenda* scratch, Facts* feared) noexcept nogil:
    cdef Context* c = scratch.access.c
    cdef int i
    for i in range(c.mission.loss_count):
        if c.mission.losses[i].kind == ConditionKind.IF_CONDITION:
            want(scratch, c.mission.losses[i].condition, True, 1, scope_at(-1, -1))
    memset(feared, 0, sizeof(Facts))
    feared.raised, feared.lowered, feared.results = scratch.wanted.raised, scratch.wanted.lowered, LOSES


cdef void list_extras(Agenda* extras, const Facts* feared) noexcept nogil:
    cdef Context* c = extras.access.c
    cdef Word spawns = c.mission.conditional_spawns & active_spawns(c) if c.mission.conditional_spawns else 0
    cdef Facts trouble = feared[0]
    cdef int i
    extras.wanted.raised, extras.wanted.lowered = feared.lowered, feared.raised
    extras.wanted.results, extras.wanted.fewer = GIFT, word(Op.OP_SPAWNS)
    extras.wanted.more = word(Op.OP_ON_BOARD) | word(Op.OP_DRIVABLE)
    trouble.results = SPAWNS | WOUNDS
    avert(extras, &trouble)
    while spawns:
        i = pop_lowest(&spawns)
        want(extras, c.mission.spawn_conditions[i], False, 1, scope_at(-1, spawn_zone(c, i)))
    want_crates(extras, ANYWHERE)
    want_rallied(extras, c.mission.companions)
    for i in range(c.mission.car_count):
        if car_is(c, i, CAR_IS_SEARCHABLE) and not is_in(c.position.escaped_cars, i):
            if c.mission.cars[i].police or not cars(c)[i].searched and any_in(c.position.pimp_weapons):
                add_errand(extras, cars(c)[i].zone, playing(c), Verb.SEARCH, i + 1)
    if extras.access.tables.rewarding_tokens or c.mission.trigger_count or c.mission.own_action_count:
        pursue(extras)


cdef void draw_up(
    const Access* access, const Routes* routes, Agenda* needs, Agenda* extras, Facts* feared
) noexcept nogil:
    cdef Context* c = access.c
    cdef int i
    begin(extras, access, routes)
    find_feared(extras, feared)
    begin(needs, access, routes)
    needs.wanted.results = WINS
    for i in range(c.mission.goal_count):
        want_condition(needs, &c.mission.goals[i], is_in(access.tables.goals_with_items, i))
    if needs.final:
        want_way_out(needs)
    avert(needs, feared)
    avert_losses(needs)
    pursue(needs)
    want_opener(needs)
    if is_done(needs) and (needs.by_escape or not needs.is_waiting):
        if c.mission.own_action_count or c.mission.trigger_count:
            needs.wanted.results |= ESCAPES
            pursue(needs)
    needs.kept = merged(merged(needs.kept, needs.in_use), access.tables.asked_for)
    begin(extras, access, routes)
    list_extras(extras, feared)
