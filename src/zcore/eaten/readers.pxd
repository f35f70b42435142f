# cython: language_level=3
"""The public readers of a game of Eaten by Zombies!: ``from zcore.eaten cimport readers``.

Each returns REFUSED and writes nothing for another game, a number out of range, or an array with too little `room`.
Otherwise it returns the count that it wrote to an array, or 0 for a struct. Fields mean what they do in the views.
A word in quotes is the key of ``zombicide.capi.names(state)`` that names the numbers.
"""

from zcore.api cimport Game, Position

# A `viewer` is a seat, or one of these.
cdef enum:
    SPECTATOR = -1
    WHOLE = -3  # sees every card; no result of `to_act` is this

# The piles, whose cards have no order. A card that the viewer cannot place counts in the deck that it came from.
cdef enum:
    HAND = 0
    DECK = 1
    DISCARDS = 2
    PLAYED = 3  # this and the next three belong to no seat
    SUPPLY = 4
    ZOMBIE_DECK = 5  # beneath the returned zombies
    ZOMBIE_DISCARDS = 6

# The rows, whose cards have an order.
cdef enum:
    THREATS = 7  # a seat's, oldest first
    HORDE = 8  # oldest first
    RETURNED = 9  # the top of the zombie deck, the next first; NONE where the viewer does not know
    MAX_ROW = 128  # the room that any row fits in

# What an id stands for.
cdef struct Action:
    int verb  # "verb"
    int card  # "card"; also the zombie of `add`, `threat` and `return`
    int player  # who is stolen from
    int source  # "source", of `lose`

cdef struct Prompt:
    int kind  # "prompt"
    int player
    int active
    int mode  # "mode"
    int total
    int budget
    int owed
    int origin  # "place"

cdef struct Overview:
    int first_player
    int active
    int mode  # "mode"
    int attrition
    int zombie_deck  # its size, with the returned zombies

cdef struct Seat:
    int is_zombie
    int hand_size
    int deck_size
    int cards_owned
    int hidden_zombies
    int must_discard

# The number of kinds of "card", or REFUSED.
cdef int kinds(const Game* game) noexcept nogil
# For each "card", its cost; 0 for a zombie.
cdef int costs(const Game* game, int* out, int room) noexcept nogil
cdef int action(const Game* game, int id, Action* out) noexcept nogil
# This and `overview` are the same for every viewer. Once the game is over, the kind is 0 and the rest NONE.
cdef int prompt(const Game* game, const Position* position, Prompt* out) noexcept nogil
cdef int overview(const Game* game, const Position* position, Overview* out) noexcept nogil

cdef int seat(const Game* game, const Position* position, int viewer, int index, Seat* out) noexcept nogil
# For each "card", its count in a pile. `owner` is the seat, and is ignored where the cards belong to none.
cdef int pile(const Game* game, const Position* position, int viewer, int which, int owner, int* out,
              int room) noexcept nogil
# Lists each "card" of a row. `owner` is as for `pile`.
cdef int row(const Game* game, const Position* position, int viewer, int which, int owner, int* out,
             int room) noexcept nogil
