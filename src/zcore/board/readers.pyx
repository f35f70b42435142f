"""Copies parts of a position into the public structs. ``readers.pxd`` holds the contracts."""

from libc.stdint cimport int16_t
from libc.string cimport memset

from zcore cimport protocol
from zcore.api cimport NONE, REFUSED
from zcore.board.model cimport fields, parts, position as core
from zcore.board.model.codes cimport BOTH, CAR_IS_DRIVABLE, HANDS, MAX_ZONES, VERBS, Status, Verb
from zcore.board.model.context cimport Context, init_context
from zcore.board.model.mission cimport FAR, UNSEEN, CompiledMission, is_room
from zcore.board.model.position cimport is_in, is_in_turn
from zcore.board.model.skills cimport COUNTED_SKILLS, SKILLS, Skill
from zcore.board.read cimport decoding
from zcore.board.read.invariants cimport broken_invariant
from zcore.board.rules.map.changes cimport crates_in, is_locked, lying_of, permanent_noise, spawns_in
from zcore.board.rules.map.sight cimport look_around
from zcore.board.rules.scenario.goals cimport progress_of
from zcore.board.rules.survivors.inventory cimport is_empty_gun, item_of
from zcore.board.rules.zombies.counts cimport count_zombies, horde_in
from zcore.board.rules.zombies.routing cimport distances_to
from zcore.board.rules.zombies.spawn cimport active_spawns
from zcore.util.bits cimport count_bits, has
from zcore.util.wide cimport contains


cdef inline const CompiledMission* mission_of(const Game* game) noexcept nogil:
    """NULL for another game."""
    cdef const protocol.Game* table = <const protocol.Game*>game
    return <const CompiledMission*>table.setup if <void*>table.broken_invariant == <void*>broken_invariant else NULL


cdef inline bint find_context(Context* c, const Game* game, const Position* position) noexcept nogil:
    """False for another game."""
    if mission_of(game) == NULL:
        return False
    init_context(c, mission_of(game), <const protocol.Head*>position, NULL)
    return True


cdef inline int weapon_number(const CompiledMission* mission, int weapon) noexcept nogil:
    """In public, both hands and a car are numbered straight after the items."""
    return weapon if weapon < BOTH else mission.item_count + weapon - BOTH


cdef int sizes(const Game* game, Sizes* out) noexcept nogil:
    cdef const CompiledMission* mission = mission_of(game)
    if mission == NULL:
        return REFUSED
    out[0] = Sizes(
        zones=mission.zone_count, doors=mission.door_count, survivors=mission.team_size, cars=mission.car_count,
        items=mission.item_count, zombie_types=mission.type_count, skills=mission.skill_numbers,
        goals=mission.goal_count, variables=mission.variable_slots,
    )
    return 0


cdef int action(const Game* game, int id, Action* out) noexcept nogil:
    cdef const CompiledMission* mission = mission_of(game)
    if mission == NULL or not 0 <= id < mission.first_id[VERBS] or mission.actions[id].verb == Verb.NO_VERB:
        return REFUSED
    decoding.describe_action(mission, mission.actions[id], out)
    out.item = weapon_number(mission, out.item)
    return 0


cdef int prompt(const Game* game, const Position* position, Prompt* out) noexcept nogil:
    cdef Context c
    if not find_context(&c, game, position):
        return REFUSED
    decoding.describe_prompt(&c, out)
    out.item = weapon_number(c.mission, out.item)
    return 0


cdef int overview(const Game* game, const Position* position, Overview* out) noexcept nogil:
    cdef Context c
    if not find_context(&c, game, position):
        return REFUSED
    cdef int actor = c.position.turn.actor
    out.phase, out.danger, out.first_player = c.position.phase, core.danger(&c), c.position.first_player
    out.active = actor if is_in_turn(&c, actor) else NONE
    out.loud_zone = <int>c.position.loud_zone if c.position.loud_by else NONE
    return 0


cdef int zone(const Game* game, const Position* position, int index, Zone* out) noexcept nogil:
    cdef Context c
    if not (find_context(&c, game, position) and 0 <= index < c.mission.zone_count):
        return REFUSED
    out.is_room = is_room(c.mission, index)
    out.zombies, out.survivors = count_zombies(&c, index), <int>core.survivors_in(&c, index)
    out.noise_tokens, out.permanent_noise = parts.noise_tokens(&c)[index], permanent_noise(&c, index)
    out.objectives = count_bits(c.mission.zones[index].objectives & c.position.places_left)
    out.spawns = count_bits(spawns_in(&c, index) & active_spawns(&c))
    out.is_dark, out.crates = c.mission.zones[index].is_dark, count_bits(crates_in(&c, index))
    return 0


cdef int survivor(const Game* game, const Position* position, int index, Survivor* out) noexcept nogil:
    cdef Context c
    cdef int hand
    if not (find_context(&c, game, position) and 0 <= index < c.mission.team_size):
        return REFUSED
    cdef const fields.Survivor* me = &c.team[index]
    out.player, out.status, out.xp, out.level, out.wounds = me.player, me.status, me.xp, me.level, me.wounds
    out.zone = <int>me.zone if me.status == Status.ALIVE else NONE
    out.activated, out.gifted_actions = is_in(c.position.activated, index), me.gifted
    out.actions_left = c.position.turn.left[<int>core.ORDINARY] if is_in_turn(&c, index) else 0
    out.car, out.driving = me.car - 1, me.driving
    out.health, out.companion = c.mission.members[index].health, is_in(c.mission.companions, index)
    out.leader = parts.leaders(&c)[index] - 1 if out.companion else NONE
    for hand in range(HANDS):
        out.hands[hand], out.unloaded[hand] = item_of(me.hands[hand]), is_empty_gun(me.hands[hand])
    return 0


cdef int door(const Game* game, const Position* position, int index, Door* out) noexcept nogil:
    cdef Context c
    if not (find_context(&c, game, position) and 0 <= index < c.mission.door_count):
        return REFUSED
    out.between[0], out.between[1] = c.mission.doors[index].a, c.mission.doors[index].b
    out.open = has(c.open_doors, index)
    out.locked = not out.open and is_locked(&c, index)
    return 0


cdef int goal(const Game* game, const Position* position, int index, Goal* out) noexcept nogil:
    cdef Context c
    if not (find_context(&c, game, position) and 0 <= index < c.mission.goal_count):
        return REFUSED
    found = progress_of(&c, &c.mission.goals[index])
    out.done, out.needed = found.done, found.needed
    return 0


cdef int car(const Game* game, const Position* position, int index, Car* out) noexcept nogil:
    cdef Context c
    if not (find_context(&c, game, position) and 0 <= index < c.mission.car_count):
        return REFUSED
    cdef const fields.Car* found = &parts.cars(&c)[index]
    out.zone, out.emptied, out.noise = found.zone, found.searched, found.noise
    out.drivable, out.escaped = core.car_is(&c, index, CAR_IS_DRIVABLE), is_in(c.position.escaped_cars, index)
    return 0


cdef int zombies(const Game* game, const Position* position, int zone, int* out, int room) noexcept nogil:
    cdef Context c
    cdef int kind
    if not (find_context(&c, game, position) and 0 <= zone < c.mission.zone_count and room >= c.mission.type_count):
        return REFUSED
    for kind in range(c.mission.type_count):
        out[kind] = horde_in(&c, zone)[kind]
    return c.mission.type_count


cdef int lying(const Game* game, const Position* position, int zone, int* out, int room) noexcept nogil:
    cdef Context c
    cdef int item
    if not (find_context(&c, game, position) and 0 <= zone < c.mission.zone_count and room >= c.mission.item_count):
        return REFUSED
    for item in range(c.mission.item_count):
        out[item] = lying_of(&c, zone, item)[0] if contains(c.mission.traits.portable, item) else 0
    return c.mission.item_count


cdef int reserve(const Game* game, const Position* position, int survivor, int* out, int room) noexcept nogil:
    cdef Context c
    cdef int slot
    if not (find_context(&c, game, position) and 0 <= survivor < c.mission.team_size and room >= c.mission.item_count):
        return REFUSED
    memset(out, 0, c.mission.item_count * sizeof(int))
    for slot in range(c.team[survivor].stored):
        out[item_of(c.team[survivor].reserve[slot])] += 1
    return c.mission.item_count


cdef int skills(const Game* game, const Position* position, int survivor, int* out, int room) noexcept nogil:
    cdef Context c
    cdef int skill
    if not find_context(&c, game, position) or not 0 <= survivor < c.mission.team_size:
        return REFUSED
    if room < c.mission.skill_numbers:
        return REFUSED
    for skill in range(c.mission.skill_numbers):
        out[skill] = skill < SKILLS and contains(c.team[survivor].skills, skill)
    return c.mission.skill_numbers


cdef int free_actions(const Game* game, const Position* position, int survivor, int* out, int room) noexcept nogil:
    cdef Context c
    cdef int skill
    if not find_context(&c, game, position) or not 0 <= survivor < c.mission.team_size:
        return REFUSED
    if room < c.mission.skill_numbers:
        return REFUSED
    memset(out, 0, c.mission.skill_numbers * sizeof(int))
    if is_in_turn(&c, survivor):
        for skill in range(core.ORDINARY + 1, COUNTED_SKILLS):
            out[skill] = c.position.turn.left[skill]
        out[<int>Skill.BREAK_IN] = core.may_break_in_free(&c)
    return c.mission.skill_numbers


cdef int distances(const Game* game, const Position* position, int zone, int* out, int room) noexcept nogil:
    cdef int16_t scratch[MAX_ZONES]
    cdef Context c
    cdef int other
    if not (find_context(&c, game, position) and 0 <= zone < c.mission.zone_count <= room):
        return REFUSED
    cdef const int16_t* steps = distances_to(&c, zone, scratch)
    for other in range(c.mission.zone_count):
        out[other] = <int>steps[other] if steps[other] < FAR else NONE
    return c.mission.zone_count


cdef int sight(const Game* game, const Position* position, int zone, int* out, int room) noexcept nogil:
    cdef int16_t ranges[MAX_ZONES]
    cdef Context c
    cdef int other
    if not (find_context(&c, game, position) and 0 <= zone < c.mission.zone_count <= room):
        return REFUSED
    look_around(c.mission, c.open_doors, zone, ranges)
    for other in range(c.mission.zone_count):
        out[other] = <int>ranges[other] if ranges[other] != UNSEEN else NONE
    return c.mission.zone_count


cdef int variables(const Game* game, const Position* position, int* out, int room) noexcept nogil:
    cdef Context c
    cdef int slot
    if not (find_context(&c, game, position) and room >= c.mission.variable_slots):
        return REFUSED
    for slot in range(c.mission.variable_slots):
        out[slot] = parts.variables(&c)[slot]
    return c.mission.variable_slots
