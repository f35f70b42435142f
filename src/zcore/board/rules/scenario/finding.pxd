# cython: language_level=3, cdivision=True

from libc.stdint cimport uint8_t

from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Scope, Task
from zcore.board.model.script cimport Effect

cdef void start_finding(Context* c, const Effect* effect, Scope scope) noexcept nogil
cdef void find_next(Context* c, Task* task) noexcept nogil
cdef const uint8_t* cards_to_find(Context* c, uint8_t* scratch, int* total) noexcept nogil
cdef void take_found(Context* c, int item) noexcept nogil
