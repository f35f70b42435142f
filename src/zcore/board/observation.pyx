"""A position as an array of bytes, for learning agents. Counts stop at 255."""

from libc.string cimport memcpy, memset

from zcore.bits cimport Word, bit, pop_lowest
from zcore.board.changes cimport lying_in, trigger_states
from zcore.board.codes cimport PROMPTS, UNEXPLORED_ROOMS, Prompt
from zcore.board.extra_observation cimport observe_extra
from zcore.board.inventory cimport is_empty_gun, item_of
from zcore.board.jobs cimport Job
from zcore.board.marching cimport next_to_steer
from zcore.board.position cimport (
    Card, Context, Position, Survivor, cargo_in, cars, danger, deck, init_context, is_in, noise_tokens, subject_of, top,
    zone_set,
)
from zcore.board.skills cimport COUNTED_SKILLS, Skill
from zcore.board.spawn cimport active_spawns
from zcore.board.zombies cimport horde_in, supply

# In the order of plan_observation.
cdef enum Part:
    ZOMBIES, NOISE, OBJECTIVES, SPAWNS, UNEXPLORED_PART, SUBJECT_ZONE, PROMPT_ZONE, DOORS, CAR_ZONES, CARGO
    SURVIVORS, STANDING, HAND_CARDS, RESERVES, SURVIVOR_SKILLS, PROMPT, TURN, TOKENS, DECK, DISCARDS, ZOMBIE_DECK
    SUPPLY, GAME, LYING, ZONE_EQUIPMENT, ZONE_ZOMBIE_CARDS, TRIGGERS

cdef enum:
    SURVIVOR_FIELDS = 12
    USUAL_FLAGS = 6  # of what has been used this turn


cdef list plan_observation(CompiledMission* mission):
    zones, team, items = mission.zone_count, mission.team_size, mission.item_count
    later = {
        Prompt.ASK_ONES: mission.leaving, Prompt.ASK_RECRUIT: mission.draws_recruits,
        Prompt.ASK_TABLE: mission.switches.tracks_zombies,
    }
    prompts = [prompt for prompt in range(PROMPTS) if later.get(prompt, True)]
    for slot, prompt in enumerate(prompts):
        mission.prompt_slots[prompt] = slot
    mission.turn_flags = USUAL_FLAGS + (2 if mission.skills & (bit(Skill.SHOVE) | bit(Skill.BREAK_IN)) else 0)
    parts = [
        (
            "zombies", (zones, mission.type_count),
            "Walkers, Runners, Fatties and Abominations in each zone, in board order; then the mission's other types",
        ),
        ("noise", (zones,), "Noise tokens in each zone; 255 where a survivor is being loud"),
        ("objectives", (zones,), "Objectives still lying in each zone"),
        ("spawns", (zones,), "Active spawn points in each zone"),
        ("unexplored", (zones,), "1 for a room that will draw a zombie card when its building is opened"),
        ("subject_zone", (zones,), "1 where the survivor whom the prompt concerns stands"),
        ("prompt_zone", (zones,), "1 for the zone being attacked or bitten"),
        ("doors", (mission.door_count,), "1 for each open door"),
        ("car_zones", (mission.car_count, zones), "For each car, 1 where it stands; 2 once a pimpmobile is searched"),
        ("cargo", (mission.car_count, mission.cargo_row), "Each car's load of each item that a goal asks for"),
        (
            "survivors", (team, SURVIVOR_FIELDS),
            "For each survivor: on the board, status, the observer's own, subject of the prompt, has been activated, "
            "wounds, XP, level, seated, driving, empty guns in hand, gifted actions",
        ),
        ("survivor_zones", (team, zones), "For each survivor, 1 where they stand"),
        ("hands", (team, items), "Copies of each item in each survivor's hands, in order of name"),
        ("reserves", (team, items), "The same for the reserve"),
        ("skills", (team, mission.skill_count), "1 for each skill that each survivor has"),
        ("prompt", (len(prompts),), "1 for the kind of prompt; the first place means that the game is over"),
        (
            "turn", (COUNTED_SKILLS + mission.turn_flags,),
            "Ordinary actions left; free Move, search, combat, melee and ranged actions; whether the search, re-roll, "
            "Medic, Born Leader, Destiny and Loud have been used; with either skill in the setup, Shove and Break-in",
        ),
        ("tokens_taken", (mission.objective_count,), "1 for each objective token that has been taken"),
        ("deck", (items,), "Copies of each item in the equipment deck"),
        ("discards", (items,), "The same for its discards"),
        ("zombie_deck", (mission.zombie_card_count,), "Copies of each kind of zombie card still to come"),
        ("supply", (mission.type_count,), "Figures of each type in the supply"),
        (
            "game", (8,),
            "Round, danger level, whether the observer is first player, hits on the Abomination, dice of this attack, "
            "its hits, bites left, the item that Destiny weighs (from 1)",
        ),
        # A setup lists these only if it has them.
        ("items_lying", (zones, mission.portable_row), "Copies of each item that can lie in a zone"),
        ("zone_decks", (mission.equipment_deck_count, items), "Copies of each item in the zones' own decks"),
        ("zone_zombie_decks", (mission.zombie_deck_count, mission.zombie_card_count), "The same for zombie cards"),
        ("triggers", (mission.trigger_count,), "1 for each trigger that cannot fire again"),
    ]
    for index, (_, shape, _) in enumerate(parts):
        mission.observation[index + 1] = mission.observation[index] + shape[0] * (shape[1] if len(shape) > 1 else 1)
    for index in range(mission.objective_count):
        mission.tokens_observed[mission.objectives[index].zone] += 1
    for index in range(mission.spawn_count):
        mission.tokens_observed[zones + mission.spawns[index].zone] += 1
    mission.observation_size = mission.observation[len(parts)]
    return [part for index, part in enumerate(parts) if index < LYING or all(part[1])]


cdef inline void observe_team(Context* c, int player, int subject, uint8_t* out) noexcept nogil:
    # A byte that is written could be any other, so all that is kept in a struct would be read again after each.
    cdef const int* at = c.mission.observation
    cdef const uint8_t* skill_slots = c.mission.skill_slots
    cdef size_t zones = c.mission.zone_count
    cdef size_t items = c.mission.item_count
    cdef size_t skill_count = c.mission.skill_count
    cdef uint8_t* fields = out + at[<int>SURVIVORS]
    cdef uint8_t* standing = out + at[<int>STANDING]
    cdef uint8_t* hands = out + at[<int>HAND_CARDS]
    cdef uint8_t* reserve = out + at[<int>RESERVES]
    cdef uint8_t* known = out + at[<int>SURVIVOR_SKILLS]
    cdef unsigned present = c.position.on_board
    cdef unsigned activated = c.position.activated
    cdef const Survivor* survivor = c.team
    cdef Word skills
    cdef Card one, other
    cdef int who, i
    for who in range(c.mission.team_size):
        skills, one, other = survivor.skills, survivor.hands[0], survivor.hands[1]
        fields[0] = standing[survivor.zone] = present & 1
        fields[1] = survivor.status
        fields[2] = survivor.player == player
        fields[3] = who == subject
        fields[4] = activated & 1
        fields[5] = survivor.wounds
        fields[6] = min(survivor.xp, 255)
        fields[7] = survivor.level
        fields[8] = survivor.car != 0
        fields[9] = survivor.driving
        fields[10] = is_empty_gun(one) + is_empty_gun(other)
        fields[11] = survivor.gifted
        # An empty hand adds 0 to the byte before the row, which is cheaper than a branch.
        hands[item_of(one)] += one != 0
        hands[item_of(other)] += other != 0
        for i in range(survivor.stored):
            reserve[item_of(survivor.reserve[i])] += 1
        while skills:
            known[skill_slots[pop_lowest(&skills)]] = 1
        survivor, present, activated = survivor + 1, present >> 1, activated >> 1
        fields, standing, known = fields + <int>SURVIVOR_FIELDS, standing + zones, known + skill_count
        hands, reserve = hands + items, reserve + items


cdef Word SPREAD[256]  # a byte for each bit of the index
SPREAD[:] = [sum([(bits >> place & 1) << 8 * place for place in map(int, range(8))]) for bits in map(int, range(256))]


cdef inline void mark(uint8_t* out, const void* members, int count) noexcept nogil:
    """A byte for each of `count` bits, eight at a time. The parts that follow must be written later."""
    cdef Py_ssize_t i
    for i in range((count + 7) >> 3):
        memcpy(out + 8 * i, &SPREAD[(<const uint8_t*>members)[i]], 8)


cdef inline void observe_board(Context* c, uint8_t* out) noexcept nogil:
    cdef const int* at = c.mission.observation
    cdef int zones = c.mission.zone_count
    cdef Word left = c.position.places_left ^ (bit(c.mission.objective_count) - 1)
    cdef int types = c.mission.type_count
    cdef int car, zone
    if c.width == types:
        memcpy(out + at[<int>ZOMBIES], c.hordes, types * zones)
    else:
        for zone in range(zones):
            memcpy(out + at[<int>ZOMBIES] + zone * types, horde_in(c, zone), types)
    memcpy(out + at[<int>NOISE], noise_tokens(c), zones)
    if c.position.loud_by:
        out[at[<int>NOISE] + c.position.loud_zone] = 255
    memcpy(out + at[<int>OBJECTIVES], c.mission.tokens_observed, 2 * zones)
    while left:
        out[at[<int>OBJECTIVES] + c.mission.objectives[pop_lowest(&left)].zone] -= 1
    left = active_spawns(c) ^ (bit(c.mission.spawn_count) - 1)
    while left:
        out[at[<int>SPAWNS] + c.mission.spawns[pop_lowest(&left)].zone] -= 1
    mark(out + at[<int>UNEXPLORED_PART], zone_set(c, UNEXPLORED_ROOMS), zones)
    mark(out + at[<int>DOORS], c.open_doors, c.mission.door_count)
    for car in range(c.mission.car_count):
        out[at[<int>CAR_ZONES] + car * zones + cars(c)[car].zone] = (
            0 if is_in(c.position.escaped_cars, car) else 1 + (cars(c)[car].searched != 0)
        )
    if c.mission.cargo_row:
        memcpy(out + at[<int>CARGO], cargo_in(c, 0), c.mission.car_count * c.mission.cargo_row)


cdef void observe(const void* mission, const Head* head, int player, uint8_t* out) noexcept nogil:
    cdef const Position* position = <const Position*>head
    cdef const int* at = (<const CompiledMission*>mission).observation
    cdef uint8_t* game = out + at[<int>GAME]
    cdef int i, subject
    cdef Context c
    init_context(&c, mission, head, NULL)
    memset(out + at[<int>SUBJECT_ZONE], 0, at[<int>TURN] - at[<int>SUBJECT_ZONE])  # The other parts are written whole.
    game[6] = game[7] = 0
    observe_board(&c, out)
    subject = subject_of(&c)
    observe_team(&c, player, subject, out)
    if subject >= 0:
        out[at[<int>SUBJECT_ZONE] + c.team[subject].zone] = 1
    out[at[<int>PROMPT] + c.mission.prompt_slots[head.prompt]] = 1
    memcpy(out + at[<int>TURN], position.turn.left, COUNTED_SKILLS)
    mark(out + at[<int>TURN] + COUNTED_SKILLS, &position.turn.used, c.mission.turn_flags)
    mark(out + at[<int>TOKENS], &position.tokens_taken, c.mission.objective_count)
    memcpy(out + at[<int>DECK], deck(&c), at[<int>SUPPLY] - at[<int>DECK])  # The three piles lie in this order.
    memcpy(out + at[<int>SUPPLY], supply(&c), c.mission.type_count)
    if c.mission.observation_size > at[<int>LYING]:
        memcpy(out + at[<int>LYING], lying_in(&c, 0), at[<int>TRIGGERS] - at[<int>LYING])  # They lie in this order.
        for i in range(c.mission.trigger_count):
            out[at[<int>TRIGGERS] + i] = trigger_states(&c)[i].spent
    game[0] = min(head.round, 255U)
    game[1] = danger(&c)
    game[2] = position.first_player == player
    game[3] = position.abomination_hits
    game[4] = min(position.rolls[0].dice + position.rolls[1].dice, 255)
    game[5] = min(position.rolls[0].hits + position.rolls[1].hits, 255)
    if head.prompt == Prompt.ASK_WOUND:
        game[6] = min(top(&c).count, 255)
        out[at[<int>PROMPT_ZONE] + top(&c).zone] = 1
    elif head.prompt == Prompt.ASK_STEER and c.mission.steer_slots > 1:  # else there is no doubt whose way it is
        out[at[<int>PROMPT_ZONE] + next_to_steer(&c, top(&c)).zone] = 1
    elif head.prompt == Prompt.ASK_DESTINY:
        game[7] = item_of(top(&c).detail) + 1
    elif head.prompt and top(&c).job == Job.ATTACKING:
        out[at[<int>PROMPT_ZONE] + position.rolls[top(&c).count == 1].zone] = 1
    observe_extra(mission, head, player, out + c.mission.observation_size)
