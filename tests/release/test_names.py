"""Every released name, argument, command, flag and Cython declaration still works. More may be added."""

import importlib

import pytest

import zombicide as z
from release import surface
from release.recordings import recorded


@pytest.mark.parametrize("name", surface.MODULES)
def test_a_module_keeps_its_names_and_their_arguments(name):
    if needed := surface.MODULES[name]:
        pytest.importorskip(needed)
    assert list(surface.breaks(recorded("modules")[name], surface.describe_module(name))) == []


@pytest.mark.parametrize(
    ("module", "names"),
    [
        ("errors", ["IllegalAction", "MissionError", "SaveError", "ZombicideError"]),
        ("state", ["CHANCE", "ObservationPart", "ObservationSpec", "State"]),
    ],
)
def test_names_still_import_from_the_module_that_defined_them(module, names):
    found = importlib.import_module(f"zombicide.{module}")
    assert [getattr(found, name) for name in names] == [getattr(z, name) for name in names]


def test_the_base_of_both_games_still_imports():
    base = importlib.import_module("zombicide.game").BaseGame
    assert issubclass(z.Game, base)
    assert issubclass(z.eaten.Game, base)


def test_the_commands_keep_their_flags():
    assert list(surface.breaks(recorded("commands"), surface.describe_commands())) == []


def test_the_cython_interface_keeps_its_declarations():
    present = surface.cython_declarations()
    assert [line for line in recorded("cython") if line not in present] == []


@pytest.mark.parametrize(
    ("function", "complaint"),
    [
        (lambda a, b=1, *, c=2: 0, None),
        (lambda a, b=1, d=0, *, e=0, c=2: 0, None),
        (lambda a=0, b=1, c=2: 0, None),
        (lambda a, d=0, b=1, *, c=2: 0, "f takes b in another place"),
        (lambda a, *, b=1, c=2: 0, "f takes b in another place"),
        (lambda a, /, b=1, *, c=2: 0, "f takes a in another place"),
        (lambda a, b=1: 0, "f no longer takes c"),
        (lambda a, b=1, *, c=2, d: 0, "f now requires d"),
        (lambda a, b=1, *, c=3: 0, "f: the default of c[0] was 2, and is 3"),
        (lambda a, b=1, *, c: 0, "f: the default of c was [2], and is []"),
    ],
)
def test_only_a_change_that_breaks_a_call_is_reported(function, complaint):
    released = {"f": surface.describe(lambda a, b=1, *, c=2: 0)}
    assert next(surface.breaks(released, {"f": surface.describe(function)}), None) == complaint
