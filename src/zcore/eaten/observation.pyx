"""What a seat knows, as an array of bytes, for learning agents. Counts stop at 255."""

from libc.string cimport memcpy, memset

from zcore.bits cimport has
from zcore.eaten.codes cimport LEVELS, MAX_HORDE, MAX_RETURNED, MAX_THREATS, PROMPTS
from zcore.eaten.encounter cimport encounter_with
from zcore.eaten.knowledge cimport times_glimpsed, times_known
from zcore.eaten.position cimport SPECTATOR, Context, Position, Seat, attrition, cards_owned, init_context
from zcore.eaten.secrets cimport forget

cdef enum:
    SEAT_FIELDS = 7
    TURN_FIELDS = 9
    DETAILS = 5
    NEWEST = 8  # zombies of the horde, and returned ones, that are shown in order


cdef list observation_parts(const CompiledRules* rules):
    seats, kinds = rules.players, rules.kind_count
    return [
        (
            "seats", (seats, SEAT_FIELDS),
            "For each seat, the observer's first: is a zombie, is active, is asked, hand size, cards owned, "
            "must discard for a threat, hidden cards known to be zombies",
        ),
        ("hands", (seats, kinds), "Cards of each kind that the observer knows to be in each hand"),
        ("unseen", (seats, kinds), "Each survivor's deck, together with the unknown part of their hand"),
        ("discards", (seats, kinds), "Each discard pile"),
        ("threats", (seats, LEVELS), "Each seat's threats, by level"),
        ("played", (kinds,), "The cards played this turn, and the kills"),
        ("supply", (kinds,), "The supply"),
        ("zombie_deck", (LEVELS,), "The zombies that the observer cannot place, by level"),
        ("zombie_discards", (LEVELS,), "The zombie discards, by level"),
        ("horde", (NEWEST, LEVELS), "1 for the level of each of the newest zombies of the horde, the newest first"),
        ("returned", (NEWEST, LEVELS), "The same for the top of the zombie deck, where the observer knows it"),
        ("prompt", (PROMPTS,), "1 for the kind of prompt; the first place means that the game is over"),
        (
            "turn", (TURN_FIELDS,),
            "Round, mode (1 fight, 2 flee), result, total so far, budget, cards owed, size of the horde, "
            "its attrition, returned zombies",
        ),
    ] + extra_parts(rules)


cdef inline uint8_t* emit(uint8_t* out, const uint8_t* counts, int length) noexcept nogil:
    memcpy(out, counts, length)
    return out + length


cdef inline uint8_t* emit_newest(uint8_t* out, const uint8_t* zombies, int count) noexcept nogil:
    cdef int i
    memset(out, 0, NEWEST * LEVELS)
    for i in range(min(count, <int>NEWEST)):
        if zombies[count - 1 - i] < LEVELS:
            out[i * LEVELS + zombies[count - 1 - i]] = 1
    return out + NEWEST * LEVELS


cdef inline void observe_seat(Context* c, int index, int row, uint8_t* out) noexcept nogil:
    cdef const Seat* seat = &c.position.seats[index]
    cdef int players = c.rules.players
    cdef int kinds = c.rules.kind_count
    cdef uint8_t* fields = out + row * SEAT_FIELDS
    cdef uint8_t* piles = out + players * SEAT_FIELDS
    cdef uint8_t* threats = piles + 3 * players * kinds + row * LEVELS
    cdef int i
    fields[0], fields[1], fields[2] = seat.is_zombie, index == c.position.active, index == c.position.head.to_act
    fields[3], fields[4] = seat.hand.size + seat.unseen, min(cards_owned(c, index), 255)
    fields[5], fields[6] = seat.must_discard, seat.hidden_zombies
    emit(piles + row * kinds, seat.hand.counts, kinds)
    emit(piles + (players + row) * kinds, seat.deck.counts, kinds)
    emit(piles + (2 * players + row) * kinds, seat.discards.counts, kinds)
    memset(threats, 0, LEVELS)
    for i in range(seat.threat_count):
        threats[seat.threats[i]] += 1


cdef void observe(const void* rules, const Head* head, int player, uint8_t* out) noexcept nogil:
    cdef Position known = (<const Position*>head)[0]
    cdef Context c = init_context(rules, &known.head, NULL)
    cdef int kinds = c.rules.kind_count
    cdef int row
    forget(rules, &known.head, player)
    for row in range(c.rules.players):
        observe_seat(&c, (player + row) % c.rules.players, row, out)
    out += c.rules.players * (SEAT_FIELDS + 3 * kinds + LEVELS)
    out = emit(out, known.played.counts, kinds)
    out = emit(out, known.supply.counts, kinds)
    out = emit(out, known.zombie_deck.counts, LEVELS)
    out = emit(out, known.zombie_discards.counts, LEVELS)
    out = emit_newest(out, known.horde, known.horde_size)
    out = emit_newest(out, known.returned, known.returned_count)
    memset(out, 0, PROMPTS)
    out[head.prompt] = 1
    out += PROMPTS
    out[0], out[1], out[2] = min(head.round, 255U), known.mode, known.result
    out[3] = min(encounter_with(&c, &known.played, known.mode).total, 255)
    out[4], out[5], out[6] = min(known.budget, 255), min(known.owed, 255), known.horde_size
    out[7], out[8] = min(attrition(&c), 255), known.returned_count
    observe_extra(rules, &known, player, out + TURN_FIELDS)


cdef list extra_parts(const CompiledRules* rules):
    seats, kinds = rules.players, rules.kind_count
    return [
        ("shown", (seats, kinds), "Cards that all know to be in each hand"),
        ("glimpsed", (seats, LEVELS), "Zombies that the observer has seen in each zombie player's hand"),
        ("threat_order", (seats, MAX_THREATS), "The level of each seat's threats, the oldest first"),
        ("whole_horde", (MAX_HORDE,), "The level of each zombie of the horde, the oldest first"),
        ("whole_returned", (MAX_RETURNED,), "The level of each returned zombie that the observer knows, the top last"),
        ("returned_by", (MAX_RETURNED,), "Who returned each, counting the observer as 1"),
        ("random_piles", (kinds,), "1 for each pile that turned up at random"),
        (
            "details", (DETAILS,),
            "The observer's seat, the stage of the turn, the card being resolved, the seat asked to add, the ending",
        ),
    ]


cdef void observe_extra(const void* rules, const Position* known, int player, uint8_t* out) noexcept nogil:
    cdef int players = (<const CompiledRules*>rules).players
    cdef int kinds = (<const CompiledRules*>rules).kind_count
    cdef const Seat* seat
    cdef int row, i
    for row in range(players):
        seat = &known.seats[(player + row) % players]
        for i in range(kinds):
            out[row * kinds + i] = times_known(seat, SPECTATOR, i)
        for i in range(LEVELS):
            out[players * kinds + row * LEVELS + i] = times_glimpsed(seat, player, i)
        for i in range(MAX_THREATS):
            out[players * (kinds + LEVELS) + row * MAX_THREATS + i] = seat.threats[i] + (i < seat.threat_count)
    out += players * (kinds + LEVELS + MAX_THREATS)
    for i in range(MAX_HORDE):
        out[i] = known.horde[i] + (i < known.horde_size)
    out += MAX_HORDE
    memset(out, 0, 2 * MAX_RETURNED)
    for i in range(known.returned_count):
        out[i] = known.returned[i] + 1 if known.returned[i] < LEVELS else 0
        out[MAX_RETURNED + i] = (known.returned_by[i] + players - player) % players + 1
    out += 2 * MAX_RETURNED
    for i in range(kinds):
        out[i] = has(&known.random_piles, i)
    out += kinds
    out[0], out[1], out[2], out[3], out[4] = player, known.stage, known.card, known.adder, known.head.ending
