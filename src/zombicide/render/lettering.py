"""Measures, wraps and shortens text in any script, for terminals and for pictures.

Rich's wrapping is not used: it breaks lines only at spaces, which Chinese lacks, and cannot measure in pixels.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count

from zombicide._util.names import without_marks

# Rich is loaded only for other characters, such as emoji and combining accents, so that pictures do not need it.
_NARROW = " -~·\u00c0-\u024f\u0386-\u045f\u2013\u2014\u2018-\u201d…─-▟★♪□≡"
_WIDE = "\u3001-\u3011\u3041-\u3096\u30a1-\u30ff\u4e00-\u9fff\uac00-\ud7a3\uff01-\uff60"
_SIMPLE_TEXT, _WIDE_LETTER = re.compile(f"[{_NARROW}{_WIDE}]*"), re.compile(f"[{_WIDE}]")
_HALF_A_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]")
_JOINER = "\N{ZERO WIDTH JOINER}"
# Punctuation that stays with the letter before it, and with the letter after it.
_CLOSING = frozenset(",.:;!?)]…\u201d\u2019\u3001\u3002\u300b\u300d\uff01\uff09\uff0c\uff1a\uff1b\uff1f")
_OPENING = frozenset("([\u201c\u2018\u300a\u300c\uff08")

Measure = Callable[[str], float]


def columns(text: str) -> int:
    """The width of a text. A Chinese character or an emoji takes two columns, and an accent none."""
    if _SIMPLE_TEXT.fullmatch(text):
        return len(text) + len(_WIDE_LETTER.findall(text))
    from rich.cells import cell_len

    return cell_len(text)


@lru_cache(maxsize=1024)
def letters(text: str) -> tuple[str, ...]:
    """The pieces of a text that must not be split: a character with its accents, a whole emoji, or a flag."""
    if _SIMPLE_TEXT.fullmatch(text):
        return tuple(text)
    from rich.cells import split_graphemes

    text = text.rstrip(_JOINER) or "\N{DOTTED CIRCLE}"  # a joiner at the end would swallow what is printed next
    if (shown := without_marks(text)) and not columns(shown[0]):
        text = f"\N{DOTTED CIRCLE}{text}"  # the usual base for an accent without a letter
    found: list[str] = []
    for start, end, _ in split_graphemes(text)[0]:
        if found and _HALF_A_FLAG.fullmatch(found[-1]) and _HALF_A_FLAG.fullmatch(text[start:end]):
            found[-1] += text[start:end]
        else:
            found.append(text[start:end])
    return tuple(found)


def chopped(text: str, width: float, measure: Measure = columns) -> list[str]:
    """A text in pieces no wider than ``width``."""
    parts = letters(text)
    return ["".join(parts[row]) for row in flow(list(map(measure, parts)), width, 0)] or [""]


def wrapped(text: str, width: float, measure: Measure = columns) -> list[str]:
    """Running text as lines."""
    pieces = unbreakable_pieces(text, width, measure)
    return ["".join(pieces[row]).rstrip(" ") for row in break_lines(pieces, width, measure)]


def unbreakable_pieces(text: str, width: float, measure: Measure = columns) -> list[str]:
    """A text cut wherever a line may end. The last piece of each word ends in a space."""
    pieces = []
    for word in text.split():
        pieces += [piece for run in _runs(word) for piece in chopped(run, width, measure)]
        pieces[-1] += " "
    return pieces


def _runs(word: str) -> Iterator[str]:
    """Splits a word where a line may break. Chinese has no spaces, so that is on either side of a wide letter."""
    run, *rest = letters(word)
    last = run
    for letter in rest:
        if max(columns(last), columns(letter)) > 1 and last not in _OPENING and letter not in _CLOSING:
            yield run
            run = ""
        run, last = run + letter, letter
    yield run


def break_lines(pieces: Sequence[str], width: float, measure: Measure = columns) -> list[slice]:
    """The slice of the pieces that each line takes. A space at the end of a line takes no room."""
    lines, start, used = [], 0, 0.0
    for place, piece in enumerate(pieces):
        if place > start and used + measure(piece.rstrip(" ")) > width:
            lines.append(slice(start, place))
            start, used = place, 0
        used += measure(piece)
    return [*lines, slice(start, len(pieces))] if pieces else []


def shortened(text: str, width: int) -> str:
    """Cuts out the middle of a text to fit the width. The ends stay, since that is where names tend to differ."""
    if columns(text) <= width:
        return text
    parts = letters(text)
    head = "".join(_leading(parts, width // 2)) or parts[0]
    tail = _leading(reversed(parts), width - columns(head) - 1)
    return f"{head}…{''.join(reversed(tail))}"


def _leading(parts: Iterable[str], width: int) -> list[str]:
    """As many of the first letters as fit."""
    taken = []
    for letter in parts:
        width -= columns(letter)
        if width < 0:
            break
        taken.append(letter)
    return taken


def initials(names: Iterable[str]) -> list[str]:
    """A different tag of two columns or so for each name."""
    tags: list[str] = []
    for name in names:
        first, *rest = letters(name.replace(" ", ""))
        choices = [first + letter for letter in rest or [""]] if columns(first) == 1 else [first, *rest]
        fresh = [tag for tag in choices if tag not in tags and columns(tag) <= 2]
        tags.append(fresh[0] if fresh else next(str(number) for number in count(1) if str(number) not in tags))
    return tags


def flow(widths: Sequence[float], room: float, gap: float) -> list[slice]:
    """Breaks a run of things into rows that fit, and gives the slice that each row takes."""
    rows, start, used = [], 0, -gap
    for place, width in enumerate(widths):
        if place > start and used + gap + width > room:
            rows.append(slice(start, place))
            start, used = place, -gap
        used += gap + width
    return [*rows, slice(start, len(widths))] if widths else []
