"""A mission, and the ways to get one."""

import json
import os
from collections.abc import Mapping
from functools import cache
from typing import Any, NoReturn

from msgspec import structs

from zombicide._engine import registry
from zombicide._files import Reader, parse, read_bytes, to_brief, to_plain
from zombicide._util.caching import cached_property
from zombicide._util.names import fold, printable, unknown
from zombicide._util.notebook import draw_svg
from zombicide.content import ZOMBIES
from zombicide.content.rules import brief_rules
from zombicide.errors import MissionError
from zombicide.missions import advice
from zombicide.missions.checks import check
from zombicide.missions.format import MissionFile
from zombicide.missions.loading import read_mission
from zombicide.missions.packs import decks_for_packs
from zombicide.missions.printed import KINDS
from zombicide.missions.scenario import Scenario, known_goals

_SHIPPED = os.path.join(os.path.dirname(__file__), "data")


def mission_names() -> list[str]:
    """The names of the missions that ship with the library, sorted."""
    return sorted(file.removesuffix(".toml") for file in os.listdir(_SHIPPED) if file.endswith(".toml"))


class Mission(Scenario):
    """A checked, immutable mission. Get one with :meth:`load`, :meth:`loads` or :meth:`from_dict`.

    Each of those raises :class:`~zombicide.MissionError` with all that it finds wrong. Missions that differ only in
    how their files are typed are equal.
    """

    _file: MissionFile

    def __init__(self, *args: object, **keys: object) -> None:
        raise TypeError("get a mission with Mission.load, Mission.loads or Mission.from_dict")

    @staticmethod
    def load(name_or_path: str | os.PathLike[str]) -> "Mission":
        """A shipped mission by its name, or else the mission in a TOML or JSON file."""
        if not isinstance(name_or_path, str | os.PathLike):
            raise MissionError(f"expected a mission's name or path, not {type(name_or_path).__name__}")
        path = os.fsdecode(name_or_path)
        if isinstance(name_or_path, str) and not os.path.dirname(path):
            if (name := fold(path[:200])) in _shipped_names():
                return _shipped(_shipped_names()[name])
            if not os.path.isfile(path):
                if not (kind := registry.for_mission(name)).has_missions:
                    raise MissionError(f"{name!r} is another game, not a mission; use zombicide.{kind.name}.Game")
                raise MissionError(unknown("mission or file", path, mission_names()))
        return _from_file(path, printable(path, 1000))

    @staticmethod
    def loads(text: str | bytes) -> "Mission":
        """The mission in a TOML or JSON document."""
        return _build(parse(text, "mission"), "mission", None)

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Mission":
        """The mission in plain data of the file's shape."""
        return _build(data, "mission", None)

    def to_dict(self) -> dict[str, Any]:
        """The mission as plain JSON data for :meth:`from_dict`, with what included files and tiles bring written in."""
        implied = {key: getattr(self, key) for key in (*KINDS, "starting_cards")}
        data = _plain(structs.replace(self._file, **implied))
        del data["printed"]
        return data | {"supply": {name: self.supply[name] for name in ZOMBIES} | data["supply"]}

    def dumps(self) -> str:
        """The mission as TOML for :meth:`loads`, without the keys that have their defaults. Comments are not kept."""
        from zombicide._files.toml_layout import to_toml  # Few programs write missions.

        data = {"format": self._file.format} | to_brief(self._file) | {"rules": brief_rules(self.rules, self.edition)}
        return to_toml({key: value for key, value in data.items() if value != {}})

    def replace(self, **keys: Any) -> "Mission":
        """A variant with these keys of the file replaced, checked afresh. None takes a key away.

        The cards of ``packs`` that are added or taken away join or leave the mission's own decks, unless ``decks`` is
        given too. Another ``edition`` brings its rules, with the mission's own switches on top.
        """
        reader = Reader("mission")
        changes = reader.keys(keys, MissionFile) or {}
        reader.problems.check()
        data = _plain(self._file) | {"rules": brief_rules(self.rules, self.edition)}
        if "packs" in changes:  # If they cannot be read, from_dict says why.
            packs = reader.field(changes["packs"] or (), MissionFile, "packs", "packs")
            data["decks"] = to_plain(decks_for_packs(self._file, self.packs if packs is None else packs))
        data |= changes
        return Mission.from_dict({key: value for key, value in data.items() if value is not None})

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        """What is legal but looks like a mistake, such as an objective that cannot be reached."""
        return (*advice.warnings(self, self._file.decks), *registry.for_mission(self).mission_warnings(self))

    @cached_property
    def _identity(self) -> str:
        # Of all the tables, only the roster means something by its order.
        return json.dumps([self.to_dict(), list(self.content.survivors)], sort_keys=True)

    def __eq__(self, other: object) -> bool:
        return self._identity == other._identity if isinstance(other, Mission) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a mission is immutable; replace() makes a variant")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a mission is immutable; replace() makes a variant")

    def __copy__(self) -> "Mission":
        return self

    def __deepcopy__(self, memo: object) -> "Mission":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Mission.from_dict, (self.to_dict(),)

    def _repr_svg_(self) -> str:
        return draw_svg(self)

    def __repr__(self) -> str:
        goals = "; ".join(map(str, known_goals(self))) or "no goals"
        return f"<Mission {self.name!r}: {len(self.board.zones)} zones; {goals}>"


def _plain(file: MissionFile) -> dict[str, Any]:
    data: dict[str, Any] = to_plain(file)
    del data["include"]
    return data


def _build(data: object, source: str, folder: str | None) -> Mission:
    file, attributes, problems = read_mission(data, source, folder)
    mission = object.__new__(Mission)
    vars(mission).update(attributes, _file=file)
    check(mission, problems)
    problems.check()
    return mission


def _from_file(path: str, source: str) -> Mission:
    return _build(parse(read_bytes(path, source), source), source, os.path.dirname(path))


@cache
def _shipped_names() -> dict[str, str]:
    return {fold(name): name for name in mission_names()}


@cache
def _shipped(name: str) -> Mission:
    return _from_file(os.path.join(_SHIPPED, f"{name}.toml"), f"{name}.toml")
