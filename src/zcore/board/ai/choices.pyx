"""The heuristic's smaller choices: cards, skills, the order of play, and who is bitten."""

from zcore.bits cimport Word, bit, lowest, pop_lowest
from zcore.board.ai.gear cimport armament, completes, hand_worth, punch
from zcore.board.ai.lore cimport Instincts, instincts_of, lore_of, walk
from zcore.board.codes cimport COUNTED_SKILLS, Job, Marker, Phase, Skill, Verb, Zombie
from zcore.board.inventory cimport copies_of, count_cards, equipment, in_hands, item_of, reserve_slots
from zcore.board.position cimport Roll, Survivor, actor, count_zombies, is_in, knows, top
from zcore.board.wounds cimport shields


cdef float keep_worth(Table* t, const Agenda* agenda, const Survivor* owner, int item) noexcept nogil:
    cdef const Instincts* w = instincts_of(t)
    cdef float worth = lore_of(t).worth[item] + w.needed * is_in(agenda.precious, item)
    if agenda.sealed and owner.carried & t.tables.tools == bit(item):
        worth += w.tool
    return worth


cdef float rate_pair(Table* t, const Agenda* agenda, int one, int other) noexcept nogil:
    """Either item may be -1."""
    cdef const Instincts* w = instincts_of(t)
    cdef Word held = ((bit(one) if one >= 0 else 0) | (bit(other) if other >= 0 else 0)) & t.tables.held
    cdef float rating = hand_worth(t, 2 * one + 2) + hand_worth(t, 2 * other + 2)
    if one >= 0 and other >= 0:
        rating += w.twin * (one == other)
        rating += w.mixed * (held & t.tables.traits.melee != 0 and held & t.tables.traits.ranged != 0)
    return rating + w.tool * (agenda.sealed > 0 and held & t.tables.tools != 0)


cdef float best_rearrangement(Table* t, const Agenda* agenda) noexcept nogil:
    cdef const Survivor* me = actor(t)
    cdef Word weapons = me.carried & t.tables.held
    cdef float now = rate_pair(t, agenda, item_of(me.hands[0]), item_of(me.hands[1]))
    cdef float best = now
    cdef Word others
    cdef int one
    while weapons:
        one = pop_lowest(&weapons)
        others = weapons | (bit(one) if copies_of(me, one) > 1 else 0)
        best = max(best, rate_pair(t, agenda, one, -1))
        while others:
            best = max(best, rate_pair(t, agenda, one, pop_lowest(&others)))
    return best - now


cdef float rate_gift(Table* t, const Survivor* giver, const Survivor* taker, int item) noexcept nogil:
    """Spare weapons go to those who would hold them, and parts to whoever has the other part."""
    cdef Word made = completes(t, bit(item), taker.carried) & completes(t, giver.carried, taker.carried)
    cdef bint spare = copies_of(giver, item) > is_in(in_hands(giver), item) + (giver.hands[0] == giver.hands[1])
    if made:
        return lore_of(t).worth[lowest(made)] - lore_of(t).worth[item] - 0.1 * count_cards(taker)
    if spare and is_in(t.tables.weapons, item) and count_cards(taker) < 2 + reserve_slots(taker):
        return lore_of(t).worth[item] - min(hand_worth(t, taker.hands[0]), hand_worth(t, taker.hands[1])) - 0.05
    return -1


cdef float best_trade(Table* t, const Agenda* agenda, int partner) noexcept nogil:
    cdef const Survivor* sides[2]
    cdef float best = -1
    cdef Word items
    cdef int side
    sides[0], sides[1] = actor(t), &t.team[partner]
    for side in range(2):
        items = sides[side].carried & (t.tables.weapons | t.tables.parts) if sides[side].stored else 0
        while items:
            best = max(best, rate_gift(t, sides[side], sides[1 - side], pop_lowest(&items)))
    return best + 2 * (completes(t, sides[0].carried, sides[1].carried) & agenda.precious != 0)


cdef float rate_victim(Table* t, const Agenda* agenda, int who, bint bitten) noexcept nogil:
    cdef const Instincts* w = instincts_of(t)
    cdef const Survivor* victim = &t.team[who]
    cdef Word items = equipment(t, victim)
    cdef float cheapest = 10 if items else 0
    if bitten and knows(victim, Skill.TOUGH) and t.position.phase == Phase.ZOMBIES:
        if not is_in(t.position.toughened, who):
            return 4
    if shields(t, victim):
        return 3
    if victim.wounds:
        return -6 - w.spare_armed * armament(t, victim) - w.spare_opener * is_in(agenda.openers, who) - 2 * (
            victim.carried & agenda.precious != 0
        )
    while items:
        cheapest = min(cheapest, keep_worth(t, agenda, victim, pop_lowest(&items)))
    return -cheapest


cdef float rate_starter(Table* t, const Agenda* agenda, int who) noexcept nogil:
    cdef const Instincts* w = instincts_of(t)
    cdef const Survivor* survivor = &t.team[who]
    cdef float rating = w.first_opener * (agenda.sealed > 0 and is_in(agenda.openers, who))
    rating += w.first_armed * armament(t, survivor) + w.first_wounded * survivor.wounds + w.first_xp * survivor.xp / 10
    rating += w.first_beset * (count_zombies(t, survivor.zone) > 0) * (punch(t, survivor, False) - 0.4)
    # A driver waits until the passengers are in.
    return rating - 3 * (survivor.driving != 0 and agenda.by_car)


cdef inline float rate_skill(int skill) noexcept nogil:
    if skill in (Skill.FREE_COMBAT, Skill.ROLL_BONUS_COMBAT, Skill.EXTRA_DIE_COMBAT, Skill.EXTRA_ACTION):
        return 2
    return 1 if skill < COUNTED_SKILLS or skill in (Skill.SLIPPERY, Skill.TOUGH, Skill.LUCKY) else 0.5


cdef float rate_reroll(Table* t) noexcept nogil:
    cdef const Roll* roll
    cdef float expected = 0
    cdef int hits = 0
    cdef int i
    for i in range(2):
        roll = &t.position.rolls[i]
        expected += roll.dice * (7 - roll.accuracy) / 6.0
        hits += roll.hits
    return 2 * (min(expected, 0.9 * count_zombies(t, t.position.rolls[0].zone)) - hits)


cdef float rate_steer(Table* t, int zone) noexcept nogil:
    cdef Word left = t.position.on_board
    cdef float rating = 0
    while left:
        rating -= 3.0 / (1 + walk(t, zone, t.team[pop_lowest(&left)].zone))
    return rating


cdef float rate_choice(Table* t, const Agenda* agenda, Action action) noexcept nogil:
    cdef const Survivor* owner = &t.team[top(t).who]
    cdef int verb = action.verb
    cdef int subject = action.subject
    if verb == Verb.ACTIVATE:
        return rate_starter(t, agenda, subject)
    if verb == Verb.WOUND:
        return rate_victim(t, agenda, subject, True)
    if verb == Verb.HIT and subject >= Marker.FIRST_SURVIVOR:
        return rate_victim(t, agenda, subject - Marker.FIRST_SURVIVOR, False)
    if verb == Verb.HIT:
        return 0.5 * (subject != Zombie.WALKER) + 0.3 * (subject == Zombie.RUNNER) + is_in(agenda.hunted, subject)
    if verb == Verb.DISCARD:
        return -2 * keep_worth(t, agenda, owner, subject)
    if verb == Verb.BLOCK:
        return 12 - 2 * keep_worth(t, agenda, owner, subject) + 2 * is_in(t.tables.traits.blocks_wound, subject)
    if verb == Verb.HOLD:
        return 2 * rate_pair(t, agenda, subject, action.item)
    if verb == Verb.GIVE:
        return 2 * rate_gift(t, actor(t), owner, subject)
    if verb == Verb.TAKE:
        return 2 * rate_gift(t, owner, actor(t), subject)
    if verb == Verb.LEARN:
        return rate_skill(subject)
    if verb == Verb.REROLL:
        return rate_reroll(t)
    if verb == Verb.STEER:
        return rate_steer(t, subject)
    if verb == Verb.REDRAW and top(t).job == Job.SEARCHING:
        return 1 - 2 * keep_worth(t, agenda, actor(t), item_of(top(t).detail))
    if verb == Verb.ESCAPE:
        return 3 if agenda.ready and not (agenda.count and agenda.finale.count > 1) else -3
    return 0
