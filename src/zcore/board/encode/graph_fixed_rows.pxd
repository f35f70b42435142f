# cython: language_level=3, cdivision=True
"""The rows of the board game's graph that are fixed in a mission. See graph_rows.pxd."""

from libc.stdint cimport uint8_t

from zcore.batch.graph cimport Index
from zcore.board.encode.graph_rows cimport LEVELS, Number
from zcore.board.encode.label_counts cimport DEEDS, OPERATIONS
from zcore.board.model.codes cimport CONDITION_KINDS, EFFECT_KINDS, EFFECT_OPTIONS, THING_SORTS
from zcore.board.model.skills cimport SKILLS

# In the order of `fixed_graph_arrays`.
cdef enum:
    RULES_ROW, FIXED_ZONES, FIXED_LINKS, LINK_POINTERS, SIGHT, DISTANCES, MANHOLE_TILES, FIXED_TYPES, TYPE_PAIRS
    ZOMBIE_CARD_ROWS, RUSH_CARDS, FULL_DECKS, SKILL_OFFERS, SKILL_SETS, CARD_ROWS, CARD_PAIRS, PORTABLE_CARDS
    FIXED_CARS, FIXED_OBJECTIVES, OBJECTIVE_POINTERS, DOOR_KEYS, SPAWN_KEYS, FIXED_GOALS, GOAL_ZONES, GOAL_SURVIVORS
    GOAL_CARDS, GOAL_TYPES, GOAL_OBJECTIVES, EFFECT_ROWS, EFFECT_POINTERS, EFFECT_ZOMBIES, EFFECT_CARDS, FIXED_CLAUSES
    CLAUSE_ZONES, CLAUSE_KEYS, TERM_ROWS, TERM_POINTERS, TERM_CARDS, VARIABLE_POINTERS

# What an expression is for. The first are those of Slot.
cdef enum Role:
    COUNT_ROLE = 5, TEST_ROLE, TRIGGER_TEST_ROLE, COST_ROLE, EXIT_ROLE

cdef enum ClauseKind:
    OWN_ACTION_CLAUSE, RESTRICTION_CLAUSE, BLOCK_CLAUSE, SPAWN_CLAUSE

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

cdef struct FixedZoneRow:
    uint8_t exists
    uint8_t room
    uint8_t searchable
    uint8_t exit
    uint8_t zombie_exit
    uint8_t manholes
    uint8_t equipment_deck  # 0 for the common one
    uint8_t zombie_deck
    uint8_t garage
    uint8_t dark
    uint8_t line[LEVELS]  # that its zombie cards read, whatever the danger

cdef struct FixedLinkRow:
    uint8_t exists
    uint8_t door
    uint8_t passage
    uint8_t opens_with  # doors with the same number open together

cdef struct LinkPointers:
    Index zone
    Index other_zone

cdef struct FixedTypeRow:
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

cdef struct SkillRow:
    uint8_t offers[SKILLS]

cdef struct SkillSetRow:
    uint8_t gives[SKILLS]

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

cdef struct FixedCarRow:
    uint8_t exists
    uint8_t police
    uint8_t seats

cdef struct FixedObjectiveRow:
    uint8_t exists
    uint8_t xp
    uint8_t pool  # those with the same number are shuffled face down; 0 for face up

cdef struct ObjectivePointers:
    Index zone

cdef struct FixedGoalRow:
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

cdef struct FixedClauseRow:
    uint8_t exists
    uint8_t clause[4]
    uint8_t deed[DEEDS]
    uint8_t things[THING_SORTS]
    uint8_t loops
    uint8_t per_turn  # this and the next two are limits, or 0
    uint8_t per_round
    uint8_t per_game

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

cdef struct VariablePointers:
    Index first  # the row at which expressions and effects point
    Index survivor  # this and the next two say whose it is
    Index zone
    Index car
