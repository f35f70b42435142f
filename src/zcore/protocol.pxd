# cython: language_level=3, cdivision=True
"""What a game must provide. States, search and batches know a game through this table alone."""

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdio cimport fprintf, stderr
from libc.stdlib cimport abort
from libc.string cimport memcpy

from zcore.batch.graph cimport Graph
from zcore.sink cimport Sink
from zcore.util.rng cimport Rng, below, scramble

ctypedef uint16_t ActionId

cdef enum:
    MAX_LEGAL = 4096  # on 512 zones: three shots and a move to each, and the rest
    POINTLESS = -1000  # a rating below this marks an action that is never worth trying
    # A mode of chance for tree search alone. Chance is sampled, but so that two simulations with one seed meet the
    # same luck later on, even if they have rolled different numbers of dice.
    SEARCH_CHANCE = 128
    MAX_SOURCES = 64  # of chance

cdef extern from *:
    """
    #ifndef ZCORE_CHECKED
    #define ZCORE_CHECKED 0
    #endif
    """
    const bint CHECKED "ZCORE_CHECKED"

# A position is a pointer-free block of whole words that begins with this. Equal positions have equal bytes.
cdef struct Head:
    Rng rng
    uint8_t manual  # a ChanceMode: unless it is 0, chance prompts wait for the caller
    uint8_t prompt  # the game's own code; 0 while the engine runs, and once over
    int8_t to_act  # a player, CHANCE or GAME_OVER
    uint8_t ending  # an Ending
    uint32_t round

# A game's own judgement, from what the player to act may know. Every function takes the bot first.
cdef struct Bot:
    const void* data
    const void* network  # NULL in a game whose bot has none, and no compact encoding
    bint second_plan  # Asks for another way to go about the game, if it has one. The board game's is by car.
    int situation_size, action_size  # of the compact encoding, in bytes
    # The heuristic's pick among the legal actions.
    int (*advise)(const Bot* bot, const Head* position, const ActionId* legal, int n, Rng* rng) noexcept nogil
    # How good each legal action looks, on a scale where 2 is a clear preference.
    void (*rate)(const Bot* bot, const Head* position, const ActionId* legal, int n, float* ratings) noexcept nogil
    # Each player's prospects, 0 to 1. A bot without a network plays the position out. `wins` count only a win, and
    # `values` also progress, and the rounds spent since `first_round`.
    void (*appraise)(const Bot* bot, Head* position, uint32_t first_round, double* values, double* wins) noexcept nogil
    # Writes the compact encoding: the situation, and a row for each of these legal actions.
    void (*describe)(
        const Bot* bot, const Head* position, const ActionId* legal, int n, uint8_t* situation, uint8_t* actions
    ) noexcept nogil

# Every function takes the game's own `setup` first. None allocates, and none keeps state of its own.
cdef struct Game:
    const void* setup
    const Head* opening  # the position before the first card is dealt
    int size  # of a position, in bytes
    int players
    bint has_secrets  # whether `forget` can erase anything
    int search_chance  # SEARCH_CHANCE if the game has that mode, else 0
    int num_actions  # players' ids are below this
    int num_ids  # and chance's lie between the two
    int observation_size

    # Runs on until a prompt needs the caller. With `legal`, also lists its answers and returns their count.
    int (*settle)(const void* setup, Head* position, Sink* sink, ActionId* legal) noexcept nogil
    # Plays an action that is known to be legal, then settles.
    int (*step)(const void* setup, Head* position, int action, Sink* sink, ActionId* legal) noexcept nogil
    # Lists the answers to the prompt, chance's too, in ascending order.
    int (*legal)(const void* setup, const Head* position, ActionId* legal) noexcept nogil
    # A Refusal, which is 0 if the action is legal. The id is below num_ids.
    int (*refusal)(const void* setup, const Head* position, int action) noexcept nogil
    # At a chance prompt, the probability of each legal answer.
    void (*odds)(const void* setup, const Head* position, const ActionId* legal, int n, double* odds) noexcept nogil
    # At a chance prompt, which deck is drawn from or whose dice are thrown, as a number below MAX_SOURCES.
    int (*source_of_chance)(const void* setup, const Head* position) noexcept nogil
    # One figure a player; all 0 before the end.
    void (*returns)(const void* setup, const Head* position, double* returns) noexcept nogil
    double (*progress)(const void* setup, const Head* position) noexcept nogil
    # `forget` erases what the player cannot know, which leaves no playable position until `redeal` has made it up anew.
    void (*forget)(const void* setup, Head* position, int player) noexcept nogil
    void (*redeal)(const void* setup, Head* position) noexcept nogil
    void (*observe)(const void* setup, const Head* position, int player, uint8_t* out) noexcept nogil
    # Writes the arrays of the graph encoding, with a row for each of these legal actions. See graph.pxd.
    # NULL in a game that has no graph.
    void (*write_graph)(
        const void* setup, const Head* position, int player, const ActionId* legal, int n, const Graph* graph
    ) noexcept nogil
    # NULL if the bytes are a sound position, else the invariant that they break.
    const char* (*broken_invariant)(const void* setup, const Head* position) noexcept nogil
    # Works out a position's derived fields, unless another is out of range. Returns NULL, or which one is.
    const char* (*complete)(const void* setup, Head* position) noexcept nogil

    Bot bot  # all NULL until `Setup.need_bot`


cdef inline int start(const Game* game, Head* position, Rng rng, int manual, Sink* sink,
                      ActionId* legal) noexcept nogil:
    memcpy(position, game.opening, game.size)
    position.rng = rng
    position.manual = manual
    return game.settle(game.setup, position, sink, legal)


cdef inline void require(bint holds, const char* otherwise) noexcept nogil:
    """In a checked build, a broken invariant stops the process. In any other, this costs nothing."""
    if CHECKED and not holds:
        fprintf(stderr, "zcore: broken invariant: %s\n", otherwise)
        abort()


cdef inline void determinize(const Game* game, Head* position, int player, Rng rng) noexcept nogil:
    position.rng = rng
    game.forget(game.setup, position, player)
    game.redeal(game.setup, position)


cdef inline uint64_t mix_word(uint64_t key, const uint8_t* at) noexcept nogil:
    cdef uint64_t word = 0
    memcpy(&word, at, 8)
    key = (key ^ word) * 0x9E3779B97F4A7C15ULL
    return key ^ key >> 29


cdef inline uint64_t key_of(const Game* game, const Head* position) noexcept nogil:
    """A hash of all but the generator and the mode of chance."""
    cdef const uint8_t* at = <const uint8_t*>(position + 1)
    cdef const uint8_t* end = <const uint8_t*>position + game.size
    cdef uint64_t a = scramble(
        <uint64_t>position.round << 24 | position.ending << 16 | <uint8_t>position.to_act << 8 | position.prompt
    )
    cdef uint64_t b = a + 1
    cdef uint64_t c = a + 2
    cdef uint64_t d = a + 3
    while end - at >= 32:  # four hashes side by side, since each multiplication must wait for the one before
        a, b, c, d = mix_word(a, at), mix_word(b, at + 8), mix_word(c, at + 16), mix_word(d, at + 24)
        at += 32
    while at < end:
        a = mix_word(a, at)
        at += 8
    return scramble(scramble(scramble(scramble(a) + b) + c) + d)


cdef inline uint64_t known_key(const Game* game, const Head* position, int player, Head* scratch) noexcept nogil:
    """A hash of what the player knows."""
    if not game.has_secrets:
        return key_of(game, position)
    memcpy(scratch, position, game.size)
    game.forget(game.setup, scratch, player)
    return key_of(game, scratch)


cdef inline Bot bot_with(const Game* game, const void* network) noexcept nogil:
    """The game's bot with another network, or for NULL with its own."""
    cdef Bot bot = game.bot
    bot.network = network if network else bot.network
    return bot


cdef inline int rate_legal(const Game* game, const Head* position, ActionId* legal, float* ratings) noexcept nogil:
    """Lists and rates the answers of the player to act, if there is one, and returns their count."""
    cdef int count = game.legal(game.setup, position, legal) if position.to_act >= 0 else 0
    if count:
        game.bot.rate(&game.bot, position, legal, count, ratings)
    return count


cdef inline int best_rated(const float* ratings, int count, Rng* rng) noexcept nogil:
    """The index of the highest rating. Ties are broken at random."""
    cdef int best = 0
    cdef int tied = 1
    cdef int i
    for i in range(1, count):
        if ratings[i] > ratings[best]:
            best, tied = i, 1
        elif ratings[i] == ratings[best]:
            tied += 1
            if below(rng, tied) == 0:
                best = i
    return best
