"""Playing many whole games, each of which depends only on a seed and its own number."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc

from zcore.batch.paired_chance cimport Sources, start_paired, step_paired
from zcore.codes cimport MAX_PLAYERS, Ending
from zcore.protocol cimport MAX_LEGAL, ActionId, Bot, Game, Head, bot_with, start
from zcore.search.network cimport layers_for
from zcore.sink cimport Sink
from zcore.state cimport State
from zcore.util.rng cimport Rng, below, stream

cpdef enum Policy:
    RANDOM
    HEURISTIC
    CALLER

# Why `advance` has returned.
cpdef enum Need:
    NOTHING  # every game is played
    YIELD  # it has run for a while, and the caller may want to stop
    ANSWER  # a seat of the caller's must act
    LABEL  # a game has ended in a way that has no label

cdef enum:
    STEPS_BETWEEN_SIGNAL_CHECKS = 200000
    POLICY_STREAM = 2  # the dice have stream 0 of a game's seed, and determinize has 1
    ENDINGS = 256

cdef struct Row:
    int64_t decisions
    size_t answers  # how many of them were kept: all or none
    uint32_t round
    int label
    int counted
    int progress  # in millionths, so that a sum is the same in any order
    uint8_t winners  # this and the next are sets of seats
    uint8_t champions

# Counts the events of one kind by one of their arguments.
cdef struct Tally:
    Sink sink
    int kind
    int argument
    int bins
    int in_this_game
    int64_t* counts


cdef void record(Sink* sink, const int* event, int length) noexcept nogil:
    cdef Tally* tally = <Tally*>sink
    if event[0] == tally.kind and tally.argument < length and 0 <= event[tally.argument] < tally.bins:
        tally.counts[event[tally.argument]] += 1
        tally.in_this_game += 1


cpdef uint64_t game_seed(uint64_t seed, uint64_t index) noexcept nogil:
    """No two games of a series share one, and at 48 bits it survives a browser and a spreadsheet."""
    return (stream(seed, 0) + index) & 0xFFFFFFFFFFFFULL


@cython.final
cdef class Series:
    """The games from number `first` on, played in turn by one thread.

    `policies` and `networks` have one for each seat. `tally` names the events to count: (kind, argument's index, its
    bound). The answers of the first `keep` games are kept; with `losses_only`, of the first that were lost.
    With `paired`, chance is that of paired_chance.pxd.
    """

    cdef State current
    cdef uint64_t seed, first
    cdef Py_ssize_t games, finished, keep
    cdef Sources sources
    cdef bint losses_only, paired, playing, busy, out_of_memory
    cdef uint8_t policies[MAX_PLAYERS]
    cdef Bot bots[MAX_PLAYERS]
    cdef tuple networks
    cdef int labels[ENDINGS]  # 0 where the caller must be asked
    cdef Tally tally
    cdef Sink* sink
    cdef Rng rng  # the policies' own, so that the game's dice are those of its seed alone
    cdef Row* results
    cdef ActionId legal[MAX_LEGAL]
    cdef int count
    cdef ActionId* log  # the kept games' answers, end to end
    cdef size_t used, room

    def __cinit__(self, State state not None, uint64_t seed, uint64_t first, Py_ssize_t games, policies, tally=None,
                  Py_ssize_t keep=0, bint losses_only=True, bint paired=False, tuple networks=None):
        self.current, self.paired = state.clone(), paired
        self.networks = networks or (None,) * len(policies)
        if games < 0 or len(policies) != self.current.game.players:
            raise ValueError("a series needs a count of games, and a policy for each seat")
        self.seed, self.first, self.games, self.keep, self.losses_only = seed, first, games, keep, losses_only
        for seat in range(self.current.game.players):
            self.policies[seat] = policies[seat]
            if self.policies[seat] == Policy.HEURISTIC:
                state._setup.need_bot()
                self.bots[seat] = bot_with(state.game, layers_for(&state.game.bot, self.networks[seat]))
        if tally is not None:
            self.tally.kind, self.tally.argument, self.tally.bins = tally
            if self.tally.argument < 1 or self.tally.bins < 0:
                raise ValueError("events are counted by one of their arguments")
            self.tally.sink.record = record
            self.sink = &self.tally.sink
        self.tally.counts = <int64_t*>calloc(<size_t>self.tally.bins + 1, sizeof(int64_t))
        self.results = <Row*>calloc(<size_t>games + 1, sizeof(Row))
        if self.tally.counts == NULL or self.results == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.tally.counts)
        free(self.results)
        free(self.log)

    cdef int check(self) except -1:
        if self.busy:
            raise RuntimeError("another thread is playing this series")
        if self.out_of_memory:
            raise MemoryError
        return 0

    cdef void log_answer(self, int action) noexcept nogil:
        cdef ActionId* grown
        if self.used == self.room:
            grown = <ActionId*>realloc(self.log, (2 * self.room + 1024) * sizeof(ActionId))
            if grown == NULL:
                self.out_of_memory = True
                return
            self.log, self.room = grown, 2 * self.room + 1024
        self.log[self.used] = action
        self.used += 1
        self.results[self.finished].answers += 1

    cdef inline void step(self, int action) noexcept nogil:
        if self.keep > 0:
            self.log_answer(action)
        self.results[self.finished].decisions += 1
        cdef const Game* game = self.current.game
        if self.paired:
            self.count = step_paired(game, self.current.position, action, &self.sources, self.sink, self.legal)
        else:
            self.count = game.step(game.setup, self.current.position, action, self.sink, self.legal)

    cdef void finish(self, int label) noexcept nogil:
        cdef const Game* game = self.current.game
        cdef const Head* position = self.current.position
        cdef Row* row = &self.results[self.finished]
        cdef double returns[MAX_PLAYERS]
        cdef int seat
        game.returns(game.setup, position, returns)
        for seat in range(game.players):
            row.winners |= (returns[seat] > 0) << seat
            row.champions |= (returns[seat] == 1) << seat
        row.round, row.label, row.counted = position.round, label, self.tally.in_this_game
        row.progress = <int>(game.progress(game.setup, position) * 1e6 + 0.5)
        if self.losses_only and (row.winners or position.ending == Ending.MAX_ROUNDS):
            self.used -= row.answers
            row.answers = 0
        elif self.keep > 0:
            self.keep -= 1
        self.finished += 1
        self.playing = False

    cdef Need run(self) noexcept nogil:
        cdef const Game* game = self.current.game
        cdef Head* position = self.current.position
        cdef const Bot* bot
        cdef uint64_t seed
        for _ in range(STEPS_BETWEEN_SIGNAL_CHECKS):
            if not self.playing:
                if self.finished == self.games:
                    return NOTHING
                seed = game_seed(self.seed, self.first + self.finished)
                self.playing, self.rng, self.tally.in_this_game = True, stream(seed, POLICY_STREAM), 0
                if self.paired:
                    self.count = start_paired(game, position, stream(seed, 0), &self.sources, self.sink, self.legal)
                else:
                    self.count = start(game, position, stream(seed, 0), False, self.sink, self.legal)
            elif self.count == 0:
                if self.labels[position.ending] == 0:
                    return LABEL
                self.finish(self.labels[position.ending])
            elif self.policies[position.to_act] == RANDOM:
                self.step(self.legal[below(&self.rng, self.count)])
            elif self.policies[position.to_act] == HEURISTIC:
                bot = &self.bots[position.to_act]
                self.step(bot.advise(bot, position, self.legal, self.count, &self.rng))
            else:
                return ANSWER
        return YIELD

    def advance(self):
        """Plays on without the GIL, and returns the Need that stopped it."""
        cdef Need need
        self.check()
        self.busy = True
        with nogil:
            need = self.run()
        self.busy = False
        self.check()
        return <int>need

    @property
    def index(self):
        """The number of the game being played."""
        return self.first + self.finished

    def state(self):
        """A copy of that game's position."""
        self.check()
        return self.current.clone()

    def answer(self, action):
        """Replies to ANSWER. An illegal action raises, and changes nothing."""
        self.check()
        if not self.playing:
            raise RuntimeError("no answer is due")
        self.step(self.current.checked_id(action))

    def label(self, int label, bint for_all):
        """Replies to LABEL with any label but 0. With `for_all`, later games with this ending get it too."""
        self.check()
        if not self.playing or self.count:
            raise RuntimeError("no label is due")
        if for_all:
            self.labels[self.current.position.ending] = label
        self.finish(label)

    def rows(self):
        """For each finished game: (label, round, winners, champions, decisions, events counted, progress)."""
        cdef Row row
        self.check()
        rows = []
        for row in self.results[:self.finished]:
            rows.append((row.label, row.round, row.winners, row.champions, row.decisions, row.counted, row.progress))
        return rows

    def counts(self):
        """The events counted, by the argument's value."""
        self.check()
        return [self.tally.counts[value] for value in range(self.tally.bins)]

    def answers(self, Py_ssize_t game):
        """The kept answers of one finished game, counted from the first."""
        cdef size_t at = 0
        cdef Py_ssize_t earlier
        cdef size_t i
        self.check()
        if not 0 <= game < self.finished:
            raise IndexError(game)
        for earlier in range(game):
            at += self.results[earlier].answers
        return [self.log[at + i] for i in range(self.results[game].answers)]
