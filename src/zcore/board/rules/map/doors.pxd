# cython: language_level=3

from zcore.board.model.context cimport Context

cdef void force_door(Context* c, int zone) noexcept nogil
# For these two, `who` may be -1, and `filling` is as for `explore`.
cdef void open_door(Context* c, int door, int who, bint filling) noexcept nogil
cdef void open_link(Context* c, int link, int who, bint filling) noexcept nogil
cdef void close_door(Context* c, int door) noexcept nogil
cdef void fill_next_room(Context* c) noexcept nogil
# Marks the zone's building as explored. With `filling`, each of its rooms that was not is owed a zombie card.
cdef void explore(Context* c, int zone, bint filling) noexcept nogil
