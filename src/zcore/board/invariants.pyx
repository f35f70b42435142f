"""What holds of every position at a prompt. Saves and pickles must pass this before the rules may touch them."""

from libc.stdint cimport uint8_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcmp, memcpy

from zcore.bits cimport Word, bit, count_bits, has
from zcore.board.answers cimport list_answers
from zcore.board.codes cimport (
    CAR, DRIVER_SEATS, FIRST_SURVIVOR, FOR_A_SHORTAGE, MAX_EFFECTS, MAX_OBJECTIVES, MAX_TASKS, NOISY_ZONES,
    PASSENGER_SEATS, WOUNDS_TO_DIE, ZONE_SETS, Level, Phase, Prompt, Status, Zombie,
)
from zcore.board.engine cimport work
from zcore.board.goals cimport check_end
from zcore.board.inventory cimport (
    card_of, copies_of, count_cards, in_hands, in_reserve, is_card, item_of, reserve_slots,
)
from zcore.board.jobs cimport Job, Stage
from zcore.board.position cimport (
    ALL_ZOMBIES, MAX_DRAWS, MAX_RESERVE, Context, Position, Roll, Survivor, Task, actor, cars, count_zombies, deck,
    discards, horde_in, init_context, is_in, level_at, noise_tokens, on_board, riders_of, top, zombie_deck, zone_set,
)
from zcore.board.skills cimport SKILLS
from zcore.codes cimport GAME_OVER, MAX_ROUND, Ending
from zcore.dice cimport MAX_DICE
from zcore.protocol cimport MAX_LEGAL, ActionId

cdef enum:
    MAX_REROLLS = 7  # Lucky, and every card as ammo
    ROOM_FOR_A_STEP = 5  # itself, a shortage, that one's step, the bites and a wound


cdef inline bint fits(Word members, int count) noexcept nogil:
    return count >= 64 or members >> count == 0


cdef inline bint set_fits(const Word* members, int words, int count) noexcept nogil:
    return fits(members[words - 1], count - 64 * (words - 1))


cdef const char* check_board(Context* c) noexcept nogil:
    cdef int figures[4]
    cdef int zone, kind, i
    for i in range(ZONE_SETS):
        if not set_fits(c.zombie_zones + i * c.words, c.words, c.mission.zone_count):
            return "a zone lies off the board"
    if not set_fits(c.open_doors, c.mission.door_words, c.mission.door_count):
        return "an open door does not exist"
    figures[:] = [0, 0, 0, 0]
    for zone in range(c.mission.zone_count):
        for kind in range(4):
            figures[kind] += horde_in(c, zone)[kind]
        if has(c.zombie_zones, zone) != (count_zombies(c, zone) > 0):
            return "the zones with zombies are wrongly marked"
        if has(zone_set(c, NOISY_ZONES), zone) != (noise_tokens(c)[zone] > 0):
            return "the zones with noise are wrongly marked"
    for kind in range(4):
        if figures[kind] + c.position.supply[kind] != c.mission.box[kind]:
            return "the zombies on the board and in the supply are not those of the box"
    if c.position.abomination_hits >= (c.mission.switches.abomination_hits if figures[<int>Zombie.ABOMINATION] else 1):
        return "the Abomination has too many hits"
    for i in range(c.mission.car_count):
        if cars(c)[i].zone >= c.mission.zone_count:
            return "a car lies off the board"
    if c.position.loud_zone >= c.mission.zone_count or c.position.loud_by > c.mission.team_size:
        return "the loud zone or survivor does not exist"
    return NULL


cdef const char* check_tokens(Context* c) noexcept nogil:
    cdef const Position* position = c.position
    cdef Word every = bit(c.mission.objective_count) - 1
    cdef Word emptied = every & ~<Word>position.places_left
    cdef Word face_down = c.mission.face_down
    cdef int total = 0
    cdef int i
    if not fits(position.places_left | position.tokens_taken, c.mission.objective_count):
        return "an objective does not exist"
    if (emptied ^ position.tokens_taken) & ~face_down or count_bits(emptied) != count_bits(position.tokens_taken):
        return "the objectives taken are not those missing from the board"
    if not fits(position.spawns_due | position.neutralized, c.mission.spawn_count):
        return "a spawn zone does not exist"
    for i in range(c.mission.item_count):
        total += deck(c)[i]
    if deck(c)[c.mission.wounded] or discards(c)[c.mission.wounded]:
        return "a Wounded card lies among the equipment"
    if total != position.deck_size or not fits(position.top_left, c.mission.top_count):
        return "the equipment deck is miscounted"
    if not fits(position.starters_left, c.mission.starter_count):
        return "a card that is still to be dealt does not exist"
    if position.pimp_weapons & ~c.mission.traits.pimpmobile:
        return "a card that is still to be found does not exist"
    total = 0
    for i in range(c.mission.zombie_card_count):
        total += zombie_deck(c)[i]
        if zombie_deck(c)[i] > c.mission.zombie_deck[i]:
            return "the zombie deck has a card too many"
    if total != position.zombie_deck_size:
        return "the zombie deck is miscounted"
    return NULL


cdef const char* check_cards(Context* c, int who, bint settled) noexcept nogil:
    cdef const Survivor* survivor = &c.team[who]
    cdef int i
    for i in range(2):
        if survivor.hands[i] and not is_card(c, survivor.hands[i]):
            return "a survivor holds a card that does not exist"
    for i in range(MAX_RESERVE):
        if not is_card(c, survivor.reserve[i]) if i < survivor.stored else survivor.reserve[i] != 0:
            return "a survivor stores a card that does not exist"
        if 0 < i < survivor.stored and survivor.reserve[i - 1] > survivor.reserve[i]:
            return "a survivor's reserve is out of order"
    if survivor.hands[0] < survivor.hands[1] or survivor.carried != in_hands(survivor) | in_reserve(survivor):
        return "a survivor's cards are out of order"
    if survivor.status == Status.DEAD:
        if count_cards(survivor) or survivor.wounds != WOUNDS_TO_DIE:
            return "a dead survivor has cards"
        return NULL
    if survivor.wounds >= WOUNDS_TO_DIE or copies_of(survivor, c.mission.wounded) != survivor.wounds:
        return "a survivor's wounds and Wounded cards disagree"
    if settled and survivor.stored > reserve_slots(survivor):
        return "a survivor has too many cards"
    return NULL


cdef int cards_to_come(Context* c, const Task* task, int who) noexcept nogil:
    """The most cards that a task can still put into this survivor's reserve."""
    cdef bint is_actor = who == c.position.turn.actor
    if task.job == Job.EQUIPPING and task.who <= who:
        return 1 + c.mission.members[who].starts_with_count
    if task.job == Job.SEARCHING and is_actor:
        return 2 * task.count  # with Matching Set
    if task.job == Job.TRADING and (is_actor or who == task.who) and task.who < c.mission.team_size:
        return count_cards(&c.team[task.who] if is_actor else actor(c))
    return 0


cdef const char* check_survivor(Context* c, int who) noexcept nogil:
    cdef const Survivor* survivor = &c.team[who]
    # The end of the game, or a forecast, can cut short a search or a trade.
    cdef bint busy = c.position.head.ending != 0 or c.position.tasks[0].job == Job.END_FORECAST
    cdef const Task* task
    cdef int to_come = 0
    cdef int i
    if survivor.status > Status.ESCAPED or on_board(c, who) != (survivor.status == Status.ALIVE):
        return "a survivor's status is wrong"
    if survivor.zone >= c.mission.zone_count or survivor.player >= c.mission.players:
        return "a survivor's zone or player does not exist"
    if survivor.level > level_at(c, survivor.xp):
        return "a survivor's level is above their experience"
    for i in range(2):
        if survivor.learned[i] and not (
            survivor.learned[i] <= SKILLS and survivor.level >= Level.ORANGE + i
            and is_in(c.mission.members[who].choices[i], survivor.learned[i] - 1)
        ):
            return "a survivor has learned a skill that was not on offer"
    if survivor.skills & ~c.mission.skills:
        return "a survivor has a skill that does not exist"
    if c.position.phase == Phase.SETUP and c.mission.members[who].dealt_to and not on_board(c, who):
        return "a survivor is off the board before the game begins"
    if survivor.car > c.mission.car_count or survivor.driving > (survivor.car != 0):
        return "a survivor's seat does not exist"
    if survivor.car and (not on_board(c, who) or cars(c)[survivor.car - 1].zone != survivor.zone):
        return "a survivor is not where their car is"
    for i in range(c.position.depth):
        task = &c.position.tasks[i]
        busy |= task.who <= who and task.job == Job.EQUIPPING and c.mission.members[who].dealt_to != 0
        busy |= task.who == who and task.job in (Job.REARRANGING, Job.TRADING)
        busy |= c.position.turn.actor == who and task.job in (Job.SEARCHING, Job.TRADING)
        to_come += cards_to_come(c, task, who)
    if survivor.stored + to_come > MAX_RESERVE:
        return "a survivor has too many cards"
    return check_cards(c, who, not busy)


cdef const char* check_team(Context* c) noexcept nogil:
    cdef const Position* position = c.position
    cdef const char* found
    cdef int who, car, drivers
    if not fits(position.on_board | position.activated | position.toughened, c.mission.team_size):
        return "a survivor does not exist"
    if max(position.player, position.first_player) >= c.mission.players or position.turn.actor >= c.mission.team_size:
        return "it is the turn of somebody who does not exist"
    for who in range(c.mission.team_size):
        found = check_survivor(c, who)
        if found:
            return found
    for car in range(c.mission.car_count):
        drivers = 0
        for who in range(c.mission.team_size):
            drivers += c.team[who].car == car + 1 and c.team[who].driving != 0
        if drivers > DRIVER_SEATS or count_bits(riders_of(c, car)) - drivers > PASSENGER_SEATS:
            return "a car is overfull"
    return NULL


cdef Word may_follow(int job) noexcept nogil:
    """The jobs that can lie directly on this one."""
    cdef Word zombie_steps = bit(Job.STEPPING) | bit(Job.RUNNING_SHORT)
    if job == Job.NO_JOB:
        return bit(Job.PROMOTING) | bit(Job.PLAYERS_PHASE) | bit(Job.END_PHASE) | bit(Job.END_FORECAST)
    if job == Job.PROMOTING:
        return bit(Job.EQUIPPING) | bit(Job.REARRANGING) | bit(Job.LEVELING_UP)
    if job == Job.EQUIPPING:
        return bit(Job.DEALING) | bit(Job.REARRANGING)
    if job == Job.PLAYERS_PHASE:
        return bit(Job.TAKING_TURN) | bit(Job.ESCAPING)
    if job == Job.TAKING_TURN:
        return zombie_steps | (bit(Job.REWARDING + 1) - bit(Job.LEVELING_UP)) & ~bit(Job.ESCAPING) & ~bit(Job.WOUNDING)
    if job == Job.REARRANGING:
        return bit(Job.REARRANGING)
    if job == Job.DRIVING:
        return bit(Job.RUNNING_OVER) | bit(Job.ATTACKING)
    if job == Job.RUNNING_OVER:
        return bit(Job.ATTACKING)
    if job in (Job.ATTACKING, Job.BITING):
        return bit(Job.WOUNDING)
    if job == Job.REWARDING:
        return zombie_steps | bit(Job.FILLING_ROOMS) | bit(Job.REARRANGING)
    if job in (Job.FILLING_ROOMS, Job.SPAWNING):
        return zombie_steps | bit(Job.DRAWING_ZOMBIES)
    if job == Job.STEPPING:
        return zombie_steps | bit(Job.BITING)
    if job == Job.RUNNING_SHORT:
        return bit(Job.STEPPING) | bit(Job.REARRANGING)
    if job == Job.END_PHASE:
        return bit(Job.SPAWNING)
    return zombie_steps if job == Job.END_FORECAST else 0


cdef bint is_blank(const void* block, size_t size) noexcept nogil:
    cdef size_t i
    for i in range(size):
        if (<const uint8_t*>block)[i]:
            return False
    return True


cdef bint is_valid_roll(Context* c, const Roll* roll) noexcept nogil:
    if roll.dice == 0:
        return is_blank(roll, sizeof(Roll))
    return (
        roll.hits <= roll.dice <= MAX_DICE and 2 <= roll.accuracy <= 6 and 1 <= roll.damage and roll.by_priority <= 1
        and roll.zone < c.mission.zone_count and (roll.weapon < c.mission.item_count or roll.weapon == CAR)
        and not is_in(roll.figures, FIRST_SURVIVOR + c.position.turn.actor)
        and fits(roll.figures, FIRST_SURVIVOR + c.mission.team_size)
    )


cdef Task highest(Context* c, int job) noexcept nogil:
    """The most that each field of such a task can be. Those that the job does not use stay 0."""
    cdef Task most = Task(job=job, who=0, stage=0, detail=0, zone=0, count=0)
    if job in (Job.DEALING, Job.PROMOTING):
        most.who = c.mission.team_size
    elif job in (Job.EQUIPPING, Job.LEVELING_UP, Job.ESCAPING, Job.REARRANGING, Job.TRADING):
        most.who = c.mission.team_size - 1
    elif job == Job.SEARCHING:
        most.count, most.stage, most.detail = MAX_DRAWS, Stage.PIMPMOBILE, card_of(c.mission.item_count - 1)
    elif job == Job.ATTACKING:
        most.count, most.stage, most.detail = 2, Stage.DEALING_HITS, MAX_REROLLS
    elif job == Job.WOUNDING:
        most.who, most.count, most.stage = c.mission.team_size - 1, 255, Stage.LOSING_A_CARD
    elif job == Job.DRIVING:
        most.zone, most.count, most.stage = c.mission.zone_count, 1, Stage.CHOOSING_ROAD
    elif job == Job.RUNNING_OVER:
        most.count = c.mission.team_size + 2
    elif job in (Job.REVEALING, Job.REWARDING):
        most.detail, most.count = MAX_OBJECTIVES - 1, MAX_EFFECTS if job == Job.REWARDING else 0
    elif job == Job.STEPPING:
        most.zone, most.count, most.stage = c.mission.zone_count, 2, Stage.MARCHING
        most.detail = ALL_ZOMBIES | FOR_A_SHORTAGE
    elif job == Job.BITING:
        most.zone, most.count = c.mission.zone_count - 1, MAX_DICE
    elif job == Job.RUNNING_SHORT:
        most.detail = ALL_ZOMBIES
    elif job == Job.SPAWNING:
        most.stage = Stage.BEGUN
    elif job == Job.DRAWING_ZOMBIES:
        most.zone = c.mission.zone_count - 1
    return most


cdef bint is_valid_attack(Context* c, const Task* task) noexcept nogil:
    cdef const Roll* rolls = c.position.rolls
    if task != top(c) and (task.stage != Stage.DEALING_HITS or top(c).who == c.position.turn.actor):
        return False  # only the wounds that it deals interrupt an attack
    if task.stage < Stage.ROLLING:
        return task.count == 0 and rolls[0].dice and rolls[1].dice and rolls[1].weapon < c.mission.item_count
    if task.stage == Stage.ROLLING:
        return rolls[0].dice != 0
    return task.count == 0 or task.count == 1 and rolls[0].dice == 0


cdef bint is_valid_task(Context* c, const Task* task) noexcept nogil:
    cdef int job = task.job
    cdef Task most = highest(c, job)
    if task.who > most.who or task.stage > most.stage or task.detail > most.detail:
        return False
    if task.zone > most.zone or task.count > most.count:
        return False
    if job in (Job.ESCAPING, Job.REARRANGING, Job.LEVELING_UP, Job.TRADING) and not on_board(c, task.who):
        return False
    if job in (Job.SEARCHING, Job.TRADING, Job.ATTACKING, Job.REVEALING) and not on_board(c, c.position.turn.actor):
        return False
    if job == Job.WOUNDING:
        return task.stage == 0 or on_board(c, task.who) and c.team[task.who].wounds == 0
    if job == Job.TRADING:
        return task.who != c.position.turn.actor
    if job == Job.SEARCHING:
        return task.detail == 0 or task.count and is_card(c, task.detail) and item_of(task.detail) != c.mission.wounded
    if job == Job.ATTACKING:
        return is_valid_attack(c, task)
    if job == Job.DRIVING and (task.zone == c.mission.zone_count) != (task.stage == Stage.CHOOSING_ROAD):
        return False
    if job in (Job.DRIVING, Job.RUNNING_OVER):
        return actor(c).driving != 0
    if job == Job.REVEALING:
        return is_in(c.position.places_left & c.mission.face_down, task.detail)
    if job == Job.REWARDING:
        return task.detail < c.mission.objective_count
    if job == Job.STEPPING:
        return task.count > 0
    return job != Job.RUNNING_SHORT or task.detail > 0


cdef const char* check_tasks(Context* c) noexcept nogil:
    cdef const Position* position = c.position
    cdef Word jobs = 0
    cdef int job = Job.NO_JOB
    cdef int i
    if not is_blank(&position.tasks[0] + position.depth, (MAX_TASKS - position.depth) * sizeof(Task)):
        return "finished work is still pending"
    if not (is_valid_roll(c, &position.rolls[0]) and is_valid_roll(c, &position.rolls[1])):
        return "a roll is impossible"
    for i in range(position.depth):
        if position.tasks[i].job > Job.END_FORECAST or not is_in(may_follow(job), position.tasks[i].job):
            return "the pending work is in an impossible order"
        job = position.tasks[i].job
        jobs |= bit(job)
        if job in (Job.STEPPING, Job.RUNNING_SHORT) and i + ROOM_FOR_A_STEP > MAX_TASKS:
            return "there is too much pending work"
        if not is_valid_task(c, &position.tasks[i]):
            return "a piece of pending work is impossible"
    # A forecast drops the work under way, and keeps what that work had noted.
    if position.depth and not jobs & (bit(Job.ATTACKING) | bit(Job.END_FORECAST)):
        if position.rolls[0].dice or position.rolls[1].dice:
            return "dice are rolled outside an attack"
    job = position.tasks[0].job
    if position.depth and position.phase != (
        Phase.SETUP if job == Job.PROMOTING else Phase.PLAYERS if job == Job.PLAYERS_PHASE else Phase.ZOMBIES
    ):
        return "the pending work belongs to another phase"
    return NULL


cdef const char* check_prompt(Context* c) noexcept nogil:
    """Working on a copy must raise this very prompt again, change nothing else, and leave a choice."""
    cdef ActionId legal[MAX_LEGAL]
    cdef Head* copy = <Head*>malloc(c.mission.at.size)
    cdef Context again
    cdef bint same
    if copy == NULL:
        return "there is no memory to check the position"
    memcpy(copy, c.position, c.mission.at.size)
    init_context(&again, c.mission, copy, NULL)
    copy.prompt = Prompt.NO_PROMPT
    work(&again)
    if c.mission.checks_end_every_step:
        check_end(&again)
    same = memcmp(copy, c.position, c.mission.at.size) == 0
    free(copy)
    if not same or list_answers(c, legal) < 2:
        return "the prompt does not follow from the position"
    if c.position.head.to_act < 0 and not c.position.head.manual:
        return "chance is neither sampled nor manual"
    return NULL


cdef const char* broken_invariant(const void* mission, const Head* position) noexcept nogil:
    cdef const char* found
    cdef Context c
    init_context(&c, mission, position, NULL)
    if position.manual > 1 or position.ending > Ending.LOSS_CONDITION or c.position.phase > Phase.END:
        return "the phase or the ending does not exist"
    if not 1 <= position.round <= (c.mission.switches.max_rounds or <unsigned>MAX_ROUND):
        return "the round is impossible"
    if c.position.loss >= (c.mission.loss_count if position.ending == Ending.LOSS_CONDITION else 1):
        return "the losing condition does not exist"
    if position.ending:
        if position.prompt or position.to_act != GAME_OVER or c.position.depth:
            return "the game is over, yet goes on"
    elif not (position.prompt and 0 < c.position.depth <= MAX_TASKS and c.position.on_board):
        return "the game is not over, yet cannot go on"
    found = check_board(&c)
    if found == NULL:
        found = check_tokens(&c)
    if found == NULL:
        found = check_team(&c)
    if found == NULL:
        found = check_tasks(&c)
    if found or position.ending:
        return found
    return check_prompt(&c)
