"""The games that the library plays. Shared code asks here, and names no game itself."""

from collections.abc import Callable, Iterable, Sequence
from types import ModuleType
from typing import Any, NamedTuple

from zombicide._text.messages import Glossary
from zombicide._util.names import fold


class GameKind(NamedTuple):
    """What shared code needs to know of a game before it has one. After that, it asks the game's setup."""

    #: In saves, reports and schemas.
    name: str
    #: In OpenSpiel and PettingZoo.
    long_name: str
    #: As on the box.
    title: str
    #: The class ``Game``. It takes a mission first if the game has missions.
    game: type[Any]
    has_missions: bool
    #: Whether all the seats win or lose together.
    cooperative: bool
    #: Whether the seats have secrets from each other.
    has_secrets: bool
    #: The keywords of ``Game`` that decide what is played, apart from ``max_rounds``.
    options: tuple[str, ...]
    view: type[Any]
    actions: ModuleType
    events: ModuleType
    #: Gives the printed names and explanations for a game, or with None for all that is shipped.
    glossary: Callable[[Any], Glossary]
    #: Gives the warnings about a mission that only setting a game up can show.
    mission_warnings: Callable[[Any], Iterable[str]] = lambda mission: ()

    def start(self, mission: object, **options: Any) -> Any:
        """A new game. ``mission`` is what :func:`for_mission` was given."""
        return self.game(mission, **options) if self.has_missions else self.game(**options)


_loaders: dict[str, Callable[[], GameKind]] = {}
_aliases: dict[str, str] = {}


def register(name: str, load: Callable[[], GameKind], aliases: Sequence[str] = ()) -> None:
    """Adds a game, which is loaded on first use. Each of its aliases asks for it where a mission is expected."""
    _loaders[name] = load
    _aliases.update(dict.fromkeys(aliases, name))


def names() -> tuple[str, ...]:
    return tuple(_loaders)


def by_name(name: str) -> GameKind:
    return _loaders[name]()


def for_game(game: Any) -> GameKind:
    return by_name(game._setup.game)


def for_mission(mission: object) -> GameKind:
    """The game that a ``mission`` argument asks for: the one with this alias, or else the first registered."""
    name = _aliases.get(fold(mission)) if isinstance(mission, str) else None
    return by_name(name or names()[0])
