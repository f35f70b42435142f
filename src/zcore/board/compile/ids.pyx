"""Gives each action of a mission its id, and notes how the rules find an id from an action's fields."""

from libc.stdint cimport uint8_t

from zcore.board.model.codes cimport BOTH, VERBS, Verb
from zcore.board.model.mission cimport Action
from zcore.util.wide cimport Wide, any_in, merged, only, pop_least


cdef int number_slots(uint8_t* slots, Wide members) except -1:
    """Notes each member's place among them, and returns their count."""
    cdef int count = 0
    while any_in(members):
        slots[pop_least(&members)] = count
        count += 1
    return count


cdef int number_actions(Setup owner, CompiledMission* mission, list verbs) except -1:
    """Each verb comes as its two Operands and, for each of its ids, their numbers."""
    cdef int id = 0
    cdef int verb
    cdef int count = sum([len(ids) for _, ids in verbs])
    mission.actions = <Action*>owner.allocate(count * sizeof(Action))
    for verb in range(VERBS):
        mission.first_id[verb] = id
        (mission.operands[verb][0], mission.operands[verb][1]), ids = verbs[verb]
        for subject, second in ids:
            mission.actions[id] = Action(verb=verb, subject=subject, second=second)
            id += 1
    mission.first_id[VERBS] = count
    mission.most_dice = len(verbs[<int>Verb.HITS][1]) - 1

    number_slots(mission.melee_slots, merged(mission.traits.melee, only(BOTH)))
    number_slots(mission.held_slots, mission.held)
    mission.gun_row = number_slots(mission.gun_slots, merged(mission.traits.ranged, only(BOTH)))
    mission.portable_row = number_slots(mission.portable_slots, mission.traits.portable)
    mission.cargo_row = number_slots(mission.cargo_slots, mission.traits.cargo)
    mission.has_rare_actions = mission.neutralizing or mission.cargo_row or mission.portable_row
    mission.has_box_actions = mission.first_id[<int>Verb.USE] > mission.first_id[<int>Verb.CHARGE]
    for id in range(mission.first_id[<int>Verb.HOLD], mission.first_id[<int>Verb.HOLD + 1]):
        mission.hold_rows[mission.actions[id].subject] = id - mission.held_slots[mission.actions[id].second]
    return 0
