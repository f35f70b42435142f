"""Compiles the cards and options into tables, and passes positions to and from Python as plain numbers.

A plan is a dict: "players", "first", "decay", "cleanup_before_losses" and "max_rounds" as in Tables; "kinds", each with
the fields of a Kind, the five zombies first; and then either

- "position", in the form that `read` gives, to start from there; or
- "starting_deck" (counts by kind), "piles" (the kinds that are in the supply for certain), "pile_choices" and
  "random_piles" (the kinds to choose from, and how many), and "discounted" (the kinds that cost 1 less).
"""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from zcore.bits cimport bit
from zcore.eaten.codes cimport VERBS, Mode, Value, Verb
from zcore.eaten.encounter cimport weigh
from zcore.eaten.engine cimport progress, returns, settle, step
from zcore.eaten.heuristic cimport advise, appraise, rate
from zcore.eaten.invariants cimport flaw, table_flaw, take_stock
from zcore.eaten.knowledge cimport glimpse, mark_shown, times_glimpsed, times_shown
from zcore.eaten.legal cimport list_answers, odds, refusal
from zcore.eaten.observation cimport observation_parts, observe
from zcore.eaten.position cimport (
    HAND_LIMIT, LEVELS, MAX_HORDE, MAX_KINDS, MAX_RETURNED, MAX_SEATS, MAX_THREATS, SPECTATOR, Action, Kind, Pile,
    Position, Seat, Table, Tables, attrition, cards_owned, lay_out, put,
)
from zcore.eaten.secrets cimport forget, redeal
from zcore.game cimport Setup, State
from zcore.protocol cimport CHECKED, ActionId, Head, audit
from zcore.sink cimport Sink


cdef int audited_step(const void* tables, Head* head, int action, Sink* sink, ActionId* out) noexcept nogil:
    cdef int count = step(tables, head, action, sink, out)
    audit(flaw(tables, head))
    return count


cdef class EatenSetup(Setup):
    cdef Tables* tables
    cdef readonly list observation_parts

    def __init__(self, dict plan not None):
        if self.tables != NULL:
            raise TypeError("a setup is compiled only once")
        if not (2 <= plan["players"] <= MAX_SEATS and LEVELS < len(plan["kinds"]) < MAX_KINDS):
            raise ValueError("the plan has too many or too few players or kinds of card")
        self.tables = <Tables*>self.reserve(sizeof(Tables))
        self.read_cards(plan)
        self.number_actions()
        self.set_table(plan)
        self.observation_parts = observation_parts(self.tables)

        self.game.setup = self.tables
        self.game.size = sizeof(Position)
        self.game.players = self.tables.players
        self.game.num_actions = self.tables.first_id[<int>Verb.NO_VERB]
        self.game.num_ids = self.tables.first_id[VERBS]
        for _, shape, _ in self.observation_parts:
            self.game.observation_size += shape[0] * (shape[1] if len(shape) > 1 else 1)
        self.game.settle = settle
        self.game.step = audited_step if CHECKED else step
        self.game.legal = list_answers
        self.game.refusal = refusal
        self.game.odds = odds
        self.game.returns = returns
        self.game.progress = progress
        self.game.forget = forget
        self.game.redeal = redeal
        self.game.observe = observe
        self.game.flaw = flaw
        self.game.advise = advise
        self.game.rate = rate
        self.game.appraise = appraise
        self.seal()

    def decode(self, int action):
        """The verb of an id, its card and its seat."""
        if not 0 <= action < self.game.num_ids:
            raise IndexError(action)
        cdef Action found = self.tables.actions[action]
        return found.verb, found.card, found.seat

    cdef int read_cards(self, dict plan) except -1:
        cdef Tables* tables = self.tables
        cdef Kind* kind
        tables.players, tables.first, tables.decay = plan["players"], plan["first"], plan["decay"]
        tables.cleanup_before_losses, tables.max_rounds = plan["cleanup_before_losses"], plan["max_rounds"]
        tables.kind_count = len(plan["kinds"])
        for card, fields in enumerate(plan["kinds"]):
            kind = &tables.kinds[card]
            kind[0] = fields
            if card in plan.get("discounted", ()):
                kind.cost = max(kind.cost - 1, 0)
            fight, flee = kind.values[<int>Value.FIGHT_VALUE], kind.values[<int>Value.FLEE_VALUE]
            either_mode = card >= LEVELS and (kind.draw or not (fight or flee))
            if fight or either_mode:
                tables.playable[<int>Mode.FIGHTING] |= bit(card)
            if flee or either_mode:
                tables.playable[<int>Mode.FLEEING] |= bit(card)
        return 0

    cdef int number_actions(self) except -1:
        cdef Tables* tables = self.tables
        cdef int verb
        cards = {
            Verb.DEAL: range(tables.kind_count),
            **dict.fromkeys([Verb.ADD, Verb.THREAT, Verb.RETURN], range(LEVELS)),
            **dict.fromkeys(
                [Verb.PLAY, Verb.BUY, Verb.LOSE_HAND, Verb.LOSE_DISCARD, Verb.DISCARD, Verb.STEAL],
                range(LEVELS, tables.kind_count),
            ),
        }
        actions = []
        for verb in range(VERBS):
            tables.first_id[verb] = len(actions)
            for seat in range(tables.players if verb == Verb.STEAL else 1):
                actions += [(verb, card, seat) for card in cards.get(verb, [0])]
        tables.first_id[VERBS] = len(actions)
        tables.actions = <Action*>self.reserve(len(actions) * sizeof(Action))
        for index, (verb, card, seat) in enumerate(actions):
            tables.actions[index] = Action(verb, card, seat)
        return 0

    cdef int set_table(self, dict plan) except -1:
        cdef Tables* tables = self.tables
        cdef Position* position = <Position*>self.reserve(sizeof(Position))
        cdef Table t = lay_out(tables, &position.head, NULL)
        cdef const char* found
        self.game.opening = &position.head
        if "position" in plan:
            write_position(&t, plan["position"])
        else:
            position.head.round = 1
            position.owed = plan["random_piles"]
            for card in range(LEVELS):
                put(&position.zombie_deck, card, tables.kinds[card].copies + tables.players - 2)
            for seat in range(tables.players):
                fill_pile(&position.seats[seat].deck, plan["starting_deck"])
            for card in plan["piles"]:
                put(&position.supply, card, tables.kinds[card].copies)
            for card in plan["pile_choices"]:
                tables.pile_choices |= bit(card)
        take_stock(&t, tables.box)
        found = table_flaw(&t)
        if found != NULL:
            raise ValueError(found.decode("ascii"))
        return 0


cdef list listed(const uint8_t* first, int length):
    return [first[i] for i in range(length)]


cdef int fill(uint8_t* first, int room, values) except -1:
    """Returns how many there were."""
    cdef bytes block = bytes(values)
    if len(block) > room:
        raise ValueError("a part of the position is too long")
    memcpy(first, <const char*>block, len(block))
    return len(block)


cdef int fill_pile(Pile* pile, values) except -1:
    cdef uint8_t counts[MAX_KINDS]
    cdef int card
    for card in range(fill(counts, MAX_KINDS, values)):
        put(pile, card, counts[card])
    return 0


cdef bytes part_of_hand(values, int kinds):
    cdef bytes counts = bytes(values)
    if len(counts) > kinds or sum(counts) > HAND_LIMIT:
        raise ValueError("more is known of a hand than it can hold")
    return counts


cdef dict read_seat(Table* t, int index):
    cdef const Seat* seat = &t.position.seats[index]
    cdef int kinds = t.tables.kind_count
    cdef int card, viewer
    return {
        "hand": listed(seat.hand.counts, kinds), "deck": listed(seat.deck.counts, kinds),
        "discards": listed(seat.discards.counts, kinds), "shown": [times_shown(seat, card) for card in range(kinds)],
        "threats": listed(seat.threats, seat.threat_count), "lurkers": seat.lurkers, "is_zombie": seat.is_zombie,
        "must_shed": seat.must_shed, "unseen": seat.unseen, "cards_owned": cards_owned(t, index),
        "glimpsed": [[times_glimpsed(seat, viewer, card) for card in range(LEVELS)] for viewer in range(SPECTATOR + 1)],
    }


def read(State state not None, viewer=None):
    """The position in numbers: whole, or after `forget` for a seat or for -1, a spectator.

    Piles are counts by kind. "verdict", "attrition", "costs" and each seat's "cards_owned" follow from the rest.
    """
    state.check()
    cdef const Tables* tables = (<EatenSetup?>state._setup).tables
    cdef Position position = (<Position*>state.position)[0]
    cdef Table t = lay_out(tables, &position.head, NULL)
    cdef int kinds = tables.kind_count
    if viewer is not None:
        forget(tables, &position.head, SPECTATOR if viewer == -1 else state.checked_player(viewer))
    verdict = weigh(&t, &position.played, position.mode)
    return {
        "head": position.head, "stage": position.stage, "active": position.active, "adder": position.adder,
        "mode": position.mode, "result": position.result, "card": position.card, "owed": position.owed,
        "budget": position.budget, "random_piles": position.random_piles,
        "supply": listed(position.supply.counts, kinds), "played": listed(position.played.counts, kinds),
        "zombie_deck": listed(position.zombie_deck.counts, LEVELS),
        "zombie_discards": listed(position.zombie_discards.counts, LEVELS),
        "horde": listed(position.horde, position.horde_size),
        "returned": listed(position.returned, position.returned_count),
        "returned_by": listed(position.returned_by, position.returned_count),
        "seats": [read_seat(&t, seat) for seat in range(tables.players)],
        "verdict": verdict, "attrition": attrition(&t), "costs": [tables.kinds[card].cost for card in range(kinds)],
    }


cdef int write_position(Table* t, dict fields) except -1:
    cdef Position* position = t.position
    cdef Seat* seat
    cdef int index, viewer
    memset(position, 0, sizeof(Position))
    position.head = fields["head"]
    position.stage, position.active, position.adder = fields["stage"], fields["active"], fields["adder"]
    position.mode, position.result, position.card = fields["mode"], fields["result"], fields["card"]
    position.owed, position.budget, position.random_piles = fields["owed"], fields["budget"], fields["random_piles"]
    fill_pile(&position.supply, fields["supply"])
    fill_pile(&position.played, fields["played"])
    fill_pile(&position.zombie_deck, fields["zombie_deck"])
    fill_pile(&position.zombie_discards, fields["zombie_discards"])
    position.horde_size = fill(position.horde, MAX_HORDE, fields["horde"])
    position.returned_count = fill(position.returned, MAX_RETURNED, fields["returned"])
    fill(position.returned_by, position.returned_count, fields["returned_by"])
    for index in range(t.tables.players):
        seat, own = &position.seats[index], fields["seats"][index]
        fill_pile(&seat.hand, own["hand"])
        fill_pile(&seat.deck, own["deck"])
        fill_pile(&seat.discards, own["discards"])
        for card, count in enumerate(part_of_hand(own["shown"], MAX_KINDS)):
            for _ in range(count):
                mark_shown(seat, card)
        seat.threat_count = fill(seat.threats, MAX_THREATS, own["threats"])
        seat.lurkers, seat.is_zombie, seat.must_shed = own["lurkers"], own["is_zombie"], own["must_shed"]
        for viewer in range(SPECTATOR + 1):
            for card, count in enumerate(part_of_hand(own["glimpsed"][viewer], LEVELS)):
                glimpse(seat, viewer, card, count)
    return 0


def write(EatenSetup setup not None, dict fields not None):
    """The bytes of the position that `read` describes, for `from_bytes` to check."""
    cdef Position position
    cdef Table t = lay_out(setup.tables, <Head*>&position, NULL)
    if setup.ids is None:
        raise TypeError("this setup was never compiled")
    write_position(&t, fields)
    return (<const char*>&position)[:sizeof(Position)]
