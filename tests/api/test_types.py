"""What the annotations promise is what the values are."""

import runpy
from pathlib import Path
from typing import get_args

import pytest

import zombicide as z
from zombicide import eaten
from zombicide.missions.effects import EditEffect
from zombicide.missions.triggers import When


@pytest.mark.parametrize("game", [z, eaten])
def test_the_unions_have_every_event_and_action(game):
    for union, module in (game.AnyEvent, game.events), (game.AnyAction, game.actions):
        assert set(get_args(union)) == {getattr(module, name) for name in module.__all__}


@pytest.mark.parametrize("game", [z, eaten])
def test_every_action_that_has_an_id_is_public(game):
    setup = (z.Game("downtown") if game is z else eaten.Game()).state._setup
    assert {type(action) for action in setup.actions if action is not None} <= set(get_args(game.AnyAction))


@pytest.mark.parametrize("union", [z.AnyEvent, z.AnyAction, eaten.AnyEvent, eaten.AnyAction, When, EditEffect])
def test_each_class_declares_its_own_kind(union):
    for form in get_args(union):
        (literal,) = get_args(form.__annotations__["kind"])
        assert get_args(literal) == (form.__struct_config__.tag,)


def test_the_typed_client_runs():
    assert "game_ended" in runpy.run_path(Path(__file__).with_name("typed_client.py"))["main"]()
