"""Where the card of ``give`` comes from, and where that of ``take`` goes."""

import pytest
from support.table import ROAD, Table, at, do, trigger


@pytest.mark.parametrize(("spent", "discards", "fired"), [(False, {"rice": 1}, [0]), (True, {}, [])])
def test_a_spent_card_is_neither_discarded_nor_lost(spent, discards, fired):
    table = Table(ROAD, ann=at("s1", "rice"), triggers=[trigger(do("item_lost"))])
    table.edit(do("take", item="rice", spent=spent))
    assert (table["ann"].hands + table["ann"].reserve, table.discards, table.fired) == ([], discards, fired)


def test_spending_the_last_card_that_a_goal_needs_loses():
    table = Table(ROAD, ann=at("s1", "rice"), deck={"water": 1}, goals=[do("carry", items=["rice", "water"])])
    assert table.edit(do("take", item="rice", spent=True)).result == "lost"


def test_the_discards_can_come_before_the_deck():
    table = Table(ROAD, ann=at("s1", "rice"), deck={"rice": 2}).edit(do("take", item="rice"))
    table.edit(do("give", item="rice", from_discards=True))
    assert (table.deck, table.discards) == ({"rice": 2}, {})
    assert table.edit(do("give", item="rice", from_discards=True)).deck == {"rice": 1}
