# cython: language_level=3
"""Where events go. A null sink costs one branch, and its arguments are not even evaluated."""

cdef struct Sink:
    # Takes one event: its kind, then its fields in order, with -1 for None. A last field that is a list takes the rest.
    # Kind 0 of every game is an answer to a prompt: the action's id, the player, and an AnsweredBy.
    void (*record)(Sink* sink, const int* event, int length) noexcept nogil

cdef extern from *:
    """
    #define ZCORE_TELL(sink, ...) do { if (unlikely(sink)) { \\
        const int event[] = {__VA_ARGS__}; \\
        (sink)->record((sink), event, (int)(sizeof event / sizeof *event)); \\
    } } while (0)
    """
    void tell "ZCORE_TELL"(Sink* sink, ...) noexcept nogil
