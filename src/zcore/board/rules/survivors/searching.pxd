# cython: language_level=3

from libc.stdint cimport uint8_t

from zcore.board.model.codes cimport Source
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Task
from zcore.util.wide cimport Wide

# `car` is -1 to search the zone.
cdef void start_search(Context* c, int car) noexcept nogil
cdef void search(Context* c, Task* task) noexcept nogil
cdef void keep_card(Context* c) noexcept nogil
cdef void redraw(Context* c) noexcept nogil
cdef void deal(Context* c, Task* task) noexcept nogil
cdef void equip(Context* c, Task* task) noexcept nogil
# At an equipment prompt: the copies of each item that may come, kept in `scratch` unless they are the deck itself.
cdef const uint8_t* cards_to_draw(Context* c, uint8_t* scratch, int* total) noexcept nogil
cdef void draw(Context* c, int item) noexcept nogil
# Takes a copy out of the first pile that has one, or else out of the box. `own_deck` may be NULL.
cdef Source take_card(Context* c, int who, int item, uint8_t* own_deck) noexcept nogil
# Mixes the discards, and any cards on top, into the equipment deck.
cdef void reshuffle_equipment(Context* c) noexcept nogil

# Effects draw cards with these too.
cdef bint any_to_draw(Context* c, Wide items) noexcept nogil
cdef const uint8_t* common_deck(Context* c, uint8_t* scratch, int* total) noexcept nogil
cdef void add_to_deck(Context* c, int item) noexcept nogil
# With the second card that Matching Set gives.
cdef void keep_found(Context* c, int who, int item) noexcept nogil
# The zone's own deck, if it has one and is what is being searched.
cdef uint8_t* searched_deck(Context* c) noexcept nogil
