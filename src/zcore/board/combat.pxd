# cython: language_level=3, cdivision=True

from zcore.bits cimport Word, bit
from zcore.board.codes cimport Skill, Zombie
from zcore.board.position cimport Roll, Survivor, Table, Task, knows
from zcore.board.tables cimport Attack


cdef inline const Attack* attack_of(Table* t, int item, bint ranged) noexcept nogil:
    return &t.tables.items[item].ranged if ranged else &t.tables.items[item].melee


cdef inline Word dual_weapons(Table* t, const Survivor* survivor, bint ranged) noexcept nogil:
    """The weapons that are, or for this survivor count as, dual-marked in this kind of attack."""
    cdef Word weapons = t.tables.traits.ranged if ranged else t.tables.traits.melee
    if knows(survivor, Skill.AMBIDEXTROUS) or knows(survivor, Skill.GUNSLINGER if ranged else Skill.SWORDMASTER):
        return weapons
    return weapons & t.tables.traits.dual


cdef inline bint in_range(const Attack* gun, const Survivor* shooter, int distance) noexcept nogil:
    return gun.nearest <= distance <= gun.farthest + knows(shooter, Skill.EXTRA_RANGE)


cdef inline Word hurt_by(int damage) noexcept nogil:
    """The set of figures that a hit of this damage can hurt."""
    return ~((bit(Zombie.FATTY) if damage < 2 else 0) | (bit(Zombie.ABOMINATION) if damage < 3 else 0))


# The roll of one weapon in this survivor's hand, with all that skills add.
cdef Roll plan_roll(Table* t, int who, int item, bint ranged, int zone) noexcept nogil
# The rolls of an attack with a weapon or with BOTH, in order. A second roll that is not made has no dice.
cdef void plan_rolls(Table* t, int who, int weapon, bint ranged, int zone, Roll* rolls) noexcept nogil
cdef void attack(Table* t, int weapon, bint ranged, int zone) noexcept nogil
cdef void resolve_attack(Table* t, Task* task) noexcept nogil
cdef void aim(Table* t, int zone) noexcept nogil
# `faces` is NULL when the caller threw the dice.
cdef void count_hits(Table* t, int hits, const int* faces) noexcept nogil
cdef void reroll(Table* t) noexcept nogil
cdef void keep_dice(Table* t) noexcept nogil
# The set of figures that the roll's next hit may go to.
cdef Word targets_of(Table* t, const Roll* roll) noexcept nogil
cdef void hit(Table* t, int figure) noexcept nogil
