"""How effects follow one another: their dice, their choices, and the effects within them.

An expression changes nothing, so one that wants a die is simply worked out again once chance has answered.
"""

from libc.string cimport memset

from zcore.board.model.codes cimport (
    ABSENT, WITH_CLOSE, WITH_OPEN, WITH_RANDOM, ConditionKind, EffectKind, Event, Prompt, Slot,
)
from zcore.board.model.fields cimport Frame, Uses
from zcore.board.model.jobs cimport Job
from zcore.board.model.parts cimport thrown, uses
from zcore.board.model.position cimport ask, pop, push, top
from zcore.board.model.scopes cimport (
    begin_effects, count_things, effects_of, frame_of, passes, scope_of, set_scope, turn_to,
)
from zcore.board.model.script cimport ALWAYS, Block, Formula
from zcore.board.rules.scenario.effects cimport apply_effect, draws_recruit, follow_up
from zcore.board.rules.scenario.expressions cimport value
from zcore.board.rules.scenario.finding cimport start_finding
from zcore.board.rules.scenario.happenings cimport is_awaited
from zcore.codes cimport CHANCE
from zcore.sink cimport tell


cdef void fill_slot(Effect* effect, int slot, int number) noexcept nogil:
    cdef int i
    if slot == Slot.ZONE_SLOT:
        effect.zone = number if number >= 0 else ABSENT
    elif slot == Slot.SUBJECT_SLOT:
        effect.subject = number if number >= 0 else ABSENT
    elif slot == Slot.OTHER_SLOT:
        effect.other = number if number >= 0 else ABSENT
    elif slot == Slot.AMOUNT_SLOT:
        effect.amount = number
    elif slot == Slot.OPEN_SLOT:
        effect.options = effect.options & ~WITH_OPEN | (WITH_OPEN if number else WITH_CLOSE)
    for i in range(effect.figures.length):
        if slot == Slot.COUNTS_SLOT + effect.figures.kinds[i]:
            effect.figures.counts[i] = number


cdef bint resolve(Evaluation* e, const Effect* effect, Scope scope, Effect* out) noexcept nogil:
    cdef const Formula* formula
    cdef int i
    if effect.condition != ALWAYS and not value(e, effect.condition, &scope):
        return False
    out[0] = effect[0]
    for i in range(effect.formulas.count):
        formula = &effect.formulas.each[i]
        fill_slot(out, formula.slot, max(formula.least, min(value(e, formula.node, &scope), formula.most)))
    return e.sides == 0


cdef void use(Context* c, int index) noexcept nogil:
    cdef const Uses* most = &c.mission.own_actions[index].limits
    cdef Uses* used = uses(c) + index
    used.turn, used.round, used.game = used.turn + 1, used.round + (most.round > 0), used.game + (most.game > 0)
    tell(c.sink, Event.ACTION_USED, c.position.turn.actor, index)
    begin_effects(c, Job.USING, c.position.turn.actor, index)


cdef const Effect* next_effect(Context* c) noexcept nogil:
    return &effects_of(c, top(c)).each[top(c).count]


cdef inline void move_on(Context* c) noexcept nogil:
    top(c).count += 1
    memset(thrown(c), 0, c.mission.die_slots)


cdef void enter_block(Context* c, int block, Scope scope) noexcept nogil:
    push(c, Job.NESTING).zone = block
    set_scope(c, top(c), scope)


cdef inline bint qualifies(Context* c, const Block* block, int index, Scope* scope) noexcept nogil:
    return turn_to(c, block.things, index, scope) and passes(c, block.where, scope[0])


cdef void end_pass(Context* c, Task* task) noexcept nogil:
    """Begins the effects again if they repeat, or are for one more thing."""
    cdef Frame* frame = frame_of(c, task) if c.mission.frame_slots else NULL
    cdef const Block* block = &c.mission.blocks[task.zone] if task.job == Job.NESTING else NULL
    cdef Scope scope
    if block and block.loops:
        scope = scope_of(c, task - 1)
        while frame.next < count_things(c, block.things):
            frame.next += 1
            if qualifies(c, block, frame.next - 1, &scope):
                set_scope(c, task, scope)
                task.count = 0
                return
    elif block and frame.next:
        frame.next, task.count = frame.next - 1, 0
        return
    if frame:
        memset(frame, 0, sizeof(Frame))
    c.needs_end_check |= is_awaited(c, ConditionKind.IF_SETUP) and c.position.head.round == 1  # It waits for the setup.
    pop(c)


cdef inline int count_candidates(Context* c, const Effect* effect) noexcept nogil:
    if effect.kind == EffectKind.DO_CHOOSE:
        return effect.other
    return count_things(c, c.mission.blocks[effect.subject].things)


cdef inline int option_of(Context* c, const Effect* effect, int index, Scope* scope) noexcept nogil:
    """The answer that stands for one candidate of a `choose` or a `pick`, or -1 if it is not on offer."""
    cdef const Block* block = &c.mission.blocks[effect.subject]
    if effect.kind == EffectKind.DO_CHOOSE:
        return block[index].option if passes(c, block[index].where, scope[0]) else -1
    return <int>c.mission.options[block.things][index] if qualifies(c, block, index, scope) else -1


cdef int list_options(Context* c, Verb verb, ActionId* out) noexcept nogil:
    cdef const Effect* effect = next_effect(c)
    cdef Scope scope = scope_of(c, top(c))
    cdef int count = 0
    cdef int i, option, at
    for i in range(count_candidates(c, effect)):
        option = option_of(c, effect, i, &scope)
        if option >= 0:
            at, count = count, count + 1
            while at and out[at - 1] > c.mission.first_id[<int>verb] + option:
                out[at] = out[at - 1]
                at -= 1
            out[at] = c.mission.first_id[<int>verb] + option
    return count


cdef void choose(Context* c, int option) noexcept nogil:
    cdef const Effect* effect = next_effect(c)
    cdef Scope scope = scope_of(c, top(c))
    cdef int i
    move_on(c)
    for i in range(count_candidates(c, effect) if option >= 0 else 0):
        if option_of(c, effect, i, &scope) == option:
            enter_block(c, effect.subject + i * (effect.kind == EffectKind.DO_CHOOSE), scope)
            return


cdef bint asks_choice(Context* c, const Effect* effect, Scope scope) noexcept nogil:
    """Whoever is concerned chooses, or else the first player. False if nothing is on offer."""
    cdef int player = c.team[scope.survivor - 1].player if scope.survivor else c.position.first_player
    cdef int i
    for i in range(count_candidates(c, effect)):
        if option_of(c, effect, i, &scope) >= 0:
            if effect.options & WITH_RANDOM:
                ask(c, Prompt.ASK_PICK, CHANCE)
            else:
                ask(c, Prompt.ASK_CHOICE, player)
            return True
    return False


cdef void start(Context* c, const Effect* effect, Scope scope) noexcept nogil:
    if effect.kind == EffectKind.DO_DO:
        if effect.amount:
            enter_block(c, effect.subject, scope)
            frame_of(c, top(c)).next = effect.amount - 1
    elif effect.kind == EffectKind.DO_EACH:
        enter_block(c, effect.subject, scope)
        end_pass(c, top(c))
    elif effect.kind == EffectKind.DO_DRAW:
        start_finding(c, effect, scope)
    elif effect.kind not in (EffectKind.DO_PICK, EffectKind.DO_CHOOSE):
        apply_effect(c, effect, scope)


cdef void apply_next_effect(Context* c, Task* task) noexcept nogil:
    cdef Evaluation e = Evaluation(c, c.mission.nodes, 0, 0)
    cdef Effect effect
    if follow_up(c):
        return
    if task.count >= effects_of(c, task).count:
        end_pass(c, task)
        return
    cdef const Effect* written = next_effect(c)
    cdef Scope scope = scope_of(c, task)
    cdef bint applies = resolve(&e, written, scope, &effect)
    if e.sides:
        ask(c, Prompt.ASK_DIE, CHANCE)
    elif not applies:
        move_on(c)
        if written.kind == EffectKind.DO_DO and c.mission.blocks[written.subject + 1].effects.count:
            enter_block(c, written.subject + 1, scope)
    elif effect.kind == EffectKind.DO_RECRUIT and draws_recruit(c, &effect, scope.survivor - 1):
        ask(c, Prompt.ASK_RECRUIT, CHANCE)
    elif not (effect.kind in (EffectKind.DO_PICK, EffectKind.DO_CHOOSE) and asks_choice(c, &effect, scope)):
        move_on(c)
        start(c, &effect, scope)


cdef inline Evaluation evaluate_next(Context* c, Effect* effect) noexcept nogil:
    cdef Evaluation e = Evaluation(c, c.mission.nodes, 0, 0)
    resolve(&e, next_effect(c), scope_of(c, top(c)), effect)
    return e


cdef int sides_wanted(Context* c) noexcept nogil:
    cdef Effect effect
    return evaluate_next(c, &effect).sides


cdef void note_die(Context* c, int face) noexcept nogil:
    cdef Effect effect
    cdef Evaluation e = evaluate_next(c, &effect)
    thrown(c)[e.die] = face
    tell(c.sink, Event.DIE_ROLLED, e.sides, face)


cdef void draw_recruit(Context* c, int who) noexcept nogil:
    cdef Effect effect
    evaluate_next(c, &effect)
    effect.who = who
    move_on(c)
    apply_effect(c, &effect, scope_of(c, top(c)))
