"""What a survivor may do in their turn, and why not.

Each action has one function that gives its refusal. The list of legal actions asks those same functions about a few
candidates, so the two cannot disagree.
"""

from libc.stdint cimport uint8_t

from zcore.bits cimport Walk, Word, advance, bit, clear, each, each_common, has, pop_lowest, several
from zcore.board.codes cimport Marker, Skill
from zcore.board.combat cimport dual_weapons, in_range
from zcore.board.inventory cimport card_of, equipment, in_hands, is_empty_gun, item_of, reserve_slots
from zcore.board.position cimport (
    ORDINARY, USED_LEADER, USED_LOUD, USED_MEDIC, USED_SEARCH, Survivor, actor, cargo, cars, has_zombies, is_in, knows,
    on_board, riders_of, survivors_in,
)
from zcore.board.prices cimport affords, holding_nose, price_of
from zcore.board.sight cimport in_view, range_to
from zcore.board.spawn cimport active_spawns, unlocked
from zcore.board.tables cimport (
    NO_DOOR_THERE, PASSENGER_SEATS, UNSEEN, ZONE_WORDS, Link, Tables, Zone, is_room, passable, way_between,
)

# Getting about.

cdef inline void add_steps(Table* t, int zone, Word* zones) noexcept nogil:
    cdef const Zone* place = &t.tables.zones[zone]
    cdef const Link* link
    cdef int i
    zones[0] |= place.open_ways
    if place.doors & t.open_doors[0] or t.tables.roomy:
        for i in range(place.links, place[1].links):
            link = &t.tables.links[i]
            zones[link.zone >> 6] |= <Word>passable(t.open_doors, link.way) << (link.zone & 63)


cdef inline int longer_move(const Survivor* me) noexcept nogil:
    return knows(me, Skill.TWO_ZONES_PER_MOVE) + knows(me, Skill.EXTRA_ZONE_PER_MOVE)


cdef inline void find_destinations(Table* t, const Survivor* me, Word* zones) noexcept nogil:
    cdef Word crossable[ZONE_WORDS]
    cdef Walk crossed
    cdef int w
    clear(zones, t.words)
    add_steps(t, me.zone, zones)
    for _ in range(longer_move(me)):
        for w in range(t.words):
            crossable[w] = zones[w] & ~t.infested[w]
        crossed = each(crossable, t.words)
        while advance(&crossed):
            add_steps(t, crossed.at, zones)
        zones[me.zone >> 6] &= ~bit(me.zone & 63)


cdef inline Refusal move_refusal(Table* t, const Survivor* me, int zone) noexcept nogil:
    cdef Word zones[ZONE_WORDS]
    if me.car:
        return Refusal.SEATED
    find_destinations(t, me, zones)
    if has(zones, zone):
        return Refusal.ALLOWED
    return Refusal.DOOR_IS_CLOSED if way_between(t.tables, me.zone, zone) < NO_DOOR_THERE else Refusal.NO_WAY


cdef inline bint has_door_tool(Table* t, const Survivor* me) noexcept nogil:
    return in_hands(me) & t.tables.tools != 0


cdef inline Refusal open_refusal(Table* t, const Survivor* me, int way) noexcept nogil:
    if way >= NO_DOOR_THERE:
        return Refusal.NO_DOOR
    if has(t.open_doors, way):
        return Refusal.DOOR_IS_OPEN
    if not unlocked(t, t.tables.doors[way].keys):
        return Refusal.DOOR_IS_LOCKED
    return Refusal.ALLOWED if has_door_tool(t, me) else Refusal.NO_DOOR_TOOL


cdef inline Refusal close_refusal(Table* t, const Survivor* me, int way) noexcept nogil:
    if not knows(me, Skill.LOCK_IT_DOWN):
        return Refusal.NO_SKILL
    if way >= NO_DOOR_THERE:
        return Refusal.NO_DOOR
    return Refusal.ALLOWED if has(t.open_doors, way) else Refusal.DOOR_IS_CLOSED


# Cards.

cdef inline Refusal any_search_refusal(Table* t, const Survivor* me) noexcept nogil:
    if t.position.turn.used & USED_SEARCH:
        return Refusal.ALREADY_SEARCHED
    return Refusal.ZOMBIES_HERE if has_zombies(t, me.zone) else Refusal.ALLOWED


cdef inline Refusal search_refusal(Table* t, const Survivor* me) noexcept nogil:
    if not (is_room(t.tables, me.zone) or holding_nose(t, me)):
        return Refusal.NOT_A_ROOM
    return any_search_refusal(t, me) if t.tables.zones[me.zone].searchable else Refusal.NOTHING_TO_FIND


cdef inline Refusal car_search_refusal(Table* t, const Survivor* me, int car) noexcept nogil:
    if cars(t)[car].zone != me.zone:
        return Refusal.NOT_HERE
    if not t.tables.cars[car].police and (cars(t)[car].searched or t.position.pimp_weapons == 0):
        return Refusal.NOTHING_TO_FIND
    return any_search_refusal(t, me)


cdef inline Refusal reorganize_refusal(Table* t, const Survivor* me) noexcept nogil:
    cdef bint can_stow_wound = is_in(in_hands(me), t.tables.wounded) & (me.stored < reserve_slots(me))
    return Refusal.ALLOWED if me.spare_weapon | can_stow_wound else Refusal.NOTHING_TO_REARRANGE


cdef inline bint is_here(Table* t, const Survivor* me, int who) noexcept nogil:
    return on_board(t, who) and t.team[who].zone == me.zone


cdef inline Refusal trade_refusal(Table* t, const Survivor* me, int who) noexcept nogil:
    if who == t.position.turn.actor:
        return Refusal.NOT_ANOTHER
    if not is_here(t, me, who):
        return Refusal.NOT_HERE
    return Refusal.ALLOWED if equipment(t, me) | equipment(t, &t.team[who]) else Refusal.NOTHING_TO_TRADE


cdef inline Refusal combine_refusal(Table* t, const Survivor* me, int item) noexcept nogil:
    return Refusal.NOT_CARRIED if t.tables.items[item].parts & ~me.carried else Refusal.ALLOWED


# Attacks.

cdef inline Refusal pair_refusal(Table* t, const Survivor* me, bint ranged) noexcept nogil:
    cdef int one = item_of(me.hands[0])
    cdef int other = item_of(me.hands[1])
    if other < 0 or in_hands(me) & ~(t.tables.traits.ranged if ranged else t.tables.traits.melee):
        return Refusal.NO_PAIR
    if ranged and (t.tables.items[one].ranged.kills_all or t.tables.items[other].ranged.kills_all):
        return Refusal.NO_PAIR
    if t.tables.switches.pairs_need_dual and not (one == other and is_in(dual_weapons(t, me, ranged), one)):
        return Refusal.NO_PAIR
    return Refusal.GUN_IS_EMPTY if ranged and is_empty_gun(me.hands[0] | me.hands[1]) else Refusal.ALLOWED


cdef inline Refusal melee_refusal(Table* t, const Survivor* me, int weapon) noexcept nogil:
    if not has_zombies(t, me.zone):
        return Refusal.NO_ZOMBIES
    if weapon == Marker.BOTH:
        return pair_refusal(t, me, False)
    return Refusal.ALLOWED if is_in(in_hands(me), weapon) else Refusal.NOT_IN_HAND


cdef inline Refusal gun_refusal(Table* t, const Survivor* me, int weapon) noexcept nogil:
    if weapon == Marker.BOTH:
        return pair_refusal(t, me, True)
    if me.hands[0] == card_of(weapon) or me.hands[1] == card_of(weapon):
        return Refusal.ALLOWED
    return Refusal.GUN_IS_EMPTY if is_in(in_hands(me), weapon) else Refusal.NOT_IN_HAND


cdef inline bint reaches(Table* t, const Survivor* me, int weapon, int distance) noexcept nogil:
    if weapon != Marker.BOTH:
        return in_range(&t.tables.items[weapon].ranged, me, distance)
    return (
        in_range(&t.tables.items[item_of(me.hands[0])].ranged, me, distance)
        and in_range(&t.tables.items[item_of(me.hands[1])].ranged, me, distance)
    )


cdef inline Refusal shoot_refusal(Table* t, const Survivor* me, int zone, int weapon) noexcept nogil:
    cdef Refusal refusal = gun_refusal(t, me, weapon)
    cdef int distance = range_to(t, me.zone, zone)
    if refusal:
        return refusal
    if distance == UNSEEN:
        return Refusal.OUT_OF_SIGHT
    if not reaches(t, me, weapon, distance):
        return Refusal.OUT_OF_RANGE
    return Refusal.ALLOWED if has_zombies(t, zone) else Refusal.NO_ZOMBIES


cdef inline Refusal reload_refusal(const Survivor* me) noexcept nogil:
    return Refusal.ALLOWED if is_empty_gun(me.hands[0] | me.hands[1]) else Refusal.NOTHING_TO_RELOAD


# Cars.

cdef inline Refusal vacancy_refusal(Table* t, int car, bint driving) noexcept nogil:
    cdef Word riders = riders_of(t, car)
    cdef int taken = 0
    while riders:
        taken += t.team[pop_lowest(&riders)].driving == driving
    return Refusal.ALLOWED if taken < (1 if driving else <int>PASSENGER_SEATS) else Refusal.SEAT_TAKEN


cdef inline Refusal enter_refusal(Table* t, const Survivor* me, int car, bint driving) noexcept nogil:
    if me.car:
        return Refusal.SEATED
    if cars(t)[car].zone != me.zone:
        return Refusal.NOT_HERE
    return Refusal.ZOMBIES_HERE if has_zombies(t, me.zone) else vacancy_refusal(t, car, driving)


cdef inline Refusal seat_refusal(Table* t, const Survivor* me) noexcept nogil:
    return vacancy_refusal(t, me.car - 1, not me.driving) if me.car else Refusal.NOT_SEATED


cdef inline Refusal drive_refusal(Table* t, const Survivor* me, int zone, int way) noexcept nogil:
    if not me.driving:
        return Refusal.NOT_DRIVING
    if not t.tables.cars[me.car - 1].drivable:
        return Refusal.CAR_IS_PARKED
    return road_refusal(t, zone, way)


cdef inline Refusal cargo_refusal(Table* t, const Survivor* me, int car, int item, bint loading) noexcept nogil:
    if cars(t)[car].zone != me.zone:
        return Refusal.NOT_HERE
    if is_in(me.carried, item) if loading else cargo(t, car, item)[0] > 0:
        return Refusal.ALLOWED
    return Refusal.NOT_CARRIED


# The mission, and skills.

cdef inline Refusal objective_refusal(Table* t, const Survivor* me) noexcept nogil:
    return Refusal.ALLOWED if t.position.places_left & t.tables.zones[me.zone].objectives else Refusal.NO_OBJECTIVE


cdef inline Refusal neutralize_refusal(Table* t, const Survivor* me) noexcept nogil:
    if not (t.tables.neutralizing and active_spawns(t) & t.tables.zones[me.zone].spawns):
        return Refusal.NO_SPAWN
    return Refusal.ZOMBIES_HERE if has_zombies(t, me.zone) else Refusal.ALLOWED


cdef inline Refusal skill_refusal(Table* t, const Survivor* me, Skill skill, int once) noexcept nogil:
    if not knows(me, skill):
        return Refusal.NO_SKILL
    return Refusal.SKILL_USED if t.position.turn.used & once else Refusal.ALLOWED


cdef inline Refusal heal_refusal(Table* t, const Survivor* me, int who) noexcept nogil:
    cdef Refusal refusal = skill_refusal(t, me, Skill.MEDIC, USED_MEDIC)
    if refusal:
        return refusal
    if not is_here(t, me, who):
        return Refusal.NOT_HERE
    return Refusal.ALLOWED if t.team[who].wounds else Refusal.NOT_WOUNDED


cdef inline Refusal lead_refusal(Table* t, const Survivor* me, int who) noexcept nogil:
    if who == t.position.turn.actor:
        return Refusal.NOT_ANOTHER
    return skill_refusal(t, me, Skill.BORN_LEADER, USED_LEADER) if on_board(t, who) else Refusal.NOT_HERE


cdef inline Refusal refusal_at_any_price(Table* t, const Survivor* me, Action action) noexcept nogil:
    cdef int verb = action.verb
    cdef int subject = action.subject
    if verb == Verb.PASS or verb == Verb.NOISE:
        return Refusal.ALLOWED
    elif verb == Verb.MOVE:
        return move_refusal(t, me, subject)
    elif verb == Verb.SEARCH:
        return search_refusal(t, me)
    elif verb == Verb.SEARCH_CAR:
        return car_search_refusal(t, me, subject)
    elif verb == Verb.OPEN:
        return open_refusal(t, me, way_between(t.tables, me.zone, subject))
    elif verb == Verb.CLOSE:
        return close_refusal(t, me, way_between(t.tables, me.zone, subject))
    elif verb == Verb.REORGANIZE:
        return reorganize_refusal(t, me)
    elif verb == Verb.TRADE:
        return trade_refusal(t, me, subject)
    elif verb == Verb.MELEE:
        return melee_refusal(t, me, action.item)
    elif verb == Verb.SHOOT:
        return shoot_refusal(t, me, subject, action.item)
    elif verb == Verb.RELOAD:
        return reload_refusal(me)
    elif verb == Verb.OBJECTIVE:
        return objective_refusal(t, me)
    elif verb == Verb.ENTER:
        return enter_refusal(t, me, subject, action.item)
    elif verb == Verb.LEAVE:
        return Refusal.ALLOWED if me.car else Refusal.NOT_SEATED
    elif verb == Verb.SEAT:
        return seat_refusal(t, me)
    elif verb == Verb.DRIVE:
        return drive_refusal(t, me, subject, way_between(t.tables, me.zone, subject))
    elif verb == Verb.COMBINE:
        return combine_refusal(t, me, action.item)
    elif verb == Verb.HEAL:
        return heal_refusal(t, me, subject)
    elif verb == Verb.LEAD:
        return lead_refusal(t, me, subject)
    elif verb == Verb.GO_LOUD:
        return skill_refusal(t, me, Skill.LOUD, USED_LOUD)
    elif verb == Verb.NEUTRALIZE:
        return neutralize_refusal(t, me)
    elif verb == Verb.LOAD or verb == Verb.UNLOAD:
        return cargo_refusal(t, me, subject, action.item, verb == Verb.LOAD)
    return Refusal.WRONG_PROMPT


cdef Refusal action_refusal(Table* t, Action action) noexcept nogil:
    cdef Refusal refusal = refusal_at_any_price(t, actor(t), action)
    if refusal or affords(t, actor(t), action.verb):
        return refusal
    return Refusal.TOO_COSTLY if price_of(t, action).ordinary > 1 else Refusal.NO_ACTIONS_LEFT


# The list. Each function takes the end of the list so far, and returns the new end.

cdef inline ActionId* list_moves(Table* t, const Survivor* me, ActionId* out) noexcept nogil:
    cdef Word destinations[ZONE_WORDS]
    cdef Walk zones
    cdef const Link* link
    cdef int i
    if not longer_move(me):
        for i in range(t.tables.zones[me.zone].links, t.tables.zones[me.zone + 1].links):
            link = &t.tables.links[i]
            out = offer(out, first_id(t, Verb.MOVE) + link.zone, <Refusal>(not passable(t.open_doors, link.way)))
        return out
    find_destinations(t, me, destinations)
    zones = each(destinations, t.words)
    while advance(&zones):
        out = offer(out, first_id(t, Verb.MOVE) + zones.at, Refusal.ALLOWED)
    return out


cdef inline ActionId* list_ways(Table* t, const Survivor* me, Verb verb, ActionId* out) noexcept nogil:
    cdef const Link* link
    cdef int i
    for i in range(t.tables.zones[me.zone].links, t.tables.zones[me.zone + 1].links):
        link = &t.tables.links[i]
        out = offer(
            out, first_id(t, verb) + link.zone,
            open_refusal(t, me, link.way) if verb == Verb.OPEN else
            close_refusal(t, me, link.way) if verb == Verb.CLOSE else
            drive_refusal(t, me, link.zone, link.way),
        )
    return out


cdef inline ActionId* list_melee(Table* t, const Survivor* me, ActionId* out) noexcept nogil:
    cdef Word weapons = in_hands(me) & t.tables.traits.melee
    cdef int weapon
    while weapons:
        weapon = pop_lowest(&weapons)
        out = offer(out, first_id(t, Verb.MELEE) + t.tables.melee_slots[weapon], melee_refusal(t, me, weapon))
    return offer(out, first_id(t, Verb.SHOOT) - 1, melee_refusal(t, me, Marker.BOTH))


cdef inline ActionId* list_shots(Table* t, const Survivor* me, ActionId* out) noexcept nogil:
    cdef Walk zones = each_common(in_view(t, me.zone), t.infested, t.words)
    cdef Word guns
    cdef int row, gun
    while advance(&zones):
        row = first_id(t, Verb.SHOOT) + zones.at * t.tables.gun_row
        guns = in_hands(me) & t.tables.traits.ranged
        while guns:
            gun = pop_lowest(&guns)
            out = offer(out, row + t.tables.gun_slots[gun], shoot_refusal(t, me, zones.at, gun))
        if me.hands[1]:
            out = offer(out, row + t.tables.gun_row - 1, shoot_refusal(t, me, zones.at, Marker.BOTH))
    return out


cdef inline ActionId* list_car_actions(Table* t, const Survivor* me, Word cars_here, ActionId* out) noexcept nogil:
    cdef int car
    if me.car:
        out = offer(out, first_id(t, Verb.LEAVE), Refusal.ALLOWED)
        out = offer(out, first_id(t, Verb.SEAT), seat_refusal(t, me))
        return list_ways(t, me, Verb.DRIVE, out) if me.driving else out
    while cars_here:
        car = pop_lowest(&cars_here)
        out = offer(out, first_id(t, Verb.ENTER) + 2 * car, enter_refusal(t, me, car, False))
        out = offer(out, first_id(t, Verb.ENTER) + 2 * car + 1, enter_refusal(t, me, car, True))
    return out


cdef ActionId* list_rare(Table* t, Verb first, Verb last, ActionId* out) noexcept nogil:
    """For verbs that seldom come up: simply asks about each of their ids."""
    cdef int action
    for action in range(first_id(t, first), t.tables.first_id[<int>last + 1]):
        out = offer(out, action, action_refusal(t, t.tables.actions[action]))
    return out


cdef inline Word costless_skills() noexcept nogil:
    return bit(Skill.MEDIC) | bit(Skill.BORN_LEADER) | bit(Skill.LOUD) | bit(Skill.HOLD_YOUR_NOSE)


cdef inline bint has_free_action(Table* t) noexcept nogil:
    cdef const uint8_t* left = t.position.turn.left
    return left[1] | left[2] | left[3] | left[4] | left[5] != 0


cdef int list_actions(Table* t, ActionId* start) noexcept nogil:
    cdef const Tables* tables = t.tables
    cdef const Survivor* me = actor(t)
    cdef bint can_act = t.position.turn.left[ORDINARY] > 0
    cdef ActionId* out = offer(start, first_id(t, Verb.PASS), Refusal.ALLOWED)
    cdef Word cars_here = 0
    cdef bint has_extras = me.skills & costless_skills() != 0
    cdef Word hands, left
    cdef int i
    if not (can_act or has_extras or has_free_action(t) or several(me.carried & tables.parts)):
        return 1
    hands = in_hands(me)
    for i in range(tables.car_count):
        cars_here |= <Word>(cars(t)[i].zone == me.zone) << i

    if not me.car and affords(t, me, Verb.MOVE):
        out = list_moves(t, me, out)
    if search_refusal(t, me) == Refusal.ALLOWED and affords(t, me, Verb.SEARCH):
        out = offer(out, first_id(t, Verb.SEARCH), Refusal.ALLOWED)
    left = cars_here if cars_here and affords(t, me, Verb.SEARCH_CAR) else 0
    while left:
        i = pop_lowest(&left)
        out = offer(out, first_id(t, Verb.SEARCH_CAR) + i, car_search_refusal(t, me, i))
    if can_act:
        if hands & tables.tools and tables.zones[me.zone].has_door:
            out = list_ways(t, me, Verb.OPEN, out)
        if knows(me, Skill.LOCK_IT_DOWN):
            out = list_ways(t, me, Verb.CLOSE, out)
        if me.spare_weapon | me.wounds:
            out = offer(out, first_id(t, Verb.REORGANIZE), reorganize_refusal(t, me))
        left = survivors_in(t, me.zone) & ~bit(t.position.turn.actor)
        while left:
            i = pop_lowest(&left)
            out = offer(out, first_id(t, Verb.TRADE) + i, trade_refusal(t, me, i))
    if has_zombies(t, me.zone) and affords(t, me, Verb.MELEE):
        out = list_melee(t, me, out)
    if hands & tables.traits.ranged and affords(t, me, Verb.SHOOT):
        out = list_shots(t, me, out)
    if can_act:
        out = offer(out, first_id(t, Verb.RELOAD), reload_refusal(me))
        out = offer(out, first_id(t, Verb.OBJECTIVE), objective_refusal(t, me))
        out = offer(out, first_id(t, Verb.NOISE), Refusal.ALLOWED)
        if cars_here:
            out = list_car_actions(t, me, cars_here, out)
    if several(me.carried & tables.parts):
        out = list_rare(t, Verb.COMBINE, Verb.COMBINE, out)
    if has_extras:
        out = list_rare(t, Verb.HEAL, Verb.GO_LOUD, out)
    if tables.neutralizing and tables.zones[me.zone].spawns:
        out = list_rare(t, Verb.NEUTRALIZE, Verb.NEUTRALIZE, out)
    if tables.cargo_row and cars_here:
        out = list_rare(t, Verb.LOAD, Verb.UNLOAD, out)
    return out - start
