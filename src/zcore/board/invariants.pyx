"""What holds of every position at a prompt. Saves and pickles must pass this before the rules may touch them."""

from libc.stdint cimport uint8_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcmp, memcpy

from zcore.bits cimport Word, bit, count_bits, has
from zcore.board.answers cimport list_answers
from zcore.board.codes cimport SKILLS, Ending, Job, Level, Marker, Phase, Prompt, Status, Zombie
from zcore.board.engine cimport work
from zcore.board.goals cimport judge
from zcore.board.inventory cimport card_of, copies_of, count_cards, in_hands, in_reserve, item_of, reserve_slots
from zcore.board.position cimport (
    A_PIMPMOBILE, ALL_ZOMBIES, CHOOSING_ROAD, DEALING_HITS, MARCHING, MAX_DRAWS, MAX_RESERVE, MAX_TASKS, NOISY,
    ROLLING, WITHOUT_SHORTAGE, ZONE_SETS, Card, Position, Roll, Survivor, Table, Task, actor, cars, count_zombies,
    deck, discards, horde_in, is_in, lay_out, level_at, noise_tokens, on_board, riders_of, top, zombie_deck, zone_set,
)
from zcore.board.tables cimport MAX_EFFECTS, MAX_OBJECTIVES, PASSENGER_SEATS
from zcore.dice cimport MAX_DICE
from zcore.protocol cimport GAME_OVER, MAX_LEGAL, ActionId

cdef enum:
    MAX_REROLLS = 7  # Lucky, and every card as ammo


cdef inline bint fits(Word members, int count) noexcept nogil:
    return count >= 64 or members >> count == 0


cdef inline bint set_fits(const Word* members, int words, int count) noexcept nogil:
    return fits(members[words - 1], count - 64 * (words - 1))


cdef inline bint is_card(Table* t, Card card) noexcept nogil:
    return 0 <= item_of(card) < t.tables.item_count


cdef const char* board_flaw(Table* t) noexcept nogil:
    cdef int figures[4]
    cdef int zone, kind, i
    for i in range(ZONE_SETS):
        if not set_fits(t.infested + i * t.words, t.words, t.tables.zone_count):
            return "a zone lies off the board"
    if not set_fits(t.open_doors, t.tables.door_words, t.tables.door_count):
        return "an open door does not exist"
    figures[:] = [0, 0, 0, 0]
    for zone in range(t.tables.zone_count):
        for kind in range(4):
            figures[kind] += horde_in(t, zone)[kind]
        if has(t.infested, zone) != (count_zombies(t, zone) > 0):
            return "the zones with zombies are wrongly marked"
        if has(zone_set(t, NOISY), zone) != (noise_tokens(t)[zone] > 0):
            return "the zones with noise are wrongly marked"
    for kind in range(4):
        if figures[kind] + t.position.supply[kind] != t.tables.box[kind]:
            return "the zombies on the board and in the supply are not those of the box"
    if t.position.abomination_hits >= (t.tables.switches.abomination_hits if figures[<int>Zombie.ABOMINATION] else 1):
        return "the Abomination has too many hits"
    for i in range(t.tables.car_count):
        if cars(t)[i].zone >= t.tables.zone_count:
            return "a car lies off the board"
    if t.position.loud_zone >= t.tables.zone_count or t.position.loud_by > t.tables.team_size:
        return "the loud zone or survivor does not exist"
    return NULL


cdef const char* tokens_flaw(Table* t) noexcept nogil:
    cdef const Position* position = t.position
    cdef Word every = bit(t.tables.objective_count) - 1
    cdef Word emptied = every & ~<Word>position.places_left
    cdef Word face_down = t.tables.face_down
    cdef int total = 0
    cdef int i
    if not fits(position.places_left | position.tokens_taken, t.tables.objective_count):
        return "an objective does not exist"
    if (emptied ^ position.tokens_taken) & ~face_down or count_bits(emptied) != count_bits(position.tokens_taken):
        return "the objectives taken are not those missing from the board"
    if not fits(position.spawns_due | position.neutralized, t.tables.spawn_count):
        return "a spawn zone does not exist"
    for i in range(t.tables.item_count):
        total += deck(t)[i]
    if deck(t)[t.tables.wounded] or discards(t)[t.tables.wounded]:
        return "a Wounded card lies among the equipment"
    if total != position.deck_size or not fits(position.top_left, t.tables.top_count):
        return "the equipment deck is miscounted"
    if not fits(position.starters_left, t.tables.starter_count) or position.pimp_weapons & ~t.tables.traits.pimpmobile:
        return "a card that is still to be dealt or found does not exist"
    total = 0
    for i in range(t.tables.zombie_card_count):
        total += zombie_deck(t)[i]
        if zombie_deck(t)[i] > t.tables.zombie_deck[i]:
            return "the zombie deck has a card too many"
    if total != position.zombie_deck_size:
        return "the zombie deck is miscounted"
    return NULL


cdef const char* cards_flaw(Table* t, int who, bint settled) noexcept nogil:
    cdef const Survivor* survivor = &t.team[who]
    cdef int i
    if survivor.stored > MAX_RESERVE:
        return "a survivor has too many cards"
    for i in range(2):
        if survivor.hands[i] and not is_card(t, survivor.hands[i]):
            return "a survivor holds a card that does not exist"
    for i in range(MAX_RESERVE):
        if not is_card(t, survivor.reserve[i]) if i < survivor.stored else survivor.reserve[i] != 0:
            return "a survivor stores a card that does not exist"
        if 0 < i < survivor.stored and survivor.reserve[i - 1] > survivor.reserve[i]:
            return "a survivor's reserve is out of order"
    if survivor.hands[0] < survivor.hands[1] or survivor.carried != in_hands(survivor) | in_reserve(survivor):
        return "a survivor's cards are out of order"
    if survivor.status == Status.DEAD:
        if count_cards(survivor) or survivor.wounds != 2:
            return "a dead survivor has cards"
        return NULL
    if survivor.wounds > 1 or copies_of(survivor, t.tables.wounded) != survivor.wounds:
        return "a survivor's wounds and Wounded cards disagree"
    if settled and survivor.stored > reserve_slots(survivor):
        return "a survivor has too many cards"
    return NULL


cdef const char* survivor_flaw(Table* t, int who) noexcept nogil:
    cdef const Survivor* survivor = &t.team[who]
    # The end of the game, or a forecast, can cut short a search or a trade.
    cdef bint busy = t.position.head.ending != 0 or t.position.tasks[0].job == Job.END_FORECAST
    cdef const Task* task
    cdef int i
    if survivor.status > Status.ESCAPED or on_board(t, who) != (survivor.status == Status.ALIVE):
        return "a survivor's status is wrong"
    if survivor.zone >= t.tables.zone_count or survivor.player >= t.tables.players:
        return "a survivor's zone or player does not exist"
    if survivor.level > level_at(t, survivor.xp):
        return "a survivor's level is above their experience"
    for i in range(2):
        if survivor.learned[i] and not (
            survivor.learned[i] <= SKILLS and survivor.level >= Level.ORANGE + i
            and is_in(t.tables.members[who].choices[i], survivor.learned[i] - 1)
        ):
            return "a survivor has learned a skill that was not on offer"
    if not fits(survivor.skills, SKILLS):
        return "a survivor has a skill that does not exist"
    if t.position.phase == Phase.SETUP and t.tables.members[who].dealt_to and not on_board(t, who):
        return "a survivor is off the board before the game begins"
    if survivor.car > t.tables.car_count or survivor.driving > (survivor.car != 0):
        return "a survivor's seat does not exist"
    if survivor.car and (not on_board(t, who) or cars(t)[survivor.car - 1].zone != survivor.zone):
        return "a survivor is not where their car is"
    for i in range(t.position.depth):
        task = &t.position.tasks[i]
        busy |= task.who <= who and task.job == Job.EQUIPPING and t.tables.members[who].dealt_to != 0
        busy |= task.who == who and task.job in (Job.REARRANGING, Job.TRADING)
        busy |= t.position.turn.actor == who and task.job in (Job.SEARCHING, Job.TRADING)
    return cards_flaw(t, who, not busy)


cdef const char* team_flaw(Table* t) noexcept nogil:
    cdef const Position* position = t.position
    cdef const char* found
    cdef int who, car, drivers
    if not fits(position.on_board | position.activated | position.toughened, t.tables.team_size):
        return "a survivor does not exist"
    if max(position.player, position.first_player) >= t.tables.players or position.turn.actor >= t.tables.team_size:
        return "it is the turn of somebody who does not exist"
    for who in range(t.tables.team_size):
        found = survivor_flaw(t, who)
        if found:
            return found
    for car in range(t.tables.car_count):
        drivers = 0
        for who in range(t.tables.team_size):
            drivers += t.team[who].car == car + 1 and t.team[who].driving != 0
        if drivers > 1 or count_bits(riders_of(t, car)) - drivers > PASSENGER_SEATS:
            return "a car is overfull"
    return NULL


cdef Word may_follow(int job) noexcept nogil:
    """The jobs that can lie directly on this one. In play they never fill the stack."""
    cdef Word unrest = bit(Job.STEPPING) | bit(Job.RUNNING_SHORT)
    if job == Job.NO_JOB:
        return bit(Job.PROMOTING) | bit(Job.PLAYERS_PHASE) | bit(Job.END_PHASE) | bit(Job.END_FORECAST)
    if job == Job.PROMOTING:
        return bit(Job.EQUIPPING) | bit(Job.REARRANGING) | bit(Job.LEVELING_UP)
    if job == Job.EQUIPPING:
        return bit(Job.DEALING) | bit(Job.REARRANGING)
    if job == Job.PLAYERS_PHASE:
        return bit(Job.TAKING_TURN) | bit(Job.ESCAPING)
    if job == Job.TAKING_TURN:
        return unrest | (bit(Job.REWARDING + 1) - bit(Job.LEVELING_UP)) & ~bit(Job.ESCAPING) & ~bit(Job.WOUNDING)
    if job == Job.REARRANGING:
        return bit(Job.REARRANGING)
    if job == Job.DRIVING:
        return bit(Job.RUNNING_OVER) | bit(Job.ATTACKING)
    if job == Job.RUNNING_OVER:
        return bit(Job.ATTACKING)
    if job in (Job.ATTACKING, Job.BITING):
        return bit(Job.WOUNDING)
    if job == Job.REWARDING:
        return unrest | bit(Job.FILLING_ROOMS) | bit(Job.REARRANGING)
    if job in (Job.FILLING_ROOMS, Job.SPAWNING):
        return unrest | bit(Job.DRAWING_ZOMBIES)
    if job == Job.STEPPING:
        return unrest | bit(Job.BITING)
    if job == Job.RUNNING_SHORT:
        return bit(Job.STEPPING) | bit(Job.REARRANGING)
    if job == Job.END_PHASE:
        return bit(Job.SPAWNING)
    return unrest if job == Job.END_FORECAST else 0


cdef bint is_blank(const void* block, size_t size) noexcept nogil:
    cdef size_t i
    for i in range(size):
        if (<const uint8_t*>block)[i]:
            return False
    return True


cdef bint is_sound_roll(Table* t, const Roll* roll) noexcept nogil:
    if roll.dice == 0:
        return is_blank(roll, sizeof(Roll))
    return (
        roll.hits <= roll.dice <= MAX_DICE and 2 <= roll.accuracy <= 6 and 1 <= roll.damage and roll.by_priority <= 1
        and roll.zone < t.tables.zone_count and (roll.weapon < t.tables.item_count or roll.weapon == Marker.CAR)
        and not is_in(roll.figures, Marker.FIRST_SURVIVOR + t.position.turn.actor)
    )


cdef Task highest(Table* t, int job) noexcept nogil:
    """The most that each field of such a task can be. Those that the job does not use stay 0."""
    cdef Task most = Task(job=job, who=0, stage=0, detail=0, zone=0, count=0)
    if job in (Job.DEALING, Job.PROMOTING):
        most.who = t.tables.team_size
    elif job in (Job.EQUIPPING, Job.LEVELING_UP, Job.ESCAPING, Job.REARRANGING, Job.TRADING):
        most.who = t.tables.team_size - 1
    elif job == Job.SEARCHING:
        most.count, most.stage, most.detail = MAX_DRAWS, A_PIMPMOBILE, card_of(t.tables.item_count - 1)
    elif job == Job.ATTACKING:
        most.count, most.stage, most.detail = 2, DEALING_HITS, MAX_REROLLS
    elif job == Job.WOUNDING:
        most.who, most.count, most.stage = t.tables.team_size - 1, 255, True
    elif job == Job.DRIVING:
        most.zone, most.count, most.stage = t.tables.zone_count - 1, 1, CHOOSING_ROAD
    elif job == Job.RUNNING_OVER:
        most.count = t.tables.team_size + 2
    elif job in (Job.REVEALING, Job.REWARDING):
        most.count, most.stage = MAX_OBJECTIVES - 1, MAX_EFFECTS if job == Job.REWARDING else 0
    elif job == Job.STEPPING:
        most.zone, most.count, most.stage = t.tables.zone_count, 2, MARCHING
        most.detail = ALL_ZOMBIES | WITHOUT_SHORTAGE
    elif job == Job.BITING:
        most.zone, most.count = t.tables.zone_count - 1, MAX_DICE
    elif job == Job.RUNNING_SHORT:
        most.detail = ALL_ZOMBIES
    elif job == Job.SPAWNING:
        most.stage = True
    elif job == Job.DRAWING_ZOMBIES:
        most.zone = t.tables.zone_count - 1
    return most


cdef bint is_sound_attack(Table* t, const Task* task) noexcept nogil:
    cdef const Roll* rolls = t.position.rolls
    if task != top(t) and (task.stage != DEALING_HITS or top(t).who == t.position.turn.actor):
        return False  # only the wounds that it deals interrupt an attack
    if task.stage < ROLLING:
        return task.count == 0 and rolls[0].dice and rolls[1].dice and rolls[1].weapon < t.tables.item_count
    if task.stage == ROLLING:
        return rolls[0].dice != 0
    return task.count == 0 or task.count == 1 and rolls[0].dice == 0


cdef bint is_sound_task(Table* t, const Task* task) noexcept nogil:
    cdef int job = task.job
    cdef Task most = highest(t, job)
    if task.who > most.who or task.stage > most.stage or task.detail > most.detail:
        return False
    if task.zone > most.zone or task.count > most.count:
        return False
    if job in (Job.ESCAPING, Job.REARRANGING, Job.LEVELING_UP, Job.TRADING) and not on_board(t, task.who):
        return False
    if job in (Job.SEARCHING, Job.TRADING, Job.ATTACKING, Job.REVEALING) and not on_board(t, t.position.turn.actor):
        return False
    if job == Job.WOUNDING:
        return task.stage == 0 or on_board(t, task.who) and t.team[task.who].wounds == 0
    if job == Job.TRADING:
        return task.who != t.position.turn.actor
    if job == Job.SEARCHING:
        return task.detail == 0 or task.count and is_card(t, task.detail) and item_of(task.detail) != t.tables.wounded
    if job == Job.ATTACKING:
        return is_sound_attack(t, task)
    if job in (Job.DRIVING, Job.RUNNING_OVER):
        return actor(t).driving != 0
    if job == Job.REVEALING:
        return is_in(t.position.places_left & t.tables.face_down, task.count)
    if job == Job.REWARDING:
        return task.count < t.tables.objective_count
    if job == Job.STEPPING:
        return task.count > 0
    return job != Job.RUNNING_SHORT or task.detail > 0


cdef const char* work_flaw(Table* t) noexcept nogil:
    cdef const Position* position = t.position
    cdef Word jobs = 0
    cdef int job = Job.NO_JOB
    cdef int i
    if not is_blank(&position.tasks[0] + position.depth, (MAX_TASKS - position.depth) * sizeof(Task)):
        return "finished work is still pending"
    if not (is_sound_roll(t, &position.rolls[0]) and is_sound_roll(t, &position.rolls[1])):
        return "a roll is impossible"
    for i in range(position.depth):
        if position.tasks[i].job > Job.END_FORECAST or not is_in(may_follow(job), position.tasks[i].job):
            return "the pending work is in an impossible order"
        job = position.tasks[i].job
        jobs |= bit(job)
        if not is_sound_task(t, &position.tasks[i]):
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


cdef const char* prompt_flaw(Table* t) noexcept nogil:
    """Working on a copy must raise this very prompt again, change nothing else, and leave a choice."""
    cdef ActionId legal[MAX_LEGAL]
    cdef Head* copy = <Head*>malloc(t.tables.at.size)
    cdef Table again
    cdef bint same
    if copy == NULL:
        return "there is no memory to check the position"
    memcpy(copy, t.position, t.tables.at.size)
    lay_out(&again, t.tables, copy, NULL)
    copy.prompt = Prompt.NO_PROMPT
    work(&again)
    if t.tables.watchful:
        judge(&again)
    same = memcmp(copy, t.position, t.tables.at.size) == 0
    free(copy)
    if not same or list_answers(t, legal) < 2:
        return "the prompt does not follow from the position"
    if t.position.head.to_act < 0 and not t.position.head.manual:
        return "chance is neither sampled nor manual"
    return NULL


cdef const char* flaw(const void* tables, const Head* position) noexcept nogil:
    cdef const char* found
    cdef Table t
    lay_out(&t, tables, position, NULL)
    if position.manual > 1 or position.ending > Ending.LOSS_CONDITION or t.position.phase > Phase.END:
        return "the phase or the ending does not exist"
    if not 1 <= position.round <= (t.tables.switches.max_rounds or 0x7FFFFFFF):
        return "the round is impossible"
    if t.position.loss >= (t.tables.loss_count if position.ending == Ending.LOSS_CONDITION else 1):
        return "the losing condition does not exist"
    if position.ending:
        if position.prompt or position.to_act != GAME_OVER or t.position.depth:
            return "the game is over, yet goes on"
    elif not (position.prompt and 0 < t.position.depth <= MAX_TASKS and t.position.on_board):
        return "the game is not over, yet cannot go on"
    found = board_flaw(&t)
    if found == NULL:
        found = tokens_flaw(&t)
    if found == NULL:
        found = team_flaw(&t)
    if found == NULL:
        found = work_flaw(&t)
    if found or position.ending:
        return found
    return prompt_flaw(&t)
