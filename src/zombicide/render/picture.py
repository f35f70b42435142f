"""Draws a scene as SVG."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from zombicide._support.english import counted, display_name
from zombicide.board.game import Game
from zombicide.content import ZOMBIES
from zombicide.missions import Mission
from zombicide.missions.board import Board, Edge, Zone
from zombicide.render import art
from zombicide.render.art import TOKEN, Token, number, tag
from zombicide.render.lettering import flow
from zombicide.render.scene import MARK_MEANINGS, Car, Contents, Mark, Passage, Scene, as_game, length

# In pixels.
_MARGIN, _HEADING_HEIGHT, _MIN_WIDTH, _DOOR_WIDTH = 14, 44, 480, 44
_PADDING, _GAP, _NAME_HEIGHT = 6, 3, 13
# If a zone's tokens shrink below these scales, its marks move up beside its name, and then names become initials.
_CROWDED, _VERY_CROWDED = 0.9, 0.72
# Below this scale, a zone with many types of zombie shows only some, and the footer lists them all.
_ILLEGIBLE = 0.55
_MARK_MEANINGS: dict[Mark, str] = {
    "manhole": "manhole",
    "idle spawn": "inactive",
    "zombie exit": "zombies leave here",
    **MARK_MEANINGS,
}
_FONTS = "'Helvetica Neue', Arial, 'Liberation Sans', sans-serif"


class Shade(NamedTuple):
    """A zone's part of a heat map."""

    #: From 0 to 1.
    strength: float
    label: str
    tooltip: str


def svg(subject: Game | Mission, *, sight: str | None = None, routes: bool = False) -> str:
    """A picture of the board, with a heading and a legend, as an SVG document that can also stand inside HTML.

    Each zone is a group whose ``data-zone`` is its name. It gets every click on the zone, and holds the floor, a path
    of the class ``floor``, and a tooltip that lists the zone's contents.

    :param subject: A game, or a mission to show as it is laid out.
    :param sight: A zone. All that is seen from it is lit, and marked with its range.
    :param routes: Whether arrows show where each group of zombies would step now.
    """
    scene = Scene(subject)
    seen = {} if sight is None else as_game(subject).sight(sight)
    steps = []
    if routes:
        game = as_game(subject)
        steps = [(name, step) for name, zone in scene.zones.items() if zone.horde() for step in game.routes(name)]
    return _document(scene, seen, steps, {})


def shaded_svg(mission: Mission, shades: Mapping[str, Shade]) -> str:
    """The picture of a mission, with a heat map over these zones."""
    return _document(Scene(mission), {}, [], shades)


def _document(scene: Scene, seen: Mapping[str, int], steps: list[tuple[str, str]], shades: Mapping[str, Shade]) -> str:
    drawing = _Map(scene, shades)
    width = max(drawing.width, _MIN_WIDTH)
    board = drawing.draw(seen, steps)
    footer, footer_height = _footer(scene, seen, bool(steps), drawing.overfull, width)
    height = _HEADING_HEIGHT + drawing.height + footer_height + 2 * _MARGIN
    return tag(
        "svg",
        art.tooltip(scene.title),
        tag("rect", width=width + 2 * _MARGIN, height=height, rx=8, fill=art.PAPER),
        Token(width, _heading(scene, width)).at(_MARGIN, 0),
        Token(width, board).at(_MARGIN + (width - drawing.width) / 2, _HEADING_HEIGHT),
        Token(width, footer).at(_MARGIN, _HEADING_HEIGHT + drawing.height + _MARGIN),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {number(width + 2 * _MARGIN)} {number(height)}",
        width=width + 2 * _MARGIN,
        height=height,
        font_family=_FONTS,
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def _scale(board: Board) -> float:
    """Pixels to a unit of the board: enough for a crowd in the smallest zone, and more where the board is small."""
    sides = [sorted((x1 - x0, y1 - y0)) for x0, y0, x1, y1 in (zone.area for zone in board.zones.values())]
    smallest = min(math.sqrt(short * min(long, 2 * short)) for short, long in sides)
    comfortable = min(900 / max(board.width, board.height), 140 / smallest)
    return min(max(100 / smallest, comfortable), 6)


class _Map:
    """The board and what stands on it, in pixels."""

    def __init__(self, scene: Scene, shades: Mapping[str, Shade]) -> None:
        self.scene, self.shades, self.scale = scene, shades, _scale(scene.board)
        self.width, self.height = scene.board.width * self.scale, scene.board.height * self.scale
        #: The zones that ``draw`` found too small for all their zombies.
        self.overfull: list[str] = []

    def draw(self, seen: Mapping[str, int], steps: Sequence[tuple[str, str]]) -> str:
        zones = self.scene.board.zones.values()
        crossings = self.scene.crossings()
        above = [
            *self._edges(),
            # Arrows come first, so that none hides a count in a crowded zone.
            *(self._arrow(crossings[frozenset(step)], *step) for step in steps if frozenset(step) in crossings),
            *(self._contents(zone, seen.get(zone.name), steps) for zone in zones),
        ]
        return "\n".join(
            [
                tag("rect", width=self.width, height=self.height, fill=art.SOLID),
                *(self._floor(zone, zone.name in seen) for zone in zones),
                tag("g", "\n".join(above), pointer_events="none"),
            ]
        )

    def _pixels(self, shape: Sequence[int]) -> list[float]:
        return [value * self.scale for value in shape]

    def _floor(self, zone: Zone, seen: bool) -> str:
        outline = "".join("M{0} {1}H{2}V{3}H{0}z".format(*map(number, self._pixels(each))) for each in zone.rectangles)
        fill = art.ROOM if zone.kind == "room" else art.STREET
        shade = self.shades.get(zone.name)
        contents = shade.tooltip if shade else ", ".join(self.scene.zones[zone.name].words())
        return tag(
            "g",
            art.tooltip(f"{zone.name}: {contents}" if contents else zone.name),
            tag("path", d=outline, fill=fill, class_="floor"),
            tag("path", d=outline, fill=art.SEEN, opacity=0.6, class_="seen") if seen else "",
            tag("path", d=outline, fill=art.HEAT, opacity=f"{0.1 + 0.6 * shade.strength:.2f}") if shade else "",
            data_zone=zone.name,
        )

    def _edges(self) -> Iterator[str]:
        doorways = self.scene.doorways()
        street_lines: list[str] = []
        walls: list[str] = []
        thresholds, doors = [], []
        for edge in self.scene.board.edges:
            x0, y0, x1, y1 = self._pixels(edge.segment)
            if edge.kind != "opening" and edge not in doorways:
                (street_lines if edge.kind == "street" else walls).append(_line(x0, y0, x1, y1))
                continue
            gap = min(_DOOR_WIDTH, 0.7 * length(edge) * self.scale)
            x, y = (x0 + x1) / 2, (y0 + y1) / 2
            dx, dy = (gap / 2, 0.0) if y0 == y1 else (0.0, gap / 2)
            walls += [_line(x0, y0, x - dx, y - dy), _line(x + dx, y + dy, x1, y1)]
            thresholds.append(_line(x - dx, y - dy, x + dx, y + dy))
            if door := doorways.get(edge):
                angle = 90 if x0 == x1 else 0
                leaf = tag("g", art.door(gap, door), transform=f"rotate({angle})")
                doors.append(Token(gap, leaf + art.padlock(door)).at(x, y))
        if street_lines:
            yield art.stroke("".join(street_lines), art.WHITE, 2.5, stroke_dasharray="7 8")
        if thresholds:
            yield art.stroke("".join(thresholds), art.THRESHOLD, 1.5, stroke_dasharray="1 5")
        yield art.stroke("".join(walls), art.INK, 4)
        yield from doors

    def _contents(self, zone: Zone, distance: int | None, steps: Sequence[tuple[str, str]]) -> str:
        """The name along the top, and below it the tokens, as large as they can be."""
        x0, y0, x1, y1 = self._pixels(zone.area)
        padding = min(_PADDING, (x1 - x0) / 8, (y1 - y0) / 8)
        left, top, width, height = x0 + padding, y0 + padding, x1 - x0 - 2 * padding, y1 - y0 - 2 * padding
        line = min(_NAME_HEIGHT, height / 3)
        contents = self.scene.zones[zone.name]
        marks = [art.mark(mark, count) for mark, count in contents.marks.items()]
        badges = [] if distance is None else [_range_badge(distance)]
        box = (width, height - line * 1.2)
        shade = self.shades.get(zone.name)
        label = [art.banner(shade.label, art.WHITE, art.INK)] if shade else []
        for way in contents.passages:
            route = tag("g", art.arrow(), class_="route", data_from=zone.name, data_to=way.to)
            label.append(art.passage(way, route if (zone.name, way.to) in steps else ""))

        small = line * 1.2 / TOKEN
        crowded = _fitting_scale(label + _pieces(contents, named=True) + marks, *box) < _CROWDED
        if crowded and _row_width(marks + badges) * small + art.text_width(zone.name, line * 0.75) < width:
            marks, badges = [], marks + badges
        tokens = label + _pieces(contents, named=True) + marks
        if _fitting_scale(tokens, *box) < _VERY_CROWDED:
            tokens = label + _pieces(contents, named=False) + marks
        types = len(contents.horde())
        if types > len(ZOMBIES) and _fitting_scale(tokens, *box) < _ILLEGIBLE:
            self.overfull.append(zone.name)
            for left_out in range(2, types):
                tokens = label + _pieces(contents, named=False, left_out=left_out) + marks
                if _fitting_scale(tokens, *box) >= _ILLEGIBLE:
                    break

        room = max(width - _row_width(badges) * small - 2, width / 3)
        size = line * max(room / max(room, art.text_width(zone.name, line)), 0.75)
        name = art.fitted(zone.name, size, room * 1.01)
        return "".join(
            [
                art.caption(name, left, top + line / 2, size, art.INK if shade else art.FAINT, font_weight="bold"),
                _row(badges, left + width - _row_width(badges) * small, top - line * 0.1, small),
                *_packed(tokens, left, top + line * 1.2, *box),
            ]
        )

    def _arrow(self, edge: Edge, start: str, end: str) -> str:
        x0, y0, x1, y1 = edge.segment
        x, y = (x0 + x1) / 2, (y0 + y1) / 2
        # The step goes down or right if it starts in the zone just above or left of the edge.
        u, v = (x, y - 0.25) if y0 == y1 else (x - 0.25, y)
        onward = any(a <= u <= c and b <= v <= d for a, b, c, d in self.scene.board.zones[start].rectangles)
        angle = (90 if y0 == y1 else 0) + (0 if onward else 180)
        # Arrows keep to their right, so two that cross one edge both show.
        place = f"translate({number(x * self.scale)} {number(y * self.scale)}) rotate({angle}) translate(0 9)"
        return tag("g", art.arrow(), transform=place, class_="route", data_from=start, data_to=end)


def _line(*ends: float) -> str:
    return "M{} {}L{} {}".format(*map(number, ends))


def _range_badge(distance: int) -> Token:
    disc = tag("circle", cx=15, cy=15, r=15, fill=art.SEEN if distance else art.AMBER, stroke=art.INK, stroke_width=2)
    return Token(TOKEN, disc + art.centered(str(distance), 15, 20 if distance < 100 else 14, art.INK))


def _pieces(zone: Contents, *, named: bool, left_out: int = 0) -> list[Token]:
    """One token stands for the zombies of ``left_out`` types, those that look the least dangerous."""
    tokens = []
    for car in (None, *zone.cars):
        if car:
            tokens.append(art.car(car, named=named))
        tokens += [art.survivor(figure, named=named) for figure in zone.riders(car)]
    hidden = dict(sorted(zone.horde(), key=lambda group: (ZOMBIES.index(group[0].figure), group[1]))[:left_out])
    tokens += [art.zombies(sign, count, brief=not named) for sign, count in zone.horde() if sign not in hidden]
    if hidden:
        tokens.append(art.banner(f"+{sum(hidden.values())}", art.INK, art.WHITE))
    tokens += map(art.objective, zone.objectives)
    if zone.cards:
        tokens.append(art.cards(zone.cards.total()))
    return tokens + [art.noise(str(label)) for label in (zone.noise, zone.loud and "LOUD") if label]


def _row_width(tokens: Sequence[Token]) -> float:
    return max(sum(token.width + _GAP for token in tokens) - _GAP, 0)


def _row(tokens: Sequence[Token], x: float, y: float, scale: float, gap: float = _GAP) -> str:
    lefts = accumulate(((token.width + gap) * scale for token in tokens), initial=x)
    return "".join(token.at(left, y, scale) for token, left in zip(tokens, lefts, strict=False))


def _packed(tokens: Sequence[Token], left: float, top: float, width: float, height: float) -> Iterator[str]:
    """Tokens in rows, in the middle of a box."""
    scale = _fitting_scale(tokens, width, height)
    rows = flow([token.width for token in tokens], width / scale, _GAP)
    pitch = (TOKEN + _GAP) * scale
    top += (height - len(rows) * pitch + _GAP * scale) / 2
    for place, row in enumerate(rows):
        yield _row(tokens[row], left + (width - _row_width(tokens[row]) * scale) / 2, top + place * pitch, scale)


def _fitting_scale(tokens: Sequence[Token], width: float, height: float) -> float:
    """The largest scale, up to life size, at which rows of these tokens fit in a box."""
    widths = [token.width for token in tokens]
    scale = min(1, width / max(widths, default=1))
    while (len(flow(widths, width / scale, _GAP)) * (TOKEN + _GAP) - _GAP) * scale > height:
        scale *= 0.97
    return scale


def _heading(scene: Scene, width: float) -> str:
    parts, y = [], _HEADING_HEIGHT / 2
    if scene.danger:
        danger = f"{scene.danger} danger"
        badge = art.text_width(danger, 15) + 20
        width -= badge
        drawing = art.plate(badge, art.css_color(scene.danger), 15) + art.centered(danger, badge / 2, 15, art.WHITE)
        parts.append(Token(badge, drawing).at(width + badge * 0.15, y - TOKEN * 0.425, 0.85))
        parts.append(art.caption(scene.round, width + badge * 0.15 - 10, y, 16, text_anchor="end"))
        width -= art.text_width(scene.round, 16) + 10
    return "".join([art.caption(art.fitted(scene.title, 21, width / 1.05), 0, y, 21, font_weight="bold"), *parts])


def _legend(scene: Scene, seen: Mapping[str, int], routes: bool) -> Iterator[tuple[Token, str]]:
    """Each sign that is on the map, and its meaning."""
    everything = scene.everything()
    yield from ((art.zombies(sign, None), display_name(sign.name)) for sign, _ in everything.horde())
    for color in dict.fromkeys(everything.objectives):
        yield art.objective(color), f"{display_name(color)} objective" if color else "objective"
    for kind in dict.fromkeys(car.kind for car in everything.cars):
        yield art.car(Car(kind, kind), named=False), "police car" if kind == "police" else kind
    if everything.cards:
        yield art.cards(None), "cards to pick up"
    if everything.passages:
        yield art.passage(Passage("", None)), "passage to the zone named"
    if everything.noise or everything.loud or any(car.noise for car in everything.cars):
        yield art.noise(""), "noise"
    yield from ((art.mark(mark, 1), meaning) for mark, meaning in _MARK_MEANINGS.items() if everything.marks[mark])
    doors = {f"locked: {display_name(door.key)}" if door.key else f"{door.state} door": door for door in scene.doors}
    for meaning, door in doors.items():
        yield Token(44, Token(0, art.door(36, door) + art.padlock(door)).at(22, 16)), meaning
    if routes:
        yield Token(TOKEN, Token(0, art.arrow()).at(15, 15, 1.2)), "zombies' next step"
    if seen:
        yield _range_badge(1), f"range from {min(seen, key=seen.__getitem__)}"


def _footer(
    scene: Scene, seen: Mapping[str, int], routes: bool, overfull: Sequence[str], width: float
) -> tuple[str, float]:
    """The team, the legend, the zombies of overfull zones and the goals, and the height that they take."""

    def entry(sign: Token, meaning: str) -> Token:
        left = sign.width * 0.7 + 5
        meaning = art.fitted(meaning, 13, width - left)
        return Token(left + art.text_width(meaning, 13), sign.at(0, 0, 0.7) + art.caption(meaning, left, 10.5, 13))

    team = [entry(art.survivor(figure, named=False), str(figure)) for figure in scene.team]
    parts, y = [], 0.0
    for entries in (team, [entry(*each) for each in _legend(scene, seen, routes)]):
        for row in flow([each.width for each in entries], width, 12):
            parts.append(_row(entries[row], 0, y, 1, gap=12))
            y += 27
    crowds = [
        f"All the zombies in {name}: {', '.join(counted(n, sign.name) for sign, n in scene.zones[name].horde())}"
        for name in overfull
    ]
    for sentence in [*crowds, *scene.sentences()]:
        words = [art.fitted(word, 14, width) for word in sentence.split()]
        for row in flow([art.text_width(word, 14) for word in words], width, 4.5):
            parts.append(art.caption(" ".join(words[row]), 0, y + 10, 14))
            y += 20
    return "\n".join(parts), y
