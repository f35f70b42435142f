"""Packs that are added to a mission join the decks that it lists."""

import pytest

import zombicide as z
from zombicide._cli.commands.options import load_mission
from zombicide.content import pack


@pytest.mark.parametrize("name", ["tutorial", "convoy", "loose_ends", "downtown"])
def test_every_way_of_adding_packs_gives_the_same_mission(name):
    plain = z.Mission.load(name)
    packs = [*plain.packs, "Dogs", "toxic"]
    both = plain.replace(packs=packs)
    assert {*pack("dogs").zombie_cards, *pack("toxic").zombie_cards} <= set(both.zombie_deck)
    assert both.equipment_deck["gas_mask"] == 2
    assert both == load_mission(name, ["dogs,toxic"]) == both.replace(packs=packs) == z.Mission.loads(both.dumps())
    for first in "dogs", "toxic":
        assert plain.replace(packs=[*plain.packs, first]).replace(packs=packs) == both
    assert both.replace(packs=plain.packs) == plain


def test_a_deck_that_is_written_beside_the_packs_is_kept():
    tutorial, keys = z.Mission.load("tutorial"), {"packs": ["dogs"], "decks": {"zombie": [1, 55]}}
    assert z.Mission.from_dict(tutorial.to_dict() | keys).zombie_deck == tutorial.replace(**keys).zombie_deck == (1, 55)


def test_a_misspelt_pack_is_refused():
    with pytest.raises(z.MissionError, match="did you mean 'dogs'"):
        z.Mission.load("tutorial").replace(packs=["dog"])
