"""Taking objectives, and their effects."""

from libc.string cimport memset

from zcore.bits cimport Word, bit, count_bits, lowest, pop_lowest
from zcore.board.codes cimport EffectKind, Event, Source, Status
from zcore.board.doors cimport open_link
from zcore.board.inventory cimport card_of, gain
from zcore.board.jobs cimport Job
from zcore.board.mission cimport Effect, Objective
from zcore.board.position cimport (
    actor, gain_xp, is_in, note_lost_cards, on_board, pop, push, push_for, survivors_of, top,
)
from zcore.board.spawn cimport place_figures, run_short
from zcore.board.wounds cimport heal
from zcore.sink cimport tell


cdef void claim(Context* c, int place, int token) noexcept nogil:
    c.position.places_left &= ~bit(place)
    c.position.tokens_taken |= bit(token)
    c.needs_end_check = True
    tell(c.sink, Event.OBJECTIVE_TAKEN, c.position.turn.actor, actor(c).zone, place, token, token)
    gain_xp(c, c.mission.objectives[token].xp)
    push(c, Job.REWARDING).detail = token


cdef void take_objective(Context* c) noexcept nogil:
    cdef int place = lowest(c.position.places_left & c.mission.zones[actor(c).zone].objectives)
    if is_in(c.mission.face_down, place):
        push(c, Job.REVEALING).detail = place
    else:
        claim(c, place, place)


cdef int objective_xp(Context* c, int zone) noexcept nogil:
    cdef Word tokens = c.position.places_left & c.mission.zones[zone].objectives
    cdef int total = 0
    cdef int count
    if tokens == 0:
        return 0
    if not is_in(c.mission.face_down, lowest(tokens)):
        return c.mission.objectives[lowest(tokens)].xp
    tokens = c.mission.face_down & ~c.position.tokens_taken
    count = count_bits(tokens)
    while tokens:
        total += c.mission.objectives[pop_lowest(&tokens)].xp
    return total // count


cdef int tokens_to_reveal(Context* c, uint8_t* counts) noexcept nogil:
    cdef Word left = c.mission.face_down & ~c.position.tokens_taken
    cdef int total = count_bits(left)
    memset(counts, 0, c.mission.objective_count)
    while left:
        counts[c.mission.objectives[pop_lowest(&left)].alike] += 1
    return total


cdef void reveal(Context* c, int alike) noexcept nogil:
    cdef Word left = c.mission.face_down & ~c.position.tokens_taken
    cdef int place = top(c).detail
    while c.mission.objectives[lowest(left)].alike != alike:
        pop_lowest(&left)
    pop(c)
    claim(c, place, lowest(left))


cdef int player_with_fewest(Context* c) noexcept nogil:
    """A tie goes to the earliest in this round's order."""
    cdef int fewest = c.position.first_player
    cdef int turn, player
    for turn in range(1, c.mission.players):
        player = (c.position.first_player + turn) % c.mission.players
        if count_bits(survivors_of(c, player)) < count_bits(survivors_of(c, fewest)):
            fewest = player
    return fewest


cdef void recruit(Context* c) noexcept nogil:
    cdef int who
    for who in range(c.mission.team_size):
        if c.team[who].status == Status.WAITING:
            c.team[who].player = player_with_fewest(c)
            c.team[who].status = Status.ALIVE
            c.team[who].zone = actor(c).zone
            c.position.on_board |= bit(who)
            tell(c.sink, Event.SURVIVOR_JOINED, who, c.team[who].zone, c.team[who].player)
            return


cdef void apply_next_effect(Context* c, Task* task) noexcept nogil:
    cdef const Objective* token = &c.mission.objectives[task.detail]
    cdef const Effect* effect
    cdef int who = c.position.turn.actor
    if task.count >= token.effect_count:
        pop(c)
        return
    effect = &token.effects[task.count]
    task.count += 1
    if effect.kind == EffectKind.DO_OPEN_DOORS:
        open_link(c, effect.subject)
    elif effect.kind == EffectKind.DO_PLACE_ZOMBIES:
        place_figures(c, effect.subject, &effect.figures, 1)
        run_short(c)
    elif not on_board(c, who):
        # An earlier effect has killed the taker, whom the others need.
        note_lost_cards(c, bit(effect.subject) if effect.kind == EffectKind.DO_GIVE else 0)
    elif effect.kind == EffectKind.DO_HEAL:
        heal(c, who)
    elif effect.kind == EffectKind.DO_RECRUIT:
        recruit(c)
    elif effect.kind == EffectKind.DO_GIVE:
        tell(c.sink, Event.CARD_DRAWN, who, effect.subject, Source.FROM_BOX)
        gain(c, who, card_of(effect.subject))
        push_for(c, Job.REARRANGING, who)
