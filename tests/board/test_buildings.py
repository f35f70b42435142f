"""Which rooms make one building, and which buildings draw."""

import pytest
from support.table import Table, at, grid

import zombicide as z

ROOMS = "hall back shed"


def house(**ways):
    return grid("street hall back shed yard", rooms=ROOMS, **ways)


def drawn_for(table, action):
    rooms = []
    table.play(action)
    while table.asks == "zombie_card":
        rooms.append(table.game.prompt.zone)
        table.play("card 37")
    return rooms


def test_a_door_open_at_setup_joins_two_rooms():
    table = Table(
        house(closed="street-hall back-shed", opened="hall-back"), ann=at("street", "crowbar"), cards=[37, 1] * 4
    )
    assert drawn_for(table, "open hall") == ["hall", "back"]


def test_the_building_draws_in_board_order_from_either_end():
    table = Table(house(closed="shed-yard", opened="back-shed", openings="hall-back"), ann=at("yard", "crowbar"))
    table.vary(decks={"zombie": [37, 1] * 4})
    assert drawn_for(table, "open shed") == ["hall", "back", "shed"]


@pytest.mark.parametrize(
    ("opened", "keys"),
    [("hall-back back-shed shed-yard", {}), ("hall-back", {"bob": at("back")}), ("hall-back", {"explored": ["back"]})],
)
def test_what_spares_one_of_its_rooms_spares_them_all(opened, keys):
    table = Table(house(closed="street-hall", opened=opened), ann=at("street", "crowbar"), **keys)
    assert drawn_for(table, "open hall") == []


def test_a_saved_game_keeps_its_building():
    table = Table(house(closed="street-hall", opened="hall-back"), ann=at("street", "crowbar"), cards=[37, 1] * 4)
    table.game = z.Game.loads(table.game.dumps())
    assert drawn_for(table, "open hall") == ["hall", "back"]
