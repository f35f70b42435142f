# cython: language_level=3, cdivision=True
"""The rows of the board game's graph encoding. Each field's name is its feature's label; see zcore/batch/graph.pxd.

Trained networks depend on their order. A `now` can change at every step, and a `lasting` seldom does.
"""

from libc.stdint cimport uint8_t

from zcore.batch.graph cimport ACTION_AXIS, SHARED_ARRAYS, Index
from zcore.board.encode.label_counts cimport DEEDS, OPERATIONS
from zcore.board.model.codes cimport (
    CONDITION_KINDS, EFFECT_KINDS, EFFECT_OPTIONS, MAX_ROLLS, ONCE_A_TURN, PLAYER_VERBS, PROMPTS, THING_SORTS,
)
from zcore.board.model.skills cimport SKILLS

# In the order of `graph_sizes`.
cdef enum Axis:
    ZONE_AXIS = ACTION_AXIS + 1
    LINK_AXIS, SURVIVOR_AXIS, CARD_AXIS, TYPE_AXIS, ZOMBIE_CARD_AXIS, CAR_AXIS, OBJECTIVE_AXIS, GOAL_AXIS, EFFECT_AXIS
    DECK_AXIS, CLAUSE_AXIS, TERM_AXIS, VARIABLE_AXIS, MOMENT_AXIS, CRATE_AXIS, STARTER_AXIS, STEER_AXIS, ULTRARED_AXIS

# In the order of `graph_arrays`.
cdef enum:
    PROMPT_ROW = SHARED_ARRAYS
    RULES_ROW, TASK_ROWS, ZONE_ROWS, LINK_ROWS, LINK_POINTERS, SIGHT, DISTANCES, MANHOLE_TILES, HORDES, RESTING
    TYPE_ROWS, TYPE_PAIRS, ZOMBIE_CARD_ROWS, ZOMBIE_DECKS, FULL_DECKS, SURVIVOR_ROWS, SURVIVOR_POINTERS, SKILL_OFFERS
    INVENTORIES
    CARD_ROWS, CARD_PAIRS, CARD_COUNTS, ZONE_DECKS, LYING_CARDS, CAR_ROWS, CAR_POINTERS, CARGO_ROWS, OBJECTIVE_ROWS
    OBJECTIVE_POINTERS, DOOR_KEYS, SPAWN_KEYS, GOAL_ROWS, GOAL_ZONES, GOAL_SURVIVORS, GOAL_CARDS, GOAL_TYPES
    GOAL_OBJECTIVES, EFFECT_ROWS, EFFECT_POINTERS, EFFECT_ZOMBIES, EFFECT_CARDS, SKILL_CHANGES, CLAUSE_ROWS
    CLAUSE_POINTERS, CLAUSE_ZONES, TERM_ROWS, TERM_POINTERS, VARIABLE_ROWS, VARIABLE_POINTERS, MOMENT_POINTERS
    TERM_CARDS, RUSH_CARDS, CRATE_POINTERS, STARTER_POINTERS, STEER_POINTERS, ULTRARED_ROWS

cdef enum:
    LEVELS = 4

# What an expression is for. The first are those of Slot.
cdef enum Role:
    COUNT_ROLE = 5, TEST_ROLE, TRIGGER_TEST_ROLE, COST_ROLE, EXIT_ROLE

cdef enum ClauseKind:
    OWN_ACTION_CLAUSE, RESTRICTION_CLAUSE, BLOCK_CLAUSE, SPAWN_CLAUSE

cdef struct ActionRow:
    uint8_t exists
    uint8_t verb[PLAYER_VERBS]
    uint8_t cost  # in ordinary actions
    uint8_t free  # a free action pays
    uint8_t as_driver
    uint8_t both_hands
    uint8_t dice  # this and the next three are for attacks that roll, with all that skills add
    uint8_t accuracy
    uint8_t damage
    uint8_t by_priority
    uint8_t learns[SKILLS]

cdef struct ActionPointers:
    Index zone  # the one that it names, or else where its survivor stands
    Index survivor  # the one that it names, or else the one whom the prompt concerns
    Index card
    Index other_card
    Index zombie_type
    Index car
    Index link
    Index clause  # the own action, the option, or the effects that follow a pick

cdef struct RollRow:
    uint8_t dice
    uint8_t hits
    uint8_t ones
    uint8_t misses
    uint8_t accuracy
    uint8_t damage
    uint8_t use
    uint8_t by_priority
    uint8_t reaps
    uint8_t target

cdef struct PromptRow:
    uint8_t prompt[PROMPTS]
    uint8_t phase[4]
    uint8_t danger[LEVELS]
    uint8_t round
    uint8_t rounds_left  # until max_rounds; 255 without it
    uint8_t won
    uint8_t ending
    uint8_t loss
    uint8_t observer  # this and the next three are seats
    uint8_t asked
    uint8_t playing
    uint8_t first_player
    uint8_t actions_left
    uint8_t free_moves
    uint8_t free_searches
    uint8_t free_combat
    uint8_t free_melee
    uint8_t free_ranged
    uint8_t used[ONCE_A_TURN]
    uint8_t spent_levels
    uint8_t bites_left
    uint8_t zombies_gone
    RollRow first_roll
    RollRow second_roll
    uint8_t first_sixes  # this and the next have yet to add their dice
    uint8_t second_sixes
    uint8_t added_dice  # being thrown
    uint8_t hits_to_sort  # those of the last throw, until their sixes are counted
    uint8_t thrown[MAX_ROLLS]  # for the next effect

cdef struct RulesRow:
    uint8_t players
    uint8_t yellow_xp
    uint8_t orange_xp
    uint8_t red_xp
    uint8_t wounds_to_die
    uint8_t abomination_hits
    uint8_t abomination_devours
    uint8_t pairs_need_dual
    uint8_t cars_pool_dice
    uint8_t rooms_see_far
    uint8_t police_aaahh
    uint8_t spawn_order_chosen
    uint8_t shortage_activates
    uint8_t split_adds_figures
    uint8_t friendly_fire[3]
    uint8_t empty_targets[3]
    uint8_t wounds_cost_cards
    uint8_t drives_fast
    uint8_t deals_all
    uint8_t only_dark_rooms_draw
    uint8_t blocked_zombies_stay
    uint8_t steers_odd_figures
    uint8_t slippery_passes
    uint8_t flashlights_add_up
    uint8_t dice_skills_add_up
    uint8_t medic_at_end
    uint8_t tough_each_attack
    uint8_t dark_zones
    uint8_t ultrared
    uint8_t hoard_slots
    uint8_t abomination_cap

cdef struct TaskRow:
    Index job
    Index stage
    Index who
    Index zone
    Index count
    Index detail

cdef struct ZoneLasting:
    uint8_t permanent_noise
    uint8_t objectives
    uint8_t active_spawns
    uint8_t started_spawns
    uint8_t neutralized_spawns
    uint8_t unexplored
    uint8_t loot  # its one set-aside card is still to be found

cdef struct ZoneNow:
    uint8_t zombies
    uint8_t survivors
    uint8_t cars
    uint8_t noise
    uint8_t loud
    uint8_t spawns_due
    uint8_t to_fill
    uint8_t cleared
    uint8_t had_survivors  # as this step of the zombies began
    uint8_t subject  # the survivor whom the prompt concerns stands here
    uint8_t in_question  # 1 if it is being bitten, or its zombies steered; 2 if a boss is being drawn for it
    uint8_t rolled_at  # 1 for the first roll, 2 for the second
    uint8_t steered_to  # a bit for each way chosen so far
    uint8_t hurt_abominations
    uint8_t most_hits
    uint8_t hits_in_all

cdef struct ZoneRow:
    uint8_t exists
    uint8_t room
    uint8_t searchable
    uint8_t exit
    uint8_t zombie_exit
    uint8_t manholes
    uint8_t spawn_points
    uint8_t dormant_spawns
    uint8_t equipment_deck  # 0 for the common one
    uint8_t zombie_deck
    uint8_t garage
    uint8_t dark
    uint8_t line[LEVELS]  # that its zombie cards read, whatever the danger
    ZoneLasting lasting
    ZoneNow now

cdef struct LinkRow:
    uint8_t exists
    uint8_t door
    uint8_t passage
    uint8_t opens_with  # doors with the same number open together
    uint8_t open
    uint8_t locked
    uint8_t bolted  # only an effect unlocks it

cdef struct LinkPointers:
    Index zone
    Index other_zone

cdef struct TypeNow:
    uint8_t supply
    uint8_t kills
    uint8_t ran_short
    uint8_t remains
    uint8_t steered
    uint8_t drawn  # its card has left the Abomination deck

cdef struct TypeRow:
    uint8_t exists
    uint8_t actions
    uint8_t speed
    uint8_t xp
    uint8_t rank  # 0 is shot first
    uint8_t among_survivors  # it shares their rank
    uint8_t precedence
    uint8_t damage_needed[4]  # 0 if it is immune
    uint8_t splits
    uint8_t spray
    uint8_t abomination
    uint8_t figures
    uint8_t forbids_attacks
    uint8_t absorbs_fire
    TypeNow now

cdef struct TypePair:
    uint8_t escorted_by
    uint8_t replaced_by
    uint8_t leaves
    uint8_t converts_from
    uint8_t converts_to
    uint8_t draws  # the other is in its deck

cdef struct SpawnCell:
    uint8_t placed
    uint8_t at_manholes
    uint8_t activated

cdef struct SurvivorRow:
    uint8_t exists
    uint8_t status[4]
    uint8_t seat
    uint8_t own
    uint8_t subject
    uint8_t in_turn
    uint8_t trade_partner
    uint8_t activated
    uint8_t toughened
    uint8_t loud
    uint8_t kid
    uint8_t companion
    uint8_t health
    uint8_t wounds
    uint8_t xp
    uint8_t level
    uint8_t xp_to_next_level
    uint8_t learned_at_orange  # the skill's place among those on offer, from 1
    uint8_t learned_at_red
    uint8_t seated
    uint8_t driving
    uint8_t gifted_actions
    uint8_t cards
    uint8_t card_limit
    uint8_t wounds_due
    uint8_t pending_flags
    uint8_t has[SKILLS]  # copies, of those that add up

cdef struct SurvivorPointers:
    Index zone
    Index car
    Index first_hand
    Index second_hand
    Index leader

cdef struct SkillRow:
    uint8_t offers[SKILLS]

cdef struct InventoryCell:
    uint8_t in_hand
    uint8_t in_reserve
    uint8_t empty_in_hand
    uint8_t empty_in_reserve

cdef struct AttackRow:
    uint8_t dice
    uint8_t accuracy
    uint8_t damage
    uint8_t loud
    uint8_t nearest
    uint8_t farthest
    uint8_t reloads
    uint8_t picks_targets
    uint8_t kills_all

cdef struct CardRow:
    uint8_t exists
    AttackRow melee
    AttackRow ranged
    uint8_t dual
    uint8_t opens_quietly
    uint8_t opens_loudly
    uint8_t blocks_wound
    uint8_t ambush
    uint8_t wound
    uint8_t part
    uint8_t combined
    uint8_t keeps_parts
    uint8_t extra_draws
    uint8_t joins_discards
    uint8_t cargo
    uint8_t portable
    uint8_t for_a_goal
    uint8_t slots
    uint8_t hand_only
    uint8_t tradable
    uint8_t lost_to_wounds
    uint8_t falls
    uint8_t light
    uint8_t food_xp
    uint8_t plays_first  # whoever is dealt it
    uint8_t gives[SKILLS]

cdef struct CardPair:
    uint8_t made_of
    uint8_t rerolls

cdef struct CardCounts:
    uint8_t deck
    uint8_t discards
    uint8_t on_top
    uint8_t to_deal
    uint8_t in_pimpmobiles
    uint8_t traded  # 1 for given, 2 for taken
    uint8_t weighed  # by Destiny
    uint8_t rolled_with  # 1 for the first roll, 2 for the second

cdef struct CarRow:
    uint8_t exists
    uint8_t police
    uint8_t seats
    uint8_t drivable  # this and the next are as they would be if it were no wreck
    uint8_t searchable
    uint8_t wrecked
    uint8_t searched
    uint8_t noise
    uint8_t escaped

cdef struct CarPointers:
    Index zone

cdef struct ObjectiveRow:
    uint8_t exists
    uint8_t xp
    uint8_t pool  # those with the same number are shuffled face down; 0 for face up
    uint8_t lying  # a token still lies in its place
    uint8_t taken  # this token has been taken, from whichever place

cdef struct ObjectivePointers:
    Index zone

cdef struct GoalNow:
    uint8_t done
    uint8_t needed
    uint8_t progress  # out of 255
    uint8_t holds
    uint8_t spent
    uint8_t fired
    uint8_t due

cdef struct GoalRow:
    uint8_t exists
    uint8_t wins
    uint8_t loses
    uint8_t trigger
    uint8_t condition[CONDITION_KINDS]
    uint8_t survivors[3]
    uint8_t count
    uint8_t every
    uint8_t clear
    uint8_t in_cars
    uint8_t repeats
    uint8_t deed[DEEDS]
    uint8_t on_usual_activation
    uint8_t on_extra_activation
    GoalNow now

cdef struct GoalSurvivor:
    uint8_t named
    uint8_t due

cdef struct GoalCard:
    uint8_t needed
    uint8_t each_holding

cdef struct EffectRow:
    uint8_t exists
    uint8_t effect[EFFECT_KINDS]
    uint8_t amount
    uint8_t negative
    uint8_t zombie_deck
    uint8_t opens_with
    uint8_t car_state[3]  # 1 if it is cleared, 2 if it is set
    uint8_t changes[SKILLS]  # 1 for the skill that it concerns
    uint8_t option[EFFECT_OPTIONS]

cdef struct EffectPointers:
    Index objective  # this or one of the next two is what has the effect; with none, it is a crate
    Index goal
    Index clause
    Index zone
    Index survivor
    Index link
    Index car
    Index other_zone
    Index deck
    Index variable  # the first, if each thing has one
    Index first_block  # a clause. Those of `else` and of further options follow it

cdef struct SkillChangeRow:
    uint8_t changes[SKILLS]  # 1 for given, 2 for taken

cdef struct ClauseRow:
    uint8_t exists
    uint8_t clause[4]
    uint8_t deed[DEEDS]
    uint8_t things[THING_SORTS]
    uint8_t loops
    uint8_t per_turn  # this and the next two are limits, or 0
    uint8_t per_round
    uint8_t per_game
    uint8_t used_in_turn
    uint8_t used_in_round
    uint8_t used_in_game
    uint8_t active  # this and the next three are for a spawn point
    uint8_t started
    uint8_t neutralized
    uint8_t due

cdef struct ClausePointers:
    Index zone  # of a spawn point

cdef struct Number:
    uint8_t negative
    uint8_t size  # up to 255
    uint8_t byte[4]  # of the size, the lowest first

cdef struct TermRow:
    uint8_t exists
    uint8_t operation[OPERATIONS]
    uint8_t role[10]  # of a whole expression
    uint8_t any  # it stands for any zone, car or type
    uint8_t die  # its place among the thrown, from 1
    uint8_t names[SKILLS]
    Number number

cdef struct TermPointers:
    Index first  # this and the next two are its operands
    Index second
    Index third
    Index variable
    Index zone  # this and the next six are what a name stands for, or what a whole expression counts or guards
    Index survivor
    Index card
    Index zombie_type
    Index car
    Index deck
    Index objective
    Index link  # this and the next three are what has a whole expression
    Index goal
    Index effect
    Index clause

cdef struct VariableRow:
    uint8_t exists
    Number value

cdef struct VariablePointers:
    Index first  # the row at which expressions and effects point
    Index survivor  # this and the next two say whose it is
    Index zone
    Index car

cdef struct MomentPointers:
    Index task  # this or the next is what knows the rest
    Index goal
    Index clause  # the own action or the block that the task applies
    Index count  # how often it is due; or in `each` the next thing to try, and in `do` the passes to come
    Index survivor
    Index here
    Index there
    Index car
    Index card
    Index zombie_type
    Index hits

cdef struct CratePointers:
    Index zone  # both are -1 once it is taken
    Index car

cdef struct StarterPointers:
    Index card
    Index survivor

cdef struct SteerPointers:
    Index zone

cdef struct UltraredRow:
    uint8_t exists
    Number steps  # the orange and red levels that they have reached again
    uint8_t learns[SKILLS]  # its place among the skills that those have given, from 1
    uint8_t offers[SKILLS]  # once their whole card is taken
