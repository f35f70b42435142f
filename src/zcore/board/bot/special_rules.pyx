"""Rules of thumb for a mission's own actions and choices. A variable is judged by the conditions that read it."""

from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from zcore.board.bot.data cimport data_of, is_impatient
from zcore.board.model.codes cimport WITH_ACTIVE, WITH_OPEN, WITH_UNLOCK, ConditionKind, EffectKind, Op, Verb
from zcore.board.model.context cimport init_context
from zcore.board.model.fields cimport Scope
from zcore.board.model.mission cimport Action, Block, Effect, Effects, Node, OwnAction, Trigger
from zcore.board.model.parts cimport thrown, trigger_states, uses, variables
from zcore.board.model.position cimport is_in, on_board, playing, survivors_in, top
from zcore.board.model.scopes cimport count_things, passes, scope_at, scope_of, turn_to, value_of
from zcore.board.rules.scenario.effects cimport apply_effect
from zcore.board.rules.scenario.expressions cimport Evaluation
from zcore.board.rules.scenario.goals cimport progress
from zcore.board.rules.scenario.sequences cimport next_effect, resolve
from zcore.board.rules.scenario.verdicts cimport cost_of
from zcore.board.rules.zombies.counts cimport count_zombies
from zcore.protocol cimport Head
from zcore.util.bits cimport Cursor, Word, advance, count_bits, each, has, lowest, pop_lowest
from zcore.util.wide cimport merged, only

cdef enum:
    NEEDED = 8  # the worth of a step towards a goal, which outbids all but urgent fights
    DECISIVE = 100
    MOST_TRIED = 200  # effects, for one rating

# Effects are tried on a copy of the position.
cdef struct Trial:
    Context* real
    Context copy
    int effects_left


cdef double nearness(Context* c, int at, Scope scope) noexcept nogil:
    """1 if the condition holds, and the less the further it is from that."""
    cdef const Node* node = &c.mission.nodes[at]
    cdef double gap
    if passes(c, at, scope):
        return 1
    if node.op == Op.OP_AND:
        return (nearness(c, node.a, scope) + nearness(c, node.b, scope)) / 2
    if node.op == Op.OP_OR:
        return max(nearness(c, node.a, scope), nearness(c, node.b, scope))
    if node.op not in (Op.OP_EQUAL, Op.OP_LESS, Op.OP_AT_MOST, Op.OP_MORE, Op.OP_AT_LEAST):
        return 0
    gap = <double>value_of(c, node.a, scope) - value_of(c, node.b, scope)
    return 1 / (2 + max(gap, -gap))


cdef double promise(Context* c, int who) noexcept nogil:
    """How near the goals are, and the doors, objectives and exits that wait for a condition."""
    cdef const Effects* effects
    cdef Scope nothing = scope_at(-1, -1)
    cdef Scope scope = scope_at(who, -1)
    cdef double total = progress(c)
    cdef int i, j
    for i in range(c.mission.goal_count):
        total += nearness(c, c.mission.goals[i].condition, nothing)
    for i in range(c.mission.loss_count):
        total -= nearness(c, c.mission.losses[i].condition, nothing)
    for i in range(c.mission.trigger_count):
        effects = &c.mission.triggers[i].effects
        for j in range(effects.count):
            total += nearness(c, c.mission.triggers[i].when.condition, nothing) * (
                (effects.each[j].kind == EffectKind.DO_WIN) - (effects.each[j].kind == EffectKind.DO_LOSE)
            )
    for i in range(c.mission.door_count):
        total += 0.1 * nearness(c, c.mission.doors[i].condition, scope) * (not has(c.open_doors, i))
    for i in range(c.mission.objective_count):
        total += 0.1 * nearness(c, c.mission.objectives[i].condition, scope) * is_in(c.position.places_left, i)
    for i in range(c.mission.zone_count):
        total += 0.1 * nearness(c, c.mission.exit_conditions[i], scope)
    for i in range(c.mission.spawn_count):
        total -= 0.01 * passes(c, c.mission.spawn_conditions[i], scope_at(-1, c.mission.spawns[i].zone))
    for i in range(c.mission.own_action_count):  # It may only prepare for another.
        total += 1e-6 * nearness(c, c.mission.own_actions[i].condition, scope)
    return total


cdef float rate_setting(Trial* trial, const Effect* effect, Scope scope) noexcept nogil:
    cdef Context* c = &trial.copy
    cdef double before = promise(c, scope.survivor - 1)
    apply_effect(c, effect, scope)
    cdef double gain = promise(c, scope.survivor - 1) - before
    memcpy(variables(c), variables(trial.real), c.mission.variable_slots * sizeof(variables(c)[0]))
    if -1e-5 < gain < 1e-5:
        return gain > 1e-12
    return NEEDED if gain > 0 else -NEEDED


cdef float rate_plain(Context* c, const Effect* effect) noexcept nogil:
    cdef int kind = effect.kind
    if kind in (EffectKind.DO_WIN, EffectKind.DO_LOSE):
        return DECISIVE if kind == EffectKind.DO_WIN else -DECISIVE
    if kind == EffectKind.DO_SET_DOOR and effect.subject >= 0:
        return 3 * (effect.options & (WITH_OPEN | WITH_UNLOCK) != 0 and not has(c.open_doors, effect.subject))
    if kind == EffectKind.DO_SET_SPAWN:
        return -1 if effect.options & WITH_ACTIVE else 1
    if kind in (EffectKind.DO_BLAST, EffectKind.DO_ATTACK, EffectKind.DO_REMOVE_ZOMBIES) and effect.zone >= 0:
        if kind == EffectKind.DO_BLAST and survivors_in(c, effect.zone):
            return -DECISIVE
        return min(count_zombies(c, effect.zone), 4)
    if kind == EffectKind.DO_WOUND:
        return -3 * effect.amount
    if kind in (EffectKind.DO_PLACE_ZOMBIES, EffectKind.DO_DRAW_ZOMBIE_CARD, EffectKind.DO_ACTIVATE_ZOMBIES):
        return -1
    return 0.5 * (kind in (
        EffectKind.DO_GIVE, EffectKind.DO_DRAW, EffectKind.DO_RECRUIT, EffectKind.DO_OPEN_DOORS, EffectKind.DO_SET_CAR
    ))


cdef float rate_blocks(Trial* trial, const Effect* effect, Scope scope, int answer) noexcept nogil:
    """The sum for an `each`, or the best answer to a `choose` or a `pick`. Unless it is -1, `answer` is the one."""
    cdef Context* c = &trial.copy
    cdef bint has_options = effect.kind == EffectKind.DO_CHOOSE
    cdef const Block* block = &c.mission.blocks[effect.subject]
    cdef float total = 0
    cdef float worth
    cdef bint is_first = True
    cdef int i
    for i in range(effect.other if has_options else count_things(c, block.things)):
        block += has_options and i > 0
        if answer >= 0 and answer != (block.option if has_options else <int>c.mission.options[block.things][i]):
            continue
        if (has_options or turn_to(c, block.things, i, &scope)) and passes(c, block.where, scope):
            worth = rate_effects(trial, &block.effects, scope)
            total = total + worth if block.loops or is_first else max(total, worth)
            is_first = False
    return total


cdef bint resolve_hopefully(Context* c, const Effect* written, Scope scope, Effect* out) noexcept nogil:
    """Each die shows its highest face."""
    cdef Evaluation e
    cdef bint applies
    memset(thrown(c), 0, c.mission.die_slots)
    while True:
        e = Evaluation(c, c.mission.nodes, 0, 0)
        applies = resolve(&e, written, scope, out)
        if not e.sides:
            return applies
        thrown(c)[e.die] = e.sides


cdef float rate_effects(Trial* trial, const Effects* effects, Scope scope) noexcept nogil:
    cdef Context* c = &trial.copy
    cdef float total = 0
    cdef Effect effect
    cdef bint applies
    cdef int i
    for i in range(effects.count if trial.effects_left > 0 else 0):
        trial.effects_left -= 1
        applies = resolve_hopefully(c, &effects.each[i], scope, &effect)
        if effects.each[i].kind == EffectKind.DO_DO:
            total += rate_effects(trial, &c.mission.blocks[effects.each[i].subject + (not applies)].effects, scope)
        elif applies and effect.kind in (EffectKind.DO_EACH, EffectKind.DO_PICK, EffectKind.DO_CHOOSE):
            total += rate_blocks(trial, &effect, scope, -1)
        elif applies:
            total += rate_setting(trial, &effect, scope) if effect.kind == EffectKind.DO_SET else rate_plain(c, &effect)
    return total


cdef float try_out(Context* c, const Effects* effects, Scope scope, int option) noexcept nogil:
    """Without effects, it rates that answer to the prompt."""
    cdef Head* position = <Head*>malloc(c.mission.at.size)
    cdef Trial trial
    if position == NULL:
        return 0
    trial.real, trial.effects_left = c, MOST_TRIED
    init_context(&trial.copy, c.mission, <Head*>memcpy(position, c.position, c.mission.at.size), NULL)
    cdef float worth = rate_effects(&trial, effects, scope) if effects else rate_blocks(
        &trial, next_effect(c), scope, option
    )
    free(position)
    return worth


cdef float rate_use(Context* c, int index) noexcept nogil:
    cdef const OwnAction* action = &c.mission.own_actions[index]
    cdef bint is_repeat = uses(c)[index].turn > 0
    if is_repeat and cost_of(c, Action(index, 0, Verb.USE)).ordinary == 0:
        return -DECISIVE
    cdef float worth = try_out(c, &action.effects, scope_at(c.position.turn.actor, -1), -1)
    if worth >= NEEDED / 2 or worth > 0 and not is_repeat:
        return worth
    # What it is good for may be hidden, so it is tried when the game drags on.
    return 0.3 if worth > -NEEDED / 2 and is_impatient(c) and not is_repeat else min(worth, 0) - 2


cdef float rate_option(Context* c, int option) noexcept nogil:
    return 0.1 + try_out(c, NULL, scope_of(c, top(c)), option)


cdef int zone_to_use(Context* c, int index) noexcept nogil:
    cdef const OwnAction* action = &c.mission.own_actions[index]
    cdef Cursor zones = each(action.zones, c.words)
    cdef int places = 0
    cdef Scope scope
    cdef int i
    for i in range(c.words):
        places += count_bits(action.zones[i])
    if places == c.mission.zone_count or 0 < action.limits.game <= uses(c)[index].game:
        return -1
    while advance(&zones):
        for i in range(c.mission.team_size):
            scope = scope_at(i, zones.at)
            if on_board(c, i) and passes(c, action.condition, scope):
                if try_out(c, &action.effects, scope, -1) >= NEEDED / 2:
                    return zones.at
                break
    return -1


cdef float rate_triggers(Context* c, Word triggers, Scope scope) noexcept nogil:
    cdef const Trigger* trigger
    cdef float worth = 0
    cdef int i
    while triggers:
        i = pop_lowest(&triggers)
        trigger = &c.mission.triggers[i]
        if trigger.when.kind == ConditionKind.IF_ZONE_BURNED and not has(trigger.when.zones, scope.here - 1):
            continue
        if not trigger_states(c)[i].spent and passes(c, trigger.condition, scope):
            worth += try_out(c, &trigger.effects, scope, -1)
    return worth


cdef bint should_claim(Context* c, int who) noexcept nogil:
    return rate_triggers(c, data_of(c).on_objective, scope_at(who, c.team[who].zone)) >= NEEDED / 2


cdef bint should_burn(Context* c, int zone) noexcept nogil:
    return rate_triggers(c, data_of(c).on_burning, scope_at(lowest(playing(c)), zone)) >= NEEDED / 2


cdef Wide items_wanted(Context* c, int at) noexcept nogil:
    cdef const Node* node = &c.mission.nodes[at]
    if node.op == Op.OP_HOLDS_AMONG:
        return (<const Wide*>(c.mission.nodes + node.b))[0]
    if node.op == Op.OP_HOLDS and c.mission.nodes[node.a].op == Op.OP_CONSTANT:
        return only(c.mission.nodes[node.a].a)
    if node.op in (Op.OP_AND, Op.OP_OR, Op.OP_ADD):
        return merged(items_wanted(c, node.a), items_wanted(c, node.b))
    if node.op in (Op.OP_MORE, Op.OP_AT_LEAST, Op.OP_SURVIVORS, Op.OP_ESCAPED, Op.OP_TEAM):
        return items_wanted(c, node.a)
    return items_wanted(c, node.b) if node.op in (Op.OP_LESS, Op.OP_AT_MOST) else only(-1)
