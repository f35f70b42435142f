# cython: language_level=3, cdivision=True
"""The few primitives through which a position changes. zombicide/_board/schema.py declares its fields."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from zcore.board.model.codes cimport (
    CAR_IS_WRECKED, FIRST_SURVIVOR, MAX_NOISE, MAX_TASKS, MAX_XP, USED_BREAK_IN, Event, Level, Prompt, Status,
)
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Survivor, Task
from zcore.board.model.jobs cimport Job
from zcore.board.model.mission cimport level_of
from zcore.board.model.parts cimport cargo, cars, leaders, noise_tokens, noisy_zones
from zcore.board.model.skills cimport Skill
from zcore.protocol cimport require
from zcore.sink cimport tell
from zcore.util.bits cimport Word, add, bit, lowest, pop_lowest
from zcore.util.wide cimport Wide, contains, overlap

cdef enum:
    ALL_ZOMBIES = (1 << FIRST_SURVIVOR) - 1  # as a set of types, or of figures
    ORDINARY = 0  # among a turn's actions; the free ones are indexed by their Skill

# 0 is no card. Otherwise 2 * (item + 1), plus 1 for an empty gun, so that cards sort by name, loaded guns first.
ctypedef uint8_t Card


cdef inline bint is_car_in(Context* c, int car, int zone) noexcept nogil:
    return cars(c)[car].zone == zone and not (c.position.escaped_cars >> car) & 1


cdef inline bint car_is(Context* c, int car, int state) noexcept nogil:
    """`state` is a CAR_ flag. A wreck is nothing else."""
    cdef int states = c.mission.cars[car].states ^ cars(c)[car].changed
    return (CAR_IS_WRECKED if states & CAR_IS_WRECKED else states) & state != 0


cdef inline uint8_t* cargo_of(Context* c, int car, int item) noexcept nogil:
    return cargo(c, car) + c.mission.cargo_slots[item]


# Pending work.

cdef inline Task* top(Context* c) noexcept nogil:
    return &c.position.tasks[c.position.depth - 1]


cdef inline Task* push(Context* c, Job job) noexcept nogil:
    require(c.position.depth < MAX_TASKS, "the stack of tasks is full")
    c.position.depth += 1
    top(c).job = job
    return top(c)


cdef inline void push_for(Context* c, Job job, int who) noexcept nogil:
    push(c, job).who = who


cdef inline void pop(Context* c) noexcept nogil:
    memset(top(c), 0, sizeof(Task))
    c.position.depth -= 1


cdef inline bint applies_effects(const Task* task) noexcept nogil:
    return task.job in (Job.REWARDING, Job.FIRING, Job.USING, Job.LOOTING, Job.NESTING)


cdef inline bint is_pending(Context* c, Job job) noexcept nogil:
    cdef int i
    for i in range(c.position.depth):
        if c.position.tasks[i].job == job:
            return True
    return False


cdef inline void ask(Context* c, Prompt prompt, int player) noexcept nogil:
    c.position.head.prompt = prompt
    c.position.head.to_act = player


# Survivors.

cdef inline Survivor* actor(Context* c) noexcept nogil:
    return &c.team[c.position.turn.actor]


cdef inline bint has_skill(const Survivor* survivor, Skill skill) noexcept nogil:
    return contains(survivor.skills, skill)


cdef inline bint on_board(Context* c, int who) noexcept nogil:
    return (c.position.on_board >> who) & 1


cdef inline Word with_status(Context* c, Status status) noexcept nogil:
    cdef Word found = 0
    cdef int who
    for who in range(c.mission.team_size):
        found |= <Word>(c.team[who].status == status) << who
    return found


cdef inline Word survivors_in(Context* c, int zone) noexcept nogil:
    cdef Word found = 0
    cdef int who
    for who in range(c.mission.team_size - 1, -1, -1):
        found = 2 * found + (c.team[who].zone == zone)
    return found & c.position.on_board


cdef inline Word riders_of(Context* c, int car) noexcept nogil:
    cdef Word found = 0
    cdef int who
    for who in range(c.mission.team_size):
        found |= <Word>(c.team[who].car == car + 1) << who
    return found


cdef inline Word playing(Context* c) noexcept nogil:
    """Those on the board who are not companions."""
    return c.position.on_board & ~c.mission.companions


cdef inline Word followers_of(Context* c, int who) noexcept nogil:
    cdef Word left = c.mission.companions
    cdef Word found = 0
    while left:
        found |= bit(lowest(left)) if leaders(c)[lowest(left)] == who + 1 else 0
        pop_lowest(&left)
    return found


cdef inline int health_of(Context* c, const Survivor* survivor) noexcept nogil:
    """Not for a copy of a Survivor."""
    return c.mission.members[survivor - c.team].health


cdef inline Word survivors_of(Context* c, int player) noexcept nogil:
    cdef Word found = 0
    cdef int who
    if c.mission.players == 1:
        return playing(c)
    for who in range(c.mission.team_size):
        found |= <Word>(c.team[who].player == player) << who
    return found & playing(c)


cdef inline int level_at(Context* c, int xp) noexcept nogil:
    return level_of(&c.mission.switches, xp)


cdef inline Level danger(Context* c) noexcept nogil:
    cdef Word left = c.position.on_board
    cdef int xp = 0
    while left:
        xp = max(xp, c.team[pop_lowest(&left)].xp)
    return <Level>level_at(c, xp)


cdef inline bint is_in_turn(Context* c, int who) noexcept nogil:
    return c.position.tasks[1].job == Job.TAKING_TURN and c.position.turn.actor == who


cdef inline void gain_xp(Context* c, int who, int gain) noexcept nogil:
    if gain:
        c.team[who].xp = min(c.team[who].xp + gain, <int>MAX_XP)
        tell(c.sink, Event.XP_GAINED, who, gain, c.team[who].xp)


cdef inline void note_lost_cards(Context* c, Wide items) noexcept nogil:
    """Call this for items that may just have gone out of the survivors' reach."""
    if overlap(items, c.mission.traits.goal_cards):
        c.needs_end_check = c.lost_goal_card = True


cdef inline bint may_break_in_free(Context* c) noexcept nogil:
    """`activate` sets USED_BREAK_IN for a survivor who lacks the skill."""
    return contains(c.mission.skills, Skill.BREAK_IN) and not c.position.turn.used & USED_BREAK_IN


cdef inline void tell_actions(Context* c) noexcept nogil:
    cdef const uint8_t* left = c.position.turn.left
    tell(
        c.sink, Event.ACTIONS_COUNTED, c.position.turn.actor, left[0], left[1], left[2], left[3], left[4], left[5],
        may_break_in_free(c),
    )


cdef inline void end_loudness(Context* c, int who) noexcept nogil:
    if c.position.loud_by == who + 1:
        c.position.loud_by = 0
        c.position.loud_zone = 0
        tell(c.sink, Event.LOUDNESS_CHANGED, who, -1)


cdef inline void make_loud(Context* c, int who) noexcept nogil:
    c.position.loud_by, c.position.loud_zone = who + 1, c.team[who].zone
    tell(c.sink, Event.LOUDNESS_CHANGED, who, c.team[who].zone)


cdef inline void make_noise(Context* c, int zone) noexcept nogil:
    cdef uint8_t* tokens = &noise_tokens(c)[zone]
    tokens[0] += tokens[0] < MAX_NOISE
    add(noisy_zones(c), zone)
    tell(c.sink, Event.NOISE_MADE, zone, tokens[0])


cdef inline bint is_in(Word members, int index) noexcept nogil:
    return (members & bit(index)) != 0


cdef inline int subject_of(Context* c) noexcept nogil:
    """The survivor whom the prompt concerns, or -1."""
    cdef int job = top(c).job if c.position.head.prompt else Job.NO_JOB
    if job in (Job.DEALING, Job.LEVELING_UP, Job.ESCAPING, Job.REARRANGING, Job.WOUNDING, Job.REVEALING):
        return top(c).who
    if job in (Job.TAKING_TURN, Job.TRADING, Job.SEARCHING, Job.ATTACKING, Job.DRIVING):
        return c.position.turn.actor
    if job == Job.FINDING or job and applies_effects(top(c)) and c.position.head.prompt != Prompt.ASK_RECRUIT:
        return <int>top(c).who if top(c).who < c.mission.team_size else -1
    return -1
