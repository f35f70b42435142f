"""What holds of every position at a prompt. Saves and pickles must pass this before the rules may touch them.

The schema checks each field's range first, so these checks need only say how the fields agree.
"""

from libc.stdlib cimport free, malloc
from libc.string cimport memchr, memcmp, memcpy

from zcore.board.model.codes cimport (
    DRIVER_SEATS, MAX_RESERVE, MAX_SLOTLESS, MAX_VALUE, MUST_REARRANGE, RESERVE_SLOTS, Level, Prompt, Status, Zombie,
)
from zcore.board.model.context cimport init_context
from zcore.board.model.fields cimport Hurt, Occasion, Position, Survivor, Task
from zcore.board.model.jobs cimport Job, Phase
from zcore.board.model.mission cimport Member
from zcore.board.model.parts cimport (
    cars, deck, discards, hurt_abominations, leaders, noise_changes, noise_tokens, noisy_zones, occasions, supply,
    thrown, variables, zombie_deck,
)
from zcore.board.model.position cimport applies_effects, health_of, is_in, level_at, on_board, playing, riders_of, top
from zcore.board.model.schema cimport out_of_range
from zcore.board.read.task_invariants cimport check_tasks
from zcore.board.rules.answers cimport list_answers
from zcore.board.rules.engine cimport is_always_asked, work
from zcore.board.rules.map.changes cimport equipment_deck, total_of
from zcore.board.rules.scenario.goals cimport check_end
from zcore.board.rules.scenario.triggers cimport find_busy_triggers
from zcore.board.rules.survivors.inventory cimport copies_of, count_cards, reserve_slots, sort_inventory, update_skills
from zcore.board.rules.zombies.abominations cimport sort_hurt
from zcore.board.rules.zombies.counts cimport count_zombies, horde_in
from zcore.codes cimport GAME_OVER, MAX_ROUND, ChanceMode, Ending
from zcore.protocol cimport MAX_LEGAL, ActionId
from zcore.util.bits cimport Word, add, bit, clear, count_bits
from zcore.util.fields cimport is_blank
from zcore.util.wide cimport any_in, is_subset

ctypedef const char* (*Check)(Context* c) noexcept nogil


cdef void derive(Context* c) noexcept nogil:
    cdef Position* position = c.position
    cdef int i
    position.on_board = position.noisy_cars = 0
    position.deck_size = total_of(deck(c), c.mission.item_count)
    position.zombie_deck_size = total_of(zombie_deck(c), c.mission.zombie_card_count)
    for i in range(c.mission.team_size):
        position.on_board |= (c.team[i].status == Status.ALIVE) << i
        sort_inventory(c, i)
        update_skills(c, i)
    for i in range(c.mission.car_count):
        position.noisy_cars |= (cars(c)[i].noise > 0) << i
    clear(c.zombie_zones, c.words)
    clear(noisy_zones(c), c.words)
    for i in range(c.mission.zone_count):
        if count_zombies(c, i):
            add(c.zombie_zones, i)
        if noise_tokens(c)[i]:
            add(noisy_zones(c), i)
    sort_hurt(c)
    position.busy_triggers = find_busy_triggers(c)


cdef const char* complete(const void* mission, Head* position) noexcept nogil:
    cdef Context c
    init_context(&c, mission, position, NULL)
    cdef const char* found = out_of_range(&c)
    if found == NULL:
        derive(&c)
    return found


cdef const char* check_zombies(Context* c) noexcept nogil:
    cdef const Hurt* hurt = hurt_abominations(c)
    cdef int zone, kind, figures, i, j
    for kind in range(c.width):
        figures = supply(c)[kind]
        for zone in range(c.mission.zone_count):
            figures += horde_in(c, zone)[kind]
        if figures != c.mission.box[kind]:
            return "the zombies on the board and in the supply are not those of the box"
    for i in range(c.mission.hurt_slots):
        if hurt[i].zone and not hurt[i].hits:
            return "an Abomination is hurt by no hit"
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
    cdef int i
    if position.tokens_taken & ~(emptied | face_down):  # An effect can remove a token that nobody has taken.
        return "the objectives taken are not those missing from the board"
    for i in range(c.mission.objective_count):
        pool = c.mission.objectives[i].pool
        if count_bits(emptied & pool) < count_bits(position.tokens_taken & pool):
            return "the objectives taken are not those missing from the board"
    return NULL


cdef const char* check_piles(Context* c) noexcept nogil:
    cdef int i
    for i in range(1 + c.mission.equipment_deck_count):
        if (equipment_deck(c, i) if i else deck(c))[c.mission.wounded] or discards(c)[c.mission.wounded]:
            return "a Wounded card lies among the equipment"
    if not is_subset(c.position.pimp_weapons, c.mission.traits.pimpmobile):
        return "a card that is still to be found does not exist"
    for i in range(c.mission.zombie_card_count):
        if zombie_deck(c)[i] > c.mission.zombie_deck[i]:
            return "the zombie deck has a card too many"
    for i in range(1, c.position.noise_change_count):
        if noise_changes(c)[i].zone <= noise_changes(c)[i - 1].zone:
            return "the permanent noise is out of order"
    return NULL


cdef const char* check_script(Context* c) noexcept nogil:
    cdef int i
    for i in range(c.mission.variable_slots):
        if not -MAX_VALUE <= variables(c)[i] <= MAX_VALUE:
            return "a variable is out of range"
    for i in range(c.mission.occasion_slots):
        if not (occasions(c)[i].trigger and occasions(c)[i].times or is_blank(occasions(c) + i, sizeof(Occasion))):
            return "a trigger is due for no reason"
    if not (is_blank(thrown(c), c.mission.die_slots) or c.position.depth and applies_effects(top(c))):
        return "dice lie thrown for no effect"
    return NULL


cdef const char* check_cards(Context* c, int who, bint settled) noexcept nogil:
    cdef const Survivor* survivor = &c.team[who]
    if survivor.status == Status.DEAD:
        if count_cards(survivor) or survivor.wounds != health_of(c, survivor):
            return "a dead survivor has cards"
        return NULL
    cdef int cards = survivor.wounds * c.mission.switches.wounds_cost_cards
    if survivor.wounds >= health_of(c, survivor) or copies_of(survivor, c.mission.wounded) != cards:
        return "a survivor's wounds and Wounded cards disagree"
    # Losing the item that gave Hoard leaves the reserve as it is, until the survivor rearranges.
    cdef bint may_be_given = any_in(c.mission.traits.giving) or c.mission.companions
    cdef int slots = RESERVE_SLOTS + 1 if may_be_given else reserve_slots(survivor)
    if c.mission.has_odd_cards or any_in(c.mission.traits.woundproof):  # Likewise, and a wound may find no slot.
        slots = RESERVE_SLOTS + 2 + MAX_SLOTLESS + survivor.wounds
    if settled and survivor.stored > slots:
        return "a survivor has too many cards"
    return NULL


cdef int cards_to_come(Context* c, const Task* task, int who) noexcept nogil:
    """The most cards that a task can still put into this survivor's reserve without asking `has_room`."""
    if task.job == Job.EQUIPPING and task.who <= who:
        return 1 + c.mission.members[who].starts_with_count
    return 2 if task.job == Job.SEARCHING and task.detail and who == c.position.turn.actor else 0


cdef bint is_with_leader(Context* c, int who) noexcept nogil:
    cdef int leader = leaders(c)[who] - 1
    if not (is_in(c.mission.companions & c.position.on_board, who) and is_in(playing(c), leader)):
        return False
    return c.team[who].zone == c.team[leader].zone and c.team[who].car == c.team[leader].car


cdef const char* check_survivor(Context* c, int who) noexcept nogil:
    cdef const Survivor* survivor = &c.team[who]
    # The end of the game, or a forecast, can cut short a search or a trade.
    cdef bint busy = c.position.head.ending != 0 or c.position.tasks[0].job == Job.END_FORECAST
    cdef bint in_effects = busy
    cdef const Member* member = &c.mission.members[who]
    cdef const Task* task
    cdef int to_come = 0
    cdef int i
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
    if c.mission.has_companions and leaders(c)[who] and not is_with_leader(c, who):
        return "a companion is not with their leader"
    if survivor.driving and not survivor.car:
        return "a survivor's seat does not exist"
    if survivor.car and (not on_board(c, who) or cars(c)[survivor.car - 1].zone != survivor.zone):
        return "a survivor is not where their car is"
    for i in range(c.position.depth):
        task = &c.position.tasks[i]
        busy |= task.who <= who and task.job == Job.EQUIPPING and c.mission.members[who].dealt_to != 0
        busy |= task.who == who and task.job in (Job.REARRANGING, Job.TRADING)
        busy |= c.position.turn.actor == who and task.job in (Job.SEARCHING, Job.TRADING)
        to_come += cards_to_come(c, task, who)
        in_effects |= applies_effects(task) or task.job == Job.EDITING
    if survivor.pending_flags | survivor.wounds_due and not (in_effects and on_board(c, who)):
        return "a survivor waits for effects that are over"
    busy |= survivor.pending_flags & MUST_REARRANGE != 0
    if any_in(c.mission.traits.woundproof):
        to_come += health_of(c, survivor) - 1 - survivor.wounds
    if survivor.stored + to_come > MAX_RESERVE:
        return "a survivor has too many cards"
    return check_cards(c, who, not busy)


cdef const char* check_team(Context* c) noexcept nogil:
    cdef const char* found
    cdef int who, car, drivers
    for who in range(c.mission.team_size):
        found = check_survivor(c, who)
        if found:
            return found
    for car in range(c.mission.car_count):
        drivers = 0
        for who in range(c.mission.team_size):
            drivers += c.team[who].car == car + 1 and c.team[who].driving != 0
        if drivers > DRIVER_SEATS or count_bits(riders_of(c, car)) - drivers > c.mission.cars[car].seats - DRIVER_SEATS:
            return "a car is overfull"
        if is_in(c.position.escaped_cars, car) and riders_of(c, car):
            return "a survivor sits in a car that has left"
    return NULL


cdef const char* check_prompt(Context* c, Head* copy) noexcept nogil:
    """Working on a copy must raise this very prompt again, change nothing else, and leave a choice."""
    cdef ActionId legal[MAX_LEGAL]
    cdef Context again
    init_context(&again, c.mission, copy, NULL)
    copy.prompt = Prompt.NO_PROMPT
    work(&again)
    if c.mission.checks_end_every_step:
        check_end(&again)
    if memcmp(copy, c.position, c.mission.at.size) or list_answers(c, legal) < 2 - is_always_asked(c):
        return "the prompt does not follow from the position"
    if c.position.head.to_act < 0 and not c.position.head.manual:
        return "chance is neither sampled nor manual"
    return NULL


cdef const char* check_head(Context* c) noexcept nogil:
    cdef const Head* head = &c.position.head
    if head.manual > ChanceMode.TABLE_CHANCE or Ending.LOSS_CONDITION < head.ending != Ending.GAVE_UP:
        return "the mode of chance or the ending does not exist"
    if not 1 <= head.round <= (c.mission.switches.max_rounds or <unsigned>MAX_ROUND):
        return "the round is impossible"
    if c.position.loss and head.ending != Ending.LOSS_CONDITION:
        return "the losing condition does not exist"
    if head.ending:
        if head.prompt or head.to_act != GAME_OVER or c.position.depth:
            return "the game is over, yet goes on"
    elif not (head.prompt and c.position.depth and playing(c)):
        return "the game is not over, yet cannot go on"
    return NULL


cdef const char* check_all(Context* c, Head* copy) noexcept nogil:
    cdef Check[7] checks = [check_head, check_zombies, check_tokens, check_piles, check_script, check_team, check_tasks]
    cdef const char* found = complete(c.mission, copy)
    cdef int i
    if found == NULL and memcmp(copy, c.position, c.mission.at.size):
        return "a field does not follow from the others"
    for i in range(7):
        found = found if found else checks[i](c)
    return found if found or c.position.head.ending else check_prompt(c, copy)


cdef const char* broken_invariant(const void* mission, const Head* position) noexcept nogil:
    cdef Context c
    init_context(&c, mission, position, NULL)
    cdef Head* copy = <Head*>malloc(c.mission.at.size)
    if copy == NULL:
        return "there is no memory to check the position"
    cdef const char* found = check_all(&c, <Head*>memcpy(copy, position, c.mission.at.size))
    free(copy)
    return found
