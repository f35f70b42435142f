"""The loop that plays, and the score."""

from zcore.eaten.codes cimport Ending, Event, Prompt, Verb
from zcore.eaten.legal cimport dealt_from, list_answers
from zcore.eaten.position cimport MAX_KINDS, MAX_SEATS, Pile, Table, cards_owned, lay_out, random_card
from zcore.eaten.turn cimport answer, work
from zcore.protocol cimport CHANCE
from zcore.sink cimport BY_CALLER, BY_DEFAULT, BY_GENERATOR, tell


cdef inline bint would_give_hand_away(Table* t) noexcept nogil:
    """Whether skipping this prompt for want of a choice would tell the others about a hidden hand."""
    cdef const Head* head = &t.position.head
    if head.prompt in (Prompt.ASK_DEAL, Prompt.ASK_BUY, Prompt.ASK_STEAL):
        return False
    return t.position.seats[head.to_act].hand.size > 0


cdef int step(const void* tables, Head* head, int action, Sink* sink, ActionId* legal) noexcept nogil:
    """An action of -1 only settles."""
    cdef ActionId scratch[MAX_SEATS * MAX_KINDS]
    cdef ActionId* answers = legal if legal else scratch
    cdef Table t = lay_out(tables, head, sink)
    cdef int answered = BY_CALLER
    cdef const Pile* pile
    cdef Pile made_up
    cdef int count
    while True:
        if action >= 0:
            tell(sink, Event.ANSWERED, action, head.to_act, answered)
            answer(&t, t.tables.actions[action])
        while not (head.prompt or head.ending):
            work(&t)
        if head.ending:
            return 0

        if head.to_act == CHANCE and not head.manual:
            pile = dealt_from(&t, &made_up)
            action = t.tables.first_id[<int>Verb.DEAL] + random_card(&head.rng, pile, pile.kinds, pile.size)
            answered = BY_GENERATOR
            continue
        count = list_answers(tables, head, answers)
        if count != 1 or would_give_hand_away(&t):
            return count
        action, answered = answers[0], BY_DEFAULT


cdef int settle(const void* tables, Head* head, Sink* sink, ActionId* legal) noexcept nogil:
    return step(tables, head, -1, sink, legal)


cdef void returns(const void* tables, const Head* head, double* out) noexcept nogil:
    cdef Table t = lay_out(tables, head, NULL)
    cdef int most = 0
    cdef int seat
    for seat in range(t.tables.players):
        most = max(most, cards_owned(&t, seat))
    for seat in range(t.tables.players):
        if t.position.seats[seat].is_zombie:
            out[seat] = head.ending == Ending.HAND_OF_ZOMBIES
        elif head.ending in (Ending.LAST_SURVIVOR, Ending.ZOMBIES_EXHAUSTED):
            out[seat] = 1 if cards_owned(&t, seat) == most else 0.5
        else:
            out[seat] = 0


cdef double progress(const void* tables, const Head* head) noexcept nogil:
    """The nearer of the two usual ends: one survivor left, or no zombies."""
    cdef Table t = lay_out(tables, head, NULL)
    cdef int left = t.position.zombie_deck.size + t.position.returned_count + t.position.zombie_discards.size
    cdef int zombies = t.tables.box[0] + t.tables.box[1] + t.tables.box[2] + t.tables.box[3] + t.tables.box[4]
    cdef int eaten = 0
    cdef int seat
    if head.ending > Ending.MAX_ROUNDS:
        return 1
    for seat in range(t.tables.players):
        eaten += t.position.seats[seat].is_zombie
    return max(<double>eaten / (t.tables.players - 1), 1 - <double>left / max(zombies, 1))
