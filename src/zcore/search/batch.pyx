"""Many games of one setup, played a step at a time into arrays. :class:`zombicide.envs.Batch` is the public face."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from cpython.pythread cimport (
    WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock, PyThread_release_lock,
    PyThread_type_lock,
)
from libc.stdint cimport int8_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from zcore.codes cimport CHANCE, GAME_OVER, MAX_PLAYERS, Ending
from zcore.game cimport BLANK, BUSY, READY, Readiness, Setup, State
from zcore.protocol cimport MAX_LEGAL, ActionId, Game, Head, start
from zcore.rng cimport Rng, below, stream

# What a slot is told to do, when it is not to play an id.
cdef enum:
    WAIT = -1
    RESTART = -2
    CONCLUDE = -3  # report an episode that ended before its first decision

cdef enum:
    KEPT_ANSWERS = 44  # nearly every prompt has fewer, and a slot then fills two cache lines

# One place in the batch, where episode follows episode.
cdef struct Slot:
    uint64_t seed
    uint64_t episode
    Rng picks  # for random actions, which must not disturb the dice
    double progress  # kept only while it is rewarded
    int order  # an id, or one of the above
    uint16_t count  # of the legal answers; 0 once the episode is over
    uint8_t seat  # the player to act, or the last who did
    uint8_t concluded  # the ending has been reported and paid for
    ActionId legal[KEPT_ANSWERS]  # whole only if they fit

cdef struct Rewards:
    double win
    double loss
    double progress
    double step

# One row a game in each.
cdef struct Arrays:
    uint8_t* observations
    uint8_t* masks
    float* rewards
    uint8_t* terminated
    uint8_t* truncated
    int8_t* to_act
    uint8_t* final_observations

cdef struct Games:
    const Game* game
    Slot* slots
    uint8_t* positions
    Py_ssize_t size
    bint autoreset
    Rewards rewards


cdef inline Head* position_at(const Games* games, Py_ssize_t i) noexcept nogil:
    return <Head*>(games.positions + i * games.game.size)


cdef inline uint64_t episode_seed(const Slot* slot) noexcept nogil:
    return stream(slot.seed, slot.episode) if slot.episode else slot.seed


cdef inline void note_prompt(Slot* slot, const Head* position, const ActionId* legal, int count) noexcept nogil:
    slot.count = count
    memcpy(slot.legal, legal, sizeof(slot.legal))  # a fixed size is quicker than the exact one
    if count:
        slot.seat = position.to_act


cdef inline const ActionId* answers(const Games* games, Py_ssize_t i, ActionId* scratch) noexcept nogil:
    if games.slots[i].count <= KEPT_ANSWERS:
        return games.slots[i].legal
    games.game.legal(games.game.setup, position_at(games, i), scratch)
    return scratch


cdef inline bint is_legal(const Games* games, Py_ssize_t i, int64_t action) noexcept nogil:
    cdef const Slot* slot = &games.slots[i]
    cdef uint16_t found = 0
    cdef uint16_t k
    if not 0 <= action < games.game.num_actions:
        return False
    if slot.count > KEPT_ANSWERS:
        return not games.game.refusal(games.game.setup, position_at(games, i), <int>action)
    for k in range(KEPT_ANSWERS):  # with no early exit, this becomes a few vector instructions
        found |= (slot.legal[k] == <ActionId>action) & (k < slot.count)
    return found


cdef void begin_episode(const Games* games, Py_ssize_t i, ActionId* legal) noexcept nogil:
    cdef const Game* game = games.game
    cdef Slot* slot = &games.slots[i]
    cdef Head* position = position_at(games, i)
    cdef uint64_t seed = episode_seed(slot)
    slot.picks, slot.seat, slot.concluded = stream(seed, 2), 0, False
    note_prompt(slot, position, legal, start(game, position, stream(seed, 0), False, NULL, legal))
    if games.rewards.progress != 0:
        slot.progress = game.progress(game.setup, position)


cdef inline void pay(const Games* games, Slot* slot, const Head* position, float* rewards) noexcept nogil:
    cdef const Game* game = games.game
    cdef double returns[MAX_PLAYERS]
    cdef double shared = games.rewards.step
    cdef double before = slot.progress
    cdef int player
    if games.rewards.progress != 0:
        slot.progress = game.progress(game.setup, position)
        shared += games.rewards.progress * (slot.progress - before)
    if slot.count or position.ending == Ending.MAX_ROUNDS:
        for player in range(game.players):
            rewards[player] = <float>shared
        return
    game.returns(game.setup, position, returns)
    for player in range(game.players):
        rewards[player] = <float>(
            shared + (games.rewards.win * returns[player] if returns[player] > 0 else games.rewards.loss)
        )


cdef inline void advance(const Games* games, Py_ssize_t i, const Arrays* out, ActionId* legal) noexcept nogil:
    """Carries out one slot's order, and fills in its rows."""
    cdef const Game* game = games.game
    cdef Slot* slot = &games.slots[i]
    cdef Head* position = position_at(games, i)
    cdef Py_ssize_t row = i * game.observation_size
    cdef uint8_t* mask = out.masks + i * game.num_actions
    cdef const ActionId* listed
    cdef int k

    if slot.order >= 0:
        note_prompt(slot, position, legal, game.step(game.setup, position, slot.order, NULL, legal))
    elif slot.order == RESTART:
        slot.episode += 1
        begin_episode(games, i, legal)
    if slot.order >= 0 or slot.order == CONCLUDE:
        pay(games, slot, position, out.rewards + i * game.players)
        slot.concluded = slot.count == 0
    else:
        memset(out.rewards + i * game.players, 0, game.players * sizeof(float))

    out.truncated[i] = slot.concluded and position.ending == Ending.MAX_ROUNDS
    out.terminated[i] = slot.concluded and position.ending != Ending.MAX_ROUNDS
    if slot.concluded:
        game.observe(game.setup, position, slot.seat, out.final_observations + row)
        if games.autoreset:
            slot.episode += 1
            begin_episode(games, i, legal)

    out.to_act[i] = slot.seat if slot.count else -1
    memset(mask, 0, game.num_actions)
    game.observe(game.setup, position, slot.seat, out.observations + row)
    listed = answers(games, i, legal)
    for k in range(slot.count):
        mask[listed[k]] = 1


cdef void advance_range(const Games* games, Py_ssize_t first, Py_ssize_t stop, const Arrays* out) noexcept nogil:
    cdef ActionId legal[MAX_LEGAL]
    cdef Py_ssize_t i
    memset(legal, 0, KEPT_ANSWERS * sizeof(ActionId))
    for i in range(first, stop):
        advance(games, i, out, legal)


@cython.final
@cython.no_gc
cdef class Batch:
    """Every method checks all its arguments before it changes anything."""

    cdef Games games
    cdef Setup setup
    cdef Readiness readiness

    def __init__(self, Setup setup not None, const uint64_t[::1] seeds not None, bint autoreset, Rewards rewards):
        cdef ActionId legal[MAX_LEGAL]
        cdef Py_ssize_t size = seeds.shape[0]
        cdef Py_ssize_t i
        if self.setup is not None or setup.ids is None or size == 0:
            raise TypeError("a Batch is made once, from a compiled setup and at least one seed")
        self.setup = setup
        self.games = Games(&setup.game, NULL, NULL, size, autoreset, rewards)
        self.games.slots = <Slot*>PyMem_Calloc(size, sizeof(Slot))
        self.games.positions = <uint8_t*>PyMem_Calloc(size, setup.game.size)
        if self.games.slots == NULL or self.games.positions == NULL:
            raise MemoryError
        with nogil:
            for i in range(size):
                self.games.slots[i].seed = seeds[i]
                begin_episode(&self.games, i, legal)
        self.readiness = READY

    def __dealloc__(self):
        PyMem_Free(self.games.slots)
        PyMem_Free(self.games.positions)

    cdef int check(self) except -1:
        if self.readiness == BLANK:
            raise TypeError("this Batch holds no games")
        if self.readiness == BUSY:
            raise RuntimeError("another thread is using this Batch; give each thread its own")
        return 0

    cdef int check_rows(self, Py_ssize_t rows) except -1:
        self.check()
        if rows != self.games.size:
            raise ValueError("an array does not fit the batch")
        return 0

    cdef Slot* slot(self, Py_ssize_t i) except NULL:
        self.check()
        if not 0 <= i < self.games.size:
            raise IndexError(i)
        return &self.games.slots[i]

    def step(self, const int64_t[::1] actions not None, const uint8_t[::1] where not None, out, int ranges, submit):
        """Plays an id in each game of `where`. Returns -1, or the first game whose id is illegal if none was played."""
        cdef Sweep sweep = new_sweep(self, out, ranges)
        cdef Slot* slot
        cdef int64_t action
        cdef Py_ssize_t i
        self.check_rows(actions.shape[0])
        self.check_rows(where.shape[0])
        for i in range(self.games.size):
            # The id is read once, so that what is played is what was checked, whatever other threads write.
            slot, action = &self.games.slots[i], actions[i]
            if slot.concluded or not where[i]:
                slot.order = WAIT
            elif slot.count == 0:
                slot.order = CONCLUDE
            elif is_legal(&self.games, i, action):
                slot.order = <int>action
            else:
                return i
        sweep.run(submit)
        return -1

    def reset(self, const uint64_t[::1] seeds, const uint8_t[::1] where not None, out, int ranges, submit):
        """Starts the next episode of each game of `where`, or with seeds its first."""
        cdef Sweep sweep = new_sweep(self, out, ranges)
        cdef Slot* slot
        cdef Py_ssize_t i
        self.check_rows(where.shape[0])
        if seeds is not None:
            self.check_rows(seeds.shape[0])
        for i in range(self.games.size):
            slot = &self.games.slots[i]
            slot.order = RESTART if where[i] else WAIT
            if slot.order == RESTART and seeds is not None:
                slot.seed, slot.episode = seeds[i], <uint64_t>-1
        sweep.run(submit)

    def pick(self, int64_t[::1] actions not None):
        """Writes a random legal id for each game, and 0 for one that is over."""
        cdef ActionId scratch[MAX_LEGAL]
        cdef Slot* slot
        cdef Py_ssize_t i
        self.check_rows(actions.shape[0])
        for i in range(self.games.size):
            slot = &self.games.slots[i]
            actions[i] = answers(&self.games, i, scratch)[below(&slot.picks, slot.count)] if slot.count else 0

    def episode_seed(self, Py_ssize_t i):
        return episode_seed(self.slot(i))

    def position(self, Py_ssize_t i):
        self.slot(i)
        return (<const char*>position_at(&self.games, i))[:self.games.game.size]

    def dump(self):
        """Each game's position, and the rest of what `restore` takes."""
        cdef const Slot* slot
        dumped = []
        for i in range(self.games.size):
            slot = self.slot(i)
            dumped.append((self.position(i), slot.seed, slot.episode, slot.picks, slot.seat, slot.concluded))
        return dumped

    def restore(self, Py_ssize_t i, State state not None, uint64_t seed, uint64_t episode, Rng picks, uint8_t seat,
                bint concluded):
        cdef ActionId legal[MAX_LEGAL]
        cdef Slot* slot = self.slot(i)
        cdef const Game* game = self.games.game
        cdef Head* position = position_at(&self.games, i)
        state.check()
        if state.game != game or state.position.manual or state.position.to_act == CHANCE or seat >= game.players:
            raise ValueError("the game does not belong in this batch")
        memcpy(position, state.position, game.size)
        slot.seed, slot.episode, slot.picks, slot.seat = seed, episode, picks, seat
        slot.concluded = concluded and position.to_act == GAME_OVER
        slot.progress = game.progress(game.setup, position)
        note_prompt(slot, position, legal, game.legal(game.setup, position, legal))


@cython.final
@cython.internal
@cython.no_gc
cdef class Sweep:
    """One pass over a batch, cut into ranges. Any thread may take the next; the GIL guards the counts."""

    cdef Batch batch
    cdef Arrays arrays
    cdef tuple views  # keep the arrays' memory in place
    cdef int ranges, taken, finished
    cdef PyThread_type_lock unfinished

    def __dealloc__(self):
        if self.unfinished != NULL:
            PyThread_free_lock(self.unfinished)

    def work(self):
        cdef const Games* games
        cdef int64_t part
        while self.taken < self.ranges:
            games, part = &self.batch.games, self.taken
            self.taken += 1
            with nogil:
                advance_range(
                    games, games.size * part // self.ranges, games.size * (part + 1) // self.ranges, &self.arrays
                )
            self.finished += 1
            if self.finished == self.ranges:
                PyThread_release_lock(self.unfinished)

    cdef int run(self, submit) except -1:
        """`submit` gets other threads to call `work`. Whatever they do, and even on Ctrl-C, the pass is completed."""
        self.batch.readiness = BUSY
        PyThread_acquire_lock(self.unfinished, WAIT_LOCK)
        try:
            if self.ranges > 1:
                submit(self.work)
        finally:
            self.work()
            if self.finished < self.ranges:
                with nogil:
                    PyThread_acquire_lock(self.unfinished, WAIT_LOCK)
                PyThread_release_lock(self.unfinished)
            self.batch.readiness = READY
        return 0


cdef Sweep new_sweep(Batch batch, out, int ranges):
    cdef Sweep sweep = Sweep.__new__(Sweep)
    cdef uint8_t[:, ::1] observations, masks, finals
    cdef float[:, ::1] rewards
    cdef uint8_t[::1] terminated, truncated
    cdef int8_t[::1] to_act
    cdef const Game* game = batch.games.game
    observations, masks, rewards, terminated, truncated, to_act, finals = out
    sweep.views = (observations, masks, rewards, terminated, truncated, to_act, finals)
    for view in sweep.views:
        batch.check_rows(len(view))
    if not (
        observations.shape[1] == finals.shape[1] == game.observation_size
        and masks.shape[1] == game.num_actions
        and rewards.shape[1] == game.players
    ):
        raise ValueError("an array does not fit the batch")
    sweep.arrays = Arrays(
        &observations[0, 0], &masks[0, 0], &rewards[0, 0], &terminated[0], &truncated[0], &to_act[0], &finals[0, 0]
    )
    sweep.batch, sweep.ranges = batch, max(ranges, 1)
    sweep.unfinished = PyThread_allocate_lock()
    if sweep.unfinished == NULL:
        raise MemoryError
    return sweep


def spread_seed(uint64_t seed, uint64_t[::1] seeds not None):
    """Fills in a seed for each game. Neighboring seeds share no games."""
    cdef Py_ssize_t i
    for i in range(seeds.shape[0]):
        seeds[i] = stream(seed, i)
