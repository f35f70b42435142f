"""The features of one answer to a prompt."""

from libc.stdint cimport uint8_t

from zcore.board.bot.agenda cimport ANY, has_errand, will_do
from zcore.board.bot.attack_answers cimport describe_attack, describe_kills, describe_reroll, describe_victim
from zcore.board.bot.card_answers cimport describe_card_answer, describe_trade
from zcore.board.bot.features cimport ONE, Other, amount, flag, nearness, power, scaled
from zcore.board.bot.mission_answers cimport (
    backfires, describe_deed, describe_escape, describe_option, describe_triggers, describe_xp,
)
from zcore.board.bot.risks cimport Risk, Stance, actions_left, risk_of
from zcore.board.bot.routes cimport Routes, find_routes, is_sealed, plain_steps, steps_to
from zcore.board.bot.scene cimport EVERY, FARTHEST, GOAL, LANDMARKS, count_dark_rooms, count_in, is_known
from zcore.board.bot.situation cimport describe_company, describe_other, describe_place, describe_surroundings
from zcore.board.bot.tables cimport DOOR_STEPS, Tables
from zcore.board.model.codes cimport CAR_IS_DRIVABLE, FIRST_SURVIVOR, ConditionKind, Prompt, Verb, WeaponUse
from zcore.board.model.context cimport Context
from zcore.board.model.mission cimport CAR_DAMAGE, Action
from zcore.board.model.parts cimport leaders
from zcore.board.model.position cimport ORDINARY, car_is, has_skill, is_in, playing, riders_of, survivors_in, top
from zcore.board.model.skills cimport COUNTED_SKILLS, Skill
from zcore.board.rules.prices cimport Price
from zcore.board.rules.scenario.verdicts cimport cost_of
from zcore.board.rules.survivors.hits cimport hurt_by
from zcore.board.rules.zombies.counts cimport count_of
from zcore.util.bits cimport Cursor, Word, advance, bit, count_bits, each, has, pop_lowest
from zcore.util.wide cimport Wide, any_in, overlap, pop_least


cdef inline void describe_way(const Scene* scene, int zone, int least_gain, Answer* out) noexcept nogil:
    """For a move, a drive or a door: the zone that it leads to, and which landmarks it brings nearer."""
    cdef Routes routes
    cdef int i, gain
    find_routes(&scene.access, zone, is_in(scene.access.openers, scene.who), &routes)
    describe_place(scene, scene.who, zone, &out.place)
    describe_surroundings(scene, scene.who, zone, &routes, &out.place)
    describe_company(scene, survivors_in(scene.c, zone) & ~bit(scene.who), &out.other)
    for i in range(<int>LANDMARKS):
        gain = (scene.steps[i] - steps_to(&routes, scene.landmarks[i])) * (scene.steps[i] < FARTHEST)
        (<uint8_t*>&out.nearer)[i] = ONE * (gain >= least_gain) + ONE // 2 * (gain > least_gain)
    out.range = scaled(scene.routes.open[zone] - 1, ONE // 2) if least_gain == 1 else 0


cdef inline void describe_candidate(const Scene* scene, int who, Answer* out) noexcept nogil:
    """For a survivor who may go next: what they could do from where they stand."""
    cdef int zone = scene.c.team[who].zone
    cdef Routes routes
    cdef int i
    find_routes(&scene.access, zone, is_in(scene.access.openers, who), &routes)
    describe_surroundings(scene, who, zone, &routes, &out.place)
    for i in range(<int>LANDMARKS):
        (<uint8_t*>&out.nearer)[i] = nearness(steps_to(&routes, scene.landmarks[i])) * (scene.steps[i] < FARTHEST)
    out.cost, out.range = scaled(actions_left(scene, who), ONE // 2), scaled(scene.arms[who].range, ONE // 2)
    out.cards.worth, out.cards.upgrade = power(scene.arms[who].best), power(scene.arms[who].spare)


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


cdef void describe_zombie_choice(const Scene* scene, int zone, Answer* out) noexcept nogil:
    """For the zone where zombies are to go or to appear."""
    cdef Word left = playing(scene.c)
    cdef int nearest = FARTHEST
    while left:
        nearest = min(nearest, plain_steps(&scene.access, zone, scene.c.team[pop_lowest(&left)].zone))
    describe_place(scene, scene.who, zone, &out.place)
    out.place.apart, out.harmful = scaled(nearest, 4), flag(has(scene.tables.guarded, zone))


cdef inline void describe_risk(const Scene* scene, Stance* stance, Answer* out) noexcept nogil:
    cdef Risk risk = risk_of(scene, stance)
    out.relief, out.pressure = scaled(min(risk.bites_without - risk.bites, 16), 3), power(risk.pressure)
    if not risk.can_leave:
        out.bites, out.fatal = scaled(min(risk.bites - risk.bites_without, 16), 3), scaled(min(risk.fatal, 12), 3)


cdef inline void describe_reach(const Scene* scene, const Stance* stance, Answer* out) noexcept nogil:
    cdef int zombies = max(6 * count_in(scene.here[stance.zone], EVERY) - stance.hits, 0)
    cdef int steps = steps_to(&scene.to_goal, stance.zone)
    cdef int spare = stance.actions + scene.c.position.turn.left[<int>Skill.FREE_MOVE]
    if scene.me.driving:
        steps = (steps + 1) // 2
    elif steps and not has_skill(scene.me, Skill.SLIPPERY):
        steps += (zombies + 3) // 6
    out.reach = scaled(min(spare - steps + 3, 4), ONE // 2)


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
    if prompt in (Prompt.ASK_ACTION, Prompt.ASK_DRIVE) and is_known(scene, GOAL):
        describe_reach(scene, &stance, out)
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
            describe_candidate(scene, subject, out)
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
