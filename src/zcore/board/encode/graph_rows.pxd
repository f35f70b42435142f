# cython: language_level=3, cdivision=True
"""The rows of the board game's graph that change. Each field's name is its feature's label; see zcore/batch/graph.pxd.

Trained networks depend on their order. A `now` can change at every step, and a `lasting` seldom does.
"""

from libc.stdint cimport uint8_t

from zcore.batch.graph cimport ACTION_AXIS, SHARED_ARRAYS, Index
from zcore.board.model.codes cimport MAX_ROLLS, ONCE_A_TURN, PLAYER_VERBS, PROMPTS
from zcore.board.model.skills cimport SKILLS

# In the order of `graph_sizes`.
cdef enum Axis:
    ZONE_AXIS = ACTION_AXIS + 1
    LINK_AXIS, SURVIVOR_AXIS, CARD_AXIS, TYPE_AXIS, ZOMBIE_CARD_AXIS, CAR_AXIS, OBJECTIVE_AXIS, GOAL_AXIS, EFFECT_AXIS
    DECK_AXIS, CLAUSE_AXIS, TERM_AXIS, VARIABLE_AXIS, MOMENT_AXIS, CRATE_AXIS, STARTER_AXIS, STEER_AXIS, ULTRARED_AXIS
    SKILL_AXIS, SKILL_CHANGE_AXIS, PORTABLE_AXIS

# In the order of `graph_arrays`.
cdef enum:
    PROMPT_ROW = SHARED_ARRAYS
    TASK_ROWS, ZONE_ROWS, LINK_ROWS, HORDES, RESTING, TYPE_ROWS, ZOMBIE_DECKS, SURVIVOR_ROWS, SURVIVOR_POINTERS
    SURVIVOR_SIGHT, INVENTORIES, CARD_COUNTS, ZONE_DECKS, LYING_CARDS, CAR_ROWS, CAR_POINTERS, CARGO_ROWS
    OBJECTIVE_ROWS, GOAL_ROWS, GOALS_DUE, SKILL_CHANGES, CLAUSE_ROWS, CLAUSE_POINTERS, VARIABLE_ROWS, MOMENT_POINTERS
    CRATE_POINTERS, STARTER_POINTERS, STEER_POINTERS, ULTRARED_ROWS

cdef enum:
    LEVELS = 4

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

cdef struct ActionPointers:
    Index zone  # the one that it names, or else where its survivor stands
    Index survivor  # the one that it names, or else the one whom the prompt concerns
    Index card
    Index other_card
    Index zombie_type
    Index car
    Index link
    Index clause  # the own action, the option, or the effects that follow a pick
    Index skill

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
    uint8_t spawn_points
    uint8_t dormant_spawns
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
    ZoneLasting lasting
    ZoneNow now

cdef struct LinkRow:
    uint8_t open
    uint8_t locked
    uint8_t bolted  # only an effect unlocks it

cdef struct TypeRow:
    uint8_t supply
    uint8_t kills
    uint8_t ran_short
    uint8_t remains
    uint8_t steered
    uint8_t drawn  # its card has left the Abomination deck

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

cdef struct InventoryCell:
    uint8_t in_hand
    uint8_t in_reserve
    uint8_t empty_in_hand
    uint8_t empty_in_reserve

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
    uint8_t drivable  # this and the next are as they would be if it were no wreck
    uint8_t searchable
    uint8_t wrecked
    uint8_t searched
    uint8_t noise
    uint8_t escaped

cdef struct CarPointers:
    Index zone

cdef struct ObjectiveRow:
    uint8_t lying  # a token still lies in its place
    uint8_t taken  # this token has been taken, from whichever place

cdef struct GoalRow:
    uint8_t done
    uint8_t needed
    uint8_t progress  # out of 255
    uint8_t holds
    uint8_t spent
    uint8_t fired
    uint8_t due

cdef struct SkillChangeRow:
    uint8_t changes[SKILLS]  # 1 for given, 2 for taken

cdef struct ClauseRow:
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

cdef struct VariableRow:
    uint8_t exists
    Number value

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
