# cython: language_level=3

from zcore.board.codes cimport Skill
from zcore.board.position cimport Survivor, Table, Task

cdef void promote(Table* t, Task* task) noexcept nogil
cdef void play_phase(Table* t) noexcept nogil
cdef void activate(Table* t, int who) noexcept nogil
cdef void continue_turn(Table* t) noexcept nogil
cdef void end_turn(Table* t) noexcept nogil
cdef void escape(Table* t) noexcept nogil
cdef void end_round(Table* t) noexcept nogil
cdef void schedule_activation(Table* t) noexcept nogil
cdef void teach(Survivor* survivor, Skill skill) noexcept nogil
cdef void level_up(Table* t, Task* task) noexcept nogil
cdef void learn(Table* t, int skill) noexcept nogil
