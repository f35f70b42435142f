"""The rows of the graph encoding that describe the legal actions."""

from zcore.batch.graph cimport ACTION_POINTERS, ACTIONS, array_of, saturated
from zcore.board.encode.graph_counts cimport block_clause
from zcore.board.encode.graph_rows cimport ActionPointers, ActionRow
from zcore.board.model.codes cimport BOTH, EffectKind, Prompt, Things, Verb
from zcore.board.model.fields cimport Roll, Scope
from zcore.board.model.mission cimport Action
from zcore.board.model.position cimport on_board, top
from zcore.board.model.scopes cimport scope_at, turn_to
from zcore.board.model.script cimport Block, Effect
from zcore.board.read.decoding cimport describe_action
from zcore.board.readers cimport Action as Described
from zcore.board.rules.prices cimport Price
from zcore.board.rules.scenario.sequences cimport next_effect
from zcore.board.rules.scenario.verdicts cimport cost_of
from zcore.board.rules.survivors.combat cimport prepare_rolls


cdef void write_attack(Context* c, int weapon, bint ranged, ActionRow* row, ActionPointers* at) noexcept nogil:
    cdef Roll rolls[2]
    prepare_rolls(c, at.survivor, weapon, ranged, at.zone, rolls)
    at.card, row.both_hands = rolls[0].weapon, weapon == BOTH
    if not (ranged and c.mission.items[at.card].ranged.kills_all):
        row.dice, row.accuracy = saturated(rolls[0].dice + rolls[1].dice), rolls[0].accuracy
        row.damage, row.by_priority = rolls[0].damage, rolls[0].by_priority
    if weapon == BOTH:
        at.other_card = rolls[1].weapon if rolls[1].dice else rolls[0].weapon


cdef void point_at_option(Context* c, int option, ActionPointers* at) noexcept nogil:
    cdef const Effect* effect = next_effect(c)
    cdef const Block* block = &c.mission.blocks[effect.subject]
    cdef Scope scope = scope_at(-1, -1)
    cdef int i = 0
    at.clause = block_clause(c.mission, effect.subject)
    if effect.kind == EffectKind.DO_CHOOSE:
        while block[i].option != option:
            i += 1
        at.clause += i
        return
    while not (c.mission.options[block.things][i] == option and turn_to(c, block.things, i, &scope)):
        i += 1
    if block.things == Things.OF_SURVIVORS:
        at.survivor, at.zone = i, c.team[i].zone
    elif block.things == Things.OF_ITEMS:
        at.card = i
    else:
        at.zone, at.car, at.link = scope.here - 1, scope.car - 1, i if block.things == Things.OF_DOORS else -1


cdef inline void write_action(Context* c, Action action, ActionRow* row, ActionPointers* at) noexcept nogil:
    """`at` comes pointing at the survivor whom the prompt concerns."""
    cdef int verb = action.verb
    cdef Described named
    describe_action(c.mission, action, &named)
    if verb in (Verb.LEAVE, Verb.SEAT):
        named.car, named.driving = c.team[at.survivor].car - 1, verb == Verb.SEAT and not c.team[at.survivor].driving
    if named.survivor >= 0:
        at.survivor, at.zone = named.survivor, c.team[named.survivor].zone
    if named.zone >= 0:
        at.zone = named.zone
    at.card, at.other_card, at.car, at.zombie_type = named.item, named.second_item, named.car, named.zombie
    row.as_driver, at.skill = named.driving > 0, named.skill
    if verb in (Verb.MELEE, Verb.SHOOT):
        write_attack(c, named.item, verb == Verb.SHOOT, row, at)
    elif verb in (Verb.GIVE, Verb.TAKE):
        at.survivor = top(c).who
    elif verb == Verb.HIT:
        at.zone = c.position.rolls[top(c).count].zone
    elif verb == Verb.USE:
        at.clause = action.subject
    elif verb == Verb.CHOOSE:
        point_at_option(c, action.subject, at)


cdef void write_actions(Context* c, int subject, const ActionId* legal, int count, const Graph* graph) noexcept nogil:
    cdef ActionRow* rows = <ActionRow*>array_of(graph, ACTIONS)
    cdef ActionPointers* pointers = <ActionPointers*>array_of(graph, ACTION_POINTERS)
    cdef int here = c.team[subject].zone if subject >= 0 and on_board(c, subject) else -1
    cdef ActionRow unwanted
    cdef ActionRow* row
    cdef ActionPointers at
    cdef Action action
    cdef Price price
    cdef int i
    for i in range(count):
        action = c.mission.actions[legal[i]]
        row, at = &rows[i] if rows else &unwanted, ActionPointers(here, subject, -1, -1, -1, -1, -1, -1, -1)
        row.exists = row.verb[action.verb] = True
        if rows and c.position.head.prompt == Prompt.ASK_ACTION:
            price = cost_of(c, action)
            row.cost, row.free = price.ordinary, price.free != 0
        write_action(c, action, row, &at)
        if pointers:
            pointers[i] = at
