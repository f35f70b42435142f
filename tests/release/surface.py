"""Describes the public names, the command line and ``api.pxd`` as plain data, and finds what would break a caller."""

import enum
import importlib
import importlib.resources
import inspect
from collections.abc import Mapping
from types import ModuleType

import click
import msgspec

from release.recordings import differences
from zombicide.cli import main

#: Each module of the manual's reference, with the package that it needs besides the library's own.
MODULES = {
    "zombicide": None,
    "zombicide.actions": None,
    "zombicide.ai": None,
    "zombicide.content": None,
    "zombicide.dice": None,
    "zombicide.eaten": None,
    "zombicide.eaten.actions": None,
    "zombicide.eaten.events": None,
    "zombicide.envs": None,
    "zombicide.envs.gymnasium": "gymnasium",
    "zombicide.envs.openspiel": "pyspiel",
    "zombicide.envs.pettingzoo": "pettingzoo",
    "zombicide.events": None,
    "zombicide.missions": None,
    "zombicide.render": None,
    "zombicide.saves": None,
    "zombicide.schemas": None,
}
PROTOCOLS = ("__call__", "__enter__", "__exit__", "__getitem__", "__iter__", "__len__")
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def plain(value):
    """A default or a constant as plain data."""
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    if isinstance(value, Mapping):
        return {str(key): plain(entry) for key, entry in value.items()}
    if isinstance(value, tuple | list):
        return [plain(entry) for entry in value]
    return value if isinstance(value, str | int | float | None) else type(value).__name__


def describe_module(name):
    module = importlib.import_module(name)
    return {member: describe(getattr(module, member)) for member in sorted(module.__all__)}


def describe(thing):
    if isinstance(thing, ModuleType):
        return {"is": "module"}
    if isinstance(thing, enum.EnumType):
        return {"is": "enum", "values": {each.name: each.value for each in thing}}
    if isinstance(thing, type):
        return _describe_class(thing)
    if callable(thing):
        return {"is": "function", "parameters": _parameters(thing)}
    if isinstance(thing, tuple):
        return {"is": "constant", "sequence": plain(thing)}
    return {"is": "constant"}


def _describe_class(cls):
    found = {"is": "class", "members": dict(_members(cls))}
    if issubclass(cls, msgspec.Struct):
        fields = list(cls.__struct_fields__)
        return found | {"parameters": _parameters(cls), "sequence": fields, "tag": cls.__struct_config__.tag}
    if issubclass(cls, Exception):
        return found | {"caught_as": {base.__name__: True for base in cls.__mro__ if base.__name__[0] != "_"}}
    if inspect.isfunction(cls.__init__) and _is_ours(cls.__init__):
        return found | {"parameters": _parameters(cls.__init__)}
    return found


def _members(cls):
    bases = [base for base in cls.__mro__ if _is_ours(base)]
    names = {name for base in bases for name in (*vars(base), *inspect.get_annotations(base))}
    for name in sorted(names - set(getattr(cls, "__struct_fields__", ()))):
        member = getattr(cls, name, None)
        if name in PROTOCOLS:
            yield name, {"is": "protocol"}
        elif not name.startswith("_"):
            is_method = inspect.isroutine(member) and callable(member)  # A cached property is a routine too.
            yield name, describe(member) if is_method else {"is": "attribute"}


def _is_ours(thing):
    return thing.__module__.partition(".")[0] in ("zombicide", "zcore")


def _parameters(function):
    """Each as ``[name, kind]``, followed by its default if it has one."""
    return [
        [each.name, each.kind.name, *([] if each.default is each.empty else [plain(each.default)])]
        for each in inspect.signature(function).parameters.values()
        if each.name != "self" and not each.name.startswith("_")
    ]


def describe_commands():
    context = click.Context(main)
    commands = {name: main.get_command(context, name) for name in main.list_commands(context)}
    return {name: _describe_command(command) for name, command in ({"zombicide": main} | commands).items()}


def _describe_command(command):
    parameters = command.get_params(click.Context(command, **main.context_settings))
    arguments = [each for each in parameters if isinstance(each, click.Argument)]
    options = [each for each in parameters if isinstance(each, click.Option)]
    return {
        "sequence": ["several values" if each.nargs != 1 else "one value" for each in arguments],
        "required": sum(each.required for each in parameters),
        "members": {flag: _describe_option(each) for each in options for flag in (*each.opts, *each.secondary_opts)},
    }


def _describe_option(option):
    found = {"takes_value": not option.is_flag}
    if option.multiple:
        found["repeats"] = True
    if isinstance(option.type, click.Choice):
        found["choices"] = dict.fromkeys(option.type.choices, True)
    if not option.is_flag and isinstance(option.default, str | int | float):
        found["default"] = option.default
    return found


def cython_declarations():
    """The lines of ``api.pxd`` without its docstring and comments."""
    text = importlib.resources.files("zcore").joinpath("api.pxd").read_text(encoding="utf-8")
    lines = (" ".join(line.partition("#")[0].split()) for line in text.split('"""', 2)[2].splitlines())
    return [line for line in lines if line not in ("", '"""', "pass") and not line.startswith("from ")]


def breaks(released, present, path=""):
    """What a program that was written for the released names would trip over. Both map names to descriptions."""
    for name, old in released.items():
        where = f"{path}{name}"
        if (new := present.get(name)) is None:
            yield f"{where} is gone"
            continue
        for key, value in old.items():
            if key == "members":
                yield from breaks(value, new.get(key, {}), f"{where}.")
            elif key == "parameters":
                yield from _broken_calls(value, new.get(key, []), where)
            elif key == "sequence":  # It may grow at its end.
                yield from differences(value, new.get(key, [])[: len(value)], where)
            elif key == "required":
                if new[key] > value:
                    yield f"{where} requires more than it did"
            else:
                yield from differences(value, new.get(key), f"{where}.{key}")


def _broken_calls(released, present, where):
    unmatched = {name: (kind, default) for name, kind, *default in present}
    by_position = [name for name, kind, *_ in present if kind in POSITIONAL]
    for index, (name, kind, *default) in enumerate(released):
        if kind.startswith("VAR_"):
            if kind not in [each[1] for each in present]:
                yield f"{where} no longer takes any number of {name}"
        elif name not in unmatched:
            yield f"{where} no longer takes {name}"
        else:
            new_kind, new_default = unmatched.pop(name)
            if new_kind not in (kind, "POSITIONAL_OR_KEYWORD") or (
                kind in POSITIONAL and by_position.index(name) != index
            ):
                yield f"{where} takes {name} in another place"
            if default:
                yield from differences(default, new_default, f"{where}: the default of {name}")
    for name, (kind, default) in unmatched.items():
        if not default and not kind.startswith("VAR_"):
            yield f"{where} now requires {name}"
