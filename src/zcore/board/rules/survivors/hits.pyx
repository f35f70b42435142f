"""Who takes each hit of a roll, and what follows from a kill."""

from libc.string cimport memset

from zcore.board.model.codes cimport (
    ANY_FIGURE, FIRST_SURVIVOR, KILL, MAX_WOUNDS_DUE, ONLY_FRIENDS, ConditionKind, Event, Prompt, Zombie,
)
from zcore.board.model.content cimport ZombieType
from zcore.board.model.fields cimport Survivor
from zcore.board.model.jobs cimport Job
from zcore.board.model.parts cimport cleared_zones, kills, remains
from zcore.board.model.position cimport actor, ask, gain_xp, has_skill, is_in, is_in_turn, pop, survivors_in, top
from zcore.board.model.skills cimport Skill
from zcore.board.rules.scenario.happenings cimport set_off_by_zombies
from zcore.board.rules.scenario.restrictions cimport spared
from zcore.board.rules.survivors.wounds cimport use_tough, wound
from zcore.board.rules.zombies.abominations cimport hits_taken, hurt_abomination, remove_zombies
from zcore.board.rules.zombies.counts cimport count_of, has_zombies, horde_in, types_in
from zcore.board.rules.zombies.rows cimport types_among
from zcore.board.rules.zombies.spawn cimport place_zombies
from zcore.codes cimport MAX_COUNT
from zcore.sink cimport tell
from zcore.util.bits cimport add, bit, count_bits, lowest, pop_lowest, remove, several


cdef inline bint is_safe_from_car(Context* c, const Survivor* survivor) noexcept nogil:
    return survivor.car != 0 if c.mission.switches.drives_fast else survivor.car == actor(c).car


cdef inline Word friends_in_the_way(Context* c, const Roll* roll) noexcept nogil:
    cdef Word friends = survivors_in(c, roll.zone) & ~bit(c.position.turn.actor)
    cdef Word left = friends
    cdef int who
    while left:
        who = pop_lowest(&left)
        if has_skill(&c.team[who], Skill.LOW_PROFILE) or roll.weapon == CAR and is_safe_from_car(c, &c.team[who]):
            friends &= ~bit(who)
    return friends << FIRST_SURVIVOR


cdef Word exposed_to(Context* c, const Roll* roll) noexcept nogil:
    cdef Word figures = types_in(c, roll.zone)
    if roll.target == ONLY_FRIENDS:
        return friends_in_the_way(c, roll)
    if roll.by_priority and friendly_fire_of(c, roll) == FriendlyFire.FIRE_FIRST:
        figures |= friends_in_the_way(c, roll)
    return figures if roll.target == ANY_FIGURE else figures & bit(roll.target - 1)


cdef Word targets_of(Context* c, const Roll* roll) noexcept nogil:
    cdef Word present = exposed_to(c, roll)
    cdef const Word* rank = c.mission.ranks
    if roll.by_priority and present:
        while not present & rank[0]:
            rank += 1
        present &= rank[0]
    if is_in(c.mission.judged, KILL):
        present &= ~spared(c, KILL, c.position.turn.actor, roll.zone, -1, present & ALL_ZOMBIES)
    return present & hurt_by(c, roll.use, roll.damage)


cdef inline int hits_to_clear(Context* c, const Roll* roll, Word figures) noexcept nogil:
    """The fewest hits that kill all of these."""
    cdef int needed = 0
    cdef int figure
    while figures:
        figure = pop_lowest(&figures)
        if figure >= FIRST_SURVIVOR:
            figure -= FIRST_SURVIVOR
            needed += 1 + (c.mission.members[figure].health - c.team[figure].wounds - 1) // roll.damage
        elif figure == Zombie.ABOMINATION:
            needed += horde_in(c, roll.zone)[figure] * c.mission.switches.abomination_hits
            needed -= hits_taken(c, roll.zone, True)
        else:
            needed += horde_in(c, roll.zone)[figure]
    return needed


cdef bint may_leave_remains(Context* c, const Roll* roll) noexcept nogil:
    cdef const Roll* first = &c.position.rolls[0]
    cdef Word present = exposed_to(c, roll)
    cdef Word hurt = hurt_by(c, roll.use, roll.damage)
    cdef Word leaving = present & hurt & c.mission.leaving
    cdef const Word* rank = c.mission.ranks
    cdef int hits = roll.hits
    cdef Word in_front = 0
    if not (leaving and roll.by_priority):
        return leaving != 0
    while not leaving & rank[0]:
        in_front |= present & rank[0]
        rank += 1
    if roll != first and first.zone == roll.zone:
        hits += first.hits
        hurt |= hurt_by(c, first.use, first.damage)
    if roll.reaps and count_of(c, roll.zone, in_front) > count_bits(in_front & ALL_ZOMBIES):
        hits += 1
    return not in_front & ~hurt and hits > hits_to_clear(c, roll, in_front)


cdef void kill_zombies(Context* c, int who, int zone, int kind, int count) noexcept nogil:
    remove_zombies(c, zone, kind, count)
    tell(c.sink, Event.ZOMBIES_KILLED, who, zone, kind, count)
    gain_xp(c, who, count * c.mission.types[kind].xp)
    set_off_by_zombies(c, ConditionKind.IF_ZOMBIE_KILLED, who, zone, -1, kind, count)
    if c.mission.counts_kills:
        kills(c)[kind] = min(kills(c)[kind] + count, <int>MAX_COUNT)
    if has_skill(&c.team[who], Skill.HOLD_YOUR_NOSE) and zone == c.team[who].zone and is_in_turn(c, who):
        if not has_zombies(c, zone):
            add(cleared_zones(c), zone)


cdef void kill_by_roll(Context* c, Roll* roll, int kind, int count) noexcept nogil:
    cdef const ZombieType* victim = &c.mission.types[kind]
    cdef Task* sprays = top(c) - 1
    cdef int left
    if roll.reaps and horde_in(c, roll.zone)[kind] > count:
        count += 1
        c.position.rolls[0].reaps = c.position.rolls[1].reaps = False
    kill_zombies(c, c.position.turn.actor, roll.zone, kind, count)
    if victim.spray and sprays.job == Job.WOUNDING and roll.zone == actor(c).zone:
        if not has_skill(actor(c), Skill.TOXIC_IMMUNITY):
            sprays.count = min(sprays.count + count * victim.spray, <int>MAX_WOUNDS_DUE)
            tell(c.sink, Event.SURVIVOR_SPRAYED, c.position.turn.actor, kind, count * victim.spray)
    if roll.ones and victim.leaves >= 0:
        left = min(count, roll.ones)
        roll.ones -= left
        remains(c)[victim.leaves] = min(remains(c)[victim.leaves] + left, 255)


cdef void strike(Context* c, Roll* roll, int figure, int most) noexcept nogil:
    """Deals up to `most` of the roll's hits to one kind of figure."""
    cdef int dealt = 1
    if figure >= FIRST_SURVIVOR:
        figure -= FIRST_SURVIVOR
        wound(c, figure, roll.damage - (c.mission.switches.tough_each_attack and use_tough(c, figure)))
    elif figure != Zombie.ABOMINATION or c.mission.switches.abomination_hits == 1:
        dealt = min(most, max(horde_in(c, roll.zone)[figure] - roll.reaps, 1))
        kill_by_roll(c, roll, figure, dealt)
    elif hits_taken(c, roll.zone, False) + 1 < c.mission.switches.abomination_hits:
        hurt_abomination(c, roll.zone)
    else:
        kill_by_roll(c, roll, figure, 1)
    roll.hits -= dealt


cdef void hit(Context* c, int figure) noexcept nogil:
    strike(c, &c.position.rolls[top(c).count], figure, 1)


cdef inline bint order_is_idle(Context* c, const Roll* roll, Word targets) noexcept nogil:
    """Whether the hits end the same however they are dealt, so that nobody need be asked."""
    if targets >> FIRST_SURVIVOR:
        return False
    # Reaper saves a hit for the next rank only on a type with a second figure.
    return not several(targets) or (
        roll.hits >= hits_to_clear(c, roll, targets) and not (roll.reaps and roll.by_priority)
    )


cdef void place_remains(Context* c, int zone) noexcept nogil:
    cdef int i, kind, count
    for i in range(c.mission.type_count if types_among(remains(c), c.width) else 0):
        kind = c.mission.precedence[i]
        count, remains(c)[kind] = remains(c)[kind], 0
        if count:
            place_zombies(c, zone, kind, count)
            if has_zombies(c, zone):
                remove(cleared_zones(c), zone)


cdef inline void end_roll(Context* c, Task* task, Roll* roll) noexcept nogil:
    cdef int zone = roll.zone
    cdef const Roll* second = &c.position.rolls[1]
    memset(roll, 0, sizeof(Roll))
    if second.dice:
        task.count = 1
    else:
        pop(c)
    # Nothing is left behind while this attack still has a roll for that zone.
    if c.mission.leaving and not (second.dice and second.zone == zone or top(c).job == Job.RUNNING_OVER):
        place_remains(c, zone)


cdef void deal_hits(Context* c, Task* task) noexcept nogil:
    cdef Roll* roll = &c.position.rolls[task.count]
    cdef Word targets = targets_of(c, roll) if roll.hits else 0
    if targets == 0 and roll.misses:
        roll.hits, roll.misses, roll.target = roll.misses, 0, ONLY_FRIENDS
    elif targets == 0:
        end_roll(c, task, roll)
    elif order_is_idle(c, roll, targets):
        strike(c, roll, lowest(targets), roll.hits)
    else:
        ask(c, Prompt.ASK_HIT, actor(c).player)
