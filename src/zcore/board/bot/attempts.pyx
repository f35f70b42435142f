"""Goes through conditions and effects without applying them. What cannot be foreseen is taken to turn out well."""

from libc.string cimport memset

from zcore.board.bot.conditions cimport is_as_it_stands, want
from zcore.board.bot.facts cimport BLASTS, Facts, Reads, add_effect, formula_for, items_read, serves, word
from zcore.board.bot.routes cimport is_held_up
from zcore.board.bot.tables cimport MOST_WORK
from zcore.board.model.codes cimport WITH_ACTIVE, EffectKind, Op, Slot, Things
from zcore.board.model.context cimport Context
from zcore.board.model.parts cimport variables
from zcore.board.model.scopes cimport count_things, passes, scope_at, turn_to
from zcore.board.model.script cimport ALWAYS, Block, Effect, Node
from zcore.board.rules.map.changes cimport spawns_in
from zcore.board.rules.scenario.expressions cimport Evaluation
from zcore.board.rules.scenario.sequences cimport resolve
from zcore.board.rules.zombies.counts cimport has_zombies
from zcore.board.rules.zombies.spawn cimport active_spawns
from zcore.util.bits cimport bit, first, has, pop_lowest
from zcore.util.wide cimport merged

cdef enum:
    EFFECT_STEPS = 10  # An effect takes as long as so many steps of an expression.

# The better ones come later.
cdef enum Prospect:
    IDLE, BLOCKED, HELPS

cdef struct Attempt:
    Agenda* agenda
    Reads unknown  # also what the effects so far may have changed
    bint wanting
    int steps


cdef inline Attempt new_attempt(const Agenda* agenda, Word unknown, Scope scope, bint wanting) noexcept nogil:
    cdef Context* c = agenda.access.c
    unknown |= word(Op.OP_ROLL) | word(Op.OP_HITS) | word(Op.OP_ZOMBIE) | word(Op.OP_DRIVEN) | word(Op.OP_ACTIONS_LEFT)
    unknown |= word(Op.OP_THERE) * (not scope.there) | word(Op.OP_CARD) * (not scope.card)
    if not is_as_it_stands(c, scope):
        unknown |= word(Op.OP_ZONE_OF)
    return Attempt(<Agenda*>agenda, Reads(0, unknown), wanting, 0)


cdef inline bint is_known(Attempt* attempt, int node) noexcept nogil:
    """Counts the work of evaluating it. Once there has been too much, nothing is known."""
    cdef Reads reads = attempt.agenda.access.tables.reads[node]
    attempt.steps += attempt.agenda.access.tables.steps[node]
    if attempt.steps > MOST_WORK:
        return False
    return not (reads.variables & attempt.unknown.variables | reads.words & attempt.unknown.words)


cdef int count_failing(Attempt* attempt, int test, bint up, Scope scope) noexcept nogil:
    """The parts of a test that are known not to be as they should."""
    cdef Context* c = attempt.agenda.access.c
    cdef const Node* node = &c.mission.nodes[test]
    if node.op == Op.OP_AND and up:
        return count_failing(attempt, node.a, up, scope) + count_failing(attempt, node.b, up, scope)
    if not is_known(attempt, test) or passes(c, test, scope) == up:
        return 0
    if attempt.wanting:
        want(attempt.agenda, test, up, 1, scope)
    return 1


cdef Prospect of_setting(Attempt* attempt, const Effect* effect, Scope scope) noexcept nogil:
    """The effect's formulas have been worked out."""
    cdef Agenda* agenda = attempt.agenda
    cdef Context* c = agenda.access.c
    cdef const Node* formula = formula_for(c.mission, effect, Slot.AMOUNT_SLOT)
    cdef bint up = agenda.wanted.raised & bit(effect.other & 63) != 0
    cdef bint down = agenda.wanted.lowered & bit(effect.other & 63) != 0
    cdef int owner = 0
    if effect.item_count and effect.items[0] == Things.OF_SURVIVORS:
        owner = scope.survivor - 1 if effect.who == -1 else effect.who
    elif effect.item_count:
        owner = effect.zone if effect.items[0] == Things.OF_ZONES else effect.subject
    if owner < 0:
        return BLOCKED
    if effect.item_count and not has(agenda.indices, owner) and first(agenda.indices, c.words) >= 0:
        return IDLE
    cdef int now = variables(c)[effect.other + owner]
    if up and effect.amount > now or down and effect.amount < now:
        return HELPS
    if formula and attempt.wanting:
        want(agenda, formula - c.mission.nodes, up, 1, scope)
    return BLOCKED if formula else IDLE


cdef Prospect of_plain_effect(Attempt* attempt, const Effect* written, Scope scope) noexcept nogil:
    cdef Agenda* agenda = attempt.agenda
    cdef Context* c = agenda.access.c
    cdef Evaluation e = Evaluation(c, c.mission.nodes, 0, 0)
    cdef Effect unguarded = written[0]
    cdef Effect effect
    cdef int kind = written.kind
    cdef bint is_idle = False
    cdef int i
    for i in range(written.formulas.count):
        if not is_known(attempt, written.formulas.each[i].node):
            return HELPS
    unguarded.condition = ALWAYS
    resolve(&e, &unguarded, scope, &effect)
    if kind == EffectKind.DO_SET:
        return of_setting(attempt, &effect, scope)
    if effect.zone < 0:
        return HELPS
    if kind == EffectKind.DO_PLACE_SURVIVOR:
        is_idle = not is_held_up(agenda.access, agenda.routes, effect.zone)
    elif kind in (EffectKind.DO_BLAST, EffectKind.DO_REMOVE_ZOMBIES):
        is_idle = not (has_zombies(c, effect.zone) or agenda.wanted.results & BLASTS)
    elif kind == EffectKind.DO_REMOVE_OBJECTIVES:
        is_idle = not c.position.places_left & c.mission.zones[effect.zone].objectives
    elif kind == EffectKind.DO_SET_SPAWN:
        is_idle = (active_spawns(c) & spawns_in(c, effect.zone) != 0) == (effect.options & WITH_ACTIVE != 0)
    return IDLE if is_idle else HELPS


cdef inline Prospect behind(Attempt* attempt, int test, bint up, Scope scope, Prospect inner) noexcept nogil:
    """A test matters only if what lies behind it does."""
    return BLOCKED if inner and count_failing(attempt, test, up, scope) else inner


cdef Prospect of_block(Attempt* attempt, int index, Scope scope) noexcept nogil:
    """The `where` of zones, cars, doors and items only selects, so it is not wanted."""
    cdef Context* c = attempt.agenda.access.c
    cdef const Block* block = &c.mission.blocks[index]
    cdef Prospect best = IDLE
    cdef int i
    if block.things < 0:
        return behind(attempt, block.where, True, scope, of_effects(attempt, &block.effects, scope))
    for i in range(count_things(c, block.things)):
        if best == HELPS or attempt.steps > MOST_WORK:
            return HELPS
        if not turn_to(c, block.things, i, &scope):
            continue
        if block.things == Things.OF_SURVIVORS or not is_known(attempt, block.where) or passes(c, block.where, scope):
            best = max(best, behind(attempt, block.where, True, scope, of_effects(attempt, &block.effects, scope)))
    return best


cdef Prospect of_effect(Attempt* attempt, const Effect* effect, Scope scope) noexcept nogil:
    cdef Prospect best = IDLE
    cdef int i
    if effect.kind in (EffectKind.DO_DO, EffectKind.DO_EACH, EffectKind.DO_PICK, EffectKind.DO_CHOOSE):
        for i in range(effect.other if effect.kind == EffectKind.DO_CHOOSE else 1):
            best = max(best, of_block(attempt, effect.subject + i, scope))
    else:
        best = of_plain_effect(attempt, effect, scope)
    best = behind(attempt, effect.condition, True, scope, best)
    if effect.kind == EffectKind.DO_DO:
        best = max(best, behind(attempt, effect.condition, False, scope, of_block(attempt, effect.subject + 1, scope)))
    return best


cdef Prospect of_effects(Attempt* attempt, const Effects* effects, Scope scope) noexcept nogil:
    cdef Context* c = attempt.agenda.access.c
    cdef Reads before = attempt.unknown
    cdef Prospect best = IDLE
    cdef const Effect* effect
    cdef Facts facts
    cdef int i
    for i in range(effects.count):
        effect, attempt.steps = &effects.each[i], attempt.steps + EFFECT_STEPS
        memset(&facts, 0, sizeof(Facts))
        add_effect(c, effect, &facts)
        if serves(&facts, &attempt.agenda.wanted):
            best = HELPS if attempt.steps > MOST_WORK else max(best, of_effect(attempt, effect, scope))
        if best == HELPS:
            break
        if effect.kind == EffectKind.DO_DO or not is_known(attempt, effect.condition) or (
            passes(c, effect.condition, scope)
        ):
            attempt.unknown.variables |= facts.raised | facts.lowered
            if effect.kind not in (EffectKind.DO_SET, EffectKind.DO_TELL):  # It may change all but the moment.
                attempt.unknown.words |= ~(word(Op.OP_SURVIVOR) | word(Op.OP_HERE) | word(Op.OP_ROUND))
    attempt.unknown = before
    return best


cdef int count_obstacles(Agenda* agenda, const Means* means, Scope scope, bint wanting) noexcept nogil:
    """-1 if it would do no good even without them."""
    cdef Attempt attempt = new_attempt(agenda, means.unknown, scope, wanting)
    cdef Prospect prospect = of_effects(&attempt, means.effects, scope) if means.effects else HELPS
    cdef int obstacles = -1 if prospect == IDLE else prospect == BLOCKED
    cdef int i
    for i in range(2 * (prospect != IDLE)):
        obstacles += count_failing(&attempt, means.conditions[i], True, scope)
    agenda.work += attempt.steps
    return obstacles


cdef Word who_succeeds(Agenda* agenda, const Means* means, int zone, bint wanting) noexcept nogil:
    cdef Word left = means.among
    cdef Word able = 0
    cdef int nearest = -1
    cdef int fewest = 0
    cdef int who, obstacles, i
    if means.effects == NULL and means.conditions[0] == means.conditions[1] == ALWAYS:
        return means.among
    while left:
        who = pop_lowest(&left)
        obstacles = count_obstacles(agenda, means, scope_at(who, zone), False)
        able |= bit(who) * (obstacles == 0)
        if obstacles > 0 and (nearest < 0 or obstacles < fewest):
            nearest, fewest = who, obstacles
    for i in range(2):
        if able and agenda.access.tables.reads[means.conditions[i]].words & (word(Op.OP_HOLDS) | word(Op.OP_IN_HAND)):
            agenda.in_use = merged(agenda.in_use, items_read(agenda.access.c.mission, means.conditions[i]))
            agenda.users |= able
    if wanting and not able and nearest >= 0:
        count_obstacles(agenda, means, scope_at(nearest, zone), True)
    return able


cdef bint would_help(const Agenda* agenda, const Effects* effects, Scope scope) noexcept nogil:
    cdef Attempt attempt = new_attempt(agenda, 0, scope, False)
    return of_effects(&attempt, effects, scope) == HELPS
