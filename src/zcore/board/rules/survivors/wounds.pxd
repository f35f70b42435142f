# cython: language_level=3

from zcore.board.model.codes cimport Event, Status
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Survivor, Task
from zcore.board.model.jobs cimport Job
from zcore.board.model.position cimport has_skill, is_in, push
from zcore.board.model.skills cimport Skill
from zcore.board.rules.survivors.inventory cimport HAS_ARMOR, carried, lost_to_wounds
from zcore.sink cimport tell
from zcore.util.bits cimport bit
from zcore.util.wide cimport Wide, common, only


cdef inline void wound(Context* c, int who, int wounds) noexcept nogil:
    cdef Task* task = push(c, Job.WOUNDING)
    task.who = who
    task.count = wounds


cdef inline bint use_tough(Context* c, int who) noexcept nogil:
    """Whether Tough cancels a wound now. If so, it is used."""
    if not has_skill(&c.team[who], Skill.TOUGH) or is_in(c.position.toughened, who):
        return False
    c.position.toughened |= bit(who)
    tell(c.sink, Event.WOUND_AVOIDED, who, -1)
    return True


cdef inline void begin_attack_step(Context* c) noexcept nogil:
    if c.mission.switches.tough_each_attack:
        c.position.toughened = 0


cdef inline Wide blocking_items(Context* c, const Survivor* survivor) noexcept nogil:
    """The items that could cancel a wound."""
    if has_skill(survivor, Skill.IS_THAT_ALL_YOUVE_GOT):
        return lost_to_wounds(c, survivor)
    return common(carried(survivor), c.mission.traits.blocks_wound) if survivor.gear & HAS_ARMOR else only(-1)


cdef void resolve_wound(Context* c, Task* task) noexcept nogil
cdef void block(Context* c, int item) noexcept nogil
cdef void take_wound(Context* c) noexcept nogil
cdef void lose_to_wound(Context* c, int item) noexcept nogil
cdef void heal(Context* c, int who) noexcept nogil
cdef void kill_survivor(Context* c, int who) noexcept nogil
cdef void leave_board(Context* c, int who, Status status) noexcept nogil
