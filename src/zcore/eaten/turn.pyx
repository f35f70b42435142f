"""The course of a turn, a survivor's or a zombie player's, as stages that each raise a prompt or lead to the next."""

from libc.string cimport memmove, memset

from zcore.bits cimport Word, bit, pop_lowest
from zcore.eaten.cards cimport (
    move_pile, ready_deck, ready_zombie_deck, return_zombie, send, show_hand, take_from_deck, take_from_hand,
    take_from_horde, take_from_zombie_deck,
)
from zcore.eaten.codes cimport Decay, Ending, Event, HordeEffect, Mode, Place, Prompt, Result, Stage, Verb
from zcore.eaten.encounter cimport Verdict, weigh
from zcore.eaten.knowledge cimport mark_shown, times_shown
from zcore.eaten.legal cimport addable, can_lose, playable
from zcore.eaten.position cimport (
    HAND_LIMIT, LEVELS, MAX_THREATS, THREAT_DRAW_SIX, THREAT_SHED, Position, Seat, active, ask,
    has_threat, put, swag_in, take,
)
from zcore.protocol cimport CHANCE, GAME_OVER
from zcore.sink cimport tell

cdef enum:
    CARDS_SHED = 2
    ZOMBIE_DRAWS = 4
    LAST_ROUND = 0x7FFFFFFF  # the counter stops there; the game does not


cdef inline void go_to(Table* t, Stage stage, int owed) noexcept nogil:
    t.position.stage = stage
    t.position.owed = owed


cdef inline void end_game(Table* t, Ending ending) noexcept nogil:
    t.position.head.ending = ending
    ask(t, Prompt.NO_PROMPT, GAME_OVER)


cdef void end_turn(Table* t) noexcept nogil:
    cdef Position* position = t.position
    cdef int next_seat = position.active + 1 if position.active + 1 < t.tables.players else 0
    position.mode = position.result = position.budget = position.card = 0
    go_to(t, Stage.STARTING_TURN, 0)
    if next_seat == t.tables.first:
        if position.head.round == t.tables.max_rounds:
            end_game(t, Ending.MAX_ROUNDS)
            return
        position.head.round += position.head.round < LAST_ROUND
    position.active = next_seat


cdef inline void discard_horde(Table* t) noexcept nogil:
    while t.position.horde_size:
        take_from_horde(t, t.position.horde_size - 1, Place.ZOMBIE_DISCARDS)


cdef void be_eaten(Table* t) noexcept nogil:
    cdef Seat* seat = active(t)
    cdef int living = 0
    cdef int i
    tell(t.sink, Event.EATEN, t.position.active)
    if t.position.stage != Stage.REFILLING:
        discard_horde(t)
    move_pile(t, &seat.hand, Place.HAND, Place.SUPPLY)
    move_pile(t, &seat.deck, Place.DECK, Place.SUPPLY)
    move_pile(t, &seat.discards, Place.DISCARDS, Place.SUPPLY)
    move_pile(t, &t.position.played, Place.PLAYED, Place.SUPPLY)
    memset(seat.shown, 0, HAND_LIMIT)
    seat.lurkers = seat.must_shed = 0
    seat.is_zombie = True
    for i in range(t.tables.players):
        living += not t.position.seats[i].is_zombie
    if living == 1:
        end_game(t, Ending.LAST_SURVIVOR)
    else:
        end_turn(t)


cdef inline void draw_or_be_eaten(Table* t) noexcept nogil:
    if ready_deck(t):
        ask(t, Prompt.ASK_DEAL, CHANCE)
    else:
        be_eaten(t)


cdef inline void draw_zombie(Table* t) noexcept nogil:
    if ready_zombie_deck(t):
        ask(t, Prompt.ASK_DEAL, CHANCE)
    else:
        end_game(t, Ending.ZOMBIES_EXHAUSTED)


cdef inline void check_hand(Table* t) noexcept nogil:
    if active(t).hand.size == HAND_LIMIT and not swag_in(&active(t).hand):
        show_hand(t)
        end_game(t, Ending.HAND_OF_ZOMBIES)


# The horde.

cdef inline void next_adder(Table* t) noexcept nogil:
    t.position.adder = (t.position.adder if t.position.adder else t.tables.players) - 1


cdef inline void invite_adders(Table* t) noexcept nogil:
    cdef Position* position = t.position
    while position.adder != position.active:
        if position.seats[position.adder].hand.size and addable(t, position.adder):
            ask(t, Prompt.ASK_ADD, position.adder)
            return
        next_adder(t)
    position.adder = 0
    go_to(t, Stage.CHOOSING_MODE, 0)
    check_hand(t)


# Playing cards.

cdef inline void choose_mode(Table* t, Mode mode) noexcept nogil:
    t.position.mode = mode
    tell(t.sink, Event.MODE_CHOSEN, t.position.active, mode)
    if not playable(t, mode):
        show_hand(t)
    go_to(t, Stage.PLAYING, 0)


cdef void reverse_horde(Table* t) noexcept nogil:
    cdef Position* position = t.position
    cdef int last = position.horde_size - 1
    cdef int i
    for i in range(position.horde_size // 2):
        position.horde[i], position.horde[last - i] = position.horde[last - i], position.horde[i]
    tell(t.sink, Event.HORDE_REVERSED)


cdef void stir_horde(Table* t) noexcept nogil:
    """The last of a card's effects."""
    cdef int effect = t.tables.kinds[t.position.card].horde_effect
    t.position.card = 0
    go_to(t, Stage.LURING if effect == HordeEffect.REVEAL else Stage.PLAYING, 0)
    if effect == HordeEffect.REVERSE:
        reverse_horde(t)
    elif effect == HordeEffect.DISCARD_OLDEST and t.position.horde_size:
        take_from_horde(t, 0, Place.ZOMBIE_DISCARDS)
    elif effect == HordeEffect.DISCARD_NEWEST and t.position.horde_size:
        take_from_horde(t, t.position.horde_size - 1, Place.ZOMBIE_DISCARDS)


cdef void steal(Table* t, int victim, int card) noexcept nogil:
    take(&t.position.seats[victim].discards, card, 1)
    put(&active(t).discards, card, 1)
    tell(t.sink, Event.CARD_STOLEN, t.position.active, victim, card)
    stir_horde(t)


cdef void resolve(Table* t) noexcept nogil:
    cdef Verdict verdict = weigh(t, &t.position.played, t.position.mode)
    tell(t.sink, Event.RESOLVED, t.position.active, verdict.result, verdict.total, verdict.budget, verdict.losses)
    for _ in range(verdict.kills):
        take_from_horde(t, t.position.horde_size - 1, Place.PLAYED)
    t.position.result = verdict.result
    t.position.budget = verdict.budget
    go_to(t, Stage.BUYING, verdict.losses)
    if verdict.result in (Result.SOME_LEFT, Result.CAUGHT):
        start_losing(t)


# Buying and losing.

cdef inline void buy(Table* t, int card) noexcept nogil:
    t.position.budget -= t.tables.kinds[card].cost
    take(&t.position.supply, card, 1)
    mark_shown(active(t), card)
    send(t, t.position.active, card, 1, Place.SUPPLY, Place.HAND)


cdef void clean_up(Table* t) noexcept nogil:
    cdef Word kinds = t.position.played.kinds
    cdef int card, count
    while kinds:
        card = pop_lowest(&kinds)
        count = t.position.played.counts[card]
        take(&t.position.played, card, count)
        send(
            t, t.position.active, card, count, Place.PLAYED,
            Place.SUPPLY if t.tables.kinds[card].one_use else Place.DISCARDS,
        )


cdef void start_losing(Table* t) noexcept nogil:
    t.position.budget = 0
    t.position.stage = Stage.LOSING
    if t.tables.cleanup_before_losses:
        clean_up(t)


cdef inline void collect_losses(Table* t) noexcept nogil:
    if t.position.owed and can_lose(t):
        ask(t, Prompt.ASK_LOSE, t.position.active)
    elif t.position.owed:
        be_eaten(t)
    else:
        if t.position.result != Result.FLED:
            discard_horde(t)
        elif t.position.horde_size:
            take_from_horde(t, 0, Place.ZOMBIE_DISCARDS)
        clean_up(t)
        go_to(t, Stage.SHEDDING, CARDS_SHED * active(t).must_shed)
        active(t).must_shed = False


cdef void run_out_of_swag(Table* t) noexcept nogil:
    """The survivor has said that they have nothing more to discard, so all know the rest to be zombies."""
    cdef Seat* seat = active(t)
    cdef int card
    t.position.owed = 0
    seat.lurkers = seat.hand.size
    for card in range(LEVELS):
        seat.lurkers -= times_shown(seat, card)


# A zombie player's turn.

cdef void drop_oldest_threat(Table* t) noexcept nogil:
    cdef Seat* seat = active(t)
    send(t, t.position.active, seat.threats[0], 1, Place.THREATS, Place.ZOMBIE_DISCARDS)
    seat.threat_count -= 1
    memmove(seat.threats, &seat.threats[1], seat.threat_count)
    seat.threats[seat.threat_count] = 0


cdef void threaten(Table* t, int card) noexcept nogil:
    cdef int seat
    if active(t).threat_count == MAX_THREATS:
        drop_oldest_threat(t)
    take_from_hand(t, t.position.active, card, Place.THREATS)
    if card == THREAT_SHED:
        for seat in range(t.tables.players):
            t.position.seats[seat].must_shed = not t.position.seats[seat].is_zombie
    go_to(t, Stage.RETURNING, 1)


cdef void end_zombie_turn(Table* t) noexcept nogil:
    if t.tables.decay == Decay.DECAY_HORDE and t.position.horde_size:
        take_from_horde(t, 0, Place.ZOMBIE_DISCARDS)
    elif t.tables.decay == Decay.DECAY_THREAT and active(t).threat_count > t.position.owed:
        drop_oldest_threat(t)
    end_turn(t)


cdef inline bint may_draw_more(Table* t) noexcept nogil:
    cdef int limit = HAND_LIMIT if has_threat(active(t), THREAT_DRAW_SIX) else ZOMBIE_DRAWS
    return t.position.owed < limit and active(t).hand.size < HAND_LIMIT


# The two dispatchers.

cdef inline void deal_hands(Table* t) noexcept nogil:
    if active(t).hand.size < HAND_LIMIT and active(t).deck.size:
        ask(t, Prompt.ASK_DEAL, CHANCE)
    elif t.position.active + 1 < t.tables.players:
        t.position.active += 1
    else:
        t.position.active = t.tables.first
        go_to(t, Stage.STARTING_TURN, 0)


cdef void work(Table* t) noexcept nogil:
    cdef Position* position = t.position
    cdef int stage = position.stage
    cdef int held = active(t).hand.size
    if stage == Stage.CHOOSING_PILES:
        if position.owed and t.tables.pile_choices & ~position.random_piles:
            ask(t, Prompt.ASK_DEAL, CHANCE)
        else:
            go_to(t, Stage.DEALING_HANDS, 0)
    elif stage == Stage.DEALING_HANDS:
        deal_hands(t)
    elif stage == Stage.STARTING_TURN:
        tell(t.sink, Event.TURN_BEGAN, position.active, position.head.round)
        go_to(t, Stage.ZOMBIE_DRAWING if active(t).is_zombie else Stage.REVEALING, 0)
    elif stage in (Stage.REVEALING, Stage.LURING):
        draw_zombie(t)
    elif stage == Stage.ADDING:
        invite_adders(t)
    elif stage == Stage.CHOOSING_MODE:
        ask(t, Prompt.ASK_MODE, position.active)
    elif stage == Stage.PLAYING:
        ask(t, Prompt.ASK_PLAY, position.active)
    elif stage in (Stage.PAYING, Stage.SHEDDING):
        if position.owed and held:
            ask(t, Prompt.ASK_DISCARD, position.active)
        elif stage == Stage.PAYING:
            go_to(t, Stage.DRAWING, t.tables.kinds[position.card].draw)
        else:
            go_to(t, Stage.REFILLING, 0)
    elif stage == Stage.DRAWING:
        if position.owed and held < HAND_LIMIT:
            draw_or_be_eaten(t)
        elif t.tables.kinds[position.card].steals:
            go_to(t, Stage.STEALING, 0)
        else:
            stir_horde(t)
    elif stage == Stage.STEALING:
        ask(t, Prompt.ASK_STEAL, position.active)
    elif stage == Stage.BUYING:
        ask(t, Prompt.ASK_BUY, position.active)
    elif stage == Stage.LOSING:
        collect_losses(t)
    elif stage == Stage.LOSING_FROM_DECK:
        draw_or_be_eaten(t)
    elif stage == Stage.REFILLING:
        if held < HAND_LIMIT:
            draw_or_be_eaten(t)
        else:
            end_turn(t)
    elif stage in (Stage.ZOMBIE_DRAWING, Stage.ZOMBIE_DECIDING):
        if not may_draw_more(t):
            go_to(t, Stage.THREATENING, 0)
        elif stage == Stage.ZOMBIE_DRAWING:
            draw_zombie(t)
        else:
            ask(t, Prompt.ASK_DRAW, position.active)
    elif held:
        ask(t, Prompt.ASK_THREAT if stage == Stage.THREATENING else Prompt.ASK_RETURN, position.active)
    else:
        end_zombie_turn(t)


cdef inline void receive(Table* t, int card) noexcept nogil:
    """A deal's card goes where the stage wants it."""
    cdef Position* position = t.position
    cdef int stage = position.stage
    if stage in (Stage.REFILLING, Stage.DEALING_HANDS):
        take_from_deck(t, card, Place.HAND)
    elif stage == Stage.DRAWING:
        position.owed -= 1
        take_from_deck(t, card, Place.HAND)
        check_hand(t)
    elif stage == Stage.LOSING_FROM_DECK:
        take_from_deck(t, card, Place.SUPPLY)
        go_to(t, Stage.LOSING, position.owed - 1)
    elif stage == Stage.REVEALING:
        take_from_zombie_deck(t, card, Place.HORDE)
        position.adder = position.active
        next_adder(t)
        go_to(t, Stage.ADDING, 0)
    elif stage == Stage.LURING:
        take_from_zombie_deck(t, card, Place.HORDE)
        go_to(t, Stage.PLAYING, 0)
    elif stage == Stage.ZOMBIE_DRAWING:
        take_from_zombie_deck(t, card, Place.HAND)
        go_to(t, Stage.ZOMBIE_DECIDING, position.owed + 1)
        if position.zombie_deck.size + position.returned_count + position.zombie_discards.size == 0:
            end_game(t, Ending.ZOMBIES_EXHAUSTED)
    else:
        position.owed -= 1
        position.random_piles |= bit(card)
        send(t, position.active, card, t.tables.kinds[card].copies, Place.BOX, Place.SUPPLY)


cdef inline void decline(Table* t) noexcept nogil:
    cdef int stage = t.position.stage
    if stage == Stage.ADDING:
        next_adder(t)
    elif stage == Stage.PLAYING:
        resolve(t)
    elif stage == Stage.BUYING:
        start_losing(t)
    elif stage == Stage.STEALING:
        stir_horde(t)
    elif stage == Stage.ZOMBIE_DECIDING:
        go_to(t, Stage.THREATENING, 0)
    elif stage == Stage.RETURNING:
        end_zombie_turn(t)
    else:
        run_out_of_swag(t)


cdef void answer(Table* t, Action action) noexcept nogil:
    cdef Position* position = t.position
    cdef int verb = action.verb
    cdef int card = action.card
    position.head.prompt = Prompt.NO_PROMPT
    if verb == Verb.DEAL:
        receive(t, card)
    elif verb == Verb.DONE:
        decline(t)
    elif verb in (Verb.FIGHT, Verb.FLEE):
        choose_mode(t, Mode.FIGHTING if verb == Verb.FIGHT else Mode.FLEEING)
    elif verb == Verb.ADD:
        take_from_hand(t, position.adder, card, Place.HORDE)
        if t.tables.players > 2:
            next_adder(t)
    elif verb == Verb.PLAY:
        take_from_hand(t, position.active, card, Place.PLAYED)
        position.card = card
        go_to(t, Stage.PAYING, t.tables.kinds[card].price)
    elif verb == Verb.BUY:
        buy(t, card)
    elif verb == Verb.LOSE_DECK:
        position.stage = Stage.LOSING_FROM_DECK
    elif verb in (Verb.LOSE_HAND, Verb.DISCARD):
        position.owed -= 1
        take_from_hand(t, position.active, card, Place.SUPPLY if verb == Verb.LOSE_HAND else Place.DISCARDS)
    elif verb == Verb.LOSE_DISCARD:
        position.owed -= 1
        take(&active(t).discards, card, 1)
        send(t, position.active, card, 1, Place.DISCARDS, Place.SUPPLY)
    elif verb == Verb.STEAL:
        steal(t, action.seat, card)
    elif verb == Verb.DRAW:
        position.stage = Stage.ZOMBIE_DRAWING
    elif verb == Verb.THREAT:
        threaten(t, card)
    else:
        return_zombie(t, card)
