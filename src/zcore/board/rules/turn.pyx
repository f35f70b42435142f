"""The order of play: rounds, turns and levels."""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from zcore.board.model.codes cimport USED_BREAK_IN, ConditionKind, Event, Status
from zcore.board.model.content cimport SkillSet
from zcore.board.model.fields cimport Position, Turn, Ultrared
from zcore.board.model.jobs cimport Phase, Stage
from zcore.board.model.parts cimport cleared_zones, noise_tokens, noisy_zones, starter_owners, ultrared, uses
from zcore.board.model.position cimport (
    ORDINARY, end_loudness, followers_of, gain_xp, has_skill, is_in, is_in_turn, level_at, pop, push, riders_of,
    survivors_in, survivors_of, tell_actions, top,
)
from zcore.board.model.scopes cimport forget_effects, passes, scope_at
from zcore.board.model.script cimport Condition
from zcore.board.model.skills cimport COUNTED_SKILLS
from zcore.board.rules.scenario.goals cimport check_end, end_game, goals_hold, holding_enough
from zcore.board.rules.scenario.happenings cimport make_due, reaches_moment, set_off
from zcore.board.rules.survivors.inventory cimport carries, reload_guns, reserve_slots, update_skills
from zcore.board.rules.survivors.ultrared cimport ultrared_choices
from zcore.board.rules.survivors.wounds cimport heal, leave_board
from zcore.board.rules.zombies.counts cimport forget_step, has_zombies
from zcore.board.rules.zombies.spawn cimport activate_all, convert_zombies
from zcore.codes cimport MAX_ROUND, Ending
from zcore.sink cimport tell
from zcore.util.bits cimport Cursor, Word, advance, bit, clear, each, lowest, pop_lowest
from zcore.util.wide cimport Wide, all_below, contains, merged, only, overlap, without


cdef inline bint is_round(const Condition* when, int round) noexcept nogil:
    if round < when.count:
        return False
    return (round - when.count) % when.every == 0 if when.every else round == when.count


cdef void begin_round(Context* c) noexcept nogil:
    cdef Word waiting = c.mission.waiting_for[<int>ConditionKind.IF_ROUND]
    cdef const Condition* when
    cdef int i
    c.position.phase = Phase.PLAYERS
    c.position.player = c.position.first_player
    push(c, Job.PLAYERS_PHASE)
    tell(c.sink, Event.ROUND_BEGAN, c.position.head.round, c.position.first_player)
    c.needs_end_check |= c.mission.has_expressions
    for i in range(c.mission.own_action_count):
        uses(c)[i].round = 0
    while waiting:
        i = pop_lowest(&waiting)
        when = &c.mission.triggers[i].when
        if is_round(when, c.position.head.round) and passes(c, when.condition, scope_at(-1, -1)):
            make_due(c, i, scope_at(-1, -1), 1)


cdef void choose_first_player(Context* c) noexcept nogil:
    """The one whom the players chose, or the one who was dealt the card, or else the first who has brought one."""
    cdef int i, who
    if c.mission.first >= 0:
        c.position.first_player = c.mission.first
        return
    for i in range(c.mission.starter_count * c.mission.switches.deals_all):
        if c.mission.starters[i] == c.mission.first_card and starter_owners(c)[i]:
            c.position.first_player = c.team[starter_owners(c)[i] - 1].player
            return
    for who in range(c.mission.team_size if c.mission.first_card >= 0 else 0):
        if carries(&c.team[who], c.mission.first_card):
            c.position.first_player = c.team[who].player
            return


cdef void promote(Context* c, Task* task) noexcept nogil:
    """The last of the setup: survivors who start with experience make the choices that they are owed."""
    while task.who < c.mission.team_size:
        task.who += 1
        if level_is_due(c, &c.team[task.who - 1]):
            push_for(c, Job.LEVELING_UP, task.who - 1)
            return
    pop(c)
    choose_first_player(c)
    set_off(c, ConditionKind.IF_SETUP, -1, -1)
    begin_round(c)


cdef inline int next_player(Context* c, int player) noexcept nogil:
    return player + 1 if player + 1 < c.mission.players else 0


cdef void begin_zombies_phase(Context* c) noexcept nogil:
    if reaches_moment(c, top(c), Stage.ALL_PLAYED, ConditionKind.IF_PLAYERS_PHASE_ENDED):
        return
    c.position.phase = Phase.ZOMBIES
    c.position.activated = 0
    tell(c.sink, Event.ZOMBIES_PHASE_BEGAN)
    top(c).job = Job.END_PHASE
    top(c).stage = Stage.SPAWNED
    push(c, Job.SPAWNING)
    activate_all(c, False)


cdef void play_phase(Context* c) noexcept nogil:
    cdef Position* position = c.position
    if top(c).stage == Stage.ALL_PLAYED:
        begin_zombies_phase(c)
        return
    if c.mission.switches.tracks_zombies:
        ask(c, Prompt.ASK_TABLE, position.player)
        return
    while not survivors_of(c, position.player) & ~position.activated:
        position.player = next_player(c, position.player)
        if position.player == position.first_player:
            begin_zombies_phase(c)
            return
    ask(c, Prompt.ASK_ACTIVATE, position.player)


cdef void start_forecast(Context* c) noexcept nogil:
    memset(c.position.tasks, 0, sizeof(c.position.tasks))
    forget_step(c)
    forget_effects(c)
    c.position.depth = 0
    c.position.head.prompt = Prompt.NO_PROMPT
    c.position.phase = Phase.ZOMBIES
    push(c, Job.END_FORECAST)
    activate_all(c, False)


cdef void activate(Context* c, int who) noexcept nogil:
    cdef Turn* turn = &c.position.turn
    c.position.activated |= bit(who)
    turn.actor = who
    memcpy(turn.left, c.team[who].copies, COUNTED_SKILLS)
    turn.left[ORDINARY] = actions_in_turn(&c.team[who])
    turn.used = USED_BREAK_IN if contains(without(c.mission.skills, c.team[who].skills), Skill.BREAK_IN) else 0
    c.team[who].gifted = 0
    tell(c.sink, Event.TURN_BEGAN, who)
    tell_actions(c)
    end_loudness(c, who)
    push(c, Job.TAKING_TURN)
    set_off(c, ConditionKind.IF_TURN_BEGAN, who, c.team[who].zone)


cdef inline Word leaving_with(Context* c, int who) noexcept nogil:
    if c.mission.escape_goal >= 0 and c.mission.goals[c.mission.escape_goal].in_cars and c.team[who].car:
        return riders_of(c, c.team[who].car - 1)
    return bit(who) | followers_of(c, who)


cdef inline bint may_escape(Context* c, int who) noexcept nogil:
    cdef int zone = c.team[who].zone
    cdef const Condition* goal
    if c.mission.escape_goal < 0 or not (c.mission.zones[zone].is_exit and on_board(c, who)) or has_zombies(c, zone):
        return False
    goal = &c.mission.goals[c.mission.escape_goal]
    if goal.in_cars and not c.team[who].driving:
        return False
    if holding_enough(c, goal, leaving_with(c, who)) != leaving_with(c, who):
        return False
    return passes(c, c.mission.exit_conditions[zone], scope_at(who, -1)) and goals_hold(c, c.mission.escape_goal)


cdef void end_turn(Context* c, bint passed) noexcept nogil:
    cdef int who = c.position.turn.actor
    cdef int i
    memset(&c.position.turn, 0, sizeof(Turn))
    for i in range(c.mission.own_action_count):
        uses(c)[i].turn = 0
    clear(cleared_zones(c), c.words)
    tell(c.sink, Event.TURN_ENDED, who, passed)
    pop(c)
    if on_board(c, who):
        set_off(c, ConditionKind.IF_TURN_ENDED, who, c.team[who].zone)
    if may_escape(c, who):
        push_for(c, Job.ESCAPING, who)


cdef void escape(Context* c, int who) noexcept nogil:
    cdef Word leaving = leaving_with(c, who)
    cdef int zone = c.team[who].zone
    cdef int car = c.team[who].car - 1
    if car >= 0 and c.mission.escape_goal >= 0 and c.mission.goals[c.mission.escape_goal].in_cars:
        c.position.escaped_cars |= bit(car)
        tell(c.sink, Event.CAR_ESCAPED, car, zone)
    while leaving:
        who = pop_lowest(&leaving)
        tell(c.sink, Event.SURVIVOR_ESCAPED, who, zone)
        leave_board(c, who, Status.ESCAPED)


cdef bint heal_at_end(Context* c, Task* task) noexcept nogil:
    """Medics, and Regeneration. True if a Medic must first go up a level."""
    cdef Survivor* healer
    cdef Word patients
    cdef int who
    while task.who < c.mission.team_size:
        who, healer = task.who, &c.team[task.who]
        task.who += 1
        if not on_board(c, who):
            continue
        patients = survivors_in(c, healer.zone) if has_skill(healer, Skill.MEDIC) else 0
        while patients and c.mission.switches.medic_at_end:
            if c.team[lowest(patients)].wounds:
                heal(c, lowest(patients))
                gain_xp(c, who, 1)
            pop_lowest(&patients)
        while healer.wounds and has_skill(healer, Skill.REGENERATION):
            heal(c, who)
        if level_is_due(c, healer):
            push_for(c, Job.LEVELING_UP, who)
            return True
    return False


cdef void tidy_up(Context* c) noexcept nogil:
    cdef Position* position = c.position
    cdef Cursor noisy = each(noisy_zones(c), c.words)
    cdef Word left = position.on_board
    if c.mission.converting:
        convert_zombies(c)
    position.phase = Phase.END
    position.toughened = 0
    tell(c.sink, Event.ROUND_ENDED, position.head.round)
    while advance(&noisy):
        noise_tokens(c)[noisy.at] = 0
    clear(noisy_zones(c), c.words)
    while left:
        reload_guns(c, pop_lowest(&left), True)


cdef void end_round(Context* c, Task* task) noexcept nogil:
    cdef Position* position = c.position
    if reaches_moment(c, task, Stage.TIDYING, ConditionKind.IF_ZOMBIES_PHASE_ENDED):
        return
    if c.mission.heals_at_end and task.stage < Stage.TIDIED and heal_at_end(c, task):
        return
    if task.stage < Stage.TIDIED:
        tidy_up(c)
    if reaches_moment(c, task, Stage.TIDIED, ConditionKind.IF_END_PHASE):
        return
    pop(c)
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
    cdef uint8_t choices[256]
    if is_ultrared_due(c, task.who):
        if ultrared_choices(c, task.who, choices):
            ask(c, Prompt.ASK_SKILL, survivor.player)
        else:
            ultrared(c)[task.who].steps += 1
    elif survivor.level >= level_at(c, survivor.xp):
        pop(c)
    elif survivor.level == Level.BLUE:
        learn(c, c.mission.members[task.who].yellow)
    elif c.mission.members[task.who].choice_counts[survivor.level - 1]:
        ask(c, Prompt.ASK_SKILL, survivor.player)
    else:
        survivor.level += 1
        tell(c.sink, Event.LEVEL_REACHED, task.who, survivor.level, -1, reserve_slots(survivor))


cdef void learn(Context* c, int skill) noexcept nogil:
    cdef Survivor* survivor = &c.team[top(c).who]
    cdef const SkillSet* gained = &c.mission.skill_sets[skill]
    cdef uint8_t* left = c.position.turn.left
    cdef Wide new_skills = without(gained.skills, survivor.skills)
    cdef int i
    cdef Ultrared* beyond
    if survivor.level == Level.RED:
        beyond = ultrared(c) + top(c).who
        beyond.skills[beyond.count], beyond.count, beyond.steps = skill + 1, beyond.count + 1, beyond.steps + 1
    elif survivor.level > Level.BLUE:
        survivor.learned[survivor.level - 1] = skill + 1
    survivor.level += survivor.level < Level.RED
    update_skills(c, top(c).who)
    tell(c.sink, Event.LEVEL_REACHED, top(c).who, survivor.level, skill, reserve_slots(survivor))
    if not is_in_turn(c, top(c).who) or is_in(c.position.turn.spent_levels, survivor.level):
        return
    if overlap(gained.skills, merged(all_below(COUNTED_SKILLS), only(Skill.BREAK_IN))):
        for i in range(COUNTED_SKILLS):
            left[i] = min(left[i] + gained.copies[i], 255)
        if contains(new_skills, Skill.BREAK_IN):
            c.position.turn.used &= ~USED_BREAK_IN
        tell_actions(c)


cdef void take_actions_back(Context* c, const SkillSet* lost, int level) noexcept nogil:
    """A level gives its actions once in a turn. Otherwise losing and regaining it could go on for ever."""
    cdef Turn* turn = &c.position.turn
    cdef bint spent = False
    cdef int i
    if is_in(turn.spent_levels, level):
        return
    for i in range(COUNTED_SKILLS):
        spent |= turn.left[i] < lost.copies[i]
        turn.left[i] -= min(turn.left[i], lost.copies[i])
    if contains(without(lost.skills, actor(c).skills), Skill.BREAK_IN):
        spent |= turn.used & USED_BREAK_IN != 0
        turn.used |= USED_BREAK_IN
    turn.spent_levels |= spent << level
    tell_actions(c)


cdef void lose_levels(Context* c, int who) noexcept nogil:
    cdef Survivor* survivor = &c.team[who]
    cdef int skill
    while survivor.level > level_at(c, survivor.xp):
        survivor.level -= 1
        skill = c.mission.members[who].yellow
        if survivor.level > Level.BLUE:
            skill = survivor.learned[survivor.level - 1] - 1
            survivor.learned[survivor.level - 1] = 0
        update_skills(c, who)
        tell(c.sink, Event.LEVEL_LOST, who, survivor.level, skill, reserve_slots(survivor))
        if skill >= 0 and is_in_turn(c, who):
            take_actions_back(c, &c.mission.skill_sets[skill], survivor.level + 1)
