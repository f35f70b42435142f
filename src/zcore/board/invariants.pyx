"""What holds of every position at a prompt. Saves and pickles must pass this before the rules may touch them."""

from libc.stdint cimport uint16_t
from libc.stdlib cimport free, malloc
from libc.string cimport memchr, memcmp, memcpy

from zcore.bits cimport Word, bit, count_bits, has
from zcore.board.answers cimport list_answers
from zcore.board.changes cimport NOISE_BITS, equipment_deck, noise_changes, started_spawns
from zcore.board.codes cimport (
    DRIVER_SEATS, MAX_TASKS, MUST_REARRANGE, NOISY_ZONES, PASSENGER_SEATS, RESERVE_SLOTS, ZONE_SETS, Level, Prompt,
    Status, Zombie,
)
from zcore.board.engine cimport is_always_asked, work
from zcore.board.goals cimport check_end
from zcore.board.inventory cimport copies_of, count_cards, in_hands, in_reserve, is_card, reserve_slots, skills_of
from zcore.board.jobs cimport Job, Phase
from zcore.board.mission cimport Member, SkillSet
from zcore.board.position cimport (
    MAX_RESERVE, Context, Hurt, Position, Survivor, Task, actor, cars, deck, discards, init_context, is_in, level_at,
    noise_tokens, on_board, riders_of, zombie_deck, zone_set,
)
from zcore.board.task_invariants cimport check_notes, check_tasks
from zcore.board.zombies cimport count_zombies, horde_in, hurt_abominations, supply
from zcore.codes cimport GAME_OVER, MAX_ROUND, ChanceMode, Ending
from zcore.protocol cimport MAX_LEGAL, ActionId


cdef inline bint fits(Word members, int count) noexcept nogil:
    return count >= 64 or members >> count == 0


cdef inline bint set_fits(const Word* members, int words, int count) noexcept nogil:
    return fits(members[words - 1], count - 64 * (words - 1))


cdef const char* check_board(Context* c) noexcept nogil:
    cdef int zone, i
    for i in range(ZONE_SETS):
        if not set_fits(c.zombie_zones + i * c.words, c.words, c.mission.zone_count):
            return "a zone lies off the board"
    if not set_fits(c.open_doors, c.mission.door_words, c.mission.door_count):
        return "an open door does not exist"
    for zone in range(c.mission.zone_count):
        if has(c.zombie_zones, zone) != (count_zombies(c, zone) > 0):
            return "the zones with zombies are wrongly marked"
        if has(zone_set(c, NOISY_ZONES), zone) != (noise_tokens(c)[zone] > 0):
            return "the zones with noise are wrongly marked"
    for i in range(c.mission.car_count):
        if cars(c)[i].zone >= c.mission.zone_count:
            return "a car lies off the board"
    if c.position.loud_zone >= c.mission.zone_count or c.position.loud_by > c.mission.team_size:
        return "the loud zone or survivor does not exist"
    return NULL


cdef const char* check_zombies(Context* c) noexcept nogil:
    cdef const Hurt* hurt = hurt_abominations(c)
    cdef int zone, kind, figures, i, j
    for kind in range(c.width):
        figures = supply(c)[kind]
        for zone in range(c.mission.zone_count):
            figures += horde_in(c, zone)[kind]
        if figures != c.mission.box[kind]:
            return "the zombies on the board and in the supply are not those of the box"
    if c.position.abomination_hits != (hurt[0].hits if c.mission.hurt_slots else 0):
        return "the Abomination has too many hits"
    for i in range(c.mission.hurt_slots):
        if hurt[i].moved or hurt[i].zone >= (c.mission.zone_count if hurt[i].hits else 1):
            return "a hurt Abomination lies off the board"
        if hurt[i].hits >= c.mission.switches.abomination_hits or i and hurt[i].hits > hurt[i - 1].hits:
            return "the Abomination has too many hits"
        figures = 0
        for j in range(i + 1 if hurt[i].hits else 0):
            figures += hurt[j].zone == hurt[i].zone
        if figures > horde_in(c, hurt[i].zone)[<int>Zombie.ABOMINATION]:
            return "the Abomination has too many hits"
    return NULL


cdef const char* check_tokens(Context* c) noexcept nogil:
    cdef const Position* position = c.position
    cdef Word every = bit(c.mission.objective_count) - 1
    cdef Word emptied = every & ~<Word>position.places_left
    cdef Word face_down = c.mission.face_down
    cdef Word pool
    cdef int total = 0
    cdef int i
    if not fits(position.places_left | position.tokens_taken, c.mission.objective_count):
        return "an objective does not exist"
    if (emptied ^ position.tokens_taken) & ~face_down or count_bits(emptied) != count_bits(position.tokens_taken):
        return "the objectives taken are not those missing from the board"
    for i in range(c.mission.objective_count):
        pool = c.mission.objectives[i].pool
        if count_bits(emptied & pool) != count_bits(position.tokens_taken & pool):
            return "the objectives taken are not those missing from the board"
    if not fits(position.spawns_due | position.neutralized | started_spawns(c)[0], c.mission.spawn_count):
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
    if not fits(position.given | position.taken, c.mission.item_count):
        return "a card that has been traded does not exist"
    total = 0
    for i in range(c.mission.zombie_card_count):
        total += zombie_deck(c)[i]
        if zombie_deck(c)[i] > c.mission.zombie_deck[i]:
            return "the zombie deck has a card too many"
    if total != position.zombie_deck_size:
        return "the zombie deck is miscounted"
    return NULL


cdef const char* check_changes(Context* c) noexcept nogil:
    cdef const uint16_t* changes = noise_changes(c)
    cdef int count = c.position.noise_change_count
    cdef int i, zone
    if count > c.mission.noise_slots or not fits(c.position.noisy_cars | c.position.escaped_cars, c.mission.car_count):
        return "a noise or a car does not exist"
    for i in range(count):
        zone = changes[i] >> NOISE_BITS
        if zone >= c.mission.zone_count or i and zone <= changes[i - 1] >> NOISE_BITS:
            return "the permanent noise is out of order"
    for i in range(c.mission.car_count):
        if is_in(c.position.escaped_cars, i) and riders_of(c, i):
            return "a survivor sits in a car that has left"
    for i in range(c.mission.equipment_deck_count):
        if equipment_deck(c, i + 1)[c.mission.wounded]:
            return "a Wounded card lies among the equipment"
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
    cdef SkillSet total = skills_of(c, who)
    if survivor.skills != total.skills or memcmp(survivor.copies, total.copies, sizeof(survivor.copies)):
        return "a survivor's skills do not follow from their card, level and items"
    if survivor.status == Status.DEAD:
        if count_cards(survivor) or survivor.wounds != c.mission.switches.wounds_to_die:
            return "a dead survivor has cards"
        return NULL
    if survivor.wounds >= c.mission.switches.wounds_to_die or copies_of(survivor, c.mission.wounded) != survivor.wounds:
        return "a survivor's wounds and Wounded cards disagree"
    # Losing the item that gave Hoard leaves the reserve as it is, until the survivor rearranges.
    if settled and survivor.stored > (RESERVE_SLOTS + 1 if c.mission.traits.giving else reserve_slots(survivor)):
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
    cdef bint in_effects = busy
    cdef const Member* member = &c.mission.members[who]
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
            survivor.level >= Level.ORANGE + i
            and memchr(member.choices[i], survivor.learned[i] - 1, member.choice_counts[i])
        ):
            return "a survivor has learned a skill that was not on offer"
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
        in_effects |= task.job in (Job.REWARDING, Job.FIRING, Job.EDITING)
    if survivor.chores | survivor.wounds_due and not (in_effects and on_board(c, who)):
        return "a survivor waits for effects that are over"
    busy |= survivor.chores & MUST_REARRANGE != 0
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
    if not same or list_answers(c, legal) < 2 - is_always_asked(&c.position.head):
        return "the prompt does not follow from the position"
    if c.position.head.to_act < 0 and not c.position.head.manual:
        return "chance is neither sampled nor manual"
    return NULL


cdef const char* broken_invariant(const void* mission, const Head* position) noexcept nogil:
    cdef const char* found
    cdef int losses
    cdef Context c
    init_context(&c, mission, position, NULL)
    if position.manual > ChanceMode.TABLE_CHANCE:
        return "the mode of chance does not exist"
    if position.ending > Ending.LOSS_CONDITION or c.position.phase > Phase.END:
        return "the phase or the ending does not exist"
    if not 1 <= position.round <= (c.mission.switches.max_rounds or <unsigned>MAX_ROUND):
        return "the round is impossible"
    losses = c.mission.loss_count + c.mission.declared_losses + 1  # The last is for an edit.
    if c.position.loss >= (losses if position.ending == Ending.LOSS_CONDITION else 1):
        return "the losing condition does not exist"
    if position.ending:
        if position.prompt or position.to_act != GAME_OVER or c.position.depth:
            return "the game is over, yet goes on"
    elif not (position.prompt and 0 < c.position.depth <= MAX_TASKS and c.position.on_board):
        return "the game is not over, yet cannot go on"
    found = check_board(&c)
    if found == NULL:
        found = check_zombies(&c)
    if found == NULL:
        found = check_tokens(&c)
    if found == NULL:
        found = check_team(&c)
    if found == NULL:
        found = check_changes(&c)
    if found == NULL:
        found = check_tasks(&c)
    if found == NULL:
        found = check_notes(&c)
    if found or position.ending:
        return found
    return check_prompt(&c)
