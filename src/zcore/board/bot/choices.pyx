"""The heuristic's smaller choices: cards, skills, the order of play, and who is bitten."""

from zcore.board.bot.data cimport Weights, data_of, walk, weights_of
from zcore.board.bot.gear cimport (
    carries_any, completes, hand_worth, hits_here, hold, is_dying, weak_types, weapons_worth,
)
from zcore.board.bot.special_rules cimport rate_option
from zcore.board.model.codes cimport FIRST_SURVIVOR, HANDS, Verb
from zcore.board.model.fields cimport Roll, Survivor
from zcore.board.model.jobs cimport Job, Phase
from zcore.board.model.mission cimport ZombieType
from zcore.board.model.parts cimport leaders
from zcore.board.model.position cimport actor, has_skill, health_of, is_in, playing, survivors_in, top
from zcore.board.model.skills cimport COUNTED_SKILLS, Skill
from zcore.board.rules.survivors.combat cimport can_pair
from zcore.board.rules.survivors.inventory cimport (
    HAS_SPARE_WEAPON, carried, copies_of, count_cards, equipment, has_in_hand, in_hands, item_of, reserve_slots,
)
from zcore.board.rules.survivors.wounds cimport blocking_items
from zcore.board.rules.zombies.counts cimport count_zombies
from zcore.util.bits cimport Word, pop_lowest
from zcore.util.wide cimport Wide, any_in, common, contains, is_only, least, merged, only, overlap, pop_least


cdef float keep_worth(Context* c, const Agenda* agenda, const Survivor* owner, int item) noexcept nogil:
    cdef const Weights* w = weights_of(c)
    cdef float worth = data_of(c).worth[item] + w.needed * contains(agenda.goal_items, item)
    if agenda.sealed and is_only(common(carried(owner), c.mission.tools), item):
        worth += w.tool
    return worth


cdef float rate_pair(Context* c, const Agenda* agenda, const Survivor* owner, int one, int other) noexcept nogil:
    """Either item may be -1."""
    cdef const Weights* w = weights_of(c)
    cdef Survivor trial = owner[0]
    hold(&trial, one, other)
    cdef Wide held = in_hands(&trial)
    cdef float first = hand_worth(c, trial.hands[0])
    cdef float second = hand_worth(c, trial.hands[1])
    cdef bint paired = can_pair(c, &trial, False) or can_pair(c, &trial, True)
    cdef float rating = max(first, second) + min(first, second) * (w.paired if paired else w.unpaired)
    if one >= 0 and other >= 0:
        rating += w.mixed * (overlap(held, c.mission.traits.melee) and overlap(held, c.mission.traits.ranged))
    return rating + w.tool * (agenda.sealed > 0 and overlap(held, c.mission.tools))


cdef float best_rearrangement(Context* c, const Agenda* agenda) noexcept nogil:
    cdef const Survivor* me = actor(c)
    if not me.gear & HAS_SPARE_WEAPON:
        return 0
    cdef Wide weapons = common(carried(me), c.mission.held)
    cdef float now = rate_pair(c, agenda, me, item_of(me.hands[0]), item_of(me.hands[1]))
    cdef float best = now
    cdef Wide others
    cdef int one
    while any_in(weapons):
        one = pop_least(&weapons)
        others = merged(weapons, only(one if copies_of(me, one) > 1 else -1))
        best = max(best, rate_pair(c, agenda, me, one, -1))
        while any_in(others):
            best = max(best, rate_pair(c, agenda, me, one, pop_least(&others)))
    return best - now


cdef float rate_gift(Context* c, const Survivor* giver, const Survivor* taker, int item) noexcept nogil:
    """Spare weapons go to those who would hold them, and parts to whoever has the other part."""
    cdef Wide made = common(completes(c, only(item), carried(taker)), completes(c, carried(giver), carried(taker)))
    cdef bint spare = copies_of(giver, item) > has_in_hand(giver, item) + (giver.hands[0] == giver.hands[1])
    if any_in(made):
        return data_of(c).worth[least(made)] - data_of(c).worth[item] - 0.1 * count_cards(taker)
    if spare and contains(c.mission.weapons, item) and count_cards(taker) < HANDS + reserve_slots(taker):
        return data_of(c).worth[item] - min(hand_worth(c, taker.hands[0]), hand_worth(c, taker.hands[1])) - 0.05
    return -1


cdef float best_trade(Context* c, const Agenda* agenda, int partner) noexcept nogil:
    cdef const Survivor* sides[2]
    cdef float best = -1
    cdef Wide items
    cdef int side
    sides[0], sides[1] = actor(c), &c.team[partner]
    for side in range(2):
        items = common(carried(sides[side]), merged(c.mission.weapons, c.mission.parts))
        while sides[side].stored and any_in(items):
            best = max(best, rate_gift(c, sides[side], sides[1 - side], pop_least(&items)))
    return best + 2 * overlap(completes(c, carried(sides[0]), carried(sides[1])), agenda.goal_items)


cdef float rate_victim(Context* c, const Agenda* agenda, int who, bint bitten) noexcept nogil:
    cdef const Weights* w = weights_of(c)
    cdef const Survivor* victim = &c.team[who]
    cdef Wide items = equipment(c, victim)
    cdef float cheapest = 10 if any_in(items) else 0
    if bitten and has_skill(victim, Skill.TOUGH) and c.position.phase == Phase.ZOMBIES:
        if not is_in(c.position.toughened, who):
            return 4
    if any_in(blocking_items(c, victim)):
        return 3
    if not (c.mission.switches.wounds_cost_cards or is_dying(c, victim)):
        return health_of(c, victim) - victim.wounds - 3
    if is_dying(c, victim):
        return -6 - w.spare_armed * weapons_worth(c, victim) - w.spare_opener * is_in(agenda.openers, who) - 2 * (
            carries_any(victim, agenda.goal_items)
        )
    while any_in(items):
        cheapest = min(cheapest, keep_worth(c, agenda, victim, pop_least(&items)))
    return -cheapest


cdef float rate_kill(Context* c, int kind) noexcept nogil:
    cdef const ZombieType* zombie = &c.mission.types[kind]
    cdef bint close = c.position.rolls[top(c).count].zone == actor(c).zone
    cdef bint sprays = close and not has_skill(actor(c), Skill.TOXIC_IMMUNITY)
    return 0.5 * (not is_in(weak_types(c), kind)) + 0.8 * (zombie.actions - 1) - 3 * sprays * zombie.spray


cdef inline bint has_friend_on_foot(Context* c, int zone) noexcept nogil:
    """One who has yet to play in this round."""
    cdef Word friends = survivors_in(c, zone) & playing(c) & ~c.position.activated
    while friends:
        if not c.team[pop_lowest(&friends)].car:
            return True
    return False


cdef float rate_starter(Context* c, const Agenda* agenda, int who) noexcept nogil:
    cdef const Weights* w = weights_of(c)
    cdef const Survivor* survivor = &c.team[who]
    cdef float rating = w.first_opener * (agenda.sealed > 0 and is_in(agenda.openers, who))
    rating += w.first_armed * weapons_worth(c, survivor) + w.first_wounded * survivor.wounds
    rating += w.first_xp * survivor.xp / 10
    rating += w.first_beset * (count_zombies(c, survivor.zone) > 0) * (hits_here(c, survivor, False) - 0.4)
    # A driver waits until the passengers are in, and they wait to be driven.
    if survivor.driving:
        return rating - 3 * (agenda.ready and has_friend_on_foot(c, survivor.zone))
    return rating - 2 * (survivor.car != 0)


cdef inline float rate_skills(Context* c, Wide skills) noexcept nogil:
    cdef float rating = 0
    cdef int skill
    while any_in(skills):
        skill = pop_least(&skills)
        if skill in (Skill.FREE_COMBAT, Skill.ROLL_BONUS_COMBAT, Skill.EXTRA_DIE_COMBAT, Skill.EXTRA_ACTION):
            rating += 2
        elif skill == Skill.TOXIC_IMMUNITY:
            rating += 1.5 if c.mission.spraying else 0
        else:
            rating += 1 if skill < COUNTED_SKILLS or skill in (Skill.SLIPPERY, Skill.TOUGH, Skill.LUCKY) else 0.5
    return rating


cdef float rate_reroll(Context* c) noexcept nogil:
    cdef const Roll* roll
    cdef float expected = 0
    cdef int hits = 0
    cdef int i
    for i in range(2):
        roll = &c.position.rolls[i]
        expected += roll.dice * (7 - roll.accuracy) / 6.0
        hits += roll.hits
    return 2 * (min(expected, 0.9 * count_zombies(c, c.position.rolls[0].zone)) - hits)


cdef float rate_steer(Context* c, int zone) noexcept nogil:
    cdef Word left = c.position.on_board
    cdef float rating = 0
    while left:
        rating -= 3.0 / (1 + walk(c, zone, c.team[pop_lowest(&left)].zone))
    return rating


cdef float rate_choice(Context* c, const Agenda* agenda, Action action) noexcept nogil:
    cdef const Survivor* owner = &c.team[top(c).who]
    cdef int verb = action.verb
    cdef int subject = action.subject
    cdef int lead
    if verb == Verb.ACTIVATE:
        return rate_starter(c, agenda, subject)
    if verb == Verb.WOUND:
        return rate_victim(c, agenda, subject, True)
    if verb == Verb.HIT and subject >= FIRST_SURVIVOR:
        return rate_victim(c, agenda, subject - FIRST_SURVIVOR, False)
    if verb == Verb.HIT:
        return rate_kill(c, subject) + is_in(agenda.hunted, subject)
    if verb == Verb.DISCARD:
        return -2 * keep_worth(c, agenda, owner, subject)
    if verb == Verb.BLOCK:
        return 12 - 2 * keep_worth(c, agenda, owner, subject) + 2 * contains(c.mission.traits.blocks_wound, subject)
    if verb == Verb.HOLD:
        return 2 * rate_pair(c, agenda, owner, subject, action.second)
    if verb == Verb.GIVE:
        return 2 * rate_gift(c, actor(c), owner, subject)
    if verb == Verb.TAKE:
        return 2 * rate_gift(c, owner, actor(c), subject)
    if verb == Verb.ENTRUST:  # A companion is safer with whoever is further from death.
        lead = is_dying(c, actor(c)) - is_dying(c, owner)
        return (lead if leaders(c)[subject] != top(c).who + 1 else -lead) - 0.5
    if verb == Verb.LEARN:
        return rate_skills(c, c.mission.skill_sets[subject].skills)
    if verb == Verb.CHOOSE:
        return rate_option(c, subject)
    if verb == Verb.REROLL:
        return rate_reroll(c)
    if verb == Verb.STEER:
        return rate_steer(c, subject)
    if verb == Verb.REDRAW and top(c).job == Job.SEARCHING:
        return 1 - 2 * keep_worth(c, agenda, actor(c), item_of(top(c).detail))
    if verb == Verb.ESCAPE:
        return 3 if agenda.ready and not (agenda.count and agenda.final_goal.count > 1) else -3
    return 0
