"""The changing arrays of the graph that follow a mission's goals, triggers, variables and clauses."""

from libc.stdint cimport INT16_MAX, uint8_t
from libc.string cimport memset

from zcore.batch.graph cimport array_of, saturated
from zcore.board.encode.graph_counts cimport block_clause, count_spawn_clauses, pointer, write_number
from zcore.board.encode.graph_rows cimport (
    CLAUSE_POINTERS, CLAUSE_ROWS, GOAL_ROWS, GOALS_DUE, MOMENT_POINTERS, SKILL_CHANGES, SURVIVOR_AXIS, VARIABLE_ROWS,
    ClausePointers, ClauseRow, GoalRow, MomentPointers, SkillChangeRow, VariableRow,
)
from zcore.board.model.fields cimport Occasion, Scope, Task, TriggerState
from zcore.board.model.jobs cimport Job
from zcore.board.model.mission cimport CompiledMission
from zcore.board.model.parts cimport frames, occasions, skill_changes, trigger_states, uses, variables
from zcore.board.model.position cimport applies_effects, is_in
from zcore.board.model.scopes cimport scope_of
from zcore.board.model.script cimport Condition
from zcore.board.rules.map.changes cimport spawn_zone
from zcore.board.rules.scenario.goals cimport Progress, progress_of
from zcore.board.rules.zombies.spawn cimport active_spawns
from zcore.util.bits cimport Word
from zcore.util.wide cimport Wide, any_in, pop_least


cdef inline GoalRow goal_now(Context* c, const Condition* condition) noexcept nogil:
    cdef Progress found = progress_of(c, condition)
    return GoalRow(
        saturated(found.done), saturated(found.needed), <uint8_t>(255.0 * found.done / found.needed),
        found.done == found.needed, 0, 0, 0,
    )


cdef inline void write_goals(Context* c, GoalRow* rows) noexcept nogil:
    cdef const TriggerState* state
    cdef int i
    for i in range(c.mission.goal_count):
        rows[i] = goal_now(c, &c.mission.goals[i])
    rows += c.mission.goal_count
    for i in range(c.mission.loss_count):
        rows[i] = goal_now(c, &c.mission.losses[i])
    rows += c.mission.loss_count
    for i in range(c.mission.trigger_count):
        state = trigger_states(c) + i
        if is_in(c.mission.watching, i):
            rows[i] = goal_now(c, &c.mission.triggers[i].when)
        rows[i].holds, rows[i].spent, rows[i].fired = state.holding, state.spent, state.fired
        rows[i].due = state.due[c.mission.team_size]


cdef void write_due(Context* c, uint8_t* out, int width) noexcept nogil:
    cdef int i, who
    out += (c.mission.goal_count + c.mission.loss_count) * width
    for i in range(c.mission.trigger_count):
        for who in range(c.mission.team_size):
            out[i * width + who] = trigger_states(c)[i].due[who]


cdef void write_clauses(Context* c, ClauseRow* rows) noexcept nogil:
    cdef Word active = active_spawns(c) if count_spawn_clauses(c.mission) else 0
    cdef int i
    for i in range(c.mission.own_action_count):
        rows[i] = ClauseRow(uses(c)[i].turn, uses(c)[i].round, uses(c)[i].game, 0, 0, 0, 0)
    rows += block_clause(c.mission, c.mission.block_count)
    for i in range(count_spawn_clauses(c.mission)):
        rows[i] = ClauseRow(
            0, 0, 0, is_in(active, i), is_in(c.position.started_spawns, i), is_in(c.position.neutralized, i),
            is_in(c.position.spawns_due, i),
        )


cdef inline MomentPointers moment(int task, int goal, int clause, int count, Scope scope) noexcept nogil:
    return MomentPointers(
        task, goal, pointer(clause), count, scope.survivor - 1, scope.here - 1, scope.there - 1, scope.car - 1,
        scope.card - 1, scope.zombie - 1, min(scope.hits, INT16_MAX),
    )


cdef void write_moments(Context* c, MomentPointers* rows) noexcept nogil:
    cdef int first_trigger = c.mission.goal_count + c.mission.loss_count
    cdef const Occasion* occasion
    cdef const Task* task
    cdef int i, clause
    memset(rows, -1, c.mission.frame_slots * sizeof(MomentPointers))
    for i in range(c.position.depth):
        task = &c.position.tasks[i]
        if applies_effects(task):
            clause = task.detail if task.job == Job.USING else -1
            rows[i] = moment(
                i, first_trigger + task.detail if task.job == Job.FIRING else -1,
                block_clause(c.mission, task.zone) if task.job == Job.NESTING else clause, frames(c)[i].next,
                scope_of(c, task),
            )
    rows += c.mission.frame_slots
    for i in range(c.mission.occasion_slots):
        occasion = occasions(c) + i
        if occasion.trigger:
            rows[i] = moment(-1, first_trigger + occasion.trigger - 1, -1, occasion.times, occasion.scope)
        elif rows[i].goal < 0:
            return
        else:
            memset(&rows[i], -1, sizeof(MomentPointers))


cdef void write_skill_changes(Context* c, SkillChangeRow* rows) noexcept nogil:
    cdef Wide skills
    cdef int who, i
    memset(rows, 0, c.mission.team_size * sizeof(SkillChangeRow))
    for who in range(c.mission.team_size):
        for i in range(c.mission.changeable_count):
            skills = c.mission.skill_sets[c.mission.changeable_skills[i]].skills
            while any_in(skills):
                rows[who].changes[pop_least(&skills)] |= skill_changes(c, who)[i]


cdef void write_script(Context* c, const Graph* graph) noexcept nogil:
    cdef const CompiledMission* mission = c.mission
    cdef VariableRow* values = <VariableRow*>array_of(graph, VARIABLE_ROWS)
    cdef ClausePointers* clauses = <ClausePointers*>array_of(graph, CLAUSE_POINTERS)
    cdef int i
    if graph.arrays[GOAL_ROWS]:
        write_goals(c, <GoalRow*>array_of(graph, GOAL_ROWS))
    if mission.trigger_count and graph.arrays[GOALS_DUE]:
        write_due(c, <uint8_t*>array_of(graph, GOALS_DUE), graph.sizes[<int>SURVIVOR_AXIS])
    for i in range(mission.variable_slots if values else 0):
        values[i].exists = True
        write_number(variables(c)[i], &values[i].value)
    if (mission.own_action_count or count_spawn_clauses(mission)) and graph.arrays[CLAUSE_ROWS]:
        write_clauses(c, <ClauseRow*>array_of(graph, CLAUSE_ROWS))
    for i in range(count_spawn_clauses(mission) if clauses else 0):
        clauses[block_clause(mission, mission.block_count) + i].zone = spawn_zone(c, i)
    if mission.frame_slots and graph.arrays[MOMENT_POINTERS]:
        write_moments(c, <MomentPointers*>array_of(graph, MOMENT_POINTERS))
    if mission.changeable_count and graph.arrays[SKILL_CHANGES]:
        write_skill_changes(c, <SkillChangeRow*>array_of(graph, SKILL_CHANGES))
