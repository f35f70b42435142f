"""Taking objectives, and their effects."""

from libc.string cimport memset

from zcore.bits cimport Word, bit, count_bits, lowest, pop_lowest
from zcore.board.codes cimport Event, Job, Reward, Source, Status
from zcore.board.doors cimport open_link
from zcore.board.inventory cimport card_of, gain
from zcore.board.position cimport (
    actor, gain_xp, is_in, note_lost_cards, on_board, pop, push, push_for, survivors_of, top,
)
from zcore.board.spawn cimport place_line, run_short
from zcore.board.tables cimport Effect, Objective
from zcore.board.wounds cimport heal
from zcore.sink cimport tell


cdef void claim(Table* t, int place, int token) noexcept nogil:
    t.position.places_left &= ~bit(place)
    t.position.tokens_taken |= bit(token)
    t.news = True
    tell(t.sink, Event.OBJECTIVE_TAKEN, t.position.turn.actor, place, token)
    gain_xp(t, t.tables.objectives[token].xp)
    push(t, Job.REWARDING).count = token


cdef void take_objective(Table* t) noexcept nogil:
    cdef int place = lowest(t.position.places_left & t.tables.zones[actor(t).zone].objectives)
    if is_in(t.tables.face_down, place):
        push(t, Job.REVEALING).count = place
    else:
        claim(t, place, place)


cdef int tokens_to_reveal(Table* t, uint8_t* counts) noexcept nogil:
    cdef Word left = t.tables.face_down & ~t.position.tokens_taken
    cdef int total = count_bits(left)
    memset(counts, 0, t.tables.objective_count)
    while left:
        counts[t.tables.objectives[pop_lowest(&left)].alike] += 1
    return total


cdef void reveal(Table* t, int alike) noexcept nogil:
    cdef Word left = t.tables.face_down & ~t.position.tokens_taken
    cdef int place = top(t).count
    while t.tables.objectives[lowest(left)].alike != alike:
        pop_lowest(&left)
    pop(t)
    claim(t, place, lowest(left))


cdef int player_with_fewest(Table* t) noexcept nogil:
    """A tie goes to the earliest in this round's order."""
    cdef int fewest = t.position.first_player
    cdef int turn, player
    for turn in range(1, t.tables.players):
        player = (t.position.first_player + turn) % t.tables.players
        if count_bits(survivors_of(t, player)) < count_bits(survivors_of(t, fewest)):
            fewest = player
    return fewest


cdef void recruit(Table* t) noexcept nogil:
    cdef int who
    for who in range(t.tables.team_size):
        if t.team[who].status == Status.WAITING:
            t.team[who].player = player_with_fewest(t)
            t.team[who].status = Status.ALIVE
            t.team[who].zone = actor(t).zone
            t.position.on_board |= bit(who)
            tell(t.sink, Event.SURVIVOR_JOINED, who, t.team[who].zone, t.team[who].player)
            return


cdef void reward(Table* t, Task* task) noexcept nogil:
    cdef const Objective* token = &t.tables.objectives[task.count]
    cdef const Effect* effect
    cdef int who = t.position.turn.actor
    if task.stage >= token.effect_count:
        pop(t)
        return
    effect = &token.effects[task.stage]
    task.stage += 1
    if effect.kind == Reward.OPEN_LINK:
        open_link(t, effect.subject)
    elif effect.kind == Reward.PLACE_ZOMBIES:
        run_short(t, place_line(t, effect.subject, &effect.line))
    elif not on_board(t, who):
        # An earlier effect has killed the taker, whom the others need.
        note_lost_cards(t, bit(effect.subject) if effect.kind == Reward.GIVE_ITEM else 0)
    elif effect.kind == Reward.HEAL_TAKER:
        heal(t, who)
    elif effect.kind == Reward.RECRUIT:
        recruit(t)
    else:
        tell(t.sink, Event.CARD_DRAWN, who, effect.subject, Source.FROM_BOX)
        gain(t, who, card_of(effect.subject))
        push_for(t, Job.REARRANGING, who)
