"""The card game as the protocol sees it: its cards and options as tables, and the functions that play it."""

from itertools import product

from libc.string cimport memcpy

from zcore.batch.fixed_graph cimport fill_fixed
from zcore.codes cimport GAME_OVER, Ending
from zcore.eaten.codes cimport LEVELS, MAX_KINDS, MAX_SEATS, VERBS, LossSource, Mode, Value, Verb
from zcore.eaten.engine cimport progress, returns, settle, step
from zcore.eaten.fields cimport Position
from zcore.eaten.graph cimport fixed_graph_arrays, graph_arrays, graph_sizes, write_fixed, write_graph
from zcore.eaten.invariants cimport broken_invariant, check_table, complete, count_cards
from zcore.eaten.legal cimport list_answers, odds, refusal, source_of_chance
from zcore.eaten.observation cimport observe
from zcore.eaten.position cimport Action, CompiledRules, Context, Kind, init_context, put
from zcore.eaten.schema cimport describe_layout, lay_out
from zcore.eaten.secrets cimport forget, redeal
from zcore.protocol cimport CHECKED, ActionId, Head, require
from zcore.sink cimport Sink
from zcore.state cimport Setup, State
from zcore.util.arrays cimport checked_length
from zcore.util.bits cimport bit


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
        self.observation_parts, self.layout = lay_out(self.rules), describe_layout(self.rules)
        self.place_cards(plan)

        self.game.setup = self.rules
        self.game.size = sizeof(Position)
        self.game.players = self.rules.players
        self.game.has_secrets = True
        self.game.num_actions = self.rules.first_id[<int>Verb.NO_VERB]
        self.game.num_ids = self.rules.first_id[VERBS]
        self.game.observation_size = self.rules.observed.size
        self.game.settle = settle
        self.game.step = checked_step if CHECKED else step
        self.game.legal = list_answers
        self.game.refusal = refusal
        self.game.odds = odds
        self.game.source_of_chance = source_of_chance
        self.game.returns = returns
        self.game.progress = progress
        self.game.forget = forget
        self.game.redeal = redeal
        self.game.observe = observe
        self.game.write_graph = write_graph
        self.game.broken_invariant = broken_invariant
        self.game.complete = complete
        self.cache_ids()

    def graph_sizes(self):
        if self.ids is None:
            raise TypeError("this setup was never compiled")
        return graph_sizes(self.rules)

    def graph_arrays(self):
        return graph_arrays()

    def fixed_graph_arrays(self):
        return fixed_graph_arrays()

    def write_fixed_graph(self, dict sizes not None, list arrays not None):
        if list(sizes) != list(self.graph_sizes()):
            raise ValueError("the axes do not fit the setup")
        fill_fixed(write_fixed, self.rules, sizes, arrays)

    def give_up(self, State state not None, int player):
        state.check()
        if state._setup is not self or not 0 <= player < self.rules.players:
            raise ValueError("the state or the player is not of this setup")
        (<Position*>state.position).adder = player
        state.position.ending, state.position.prompt, state.position.to_act = Ending.GAVE_UP, 0, GAME_OVER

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
            block = bytes(plan["position"]())
            memcpy(position, <const char*>block, checked_length(block, sizeof(Position)))
        else:
            position.head.round = 1
            position.owed = plan["random_piles"]
            for card in range(LEVELS):
                put(&position.zombie_deck, card, rules.kinds[card].copies + rules.players - 2)
            for seat in range(rules.players):
                for card, count in enumerate(plan["starting_deck"]):
                    put(&position.seats[seat].deck, card, count)
            for card in plan["piles"]:
                put(&position.supply, card, rules.kinds[card].copies)
            for card in plan["pile_choices"]:
                rules.pile_choices |= bit(card)
        found = complete(rules, &position.head)
        if found == NULL:
            count_cards(&c, rules.box)
            found = check_table(&c)
        if found != NULL:
            raise ValueError(found.decode("ascii"))
        return 0
