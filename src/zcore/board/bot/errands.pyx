"""Gives a survivor the errand that costs them least, given what the others can do."""

from zcore.board.bot.agenda cimport (
    BREAK_IN, BURN, CLAIM, DELIVER, FINAL_GOAL, FORAGE, GUARD, HUNT, IDLE, MEET, OPEN_BUILDING, POST, TAKE,
)
from zcore.board.bot.data cimport CLOSED_DOOR_STEPS, Entrance, HeuristicData, Weights, data_of, walk, weights_of
from zcore.board.bot.gear cimport boss_types, carries_any, completes, hits_here, is_dying, weapons_worth
from zcore.board.model.codes cimport CAR_IS_DRIVABLE, MAX_SURVIVORS, PASSENGER_SEATS, ConditionKind
from zcore.board.model.fields cimport Survivor
from zcore.board.model.mission cimport DOOR_WORDS, FAR
from zcore.board.model.parts cimport cars, unexplored_rooms
from zcore.board.model.position cimport (
    ALL_ZOMBIES, ORDINARY, car_is, cargo_of, is_in, level_at, playing, riders_of, survivors_in,
)
from zcore.board.rules.map.changes cimport crates_in, is_locked
from zcore.board.rules.scenario.objectives cimport objective_xp
from zcore.board.rules.survivors.inventory cimport carried
from zcore.board.rules.turn cimport actions_in_turn
from zcore.board.rules.zombies.counts cimport count_zombies, has_zombies, types_in
from zcore.board.rules.zombies.routing cimport through_doors
from zcore.util.bits cimport Cursor, Word, add, advance, bit, count_bits, each, has, lowest, pop_lowest, several
from zcore.util.wide cimport Wide, any_in, merged, overlap, pop_least

cdef enum:
    CRATE_DETOUR = 3  # the steps by which a crate is worth more than a search


cdef const int16_t* walks_to(Context* c, int zone, int16_t* scratch) noexcept nogil:
    cdef const int16_t* table = data_of(c).walks
    cdef const int16_t* row = table + zone * c.mission.stride
    cdef Cursor keyed = each(data_of(c).keyed_doors, c.mission.door_words)
    cdef Word freed[DOOR_WORDS]
    freed[:] = [0, 0, 0, 0]
    while advance(&keyed):
        if not is_locked(c, keyed.at):
            add(freed, keyed.at)
    row = through_doors(c, table, row, c.open_doors, 1, scratch)
    if keyed.at >= 0:
        row = through_doors(c, table, row, freed, CLOSED_DOOR_STEPS, scratch)
        row = through_doors(c, table, row, c.open_doors, 1, scratch)
    return row


cdef int final_zone(Context* c, const Agenda* agenda, const int16_t* distances) noexcept nogil:
    """Those who must stand together all head for the zone that is nearest to the team as a whole."""
    cdef bint escaping = agenda.final_goal.kind == ConditionKind.IF_ESCAPE
    cdef int best = -1
    cdef int nearest = 0
    cdef int zone, distance
    cdef Word left
    for zone in range(c.mission.zone_count):
        if distances[zone] >= FAR:
            continue
        if c.mission.zones[zone].is_exit != 0 if escaping else has(agenda.final_goal.zones, zone):
            distance = distances[zone] if escaping else 0
            left = 0 if escaping else playing(c)
            while left:
                distance += c.mission.open_distances[zone * c.mission.stride + c.team[pop_lowest(&left)].zone]
            if best < 0 or distance < nearest:
                best, nearest = zone, distance
    return best


# The cheapest errand so far, and the cheapest in another zone.
cdef struct Bid:
    float cost
    float runner_up_cost
    Errand errand


cdef inline bint bid(Bid* best, int zone, Purpose purpose, float cost) noexcept nogil:
    """Whether it is now the cheapest."""
    if cost < best.cost:
        if zone != best.errand.zone:
            best.errand.runner_up, best.runner_up_cost = best.errand.zone, best.cost
        best.cost, best.errand = cost, Errand(zone, purpose, -1, best.errand.runner_up)
        return True
    if cost < best.runner_up_cost and zone != best.errand.zone:
        best.errand.runner_up, best.runner_up_cost = zone, cost
    return False


cdef inline int precedence(int distance, int who) noexcept nogil:
    """Orders survivors by their distance, and then by their place in the team."""
    return distance * MAX_SURVIVORS + who


cdef inline Word able_to_run(Context* c, const Agenda* agenda, int index) noexcept nogil:
    cdef Word left = playing(c)
    cdef Word throwers = 0
    cdef int who
    if agenda.purposes[index] != BURN:
        return agenda.claimants if agenda.purposes[index] == CLAIM else left
    while left:
        who = pop_lowest(&left)
        throwers |= <Word>carries_any(&c.team[who], data_of(c).firebombs) << who
    return throwers


cdef inline float shared_cost(Context* c, const Agenda* agenda, int who, int index) noexcept nogil:
    """What an errand costs beyond the walk, given who else could run it."""
    cdef const Weights* w = weights_of(c)
    cdef int zone = agenda.zones[index]
    cdef bint opener = is_in(agenda.openers, who)
    cdef bint sealed = agenda.purposes[index] == BREAK_IN or has(unexplored_rooms(c), zone)
    cdef int mine = precedence(walk(c, zone, c.team[who].zone), who)
    cdef Word others = (agenda.openers if sealed else able_to_run(c, agenda, index)) & ~bit(who)
    cdef int nearest = 20
    cdef int nearer = 0
    cdef int other, distance
    while others:
        other = pop_lowest(&others)
        distance = walk(c, zone, c.team[other].zone)
        nearest = min(nearest, distance)
        nearer += precedence(distance, other) < mine
    if sealed and opener:
        return w.rival_opener * nearer
    if sealed:
        return w.follower + w.follower_wait * nearest if agenda.openers else 100
    if agenda.purposes[index] == GUARD:
        return w.guard + w.rival * nearer / count_zombies(c, zone)
    if agenda.purposes[index] == POST:
        return (
            2 + w.guard + 3 * count_bits(survivors_in(c, zone) & ~bit(who)) - 6 * (weapons_worth(c, &c.team[who]) > 0.8)
        )
    return (
        w.crowded * min(count_zombies(c, zone), 5) + w.rival * nearer + w.lonely * nearest
        + w.opener_busy * (opener and agenda.sealed > 0) + w.dying * is_dying(c, &c.team[who])
        + w.unarmed * (has_zombies(c, zone) and weapons_worth(c, &c.team[who]) < 0.5)
        + w.levels_up * (not agenda.wants_xp and level_at(c, c.team[who].xp + objective_xp(c, zone)) > agenda.danger)
    )


cdef inline void bid_to_forage(Context* c, const Agenda* agenda, int who, const int16_t* row, Bid* best) noexcept nogil:
    cdef const Weights* w = weights_of(c)
    cdef bint needed = any_in(agenda.missing) or agenda.sealed > 0 and agenda.openers == 0
    cdef float cost = 0 if needed else (
        w.forage + w.forage_armed * hits_here(c, &c.team[who], True) + w.forage_worth * weapons_worth(c, &c.team[who])
        + w.forage_danger * agenda.danger
    )
    cdef Cursor rooms = each(data_of(c).searchable, c.words)
    cdef bint can_open = is_in(agenda.openers, who) or needed and agenda.openers != 0
    cdef int car, zone
    if cost >= best.cost:
        return
    while advance(&rooms):
        if can_open or not has(unexplored_rooms(c), rooms.at):
            bid(best, rooms.at, FORAGE, cost + row[rooms.at] + w.forage_crowded * count_zombies(c, rooms.at))
    for zone in range(c.mission.zone_count if c.mission.has_crates and not needed else 0):
        if is_in(c.mission.crate_places, zone & 63) and not has(unexplored_rooms(c), zone) and crates_in(c, zone):
            bid(best, zone, FORAGE, cost + row[zone] - CRATE_DETOUR + w.forage_crowded * count_zombies(c, zone))
    for car in range(0 if any_in(agenda.missing) else c.mission.car_count):
        if c.mission.cars[car].police or not cars(c)[car].searched and any_in(c.position.pimp_weapons):
            bid(best, cars(c)[car].zone, FORAGE, cost + row[cars(c)[car].zone])


cdef void bid_to_hunt(Context* c, const Agenda* agenda, int who, const int16_t* row, Bid* best) noexcept nogil:
    cdef const Weights* w = weights_of(c)
    cdef const Survivor* me = &c.team[who]
    cdef Word prey = agenda.hunted & (ALL_ZOMBIES if carries_any(me, data_of(c).firebombs) else ~boss_types(c))
    cdef Cursor groups = each(c.zombie_zones, c.words)
    cdef Word others = c.position.on_board & ~bit(who)
    cdef int other
    while advance(&groups):
        if types_in(c, groups.at) & prey:
            bid(best, groups.at, HUNT, w.hunt + row[groups.at] + w.hunt_crowded * min(count_zombies(c, groups.at), 6))
    while others and carries_any(me, agenda.goal_items):
        other = pop_lowest(&others)
        if overlap(completes(c, carried(me), carried(&c.team[other])), agenda.goal_items):
            bid(best, c.team[other].zone, MEET, w.meet + row[c.team[other].zone])


cdef void bid_for_cars(Context* c, const Agenda* agenda, int who, const int16_t* row, Bid* best) noexcept nogil:
    cdef const Survivor* me = &c.team[who]
    cdef bint laden = agenda.cargo_goal != NULL and carries_any(me, c.mission.traits.cargo)
    cdef bint boarding = agenda.ready and agenda.by_car and not me.car
    cdef bint hauling = agenda.cargo_goal != NULL and not any_in(agenda.missing)
    cdef Wide items
    cdef Cursor depots
    cdef int car, zone, load
    for car in range(c.mission.car_count):
        if is_in(c.position.escaped_cars, car):
            continue
        zone = cars(c)[car].zone
        load, items = 0, c.mission.traits.cargo
        while any_in(items):
            load += cargo_of(c, car, pop_least(&items))[0]
        if laden and (car_is(c, car, CAR_IS_DRIVABLE) or has(agenda.cargo_goal.zones, zone)):
            delay = weights_of(c).deliver if any_in(agenda.missing) else -20
            bid(best, zone, DELIVER, row[zone] + delay - (load > 0))
        elif boarding and car_is(c, car, CAR_IS_DRIVABLE) and count_bits(riders_of(c, car)) <= PASSENGER_SEATS:
            bid(best, zone, DELIVER, row[zone] - 20)
        elif hauling and load and not has(agenda.cargo_goal.zones, zone):
            if me.car == car + 1:
                depots = each(agenda.cargo_goal.zones, c.words)
                while advance(&depots):
                    bid(best, depots.at, FINAL_GOAL, row[depots.at] - 10)
            else:
                bid(best, zone, DELIVER, row[zone])


cdef void bid_to_deliver(Context* c, const Agenda* agenda, const int16_t* row, Bid* best) noexcept nogil:
    cdef Cursor zones
    cdef int i
    for i in range(c.mission.goal_count):
        zones = each(c.mission.goals[i].zones, c.words)
        while c.mission.goals[i].kind == ConditionKind.IF_DELIVER and advance(&zones):
            bid(best, zones.at, DELIVER, row[zones.at] - (0 if any_in(merged(agenda.missing, agenda.lying)) else 20))


cdef inline int head_start(Context* c, int who) noexcept nogil:
    """The actions that a survivor still has in this round."""
    if who == c.position.turn.actor:
        return c.position.turn.left[ORDINARY]
    return 0 if is_in(c.position.activated, who) else actions_in_turn(&c.team[who])


cdef void share_buildings(Context* c, Agenda* agenda, int who) noexcept nogil:
    """Splits the buildings between two openers, one of them `who` if possible, so that both are done soonest."""
    cdef const HeuristicData* data = data_of(c)
    cdef int one = who if is_in(agenda.openers, who) else lowest(agenda.openers)
    cdef int other = lowest(agenda.openers & ~bit(one)) if several(agenda.openers) else one
    cdef int one_row = c.team[one].zone << data.building_count
    cdef int other_row = c.team[other].zone << data.building_count
    cdef int lead = head_start(c, one) - head_start(c, other)
    cdef int share = agenda.buildings
    cdef int best = share
    cdef float soonest = 3 * FAR
    cdef float a, b, time
    while other != one:
        a, b = data.tour_times[one_row | share] - lead, data.tour_times[other_row | agenda.buildings & ~share]
        time = max(a, b) + data.weights.tour_balance * min(a, b)
        best = share if time < soonest else best
        soonest = min(time, soonest)
        if share == 0:
            break
        share = (share - 1) & agenda.buildings
    agenda.tour_time = soonest if other != one else data.tour_times[one_row | best]
    agenda.door_openers[0], agenda.next_entrances[0] = one, data.tour_starts[one_row | best]
    agenda.door_openers[1], agenda.next_entrances[1] = other, data.tour_starts[other_row | agenda.buildings & ~best]


cdef inline void bid_for_buildings(Context* c, const Agenda* agenda, int who, const int16_t* row,
                                   Bid* best) noexcept nogil:
    """An opener goes to their next door, and the others make for the doors that are about to open."""
    cdef const Weights* w = weights_of(c)
    cdef const Entrance* entrance
    cdef Word others
    cdef int i, nearer, other, theirs
    for i in range(2):
        if agenda.next_entrances[i] < 0:
            continue
        entrance = &data_of(c).entrances[agenda.next_entrances[i]]
        if agenda.door_openers[i] == who:
            if bid(best, entrance.outside, OPEN_BUILDING, w.open_building + 0.5 * row[entrance.outside]):
                best.errand.beyond = entrance.inside
            continue
        nearer, others = 0, playing(c) & ~agenda.openers & ~bit(who)
        while others:
            other = pop_lowest(&others)
            theirs = precedence(walk(c, entrance.outside, c.team[other].zone), other)
            nearer += theirs < precedence(row[entrance.outside], who)
        bid(
            best, entrance.outside, MEET,
            row[entrance.outside] + w.follower + w.follower_rival * nearer + w.stray * entrance.rooms
            + w.follower_wait * walk(c, entrance.outside, c.team[agenda.door_openers[i]].zone),
        )


cdef inline void bid_to_escort(Context* c, const Agenda* agenda, const int16_t* row, Bid* best) noexcept nogil:
    cdef Word openers = agenda.openers
    cdef int zone
    while openers:
        zone = c.team[pop_lowest(&openers)].zone
        bid(best, zone, MEET, weights_of(c).escort + weights_of(c).escort_walk * row[zone])


cdef Errand choose_errand(Context* c, Agenda* agenda, int who, const int16_t* row) noexcept nogil:
    cdef const Weights* w = weights_of(c)
    cdef Bid best = Bid(FAR / 2, FAR / 2, Errand(-1, IDLE, -1, -1))
    cdef int goal = final_zone(c, agenda, row) if agenda.final_goal else -1
    cdef int i, zone
    cdef float cost
    cdef bint touring = agenda.buildings != 0 and agenda.openers != 0
    if touring:
        share_buildings(c, agenda, who)
        bid_for_buildings(c, agenda, who, row, &best)
        touring = max(agenda.next_entrances[0], agenda.next_entrances[1]) >= 0
    for i in range(agenda.count):
        zone = agenda.zones[i]
        building = data_of(c).objective_building[zone]
        if touring and building >= 0 and is_in(agenda.buildings, building):
            continue
        if not (is_in(able_to_run(c, agenda, i), who) or has(unexplored_rooms(c), zone)):
            continue
        cost = row[zone] + shared_cost(c, agenda, who, i)
        cost -= w.far_from_goal * min(walk(c, goal, zone), 20) if goal >= 0 else 0
        bid(&best, zone, TAKE if agenda.purposes[i] in (CLAIM, BURN) else <Purpose>agenda.purposes[i], cost)
    if agenda.sealed and not is_in(agenda.openers, who):
        bid_to_escort(c, agenda, row, &best)
    if agenda.hunted:
        bid_to_hunt(c, agenda, who, row, &best)
    if carries_any(&c.team[who], agenda.to_deliver):
        bid_to_deliver(c, agenda, row, &best)
    if agenda.cargo_goal or agenda.by_car:
        bid_for_cars(c, agenda, who, row, &best)
    if goal >= 0 and agenda.ready:
        # Objectives that open the way, or bring the survivors that the goal counts on, still come first.
        bid(&best, goal, FINAL_GOAL, w.final_goal_rival + row[goal] if agenda.count else -10)
    elif goal >= 0 and not agenda.by_car:
        bid(&best, goal, FINAL_GOAL, w.final_goal + 0.5 * row[goal])
    if not (agenda.ready and agenda.final_goal != NULL and (agenda.openers != 0 or agenda.sealed == 0)):
        bid_to_forage(c, agenda, who, row, &best)
    return best.errand
