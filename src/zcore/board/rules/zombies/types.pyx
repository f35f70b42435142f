"""Compiles a plan's types of zombie, and works out the sets and orders by which the rules look them up."""

from zcore.board.model.codes cimport (
    MAX_ACTIONS, MAX_FIGURES, MAX_SPEED, MAX_ZOMBIE_TYPES, SURVIVORS_RANK, WEAPON_USES, WeaponUse, Zombie,
)
from zcore.board.model.content cimport TOO_TOUGH, ZombieType
from zcore.board.model.mission cimport CAR_DAMAGE
from zcore.board.model.position cimport ALL_ZOMBIES, is_in
from zcore.util.arrays cimport fill, to_list
from zcore.util.bits cimport Word, bit


cdef Word set_of(flags) except? 0:
    return sum([1 << place for place, flag in enumerate(flags) if flag])


cdef int compile_figures(const CompiledMission* mission, Figures* figures, list counts) except -1:
    kinds = [kind for kind in to_list(mission.precedence, mission.type_count) if counts[kind]]
    figures.length = fill(figures.kinds, MAX_ZOMBIE_TYPES, kinds)
    fill(figures.counts, MAX_ZOMBIE_TYPES, [counts[kind] for kind in kinds])
    return 0


cdef bint is_immune(list immune, int use) except -1:
    if use == WeaponUse.BY_POINT_BLANK:
        return WeaponUse.BY_RANGED in immune and len(immune) > 1
    return use in immune


cdef int find_sets(CompiledMission* mission, list rows) except -1:
    cdef int i, use
    mission.all_types = bit(mission.type_count) - 1
    for i in range(MAX_ACTIONS + 1):
        mission.with_actions[i] = set_of([row["actions"] >= i for row in rows])
    for i in range(MAX_SPEED + 2):
        mission.with_speed[i] = set_of([row["speed"] >= i for row in rows])
    for use in range(WEAPON_USES):
        immune = set_of([is_immune(row["immune"], use) for row in rows])
        for i in range(TOO_TOUGH):
            mission.hurt_by[use][i] = set_of([i >= row["min_damage"] for row in rows]) & ~immune
    mission.unsplit = set_of([not row["splits"] for row in rows])
    mission.steered = mission.all_types if mission.switches.steers_odd_figures else mission.unsplit
    mission.forbidding = set_of([row["forbids_attacks"] for row in rows])
    mission.absorbing = set_of([row["absorbs_fire"] for row in rows])
    mission.has_bosses = any([row["deck"] for row in rows])
    mission.spraying = set_of([row["spray"] for row in rows])
    mission.leaving = set_of([row["leaves"] >= 0 for row in rows])
    mission.has_remains = mission.leaving != 0
    mission.converting = set_of([max(row["converts"]) >= 0 for row in rows])
    brought = [row["leaves"] for row in rows]
    for kind in brought:
        if kind >= 0 and not is_in(mission.left_behind, kind):
            mission.left_behind |= bit(kind)
            brought += [rows[kind]["substitute"], *[other for other, n in enumerate(rows[kind]["escort"]) if n]]
    return 0


cdef int find_orders(CompiledMission* mission, list rows, list precedence) except -1:
    fill(mission.precedence, MAX_ZOMBIE_TYPES, precedence)
    by_rank = sorted([(rows[kind]["rank"], place, kind) for place, kind in enumerate(precedence)])
    fill(mission.by_rank, MAX_ZOMBIE_TYPES, [kind for _, _, kind in by_rank])
    for place, rank in enumerate(sorted({<int>SURVIVORS_RANK, *[row["rank"] for row in rows]})):
        mission.ranks[place] = set_of([row["rank"] == rank for row in rows])
        if rank == SURVIVORS_RANK:
            mission.ranks[place] |= ~<Word>ALL_ZOMBIES
    hurt_by_cars = [kind for kind in precedence if is_in(mission.hurt_by[<int>WeaponUse.BY_CAR][<int>CAR_DAMAGE], kind)]
    mission.run_over_count = fill(mission.run_over, MAX_ZOMBIE_TYPES, hurt_by_cars)
    return 0


cdef int compile_types(CompiledMission* mission, dict plan) except -1:
    cdef ZombieType* compiled
    rows = plan["zombie_types"]
    mission.type_count = fill(mission.box, MAX_ZOMBIE_TYPES, [row["supply"] for row in rows])
    mission.width = (mission.type_count + 3) & ~3
    mission.most_actions = max([row["actions"] for row in rows])
    if sum([row["supply"] for row in rows]) > MAX_FIGURES:
        raise ValueError("there are too many figures")
    find_sets(mission, rows)
    find_orders(mission, rows, plan["precedence"])
    for kind, row in enumerate(rows):
        compiled = &mission.types[kind]
        compiled.actions, compiled.xp, compiled.spray = row["actions"], row["xp"], row["spray"]
        compiled.kin, compiled.deck = row["kin"], row["deck"]
        compiled.substitute, compiled.leaves = row["substitute"], row["leaves"]
        compile_figures(mission, &compiled.escort, row["escort"])
        for other, into in enumerate(row["converts"]):
            compiled.converts[other] = into
        if row["speed"] > 1:
            compiled.resting_slot = mission.fast_count
            mission.fast_count += 1
        if not row["splits"]:
            mission.steer_slots += min(row["supply"], mission.zone_count)
        elif mission.switches.steers_odd_figures:
            mission.steer_slots += row["supply"]
    mission.hurt_slots = mission.box[<int>Zombie.ABOMINATION] if mission.switches.abomination_hits > 1 else 0
    return 0
