"""The rows of the graph encoding that describe the legal actions."""

from zcore.bits cimport Word, pop_lowest
from zcore.board.codes cimport BOTH, FIRST_SURVIVOR, Prompt, Verb
from zcore.board.combat cimport plan_rolls
from zcore.board.graph_rows cimport ActionPointers, ActionRow
from zcore.board.mission cimport Action
from zcore.board.position cimport Roll, on_board, top
from zcore.board.prices cimport Price, price_of
from zcore.graph cimport ACTION_POINTERS, ACTIONS, array_of, saturated


cdef void write_attack(Context* c, int weapon, bint ranged, ActionRow* row, ActionPointers* at) noexcept nogil:
    cdef Roll rolls[2]
    plan_rolls(c, at.survivor, weapon, ranged, at.zone, rolls)
    at.card, row.both_hands = rolls[0].weapon, weapon == BOTH
    if not (ranged and c.mission.items[at.card].ranged.kills_all):
        row.dice, row.accuracy = saturated(rolls[0].dice + rolls[1].dice), rolls[0].accuracy
        row.damage, row.by_priority = rolls[0].damage, rolls[0].by_priority
    if weapon == BOTH:
        at.other_card = rolls[1].weapon if rolls[1].dice else rolls[0].weapon


cdef inline void write_action(Context* c, Action action, ActionRow* row, ActionPointers* at) noexcept nogil:
    """`at` comes pointing at the survivor whom the prompt concerns."""
    cdef int verb = action.verb
    cdef int subject = action.subject
    cdef Word skills
    if verb in (Verb.MOVE, Verb.OPEN, Verb.CLOSE, Verb.DRIVE, Verb.SHOVE, Verb.AIM, Verb.SPAWN, Verb.STEER):
        at.zone = subject
    elif verb in (Verb.TRADE, Verb.HEAL, Verb.LEAD, Verb.ACTIVATE, Verb.WOUND):
        at.survivor, at.zone = subject, c.team[subject].zone
    elif verb in (Verb.COMBINE, Verb.PICKUP, Verb.DROP, Verb.BLOCK, Verb.DISCARD):
        at.card = subject
    elif verb in (Verb.GIVE, Verb.TAKE):
        at.survivor, at.card = top(c).who, subject
    elif verb == Verb.HOLD:
        at.card, at.other_card = subject, action.second
    elif verb == Verb.MELEE:
        write_attack(c, subject, False, row, at)
    elif verb == Verb.SHOOT:
        at.zone = subject
        write_attack(c, action.second, True, row, at)
    elif verb == Verb.SEARCH:
        at.car = subject - 1
    elif verb == Verb.ENTER:
        at.car, row.as_driver = subject, action.second
    elif verb in (Verb.LEAVE, Verb.SEAT):
        at.car, row.as_driver = c.team[at.survivor].car - 1, verb == Verb.SEAT and not c.team[at.survivor].driving
    elif verb in (Verb.LOAD, Verb.UNLOAD):
        at.car, at.card = subject, action.second
    elif verb == Verb.HIT:
        at.zone = c.position.rolls[top(c).count].zone
        if subject < FIRST_SURVIVOR:
            at.zombie_type = subject
        else:
            at.survivor = subject - FIRST_SURVIVOR
    elif verb == Verb.LEARN:
        skills = c.mission.skill_sets[subject].skills
        while skills:
            row.learns[pop_lowest(&skills)] = True


cdef void write_actions(Context* c, int subject, const ActionId* legal, int count, const Graph* graph) noexcept nogil:
    cdef ActionRow* rows = <ActionRow*>array_of(graph, ACTIONS)
    cdef ActionPointers* pointers = <ActionPointers*>array_of(graph, ACTION_POINTERS)
    cdef int here = c.team[subject].zone if subject >= 0 and on_board(c, subject) else -1
    cdef Action action
    cdef Price price
    cdef int i
    for i in range(count):
        action = c.mission.actions[legal[i]]
        rows[i].exists = rows[i].verb[action.verb] = True
        pointers[i].zone, pointers[i].survivor = here, subject
        if c.position.head.prompt == Prompt.ASK_ACTION:
            price = price_of(c, action)
            rows[i].cost, rows[i].free = price.ordinary, price.free != 0
        write_action(c, action, &rows[i], &pointers[i])
