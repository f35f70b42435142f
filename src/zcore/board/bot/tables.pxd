# cython: language_level=3, cdivision=True
"""What the bot works out about a mission before the first move."""

from libc.stdint cimport int8_t, int16_t, uint8_t, uint16_t

from zcore.board.bot.facts cimport Facts, Reads
from zcore.board.model.codes cimport MAX_ITEMS, MAX_ZONES, ZONE_WORDS
from zcore.board.model.mission cimport DOOR_WORDS, CompiledMission
from zcore.util.bits cimport Word
from zcore.util.wide cimport Wide

cdef enum:
    DOOR_STEPS = 3  # a closed door counts as this many steps: to open it, to pass it, and for what waits behind it
    MOST_WORK = 20_000  # the steps of expressions that one question may take, so that no mission makes the bot slow

# What a card does in a hand. Hits are in sixths, expected of one action.
cdef struct Weapon:
    uint8_t melee
    uint8_t shots
    uint8_t range
    uint8_t damage
    uint8_t worth  # the better of the two attacks, with a little for damage

# The average zombie card at one danger level, in sixteenths.
cdef struct Draw:
    uint8_t zombies
    uint8_t fast
    uint8_t tough
    uint8_t bosses
    uint8_t activations

cdef struct Tables:
    const CompiledMission* mission
    int16_t* walks  # [to, from], where a closed door counts DOOR_STEPS and a barred one is a wall
    Word barred[DOOR_WORDS]  # the doors that a key, a lock or a condition can keep shut
    bint has_barred
    Word searchable[ZONE_WORDS]
    Word exits[ZONE_WORDS]
    Word manholes[ZONE_WORDS]
    Word guarded[ZONE_WORDS]  # where zombies bring a loss nearer
    bint has_guarded
    Word fast, tough, bosses  # types with a second action; that some weapons cannot kill; that no usual one can
    Wide firebombs  # the items that kill all in a zone
    Wide firebomb_parts
    Wide boss_weapons  # the other items that kill a boss
    Wide fighting, mobility  # the skills for each
    Wide asked_for  # the items that a goal or a condition asks for
    Word goals_with_items
    Draw draws[4]  # by Level
    Weapon weapons[MAX_ITEMS + 1]  # by item + 1
    # What each objective token, action, trigger and block of effects can bring about.
    Facts* of_tokens
    Facts* of_actions
    Facts* of_triggers
    Facts* of_blocks
    Word rewarding_tokens  # those with effects
    Word mines  # the triggers that lose the game when a zone is entered
    bint has_traps  # whether an effect or a loss can make an ordinary action fatal
    bint has_blasts
    Reads* reads  # by node
    int* steps  # by node: how long it takes to evaluate
    # See tours.pyx.
    int building_count
    int8_t building_of[MAX_ZONES]  # the toured building that each zone is in, or -1
    uint8_t* tour_times  # [zone, set of toured buildings]
    uint16_t* tour_starts  # the room behind the first door


cdef inline bint is_cheap_everywhere(const Tables* tables, int node) noexcept nogil:
    return tables.steps[node] <= MOST_WORK // tables.mission.zone_count
