# cython: language_level=3, cdivision=True
"""The position, and the few primitives through which it changes."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from zcore.bits cimport Word, add, bit, pop_lowest
from zcore.board.codes cimport (
    FIRST_SURVIVOR, MAX_NOISE, MAX_TASKS, MAX_XP, NOISY_ZONES, USED_BREAK_IN, Event, Level, Prompt, ZoneSet,
)
from zcore.board.jobs cimport Job
from zcore.board.mission cimport CompiledMission, level_of
from zcore.board.skills cimport COUNTED_SKILLS, Skill
from zcore.protocol cimport Head, require
from zcore.sink cimport Sink, tell

cdef enum:
    MAX_RESERVE = 22  # four cards, and a longest search with Matching Set
    MAX_WOUNDS_DUE = 255
    MAX_DRAWS = 9  # in one search
    ALL_ZOMBIES = (1 << FIRST_SURVIVOR) - 1  # as a set of types, or of figures
    ORDINARY = 0  # among a turn's actions; the free ones are indexed by their Skill

# 0 is no card. Otherwise 2 * (item + 1), plus 1 for an empty gun, so that cards sort by name, loaded guns first.
ctypedef uint8_t Card

cdef struct Survivor:
    Word skills  # this and `copies` follow from the level, what is learned and what is carried
    Word carried  # the set of items among the cards
    uint16_t zone  # 0 unless alive
    uint16_t xp
    uint8_t status
    uint8_t player
    uint8_t wounds
    uint8_t level  # lags behind xp until the action is over
    uint8_t car  # 0 on foot, else the car + 1
    uint8_t driving
    uint8_t gifted  # actions from a Born Leader, for the next turn
    uint8_t learned[2]  # at orange and red: 0, or the skill + 1
    uint8_t copies[COUNTED_SKILLS]
    uint8_t spare_weapon  # whether the reserve holds one
    uint8_t wounds_due  # from effects, which leave these two for `follow_up`
    uint8_t chores  # the MUST_ flags
    uint8_t stored  # cards in the reserve, which overflows until the survivor has rearranged
    Card hands[2]  # descending
    Card reserve[MAX_RESERVE]  # ascending

cdef struct Car:
    uint16_t zone
    uint8_t searched
    uint8_t noise

# All zero between turns.
cdef struct Turn:
    uint8_t actor
    uint8_t used  # the USED_ flags of what works once a turn
    uint8_t left[COUNTED_SKILLS]
    uint8_t spent_levels  # a set of those that were lost after their actions had been used, and give none again

cdef struct Roll:
    uint16_t zone
    uint16_t dice  # 0 for no roll
    uint16_t hits  # still to be dealt
    uint16_t ones  # dice that show 1 and have left nothing behind yet; 0 if that cannot matter
    uint8_t accuracy
    uint8_t damage
    uint8_t weapon
    uint8_t use  # a WeaponUse
    uint8_t by_priority
    uint8_t target  # ANY_FIGURE, ONLY_FRIENDS, or the one figure that a car rolls for + 1
    uint8_t misses  # dice that will hit friends once the hits are dealt
    uint8_t reaps  # the next kill takes a second zombie

# An Abomination that has survived hits. A position lists them, the most hurt first, and then zeros.
cdef struct Hurt:
    uint16_t zone
    uint8_t hits
    uint8_t moved  # only while the zombies move

# One piece of pending work. jobs.pxd says what each job keeps in these fields.
cdef struct Task:
    uint8_t job
    uint8_t who
    uint8_t stage
    uint8_t detail
    uint16_t zone
    uint16_t count

# The fixed part. The survivors follow it, then the parts of CompiledMission.at.
cdef struct Position:
    Head head
    Turn turn
    uint8_t depth
    uint8_t phase
    uint8_t player  # whose survivors are playing
    uint8_t first_player
    uint16_t on_board  # this and the next two are sets of survivors
    uint16_t activated
    uint16_t toughened  # have used Tough in this zombies' phase
    uint16_t loud_zone
    uint8_t loud_by  # 0, or the survivor + 1
    uint8_t abomination_hits  # on the one that is most hurt
    uint8_t zombie_deck_size
    uint8_t loss  # which of the mission's conditions lost the game
    uint16_t deck_size  # without the cards on top
    uint16_t top_left  # a set of CompiledMission.top_cards
    uint32_t short_of  # the types that have run short, and have yet to act for it
    Task tasks[MAX_TASKS]  # a stack; all zero above `depth`
    Roll rolls[2]
    Word given  # the items that have gone each way in this trade
    Word taken
    Word pimp_weapons  # items still to be found in pimpmobiles
    uint32_t places_left  # a set of objectives' places
    uint32_t tokens_taken  # a set of objective tokens
    uint32_t spawns_due  # still to draw for in this phase
    uint32_t neutralized
    uint16_t zombies_gone  # through the zombie exits
    uint16_t starters_left  # a set of CompiledMission.starters
    uint8_t noise_change_count
    uint8_t noisy_cars  # this and the next are sets of cars
    uint8_t escaped_cars

# The first argument of every rule: a mission, a position of it, where events go, and pointers into the position.
cdef struct Context:
    const CompiledMission* mission
    Position* position
    Sink* sink
    Survivor* team
    uint8_t* hordes  # a row of counts for each zone
    int width
    Word* zombie_zones
    Word* open_doors
    int words
    bint needs_end_check  # something has happened that may end the game
    bint lost_goal_card  # so a goal may have become impossible


cdef inline void init_context(Context* c, const void* mission, const Head* position, Sink* sink) noexcept nogil:
    c.mission = <const CompiledMission*>mission
    c.position = <Position*>position
    c.sink = sink
    c.team = <Survivor*>(c.position + 1)
    c.hordes = part(c, c.mission.at.hordes)
    c.zombie_zones = <Word*>part(c, c.mission.at.zone_sets)
    c.open_doors = <Word*>part(c, c.mission.at.doors)
    c.words = c.mission.words
    c.width = c.mission.width
    c.needs_end_check = c.mission.checks_end_every_step
    c.lost_goal_card = False


cdef inline uint8_t* part(Context* c, int offset) noexcept nogil:
    return <uint8_t*>c.position + offset


cdef inline Word* zone_set(Context* c, ZoneSet which) noexcept nogil:
    return c.zombie_zones + <int>which * c.words


cdef inline uint8_t* noise_tokens(Context* c) noexcept nogil:
    return part(c, c.mission.at.noise)


cdef inline uint8_t* deck(Context* c) noexcept nogil:
    return part(c, c.mission.at.deck)


cdef inline uint8_t* discards(Context* c) noexcept nogil:
    return part(c, c.mission.at.discards)


cdef inline uint8_t* zombie_deck(Context* c) noexcept nogil:
    return part(c, c.mission.at.zombie_deck)


cdef inline Car* cars(Context* c) noexcept nogil:
    return <Car*>part(c, c.mission.at.cars)


cdef inline bint is_car_in(Context* c, int car, int zone) noexcept nogil:
    return cars(c)[car].zone == zone and not (c.position.escaped_cars >> car) & 1


cdef inline uint8_t* cargo_in(Context* c, int car) noexcept nogil:
    return part(c, c.mission.at.cargo) + car * c.mission.cargo_row


cdef inline uint8_t* cargo(Context* c, int car, int item) noexcept nogil:
    return cargo_in(c, car) + c.mission.cargo_slots[item]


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


cdef inline void ask(Context* c, Prompt prompt, int player) noexcept nogil:
    c.position.head.prompt = prompt
    c.position.head.to_act = player


# Survivors.

cdef inline Survivor* actor(Context* c) noexcept nogil:
    return &c.team[c.position.turn.actor]


cdef inline bint has_skill(const Survivor* survivor, Skill skill) noexcept nogil:
    return (survivor.skills >> <int>skill) & 1


cdef inline bint on_board(Context* c, int who) noexcept nogil:
    return (c.position.on_board >> who) & 1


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


cdef inline Word survivors_of(Context* c, int player) noexcept nogil:
    cdef Word found = 0
    cdef int who
    if c.mission.players == 1:
        return c.position.on_board
    for who in range(c.mission.team_size):
        found |= <Word>(c.team[who].player == player) << who
    return found & c.position.on_board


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


cdef inline void note_lost_cards(Context* c, Word items) noexcept nogil:
    """Call this for items that may just have gone out of the survivors' reach."""
    if items & c.mission.traits.goal_cards:
        c.needs_end_check = c.lost_goal_card = True


cdef inline bint may_break_in_free(Context* c) noexcept nogil:
    """A turn that begins without the skill begins with it marked as used."""
    return (c.mission.skills >> <int>Skill.BREAK_IN) & 1 and not c.position.turn.used & USED_BREAK_IN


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


cdef inline void make_noise(Context* c, int zone) noexcept nogil:
    cdef uint8_t* tokens = &noise_tokens(c)[zone]
    tokens[0] += tokens[0] < MAX_NOISE
    add(zone_set(c, NOISY_ZONES), zone)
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
    return -1
