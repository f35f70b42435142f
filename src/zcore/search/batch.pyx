"""Many games of one setup, played a step at a time into arrays. :class:`zombicide.envs.Batch` is the public face."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from cpython.pythread cimport (
    WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock, PyThread_release_lock,
    PyThread_type_lock,
)
from libc.stdint cimport int8_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from zcore.game cimport BLANK, BUSY, READY, Condition, Setup, State
from zcore.protocol cimport CHANCE, GAME_OVER, MAX_LEGAL, MAX_PLAYERS, TRUNCATED, ActionId, Game, Head, start
from zcore.rng cimport Rng, below, stream

# What a lane is told to do, when it is not to play an id.
cdef enum:
    WAIT = -1
    RESTART = -2
    CONCLUDE = -3  # report an episode that ended before its first decision

cdef enum:
    KEPT_ANSWERS = 44  # nearly every prompt has fewer, and a lane then fills two cache lines

# One place in the batch, where episode follows episode.
cdef struct Lane:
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
    Lane* lanes
    uint8_t* positions
    Py_ssize_t size
    bint autoreset
    Rewards rewards


cdef inline Head* position_at(const Games* games, Py_ssize_t i) noexcept nogil:
    return <Head*>(games.positions + i * games.game.size)


cdef inline uint64_t episode_seed(const Lane* lane) noexcept nogil:
    return stream(lane.seed, lane.episode) if lane.episode else lane.seed


cdef inline void note_prompt(Lane* lane, const Head* position, const ActionId* legal, int count) noexcept nogil:
    lane.count = count
    memcpy(lane.legal, legal, sizeof(lane.legal))  # a fixed size is quicker than the exact one
    if count:
        lane.seat = position.to_act


cdef inline const ActionId* answers(const Games* games, Py_ssize_t i, ActionId* scratch) noexcept nogil:
    if games.lanes[i].count <= KEPT_ANSWERS:
        return games.lanes[i].legal
    games.game.legal(games.game.setup, position_at(games, i), scratch)
    return scratch


cdef inline bint is_legal(const Games* games, Py_ssize_t i, int64_t action) noexcept nogil:
    cdef const Lane* lane = &games.lanes[i]
    cdef uint16_t found = 0
    cdef uint16_t k
    if not 0 <= action < games.game.num_actions:
        return False
    if lane.count > KEPT_ANSWERS:
        return not games.game.refusal(games.game.setup, position_at(games, i), <int>action)
    for k in range(KEPT_ANSWERS):  # with no early exit, this becomes a few vector instructions
        found |= (lane.legal[k] == <ActionId>action) & (k < lane.count)
    return found


cdef void begin_episode(const Games* games, Py_ssize_t i, ActionId* legal) noexcept nogil:
    cdef const Game* game = games.game
    cdef Lane* lane = &games.lanes[i]
    cdef Head* position = position_at(games, i)
    cdef uint64_t seed = episode_seed(lane)
    lane.picks, lane.seat, lane.concluded = stream(seed, 2), 0, False
    note_prompt(lane, position, legal, start(game, position, stream(seed, 0), False, NULL, legal))
    if games.rewards.progress != 0:
        lane.progress = game.progress(game.setup, position)


cdef inline void pay(const Games* games, Lane* lane, const Head* position, float* rewards) noexcept nogil:
    cdef const Game* game = games.game
    cdef double returns[MAX_PLAYERS]
    cdef double shared = games.rewards.step
    cdef double before = lane.progress
    cdef int player
    if games.rewards.progress != 0:
        lane.progress = game.progress(game.setup, position)
        shared += games.rewards.progress * (lane.progress - before)
    if lane.count or position.ending == TRUNCATED:
        for player in range(game.players):
            rewards[player] = <float>shared
        return
    game.returns(game.setup, position, returns)
    for player in range(game.players):
        rewards[player] = <float>(
            shared + (games.rewards.win * returns[player] if returns[player] > 0 else games.rewards.loss)
        )


cdef inline void advance(const Games* games, Py_ssize_t i, const Arrays* out, ActionId* legal) noexcept nogil:
    """Carries out one lane's order, and fills in its rows."""
    cdef const Game* game = games.game
    cdef Lane* lane = &games.lanes[i]
    cdef Head* position = position_at(games, i)
    cdef Py_ssize_t row = i * game.observation_size
    cdef uint8_t* mask = out.masks + i * game.num_actions
    cdef const ActionId* listed
    cdef int k

    if lane.order >= 0:
        note_prompt(lane, position, legal, game.step(game.setup, position, lane.order, NULL, legal))
    elif lane.order == RESTART:
        lane.episode += 1
        begin_episode(games, i, legal)
    if lane.order >= 0 or lane.order == CONCLUDE:
        pay(games, lane, position, out.rewards + i * game.players)
        lane.concluded = lane.count == 0
    else:
        memset(out.rewards + i * game.players, 0, game.players * sizeof(float))

    out.truncated[i] = lane.concluded and position.ending == TRUNCATED
    out.terminated[i] = lane.concluded and position.ending != TRUNCATED
    if lane.concluded:
        game.observe(game.setup, position, lane.seat, out.final_observations + row)
        if games.autoreset:
            lane.episode += 1
            begin_episode(games, i, legal)

    out.to_act[i] = lane.seat if lane.count else -1
    memset(mask, 0, game.num_actions)
    game.observe(game.setup, position, lane.seat, out.observations + row)
    listed = answers(games, i, legal)
    for k in range(lane.count):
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
    cdef Condition condition

    def __init__(self, Setup setup not None, const uint64_t[::1] seeds not None, bint autoreset, Rewards rewards):
        cdef ActionId legal[MAX_LEGAL]
        cdef Py_ssize_t size = seeds.shape[0]
        cdef Py_ssize_t i
        if self.setup is not None or setup.ids is None or size == 0:
            raise TypeError("a Batch is made once, from a compiled setup and at least one seed")
        self.setup = setup
        self.games = Games(&setup.game, NULL, NULL, size, autoreset, rewards)
        self.games.lanes = <Lane*>PyMem_Calloc(size, sizeof(Lane))
        self.games.positions = <uint8_t*>PyMem_Calloc(size, setup.game.size)
        if self.games.lanes == NULL or self.games.positions == NULL:
            raise MemoryError
        with nogil:
            for i in range(size):
                self.games.lanes[i].seed = seeds[i]
                begin_episode(&self.games, i, legal)
        self.condition = READY

    def __dealloc__(self):
        PyMem_Free(self.games.lanes)
        PyMem_Free(self.games.positions)

    cdef int check(self) except -1:
        if self.condition == BLANK:
            raise TypeError("this Batch holds no games")
        if self.condition == BUSY:
            raise RuntimeError("another thread is using this Batch; give each thread its own")
        return 0

    cdef int check_rows(self, Py_ssize_t rows) except -1:
        self.check()
        if rows != self.games.size:
            raise ValueError("an array does not fit the batch")
        return 0

    cdef Lane* lane(self, Py_ssize_t i) except NULL:
        self.check()
        if not 0 <= i < self.games.size:
            raise IndexError(i)
        return &self.games.lanes[i]

    def step(self, const int64_t[::1] actions not None, const uint8_t[::1] where not None, out, int ranges, hire):
        """Plays an id in each game of `where`. Returns -1, or the first game whose id is illegal if none was played."""
        cdef Job job = new_job(self, out, ranges)
        cdef Lane* lane
        cdef int64_t action
        cdef Py_ssize_t i
        self.check_rows(actions.shape[0])
        self.check_rows(where.shape[0])
        for i in range(self.games.size):
            # The id is read once, so that what is played is what was checked, whatever other threads write.
            lane, action = &self.games.lanes[i], actions[i]
            if lane.concluded or not where[i]:
                lane.order = WAIT
            elif lane.count == 0:
                lane.order = CONCLUDE
            elif is_legal(&self.games, i, action):
                lane.order = <int>action
            else:
                return i
        job.run(hire)
        return -1

    def reset(self, const uint64_t[::1] seeds, const uint8_t[::1] where not None, out, int ranges, hire):
        """Starts the next episode of each game of `where`, or with seeds its first."""
        cdef Job job = new_job(self, out, ranges)
        cdef Lane* lane
        cdef Py_ssize_t i
        self.check_rows(where.shape[0])
        if seeds is not None:
            self.check_rows(seeds.shape[0])
        for i in range(self.games.size):
            lane = &self.games.lanes[i]
            lane.order = RESTART if where[i] else WAIT
            if lane.order == RESTART and seeds is not None:
                lane.seed, lane.episode = seeds[i], <uint64_t>-1
        job.run(hire)

    def pick(self, int64_t[::1] actions not None):
        """Writes a random legal id for each game, and 0 for one that is over."""
        cdef ActionId scratch[MAX_LEGAL]
        cdef Lane* lane
        cdef Py_ssize_t i
        self.check_rows(actions.shape[0])
        for i in range(self.games.size):
            lane = &self.games.lanes[i]
            actions[i] = answers(&self.games, i, scratch)[below(&lane.picks, lane.count)] if lane.count else 0

    def episode_seed(self, Py_ssize_t i):
        return episode_seed(self.lane(i))

    def position(self, Py_ssize_t i):
        self.lane(i)
        return (<const char*>position_at(&self.games, i))[:self.games.game.size]

    def dump(self):
        """Each game's position, and the rest of what `restore` takes."""
        cdef const Lane* lane
        dumped = []
        for i in range(self.games.size):
            lane = self.lane(i)
            dumped.append((self.position(i), lane.seed, lane.episode, lane.picks, lane.seat, lane.concluded))
        return dumped

    def restore(self, Py_ssize_t i, State state not None, uint64_t seed, uint64_t episode, Rng picks, uint8_t seat,
                bint concluded):
        cdef ActionId legal[MAX_LEGAL]
        cdef Lane* lane = self.lane(i)
        cdef const Game* game = self.games.game
        cdef Head* position = position_at(&self.games, i)
        state.check()
        if state.game != game or state.position.manual or state.position.to_act == CHANCE or seat >= game.players:
            raise ValueError("the game does not belong in this batch")
        memcpy(position, state.position, game.size)
        lane.seed, lane.episode, lane.picks, lane.seat = seed, episode, picks, seat
        lane.concluded = concluded and position.to_act == GAME_OVER
        lane.progress = game.progress(game.setup, position)
        note_prompt(lane, position, legal, game.legal(game.setup, position, legal))


@cython.final
@cython.internal
@cython.no_gc
cdef class Job:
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

    cdef int run(self, hire) except -1:
        """`hire` gets other threads to call `work`. Whatever they do, and even on Ctrl-C, the pass is completed."""
        self.batch.condition = BUSY
        PyThread_acquire_lock(self.unfinished, WAIT_LOCK)
        try:
            if self.ranges > 1:
                hire(self.work)
        finally:
            self.work()
            if self.finished < self.ranges:
                with nogil:
                    PyThread_acquire_lock(self.unfinished, WAIT_LOCK)
                PyThread_release_lock(self.unfinished)
            self.batch.condition = READY
        return 0


cdef Job new_job(Batch batch, out, int ranges):
    cdef Job job = Job.__new__(Job)
    cdef uint8_t[:, ::1] observations, masks, finals
    cdef float[:, ::1] rewards
    cdef uint8_t[::1] terminated, truncated
    cdef int8_t[::1] to_act
    cdef const Game* game = batch.games.game
    observations, masks, rewards, terminated, truncated, to_act, finals = out
    job.views = (observations, masks, rewards, terminated, truncated, to_act, finals)
    for view in job.views:
        batch.check_rows(len(view))
    if not (
        observations.shape[1] == finals.shape[1] == game.observation_size
        and masks.shape[1] == game.num_actions
        and rewards.shape[1] == game.players
    ):
        raise ValueError("an array does not fit the batch")
    job.arrays = Arrays(
        &observations[0, 0], &masks[0, 0], &rewards[0, 0], &terminated[0], &truncated[0], &to_act[0], &finals[0, 0]
    )
    job.batch, job.ranges = batch, max(ranges, 1)
    job.unfinished = PyThread_allocate_lock()
    if job.unfinished == NULL:
        raise MemoryError
    return job


def spread_seed(uint64_t seed, uint64_t[::1] seeds not None):
    """Fills in a seed for each game. Neighboring seeds share no games."""
    cdef Py_ssize_t i
    for i in range(seeds.shape[0]):
        seeds[i] = stream(seed, i)
