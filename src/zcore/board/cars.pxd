# cython: language_level=3

from zcore.board.position cimport Table, Task

# `car` is -1 to get out.
cdef void take_seat(Table* t, int car, bint driving) noexcept nogil
cdef void start_drive(Table* t, int zone) noexcept nogil
cdef void drive_on(Table* t, int zone) noexcept nogil
cdef void drive(Table* t, Task* task) noexcept nogil
cdef void run_over(Table* t, Task* task) noexcept nogil
cdef void load(Table* t, int car, int item) noexcept nogil
cdef void unload(Table* t, int car, int item) noexcept nogil
