# cython: language_level=3, cdivision=True

from libc.stdint cimport uint8_t

from zcore.board.model.content cimport Attack
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Roll, Survivor, Task
from zcore.board.model.parts cimport sixes
from zcore.board.model.position cimport has_skill
from zcore.board.model.skills cimport Skill
from zcore.board.rules.survivors.inventory cimport item_of
from zcore.util.wide cimport Wide, common, contains


cdef inline const Attack* attack_of(Context* c, int item, bint ranged) noexcept nogil:
    return &c.mission.items[item].ranged if ranged else &c.mission.items[item].melee


cdef inline Wide dual_weapons(Context* c, const Survivor* survivor, bint ranged) noexcept nogil:
    """The weapons that are, or for this survivor count as, dual-marked in this kind of attack."""
    cdef Wide weapons = c.mission.traits.ranged if ranged else c.mission.traits.melee
    cdef Skill specialist = Skill.GUNSLINGER if ranged else Skill.SWORDMASTER
    if has_skill(survivor, Skill.AMBIDEXTROUS) or has_skill(survivor, specialist):
        return weapons
    return common(weapons, c.mission.traits.dual)


cdef inline bint can_pair(Context* c, const Survivor* survivor, bint ranged) noexcept nogil:
    """Whether the two cards in hand can make this kind of attack together, if they are loaded."""
    cdef int one = item_of(survivor.hands[0])
    cdef int other = item_of(survivor.hands[1])
    cdef const Wide* weapons = &c.mission.traits.ranged if ranged else &c.mission.traits.melee
    if other < 0 or not (contains(weapons[0], one) and contains(weapons[0], other)):
        return False
    if ranged and (c.mission.items[one].ranged.kills_all or c.mission.items[other].ranged.kills_all):
        return False
    return not c.mission.switches.pairs_need_dual or one == other and contains(dual_weapons(c, survivor, ranged), one)


cdef inline int farthest(const Attack* gun, const Survivor* shooter) noexcept nogil:
    return gun.farthest + has_skill(shooter, Skill.EXTRA_RANGE)


cdef inline bint in_range(const Attack* gun, const Survivor* shooter, int distance) noexcept nogil:
    return gun.nearest <= distance <= farthest(gun, shooter)


cdef inline bint is_loud(Context* c, const Survivor* survivor, int item, bint ranged) noexcept nogil:
    return attack_of(c, item, ranged).loud and not has_skill(survivor, Skill.NINJA)


cdef inline int dice_thrown(Context* c, const Roll* roll) noexcept nogil:
    """In the throw that is under way: the roll's own, or those that its sixes add."""
    return sixes(c).adding if c.mission.has_sixes and sixes(c).adding else roll.dice


# The re-rolls that come back with every action. `fired` is empty in melee, which ammo never helps.
cdef int count_rerolls(Context* c, const Survivor* me, Wide fired) noexcept nogil
# The roll of one weapon in this survivor's hand, with all that skills add.
cdef Roll prepare_roll(Context* c, int who, int item, bint ranged, int zone) noexcept nogil
# The rolls of an attack with a weapon or with BOTH, in order. A second roll that is not made has no dice.
cdef void prepare_rolls(Context* c, int who, int weapon, bint ranged, int zone, Roll* rolls) noexcept nogil
cdef void attack(Context* c, int weapon, bint ranged, int zone) noexcept nogil
# Kills every figure in the zone. The zombies count for `who`, unless that is -1.
cdef void burn(Context* c, int who, int zone) noexcept nogil
cdef void resolve_attack(Context* c, Task* task) noexcept nogil
cdef void aim(Context* c, int zone) noexcept nogil
# `faces` is NULL when the caller threw the dice.
cdef void count_hits(Context* c, int hits, const uint8_t* faces) noexcept nogil
cdef void count_ones(Context* c, int ones) noexcept nogil
cdef void count_sixes(Context* c, int count) noexcept nogil
cdef void reroll(Context* c) noexcept nogil
cdef void keep_dice(Context* c) noexcept nogil
