# cython: language_level=3, cdivision=True
"""The compact encoding. It names no zone, card or type of zombie, so it means the same in any mission.

Every feature is a byte, in which 16 stands for 1. Most counts are given by their square root, and distances by their
nearness, so that a large board or horde does not carry a network far from what it has seen.
"""

from libc.stdint cimport uint8_t

from zcore.board.bot.scene cimport FARTHEST

cdef enum:
    ONE = 16
    MEMBERS = 5  # the survivors who are described

# A zone, for the survivor who stands or would stand there. "Tough" zombies need more than a light weapon.
cdef struct Place:
    uint8_t any_zombies, zombies, fast, tough, unkillable
    uint8_t near, near_fast, near_tough  # one step away
    uint8_t friends, searchable, spawn
    uint8_t ways_out  # to zones with no zombie in them, twice those with none next door either
    # The rest is only for the survivor's own zone, where a move, a drive or a door leads, and who may go next.
    uint8_t two_away, two_away_fast, three_away
    uint8_t boss  # nearness
    uint8_t in_the_way  # to the landmark `goal`
    uint8_t in_range  # of their guns
    uint8_t help  # the weapons of the friends within a step who have yet to play
    uint8_t apart  # the steps to all friends

# In the order of Landmark. Each is the nearest of its sort, but for the first.
cdef struct Landmarks:
    uint8_t goal  # the errand that suits this survivor, or else where the goals lead
    uint8_t errand  # that no closed door shuts off
    uint8_t door  # that an opener is bound for; an opener's own
    uint8_t final  # the exit, or the zone to occupy
    uint8_t open_room, shut_room  # that can be searched
    uint8_t friend, beset_friend
    uint8_t partner  # with whom to exchange a card that is needed, or whom to pick up
    uint8_t prey  # what the goals hunt, or any zombie
    uint8_t intruder  # the zombies who threaten a guarded zone
    uint8_t car
    uint8_t extra  # an errand that only helps

cdef struct Member:
    uint8_t present, to_play, dying, wounds, vital
    uint8_t melee, shots, range, heavy, firebomb, opener, free_slots, armor
    uint8_t xp_near  # how nearly they would raise the danger
    uint8_t level, rider, driver
    uint8_t fighting, mobility  # their skills for each
    uint8_t zombies, near, tough, friends
    uint8_t bites, pressure  # their share; see risks.pxd
    uint8_t distance, errand, final  # the nearness of the first member, and of their own nearest errand and final zone

# Totals, which do not change with the order of the members.
cdef struct Team:
    uint8_t bites, fatal, pressure, pinned
    uint8_t wounds, melee, shots, unarmed, heavy, openers, xp
    uint8_t actions  # left in this round
    uint8_t spare_xp  # that they could share out before the danger rises
    uint8_t cards
    uint8_t alone, errand_steps, final_steps
    uint8_t firebombs, spread  # the last: the steps between each two survivors
    uint8_t zombies_here, zombies_near, zombies_two_away, zombies_three_away, boss  # from the nearest survivor

cdef struct Turn:
    uint8_t actions, last_action, two_actions, free_moves, free_attacks, free_search, searched
    uint8_t empty_gun, better_hands, tool_in_hand
    uint8_t road
    uint8_t within_reach  # whether the actions left would reach the goal

cdef struct Threat:
    uint8_t yellow, orange, red, xp_near, spawns
    uint8_t card_zombies, card_fast, card_tough, card_bosses, card_activations  # of the average card
    uint8_t inflow, next_inflow  # the zombies that a round brings, now and at the next level
    uint8_t zombies, fast, tough, bosses
    uint8_t shut_in  # those whom closed doors keep from the survivor
    uint8_t short_supply  # how nearly a type has run out
    uint8_t peril  # how near a loss other than by deaths or rounds is
    uint8_t guarded, intruders, near_intruders, xp_limit

cdef struct Goals:
    uint8_t progress, round, deadline, rounds_to_last, waiting, done
    uint8_t errands, sealed, blocked, errand_steps, tour_time, zombies_at_errands, no_opener
    uint8_t dark_rooms  # that will draw zombies when the errands' buildings are opened
    uint8_t means  # the actions, triggers and barred doors that the goals still depend on
    uint8_t carried  # the cards that the goals need
    uint8_t shortfall, finds  # the cards that are missing, and their share of the deck
    uint8_t hunting, hunting_bosses, kills_left, xp_left
    uint8_t final, escape, by_car, clear, all_living, farthest, zombies_at_final, on_foot
    uint8_t spare_lives, no_spare_lives, team, escaped, parts  # the last: whether the team could make a firebomb

cdef struct Prompts:
    uint8_t action, activate, drive, harm, trade, cards, escape, zombies_phase

cdef struct Rules:
    uint8_t wounds_cost_cards, misses_hit_friends, hits_hit_friends, pairs_need_dual, drives_fast
    uint8_t splits_add, players

# The survivor whom an action concerns, or several together: the friends where a move leads, or those next to the zone
# that is shot at. For a skill, what it improves; for a seat in a car, who sits there already.
cdef struct Other:
    uint8_t dying, melee, shots, opener, xp_near, to_play, rider, driver, errand, vital

cdef struct Situation:
    Prompts prompt
    Rules rules
    Threat threat
    Goals goals
    Turn turn
    Place place
    Landmarks near
    Team team
    Other company  # the friends in the survivor's zone
    # The survivor whom the prompt concerns, and then the nearest others. Ratings may do without the last of them.
    Member members[MEMBERS]

# The cards that an action concerns.
cdef struct Cards:
    uint8_t worth, upgrade, downgrade, tool, goal_card, firebomb, heavy, ranged

cdef struct Answer:
    uint8_t verb  # its number, not in sixteenths
    uint8_t pointless  # 1 if no goal needs it, and it is a free repeat, a shot at nothing, or leads towards a loss
    uint8_t cost, ends_turn
    uint8_t reach  # from 0 to 2, as the actions that it leaves fall short of the landmark `goal`, or go beyond it
    uint8_t needed, helpful, harmful  # for the goals; otherwise; or it hurts a survivor or brings zombies or a loss
    uint8_t bites, fatal  # that the survivor could no longer get away from; see risks.pxd
    uint8_t relief  # the bites that they would spare their friends by staying
    uint8_t pressure
    uint8_t kills, raises_danger, kills_fast, kills_tough, range
    uint8_t rooms  # that opening a door would fill, and half the zombies who wait there
    Place place
    Landmarks nearer  # For the choice of who goes next, how near they are to each.
    Other other
    Cards cards

cdef uint8_t ROOTS[256]
cdef uint8_t NEARNESS[FARTHEST + 1]


cdef inline uint8_t flag(bint holds) noexcept nogil:
    return ONE * (holds != 0)


cdef inline uint8_t amount(int count) noexcept nogil:
    return ROOTS[min(<unsigned>count, 255U)]


cdef inline uint8_t power(int sixths) noexcept nogil:
    """Of weapons, where 1 is a hit an action."""
    return ROOTS[min(<unsigned>sixths, 255U)] * 7 >> 4


cdef inline uint8_t heaviness(int damage) noexcept nogil:
    """1 if it kills a tough zombie, and 2 if it kills a boss."""
    return flag(damage > 1) + flag(damage > 2)


cdef inline uint8_t scaled(int count, int each) noexcept nogil:
    return <uint8_t>min(max(count, 0) * each, 127)


cdef inline uint8_t nearness(int steps) noexcept nogil:
    """From 3 in the zone itself down to 0."""
    return NEARNESS[min(<unsigned>steps, <unsigned>FARTHEST)]
