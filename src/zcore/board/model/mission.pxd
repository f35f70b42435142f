# cython: language_level=3, cdivision=True
"""A mission, its rules and its team, compiled into read-only tables."""

from libc.stdint cimport int8_t, int16_t, uint8_t, uint16_t, uint32_t

from zcore.board.model.codes cimport (
    CONDITION_KINDS, MAX_ACTIONS, MAX_CARS, MAX_CHOICES, MAX_CONDITIONS, MAX_CRATES, MAX_DOORS, MAX_ITEMS, MAX_MANHOLES,
    MAX_OBJECTIVES, MAX_PASSAGES, MAX_SPAWNS, MAX_SPEED, MAX_STARTS_WITH, MAX_SURVIVORS, MAX_TOP_CARDS,
    MAX_ZOMBIE_CARDS, MAX_ZOMBIE_TYPES, THING_SORTS, VERBS, WEAPON_USES, ZONE_WORDS, Op,
)
from zcore.board.model.content cimport TOO_TOUGH, Item, SkillSet, Traits, ZombieCard, ZombieType, ZoneDeck
from zcore.board.model.fields cimport Layout, Observed, Scope
from zcore.board.model.script cimport Block, Condition, Effects, Node, OwnAction, Restriction, Trigger
from zcore.util.bits cimport Word, has
from zcore.util.wide cimport Wide

cdef enum:
    DOOR_WORDS = MAX_DOORS // 64
    CAR_DAMAGE = 1
    USUAL_LINKS = 4  # few zones have more neighbors

# What lies between two zones is the index of a door, or one of these.
cdef enum:
    NO_DOOR_THERE = MAX_DOORS
    WALL = MAX_DOORS + 1

cdef enum:
    FAR = 0x3FFF  # the distance to a zone that cannot be reached; twice this still fits int16
    UNSEEN = -1
    BEHIND_DOORS = -2  # a range that depends on which doors are open

# A step to a zone, from its neighbor or along a ray.
cdef struct Link:
    uint16_t zone
    uint16_t way

cdef struct Zone:
    Word open_ways  # the neighbors that need no door, and its doors, as far as they are among the first 64
    Word doors
    int links  # where this zone's links begin; they end where the next zone's begin, and are in board order
    int rays  # likewise
    int building  # the first room of its building; -1 for a street
    uint32_t objectives  # the places in it
    uint32_t spawns
    uint8_t permanent_noise
    uint8_t has_door
    uint8_t searchable
    uint8_t is_exit
    uint8_t is_zombie_exit
    uint8_t equipment_deck  # 0 for the common deck, else the zone deck + 1
    uint8_t zombie_deck
    uint8_t is_garage
    uint8_t is_dark
    uint8_t has_loot  # its own equipment deck gives one card, and then the common one serves
    int8_t line  # the Level at which its zombie cards are read; -1 for the danger level

cdef struct Door:
    uint16_t a
    uint16_t b
    uint32_t keys  # locked until one of these objective tokens is taken; 0 for no lock
    bint lockable  # it starts locked, or an effect locks it
    int link  # doors with the same link open together; -1 for none
    int twin  # the second door of a garage, which no Link leads through; -1 for none
    int condition  # this and its like below are the places of Nodes

# One of the two is -1.
cdef struct Crate:
    int zone
    int car

cdef struct Manhole:
    int zone
    Word tile[ZONE_WORDS]

cdef struct Spawn:
    int zone
    uint32_t keys  # as a door's

# The i-th objective token lies in the i-th place, unless it is among those shuffled face down.
cdef struct Objective:
    int zone
    int xp
    int alike  # the first face-down token that reads the same
    uint32_t pool  # the tokens that are shuffled with it; 0 if it lies face up
    int condition  # of its place
    Effects effects

cdef struct CarKind:
    uint8_t police
    uint8_t states  # the CAR_ flags with which it begins
    uint8_t seats

cdef struct Member:
    uint8_t dealt_to  # takes part in the deal of starting cards
    uint8_t health
    uint8_t is_kid
    uint8_t yellow
    SkillSet own  # the skills that no level gives
    int choice_counts[2]
    uint8_t choices[2][MAX_CHOICES]  # the skills on offer at orange and at red, ascending
    int starts_with_count
    uint8_t starts_with[MAX_STARTS_WITH]

cdef struct Switches:
    int danger_xp[3]
    int abomination_hits
    bint abomination_devours
    bint pairs_need_dual
    bint cars_pool_dice
    bint rooms_see_far
    bint police_aaahh
    bint spawn_order_chosen
    bint shortage_activates
    bint tracks_zombies  # and leaves the survivors to the table
    bint split_adds_figures
    int friendly_fire  # a FriendlyFire
    int empty_targets  # an EmptyTargets
    int wounds_to_die  # unless a survivor has a health of their own
    bint wounds_cost_cards
    bint drives_fast
    bint deals_all
    bint only_dark_rooms_draw
    bint blocked_zombies_stay
    bint steers_odd_figures
    bint slippery_passes
    bint flashlights_add_up
    bint dice_skills_add_up
    bint medic_at_end
    bint tough_each_attack
    bint dark_zones
    bint ultrared
    int hoard_slots
    int abomination_cap
    uint32_t max_rounds  # 0 for no limit

# What an id stands for: a verb, and the numbers of its action's fields.
cdef struct Action:
    uint16_t subject
    uint8_t second
    uint8_t verb

cdef struct CompiledMission:
    int zone_count
    int words  # in a set of zones
    int door_count
    int door_words  # at least one
    bint multiword  # zones or doors take more than one word
    int players
    int team_size
    int car_count
    int item_count
    int zombie_card_count  # the kinds in its decks
    int boxed_card_count  # with the other kinds of the box, which only a real table can draw
    int type_count
    int width  # of a row of counts by type, padded to a multiple of four
    Layout at
    Observed observed
    Switches switches
    Traits traits
    Wide weapons
    Wide tools  # what opens doors
    Wide held  # what works only from a hand: weapons and door tools
    Wide parts  # what combines into something
    uint8_t gear_of_card[256]  # by Card, the HAS_ flags that it can give
    int wounded  # the item
    Wide skills  # those that a survivor has, can learn or can be given
    int skill_numbers  # the core's skills, then the mission's own
    SkillSet* skill_sets  # by number

    # Each of these is a set of types.
    Word all_types
    Word with_actions[MAX_ACTIONS + 1]  # those with at least so many
    Word with_speed[MAX_SPEED + 2]  # likewise
    Word hurt_by[WEAPON_USES][TOO_TOUGH]  # by WeaponUse and damage
    Word unsplit, spraying, leaving, converting, forbidding, absorbing
    Word steered  # those for which a split can need the players' choice
    Word left_behind  # those that an attack can bring onto the board

    int most_dice  # in one roll
    int most_actions
    int fast_count  # of types with a speed above 1
    int hurt_slots  # room in a position for hurt Abominations
    int steer_slots  # and for the ways that players have chosen in one move of the zombies
    Word ranks[MAX_ZOMBIE_TYPES + 1]  # sets of figures, in the order in which shots hit them
    uint8_t precedence[MAX_ZOMBIE_TYPES]  # the types, in the order of placing and of shortages
    uint8_t by_rank[MAX_ZOMBIE_TYPES]
    int run_over_count
    uint8_t run_over[MAX_ZOMBIE_TYPES]  # those that a car can hurt, by precedence

    # The board.
    Zone* zones  # and one more, which ends the last zone's links and rays
    Link* links  # padded with WALLs to USUAL_LINKS a zone, so that loops over them are alike in length
    Link* ray_steps  # lines of zones, each ended by a WALL
    int* rays  # the first step of each ray
    Word* in_view  # for each zone, all that it would see with every door open
    Word* seen_from  # and all that would see it
    int16_t* ranges  # [from, to]: a range, UNSEEN or BEHIND_DOORS
    int stride  # the length of a row of distances, padded for vector code
    int16_t* shut_distances  # [to, from], with every door closed
    int16_t* open_distances  # and with every door open
    Word permanent_noise_zones[ZONE_WORDS]

    # An action's id is its verb's first, plus its arguments counted in their rows.
    Action* actions
    int first_id[VERBS + 1]
    uint8_t operands[VERBS][2]  # the Operand that each field of a verb's Action numbers
    uint8_t melee_slots[MAX_ITEMS + 1]  # BOTH comes last
    uint8_t gun_slots[MAX_ITEMS + 1]
    uint8_t held_slots[MAX_ITEMS]
    uint8_t cargo_slots[MAX_ITEMS]
    uint8_t portable_slots[MAX_ITEMS]
    int hold_rows[MAX_ITEMS]
    int gun_row
    int cargo_row
    int portable_row

    uint8_t box[MAX_ZOMBIE_TYPES]  # figures of each type
    uint8_t zombie_deck[MAX_ZOMBIE_CARDS]  # copies of each kind
    int zombie_deck_size
    int starter_count
    uint8_t starters[MAX_SURVIVORS]
    int top_count
    uint8_t top_cards[MAX_TOP_CARDS]
    int spawn_count
    int manhole_count
    int objective_count
    uint32_t face_down
    int goal_count
    int loss_count
    int escape_goal  # -1 for none
    int declared_losses  # the effects that lose the game; they are numbered after the losing conditions
    int trigger_count
    Trigger* triggers
    uint32_t dormant_spawns
    int noise_slots  # room in a position for changes to permanent noise
    int equipment_deck_count  # of the zones' own, and then the piles
    int pile_count
    int zombie_deck_count
    ZoneDeck* zone_decks
    int passage_count
    int passages[MAX_PASSAGES][2]  # the lower zone first
    bint has_locks
    bint has_keys  # a door waits for an objective
    bint has_remains  # a type leaves another
    bint neutralizing
    bint has_rare_actions  # neutralizing, loading cars or picking cards up
    bint has_box_actions  # charging, jumping, crates, food or companions
    bint has_move_skills  # a kid's Slippery or Sprint, which a move spends
    bint has_sixes
    bint has_bosses
    bint has_crates
    bint has_companions
    bint heals_at_end
    Word companions  # the members of the team who take no turns
    Word replacements  # those whom only an edit brings in
    int first  # the first player of the first round, or -1 if the rules decide
    int first_card  # the item whose holder plays first, or -1
    int roster_skill_count
    uint8_t* roster_skills
    int crate_count
    Crate crates[MAX_CRATES]
    Word crate_places  # bit n is set if a zone whose number is n modulo 64 may hold a crate
    Effects crate_effects
    bint has_loot
    bint has_odd_cards  # some fill no slot, or two, or only a hand
    bint rebuilds_zombie_deck
    bint counts_kills
    bint checks_end_every_step  # a condition can be met by more than an objective, a death or an escape

    # The special rules.
    Node* nodes
    # Expressions and the rules ask each other. With this pointer, only one of the two imports the other.
    int (*evaluate)(void* context, int node, const Scope* scope) noexcept nogil
    bint has_expressions
    int variable_slots
    int block_count
    Block* blocks
    uint16_t* options[THING_SORTS]  # for each of the Things, each one's number among the answers
    int own_action_count
    OwnAction* own_actions
    int restriction_count
    Restriction* restrictions
    Word restricted  # the deeds that they concern
    Word judged  # those, and `use`
    int* exit_conditions  # by zone
    int spawn_conditions[MAX_SPAWNS]
    uint32_t conditional_spawns
    bint moves_spawns
    Word waiting_for[CONDITION_KINDS]  # the triggers that wait for each kind of happening
    Word watching  # those that wait for a condition to hold
    Word early_triggers  # those that also fire between the zombies' steps
    int occasion_slots
    int frame_slots
    int die_slots
    int changeable_count
    uint8_t* changeable_skills
    Wide endless_gifts  # the items that effects can give without a count being kept

    Spawn spawns[MAX_SPAWNS]
    CarKind cars[MAX_CARS]
    Member members[MAX_SURVIVORS]
    Item items[MAX_ITEMS]
    Door doors[MAX_DOORS]
    ZombieType types[MAX_ZOMBIE_TYPES]
    ZombieCard* zombie_cards
    Objective objectives[MAX_OBJECTIVES]
    Manhole manholes[MAX_MANHOLES]
    Condition goals[MAX_CONDITIONS]
    Condition losses[MAX_CONDITIONS]


cdef inline bint is_room(const CompiledMission* mission, int zone) noexcept nogil:
    return mission.zones[zone].building >= 0


cdef inline bint passable(const Word* open_doors, int way) noexcept nogil:
    # Without a branch, which the processor could not guess.
    return (way == NO_DOOR_THERE) | ((way < NO_DOOR_THERE) & has(open_doors, way & (MAX_DOORS - 1)))


cdef inline int way_between(const CompiledMission* mission, int zone, int other) noexcept nogil:
    cdef int i
    for i in range(mission.zones[zone].links, mission.zones[zone + 1].links):
        if mission.links[i].zone == other:
            return mission.links[i].way
    return WALL


cdef inline bint is_passage(const CompiledMission* mission, int zone, int other) noexcept nogil:
    cdef int i
    for i in range(mission.passage_count):
        if mission.passages[i][0] == min(zone, other) and mission.passages[i][1] == max(zone, other):
            return True
    return False


cdef inline int level_of(const Switches* switches, int xp) noexcept nogil:
    return (xp >= switches.danger_xp[0]) + (xp >= switches.danger_xp[1]) + (xp >= switches.danger_xp[2])


cdef inline int next_node(const CompiledMission* mission, int node) noexcept nogil:
    """A set of items takes the room of a node, after the one that counts them."""
    return node + 1 + (mission.nodes[node].op == Op.OP_HOLDS_AMONG)


cdef inline int count_nodes(const CompiledMission* mission) noexcept nogil:
    cdef int count = 0
    while mission.nodes[count].op >= 0:
        count = next_node(mission, count)
    return count
