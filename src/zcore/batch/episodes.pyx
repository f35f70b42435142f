"""What Gymnasium reports about a batch's episodes, beside what a step of the batch writes."""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memset

from zcore.batch.games cimport RESTART, Batch, Games, position_at
from zcore.codes cimport MAX_PLAYERS
from zcore.protocol cimport Game

# The rows of a step's flags. The last three are all set: they mark the rows of its infos that count.
cdef enum Flag:
    TERMINATED, TRUNCATED, IGNORED, WON, PLAYING, HAS_MASK, HAS_ILLEGAL, HAS_SUCCESS, FLAGS


cdef bint someone_won(const Games* games, Py_ssize_t i) noexcept nogil:
    cdef const Game* game = games.slots[i].game
    cdef double returns[MAX_PLAYERS]
    cdef int player
    game.returns(game.setup, position_at(games, i), returns)
    for player in range(game.players):
        if returns[player] > 0:
            return True
    return False


def has_won(Batch batch not None, Py_ssize_t i):
    return batch.slot(i).concluded and someone_won(&batch.games, i)


def tally_step(Batch batch not None, const float[:, ::1] paid not None, double[::1] rewards not None,
               uint8_t[:, ::1] flags not None, int64_t[::1] steps not None, int64_t limit, double penalty):
    """Completes a step. `flags` has a row for each Flag; those up to IGNORED are filled in already."""
    cdef const Games* games = &batch.games
    cdef Py_ssize_t i
    for rows in (paid.shape[0], rewards.shape[0], flags.shape[1], steps.shape[0]):
        batch.check_rows(rows)
    if flags.shape[0] != <int>FLAGS or paid.shape[1] == 0:
        raise ValueError("an array does not fit the batch")
    for i in range(games.size):
        rewards[i] = penalty if flags[<int>IGNORED, i] else paid[i, 0]
        steps[i] = 0 if games.slots[i].order == RESTART else steps[i] + 1
        flags[<int>TRUNCATED, i] |= steps[i] >= limit
        flags[<int>WON, i] = flags[<int>TERMINATED, i] and someone_won(games, i)
        flags[<int>PLAYING, i] = not flags[<int>TERMINATED, i] | flags[<int>TRUNCATED, i]
    memset(&flags[<int>PLAYING + 1, 0], True, (<int>FLAGS - <int>PLAYING - 1) * games.size)
