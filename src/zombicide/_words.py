"""Words for players, in their language."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from zombicide._catalogues import load_catalogue
from zombicide._engine import registry
from zombicide._engine.arguments import safe_repr, whole_number
from zombicide._engine.codes import MAX_PLAYERS
from zombicide._game import BaseGame
from zombicide._text.messages import Glossary, Message, Worded
from zombicide._text.wording import ENGLISH, Wording
from zombicide._util.caching import cached_property
from zombicide._util.names import MAX_NAME, fold, printable, unknown, visible, without_marks
from zombicide.errors import IllegalAction, ZombicideError

__all__ = ["Words"]


class Words:
    """Turns the events, prompts and other records of either game into text for the players, in their language.

    :param language: ``"en"``, ``"zh"`` for Simplified Chinese, a longer tag of either, or the path of a ``.mo`` file.
    :param seats: The players' names, as a list or by seat. A seat without one is "Player 0", and so on.
    :param game: The game being played. It gives the names and lines of its own content, and settles which game's card
        a name such as ``shotgun`` means. Without a game, it means the board game's card.
    """

    def __init__(
        self,
        language: str | os.PathLike[str] = "en",
        seats: Iterable[str] | Mapping[int, str] | None = None,
        *,
        game: BaseGame | None = None,
    ) -> None:
        if game is not None and not isinstance(game, BaseGame):
            raise ZombicideError(f"game must be a Game, not {safe_repr(game)}")
        self._language, self._seats, self._game = language, _seat_names(seats), game
        titles = {name: entry.title for name, entry in self._glossary.items() if entry.title} if game else {}
        self._wording = Wording(load_catalogue(language), self._seats, titles)

    def say(self, thing: Worded | Message | IllegalAction | str) -> str:
        """An event, a prompt, an action, a refusal, a goal, a preview or an outcome, in words.

        It also takes a forecast, a path, an attack, a goal's progress, an effect, a trigger, a mission's own action
        and a restriction. A text, such as a mission's briefing, is looked up in the catalogue, and otherwise comes
        back as it is.
        """
        said = thing._sentence if isinstance(thing, IllegalAction) else thing
        if isinstance(said, str):
            return self._wording.field("text", said, "")
        if isinstance(said, type) or not hasattr(said, "_message"):
            raise ZombicideError(f"expected an event, a prompt, an action or the like, not {safe_repr(thing)}")
        return self._wording.say(said)

    def title(self, name: str) -> str:
        """The printed name of a card, a skill or a type of zombie. Any other name just gets capitals."""
        return self._wording.title(self._known(name) or name)

    def seat(self, player: int) -> str:
        """That seat's name."""
        return self._wording.field("player", whole_number("player", player, 0, MAX_PLAYERS - 1), "")

    def explain(self, name: str) -> str:
        """What a card, a skill or a type of zombie does. It can be named in the notation, or as it is printed.

        It also explains ``"kid"``, ``"crate"``, ``"companion"`` and the switches in which the editions differ, such as
        ``"dark_zones"``. A switch, and a skill that it changes, read as the game sets it.

        With a game, it also explains the mission's own actions, variables and piles. If two things have one name, the
        later is asked for as ``"action siren"``, ``"variable siren"`` or ``"pile siren"``.
        """
        if (known := self._known(name)) is None:
            raise ZombicideError(unknown("card, skill or zombie", name, self._glossary))
        return self._wording.say(self._glossary[known].explanation)

    def _known(self, name: str) -> str | None:
        if not isinstance(name, str):
            raise ZombicideError(f"expected a name, not {safe_repr(name)}")
        return name if name in self._glossary else self._spellings.get(_key(name[: 4 * MAX_NAME]))

    @cached_property
    def _spellings(self) -> dict[str, str]:
        spellers = ENGLISH.title, self._wording.title, str
        return {_key(spell(name)): name for spell in spellers for name in self._glossary}

    @cached_property
    def _glossary(self) -> Glossary:
        if self._game is not None:
            return registry.for_game(self._game).glossary(self._game)
        games = map(registry.by_name, reversed(registry.names()))
        return {name: entry for kind in games for name, entry in kind.glossary(None).items()}

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._language, self._seats, self._game)

    def __repr__(self) -> str:
        return f"Words({os.fspath(self._language)!r})"


def _key(name: str) -> str:
    return fold(without_marks(name)).rstrip("!?")


def _unpickle(language: str, seats: Mapping[int, str], game: BaseGame | None) -> Words:
    return Words(language, seats, game=game)


def _seat_names(seats: object) -> dict[int, str]:
    if seats is None:
        return {}
    if isinstance(seats, str | bytes) or not isinstance(seats, Iterable):
        raise ZombicideError(f"seats must be a list of names, not {safe_repr(seats)}")
    names = {}
    for seat, name in seats.items() if isinstance(seats, Mapping) else enumerate(seats):
        if not isinstance(name, str):
            raise ZombicideError(f"a seat's name must be a text, not {safe_repr(name)}")
        if len(name) > MAX_NAME:
            raise ZombicideError(f"the name '{printable(name)}' is too long; the limit is {MAX_NAME} characters")
        names[whole_number("a seat", seat, 0, MAX_PLAYERS - 1)] = " ".join(visible(name).split())
    return names
