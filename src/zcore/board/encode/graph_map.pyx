"""The changing arrays of the graph that describe the map."""

from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memcmp, memset

from zcore.batch.graph cimport array_of, saturated
from zcore.board.encode.graph_counts cimport count_links, count_spawn_clauses
from zcore.board.encode.graph_rows cimport (
    LINK_ROWS, SURVIVOR_SIGHT, ZONE_AXIS, ZONE_ROWS, LinkRow, ZoneLasting, ZoneNow, ZoneRow,
)
from zcore.board.model.codes cimport MAX_ZONES
from zcore.board.model.fields cimport Hurt, Position
from zcore.board.model.parts cimport (
    bosses, cars, cleared_zones, hurt_abominations, locks, looted_zones, noise_tokens, noisy_zones, rooms_to_fill,
    steers, survivor_zones, unexplored_rooms,
)
from zcore.board.model.position cimport is_in, on_board
from zcore.board.rules.map.changes cimport is_locked, permanent_noise, spawn_zone
from zcore.board.rules.map.sight cimport look_around
from zcore.board.rules.zombies.counts cimport any_hurt, count_zombies
from zcore.board.rules.zombies.movement cimport count_steers
from zcore.board.rules.zombies.spawn cimport active_spawns
from zcore.util.bits cimport Cursor, Word, advance, bit, each, has, pop_lowest

# All that the doors and the zones' `lasting` features follow from, on a board whose sets fit one word.
cdef struct Lasting:
    Word open_doors
    Word locks
    Word unexplored
    Word objectives
    Word spawns
    Word noise_changes

# What a graph's arrays show, so that most steps can leave most of them alone.
cdef struct Notes:
    Lasting lasting
    Word marked  # the only zones with anything in their `now`


cdef inline void mark_zones(uint8_t* feature, const Word* zones, int words) noexcept nogil:
    """`feature` is that of the first zone."""
    cdef Cursor cursor = each(zones, words)
    while advance(&cursor):
        feature[cursor.at * sizeof(ZoneRow)] = True


cdef inline void count_spawns(Context* c, uint8_t* feature, Word spawns) noexcept nogil:
    while spawns:
        feature[spawn_zone(c, pop_lowest(&spawns)) * sizeof(ZoneRow)] += 1


cdef void write_lasting(Context* c, ZoneRow* rows) noexcept nogil:
    cdef ZoneLasting* first = &rows[0].lasting
    cdef Word places = c.position.places_left
    cdef Word all_spawns = bit(c.mission.spawn_count) - 1
    cdef int zone
    for zone in range(c.mission.zone_count):
        rows[zone].lasting = ZoneLasting(permanent_noise(c, zone), 0, 0, 0, 0, 0, 0, 0, 0)
        rows[zone].lasting.loot = c.mission.zones[zone].has_loot and not has(looted_zones(c), zone)
    while places:
        rows[c.mission.objectives[pop_lowest(&places)].zone].lasting.objectives += 1
    count_spawns(c, &first.spawn_points, all_spawns)
    count_spawns(c, &first.dormant_spawns, all_spawns & c.mission.dormant_spawns)
    count_spawns(c, &first.active_spawns, active_spawns(c))
    count_spawns(c, &first.started_spawns, c.position.started_spawns)
    count_spawns(c, &first.neutralized_spawns, c.position.neutralized)
    mark_zones(&first.unexplored, unexplored_rooms(c), c.words)


cdef inline Word zones_to_mark(Context* c) noexcept nogil:
    cdef const Position* position = c.position
    cdef Word zones = c.zombie_zones[0] | noisy_zones(c)[0] | survivor_zones(c)[0]
    cdef int i
    if c.words > 1 or position.spawns_due or position.loud_by or rooms_to_fill(c)[0] or count_steers(c):
        return ~<Word>0
    if c.mission.has_bosses and bosses(c).zone:
        zones |= bit(bosses(c).zone - 1)
    for i in range(c.mission.team_size):
        zones |= bit(c.team[i].zone)
    for i in range(c.mission.car_count):
        zones |= bit(cars(c)[i].zone)
    return zones | cleared_zones(c)[0] | bit(position.rolls[0].zone) | bit(position.rolls[1].zone)


cdef inline void write_zones(Context* c, Notes* notes, ZoneRow* rows) noexcept nogil:
    cdef ZoneNow* first = &rows[0].now
    cdef Cursor zones = each(noisy_zones(c), c.words)
    cdef int i
    if notes.marked == ~<Word>0:
        for i in range(c.mission.zone_count):
            memset(&rows[i].now, 0, sizeof(ZoneNow))
    else:
        while notes.marked:
            memset(&rows[pop_lowest(&notes.marked)].now, 0, sizeof(ZoneNow))
    notes.marked = zones_to_mark(c)

    while advance(&zones):
        rows[zones.at].now.noise = noise_tokens(c)[zones.at]
    rows[c.position.loud_zone].now.loud = c.position.loud_by != 0
    count_spawns(c, &first.spawns_due, c.position.spawns_due)
    mark_zones(&first.to_fill, rooms_to_fill(c), c.words)
    mark_zones(&first.cleared, cleared_zones(c), c.words)
    mark_zones(&first.had_survivors, survivor_zones(c), c.words)
    if c.mission.has_bosses and bosses(c).zone:
        rows[bosses(c).zone - 1].now.in_question = 2
    for i in range(2):
        rows[c.position.rolls[i].zone].now.rolled_at |= (c.position.rolls[i].dice > 0) << i
    for i in range(count_steers(c)):
        rows[steers(c)[i] - 1].now.steered_to |= 1 << min(i, 7)


cdef inline void write_figures(Context* c, const Question* asked, ZoneRow* rows) noexcept nogil:
    cdef Cursor zones = each(c.zombie_zones, c.words)
    cdef const Hurt* hurt
    cdef ZoneNow* now
    cdef int i
    while advance(&zones):
        rows[zones.at].now.zombies = saturated(count_zombies(c, zones.at))
    for i in range(c.mission.team_size):
        rows[c.team[i].zone].now.survivors += on_board(c, i)
    for i in range(c.mission.car_count):
        rows[cars(c)[i].zone].now.cars += not is_in(c.position.escaped_cars, i)
    for i in range(c.mission.hurt_slots if any_hurt(c) else 0):
        hurt = hurt_abominations(c) + i
        now = &rows[hurt.zone].now
        now.hurt_abominations += hurt.hits > 0
        now.most_hits, now.hits_in_all = max(now.most_hits, hurt.hits), saturated(now.hits_in_all + hurt.hits)
    if asked.survivor >= 0:
        rows[c.team[asked.survivor].zone].now.subject = on_board(c, asked.survivor)
    if asked.bites >= 0 or asked.zombie >= 0:
        rows[asked.zone].now.in_question |= 1


cdef void write_links(Context* c, LinkRow* rows, bint is_blank) noexcept nogil:
    cdef int i
    for i in range(c.mission.door_count):
        rows[i] = LinkRow(has(c.open_doors, i), is_locked(c, i), c.mission.has_locks and has(locks(c), i))
    for i in range(c.mission.door_count, count_links(c.mission) if is_blank else 0):
        rows[i].open = True


cdef inline void write_sight(Context* c, uint8_t* row, int width, bint doors_changed) noexcept nogil:
    """Only a survivor's own zone has a 1, so that tells whether the row is still right."""
    cdef int16_t ranges[MAX_ZONES]
    cdef Cursor zones
    cdef int who, here
    for who in range(c.mission.team_size):
        here = c.team[who].zone
        if not on_board(c, who):
            memset(row, 0, c.mission.zone_count)
        elif doors_changed or row[here] != 1:
            memset(row, 0, c.mission.zone_count)
            look_around(c.mission, c.open_doors, here, ranges)
            zones = each(c.mission.in_view + here * c.words, c.words)
            while advance(&zones):
                row[zones.at] = saturated(ranges[zones.at] + 1)
        row += width


cdef inline bint board_has_changed(Context* c, Lasting* shown) noexcept nogil:
    """Says True when in doubt."""
    cdef const Position* position = c.position
    cdef Lasting before = shown[0]
    shown[0] = Lasting(
        c.open_doors[0], locks(c)[0] if c.mission.has_locks else 0, unexplored_rooms(c)[0],
        <Word>position.places_left << 32 | position.tokens_taken,
        <Word>position.neutralized << 32 | c.position.started_spawns, position.noise_change_count,
    )
    if c.mission.has_loot or count_spawn_clauses(c.mission):
        return True
    return c.mission.multiword or shown.noise_changes or memcmp(shown, &before, sizeof(Lasting))


cdef void write_map(Context* c, const Question* asked, const Graph* graph) noexcept nogil:
    cdef ZoneRow* zones = <ZoneRow*>array_of(graph, ZONE_ROWS)
    cdef Notes* notes = <Notes*>graph.notes
    cdef bint changed = board_has_changed(c, &notes.lasting) or graph.is_blank
    if zones:
        if changed:
            write_lasting(c, zones)
        write_zones(c, notes, zones)
        write_figures(c, asked, zones)
    if changed and graph.arrays[LINK_ROWS]:
        write_links(c, <LinkRow*>array_of(graph, LINK_ROWS), graph.is_blank)
    if graph.arrays[SURVIVOR_SIGHT]:
        write_sight(c, <uint8_t*>array_of(graph, SURVIVOR_SIGHT), graph.sizes[<int>ZONE_AXIS], changed)
