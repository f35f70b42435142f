"""The flat observation: the fields of the position as a seat knows it, and the parts that the schema lists as SEEN."""

from libc.string cimport memcpy

from zcore.eaten.codes cimport LEVELS, NEWEST, SPECTATOR
from zcore.eaten.encounter cimport encounter_with
from zcore.eaten.fields cimport Observed, Position
from zcore.eaten.knowledge cimport times_glimpsed
from zcore.eaten.position cimport Context, attrition, cards_owned, init_context
from zcore.eaten.schema cimport observe_fields
from zcore.eaten.secrets cimport forget
from zcore.util.fields cimport counted_from


cdef inline void mark_newest(uint8_t* out, const uint8_t* zombies, int count) noexcept nogil:
    cdef int i
    for i in range(min(count, <int>NEWEST)):
        if zombies[count - 1 - i] < LEVELS:
            out[i * LEVELS + zombies[count - 1 - i]] = 1


cdef void observe(const void* rules, const Head* head, int player, uint8_t* out) noexcept nogil:
    cdef Position known = (<const Position*>head)[0]
    cdef Context c = init_context(rules, &known.head, NULL)
    cdef const Observed* at = &c.rules.observed
    cdef uint8_t* game = out + at.game
    cdef int seat, row, level
    forget(rules, &known.head, player)
    observe_fields(&c, player, out)
    out[at.prompt + head.prompt] = 1
    memcpy(game, &head.round, 4)
    game[4], game[5] = head.ending, player
    game[6], game[7] = min(encounter_with(&c, &known.played, known.mode).total, 255), min(attrition(&c), 255)
    for seat in range(c.rules.players):
        row = counted_from(player, seat, c.rules.players)
        out[at.asked + row], out[at.cards_owned + row] = seat == head.to_act, min(cards_owned(&c, seat), 255)
        for level in range(LEVELS if known.seats[seat].is_zombie else 0):
            out[at.glimpsed + 2 * row * LEVELS + level] = times_glimpsed(&known.seats[seat], SPECTATOR, level)
            out[at.glimpsed + (2 * row + 1) * LEVELS + level] = times_glimpsed(&known.seats[seat], player, level)
    mark_newest(out + at.horde, known.horde, known.horde_size)
    mark_newest(out + at.returned, known.returned, known.returned_count)
