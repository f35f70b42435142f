# cython: language_level=3

from zcore.board.model.codes cimport CAR, FriendlyFire
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Roll, Task
from zcore.board.model.position cimport ALL_ZOMBIES
from zcore.util.bits cimport Word

# The set of figures that a roll could come to hit, whether or not it hurts them.
cdef Word exposed_to(Context* c, const Roll* roll) noexcept nogil
# The set of figures that the roll's next hit may go to.
cdef Word targets_of(Context* c, const Roll* roll) noexcept nogil
# Whether the hits just thrown can kill a zombie that leaves another.
cdef bint may_leave_remains(Context* c, const Roll* roll) noexcept nogil
cdef void kill_zombies(Context* c, int who, int zone, int kind, int count) noexcept nogil
cdef void deal_hits(Context* c, Task* task) noexcept nogil
cdef void hit(Context* c, int figure) noexcept nogil
cdef void place_remains(Context* c, int zone) noexcept nogil


cdef inline Word hurt_by(Context* c, int use, int damage) noexcept nogil:
    """The set of figures that such a hit can hurt."""
    return c.mission.hurt_by[use][damage] | ~<Word>ALL_ZOMBIES


cdef inline int friendly_fire_of(Context* c, const Roll* roll) noexcept nogil:
    if roll.weapon != CAR:
        return c.mission.switches.friendly_fire
    return FriendlyFire.FIRE_MISSES if c.mission.switches.drives_fast else FriendlyFire.FIRE_FIRST
