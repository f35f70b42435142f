"""The board game as the protocol sees it: a compiled mission, and the table of functions that play it."""

from zcore.batch.fixed_graph cimport fill_fixed
from zcore.board.compile.compiler cimport compile_mission
from zcore.board.compile.ids cimport number_actions
from zcore.board.compile.opening cimport opening_position
from zcore.board.encode.flat cimport observe
from zcore.board.encode.graph cimport write_graph
from zcore.board.encode.graph_fixed cimport write_fixed
from zcore.board.encode.graph_layout cimport fixed_graph_arrays, graph_arrays, graph_sizes
from zcore.board.model.codes cimport VERBS, Verb
from zcore.board.model.context cimport init_context
from zcore.board.model.mission cimport Action
from zcore.board.model.schema cimport describe_layout, lay_out
from zcore.board.read.invariants cimport broken_invariant, complete
from zcore.board.rules.answers cimport list_answers, odds_of, refusal_of, source_of_chance
from zcore.board.rules.engine cimport settle, step
from zcore.board.rules.scenario.goals cimport end_game, progress
from zcore.codes cimport Ending
from zcore.protocol cimport CHECKED, SEARCH_CHANCE, ActionId, Head, require
from zcore.sink cimport Sink


cdef int checked_step(const void* mission, Head* head, int action, Sink* sink, ActionId* out) noexcept nogil:
    cdef int count = step(mission, head, action, sink, out)
    cdef int mode = head.manual
    head.manual &= ~SEARCH_CHANCE  # which no stored position may have
    cdef const char* broken = broken_invariant(mission, head)
    head.manual = mode
    require(broken == NULL, broken)
    return count


cdef int legal(const void* mission, const Head* position, ActionId* out) noexcept nogil:
    cdef Context c
    init_context(&c, mission, position, NULL)
    return list_answers(&c, out)


cdef int refusal(const void* mission, const Head* position, int action) noexcept nogil:
    cdef Context c
    init_context(&c, mission, position, NULL)
    return refusal_of(&c, action)


cdef void odds(const void* mission, const Head* position, const ActionId* ids, int count, double* out) noexcept nogil:
    cdef Context c
    init_context(&c, mission, position, NULL)
    odds_of(&c, ids, count, out)


cdef void returns(const void* mission, const Head* position, double* out) noexcept nogil:
    cdef int player
    for player in range((<const CompiledMission*>mission).players):
        out[player] = position.ending == Ending.GOALS_MET


cdef double goal_progress(const void* mission, const Head* position) noexcept nogil:
    cdef Context c
    init_context(&c, mission, position, NULL)
    return 1 if position.ending == Ending.GOALS_MET else progress(&c)


# Nothing is hidden in this game but the future, since a card is picked only when it is drawn.
cdef void forget(const void* mission, Head* position, int player) noexcept nogil:
    pass


cdef void redeal(const void* mission, Head* position) noexcept nogil:
    pass


cdef class BoardSetup(Setup):
    def __init__(self, dict plan not None):
        if self.mission != NULL:
            raise TypeError("a setup is compiled only once")
        self.mission = <CompiledMission*>self.allocate(sizeof(CompiledMission))
        compile_mission(self, self.mission, plan)
        number_actions(self, self.mission, plan["verbs"])
        self.observation_parts, self.layout = lay_out(self.mission), describe_layout(self.mission)
        self.game.opening = opening_position(self, self.mission, plan)

        self.game.setup = self.mission
        self.game.size = self.mission.at.size
        self.game.players = self.mission.players
        self.game.search_chance = SEARCH_CHANCE
        self.game.num_actions = self.mission.first_id[<int>Verb.NO_VERB]
        self.game.num_ids = self.mission.first_id[VERBS]
        self.game.observation_size = self.mission.observed.size
        self.game.settle = settle
        self.game.step = checked_step if CHECKED else step
        self.game.legal = legal
        self.game.refusal = refusal
        self.game.odds = odds
        self.game.source_of_chance = source_of_chance
        self.game.returns = returns
        self.game.progress = goal_progress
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
        return graph_sizes(self.mission)

    def graph_arrays(self):
        return graph_arrays()

    def fixed_graph_arrays(self):
        return fixed_graph_arrays()

    def write_fixed_graph(self, dict sizes not None, list arrays not None):
        if list(sizes) != list(self.graph_sizes()):
            raise ValueError("the axes do not fit the setup")
        fill_fixed(write_fixed, self.mission, sizes, arrays)

    def give_up(self, State state not None, int player):
        cdef Context c
        context_of(&c, state)
        end_game(&c, Ending.GAVE_UP)

    def decode(self, int id):
        """The verb of an id, and the numbers of its action's two fields."""
        if not 0 <= id < self.game.num_ids:
            raise IndexError(id)
        cdef Action found = self.mission.actions[id]
        return found.verb, found.subject, found.second


cdef int context_of(Context* c, State state) except -1:
    state.check()
    init_context(c, (<BoardSetup?>state._setup).mission, state.position, NULL)
    return 0
