"""Reads the unmet goals as things to do. Nothing is remembered from one decision to the next."""

from libc.stdint cimport int16_t

from zcore.board.bot.data cimport data_of, walk
from zcore.board.bot.gear cimport boss_types, fast_types
from zcore.board.bot.special_rules cimport items_wanted, should_burn, should_claim, zone_to_use
from zcore.board.model.codes cimport MAX_ZONES, ConditionKind, Status, SurvivorCount
from zcore.board.model.mission cimport FAR, Door, passable
from zcore.board.model.parts cimport leaders, trigger_states, unexplored_rooms
from zcore.board.model.position cimport ALL_ZOMBIES, cargo_of, danger, has_skill, is_in, playing
from zcore.board.model.skills cimport Skill
from zcore.board.rules.map.changes cimport is_locked, lying_of, spawn_zone
from zcore.board.rules.scenario.goals cimport Progress, progress_of
from zcore.board.rules.survivors.inventory cimport HAS_TOOL, carried, copies_of
from zcore.board.rules.zombies.counts cimport types_in
from zcore.board.rules.zombies.routing cimport distances_to
from zcore.board.rules.zombies.spawn cimport active_spawns
from zcore.util.bits cimport Cursor, advance, bit, count_bits, each, has, lowest, pop_lowest
from zcore.util.wide cimport add_to, any_in, contains, least, merged, only, overlap, pop_least, without


cdef inline void note(Context* c, Agenda* agenda, int zone, Purpose purpose) noexcept nogil:
    if agenda.count < MAX_ERRANDS:
        agenda.zones[agenda.count] = zone
        agenda.purposes[agenda.count] = purpose
        agenda.count += 1
        agenda.sealed += purpose == BREAK_IN or has(unexplored_rooms(c), zone)
        if purpose in (TAKE, CLAIM) and data_of(c).objective_building[zone] >= 0 and has(unexplored_rooms(c), zone):
            agenda.buildings |= 1 << data_of(c).objective_building[zone]


cdef int carried_by_team(Context* c, int item) noexcept nogil:
    cdef int count = 0
    cdef int who
    for who in range(c.mission.team_size):
        if c.team[who].status != Status.WAITING:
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
        delivered += lying_of(c, zone, item)[0] * has(goal.zones, zone)
    add_to(&agenda.to_deliver, item if delivering and delivered < goal.items[item] else -1)
    for zone in range(c.mission.zone_count if short_of > delivered else 0):
        if lying_of(c, zone, item)[0] and not (delivering and has(goal.zones, zone)):
            elsewhere += lying_of(c, zone, item)[0]
            add_to(&agenda.lying, item)
            note(c, agenda, zone, TAKE)
    return short_of - delivered - elsewhere


cdef void note_items(Context* c, Agenda* agenda, const Condition* goal) noexcept nogil:
    cdef Wide items = only(-1)
    cdef int found = 0
    cdef int item, car, held, short_of
    for item in range(c.mission.item_count):
        if goal.items[item]:
            add_to(&items, item)
            held = carried_by_team(c, item)
            found += held
            short_of = goal.items[item] - held
            if contains(c.mission.traits.portable, item):
                short_of = note_lying(c, agenda, goal, item, short_of)
            if goal.kind == ConditionKind.IF_LOAD_CARS:
                for car in range(c.mission.car_count):
                    found += cargo_of(c, car, item)[0]
            elif short_of > 0:
                add_to(&agenda.missing, item)
                agenda.shortfall += short_of
    agenda.goal_items = merged(agenda.goal_items, items)
    if goal.kind == ConditionKind.IF_LOAD_CARS and found < goal.count:
        agenda.missing = merged(agenda.missing, items)
        agenda.shortfall += goal.count - found


cdef void note_doors(Context* c, Agenda* agenda) noexcept nogil:
    cdef const Door* door
    cdef int i
    agenda.wants_doors = True
    for i in range(c.mission.door_count):
        door = &c.mission.doors[i]
        if not has(c.open_doors, i) and not is_locked(c, i):
            note(c, agenda, door.b if has(unexplored_rooms(c), door.a) else door.a, BREAK_IN)


cdef void note_cages(Context* c, Agenda* agenda) noexcept nogil:
    """Prey behind a closed door needs someone to open it, who may not be the one who can kill it."""
    cdef int16_t scratch[MAX_ZONES]
    cdef Cursor groups = each(c.zombie_zones, c.words)
    while advance(&groups):
        if types_in(c, groups.at) & agenda.hunted:
            if distances_to(c, groups.at, scratch)[c.team[lowest(c.position.on_board)].zone] >= FAR:
                note(c, agenda, groups.at, BREAK_IN)


cdef void note_firebomb(Context* c, Agenda* agenda) noexcept nogil:
    """For a hunt of what little else hurts, or a zone that must burn."""
    cdef Wide bombs = data_of(c).firebombs
    cdef Wide owned = only(-1)
    cdef Wide parts
    cdef int who
    for who in range(c.mission.team_size):
        owned = merged(owned, carried(&c.team[who]))
    agenda.goal_items = merged(agenda.goal_items, bombs)
    if overlap(owned, bombs):
        note_cages(c, agenda)
    elif any_in(bombs):
        parts = c.mission.items[least(bombs)].parts
        parts = parts if any_in(parts) else only(least(bombs))
        agenda.goal_items = merged(agenda.goal_items, parts)
        agenda.missing = merged(agenda.missing, without(parts, owned))
        while any_in(parts):
            agenda.shortfall += not contains(owned, pop_least(&parts))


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


cdef void note_claims(Context* c, Agenda* agenda, Word places) noexcept nogil:
    """No building is opened for them while enough objectives lie in the open."""
    cdef Word left = playing(c)
    cdef int in_the_open = 0
    cdef int who, zone
    while left:
        who = pop_lowest(&left)
        agenda.claimants |= <Word>should_claim(c, who) << who
    left = c.position.places_left
    while left:
        in_the_open += not has(unexplored_rooms(c), c.mission.objectives[pop_lowest(&left)].zone)
    while places and agenda.claimants:
        zone = c.mission.objectives[pop_lowest(&places)].zone
        if in_the_open < count_bits(agenda.claimants) or not has(unexplored_rooms(c), zone):
            note(c, agenda, zone, CLAIM)


cdef void note_fires(Context* c, Agenda* agenda) noexcept nogil:
    cdef int before = agenda.count
    cdef int zone
    for zone in range(c.mission.zone_count):
        if should_burn(c, zone):
            note(c, agenda, zone, BURN)
    if agenda.count > before:
        note_firebomb(c, agenda)


cdef void note_companions(Context* c, Agenda* agenda, Word wanted) noexcept nogil:
    cdef int who
    wanted &= c.mission.companions & c.position.on_board
    while wanted:
        who = pop_lowest(&wanted)
        if not leaders(c)[who]:
            agenda.to_rally |= bit(who)
            note(c, agenda, c.team[who].zone, TAKE)


cdef void note_limits(Context* c, Agenda* agenda) noexcept nogil:
    cdef const Condition* condition = agenda.final_goal
    cdef int living = 0
    cdef Progress found
    cdef int i
    for i in range(c.mission.team_size):
        living += c.team[i].status != Status.DEAD and not is_in(c.mission.companions, i)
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
    cdef Word left = playing(c)
    cdef Word named = 0
    cdef Wide items
    cdef bint waiting = False
    cdef Progress found
    cdef int i, zone
    agenda.count = agenda.sealed = agenda.shortfall = agenda.buildings = 0
    agenda.tour_time = 0
    agenda.openers = agenda.hunted = agenda.claimants = agenda.to_rally = 0
    agenda.goal_items = agenda.missing = agenda.lying = agenda.to_deliver = only(-1)
    agenda.wants_xp = agenda.wants_doors = agenda.by_car = agenda.must_last = False
    agenda.has_cars, agenda.danger = data_of(c).has_cars, danger(c)
    agenda.final_goal = agenda.cargo_goal = NULL
    while left:
        i = pop_lowest(&left)
        agenda.openers |= <Word>(c.team[i].gear & HAS_TOOL != 0 or has_skill(&c.team[i], Skill.BREAK_IN)) << i

    for i in range(c.mission.goal_count):
        goal = &c.mission.goals[i]
        if is_in(data_of(c).goals_with_items, i):
            note_items(c, agenda, goal)
        items = items_wanted(c, goal.condition)
        agenda.goal_items = merged(agenda.goal_items, items)
        named |= goal.named
        if goal.kind in (ConditionKind.IF_ESCAPE, ConditionKind.IF_OCCUPY):
            agenda.final_goal = goal
            agenda.by_car = goal.in_cars
            continue
        found = progress_of(c, goal)
        if found.done == found.needed:
            continue
        waiting = True
        agenda.missing = merged(agenda.missing, items)
        agenda.shortfall += any_in(items)
        named |= c.mission.companions * is_in(data_of(c).goals_by_expression, i)  # It may speak of any.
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
                note(c, agenda, spawn_zone(c, pop_lowest(&left)), SHUT_DOWN)

    tokens &= ~<Word>c.position.tokens_taken
    left = c.position.places_left & (tokens | c.mission.face_down if tokens & c.mission.face_down else tokens)
    if data_of(c).on_objective and waiting:
        note_claims(c, agenda, c.position.places_left & ~left)
    while left:
        note(c, agenda, c.mission.objectives[pop_lowest(&left)].zone, TAKE)
    if data_of(c).on_burning and waiting:
        note_fires(c, agenda)
    note_companions(c, agenda, named)
    agenda.ready = not (waiting or agenda.to_rally or any_in(agenda.missing) or any_in(agenda.lying))
    if data_of(c).switches:
        note_switches(c, agenda)
    for i in range(c.mission.own_action_count):
        zone = zone_to_use(c, i)
        if zone >= 0:
            note(c, agenda, zone, TAKE)
    note_limits(c, agenda)
