"""The order of play: rounds, turns and levels."""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from zcore.bits cimport Cursor, Word, advance, bit, clear, each, pop_lowest
from zcore.board.codes cimport CLEARED_ZONES, EVERY_TYPE, LATER_STEPS, NOISY_ZONES, USED_BREAK_IN, Event, Phase, Status
from zcore.board.goals cimport check_end, end_game, goals_hold
from zcore.board.inventory cimport reload_guns, update_skills
from zcore.board.mission cimport SkillSet
from zcore.board.position cimport (
    ORDINARY, Position, Turn, end_loudness, forget_step, has_zombies, level_at, noise_tokens, pop, push, survivors_of,
    tell_actions, top, zone_set,
)
from zcore.board.skills cimport COUNTED_SKILLS
from zcore.board.spawn cimport activate_zombies, convert_zombies
from zcore.board.wounds cimport leave_board
from zcore.codes cimport MAX_ROUND, Ending
from zcore.sink cimport tell


cdef void begin_round(Context* c) noexcept nogil:
    c.position.phase = Phase.PLAYERS
    c.position.player = c.position.first_player
    push(c, Job.PLAYERS_PHASE)
    tell(c.sink, Event.ROUND_BEGAN, c.position.head.round, c.position.first_player)


cdef void promote(Context* c, Task* task) noexcept nogil:
    """The last of the setup: survivors who start with experience make the choices that they are owed."""
    while task.who < c.mission.team_size:
        task.who += 1
        if level_is_due(c, &c.team[task.who - 1]):
            push_for(c, Job.LEVELING_UP, task.who - 1)
            return
    pop(c)
    begin_round(c)


cdef inline int next_player(Context* c, int player) noexcept nogil:
    return player + 1 if player + 1 < c.mission.players else 0


cdef void play_phase(Context* c) noexcept nogil:
    cdef Position* position = c.position
    while not survivors_of(c, position.player) & ~position.activated:
        position.player = next_player(c, position.player)
        if position.player == position.first_player:
            position.phase = Phase.ZOMBIES
            position.activated = 0
            tell(c.sink, Event.ZOMBIES_PHASE_BEGAN)
            top(c).job = Job.END_PHASE
            push(c, Job.SPAWNING)
            schedule_activation(c)
            return
    ask(c, Prompt.ASK_ACTIVATE, position.player)


cdef void start_forecast(Context* c) noexcept nogil:
    memset(c.position.tasks, 0, sizeof(c.position.tasks))
    forget_step(c)
    c.position.depth = 0
    c.position.head.prompt = Prompt.NO_PROMPT
    c.position.phase = Phase.ZOMBIES
    push(c, Job.END_FORECAST)
    schedule_activation(c)


cdef void schedule_activation(Context* c) noexcept nogil:
    if c.mission.most_actions > 1:
        activate_zombies(c, LATER_STEPS, c.mission.most_actions - 1)
    activate_zombies(c, EVERY_TYPE, 1)


cdef void activate(Context* c, int who) noexcept nogil:
    cdef Turn* turn = &c.position.turn
    c.position.activated |= bit(who)
    turn.actor = who
    memcpy(turn.left, c.team[who].copies, COUNTED_SKILLS)
    turn.left[ORDINARY] = actions_in_turn(&c.team[who])
    turn.used = USED_BREAK_IN if c.mission.skills & ~c.team[who].skills & bit(Skill.BREAK_IN) else 0
    c.team[who].gifted = 0
    tell(c.sink, Event.TURN_BEGAN, who)
    tell_actions(c)
    end_loudness(c, who)
    push(c, Job.TAKING_TURN)


cdef inline bint may_escape(Context* c, int who) noexcept nogil:
    cdef int zone = c.team[who].zone
    return (
        c.mission.escape_goal >= 0 and on_board(c, who) and c.mission.zones[zone].is_exit and not has_zombies(c, zone)
        and goals_hold(c, c.mission.escape_goal)
    )


cdef void end_turn(Context* c) noexcept nogil:
    cdef int who = c.position.turn.actor
    memset(&c.position.turn, 0, sizeof(Turn))
    clear(zone_set(c, CLEARED_ZONES), c.words)
    tell(c.sink, Event.TURN_ENDED, who)
    pop(c)
    if may_escape(c, who):
        push_for(c, Job.ESCAPING, who)


cdef void escape(Context* c) noexcept nogil:
    cdef int who = top(c).who
    pop(c)
    tell(c.sink, Event.SURVIVOR_ESCAPED, who, c.team[who].zone)
    leave_board(c, who, Status.ESCAPED)


cdef void end_round(Context* c) noexcept nogil:
    cdef Position* position = c.position
    cdef Cursor noisy = each(zone_set(c, NOISY_ZONES), c.words)
    cdef Word left = position.on_board
    pop(c)
    if c.mission.converting:
        convert_zombies(c)
    position.phase = Phase.END
    position.toughened = 0
    tell(c.sink, Event.ROUND_ENDED, position.head.round)
    while advance(&noisy):
        noise_tokens(c)[noisy.at] = 0
    clear(zone_set(c, NOISY_ZONES), c.words)
    while left:
        reload_guns(c, pop_lowest(&left), True)

    if c.mission.checks_end_every_step:
        check_end(c)
    if position.head.ending:
        return
    if position.head.round == c.mission.switches.max_rounds:
        end_game(c, Ending.MAX_ROUNDS)
        return
    position.first_player = next_player(c, position.first_player)
    while not survivors_of(c, position.first_player):
        position.first_player = next_player(c, position.first_player)
    position.head.round = min(position.head.round + 1, <unsigned>MAX_ROUND)
    begin_round(c)


cdef void level_up(Context* c, Task* task) noexcept nogil:
    cdef Survivor* survivor = &c.team[task.who]
    if survivor.level >= level_at(c, survivor.xp):
        pop(c)
    elif survivor.level == Level.BLUE:
        learn(c, c.mission.members[task.who].yellow)
    elif c.mission.members[task.who].choice_counts[survivor.level - 1]:
        ask(c, Prompt.ASK_SKILL, survivor.player)
    else:
        survivor.level += 1
        tell(c.sink, Event.LEVEL_REACHED, task.who, survivor.level, -1)


cdef void learn(Context* c, int skill) noexcept nogil:
    cdef Survivor* survivor = &c.team[top(c).who]
    cdef const SkillSet* gained = &c.mission.skill_sets[skill]
    cdef uint8_t* left = c.position.turn.left
    cdef Word new_skills = gained.skills & ~survivor.skills
    cdef int i
    if survivor.level > Level.BLUE:
        survivor.learned[survivor.level - 1] = skill + 1
    survivor.level += 1
    update_skills(c, top(c).who)
    tell(c.sink, Event.LEVEL_REACHED, top(c).who, survivor.level, skill)
    if gained.skills & (bit(COUNTED_SKILLS) - 1 | bit(Skill.BREAK_IN)) and c.position.phase == Phase.PLAYERS:
        for i in range(COUNTED_SKILLS):
            left[i] = min(left[i] + gained.copies[i], 255)
        if new_skills & bit(Skill.BREAK_IN):
            c.position.turn.used &= ~USED_BREAK_IN
        tell_actions(c)
