# cython: language_level=3
"""Shows Python the functions of the public .pxd files, so that a test can compare them with State."""

from zcore cimport api
from zcore.api cimport MAX_LEGAL, MAX_PLAYERS, ActionId, Game, Position, game_of, position_of
from zcore.board cimport readers as board
from zcore.eaten cimport readers as eaten


def read(state):
    cdef ActionId ids[MAX_LEGAL]
    cdef double figures[MAX_LEGAL]
    cdef double returns[MAX_PLAYERS]
    cdef const Game* game = game_of(state)
    cdef Position* position = position_of(state)
    api.returns(game, position, returns)
    return {
        "to_act": None if api.to_act(game, position) == api.GAME_OVER else api.to_act(game, position),
        "num_actions": api.num_actions(game),
        "legal_ids": tuple([ids[i] for i in range(api.legal(game, position, ids))]),
        "chance_outcomes": tuple([
            (ids[i], figures[i]) for i in range(api.chance_outcomes(game, position, ids, figures))
        ]),
        "returns": tuple([returns[i] for i in range(api.players(game))]),
        "progress": api.progress(game, position),
        "key": api.key(game, position),
    }


def prompt(state):
    """The fields of the prompt, from the game's reader that takes it."""
    cdef board.Prompt on_board
    cdef eaten.Prompt with_cards
    if board.prompt(game_of(state), position_of(state), &on_board) != api.REFUSED:
        return on_board
    eaten.prompt(game_of(state), position_of(state), &with_cards)
    return with_cards


def step(state, int action):
    """The next legal ids, or None if the action is refused."""
    cdef ActionId ids[MAX_LEGAL]
    cdef int count = api.step(game_of(state), position_of(state), action, ids)
    return None if count == api.REFUSED else tuple([ids[i] for i in range(count)])


def copy(target, source):
    api.copy(game_of(target), position_of(target), position_of(source))


def determinize(state, int player, seed):
    return api.determinize(game_of(state), position_of(state), player, seed)


def set_manual_chance(state, bint manual):
    api.set_manual_chance(game_of(state), position_of(state), manual)


def rollout(state, bint heuristic, max_steps):
    return api.rollout(game_of(state), position_of(state), heuristic, max_steps)
