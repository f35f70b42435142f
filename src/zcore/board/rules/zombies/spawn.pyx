"""Zombie cards, and figures coming out of the supply."""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from zcore.board.model.codes cimport MAX_ZOMBIE_TYPES, Prompt, Zombie
from zcore.board.model.content cimport SpawnRow, ZombieCard, ZombieType
from zcore.board.model.jobs cimport Stage
from zcore.board.model.mission cimport Manhole
from zcore.board.model.parts cimport zombie_deck
from zcore.board.model.position cimport actor, ask, danger, is_in, pop, top
from zcore.board.rules.map.changes cimport own_zombie_deck, spawns_in, total_of
from zcore.board.rules.scenario.happenings cimport reaches_moment, set_off
from zcore.board.rules.zombies.abominations cimport devour, remove_zombies
from zcore.board.rules.zombies.counts cimport horde_in, types_in
from zcore.codes cimport CHANCE
from zcore.util.bits cimport Cursor, advance, each, has


cdef inline int place_with_escort(Context* c, int zone, int kind, int wanted) noexcept nogil:
    """Returns how many are missing."""
    cdef int placed = min(wanted, supply(c)[kind])
    if c.mission.has_bosses and c.mission.types[kind].deck and wanted:  # `act_for_shortage` sees to it.
        c.position.short_of |= bit(kind)
        bosses(c).zone = zone + 1
        return 0
    if placed:
        spawn_figures(c, zone, kind, placed)
        if kind == Zombie.ABOMINATION and c.mission.switches.abomination_devours:
            devour(c, zone)
        if c.mission.types[kind].escort.length:
            place_figures(c, zone, &c.mission.types[kind].escort, placed)
    return wanted - placed


cdef void place_zombies(Context* c, int zone, int kind, int wanted) noexcept nogil:
    cdef int missing = place_with_escort(c, zone, kind, wanted)
    if missing and c.mission.types[kind].substitute >= 0:
        place_zombies(c, zone, c.mission.types[kind].substitute, missing)
    elif missing:
        c.position.short_of |= bit(kind)


cdef void place_figures(Context* c, int zone, const Figures* figures, int times) noexcept nogil:
    cdef int substitutes = 0  # of the next type on the list, which are placed along with it
    cdef int i, kind, wanted
    for i in range(figures.length):
        kind, wanted = figures.kinds[i], figures.counts[i] * times + substitutes
        substitutes = place_with_escort(c, zone, kind, wanted)
        if substitutes and not (i + 1 < figures.length and figures.kinds[i + 1] == c.mission.types[kind].substitute):
            place_zombies(c, zone, kind, substitutes)
            substitutes = 0


cdef void spawn_next(Context* c, Task* task) noexcept nogil:
    if task.stage == Stage.WAITING and reaches_moment(c, task, Stage.ANNOUNCED, ConditionKind.IF_SPAWN_STEP):
        return
    if task.stage != Stage.BEGUN:
        task.stage = Stage.BEGUN
        c.position.spawns_due = active_spawns(c)
    if c.position.spawns_due == 0:
        pop(c)
    elif c.mission.switches.spawn_order_chosen:
        ask(c, Prompt.ASK_SPAWN, c.position.first_player)
    else:
        spawn_in(c, spawn_zone(c, lowest(c.position.spawns_due)))


cdef void spawn_in(Context* c, int zone) noexcept nogil:
    cdef Task* task = push(c, Job.DRAWING_ZOMBIES)
    c.position.spawns_due &= ~bit(lowest(c.position.spawns_due & spawns_in(c, zone)))
    task.zone = zone
    draw_zombies(c, task)


cdef void rebuild_zombie_deck(Context* c, int zone) noexcept nogil:
    cdef int own = c.mission.zones[zone].zombie_deck if zone >= 0 else 0
    if own:
        memcpy(own_zombie_deck(c, own), c.mission.zone_decks[own - 1].copies, c.mission.zombie_card_count)
    else:
        memcpy(zombie_deck(c), c.mission.zombie_deck, c.mission.zombie_card_count)
        c.position.zombie_deck_size = c.mission.zombie_deck_size
    tell(c.sink, Event.DECK_REBUILT, True, zone if own else -1)


cdef void draw_zombies(Context* c, Task* task) noexcept nogil:
    cdef int own = c.mission.zones[task.zone].zombie_deck
    cdef int to_come = c.mission.zombie_deck_size if c.mission.rebuilds_zombie_deck else c.position.zombie_deck_size
    if (c.mission.zone_decks[own - 1].size if own else to_come) == 0:
        pop(c)
        return
    if (total_of(own_zombie_deck(c, own), c.mission.zombie_card_count) if own else c.position.zombie_deck_size) == 0:
        rebuild_zombie_deck(c, task.zone)
    ask(c, Prompt.ASK_ZOMBIE_CARD, CHANCE)


cdef inline bint survivor_on_tile(Context* c, const Manhole* manhole) noexcept nogil:
    cdef Word left = c.position.on_board
    while left:
        if has(manhole.tile, c.team[pop_lowest(&left)].zone):
            return True
    return False


cdef void read_zombie_card(Context* c, int kind) noexcept nogil:
    cdef int zone = top(c).zone
    cdef int level = danger(c) if c.mission.zones[zone].line < 0 else c.mission.zones[zone].line
    cdef const SpawnRow* row = &c.mission.zombie_cards[kind].rows[level]
    cdef int own = c.mission.zones[zone].zombie_deck
    cdef uint8_t* cards = own_zombie_deck(c, own) if own else zombie_deck(c)
    cdef Task* placing
    if top(c).detail:
        top(c).detail -= 1
    else:
        pop(c)
    if kind < c.mission.zombie_card_count and cards[kind]:  # A real table may draw a card that is not in this deck.
        cards[kind] -= 1
        c.position.zombie_deck_size -= own == 0
    tell(c.sink, Event.ZOMBIE_CARD_DRAWN, kind, zone, level)
    set_off(c, ConditionKind.IF_ZOMBIE_CARD_DRAWN, -1, zone)
    if row.activates < 0:
        place_card(c, kind, zone, level)
        return
    if row.figures.length:
        placing = push(c, Job.PLACING)
        placing.detail, placing.zone, placing.count = kind, zone, level
    activate_again(c, row.activates, c.mission.types[row.activates].actions)


cdef void place_rush(Context* c, int zone, const Figures* figures) noexcept nogil:
    cdef int kind = figures.kinds[0]
    cdef int before = supply(c)[kind]
    place_figures(c, zone, figures, 1)
    cdef int placed = min(before - supply(c)[kind], horde_in(c, zone)[kind])
    push(c, Job.RUNNING_SHORT)  # The rush comes before any shortage.
    if placed > 0:
        tell(c.sink, Event.ZOMBIES_RUSHED, zone, kind, placed)
        push(c, Job.RUSHING)
        top(c).zone, top(c).count, top(c).detail = zone, placed, kind


cdef inline void place_card(Context* c, int kind, int zone, int level) noexcept nogil:
    cdef const ZombieCard* card = &c.mission.zombie_cards[kind]
    cdef int i
    if card.manhole:
        for i in range(c.mission.manhole_count):
            if survivor_on_tile(c, &c.mission.manholes[i]):
                place_figures(c, c.mission.manholes[i].zone, &card.rows[level].figures, 1)
    elif card.rush and card.rows[level].figures.length:
        place_rush(c, zone, &card.rows[level].figures)
        return
    else:
        place_figures(c, zone, &card.rows[level].figures, 1)
    run_short(c)


cdef void place_after_activation(Context* c, Task task) noexcept nogil:
    pop(c)
    place_card(c, task.detail, task.zone, task.count)


cdef void call_boss(Context* c, int kind) noexcept nogil:
    """Those on the board activate, and then one more comes unless they are at the cap."""
    cdef Word types = c.mission.types[kind].kin
    cdef int present = 0
    cdef int other
    while types:
        other = pop_lowest(&types)
        present += c.mission.box[other] - supply(c)[other]
    if bosses(c).zone and present < c.mission.switches.abomination_cap:
        push(c, Job.SUMMONING)
        top(c).zone, top(c).detail = bosses(c).zone - 1, kind
    bosses(c).zone = 0
    if present:
        activate_again(c, kind | FOR_A_SHORTAGE, c.mission.types[kind].actions)


cdef void summon(Context* c, Task* task) noexcept nogil:
    if bosses_in_supply(c, task.detail):
        ask(c, Prompt.ASK_BOSS, CHANCE)
    else:
        pop(c)


cdef void draw_boss(Context* c, int kind) noexcept nogil:
    cdef int zone = top(c).zone
    cdef Word every = 0
    cdef int other
    if is_in(bosses(c).drawn, kind):
        bosses(c).drawn &= ~bosses_in_supply(c, top(c).detail)
    bosses(c).drawn |= bit(kind)
    for other in range(c.mission.type_count):
        every |= c.mission.types[other].deck
    pop(c)
    tell(c.sink, Event.BOSS_DRAWN, zone, kind, <int>(every & ~<Word>bosses(c).drawn))
    place_zombies(c, zone, kind, 1)
    run_short(c)


cdef void act_for_shortage(Context* c) noexcept nogil:
    cdef const uint8_t* kind = c.mission.precedence
    if c.position.short_of == 0:
        pop(c)
        return
    while not is_in(c.position.short_of, kind[0]):
        kind += 1
    c.position.short_of &= ~bit(kind[0])
    if c.position.short_of == 0:
        pop(c)
    if c.mission.types[kind[0]].deck:
        call_boss(c, kind[0])
        return
    tell(c.sink, Event.SUPPLY_RAN_OUT, kind[0])
    activate_again(
        c, kind[0] | FOR_A_SHORTAGE, c.mission.types[kind[0]].actions if c.mission.switches.shortage_activates else 1
    )


cdef void convert_in(Context* c, int zone, Word converters) noexcept nogil:
    cdef uint8_t unchanged[MAX_ZOMBIE_TYPES]  # so that no figure is swapped twice
    cdef const ZombieType* converter
    cdef int i, kind, into, count
    memcpy(unchanged, horde_in(c, zone), c.width)
    while converters:
        converter = &c.mission.types[pop_lowest(&converters)]
        for i in range(c.mission.type_count):
            kind = c.mission.by_rank[i]
            into = converter.converts[kind]
            count = min(unchanged[kind], supply(c)[into]) if into >= 0 else 0
            if count:
                unchanged[kind] -= count
                remove_zombies(c, zone, kind, count)
                supply(c)[into] -= count
                put_zombies(c, zone, into, count)
                tell(c.sink, Event.ZOMBIES_CONVERTED, zone, kind, into, count)


cdef void convert_zombies(Context* c) noexcept nogil:
    cdef Cursor zones = each(c.zombie_zones, c.words)
    if any_on_board(c, c.mission.converting):
        while advance(&zones):
            convert_in(c, zones.at, types_in(c, zones.at) & c.mission.converting)


cdef void neutralize(Context* c) noexcept nogil:
    cdef int spawn = lowest(active_spawns(c) & spawns_in(c, actor(c).zone))
    c.position.neutralized |= bit(spawn)
    tell(c.sink, Event.SPAWN_NEUTRALIZED, c.position.turn.actor, actor(c).zone, spawn)
