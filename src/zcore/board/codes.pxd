# cython: language_level=3
"""The numbers that the core and the Python layer agree on. Python matches them by name."""

cpdef enum Zombie:
    WALKER
    RUNNER
    FATTY
    ABOMINATION

cpdef enum Level:
    BLUE
    YELLOW
    ORANGE
    RED

cpdef enum Status:
    WAITING  # may join later
    ALIVE
    DEAD
    ESCAPED

cpdef enum Phase:
    SETUP
    PLAYERS
    ZOMBIES
    END

cpdef enum Skill:
    # The first six are counted, and index a turn's actions.
    EXTRA_ACTION
    FREE_MOVE
    FREE_SEARCH
    FREE_COMBAT
    FREE_MELEE
    FREE_RANGED
    AMBIDEXTROUS
    BORN_LEADER
    DESTINY
    EXTRA_DAMAGE_MELEE
    EXTRA_DAMAGE_RANGED
    EXTRA_DIE_COMBAT
    EXTRA_DIE_MELEE
    EXTRA_DIE_RANGED
    EXTRA_RANGE
    EXTRA_ZONE_PER_MOVE
    GUNSLINGER
    HOARD
    HOLD_YOUR_NOSE
    IS_THAT_ALL_YOUVE_GOT
    LOCK_IT_DOWN
    LOUD
    LUCKY
    MATCHING_SET
    MEDIC
    NINJA
    REROLL_PER_TURN
    ROLL_BONUS_COMBAT
    ROLL_BONUS_MELEE
    ROLL_BONUS_RANGED
    SLIPPERY
    SNIPER
    SWORDMASTER
    TOUGH
    TRICK_SHOT
    TWO_COCKTAILS
    TWO_ZONES_PER_MOVE

cdef enum:
    COUNTED_SKILLS = 6
    SKILLS = TWO_ZONES_PER_MOVE + 1  # so that skill stays the last

# Ids follow this order. The comments give each verb's two arguments.
cpdef enum Verb:
    PASS
    MOVE  # zone
    SEARCH
    SEARCH_CAR  # car
    OPEN  # zone
    CLOSE  # zone
    REORGANIZE
    TRADE  # survivor
    MELEE  # -, item or BOTH
    SHOOT  # zone, item or BOTH
    RELOAD
    OBJECTIVE
    NOISE
    ENTER  # car, whether to drive
    LEAVE
    SEAT
    DRIVE  # zone
    COMBINE  # -, item
    HEAL  # survivor
    LEAD  # survivor
    GO_LOUD
    NEUTRALIZE
    LOAD  # car, item
    UNLOAD  # car, item
    # Answers to the other prompts.
    ACTIVATE  # survivor
    AIM  # zone
    REROLL
    HIT  # a type of zombie, or FIRST_SURVIVOR + survivor
    WOUND  # survivor
    BLOCK  # item
    DISCARD  # item
    SPAWN  # zone
    HOLD  # item, item
    GIVE  # item
    TAKE  # item
    LEARN  # skill
    STEER  # zone
    REDRAW
    ESCAPE
    DONE
    NO_VERB  # the id num_actions itself, which means nothing
    # Chance.
    HITS  # how many
    DRAW  # item
    CARD  # kind of zombie card
    REVEAL  # objective token

cdef enum:
    VERBS = REVEAL + 1

cpdef enum Marker:
    BOTH = 64  # in place of a weapon: the two in hand
    CAR = 65  # in place of a weapon: the car being driven
    FIRST_SURVIVOR = 4  # figures are the four types of zombie, then the survivors

cpdef enum Prompt:
    NO_PROMPT
    ASK_ACTIVATE
    ASK_ACTION
    ASK_DRIVE
    ASK_AIM
    ASK_REROLL
    ASK_HIT
    ASK_WOUND
    ASK_BLOCK
    ASK_DISCARD
    ASK_SPAWN
    ASK_HANDS
    ASK_TRADE
    ASK_SKILL
    ASK_STEER
    ASK_DESTINY
    ASK_ESCAPE
    ASK_ROLL
    ASK_EQUIPMENT
    ASK_ZOMBIE_CARD
    ASK_OBJECTIVE

cdef enum:
    PROMPTS = ASK_OBJECTIVE + 1

cpdef enum Ending:
    NOT_OVER
    MAX_ROUNDS  # protocol.TRUNCATED
    GOALS_MET
    NOBODY_LEFT
    GOAL_IMPOSSIBLE
    LOSS_CONDITION

# Pending work. position.pxd says what each keeps in its Task.
cpdef enum Job:
    NO_JOB
    DEALING
    EQUIPPING
    PROMOTING
    PLAYERS_PHASE
    TAKING_TURN
    LEVELING_UP
    ESCAPING
    REARRANGING
    TRADING
    SEARCHING
    ATTACKING
    WOUNDING
    DRIVING
    RUNNING_OVER
    FILLING_ROOMS
    REVEALING
    REWARDING
    STEPPING
    BITING
    RUNNING_SHORT
    SPAWNING
    DRAWING_ZOMBIES
    END_PHASE
    END_FORECAST

cpdef enum Source:
    FROM_DECK
    FROM_TOP  # one of the cards that the mission lays on the deck
    FROM_STARTING_CARDS
    FROM_PIMPMOBILE
    FROM_BOX

cpdef enum Test:
    TAKE_OBJECTIVES
    ESCAPE_BOARD
    REACH_DANGER
    OCCUPY
    LOAD_CARS
    NEUTRALIZE_SPAWNS
    KILL
    ROUNDS
    OPEN_DOORS
    CARRY
    DEATHS
    ZOMBIES_LEAVE
    OVERRUN

cpdef enum Quorum:
    A_NUMBER
    THE_LIVING
    THE_TEAM

cpdef enum Reward:
    HEAL_TAKER
    RECRUIT
    GIVE_ITEM
    OPEN_LINK
    PLACE_ZOMBIES

cpdef enum Refusal:
    ALLOWED
    GAME_IS_OVER
    WRONG_PROMPT
    NOT_OFFERED
    NO_ACTIONS_LEFT
    TOO_COSTLY
    NO_SKILL
    SKILL_USED
    SEATED
    NOT_SEATED
    NO_WAY
    ZOMBIES_HERE
    NO_ZOMBIES
    NOT_A_ROOM
    NOTHING_TO_FIND
    ALREADY_SEARCHED
    NO_DOOR
    DOOR_IS_OPEN
    DOOR_IS_CLOSED
    DOOR_IS_LOCKED
    NO_DOOR_TOOL
    NOTHING_TO_REARRANGE
    NOT_HERE
    NOT_ANOTHER
    NOTHING_TO_TRADE
    ONE_WAY_TRADE
    NOT_IN_HAND
    NOT_CARRIED
    NO_PAIR
    GUN_IS_EMPTY
    NOTHING_TO_RELOAD
    OUT_OF_SIGHT
    OUT_OF_RANGE
    NO_OBJECTIVE
    SEAT_TAKEN
    NOT_DRIVING
    CAR_IS_PARKED
    NOT_A_STREET
    NOT_WOUNDED
    WOUND_STAYS
    NO_SPAWN

# The comments give each event's arguments. -1 stands for nobody, or nowhere.
cpdef enum Event:
    ANSWERED  # see sink.pxd
    ROUND_BEGAN  # round, first player
    ZOMBIES_PHASE_BEGAN
    ROUND_ENDED  # round
    TURN_BEGAN  # survivor
    ACTIONS_COUNTED  # survivor, the six counts of actions left
    TURN_ENDED  # survivor
    SURVIVOR_MOVED  # survivor, from, to
    NOISE_MADE  # zone, tokens now
    LOUDNESS_CHANGED  # survivor, zone
    DOOR_OPENED  # door
    DOOR_CLOSED  # door
    CARD_DRAWN  # survivor, item, source
    CARD_DISCARDED  # survivor, item
    CARD_PILED  # item, whether on the deck rather than the discards
    CARD_PASSED  # giver, taker, item
    ITEMS_COMBINED  # survivor, item
    INVENTORY_CHANGED  # survivor, the two cards in hand, the reserve
    DECK_REBUILT  # whether the zombie deck
    DICE_ROLLED  # survivor, weapon, zone, dice, accuracy, hits, then the faces if the generator threw them
    EXPLODED  # survivor, item, zone
    ZOMBIES_KILLED  # survivor, zone, type, count
    ABOMINATION_HIT  # zone, hits so far
    XP_GAINED  # survivor, gain, total
    LEVEL_REACHED  # survivor, level, skill
    ZOMBIES_ATTACKED  # zone, bites
    WOUND_AVOIDED  # survivor, item or -1 for Tough
    SURVIVOR_WOUNDED  # survivor
    SURVIVOR_HEALED  # survivor
    SURVIVOR_DIED  # survivor, zone
    SURVIVOR_ESCAPED  # survivor, zone
    SURVIVOR_JOINED  # survivor, zone, player
    ACTION_GIFTED  # leader, survivor
    SEAT_CHANGED  # survivor, car, whether driving
    CAR_MOVED  # car, from, to
    CAR_SEARCHED  # survivor, car
    CARGO_MOVED  # survivor, car, item, whether loaded
    OBJECTIVE_TAKEN  # survivor, place, token
    SPAWN_NEUTRALIZED  # survivor, spawn
    ZOMBIE_CARD_DRAWN  # kind, zone, level
    ZOMBIES_ACTIVATED  # set of types
    ZOMBIES_SPAWNED  # zone, type, count
    ZOMBIES_DEVOURED  # zone, type, count
    ZOMBIES_MOVED  # from, to, type, count, how many of them come from the supply
    ZOMBIES_LEFT  # zone, type, count
    SUPPLY_RAN_OUT  # type
