"""Attacks, up to the dice that stand. hits.pyx deals their hits."""

from libc.string cimport memset

from zcore.board.model.codes cimport BOTH, CAR, KILL, USED_REROLL, ConditionKind, Event, FriendlyFire, Prompt, WeaponUse
from zcore.board.model.content cimport SkillSet
from zcore.board.model.fields cimport Scope, Sixes
from zcore.board.model.jobs cimport Job, Stage
from zcore.board.model.position cimport Card, actor, ask, make_noise, push, survivors_in, top
from zcore.board.model.scopes cimport scope_at
from zcore.board.rules.scenario.happenings cimport happen, is_awaited, set_off
from zcore.board.rules.scenario.restrictions cimport spared
from zcore.board.rules.survivors.hits cimport deal_hits, friendly_fire_of, kill_zombies, may_leave_remains
from zcore.board.rules.survivors.inventory cimport card_of, carried, copies_of, part_with, skills_of, sort_inventory
from zcore.board.rules.survivors.wounds cimport begin_attack_step, kill_survivor, wound
from zcore.board.rules.zombies.abominations cimport remove_zombies
from zcore.board.rules.zombies.counts cimport horde_in, types_in
from zcore.codes cimport CHANCE
from zcore.dice cimport MAX_DICE
from zcore.sink cimport tell
from zcore.util.bits cimport Word, bit, lowest, pop_lowest
from zcore.util.wide cimport any_in, is_subset, merged, only, overlap, pop_least

cdef enum:
    BEST_ACCURACY = 2
    SUPER_STRENGTH_DAMAGE = 3


cdef inline int count_skills(const Survivor* me, bint ranged, Skill melee, Skill shots, Skill combat) noexcept nogil:
    """How many they have of the two forms of a skill that apply to this attack."""
    return has_skill(me, shots if ranged else melee) + has_skill(me, combat)


cdef inline int extra_dice(Context* c, int who, bint ranged) noexcept nogil:
    cdef const Survivor* me = &c.team[who]
    cdef int count = count_skills(me, ranged, Skill.EXTRA_DIE_MELEE, Skill.EXTRA_DIE_RANGED, Skill.EXTRA_DIE_COMBAT)
    cdef SkillSet skills
    if count and c.mission.switches.dice_skills_add_up:
        skills = skills_of(c, who)
        return skills.dice[ranged != 0] + skills.dice[2]
    return count


cdef inline bint is_too_dark(Context* c, const Survivor* me, int zone) noexcept nogil:
    if not (c.mission.switches.dark_zones and zone < c.mission.zone_count and c.mission.zones[zone].is_dark):
        return False
    return not overlap(carried(me), c.mission.traits.lights)


cdef Roll prepare_roll(Context* c, int who, int item, bint ranged, int zone) noexcept nogil:
    cdef const Survivor* me = &c.team[who]
    cdef const Attack* weapon = attack_of(c, item, ranged)
    cdef bint point_blank = ranged and has_skill(me, Skill.POINT_BLANK) and zone == me.zone
    cdef bint strong = not ranged and has_skill(me, Skill.SUPER_STRENGTH)
    cdef int bonus = count_skills(me, ranged, Skill.ROLL_BONUS_MELEE, Skill.ROLL_BONUS_RANGED, Skill.ROLL_BONUS_COMBAT)
    cdef Roll roll
    memset(&roll, 0, sizeof(Roll))
    roll.zone, roll.weapon = zone, item
    roll.use = WeaponUse.BY_POINT_BLANK if point_blank else WeaponUse.BY_RANGED if ranged else WeaponUse.BY_MELEE
    roll.dice = min(weapon.dice + extra_dice(c, who, ranged), c.mission.most_dice)
    roll.accuracy = max((6 if ranged and is_too_dark(c, me, zone) else weapon.accuracy) - bonus, <int>BEST_ACCURACY)
    roll.damage = max(weapon.damage, <int>SUPER_STRENGTH_DAMAGE if strong else 0) + count_skills(
        me, ranged, Skill.EXTRA_DAMAGE_MELEE, Skill.EXTRA_DAMAGE_RANGED, Skill.EXTRA_DAMAGE_COMBAT
    )
    roll.by_priority = ranged and not (weapon.picks_targets or has_skill(me, Skill.SNIPER) or point_blank)
    roll.reaps = count_skills(me, ranged, Skill.REAPER_MELEE, Skill.REAPER_RANGED, Skill.REAPER_COMBAT) > 0
    return roll


cdef inline bint aims_apart(const Survivor* survivor, int weapon, bint ranged) noexcept nogil:
    return weapon == BOTH and ranged and has_skill(survivor, Skill.TRICK_SHOT)


cdef void prepare_rolls(Context* c, int who, int weapon, bint ranged, int zone, Roll* rolls) noexcept nogil:
    cdef const Survivor* survivor = &c.team[who]
    memset(&rolls[1], 0, sizeof(Roll))
    if weapon != BOTH:
        rolls[0] = prepare_roll(c, who, weapon, ranged, zone)
        return
    rolls[0] = prepare_roll(c, who, item_of(survivor.hands[1]), ranged, zone)
    if survivor.hands[0] >> 1 == survivor.hands[1] >> 1 and not aims_apart(survivor, weapon, ranged):
        rolls[0].dice = min(2 * rolls[0].dice, c.mission.most_dice)
        return
    rolls[1] = prepare_roll(c, who, item_of(survivor.hands[0]), ranged, zone)
    if rolls[1].damage < rolls[0].damage:
        rolls[0], rolls[1] = rolls[1], rolls[0]


cdef void burn(Context* c, int who, int zone) noexcept nogil:
    cdef Word victims = survivors_in(c, zone)
    cdef Word types = types_in(c, zone) & ~spared(c, KILL, who, zone, -1, types_in(c, zone))
    cdef int kind, count
    while types:
        kind = pop_lowest(&types)
        count = horde_in(c, zone)[kind]
        if who >= 0:
            kill_zombies(c, who, zone, kind, count)
        else:
            remove_zombies(c, zone, kind, count)
            tell(c.sink, Event.ZOMBIES_REMOVED, zone, kind, count)
    while victims:
        kill_survivor(c, pop_lowest(&victims))


cdef void explode(Context* c, int item, int zone) noexcept nogil:
    cdef int who = c.position.turn.actor
    cdef Word absorbing = types_in(c, zone) & c.mission.absorbing
    tell(c.sink, Event.EXPLODED, who, item, zone)
    if not absorbing:
        set_off(c, ConditionKind.IF_ZONE_BURNED, who, zone)
    part_with(c, who, item)
    actor(c).hands[item_of(actor(c).hands[0]) != item] = 0
    sort_inventory(c, who)
    if not absorbing:
        burn(c, who, zone)
    elif not spared(c, KILL, who, zone, -1, bit(lowest(absorbing))):
        kill_zombies(c, who, zone, lowest(absorbing), 1)


cdef void empty_gun(Context* c, int item) noexcept nogil:
    """An effect can fire a gun of which they hold no loaded copy."""
    cdef Card* hands = actor(c).hands
    if c.mission.items[item].ranged.reloads and card_of(item) in (hands[0], hands[1]):
        hands[hands[0] != card_of(item)] |= 1
        sort_inventory(c, c.position.turn.actor)


cdef int count_rerolls(Context* c, const Survivor* me, Wide fired) noexcept nogil:
    cdef Wide items = carried(me) if any_in(fired) else fired
    cdef int count = has_skill(me, Skill.LUCKY)
    cdef int item
    while any_in(items):
        item = pop_least(&items)
        if is_subset(fired, c.mission.items[item].rerolls):
            count += copies_of(me, item)
    return count


cdef void attack(Context* c, int weapon, bint ranged, int zone) noexcept nogil:
    cdef Survivor* survivor = actor(c)
    cdef int one = item_of(survivor.hands[0]) if weapon == BOTH else weapon
    cdef int other = item_of(survivor.hands[1]) if weapon == BOTH else weapon
    cdef Task* task
    if is_loud(c, survivor, one, ranged) or is_loud(c, survivor, other, ranged):
        make_noise(c, survivor.zone)
    if attack_of(c, one, ranged).kills_all:
        explode(c, one, zone)
        return
    prepare_rolls(c, c.position.turn.actor, weapon, ranged, zone, c.position.rolls)
    # These two wait under the attack, and do nothing unless its kills give them something to do.
    if c.mission.leaving:
        push(c, Job.RUNNING_SHORT)
    if c.mission.spraying and types_in(c, survivor.zone) & c.mission.spraying:
        wound(c, c.position.turn.actor, 0)
    task = push(c, Job.ATTACKING)
    task.stage = Stage.AIMING if aims_apart(survivor, weapon, ranged) else Stage.ROLLING
    task.detail = count_rerolls(c, survivor, merged(only(one), only(other)) if ranged else only(-1))
    if ranged:
        empty_gun(c, one)
        if weapon == BOTH:
            empty_gun(c, other)


cdef void aim(Context* c, int zone) noexcept nogil:
    c.position.rolls[1] = prepare_roll(c, c.position.turn.actor, c.position.rolls[1].weapon, True, zone)
    top(c).stage = Stage.ROLLING


cdef inline bint sixes_add_dice(Context* c, const Roll* roll) noexcept nogil:
    return roll.weapon != CAR and count_skills(
        actor(c), roll.use != WeaponUse.BY_MELEE, Skill.SIX_ADDS_DIE_MELEE, Skill.SIX_ADDS_DIE_RANGED,
        Skill.SIX_ADDS_DIE_COMBAT,
    )


cdef inline void end_throw(Context* c) noexcept nogil:
    if c.mission.has_sixes and sixes(c).hits:
        top(c).stage = Stage.COUNTING_SIXES
    elif c.mission.has_sixes and sixes(c).adding:
        keep_dice(c)
    else:
        top(c).stage = Stage.ROLLING
        top(c).count += 1


cdef void count_hits(Context* c, int hits, const uint8_t* faces) noexcept nogil:
    cdef Roll* roll = &c.position.rolls[top(c).count]
    cdef bint adding = top(c).stage == Stage.ADDING_DICE
    if c.sink:
        tell_roll(c, roll, hits, faces)
    roll.hits = roll.hits + hits if adding else hits
    roll.dice += sixes(c).adding if adding else 0
    if c.mission.has_sixes and sixes_add_dice(c, roll):
        sixes(c).hits = min(hits, 255)
    if c.mission.leaving and not adding and 0 < hits < roll.dice and may_leave_remains(c, roll):
        top(c).stage = Stage.COUNTING_ONES
    else:
        end_throw(c)


cdef void count_ones(Context* c, int ones) noexcept nogil:
    c.position.rolls[top(c).count].ones = ones
    end_throw(c)


cdef void count_sixes(Context* c, int count) noexcept nogil:
    sixes(c).owed[top(c).count], sixes(c).hits = count, 0
    end_throw(c)


cdef void tell_roll(Context* c, const Roll* roll, int hits, const uint8_t* faces) noexcept nogil:
    cdef int event[7 + MAX_DICE]
    cdef int dice = dice_thrown(c, roll)
    cdef int shown = dice if faces else 0
    cdef int die
    event[0], event[1], event[2], event[3] = Event.DICE_ROLLED, c.position.turn.actor, roll.weapon, roll.zone
    event[4], event[5], event[6] = dice, roll.accuracy, hits
    for die in range(shown):
        event[7 + die] = faces[die]
    c.sink.record(c.sink, event, 7 + shown)


cdef inline bint may_reroll(Context* c, const Task* task) noexcept nogil:
    cdef const Roll* rolls = c.position.rolls
    cdef int at_best = rolls[0].hits + rolls[1].hits  # the dice that no re-roll could improve
    if c.mission.has_sixes and sixes_add_dice(c, rolls):
        at_best = sixes(c).owed[0] + sixes(c).owed[1]
    if rolls[0].weapon == CAR or at_best == rolls[0].dice + rolls[1].dice:
        return False
    return task.detail or (has_skill(actor(c), Skill.REROLL_PER_TURN) and not (c.position.turn.used & USED_REROLL))


cdef void reroll(Context* c) noexcept nogil:
    if top(c).detail:
        top(c).detail -= 1
    else:
        c.position.turn.used |= USED_REROLL
    top(c).count = c.position.rolls[0].hits = c.position.rolls[1].hits = 0
    c.position.rolls[0].ones = c.position.rolls[1].ones = 0
    memset(sixes(c), 0, c.mission.has_sixes * sizeof(Sixes))


cdef void set_off_attack(Context* c, const Roll* rolls) noexcept nogil:
    cdef Scope scope = scope_at(c.position.turn.actor, rolls[0].zone)
    cdef bint is_split = rolls[1].dice and rolls[1].zone != rolls[0].zone
    cdef int i
    for i in range(1 + is_split):
        scope.here, scope.card = rolls[i].zone + 1, rolls[i].weapon + 1
        scope.hits = rolls[i].hits if is_split else rolls[0].hits + rolls[1].hits
        happen(c, ConditionKind.IF_ATTACKED, scope, rolls[i].zone, 0, 1)


cdef bint add_dice(Context* c) noexcept nogil:
    """Once the re-rolls are over, each 6 adds a die. False if none is owed."""
    cdef int i
    for i in range(2):
        sixes(c).adding = min(sixes(c).owed[i], c.mission.most_dice - c.position.rolls[i].dice)
        sixes(c).owed[i] = 0
        if sixes(c).adding:
            top(c).stage, top(c).count, top(c).detail = Stage.ADDING_DICE, i, 0
            return True
    return False


cdef void keep_dice(Context* c) noexcept nogil:
    cdef Roll* rolls = c.position.rolls
    cdef int i
    if c.mission.has_sixes and add_dice(c):
        return
    begin_attack_step(c)
    top(c).stage = Stage.DEALING_HITS
    top(c).count = top(c).detail = 0
    if is_awaited(c, ConditionKind.IF_ATTACKED) and rolls[0].weapon != CAR:
        set_off_attack(c, rolls)
    if friendly_fire_of(c, rolls) == FriendlyFire.FIRE_MISSES:
        for i in range(2):
            if rolls[i].by_priority and (rolls[i].weapon == CAR or not has_skill(actor(c), Skill.STEADY_HAND)):
                rolls[i].misses = min(rolls[i].dice - rolls[i].hits, 255)


cdef void resolve_attack(Context* c, Task* task) noexcept nogil:
    if task.stage == Stage.AIMING:
        ask(c, Prompt.ASK_AIM, actor(c).player)
    elif task.stage == Stage.DEALING_HITS:
        deal_hits(c, task)
    elif task.stage == Stage.COUNTING_ONES:
        ask(c, Prompt.ASK_ONES, CHANCE)
    elif task.stage == Stage.COUNTING_SIXES:
        ask(c, Prompt.ASK_SIXES, CHANCE)
    elif task.count < 2 and c.position.rolls[task.count].dice:
        ask(c, Prompt.ASK_ROLL, CHANCE)
    elif may_reroll(c, task):
        ask(c, Prompt.ASK_REROLL, actor(c).player)
    else:
        keep_dice(c)
