# cython: language_level=3
"""Keeps threads that play short rollouts from falling asleep on the GIL.

A thread that finds the GIL taken sleeps, and waking it takes longer than a whole game. Another thread that is between
two rollouts lets go within a microsecond or so, and that is worth a short spin. The flag is only a hint: the GIL
still does the locking.
"""

cdef extern from *:
    """
    static volatile int zcore_between_rollouts;
    """
    int between_rollouts "zcore_between_rollouts"

cdef enum:
    LONGEST_SPIN = 10000  # a few microseconds


cdef inline void leave_python() noexcept nogil:
    global between_rollouts
    between_rollouts = False


cdef inline void queue_for_python() noexcept nogil:
    global between_rollouts
    cdef int spins = 0
    while between_rollouts and spins < LONGEST_SPIN:
        spins += 1
    between_rollouts = True
