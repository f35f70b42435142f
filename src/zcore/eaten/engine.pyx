"""The loop that plays, and the score."""

from zcore.codes cimport BY_CALLER, BY_DEFAULT, BY_GENERATOR, CHANCE, Ending
from zcore.eaten.codes cimport MAX_KINDS, MAX_SEATS, Event, Prompt, Verb
from zcore.eaten.fields cimport Pile
from zcore.eaten.legal cimport dealt_from, list_answers
from zcore.eaten.position cimport Context, cards_owned, init_context, random_card
from zcore.eaten.turn cimport answer, work
from zcore.sink cimport tell


cdef inline bint would_reveal_hand(Context* c) noexcept nogil:
    """Whether skipping this prompt for want of a choice would tell the others about a hidden hand."""
    cdef const Head* head = &c.position.head
    if head.prompt in (Prompt.ASK_DEAL, Prompt.ASK_BUY, Prompt.ASK_STEAL):
        return False
    return c.position.seats[head.to_act].hand.size > 0


cdef int step(const void* rules, Head* head, int action, Sink* sink, ActionId* legal) noexcept nogil:
    """An action of -1 only settles."""
    cdef ActionId scratch[MAX_SEATS * MAX_KINDS]
    cdef ActionId* answers = legal if legal else scratch
    cdef Context c = init_context(rules, head, sink)
    cdef int answered = BY_CALLER
    cdef const Pile* pile
    cdef Pile made_up
    cdef int count
    while True:
        if action >= 0:
            tell(sink, Event.ANSWERED, action, head.to_act, answered)
            answer(&c, c.rules.actions[action])
        while not (head.prompt or head.ending):
            work(&c)
        if head.ending:
            return 0

        if head.to_act == CHANCE and not head.manual:
            pile = dealt_from(&c, &made_up)
            action = c.rules.first_id[<int>Verb.DEAL] + random_card(&head.rng, pile, pile.kinds, pile.size)
            answered = BY_GENERATOR
            continue
        count = list_answers(rules, head, answers)
        if count != 1 or would_reveal_hand(&c):
            return count
        action, answered = answers[0], BY_DEFAULT


cdef int settle(const void* rules, Head* head, Sink* sink, ActionId* legal) noexcept nogil:
    return step(rules, head, -1, sink, legal)


cdef void returns(const void* rules, const Head* head, double* out) noexcept nogil:
    cdef Context c = init_context(rules, head, NULL)
    cdef int gave_up = c.position.adder if head.ending == Ending.GAVE_UP else -1
    cdef int most = 0
    cdef int seat
    for seat in range(c.rules.players):
        most = max(most, cards_owned(&c, seat) if seat != gave_up else 0)
    for seat in range(c.rules.players):
        if c.position.seats[seat].is_zombie:
            out[seat] = head.ending == Ending.HAND_OF_ZOMBIES
        elif head.ending in (Ending.LAST_SURVIVOR, Ending.ZOMBIES_EXHAUSTED, Ending.GAVE_UP) and seat != gave_up:
            out[seat] = 1 if cards_owned(&c, seat) == most else 0.5
        else:
            out[seat] = 0


cdef double progress(const void* rules, const Head* head) noexcept nogil:
    """The nearer of the two usual ends: one survivor left, or no zombies."""
    cdef Context c = init_context(rules, head, NULL)
    cdef int left = c.position.zombie_deck.size + c.position.returned_count + c.position.zombie_discards.size
    cdef int zombies = c.rules.box[0] + c.rules.box[1] + c.rules.box[2] + c.rules.box[3] + c.rules.box[4]
    cdef int eaten = 0
    cdef int seat
    if head.ending > Ending.MAX_ROUNDS:
        return 1
    for seat in range(c.rules.players):
        eaten += c.position.seats[seat].is_zombie
    return max(<double>eaten / (c.rules.players - 1), 1 - <double>left / max(zombies, 1))
