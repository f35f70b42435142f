"""The public Cython interface. It has no Python names; ``api.pxd`` holds its contracts."""

from libc.string cimport memcpy, memmove

from zcore cimport codes, protocol
from zcore.search.rollout cimport play_out
from zcore.state cimport State
from zcore.util.rng cimport stream

cdef enum:
    SECRET_HEADS = 128  # 2 KB of the stack, for a position of a game with secrets

# Other people's modules have these numbers compiled in.
assert <int>CHANCE == <int>codes.CHANCE and <int>GAME_OVER == <int>codes.GAME_OVER
assert <int>MAX_PLAYERS >= <int>codes.MAX_PLAYERS and <int>MAX_LEGAL >= <int>protocol.MAX_LEGAL


cdef inline const protocol.Game* game_table(const Game* game) noexcept nogil:
    return <const protocol.Game*>game


cdef inline protocol.Head* head(const Position* position) noexcept nogil:
    return <protocol.Head*>position


cdef State ready(object state):
    if not isinstance(state, State):
        raise TypeError(f"expected a State, not {type(state).__name__}")
    (<State>state).check()
    return <State>state


cdef const Game* game_of(object state) except NULL:
    if ready(state).game.bot.data == NULL:  # `rollout` cannot load it, since it runs without the GIL.
        (<State>state)._setup.load_bot()
    return <const Game*>(<State>state).game


cdef Position* position_of(object state) except NULL:
    return <Position*>ready(state).position


cdef size_t position_size(const Game* game) noexcept nogil:
    return game_table(game).size


cdef int players(const Game* game) noexcept nogil:
    return game_table(game).players


cdef int num_actions(const Game* game) noexcept nogil:
    return game_table(game).num_actions


cdef void copy(const Game* game, Position* target, const Position* source) noexcept nogil:
    memmove(target, source, game_table(game).size)


cdef bint determinize(const Game* game, Position* position, int player, uint64_t seed) noexcept nogil:
    if not 0 <= player < game_table(game).players:
        return False
    protocol.determinize(game_table(game), head(position), player, stream(seed, 1))
    return True


cdef void set_manual_chance(const Game* game, Position* position, bint manual) noexcept nogil:
    head(position).manual = manual != 0
    game_table(game).settle(game_table(game).setup, head(position), NULL, NULL)


cdef int to_act(const Game* game, const Position* position) noexcept nogil:
    return head(position).to_act


cdef int legal(const Game* game, const Position* position, ActionId* ids) noexcept nogil:
    return game_table(game).legal(game_table(game).setup, head(position), ids)


cdef int chance_outcomes(const Game* game, const Position* position, ActionId* ids, double* odds) noexcept nogil:
    if to_act(game, position) != CHANCE:
        return 0
    cdef int count = legal(game, position, ids)
    game_table(game).odds(game_table(game).setup, head(position), ids, count, odds)
    return count


cdef int step(const Game* game, Position* position, int action, ActionId* ids) noexcept nogil:
    cdef const protocol.Game* rules = game_table(game)
    if not 0 <= action < rules.num_ids or rules.refusal(rules.setup, head(position), action):
        return REFUSED
    cdef int count = game_table(game).step(game_table(game).setup, head(position), action, NULL, ids)
    return count if ids else 0


cdef int64_t rollout(const Game* game, Position* position, bint heuristic, int64_t max_steps) noexcept nogil:
    if heuristic and game_table(game).bot.data == NULL:
        return REFUSED
    return play_out(game_table(game), head(position), heuristic, max(max_steps, 0))


cdef int ratings(const Game* game, const Position* position, ActionId* ids, float* figures) noexcept nogil:
    if game_table(game).bot.data == NULL:
        return REFUSED
    return protocol.rate_legal(game_table(game), head(position), ids, figures)


cdef void returns(const Game* game, const Position* position, double* figures) noexcept nogil:
    game_table(game).returns(game_table(game).setup, head(position), figures)


cdef double progress(const Game* game, const Position* position) noexcept nogil:
    return game_table(game).progress(game_table(game).setup, head(position))


cdef uint64_t key(const Game* game, const Position* position) noexcept nogil:
    return protocol.key_of(game_table(game), head(position))


cdef int info_key(const Game* game, const Position* position, int player, uint64_t* out) noexcept nogil:
    cdef const protocol.Game* rules = game_table(game)
    cdef protocol.Head* known = head(position)
    cdef protocol.Head heads[SECRET_HEADS]
    if not 0 <= player < rules.players or (rules.has_secrets and <size_t>rules.size > sizeof(heads)):
        return REFUSED
    if rules.has_secrets:
        known = <protocol.Head*>memcpy(heads, position, rules.size)
        rules.forget(rules.setup, known, player)
    out[0] = protocol.key_of(rules, known)
    return 0


cdef int num_ids(const Game* game) noexcept nogil:
    return game_table(game).num_ids


cdef int prompt_kind(const Game* game, const Position* position) noexcept nogil:
    return head(position).prompt


cdef int round_number(const Game* game, const Position* position) noexcept nogil:
    return head(position).round


cdef int ending(const Game* game, const Position* position) noexcept nogil:
    return head(position).ending


cdef int observation_size(const Game* game, int encoding) noexcept nogil:
    return game_table(game).observation_size if encoding == FLAT else REFUSED


cdef int observe(const Game* game, const Position* position, int player, int encoding, uint8_t* out,
                 int room) noexcept nogil:
    cdef int size = observation_size(game, encoding)
    if size == REFUSED or room < size or not 0 <= player < game_table(game).players:
        return REFUSED
    game_table(game).observe(game_table(game).setup, head(position), player, out)
    return size
