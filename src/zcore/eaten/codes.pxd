# cython: language_level=3
"""The numbers that the core and the Python layer agree on. Python matches them by name, so their order is free."""

# Ids follow this order. A card is its kind: the five levels of zombie, then the swag.
cpdef enum Verb:
    FIGHT
    FLEE
    ADD  # zombie
    PLAY  # card
    BUY  # card
    LOSE_DECK
    LOSE_HAND  # card
    LOSE_DISCARD  # card
    DISCARD  # card
    STEAL  # card, seat
    DRAW
    THREAT  # zombie
    RETURN  # zombie
    DONE
    NO_VERB  # the id num_actions itself, which means nothing
    DEAL  # chance: card

cdef enum:
    VERBS = DEAL + 1

cpdef enum Prompt:
    NO_PROMPT
    ASK_ADD
    ASK_MODE
    ASK_PLAY
    ASK_BUY
    ASK_LOSE
    ASK_DISCARD
    ASK_STEAL
    ASK_DRAW
    ASK_THREAT
    ASK_RETURN
    ASK_DEAL

cdef enum:
    PROMPTS = ASK_DEAL + 1

# Where the game stands. The comments say what `Position.owed` counts there.
cpdef enum Stage:
    CHOOSING_PILES  # piles
    DEALING_HANDS
    STARTING_TURN
    REVEALING
    ADDING
    CHOOSING_MODE
    PLAYING
    PAYING  # cards to discard
    DRAWING  # cards to draw
    STEALING
    LURING  # a card's effect reveals a zombie
    BUYING
    LOSING  # cards to lose
    LOSING_FROM_DECK  # the same
    SHEDDING  # cards to discard for a level 1 threat
    REFILLING
    ZOMBIE_DRAWING  # zombies drawn this turn
    ZOMBIE_DECIDING  # the same
    THREATENING
    RETURNING  # 1 if a threat was played

cpdef enum Mode:
    UNDECIDED
    FIGHTING
    FLEEING

cpdef enum Result:
    PENDING
    ALL_KILLED
    SOME_LEFT
    FLED
    CAUGHT

cpdef enum Value:
    FIGHT_VALUE
    FLEE_VALUE
    SCAVENGE_VALUE

cpdef enum HordeEffect:
    NO_EFFECT
    DISCARD_OLDEST
    DISCARD_NEWEST
    REVERSE
    REVEAL

cpdef enum Decay:
    DECAY_HORDE
    DECAY_NONE
    DECAY_THREAT

cpdef enum Place:
    BOX
    SUPPLY
    DECK
    HAND
    DISCARDS
    PLAYED  # the cards played this turn, and the kills
    HORDE
    THREATS
    ZOMBIE_DECK
    ZOMBIE_TOP  # returned to the top of the zombie deck
    ZOMBIE_DISCARDS

cpdef enum Ending:
    NOT_OVER
    MAX_ROUNDS  # protocol.TRUNCATED
    LAST_SURVIVOR
    ZOMBIES_EXHAUSTED
    HAND_OF_ZOMBIES

cpdef enum Refusal:
    ALLOWED
    GAME_IS_OVER
    WRONG_PROMPT
    NOT_OFFERED
    NOT_IN_HAND
    NOT_PLAYABLE
    HORDE_TOO_BIG
    SOLD_OUT
    TOO_COSTLY

# Events hold secrets: the Python layer hides the card of a draw or a return, and a deal's answer, from other seats.
cpdef enum Event:
    ANSWERED  # see sink.pxd
    TURN_BEGAN  # seat, round
    # Every card that moves, alone or in a bunch. The seat is that of whichever place has one, else the active seat.
    CARDS_MOVED  # seat, card, count, from, to, and for a zombie that leaves the horde its index there (else -1)
    CARD_STOLEN  # thief, victim, card
    RESHUFFLED  # seat, or -1 for the zombies
    MODE_CHOSEN  # seat, mode
    HAND_SHOWN  # seat, then the cards
    HORDE_REVERSED
    RESOLVED  # seat, result, total, budget, cards to lose
    EATEN  # seat
