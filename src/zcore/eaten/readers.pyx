"""Copies parts of a position into the public structs. ``readers.pxd`` holds the contracts."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from zcore cimport protocol
from zcore.api cimport NONE, REFUSED
from zcore.eaten cimport codes, fields, position as core
from zcore.eaten.codes cimport MAX_HORDE, MAX_RETURNED, VERBS, LossSource, Mode, Place, Stage, Verb
from zcore.eaten.encounter cimport encounter_with
from zcore.eaten.fields cimport Pile
from zcore.eaten.invariants cimport broken_invariant
from zcore.eaten.position cimport UNKNOWN, CompiledRules, Context
from zcore.eaten.secrets cimport forget

# Other people's modules have this number compiled in.
assert <int>MAX_ROW >= max(<int>MAX_HORDE, <int>MAX_RETURNED)


cdef inline const CompiledRules* rules_of(const Game* game) noexcept nogil:
    """NULL for another game."""
    cdef const protocol.Game* table = <const protocol.Game*>game
    return <const CompiledRules*>table.setup if <void*>table.broken_invariant == <void*>broken_invariant else NULL


cdef inline bint find_context(Context* c, const Game* game, const Position* position) noexcept nogil:
    """False for another game."""
    c[0] = core.init_context(rules_of(game), <const protocol.Head*>position, NULL)
    return c.rules != NULL


cdef inline bint hide_secrets(Context* c, int viewer, fields.Position* scratch) noexcept nogil:
    """Points the context at what the viewer knows, which may lie in `scratch`. False if there is no such viewer."""
    if not SPECTATOR <= viewer < c.rules.players:
        return viewer == WHOLE
    scratch[0] = c.position[0]
    c.position = scratch
    forget(c.rules, &scratch.head, <int>codes.SPECTATOR if viewer == SPECTATOR else viewer)
    return True


cdef inline int mode_of(const fields.Position* position) noexcept nogil:
    return NONE if position.mode == Mode.UNDECIDED else position.mode - <int>Mode.FIGHTING


cdef int kinds(const Game* game) noexcept nogil:
    return REFUSED if rules_of(game) == NULL else rules_of(game).kind_count


cdef int costs(const Game* game, int* out, int room) noexcept nogil:
    cdef const CompiledRules* rules = rules_of(game)
    cdef int card
    if rules == NULL or room < rules.kind_count:
        return REFUSED
    for card in range(rules.kind_count):
        out[card] = rules.kinds[card].cost
    return rules.kind_count


cdef int action(const Game* game, int id, Action* out) noexcept nogil:
    cdef const CompiledRules* rules = rules_of(game)
    if rules == NULL or not 0 <= id < rules.first_id[VERBS] or rules.actions[id].verb == Verb.NO_VERB:
        return REFUSED
    cdef core.Action found = rules.actions[id]
    out[0] = Action(verb=found.verb, card=found.card, player=NONE, source=NONE)
    if found.verb == Verb.STEAL:
        out.player = found.source
    elif found.verb == Verb.LOSE:
        out.source = found.source
    if found.verb in (Verb.FIGHT, Verb.FLEE, Verb.DRAW, Verb.DONE) or out.source == LossSource.LOSE_DECK:
        out.card = NONE
    return 0


cdef int prompt(const Game* game, const Position* position, Prompt* out) noexcept nogil:
    cdef Context c
    if not find_context(&c, game, position):
        return REFUSED
    cdef int kind = c.position.head.prompt
    cdef int stage = c.position.stage
    memset(out, NONE, sizeof(Prompt))
    out.kind, out.player = kind, max(<int>c.position.head.to_act, <int>NONE)
    if kind != codes.NO_PROMPT and stage != Stage.CHOOSING_PILES:
        out.active = c.position.active
    if kind == codes.ASK_PLAY:
        out.mode, out.total = mode_of(c.position), encounter_with(&c, &c.position.played, c.position.mode).total
    elif kind == codes.ASK_BUY:
        out.budget, out.owed = c.position.budget, c.position.owed
    elif kind in (codes.ASK_LOSE, codes.ASK_DISCARD):
        out.owed = c.position.owed
    elif kind == codes.ASK_DEAL and stage in (Stage.REVEALING, Stage.LURING, Stage.ZOMBIE_DRAWING):
        out.origin = Place.ZOMBIE_DECK
    elif kind == codes.ASK_DEAL:
        out.origin = Place.BOX if stage == Stage.CHOOSING_PILES else Place.DECK
    return 0


cdef int overview(const Game* game, const Position* position, Overview* out) noexcept nogil:
    cdef Context c
    if not find_context(&c, game, position):
        return REFUSED
    cdef bint in_turn = c.position.stage >= Stage.STARTING_TURN and not c.position.head.ending
    out.first_player, out.attrition = c.rules.first, core.attrition(&c)
    out.active = <int>c.position.active if in_turn else NONE
    out.mode = mode_of(c.position) if in_turn else NONE
    out.zombie_deck = c.position.zombie_deck.size + c.position.returned_count
    return 0


cdef int seat(const Game* game, const Position* position, int viewer, int index, Seat* out) noexcept nogil:
    cdef Context c
    if not (find_context(&c, game, position) and 0 <= index < c.rules.players):
        return REFUSED
    if not (SPECTATOR <= viewer < c.rules.players or viewer == WHOLE):
        return REFUSED
    cdef const fields.Seat* owner = &c.position.seats[index]
    out.is_zombie, out.must_discard = owner.is_zombie, owner.must_discard
    out.hand_size, out.deck_size, out.cards_owned = owner.hand.size, owner.deck.size, core.cards_owned(&c, index)
    out.hidden_zombies = 0 if viewer == index or viewer == WHOLE else owner.hidden_zombies
    return 0


cdef const Pile* find_pile(Context* c, int which, int owner) noexcept nogil:
    """NULL if there is none."""
    if which == PLAYED:
        return &c.position.played
    if which == SUPPLY:
        return &c.position.supply
    if which == ZOMBIE_DECK:
        return &c.position.zombie_deck
    if which == ZOMBIE_DISCARDS:
        return &c.position.zombie_discards
    if not 0 <= owner < c.rules.players:
        return NULL
    if which == HAND:
        return &c.position.seats[owner].hand
    if which == DECK:
        return &c.position.seats[owner].deck
    if which == DISCARDS:
        return &c.position.seats[owner].discards
    return NULL


cdef int pile(const Game* game, const Position* position, int viewer, int which, int owner, int* out,
              int room) noexcept nogil:
    cdef fields.Position known
    cdef Context c
    cdef int card
    if not (find_context(&c, game, position) and hide_secrets(&c, viewer, &known)):
        return REFUSED
    cdef const Pile* found = find_pile(&c, which, owner)
    if found == NULL or room < c.rules.kind_count:
        return REFUSED
    for card in range(c.rules.kind_count):
        out[card] = found.counts[card]
    return c.rules.kind_count


cdef int row(const Game* game, const Position* position, int viewer, int which, int owner, int* out,
             int room) noexcept nogil:
    cdef fields.Position known
    cdef Context c
    cdef const uint8_t* cards
    cdef int count, place, card
    if not (find_context(&c, game, position) and hide_secrets(&c, viewer, &known)):
        return REFUSED
    if which == THREATS and 0 <= owner < c.rules.players:
        cards, count = c.position.seats[owner].threats, c.position.seats[owner].threat_count
    elif which == HORDE:
        cards, count = c.position.horde, c.position.horde_size
    elif which == RETURNED:
        cards, count = c.position.returned, c.position.returned_count
    else:
        return REFUSED
    if room < count:
        return REFUSED
    for place in range(count):
        card = cards[count - 1 - place if which == RETURNED else place]
        out[place] = NONE if card == UNKNOWN else card
    return count
