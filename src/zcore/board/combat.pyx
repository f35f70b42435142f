"""Attacks: the rolls, re-rolls, and who takes each hit."""

from libc.string cimport memset

from zcore.bits cimport add, lowest, pop_lowest
from zcore.board.codes cimport Event, Job, Marker, Prompt
from zcore.board.inventory cimport card_of, copies_of, item_of, throw_away, tidy
from zcore.board.position cimport (
    AIMING, ALL_ZOMBIES, CLEARED, DEALING_HITS, ROLLING, USED_REROLL, Card, actor, ask, figures_in, gain_xp,
    has_zombies, horde_in, lift_zombies, make_noise, pop, push, return_to_supply, survivors_in, top, zone_set,
)
from zcore.board.wounds cimport kill_survivor, wound
from zcore.dice cimport MAX_DICE
from zcore.protocol cimport CHANCE
from zcore.sink cimport tell

cdef enum:
    ALL_FIGURES = 0xFFFF
    ALL_SURVIVORS = 0xFFF0


cdef Roll plan_roll(Table* t, int who, int item, bint ranged, int zone) noexcept nogil:
    cdef const Survivor* survivor = &t.team[who]
    cdef const Attack* weapon = attack_of(t, item, ranged)
    cdef int bonus = knows(survivor, Skill.ROLL_BONUS_COMBAT)
    cdef Roll roll
    bonus += knows(survivor, Skill.ROLL_BONUS_RANGED if ranged else Skill.ROLL_BONUS_MELEE)
    roll.zone = zone
    roll.weapon = item
    roll.hits = 0
    roll.dice = weapon.dice + knows(survivor, Skill.EXTRA_DIE_COMBAT)
    roll.dice += knows(survivor, Skill.EXTRA_DIE_RANGED if ranged else Skill.EXTRA_DIE_MELEE)
    roll.accuracy = max(weapon.accuracy - bonus, 2)
    roll.damage = weapon.damage + knows(survivor, Skill.EXTRA_DAMAGE_RANGED if ranged else Skill.EXTRA_DAMAGE_MELEE)
    roll.by_priority = ranged and not (weapon.picks_targets or knows(survivor, Skill.SNIPER))
    roll.figures = ALL_FIGURES & ~bit(Marker.FIRST_SURVIVOR + who) if roll.by_priority else ALL_ZOMBIES
    return roll


cdef inline bint aims_apart(const Survivor* survivor, int weapon, bint ranged) noexcept nogil:
    return weapon == Marker.BOTH and ranged and knows(survivor, Skill.TRICK_SHOT)


cdef void plan_rolls(Table* t, int who, int weapon, bint ranged, int zone, Roll* rolls) noexcept nogil:
    cdef const Survivor* survivor = &t.team[who]
    memset(&rolls[1], 0, sizeof(Roll))
    if weapon != Marker.BOTH:
        rolls[0] = plan_roll(t, who, weapon, ranged, zone)
        return
    rolls[0] = plan_roll(t, who, item_of(survivor.hands[1]), ranged, zone)
    if survivor.hands[0] >> 1 == survivor.hands[1] >> 1 and not aims_apart(survivor, weapon, ranged):
        rolls[0].dice *= 2
        return
    rolls[1] = plan_roll(t, who, item_of(survivor.hands[0]), ranged, zone)
    if rolls[1].damage < rolls[0].damage:
        rolls[0], rolls[1] = rolls[1], rolls[0]


cdef void kill_zombies(Table* t, int zone, int kind, int count) noexcept nogil:
    lift_zombies(t, zone, kind, count)
    return_to_supply(t, kind, count)
    tell(t.sink, Event.ZOMBIES_KILLED, t.position.turn.actor, zone, kind, count)
    gain_xp(t, count * (5 if kind == Zombie.ABOMINATION else 1))
    if t.tables.counts_kills:
        t.position.kills[kind] = min(t.position.kills[kind] + count, 65535)
    if knows(actor(t), Skill.HOLD_YOUR_NOSE) and zone == actor(t).zone and not has_zombies(t, zone):
        add(zone_set(t, CLEARED), zone)


cdef void explode(Table* t, int item, int zone) noexcept nogil:
    cdef int who = t.position.turn.actor
    cdef Word victims = survivors_in(t, zone)
    cdef int kind
    tell(t.sink, Event.EXPLODED, who, item, zone)
    throw_away(t, who, item)
    actor(t).hands[item_of(actor(t).hands[0]) != item] = 0
    tidy(t, who)
    for kind in range(4):
        if horde_in(t, zone)[kind]:
            kill_zombies(t, zone, kind, horde_in(t, zone)[kind])
    while victims:
        kill_survivor(t, pop_lowest(&victims))


cdef void empty_gun(Table* t, int item) noexcept nogil:
    cdef Card* hands = actor(t).hands
    if t.tables.items[item].ranged.reloads:
        hands[hands[0] != card_of(item)] |= 1
        tidy(t, t.position.turn.actor)


cdef int count_rerolls(Table* t, Word fired) noexcept nogil:
    """Those that come back with every action. `fired` is empty in melee, which ammo never helps."""
    cdef Word carried = actor(t).carried if fired else 0
    cdef int count = knows(actor(t), Skill.LUCKY)
    cdef int item
    while carried:
        item = pop_lowest(&carried)
        if t.tables.items[item].rerolls & fired == fired:
            count += copies_of(actor(t), item)
    return count


cdef void attack(Table* t, int weapon, bint ranged, int zone) noexcept nogil:
    cdef Survivor* survivor = actor(t)
    cdef int one = item_of(survivor.hands[0]) if weapon == Marker.BOTH else weapon
    cdef int other = item_of(survivor.hands[1]) if weapon == Marker.BOTH else weapon
    cdef Task* task
    if (attack_of(t, one, ranged).loud or attack_of(t, other, ranged).loud) and not knows(survivor, Skill.NINJA):
        make_noise(t, survivor.zone)
    if attack_of(t, one, ranged).kills_all:
        explode(t, one, zone)
        return
    plan_rolls(t, t.position.turn.actor, weapon, ranged, zone, t.position.rolls)
    task = push(t, Job.ATTACKING)
    task.stage = AIMING if aims_apart(survivor, weapon, ranged) else ROLLING
    task.detail = count_rerolls(t, bit(one) | bit(other) if ranged else 0)
    if ranged:
        empty_gun(t, one)
        if weapon == Marker.BOTH:
            empty_gun(t, other)


cdef void aim(Table* t, int zone) noexcept nogil:
    t.position.rolls[1].zone = zone
    top(t).stage = ROLLING


cdef void count_hits(Table* t, int hits, const int* faces) noexcept nogil:
    cdef Roll* roll = &t.position.rolls[top(t).count]
    roll.hits = hits
    top(t).count += 1
    if t.sink:
        tell_roll(t, roll, faces)


cdef void tell_roll(Table* t, const Roll* roll, const int* faces) noexcept nogil:
    cdef int event[7 + MAX_DICE]
    cdef int shown = roll.dice if faces else 0
    cdef int die
    event[0], event[1], event[2], event[3] = Event.DICE_ROLLED, t.position.turn.actor, roll.weapon, roll.zone
    event[4], event[5], event[6] = roll.dice, roll.accuracy, roll.hits
    for die in range(shown):
        event[7 + die] = faces[die]
    t.sink.record(t.sink, event, 7 + shown)


cdef inline bint may_reroll(Table* t, const Task* task) noexcept nogil:
    cdef const Roll* rolls = t.position.rolls
    if rolls[0].weapon == Marker.CAR or rolls[0].hits + rolls[1].hits == rolls[0].dice + rolls[1].dice:
        return False
    return task.detail or (knows(actor(t), Skill.REROLL_PER_TURN) and not (t.position.turn.used & USED_REROLL))


cdef void reroll(Table* t) noexcept nogil:
    if top(t).detail:
        top(t).detail -= 1
    else:
        t.position.turn.used |= USED_REROLL
    top(t).count = t.position.rolls[0].hits = t.position.rolls[1].hits = 0


cdef void keep_dice(Table* t) noexcept nogil:
    top(t).stage = DEALING_HITS
    top(t).count = top(t).detail = 0


cdef Word targets_of(Table* t, const Roll* roll) noexcept nogil:
    cdef Word present = figures_in(t, roll.zone) & roll.figures
    cdef Word big = bit(Zombie.FATTY) | bit(Zombie.ABOMINATION)
    if roll.by_priority:
        present = present & ALL_SURVIVORS or present & bit(Zombie.WALKER) or present & big or present
    return present & hurt_by(roll.damage)


cdef inline bint kills_them_all(Table* t, const Roll* roll, Word targets) noexcept nogil:
    cdef int needed = 0
    cdef int kind
    while targets:
        kind = pop_lowest(&targets)
        if kind == Zombie.ABOMINATION:
            needed += t.tables.switches.abomination_hits - t.position.abomination_hits
        else:
            needed += horde_in(t, roll.zone)[kind]
    return roll.hits >= needed


cdef void strike(Table* t, Roll* roll, int figure, int most) noexcept nogil:
    """Deals up to `most` of the roll's hits to one kind of figure."""
    cdef int dealt = 1
    if figure >= Marker.FIRST_SURVIVOR:
        wound(t, figure - Marker.FIRST_SURVIVOR, roll.damage)
    elif figure != Zombie.ABOMINATION:
        dealt = min(most, horde_in(t, roll.zone)[figure])
        kill_zombies(t, roll.zone, figure, dealt)
    elif t.position.abomination_hits + 1 < t.tables.switches.abomination_hits:
        t.position.abomination_hits += 1
        tell(t.sink, Event.ABOMINATION_HIT, roll.zone, t.position.abomination_hits)
    else:
        kill_zombies(t, roll.zone, figure, 1)
    roll.hits -= dealt


cdef void hit(Table* t, int figure) noexcept nogil:
    strike(t, &t.position.rolls[top(t).count], figure, 1)


cdef inline void deal_hits(Table* t, Task* task) noexcept nogil:
    cdef Roll* roll = &t.position.rolls[task.count]
    cdef Word targets = targets_of(t, roll) if roll.hits else 0
    if targets == 0:
        memset(roll, 0, sizeof(Roll))
        if task.count == 0 and t.position.rolls[1].dice:
            task.count = 1
        else:
            pop(t)
    elif not targets & ALL_SURVIVORS and (targets == bit(lowest(targets)) or kills_them_all(t, roll, targets)):
        strike(t, roll, lowest(targets), roll.hits)
    else:
        ask(t, Prompt.ASK_HIT, actor(t).player)


cdef void resolve_attack(Table* t, Task* task) noexcept nogil:
    if task.stage == AIMING:
        ask(t, Prompt.ASK_AIM, actor(t).player)
    elif task.stage == DEALING_HITS:
        deal_hits(t, task)
    elif task.count < 2 and t.position.rolls[task.count].dice:
        ask(t, Prompt.ASK_ROLL, CHANCE)
    elif may_reroll(t, task):
        ask(t, Prompt.ASK_REROLL, actor(t).player)
    else:
        keep_dice(t)
