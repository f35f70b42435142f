# cython: language_level=3

from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Task

cdef void move_car(Context* c, int car, int zone) noexcept nogil
cdef void start_drive(Context* c, int zone) noexcept nogil
cdef void drive_on(Context* c, int zone) noexcept nogil
cdef void drive(Context* c, Task* task) noexcept nogil
cdef void run_over(Context* c, Task* task) noexcept nogil
cdef void load(Context* c, int car, int item) noexcept nogil
cdef void unload(Context* c, int car, int item) noexcept nogil
