# cython: language_level=3

from zcore.eaten.codes cimport Place
from zcore.eaten.fields cimport Pile
from zcore.eaten.position cimport Context

# Each of these reshuffles if need be, and says whether there is a card to come.
cdef bint ready_deck(Context* c) noexcept nogil
cdef bint ready_zombie_deck(Context* c) noexcept nogil
cdef void take_from_deck(Context* c, int card, Place to) noexcept nogil
cdef void take_from_zombie_deck(Context* c, int card, Place to) noexcept nogil
# Takes a card out of a hand in plain sight.
cdef void take_from_hand(Context* c, int seat, int card, Place to) noexcept nogil
cdef void take_from_horde(Context* c, int index, Place to) noexcept nogil
cdef void return_zombie(Context* c, int card) noexcept nogil
cdef void show_hand(Context* c) noexcept nogil
# Moves a whole pile of the active seat. Cards sent to the SUPPLY are lost, so the zombies among them are discarded.
cdef void move_pile(Context* c, Pile* pile, Place origin, Place to) noexcept nogil
cdef void send(Context* c, int seat, int card, int count, Place origin, Place to) noexcept nogil
