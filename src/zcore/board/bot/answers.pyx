"""The features of one answer to a prompt."""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from zcore.board.bot.agenda cimport ANY, has_errand, is_done, owes, will_do
from zcore.board.bot.arms cimport Arms, is_dying
from zcore.board.bot.attempts cimport would_help
from zcore.board.bot.card_answers cimport describe_card, describe_card_answer, describe_trade
from zcore.board.bot.facts cimport GIFT, SPAWNS, WOUNDS, Facts, serves, undoes
from zcore.board.bot.features cimport ONE, Other, amount, flag, heaviness, nearness, power, scaled
from zcore.board.bot.risks cimport Risk, Stance, actions_left, risk_of
from zcore.board.bot.routes cimport Routes, find_routes, is_sealed, plain_steps, steps_to
from zcore.board.bot.scene cimport EVERY, FARTHEST, GOAL, INTRUDER, LANDMARKS, count_dark_rooms, count_in, is_known
from zcore.board.bot.situation cimport describe_place, describe_surroundings, xp_nearness
from zcore.board.bot.tables cimport DOOR_STEPS, Tables
from zcore.board.model.codes cimport (
    BOTH, CAR_IS_DRIVABLE, FIRST_SURVIVOR, ConditionKind, EffectKind, FriendlyFire, Prompt, Status,
    SurvivorCount, Things, Verb, WeaponUse,
)
from zcore.board.model.context cimport Context, init_context
from zcore.board.model.fields cimport Roll, Scope, Survivor
from zcore.board.model.jobs cimport Phase
from zcore.board.model.mission cimport CAR_DAMAGE, Action
from zcore.board.model.parts cimport leaders, trigger_states, uses
from zcore.board.model.position cimport (
    ALL_ZOMBIES, ORDINARY, car_is, has_skill, is_in, playing, riders_of, survivors_in, top, with_status,
)
from zcore.board.model.scopes cimport scope_of, turn_to
from zcore.board.model.script cimport Condition, Effect
from zcore.board.model.skills cimport COUNTED_SKILLS, Skill
from zcore.board.rules.engine cimport step
from zcore.board.rules.map.sight cimport range_to
from zcore.board.rules.prices cimport Price
from zcore.board.rules.scenario.happenings cimport is_awaited
from zcore.board.rules.scenario.objectives cimport objective_xp
from zcore.board.rules.scenario.restrictions cimport next_objective
from zcore.board.rules.scenario.sequences cimport next_effect
from zcore.board.rules.scenario.verdicts cimport cost_of
from zcore.board.rules.survivors.combat cimport attack_of, prepare_rolls
from zcore.board.rules.survivors.hits cimport hurt_by, targets_of
from zcore.board.rules.survivors.inventory cimport HAS_ARMOR
from zcore.board.rules.zombies.counts cimport count_of, horde_in, types_in
from zcore.codes cimport Ending
from zcore.protocol cimport Head
from zcore.util.bits cimport Cursor, Word, advance, bit, count_bits, each, has, pop_lowest
from zcore.util.wide cimport Wide, any_in, overlap, pop_least

cdef enum:
    MOST_FREE_USES = 8  # in a turn
    WELL_ARMED = 12  # the worth of weapons that a search seldom improves on
    LARGEST_COPY = 16384  # bytes; an answer in a larger position is not tried out


cdef inline void describe_effects(const Scene* scene, const Facts* facts, Answer* out) noexcept nogil:
    cdef Facts feared = scene.feared
    if out.needed:  # A loss among its effects then guards against doing it wrongly, and the errand says how to do it.
        feared.results = 0
    cdef bint is_feared = serves(facts, &feared)
    out.harmful = max(out.harmful, ONE if is_feared else ONE // 2 * (facts.results & (SPAWNS | WOUNDS) != 0))
    out.helpful = max(out.helpful, flag(facts.results & GIFT))


cdef inline bint is_reckless(const Answer* answer) noexcept nogil:
    return answer.harmful >= ONE and not answer.needed


cdef void describe_triggers(const Scene* scene, ConditionKind kind, int zone, Answer* out) noexcept nogil:
    """What the triggers that wait for this could do."""
    cdef Context* c = scene.c
    cdef Word waiting = c.mission.waiting_for[<int>kind]
    cdef int i
    while waiting:
        i = pop_lowest(&waiting)
        if not trigger_states(c)[i].spent and has(c.mission.triggers[i].when.zones, zone):
            describe_effects(scene, &scene.tables.of_triggers[i], out)


cdef inline void describe_xp(const Scene* scene, int sixths, Answer* out) noexcept nogil:
    out.raises_danger = scaled(min(sixths - 6 * (scene.danger_xp - scene.me.xp - 1), 6), 3)


cdef void describe_other(const Scene* scene, int who, Answer* out) noexcept nogil:
    cdef const Survivor* survivor = &scene.c.team[who]
    cdef const Arms* arms = &scene.arms[who]
    cdef Other* other = &out.other
    if not is_in(scene.c.position.on_board, who):
        return
    other.dying, other.vital = flag(is_dying(scene.c, survivor)), flag(is_in(scene.vital, who))
    other.melee, other.shots = power(arms.melee), power(arms.shots)
    other.opener, other.xp_near = flag(is_in(scene.access.openers, who)), xp_nearness(scene, survivor.xp)
    other.to_play, other.errand = flag(is_in(scene.to_play, who)), nearness(scene.nearest_errands[who])
    other.rider, other.driver = flag(survivor.car), flag(survivor.driving)
    out.cards.heavy = heaviness(arms.damage)
    out.cards.firebomb = flag(overlap(arms.cards, scene.tables.firebombs))


cdef inline void describe_way(const Scene* scene, int zone, int least_gain, Answer* out) noexcept nogil:
    """For a move, a drive or a door: the zone that it leads to, and which landmarks it brings nearer."""
    cdef Routes routes
    cdef int i, gain
    find_routes(&scene.access, zone, is_in(scene.access.openers, scene.who), &routes)
    describe_place(scene, scene.who, zone, &out.place)
    describe_surroundings(scene, zone, &routes, &out.place)
    for i in range(<int>LANDMARKS):
        gain = (scene.steps[i] - steps_to(&routes, scene.landmarks[i])) * (scene.steps[i] < FARTHEST)
        (<uint8_t*>&out.nearer)[i] = ONE * (gain >= least_gain) + ONE // 2 * (gain > least_gain)
    out.range = scaled(scene.routes.open[zone] - 1, ONE // 2) if least_gain == 1 else 0


cdef inline int describe_drive(const Scene* scene, int zone, Answer* out) noexcept nogil:
    """Returns the hits that it makes there, in sixths."""
    cdef Context* c = scene.c
    cdef Word prey = hurt_by(c, WeaponUse.BY_CAR, CAR_DAMAGE)
    cdef bint is_pulling_out = c.position.head.prompt == Prompt.ASK_ACTION
    cdef bint strikes_here = is_pulling_out != c.mission.switches.drives_fast
    cdef bint strikes_there = not (is_pulling_out and c.mission.switches.drives_fast)
    cdef Word struck = survivors_in(c, zone) * strikes_there | survivors_in(c, scene.me.zone) * strikes_here
    cdef int sixths = 3 * (count_of(c, zone, prey) * strikes_there + count_of(c, scene.me.zone, prey) * strikes_here)
    describe_way(scene, zone, 1, out)
    describe_xp(scene, sixths, out)
    out.kills, out.harmful = power(sixths), amount(count_bits(struck & ~riders_of(c, scene.me.car - 1)))
    return 3 * count_of(c, zone, prey) * strikes_there


cdef inline void describe_kills(const Scene* scene, int zone, Word targets, int sixths, Answer* out) noexcept nogil:
    out.kills, out.kills_fast = power(sixths), flag(targets & scene.tables.fast != 0)
    out.kills_tough = ONE * (targets & scene.tables.tough != 0) + 2 * ONE * (targets & scene.tables.bosses != 0)
    out.needed = flag(targets & scene.needs.hunted != 0 or has_errand(&scene.needs, zone, scene.who, Verb.MELEE, ANY))


cdef void describe_fire(const Scene* scene, int zone, Answer* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef Word types = types_in(c, zone)
    cdef int xp = 0
    cdef int kind
    describe_kills(scene, zone, types, 6 * count_in(scene.here[zone], EVERY), out)
    while types:
        kind = pop_lowest(&types)
        xp += horde_in(c, zone)[kind] * c.mission.types[kind].xp
    describe_xp(scene, 6 * xp, out)
    describe_triggers(scene, ConditionKind.IF_ZONE_BURNED, zone, out)
    out.needed = flag(types_in(c, zone) & scene.needs.hunted & scene.tables.bosses != 0)
    out.needed |= flag(has_errand(&scene.needs, zone, scene.who, Verb.SHOOT, ANY))
    out.helpful, out.pointless = flag(has_errand(&scene.extras, zone, scene.who, Verb.SHOOT, ANY)), is_reckless(out)
    out.pointless |= not (scene.here[zone] or out.needed or out.helpful)
    out.harmful, out.cards.firebomb = max(out.harmful, 2 * amount(count_bits(survivors_in(c, zone)))), ONE
    out.cards.goal_card = flag(overlap(scene.needs.kept, scene.tables.firebombs))


cdef inline int describe_attack(const Scene* scene, int weapon, bint ranged, int zone, Answer* out) noexcept nogil:
    """Returns its hits on zombies, in sixths."""
    cdef Context* c = scene.c
    cdef Word friends = survivors_in(c, zone) & ~bit(scene.who)
    cdef Roll rolls[2]
    cdef Word targets
    cdef int sixths, kills
    out.cards.ranged, out.range = flag(ranged), scaled(range_to(c, scene.me.zone, zone), ONE // 2)
    if zone != scene.me.zone:
        describe_place(scene, scene.who, zone, &out.place)
        out.place.in_the_way = flag(is_known(scene, GOAL) and steps_to(&scene.to_goal, zone) < scene.steps[<int>GOAL])
        out.nearer.intruder = flag(scene.tables.has_guarded and zone == scene.landmarks[<int>INTRUDER])
    if weapon != BOTH and attack_of(c, weapon, ranged).kills_all:
        describe_fire(scene, zone, out)
        return 12 * count_in(scene.here[zone], EVERY)
    out.pointless = not scene.here[zone] and not is_awaited(c, ConditionKind.IF_ATTACKED)
    prepare_rolls(c, scene.who, weapon, ranged, zone, rolls)
    targets = targets_of(c, &rolls[0])
    sixths = rolls[0].dice * (7 - rolls[0].accuracy) + rolls[1].dice * (7 - rolls[1].accuracy)
    if targets >> FIRST_SURVIVOR and rolls[0].by_priority:
        out.harmful, sixths = 2 * power(sixths), 0
    elif friends and rolls[0].by_priority and c.mission.switches.friendly_fire == FriendlyFire.FIRE_MISSES:
        if not has_skill(scene.me, Skill.STEADY_HAND):
            out.harmful = 2 * power(6 * (rolls[0].dice + rolls[1].dice) - sixths)
    elif zone == scene.me.zone and targets & c.mission.spraying and not has_skill(scene.me, Skill.TOXIC_IMMUNITY):
        out.harmful = ONE
    targets &= hurt_by(c, rolls[0].use, rolls[0].damage) & ALL_ZOMBIES
    out.cards.worth = power(sixths)
    sixths *= targets != 0
    kills = min(sixths, 6 * count_of(c, zone, hurt_by(c, rolls[0].use, rolls[0].damage)))
    describe_kills(scene, zone, targets, kills, out)
    describe_xp(scene, kills, out)
    out.cards.downgrade = flag(attack_of(c, rolls[0].weapon, ranged).reloads)
    return sixths


cdef void describe_seat(const Scene* scene, int car, bint driving, Answer* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef Word riders = riders_of(c, car) & ~bit(scene.who)
    cdef int who
    out.other.rider, out.cards.tool = amount(count_bits(riders)), flag(driving)
    while riders:
        who = pop_lowest(&riders)
        out.other.driver |= flag(c.team[who].driving)
        out.other.to_play |= flag(c.team[who].driving and is_in(scene.to_play, who))
    out.cards.worth = flag(car_is(c, car, CAR_IS_DRIVABLE))
    out.range = scaled(scene.road, ONE // 4)
    out.needed |= flag(scene.needs.by_car and will_do(&scene.needs, car))


cdef void describe_escape(const Scene* scene, Answer* out) noexcept nogil:
    """It is harmful if it takes the last car from survivors whom the goal needs."""
    cdef Context* c = scene.c
    cdef const Condition* goal = &c.mission.goals[c.mission.escape_goal]
    cdef Word behind = playing(c) & ~(riders_of(c, scene.me.car - 1) if goal.in_cars else bit(scene.who))
    cdef int leaving = count_bits(playing(c) & ~behind | with_status(c, Status.ESCAPED) & ~c.mission.companions)
    cdef int seats = 0 if goal.in_cars else count_bits(behind)
    cdef int wanted = scene.needs.party - leaving if goal.survivors == SurvivorCount.NUMBER else count_bits(behind)
    cdef int car
    for car in range(c.mission.car_count if goal.in_cars else 0):
        if car != scene.me.car - 1 and car_is(c, car, CAR_IS_DRIVABLE) and not is_in(c.position.escaped_cars, car):
            seats += c.mission.cars[car].seats
    wanted = max(wanted, count_bits(behind & scene.vital))
    out.needed, out.helpful = flag(is_done(&scene.needs)), flag(is_done(&scene.needs) and wanted <= 0)
    out.harmful = flag(wanted > seats or not is_done(&scene.needs) and not behind)
    out.other.rider = amount(max(wanted, 0))
    while behind and wanted > 0:
        out.pointless |= owes(&scene.needs, scene.who, pop_lowest(&behind))


cdef void describe_option(const Scene* scene, int option, Answer* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef const Effect* effect = next_effect(c)
    cdef int block = effect.subject
    cdef int things = c.mission.blocks[block].things
    cdef Scope scope = scope_of(c, top(c))
    cdef int thing = 0
    while effect.kind == EffectKind.DO_CHOOSE and c.mission.blocks[block].option != option:
        block += 1
    if effect.kind == EffectKind.DO_PICK:
        while c.mission.options[things][thing] != option:
            thing += 1
        turn_to(c, things, thing, &scope)
        if things == Things.OF_ZONES:
            describe_place(scene, scene.who, thing, &out.place)
        elif things == Things.OF_SURVIVORS:
            describe_other(scene, thing, out)
        elif things == Things.OF_ITEMS:
            describe_card(scene, thing, &out.cards)
    describe_effects(scene, &scene.tables.of_blocks[block], out)
    out.needed = flag(would_help(&scene.needs, &c.mission.blocks[block].effects, scope))


cdef void describe_skills(const Tables* tables, Wide skills, Other* out) noexcept nogil:
    cdef int skill
    out.vital, out.errand = flag(overlap(skills, tables.fighting)), flag(overlap(skills, tables.mobility))
    while any_in(skills):
        skill = pop_least(&skills)
        if skill in (Skill.EXTRA_DIE_MELEE, Skill.ROLL_BONUS_MELEE, Skill.FREE_MELEE, Skill.EXTRA_DAMAGE_MELEE):
            out.melee = ONE
        if skill in (Skill.EXTRA_DIE_RANGED, Skill.ROLL_BONUS_RANGED, Skill.FREE_RANGED, Skill.SNIPER):
            out.shots = ONE
        if skill < COUNTED_SKILLS:
            out.to_play = ONE
        if skill in (Skill.SLIPPERY, Skill.TOUGH, Skill.MEDIC, Skill.REGENERATION):
            out.dying = ONE


cdef int count_inmates(const Scene* scene, int building) noexcept nogil:
    """The zombies who are shut in there."""
    cdef Cursor groups = each(scene.c.zombie_zones, scene.c.words)
    cdef int count = 0
    while scene.shut_in and advance(&groups):
        if scene.c.mission.zones[groups.at].building == building and is_sealed(&scene.routes, groups.at):
            count += count_in(scene.here[groups.at], EVERY)
    return count


cdef void describe_reroll(const Scene* scene, Answer* out) noexcept nogil:
    cdef const Roll* rolls = scene.c.position.rolls
    cdef int sixths = rolls[0].dice * (7 - rolls[0].accuracy) + rolls[1].dice * (7 - rolls[1].accuracy)
    cdef int zombies = count_in(scene.here[rolls[0].zone], EVERY)
    cdef int gain = min(sixths, 6 * zombies) - 6 * min(rolls[0].hits + rolls[1].hits, zombies)
    out.cards.upgrade, out.cards.downgrade = power(max(gain, 0)), power(max(-gain, 0))


cdef void describe_zombie_choice(const Scene* scene, int zone, Answer* out) noexcept nogil:
    """For the zone where zombies are to go or to appear."""
    cdef Word left = playing(scene.c)
    cdef int nearest = FARTHEST
    while left:
        nearest = min(nearest, plain_steps(&scene.access, zone, scene.c.team[pop_lowest(&left)].zone))
    describe_place(scene, scene.who, zone, &out.place)
    out.place.apart, out.harmful = scaled(nearest, 4), flag(has(scene.tables.guarded, zone))


cdef inline void describe_victim(const Scene* scene, int who, Answer* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef const Survivor* victim = &c.team[who]
    cdef bint is_tough = has_skill(victim, Skill.TOUGH) and not is_in(c.position.toughened, who)
    describe_other(scene, who, out)
    out.helpful = flag(victim.gear & HAS_ARMOR or is_tough and c.position.phase == Phase.ZOMBIES)
    out.harmful, out.cards.worth = ONE + flag(is_dying(c, victim)), scaled(victim.stored, ONE // 2)


cdef inline void describe_deed(const Scene* scene, Action action, Answer* out) noexcept nogil:
    """For the answers that are done to the mission itself."""
    cdef Context* c = scene.c
    cdef Word tokens
    if action.verb == Verb.USE:
        describe_effects(scene, &scene.tables.of_actions[action.subject], out)
        out.pointless = not out.cost and uses(c)[action.subject].turn >= (MOST_FREE_USES if out.needed else 1)
        out.pointless |= is_reckless(out)
        if undoes(&scene.tables.of_actions[action.subject], &scene.needs.wanted):
            out.pointless |= not serves(&scene.tables.of_actions[action.subject], &scene.needs.wanted)
    elif action.verb == Verb.OBJECTIVE:
        describe_xp(scene, 6 * objective_xp(c, scene.me.zone), out)
        describe_triggers(scene, ConditionKind.IF_OBJECTIVE_TAKEN, 0, out)
        tokens = c.mission.objectives[next_objective(c, scene.who)].pool or bit(next_objective(c, scene.who))
        while tokens:
            describe_effects(scene, &scene.tables.of_tokens[pop_lowest(&tokens)], out)
        out.pointless = is_reckless(out) and not c.mission.objectives[next_objective(c, scene.who)].pool
    elif action.verb == Verb.SEARCH:
        out.needed |= flag(action.subject == 0 and scene.needs.shortfall)
        out.other.rider = flag(action.subject)
        out.cards.worth = flag(action.subject and not c.mission.cars[action.subject - 1].police)
        out.cards.upgrade = scaled(WELL_ARMED - scene.arms[scene.who].best - scene.arms[scene.who].second // 2, 2)
        out.harmful = flag(has(scene.tables.guarded, scene.me.zone))
    elif action.verb == Verb.EAT:
        describe_card(scene, action.subject, &out.cards)
        describe_xp(scene, 6 * c.mission.items[action.subject].food_xp, out)
        out.needed = flag(scene.needs.xp_left)


cdef inline void describe_risk(const Scene* scene, Stance* stance, Answer* out) noexcept nogil:
    cdef Risk risk = risk_of(scene, stance)
    out.relief, out.pressure = scaled(min(risk.bites_without - risk.bites, 16), 3), power(risk.pressure)
    if not risk.can_leave:
        out.bites, out.fatal = scaled(min(risk.bites - risk.bites_without, 16), 3), scaled(min(risk.fatal, 12), 3)


cdef bint backfires(const Scene* scene, int id, bint is_needed) noexcept nogil:
    """Plays the answer on a copy. True if it loses or kills a friend before any chance, and before the zombies act."""
    cdef Context* c = scene.c
    cdef Word copy[LARGEST_COPY >> 3]
    cdef Context after
    if c.mission.at.size > LARGEST_COPY:
        return False
    init_context(&after, c.mission, <Head*>memcpy(copy, c.position, c.mission.at.size), NULL)
    after.position.head.manual = True
    after.position.turn.left[ORDINARY] += 1  # so that the turn does not end with it
    step(c.mission, &after.position.head, id, NULL, NULL)
    if after.position.phase != Phase.PLAYERS or after.position.head.round != c.position.head.round:
        return False
    if after.position.head.ending:
        return after.position.head.ending != Ending.GOALS_MET
    cdef Word killed = with_status(&after, Status.DEAD) & ~with_status(c, Status.DEAD)
    if not is_needed:
        return killed != 0
    killed &= ~bit(scene.who)
    # The mission may ask for a sacrifice. But friends can walk away from a blast first.
    return killed != 0 and (scene.tables.has_blasts or count_bits(killed) > scene.spare_lives)


cdef void describe_answer(const Scene* scene, int id, Answer* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef Action action = c.mission.actions[id]
    cdef int prompt = c.position.head.prompt
    cdef Stance stance = Stance(scene.who, scene.me.zone, c.position.turn.left[ORDINARY], 0, 0, False)
    cdef Price price
    out.verb = action.verb
    if prompt == Prompt.ASK_ACTION:
        price = cost_of(c, action)
        stance.actions = max(stance.actions - price.ordinary, 0) * (action.verb != Verb.PASS)
        out.cost, out.ends_turn = scaled(price.ordinary, ONE // 2), flag(stance.actions == 0)
    describe_by_verb(scene, action, &stance, out)
    if prompt in (Prompt.ASK_ACTION, Prompt.ASK_DRIVE, Prompt.ASK_ACTIVATE):
        describe_risk(scene, &stance, out)
    if action.verb in (Verb.USE, Verb.ESCAPE) or scene.tables.has_traps and action.verb in (
        Verb.MOVE, Verb.DRIVE, Verb.OPEN, Verb.OBJECTIVE, Verb.CHOOSE
    ):
        out.pointless |= backfires(scene, id, out.needed != 0)


cdef inline void describe_by_verb(const Scene* scene, Action action, Stance* stance, Answer* out) noexcept nogil:
    """Also changes the stance to that after the action."""
    cdef Context* c = scene.c
    cdef int verb = action.verb
    cdef int subject = action.subject
    cdef int hits
    if verb in (Verb.MOVE, Verb.CHARGE, Verb.JUMP):
        stance.zone = subject
        describe_way(scene, subject, 1, out)
        if c.mission.trigger_count:
            describe_triggers(scene, ConditionKind.IF_ZONE_ENTERED, subject, out)
    elif verb in (Verb.PASS, Verb.DONE):
        return
    elif verb == Verb.NOISE:
        out.needed = flag(has_errand(&scene.needs, stance.zone, scene.who, verb, ANY))
    elif verb == Verb.SHOOT:
        hits = describe_attack(scene, action.second, True, subject, out)
        stance.hits, stance.near_hits = hits * (subject == stance.zone), hits * (scene.routes.open[subject] == 1)
        stance.hits_fast = out.kills_fast != 0
    elif verb == Verb.MELEE:
        stance.hits = describe_attack(scene, subject, False, scene.me.zone, out)
    elif verb == Verb.TRADE:
        describe_other(scene, subject, out)
        describe_trade(scene, subject, out)
    elif verb in (Verb.ACTIVATE, Verb.HEAL, Verb.LEAD):
        describe_other(scene, subject, out)
        describe_place(scene, subject, c.team[subject].zone, &out.place)
        if verb == Verb.ACTIVATE:
            stance[0] = Stance(subject, c.team[subject].zone, actions_left(scene, subject), 0, 0, False)
    elif verb == Verb.DRIVE:
        stance.zone, stance.hits = subject, describe_drive(scene, subject, out)
        stance.actions += c.position.head.prompt == Prompt.ASK_ACTION  # The car can still go on.
    elif verb == Verb.WOUND or verb == Verb.HIT and subject >= FIRST_SURVIVOR:
        describe_victim(scene, subject - FIRST_SURVIVOR * (verb == Verb.HIT), out)
    elif verb == Verb.HIT:
        describe_kills(scene, c.position.rolls[top(c).count].zone, bit(subject), 6, out)
        out.harmful = flag(c.mission.types[subject].spray)
    elif verb in (Verb.AIM, Verb.STEER, Verb.SPAWN, Verb.SHOVE, Verb.CLOSE):
        describe_zombie_choice(scene, subject, out)
    elif verb == Verb.LEARN:
        describe_skills(scene.tables, c.mission.skill_sets[subject].skills, &out.other)
    elif verb == Verb.REROLL:
        describe_reroll(scene, out)
    elif verb == Verb.ESCAPE:
        describe_escape(scene, out)
    elif verb == Verb.CHOOSE:
        describe_option(scene, subject, out)
    elif verb == Verb.ENTRUST:
        describe_other(scene, top(c).who, out)
        out.other.rider = flag(leaders(c)[subject] == top(c).who + 1)
    else:
        describe_errand(scene, action, out)


cdef inline void describe_errand(const Scene* scene, Action action, Answer* out) noexcept nogil:
    """For the rest, any of which the agenda may ask for."""
    cdef int verb = action.verb
    cdef int building
    out.needed = flag(has_errand(&scene.needs, scene.me.zone, scene.who, verb, action.subject))
    out.helpful = flag(has_errand(&scene.extras, scene.me.zone, scene.who, verb, action.subject))
    if verb == Verb.OPEN:
        describe_way(scene, action.subject, DOOR_STEPS, out)
        building = scene.c.mission.zones[action.subject].building
        out.rooms = amount(count_dark_rooms(scene.c, bit(building & 63)) + count_inmates(scene, building) // 2)
    elif verb in (Verb.ENTER, Verb.LEAVE, Verb.SEAT):
        describe_seat(
            scene, action.subject if verb == Verb.ENTER else scene.me.car - 1,
            action.second if verb == Verb.ENTER else verb == Verb.SEAT and not scene.me.driving, out,
        )
    elif verb in (Verb.USE, Verb.OBJECTIVE, Verb.SEARCH, Verb.EAT):
        describe_deed(scene, action, out)
    else:
        describe_card_answer(scene, action, out)
