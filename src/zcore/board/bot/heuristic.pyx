"""Rules of thumb for a survivor's actions: what each achieves, less the risk of where it leaves them."""

from zcore.board.bot.agenda cimport DELIVER, FINAL_GOAL, FORAGE, GUARD, HUNT, OPEN_BUILDING, POST, TAKE, is_delivered
from zcore.board.bot.choices cimport best_rearrangement, best_trade, rate_choice
from zcore.board.bot.data cimport data_of, weights_of
from zcore.board.bot.errands cimport choose_errand, walks_to
from zcore.board.bot.gear cimport boss_types, fast_types, hits_here, is_dying, killable, weak_types, weapons_worth
from zcore.board.bot.special_rules cimport rate_use, should_burn
from zcore.board.model.codes cimport BOTH, CAR_IS_DRIVABLE, FIRST_SURVIVOR, FriendlyFire, Prompt, Verb, WeaponUse
from zcore.board.model.fields cimport Roll
from zcore.board.model.mission cimport CAR_DAMAGE, FAR, Link, is_room, passable
from zcore.board.model.parts cimport leaders, unexplored_rooms
from zcore.board.model.position cimport (
    ALL_ZOMBIES, ORDINARY, actor, car_is, has_skill, health_of, is_in, level_at, playing, riders_of, survivors_in,
)
from zcore.board.model.skills cimport Skill
from zcore.board.rules.map.changes cimport spawns_in
from zcore.board.rules.map.sight cimport range_to
from zcore.board.rules.prices cimport Price, price_of
from zcore.board.rules.scenario.objectives cimport objective_xp
from zcore.board.rules.survivors.combat cimport prepare_rolls
from zcore.board.rules.survivors.hits cimport hurt_by, targets_of
from zcore.board.rules.zombies.counts cimport any_on_board, count_of, count_zombies, has_zombies, horde_in, types_in
from zcore.board.rules.zombies.routing cimport distances_to
from zcore.board.rules.zombies.spawn cimport active_spawns
from zcore.util.bits cimport bit, count_bits, has, pop_lowest
from zcore.util.wide cimport any_in, contains, overlap

cdef enum:
    NEVER = -100
    LONGEST_ROAD = 8  # steps of a route that are looked at before getting into a car


cdef inline float gain(const Survey* s, int zone) noexcept nogil:
    cdef int steps = s.route[s.me.zone] - s.route[zone] if s.route else 0
    return s.haste * (s.w.advance * min(steps, 3) if steps > 0 else s.w.retreat * max(steps, -3))


cdef inline float risk_from_next_door(Context* c, const Survey* s, int zone, float bite_cost) noexcept nogil:
    cdef const Link* link
    cdef float risk = 0
    cdef int i, runners
    for i in range(c.mission.zones[zone].links, c.mission.zones[zone + 1].links):
        link = &c.mission.links[i]
        if has_zombies(c, link.zone) and passable(c.open_doors, link.way):
            runners = count_of(c, link.zone, fast_types(c))
            risk += s.w.runner_near * bite_cost * runners + s.w.pressure * (count_zombies(c, link.zone) - runners)
            risk += s.w.pressure_heavy * (types_in(c, link.zone) & ~s.killable != 0)
    return risk


cdef inline int further_bites(Context* c, int zone) noexcept nogil:
    """Those after the first step of an activation."""
    cdef int bites = 0
    cdef int step
    for step in range(2, c.mission.most_actions + 1):
        bites += count_of(c, zone, c.mission.with_actions[step])
    return bites


cdef inline int spare_health(Context* c, Word survivors) noexcept nogil:
    """The wounds that they could share without a death."""
    cdef const Survivor* survivor
    cdef int total = 0
    while survivors:
        survivor = &c.team[pop_lowest(&survivors)]
        total += health_of(c, survivor) - survivor.wounds - 1
    return total


cdef float risk(Context* c, const Survey* s, int zone, int actions, float killed) noexcept nogil:
    """Of standing in a zone with so many actions left, once `killed` of its zombies are dead."""
    cdef const Weights* w = s.w
    cdef Word mates = survivors_in(c, zone) & ~bit(s.who)
    cdef Word helpers = mates & playing(c) & ~c.position.activated
    cdef float bite_cost = s.bite_cost / (1 + w.shared * count_bits(mates)) if mates else s.bite_cost
    cdef float total = risk_from_next_door(c, s, zone, bite_cost) * (w.later if actions else 1)
    cdef bint on_spawn = spawns_in(c, zone) != 0
    cdef float count, bites, kills
    cdef int unkillable
    if actions == 0:
        total += w.on_spawn * on_spawn - w.company * (mates != 0)
        total += w.exposed * s.agenda.danger * on_spawn - w.indoors * is_room(c.mission, zone)
    if not has_zombies(c, zone):
        return total

    count = count_zombies(c, zone)
    unkillable = count_of(c, zone, ~s.killable | s.sprayers)
    kills = killed + w.own_kills * actions * hits_here(c, s.me, mates == 0)
    while helpers:
        kills += w.helpers * hits_here(c, &c.team[pop_lowest(&helpers)], False)
    bites = max(count - unkillable - kills, 0) * (1 + further_bites(c, zone) / count) + unkillable
    count -= killed
    if actions > (0 if has_skill(s.me, Skill.SLIPPERY) else count):
        return total + min(bite_cost * bites + w.tangle * count, w.pass_through * count)
    if not (c.mission.switches.wounds_cost_cards or s.agenda.spare_lives):
        total += w.bite * min(max(bites - spare_health(c, mates | bit(s.who)), 0), 2)
    return total + bite_cost * min(bites, 2.5 + 0.1 * bites) + w.tangle * min(count, 4)


cdef inline float xp_cost(Context* c, const Survey* s, float xp) noexcept nogil:
    """Experience is a cost when it raises the danger level."""
    if s.agenda.wants_xp:
        return -0.3 * xp
    return s.w.raises_danger * min(xp, 1) if level_at(c, s.me.xp + <int>(xp + 0.99)) > s.agenda.danger else 0


cdef float kill_worth(Context* c, const Survey* s, int zone) noexcept nogil:
    cdef const Weights* w = s.w
    cdef int distance = range_to(c, s.me.zone, zone)
    cdef float worth = w.kill_here if distance == 0 else w.kill_near if distance == 1 else w.kill_far
    worth += w.kill_ahead * (s.route != NULL and s.route[zone] < s.route[s.me.zone])
    worth += w.kill_beside_friend * (survivors_in(c, zone) & ~bit(s.who) != 0)
    return worth + w.kill_hunted * (
        types_in(c, zone) & s.agenda.hunted != 0 or s.errand.zone == zone and s.errand.purpose in (GUARD, FINAL_GOAL)
    )


cdef float rate_firebomb(Context* c, const Survey* s, int zone) noexcept nogil:
    cdef Word types = types_in(c, zone)
    cdef bint hunted = types & s.agenda.hunted != 0 and s.agenda.hunted & ~boss_types(c) == 0
    cdef float xp = 0
    cdef int kind
    while types:
        kind = pop_lowest(&types)
        xp += horde_in(c, zone)[kind] * max(c.mission.types[kind].xp, 1)
    if count_bits(survivors_in(c, zone)) > (s.agenda.spare_lives if hunted else 0):
        return NEVER
    if data_of(c).on_burning and not types_in(c, zone) & c.mission.absorbing and should_burn(c, zone):
        return 40
    if not has_zombies(c, zone):
        return NEVER
    if hunted:
        return 20 - 15 * count_bits(survivors_in(c, zone))
    return xp * kill_worth(c, s, zone) - s.w.molotov * (1 + 10 * overlap(s.agenda.goal_items, data_of(c).firebombs))


cdef float rate_attack(Context* c, const Survey* s, Action action, int actions) noexcept nogil:
    cdef bint ranged = action.verb == Verb.SHOOT
    cdef int zone = action.subject if ranged else s.me.zone
    cdef int weapon = action.second if ranged else action.subject
    cdef float rating = 0
    cdef float kills = 0
    cdef float hits
    cdef Word targets
    cdef Roll rolls[2]
    cdef int i, count
    if ranged and weapon != BOTH and c.mission.items[weapon].ranged.kills_all:
        return rate_firebomb(c, s, zone) - s.risk_after_one
    prepare_rolls(c, s.who, weapon, ranged, zone, rolls)
    for i in range(1 + (rolls[1].dice > 0)):
        hits = rolls[i].dice * (7 - rolls[i].accuracy) / 6.0
        targets = targets_of(c, &rolls[i])
        if targets >> FIRST_SURVIVOR:
            return -s.w.friendly_fire * (1 + hits) - s.risk_now
        rating += min(hits, 1) * s.w.kill_runner * (targets & fast_types(c) != 0)
        rating += min(hits, 1) * s.w.kill_heavy * (targets & ~weak_types(c) != 0)
        count = count_of(c, zone, hurt_by(c, rolls[i].use, rolls[i].damage))
        if zone == s.me.zone and targets & s.sprayers:
            rating -= s.bite_cost * min(hits, count_of(c, zone, targets & s.sprayers))
        if c.mission.switches.friendly_fire == FriendlyFire.FIRE_MISSES and rolls[i].by_priority:
            if survivors_in(c, zone) & ~bit(s.who) and not has_skill(s.me, Skill.STEADY_HAND):
                return -s.w.friendly_fire * (1 + rolls[i].dice - hits) - s.risk_now
        kills += hits * (targets != 0)
        kills = min(kills, 0.9 * count + 0.02 * kills) if count else kills
    if kills == 0:
        return -1 - s.risk_now
    rating += kills * kill_worth(c, s, zone) - xp_cost(c, s, kills) - s.w.loud * ranged
    return rating - risk(c, s, s.me.zone, actions, kills if zone == s.me.zone else 0)


cdef int road_ahead(Context* c, const Survey* s) noexcept nogil:
    cdef int zone = s.me.zone
    cdef const Link* link
    cdef int steps, i
    for steps in range(LONGEST_ROAD if s.route else 0):
        for i in range(c.mission.zones[zone].links, c.mission.zones[zone + 1].links):
            link = &c.mission.links[i]
            if s.route[link.zone] < s.route[zone] and not is_room(c.mission, link.zone):
                if passable(c.open_doors, link.way):
                    zone = link.zone
                    break
        else:
            return steps
    return LONGEST_ROAD if s.route else 0


cdef inline bint has_someone_on_foot(Context* c, int zone) noexcept nogil:
    cdef Word left = survivors_in(c, zone)
    while left:
        if not c.team[pop_lowest(&left)].car:
            return True
    return False


cdef inline bint needs_a_car(const Survey* s) noexcept nogil:
    return s.agenda.by_car and s.agenda.ready or (
        s.agenda.cargo_goal != NULL and not any_in(s.agenda.missing) and s.errand.purpose in (DELIVER, FINAL_GOAL)
    )


cdef float rate_fast_drive(Context* c, const Survey* s, int zone, bint pulling_out) noexcept nogil:
    """The first zone alone is a slow drive, which attacks nothing. Going on attacks both."""
    cdef Word prey = c.mission.all_types & ~boss_types(c)
    cdef float rating = s.w.car_speed * gain(s, zone)
    cdef float kills = 0
    cdef int i, struck
    for i in range(2):
        struck = zone if i else s.me.zone
        if pulling_out or not has_zombies(c, struck):
            kills = 0
            continue
        kills = min(1.5, count_of(c, struck, prey))
        rating += kills * s.w.car_kill - xp_cost(c, s, kills)
        rating -= 4 * s.w.bite * has_someone_on_foot(c, struck)
    return rating - risk(c, s, zone, s.left - pulling_out, kills)


cdef float rate_drive(Context* c, const Survey* s, int zone, bint pulling_out) noexcept nogil:
    if c.mission.switches.drives_fast:
        return rate_fast_drive(c, s, zone, pulling_out)
    cdef Word outsiders = ~riders_of(c, s.me.car - 1)
    cdef int run_over = count_bits(survivors_in(c, zone) & outsiders)
    cdef Word prey = hurt_by(c, WeaponUse.BY_CAR, CAR_DAMAGE)
    cdef float kills = 0.5 * count_of(c, zone, prey)
    cdef int actions = s.left - pulling_out
    cdef float rating = s.w.car_speed * gain(s, zone) - risk(c, s, zone, actions + pulling_out, kills)
    if pulling_out:
        run_over += count_bits(survivors_in(c, s.me.zone) & outsiders)
        rating += 0.5 * s.w.car_kill * count_of(c, s.me.zone, prey & ~fast_types(c))
    rating += kills * (s.w.car_kill + s.w.kill_hunted * (s.agenda.hunted & prey != 0)) - xp_cost(c, s, kills)
    return rating - s.w.friendly_fire * run_over


cdef bint has_driver(Context* c, const Survey* s, int car) noexcept nogil:
    """Whether a friend with the same way to go has the wheel, or can still take it in this round."""
    cdef Word friends = survivors_in(c, s.me.zone) & playing(c) & ~bit(s.who)
    cdef int who
    if s.errand.purpose != FINAL_GOAL or not s.agenda.ready or has_zombies(c, s.me.zone):
        return False
    while friends:
        who = pop_lowest(&friends)
        if c.team[who].driving and c.team[who].car == car + 1:
            return True
        if not c.team[who].car and not is_in(c.position.activated, who):
            return True
    return False


cdef float rate_seat(Context* c, const Survey* s, Action action) noexcept nogil:
    cdef int car = action.subject if action.verb == Verb.ENTER else s.me.car - 1
    cdef bint drivable = car_is(c, car, CAR_IS_DRIVABLE)
    cdef bint hunting = s.errand.purpose in (HUNT, GUARD)
    if action.verb == Verb.LEAVE:
        if needs_a_car(s) or s.me.driving and drivable and (road_ahead(c, s) or hunting):
            return -1
        if drivable and has_driver(c, s, car) and road_ahead(c, s) > 1:
            return -1
        return s.w.advance if s.errand.zone != s.me.zone else -0.1
    if not drivable:
        return -2
    if action.verb == Verb.SEAT:
        return 2 if needs_a_car(s) and not s.me.driving else -2
    if not action.second and has_driver(c, s, car) and road_ahead(c, s) > s.left:
        return s.w.board_car * road_ahead(c, s)
    if needs_a_car(s):
        return 8 + action.second if s.agenda.by_car or action.second else -2
    if not action.second or road_ahead(c, s) == 0 and not hunting:
        return -2
    return s.w.board_car * (road_ahead(c, s) + 3 * hunting - s.w.car_trip) - s.w.car_friends * (
        survivors_in(c, s.me.zone) != bit(s.who)
    )


cdef float rate_door(Context* c, const Survey* s, int zone) noexcept nogil:
    cdef const Weights* w = s.w
    cdef bint ahead = zone == s.errand.beyond or s.route != NULL and s.route[zone] < s.route[s.me.zone]
    if not (ahead or s.agenda.wants_doors):
        return -1 if has(unexplored_rooms(c), zone) else -0.3
    return (
        w.open_ahead + w.open_early * (s.left - 2) - w.open_beset * has_zombies(c, s.me.zone)
        + w.open_armed * (hits_here(c, s.me, False) - s.me.wounds)
        + w.open_backed * count_bits(playing(c) & ~c.position.activated) / 4
    )


cdef float rate_shove(Context* c, const Survey* s, int zone) noexcept nogil:
    """It is for what the survivor cannot kill, and best sends that away from friends and from the way ahead."""
    if survivors_in(c, zone) or s.left > 1 and not types_in(c, s.me.zone) & (~s.killable | s.sprayers):
        return -2
    return 1 + s.risk_now - 0.5 * (gain(s, zone) > 0)


cdef float rate_meal(Context* c, const Survey* s, int item) noexcept nogil:
    """Food is for catching up with the others, without raising the danger."""
    if contains(s.agenda.goal_items, item):
        return NEVER
    if s.agenda.wants_xp:
        return 10
    return 10 if s.me.level < s.agenda.danger >= level_at(c, s.me.xp + c.mission.items[item].food_xp) else -2


cdef float patience(Context* c, const Survey* s) noexcept nogil:
    """An objective may wait, to keep the danger down, while others are on their way to theirs. But not for ever."""
    cdef Word on_their_way = playing(c)
    cdef int unattended = 0
    cdef int i
    for i in range(s.agenda.count):
        unattended += survivors_in(c, s.agenda.zones[i]) == 0
        on_their_way &= ~survivors_in(c, s.agenda.zones[i])
    if unattended == 0 or on_their_way == 0 or not active_spawns(c):
        return 0
    return min(max(3 - c.position.head.round / 4.0, 0), 1)


cdef float benefit(Context* c, const Survey* s, Action action) noexcept nogil:
    """Of an action that leaves the survivor, and the zombies, where they are."""
    cdef const Weights* w = s.w
    cdef int verb = action.verb
    cdef float worth
    if verb == Verb.NOISE:
        return -0.05 - max(w.noise, 0)
    if verb == Verb.SEARCH:
        worth = w.search - w.search_armed * weapons_worth(c, s.me) + w.search_car * (action.subject > 0)
        if action.subject == 0 and is_room(c.mission, s.me.zone) and not has(data_of(c).searchable, s.me.zone):
            return -5
        worth += w.search_opener * (s.errand.purpose == OPEN_BUILDING) + w.search_late * (s.left <= 1)
        worth += w.search_wanted * (action.subject == 0 and any_in(s.agenda.missing))
        return max(worth, 0.3) if s.errand.purpose == FORAGE and s.errand.zone == s.me.zone else worth
    if verb == Verb.TRADE:
        worth = best_trade(c, s.agenda, action.subject)
        return w.trade * worth - w.trade_cost if worth > 0 else -2
    if verb == Verb.REORGANIZE:
        return w.rearrange * best_rearrangement(c, s.agenda) - 0.3
    if verb == Verb.OPEN:
        return rate_door(c, s, action.subject)
    if verb == Verb.OBJECTIVE:
        if is_in(s.agenda.claimants, s.who):
            return 30
        if s.agenda.claimants and not (s.errand.purpose == TAKE and s.errand.zone == s.me.zone):
            return NEVER
        if s.agenda.count == 1 and s.errand.zone == s.me.zone and not s.agenda.final_goal:
            return 20
        if s.agenda.count == 0:
            return -0.5
        return max(w.objective, 1) - w.objective_xp * xp_cost(c, s, objective_xp(c, s.me.zone)) * patience(c, s)
    if verb in (Verb.ENTER, Verb.LEAVE, Verb.SEAT):
        return rate_seat(c, s, action)
    if verb == Verb.RELOAD:
        return w.reload
    if verb == Verb.PICKUP:
        return 30 if contains(s.agenda.lying, action.subject) and not is_delivered(c, s.me.zone) else -0.2
    if verb == Verb.DROP:
        return 30 if contains(s.agenda.to_deliver, action.subject) and is_delivered(c, s.me.zone) else -2
    if verb == Verb.SHOVE:
        return rate_shove(c, s, action.subject)
    if verb == Verb.CRATE:
        return max(w.search + w.search_car - w.search_armed * weapons_worth(c, s.me), 2)
    if verb == Verb.EAT:
        return rate_meal(c, s, action.subject)
    if verb == Verb.RALLY:
        return -2 if leaders(c)[action.subject] else 30 if is_in(s.agenda.to_rally, action.subject) else 5
    if verb == Verb.USE:
        return rate_use(c, action.subject)
    if verb == Verb.NEUTRALIZE:
        return w.objective + 2
    if verb == Verb.LOAD:
        return 3 if s.agenda.cargo_goal and s.errand.purpose == DELIVER and s.errand.zone == s.me.zone else -0.5
    return 10 if verb in (Verb.COMBINE, Verb.HEAL, Verb.LEAD) else -2


cdef inline float rate_action(Context* c, const Survey* s, Action action) noexcept nogil:
    cdef Price price
    cdef float rating
    if action.verb == Verb.PASS:
        return -s.risk_now
    price = price_of(c, action)
    if action.verb in (Verb.MOVE, Verb.CHARGE, Verb.JUMP):
        rating = gain(s, action.subject) - risk(c, s, action.subject, s.left - price.ordinary, 0) - 0.05
        return rating - s.w.move_cost * max(price.ordinary + (price.free != 0) - 1, 0)
    if action.verb == Verb.DRIVE:
        return rate_drive(c, s, action.subject, True)
    rating = s.w.free * (price.free != 0)
    if action.verb == Verb.MELEE or action.verb == Verb.SHOOT:
        return rating + rate_attack(c, s, action, s.left - price.ordinary)
    # Idling must not look safer than passing merely because it leaves actions in hand.
    rating += benefit(c, s, action)
    return rating - (s.risk_after_one if rating > 0 else max(s.risk_now, s.risk_after_one))


cdef void take_survey(Context* c, Agenda* agenda, Survey* s) noexcept nogil:
    s.w = weights_of(c)
    s.agenda = agenda
    s.who = c.position.turn.actor
    s.me = actor(c)
    s.left = c.position.turn.left[ORDINARY]
    s.walks = walks_to(c, s.me.zone, s.scratch[0])
    s.errand = choose_errand(c, agenda, s.who, s.walks)
    s.route = NULL
    if s.errand.zone >= 0 and not is_in(agenda.openers, s.who):
        s.route = distances_to(c, s.errand.zone, s.scratch[1])
    if s.errand.zone >= 0 and (s.route == NULL or s.route[s.me.zone] >= FAR):
        s.route = walks_to(c, s.errand.zone, s.scratch[1])
    s.bite_cost = s.w.bite + s.w.bite_wounded * is_dying(c, s.me)
    s.bite_cost += s.w.bite_opener * (agenda.sealed > 0 and is_in(agenda.openers, s.who))
    s.killable = killable(c, s.who) if any_on_board(c, ~weak_types(c)) else <Word>ALL_ZOMBIES
    s.sprayers = 0 if has_skill(s.me, Skill.TOXIC_IMMUNITY) else c.mission.spraying
    s.haste = 1 + (s.errand.purpose == POST) + s.w.opener_haste * (s.errand.purpose == OPEN_BUILDING)
    s.haste += s.w.taker_haste * (s.errand.purpose == TAKE)
    s.risk_now = risk(c, s, s.me.zone, 0, 0)
    s.risk_after_one = risk(c, s, s.me.zone, s.left - 1, 0) if s.left > 1 else s.risk_now


cdef float rate_by_rules(Context* c, const Agenda* agenda, const Survey* s, Action action) noexcept nogil:
    cdef int prompt = c.position.head.prompt
    if prompt == Prompt.ASK_ACTION:
        return rate_action(c, s, action)
    if prompt == Prompt.ASK_AIM:
        return (
            kill_worth(c, s, action.subject) + 0.1 * count_zombies(c, action.subject)
            - s.w.friendly_fire * (survivors_in(c, action.subject) & ~bit(s.who) != 0)
        )
    if prompt != Prompt.ASK_DRIVE:
        return rate_choice(c, agenda, action)
    if action.verb == Verb.DRIVE:
        return rate_drive(c, s, action.subject, False)
    return -risk(c, s, s.me.zone, s.left, 0)
