"""A reader that is given the wrong game, a number out of range or too little room refuses, and writes nothing."""

import ctypes

import pytest
from support.c_api import ROOM, Reader

import zombicide as z
from zombicide import capi, eaten
from zombicide.capi import header, table

POSITION, OUT = object(), object()
FAR = (-(2**31), -2, 2**31 - 1)


class Room(int):
    """The least that will do."""


def calls(board, cards):
    """For each reader, its arguments after the game. A range stands for the numbers that it takes."""
    sizes = board.struct("board_sizes", of_setup=True)
    zones, team = range(sizes["zones"]), range(sizes["survivors"])
    viewers, seats, kinds = range(header.EATEN_SPECTATOR, 3), range(3), Room(len(cards.names["card"]))
    return {
        "board_sizes": [OUT],
        "board_action": [range(table.num_ids(board.game)), OUT],
        "board_prompt": [POSITION, OUT],
        "board_overview": [POSITION, OUT],
        **{
            f"board_{one}": [POSITION, range(sizes[f"{one}s"]), OUT]
            for one in ("zone", "survivor", "door", "goal", "car")
        },
        "board_zombies": [POSITION, zones, OUT, Room(sizes["zombie_types"])],
        "board_lying": [POSITION, zones, OUT, Room(sizes["items"])],
        "board_variables": [POSITION, OUT, Room(sizes["variables"])],
        "board_reserve": [POSITION, team, OUT, Room(sizes["items"])],
        "board_skills": [POSITION, team, OUT, Room(sizes["skills"])],
        "board_free_actions": [POSITION, team, OUT, Room(sizes["skills"])],
        "board_distances": [POSITION, zones, OUT, Room(sizes["zones"])],
        "board_sight": [POSITION, zones, OUT, Room(sizes["zones"])],
        "eaten_kinds": [],
        "eaten_costs": [OUT, kinds],
        "eaten_action": [range(table.num_ids(cards.game)), OUT],
        "eaten_prompt": [POSITION, OUT],
        "eaten_overview": [POSITION, OUT],
        "eaten_seat": [POSITION, viewers, seats, OUT],
        "eaten_pile": [POSITION, viewers, header.EATEN_DISCARDS, seats, OUT, kinds],
        "eaten_row": [POSITION, viewers, header.EATEN_THREATS, seats, OUT, Room(0)],
    }


@pytest.fixture(scope="module")
def games():
    return {"board": Reader(z.Game("convoy", seed=1, players=2).state), "eaten": Reader(eaten.Game(3, seed=1).state)}


def refuses(read, function, arguments):
    """Ranges stand for their last number. Nothing may be written after a refusal, or beyond the room."""
    out = (ctypes.c_int * ROOM)(*[7] * ROOM)
    given = [read.position if each is POSITION else out if each is OUT else each for each in arguments]
    result = getattr(table, function)(read.game, *(each[-1] if isinstance(each, range) else each for each in given))
    room = 0 if result == header.REFUSED else next((each for each in arguments if isinstance(each, Room)), ROOM - 1)
    assert set(out[room:]) == {7}
    return result == header.REFUSED


def check_bounds(read, function, arguments):
    assert not refuses(read, function, arguments)
    for place, each in enumerate(arguments):
        wrong = [each.start - 1, each.stop, *FAR] if isinstance(each, range) else []
        for number in [each - 1, -(2**31)] if isinstance(each, Room) else wrong:
            assert refuses(read, function, [*arguments[:place], number, *arguments[place + 1 :]]), (place, number)


@pytest.mark.parametrize("function", [name for name, _ in header.Api._fields_ if name.startswith(("board_", "eaten_"))])
def test_a_game_s_reader(games, function):
    arguments = calls(games["board"], games["eaten"])[function]
    for name, read in games.items():
        if function.startswith(name):
            check_bounds(read, function, arguments)
        else:
            assert refuses(read, function, [0 if isinstance(each, range) else each for each in arguments])


@pytest.mark.parametrize("name", ["board", "eaten"])
def test_the_shared_readers(games, name):
    read = games[name]
    seats, size = range(read.state.players), Room(read.state.encoding_spec("flat").size)
    check_bounds(read, "info_key", [POSITION, seats, OUT])
    check_bounds(read, "observation_size", [range(header.FLAT + 1)])
    check_bounds(read, "observe", [POSITION, seats, range(header.FLAT + 1), OUT, size])
    assert refuses(read, f"{name}_action", [read.state.num_actions, OUT])


def test_a_pile_is_no_row_and_a_row_is_no_pile(games):
    piles, rows = range(header.EATEN_ZOMBIE_DISCARDS + 1), range(header.EATEN_THREATS, header.EATEN_RETURNED + 1)
    check_bounds(games["eaten"], "eaten_pile", [POSITION, 0, piles, 0, OUT, 64])
    check_bounds(games["eaten"], "eaten_row", [POSITION, 0, rows, 0, OUT, header.EATEN_MAX_ROW])


@pytest.mark.parametrize("function", [capi.addresses, capi.names])
def test_only_a_ready_state_is_taken(function):
    with pytest.raises(z.ZombicideError, match=r"expected a State, such as game\.state, not a Game"):
        function(z.Game("tutorial"))
    with pytest.raises(TypeError, match="holds no position"):
        function(z.State.__new__(z.State))
