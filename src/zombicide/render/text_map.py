"""Draws a scene as text."""

import colorsys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from zombicide._text.messages import Message, message
from zombicide.missions.board import Board
from zombicide.render import labels
from zombicide.render.labels import FACE_DOWN, Mark
from zombicide.render.lettering import columns, letters, shortened
from zombicide.render.lines import BOLD, FAINT, Line, Word, line_width, packed, paragraph, side_by_side
from zombicide.render.scene import Car, Contents, Door, Figure, Passage, Scene
from zombicide.render.text_layout import place_columns, place_rows
from zombicide.render.translator import Translator
from zombicide.render.zombie_signs import ZombieSign

_COLORS = {"red": "31", "green": "32", "yellow": "33", "blue": "94", "purple": "35", "orange": "38;5;208"}
_ZOMBIES = {"walker": "1;32", "runner": "1;33", "fatty": "1;35", "abomination": "1;37;41"}
_MARKS: dict[Mark, str] = {
    "start": "1;36", "exit": "1;32", "goal": "1;32", "guard": "1;33", "zombie exit": "31", "spawn": "31",
    "idle spawn": FAINT, "waiting spawn": FAINT, "manhole": FAINT, "own equipment deck": "33", "own zombie deck": "35",
    "own action": "1;36", "garage": FAINT,
}  # fmt: skip
_TIMES = "\N{MULTIPLICATION SIGN}"
_MOST_LINES_OF_NAMES = 3  # in a zone; beyond that, survivors go by their initials
_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_WALLS = " │││─┘┐┤─└┌├─┴┬┼"  # indexed by the sum of the directions in which the wall continues
_SAFE_TO_CUT = frozenset(_WALLS + "░·█/#")
_OPEN, _DARK, _CRATE = Word("·", FAINT), Word("▒", "35"), Word("▣", "1;33")


class TextMap(NamedTuple):
    """The parts of the drawing from top to bottom, for a screen that has no room for all of them."""

    heading: list[Line]
    board: list[Line]
    legend: list[Line]
    #: The cards in zones, the goals, the ways to lose and the outcome.
    notes: list[Line]

    def lines(self) -> list[Line]:
        return [line for part in self for line in part]


def text_map(scene: Scene, width: int) -> TextMap:
    board, words = scene.board, scene.words
    xs = place_columns(board, width)
    widths = {name: xs[zone.area[2]] - xs[zone.area[0]] - 1 for name, zone in board.zones.items()}
    signs = {name: _signs(name, zone, words, widths[name]) for name, zone in scene.zones.items()}
    compact = {name: packed([*fixtures, *figures], widths[name]) for name, (fixtures, figures) in signs.items()}
    ys = place_rows(board, {name: len(lines) for name, lines in compact.items()})
    canvas = _Canvas(xs, ys)
    canvas.draw_floor(board)
    canvas.draw_edges(scene)
    for name, zone in board.zones.items():
        # Figures begin a line of their own where that costs no row.
        roomy = [line for part in signs[name] for line in packed(part, widths[name])]
        canvas.write(zone.area, roomy if len(roomy) < ys[zone.area[3]] - ys[zone.area[1]] else compact[name])
    written = " ".join(word.text for lines in compact.values() for line in lines for word in line)
    entries = [paragraph([sign, Word(meaning, FAINT)], width) for sign, meaning in _legend(scene, written, widths)]
    return TextMap(
        paragraph(_heading(scene), width),
        list(canvas.strips(width, paragraph([Word(words.say(message("(further east)")), FAINT)], width))),
        side_by_side([line for entry in entries for line in entry], width, 2),
        [line for note in scene.notes() for line in paragraph([Word(words.say(note))], width)],
    )


def _survivor(figure: Figure, name: str) -> Word:
    name += f"♥{figure.health - figure.wounds}" if figure.health else "!" * figure.wounds
    name += "~" * figure.companion + "+" * bool(figure.tokens)
    return Word(f"[{name}]" if figure.car else name, "1;7;36" if figure.active else "1;36")


def _zombies(sign: ZombieSign, count: int | None) -> Word:
    if sign.hue is None:
        style = _ZOMBIES[sign.name]
    else:
        # The nearest color of the terminal's 6 by 6 by 6 cube, of a lightness that reads on black and on white.
        red, green, blue = (round(5 * part) for part in colorsys.hls_to_rgb(sign.hue / 360, 0.45, 0.6))
        style = f"1;{'7;' if sign.figure == 'abomination' else ''}38;5;{16 + 36 * red + 6 * green + blue}"
    return Word(sign.abbreviation if count is None else f"{sign.abbreviation}{_TIMES}{count}", style)


def _car(car: Car, width: int) -> Word:
    """A car's sign: its title if that fits, or else its name in the notation. A translated title is only shortened."""
    name = car.name if columns(car.title) > width - 2 and car.title.isascii() else car.title
    if car.wrecked:
        return Word(f"[{_TIMES}{shortened(name, width - 3)}]", FAINT)
    return Word(f"[{shortened(name, width - 2)}]", "94")


def _objective(color: str | None, words: Translator) -> Word:
    if color == FACE_DOWN:
        return _objective(None, words)._replace(text=f"★{color}")
    return Word(f"★{words.field('color', color or '')}", f"1;{_COLORS.get(color or 'red', '39')}")


def _mark(mark: Mark, count: int, words: Translator) -> Word:
    banner = labels.MARKS[mark].banner
    sign = words.say(banner) if banner else "Ø"
    if mark in ("idle spawn", "waiting spawn"):
        sign = f"({sign.lower()})"
    return Word(f"{sign}{_TIMES}{count}" if count > 1 else sign, _MARKS[mark])


def _door(door: Door) -> Word:
    if door.open:
        return Word("/", "1;32")
    return Word("#", f"1;{_COLORS.get(door.key or '', '39')}") if door.locked else Word("█", "33")


def _passage(way: Passage, width: int) -> Word:
    """The far zone, after the sign of the door if there is one."""
    door = _door(way.door) if way.door else Word("", BOLD)
    return Word(f"≡{door.text}{shortened(way.to, max(width - 1 - len(door.text), 3))}", door.style)


def _signs(name: str, zone: Contents, words: Translator, width: int) -> tuple[list[Word], list[Word]]:
    """A zone's name with its marks and tokens, and its figures."""

    def people(brief: bool) -> Iterator[Word]:
        for car in (None, *zone.cars):
            if car:
                yield _car(car, width)
            if car and car.noise:
                yield Word(f"[♪{car.noise}]", "33")
            if car and car.crate:
                yield _CRATE._replace(text=f"[{_CRATE.text}]")
            for figure in zone.riders(car):
                yield _survivor(figure, figure.initials if brief else f"@{figure.title}")

    fixtures = [Word(name, FAINT), *[_DARK] * zone.dark]
    fixtures += [_mark(mark, count, words) for mark, count in zone.marks.items()]
    fixtures += [_objective(color, words) for color in zone.objectives]
    fixtures += [_CRATE] * zone.crates
    fixtures += [_passage(way, width) for way in zone.passages]
    fixtures += [Word(words.say(counter), BOLD) for counter in zone.counters]
    if zone.cards:
        fixtures.append(Word(f"□{zone.cards.total()}", BOLD))
    if zone.noise:
        fixtures.append(Word(f"♪{zone.noise}", "33"))
    if zone.loud:
        fixtures.append(Word(words.say(labels.LOUD), "1;33"))
    named = list(people(brief=False))
    fits = all(columns(word.text) <= width for word in named) and len(packed(named, width)) <= _MOST_LINES_OF_NAMES
    horde = [_zombies(sign, count) for sign, count in zone.horde()]
    return fixtures, [*(named if fits else people(brief=True)), *horde]


class _Canvas:
    """A grid of letters. The column after a wide letter holds an empty word."""

    def __init__(self, xs: dict[int, int], ys: dict[int, int]) -> None:
        self.xs, self.ys = xs, ys
        self.rows = [[Word("░", FAINT)] * (max(xs.values()) + 1) for _ in range(max(ys.values()) + 1)]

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
                signs = list(map(_door, doors.get(edge, ()))) or [_OPEN]
                size = min((len(cells) - 2) // len(signs), 3 if horizontal else 1)
                pitch = size + (len(cells) - 2 > size * len(signs))  # A post parts two doors, if it fits.
                start = (len(cells) - size - pitch * (len(signs) - 1) + 1) // 2
                gaps += [(cells[start + n * pitch :][:size], sign) for n, sign in enumerate(signs)]
        for cell, joint in joints.items():
            self._fill([cell], Word(_WALLS[joint]))
        for cells, word in gaps:
            self._fill(cells, word)

    def write(self, area: Sequence[int], lines: list[Line]) -> None:
        left, right = self.xs[area[0]] + 1, self.xs[area[2]]
        widest = max(map(line_width, lines))
        margin = 1 if widest + 1 < right - left else 0
        for y, line in enumerate(lines, self.ys[area[1]] + 1):
            cells = []
            for word in line:
                for letter in letters(word.text):
                    cells += [Word(letter, word.style), Word("", word.style)][: columns(letter)]
            self.rows[y][left + margin : left + margin + len(cells)] = cells

    def strips(self, width: int, divider: Sequence[Line]) -> Iterator[Line]:
        """The rows. A map that is too wide comes in strips, which end at the sides of zones where they can."""
        left, last = 0, len(self.rows[0]) - 1
        while left < last:
            sides = [x for x in self.xs.values() if left < x < left + width]
            clear = [x for x in sides if all(row[x].text in _SAFE_TO_CUT for row in self.rows)]
            right = max(clear or sides or [left + width - 2])
            if left:
                yield from divider
            for row in self.rows:
                # A wide letter on the seam goes with the strip that holds its second half.
                start, stop = left - (not row[left].text), right + 1 - (columns(row[right].text) > 1)
                yield row[start:stop] if stop - start <= width else row[start : stop - 1 - (not row[stop - 1].text)]
            left = right


def _heading(scene: Scene) -> Iterator[Word]:
    yield Word(scene.title, BOLD)
    if scene.danger:
        yield Word(f"· {scene.words.say(labels.round_number(scene.round))} ·")
        yield Word(scene.words.say(labels.danger(scene.danger)), f"1;{_COLORS[scene.danger]}")


def _legend(scene: Scene, written: str, widths: Mapping[str, int]) -> Iterator[tuple[Word, str]]:
    """Each sign that is on the map, and its meaning. ``written`` is all the text in the zones."""
    everything, words = scene.everything(), scene.words
    yield from ((_zombies(sign, None), words.field("zombie", sign.name)) for sign, _ in everything.horde())
    marks = [(mark, each.meaning) for mark, each in labels.MARKS.items() if everything.marks[mark]]
    signs: list[tuple[Word, Message, object]] = [
        (Word("@", "1;36"), message("survivor"), "@" in written),
        (Word("!", "1;36"), labels.WOUNDED, any(each.wounds and not each.health for each in everything.survivors)),
        (Word("♥", "1;36"), labels.HEALTH, any(figure.health for figure in everything.survivors)),
        (Word("~", "1;36"), labels.COMPANION, any(figure.companion for figure in everything.survivors)),
        (Word("+", "1;36"), labels.CARRYING, any(figure.tokens for figure in everything.survivors)),
        (Word(f"[{_TIMES}]", FAINT), labels.WRECK, any(car.wrecked for car in everything.cars)),
        (Word("[ ]", "94"), message("car, or in one"), everything.cars),
        (_objective(None, words), labels.objective(None), set(everything.objectives) - {FACE_DOWN}),
        (_objective(FACE_DOWN, words), labels.objective(FACE_DOWN), FACE_DOWN in everything.objectives),
        (_CRATE, labels.CRATE, everything.crates),
        (_DARK, labels.DARK, everything.dark),
        (Word("♪", "33"), labels.NOISE, everything.noise),
        (Word("[♪]", "33"), message("a car's noise"), any(car.noise for car in everything.cars)),
        (Word("□", BOLD), labels.CARDS, everything.cards),
        (Word("≡", BOLD), labels.PASSAGE, everything.passages),
        *((_mark(mark, 1, words), meaning, True) for mark, meaning in marks if meaning),
        (_OPEN, message("open way"), scene.board.openings),
    ]
    yield from ((sign, words.say(meaning)) for sign, meaning, shown in signs if shown)
    yield from {_door(door): words.say(door.description()) for door in scene.doors if not door.locked}.items()
    for door in scene.doors:
        if door.locked:
            lock = message("locked ({color}): {zone} to {to}") if door.key else message("locked: {zone} to {to}")
            yield _door(door), words.say(lock.filled(color=door.key, zone=door.between[0], to=door.between[1]))
    for figure in everything.survivors:
        if f"@{figure.title}" not in written:
            yield Word(figure.initials, "1;36"), figure.title
    for name, zone in scene.zones.items():
        yield from ((_car(car, widths[name]), car.title) for car in zone.cars if columns(car.title) > widths[name] - 2)
