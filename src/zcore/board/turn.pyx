"""The order of play: rounds, turns and levels."""

from libc.string cimport memcpy, memset

from zcore.bits cimport Walk, Word, advance, bit, clear, each, pop_lowest
from zcore.board.codes cimport COUNTED_SKILLS, Ending, Event, Job, Level, Phase, Prompt, Status, Zombie
from zcore.board.goals cimport end_game, goals_hold, judge
from zcore.board.inventory cimport reload_guns
from zcore.board.position cimport (
    ALL_ZOMBIES, CLEARED, NOISY, ORDINARY, Position, Turn, ask, end_loudness, has_zombies, level_at,
    noise_tokens, on_board, pop, push, push_for, survivors_of, tell_actions, top, zone_set,
)
from zcore.board.spawn cimport activate_zombies
from zcore.board.wounds cimport leave_board
from zcore.sink cimport tell

cdef enum:
    ACTIONS_PER_TURN = 3
    LAST_ROUND = 0x7FFFFFFF  # the counter stops there; the game does not


cdef void begin_round(Table* t) noexcept nogil:
    t.position.phase = Phase.PLAYERS
    t.position.player = t.position.first_player
    push(t, Job.PLAYERS_PHASE)
    tell(t.sink, Event.ROUND_BEGAN, t.position.head.round, t.position.first_player)


cdef void promote(Table* t, Task* task) noexcept nogil:
    """The last of the setup: survivors who start with experience make the choices that they are owed."""
    while task.who < t.tables.team_size:
        task.who += 1
        if level_is_due(t, &t.team[task.who - 1]):
            push_for(t, Job.LEVELING_UP, task.who - 1)
            return
    pop(t)
    begin_round(t)


cdef inline int next_player(Table* t, int player) noexcept nogil:
    return player + 1 if player + 1 < t.tables.players else 0


cdef void play_phase(Table* t) noexcept nogil:
    cdef Position* position = t.position
    while not survivors_of(t, position.player) & ~position.activated:
        position.player = next_player(t, position.player)
        if position.player == position.first_player:
            position.phase = Phase.ZOMBIES
            position.activated = 0
            tell(t.sink, Event.ZOMBIES_PHASE_BEGAN)
            top(t).job = Job.END_PHASE
            push(t, Job.SPAWNING)
            schedule_activation(t)
            return
    ask(t, Prompt.ASK_ACTIVATE, position.player)


cdef void schedule_activation(Table* t) noexcept nogil:
    activate_zombies(t, bit(Zombie.RUNNER), 1)
    activate_zombies(t, ALL_ZOMBIES, 1)


cdef void activate(Table* t, int who) noexcept nogil:
    cdef Turn* turn = &t.position.turn
    t.position.activated |= bit(who)
    turn.actor = who
    memcpy(turn.left, t.team[who].copies, COUNTED_SKILLS)
    turn.left[ORDINARY] += ACTIONS_PER_TURN + t.team[who].gifted
    t.team[who].gifted = 0
    tell(t.sink, Event.TURN_BEGAN, who)
    tell_actions(t)
    end_loudness(t, who)
    push(t, Job.TAKING_TURN)


cdef inline bint may_escape(Table* t, int who) noexcept nogil:
    cdef int zone = t.team[who].zone
    return (
        t.tables.escape_goal >= 0 and on_board(t, who) and t.tables.zones[zone].is_exit and not has_zombies(t, zone)
        and goals_hold(t, t.tables.escape_goal)
    )


cdef void end_turn(Table* t) noexcept nogil:
    cdef int who = t.position.turn.actor
    memset(&t.position.turn, 0, sizeof(Turn))
    clear(zone_set(t, CLEARED), t.words)
    tell(t.sink, Event.TURN_ENDED, who)
    pop(t)
    if may_escape(t, who):
        push_for(t, Job.ESCAPING, who)


cdef void escape(Table* t) noexcept nogil:
    cdef int who = top(t).who
    pop(t)
    tell(t.sink, Event.SURVIVOR_ESCAPED, who, t.team[who].zone)
    leave_board(t, who, Status.ESCAPED)


cdef void end_round(Table* t) noexcept nogil:
    cdef Position* position = t.position
    cdef Walk noisy = each(zone_set(t, NOISY), t.words)
    cdef Word left = position.on_board
    pop(t)
    position.phase = Phase.END
    position.toughened = 0
    tell(t.sink, Event.ROUND_ENDED, position.head.round)
    while advance(&noisy):
        noise_tokens(t)[noisy.at] = 0
    clear(zone_set(t, NOISY), t.words)
    while left:
        reload_guns(t, pop_lowest(&left), True)

    if t.tables.watchful:
        judge(t)
    if position.head.ending:
        return
    if position.head.round == t.tables.switches.max_rounds:
        end_game(t, Ending.MAX_ROUNDS)
        return
    position.first_player = next_player(t, position.first_player)
    while not survivors_of(t, position.first_player):
        position.first_player = next_player(t, position.first_player)
    position.head.round += position.head.round < LAST_ROUND
    begin_round(t)


cdef void teach(Survivor* survivor, Skill skill) noexcept nogil:
    survivor.skills |= bit(skill)
    if <int>skill < COUNTED_SKILLS:
        survivor.copies[<int>skill] += 1


cdef void level_up(Table* t, Task* task) noexcept nogil:
    cdef Survivor* survivor = &t.team[task.who]
    if survivor.level >= level_at(t, survivor.xp):
        pop(t)
    elif survivor.level == Level.BLUE:
        learn(t, t.tables.members[task.who].yellow)
    elif t.tables.members[task.who].choices[survivor.level - 1]:
        ask(t, Prompt.ASK_SKILL, survivor.player)
    else:
        survivor.level += 1
        tell(t.sink, Event.LEVEL_REACHED, task.who, survivor.level, -1)


cdef void learn(Table* t, int skill) noexcept nogil:
    cdef Survivor* survivor = &t.team[top(t).who]
    if survivor.level > Level.BLUE:
        survivor.learned[survivor.level - 1] = skill + 1
    survivor.level += 1
    teach(survivor, <Skill>skill)
    tell(t.sink, Event.LEVEL_REACHED, top(t).who, survivor.level, skill)
    if skill < COUNTED_SKILLS and t.position.phase == Phase.PLAYERS:
        t.position.turn.left[skill] += 1
        tell_actions(t)
