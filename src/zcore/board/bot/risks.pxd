# cython: language_level=3, cdivision=True
"""What the zombies are likely to do to a survivor who stays in a zone and fights. All figures are in sixths."""

from zcore.board.bot.scene cimport BOSSES, EVERY, FAST, TOUGH, Horde, Scene, count_in
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Survivor
from zcore.board.model.position cimport ORDINARY, has_skill, health_of, is_in, is_in_turn, survivors_in
from zcore.board.model.skills cimport Skill
from zcore.board.rules.map.changes cimport spawns_in
from zcore.board.rules.turn cimport actions_in_turn
from zcore.util.bits cimport Word, bit, pop_lowest

cdef enum:
    WIDEST_SPREAD = 9  # of the hits that dice give

# A survivor, as an action would leave them.
cdef struct Stance:
    int who
    int zone
    int actions
    int hits  # that the action itself is expected to make in the zone
    int near_hits  # or next door
    bint hits_fast

cdef struct Risk:
    int bites  # in that zone, in this round's zombies' phase
    int bites_without  # if the survivor left their friends there alone
    int fatal  # those beyond the wounds that all there can bear
    int pressure  # the zombies who would be left there after the next round's fighting too
    bint can_leave


cdef inline int excess(int needed, int expected) noexcept nogil:
    """By how much a roll falls short, on average. It may do so even if its mean is enough."""
    cdef int spread = min(expected, <int>WIDEST_SPREAD)
    cdef int gap = needed - expected
    if needed <= 0 or gap <= -spread:
        return 0
    return gap if gap >= spread else (gap + spread) * (gap + spread) // (4 * spread)


cdef inline int actions_left(const Scene* scene, int who) noexcept nogil:
    """In this round."""
    if is_in_turn(scene.c, who):
        return scene.c.position.turn.left[ORDINARY]
    return actions_in_turn(&scene.c.team[who]) * is_in(scene.to_play, who)


cdef inline int count_unkillable(Horde horde, int damage) noexcept nogil:
    return count_in(horde, BOSSES) * (damage < 3) + count_in(horde, TOUGH) * (damage < 2)


cdef inline int zombies_left(Horde horde, int damage, int hits) noexcept nogil:
    cdef int unkillable = count_unkillable(horde, damage)
    return 6 * unkillable + excess(6 * (count_in(horde, EVERY) - unkillable), hits)


cdef inline int bites_of(Horde horde, int left) noexcept nogil:
    return left + left * count_in(horde, FAST) // count_in(horde, EVERY) if count_in(horde, FAST) else left


cdef inline Horde arrivals(const Scene* scene, Stance* stance) noexcept nogil:
    """The zombies next door who are free to come. So are those whom the survivor has just left."""
    cdef int origin = scene.c.team[stance.who].zone
    if stance.zone != origin and survivors_in(scene.c, origin) == bit(stance.who):
        return scene.loose[stance.zone] + scene.here[origin] * (scene.routes.open[stance.zone] == 1)
    return scene.loose[stance.zone]


cdef inline Risk risk_of(const Scene* scene, Stance* stance) noexcept nogil:
    cdef Context* c = scene.c
    cdef const Survivor* me = &c.team[stance.who]
    cdef Horde here = scene.here[stance.zone]
    cdef Horde coming = arrivals(scene, stance)
    cdef int spawned = 6 * scene.tables.draws[scene.danger].zombies // 16 * (spawns_in(c, stance.zone) != 0)
    cdef Risk risk = Risk(0, 0, 0, 0, stance.actions > 0)
    if not (here or coming or spawned):
        return risk

    cdef Word friends = survivors_in(c, stance.zone) & ~bit(stance.who)
    cdef int own = max(scene.arms[stance.who].melee, 0 if friends else scene.arms[stance.who].shots)
    cdef int runners = max(6 * count_in(coming, FAST) - stance.near_hits * stance.hits_fast, 0)
    cdef int spare = health_of(c, me) - me.wounds - 1
    cdef Word left = friends
    cdef int help = 0, damage = 0, strength = own
    cdef int who, remaining
    while left:
        who = pop_lowest(&left)
        help += scene.arms[who].melee * actions_left(scene, who)
        strength += scene.arms[who].melee
        damage = max(damage, scene.arms[who].damage * (actions_left(scene, who) > 0))
        spare += health_of(c, &c.team[who]) - c.team[who].wounds - 1
    if friends:
        risk.bites_without = bites_of(here, zombies_left(here, damage, help))
    damage = max(damage, scene.arms[stance.who].damage)
    remaining = zombies_left(here, damage, help + stance.hits + own * stance.actions)
    risk.bites = bites_of(here, remaining) + runners * (stance.actions == 0)
    risk.fatal = excess(risk.bites, 6 * spare)
    remaining += spawned + zombies_left(coming, damage, stance.near_hits) + 12 * count_in(coming, BOSSES)
    risk.pressure = excess(remaining, 2 * strength) // (1 + stance.actions)
    if not (me.driving or has_skill(me, Skill.SLIPPERY)):
        risk.can_leave &= 6 * stance.actions + stance.hits > 6 * count_in(here, EVERY)
    return risk
