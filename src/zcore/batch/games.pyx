"""Many games, played a step at a time into arrays. :class:`zombicide.envs.Batch` is the public face."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport int8_t, int32_t, int64_t
from libc.string cimport memcpy, memmove, memset

from zcore.batch.encoding cimport Observations, Rows, copy_rows, keep_best, write_row
from zcore.codes cimport CHANCE, GAME_OVER, MAX_PLAYERS, Ending
from zcore.protocol cimport Bot, bot_with, MAX_LEGAL, best_rated, start
from zcore.state cimport BLANK, BUSY, READY, Setup, State
from zcore.util.rng cimport below, stream

# A pass that carries out the slots' orders. Each array has one row a game.
cdef struct Step:
    const Games* games
    const Rows* observations
    const Rows* copies  # of the observations, or NULL
    const Rows* final_observations
    uint8_t* masks  # NULL if the caller wants none
    float* rewards
    uint8_t* terminated
    uint8_t* truncated
    int8_t* to_act

# A pass that asks the game's bot.
cdef struct Advice:
    const Rows* shape  # of the encoding, which names the network
    const Games* games
    uint8_t* worlds  # room for a copy of each position
    int most_legal
    int64_t* actions
    int32_t* legal_ids
    float* ratings
    float* values


cdef inline uint64_t episode_seed(const Slot* slot) noexcept nogil:
    return stream(slot.seed, slot.episode) if slot.episode else slot.seed


cdef inline void store_legal(Slot* slot, const Head* position, const ActionId* legal, int count) noexcept nogil:
    slot.count = count
    memcpy(slot.legal, legal, sizeof(slot.legal))  # a fixed size is quicker than the exact one
    if count:
        slot.seat = position.to_act


cdef inline const ActionId* legal_of(const Games* games, Py_ssize_t i, ActionId* scratch) noexcept nogil:
    if games.slots[i].count <= CACHED_LEGAL:
        return games.slots[i].legal
    games.slots[i].game.legal(games.slots[i].game.setup, position_at(games, i), scratch)
    return scratch


cdef inline int mission_of(const Games* games, Py_ssize_t i) noexcept nogil:
    """With more missions than games, a game plays those `size` apart in turn."""
    if games.mission_count <= games.size:
        return <unsigned>i % games.mission_count
    return i + games.size * (games.slots[i].episode % ((games.mission_count - i - 1) // games.size + 1))


cdef void begin_episode(const Games* games, Py_ssize_t i, ActionId* legal) noexcept nogil:
    cdef Slot* slot = &games.slots[i]
    cdef Head* position = position_at(games, i)
    cdef uint64_t seed = episode_seed(slot)
    slot.mission = mission_of(games, i)
    cdef const Game* game = games.missions[slot.mission]
    slot.game = game
    slot.picks, slot.seat, slot.concluded = stream(seed, 2), 0, False
    store_legal(slot, position, legal, start(game, position, stream(seed, 0), False, NULL, legal))
    if games.rewards.progress != 0:
        slot.progress = game.progress(game.setup, position)


cdef inline void write_rewards(const Games* games, Slot* slot, const Head* position, float* rewards) noexcept nogil:
    cdef const Game* game = slot.game
    cdef double returns[MAX_PLAYERS]
    cdef double shared = games.rewards.step
    cdef double before = slot.progress
    cdef int player
    if games.rewards.progress != 0:
        slot.progress = game.progress(game.setup, position)
        shared += games.rewards.progress * (slot.progress - before)
    for player in range(game.players, games.players):  # Another mission of the batch has more seats.
        rewards[player] = 0
    if slot.count or position.ending == Ending.MAX_ROUNDS:
        for player in range(game.players):
            rewards[player] = <float>shared
        return
    game.returns(game.setup, position, returns)
    for player in range(game.players):
        rewards[player] = <float>(
            shared + (games.rewards.win * returns[player] if returns[player] > 0 else games.rewards.loss)
        )


cdef inline void write_mask(uint8_t* mask, int width, const ActionId* legal, int count) noexcept nogil:
    cdef int k
    memset(mask, 0, width)
    for k in range(count):
        mask[legal[k]] = 1


cdef inline void advance(const Step* out, Py_ssize_t i, ActionId* legal) noexcept nogil:
    """Carries out one slot's order, and fills in its rows."""
    cdef const Games* games = out.games
    cdef Slot* slot = &games.slots[i]
    cdef Head* position = position_at(games, i)
    cdef const ActionId* listed

    if slot.order >= 0:
        store_legal(slot, position, legal, slot.game.step(slot.game.setup, position, slot.order, NULL, legal))
    elif slot.order == RESTART:
        slot.episode += 1
        begin_episode(games, i, legal)
    if slot.order >= 0 or slot.order == CONCLUDE:
        write_rewards(games, slot, position, out.rewards + i * games.players)
        slot.concluded = slot.count == 0
    else:
        memset(out.rewards + i * games.players, 0, games.players * sizeof(float))

    out.truncated[i] = slot.concluded and position.ending == Ending.MAX_ROUNDS
    out.terminated[i] = slot.concluded and position.ending != Ending.MAX_ROUNDS
    if slot.concluded:
        write_row(out.final_observations, i, slot.mission, slot.game, position, slot.seat, legal, 0)
        if games.autoreset:
            slot.episode += 1
            begin_episode(games, i, legal)

    out.to_act[i] = slot.seat if slot.count else -1
    listed = legal_of(games, i, legal)
    write_row(out.observations, i, slot.mission, slot.game, position, slot.seat, listed, slot.count)
    if out.masks:
        write_mask(out.masks + i * games.num_actions, games.num_actions, listed, slot.count)


cdef void advance_range(void* step, Py_ssize_t first, Py_ssize_t stop) noexcept nogil:
    cdef const Step* out = <Step*>step
    cdef ActionId legal[MAX_LEGAL]
    cdef Py_ssize_t i
    memset(legal, 0, CACHED_LEGAL * sizeof(ActionId))
    for i in range(first, stop):
        if out.games.slots[i].order != SKIP:
            advance(out, i, legal)
    if out.copies:
        copy_rows(out.copies, out.observations, first, stop)


cdef void advise_range(void* advice, Py_ssize_t first, Py_ssize_t stop) noexcept nogil:
    cdef const Advice* out = <Advice*>advice
    cdef ActionId legal[MAX_LEGAL]
    cdef double values[MAX_PLAYERS]
    cdef double wins[MAX_PLAYERS]
    cdef const Slot* slot
    cdef const Game* game
    cdef Head* world
    cdef Bot bot
    cdef Py_ssize_t i
    cdef int count, k
    for i in range(first, stop):
        slot, world = &out.games.slots[i], <Head*>(out.worlds + i * out.games.position_size)
        game = slot.game
        if slot.count == 0:
            continue
        deal_copy(out.games, i, slot.picks, world)
        count = keep_best(out.shape, game, world, legal, game.legal(game.setup, world, legal), out.most_legal)
        for k in range(count):
            out.legal_ids[i * out.most_legal + k] = legal[k]
        bot = bot_with(game, out.shape.network)
        bot.rate(&bot, world, legal, count, out.ratings + i * out.most_legal)
        out.actions[i] = legal[best_rated(out.ratings + i * out.most_legal, count, &world.rng)]
        if out.values:
            bot.appraise(&bot, world, world.round, values, wins)
            out.values[i] = <float>values[slot.seat]


@cython.final
@cython.no_gc
cdef class Batch:
    """Every method checks all its arguments before it changes anything."""

    def __init__(self, Encoding encoding not None, const uint64_t[::1] seeds not None, bint autoreset, Rewards rewards,
                 int threads=1):
        cdef ActionId legal[MAX_LEGAL]
        cdef Games* games = &self.games
        cdef Setup setup
        cdef Py_ssize_t i
        if self.encoding is not None or encoding.setups is None or seeds.shape[0] == 0:
            raise TypeError("a Batch is made once, from an encoding and at least one seed")
        self.encoding, self.workers = encoding, Workers(min(threads, seeds.shape[0]))
        games.mission_count, games.size = len(encoding.setups), seeds.shape[0]
        games.autoreset, games.rewards = autoreset, rewards
        games.missions = <const Game**>PyMem_Calloc(games.mission_count, sizeof(Game*))
        games.slots = <Slot*>PyMem_Calloc(games.size, sizeof(Slot))
        if games.missions == NULL or games.slots == NULL:
            raise MemoryError
        for i, setup in enumerate(encoding.setups):
            games.missions[i] = &setup.game
            games.position_size = max(games.position_size, <size_t>setup.game.size)
            games.num_actions = max(games.num_actions, setup.game.num_actions)
            games.players = max(games.players, setup.game.players)
        games.positions = <uint8_t*>PyMem_Calloc(games.size, games.position_size)
        if games.positions == NULL:
            raise MemoryError
        with nogil:
            for i in range(games.size):
                games.slots[i].seed = seeds[i]
                begin_episode(games, i, legal)
        self.readiness = READY

    def __dealloc__(self):
        PyMem_Free(self.games.missions)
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

    cdef int run_pass(self, Work work, void* argument) except -1:
        """Whatever the other threads do, and even on Ctrl-C, the pass is completed."""
        self.readiness = BUSY
        try:
            self.workers.start()
        finally:
            with nogil:
                self.workers.run(work, argument, self.games.size)
            self.workers.stop()
            self.readiness = READY
        return 0

    def step(self, const int64_t[::1] actions not None, const uint8_t[::1] where not None, out,
             bint restart_others=False, uint8_t[::1] ignored=None):
        """Plays an id in each game of `where`. Returns -1, or the first game whose id is illegal if none was played.

        With `ignored`, a game whose id is illegal, but in range, is marked there and waits.
        """
        cdef Output output = new_output(self, out)
        cdef Slot* slot
        cdef int64_t action
        cdef Py_ssize_t i
        self.check_rows(actions.shape[0])
        self.check_rows(where.shape[0])
        if ignored is not None:
            self.check_rows(ignored.shape[0])
        for i in range(self.games.size):
            # The id is read once, so that what is played is what was checked, whatever other threads write.
            slot, action = &self.games.slots[i], actions[i]
            if not where[i]:
                slot.order = RESTART if restart_others else WAIT
            elif slot.concluded:
                slot.order = WAIT
            elif slot.count == 0:
                slot.order = CONCLUDE
            elif is_legal(&self.games, i, action):
                slot.order = <int>action
            elif ignored is not None and 0 <= action < self.games.num_actions:
                slot.order, ignored[i] = WAIT, True
            else:
                return i
        self.run_pass(advance_range, &output.step)
        return -1

    def reset(self, const uint64_t[::1] seeds, const uint8_t[::1] where not None, out, bint skip_others=False):
        """Starts the next episode of each game of `where`, or with seeds its first."""
        cdef Output output = new_output(self, out)
        cdef Slot* slot
        cdef Py_ssize_t i
        self.check_rows(where.shape[0])
        if seeds is not None:
            self.check_rows(seeds.shape[0])
        for i in range(self.games.size):
            slot = &self.games.slots[i]
            slot.order = RESTART if where[i] else SKIP if skip_others else WAIT
            if slot.order == RESTART and seeds is not None:
                slot.seed, slot.episode = seeds[i], <uint64_t>-1
        self.run_pass(advance_range, &output.step)

    def write_masks(self, uint8_t[:, ::1] masks not None):
        cdef ActionId scratch[MAX_LEGAL]
        cdef Py_ssize_t i
        self.check_rows(masks.shape[0])
        if masks.shape[1] != self.games.num_actions:
            raise ValueError("an array does not fit the batch")
        for i in range(self.games.size):
            write_mask(&masks[i, 0], masks.shape[1], legal_of(&self.games, i, scratch), self.games.slots[i].count)

    def write_legal_ids(self, int32_t[:, ::1] ids not None):
        """Pads each row with -1. Where there are too many, it keeps those that the heuristic rates highest."""
        cdef ActionId scratch[MAX_LEGAL]
        cdef const ActionId* legal
        cdef const Slot* slot
        cdef int width = <int>min(ids.shape[1], MAX_LEGAL)
        cdef Py_ssize_t i
        cdef int count, k
        self.check_rows(ids.shape[0])
        memset(&ids[0, 0], 255, ids.shape[0] * ids.shape[1] * sizeof(int32_t))
        for i in range(self.games.size):
            slot = &self.games.slots[i]
            legal, count = legal_of(&self.games, i, scratch), slot.count
            if count > width:
                legal = <ActionId*>memmove(scratch, legal, count * sizeof(ActionId))
                count = keep_best(&self.encoding.shape, slot.game, position_at(&self.games, i), scratch, count, width)
            for k in range(count):
                ids[i, k] = legal[k]

    def advise(self, int64_t[::1] actions not None, int32_t[:, ::1] legal_ids not None, float[:, ::1] ratings not None,
               float[::1] values):
        """Fills in the rows of the games that are not over, as far as they have legal ids."""
        for rows in (actions.shape[0], legal_ids.shape[0], ratings.shape[0]):
            self.check_rows(rows)
        if values is not None:
            self.check_rows(values.shape[0])
        if not 0 < legal_ids.shape[1] == ratings.shape[1]:
            raise ValueError("an array does not fit the batch")
        for setup in self.encoding.setups:
            (<Setup>setup).need_bot()
        worlds = bytearray(self.games.size * self.games.position_size)
        cdef Advice advice
        advice.shape = &self.encoding.shape
        advice.games, advice.worlds, advice.most_legal = &self.games, <uint8_t*><char*>worlds, legal_ids.shape[1]
        advice.actions, advice.legal_ids = &actions[0], &legal_ids[0, 0]
        advice.ratings, advice.values = &ratings[0, 0], NULL if values is None else &values[0]
        self.run_pass(advise_range, &advice)

    def pick(self, int64_t[::1] actions not None):
        """Writes a random legal id for each game, and 0 for one that is over."""
        cdef ActionId scratch[MAX_LEGAL]
        cdef Slot* slot
        cdef Py_ssize_t i
        self.check_rows(actions.shape[0])
        for i in range(self.games.size):
            slot = &self.games.slots[i]
            actions[i] = legal_of(&self.games, i, scratch)[below(&slot.picks, slot.count)] if slot.count else 0

    def episode_seed(self, Py_ssize_t i):
        return episode_seed(self.slot(i))

    def mission(self, Py_ssize_t i):
        return self.slot(i).mission

    def position(self, Py_ssize_t i):
        cdef int size = self.slot(i).game.size
        return (<const char*>position_at(&self.games, i))[:size]

    def dump(self):
        """Each game's mission and position, and what `restore` takes."""
        cdef const Slot* slot
        dumped = []
        for i in range(self.games.size):
            slot = self.slot(i)
            dumped.append(
                (slot.mission, self.position(i), slot.seed, slot.episode, slot.picks, slot.seat, slot.concluded)
            )
        return dumped

    def load(self, Py_ssize_t i, int mission, State state not None):
        """Puts a position of this mission in, with sampled chance and none waiting."""
        cdef ActionId legal[MAX_LEGAL]
        cdef Slot* slot = self.slot(i)
        cdef Head* position = position_at(&self.games, i)
        state.check()
        if not (0 <= mission < self.games.mission_count and state._setup == self.encoding.setups[mission]):
            raise ValueError("the game does not belong in this batch")
        if state.position.manual or state.position.to_act == CHANCE:
            raise ValueError("the game waits for chance")
        cdef const Game* game = self.games.missions[mission]
        self.check()  # Comparing setups may have let another thread in.
        memcpy(position, state.position, game.size)
        slot.game, slot.mission, slot.seat, slot.concluded = game, mission, 0, False
        slot.progress = game.progress(game.setup, position)
        store_legal(slot, position, legal, game.legal(game.setup, position, legal))

    def restore(self, Py_ssize_t i, uint64_t seed, uint64_t episode, Rng picks, uint8_t seat, bint concluded):
        cdef Slot* slot = self.slot(i)
        if seat >= slot.game.players:
            raise ValueError("the game does not belong in this batch")
        slot.seed, slot.episode, slot.picks = seed, episode, picks
        if position_at(&self.games, i).to_act == GAME_OVER:
            slot.seat, slot.concluded = seat, concluded


@cython.final
@cython.internal
@cython.no_gc
cdef class Output:
    cdef Step step
    # These keep the arrays' memory in place.
    cdef Observations observations, copies, finals
    cdef uint8_t[:, ::1] masks
    cdef float[:, ::1] rewards
    cdef uint8_t[::1] terminated, truncated
    cdef int8_t[::1] to_act


cdef Output new_output(Batch batch, arrays):
    cdef Output out = Output.__new__(Output)
    out.observations, out.masks, out.rewards, out.terminated, out.truncated, out.to_act, out.finals, out.copies = arrays
    if any([array is None for array in arrays[:7]]):
        raise TypeError("an array is missing")
    out.observations.check_for(batch.encoding, batch.games.size)
    out.finals.check_for(batch.encoding, batch.games.size)
    for rows in (
        out.masks.shape[0], out.rewards.shape[0], out.terminated.shape[0], out.truncated.shape[0], out.to_act.shape[0]
    ):
        batch.check_rows(rows)
    if out.masks.shape[1] not in (0, batch.games.num_actions) or out.rewards.shape[1] != batch.games.players:
        raise ValueError("an array does not fit the batch")
    out.step = Step(
        &batch.games, &out.observations.rows, NULL, &out.finals.rows, NULL, &out.rewards[0, 0], &out.terminated[0],
        &out.truncated[0], &out.to_act[0],
    )
    if out.masks.shape[1]:
        out.step.masks = &out.masks[0, 0]
    if out.copies is not None:
        out.copies.check_for(batch.encoding, batch.games.size)
        if out.copies.encoding is not out.observations.encoding:
            raise ValueError("the observations do not fit the batch")
        out.step.copies = &out.copies.rows
    return out


def spread_seed(uint64_t seed, uint64_t[::1] seeds not None):
    """Fills in a seed for each game. Neighboring seeds share no games."""
    cdef Py_ssize_t i
    for i in range(seeds.shape[0]):
        seeds[i] = stream(seed, i)
