"""Self-play for bench/train.py. It plays a game, and then tries other actions at some of its decisions.

Each such trial meets the same luck as the game itself, so the difference in their values is mostly the action's doing.
"""

cimport cython
from libc.stdint cimport int16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from zcore.board.bot.appraisal cimport Outlook, discounted, outlook_of
from zcore.board.bot.data cimport HeuristicData, is_impatient
from zcore.board.bot.network cimport ACTION_INPUTS, SITUATION_INPUTS, VALUE_INPUTS
from zcore.board.bot.policy cimport Inputs, advise, rate_actions
from zcore.board.model.codes cimport Prompt
from zcore.board.model.context cimport Context, init_context
from zcore.board.setup cimport BoardSetup
from zcore.protocol cimport MAX_LEGAL, SEARCH_CHANCE, ActionId, Game, Head, best_rated, key_of, start
from zcore.util.exponential cimport exponential
from zcore.util.rng cimport Rng, next_bits, stream

cdef enum:
    MAX_ROUNDS = 64
    MAX_DECISIONS = 16384
    HORIZON = 3  # rounds

cdef const double TEMPERATURE = 1.5  # of the ratings, in the choice of what to try

# A trial's row has the situation's inputs, those of the action played and of the one tried, each with its verb, and
# the value network's as the next round begins after each. Those last are equal if either game is over by then.
cdef enum:
    PROSPECTS_AT = SITUATION_INPUTS + 2 * (ACTION_INPUTS + 1)
    TRIAL_COLUMNS = PROSPECTS_AT + 2 * VALUE_INPUTS

COLUMNS = {"trial": TRIAL_COLUMNS, "figures": 1 + HORIZON}

# Both are indices among the legal actions. `tried` is -1 for none.
cdef struct Decision:
    int16_t played
    int16_t tried

# The game as a round began, or as it ended.
cdef struct Milestone:
    uint64_t key
    uint32_t round
    Outlook outlook
    int16_t inputs[VALUE_INPUTS]


cdef inline double score_from(uint32_t now, const Milestone* milestone) noexcept nogil:
    return discounted(milestone.outlook.score, milestone.round - now)


cdef inline double uniform(Rng* rng) noexcept nogil:
    return (next_bits(rng) >> 11) / <double>(1ULL << 53)


cdef int draw_rival(float* ratings, int count, int best, double eagerness, Rng* rng) noexcept nogil:
    """Another action than the best, or -1. The nearer its rating is to the best, the likelier it is."""
    cdef float highest = ratings[best]
    cdef double total = 0
    cdef int i
    for i in range(count):
        ratings[i] = exponential((ratings[i] - highest) / TEMPERATURE) * (i != best)
        total += ratings[i]
    if uniform(rng) >= eagerness * min(total, 1):
        return -1
    total *= uniform(rng)
    for i in range(count):
        total -= ratings[i]
        if total < 0:
            return i
    return -1


@cython.final
cdef class SelfPlay:
    """One game of a setup, which `play` fills and `try_rivals` goes through again."""

    cdef BoardSetup setup
    cdef const Game* game
    cdef uint64_t seed
    cdef bytearray memory
    cdef Head* position
    cdef Head* branch
    cdef int16_t* described
    cdef uint32_t rounds
    cdef int decision_count
    cdef Decision decisions[MAX_DECISIONS]
    cdef Milestone milestones[MAX_ROUNDS + 2 + HORIZON]  # by round; those after the last round hold the ending

    def __cinit__(self, BoardSetup setup not None, uint64_t seed):
        if setup.ids is None or not 0 < setup.mission.switches.max_rounds <= MAX_ROUNDS:
            raise ValueError(f"self-play needs a compiled setup of at most {<int>MAX_ROUNDS} rounds")
        setup.need_bot()
        self.setup, self.game, self.seed = setup, &setup.game, seed
        self.memory = bytearray(2 * self.game.size + self.game.num_actions * ACTION_INPUTS * sizeof(int16_t))
        self.position = <Head*><char*>self.memory
        self.branch = <Head*>(<char*>self.position + self.game.size)
        self.described = <int16_t*>(<char*>self.branch + self.game.size)

    cdef int begin(self, ActionId* legal) noexcept nogil:
        return start(self.game, self.position, stream(self.seed, 0), SEARCH_CHANCE, NULL, legal)

    cdef void measure(self, Head* position, Milestone* milestone) noexcept nogil:
        cdef Context c
        init_context(&c, self.game.bot.data, position, NULL)
        milestone.key, milestone.round = key_of(self.game, position), position.round
        milestone.outlook = outlook_of(&c, milestone.inputs)

    def play(self, double eagerness, int16_t[:, ::1] prospects not None):
        """Writes the value network's inputs as each round begins. Returns their count, the score and the last round."""
        cdef ActionId legal[MAX_LEGAL]
        cdef float ratings[MAX_LEGAL]
        cdef Rng rng = stream(self.seed, 1)
        cdef uint32_t rounds = 0
        cdef double win = 0, doubt
        cdef Decision* decision
        cdef Rng ties
        cdef int count, i
        cdef Context c
        if prospects.shape[0] < MAX_ROUNDS or prospects.shape[1] != VALUE_INPUTS:
            raise ValueError("the log has the wrong shape")
        init_context(&c, self.game.bot.data, self.position, NULL)
        with nogil:
            count, self.decision_count = self.begin(legal), 0
            while count and self.decision_count < MAX_DECISIONS:
                while rounds < self.position.round:
                    rounds += 1
                    self.measure(self.position, &self.milestones[rounds])
                    memcpy(&prospects[rounds - 1, 0], self.milestones[rounds].inputs, VALUE_INPUTS * sizeof(int16_t))
                    win = self.milestones[rounds].outlook.win
                rate_actions(&c, legal, count, ratings, NULL)
                decision, ties = &self.decisions[self.decision_count], 0
                decision.played = best_rated(ratings, count, &ties)
                # Least is learned where the game is decided, and from the order of play.
                doubt = (0.1 + 3.6 * win * (1 - win)) * (0.3 if self.position.prompt == Prompt.ASK_ACTIVATE else 1)
                doubt *= not is_impatient(&c)
                decision.tried = draw_rival(ratings, count, decision.played, eagerness * doubt, &rng)
                self.decision_count += 1
                count = self.game.step(self.game.setup, self.position, legal[decision.played], NULL, legal)
            for i in range(HORIZON):
                self.measure(self.position, &self.milestones[rounds + 1 + i])
        self.rounds = rounds
        return rounds, self.milestones[rounds + 1].outlook.score, self.position.round

    cdef void try_action(self, int action, float* gains, int16_t* prospects) noexcept nogil:
        """Writes what it gains over the action played, as judged after one round, after two, and so on."""
        cdef ActionId legal[MAX_LEGAL]
        cdef uint32_t now = self.position.round
        cdef const Milestone* played
        cdef const Milestone* other
        cdef Milestone tried
        cdef bint rejoined = False
        cdef Rng ties
        cdef int ahead
        memcpy(self.branch, self.position, self.game.size)
        cdef int count = self.game.step(self.game.setup, self.branch, action, NULL, legal)
        for ahead in range(HORIZON):
            played = &self.milestones[now + ahead + 1]
            while count and self.branch.round <= now + ahead and not rejoined:
                ties = 0
                action = advise(self.game.bot.data, self.branch, legal, count, &ties)
                count = self.game.step(self.game.setup, self.branch, action, NULL, legal)
            rejoined = rejoined or key_of(self.game, self.branch) == played.key
            if rejoined:
                tried = played[0]
            else:
                self.measure(self.branch, &tried)
            if ahead == 0:
                memcpy(prospects, played.inputs, sizeof(tried.inputs))
                other = &tried if count and now < self.rounds else played
                memcpy(prospects + VALUE_INPUTS, other.inputs, sizeof(tried.inputs))
            gains[ahead] = score_from(now, &tried) - score_from(now, played)

    cdef int16_t* log_action(self, const ActionId* legal, int index, int16_t* out) noexcept nogil:
        memcpy(out, self.described + index * ACTION_INPUTS, ACTION_INPUTS * sizeof(int16_t))
        out[ACTION_INPUTS] = (<const HeuristicData*>self.game.bot.data).verb_rows[
            self.setup.mission.actions[legal[index]].verb
        ]
        return out + ACTION_INPUTS + 1

    def try_rivals(self, int16_t[:, ::1] trials not None, float[:, ::1] figures not None):
        """Writes a row of each log for each trial, and returns their count.

        The figures are by how much the action tried was rated higher than the one played, and then its gains.
        """
        cdef ActionId legal[MAX_LEGAL]
        cdef float ratings[MAX_LEGAL]
        cdef Inputs inputs = Inputs(NULL, self.described)
        cdef Py_ssize_t row = 0
        cdef Decision decision
        cdef int16_t* out
        cdef int count, i
        cdef Context c
        if trials.shape[0] != figures.shape[0] or trials.shape[1] != TRIAL_COLUMNS or figures.shape[1] != 1 + HORIZON:
            raise ValueError("the logs have the wrong shapes")
        init_context(&c, self.game.bot.data, self.position, NULL)
        with nogil:
            count = self.begin(legal)
            for i in range(self.decision_count):
                decision = self.decisions[i]
                if decision.tried >= 0 and row < trials.shape[0]:
                    inputs.situation = &trials[row, 0]
                    rate_actions(&c, legal, count, ratings, &inputs)
                    out = inputs.situation + SITUATION_INPUTS
                    out = self.log_action(legal, decision.played, out)
                    self.log_action(legal, decision.tried, out)
                    figures[row, 0] = ratings[decision.tried] - ratings[decision.played]
                    self.try_action(legal[decision.tried], &figures[row, 1], &trials[row, PROSPECTS_AT])
                    row += 1
                count = self.game.step(self.game.setup, self.position, legal[decision.played], NULL, legal)
        return row
