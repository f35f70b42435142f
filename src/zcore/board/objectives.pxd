# cython: language_level=3

from libc.stdint cimport uint8_t

from zcore.board.position cimport Table, Task

cdef void take_objective(Table* t) noexcept nogil
# Counts the face-down tokens that are left, each under the first that reads alike. Returns their total.
cdef int tokens_to_reveal(Table* t, uint8_t* counts) noexcept nogil
cdef void reveal(Table* t, int alike) noexcept nogil
cdef void reward(Table* t, Task* task) noexcept nogil
