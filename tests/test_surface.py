"""The public names, which a release fixes for good. After a deliberate change: ``python tests/test_surface.py``."""

import enum
import importlib
import inspect
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

import click
import msgspec
import pytest

import zombicide
from zombicide.cli import main

LISTINGS = Path(__file__).with_name("surface")
#: Each public module, with the package that it needs besides the library's own.
MODULES = {
    "zombicide": None,
    "zombicide.actions": None,
    "zombicide.events": None,
    "zombicide.effects": None,
    "zombicide.ai": None,
    "zombicide.capi": None,
    "zombicide.content": None,
    "zombicide.dice": None,
    "zombicide.missions": None,
    "zombicide.render": None,
    "zombicide.saves": None,
    "zombicide.schemas": None,
    "zombicide.eaten": None,
    "zombicide.eaten.actions": None,
    "zombicide.eaten.events": None,
    "zombicide.envs": None,
    "zombicide.envs.gymnasium": "gymnasium",
    "zombicide.envs.openspiel": "pyspiel",
    "zombicide.envs.pettingzoo": "pettingzoo",
}


def is_ours(thing: Any) -> bool:
    return thing.__module__.partition(".")[0] in ("zombicide", "zcore")


def signature(function: Any) -> str:
    """Names, kinds and defaults. Annotations are left to mypy, since each Python prints them its own way."""
    parameters = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "self" and each.name[0] != "_"]
    return str(inspect.Signature(bare))


def members(cls: type) -> Iterator[str]:
    bases = [base for base in reversed(cls.__mro__) if is_ours(base)]
    found = {name: None for base in bases for name in inspect.get_annotations(base)}
    found |= {name: member for base in bases for name, member in vars(base).items()}
    listed_already = set(getattr(cls, "__struct_fields__", ()))
    for base in (zombicide.Action, zombicide.Event):
        if base in cls.__mro__[1:]:
            listed_already.update(dir(base))
    for name in sorted(found.keys() - listed_already):
        if not name.startswith("_"):
            is_method = inspect.isroutine(found[name]) and not isinstance(found[name], cached_property)
            yield f"    {name}{signature(getattr(cls, name)) if is_method else ''}"


def describe(name: str, thing: Any) -> Iterator[str]:
    if isinstance(thing, ModuleType):
        yield f"module {name}"
    elif isinstance(thing, enum.EnumType):
        yield f"enum {name}"
        yield from (f"    {each.name} = {each.value!r}" for each in thing)
    elif isinstance(thing, type):
        if issubclass(thing, msgspec.Struct):
            tag = thing.__struct_config__.tag
            yield f"record {name}{signature(thing)}{f' kind={tag}' if tag else ''}"
        elif issubclass(thing, Exception):
            yield f"error {name} < {thing.__base__.__name__}"
        else:
            made = inspect.isfunction(thing.__init__) and is_ours(thing.__init__)
            yield f"class {name}{signature(thing.__init__) if made else ''}"
        yield from members(thing)
    elif callable(thing):
        yield f"def {name}{signature(thing)}"
    else:
        yield f"{name} = {thing!r}"


def module_listing(name: str) -> Iterator[str]:
    module = importlib.import_module(name)
    for member in sorted(module.__all__):
        thing = getattr(module, member)
        if module is not zombicide and thing is getattr(zombicide, member, None):
            yield f"{member} is zombicide.{member}"
        else:
            yield from describe(member, thing)


def command_listing() -> Iterator[str]:
    for name, command in [("", main), *sorted(main.commands.items())]:
        yield f"zombicide {name}".strip()
        for each in command.params:
            is_flag = isinstance(each, click.Option) and each.is_flag
            kind = "|".join(each.type.choices) if isinstance(each.type, click.Choice) else "VALUE"
            value = [kind] if isinstance(each, click.Option) and not is_flag else []
            notes = ["(required)"] * each.required + ["(repeats)"] * (each.multiple or each.nargs != 1)
            notes += [f"= {each.default}"] if not is_flag and isinstance(each.default, str | int | float) else []
            yield "    " + " ".join([*each.opts, *each.secondary_opts, *value, *notes])


def pinned(name: str) -> list[str]:
    return (LISTINGS / f"{name}.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("name", MODULES)
def test_a_module_is_as_pinned(name: str) -> None:
    if needed := MODULES[name]:
        pytest.importorskip(needed)
    assert list(module_listing(name)) == pinned(name)


def test_the_command_line_is_as_pinned() -> None:
    assert list(command_listing()) == pinned("command-line")


if __name__ == "__main__":
    listings = {name: module_listing(name) for name in MODULES} | {"command-line": command_listing()}
    for name, lines in listings.items():
        (LISTINGS / f"{name}.txt").write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
