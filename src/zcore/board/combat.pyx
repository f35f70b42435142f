"""Attacks: the rolls, re-rolls, and who takes each hit."""

from libc.string cimport memset

from zcore.bits cimport add, lowest, pop_lowest
from zcore.board.codes cimport BOTH, CAR, CLEARED_ZONES, FIRST_SURVIVOR, USED_REROLL, Event, Prompt
from zcore.board.inventory cimport card_of, copies_of, sort_inventory, throw_away
from zcore.board.jobs cimport Job, Stage
from zcore.board.position cimport (
    ALL_ZOMBIES, Card, actor, ask, figures_in, gain_xp, has_zombies, horde_in, lift_zombies, make_noise, pop, push,
    return_to_supply, survivors_in, top, zone_set,
)
from zcore.board.wounds cimport kill_survivor, wound
from zcore.codes cimport CHANCE, MAX_COUNT
from zcore.dice cimport MAX_DICE
from zcore.sink cimport tell

cdef enum:
    BEST_ACCURACY = 2


cdef Roll plan_roll(Context* c, int who, int item, bint ranged, int zone) noexcept nogil:
    cdef const Survivor* survivor = &c.team[who]
    cdef const Attack* weapon = attack_of(c, item, ranged)
    cdef int bonus = has_skill(survivor, Skill.ROLL_BONUS_COMBAT)
    cdef Roll roll
    bonus += has_skill(survivor, Skill.ROLL_BONUS_RANGED if ranged else Skill.ROLL_BONUS_MELEE)
    roll.zone = zone
    roll.weapon = item
    roll.hits = 0
    roll.dice = weapon.dice + has_skill(survivor, Skill.EXTRA_DIE_COMBAT)
    roll.dice += has_skill(survivor, Skill.EXTRA_DIE_RANGED if ranged else Skill.EXTRA_DIE_MELEE)
    roll.accuracy = max(weapon.accuracy - bonus, <int>BEST_ACCURACY)
    roll.damage = weapon.damage + has_skill(survivor, Skill.EXTRA_DAMAGE_RANGED if ranged else Skill.EXTRA_DAMAGE_MELEE)
    roll.by_priority = ranged and not (weapon.picks_targets or has_skill(survivor, Skill.SNIPER))
    roll.figures = ALL_ZOMBIES
    if roll.by_priority:
        roll.figures |= (bit(c.mission.team_size) - 1 - bit(who)) << FIRST_SURVIVOR
    return roll


cdef inline bint aims_apart(const Survivor* survivor, int weapon, bint ranged) noexcept nogil:
    return weapon == BOTH and ranged and has_skill(survivor, Skill.TRICK_SHOT)


cdef void plan_rolls(Context* c, int who, int weapon, bint ranged, int zone, Roll* rolls) noexcept nogil:
    cdef const Survivor* survivor = &c.team[who]
    memset(&rolls[1], 0, sizeof(Roll))
    if weapon != BOTH:
        rolls[0] = plan_roll(c, who, weapon, ranged, zone)
        return
    rolls[0] = plan_roll(c, who, item_of(survivor.hands[1]), ranged, zone)
    if survivor.hands[0] >> 1 == survivor.hands[1] >> 1 and not aims_apart(survivor, weapon, ranged):
        rolls[0].dice *= 2
        return
    rolls[1] = plan_roll(c, who, item_of(survivor.hands[0]), ranged, zone)
    if rolls[1].damage < rolls[0].damage:
        rolls[0], rolls[1] = rolls[1], rolls[0]


cdef void kill_zombies(Context* c, int zone, int kind, int count) noexcept nogil:
    lift_zombies(c, zone, kind, count)
    return_to_supply(c, kind, count)
    tell(c.sink, Event.ZOMBIES_KILLED, c.position.turn.actor, zone, kind, count)
    gain_xp(c, count * (<int>ABOMINATION_XP if kind == Zombie.ABOMINATION else 1))
    if c.mission.counts_kills:
        c.position.kills[kind] = min(c.position.kills[kind] + count, <int>MAX_COUNT)
    if has_skill(actor(c), Skill.HOLD_YOUR_NOSE) and zone == actor(c).zone and not has_zombies(c, zone):
        add(zone_set(c, CLEARED_ZONES), zone)


cdef void explode(Context* c, int item, int zone) noexcept nogil:
    cdef int who = c.position.turn.actor
    cdef Word victims = survivors_in(c, zone)
    cdef int kind
    tell(c.sink, Event.EXPLODED, who, item, zone)
    throw_away(c, who, item)
    actor(c).hands[item_of(actor(c).hands[0]) != item] = 0
    sort_inventory(c, who)
    for kind in range(4):
        if horde_in(c, zone)[kind]:
            kill_zombies(c, zone, kind, horde_in(c, zone)[kind])
    while victims:
        kill_survivor(c, pop_lowest(&victims))


cdef void empty_gun(Context* c, int item) noexcept nogil:
    cdef Card* hands = actor(c).hands
    if c.mission.items[item].ranged.reloads:
        hands[hands[0] != card_of(item)] |= 1
        sort_inventory(c, c.position.turn.actor)


cdef int count_rerolls(Context* c, Word fired) noexcept nogil:
    """Those that come back with every action. `fired` is empty in melee, which ammo never helps."""
    cdef Word carried = actor(c).carried if fired else 0
    cdef int count = has_skill(actor(c), Skill.LUCKY)
    cdef int item
    while carried:
        item = pop_lowest(&carried)
        if c.mission.items[item].rerolls & fired == fired:
            count += copies_of(actor(c), item)
    return count


cdef void attack(Context* c, int weapon, bint ranged, int zone) noexcept nogil:
    cdef Survivor* survivor = actor(c)
    cdef int one = item_of(survivor.hands[0]) if weapon == BOTH else weapon
    cdef int other = item_of(survivor.hands[1]) if weapon == BOTH else weapon
    cdef Task* task
    if (attack_of(c, one, ranged).loud or attack_of(c, other, ranged).loud) and not has_skill(survivor, Skill.NINJA):
        make_noise(c, survivor.zone)
    if attack_of(c, one, ranged).kills_all:
        explode(c, one, zone)
        return
    plan_rolls(c, c.position.turn.actor, weapon, ranged, zone, c.position.rolls)
    task = push(c, Job.ATTACKING)
    task.stage = Stage.AIMING if aims_apart(survivor, weapon, ranged) else Stage.ROLLING
    task.detail = count_rerolls(c, bit(one) | bit(other) if ranged else 0)
    if ranged:
        empty_gun(c, one)
        if weapon == BOTH:
            empty_gun(c, other)


cdef void aim(Context* c, int zone) noexcept nogil:
    c.position.rolls[1].zone = zone
    top(c).stage = Stage.ROLLING


cdef void count_hits(Context* c, int hits, const int* faces) noexcept nogil:
    cdef Roll* roll = &c.position.rolls[top(c).count]
    roll.hits = hits
    top(c).count += 1
    if c.sink:
        tell_roll(c, roll, faces)


cdef void tell_roll(Context* c, const Roll* roll, const int* faces) noexcept nogil:
    cdef int event[7 + MAX_DICE]
    cdef int shown = roll.dice if faces else 0
    cdef int die
    event[0], event[1], event[2], event[3] = Event.DICE_ROLLED, c.position.turn.actor, roll.weapon, roll.zone
    event[4], event[5], event[6] = roll.dice, roll.accuracy, roll.hits
    for die in range(shown):
        event[7 + die] = faces[die]
    c.sink.record(c.sink, event, 7 + shown)


cdef inline bint may_reroll(Context* c, const Task* task) noexcept nogil:
    cdef const Roll* rolls = c.position.rolls
    if rolls[0].weapon == CAR or rolls[0].hits + rolls[1].hits == rolls[0].dice + rolls[1].dice:
        return False
    return task.detail or (has_skill(actor(c), Skill.REROLL_PER_TURN) and not (c.position.turn.used & USED_REROLL))


cdef void reroll(Context* c) noexcept nogil:
    if top(c).detail:
        top(c).detail -= 1
    else:
        c.position.turn.used |= USED_REROLL
    top(c).count = c.position.rolls[0].hits = c.position.rolls[1].hits = 0


cdef void keep_dice(Context* c) noexcept nogil:
    top(c).stage = Stage.DEALING_HITS
    top(c).count = top(c).detail = 0


cdef Word targets_of(Context* c, const Roll* roll) noexcept nogil:
    cdef Word present = figures_in(c, roll.zone) & roll.figures
    cdef Word big = bit(Zombie.FATTY) | bit(Zombie.ABOMINATION)
    if roll.by_priority:
        present = present & ~<Word>ALL_ZOMBIES or present & bit(Zombie.WALKER) or present & big or present
    return present & hurt_by(roll.damage)


cdef inline bint kills_them_all(Context* c, const Roll* roll, Word targets) noexcept nogil:
    cdef int needed = 0
    cdef int kind
    while targets:
        kind = pop_lowest(&targets)
        if kind == Zombie.ABOMINATION:
            needed += c.mission.switches.abomination_hits - c.position.abomination_hits
        else:
            needed += horde_in(c, roll.zone)[kind]
    return roll.hits >= needed


cdef void strike(Context* c, Roll* roll, int figure, int most) noexcept nogil:
    """Deals up to `most` of the roll's hits to one kind of figure."""
    cdef int dealt = 1
    if figure >= FIRST_SURVIVOR:
        wound(c, figure - FIRST_SURVIVOR, roll.damage)
    elif figure != Zombie.ABOMINATION:
        dealt = min(most, horde_in(c, roll.zone)[figure])
        kill_zombies(c, roll.zone, figure, dealt)
    elif c.position.abomination_hits + 1 < c.mission.switches.abomination_hits:
        c.position.abomination_hits += 1
        tell(c.sink, Event.ABOMINATION_HIT, roll.zone, c.position.abomination_hits)
    else:
        kill_zombies(c, roll.zone, figure, 1)
    roll.hits -= dealt


cdef void hit(Context* c, int figure) noexcept nogil:
    strike(c, &c.position.rolls[top(c).count], figure, 1)


cdef inline void deal_hits(Context* c, Task* task) noexcept nogil:
    cdef Roll* roll = &c.position.rolls[task.count]
    cdef Word targets = targets_of(c, roll) if roll.hits else 0
    if targets == 0:
        memset(roll, 0, sizeof(Roll))
        if task.count == 0 and c.position.rolls[1].dice:
            task.count = 1
        else:
            pop(c)
    elif not targets >> FIRST_SURVIVOR and (targets == bit(lowest(targets)) or kills_them_all(c, roll, targets)):
        strike(c, roll, lowest(targets), roll.hits)
    else:
        ask(c, Prompt.ASK_HIT, actor(c).player)


cdef void resolve_attack(Context* c, Task* task) noexcept nogil:
    if task.stage == Stage.AIMING:
        ask(c, Prompt.ASK_AIM, actor(c).player)
    elif task.stage == Stage.DEALING_HITS:
        deal_hits(c, task)
    elif task.count < 2 and c.position.rolls[task.count].dice:
        ask(c, Prompt.ASK_ROLL, CHANCE)
    elif may_reroll(c, task):
        ask(c, Prompt.ASK_REROLL, actor(c).player)
    else:
        keep_dice(c)
