"""The errands by which the usual rules give a card, a kill, an open door and so on."""

from zcore.board.bot.agenda cimport ANY, MOST_WANTED, add_errand
from zcore.board.bot.facts cimport BLASTS, word
from zcore.board.bot.routes cimport is_sealed, plain_steps
from zcore.board.bot.tables cimport Tables
from zcore.board.model.codes cimport ANYWHERE, CAR_IS_DRIVABLE, Op, Status, Verb
from zcore.board.model.context cimport Context
from zcore.board.model.mission cimport Crate, Door, Link, passable
from zcore.board.model.parts cimport cars, crates_taken, leaders
from zcore.board.model.position cimport car_is, cargo_of, is_in, playing, riders_of, survivors_in, with_status
from zcore.board.rules.map.changes cimport equipment_deck, lying_of, spawn_zone
from zcore.board.rules.survivors.inventory cimport carried, count_among
from zcore.board.rules.zombies.counts cimport has_zombies, types_in
from zcore.board.rules.zombies.spawn cimport active_spawns
from zcore.util.bits cimport Cursor, advance, bit, each, first, has, pop_lowest
from zcore.util.wide cimport any_in, common, is_subset, least, merged, only, overlap, pop_least


cdef int held_by_team(Agenda* agenda, Wide items) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef Word left = c.position.on_board | with_status(c, Status.ESCAPED)
    cdef int count = 0
    while left:
        count += count_among(&c.team[pop_lowest(&left)], items)
    return count


cdef Word holders_of(Context* c, Wide items) noexcept nogil:
    cdef Word left = playing(c)
    cdef Word holders = 0
    cdef int who
    while left:
        who = pop_lowest(&left)
        holders |= bit(who) * overlap(carried(&c.team[who]), items)
    return holders


cdef int fetch(Agenda* agenda, int item, const Word* spared) noexcept nogil:
    """From where it lies, or from a zone's own deck. Returns how many copies lie ready."""
    cdef Context* c = agenda.access.c
    cdef bint is_portable = overlap(c.mission.traits.portable, only(item))
    cdef int lying = 0
    cdef int zone, deck
    for zone in range(c.mission.zone_count if is_portable or c.mission.equipment_deck_count else 0):
        deck = c.mission.zones[zone].equipment_deck
        if deck and equipment_deck(c, deck)[item]:
            add_errand(agenda, zone, playing(c), Verb.SEARCH, ANY)
        if is_portable and lying_of(c, zone, item)[0] and not (spared and has(spared, zone)):
            add_errand(agenda, zone, playing(c), Verb.PICKUP, item)
            lying += lying_of(c, zone, item)[0]
            agenda.onward_steps += plain_steps(agenda.access, zone, first(spared, c.words)) + 2 if spared else 0
    return lying


cdef void want_cards(Agenda* agenda, Wide items, int lacking, const Word* spared) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef Wide left = items
    cdef Wide parts
    if lacking >= 0:
        agenda.kept = merged(agenda.kept, items)
    if lacking <= 0 or is_subset(items, agenda.wanted.items):
        return
    agenda.wanted.items = merged(agenda.wanted.items, items)
    while any_in(left):
        lacking -= fetch(agenda, pop_least(&left), spared)
    parts = c.mission.items[least(items)].parts
    if lacking > 0 and not any_in(parts):
        agenda.missing = merged(agenda.missing, items)
        agenda.shortfall += min(lacking, <int>MOST_WANTED)
    while lacking > 0 and any_in(parts):
        left = only(pop_least(&parts))
        want_cards(agenda, left, max(1 - held_by_team(agenda, left), 0), spared)


cdef int cargo_among(Context* c, int car, Wide items) noexcept nogil:
    cdef int count = 0
    items = common(items, c.mission.traits.cargo)
    while any_in(items):
        count += cargo_of(c, car, pop_least(&items))[0]
    return count


cdef void want_driven(Agenda* agenda, int car, const Word* zones) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef Cursor depots = each(zones, c.words)
    if not car_is(c, car, CAR_IS_DRIVABLE):
        agenda.wanted.more |= word(Op.OP_DRIVABLE)
        return
    add_errand(agenda, cars(c)[car].zone, 0 if riders_of(c, car) else playing(c), Verb.ENTER, car)
    while advance(&depots):
        add_errand(agenda, depots.at, riders_of(c, car), Verb.DRIVE, ANY)


cdef void want_seat(Agenda* agenda, Word some_cars, Word who) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef int car
    some_cars &= ~<Word>c.position.escaped_cars
    agenda.by_car, agenda.cars = True, agenda.cars | some_cars
    while some_cars:
        car = pop_lowest(&some_cars)
        add_errand(agenda, cars(c)[car].zone, who & ~riders_of(c, car), Verb.ENTER, car)


cdef void want_cargo(Agenda* agenda, Wide items, int count, const Word* zones) noexcept nogil:
    """The cars must be in one of the zones, unless that is NULL."""
    cdef Context* c = agenda.access.c
    cdef Word holders = holders_of(c, items)
    cdef bint is_placed
    cdef int car, zone
    for car in range(c.mission.car_count):
        count -= cargo_among(c, car, items)
    if count > 0:
        want_cards(agenda, items, max(count - held_by_team(agenda, items), 0), NULL)
    for car in range(c.mission.car_count):
        zone = cars(c)[car].zone
        is_placed = zones == NULL or has(zones, zone)
        if is_in(c.position.escaped_cars, car) or not (is_placed or car_is(c, car, CAR_IS_DRIVABLE)):
            continue
        if count > 0:
            add_errand(agenda, zone, holders, Verb.LOAD, ANY)
        elif not is_placed and cargo_among(c, car, items):
            want_driven(agenda, car, zones)


cdef void want_delivered(Agenda* agenda, int item, int count, const Word* zones) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef Cursor cursor = each(zones, c.words)
    cdef Word holders
    if not overlap(c.mission.traits.portable, only(item)):
        return
    while advance(&cursor):
        count -= lying_of(c, cursor.at, item)[0]
    if count > 0:
        want_cards(agenda, only(item), max(count - held_by_team(agenda, only(item)), 0), zones)
    cursor = each(zones, c.words)
    while count > 0 and advance(&cursor):
        holders = holders_of(c, only(item))
        while holders:  # Each must go there, however near another is.
            add_errand(agenda, cursor.at, bit(pop_lowest(&holders)), Verb.DROP, item)


cdef void want_firebomb(Agenda* agenda) noexcept nogil:
    cdef Wide bombs = agenda.access.tables.firebombs
    if any_in(bombs):
        want_cards(agenda, bombs, max(1 - held_by_team(agenda, bombs), 0), NULL)


cdef void want_boss_killer(Agenda* agenda) noexcept nogil:
    """A weapon for it may come from an effect. A search is for the firebomb."""
    cdef Wide weapons = agenda.access.tables.boss_weapons
    agenda.kept = merged(agenda.kept, weapons)
    if not (any_in(weapons) and held_by_team(agenda, weapons)):
        agenda.wanted.items = merged(agenda.wanted.items, weapons)
        want_firebomb(agenda)


cdef void want_killed(Agenda* agenda, Word types, int count) noexcept nogil:
    """Prey behind a closed door needs someone to open it, who may not be the one who can kill it."""
    cdef Context* c = agenda.access.c
    cdef Cursor groups = each(c.zombie_zones, c.words)
    cdef int caged = -1
    types &= c.mission.all_types
    agenda.hunted |= types
    agenda.kills_left += min(count, <int>MOST_WANTED)
    agenda.wanted.fewer |= word(Op.OP_ZOMBIES)
    if types & ~agenda.access.tables.bosses == 0:
        want_boss_killer(agenda)
    while advance(&groups):
        if types_in(c, groups.at) & types:
            if not is_sealed(agenda.routes, groups.at):
                return
            caged = groups.at
    if caged >= 0:
        add_errand(agenda, caged, playing(c), Verb.MELEE, ANY)
    elif count and (types != c.mission.all_types or not active_spawns(c)):
        agenda.wanted.zombies |= types


cdef void want_cleared(Agenda* agenda, int zone) noexcept nogil:
    cdef Context* c = agenda.access.c
    if has_zombies(c, zone):
        agenda.wanted.fewer |= word(Op.OP_ZOMBIES)
        add_errand(agenda, zone, playing(c), Verb.MELEE, ANY)
        if types_in(c, zone) & agenda.access.tables.bosses:
            want_boss_killer(agenda)


cdef void want_burned(Agenda* agenda, int zone) noexcept nogil:
    """A thrower who has come too far must step out again."""
    cdef Context* c = agenda.access.c
    cdef Word throwers = holders_of(c, agenda.access.tables.firebombs)
    cdef const Link* link
    cdef int i
    agenda.wanted.results |= BLASTS
    want_firebomb(agenda)
    add_errand(agenda, zone, throwers & ~survivors_in(c, zone), Verb.SHOOT, ANY)
    for i in range(c.mission.zones[zone].links, c.mission.zones[zone + 1].links):
        link = &c.mission.links[i]
        if passable(c.open_doors, link.way):
            add_errand(agenda, link.zone, throwers & survivors_in(c, zone), Verb.MOVE, ANY)
            if throwers & survivors_in(c, link.zone):
                agenda.for_hand = merged(agenda.for_hand, agenda.access.tables.firebombs)


cdef void want_xp(Agenda* agenda, int lacking) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef int token
    agenda.xp_left = max(agenda.xp_left, lacking)
    agenda.hunted |= c.mission.all_types
    agenda.wanted.more |= word(Op.OP_XP)
    for token in range(c.mission.objective_count):
        agenda.tokens |= bit(token) * (c.mission.objectives[token].xp > 0)


cdef void want_opened(Agenda* agenda, int index) noexcept nogil:
    """A barred door is left to the agenda, which looks for what frees it."""
    cdef Context* c = agenda.access.c
    cdef const Tables* tables = agenda.access.tables
    cdef const Door* door = &c.mission.doors[index]
    cdef int outside = door.a if agenda.routes.walks[door.a] <= agenda.routes.walks[door.b] else door.b
    if has(c.open_doors, index):
        return
    agenda.wanted.doors |= bit(index & 63)
    if not has(tables.barred, index) or has(agenda.access.freed, index):
        add_errand(agenda, outside, agenda.access.openers, Verb.OPEN, door.a + door.b - outside)
        want_cards(agenda, c.mission.tools, agenda.access.openers == 0 or -1, NULL)


cdef void want_spawns_stopped(Agenda* agenda, int zone) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef Word left = active_spawns(c) if c.mission.neutralizing else 0
    cdef int at
    agenda.wanted.fewer |= word(Op.OP_SPAWNS)
    while left:
        at = spawn_zone(c, pop_lowest(&left))
        if zone in (at, ANYWHERE):
            add_errand(agenda, at, playing(c), Verb.NEUTRALIZE, ANY)


cdef void want_rallied(Agenda* agenda, Word companions) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef int who
    companions &= c.mission.companions & c.position.on_board
    while companions:
        who = pop_lowest(&companions)
        if not leaders(c)[who]:
            add_errand(agenda, c.team[who].zone, playing(c), Verb.RALLY, who)


cdef void want_crates(Agenda* agenda, int zone) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef const Crate* crate
    cdef int i, at
    for i in range(c.mission.crate_count):
        crate = &c.mission.crates[i]
        at = crate.zone if crate.car < 0 else cars(c)[crate.car].zone
        if not is_in(crates_taken(c)[0], i) and zone in (at, ANYWHERE):
            add_errand(agenda, at, playing(c), Verb.CRATE, ANY)
