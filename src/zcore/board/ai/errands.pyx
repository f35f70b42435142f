"""Reads the goals as errands, and gives each survivor one. Nothing is remembered: a position implies its plan."""

from zcore.bits cimport Walk, add, advance, bit, count_bits, each, has, lowest, pop_lowest, several
from zcore.board.ai.gear cimport armament, completes, punch
from zcore.board.ai.lore cimport DOOR_TOLL, Entrance, Instincts, Lore, instincts_of, lore_of, walk
from zcore.board.codes cimport Status, Test, Zombie
from zcore.board.combat cimport hurt_by
from zcore.board.goals cimport Tally, tally
from zcore.board.inventory cimport copies_of
from zcore.board.position cimport (
    ALL_ZOMBIES, ORDINARY, UNEXPLORED, Survivor, cargo, cars, count_zombies, danger, horde_in, is_in, level_at,
    riders_of, survivors_in, types_in, zone_set,
)
from zcore.board.routing cimport through_doors
from zcore.board.spawn cimport active_spawns, unlocked
from zcore.board.tables cimport DOOR_WORDS, FAR, MAX_ZONES, PASSENGER_SEATS, Door, passable


cdef inline void note(Table* t, Agenda* agenda, int zone, Purpose purpose) noexcept nogil:
    if agenda.count < MAX_ERRANDS:
        agenda.zones[agenda.count] = zone
        agenda.purposes[agenda.count] = purpose
        agenda.count += 1
        agenda.sealed += purpose == BREAK_IN or has(zone_set(t, UNEXPLORED), zone)
        if purpose == TAKE and lore_of(t).vaults[zone] >= 0 and has(zone_set(t, UNEXPLORED), zone):
            agenda.vaults |= 1 << lore_of(t).vaults[zone]


cdef int carried_by_team(Table* t, int item) noexcept nogil:
    cdef int count = 0
    cdef int who
    for who in range(t.tables.team_size):
        if is_in(t.team[who].carried, item) and t.team[who].status != Status.WAITING:
            count += copies_of(&t.team[who], item)
    return count


cdef void note_items(Table* t, Agenda* agenda, const Condition* goal) noexcept nogil:
    cdef Word items = 0
    cdef int found = 0
    cdef int item, car, short_of
    for item in range(t.tables.item_count):
        if goal.items[item]:
            items |= bit(item)
            found += carried_by_team(t, item)
            short_of = goal.items[item] - carried_by_team(t, item)
            if goal.test == Test.LOAD_CARS:
                for car in range(t.tables.car_count):
                    found += cargo(t, car, item)[0]
            elif short_of > 0:
                agenda.missing |= bit(item)
                agenda.shortfall += short_of
    agenda.precious |= items
    if goal.test == Test.LOAD_CARS and found < goal.count:
        agenda.missing |= items
        agenda.shortfall += goal.count - found


cdef void note_doors(Table* t, Agenda* agenda) noexcept nogil:
    cdef const Door* door
    cdef int i
    agenda.wants_doors = True
    for i in range(t.tables.door_count):
        door = &t.tables.doors[i]
        if not has(t.open_doors, i) and unlocked(t, door.keys):
            note(t, agenda, door.b if has(zone_set(t, UNEXPLORED), door.a) else door.a, BREAK_IN)


cdef void note_firebomb(Table* t, Agenda* agenda) noexcept nogil:
    """Little else hurts the Abomination."""
    cdef Word bombs = lore_of(t).firebombs
    cdef Word carried = 0
    cdef Word parts
    cdef int who
    for who in range(t.tables.team_size):
        carried |= t.team[who].carried
    agenda.precious |= bombs
    if bombs and not carried & bombs:
        parts = t.tables.items[lowest(bombs)].parts
        agenda.precious |= parts
        agenda.missing |= parts & ~carried
        while parts:
            agenda.shortfall += not is_in(carried, pop_lowest(&parts))


cdef void note_intruders(Table* t, Agenda* agenda, const Condition* loss) noexcept nogil:
    """The groups that are about to lose us the game by where they go. With no other errand, the ways in are posts."""
    cdef bint at_leisure = agenda.count == 0
    cdef Walk groups
    cdef int zone, i, steps
    for zone in range(t.tables.zone_count):
        if not (t.tables.zones[zone].is_zombie_exit != 0 if loss.test == Test.ZOMBIES_LEAVE else has(loss.zones, zone)):
            continue
        groups = each(t.infested, t.words)
        while advance(&groups):
            steps = walk(t, zone, groups.at) - (horde_in(t, groups.at)[<int>Zombie.RUNNER] > 0)
            if steps <= 2:
                note(t, agenda, groups.at, GUARD)
        for i in range(t.tables.zones[zone].links, t.tables.zones[zone + 1].links if at_leisure else 0):
            if passable(t.open_doors, t.tables.links[i].way):
                note(t, agenda, t.tables.links[i].zone, POST)


cdef void draw_up(Table* t, Agenda* agenda) noexcept nogil:
    cdef Word tokens = lore_of(t).useful
    cdef const Condition* goal
    cdef Word left = t.position.on_board
    cdef bint waiting = False
    cdef Tally found
    cdef int i
    agenda.count = agenda.sealed = agenda.shortfall = agenda.vaults = 0
    agenda.openers = agenda.precious = agenda.missing = agenda.hunted = 0
    agenda.wants_xp = agenda.wants_doors = agenda.by_car = False
    agenda.finale = agenda.freight = NULL
    while left:
        i = pop_lowest(&left)
        agenda.openers |= <Word>(t.team[i].carried & t.tables.tools != 0) << i

    for i in range(t.tables.goal_count):
        goal = &t.tables.goals[i]
        if goal.test in (Test.ESCAPE_BOARD, Test.CARRY, Test.LOAD_CARS):
            note_items(t, agenda, goal)
        if goal.test in (Test.ESCAPE_BOARD, Test.OCCUPY):
            agenda.finale = goal
            agenda.by_car = goal.in_cars
            continue
        found = tally(t, goal)
        if found.done == found.needed:
            continue
        waiting = True
        if goal.test == Test.TAKE_OBJECTIVES:
            tokens |= goal.among
        elif goal.test == Test.REACH_DANGER:
            tokens, agenda.hunted, agenda.wants_xp = ~<Word>0, ALL_ZOMBIES, True
        elif goal.test == Test.KILL:
            agenda.hunted |= goal.among
            if goal.among == bit(Zombie.ABOMINATION):
                note_firebomb(t, agenda)
        elif goal.test == Test.LOAD_CARS:
            agenda.freight = goal
        elif goal.test == Test.OPEN_DOORS:
            note_doors(t, agenda)
        elif goal.test == Test.NEUTRALIZE_SPAWNS:
            left = active_spawns(t)
            while left:
                note(t, agenda, t.tables.spawns[pop_lowest(&left)].zone, SHUT_DOWN)

    tokens &= ~<Word>t.position.tokens_taken
    left = t.position.places_left & (tokens | t.tables.face_down if tokens & t.tables.face_down else tokens)
    while left:
        note(t, agenda, t.tables.objectives[pop_lowest(&left)].zone, TAKE)
    agenda.ready = not (waiting or agenda.missing)
    for i in range(t.tables.loss_count):
        if t.tables.losses[i].test in (Test.ZOMBIES_LEAVE, Test.OVERRUN):
            note_intruders(t, agenda, &t.tables.losses[i])


cdef const int16_t* walks_to(Table* t, int zone, int16_t* scratch) noexcept nogil:
    cdef const int16_t* table = lore_of(t).walks
    cdef const int16_t* row = table + zone * t.tables.stride
    cdef Walk keyed = each(lore_of(t).keyed_doors, t.tables.door_words)
    cdef Word freed[DOOR_WORDS]
    freed[:] = [0, 0, 0, 0]
    while advance(&keyed):
        if unlocked(t, t.tables.doors[keyed.at].keys):
            add(freed, keyed.at)
    row = through_doors(t, table, row, t.open_doors, 1, scratch)
    if keyed.at >= 0:
        row = through_doors(t, table, row, freed, DOOR_TOLL, scratch)
        row = through_doors(t, table, row, t.open_doors, 1, scratch)
    return row


cdef int finale_zone(Table* t, const Agenda* agenda, const int16_t* distances) noexcept nogil:
    """Those who must stand together all head for the zone that is nearest to the team as a whole."""
    cdef bint escaping = agenda.finale.test == Test.ESCAPE_BOARD
    cdef int best = -1
    cdef int nearest = 0
    cdef int zone, distance
    cdef Word left
    for zone in range(t.tables.zone_count):
        if distances[zone] >= FAR:
            continue
        if t.tables.zones[zone].is_exit != 0 if escaping else has(agenda.finale.zones, zone):
            distance = distances[zone] if escaping else 0
            left = 0 if escaping else t.position.on_board
            while left:
                distance += t.tables.open_distances[zone * t.tables.stride + t.team[pop_lowest(&left)].zone]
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


cdef inline float shared_cost(Table* t, const Agenda* agenda, int who, int index) noexcept nogil:
    """What an errand costs beyond the walk, given who else could run it."""
    cdef const Instincts* w = instincts_of(t)
    cdef int zone = agenda.zones[index]
    cdef bint opener = is_in(agenda.openers, who)
    cdef bint sealed = agenda.purposes[index] == BREAK_IN or has(zone_set(t, UNEXPLORED), zone)
    cdef int mine = 16 * walk(t, zone, t.team[who].zone) + who
    cdef Word others = (agenda.openers if sealed else t.position.on_board) & ~bit(who)
    cdef int nearest = 20
    cdef int nearer = 0
    cdef int other, distance
    while others:
        other = pop_lowest(&others)
        distance = walk(t, zone, t.team[other].zone)
        nearest = min(nearest, distance)
        nearer += 16 * distance + other < mine
    if sealed and opener:
        return w.rival_opener * nearer
    if sealed:
        return w.follower + w.follower_wait * nearest if agenda.openers else 100
    if agenda.purposes[index] == GUARD:
        return w.guard + w.rival * nearer / count_zombies(t, zone)
    if agenda.purposes[index] == POST:
        return 2 + w.guard + 3 * count_bits(survivors_in(t, zone) & ~bit(who)) - 6 * (armament(t, &t.team[who]) > 0.8)
    return (
        w.crowded * min(count_zombies(t, zone), 5) + w.rival * nearer + w.lonely * nearest
        + w.opener_busy * (opener and agenda.sealed > 0)
        + w.levels_up * (not agenda.wants_xp and level_at(t, t.team[who].xp + 5) > <int>danger(t))
    )


cdef inline void bid_to_forage(Table* t, const Agenda* agenda, int who, const int16_t* row, Bid* best) noexcept nogil:
    cdef const Instincts* w = instincts_of(t)
    cdef bint needed = agenda.missing != 0 or agenda.sealed > 0 and agenda.openers == 0
    cdef float cost = 0 if needed else w.forage + w.forage_armed * punch(t, &t.team[who], True)
    cdef Walk rooms = each(lore_of(t).searchable, t.words)
    cdef bint can_open = is_in(agenda.openers, who) or needed and agenda.openers != 0
    cdef int car
    if cost >= best.cost:
        return
    while advance(&rooms):
        if can_open or not has(zone_set(t, UNEXPLORED), rooms.at):
            bid(best, rooms.at, FORAGE, cost + row[rooms.at] + count_zombies(t, rooms.at))
    for car in range(0 if agenda.missing else t.tables.car_count):
        if t.tables.cars[car].police or not cars(t)[car].searched and t.position.pimp_weapons:
            bid(best, cars(t)[car].zone, FORAGE, cost + row[cars(t)[car].zone])


cdef void bid_to_hunt(Table* t, const Agenda* agenda, int who, const int16_t* row, Bid* best) noexcept nogil:
    cdef const Survivor* me = &t.team[who]
    cdef Word prey = agenda.hunted & hurt_by(3 if me.carried & lore_of(t).firebombs else 2)
    cdef Walk groups = each(t.infested, t.words)
    cdef Word others = t.position.on_board & ~bit(who)
    cdef int other
    while advance(&groups):
        if types_in(t, groups.at) & prey:
            bid(best, groups.at, HUNT, instincts_of(t).hunt + row[groups.at])
    while others and me.carried & agenda.precious:
        other = pop_lowest(&others)
        if completes(t, me.carried, t.team[other].carried) & agenda.precious:
            bid(best, t.team[other].zone, MEET, instincts_of(t).meet + row[t.team[other].zone])


cdef void bid_for_cars(Table* t, const Agenda* agenda, int who, const int16_t* row, Bid* best) noexcept nogil:
    cdef const Survivor* me = &t.team[who]
    cdef bint laden = agenda.freight != NULL and me.carried & t.tables.traits.cargo != 0
    cdef bint boarding = agenda.ready and agenda.by_car and not me.car
    cdef bint hauling = agenda.freight != NULL and not agenda.missing
    cdef Word items
    cdef Walk depots
    cdef int car, zone, load
    for car in range(t.tables.car_count):
        zone = cars(t)[car].zone
        load, items = 0, t.tables.traits.cargo
        while items:
            load += cargo(t, car, pop_lowest(&items))[0]
        if laden and (t.tables.cars[car].drivable or has(agenda.freight.zones, zone)):
            bid(best, zone, DELIVER, row[zone] + (instincts_of(t).deliver if agenda.missing else -20) - (load > 0))
        elif boarding and t.tables.cars[car].drivable and count_bits(riders_of(t, car)) <= PASSENGER_SEATS:
            bid(best, zone, DELIVER, row[zone] - 20)
        elif hauling and load and not has(agenda.freight.zones, zone):
            if me.car == car + 1:
                depots = each(agenda.freight.zones, t.words)
                while advance(&depots):
                    bid(best, depots.at, FINALE, row[depots.at] - 10)
            else:
                bid(best, zone, DELIVER, row[zone])


cdef inline int head_start(Table* t, int who) noexcept nogil:
    """The actions that a survivor still has in this round."""
    if who == t.position.turn.actor:
        return t.position.turn.left[ORDINARY]
    return 0 if is_in(t.position.activated, who) else 3


cdef void share_vaults(Table* t, Agenda* agenda, int who) noexcept nogil:
    """Splits the vaults between two openers, the asking survivor among them, so that the later is done soonest."""
    cdef const Lore* lore = lore_of(t)
    cdef int one = who if is_in(agenda.openers, who) else lowest(agenda.openers)
    cdef int other = lowest(agenda.openers & ~bit(one)) if several(agenda.openers) else one
    cdef int one_row = t.team[one].zone << lore.vault_count
    cdef int other_row = t.team[other].zone << lore.vault_count
    cdef int lead = head_start(t, one) - head_start(t, other)
    cdef int share = agenda.vaults
    cdef int best = share
    cdef float soonest = 3 * FAR
    cdef float a, b, time
    while other != one:
        a, b = lore.tour_times[one_row | share] - lead, lore.tour_times[other_row | agenda.vaults & ~share]
        time = max(a, b) + lore.instincts.tour_balance * min(a, b)
        best = share if time < soonest else best
        soonest = min(time, soonest)
        if share == 0:
            break
        share = (share - 1) & agenda.vaults
    agenda.tourists[0], agenda.next_entrances[0] = one, lore.tour_starts[one_row | best]
    agenda.tourists[1], agenda.next_entrances[1] = other, lore.tour_starts[other_row | agenda.vaults & ~best]


cdef inline void bid_for_vaults(Table* t, const Agenda* agenda, int who, const int16_t* row, Bid* best) noexcept nogil:
    """An opener goes to their next door, and the others make for the doors that are about to open."""
    cdef const Instincts* w = instincts_of(t)
    cdef const Entrance* entrance
    cdef Word others
    cdef int i, nearer, other
    for i in range(2):
        if agenda.next_entrances[i] < 0:
            continue
        entrance = &lore_of(t).entrances[agenda.next_entrances[i]]
        if agenda.tourists[i] == who:
            if w.unseal + 0.5 * row[entrance.outside] < best.cost:
                best[0] = Bid(w.unseal + 0.5 * row[entrance.outside], Errand(entrance.outside, UNSEAL, entrance.inside))
            continue
        nearer, others = 0, t.position.on_board & ~agenda.openers & ~bit(who)
        while others:
            other = pop_lowest(&others)
            nearer += 16 * walk(t, entrance.outside, t.team[other].zone) + other < 16 * row[entrance.outside] + who
        bid(
            best, entrance.outside, MEET,
            row[entrance.outside] + w.follower + w.follower_rival * nearer + w.stray * entrance.rooms
            + w.follower_wait * walk(t, entrance.outside, t.team[agenda.tourists[i]].zone),
        )


cdef Errand choose_errand(Table* t, Agenda* agenda, int who) noexcept nogil:
    cdef int16_t scratch[MAX_ZONES]
    cdef const int16_t* row = walks_to(t, t.team[who].zone, scratch)
    cdef const Instincts* w = instincts_of(t)
    cdef Bid best = Bid(FAR / 2, Errand(-1, IDLE, -1))
    cdef int i, zone
    cdef bint touring = agenda.vaults != 0 and agenda.openers != 0
    if touring:
        share_vaults(t, agenda, who)
        bid_for_vaults(t, agenda, who, row, &best)
        touring = max(agenda.next_entrances[0], agenda.next_entrances[1]) >= 0
    for i in range(agenda.count):
        zone = agenda.zones[i]
        if touring and lore_of(t).vaults[zone] >= 0 and is_in(agenda.vaults, lore_of(t).vaults[zone]):
            continue
        bid(&best, zone, <Purpose>agenda.purposes[i], row[zone] + shared_cost(t, agenda, who, i))
    if agenda.hunted:
        bid_to_hunt(t, agenda, who, row, &best)
    if agenda.freight or agenda.by_car:
        bid_for_cars(t, agenda, who, row, &best)
    if agenda.finale and not (agenda.by_car and not agenda.ready):
        zone = finale_zone(t, agenda, row)
        if zone >= 0 and agenda.ready:
            # Objectives that open the way, or bring the survivors that the goal counts on, still come first.
            bid(&best, zone, FINALE, w.finale_rival + row[zone] if agenda.count else -10)
        elif zone >= 0:
            bid(&best, zone, FINALE, w.finale + 0.5 * row[zone])
    if not (agenda.ready and agenda.finale != NULL and (agenda.openers != 0 or agenda.sealed == 0)):
        bid_to_forage(t, agenda, who, row, &best)
    return best.errand
