# cython: language_level=3

from libc.stdint cimport uint8_t

from zcore.board.position cimport Table, Task

# `car` is -1 to search the zone.
cdef void start_search(Table* t, int car) noexcept nogil
cdef void search(Table* t, Task* task) noexcept nogil
cdef void keep_card(Table* t) noexcept nogil
cdef void redraw(Table* t) noexcept nogil
cdef void deal(Table* t, Task* task) noexcept nogil
cdef void equip(Table* t, Task* task) noexcept nogil
# At an equipment prompt: the copies of each item that may come, kept in `scratch` unless they are the deck itself.
cdef const uint8_t* cards_to_draw(Table* t, uint8_t* scratch, int* total) noexcept nogil
cdef void draw(Table* t, int item) noexcept nogil
