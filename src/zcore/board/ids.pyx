"""Gives each action of a mission its id.

Trained networks depend on the ids, so a verb or a skill that is added takes none in a mission that cannot use it.
"""

from itertools import combinations_with_replacement, product

from libc.stdint cimport uint8_t

from zcore.bits cimport Word, count_bits
from zcore.board.codes cimport BOTH, FIRST_SURVIVOR, VERBS, Verb
from zcore.board.mission cimport Action, most_dice
from zcore.board.position cimport is_in
from zcore.board.skills cimport SKILLS, Skill


cdef list members_of(Word members):
    return [index for index in range(64) if is_in(members, index)]


cdef list skills_with_ids(const CompiledMission* mission):
    return [*members_of(mission.skills), *range(SKILLS, mission.skill_numbers)]


cdef dict fields_by_verb(const CompiledMission* mission):
    """For each verb, the numbers of its action's fields, a tuple for each id."""
    zones, team, items = range(mission.zone_count), range(mission.team_size), range(mission.item_count)
    cars = range(mission.car_count)
    counts_of_dice = range(most_dice(mission) + 1)
    fields = {
        Verb.SEARCH: product(range(1 + mission.car_count)),  # 0 for the zone, else the car + 1
        Verb.MELEE: product([*members_of(mission.traits.melee), BOTH]),
        Verb.SHOOT: product(zones, [*members_of(mission.traits.ranged), BOTH]),
        Verb.ENTER: product(cars, [False, True]),  # whether to drive
        Verb.COMBINE: product(members_of(mission.traits.combined)),
        Verb.HIT: product([*range(mission.type_count), *[FIRST_SURVIVOR + who for who in team]]),
        Verb.HOLD: combinations_with_replacement(members_of(mission.held), 2),
        Verb.LEARN: product(skills_with_ids(mission)),
        Verb.SHOVE: product(zones if is_in(mission.skills, Skill.SHOVE) else []),
        Verb.HITS: product(counts_of_dice),
        Verb.ONES: product(counts_of_dice if mission.leaving else []),
        Verb.ZOMBIES: [()] if mission.switches.tracks_zombies else [],
        Verb.RECRUIT: product(team if mission.draws_recruits else []),
        Verb.CARD: product(range(mission.zombie_card_count)),
        Verb.REVEAL: product(range(mission.objective_count)),
    }
    for verb in (
        Verb.PASS, Verb.REORGANIZE, Verb.RELOAD, Verb.OBJECTIVE, Verb.NOISE, Verb.LEAVE, Verb.SEAT, Verb.LOUD,
        Verb.NEUTRALIZE, Verb.REROLL, Verb.REDRAW, Verb.ESCAPE, Verb.DONE, Verb.NO_VERB,
    ):
        fields[verb] = [()]
    for verb in (Verb.MOVE, Verb.OPEN, Verb.CLOSE, Verb.DRIVE, Verb.AIM, Verb.SPAWN, Verb.STEER):
        fields[verb] = product(zones)
    for verb in (Verb.TRADE, Verb.HEAL, Verb.LEAD, Verb.ACTIVATE, Verb.WOUND):
        fields[verb] = product(team)
    for verb in (Verb.BLOCK, Verb.DISCARD, Verb.GIVE, Verb.TAKE, Verb.DRAW):
        fields[verb] = product(items)
    for verb in (Verb.PICKUP, Verb.DROP):
        fields[verb] = product(members_of(mission.traits.portable))
    for verb in (Verb.LOAD, Verb.UNLOAD):
        fields[verb] = product(cars, members_of(mission.traits.cargo))
    return fields


cdef int number_slots(uint8_t* slots, list members) except -1:
    """Notes each member's place in the list, and returns the list's length."""
    for slot, member in enumerate(members):
        slots[member] = slot
    return len(members)


cdef int number_actions(Setup owner, CompiledMission* mission) except -1:
    cdef int verb, id
    fields, actions = fields_by_verb(mission), []
    for verb in range(VERBS):
        if verb not in fields:
            raise NotImplementedError(f"verb {verb} has no entry in fields_by_verb")
        mission.first_id[verb] = len(actions)
        actions += [(verb, *numbers, 0, 0) for numbers in fields[verb]]
    mission.first_boxed_id = len(actions)
    actions += [(Verb.CARD, kind, 0) for kind in range(mission.zombie_card_count, mission.boxed_card_count)]
    mission.first_id[VERBS] = len(actions)
    mission.actions = <Action*>owner.allocate(len(actions) * sizeof(Action))
    for id, action in enumerate(actions):
        mission.actions[id] = Action(verb=action[0], subject=action[1], second=action[2])

    number_slots(mission.melee_slots, [*members_of(mission.traits.melee), BOTH])
    number_slots(mission.held_slots, members_of(mission.held))
    mission.gun_row = number_slots(mission.gun_slots, [*members_of(mission.traits.ranged), BOTH])
    mission.portable_row = number_slots(mission.portable_slots, members_of(mission.traits.portable))
    mission.cargo_row = number_slots(mission.cargo_slots, members_of(mission.traits.cargo))
    mission.has_rare_actions = mission.neutralizing or mission.cargo_row or mission.portable_row
    number_slots(mission.skill_slots, skills_with_ids(mission))
    mission.skill_count = count_bits(mission.skills)
    for id in range(mission.first_id[<int>Verb.HOLD], mission.first_id[<int>Verb.HOLD + 1]):
        mission.hold_rows[mission.actions[id].subject] = id - mission.held_slots[mission.actions[id].second]
    return 0
