# cython: language_level=3

from zcore.board.position cimport Table

cdef void force_door(Table* t, int zone) noexcept nogil
cdef void open_link(Table* t, int link) noexcept nogil
cdef void close_door(Table* t, int zone) noexcept nogil
cdef void fill_next_room(Table* t) noexcept nogil
# Marks the zone's building as explored. With `filling`, each of its rooms that was not is owed a zombie card.
cdef void explore(Table* t, int zone, bint filling) noexcept nogil
