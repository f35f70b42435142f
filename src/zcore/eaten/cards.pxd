# cython: language_level=3

from zcore.eaten.codes cimport Place
from zcore.eaten.position cimport Pile, Table

# Each of these reshuffles if need be, and says whether there is a card to come.
cdef bint ready_deck(Table* t) noexcept nogil
cdef bint ready_zombie_deck(Table* t) noexcept nogil
cdef void take_from_deck(Table* t, int card, Place to) noexcept nogil
cdef void take_from_zombie_deck(Table* t, int card, Place to) noexcept nogil
# Takes a card out of a hand in plain sight.
cdef void take_from_hand(Table* t, int seat, int card, Place to) noexcept nogil
cdef void take_from_horde(Table* t, int index, Place to) noexcept nogil
cdef void return_zombie(Table* t, int card) noexcept nogil
cdef void show_hand(Table* t) noexcept nogil
# Moves a whole pile of the active seat. Cards sent to the SUPPLY are lost, so the zombies among them are discarded.
cdef void move_pile(Table* t, Pile* pile, Place origin, Place to) noexcept nogil
cdef void send(Table* t, int seat, int card, int count, Place origin, Place to) noexcept nogil
