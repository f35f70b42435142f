"""Wounds, healing and death."""

from zcore.board.model.codes cimport ConditionKind, Prompt
from zcore.board.model.jobs cimport Stage
from zcore.board.model.position cimport ask, end_loudness, followers_of, health_of, note_lost_cards, on_board, pop, top
from zcore.board.rules.scenario.happenings cimport set_off
from zcore.board.rules.survivors.companions cimport set_leader
from zcore.board.rules.survivors.inventory cimport (
    HAS_EQUIPMENT, arrange, card_of, discard, discard_all, gain, give_up, lose_card, reserve_slots,
)
from zcore.util.bits cimport Word, pop_lowest
from zcore.util.wide cimport any_in


cdef void resolve_wound(Context* c, Task* task) noexcept nogil:
    cdef Survivor* survivor = &c.team[task.who]
    if task.stage == Stage.LOSING_A_CARD:
        ask(c, Prompt.ASK_DISCARD, survivor.player)
    elif task.count == 0 or not on_board(c, task.who):
        pop(c)
    elif any_in(blocking_items(c, survivor)) and not c.mission.switches.tracks_zombies:
        ask(c, Prompt.ASK_BLOCK, survivor.player)
    else:
        take_wound(c)


cdef void block(Context* c, int item) noexcept nogil:
    top(c).count -= 1
    tell(c.sink, Event.WOUND_AVOIDED, top(c).who, item)
    discard(c, top(c).who, item)


cdef inline void count_wound(Context* c, int who) noexcept nogil:
    c.team[who].wounds += 1
    tell(c.sink, Event.SURVIVOR_WOUNDED, who)
    set_off(c, ConditionKind.IF_WOUNDED, who, c.team[who].zone)


cdef inline bint has_card_to_lose(Context* c, const Survivor* survivor) noexcept nogil:
    return any_in(lost_to_wounds(c, survivor)) if any_in(c.mission.traits.woundproof) else survivor.gear & HAS_EQUIPMENT


cdef void take_wound(Context* c) noexcept nogil:
    cdef Task* task = top(c)
    cdef Survivor* survivor = &c.team[task.who]
    cdef int health = health_of(c, survivor)
    cdef bint costs_card = c.mission.switches.wounds_cost_cards
    task.count -= 1
    if costs_card and survivor.wounds + 1 < health and has_card_to_lose(c, survivor):
        # A death that the table reports needs no choice of a card first.
        if not c.mission.switches.tracks_zombies or survivor.wounds + 1 + task.count < health:
            task.stage = Stage.LOSING_A_CARD
            return
    count_wound(c, task.who)
    if survivor.wounds == health:
        kill_survivor(c, task.who)
    elif costs_card:
        gain(c, task.who, card_of(c.mission.wounded))
        if survivor.stored > reserve_slots(survivor):
            arrange(c, task.who, -1, -1)


cdef void lose_to_wound(Context* c, int item) noexcept nogil:
    top(c).stage = Stage.TAKING_A_WOUND
    count_wound(c, top(c).who)
    lose_card(c, top(c).who, item)
    give_up(c, top(c).who, item, card_of(c.mission.wounded))


cdef void heal(Context* c, int who) noexcept nogil:
    if c.team[who].wounds:
        c.team[who].wounds -= 1
        tell(c.sink, Event.SURVIVOR_HEALED, who)
        if c.mission.switches.wounds_cost_cards:
            give_up(c, who, c.mission.wounded, 0)


cdef void kill_survivor(Context* c, int who) noexcept nogil:
    tell(c.sink, Event.SURVIVOR_DIED, who, c.team[who].zone, c.mission.members[who].health)
    c.team[who].wounds = c.mission.members[who].health
    set_off(c, ConditionKind.IF_DIED, who, c.team[who].zone)
    discard_all(c, who)
    leave_board(c, who, Status.DEAD)


cdef void leave_board(Context* c, int who, Status status) noexcept nogil:
    cdef Survivor* survivor = &c.team[who]
    cdef Word parted = followers_of(c, who) | c.mission.companions & bit(who)
    while parted:
        set_leader(c, pop_lowest(&parted), -1)
    survivor.status = status
    survivor.zone = survivor.car = survivor.driving = survivor.gifted = survivor.wounds_due = survivor.pending_flags = 0
    c.position.on_board &= ~bit(who)
    end_loudness(c, who)
    note_lost_cards(c, carried(survivor))
    c.needs_end_check = True
