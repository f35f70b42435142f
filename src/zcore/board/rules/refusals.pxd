# cython: language_level=3, cdivision=True
"""Why a survivor may not take an action, cost aside. Each has one function, which gives ALLOWED or the reason."""

from zcore.board.model.codes cimport (
    BOTH, CAR_IS_DRIVABLE, CAR_IS_SEARCHABLE, CAR_IS_WRECKED, DRIVER_SEATS, MAX_COPIES, RANGE_LIMIT, USED_BORN_LEADER,
    USED_CHARGE, USED_JUMP, USED_LOUD, USED_MEDIC, USED_SEARCH, USED_SHOVE, ZONE_WORDS, EmptyTargets, Verb,
)
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Scope, Survivor
from zcore.board.model.mission cimport NO_DOOR_THERE, UNSEEN, Action, Door, is_room, passable, way_between
from zcore.board.model.parts cimport cars
from zcore.board.model.position cimport (
    car_is, cargo_of, followers_of, has_skill, is_car_in, is_in, on_board, playing, riders_of,
)
from zcore.board.model.scopes cimport passes, scope_at
from zcore.board.model.skills cimport Skill
from zcore.board.rules.map.changes cimport crates_in, door_to_open, is_locked, lying_of, spawns_in
from zcore.board.rules.map.sight cimport in_view, range_to
from zcore.board.rules.prices cimport holding_nose
from zcore.board.rules.scenario.restrictions cimport is_ruled_out, next_objective, use_refusal
from zcore.board.rules.survivors.combat cimport can_pair, in_range
from zcore.board.rules.survivors.inventory cimport (
    HAS_EQUIPMENT, HAS_SPARE_WEAPON, HAS_TOOL_IN_HAND, card_of, carried, carries, has_in_hand, is_empty_gun, item_of,
    reserve_slots,
)
from zcore.board.rules.survivors.walking cimport find_destinations
from zcore.board.rules.zombies.counts cimport has_zombies, types_in
from zcore.board.rules.zombies.spawn cimport active_spawns
from zcore.codes cimport Refusal
from zcore.util.bits cimport Cursor, Word, count_bits, each_common, has, pop_lowest
from zcore.util.wide cimport any_in, is_subset

# Getting about.

cdef inline Refusal move_refusal(Context* c, const Survivor* me, int verb, int zone) noexcept nogil:
    cdef Word zones[ZONE_WORDS]
    if me.car:
        return Refusal.SEATED
    find_destinations(c, me, verb, zones)
    if has(zones, zone):
        return Refusal.ALLOWED
    return Refusal.DOOR_IS_CLOSED if way_between(c.mission, me.zone, zone) < NO_DOOR_THERE else Refusal.NO_WAY


cdef inline bint has_door_tool(Context* c, const Survivor* me) noexcept nogil:
    return (me.gear & HAS_TOOL_IN_HAND != 0) | has_skill(me, Skill.BREAK_IN)


cdef inline Refusal open_refusal(Context* c, const Survivor* me, int way) noexcept nogil:
    if way >= NO_DOOR_THERE:
        return Refusal.NO_DOOR
    way = door_to_open(c, way)
    if has(c.open_doors, way):
        return Refusal.DOOR_IS_OPEN
    if is_locked(c, way):
        return Refusal.DOOR_IS_LOCKED
    if not has_door_tool(c, me):
        return Refusal.NO_DOOR_TOOL
    cdef const Door* door = &c.mission.doors[way]
    cdef Scope scope = scope_at(me - c.team, -1)
    scope.there = door.a + door.b - me.zone + 1
    return Refusal.ALLOWED if passes(c, door.condition, scope) else Refusal.CONDITION_FAILS


cdef inline Refusal close_refusal(Context* c, const Survivor* me, int way) noexcept nogil:
    if not has_skill(me, Skill.LOCK_IT_DOWN):
        return Refusal.NO_SKILL
    if way >= NO_DOOR_THERE:
        return Refusal.NO_DOOR
    return Refusal.ALLOWED if has(c.open_doors, way) else Refusal.DOOR_IS_CLOSED


# Cards.

cdef inline Refusal any_search_refusal(Context* c, const Survivor* me) noexcept nogil:
    if c.position.turn.used & USED_SEARCH and not has_skill(me, Skill.SEARCH_AGAIN):
        return Refusal.ALREADY_SEARCHED
    return Refusal.ZOMBIES_HERE if has_zombies(c, me.zone) else Refusal.ALLOWED


cdef inline Refusal search_refusal(Context* c, const Survivor* me) noexcept nogil:
    if not (is_room(c.mission, me.zone) or has_skill(me, Skill.SCAVENGER) or holding_nose(c, me)):
        return Refusal.NOT_A_ROOM
    return any_search_refusal(c, me) if c.mission.zones[me.zone].searchable else Refusal.NOTHING_TO_FIND


cdef inline Refusal car_search_refusal(Context* c, const Survivor* me, int car) noexcept nogil:
    if not is_car_in(c, car, me.zone):
        return Refusal.NOT_HERE
    if not car_is(c, car, CAR_IS_SEARCHABLE):
        return Refusal.NOTHING_TO_FIND
    if not c.mission.cars[car].police and (cars(c)[car].searched or not any_in(c.position.pimp_weapons)):
        return Refusal.NOTHING_TO_FIND
    return any_search_refusal(c, me)


cdef inline Refusal reorganize_refusal(Context* c, const Survivor* me) noexcept nogil:
    cdef bint can_stow_wound = has_in_hand(me, c.mission.wounded) & (me.stored < reserve_slots(me))
    return Refusal.ALLOWED if me.gear & HAS_SPARE_WEAPON | can_stow_wound else Refusal.NOTHING_TO_REARRANGE


cdef inline bint is_here(Context* c, const Survivor* me, int who) noexcept nogil:
    return on_board(c, who) and c.team[who].zone == me.zone


cdef inline Refusal partner_refusal(Context* c, const Survivor* me, int who) noexcept nogil:
    """For another survivor in the same zone."""
    if c.mission.has_companions and is_in(c.mission.companions, who):
        return Refusal.NOTHING_TO_TRADE
    if c.mission.has_companions and followers_of(c, who) | followers_of(c, me - c.team):
        return Refusal.ALLOWED
    return Refusal.ALLOWED if (me.gear | c.team[who].gear) & HAS_EQUIPMENT else Refusal.NOTHING_TO_TRADE


cdef inline Refusal trade_refusal(Context* c, const Survivor* me, int who) noexcept nogil:
    if who == c.position.turn.actor:
        return Refusal.NOT_ANOTHER
    if not is_here(c, me, who):
        return Refusal.NOT_HERE
    return partner_refusal(c, me, who)


cdef inline Refusal combine_refusal(Context* c, const Survivor* me, int item) noexcept nogil:
    return Refusal.ALLOWED if is_subset(c.mission.items[item].parts, carried(me)) else Refusal.NOT_CARRIED


cdef inline Refusal put_down_refusal(const Survivor* me, int item, int copies_there) noexcept nogil:
    if not carries(me, item):
        return Refusal.NOT_CARRIED
    return Refusal.ALLOWED if copies_there < MAX_COPIES else Refusal.PILE_IS_FULL


# Attacks.

cdef inline Refusal pair_refusal(Context* c, const Survivor* me, bint ranged) noexcept nogil:
    if not can_pair(c, me, ranged):
        return Refusal.NO_PAIR
    return Refusal.GUN_IS_EMPTY if ranged and is_empty_gun(me.hands[0] | me.hands[1]) else Refusal.ALLOWED


cdef inline bint cannot_attack(Context* c, const Survivor* me) noexcept nogil:
    return c.mission.forbidding and types_in(c, me.zone) & c.mission.forbidding


cdef inline Refusal melee_refusal(Context* c, const Survivor* me, int weapon) noexcept nogil:
    if not has_zombies(c, me.zone):
        return Refusal.NO_ZOMBIES
    if cannot_attack(c, me):
        return Refusal.CANNOT_ATTACK
    if weapon == BOTH:
        return pair_refusal(c, me, False)
    return Refusal.ALLOWED if has_in_hand(me, weapon) else Refusal.NOT_IN_HAND


cdef inline Refusal gun_refusal(Context* c, const Survivor* me, int weapon) noexcept nogil:
    if weapon == BOTH:
        return pair_refusal(c, me, True)
    if me.hands[0] == card_of(weapon) or me.hands[1] == card_of(weapon):
        return Refusal.ALLOWED
    return Refusal.GUN_IS_EMPTY if has_in_hand(me, weapon) else Refusal.NOT_IN_HAND


cdef inline bint gun_reaches(Context* c, const Survivor* me, int gun, int zone, int distance) noexcept nogil:
    if in_range(&c.mission.items[gun].ranged, me, distance):
        return True
    return is_ruled_out(c, RANGE_LIMIT, me - c.team, me.zone, zone, gun)


cdef inline bint reaches(Context* c, const Survivor* me, int weapon, int zone, int distance) noexcept nogil:
    if weapon != BOTH:
        return gun_reaches(c, me, weapon, zone, distance)
    return (
        gun_reaches(c, me, item_of(me.hands[0]), zone, distance)
        and gun_reaches(c, me, item_of(me.hands[1]), zone, distance)
    )


cdef inline bint may_aim_at_nothing(Context* c, int weapon) noexcept nogil:
    if c.mission.switches.empty_targets == EmptyTargets.EMPTY_FOR_MOLOTOV:
        return weapon != BOTH and c.mission.items[weapon].ranged.kills_all
    return c.mission.switches.empty_targets == EmptyTargets.EMPTY_FOR_ANY


cdef inline Cursor zones_to_aim_at(Context* c, int zone) noexcept nogil:
    cdef const Word* seen = in_view(c, zone)
    return each_common(seen, seen if c.mission.switches.empty_targets else <const Word*>c.zombie_zones, c.words)


cdef inline Refusal shoot_refusal(Context* c, const Survivor* me, int zone, int weapon) noexcept nogil:
    cdef Refusal refusal = gun_refusal(c, me, weapon)
    if refusal:
        return refusal
    cdef int distance = range_to(c, me.zone, zone)
    if distance == UNSEEN:
        return Refusal.OUT_OF_SIGHT
    if not reaches(c, me, weapon, zone, distance):
        return Refusal.OUT_OF_RANGE
    if cannot_attack(c, me):
        return Refusal.CANNOT_ATTACK
    return Refusal.ALLOWED if has_zombies(c, zone) or may_aim_at_nothing(c, weapon) else Refusal.NO_ZOMBIES


cdef inline Refusal reload_refusal(const Survivor* me) noexcept nogil:
    return Refusal.ALLOWED if is_empty_gun(me.hands[0] | me.hands[1]) else Refusal.NOTHING_TO_RELOAD


# Cars.

cdef inline Refusal vacancy_refusal(Context* c, int car, bint driving, int wanted) noexcept nogil:
    cdef Word riders = riders_of(c, car)
    cdef int taken = 0
    while riders:
        taken += c.team[pop_lowest(&riders)].driving == driving
    cdef int seats = DRIVER_SEATS if driving else c.mission.cars[car].seats - DRIVER_SEATS
    return Refusal.ALLOWED if taken + wanted <= seats and not car_is(c, car, CAR_IS_WRECKED) else Refusal.SEAT_TAKEN


cdef inline Refusal boarding_refusal(Context* c, int who, int car, bint driving) noexcept nogil:
    """Their companions need seats too."""
    if not c.mission.has_companions:
        return vacancy_refusal(c, car, driving, 1)
    cdef int passengers = count_bits(followers_of(c, who)) + (not driving)
    if driving and vacancy_refusal(c, car, True, 1):
        return Refusal.SEAT_TAKEN
    return vacancy_refusal(c, car, False, passengers) if passengers else Refusal.ALLOWED


cdef inline Refusal enter_refusal(Context* c, const Survivor* me, int car, bint driving) noexcept nogil:
    if me.car:
        return Refusal.SEATED
    if not is_car_in(c, car, me.zone):
        return Refusal.NOT_HERE
    return Refusal.ZOMBIES_HERE if has_zombies(c, me.zone) else boarding_refusal(c, me - c.team, car, driving)


cdef inline Refusal seat_refusal(Context* c, const Survivor* me) noexcept nogil:
    return vacancy_refusal(c, me.car - 1, not me.driving, 1) if me.car else Refusal.NOT_SEATED


cdef inline Refusal road_refusal(Context* c, int zone, int way) noexcept nogil:
    if not passable(c.open_doors, way):
        return Refusal.DOOR_IS_CLOSED if way < NO_DOOR_THERE else Refusal.NO_WAY
    if is_room(c.mission, zone) and not c.mission.zones[zone].is_garage:
        return Refusal.NOT_A_STREET
    if way < NO_DOOR_THERE and not has(c.open_doors, door_to_open(c, way)):
        return Refusal.DOOR_IS_CLOSED
    return Refusal.ALLOWED


cdef inline Refusal drive_refusal(Context* c, const Survivor* me, int zone, int way) noexcept nogil:
    if not me.driving:
        return Refusal.NOT_DRIVING
    if not car_is(c, me.car - 1, CAR_IS_DRIVABLE):
        return Refusal.CAR_IS_PARKED
    return road_refusal(c, zone, way)


cdef inline Refusal cargo_refusal(Context* c, const Survivor* me, int car, int item, bint loading) noexcept nogil:
    if not is_car_in(c, car, me.zone):
        return Refusal.NOT_HERE
    if loading:
        return put_down_refusal(me, item, cargo_of(c, car, item)[0])
    return Refusal.ALLOWED if cargo_of(c, car, item)[0] else Refusal.NOT_CARRIED


# The mission, and skills.

cdef inline Refusal objective_refusal(Context* c, const Survivor* me) noexcept nogil:
    if not c.position.places_left & c.mission.zones[me.zone].objectives:
        return Refusal.NO_OBJECTIVE
    cdef int condition = c.mission.objectives[next_objective(c, me - c.team)].condition
    return Refusal.ALLOWED if passes(c, condition, scope_at(me - c.team, -1)) else Refusal.CONDITION_FAILS


cdef inline Refusal neutralize_refusal(Context* c, const Survivor* me) noexcept nogil:
    if not (c.mission.neutralizing and active_spawns(c) & spawns_in(c, me.zone)):
        return Refusal.NO_SPAWN
    return Refusal.ZOMBIES_HERE if has_zombies(c, me.zone) else Refusal.ALLOWED


cdef inline Refusal skill_refusal(Context* c, const Survivor* me, Skill skill, int once) noexcept nogil:
    if not has_skill(me, skill):
        return Refusal.NO_SKILL
    return Refusal.SKILL_USED if c.position.turn.used & once else Refusal.ALLOWED


cdef inline Refusal heal_refusal(Context* c, const Survivor* me, int who) noexcept nogil:
    cdef Refusal refusal = skill_refusal(c, me, Skill.MEDIC, USED_MEDIC)
    if c.mission.switches.medic_at_end:
        return Refusal.NO_SKILL
    if refusal:
        return refusal
    if not is_here(c, me, who):
        return Refusal.NOT_HERE
    return Refusal.ALLOWED if c.team[who].wounds else Refusal.NOT_WOUNDED


cdef inline Refusal lead_refusal(Context* c, const Survivor* me, int who) noexcept nogil:
    if who == c.position.turn.actor:
        return Refusal.NOT_ANOTHER
    return skill_refusal(c, me, Skill.BORN_LEADER, USED_BORN_LEADER) if is_in(playing(c), who) else Refusal.NOT_HERE


cdef inline Refusal shove_refusal(Context* c, const Survivor* me, int way) noexcept nogil:
    cdef Refusal refusal = skill_refusal(c, me, Skill.SHOVE, USED_SHOVE)
    if refusal:
        return refusal
    if me.car:
        return Refusal.SEATED
    if not passable(c.open_doors, way):
        return Refusal.DOOR_IS_CLOSED if way < NO_DOOR_THERE else Refusal.NO_WAY
    return Refusal.ALLOWED if has_zombies(c, me.zone) else Refusal.NO_ZOMBIES


cdef inline Refusal leap_refusal(Context* c, const Survivor* me, int verb, int zone) noexcept nogil:
    """For Charge and Jump."""
    cdef bint jumps = verb == Verb.JUMP
    cdef int once = USED_JUMP if jumps else USED_CHARGE
    cdef Refusal refusal = skill_refusal(c, me, Skill.JUMP if jumps else Skill.CHARGE, once)
    if refusal:
        return refusal
    return move_refusal(c, me, verb, zone) if jumps or has_zombies(c, zone) else Refusal.NO_ZOMBIES


cdef inline Refusal rally_refusal(Context* c, const Survivor* me, int who) noexcept nogil:
    if not is_in(c.mission.companions & ~followers_of(c, me - c.team), who):
        return Refusal.NOT_A_COMPANION
    if not is_here(c, me, who):
        return Refusal.NOT_HERE
    return vacancy_refusal(c, me.car - 1, False, 1) if me.car and c.team[who].car != me.car else Refusal.ALLOWED


cdef inline Refusal refusal_at_any_price(Context* c, const Survivor* me, Action action) noexcept nogil:
    cdef int verb = action.verb
    cdef int subject = action.subject
    if verb == Verb.PASS or verb == Verb.NOISE:
        return Refusal.ALLOWED
    elif verb == Verb.MOVE:
        return move_refusal(c, me, verb, subject)
    elif verb == Verb.SEARCH:
        return car_search_refusal(c, me, subject - 1) if subject else search_refusal(c, me)
    elif verb == Verb.OPEN:
        return open_refusal(c, me, way_between(c.mission, me.zone, subject))
    elif verb == Verb.CLOSE:
        return close_refusal(c, me, way_between(c.mission, me.zone, subject))
    elif verb == Verb.REORGANIZE:
        return reorganize_refusal(c, me)
    elif verb == Verb.TRADE:
        return trade_refusal(c, me, subject)
    elif verb == Verb.MELEE:
        return melee_refusal(c, me, subject)
    elif verb == Verb.SHOOT:
        return shoot_refusal(c, me, subject, action.second)
    elif verb == Verb.RELOAD:
        return reload_refusal(me)
    elif verb == Verb.OBJECTIVE:
        return objective_refusal(c, me)
    elif verb == Verb.ENTER:
        return enter_refusal(c, me, subject, action.second)
    elif verb == Verb.LEAVE:
        return Refusal.ALLOWED if me.car else Refusal.NOT_SEATED
    elif verb == Verb.SEAT:
        return seat_refusal(c, me)
    elif verb == Verb.DRIVE:
        return drive_refusal(c, me, subject, way_between(c.mission, me.zone, subject))
    elif verb == Verb.COMBINE:
        return combine_refusal(c, me, subject)
    elif verb == Verb.HEAL:
        return heal_refusal(c, me, subject)
    elif verb == Verb.LEAD:
        return lead_refusal(c, me, subject)
    elif verb == Verb.LOUD:
        return skill_refusal(c, me, Skill.LOUD, USED_LOUD)
    elif verb == Verb.NEUTRALIZE:
        return neutralize_refusal(c, me)
    elif verb == Verb.LOAD or verb == Verb.UNLOAD:
        return cargo_refusal(c, me, subject, action.second, verb == Verb.LOAD)
    elif verb == Verb.SHOVE:
        return shove_refusal(c, me, way_between(c.mission, me.zone, subject))
    elif verb == Verb.PICKUP:
        return Refusal.ALLOWED if lying_of(c, me.zone, subject)[0] else Refusal.NOT_HERE
    elif verb == Verb.DROP:
        return put_down_refusal(me, subject, lying_of(c, me.zone, subject)[0])
    elif verb == Verb.CHARGE or verb == Verb.JUMP:
        return leap_refusal(c, me, verb, subject)
    elif verb == Verb.CRATE:
        return Refusal.ALLOWED if crates_in(c, me.zone) else Refusal.NO_CRATE
    elif verb == Verb.EAT:
        return Refusal.ALLOWED if carries(me, subject) else Refusal.NOT_CARRIED
    elif verb == Verb.RALLY:
        return rally_refusal(c, me, subject)
    elif verb == Verb.USE:
        return use_refusal(c, me, subject)
    return Refusal.WRONG_PROMPT
