"""The features of an attack, and of the choices that follow its roll."""

from zcore.board.bot.agenda cimport ANY, has_errand
from zcore.board.bot.arms cimport is_dying
from zcore.board.bot.features cimport ONE, amount, flag, power, scaled
from zcore.board.bot.mission_answers cimport describe_triggers, describe_xp, is_reckless
from zcore.board.bot.routes cimport plain_steps, steps_to
from zcore.board.bot.scene cimport EVERY, GOAL, INTRUDER, count_in, is_known
from zcore.board.bot.situation cimport describe_company, describe_other, describe_place
from zcore.board.model.codes cimport BOTH, FIRST_SURVIVOR, ConditionKind, FriendlyFire, Verb
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Roll, Survivor
from zcore.board.model.jobs cimport Phase
from zcore.board.model.position cimport ALL_ZOMBIES, has_skill, is_in, survivors_in
from zcore.board.model.skills cimport Skill
from zcore.board.rules.map.sight cimport range_to
from zcore.board.rules.scenario.happenings cimport is_awaited
from zcore.board.rules.survivors.combat cimport attack_of, prepare_rolls
from zcore.board.rules.survivors.hits cimport hurt_by, targets_of
from zcore.board.rules.survivors.inventory cimport HAS_ARMOR
from zcore.board.rules.zombies.counts cimport count_of, horde_in, types_in
from zcore.util.bits cimport Word, bit, count_bits, pop_lowest
from zcore.util.wide cimport overlap


cdef inline Word survivors_near(const Scene* scene, int zone) noexcept nogil:
    cdef Word left = scene.c.position.on_board
    cdef Word found = 0
    cdef int who
    while left:
        who = pop_lowest(&left)
        found |= bit(who) * (plain_steps(&scene.access, zone, scene.c.team[who].zone) <= 1)
    return found


cdef void describe_kills(const Scene* scene, int zone, Word targets, int sixths, Answer* out) noexcept nogil:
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


cdef int describe_attack(const Scene* scene, int weapon, bint ranged, int zone, Answer* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef Word friends = survivors_in(c, zone) & ~bit(scene.who)
    cdef Roll rolls[2]
    cdef Word targets
    cdef int sixths, kills
    out.cards.ranged, out.range = flag(ranged), scaled(range_to(c, scene.me.zone, zone), ONE // 2)
    if zone != scene.me.zone:
        describe_place(scene, scene.who, zone, &out.place)
        out.place.in_the_way = flag(is_known(scene, GOAL) and steps_to(&scene.to_goal, zone) < scene.steps[<int>GOAL])
        describe_company(scene, survivors_near(scene, zone) & ~bit(scene.who), &out.other)
        out.nearer.goal = flag(is_known(scene, GOAL) and zone == scene.landmarks[<int>GOAL])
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


cdef void describe_reroll(const Scene* scene, Answer* out) noexcept nogil:
    cdef const Roll* rolls = scene.c.position.rolls
    cdef int sixths = rolls[0].dice * (7 - rolls[0].accuracy) + rolls[1].dice * (7 - rolls[1].accuracy)
    cdef int zombies = count_in(scene.here[rolls[0].zone], EVERY)
    cdef int gain = min(sixths, 6 * zombies) - 6 * min(rolls[0].hits + rolls[1].hits, zombies)
    out.cards.upgrade, out.cards.downgrade = power(max(gain, 0)), power(max(-gain, 0))


cdef void describe_victim(const Scene* scene, int who, Answer* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef const Survivor* victim = &c.team[who]
    cdef bint is_tough = has_skill(victim, Skill.TOUGH) and not is_in(c.position.toughened, who)
    describe_other(scene, who, out)
    out.helpful = flag(victim.gear & HAS_ARMOR or is_tough and c.position.phase == Phase.ZOMBIES)
    out.harmful, out.cards.worth = ONE + flag(is_dying(c, victim)), scaled(victim.stored, ONE // 2)
