"""What holds of the pending work at every prompt."""

from zcore.board.model.codes cimport (
    CAR, EVERY_TYPE, FIRST_SURVIVOR, FOR_A_SHORTAGE, LATER_STEPS, MAX_TASKS, ONLY_FRIENDS, WITH_TO_DECK, EffectKind,
    Prompt,
)
from zcore.board.model.fields cimport Frame, Position, Roll, Sixes, Task
from zcore.board.model.jobs cimport Job, Phase, Stage
from zcore.board.model.parts cimport frames, occasions, resting, sixes, steers
from zcore.board.model.position cimport actor, applies_effects, is_in, is_pending, on_board, top
from zcore.board.model.scopes cimport effects_of, room_for
from zcore.board.model.script cimport Effects
from zcore.board.rules.survivors.combat cimport dice_thrown
from zcore.board.rules.survivors.inventory cimport is_empty_gun, item_of
from zcore.board.rules.zombies.counts cimport horde_in
from zcore.util.bits cimport Word, bit
from zcore.util.fields cimport is_blank

cdef enum:
    ROOM_FOR_A_STEP = 5  # itself, a shortage, that one's step, the bites and a wound


cdef Word may_follow(int job) noexcept nogil:
    """The jobs that can lie directly on this one."""
    cdef Word zombie_steps = bit(Job.STEPPING) | bit(Job.RUNNING_SHORT) | bit(Job.SUMMONING)
    cdef Word attacks = bit(Job.ATTACKING) | bit(Job.DRIVING) | bit(Job.RUNNING_OVER)
    cdef Word after_effects = (
        zombie_steps | bit(Job.FILLING_ROOMS) | bit(Job.REARRANGING) | bit(Job.WOUNDING) | bit(Job.LEVELING_UP)
        | bit(Job.DRAWING_ZOMBIES) | bit(Job.PLACING)
    )
    cdef Word effects = bit(Job.FIRING) | bit(Job.EDITING)
    if job == Job.NO_JOB:
        return bit(Job.PROMOTING) | bit(Job.PLAYERS_PHASE) | bit(Job.END_PHASE) | bit(Job.END_FORECAST)
    if job == Job.PROMOTING:
        return bit(Job.EQUIPPING) | bit(Job.REARRANGING) | bit(Job.LEVELING_UP)
    if job == Job.EQUIPPING:
        return bit(Job.DEALING) | bit(Job.REARRANGING)
    if job == Job.PLAYERS_PHASE:
        return bit(Job.TAKING_TURN) | bit(Job.ESCAPING) | effects
    if job == Job.TAKING_TURN:
        effects |= bit(Job.USING) | bit(Job.LOOTING)
        return zombie_steps | effects | (bit(Job.REWARDING + 1) - bit(Job.LEVELING_UP)) & ~bit(Job.ESCAPING)
    if job == Job.REARRANGING:
        return bit(Job.REARRANGING)
    if job == Job.DRIVING:
        return bit(Job.RUNNING_OVER) | bit(Job.ATTACKING)
    if job in (Job.RUNNING_OVER, Job.WOUNDING):
        return bit(Job.ATTACKING)
    if job == Job.PLACING:
        return zombie_steps
    if job == Job.DRAWING_ZOMBIES:
        return zombie_steps | bit(Job.PLACING)
    if job in (Job.ATTACKING, Job.BITING):
        return bit(Job.WOUNDING)
    if job in (Job.REWARDING, Job.FIRING, Job.USING, Job.LOOTING, Job.NESTING):
        return after_effects | bit(Job.NESTING) | bit(Job.FINDING) | bit(Job.ATTACKING) | bit(Job.RUNNING_OVER)
    if job == Job.EDITING:
        return after_effects | bit(Job.REVEALING) | bit(Job.REWARDING) | bit(Job.USING)
    if job in (Job.FILLING_ROOMS, Job.SPAWNING):
        zombie_steps |= bit(Job.DRAWING_ZOMBIES) | bit(Job.PLACING)
        return zombie_steps | (bit(Job.FIRING) if job == Job.SPAWNING else 0)
    if job == Job.STEPPING:
        return zombie_steps | bit(Job.BITING) | bit(Job.FIRING)
    if job == Job.RUNNING_SHORT:
        attacks |= bit(Job.RUSHING) | bit(Job.BITING)
        return zombie_steps | bit(Job.REARRANGING) | bit(Job.WOUNDING) | attacks
    if job == Job.SUMMONING:
        return bit(Job.STEPPING)
    if job == Job.END_PHASE:
        return bit(Job.SPAWNING) | bit(Job.FIRING) | bit(Job.LEVELING_UP)
    return zombie_steps if job == Job.END_FORECAST else 0


cdef bint is_valid_roll(Context* c, const Roll* roll) noexcept nogil:
    if roll.dice == 0:
        return is_blank(roll, sizeof(Roll))
    return (
        max(roll.hits + roll.misses, roll.ones) <= roll.dice and roll.accuracy >= 2 and roll.damage >= 1
        and (roll.weapon < c.mission.item_count or roll.weapon == CAR)
        and (roll.target <= FIRST_SURVIVOR + c.mission.team_size or roll.target == ONLY_FRIENDS)
        and (roll.ones == 0 or c.mission.has_remains)
    )


cdef bint is_valid_throw(Context* c, const Task* task, const Roll* roll) noexcept nogil:
    if task.stage == Stage.ADDING_DICE:
        return roll.dice and 0 < sixes(c).adding <= c.mission.most_dice - roll.dice
    return 0 < sixes(c).hits <= min(roll.hits, dice_thrown(c, roll)) and sixes(c).adding <= roll.dice


cdef bint is_valid_attack(Context* c, const Task* task) noexcept nogil:
    cdef const Roll* rolls = c.position.rolls
    if task != top(c) and (task.stage != Stage.DEALING_HITS or top(c).who == c.position.turn.actor):
        return False  # only the wounds that it deals interrupt an attack
    if task.stage < Stage.ROLLING:
        return task.count == 0 and rolls[0].dice and rolls[1].dice and rolls[1].weapon < c.mission.item_count
    if task.stage == Stage.COUNTING_ONES:
        return c.mission.leaving != 0 and task.count < 2 and rolls[task.count].dice != 0
    if task.stage in (Stage.COUNTING_SIXES, Stage.ADDING_DICE):
        return c.mission.has_sixes and task.count < 2 and is_valid_throw(c, task, &rolls[task.count])
    if c.mission.has_sixes and sixes(c).adding:
        return False
    if task.stage == Stage.ROLLING:
        return rolls[0].dice != 0
    return task.count == 0 or task.count == 1 and rolls[0].dice == 0


cdef bint is_valid_step(Context* c, const Task* task) noexcept nogil:
    cdef int who = task.detail & ~FOR_A_SHORTAGE
    if not (task.count and (who < c.mission.type_count or who in (EVERY_TYPE, LATER_STEPS))):
        return False
    return task.who == 0 or task.stage == Stage.MARCHING and task == top(c)


cdef const char* check_notes(Context* c) noexcept nogil:
    """What a step or an attack notes while it is under way."""
    cdef bint steering = c.position.head.prompt == Prompt.ASK_STEER
    cdef int i, zone, kind
    if c.mission.has_sixes and not (is_pending(c, Job.ATTACKING) or is_blank(sixes(c), sizeof(Sixes))):
        return "dice are added outside an attack"
    for i in range(c.mission.frame_slots):
        if not (applies_effects(&c.position.tasks[i]) or is_blank(frames(c) + i, sizeof(Frame))):
            return "effects that are over have left something behind"
    for i in range(1, c.mission.occasion_slots):
        if occasions(c)[i].trigger and not occasions(c)[i - 1].trigger:
            return "the triggers that are due have a gap"
    for i in range(c.mission.steer_slots):
        if steers(c)[i] and not (steering and (i == 0 or steers(c)[i - 1])):
            return "zombies are steered out of turn"
    for kind in range(c.mission.type_count):
        for zone in range(c.mission.zone_count if is_in(c.mission.with_speed[2], kind) else 0):
            if resting(c, zone)[c.mission.types[kind].resting_slot] > (horde_in(c, zone)[kind] if steering else 0):
                return "more zombies rest than have bitten"
    return NULL


cdef bint is_valid_finding(Context* c, const Task* task) noexcept nogil:
    cdef const Effects* effects = effects_of(c, task - 1)
    cdef int done = (task - 1).count
    if not (0 < done <= effects.count and effects.each[done - 1].kind == EffectKind.DO_DRAW):
        return False
    if effects.each[done - 1].options & WITH_TO_DECK:
        return task.who == c.mission.team_size
    return on_board(c, task.who)


cdef bint is_valid_task(Context* c, const Task* task) noexcept nogil:
    cdef int job = task.job
    if job in (Job.ESCAPING, Job.REARRANGING, Job.LEVELING_UP, Job.TRADING, Job.REVEALING):
        if not on_board(c, task.who):
            return False
    if job in (Job.SEARCHING, Job.TRADING, Job.ATTACKING) and not on_board(c, c.position.turn.actor):
        return False
    if job == Job.WOUNDING:
        return task.stage == Stage.TAKING_A_WOUND or (
            on_board(c, task.who) and c.team[task.who].wounds + 1 < c.mission.members[task.who].health
            and c.mission.switches.wounds_cost_cards
        )
    if job == Job.TRADING:
        return task.who != c.position.turn.actor
    if job == Job.SEARCHING:
        if task.detail == 0:
            return True
        return task.count and not is_empty_gun(task.detail) and item_of(task.detail) != c.mission.wounded
    if job == Job.ATTACKING:
        return is_valid_attack(c, task)
    if job == Job.RUSHING:
        return 0 < task.count <= horde_in(c, task.zone)[task.detail]
    if job == Job.SUMMONING:
        return c.mission.types[task.detail].deck != 0
    if job == Job.DRIVING and (task.zone == c.mission.zone_count) != (
        task.stage == Stage.CHOOSING_ROAD and not c.mission.switches.drives_fast
    ):
        return False
    if job in (Job.DRIVING, Job.RUNNING_OVER):
        return actor(c).driving != 0
    if job == Job.FINDING:
        return is_valid_finding(c, task)
    if job == Job.REVEALING:
        return is_in(c.position.places_left & c.mission.face_down, task.detail)
    return job != Job.STEPPING or is_valid_step(c, task)


cdef int room_needed(Context* c, const Task* task) noexcept nogil:
    if applies_effects(task):
        return room_for(effects_of(c, task))
    if task.job in (Job.ATTACKING, Job.RUNNING_OVER, Job.DRIVING):
        return 2 + (task.job != Job.ATTACKING) + (task.job == Job.DRIVING)
    if task.job in (Job.RUNNING_SHORT, Job.SUMMONING):
        return ROOM_FOR_A_STEP - 1 + c.mission.has_bosses
    if task.job == Job.RUSHING:
        return 2
    if task.job == Job.STEPPING:
        return ROOM_FOR_A_STEP - 2 if task.detail & FOR_A_SHORTAGE else ROOM_FOR_A_STEP
    return 1


cdef const char* check_tasks(Context* c) noexcept nogil:
    cdef const Position* position = c.position
    cdef Word jobs = 0
    cdef int job = Job.NO_JOB
    cdef int i
    if not (is_valid_roll(c, &position.rolls[0]) and is_valid_roll(c, &position.rolls[1])):
        return "a roll is impossible"
    for i in range(position.depth):
        if not is_in(may_follow(job), position.tasks[i].job):
            return "the pending work is in an impossible order"
        job = position.tasks[i].job
        jobs |= bit(job)
        if i + room_needed(c, &position.tasks[i]) > MAX_TASKS:
            return "there is too much pending work"
        if job in (Job.ATTACKING, Job.DRIVING, Job.RUNNING_OVER) and position.tasks[1].job != Job.TAKING_TURN:
            return "the pending work is in an impossible order"
        if not is_valid_task(c, &position.tasks[i]):
            return "a piece of pending work is impossible"
    # A forecast drops the work under way, and keeps what that work had noted.
    if position.depth and not jobs & (bit(Job.ATTACKING) | bit(Job.END_FORECAST)):
        if position.rolls[0].dice or position.rolls[1].dice:
            return "dice are rolled outside an attack"
    job = position.tasks[0].job
    if position.depth and position.phase != (
        Phase.SETUP if job == Job.PROMOTING else Phase.PLAYERS if job == Job.PLAYERS_PHASE else
        Phase.END if position.tasks[0].stage == Stage.TIDIED else Phase.ZOMBIES
    ):
        return "the pending work belongs to another phase"
    return check_notes(c)
