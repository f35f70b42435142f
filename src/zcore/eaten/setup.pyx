"""Compiles a plan (see plan.py) into tables, and passes positions to and from Python as plain numbers."""

from itertools import product

from libc.stdint cimport uint8_t
from libc.string cimport memset

from zcore.arrays cimport fill, to_list
from zcore.bits cimport bit
from zcore.eaten.codes cimport (
    HAND_LIMIT, LEVELS, MAX_HORDE, MAX_RETURNED, MAX_SEATS, MAX_THREATS, VERBS, LossSource, Mode, Value, Verb,
)
from zcore.eaten.encounter cimport encounter_with
from zcore.eaten.engine cimport progress, returns, settle, step
from zcore.eaten.graph cimport graph_arrays, graph_sizes, write_graph
from zcore.eaten.heuristic cimport advise, appraise, rate
from zcore.eaten.invariants cimport broken_invariant, check_table, count_cards
from zcore.eaten.knowledge cimport glimpse, mark_shown, times_glimpsed, times_shown
from zcore.eaten.legal cimport list_answers, odds, refusal
from zcore.eaten.observation cimport observation_parts, observe
from zcore.eaten.position cimport (
    MAX_KINDS, SPECTATOR, Action, CompiledRules, Context, Kind, Pile, Position, Seat, attrition, cards_owned,
    init_context, put,
)
from zcore.eaten.secrets cimport forget, redeal
from zcore.game cimport Setup, State, size_of_parts
from zcore.protocol cimport CHECKED, ActionId, Head, require
from zcore.sink cimport Sink


cdef int checked_step(const void* rules, Head* head, int action, Sink* sink, ActionId* out) noexcept nogil:
    cdef int count = step(rules, head, action, sink, out)
    cdef const char* broken = broken_invariant(rules, head)
    require(broken == NULL, broken)
    return count


cdef class EatenSetup(Setup):
    cdef CompiledRules* rules

    def __init__(self, dict plan not None):
        if self.rules != NULL:
            raise TypeError("a setup is compiled only once")
        if not (2 <= plan["players"] <= MAX_SEATS and LEVELS < len(plan["kinds"]) < MAX_KINDS):
            raise ValueError("the plan has too many or too few players or kinds of card")
        self.rules = <CompiledRules*>self.allocate(sizeof(CompiledRules))
        self.read_cards(plan)
        self.number_actions()
        self.place_cards(plan)
        self.observation_parts = observation_parts(self.rules)

        self.game.setup = self.rules
        self.game.size = sizeof(Position)
        self.game.players = self.rules.players
        self.game.has_secrets = True
        self.game.num_actions = self.rules.first_id[<int>Verb.NO_VERB]
        self.game.num_ids = self.rules.first_id[VERBS]
        self.game.observation_size = size_of_parts(self.observation_parts)
        self.game.settle = settle
        self.game.step = checked_step if CHECKED else step
        self.game.legal = list_answers
        self.game.refusal = refusal
        self.game.odds = odds
        self.game.returns = returns
        self.game.progress = progress
        self.game.forget = forget
        self.game.redeal = redeal
        self.game.observe = observe
        self.game.write_graph = write_graph
        self.game.broken_invariant = broken_invariant
        self.game.advise = advise
        self.game.rate = rate
        self.game.appraise = appraise
        self.cache_ids()

    def graph_sizes(self):
        if self.ids is None:
            raise TypeError("this setup was never compiled")
        return graph_sizes(self.rules)

    def graph_arrays(self):
        return graph_arrays()

    def decode(self, int id):
        """The verb of an id, its card and its source."""
        if not 0 <= id < self.game.num_ids:
            raise IndexError(id)
        cdef Action found = self.rules.actions[id]
        return found.verb, found.card, found.source

    cdef int read_cards(self, dict plan) except -1:
        cdef CompiledRules* rules = self.rules
        cdef Kind* kind
        rules.players, rules.first, rules.decay = plan["players"], plan["first"], plan["decay"]
        rules.cleanup_before_losses, rules.max_rounds = plan["cleanup_before_losses"], plan["max_rounds"]
        rules.kind_count = len(plan["kinds"])
        for card, fields in enumerate(plan["kinds"]):
            kind = &rules.kinds[card]
            kind[0] = fields
            if card in plan["discounted"]:
                kind.cost = max(kind.cost - 1, 0)
            fight, flee = kind.values[<int>Value.FIGHT_VALUE], kind.values[<int>Value.FLEE_VALUE]
            either_mode = card >= LEVELS and (kind.draw or not (fight or flee))
            if fight or either_mode:
                rules.playable[<int>Mode.FIGHTING] |= bit(card)
            if flee or either_mode:
                rules.playable[<int>Mode.FLEEING] |= bit(card)
        return 0

    cdef int number_actions(self) except -1:
        cdef CompiledRules* rules = self.rules
        cdef int verb
        swag = range(LEVELS, rules.kind_count)
        fields = {  # for each verb, the (source, card) of each id
            Verb.LOSE: [(LossSource.LOSE_DECK, 0), *product([LossSource.LOSE_HAND, LossSource.LOSE_DISCARD], swag)],
            Verb.STEAL: product(range(rules.players), swag),
            Verb.DEAL: product([0], range(rules.kind_count)),
            **dict.fromkeys([Verb.FIGHT, Verb.FLEE, Verb.DRAW, Verb.DONE, Verb.NO_VERB], [(0, 0)]),
            **dict.fromkeys([Verb.ADD, Verb.THREAT, Verb.RETURN], list(product([0], range(LEVELS)))),
            **dict.fromkeys([Verb.PLAY, Verb.BUY, Verb.DISCARD], list(product([0], swag))),
        }
        actions = []
        for verb in range(VERBS):
            rules.first_id[verb] = len(actions)
            actions += [(verb, card, source) for source, card in fields[verb]]
        rules.first_id[VERBS] = len(actions)
        rules.actions = <Action*>self.allocate(len(actions) * sizeof(Action))
        for index, (verb, card, source) in enumerate(actions):
            rules.actions[index] = Action(verb, card, source)
        return 0

    cdef int place_cards(self, dict plan) except -1:
        cdef CompiledRules* rules = self.rules
        cdef Position* position = <Position*>self.allocate(sizeof(Position))
        cdef Context c = init_context(rules, &position.head, NULL)
        cdef const char* found
        self.game.opening = &position.head
        if plan["position"] is not None:
            write_position(&c, plan["position"])
        else:
            position.head.round = 1
            position.owed = plan["random_piles"]
            for card in range(LEVELS):
                put(&position.zombie_deck, card, rules.kinds[card].copies + rules.players - 2)
            for seat in range(rules.players):
                fill_pile(&position.seats[seat].deck, plan["starting_deck"])
            for card in plan["piles"]:
                put(&position.supply, card, rules.kinds[card].copies)
            for card in plan["pile_choices"]:
                rules.pile_choices |= bit(card)
        count_cards(&c, rules.box)
        found = check_table(&c)
        if found != NULL:
            raise ValueError(found.decode("ascii"))
        return 0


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


cdef dict read_seat(Context* c, int index):
    cdef const Seat* seat = &c.position.seats[index]
    cdef int kinds = c.rules.kind_count
    cdef int card, viewer
    return {
        "hand": to_list(seat.hand.counts, kinds), "deck": to_list(seat.deck.counts, kinds),
        "discards": to_list(seat.discards.counts, kinds), "shown": [times_shown(seat, card) for card in range(kinds)],
        "threats": to_list(seat.threats, seat.threat_count), "hidden_zombies": seat.hidden_zombies,
        "is_zombie": seat.is_zombie, "must_discard": seat.must_discard, "unseen": seat.unseen,
        "cards_owned": cards_owned(c, index),
        "glimpsed": [[times_glimpsed(seat, viewer, card) for card in range(LEVELS)] for viewer in range(SPECTATOR + 1)],
    }


def read(State state not None, viewer=None):
    """The position in numbers: whole, or after `forget` for a seat or for -1, a spectator.

    Piles are counts by kind. "encounter", "attrition", "costs" and each seat's "cards_owned" follow from the rest.
    """
    state.check()
    cdef const CompiledRules* rules = (<EatenSetup?>state._setup).rules
    cdef Position position = (<Position*>state.position)[0]
    cdef Context c = init_context(rules, &position.head, NULL)
    cdef int kinds = rules.kind_count
    if viewer is not None:
        forget(rules, &position.head, SPECTATOR if viewer == -1 else state.checked_player(viewer))
    encounter = encounter_with(&c, &position.played, position.mode)
    return {
        "head": position.head, "stage": position.stage, "active": position.active, "adder": position.adder,
        "mode": position.mode, "result": position.result, "card": position.card, "owed": position.owed,
        "budget": position.budget, "random_piles": position.random_piles,
        "supply": to_list(position.supply.counts, kinds), "played": to_list(position.played.counts, kinds),
        "zombie_deck": to_list(position.zombie_deck.counts, LEVELS),
        "zombie_discards": to_list(position.zombie_discards.counts, LEVELS),
        "horde": to_list(position.horde, position.horde_size),
        "returned": to_list(position.returned, position.returned_count),
        "returned_by": to_list(position.returned_by, position.returned_count),
        "seats": [read_seat(&c, seat) for seat in range(rules.players)],
        "encounter": encounter, "attrition": attrition(&c), "costs": [rules.kinds[card].cost for card in range(kinds)],
    }


cdef int write_position(Context* c, dict fields) except -1:
    cdef Position* position = c.position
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
    for index in range(c.rules.players):
        seat, own = &position.seats[index], fields["seats"][index]
        fill_pile(&seat.hand, own["hand"])
        fill_pile(&seat.deck, own["deck"])
        fill_pile(&seat.discards, own["discards"])
        for card, count in enumerate(part_of_hand(own["shown"], MAX_KINDS)):
            for _ in range(count):
                mark_shown(seat, card)
        seat.threat_count = fill(seat.threats, MAX_THREATS, own["threats"])
        seat.is_zombie, seat.must_discard = own["is_zombie"], own["must_discard"]
        seat.hidden_zombies = own["hidden_zombies"]
        for viewer in range(SPECTATOR + 1):
            for card, count in enumerate(part_of_hand(own["glimpsed"][viewer], LEVELS)):
                glimpse(seat, viewer, card, count)
    return 0


def write(EatenSetup setup not None, dict fields not None):
    """The bytes of the position that `read` describes, for `from_bytes` to check."""
    cdef Position position
    cdef Context c = init_context(setup.rules, <Head*>&position, NULL)
    if setup.ids is None:
        raise TypeError("this setup was never compiled")
    write_position(&c, fields)
    return (<const char*>&position)[:sizeof(Position)]
