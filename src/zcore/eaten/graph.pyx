"""The card game's graph encoding. Each field's name is its feature's label; see zcore/batch/graph.pxd.

Seats are counted from the observer's, which is 0. An array that nobody asked for is NULL.
"""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from zcore.batch.graph cimport ACTION_AXIS, ACTION_POINTERS, ACTIONS, SHARED_ARRAYS, Index, array_of, saturated
from zcore.eaten.codes cimport (
    HAND_LIMIT, LEVELS, MAX_HORDE, MAX_RETURNED, MAX_THREATS, PLAYER_VERBS, PROMPTS, SPECTATOR, STAGES, LossSource,
    Mode, Stage, Value, Verb,
)
from zcore.eaten.encounter cimport Encounter, encounter_with
from zcore.eaten.fields cimport Position, Seat
from zcore.eaten.knowledge cimport times_glimpsed
from zcore.eaten.position cimport Action, Context, Kind, attrition, cards_owned, init_context
from zcore.eaten.secrets cimport forget
from zcore.util.bits cimport Word, has, pop_lowest
from zcore.util.fields cimport counted_from

# In the order of `graph_sizes`, of `graph_arrays` and of `fixed_graph_arrays`.
cdef enum:
    CARD_AXIS = ACTION_AXIS + 1

cdef enum:
    PROMPT_ROW = SHARED_ARRAYS
    CARD_COUNTS, SEAT_ROWS, PILES, THREAT_POINTERS, HORDE_POINTERS, RETURNED_POINTERS

cdef enum:
    CARD_ROWS, BONUSES

cdef struct ActionRow:
    uint8_t exists
    uint8_t verb[PLAYER_VERBS]
    uint8_t source[3]

cdef struct ActionPointers:
    Index card
    Index seat  # the one stolen from, or else the one who acts

cdef struct PromptRow:
    uint8_t prompt[PROMPTS]
    uint8_t stage[STAGES]
    uint8_t mode[3]
    uint8_t result[5]
    uint8_t decay[3]
    uint8_t cleanup_before_losses
    uint8_t round
    uint8_t rounds_left  # until max_rounds; 255 without it
    uint8_t ending
    uint8_t total  # this and the next two are what the cards played so far achieve
    uint8_t kills
    uint8_t losses
    uint8_t budget
    uint8_t owed
    uint8_t horde
    uint8_t attrition
    uint8_t returned

cdef struct CardRow:
    uint8_t exists
    uint8_t level[LEVELS]
    uint8_t attrition
    uint8_t cost
    uint8_t value[3]
    uint8_t scavenge_penalty  # in place of a value below 0
    uint8_t draw
    uint8_t bonus_to[3]
    uint8_t protects
    uint8_t price
    uint8_t one_use
    uint8_t steals
    uint8_t horde_effect[5]
    uint8_t in_fight  # it can be played there
    uint8_t in_flight

cdef struct CardCounts:
    uint8_t supply
    uint8_t played
    uint8_t horde
    uint8_t zombie_deck  # with all the zombies that the observer cannot place
    uint8_t zombie_discards
    uint8_t random_pile
    uint8_t resolving

cdef struct SeatRow:
    uint8_t exists
    uint8_t plays_first
    uint8_t active
    uint8_t asked
    uint8_t adding
    uint8_t zombie
    uint8_t hand_size
    uint8_t unseen_in_hand
    uint8_t hidden_zombies
    uint8_t cards_owned
    uint8_t must_discard

cdef struct PileCell:
    uint8_t hand  # as far as the observer knows it
    uint8_t unseen  # the deck, and the rest of the hand
    uint8_t discards
    uint8_t shown  # to all
    uint8_t glimpsed  # by the observer
    uint8_t threats

cdef struct ReturnedPointers:
    Index card  # -1 if the observer does not know it
    Index seat


cdef dict graph_sizes(const CompiledRules* rules):
    # The most answers are those to a theft or a loss, which choose among a hand or a pile of each seat.
    cdef int swag = rules.kind_count - LEVELS
    return {"actions": max(rules.players * swag, LEVELS) + 2, "cards": rules.kind_count, "seats": rules.players}


cdef list graph_arrays():
    blank = bytes(256)
    cdef const void* zeros = <const char*>blank
    return [
        ("legal_ids", "int32", ("actions",), None, "The id of each legal action"),
        ("actions", "uint8", ("actions",), (<ActionRow*>zeros)[0], "What each legal action does"),
        ("action_pointers", "int16", ("actions",), (<ActionPointers*>zeros)[0], "What each legal action concerns"),
        ("prompt", "uint8", (), (<PromptRow*>zeros)[0], "The question, the rules, the turn and the encounter"),
        ("card_counts", "uint8", ("cards",), (<CardCounts*>zeros)[0], "The cards that no seat holds"),
        ("seats", "uint8", ("seats",), (<SeatRow*>zeros)[0], "Each seat, the observer's first"),
        ("piles", "uint8", ("seats", "cards"), (<PileCell*>zeros)[0], "Each seat's cards"),
        ("threats", "int16", ("seats", MAX_THREATS), None, "Each seat's threats as cards, the oldest first"),
        ("horde", "int16", (MAX_HORDE,), None, "The horde as cards, the oldest first"),
        (
            "returned", "int16", (MAX_RETURNED,), (<ReturnedPointers*>zeros)[0],
            "The zombies returned to the deck and who returned each, the top last",
        ),
    ]


cdef list fixed_graph_arrays():
    blank = bytes(256)
    cdef const void* zeros = <const char*>blank
    return [
        ("cards", "uint8", ("cards",), (<CardRow*>zeros)[0], "Each kind of card, by its figures; the zombies first"),
        ("bonuses", "uint8", ("cards", "cards"), None, "What one card gains for each copy of another that is played"),
    ]


cdef void write_fixed(const void* setup, const Graph* graph) noexcept nogil:
    cdef const CompiledRules* rules = <const CompiledRules*>setup
    cdef CardRow* row = <CardRow*>array_of(graph, CARD_ROWS)
    cdef uint8_t* bonuses = <uint8_t*>array_of(graph, BONUSES)
    cdef const Kind* kind
    cdef int card, i
    for card in range(rules.kind_count):
        kind = &rules.kinds[card]
        row.exists = row.horde_effect[kind.horde_effect] = True
        row.attrition, row.cost, row.draw = saturated(kind.attrition), saturated(kind.cost), saturated(kind.draw)
        row.protects, row.price, row.one_use, row.steals = kind.protects, kind.price, kind.one_use, kind.steals
        row.bonus_to[kind.bonus_value] = saturated(kind.bonus)
        row.in_fight = has(&rules.playable[<int>Mode.FIGHTING], card)
        row.in_flight = has(&rules.playable[<int>Mode.FLEEING], card)
        if card < LEVELS:
            row.level[card] = True
        for i in range(3):
            row.value[i] = saturated(max(kind.values[i], 0))
        row.scavenge_penalty = saturated(max(-kind.values[<int>Value.SCAVENGE_VALUE], 0))
        for i in range(rules.kind_count):
            bonuses[i] = saturated(kind.bonus) if rules.kinds[i].tags & kind.bonus_tag else 0
        row += 1
        bonuses += graph.sizes[CARD_AXIS]


cdef inline void write_prompt(Context* c, PromptRow* row) noexcept nogil:
    cdef const Position* known = c.position
    cdef Encounter encounter = encounter_with(c, &known.played, known.mode)
    cdef long long last_round = c.rules.max_rounds
    memset(row, 0, sizeof(PromptRow))
    row.prompt[known.head.prompt] = row.stage[known.stage] = row.mode[known.mode] = row.result[known.result] = True
    row.decay[c.rules.decay], row.cleanup_before_losses = True, c.rules.cleanup_before_losses
    row.round, row.ending = saturated(known.head.round), known.head.ending
    row.rounds_left = saturated(max(last_round - known.head.round, 0)) if last_round else 255
    row.total, row.kills = saturated(encounter.total), saturated(encounter.kills)
    row.losses, row.budget, row.owed = saturated(encounter.losses), saturated(known.budget), saturated(known.owed)
    row.horde, row.attrition, row.returned = known.horde_size, saturated(attrition(c)), known.returned_count


cdef inline void write_table(Context* c, int player, const Graph* graph) noexcept nogil:
    cdef const Position* known = c.position
    cdef CardCounts* counts = <CardCounts*>array_of(graph, CARD_COUNTS)
    cdef Index* horde = <Index*>array_of(graph, HORDE_POINTERS)
    cdef ReturnedPointers* returned = <ReturnedPointers*>array_of(graph, RETURNED_POINTERS)
    cdef int i
    for i in range(c.rules.kind_count if counts else 0):
        counts[i] = CardCounts(
            known.supply.counts[i], known.played.counts[i], 0, known.zombie_deck.counts[i],
            known.zombie_discards.counts[i], has(&known.random_piles, i), i >= LEVELS and i == known.card,
        )
    for i in range(known.horde_size if counts else 0):
        counts[known.horde[i]].horde += 1
    if horde:
        memset(horde, -1, MAX_HORDE * sizeof(Index))
        for i in range(known.horde_size):
            horde[i] = known.horde[i]
    if returned:
        memset(returned, -1, MAX_RETURNED * sizeof(ReturnedPointers))
        for i in range(known.returned_count):
            returned[i].card = known.returned[i] if known.returned[i] < LEVELS else -1
            returned[i].seat = counted_from(player, known.returned_by[i], c.rules.players)


cdef inline void write_piles(Context* c, int player, const Seat* seat, PileCell* cells) noexcept nogil:
    cdef Word kinds = seat.hand.kinds | seat.deck.kinds | seat.discards.kinds
    cdef int i
    memset(cells, 0, c.rules.kind_count * sizeof(PileCell))
    while kinds:
        i = pop_lowest(&kinds)
        cells[i].hand, cells[i].unseen = seat.hand.counts[i], seat.deck.counts[i]
        cells[i].discards = seat.discards.counts[i]
    for i in range(HAND_LIMIT):
        if seat.shown[i]:
            cells[seat.shown[i] - 1].shown += 1
    for i in range(LEVELS):
        cells[i].glimpsed = times_glimpsed(seat, player, i)
        cells[i].shown += times_glimpsed(seat, SPECTATOR, i)
    for i in range(seat.threat_count):
        cells[seat.threats[i]].threats += 1


cdef inline void write_seat(Context* c, int player, int index, const Graph* graph) noexcept nogil:
    cdef const Seat* seat = &c.position.seats[index]
    cdef int row = counted_from(player, index, c.rules.players)
    cdef Index* threats = <Index*>array_of(graph, THREAT_POINTERS)
    cdef bint is_adding = c.position.stage == Stage.ADDING and index == c.position.adder
    cdef int i
    if graph.arrays[SEAT_ROWS]:
        (<SeatRow*>array_of(graph, SEAT_ROWS))[row] = SeatRow(
            True, index == c.rules.first, index == c.position.active, index == c.position.head.to_act,
            is_adding, seat.is_zombie, seat.hand.size + seat.unseen, seat.unseen, seat.hidden_zombies,
            saturated(cards_owned(c, index)), seat.must_discard,
        )
    if graph.arrays[PILES]:
        write_piles(c, player, seat, <PileCell*>array_of(graph, PILES) + row * graph.sizes[CARD_AXIS])
    if threats:
        memset(threats + row * MAX_THREATS, -1, MAX_THREATS * sizeof(Index))
        for i in range(seat.threat_count):
            threats[row * MAX_THREATS + i] = seat.threats[i]


cdef inline void write_action(Context* c, int player, Action action, ActionRow* row, ActionPointers* at) noexcept nogil:
    cdef int verb = action.verb
    cdef bint from_deck = verb == Verb.LOSE and action.source == LossSource.LOSE_DECK
    row.exists = row.verb[verb] = True
    at.seat = counted_from(player, action.source if verb == Verb.STEAL else c.position.head.to_act, c.rules.players)
    if verb == Verb.LOSE:
        row.source[action.source] = True
    if not (from_deck or verb in (Verb.FIGHT, Verb.FLEE, Verb.DRAW, Verb.DONE)):
        at.card = action.card


cdef void write_graph(
    const void* rules, const Head* head, int player, const ActionId* legal, int count, const Graph* graph
) noexcept nogil:
    cdef Position known = (<const Position*>head)[0]
    cdef Context c = init_context(rules, &known.head, NULL)
    cdef ActionRow* rows = <ActionRow*>array_of(graph, ACTIONS)
    cdef ActionPointers* pointers = <ActionPointers*>array_of(graph, ACTION_POINTERS)
    cdef ActionRow unwanted_row
    cdef ActionPointers unwanted_pointers
    cdef int i
    forget(rules, &known.head, player)
    if graph.arrays[PROMPT_ROW]:
        write_prompt(&c, <PromptRow*>array_of(graph, PROMPT_ROW))
    write_table(&c, player, graph)
    for i in range(c.rules.players):
        write_seat(&c, player, i, graph)
    for i in range(count if rows or pointers else 0):
        write_action(
            &c, player, c.rules.actions[legal[i]], &rows[i] if rows else &unwanted_row,
            &pointers[i] if pointers else &unwanted_pointers,
        )
