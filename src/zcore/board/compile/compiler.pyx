"""Copies a plan (see zombicide/_board/plan.py) into the tables of a CompiledMission, and works out what follows."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from zcore.board.compile.conditions cimport compile_script
from zcore.board.model.codes cimport (
    MAX_CARS, MAX_CHOICES, MAX_CRATES, MAX_DOORS, MAX_ITEMS, MAX_MANHOLES, MAX_OBJECTIVES, MAX_OWN_SKILLS, MAX_PASSAGES,
    MAX_SPAWNS, MAX_STARTS_WITH, MAX_SURVIVORS, MAX_TOP_CARDS, MAX_ZOMBIE_CARDS, MAX_ZONES, Level,
)
from zcore.board.model.content cimport MAX_DIE_COPIES, MAX_SKILL_COPIES, SpawnRow, ZombieCard, ZoneDeck
from zcore.board.model.mission cimport NO_DOOR_THERE, USUAL_LINKS, WALL, Crate, Link, Member, Objective, Spawn, Zone
from zcore.board.model.skills cimport COUNTED_SKILLS, SKILLS, Skill
from zcore.board.rules.map.sight cimport prepare_sight
from zcore.board.rules.survivors.inventory cimport (
    HAS_ARMOR, HAS_EQUIPMENT, HAS_FOOD, HAS_GUN_IN_HAND, HAS_SPARE_WEAPON, HAS_TOOL, HAS_TOOL_IN_HAND, HAS_TWO_PARTS,
    card_of,
)
from zcore.board.rules.zombies.routing cimport prepare_routing
from zcore.board.rules.zombies.types cimport compile_figures, compile_types
from zcore.util.arrays cimport checked_length, fill
from zcore.util.bits cimport Word, add, bit, words_for
from zcore.util.wide cimport Wide, add_to, any_in, contains, merged, only, overlap


cdef int compile_board(Setup owner, CompiledMission* mission, dict plan) except -1:
    cdef int at = 0
    mission.zone_count = checked_length(plan["zones"], MAX_ZONES)
    mission.words = words_for(mission.zone_count)
    mission.door_count = checked_length(plan["doors"], MAX_DOORS)
    mission.door_words = max(words_for(mission.door_count), 1)
    mission.multiword = max(mission.words, mission.door_words) > 1
    mission.zones = <Zone*>owner.allocate((mission.zone_count + 1) * sizeof(Zone))

    ways = [{} for _ in plan["zones"]]
    for a, b in plan["openings"]:
        ways[a][b] = ways[b][a] = NO_DOOR_THERE
    for index, door in enumerate(plan["doors"]):
        mission.doors[index] = door
        ways[door["a"]][door["b"]] = ways[door["b"]].setdefault(door["a"], index)
    mission.links = <Link*>owner.allocate((sum(map(len, ways)) + USUAL_LINKS * len(ways)) * sizeof(Link))
    for zone, facts in enumerate(plan["zones"]):
        mission.zones[zone] = {
            "open_ways": sum([1 << to for to, way in ways[zone].items() if way == NO_DOOR_THERE and to < 64]),
            "doors": sum([1 << way for way in ways[zone].values() if way < 64]),
            "links": at, "rays": 0, "has_door": False, **facts,
        }
        for other, way in sorted(ways[zone].items()) + [(zone, <int>WALL)] * (USUAL_LINKS - len(ways[zone])):
            mission.links[at] = Link(other, way)
            mission.zones[zone].has_door |= <int>way < NO_DOOR_THERE
            at += 1
        mission.has_loot |= facts["has_loot"]
        if facts["permanent_noise"]:
            add(mission.permanent_noise_zones, zone)
    mission.zones[mission.zone_count].links = at

    mission.passage_count = checked_length(plan["passages"], MAX_PASSAGES)
    for index, pair in enumerate(plan["passages"]):
        mission.passages[index] = sorted(pair)
    mission.has_locks = any([door["lockable"] for door in plan["doors"]])
    mission.has_keys = any([door["keys"] for door in plan["doors"]])
    prepare_sight(owner, mission, plan["lines"])
    return prepare_routing(owner, mission)


cdef SkillSet skill_set(list skills) except *:
    cdef SkillSet found
    cdef int i
    memset(&found, 0, sizeof(SkillSet))
    for skill in skills:
        add_to(&found.skills, skill)
        if skill < COUNTED_SKILLS:
            found.copies[skill] = min(found.copies[skill] + 1, <int>MAX_SKILL_COPIES)
        elif Skill.EXTRA_DIE_MELEE <= skill <= Skill.EXTRA_DIE_COMBAT:
            i = skill - Skill.EXTRA_DIE_MELEE
            found.dice[i] = min(found.dice[i] + 1, <int>MAX_DIE_COPIES)
    return found


def starting_cards(listed, pan, int survivors):
    """The cards that are dealt to so many survivors: those listed, and Pans up to one card each."""
    return [*listed, *[pan] * (survivors - len(listed)) * (pan is not None)] if survivors else []


cdef int gear_of_item(const CompiledMission* mission, int item) noexcept:
    return (
        contains(mission.traits.ranged, item) * HAS_GUN_IN_HAND
        | contains(mission.tools, item) * (HAS_TOOL | HAS_TOOL_IN_HAND)
        | contains(mission.held, item) * HAS_SPARE_WEAPON | contains(mission.parts, item) * HAS_TWO_PARTS
        | (item != mission.wounded) * HAS_EQUIPMENT | contains(mission.traits.blocks_wound, item) * HAS_ARMOR
        | (mission.items[item].food_xp > 0) * HAS_FOOD
    )


cdef int compile_cards(Setup owner, CompiledMission* mission, dict plan) except -1:
    cdef SpawnRow* row
    cdef int i, level
    mission.traits = plan["traits"]
    mission.weapons = merged(mission.traits.melee, mission.traits.ranged)
    mission.tools = merged(mission.traits.quiet_tools, mission.traits.loud_tools)
    mission.held = merged(merged(mission.weapons, mission.tools), mission.traits.holdable)
    mission.has_odd_cards = any_in(merged(mission.traits.odd_sized, mission.traits.hand_only))
    mission.wounded = plan["wounded"]
    mission.item_count = checked_length(plan["items"], MAX_ITEMS)
    for i, item in enumerate(plan["items"]):
        mission.items[i] = item | {"gives": {"skills": only(-1), "copies": bytes(COUNTED_SKILLS), "dice": bytes(3)}}
        mission.items[i].gives = skill_set(item["gives"])
        mission.parts = merged(mission.parts, mission.items[i].parts)
    for i in range(mission.item_count):
        mission.gear_of_card[card_of(i)] = mission.gear_of_card[card_of(i) + 1] = gear_of_item(mission, i)
    mission.top_count = fill(mission.top_cards, MAX_TOP_CARDS, plan["top_cards"])
    dealt = starting_cards(plan["starting_cards"], plan["pan"], sum([each["dealt_to"] for each in plan["team"]]))
    mission.starter_count = fill(mission.starters, MAX_SURVIVORS, dealt)

    mission.boxed_card_count = checked_length(plan["zombie_cards"], MAX_ZOMBIE_CARDS)
    mission.zombie_card_count = fill(mission.zombie_deck, mission.boxed_card_count, plan["zombie_deck"])
    mission.zombie_deck_size = sum(plan["zombie_deck"])
    mission.equipment_deck_count, mission.zombie_deck_count = len(plan["equipment_decks"]), len(plan["zombie_decks"])
    mission.pile_count, mission.rebuilds_zombie_deck = plan["pile_count"], plan["rebuilds_zombie_deck"]
    mission.zone_decks = <ZoneDeck*>owner.allocate(mission.zombie_deck_count * sizeof(ZoneDeck))
    for i, copies in enumerate(plan["zombie_decks"]):
        fill(mission.zone_decks[i].copies, mission.zombie_card_count, copies)
        mission.zone_decks[i].size = sum(copies)
    mission.zombie_cards = <ZombieCard*>owner.allocate(mission.boxed_card_count * sizeof(ZombieCard))
    for i, card in enumerate(plan["zombie_cards"]):
        for level in range(Level.RED + 1):
            row = &mission.zombie_cards[i].rows[level]
            row.activates = card["rows"][level]["activates"]
            compile_figures(mission, &row.figures, card["rows"][level]["figures"])
        mission.zombie_cards[i].manhole, mission.zombie_cards[i].rush = card["manhole"], card["rush"]
    return 0


cdef Wide sixes_skills() noexcept:
    cdef Wide skills = merged(only(Skill.SIX_ADDS_DIE_MELEE), only(Skill.SIX_ADDS_DIE_RANGED))
    return merged(skills, only(Skill.SIX_ADDS_DIE_COMBAT))


cdef int compile_team(Setup owner, CompiledMission* mission, dict plan) except -1:
    cdef Member* member
    cdef int i
    mission.skill_numbers = SKILLS + checked_length(plan["own_skills"], MAX_OWN_SKILLS)
    mission.skill_sets = <SkillSet*>owner.allocate(mission.skill_numbers * sizeof(SkillSet))
    for i in range(mission.skill_numbers):
        mission.skill_sets[i] = skill_set([i] if i < SKILLS else plan["own_skills"][i - SKILLS])
    mission.team_size = checked_length(plan["team"], MAX_SURVIVORS)
    mission.skills = skill_set(plan["skills"]).skills
    for who, entry in enumerate(plan["team"]):
        member = &mission.members[who]
        member.dealt_to, member.yellow = entry["dealt_to"], entry["yellow"]
        member.health, member.is_kid = entry["health"], entry["is_kid"]
        mission.companions |= bit(who) if entry["is_companion"] else 0
        mission.replacements |= bit(who) if entry["is_replacement"] else 0
        mission.has_move_skills |= member.is_kid
        member.own = skill_set(entry["skills"]["own"])
        member.starts_with_count = fill(member.starts_with, MAX_STARTS_WITH, entry["starts_with"])
        for i in range(2):
            member.choice_counts[i] = fill(member.choices[i], MAX_CHOICES, sorted(entry["choices"][i]))
    mission.roster_skills = <uint8_t*>owner.allocate(len(plan["roster_skills"]))
    mission.roster_skill_count = fill(mission.roster_skills, mission.skill_numbers, plan["roster_skills"])
    mission.has_companions, mission.first = mission.companions != 0, plan["first"]
    mission.has_move_skills |= contains(mission.skills, Skill.SPRINT)
    mission.has_sixes = overlap(mission.skills, sixes_skills())
    mission.has_odd_cards |= mission.switches.hoard_slots > 1 and contains(mission.skills, Skill.HOARD)
    mission.heals_at_end = contains(mission.skills, Skill.REGENERATION) or mission.switches.medic_at_end
    return 0


cdef int compile_tokens(Setup owner, CompiledMission* mission, dict plan) except -1:
    cdef Objective* objective
    cdef int i
    mission.car_count = checked_length(plan["cars"], MAX_CARS)
    for i, car in enumerate(plan["cars"]):
        mission.cars[i] = car
    mission.spawn_count = checked_length(plan["spawns"], MAX_SPAWNS)
    for i, (zone, keys) in enumerate(plan["spawns"]):
        mission.spawns[i] = Spawn(zone, keys)
    mission.manhole_count = checked_length(plan["manholes"], MAX_MANHOLES)
    for i, (zone, tile) in enumerate(plan["manholes"]):
        mission.manholes[i].zone = zone
        for zone in tile:
            add(mission.manholes[i].tile, zone)
    mission.face_down = plan["face_down"]
    mission.objective_count = checked_length(plan["objectives"], MAX_OBJECTIVES)
    for i, token in enumerate(plan["objectives"]):
        objective = &mission.objectives[i]
        objective.zone, objective.xp, objective.alike = token["zone"], token["xp"], token["alike"]
        objective.pool = token["pool"]
    mission.crate_count, mission.has_crates = checked_length(plan["crates"], MAX_CRATES), len(plan["crates"]) > 0
    for i, (zone, car) in enumerate(plan["crates"]):
        mission.crates[i] = Crate(zone, car)
        mission.crate_places |= bit(zone % 64) if zone >= 0 else ~<Word>0
    mission.first_card = plan["first_card"]
    mission.dormant_spawns = plan["dormant_spawns"]
    return 0


cdef int compile_mission(Setup owner, CompiledMission* mission, dict plan) except -1:
    mission.switches, mission.players = plan["switches"], plan["players"]
    compile_board(owner, mission, plan)
    compile_types(mission, plan)
    compile_cards(owner, mission, plan)
    compile_team(owner, mission, plan)
    compile_tokens(owner, mission, plan)
    return compile_script(owner, mission, plan)
