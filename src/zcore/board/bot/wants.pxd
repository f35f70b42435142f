# cython: language_level=3

from zcore.board.bot.agenda cimport Agenda
from zcore.util.bits cimport Word
from zcore.util.wide cimport Wide

# Each of these adds to the agenda what would bring something about.
# `lacking` more of these cards, from anywhere but the zones in `spared`, which may be NULL.
cdef void want_cards(Agenda* agenda, Wide items, int lacking, const Word* spared) noexcept nogil
cdef void want_driven(Agenda* agenda, int car, const Word* zones) noexcept nogil
cdef void want_seat(Agenda* agenda, Word some_cars, Word who) noexcept nogil
cdef void want_cargo(Agenda* agenda, Wide items, int count, const Word* zones) noexcept nogil
cdef void want_delivered(Agenda* agenda, int item, int count, const Word* zones) noexcept nogil
cdef void want_killed(Agenda* agenda, Word types, int count) noexcept nogil
cdef void want_cleared(Agenda* agenda, int zone) noexcept nogil
cdef void want_burned(Agenda* agenda, int zone) noexcept nogil
cdef void want_xp(Agenda* agenda, int lacking) noexcept nogil
cdef void want_opened(Agenda* agenda, int door) noexcept nogil
cdef void want_spawns_stopped(Agenda* agenda, int zone) noexcept nogil
cdef void want_rallied(Agenda* agenda, Word companions) noexcept nogil
cdef void want_crates(Agenda* agenda, int zone) noexcept nogil
# The copies that the survivors who are on the board or have escaped hold.
cdef int held_by_team(Agenda* agenda, Wide items) noexcept nogil
