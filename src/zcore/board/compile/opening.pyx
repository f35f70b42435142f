"""The position in which a mission begins."""

from libc.string cimport memcpy

from zcore.board.compile.compiler cimport skill_set
from zcore.board.model.codes cimport HANDS, MAX_RESERVE, Level, Status
from zcore.board.model.context cimport Context, init_context
from zcore.board.model.fields cimport Survivor
from zcore.board.model.jobs cimport Job
from zcore.board.model.mission cimport Switches, is_room, level_of
from zcore.board.model.parts cimport bosses, cars, deck, locks, supply, unexplored_rooms, variables, zombie_deck
from zcore.board.model.position cimport make_noise, push
from zcore.board.read.invariants cimport derive
from zcore.board.rules.map.changes cimport equipment_deck, lay_card, own_zombie_deck
from zcore.board.rules.map.doors cimport explore
from zcore.board.rules.survivors.inventory cimport card_of, copies_of, reserve_slots
from zcore.board.rules.zombies.counts cimport put_zombies
from zcore.util.arrays cimport fill
from zcore.util.bits cimport add, bit


cdef int starting_level(dict skills, const Switches* switches) except -1:
    return min(level_of(switches, skills["xp"]), <int>(Level.YELLOW if skills["owed_choices"] else Level.RED))


def reserve_size(dict skills not None, danger_xp):
    """The slots in the reserve of a survivor who starts with these Skills."""
    cdef Switches switches
    cdef Survivor survivor
    survivor.extra_slots = 0
    switches.danger_xp = danger_xp
    survivor.skills = skill_set(skills["own"] + (skills["yellow"] if starting_level(skills, &switches) else [])).skills
    return reserve_slots(&survivor)


cdef int place_survivor(Context* c, int who, dict entry) except -1:
    cdef Survivor* survivor = &c.team[who]
    survivor.player = entry["player"]
    if entry["zone"] is not None:
        survivor.status, survivor.zone = Status.ALIVE, entry["zone"]
        if not entry["is_companion"]:
            explore(c, survivor.zone, False)
    if entry["car"] is not None:
        survivor.car, survivor.driving = entry["car"] + 1, entry["driving"]
    survivor.xp, survivor.level = entry["skills"]["xp"], starting_level(entry["skills"], &c.mission.switches)
    fill(survivor.hands, HANDS, [card_of(item) for item in entry["hands"]])
    survivor.stored = fill(survivor.reserve, MAX_RESERVE, [card_of(item) for item in entry["reserve"]])
    survivor.wounds = copies_of(survivor, c.mission.wounded)
    return 0


cdef Head* opening_position(Setup owner, CompiledMission* mission, dict plan) except NULL:
    cdef Context c
    cdef int i
    init_context(&c, mission, <Head*>owner.allocate(mission.at.size), NULL)
    c.position.head.round = 1
    memcpy(supply(&c), mission.box, mission.type_count)
    c.position.places_left = bit(mission.objective_count) - 1
    c.position.starters_left = bit(mission.starter_count) - 1
    c.position.top_left = bit(mission.top_count) - 1
    c.position.pimp_weapons = mission.traits.pimpmobile
    memcpy(zombie_deck(&c), mission.zombie_deck, mission.zombie_card_count)
    fill(deck(&c), mission.item_count, plan["deck"])
    for i in range(mission.car_count):
        cars(&c)[i].zone, cars(&c)[i].noise = plan["cars"][i]["zone"], plan["cars"][i]["noise"]
    for i in range(mission.equipment_deck_count):
        fill(equipment_deck(&c, i + 1), mission.item_count, plan["equipment_decks"][i])
    for i in range(mission.zombie_deck_count):
        memcpy(own_zombie_deck(&c, i + 1), mission.zone_decks[i].copies, mission.zombie_card_count)
    for i, number in enumerate(plan["variables"]):
        variables(&c)[i] = number
    for zone, item in plan["lying"]:
        lay_card(&c, -1, zone, item)
    for zone, kind, count in plan["zombies"]:
        put_zombies(&c, zone, kind, count)
        supply(&c)[kind] -= count
        for i in range(mission.type_count if count else 0):
            if mission.types[i].deck & bit(kind):  # Its card is out of that deck.
                bosses(&c).drawn |= bit(kind)
    for zone, tokens in plan["noise"]:
        for _ in range(tokens):
            make_noise(&c, zone)

    for i in range(mission.zone_count):
        if is_room(mission, i):
            add(unexplored_rooms(&c), i)
    open_ways = list(plan["openings"])
    for i, door in enumerate(plan["doors"]):
        if door["locked"]:
            add(locks(&c), i)
        if door["open"]:
            add(c.open_doors, i)
            open_ways.append((door["a"], door["b"]))
    onto_streets = [(a, b) for a, b in open_ways if is_room(mission, a) != is_room(mission, b)]
    for zones in [*onto_streets, plan["explored"]]:
        for zone in zones:
            explore(&c, zone, False)
    for i, entry in enumerate(plan["team"]):
        place_survivor(&c, i, entry)
    derive(&c)
    push(&c, Job.PROMOTING)
    push(&c, Job.EQUIPPING)
    push(&c, Job.DEALING)
    return &c.position.head
