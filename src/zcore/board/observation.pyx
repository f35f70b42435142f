"""A position as an array of bytes, for learning agents. Counts stop at 255."""

from libc.string cimport memcpy, memset

from zcore.bits cimport Walk, Word, advance, each, pop_lowest
from zcore.board.codes cimport COUNTED_SKILLS, PROMPTS, SKILLS, Job, Prompt
from zcore.board.inventory cimport is_empty_gun, item_of
from zcore.board.position cimport (
    UNEXPLORED, Position, Survivor, Table, cars, danger, deck, discards, is_in, lay_out, noise_tokens, on_board,
    subject_of, top, zombie_deck, zone_set,
)
from zcore.board.spawn cimport active_spawns

# In the order of plan_observation.
cdef enum Part:
    ZOMBIES, NOISE, OBJECTIVES, SPAWNS, UNEXPLORED_ROOMS, SUBJECT_ZONE, PROMPT_ZONE, DOORS, CAR_ZONES, CARGO
    SURVIVORS, SURVIVOR_ZONES, HANDS, RESERVES, SURVIVOR_SKILLS, PROMPT, TURN, TOKENS, DECK, DISCARDS, ZOMBIE_DECK
    SUPPLY, GAME

cdef enum:
    SURVIVOR_FIELDS = 12


cdef list plan_observation(Tables* tables):
    zones, team, items = tables.zone_count, tables.team_size, tables.item_count
    parts = [
        ("zombies", (zones, 4), "Walkers, Runners, Fatties and Abominations in each zone, in board order"),
        ("noise", (zones,), "Noise tokens in each zone; 255 where a survivor is being loud"),
        ("objectives", (zones,), "Objectives still lying in each zone"),
        ("spawns", (zones,), "Active spawn points in each zone"),
        ("unexplored", (zones,), "1 for a room that will draw a zombie card when its building is opened"),
        ("subject_zone", (zones,), "1 where the survivor whom the prompt concerns stands"),
        ("prompt_zone", (zones,), "1 for the zone being attacked or bitten"),
        ("doors", (tables.door_count,), "1 for each open door"),
        ("car_zones", (tables.car_count, zones), "For each car, 1 where it stands; 2 once a pimpmobile is searched"),
        ("cargo", (tables.car_count, tables.cargo_row), "Each car's load of each item that a goal asks for"),
        (
            "survivors", (team, SURVIVOR_FIELDS),
            "For each survivor: on the board, status, the observer's own, subject of the prompt, has been activated, "
            "wounds, XP, level, seated, driving, empty guns in hand, gifted actions",
        ),
        ("survivor_zones", (team, zones), "For each survivor, 1 where they stand"),
        ("hands", (team, items), "Copies of each item in each survivor's hands, in order of name"),
        ("reserves", (team, items), "The same for the reserve"),
        ("skills", (team, SKILLS), "1 for each skill that each survivor has"),
        ("prompt", (PROMPTS,), "1 for the kind of prompt; the first place means that the game is over"),
        (
            "turn", (COUNTED_SKILLS + 6,),
            "Ordinary actions left; free Move, search, combat, melee and ranged actions; whether the search, re-roll, "
            "Medic, Born Leader, Destiny and Loud have been used",
        ),
        ("tokens_taken", (tables.objective_count,), "1 for each objective token that has been taken"),
        ("deck", (items,), "Copies of each item in the equipment deck"),
        ("discards", (items,), "The same for its discards"),
        ("zombie_deck", (tables.zombie_card_count,), "Copies of each kind of zombie card still to come"),
        ("supply", (4,), "Figures of each type in the supply"),
        (
            "game", (8,),
            "Round, danger level, whether the observer is first player, hits on the Abomination, dice of this attack, "
            "its hits, bites left, the item that Destiny weighs (from 1)",
        ),
    ]
    for index, (_, shape, _) in enumerate(parts):
        tables.observation[index + 1] = tables.observation[index] + shape[0] * (shape[1] if len(shape) > 1 else 1)
    tables.observation_size = tables.observation[len(parts)]
    return parts


cdef inline void observe_survivor(Table* t, int who, int player, int subject, uint8_t* out) noexcept nogil:
    cdef const int* at = t.tables.observation
    cdef const Survivor* survivor = &t.team[who]
    cdef uint8_t* fields = out + at[<int>SURVIVORS] + who * SURVIVOR_FIELDS
    cdef uint8_t* hands = out + at[<int>HANDS] + who * t.tables.item_count
    cdef uint8_t* reserve = out + at[<int>RESERVES] + who * t.tables.item_count
    cdef uint8_t* known = out + at[<int>SURVIVOR_SKILLS] + who * SKILLS
    cdef Word skills = survivor.skills
    cdef int i
    fields[0] = out[at[<int>SURVIVOR_ZONES] + who * t.tables.zone_count + survivor.zone] = on_board(t, who)
    fields[1] = survivor.status
    fields[2] = survivor.player == player
    fields[3] = who == subject
    fields[4] = is_in(t.position.activated, who)
    fields[5] = survivor.wounds
    fields[6] = min(survivor.xp, 255)
    fields[7] = survivor.level
    fields[8] = survivor.car != 0
    fields[9] = survivor.driving
    fields[10] = is_empty_gun(survivor.hands[0]) + is_empty_gun(survivor.hands[1])
    fields[11] = survivor.gifted
    for i in range(2):
        hands[max(item_of(survivor.hands[i]), 0)] += survivor.hands[i] != 0
    for i in range(survivor.stored):
        reserve[item_of(survivor.reserve[i])] += 1
    while skills:
        known[pop_lowest(&skills)] = 1


cdef inline void mark(uint8_t* out, const Word* members, int words) noexcept nogil:
    cdef Walk walk = each(members, words)
    while advance(&walk):
        out[walk.at] = 1


cdef inline void observe_board(Table* t, uint8_t* out) noexcept nogil:
    cdef const int* at = t.tables.observation
    cdef int zones = t.tables.zone_count
    cdef Word left = t.position.places_left
    cdef int car
    memcpy(out + at[<int>ZOMBIES], t.hordes, 4 * zones)
    memcpy(out + at[<int>NOISE], noise_tokens(t), zones)
    if t.position.loud_by:
        out[at[<int>NOISE] + t.position.loud_zone] = 255
    while left:
        out[at[<int>OBJECTIVES] + t.tables.objectives[pop_lowest(&left)].zone] += 1
    left = active_spawns(t)
    while left:
        out[at[<int>SPAWNS] + t.tables.spawns[pop_lowest(&left)].zone] += 1
    left = t.position.tokens_taken
    mark(out + at[<int>TOKENS], &left, 1)
    mark(out + at[<int>UNEXPLORED_ROOMS], zone_set(t, UNEXPLORED), t.words)
    mark(out + at[<int>DOORS], t.open_doors, t.tables.door_words)
    for car in range(t.tables.car_count):
        out[at[<int>CAR_ZONES] + car * zones + cars(t)[car].zone] = 1 + (cars(t)[car].searched != 0)
    if t.tables.cargo_row:
        memcpy(out + at[<int>CARGO], <uint8_t*>t.position + t.tables.at.cargo, t.tables.car_count * t.tables.cargo_row)


cdef void observe(const void* tables, const Head* head, int player, uint8_t* out) noexcept nogil:
    cdef const Position* position = <const Position*>head
    cdef const int* at = (<const Tables*>tables).observation
    cdef uint8_t* game = out + at[<int>GAME]
    cdef int i, subject
    cdef Table t
    lay_out(&t, tables, head, NULL)
    memset(out, 0, t.tables.observation_size)
    observe_board(&t, out)
    subject = subject_of(&t)
    for i in range(t.tables.team_size):
        observe_survivor(&t, i, player, subject, out)
    if subject >= 0:
        out[at[<int>SUBJECT_ZONE] + t.team[subject].zone] = 1
    out[at[<int>PROMPT] + head.prompt] = 1
    for i in range(COUNTED_SKILLS):
        out[at[<int>TURN] + i] = position.turn.left[i]
        out[at[<int>TURN] + COUNTED_SKILLS + i] = is_in(position.turn.used, i)
    memcpy(out + at[<int>DECK], deck(&t), t.tables.item_count)
    memcpy(out + at[<int>DISCARDS], discards(&t), t.tables.item_count)
    memcpy(out + at[<int>ZOMBIE_DECK], zombie_deck(&t), t.tables.zombie_card_count)
    memcpy(out + at[<int>SUPPLY], position.supply, 4)
    game[0] = min(head.round, 255U)
    game[1] = danger(&t)
    game[2] = position.first_player == player
    game[3] = position.abomination_hits
    game[4] = min(position.rolls[0].dice + position.rolls[1].dice, 255)
    game[5] = min(position.rolls[0].hits + position.rolls[1].hits, 255)
    if head.prompt == Prompt.ASK_WOUND:
        game[6] = min(top(&t).count, 255)
        out[at[<int>PROMPT_ZONE] + top(&t).zone] = 1
    elif head.prompt == Prompt.ASK_DESTINY:
        game[7] = item_of(top(&t).detail) + 1
    elif head.prompt and top(&t).job == Job.ATTACKING:
        out[at[<int>PROMPT_ZONE] + position.rolls[top(&t).count == 1].zone] = 1
