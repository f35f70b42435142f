"""Reads the goals as errands, and gives each survivor one. Nothing is remembered from one decision to the next."""

from zcore.bits cimport Cursor, add, advance, bit, count_bits, each, has, lowest, pop_lowest, several
from zcore.board.ai.data cimport CLOSED_DOOR_STEPS, Entrance, HeuristicData, Weights, data_of, walk, weights_of
from zcore.board.ai.gear cimport boss_types, completes, fast_types, hits_here, weapons_worth
from zcore.board.changes cimport is_locked, lying, trigger_states
from zcore.board.codes cimport (
    MAX_SURVIVORS, MAX_ZONES, PASSENGER_SEATS, UNEXPLORED_ROOMS, ConditionKind, Status, SurvivorCount,
)
from zcore.board.goals cimport Progress, progress_of
from zcore.board.inventory cimport copies_of
from zcore.board.mission cimport DOOR_WORDS, FAR, Door, passable
from zcore.board.objectives cimport objective_xp
from zcore.board.position cimport (
    ALL_ZOMBIES, ORDINARY, Survivor, cargo, cars, danger, has_skill, is_in, level_at, riders_of, survivors_in, zone_set,
)
from zcore.board.routing cimport distances_to, through_doors
from zcore.board.skills cimport Skill
from zcore.board.spawn cimport active_spawns
from zcore.board.turn cimport actions_in_turn
from zcore.board.zombies cimport count_zombies, types_in


cdef inline void note(Context* c, Agenda* agenda, int zone, Purpose purpose) noexcept nogil:
    if agenda.count < MAX_ERRANDS:
        agenda.zones[agenda.count] = zone
        agenda.purposes[agenda.count] = purpose
        agenda.count += 1
        agenda.sealed += purpose == BREAK_IN or has(zone_set(c, UNEXPLORED_ROOMS), zone)
        if purpose == TAKE and data_of(c).objective_building[zone] >= 0 and has(zone_set(c, UNEXPLORED_ROOMS), zone):
            agenda.buildings |= 1 << data_of(c).objective_building[zone]


cdef int carried_by_team(Context* c, int item) noexcept nogil:
    cdef int count = 0
    cdef int who
    for who in range(c.mission.team_size):
        if is_in(c.team[who].carried, item) and c.team[who].status != Status.WAITING:
            count += copies_of(&c.team[who], item)
    return count


cdef bint is_delivered(Context* c, int zone) noexcept nogil:
    cdef int i
    for i in range(c.mission.goal_count):
        if c.mission.goals[i].kind == ConditionKind.IF_DELIVER and has(c.mission.goals[i].zones, zone):
            return True
    return False


cdef int note_lying(Context* c, Agenda* agenda, const Condition* goal, int item, int short_of) noexcept nogil:
    """Returns how many copies must still be searched for."""
    cdef bint delivering = goal.kind == ConditionKind.IF_DELIVER
    cdef int delivered = 0
    cdef int elsewhere = 0
    cdef int zone
    for zone in range(c.mission.zone_count if delivering else 0):
        delivered += lying(c, zone, item)[0] * has(goal.zones, zone)
    agenda.to_deliver |= <Word>(delivering and delivered < goal.items[item]) << item
    for zone in range(c.mission.zone_count if short_of > delivered else 0):
        if lying(c, zone, item)[0] and not (delivering and has(goal.zones, zone)):
            elsewhere += lying(c, zone, item)[0]
            agenda.lying |= bit(item)
            note(c, agenda, zone, TAKE)
    return short_of - delivered - elsewhere


cdef void note_items(Context* c, Agenda* agenda, const Condition* goal) noexcept nogil:
    cdef Word items = 0
    cdef int found = 0
    cdef int item, car, short_of
    for item in range(c.mission.item_count):
        if goal.items[item]:
            items |= bit(item)
            found += carried_by_team(c, item)
            short_of = goal.items[item] - carried_by_team(c, item)
            if is_in(c.mission.traits.portable, item):
                short_of = note_lying(c, agenda, goal, item, short_of)
            if goal.kind == ConditionKind.IF_LOAD_CARS:
                for car in range(c.mission.car_count):
                    found += cargo(c, car, item)[0]
            elif short_of > 0:
                agenda.missing |= bit(item)
                agenda.shortfall += short_of
    agenda.goal_items |= items
    if goal.kind == ConditionKind.IF_LOAD_CARS and found < goal.count:
        agenda.missing |= items
        agenda.shortfall += goal.count - found


cdef void note_doors(Context* c, Agenda* agenda) noexcept nogil:
    cdef const Door* door
    cdef int i
    agenda.wants_doors = True
    for i in range(c.mission.door_count):
        door = &c.mission.doors[i]
        if not has(c.open_doors, i) and not is_locked(c, i):
            note(c, agenda, door.b if has(zone_set(c, UNEXPLORED_ROOMS), door.a) else door.a, BREAK_IN)


cdef void note_cages(Context* c, Agenda* agenda) noexcept nogil:
    """Prey behind a closed door needs someone to open it, who may not be the one who can kill it."""
    cdef int16_t scratch[MAX_ZONES]
    cdef Cursor groups = each(c.zombie_zones, c.words)
    while advance(&groups):
        if types_in(c, groups.at) & agenda.hunted:
            if distances_to(c, groups.at, scratch)[c.team[lowest(c.position.on_board)].zone] >= FAR:
                note(c, agenda, groups.at, BREAK_IN)


cdef void note_firebomb(Context* c, Agenda* agenda) noexcept nogil:
    """For a hunt of what little else hurts."""
    cdef Word bombs = data_of(c).firebombs
    cdef Word carried = 0
    cdef Word parts
    cdef int who
    for who in range(c.mission.team_size):
        carried |= c.team[who].carried
    agenda.goal_items |= bombs
    if carried & bombs:
        note_cages(c, agenda)
    if bombs and not carried & bombs:
        parts = c.mission.items[lowest(bombs)].parts
        agenda.goal_items |= parts
        agenda.missing |= parts & ~carried
        while parts:
            agenda.shortfall += not is_in(carried, pop_lowest(&parts))


cdef void note_intruders(Context* c, Agenda* agenda, const Condition* loss) noexcept nogil:
    """Notes the groups near a zone where they would lose us the game. While time must pass, guards its ways in."""
    cdef bint idle = agenda.count == 0 and agenda.must_last
    cdef Cursor groups
    cdef int zone, i, steps
    for zone in range(c.mission.zone_count):
        if not (
            c.mission.zones[zone].is_zombie_exit != 0 if loss.kind == ConditionKind.IF_ZOMBIES_LEAVE
            else has(loss.zones, zone)
        ):
            continue
        groups = each(c.zombie_zones, c.words)
        while advance(&groups):
            steps = walk(c, zone, groups.at) - (types_in(c, groups.at) & fast_types(c) != 0)
            if steps <= 2:
                note(c, agenda, groups.at, GUARD)
        for i in range(c.mission.zones[zone].links, c.mission.zones[zone + 1].links if idle else 0):
            if passable(c.open_doors, c.mission.links[i].way):
                note(c, agenda, c.mission.links[i].zone, POST)


cdef void note_switches(Context* c, Agenda* agenda) noexcept nogil:
    """The zones where entering sets something helpful off."""
    cdef Word triggers = data_of(c).switches
    cdef Cursor zones
    cdef int i
    while triggers:
        i = pop_lowest(&triggers)
        zones = each(c.mission.triggers[i].when.zones, c.words)
        if not trigger_states(c)[i].spent and advance(&zones):
            note(c, agenda, zones.at, TAKE)


cdef void note_limits(Context* c, Agenda* agenda) noexcept nogil:
    cdef const Condition* condition = agenda.final_goal
    cdef int living = 0
    cdef Progress found
    cdef int i
    for i in range(c.mission.team_size):
        living += c.team[i].status != Status.DEAD
    agenda.spare_lives, agenda.rounds_left = living - 1, FAR
    if condition and condition.survivors == SurvivorCount.NUMBER:
        agenda.spare_lives = min(living - 1, living - condition.count)
    elif condition and condition.survivors == SurvivorCount.ALL:
        agenda.spare_lives = min(living - 1, 0)
    for i in range(c.mission.loss_count):
        condition = &c.mission.losses[i]
        if condition.kind in (ConditionKind.IF_ZOMBIES_LEAVE, ConditionKind.IF_OVERRUN):
            note_intruders(c, agenda, condition)
            continue
        found = progress_of(c, condition)
        if condition.kind == ConditionKind.IF_DEATHS:
            agenda.spare_lives = min(agenda.spare_lives, found.needed - found.done - 1)
        elif condition.kind == ConditionKind.IF_ROUND_LIMIT:
            agenda.rounds_left = min(agenda.rounds_left, found.needed - found.done)


cdef void list_errands(Context* c, Agenda* agenda) noexcept nogil:
    cdef Word tokens = data_of(c).useful
    cdef const Condition* goal
    cdef Word left = c.position.on_board
    cdef bint waiting = False
    cdef Progress found
    cdef int i
    agenda.count = agenda.sealed = agenda.shortfall = agenda.buildings = 0
    agenda.openers = agenda.goal_items = agenda.missing = agenda.hunted = agenda.lying = agenda.to_deliver = 0
    agenda.wants_xp = agenda.wants_doors = agenda.by_car = agenda.must_last = False
    agenda.has_cars = data_of(c).has_cars
    agenda.final_goal = agenda.cargo_goal = NULL
    while left:
        i = pop_lowest(&left)
        agenda.openers |= <Word>(c.team[i].carried & c.mission.tools != 0 or has_skill(&c.team[i], Skill.BREAK_IN)) << i

    for i in range(c.mission.goal_count):
        goal = &c.mission.goals[i]
        if is_in(data_of(c).goals_with_items, i):
            note_items(c, agenda, goal)
        if goal.kind in (ConditionKind.IF_ESCAPE, ConditionKind.IF_OCCUPY):
            agenda.final_goal = goal
            agenda.by_car = goal.in_cars
            continue
        found = progress_of(c, goal)
        if found.done == found.needed:
            continue
        waiting = True
        if goal.kind == ConditionKind.IF_TAKE_OBJECTIVES:
            tokens |= goal.among
        elif goal.kind == ConditionKind.IF_REACH_DANGER:
            tokens, agenda.hunted, agenda.wants_xp = ~<Word>0, ALL_ZOMBIES, True
        elif goal.kind == ConditionKind.IF_CLEAR_ZOMBIES:
            agenda.hunted = ALL_ZOMBIES
        elif goal.kind == ConditionKind.IF_KILL:
            agenda.hunted |= goal.among
            if goal.among & ~boss_types(c) == 0:
                note_firebomb(c, agenda)
        elif goal.kind == ConditionKind.IF_LOAD_CARS:
            agenda.cargo_goal = goal
        elif goal.kind == ConditionKind.IF_SURVIVE:
            agenda.must_last = True
        elif goal.kind == ConditionKind.IF_OPEN_DOORS:
            note_doors(c, agenda)
        elif goal.kind == ConditionKind.IF_NEUTRALIZE_SPAWNS:
            left = active_spawns(c)
            while left:
                note(c, agenda, c.mission.spawns[pop_lowest(&left)].zone, SHUT_DOWN)

    tokens &= ~<Word>c.position.tokens_taken
    left = c.position.places_left & (tokens | c.mission.face_down if tokens & c.mission.face_down else tokens)
    while left:
        note(c, agenda, c.mission.objectives[pop_lowest(&left)].zone, TAKE)
    agenda.ready = not (waiting or agenda.missing or agenda.lying)
    if data_of(c).switches:
        note_switches(c, agenda)
    note_limits(c, agenda)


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
            left = 0 if escaping else c.position.on_board
            while left:
                distance += c.mission.open_distances[zone * c.mission.stride + c.team[pop_lowest(&left)].zone]
            if best < 0 or distance < nearest:
                best, nearest = zone, distance
    return best


# The cheapest errand so far.
cdef struct Bid:
    float cost
    Errand errand


cdef inline void bid(Bid* best, int zone, Purpose purpose, float cost) noexcept nogil:
    if cost < best.cost:
        best[0] = Bid(cost, Errand(zone, purpose, -1))


cdef inline int precedence(int distance, int who) noexcept nogil:
    """Orders survivors by their distance, and then by their place in the team."""
    return distance * MAX_SURVIVORS + who


cdef inline float shared_cost(Context* c, const Agenda* agenda, int who, int index) noexcept nogil:
    """What an errand costs beyond the walk, given who else could run it."""
    cdef const Weights* w = weights_of(c)
    cdef int zone = agenda.zones[index]
    cdef bint opener = is_in(agenda.openers, who)
    cdef bint sealed = agenda.purposes[index] == BREAK_IN or has(zone_set(c, UNEXPLORED_ROOMS), zone)
    cdef int mine = precedence(walk(c, zone, c.team[who].zone), who)
    cdef Word others = (agenda.openers if sealed else c.position.on_board) & ~bit(who)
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
        + w.opener_busy * (opener and agenda.sealed > 0)
        + w.levels_up * (not agenda.wants_xp and level_at(c, c.team[who].xp + objective_xp(c, zone)) > <int>danger(c))
    )


cdef inline void bid_to_forage(Context* c, const Agenda* agenda, int who, const int16_t* row, Bid* best) noexcept nogil:
    cdef const Weights* w = weights_of(c)
    cdef bint needed = agenda.missing != 0 or agenda.sealed > 0 and agenda.openers == 0
    cdef float cost = 0 if needed else w.forage + w.forage_armed * hits_here(c, &c.team[who], True)
    cdef Cursor rooms = each(data_of(c).searchable, c.words)
    cdef bint can_open = is_in(agenda.openers, who) or needed and agenda.openers != 0
    cdef int car
    if cost >= best.cost:
        return
    while advance(&rooms):
        if can_open or not has(zone_set(c, UNEXPLORED_ROOMS), rooms.at):
            bid(best, rooms.at, FORAGE, cost + row[rooms.at] + count_zombies(c, rooms.at))
    for car in range(0 if agenda.missing else c.mission.car_count):
        if c.mission.cars[car].police or not cars(c)[car].searched and c.position.pimp_weapons:
            bid(best, cars(c)[car].zone, FORAGE, cost + row[cars(c)[car].zone])


cdef void bid_to_hunt(Context* c, const Agenda* agenda, int who, const int16_t* row, Bid* best) noexcept nogil:
    cdef const Survivor* me = &c.team[who]
    cdef Word prey = agenda.hunted & (ALL_ZOMBIES if me.carried & data_of(c).firebombs else ~boss_types(c))
    cdef Cursor groups = each(c.zombie_zones, c.words)
    cdef Word others = c.position.on_board & ~bit(who)
    cdef int other
    while advance(&groups):
        if types_in(c, groups.at) & prey:
            bid(best, groups.at, HUNT, weights_of(c).hunt + row[groups.at])
    while others and me.carried & agenda.goal_items:
        other = pop_lowest(&others)
        if completes(c, me.carried, c.team[other].carried) & agenda.goal_items:
            bid(best, c.team[other].zone, MEET, weights_of(c).meet + row[c.team[other].zone])


cdef void bid_for_cars(Context* c, const Agenda* agenda, int who, const int16_t* row, Bid* best) noexcept nogil:
    cdef const Survivor* me = &c.team[who]
    cdef bint laden = agenda.cargo_goal != NULL and me.carried & c.mission.traits.cargo != 0
    cdef bint boarding = agenda.ready and agenda.by_car and not me.car
    cdef bint hauling = agenda.cargo_goal != NULL and not agenda.missing
    cdef Word items
    cdef Cursor depots
    cdef int car, zone, load
    for car in range(c.mission.car_count):
        if is_in(c.position.escaped_cars, car):
            continue
        zone = cars(c)[car].zone
        load, items = 0, c.mission.traits.cargo
        while items:
            load += cargo(c, car, pop_lowest(&items))[0]
        if laden and (c.mission.cars[car].drivable or has(agenda.cargo_goal.zones, zone)):
            bid(best, zone, DELIVER, row[zone] + (weights_of(c).deliver if agenda.missing else -20) - (load > 0))
        elif boarding and c.mission.cars[car].drivable and count_bits(riders_of(c, car)) <= PASSENGER_SEATS:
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
            bid(best, zones.at, DELIVER, row[zones.at] - (0 if agenda.missing or agenda.lying else 20))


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
            if w.open_building + 0.5 * row[entrance.outside] < best.cost:
                best[0] = Bid(
                    w.open_building + 0.5 * row[entrance.outside],
                    Errand(entrance.outside, OPEN_BUILDING, entrance.inside),
                )
            continue
        nearer, others = 0, c.position.on_board & ~agenda.openers & ~bit(who)
        while others:
            other = pop_lowest(&others)
            theirs = precedence(walk(c, entrance.outside, c.team[other].zone), other)
            nearer += theirs < precedence(row[entrance.outside], who)
        bid(
            best, entrance.outside, MEET,
            row[entrance.outside] + w.follower + w.follower_rival * nearer + w.stray * entrance.rooms
            + w.follower_wait * walk(c, entrance.outside, c.team[agenda.door_openers[i]].zone),
        )


cdef Errand choose_errand(Context* c, Agenda* agenda, int who) noexcept nogil:
    cdef int16_t scratch[MAX_ZONES]
    cdef const int16_t* row = walks_to(c, c.team[who].zone, scratch)
    cdef const Weights* w = weights_of(c)
    cdef Bid best = Bid(FAR / 2, Errand(-1, IDLE, -1))
    cdef int i, zone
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
        bid(&best, zone, <Purpose>agenda.purposes[i], row[zone] + shared_cost(c, agenda, who, i))
    if agenda.hunted:
        bid_to_hunt(c, agenda, who, row, &best)
    if c.team[who].carried & agenda.to_deliver:
        bid_to_deliver(c, agenda, row, &best)
    if agenda.cargo_goal or agenda.by_car:
        bid_for_cars(c, agenda, who, row, &best)
    if agenda.final_goal and not (agenda.by_car and not agenda.ready):
        zone = final_zone(c, agenda, row)
        if zone >= 0 and agenda.ready:
            # Objectives that open the way, or bring the survivors that the goal counts on, still come first.
            bid(&best, zone, FINAL_GOAL, w.final_goal_rival + row[zone] if agenda.count else -10)
        elif zone >= 0:
            bid(&best, zone, FINAL_GOAL, w.final_goal + 0.5 * row[zone])
    if not (agenda.ready and agenda.final_goal != NULL and (agenda.openers != 0 or agenda.sealed == 0)):
        bid_to_forage(c, agenda, who, row, &best)
    return best.errand
