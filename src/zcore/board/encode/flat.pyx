"""The flat observation: the position's own fields, and then the parts that the schema lists as SEEN."""

from libc.string cimport memcpy

from zcore.board.model.context cimport Context, init_context
from zcore.board.model.fields cimport Observed
from zcore.board.model.mission cimport CompiledMission
from zcore.board.model.position cimport danger
from zcore.board.model.schema cimport observe_fields
from zcore.board.read.decoding cimport describe_prompt
from zcore.board.readers cimport Prompt as Question
from zcore.board.rules.map.changes cimport doors_to_check, is_locked, spawn_zone
from zcore.board.rules.scenario.goals cimport progress_of
from zcore.board.rules.zombies.spawn cimport active_spawns
from zcore.util.bits cimport Word, pop_lowest
from zcore.util.fields cimport UnsharedBytes


cdef inline void observe_prompt(Context* c, const Observed* at, UnsharedBytes out) noexcept nogil:
    cdef Question asked
    describe_prompt(c, &asked)
    out[at.prompt + asked.kind] = 1
    if asked.survivor >= 0:
        out[at.subject + asked.survivor] = out[at.subject_zone + c.team[asked.survivor].zone] = 1
    if asked.partner >= 0:
        out[at.subject + asked.partner] = 2
    if asked.zone >= 0:
        out[at.prompt_zone + asked.zone] = 1


cdef inline void observe_mission(Context* c, const Observed* at, UnsharedBytes out) noexcept nogil:
    cdef const CompiledMission* mission = c.mission
    cdef Word left = c.position.places_left
    cdef int i
    while left:
        out[at.objectives + mission.objectives[pop_lowest(&left)].zone] += 1
    left = active_spawns(c)
    while left:
        out[at.spawns + spawn_zone(c, pop_lowest(&left))] += 1
    for i in range(doors_to_check(mission)):
        out[at.locked + i] = is_locked(c, i)
    for i in range(mission.goal_count):
        out[at.goals + i] = min(progress_of(c, &mission.goals[i]).done, 255)
    for i in range(mission.loss_count):
        out[at.losses + i] = min(progress_of(c, &mission.losses[i]).done, 255)


cdef void observe(const void* mission, const Head* head, int player, uint8_t* out) noexcept nogil:
    cdef const Observed* at = &(<const CompiledMission*>mission).observed
    cdef uint8_t* game = out + at.game
    cdef Context c
    init_context(&c, mission, head, NULL)
    observe_fields(&c, player, out)
    observe_prompt(&c, at, out)
    observe_mission(&c, at, out)
    memcpy(game, &head.round, 4)
    game[4], game[5], game[6], game[7] = danger(&c), head.ending, player, max(head.to_act, 0)
