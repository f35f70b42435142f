"""The public readers, for Python. A viewer is a seat, or -1 for a spectator."""

from zcore.api cimport REFUSED, Game, Position, players, position_of
from zcore.codes cimport Ending
from zcore.eaten cimport fields, readers
from zcore.eaten.secrets cimport forget
from zcore.state cimport State


cdef const Game* game_of(State state) except NULL:
    position_of(state)
    return <const Game*>state.game


cdef list listed(const int* numbers, int count):
    if count == REFUSED:
        raise ValueError("there is no such viewer, or this is another game")
    return [numbers[i] for i in range(count)]


cdef list pile(const Game* game, const Position* position, int viewer, int which, int owner=0):
    cdef int numbers[readers.MAX_ROW]
    return listed(numbers, readers.pile(game, position, viewer, which, owner, numbers, readers.MAX_ROW))


cdef list row(const Game* game, const Position* position, int viewer, int which, int owner=0):
    cdef int numbers[readers.MAX_ROW]
    return listed(numbers, readers.row(game, position, viewer, which, owner, numbers, readers.MAX_ROW))


def read_prompt(state):
    cdef readers.Prompt prompt
    listed(NULL, readers.prompt(game_of(state), position_of(state), &prompt))
    return prompt


def active_seat(state):
    """Whose turn it is, or was when the game ended."""
    listed(NULL, min(readers.kinds(game_of(state)), 0))
    return (<const fields.Position*>position_of(state)).active


def ending_seat(state):
    """The seat that has given up, or else the active one."""
    active = active_seat(state)
    cdef const fields.Position* position = <const fields.Position*>position_of(state)
    return position.adder if position.head.ending == Ending.GAVE_UP else active


def read_seats(state, int viewer=readers.SPECTATOR):
    cdef readers.Seat seat
    found = []
    for index in range(players(game_of(state))):
        listed(NULL, readers.seat(game_of(state), position_of(state), viewer, index, &seat))
        found.append(seat)
    return found


def read_view(state, int viewer):
    cdef const Game* game = game_of(state)
    cdef const Position* position = position_of(state)
    cdef int costs[readers.MAX_ROW]
    cdef readers.Overview overview
    seats = read_seats(state, viewer)
    for index, seat in enumerate(seats):
        seat["threats"] = row(game, position, viewer, readers.THREATS, index)
        for name, which in ("hand", readers.HAND), ("deck", readers.DECK), ("discards", readers.DISCARDS):
            seat[name] = pile(game, position, viewer, which, index)
    readers.overview(game, position, &overview)
    return <dict>overview | {
        "seats": seats, "costs": listed(costs, readers.costs(game, costs, readers.MAX_ROW)),
        "horde": row(game, position, viewer, readers.HORDE), "returned": row(game, position, viewer, readers.RETURNED),
        "played": pile(game, position, viewer, readers.PLAYED), "supply": pile(game, position, viewer, readers.SUPPLY),
        "zombie_discards": pile(game, position, viewer, readers.ZOMBIE_DISCARDS),
    }


def as_known(state, int viewer):
    """The position's bytes, with the cards that a seat has not seen put back in their decks."""
    cdef readers.Seat seat
    listed(NULL, readers.seat(game_of(state), position_of(state), viewer, viewer, &seat))
    cdef fields.Position known = (<const fields.Position*>position_of(state))[0]
    forget((<State>state).game.setup, &known.head, viewer)
    return (<char*>&known)[:sizeof(known)]
