"""The course of a turn, a survivor's or a zombie player's, as stages that each raise a prompt or lead to the next."""

from libc.string cimport memmove, memset

from zcore.codes cimport CHANCE, GAME_OVER, MAX_ROUND, Ending
from zcore.eaten.cards cimport (
    move_pile, ready_deck, ready_zombie_deck, return_zombie, send, show_hand, take_from_deck, take_from_hand,
    take_from_horde, take_from_zombie_deck,
)
from zcore.eaten.codes cimport (
    HAND_LIMIT, LEVELS, MAX_THREATS, Decay, Event, HordeEffect, LossSource, Mode, Place, Prompt, Result, Stage, Verb,
)
from zcore.eaten.encounter cimport Encounter, encounter_with
from zcore.eaten.fields cimport Position, Seat
from zcore.eaten.knowledge cimport mark_shown, times_shown
from zcore.eaten.legal cimport addable, can_lose, playable
from zcore.eaten.position cimport THREAT_DISCARD, THREAT_DRAW_SIX, active, ask, has_threat, put, swag_in, take
from zcore.protocol cimport require
from zcore.sink cimport tell
from zcore.util.bits cimport Word, bit, pop_lowest

cdef enum:
    THREAT_DISCARDS = 2
    ZOMBIE_DRAWS = 4


cdef inline void go_to(Context* c, Stage stage, int owed) noexcept nogil:
    c.position.stage = stage
    c.position.owed = owed


cdef inline void end_game(Context* c, Ending ending) noexcept nogil:
    c.position.head.ending = ending
    ask(c, Prompt.NO_PROMPT, GAME_OVER)


cdef void end_turn(Context* c) noexcept nogil:
    cdef Position* position = c.position
    cdef int next_seat = position.active + 1 if position.active + 1 < c.rules.players else 0
    position.mode = position.result = position.budget = position.card = 0
    go_to(c, Stage.STARTING_TURN, 0)
    if next_seat == c.rules.first:
        if position.head.round == c.rules.max_rounds:
            end_game(c, Ending.MAX_ROUNDS)
            return
        position.head.round = min(position.head.round + 1, <unsigned>MAX_ROUND)
    position.active = next_seat


cdef inline void discard_horde(Context* c) noexcept nogil:
    while c.position.horde_size:
        take_from_horde(c, c.position.horde_size - 1, Place.ZOMBIE_DISCARDS)


cdef void be_eaten(Context* c) noexcept nogil:
    cdef Seat* seat = active(c)
    cdef int living = 0
    cdef int i
    tell(c.sink, Event.PLAYER_EATEN, c.position.active)
    if c.position.stage != Stage.REFILLING:
        discard_horde(c)
    move_pile(c, &seat.hand, Place.HAND, Place.SUPPLY)
    move_pile(c, &seat.deck, Place.DECK, Place.SUPPLY)
    move_pile(c, &seat.discards, Place.DISCARDS, Place.SUPPLY)
    move_pile(c, &c.position.played, Place.PLAYED, Place.SUPPLY)
    memset(seat.shown, 0, HAND_LIMIT)
    seat.hidden_zombies = seat.must_discard = 0
    seat.is_zombie = True
    for i in range(c.rules.players):
        living += not c.position.seats[i].is_zombie
    if living == 1:
        end_game(c, Ending.LAST_SURVIVOR)
    else:
        end_turn(c)


cdef inline void draw_or_be_eaten(Context* c) noexcept nogil:
    if ready_deck(c):
        ask(c, Prompt.ASK_DEAL, CHANCE)
    else:
        be_eaten(c)


cdef inline void draw_zombie(Context* c) noexcept nogil:
    if ready_zombie_deck(c):
        ask(c, Prompt.ASK_DEAL, CHANCE)
    else:
        end_game(c, Ending.ZOMBIES_EXHAUSTED)


cdef inline void check_hand(Context* c) noexcept nogil:
    if active(c).hand.size == HAND_LIMIT and not swag_in(&active(c).hand):
        show_hand(c)
        end_game(c, Ending.HAND_OF_ZOMBIES)


# The horde.

cdef inline void next_adder(Context* c) noexcept nogil:
    c.position.adder = (c.position.adder if c.position.adder else c.rules.players) - 1


cdef inline void ask_next_adder(Context* c) noexcept nogil:
    cdef Position* position = c.position
    while position.adder != position.active:
        if position.seats[position.adder].hand.size and addable(c, position.adder):
            ask(c, Prompt.ASK_ADD, position.adder)
            return
        next_adder(c)
    position.adder = 0
    go_to(c, Stage.CHOOSING_MODE, 0)
    check_hand(c)


# Playing cards.

cdef inline void choose_mode(Context* c, Mode mode) noexcept nogil:
    c.position.mode = mode
    tell(c.sink, Event.MODE_CHOSEN, c.position.active, mode)
    if not playable(c, mode):
        show_hand(c)
    go_to(c, Stage.PLAYING, 0)


cdef void reverse_horde(Context* c) noexcept nogil:
    cdef Position* position = c.position
    cdef int last = position.horde_size - 1
    cdef int i
    for i in range(position.horde_size // 2):
        position.horde[i], position.horde[last - i] = position.horde[last - i], position.horde[i]
    tell(c.sink, Event.HORDE_REVERSED)


cdef void apply_horde_effect(Context* c) noexcept nogil:
    """The last of a card's effects."""
    cdef int effect = c.rules.kinds[c.position.card].horde_effect
    c.position.card = 0
    go_to(c, Stage.LURING if effect == HordeEffect.REVEAL else Stage.PLAYING, 0)
    if effect == HordeEffect.REVERSE:
        reverse_horde(c)
    elif effect == HordeEffect.DISCARD_OLDEST and c.position.horde_size:
        take_from_horde(c, 0, Place.ZOMBIE_DISCARDS)
    elif effect == HordeEffect.DISCARD_NEWEST and c.position.horde_size:
        take_from_horde(c, c.position.horde_size - 1, Place.ZOMBIE_DISCARDS)


cdef void steal(Context* c, int victim, int card) noexcept nogil:
    take(&c.position.seats[victim].discards, card, 1)
    put(&active(c).discards, card, 1)
    tell(c.sink, Event.CARD_STOLEN, c.position.active, victim, card)
    apply_horde_effect(c)


cdef void resolve(Context* c) noexcept nogil:
    cdef Encounter encounter = encounter_with(c, &c.position.played, c.position.mode)
    tell(
        c.sink, Event.HORDE_FACED, c.position.active, encounter.result, encounter.total, encounter.budget,
        encounter.losses,
    )
    for _ in range(encounter.kills):
        take_from_horde(c, c.position.horde_size - 1, Place.PLAYED)
    c.position.result = encounter.result
    c.position.budget = encounter.budget
    go_to(c, Stage.BUYING, encounter.losses)
    if encounter.result in (Result.SOME_LEFT, Result.CAUGHT):
        start_losing(c)


# Buying and losing.

cdef inline void buy(Context* c, int card) noexcept nogil:
    c.position.budget -= c.rules.kinds[card].cost
    take(&c.position.supply, card, 1)
    mark_shown(active(c), card)
    send(c, c.position.active, card, 1, Place.SUPPLY, Place.HAND)


cdef void clean_up(Context* c) noexcept nogil:
    cdef Word kinds = c.position.played.kinds
    cdef int card, count
    while kinds:
        card = pop_lowest(&kinds)
        count = c.position.played.counts[card]
        take(&c.position.played, card, count)
        send(
            c, c.position.active, card, count, Place.PLAYED,
            Place.SUPPLY if c.rules.kinds[card].one_use else Place.DISCARDS,
        )


cdef void start_losing(Context* c) noexcept nogil:
    c.position.budget = 0
    c.position.stage = Stage.LOSING
    if c.rules.cleanup_before_losses:
        clean_up(c)


cdef inline void lose(Context* c, int source, int card) noexcept nogil:
    if source == LossSource.LOSE_DECK:
        c.position.stage = Stage.LOSING_FROM_DECK
        return
    c.position.owed -= 1
    if source == LossSource.LOSE_HAND:
        take_from_hand(c, c.position.active, card, Place.SUPPLY)
    else:
        take(&active(c).discards, card, 1)
        send(c, c.position.active, card, 1, Place.DISCARDS, Place.SUPPLY)


cdef inline void collect_losses(Context* c) noexcept nogil:
    if c.position.owed and can_lose(c):
        ask(c, Prompt.ASK_LOSE, c.position.active)
    elif c.position.owed:
        be_eaten(c)
    else:
        if c.position.result != Result.FLED:
            discard_horde(c)
        elif c.position.horde_size:
            take_from_horde(c, 0, Place.ZOMBIE_DISCARDS)
        clean_up(c)
        go_to(c, Stage.SHEDDING, THREAT_DISCARDS * active(c).must_discard)
        active(c).must_discard = False


cdef void run_out_of_swag(Context* c) noexcept nogil:
    """The survivor has said that they have nothing more to discard, so all know the rest to be zombies."""
    cdef Seat* seat = active(c)
    cdef int card
    c.position.owed = 0
    seat.hidden_zombies = seat.hand.size
    for card in range(LEVELS):
        seat.hidden_zombies -= times_shown(seat, card)


# A zombie player's turn.

cdef void drop_oldest_threat(Context* c) noexcept nogil:
    cdef Seat* seat = active(c)
    send(c, c.position.active, seat.threats[0], 1, Place.THREATS, Place.ZOMBIE_DISCARDS)
    seat.threat_count -= 1
    memmove(seat.threats, &seat.threats[1], seat.threat_count)
    seat.threats[seat.threat_count] = 0


cdef void threaten(Context* c, int card) noexcept nogil:
    cdef int seat
    if active(c).threat_count == MAX_THREATS:
        drop_oldest_threat(c)
    take_from_hand(c, c.position.active, card, Place.THREATS)
    if card == THREAT_DISCARD:
        for seat in range(c.rules.players):
            c.position.seats[seat].must_discard = not c.position.seats[seat].is_zombie
    go_to(c, Stage.RETURNING, 1)


cdef void end_zombie_turn(Context* c) noexcept nogil:
    if c.rules.decay == Decay.DECAY_HORDE and c.position.horde_size:
        take_from_horde(c, 0, Place.ZOMBIE_DISCARDS)
    elif c.rules.decay == Decay.DECAY_THREAT and active(c).threat_count > c.position.owed:
        drop_oldest_threat(c)
    end_turn(c)


cdef inline bint may_draw_more(Context* c) noexcept nogil:
    cdef int limit = HAND_LIMIT if has_threat(active(c), THREAT_DRAW_SIX) else ZOMBIE_DRAWS
    return c.position.owed < limit and active(c).hand.size < HAND_LIMIT


# The two dispatchers.

cdef inline void deal_hands(Context* c) noexcept nogil:
    if active(c).hand.size < HAND_LIMIT and active(c).deck.size:
        ask(c, Prompt.ASK_DEAL, CHANCE)
    elif c.position.active + 1 < c.rules.players:
        c.position.active += 1
    else:
        c.position.active = c.rules.first
        go_to(c, Stage.STARTING_TURN, 0)


cdef void work(Context* c) noexcept nogil:
    cdef Position* position = c.position
    cdef int stage = position.stage
    cdef int held = active(c).hand.size
    if stage == Stage.CHOOSING_PILES:
        if position.owed and c.rules.pile_choices & ~position.random_piles:
            ask(c, Prompt.ASK_DEAL, CHANCE)
        else:
            go_to(c, Stage.DEALING_HANDS, 0)
    elif stage == Stage.DEALING_HANDS:
        deal_hands(c)
    elif stage == Stage.STARTING_TURN:
        tell(c.sink, Event.TURN_BEGAN, position.active, position.head.round)
        go_to(c, Stage.ZOMBIE_DRAWING if active(c).is_zombie else Stage.REVEALING, 0)
    elif stage in (Stage.REVEALING, Stage.LURING):
        draw_zombie(c)
    elif stage == Stage.ADDING:
        ask_next_adder(c)
    elif stage == Stage.CHOOSING_MODE:
        ask(c, Prompt.ASK_MODE, position.active)
    elif stage == Stage.PLAYING:
        ask(c, Prompt.ASK_PLAY, position.active)
    elif stage in (Stage.PAYING, Stage.SHEDDING):
        if position.owed and held:
            ask(c, Prompt.ASK_DISCARD, position.active)
        elif stage == Stage.PAYING:
            go_to(c, Stage.DRAWING, c.rules.kinds[position.card].draw)
        else:
            go_to(c, Stage.REFILLING, 0)
    elif stage == Stage.DRAWING:
        if position.owed and held < HAND_LIMIT:
            draw_or_be_eaten(c)
        elif c.rules.kinds[position.card].steals:
            go_to(c, Stage.STEALING, 0)
        else:
            apply_horde_effect(c)
    elif stage == Stage.STEALING:
        ask(c, Prompt.ASK_STEAL, position.active)
    elif stage == Stage.BUYING:
        ask(c, Prompt.ASK_BUY, position.active)
    elif stage == Stage.LOSING:
        collect_losses(c)
    elif stage == Stage.LOSING_FROM_DECK:
        draw_or_be_eaten(c)
    elif stage == Stage.REFILLING:
        if held < HAND_LIMIT:
            draw_or_be_eaten(c)
        else:
            end_turn(c)
    elif stage in (Stage.ZOMBIE_DRAWING, Stage.ZOMBIE_DECIDING):
        if not may_draw_more(c):
            go_to(c, Stage.THREATENING, 0)
        elif stage == Stage.ZOMBIE_DRAWING:
            draw_zombie(c)
        else:
            ask(c, Prompt.ASK_DRAW, position.active)
    elif held:
        ask(c, Prompt.ASK_THREAT if stage == Stage.THREATENING else Prompt.ASK_RETURN, position.active)
    else:
        end_zombie_turn(c)


cdef inline void receive(Context* c, int card) noexcept nogil:
    """A deal's card goes where the stage wants it."""
    cdef Position* position = c.position
    cdef int stage = position.stage
    if stage in (Stage.REFILLING, Stage.DEALING_HANDS):
        take_from_deck(c, card, Place.HAND)
    elif stage == Stage.DRAWING:
        position.owed -= 1
        take_from_deck(c, card, Place.HAND)
        check_hand(c)
    elif stage == Stage.LOSING_FROM_DECK:
        take_from_deck(c, card, Place.SUPPLY)
        go_to(c, Stage.LOSING, position.owed - 1)
    elif stage == Stage.REVEALING:
        take_from_zombie_deck(c, card, Place.HORDE)
        position.adder = position.active
        next_adder(c)
        go_to(c, Stage.ADDING, 0)
    elif stage == Stage.LURING:
        take_from_zombie_deck(c, card, Place.HORDE)
        go_to(c, Stage.PLAYING, 0)
    elif stage == Stage.ZOMBIE_DRAWING:
        take_from_zombie_deck(c, card, Place.HAND)
        go_to(c, Stage.ZOMBIE_DECIDING, position.owed + 1)
        if position.zombie_deck.size + position.returned_count + position.zombie_discards.size == 0:
            end_game(c, Ending.ZOMBIES_EXHAUSTED)
    else:
        position.owed -= 1
        position.random_piles |= bit(card)
        send(c, position.active, card, c.rules.kinds[card].copies, Place.BOX, Place.SUPPLY)


cdef inline void decline(Context* c) noexcept nogil:
    cdef int stage = c.position.stage
    if stage == Stage.ADDING:
        next_adder(c)
    elif stage == Stage.PLAYING:
        resolve(c)
    elif stage == Stage.BUYING:
        start_losing(c)
    elif stage == Stage.STEALING:
        apply_horde_effect(c)
    elif stage == Stage.ZOMBIE_DECIDING:
        go_to(c, Stage.THREATENING, 0)
    elif stage == Stage.RETURNING:
        end_zombie_turn(c)
    else:
        run_out_of_swag(c)


cdef void answer(Context* c, Action action) noexcept nogil:
    cdef Position* position = c.position
    cdef int verb = action.verb
    cdef int card = action.card
    position.head.prompt = Prompt.NO_PROMPT
    if verb == Verb.DEAL:
        receive(c, card)
    elif verb == Verb.DONE:
        decline(c)
    elif verb in (Verb.FIGHT, Verb.FLEE):
        choose_mode(c, Mode.FIGHTING if verb == Verb.FIGHT else Mode.FLEEING)
    elif verb == Verb.ADD:
        take_from_hand(c, position.adder, card, Place.HORDE)
        if c.rules.players > 2:
            next_adder(c)
    elif verb == Verb.PLAY:
        take_from_hand(c, position.active, card, Place.PLAYED)
        position.card = card
        go_to(c, Stage.PAYING, c.rules.kinds[card].price)
    elif verb == Verb.BUY:
        buy(c, card)
    elif verb == Verb.LOSE:
        lose(c, action.source, card)
    elif verb == Verb.DISCARD:
        position.owed -= 1
        take_from_hand(c, position.active, card, Place.DISCARDS)
    elif verb == Verb.STEAL:
        steal(c, action.source, card)
    elif verb == Verb.DRAW:
        position.stage = Stage.ZOMBIE_DRAWING
    elif verb == Verb.THREAT:
        threaten(c, card)
    else:
        require(verb == Verb.RETURN, "an answer has no rule")
        return_zombie(c, card)
