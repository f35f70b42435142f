# cython: language_level=3

from zcore.bits cimport Word
from zcore.board.codes cimport Job, Skill, Status
from zcore.board.inventory cimport equipment
from zcore.board.position cimport Survivor, Table, Task, knows, push


cdef inline void wound(Table* t, int who, int wounds) noexcept nogil:
    cdef Task* task = push(t, Job.WOUNDING)
    task.who = who
    task.count = wounds


cdef inline Word shields(Table* t, const Survivor* survivor) noexcept nogil:
    """The items that could cancel a wound."""
    if knows(survivor, Skill.IS_THAT_ALL_YOUVE_GOT):
        return equipment(t, survivor)
    return survivor.carried & t.tables.traits.blocks_wound


cdef void suffer(Table* t, Task* task) noexcept nogil
cdef void block(Table* t, int item) noexcept nogil
cdef void take_wound(Table* t) noexcept nogil
cdef void lose_to_wound(Table* t, int item) noexcept nogil
cdef void heal(Table* t, int who) noexcept nogil
cdef void kill_survivor(Table* t, int who) noexcept nogil
cdef void leave_board(Table* t, int who, Status status) noexcept nogil
