"""Wounds, healing and death."""

from zcore.bits cimport bit
from zcore.board.codes cimport Event, Prompt
from zcore.board.inventory cimport card_of, discard, discard_all, gain, give_up, throw_away
from zcore.board.position cimport ask, end_loudness, note_lost_cards, on_board, pop, top
from zcore.sink cimport tell


cdef void suffer(Table* t, Task* task) noexcept nogil:
    cdef Survivor* survivor = &t.team[task.who]
    if task.stage:
        ask(t, Prompt.ASK_DISCARD, survivor.player)
    elif task.count == 0 or not on_board(t, task.who):
        pop(t)
    elif shields(t, survivor):
        ask(t, Prompt.ASK_BLOCK, survivor.player)
    else:
        take_wound(t)


cdef void block(Table* t, int item) noexcept nogil:
    top(t).count -= 1
    tell(t.sink, Event.WOUND_AVOIDED, top(t).who, item)
    discard(t, top(t).who, item)


cdef inline void count_wound(Table* t, int who) noexcept nogil:
    t.team[who].wounds += 1
    tell(t.sink, Event.SURVIVOR_WOUNDED, who)


cdef void take_wound(Table* t) noexcept nogil:
    cdef Task* task = top(t)
    cdef Survivor* survivor = &t.team[task.who]
    task.count -= 1
    if survivor.wounds == 0 and equipment(t, survivor):
        task.stage = True
        return
    count_wound(t, task.who)
    if survivor.wounds == 2:
        kill_survivor(t, task.who)
    else:
        gain(t, task.who, card_of(t.tables.wounded))


cdef void lose_to_wound(Table* t, int item) noexcept nogil:
    top(t).stage = False
    count_wound(t, top(t).who)
    throw_away(t, top(t).who, item)
    give_up(t, top(t).who, item, card_of(t.tables.wounded))


cdef void heal(Table* t, int who) noexcept nogil:
    if t.team[who].wounds:
        t.team[who].wounds = 0
        tell(t.sink, Event.SURVIVOR_HEALED, who)
        give_up(t, who, t.tables.wounded, 0)


cdef void kill_survivor(Table* t, int who) noexcept nogil:
    tell(t.sink, Event.SURVIVOR_DIED, who, t.team[who].zone)
    t.team[who].wounds = 2
    discard_all(t, who)
    leave_board(t, who, Status.DEAD)


cdef void leave_board(Table* t, int who, Status status) noexcept nogil:
    cdef Survivor* survivor = &t.team[who]
    survivor.status = status
    survivor.zone = survivor.car = survivor.driving = survivor.gifted = 0
    t.position.on_board &= ~bit(who)
    end_loudness(t, who)
    note_lost_cards(t, survivor.carried)
    t.news = True
