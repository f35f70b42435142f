# cython: language_level=3, cdivision=True
"""The position, and the few primitives through which it changes."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from zcore.bits cimport Word, add, bit, has, pop_lowest, remove
from zcore.board.codes cimport COUNTED_SKILLS, Event, Job, Level, Marker, Prompt, Skill, Zombie
from zcore.board.tables cimport Tables
from zcore.protocol cimport Head
from zcore.sink cimport Sink, tell

cdef enum:
    MAX_TASKS = 12
    MAX_RESERVE = 22  # four cards, and a longest search with Matching Set
    MAX_DRAWS = 9  # in one search
    MAX_XP = 65535
    ALL_ZOMBIES = 15  # as a set of types, or of figures
    ORDINARY = 0  # among a turn's actions; the free ones are indexed by their Skill

# 0 is no card. Otherwise 2 * (item + 1), plus 1 for an empty gun, so that cards sort by name, loaded guns first.
ctypedef uint8_t Card

cdef struct Survivor:
    Word skills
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
    uint8_t spare[2]
    uint8_t stored  # cards in the reserve, which overflows until the survivor has rearranged
    Card hands[2]  # descending
    Card reserve[MAX_RESERVE]  # ascending

cdef struct Car:
    uint16_t zone
    uint16_t searched

# What has been used this turn.
cdef enum Once:
    USED_SEARCH = 1
    USED_REROLL = 2
    USED_MEDIC = 4
    USED_LEADER = 8
    USED_DESTINY = 16
    USED_LOUD = 32

# All zero between turns.
cdef struct Turn:
    uint8_t actor
    uint8_t used
    uint8_t left[COUNTED_SKILLS]

cdef struct Roll:
    uint16_t zone
    uint16_t dice  # 0 for no roll
    uint16_t hits  # still to be dealt
    uint16_t figures  # the set that it may hit
    uint8_t accuracy
    uint8_t damage
    uint8_t weapon
    uint8_t by_priority

# One piece of pending work.
#
#   job              who         zone    count            stage           detail
#   DEALING          survivor
#   EQUIPPING        survivor
#   PROMOTING        survivor
#   LEVELING_UP      survivor
#   ESCAPING         survivor
#   REARRANGING      survivor
#   TRADING          partner
#   SEARCHING                            draws left       Searched        the card that Destiny weighs
#   ATTACKING                            current roll     Attacking       re-rolls left
#   WOUNDING         survivor            wounds left      losing a card
#   DRIVING                      ahead   zones entered    Driving
#   RUNNING_OVER                         rolls made
#   REVEALING                            place
#   REWARDING                            token            effects done
#   STEPPING                     next    steps left       Stepping        types, and WITHOUT_SHORTAGE
#   BITING                       zone    bites left
#   RUNNING_SHORT                                                         types
#   SPAWNING                                              begun
#   DRAWING_ZOMBIES              zone
cdef struct Task:
    uint8_t job
    uint8_t who
    uint8_t stage
    uint8_t detail
    uint16_t zone
    uint16_t count

cdef enum Searched:
    A_ZONE
    A_POLICE_CAR
    A_PIMPMOBILE

cdef enum Attacking:
    AIMING
    ROLLING
    DEALING_HITS

cdef enum Driving:
    PULLING_OUT
    ROLLING_ON
    CHOOSING_ROAD

cdef enum Stepping:
    WAKING
    FEEDING
    MARCHING

cdef enum:
    WITHOUT_SHORTAGE = 16

# The fixed part. The survivors follow it, then the parts of Tables.at.
cdef struct Position:
    Head head
    Turn turn
    uint8_t depth
    uint8_t phase
    uint8_t player  # whose survivors are playing
    uint8_t first_player
    uint8_t supply[4]
    uint16_t on_board  # this and the next two are sets of survivors
    uint16_t activated
    uint16_t toughened  # have used Tough in this zombies' phase
    uint16_t loud_zone
    uint8_t loud_by  # 0, or the survivor + 1
    uint8_t abomination_hits
    uint8_t zombie_deck_size
    uint8_t loss  # which of the mission's conditions lost the game
    uint16_t deck_size  # without the cards on top
    uint16_t top_left  # a set of Tables.top_cards
    Task tasks[MAX_TASKS]  # a stack; all zero above `depth`
    Roll rolls[2]
    Word given  # the items that have gone each way in this trade
    Word taken
    Word pimp_weapons  # items still to be found in pimpmobiles
    uint32_t places_left  # a set of objectives' places
    uint32_t tokens_taken  # a set of objective tokens
    uint32_t spawns_due  # still to draw for in this phase
    uint32_t neutralized
    uint16_t kills[4]  # kept only where a goal asks, so that transpositions meet
    uint16_t zombies_gone  # through the zombie exits
    uint16_t starters_left  # a set of Tables.starters
    uint32_t spare

cdef enum ZoneSet:
    INFESTED  # has zombies
    NOISY  # has noise tokens
    FED  # held a survivor when this step of the zombies began
    CLEARED  # the actor, who has Hold Your Nose, killed the last zombie there this turn
    UNEXPLORED  # rooms that will draw a zombie card when their building opens
    FILLING  # rooms that are about to
    ZONE_SETS

# A position as it lies on the table: what every rule takes as its first argument.
cdef struct Table:
    const Tables* tables
    Position* position
    Sink* sink
    Survivor* team
    uint8_t* hordes  # four counts for each zone
    Word* infested
    Word* open_doors
    int words
    bint news  # something may have happened that ends the game
    bint lost_goal_card  # so a goal may have become impossible


cdef inline void lay_out(Table* t, const void* tables, const Head* position, Sink* sink) noexcept nogil:
    t.tables = <const Tables*>tables
    t.position = <Position*>position
    t.sink = sink
    t.team = <Survivor*>(t.position + 1)
    t.hordes = part(t, t.tables.at.hordes)
    t.infested = <Word*>part(t, t.tables.at.zone_sets)
    t.open_doors = <Word*>part(t, t.tables.at.doors)
    t.words = t.tables.words
    t.news = t.tables.watchful
    t.lost_goal_card = False


cdef inline uint8_t* part(Table* t, int offset) noexcept nogil:
    return <uint8_t*>t.position + offset


cdef inline Word* zone_set(Table* t, ZoneSet which) noexcept nogil:
    return t.infested + <int>which * t.words


cdef inline uint8_t* noise_tokens(Table* t) noexcept nogil:
    return part(t, t.tables.at.noise)


cdef inline uint8_t* deck(Table* t) noexcept nogil:
    return part(t, t.tables.at.deck)


cdef inline uint8_t* discards(Table* t) noexcept nogil:
    return part(t, t.tables.at.discards)


cdef inline uint8_t* zombie_deck(Table* t) noexcept nogil:
    return part(t, t.tables.at.zombie_deck)


cdef inline Car* cars(Table* t) noexcept nogil:
    return <Car*>part(t, t.tables.at.cars)


cdef inline uint8_t* cargo(Table* t, int car, int item) noexcept nogil:
    return part(t, t.tables.at.cargo) + car * t.tables.cargo_row + t.tables.cargo_slots[item]


# Pending work.

cdef inline Task* top(Table* t) noexcept nogil:
    return &t.position.tasks[t.position.depth - 1]


cdef inline Task* push(Table* t, Job job) noexcept nogil:
    # Play never fills the stack. The guard is for a forged position.
    if t.position.depth == MAX_TASKS:
        pop(t)
    t.position.depth += 1
    top(t).job = job
    return top(t)


cdef inline void push_for(Table* t, Job job, int who) noexcept nogil:
    push(t, job).who = who


cdef inline void pop(Table* t) noexcept nogil:
    memset(top(t), 0, sizeof(Task))
    t.position.depth -= 1


cdef inline void ask(Table* t, Prompt prompt, int player) noexcept nogil:
    t.position.head.prompt = prompt
    t.position.head.to_act = player


# Survivors.

cdef inline Survivor* actor(Table* t) noexcept nogil:
    return &t.team[t.position.turn.actor]


cdef inline bint knows(const Survivor* survivor, Skill skill) noexcept nogil:
    return (survivor.skills >> <int>skill) & 1


cdef inline bint on_board(Table* t, int who) noexcept nogil:
    return (t.position.on_board >> who) & 1


cdef inline Word survivors_in(Table* t, int zone) noexcept nogil:
    cdef Word found = 0
    cdef int who
    for who in range(t.tables.team_size):
        found |= <Word>(t.team[who].zone == zone) << who
    return found & t.position.on_board


cdef inline Word riders_of(Table* t, int car) noexcept nogil:
    cdef Word found = 0
    cdef int who
    for who in range(t.tables.team_size):
        found |= <Word>(t.team[who].car == car + 1) << who
    return found


cdef inline Word survivors_of(Table* t, int player) noexcept nogil:
    cdef Word found = 0
    cdef int who
    if t.tables.players == 1:
        return t.position.on_board
    for who in range(t.tables.team_size):
        found |= <Word>(t.team[who].player == player) << who
    return found & t.position.on_board


cdef inline int level_at(Table* t, int xp) noexcept nogil:
    cdef const int* thresholds = t.tables.switches.danger_xp
    return (xp >= thresholds[0]) + (xp >= thresholds[1]) + (xp >= thresholds[2])


cdef inline Level danger(Table* t) noexcept nogil:
    cdef Word left = t.position.on_board
    cdef int xp = 0
    while left:
        xp = max(xp, t.team[pop_lowest(&left)].xp)
    return <Level>level_at(t, xp)


cdef inline void gain_xp(Table* t, int gain) noexcept nogil:
    if gain:
        actor(t).xp = min(actor(t).xp + gain, <int>MAX_XP)
        tell(t.sink, Event.XP_GAINED, t.position.turn.actor, gain, actor(t).xp)


cdef inline void note_lost_cards(Table* t, Word items) noexcept nogil:
    """Call this for items that may just have gone out of the survivors' reach."""
    if items & t.tables.traits.goal_cards:
        t.news = t.lost_goal_card = True


cdef inline void tell_actions(Table* t) noexcept nogil:
    cdef const uint8_t* left = t.position.turn.left
    tell(t.sink, Event.ACTIONS_COUNTED, t.position.turn.actor, left[0], left[1], left[2], left[3], left[4], left[5])


cdef inline void end_loudness(Table* t, int who) noexcept nogil:
    if t.position.loud_by == who + 1:
        t.position.loud_by = 0
        t.position.loud_zone = 0
        tell(t.sink, Event.LOUDNESS_CHANGED, who, -1)


cdef inline void make_noise(Table* t, int zone) noexcept nogil:
    cdef uint8_t* tokens = &noise_tokens(t)[zone]
    tokens[0] += tokens[0] < 255
    add(zone_set(t, NOISY), zone)
    tell(t.sink, Event.NOISE_MADE, zone, tokens[0])


# Zombies.

cdef inline uint8_t* horde_in(Table* t, int zone) noexcept nogil:
    return t.hordes + 4 * zone


cdef inline bint has_zombies(Table* t, int zone) noexcept nogil:
    return has(t.infested, zone)


cdef inline int count_zombies(Table* t, int zone) noexcept nogil:
    cdef const uint8_t* horde = horde_in(t, zone)
    return horde[0] + horde[1] + horde[2] + horde[3]


cdef inline Word types_in(Table* t, int zone) noexcept nogil:
    cdef const uint8_t* horde = horde_in(t, zone)
    return (horde[0] > 0) | (horde[1] > 0) << 1 | (horde[2] > 0) << 2 | (horde[3] > 0) << 3


cdef inline Word figures_in(Table* t, int zone) noexcept nogil:
    return types_in(t, zone) | survivors_in(t, zone) << <int>Marker.FIRST_SURVIVOR


cdef inline void put_zombies(Table* t, int zone, int kind, int count) noexcept nogil:
    horde_in(t, zone)[kind] += count
    t.infested[zone >> 6] |= <Word>(count > 0) << (zone & 63)


cdef inline void lift_zombies(Table* t, int zone, int kind, int count) noexcept nogil:
    horde_in(t, zone)[kind] -= count
    if count_zombies(t, zone) == 0:
        remove(t.infested, zone)


cdef inline void return_to_supply(Table* t, int kind, int count) noexcept nogil:
    t.position.supply[kind] += count
    if kind == Zombie.ABOMINATION:
        t.position.abomination_hits = 0


cdef inline bint is_in(Word members, int index) noexcept nogil:
    return (members & bit(index)) != 0


cdef inline int subject_of(Table* t) noexcept nogil:
    """The survivor whom the prompt concerns, or -1."""
    cdef int job = top(t).job if t.position.head.prompt else Job.NO_JOB
    if job in (Job.DEALING, Job.LEVELING_UP, Job.ESCAPING, Job.REARRANGING, Job.WOUNDING):
        return top(t).who
    if job in (Job.TAKING_TURN, Job.TRADING, Job.SEARCHING, Job.ATTACKING, Job.DRIVING, Job.REVEALING):
        return t.position.turn.actor
    return -1
