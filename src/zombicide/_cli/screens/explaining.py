"""``help NAME``: what a card, a skill or a type of zombie does."""

from difflib import get_close_matches

from rich.text import Text

from zombicide._cli.screens.screen import Screen
from zombicide._text.messages import message
from zombicide._util.names import MAX_NAME, fold, printable
from zombicide.content.skills import STARTS_WITH
from zombicide.errors import ZombicideError

_MOST_GUESSES = 6


def explanation(screen: Screen, typed: str) -> Text:
    try:
        meaning = screen.words.explain(typed)
    except ZombicideError:
        if guesses := _near_names(screen, fold(typed[:MAX_NAME])):
            cause = message("nothing in this game is named '{given}'; did you mean {guesses:or}?", guesses=guesses)
        else:
            cause = message("nothing in this game is named '{given}'; name a card, a skill, a zombie or a command")
        raise ZombicideError(cause.filled(given=printable(typed))) from None
    return Text.assemble((screen.words.title(typed), "bold"), "\n", " ".join(meaning.split()))


def _near_names(screen: Screen, key: str) -> list[str]:
    """The names that contain ``key`` or resemble it, by their notation or their printed title."""
    names = [name for name in screen.kind.glossary(screen.game) if key[:5] == "start" or STARTS_WITH not in name]
    spellings = {fold(spelling): name for name in names for spelling in (name, screen.words.title(name))}
    near = [spelling for spelling in spellings if key and key in spelling]
    near += get_close_matches(key, spellings, _MOST_GUESSES, 0.8)
    return list(dict.fromkeys(spellings[spelling] for spelling in near))[:_MOST_GUESSES]
