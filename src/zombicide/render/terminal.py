"""Draws a scene as text."""

import colorsys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from zombicide._support.arguments import whole_number
from zombicide._support.english import display_name
from zombicide.board.game import Game
from zombicide.missions import Mission
from zombicide.missions.board import Board
from zombicide.render.lettering import chopped, columns, flow, letters, shortened
from zombicide.render.scene import MARK_MEANINGS, Contents, Door, Figure, Mark, Passage, Scene
from zombicide.render.zombie_signs import ZombieSign

# Styles are the parameters of an ANSI "select graphic rendition" code.
_FAINT, _BOLD = "2", "1"
_COLORS = {"red": "31", "green": "32", "yellow": "33", "blue": "94", "purple": "35", "orange": "38;5;208"}
_ZOMBIES = {"walker": "1;32", "runner": "1;33", "fatty": "1;35", "abomination": "1;37;41"}
_TIMES = "\N{MULTIPLICATION SIGN}"
_MIN_WIDTH, _COMFORTABLE_ZONE_WIDTH = 20, 14  # in columns
_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_WALLS = " │││─┘┐┤─└┌├─┴┬┼"  # indexed by the sum of the directions in which the wall continues
_SAFE_TO_CUT = frozenset(_WALLS + "░·█/#")


class Word(NamedTuple):
    text: str
    style: str = ""


Line = list[Word]
#: Two coordinates of the board, and the least number of columns or rows from one to the other.
Spacing = tuple[int, int, int]

_OPEN = Word("·", _FAINT)
_MARKS: dict[Mark, Word] = {
    "start": Word("START", "1;36"),
    "exit": Word("EXIT", "1;32"),
    "goal": Word("GOAL", "1;32"),
    "guard": Word("GUARD", "1;33"),
    "zombie exit": Word("Z-EXIT", "31"),
    "spawn": Word("SPAWN", "31"),
    "idle spawn": Word("(spawn)", _FAINT),
    "waiting spawn": Word("(spawn?)", _FAINT),
    "manhole": Word("Ø", _FAINT),
    "own equipment deck": Word("DECK", "33"),
    "own zombie deck": Word("Z-DECK", "35"),
}


def text(subject: Game | Mission, *, color: bool = False, width: int = 100) -> str:
    """A map for a terminal, with a heading and a legend.

    :param subject: A game, or a mission to show as it is laid out.
    :param color: Whether to use ANSI colors. The characters are the same either way.
    :param width: The most columns that a line takes, though never fewer than 20. Crowded zones grow downward, and a
        map that cannot be squeezed in is cut into strips, one below the other.
    """
    scene, width = Scene(subject), max(whole_number("width", width, 0, 2**31 - 1), _MIN_WIDTH)
    xs = _place_columns(scene.board, width)
    labels = {
        name: _label(name, scene.zones[name], xs[zone.area[2]] - xs[zone.area[0]] - 1)
        for name, zone in scene.board.zones.items()
    }
    canvas = _Canvas(xs, _place_rows(scene.board, labels))
    canvas.draw_floor(scene.board)
    canvas.draw_edges(scene)
    for name, label in labels.items():
        canvas.write(scene.board.zones[name].area, label)
    lines = [*_wrapped(_heading(scene), width), *canvas.strips(width), *_footer(scene, labels.values(), width)]
    return "\n".join(_printed(line, color) for line in lines)


def _spread(cuts: Iterable[int], spacings: Iterable[Spacing], scale: float) -> dict[int, int]:
    """Gives each coordinate a column or row of its own: to scale, but further on where something needs the room."""
    ending: dict[int, list[Spacing]] = {}
    for spacing in spacings:
        ending.setdefault(spacing[1], []).append(spacing)
    places: dict[int, int] = {}
    last = -1
    for cut in sorted(set(cuts)):
        wanted = [places[start] + least for start, _, least in ending.get(cut, ())]
        places[cut] = last = max(last + 1, int(cut * scale), *wanted)
    return places


def _axis_layout(board: Board, axis: int) -> tuple[list[int], list[Spacing]]:
    """The coordinates along one axis, and the spacing that keeps every part of a zone and every way out visible."""
    shapes = [shape for zone in board.zones.values() for shape in zone.rectangles]
    shapes += [edge.segment for edge in board.edges if edge.kind != "wall"]
    cuts = [cut for edge in board.edges for cut in edge.segment[axis::2]]
    return cuts, [(shape[axis], shape[axis + 2], 2) for shape in shapes if shape[axis] < shape[axis + 2]]


def _place_columns(board: Board, width: int) -> dict[int, int]:
    """The roomiest layout that fits. It depends on the board alone, so walls stay put from one turn to the next."""
    cuts, spacings = _axis_layout(board, 0)
    areas = {name: zone.area for name, zone in board.zones.items()}
    scale = min((width - 1) / board.width, _COMFORTABLE_ZONE_WIDTH / min(x1 - x0 for x0, _, x1, _ in areas.values()))

    def layout(least: int, longest_name: int, scale: float) -> dict[int, int]:
        inner = {name: max(least, min(columns(name), longest_name)) for name in areas}
        return _spread(cuts, spacings + [(x0, x1, inner[name] + 1) for name, (x0, _, x1, _) in areas.items()], scale)

    for least, longest_name in ((9, 24), (9, 16), (9, 12), (9, 9), (8, 8), (7, 7), (6, 6), (5, 5)):
        if max(layout(least, longest_name, 0).values()) < width:
            tries = (layout(least, longest_name, scale * share / 10) for share in range(10, -1, -1))
            return next(places for places in tries if max(places.values()) < width)
    return layout(9, 12, 0)


def _place_rows(board: Board, labels: dict[str, list[Line]]) -> dict[int, int]:
    cuts, spacings = _axis_layout(board, 1)
    spacings += [(zone.area[1], zone.area[3], max(len(labels[name]), 2) + 1) for name, zone in board.zones.items()]
    return _spread(cuts, spacings, 0)


def _survivor(figure: Figure, name: str) -> Word:
    name += "!" * figure.wounds
    return Word(f"[{name}]" if figure.car else name, "1;7;36" if figure.active else "1;36")


def _zombies(sign: ZombieSign, count: int | None) -> Word:
    if sign.hue is None:
        style = _ZOMBIES[sign.name]
    else:
        # The nearest color of the terminal's 6 by 6 by 6 cube, of a lightness that reads on black and on white.
        red, green, blue = (round(5 * part) for part in colorsys.hls_to_rgb(sign.hue / 360, 0.45, 0.6))
        style = f"1;{'7;' if sign.figure == 'abomination' else ''}38;5;{16 + 36 * red + 6 * green + blue}"
    return Word(sign.abbreviation if count is None else f"{sign.abbreviation}{_TIMES}{count}", style)


def _objective(color: str | None) -> Word:
    return Word(f"★{display_name(color or '')}", f"1;{_COLORS.get(color or 'red', '39')}")


def _passage(way: Passage, width: int) -> Word:
    """The far zone, after the sign of the door if there is one."""
    door = _door(way.door) if way.door else Word("", _BOLD)
    return Word(f"≡{door.text}{shortened(way.to, max(width - 1 - len(door.text), 3))}", door.style)


def _label(name: str, zone: Contents, width: int) -> list[Line]:
    """The lines of a zone: its name, and then what is in it."""

    def people(brief: bool) -> list[Word]:
        words = []
        for car in (None, *zone.cars):
            if car:
                words.append(Word(f"[{shortened(car.name, width - 2)}]", "94"))
                words += [Word(f"[♪{car.noise}]", "33")] if car.noise else []
            words += [_survivor(figure, figure.initials if brief else f"@{figure.name}") for figure in zone.riders(car)]
        return words

    named = people(brief=False)
    fits = all(columns(word.text) <= width for word in named) and len(_wrapped(named, width)) <= 4
    signs = [(_MARKS[mark], count) for mark, count in zone.marks.items()]
    marks = [Word(f"{sign.text}{_TIMES}{count}", sign.style) if count > 1 else sign for sign, count in signs]
    tokens = [_objective(color) for color in zone.objectives]
    tokens += [_passage(way, width) for way in zone.passages]
    if zone.cards:
        tokens.append(Word(f"□{zone.cards.total()}", _BOLD))
    if zone.noise:
        tokens.append(Word(f"♪{zone.noise}", "33"))
    if zone.loud:
        tokens.append(Word("LOUD", "1;33"))
    horde = [_zombies(sign, count) for sign, count in zone.horde()]
    heading = _wrapped([Word(name, _FAINT), *marks, *tokens], width)
    return heading + _wrapped([*(named if fits else people(brief=True)), *horde], width)


class _Canvas:
    """A grid of letters. The column after a wide letter holds an empty word."""

    def __init__(self, xs: dict[int, int], ys: dict[int, int]) -> None:
        self.xs, self.ys = xs, ys
        self.rows = [[Word("░", _FAINT)] * (max(xs.values()) + 1) for _ in range(max(ys.values()) + 1)]

    def _cells(self, shape: Sequence[int]) -> list[tuple[int, int]]:
        x0, y0, x1, y1 = shape
        return [(x, y) for y in range(self.ys[y0], self.ys[y1] + 1) for x in range(self.xs[x0], self.xs[x1] + 1)]

    def _fill(self, cells: Iterable[tuple[int, int]], word: Word) -> None:
        for x, y in cells:
            self.rows[y][x] = word

    def draw_floor(self, board: Board) -> None:
        for zone in board.zones.values():
            for shape in zone.rectangles:
                self._fill(self._cells(shape), Word(" "))

    def draw_edges(self, scene: Scene) -> None:
        doors = scene.doorways()
        joints: dict[tuple[int, int], int] = defaultdict(int)
        gaps = []
        for edge in scene.board.edges:
            cells, horizontal = self._cells(edge.segment), edge.segment[1] == edge.segment[3]
            if edge.kind == "street":
                self._fill(cells[::2] if horizontal and len(cells) > 3 else cells, _OPEN)
                continue
            back, forth = (_LEFT, _RIGHT) if horizontal else (_UP, _DOWN)
            for cell, following in pairwise(cells):
                joints[cell] |= forth
                joints[following] |= back
            if edge.kind == "opening" or edge in doors:
                size = min(len(cells) - 2, 3 if horizontal else 1)
                start = (len(cells) - size + 1) // 2
                gaps.append((cells[start : start + size], _door(doors[edge]) if edge in doors else _OPEN))
        for cell, joint in joints.items():
            self._fill([cell], Word(_WALLS[joint]))
        for cells, word in gaps:
            self._fill(cells, word)

    def write(self, area: Sequence[int], lines: list[Line]) -> None:
        left, right = self.xs[area[0]] + 1, self.xs[area[2]]
        widest = max(sum(columns(word.text) for word in line) for line in lines)
        margin = 1 if widest + 1 < right - left else 0
        for y, line in enumerate(lines, self.ys[area[1]] + 1):
            cells = []
            for word in line:
                for letter in letters(word.text):
                    cells += [Word(letter, word.style), Word("", word.style)][: columns(letter)]
            self.rows[y][left + margin : left + margin + len(cells)] = cells

    def strips(self, width: int) -> Iterator[Line]:
        """The rows. A map that is too wide comes in strips, which end at the sides of zones where they can."""
        left, last = 0, len(self.rows[0]) - 1
        while left < last:
            sides = [x for x in self.xs.values() if left < x < left + width]
            clear = [x for x in sides if all(row[x].text in _SAFE_TO_CUT for row in self.rows)]
            right = max(clear or sides or [left + width - 2])
            if left:
                yield [Word("(further east)", _FAINT)]
            for row in self.rows:
                # A wide letter on the seam goes with the strip that holds its second half.
                start, stop = left - (not row[left].text), right + 1 - (columns(row[right].text) > 1)
                yield row[start:stop] if stop - start <= width else row[start : stop - 1 - (not row[stop - 1].text)]
            left = right


def _door(door: Door) -> Word:
    if door.open:
        return Word("/", "1;32")
    return Word("#", f"1;{_COLORS.get(door.key or '', '39')}") if door.locked else Word("█", "33")


def _heading(scene: Scene) -> list[Word]:
    words = [Word(word, _BOLD) for word in scene.title.split()]
    if scene.round:
        words += [*map(Word, f"· {scene.round} · danger".split()), Word(scene.danger, f"1;{_COLORS[scene.danger]}")]
    return words


def _footer(scene: Scene, labels: Iterable[list[Line]], width: int) -> Iterator[Line]:
    """The meaning of each sign that is on the map, and then the goals."""
    everything = scene.everything()
    legend = [(_zombies(sign, None), display_name(sign.name)) for sign, _ in everything.horde()]
    written = " ".join(word.text for label in labels for line in label for word in line)
    signs = [
        (Word("@", "1;36"), "survivor", "@" in written),
        (Word("!", "1;36"), "wounded", any(figure.wounds for figure in everything.survivors)),
        (Word("[ ]", "94"), "car, or in one", everything.cars),
        (_objective(None), "objective", everything.objectives),
        (Word("♪", "33"), "noise", everything.noise),
        (Word("[♪]", "33"), "a car's noise", any(car.noise for car in everything.cars)),
        (Word("□", _BOLD), "cards to pick up", everything.cards),
        (Word("≡", _BOLD), "passage to the zone named", everything.passages),
        *((_MARKS[mark], meaning, everything.marks[mark]) for mark, meaning in MARK_MEANINGS.items()),
        (_MARKS["manhole"], "manhole", everything.marks["manhole"]),
        (_OPEN, "open way", scene.board.openings),
    ]
    legend += [(sign, meaning) for sign, meaning, shown in signs if shown]
    legend += {_door(door): f"{door.state} door" for door in scene.doors if not door.locked}.items()
    for door in scene.doors:
        if door.locked:
            key = f" ({display_name(door.key)})" if door.key else ""
            legend.append((_door(door), f"locked{key}: {' to '.join(door.between)}"))
    for figure in everything.survivors:
        if f"@{figure.name}" not in written:
            legend.append((Word(figure.initials, "1;36"), figure.name))
    legend += [(Word("[…]", "94"), car.name) for car in everything.cars if f"[{car.name}]" not in written]
    entries = [_wrapped([sign, *(Word(word, _FAINT) for word in meaning.split())], width) for sign, meaning in legend]
    pieces = [piece for entry in entries for piece in entry]
    for row in flow([sum(columns(word.text) for word in piece) for piece in pieces], width, 2):
        yield [word for piece in pieces[row] for word in (Word("  "), *piece)][1:]
    for sentence in scene.sentences():
        yield from _wrapped(map(Word, sentence.split()), width)


def _wrapped(words: Iterable[Word], width: int) -> list[Line]:
    """Words as lines, with spaces between them. One that is too long for a line is broken."""
    pieces = [Word(piece, word.style) for word in words for piece in chopped(word.text, width)]
    rows = flow([columns(piece.text) for piece in pieces], width, 1)
    return [[word for piece in pieces[row] for word in (Word(" "), piece)][1:] for row in rows]


def _printed(line: Line, color: bool) -> str:
    runs = [(style, "".join(word.text for word in run)) for style, run in groupby(line, lambda word: word.style)]
    return "".join(f"\x1b[{style}m{run}\x1b[0m" if color and style else run for style, run in runs).rstrip(" ")
