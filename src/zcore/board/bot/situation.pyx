"""The features of a position that all its actions share."""

from libc.stdint cimport uint8_t

from zcore.board.bot.agenda cimport Agenda, is_done
from zcore.board.bot.arms cimport Arms, gain_by_rearranging, is_dying
from zcore.board.bot.features cimport (
    ONE, Goals, Member, Prompts, Rules, Team, Threat, Turn, amount, flag, heaviness, power, scaled,
)
from zcore.board.bot.risks cimport Risk, Stance, actions_left, count_unkillable, risk_of
from zcore.board.bot.routes cimport is_sealed, plain_steps, steps_to
from zcore.board.bot.scene cimport (
    BOSSES, EVERY, FAST, FINAL, GOAL, LANDMARKS, TOUGH, Horde, count_dark_rooms, count_in, is_known,
)
from zcore.board.bot.tables cimport Draw
from zcore.board.bot.wants cimport held_by_team
from zcore.board.model.codes cimport (
    HANDS, MAX_SURVIVORS, USED_SEARCH, ConditionKind, FriendlyFire, Level, Prompt, Status, SurvivorCount,
)
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Survivor
from zcore.board.model.jobs cimport Phase
from zcore.board.model.mission cimport Link, Switches, passable
from zcore.board.model.parts cimport deck, supply
from zcore.board.model.position cimport ORDINARY, has_skill, is_in, is_in_turn, playing, survivors_in, with_status
from zcore.board.model.script cimport Condition
from zcore.board.model.skills cimport Skill
from zcore.board.rules.map.changes cimport spawns_in
from zcore.board.rules.map.sight cimport in_view
from zcore.board.rules.scenario.goals cimport Progress, progress, progress_of
from zcore.board.rules.survivors.inventory cimport (
    HAS_ARMOR, HAS_SPARE_WEAPON, HAS_TOOL_IN_HAND, count_cards, is_empty_gun, reserve_slots,
)
from zcore.board.rules.zombies.spawn cimport active_spawns
from zcore.util.bits cimport Cursor, Word, advance, bit, count_bits, each, has, pop_lowest
from zcore.util.wide cimport Wide, any_in, common, count_wide, is_subset, merged, only, overlap, pop_least


cdef void describe_place(const Scene* scene, int who, int zone, Place* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef Horde here = scene.here[zone]
    cdef Horde near = scene.near[zone]
    cdef const Link* link
    cdef int ways = 0
    cdef int i
    for i in range(c.mission.zones[zone].links, c.mission.zones[zone + 1].links):
        link = &c.mission.links[i]
        ways += (passable(c.open_doors, link.way) & (scene.here[link.zone] == 0)) << (scene.near[link.zone] == here)
    out.any_zombies, out.zombies = flag(here != 0), amount(count_in(here, EVERY))
    out.fast, out.tough = amount(count_in(here, FAST)), amount(count_in(here, TOUGH))
    out.unkillable = amount(count_unkillable(here, scene.arms[who].damage))
    out.near, out.near_fast = amount(count_in(near, EVERY)), amount(count_in(near, FAST))
    out.near_tough = amount(count_in(near, TOUGH) + 4 * count_in(near, BOSSES))
    out.friends, out.ways_out = amount(count_bits(survivors_in(c, zone) & ~bit(who))), scaled(ways, 4)
    out.searchable = flag(has(scene.tables.searchable, zone))
    out.spawn = ONE * (spawns_in(c, zone) != 0) + ONE // 4 * has(scene.tables.manholes, zone)


cdef void describe_surroundings(const Scene* scene, int who, int zone, const Routes* routes, Place* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef const Word* seen = in_view(c, zone)
    cdef Word friends = c.position.on_board & ~bit(who)
    cdef bint has_goal = is_known(scene, GOAL)
    cdef int to_goal = steps_to(&scene.to_goal, zone) if has_goal else -1
    cdef const Routes* onward = &scene.to_goal if has_goal else routes
    cdef int reach = scene.arms[who].range
    cdef int boss = FARTHEST
    cdef int in_the_way = 0, in_range = 0, help = 0, apart = 0
    cdef Horde rings[5]
    cdef Horde horde
    cdef int i, group, steps
    rings[:] = [0, 0, 0, 0, 0]
    for i in range(scene.group_count):
        group = scene.groups[i]
        horde, steps = scene.here[group], routes.open[group]
        rings[min(steps, 4)] += horde
        boss = min(boss, steps if count_in(horde, BOSSES) else FARTHEST)
        in_range += count_in(horde, EVERY) * (has(seen, group) & (<unsigned>(steps - 1) < <unsigned>reach))
        in_the_way += (count_in(horde, EVERY) + 2 * count_in(horde, TOUGH) + 6 * count_in(horde, BOSSES)) * (
            (steps <= 4) & (steps + steps_to(onward, group) <= to_goal)
        )
    while friends:
        i = pop_lowest(&friends)
        steps = steps_to(routes, c.team[i].zone)
        help += (scene.arms[i].best + 1) * ((steps <= 1) & is_in(scene.to_play, i))
        apart += min(steps, 10)
    out.two_away, out.two_away_fast = amount(count_in(rings[2], EVERY)), amount(count_in(rings[2], FAST))
    out.three_away, out.boss = amount(count_in(rings[3], EVERY)), nearness(boss * boss)
    out.in_the_way, out.in_range = amount(in_the_way), amount(in_range)
    out.help, out.apart = power(help), scaled(apart, 2)


cdef void describe_company(const Scene* scene, Word friends, Other* out) noexcept nogil:
    cdef int melee = 0, shots = 0
    cdef const Survivor* friend
    cdef int who
    out.opener, out.vital = flag(friends & scene.access.openers != 0), flag(friends & scene.vital != 0)
    out.to_play = amount(count_bits(friends & scene.to_play))
    while friends:
        who = pop_lowest(&friends)
        friend = &scene.c.team[who]
        melee, shots = melee + scene.arms[who].melee, shots + scene.arms[who].shots
        out.dying |= flag(is_dying(scene.c, friend))
        out.rider, out.driver = out.rider | flag(friend.car), out.driver | flag(friend.driving)
        out.xp_near = max(out.xp_near, xp_nearness(scene, friend.xp))
        out.errand = max(out.errand, nearness(scene.nearest_errands[who]))
    out.melee, out.shots = power(melee), power(shots)


cdef void describe_other(const Scene* scene, int who, Answer* out) noexcept nogil:
    cdef const Arms* arms = &scene.arms[who]
    if not is_in(scene.c.position.on_board, who):
        return
    describe_company(scene, bit(who), &out.other)
    out.cards.heavy = heaviness(arms.damage)
    out.cards.firebomb = flag(overlap(arms.cards, scene.tables.firebombs))


cdef inline void describe_member(const Scene* scene, int who, Member* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef const Survivor* survivor = &c.team[who]
    cdef const Arms* arms = &scene.arms[who]
    cdef int zone = survivor.zone
    cdef Horde about = scene.here[zone] + scene.near[zone]
    out.present = ONE // 2 if is_in(c.mission.companions, who) else ONE
    out.to_play, out.vital = flag(is_in(scene.to_play, who)), flag(is_in(scene.vital, who))
    out.dying, out.wounds = flag(is_dying(c, survivor)), scaled(survivor.wounds, ONE // 2)
    out.melee, out.shots, out.range = power(arms.melee), power(arms.shots), scaled(arms.range, ONE // 2)
    out.heavy, out.opener = heaviness(arms.damage), flag(is_in(scene.access.openers, who))
    out.fighting = scaled(count_wide(common(survivor.skills, scene.tables.fighting)), ONE)
    out.mobility = scaled(count_wide(common(survivor.skills, scene.tables.mobility)), ONE)
    out.firebomb = flag(overlap(arms.cards, scene.tables.firebombs))
    out.firebomb += flag(overlap(arms.cards, scene.tables.firebomb_parts)) // 2
    out.free_slots = scaled(HANDS + reserve_slots(survivor) - count_cards(survivor), ONE // 4)
    out.armor = flag(survivor.gear & HAS_ARMOR or has_skill(survivor, Skill.TOUGH))
    out.xp_near, out.level = xp_nearness(scene, survivor.xp), scaled(survivor.level, ONE // 2)
    out.rider, out.driver = flag(survivor.car), flag(survivor.driving)
    out.zombies, out.near = amount(count_in(scene.here[zone], EVERY)), amount(count_in(scene.near[zone], EVERY))
    out.tough = amount(count_in(about, TOUGH) + 4 * count_in(about, BOSSES))
    out.friends = amount(count_bits(survivors_in(c, zone)) - 1)
    out.distance, out.errand = nearness(steps_to(&scene.routes, zone)), nearness(scene.nearest_errands[who])
    if is_known(scene, FINAL):
        out.final = nearness(plain_steps(&scene.access, scene.landmarks[<int>FINAL], zone))


cdef inline int place_of(const int* ranks, int count, int member) noexcept nogil:
    cdef int place = 0
    cdef int i
    for i in range(count):
        place += ranks[i] < ranks[member]
    return place


cdef inline void describe_members(const Scene* scene, int wanted, Member* members, Team* team) noexcept nogil:
    cdef Context* c = scene.c
    cdef Word left = c.position.on_board
    cdef int ranks[MAX_SURVIVORS]
    cdef int count = 0, bites = 0, fatal = 0, pressure = 0, pinned = 0
    cdef int who, i, place, sharing
    cdef Stance stance
    cdef Risk risk
    while left:
        who = pop_lowest(&left)
        ranks[count] = (steps_to(&scene.routes, c.team[who].zone) + 1) * (who != scene.who) << 5
        ranks[count] |= (not is_in(scene.to_play, who)) << 4 | who
        count += 1
    for i in range(count):
        who, place = ranks[i] & 15, place_of(ranks, count, i)
        stance = Stance(who, c.team[who].zone, actions_left(scene, who), 0, 0, False)
        risk, sharing = risk_of(scene, &stance), count_bits(survivors_in(c, stance.zone))
        risk.bites, risk.pressure = risk.bites // sharing, risk.pressure // sharing
        bites += min(risk.bites, 18) * (not risk.can_leave)
        fatal += min(risk.fatal // sharing, 6) * (not risk.can_leave)
        pressure += min(risk.pressure, 24)
        pinned += risk.bites > 2
        if place < wanted:
            describe_member(scene, who, members + place)
            members[place].bites, members[place].pressure = power(risk.bites), power(risk.pressure)
    team.bites, team.fatal, team.pressure = scaled(bites, 2), scaled(fatal, 4), scaled(pressure, 1)
    team.pinned = scaled(pinned, ONE // 2)


cdef inline void describe_spacing(const Scene* scene, Team* out) noexcept nogil:
    """How the survivors stand to each other and to the zombies, whoever's turn it is."""
    cdef Context* c = scene.c
    cdef Cursor groups = each(c.zombie_zones, c.words)
    cdef Word left = c.position.on_board
    cdef int zones[MAX_SURVIVORS]
    cdef int count = 0, spread = 0, boss = FARTHEST
    cdef Horde rings[5]
    cdef int i, steps
    while left:
        zones[count] = c.team[pop_lowest(&left)].zone
        for i in range(count):
            spread += min(plain_steps(&scene.access, zones[count], zones[i]), 8)
        count += 1
    rings[:] = [0, 0, 0, 0, 0]
    while advance(&groups):
        steps = FARTHEST
        for i in range(count):
            steps = min(steps, plain_steps(&scene.access, zones[i], groups.at))
        steps = FARTHEST if is_sealed(&scene.routes, groups.at) else steps
        rings[min(steps, 4)] += scene.here[groups.at]
        boss = min(boss, steps if count_in(scene.here[groups.at], BOSSES) else FARTHEST)
    for i in range(4):
        (&out.zombies_here)[i] = amount(count_in(rings[i], EVERY) + count_in(rings[i], FAST))
    out.spread, out.boss = scaled(2 * spread // count, 2), nearness(2 * boss)


cdef inline void describe_team(const Scene* scene, Team* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef Word left = c.position.on_board
    cdef int melee = 0, shots = 0, xp = 0, spare_xp = 0, cards = 0
    cdef int actions = 0, to_errands = 0, to_final = 0, wounds = 0
    cdef const Arms* arms
    cdef int who
    while left:
        who = pop_lowest(&left)
        arms = &scene.arms[who]
        melee, shots, xp = melee + min(arms.melee, 12), shots + min(arms.shots, 12), xp + c.team[who].xp
        wounds, actions = wounds + c.team[who].wounds, actions + actions_left(scene, who)
        spare_xp, cards = spare_xp + min(scene.danger_xp - 1 - c.team[who].xp, 12), cards + count_cards(&c.team[who])
        out.unarmed += ONE // 2 * (max(arms.melee, arms.shots) < 4)
        out.heavy += ONE // 2 * (arms.damage > 1)
        out.firebombs += ONE * overlap(arms.cards, scene.tables.firebombs)
        out.alone += ONE // 4 * (survivors_in(c, c.team[who].zone) == bit(who))
        to_errands += scene.nearest_errands[who] % FARTHEST
        if is_known(scene, FINAL):
            to_final += min(plain_steps(&scene.access, scene.landmarks[<int>FINAL], c.team[who].zone), <int>FARTHEST)
    out.wounds, out.melee, out.shots = scaled(wounds, ONE // 2), scaled(melee, 1), scaled(shots, 1)
    out.openers, out.xp, out.actions = amount(count_bits(scene.access.openers)), amount(xp) // 4, scaled(actions, 2)
    out.errand_steps, out.final_steps = scaled(to_errands, 1), scaled(to_final, 1)
    out.spare_xp, out.cards = scaled(spare_xp, 1), scaled(cards, 2)


cdef inline void describe_turn(const Scene* scene, Turn* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef const Survivor* me = scene.me
    cdef const uint8_t* left = c.position.turn.left
    out.empty_gun, out.tool_in_hand = flag(is_empty_gun(me.hands[0] | me.hands[1])), flag(me.gear & HAS_TOOL_IN_HAND)
    if me.gear & HAS_SPARE_WEAPON:
        out.better_hands = power(gain_by_rearranging(c, scene.tables, me))
    out.road = scaled(scene.road, ONE // 4)
    if not is_in_turn(c, scene.who):
        return
    out.actions = scaled(left[ORDINARY], ONE // 2)
    out.last_action, out.two_actions = flag(left[ORDINARY] == 1), flag(left[ORDINARY] == 2)
    out.free_moves, out.free_search = scaled(left[<int>Skill.FREE_MOVE], ONE), scaled(left[<int>Skill.FREE_SEARCH], ONE)
    out.free_attacks = scaled(
        left[<int>Skill.FREE_MELEE] + left[<int>Skill.FREE_RANGED] + left[<int>Skill.FREE_COMBAT], ONE
    )
    out.searched = flag(c.position.turn.used & USED_SEARCH)
    out.within_reach = flag(scene.steps[<int>GOAL] <= left[ORDINARY] + left[<int>Skill.FREE_MOVE])


cdef inline void describe_threat(const Scene* scene, Threat* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef const Draw* draw = &scene.tables.draws[scene.danger]
    cdef int spawns = count_bits(active_spawns(c))
    cdef Word left = c.position.on_board
    cdef int most_xp = 0
    cdef int shortest = 16
    cdef int i
    while left:
        most_xp = max(most_xp, c.team[pop_lowest(&left)].xp)
    for i in range(3):
        shortest = min(shortest, 32 * supply(c)[i] // max(c.mission.box[i], 1))
    out.yellow, out.orange, out.red = flag(scene.danger > 0), flag(scene.danger > 1), flag(scene.danger > 2)
    out.xp_near, out.spawns = xp_nearness(scene, most_xp), scaled(spawns, ONE // 2)
    out.card_zombies, out.card_fast, out.card_tough = draw.zombies, draw.fast, draw.tough
    out.card_bosses, out.card_activations = draw.bosses, draw.activations
    out.inflow = amount(spawns * draw.zombies >> 2) // 2
    out.next_inflow = amount(spawns * draw[scene.danger < Level.RED].zombies >> 2) // 2
    out.zombies = amount(count_in(scene.everywhere, EVERY)) // 2
    out.fast = amount(count_in(scene.everywhere, FAST)) // 2
    out.tough, out.bosses = amount(count_in(scene.everywhere, TOUGH)) // 2, amount(count_in(scene.everywhere, BOSSES))
    out.short_supply, out.shut_in = 16 - shortest, amount(count_in(scene.shut_in, EVERY)) // 2


cdef void describe_intruders(const Scene* scene, Threat* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef Cursor guarded = each(scene.tables.guarded, c.words)
    cdef Cursor groups
    cdef int arriving = 0, near = 0
    cdef int steps
    while advance(&guarded):
        groups = each(c.zombie_zones, c.words)
        while advance(&groups):
            steps = scene.tables.walks[guarded.at * c.mission.stride + groups.at]
            arriving += count_in(scene.here[groups.at], EVERY if steps <= 1 else FAST) * (steps <= 2)
            near += count_in(scene.here[groups.at], EVERY) * max(5 - steps, 0)
    out.guarded, out.intruders, out.near_intruders = ONE, amount(arriving), amount(near) // 2


cdef inline void describe_losses(const Scene* scene, Situation* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef const Condition* loss
    cdef Progress found
    cdef int i
    for i in range(c.mission.loss_count):
        loss = &c.mission.losses[i]
        found = progress_of(c, loss)
        if loss.kind == ConditionKind.IF_ROUND_LIMIT:
            out.goals.deadline = max(out.goals.deadline, nearness(2 * min(found.needed - found.done, <int>FARTHEST)))
        elif loss.kind == ConditionKind.IF_REACH_DANGER:
            out.threat.xp_limit = nearness(found.needed - found.done)
        elif loss.kind != ConditionKind.IF_DEATHS:
            out.threat.peril = max(out.threat.peril, nearness(3 * min(found.needed - found.done, <int>FARTHEST)))
    if scene.tables.has_guarded:
        describe_intruders(scene, &out.threat)


cdef inline void describe_final(const Scene* scene, Goals* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef const Condition* goal = scene.needs.final
    cdef int zone = scene.landmarks[<int>FINAL]
    cdef Word left = playing(c)
    cdef int farthest = 0, on_foot = 0
    cdef int who
    while left:
        who = pop_lowest(&left)
        farthest = max(farthest, plain_steps(&scene.access, zone, c.team[who].zone))
        on_foot += not c.team[who].car
    out.final, out.escape, out.clear = ONE, flag(goal.kind == ConditionKind.IF_ESCAPE), flag(goal.clear)
    out.all_living, out.on_foot = flag(goal.survivors != SurvivorCount.NUMBER), amount(on_foot * scene.needs.by_car)
    if is_known(scene, FINAL):
        out.farthest = amount(farthest) // 2
        out.zombies_at_final = amount(count_in(2 * scene.here[zone] + scene.near[zone], EVERY)) // 2


cdef inline void describe_work(const Scene* scene, Goals* out) noexcept nogil:
    """What the errands alone do not show. Without it, the first step of a longer task would look like a step back."""
    cdef Context* c = scene.c
    cdef const Agenda* needs = &scene.needs
    cdef int links = count_bits(needs.pursued_actions) + count_bits(needs.pursued_triggers)
    out.means = amount(links + count_bits(needs.pursued_doors))
    if scene.sealed:
        out.dark_rooms = amount(count_dark_rooms(c, scene.sealed_buildings)) // 2
    if any_in(needs.kept):
        out.carried = scaled(held_by_team(<Agenda*>needs, needs.kept), ONE // 2)


cdef inline void describe_goals(const Scene* scene, Goals* out) noexcept nogil:
    cdef Context* c = scene.c
    cdef const Agenda* needs = &scene.needs
    cdef Wide missing = needs.missing
    cdef Wide owned = only(-1)
    cdef Word left = playing(c)
    cdef int findable = 0, blockers = 0
    cdef int i, zone
    while any_in(missing):
        findable += deck(c)[pop_least(&missing)]
    for i in range(needs.count):
        zone = needs.errands[i].zone
        blockers += min(count_in(2 * scene.here[zone] + scene.near[zone], EVERY), 16)
    while left:
        owned = merged(owned, scene.arms[pop_lowest(&left)].cards)
    out.progress, out.round = <uint8_t>(2 * ONE * progress(c)), min(c.position.head.round, 32U)
    out.rounds_to_last = amount(needs.rounds_to_last) // 2
    out.waiting, out.done = flag(needs.is_waiting), flag(is_done(needs))
    out.errands, out.sealed, out.blocked = scaled(needs.count, 6), scaled(scene.sealed, 6), amount(needs.blocked)
    out.errand_steps, out.tour_time = scaled(scene.errand_steps, 1), scaled(scene.tour_time, 1)
    out.zombies_at_errands, out.no_opener = amount(blockers) // 2, flag(scene.sealed and not scene.access.openers)
    out.shortfall, out.finds = amount(needs.shortfall), amount(32 * findable // max(c.position.deck_size, 1))
    out.hunting = flag(needs.hunted != 0)
    out.hunting_bosses = flag(needs.hunted and not needs.hunted & ~scene.tables.bosses)
    out.kills_left, out.xp_left = amount(needs.kills_left) // 2, amount(needs.xp_left) // 2
    out.spare_lives, out.no_spare_lives = scaled(scene.spare_lives, ONE // 4), flag(scene.spare_lives <= 0)
    out.team, out.escaped = scaled(count_bits(playing(c)), ONE // 4), amount(count_bits(with_status(c, Status.ESCAPED)))
    out.parts = flag(any_in(scene.tables.firebomb_parts) and is_subset(scene.tables.firebomb_parts, owned))
    out.by_car = flag(needs.by_car)
    if needs.final:
        describe_final(scene, out)


cdef inline void describe_prompt(Context* c, Prompts* out) noexcept nogil:
    cdef int prompt = c.position.head.prompt
    out.action, out.activate = flag(prompt == Prompt.ASK_ACTION), flag(prompt == Prompt.ASK_ACTIVATE)
    out.drive, out.trade = flag(prompt == Prompt.ASK_DRIVE), flag(prompt == Prompt.ASK_TRADE)
    out.harm = flag(prompt in (Prompt.ASK_WOUND, Prompt.ASK_BLOCK))
    out.cards = flag(prompt in (Prompt.ASK_HANDS, Prompt.ASK_DISCARD, Prompt.ASK_DESTINY))
    out.escape, out.zombies_phase = flag(prompt == Prompt.ASK_ESCAPE), flag(c.position.phase == Phase.ZOMBIES)


cdef inline void describe_rules(Context* c, Rules* out) noexcept nogil:
    cdef const Switches* switches = &c.mission.switches
    out.wounds_cost_cards, out.pairs_need_dual = flag(switches.wounds_cost_cards), flag(switches.pairs_need_dual)
    out.misses_hit_friends = flag(switches.friendly_fire == FriendlyFire.FIRE_MISSES)
    out.hits_hit_friends = flag(switches.friendly_fire == FriendlyFire.FIRE_FIRST)
    out.drives_fast = flag(switches.drives_fast)
    out.splits_add = flag(switches.split_adds_figures)
    out.players = flag(c.mission.players > 1)


cdef void describe_situation(const Scene* scene, int members, Situation* out) noexcept nogil:
    cdef int i
    describe_prompt(scene.c, &out.prompt)
    describe_rules(scene.c, &out.rules)
    describe_threat(scene, &out.threat)
    describe_losses(scene, out)
    describe_goals(scene, &out.goals)
    describe_work(scene, &out.goals)
    describe_turn(scene, &out.turn)
    describe_place(scene, scene.who, scene.me.zone, &out.place)
    describe_surroundings(scene, scene.who, scene.me.zone, &scene.routes, &out.place)
    describe_company(scene, survivors_in(scene.c, scene.me.zone) & ~bit(scene.who), &out.company)
    for i in range(<int>LANDMARKS):
        (<uint8_t*>&out.near)[i] = nearness(scene.steps[i])
    describe_team(scene, &out.team)
    describe_spacing(scene, &out.team)
    describe_members(scene, members, out.members, &out.team)
