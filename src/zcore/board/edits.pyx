"""Edits: effects that the caller applies to a running game."""

from zcore.board.compile.conditions cimport compile_effect, compile_nodes
from zcore.board.model.codes cimport MAX_ZOMBIE_TYPES, EffectKind, Event, Obstacle, Prompt
from zcore.board.model.context cimport Context
from zcore.board.model.jobs cimport Job
from zcore.board.model.position cimport on_board, push, top
from zcore.board.model.scopes cimport begin_effects, scope_at
from zcore.board.model.script cimport Effect, Formula, Node
from zcore.board.rules.scenario.effects cimport apply_effect, draws_recruit, recruits_left
from zcore.board.rules.scenario.expressions cimport Evaluation
from zcore.board.rules.scenario.goals cimport check_end
from zcore.board.rules.scenario.sequences cimport resolve
from zcore.board.setup cimport context_of
from zcore.recording cimport Recorder
from zcore.sink cimport tell
from zcore.state cimport State
from zcore.util.bits cimport Word, count_bits, lowest, pop_lowest
from zcore.util.rng cimport below


cdef int random_member(Context* c, Word members) noexcept:
    for _ in range(below(&c.position.head.rng, count_bits(members))):
        pop_lowest(&members)
    return lowest(members)


cdef Obstacle use_action(Context* c, int index, int who) noexcept:
    if who < 0 or not on_board(c, who):
        return Obstacle.NOBODY_NAMED if who == -1 else Obstacle.NOT_ON_BOARD
    tell(c.sink, Event.ACTION_USED, who, index)
    begin_effects(c, Job.USING, who, index)
    return Obstacle.NO_OBSTACLE


def edit(State state not None, list effects not None, list nodes not None):
    """Applies effects in place, and plays on to the next prompt. It stops early after one that starts work of its own.

    Returns how many it applied, the Obstacle of the next, and the events. After an obstacle the state is of no use.
    """
    cdef Recorder recorder = Recorder()
    cdef Obstacle obstacle = Obstacle.NO_OBSTACLE
    cdef int applied = 0
    cdef Formula formulas[MAX_ZOMBIE_TYPES + 2]
    cdef Effect written, effect
    cdef Context c
    context_of(&c, state)
    if c.position.head.prompt not in (Prompt.ASK_ACTION, Prompt.ASK_ACTIVATE, Prompt.ASK_TABLE):
        return 0, Obstacle.NOT_NOW, []
    cdef int cause = c.position.turn.actor if c.position.head.prompt == Prompt.ASK_ACTION else -1
    room = bytearray(len(nodes) * sizeof(Node))
    compile_nodes(<Node*><char*>room, nodes)
    cdef Evaluation e = Evaluation(&c, <Node*><char*>room, 0, 0)
    c.sink = &recorder.buffer.sink
    c.position.head.prompt = Prompt.NO_PROMPT
    push(&c, Job.EDITING)
    while applied < len(effects) and not c.position.head.ending and top(&c).job == Job.EDITING:
        compile_effect(c.mission, &written, formulas, effects[applied])
        if not resolve(&e, &written, scope_at(cause, -1), &effect):
            applied += 1
            continue
        if draws_recruit(&c, &effect, cause):
            if c.position.head.manual:
                return applied, Obstacle.NEEDS_CHANCE, []
            effect.who = random_member(&c, recruits_left(&c))
        if effect.kind == EffectKind.DO_FIRE_TRIGGER and effect.other >= 0:
            obstacle = use_action(&c, effect.other, cause if effect.who == -1 else effect.who)
        else:
            obstacle = apply_effect(&c, &effect, scope_at(cause, -1))
        if obstacle:
            return applied, obstacle, []
        applied += 1
    if not c.position.head.ending:
        check_end(&c)
    state.game.settle(c.mission, state.position, c.sink, NULL)
    return applied, obstacle, recorder.events()
