"""The parts of the graph encoding that change from one position to the next."""

from libc.stdint cimport INT16_MAX, int16_t, uint8_t
from libc.string cimport memcmp, memcpy, memset

from zcore.batch.graph cimport ACTION_POINTERS, ACTIONS, LEGAL_IDS, array_of, saturated
from zcore.board.encode.graph_actions cimport write_actions
from zcore.board.encode.graph_fixed cimport write_fixed
from zcore.board.encode.graph_rows cimport (
    CAR_POINTERS, CAR_ROWS, CARD_AXIS, CARD_COUNTS, CARGO_ROWS, CRATE_POINTERS, GOAL_ROWS, GOAL_SURVIVORS, HORDES,
    INVENTORIES, LINK_ROWS, LYING_CARDS, OBJECTIVE_ROWS, PROMPT_ROW, RESTING, SIGHT, STARTER_POINTERS, STEER_POINTERS,
    SURVIVOR_AXIS, SURVIVOR_POINTERS, SURVIVOR_ROWS, TASK_ROWS, TYPE_AXIS, TYPE_ROWS, ULTRARED_ROWS, ZOMBIE_CARD_AXIS,
    ZOMBIE_DECKS, ZONE_AXIS, ZONE_DECKS, ZONE_ROWS, ActionPointers, ActionRow, CardCounts, CarPointers, CarRow,
    CratePointers, GoalNow, GoalRow, GoalSurvivor, InventoryCell, LinkRow, ObjectiveRow, PromptRow, RollRow,
    StarterPointers, SteerPointers, SurvivorPointers, SurvivorRow, TaskRow, TypeNow, TypeRow, UltraredRow, ZoneLasting,
    ZoneNow, ZoneRow,
)
from zcore.board.encode.graph_script cimport count_spawn_clauses, write_number, write_script
from zcore.board.model.codes cimport (
    CAR_IS_DRIVABLE, CAR_IS_SEARCHABLE, CAR_IS_WRECKED, HANDS, MAX_TASKS, MAX_ZONES, Prompt,
)
from zcore.board.model.context cimport Context, init_context
from zcore.board.model.fields cimport Hurt, Position, Roll, Survivor, Task, TriggerState, Ultrared
from zcore.board.model.mission cimport CompiledMission, Condition, Door, SkillSet
from zcore.board.model.parts cimport (
    bosses, cars, cleared_zones, crates_taken, deck, discards, hurt_abominations, kills, leaders, locks, looted_zones,
    noise_tokens, noisy_zones, remains, resting, rooms_to_fill, sixes, starter_owners, steers, supply, survivor_zones,
    trigger_states, ultrared, unexplored_rooms, zombie_deck,
)
from zcore.board.model.position cimport cargo_of, danger, is_in, is_in_turn, on_board
from zcore.board.model.skills cimport COUNTED_SKILLS, Skill
from zcore.board.read.decoding cimport describe_prompt
from zcore.board.readers cimport Prompt as Question
from zcore.board.rules.map.changes cimport (
    equipment_deck, is_locked, lying_of, own_zombie_deck, permanent_noise, spawn_zone,
)
from zcore.board.rules.map.sight cimport look_around
from zcore.board.rules.scenario.goals cimport Progress, progress_of
from zcore.board.rules.survivors.inventory cimport count_cards, is_empty_gun, item_of, reserve_slots, skills_of
from zcore.board.rules.zombies.counts cimport any_hurt, count_zombies, horde_in
from zcore.board.rules.zombies.movement cimport count_steers
from zcore.board.rules.zombies.spawn cimport active_spawns
from zcore.codes cimport Ending
from zcore.util.bits cimport Cursor, Word, advance, bit, each, each_common, has, pop_lowest
from zcore.util.cache cimport prefetch_all
from zcore.util.fields cimport mark_all
from zcore.util.wide cimport Wide, all_below, any_in, contains, merged, pop_least, without

# All that the doors and the zones' `lasting` features follow from, on a board whose sets fit one word.
cdef struct Lasting:
    Word open_doors
    Word locks
    Word unexplored
    Word objectives
    Word spawns
    Word noise_changes

# What a graph's arrays show, so that most steps can leave most of them alone.
cdef struct Notes:
    Lasting lasting
    Word marked  # the only zones with anything in their `now`


cdef inline RollRow roll_row(const Roll* roll) noexcept nogil:
    return RollRow(
        saturated(roll.dice), saturated(roll.hits), saturated(roll.ones), roll.misses, roll.accuracy, roll.damage,
        roll.use, roll.by_priority, roll.reaps, roll.target,
    )


cdef inline void write_prompt(Context* c, int player, const Question* asked, PromptRow* row) noexcept nogil:
    cdef const Position* position = c.position
    cdef long long last_round = c.mission.switches.max_rounds
    cdef Word used = position.turn.used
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


cdef inline void mark_zones(uint8_t* feature, const Word* zones, int words) noexcept nogil:
    """`feature` is that of the first zone."""
    cdef Cursor cursor = each(zones, words)
    while advance(&cursor):
        feature[cursor.at * sizeof(ZoneRow)] = True


cdef inline void count_spawns(Context* c, uint8_t* feature, Word spawns) noexcept nogil:
    while spawns:
        feature[spawn_zone(c, pop_lowest(&spawns)) * sizeof(ZoneRow)] += 1


cdef void write_lasting(Context* c, ZoneRow* rows) noexcept nogil:
    cdef ZoneLasting* first = &rows[0].lasting
    cdef Word places = c.position.places_left
    cdef int zone
    for zone in range(c.mission.zone_count):
        rows[zone].lasting = ZoneLasting(permanent_noise(c, zone), 0, 0, 0, 0, 0, 0)
        rows[zone].lasting.loot = c.mission.zones[zone].has_loot and not has(looted_zones(c), zone)
    while places:
        rows[c.mission.objectives[pop_lowest(&places)].zone].lasting.objectives += 1
    count_spawns(c, &first.active_spawns, active_spawns(c))
    count_spawns(c, &first.started_spawns, c.position.started_spawns)
    count_spawns(c, &first.neutralized_spawns, c.position.neutralized)
    mark_zones(&first.unexplored, unexplored_rooms(c), c.words)


cdef inline Word zones_to_mark(Context* c) noexcept nogil:
    cdef const Position* position = c.position
    cdef Word zones = c.zombie_zones[0] | noisy_zones(c)[0] | survivor_zones(c)[0]
    cdef int i
    if c.words > 1 or position.spawns_due or position.loud_by or rooms_to_fill(c)[0] or count_steers(c):
        return ~<Word>0
    if c.mission.has_bosses and bosses(c).zone:
        zones |= bit(bosses(c).zone - 1)
    for i in range(c.mission.team_size):
        zones |= bit(c.team[i].zone)
    for i in range(c.mission.car_count):
        zones |= bit(cars(c)[i].zone)
    return zones | cleared_zones(c)[0] | bit(position.rolls[0].zone) | bit(position.rolls[1].zone)


cdef inline void write_zones(Context* c, Notes* notes, ZoneRow* rows) noexcept nogil:
    cdef ZoneNow* first = &rows[0].now
    cdef Cursor zones = each(noisy_zones(c), c.words)
    cdef int i
    if notes.marked == ~<Word>0:
        for i in range(c.mission.zone_count):
            memset(&rows[i].now, 0, sizeof(ZoneNow))
    else:
        while notes.marked:
            memset(&rows[pop_lowest(&notes.marked)].now, 0, sizeof(ZoneNow))
    notes.marked = zones_to_mark(c)

    while advance(&zones):
        rows[zones.at].now.noise = noise_tokens(c)[zones.at]
    rows[c.position.loud_zone].now.loud = c.position.loud_by != 0
    count_spawns(c, &first.spawns_due, c.position.spawns_due)
    mark_zones(&first.to_fill, rooms_to_fill(c), c.words)
    mark_zones(&first.cleared, cleared_zones(c), c.words)
    mark_zones(&first.had_survivors, survivor_zones(c), c.words)
    if c.mission.has_bosses and bosses(c).zone:
        rows[bosses(c).zone - 1].now.in_question = 2
    for i in range(2):
        rows[c.position.rolls[i].zone].now.rolled_at |= (c.position.rolls[i].dice > 0) << i
    for i in range(count_steers(c)):
        rows[steers(c)[i] - 1].now.steered_to |= 1 << min(i, 7)


cdef void write_sight(Context* c, const Graph* graph, int zone) noexcept nogil:
    cdef int16_t ranges[MAX_ZONES]
    cdef uint8_t* row = <uint8_t*>array_of(graph, SIGHT) + zone * graph.sizes[<int>ZONE_AXIS]
    cdef Cursor zones = each(c.mission.in_view + zone * c.words, c.words)
    look_around(c.mission, c.open_doors, zone, ranges)
    while advance(&zones):
        row[zones.at] = saturated(ranges[zones.at] + 1)


cdef void write_sight_through(Context* c, const Graph* graph, const Door* door) noexcept nogil:
    """Only a zone that could see both sides of a door can see through it."""
    cdef const Word* seen_from = c.mission.seen_from
    cdef Cursor zones = each_common(seen_from + door.a * c.words, seen_from + door.b * c.words, c.words)
    while advance(&zones):
        write_sight(c, graph, zones.at)


cdef void write_doors(Context* c, const Graph* graph) noexcept nogil:
    cdef LinkRow* rows = <LinkRow*>array_of(graph, LINK_ROWS)
    cdef int i
    for i in range(c.mission.zone_count if graph.is_blank else 0):
        write_sight(c, graph, i)
    for i in range(c.mission.door_count):
        if rows[i].open != has(c.open_doors, i):
            rows[i].open = has(c.open_doors, i)
            write_sight_through(c, graph, &c.mission.doors[i])
        rows[i].locked = is_locked(c, i)
        rows[i].bolted = c.mission.has_locks and has(locks(c), i)


cdef inline bint board_has_changed(Context* c, Lasting* shown) noexcept nogil:
    """Says True when in doubt."""
    cdef const Position* position = c.position
    cdef Lasting before = shown[0]
    shown[0] = Lasting(
        c.open_doors[0], locks(c)[0] if c.mission.has_locks else 0, unexplored_rooms(c)[0],
        <Word>position.places_left << 32 | position.tokens_taken,
        <Word>position.neutralized << 32 | c.position.started_spawns, position.noise_change_count,
    )
    if c.mission.has_loot or count_spawn_clauses(c.mission):
        return True
    return c.mission.multiword or shown.noise_changes or memcmp(shown, &before, sizeof(Lasting))


cdef void write_rare_zombies(Context* c, const Graph* graph, ZoneRow* zones) noexcept nogil:
    cdef uint8_t* out = <uint8_t*>array_of(graph, RESTING)
    cdef const Hurt* hurt
    cdef Word fast = c.mission.with_speed[2]
    cdef int i, kind
    while fast:
        kind = pop_lowest(&fast)
        for i in range(c.mission.zone_count):
            out[i * graph.sizes[<int>TYPE_AXIS] + kind] = resting(c, i)[c.mission.types[kind].resting_slot]
    for i in range(c.mission.hurt_slots if any_hurt(c) else 0):
        hurt = hurt_abominations(c) + i
        zones[hurt.zone].now.hurt_abominations += hurt.hits > 0
        zones[hurt.zone].now.most_hits = max(zones[hurt.zone].now.most_hits, hurt.hits)
        zones[hurt.zone].now.hits_in_all = saturated(zones[hurt.zone].now.hits_in_all + hurt.hits)


cdef inline void write_zombies(Context* c, const Graph* graph, ZoneRow* zones) noexcept nogil:
    cdef const CompiledMission* mission = c.mission
    cdef uint8_t* hordes = <uint8_t*>array_of(graph, HORDES)
    cdef TypeRow* types = <TypeRow*>array_of(graph, TYPE_ROWS)
    cdef uint8_t* decks = <uint8_t*>array_of(graph, ZOMBIE_DECKS)
    cdef int width = graph.sizes[<int>TYPE_AXIS]
    cdef Cursor cursor = each(c.zombie_zones, c.words)
    cdef int i
    if width == c.width:
        memcpy(hordes, c.hordes, width * mission.zone_count)
    else:
        memset(hordes, 0, width * mission.zone_count)
    while advance(&cursor):
        zones[cursor.at].now.zombies = saturated(count_zombies(c, cursor.at))
        if width != c.width:
            memcpy(hordes + width * cursor.at, horde_in(c, cursor.at), mission.type_count)
    for i in range(mission.type_count):
        types[i].now = TypeNow(
            supply(c)[i], saturated(kills(c)[i]) if mission.counts_kills else 0, is_in(c.position.short_of, i),
            remains(c)[i] if mission.leaving else 0, False, mission.has_bosses and is_in(bosses(c).drawn, i),
        )
    for i in range(1 + mission.zombie_deck_count):
        memcpy(decks, own_zombie_deck(c, i) if i else zombie_deck(c), mission.zombie_card_count)
        decks += graph.sizes[<int>ZOMBIE_CARD_AXIS]
    if mission.fast_count or any_hurt(c):
        write_rare_zombies(c, graph, zones)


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


cdef inline void write_team(Context* c, const Graph* graph, ZoneRow* zones, int player) noexcept nogil:
    cdef SurvivorRow* rows = <SurvivorRow*>array_of(graph, SURVIVOR_ROWS)
    cdef SurvivorPointers* pointers = <SurvivorPointers*>array_of(graph, SURVIVOR_POINTERS)
    cdef InventoryCell* cells = <InventoryCell*>array_of(graph, INVENTORIES)
    cdef int cards = graph.sizes[<int>CARD_AXIS]
    cdef const Survivor* survivor
    cdef int who
    memset(cells, 0, c.mission.team_size * cards * sizeof(InventoryCell))
    for who in range(c.mission.team_size):
        survivor = &c.team[who]
        write_survivor(c, who, &rows[who])
        write_inventory(survivor, cells + who * cards)
        rows[who].own = survivor.player == player
        pointers[who] = SurvivorPointers(
            survivor.zone if on_board(c, who) else -1, survivor.car - 1, item_of(survivor.hands[0]),
            item_of(survivor.hands[1]), leaders(c)[who] - 1 if c.mission.has_companions else -1,
        )
        zones[survivor.zone].now.survivors += on_board(c, who)


cdef inline void mark_question(Context* c, const Graph* graph, ZoneRow* zones, const Question* asked) noexcept nogil:
    cdef SurvivorRow* team = <SurvivorRow*>array_of(graph, SURVIVOR_ROWS)
    if asked.survivor >= 0:
        team[asked.survivor].subject = True
        zones[c.team[asked.survivor].zone].now.subject = on_board(c, asked.survivor)
    if asked.partner >= 0:
        team[asked.partner].trade_partner = True
    if asked.bites >= 0 or asked.zombie >= 0:
        zones[asked.zone].now.in_question |= 1
    if asked.zombie >= 0:
        (<TypeRow*>array_of(graph, TYPE_ROWS))[asked.zombie].now.steered = True
    if asked.kind == Prompt.ASK_DESTINY:
        (<CardCounts*>array_of(graph, CARD_COUNTS))[asked.item].weighed = True


cdef void write_rare_cards(Context* c, const Graph* graph) noexcept nogil:
    cdef int width = graph.sizes[<int>CARD_AXIS]
    cdef Wide items = c.mission.traits.portable
    cdef int item, i
    for i in range(1, 1 + c.mission.equipment_deck_count):
        memcpy(<uint8_t*>array_of(graph, ZONE_DECKS) + i * width, equipment_deck(c, i), c.mission.item_count)
    while any_in(items):
        item = pop_least(&items)
        for i in range(c.mission.zone_count):
            (<uint8_t*>array_of(graph, LYING_CARDS))[i * width + item] = lying_of(c, i, item)[0]
    items = c.mission.traits.cargo
    while any_in(items):
        item = pop_least(&items)
        for i in range(c.mission.car_count):
            (<uint8_t*>array_of(graph, CARGO_ROWS))[i * width + item] = cargo_of(c, i, item)[0]


cdef inline void write_cards(Context* c, const Graph* graph) noexcept nogil:
    cdef const Position* position = c.position
    cdef CardCounts* rows = <CardCounts*>array_of(graph, CARD_COUNTS)
    cdef const uint8_t* in_deck = deck(c)
    cdef const uint8_t* discarded = discards(c)
    cdef int items = c.mission.item_count
    cdef Wide some = position.pimp_weapons
    cdef Word left
    cdef int i
    for i in range(items):
        rows[i] = CardCounts(in_deck[i], discarded[i], 0, 0, 0, 0, 0, 0)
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
    if c.mission.has_rare_actions or c.mission.equipment_deck_count:
        write_rare_cards(c, graph)


cdef inline void write_tokens(Context* c, const Graph* graph, ZoneRow* zones) noexcept nogil:
    cdef CarRow* rows = <CarRow*>array_of(graph, CAR_ROWS)
    cdef ObjectiveRow* objectives = <ObjectiveRow*>array_of(graph, OBJECTIVE_ROWS)
    cdef bint escaped
    cdef int i, states
    for i in range(c.mission.car_count):
        escaped = is_in(c.position.escaped_cars, i)
        rows[i].searched, rows[i].noise, rows[i].escaped = cars(c)[i].searched, cars(c)[i].noise, escaped
        states = c.mission.cars[i].states ^ cars(c)[i].changed
        rows[i].drivable, rows[i].searchable = states & CAR_IS_DRIVABLE != 0, states & CAR_IS_SEARCHABLE != 0
        rows[i].wrecked = states & CAR_IS_WRECKED != 0
        (<CarPointers*>array_of(graph, CAR_POINTERS))[i].zone = cars(c)[i].zone
        zones[cars(c)[i].zone].now.cars += not escaped
    for i in range(c.mission.objective_count):
        objectives[i].lying, objectives[i].taken = is_in(c.position.places_left, i), is_in(c.position.tokens_taken, i)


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
    for i in range(mission.crate_count):
        car = mission.crates[i].car
        crates[i] = CratePointers(cars(c)[car].zone if car >= 0 else mission.crates[i].zone, car)
        if has(crates_taken(c), i):
            crates[i] = CratePointers(-1, -1)
    for i in range(mission.starter_count * mission.switches.deals_all):
        starters[i] = StarterPointers(mission.starters[i], starter_owners(c)[i] - 1)
    for i in range(mission.steer_slots * mission.switches.steers_odd_figures):
        (<SteerPointers*>array_of(graph, STEER_POINTERS))[i].zone = steers(c)[i] - 1
    for i in range(mission.team_size * mission.switches.ultrared):
        write_ultrared(c, i, <UltraredRow*>array_of(graph, ULTRARED_ROWS) + i)


cdef inline GoalNow goal_now(Context* c, const Condition* condition) noexcept nogil:
    cdef Progress found = progress_of(c, condition)
    return GoalNow(
        saturated(found.done), saturated(found.needed), <uint8_t>(255.0 * found.done / found.needed),
        found.done == found.needed, 0, 0, 0,
    )


cdef void write_triggers(Context* c, const Graph* graph) noexcept nogil:
    cdef int first = c.mission.goal_count + c.mission.loss_count
    cdef const TriggerState* state
    cdef GoalSurvivor* team
    cdef GoalNow* now
    cdef int i, who
    for i in range(c.mission.trigger_count):
        state, now = trigger_states(c) + i, &(<GoalRow*>array_of(graph, GOAL_ROWS))[first + i].now
        team = <GoalSurvivor*>array_of(graph, GOAL_SURVIVORS) + (first + i) * graph.sizes[<int>SURVIVOR_AXIS]
        if is_in(c.mission.watching, i):
            now[0] = goal_now(c, &c.mission.triggers[i].when)
        now.holds, now.spent, now.fired = state.holding, state.spent, state.fired
        now.due = state.due[c.mission.team_size]
        for who in range(c.mission.team_size):
            team[who].due = state.due[who]


cdef inline void write_goals(Context* c, const Graph* graph) noexcept nogil:
    cdef GoalRow* rows = <GoalRow*>array_of(graph, GOAL_ROWS)
    cdef int i
    for i in range(c.mission.goal_count):
        rows[i].now = goal_now(c, &c.mission.goals[i])
    for i in range(c.mission.loss_count):
        rows[c.mission.goal_count + i].now = goal_now(c, &c.mission.losses[i])
    if c.mission.trigger_count:
        write_triggers(c, graph)


cdef inline void prefetch_row(const Graph* graph, int which, size_t size) noexcept nogil:
    prefetch_all(<char*>array_of(graph, which) + graph.strides[which], size)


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
    cdef ZoneRow* zones = <ZoneRow*>array_of(graph, ZONE_ROWS)
    cdef Notes* notes = <Notes*>graph.notes
    cdef Context c
    cdef Question asked
    init_context(&c, mission, head, NULL)
    if graph.is_blank:
        write_fixed(c.mission, graph)
    prefetch_next(c.mission, graph)
    describe_prompt(&c, &asked)
    write_prompt(&c, player, &asked, <PromptRow*>array_of(graph, PROMPT_ROW))
    write_tasks(&c, <TaskRow*>array_of(graph, TASK_ROWS))
    if board_has_changed(&c, &notes.lasting) or graph.is_blank:
        write_lasting(&c, zones)
        write_doors(&c, graph)
    write_zones(&c, notes, zones)
    write_zombies(&c, graph, zones)
    write_team(&c, graph, zones, player)
    write_cards(&c, graph)
    write_tokens(&c, graph, zones)
    write_goals(&c, graph)
    write_script(&c, graph)
    write_box(&c, graph)
    mark_question(&c, graph, zones, &asked)
    write_actions(&c, asked.survivor, legal, count, graph)
