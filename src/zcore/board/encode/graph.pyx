"""The arrays of the graph that change from one position to the next. One that nobody asked for is NULL."""

from libc.stdint cimport INT16_MAX, uint8_t
from libc.string cimport memcpy, memset

from zcore.batch.graph cimport ACTION_POINTERS, ACTIONS, LEGAL_IDS, array_of, saturated
from zcore.board.encode.graph_actions cimport write_actions
from zcore.board.encode.graph_counts cimport write_number
from zcore.board.encode.graph_map cimport write_map
from zcore.board.encode.graph_rows cimport (
    CAR_POINTERS, CAR_ROWS, CARD_AXIS, CARD_COUNTS, CARGO_ROWS, CRATE_POINTERS, HORDES, INVENTORIES, LYING_CARDS,
    OBJECTIVE_ROWS, PORTABLE_AXIS, PROMPT_ROW, RESTING, STARTER_POINTERS, STEER_POINTERS, SURVIVOR_POINTERS,
    SURVIVOR_ROWS, TASK_ROWS, TYPE_AXIS, TYPE_ROWS, ULTRARED_ROWS, ZOMBIE_CARD_AXIS, ZOMBIE_DECKS, ZONE_DECKS,
    ActionPointers, ActionRow, CardCounts, CarPointers, CarRow, CratePointers, InventoryCell, ObjectiveRow, PromptRow,
    RollRow, StarterPointers, SteerPointers, SurvivorPointers, SurvivorRow, TaskRow, TypeRow, UltraredRow,
)
from zcore.board.encode.graph_script cimport write_script
from zcore.board.model.codes cimport CAR_IS_DRIVABLE, CAR_IS_SEARCHABLE, CAR_IS_WRECKED, HANDS, MAX_TASKS, Prompt
from zcore.board.model.content cimport SkillSet
from zcore.board.model.context cimport Context, init_context
from zcore.board.model.fields cimport Position, Roll, Survivor, Task, Ultrared
from zcore.board.model.mission cimport CompiledMission
from zcore.board.model.parts cimport (
    bosses, cars, crates_taken, deck, discards, kills, leaders, lying, remains, resting, sixes, starter_owners, steers,
    supply, thrown, ultrared, zombie_deck,
)
from zcore.board.model.position cimport cargo_of, danger, is_in, is_in_turn, on_board
from zcore.board.model.skills cimport COUNTED_SKILLS, Skill
from zcore.board.read.decoding cimport describe_prompt
from zcore.board.readers cimport Prompt as Question
from zcore.board.rules.map.changes cimport equipment_deck, own_zombie_deck
from zcore.board.rules.survivors.inventory cimport count_cards, is_empty_gun, item_of, reserve_slots, skills_of
from zcore.board.rules.zombies.counts cimport horde_in
from zcore.codes cimport Ending
from zcore.util.bits cimport Cursor, Word, advance, each, has, pop_lowest
from zcore.util.cache cimport prefetch_all
from zcore.util.fields cimport mark_all
from zcore.util.wide cimport Wide, all_below, any_in, contains, merged, pop_least, without


cdef inline RollRow roll_row(const Roll* roll) noexcept nogil:
    return RollRow(
        saturated(roll.dice), saturated(roll.hits), saturated(roll.ones), roll.misses, roll.accuracy, roll.damage,
        roll.use, roll.by_priority, roll.reaps, roll.target,
    )


cdef inline void write_prompt(Context* c, int player, const Question* asked, PromptRow* row) noexcept nogil:
    cdef const Position* position = c.position
    cdef long long last_round = c.mission.switches.max_rounds
    cdef Word used = position.turn.used
    cdef int i
    memset(row, 0, sizeof(PromptRow))
    row.prompt[position.head.prompt] = row.phase[position.phase] = row.danger[<int>danger(c)] = True
    row.round = saturated(position.head.round)
    row.rounds_left = saturated(max(last_round - position.head.round, 0)) if last_round else 255
    row.won, row.ending, row.loss = position.head.ending == Ending.GOALS_MET, position.head.ending, position.loss
    row.observer, row.asked = player, max(position.head.to_act, 0)
    row.playing, row.first_player = position.player, position.first_player
    memcpy(&row.actions_left, position.turn.left, COUNTED_SKILLS)  # They lie in this order.
    while used:
        row.used[pop_lowest(&used)] = True
    row.spent_levels = position.turn.spent_levels
    row.bites_left = saturated(max(asked.bites, 0))
    row.zombies_gone = saturated(position.zombies_gone)
    if position.rolls[0].accuracy | position.rolls[1].accuracy:
        row.first_roll, row.second_roll = roll_row(&position.rolls[0]), roll_row(&position.rolls[1])
    if c.mission.has_sixes:
        row.first_sixes, row.second_sixes = sixes(c).owed[0], sixes(c).owed[1]
        row.added_dice, row.hits_to_sort = sixes(c).adding, sixes(c).hits
    for i in range(c.mission.die_slots):
        row.thrown[i] = thrown(c)[i]


cdef inline void write_tasks(Context* c, TaskRow* rows) noexcept nogil:
    cdef const Task* task
    cdef int i
    for i in range(c.position.depth):
        task = &c.position.tasks[i]
        rows[i] = TaskRow(task.job, task.stage, task.who, task.zone, min(task.count, INT16_MAX), task.detail)
    for i in range(c.position.depth, MAX_TASKS):
        if rows[i].job < 0:
            return
        memset(&rows[i], -1, sizeof(TaskRow))


cdef void write_resting(Context* c, uint8_t* out, int width) noexcept nogil:
    cdef Word fast = c.mission.with_speed[2]
    cdef int zone, kind
    while fast:
        kind = pop_lowest(&fast)
        for zone in range(c.mission.zone_count):
            out[zone * width + kind] = resting(c, zone)[c.mission.types[kind].resting_slot]


cdef inline void write_zombies(Context* c, const Question* asked, const Graph* graph) noexcept nogil:
    cdef const CompiledMission* mission = c.mission
    cdef uint8_t* hordes = <uint8_t*>array_of(graph, HORDES)
    cdef TypeRow* types = <TypeRow*>array_of(graph, TYPE_ROWS)
    cdef uint8_t* decks = <uint8_t*>array_of(graph, ZOMBIE_DECKS)
    cdef int width = graph.sizes[<int>TYPE_AXIS]
    cdef Cursor cursor = each(c.zombie_zones, c.words)
    cdef int i
    if hordes and width == c.width:
        memcpy(hordes, c.hordes, width * mission.zone_count)
    elif hordes:
        memset(hordes, 0, width * mission.zone_count)
        while advance(&cursor):
            memcpy(hordes + width * cursor.at, horde_in(c, cursor.at), mission.type_count)
    for i in range(mission.type_count if types else 0):
        types[i] = TypeRow(
            supply(c)[i], saturated(kills(c)[i]) if mission.counts_kills else 0, is_in(c.position.short_of, i),
            remains(c)[i] if mission.leaving else 0, i == asked.zombie,
            mission.has_bosses and is_in(bosses(c).drawn, i),
        )
    for i in range(1 + mission.zombie_deck_count if decks else 0):
        memcpy(decks, own_zombie_deck(c, i) if i else zombie_deck(c), mission.zombie_card_count)
        decks += graph.sizes[<int>ZOMBIE_CARD_AXIS]
    if mission.fast_count and graph.arrays[RESTING]:
        write_resting(c, <uint8_t*>array_of(graph, RESTING), width)


cdef inline int place_on_offer(Context* c, int who, int level) noexcept nogil:
    cdef int i
    for i in range(c.mission.members[who].choice_counts[level] if c.team[who].learned[level] else 0):
        if c.mission.members[who].choices[level][i] + 1 == c.team[who].learned[level]:
            return i + 1
    return 0


cdef void count_dice_skills(Context* c, int who, uint8_t* copies) noexcept nogil:
    cdef SkillSet skills = skills_of(c, who)
    copies[<int>Skill.EXTRA_DIE_MELEE] *= skills.dice[0]
    copies[<int>Skill.EXTRA_DIE_RANGED] *= skills.dice[1]
    copies[<int>Skill.EXTRA_DIE_COMBAT] *= skills.dice[2]


cdef inline void write_survivor(Context* c, int who, SurvivorRow* row) noexcept nogil:
    cdef const Survivor* survivor = &c.team[who]
    cdef Wide skills = without(survivor.skills, all_below(COUNTED_SKILLS))
    cdef int next_level = c.mission.switches.danger_xp[survivor.level] if survivor.level < 3 else 0
    memset(row, 0, sizeof(SurvivorRow))
    row.exists = row.status[survivor.status] = True
    row.seat, row.in_turn, row.loud = survivor.player, is_in_turn(c, who), c.position.loud_by == who + 1
    row.activated, row.toughened = is_in(c.position.activated, who), is_in(c.position.toughened, who)
    row.kid, row.health = c.mission.members[who].is_kid, c.mission.members[who].health
    row.companion = is_in(c.mission.companions, who)
    row.wounds, row.xp, row.level = survivor.wounds, saturated(survivor.xp), survivor.level
    row.xp_to_next_level = saturated(max(next_level - survivor.xp, 0))
    row.learned_at_orange, row.learned_at_red = place_on_offer(c, who, 0), place_on_offer(c, who, 1)
    row.seated, row.driving, row.gifted_actions = survivor.car != 0, survivor.driving, survivor.gifted
    row.cards, row.card_limit = count_cards(survivor), HANDS + reserve_slots(survivor)
    row.wounds_due, row.pending_flags = survivor.wounds_due, survivor.pending_flags
    memcpy(row.has, survivor.copies, COUNTED_SKILLS)
    mark_all(row.has, <const Word*>&skills, 2)
    if c.mission.switches.dice_skills_add_up:
        count_dice_skills(c, who, row.has)


cdef inline void write_inventory(const Survivor* survivor, InventoryCell* cells) noexcept nogil:
    cdef int i
    for i in range(HANDS):
        cells[max(item_of(survivor.hands[i]), 0)].in_hand += survivor.hands[i] != 0
        cells[max(item_of(survivor.hands[i]), 0)].empty_in_hand += is_empty_gun(survivor.hands[i])
    for i in range(survivor.stored):
        cells[item_of(survivor.reserve[i])].in_reserve += 1
        cells[item_of(survivor.reserve[i])].empty_in_reserve += is_empty_gun(survivor.reserve[i])


cdef inline void write_team(Context* c, int player, const Question* asked, const Graph* graph) noexcept nogil:
    cdef SurvivorRow* rows = <SurvivorRow*>array_of(graph, SURVIVOR_ROWS)
    cdef SurvivorPointers* pointers = <SurvivorPointers*>array_of(graph, SURVIVOR_POINTERS)
    cdef InventoryCell* cells = <InventoryCell*>array_of(graph, INVENTORIES)
    cdef int cards = graph.sizes[<int>CARD_AXIS]
    cdef const Survivor* survivor
    cdef int who
    if cells:
        memset(cells, 0, c.mission.team_size * cards * sizeof(InventoryCell))
    for who in range(c.mission.team_size):
        survivor = &c.team[who]
        if rows:
            write_survivor(c, who, &rows[who])
            rows[who].own = survivor.player == player
            rows[who].subject, rows[who].trade_partner = who == asked.survivor, who == asked.partner
        if cells:
            write_inventory(survivor, cells + who * cards)
        if pointers:
            pointers[who] = SurvivorPointers(
                survivor.zone if on_board(c, who) else -1, survivor.car - 1, item_of(survivor.hands[0]),
                item_of(survivor.hands[1]), leaders(c)[who] - 1 if c.mission.has_companions else -1,
            )


cdef void write_rare_cards(Context* c, const Graph* graph) noexcept nogil:
    cdef uint8_t* decks = <uint8_t*>array_of(graph, ZONE_DECKS)
    cdef uint8_t* floors = <uint8_t*>array_of(graph, LYING_CARDS)
    cdef uint8_t* loads = <uint8_t*>array_of(graph, CARGO_ROWS)
    cdef int width = graph.sizes[<int>CARD_AXIS]
    cdef Wide items = c.mission.traits.cargo
    cdef int item, i
    for i in range(1, 1 + c.mission.equipment_deck_count if decks else 0):
        memcpy(decks + i * width, equipment_deck(c, i), c.mission.item_count)
    for i in range(c.mission.zone_count if floors and c.mission.portable_row else 0):
        memcpy(floors + i * graph.sizes[<int>PORTABLE_AXIS], lying(c, i), c.mission.portable_row)
    while loads and any_in(items):
        item = pop_least(&items)
        for i in range(c.mission.car_count):
            loads[i * width + item] = cargo_of(c, i, item)[0]


cdef inline void write_cards(Context* c, const Question* asked, CardCounts* rows) noexcept nogil:
    cdef const Position* position = c.position
    cdef const uint8_t* in_deck = deck(c)
    cdef const uint8_t* discarded = discards(c)
    cdef int items = c.mission.item_count
    cdef Wide some = position.pimp_weapons
    cdef Word left, counts
    cdef int i
    for i in range(items):  # One store for the whole row, whose first two bytes these are.
        counts = in_deck[i] | discarded[i] << 8
        memcpy(&rows[i], &counts, sizeof(CardCounts))
    left = position.top_left
    while left:
        rows[c.mission.top_cards[pop_lowest(&left)]].on_top += 1
    left = position.starters_left
    while left:
        rows[c.mission.starters[pop_lowest(&left)]].to_deal += 1
    while any_in(some):
        rows[pop_least(&some)].in_pimpmobiles = True
    some = merged(position.given, position.taken)
    while any_in(some):
        i = pop_least(&some)
        rows[i].traded = contains(position.given, i) + 2 * contains(position.taken, i)
    for i in range(2):
        if position.rolls[i].dice and position.rolls[i].weapon < items:
            rows[position.rolls[i].weapon].rolled_with |= 1 << i
    if asked.kind == Prompt.ASK_DESTINY:
        rows[asked.item].weighed = True


cdef inline void write_tokens(Context* c, const Graph* graph) noexcept nogil:
    cdef CarRow* rows = <CarRow*>array_of(graph, CAR_ROWS)
    cdef CarPointers* pointers = <CarPointers*>array_of(graph, CAR_POINTERS)
    cdef ObjectiveRow* objectives = <ObjectiveRow*>array_of(graph, OBJECTIVE_ROWS)
    cdef int i, states
    for i in range(c.mission.car_count if rows else 0):
        states = c.mission.cars[i].states ^ cars(c)[i].changed
        rows[i] = CarRow(
            states & CAR_IS_DRIVABLE != 0, states & CAR_IS_SEARCHABLE != 0, states & CAR_IS_WRECKED != 0,
            cars(c)[i].searched, cars(c)[i].noise, is_in(c.position.escaped_cars, i),
        )
    for i in range(c.mission.car_count if pointers else 0):
        pointers[i].zone = cars(c)[i].zone
    for i in range(c.mission.objective_count if objectives else 0):
        objectives[i] = ObjectiveRow(is_in(c.position.places_left, i), is_in(c.position.tokens_taken, i))


cdef void write_ultrared(Context* c, int who, UltraredRow* row) noexcept nogil:
    cdef const Ultrared* beyond = ultrared(c) + who
    cdef Wide skills
    cdef int i
    memset(row, 0, sizeof(UltraredRow))
    row.exists = True
    write_number(beyond.steps, &row.steps)
    for i in range(beyond.count):
        skills = c.mission.skill_sets[beyond.skills[i] - 1].skills
        while any_in(skills):
            row.learns[pop_least(&skills)] = i + 1
    for i in range(c.mission.roster_skill_count):
        mark_all(row.offers, <const Word*>&c.mission.skill_sets[c.mission.roster_skills[i]].skills, 2)


cdef inline void write_box(Context* c, const Graph* graph) noexcept nogil:
    """The arrays that are mere padding under the first edition's rules."""
    cdef const CompiledMission* mission = c.mission
    cdef CratePointers* crates = <CratePointers*>array_of(graph, CRATE_POINTERS)
    cdef StarterPointers* starters = <StarterPointers*>array_of(graph, STARTER_POINTERS)
    cdef int i, car
    for i in range(mission.crate_count if crates else 0):
        car = mission.crates[i].car
        crates[i] = CratePointers(cars(c)[car].zone if car >= 0 else mission.crates[i].zone, car)
        if has(crates_taken(c), i):
            crates[i] = CratePointers(-1, -1)
    for i in range(mission.starter_count * mission.switches.deals_all if starters else 0):
        starters[i] = StarterPointers(mission.starters[i], starter_owners(c)[i] - 1)
    for i in range(mission.steer_slots * mission.switches.steers_odd_figures if graph.arrays[STEER_POINTERS] else 0):
        (<SteerPointers*>array_of(graph, STEER_POINTERS))[i].zone = steers(c)[i] - 1
    for i in range(mission.team_size * mission.switches.ultrared if graph.arrays[ULTRARED_ROWS] else 0):
        write_ultrared(c, i, <UltraredRow*>array_of(graph, ULTRARED_ROWS) + i)


cdef inline void prefetch_row(const Graph* graph, int which, size_t most) noexcept nogil:
    prefetch_all(<char*>array_of(graph, which) + graph.strides[which], min(most, graph.strides[which]))


cdef inline void prefetch_next(const CompiledMission* mission, const Graph* graph) noexcept nogil:
    """The next game's rows lie in too many arrays for the processor to foresee."""
    prefetch_row(graph, SURVIVOR_ROWS, mission.team_size * sizeof(SurvivorRow))
    prefetch_row(graph, INVENTORIES, mission.team_size * mission.item_count * sizeof(InventoryCell))
    prefetch_row(graph, LEGAL_IDS, 1)
    prefetch_row(graph, ACTIONS, 6 * sizeof(ActionRow))
    prefetch_row(graph, ACTION_POINTERS, 6 * sizeof(ActionPointers))


cdef void write_graph(
    const void* mission, const Head* head, int player, const ActionId* legal, int count, const Graph* graph
) noexcept nogil:
    cdef Context c
    cdef Question asked
    init_context(&c, mission, head, NULL)
    prefetch_next(c.mission, graph)
    describe_prompt(&c, &asked)
    if graph.arrays[PROMPT_ROW]:
        write_prompt(&c, player, &asked, <PromptRow*>array_of(graph, PROMPT_ROW))
    if graph.arrays[TASK_ROWS]:
        write_tasks(&c, <TaskRow*>array_of(graph, TASK_ROWS))
    write_map(&c, &asked, graph)
    write_zombies(&c, &asked, graph)
    write_team(&c, player, &asked, graph)
    if graph.arrays[CARD_COUNTS]:
        write_cards(&c, &asked, <CardCounts*>array_of(graph, CARD_COUNTS))
    if c.mission.has_rare_actions or c.mission.equipment_deck_count:
        write_rare_cards(&c, graph)
    write_tokens(&c, graph)
    write_script(&c, graph)
    write_box(&c, graph)
    if graph.arrays[ACTIONS] or graph.arrays[ACTION_POINTERS]:
        write_actions(&c, asked.survivor, legal, count, graph)
