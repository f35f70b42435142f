"""The board and what stands on it, as SVG."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from zombicide._text.messages import message
from zombicide.content import ZOMBIES
from zombicide.missions.board import Board, Edge, Zone
from zombicide.render import art, labels
from zombicide.render.art import TOKEN, Box, Token, number, tag
from zombicide.render.lettering import flow, shortened
from zombicide.render.picture_tiles import BORDER_DEPTH, tile_borders, tile_labels
from zombicide.render.scene import Contents, Door, Figure, Scene, length
from zombicide.render.translator import Translator

# In pixels.
_DOOR_WIDTH, _PADDING, _GAP, _NAME_HEIGHT = 44, 6, 3, 14
# How far from a door's wall, and from a figure, a click still picks it.
_DOOR_REACH, _FIGURE_REACH = 14, 1.5
# If a zone's tokens shrink below these scales, its marks move up beside its name, and then names become initials.
_CROWDED, _VERY_CROWDED = 0.85, 0.8
# Below this scale, a zone with many types of zombie shows only some, and the footer lists them all.
_ILLEGIBLE = 0.55


class Shade(NamedTuple):
    """A zone's part of a heat map."""

    #: From 0 to 1.
    strength: float
    label: str
    tooltip: str


class _Placed(NamedTuple):
    token: Token
    x: float
    y: float
    scale: float

    def box(self) -> Box:
        return self.x, self.y, self.x + self.token.width * self.scale, self.y + TOKEN * self.scale


def _scale(board: Board) -> float:
    """Pixels to a unit of the board: enough for a crowd in the smallest zone, and more where the board is small."""
    sides = [sorted((x1 - x0, y1 - y0)) for x0, y0, x1, y1 in (zone.area for zone in board.zones.values())]
    smallest = min(math.sqrt(short * min(long, 2 * short)) for short, long in sides)
    comfortable = min(900 / max(board.width, board.height), 140 / smallest)
    return min(max(100 / smallest, comfortable), 6)


class Map:
    """It has two layers. The zones' groups below take every click, and all that is drawn above lets clicks through."""

    def __init__(self, scene: Scene, shades: Mapping[str, Shade]) -> None:
        self.scene, self.shades, self.scale = scene, shades, _scale(scene.board)
        self.width, self.height = scene.board.width * self.scale, scene.board.height * self.scale
        #: The zones that ``draw`` found too small for all their zombies.
        self.overfull: list[str] = []
        #: For each zone, the unpainted shapes that take the clicks on its figures and doors.
        self._targets: dict[str, list[str]] = {name: [] for name in scene.zones}
        #: What a tile's label should not cover.
        self._taken: list[Box] = []

    def draw(self, seen: Mapping[str, int], steps: Sequence[tuple[str, str]], *, tiles: bool) -> str:
        zones = self.scene.board.zones.values()
        crossings = self.scene.crossings()
        laid = self.scene.board.tiles if tiles else ()
        above = [
            *tile_borders(laid, self.scale),
            *self._edges(),
            # Arrows come first, so that none hides a count in a crowded zone.
            *(self._arrow(crossings[frozenset(step)], *step) for step in steps if frozenset(step) in crossings),
            *(self._contents(zone, seen.get(zone.name), steps, BORDER_DEPTH if laid else _PADDING) for zone in zones),
        ]
        above += tile_labels(laid, self.scale, self._taken, self.scene.words)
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
        fill = art.DARK_ROOM if self.scene.zones[zone.name].dark else art.ROOM if zone.kind == "room" else art.STREET
        shade = self.shades.get(zone.name)
        contents = shade.tooltip if shade else list(self.scene.zones[zone.name].descriptions())
        listing = message("{zone}: {contents}", zone=zone.name, contents=contents)
        return tag(
            "g",
            art.tooltip(self.scene.words.say(listing) if contents else zone.name),
            tag("path", d=outline, fill=fill, class_="floor"),
            tag("path", d=outline, fill=art.SEEN, opacity=0.6, class_="seen") if seen else "",
            tag("path", d=outline, fill=art.HEAT, opacity=f"{0.1 + 0.6 * shade.strength:.2f}") if shade else "",
            *self._targets[zone.name],
            data_zone=zone.name,
        )

    def _edges(self) -> Iterator[str]:
        doorways = self.scene.doorways()
        street_lines: list[str] = []
        walls: list[str] = []
        thresholds, doors = [], []
        for edge in self.scene.board.edges:
            x0, y0, x1, y1 = self._pixels(edge.segment)
            if edge.kind != "street":
                self._taken.append(art.grown((x0, y0, x1, y1), 2))
            if edge.kind != "opening" and edge not in doorways:
                (street_lines if edge.kind == "street" else walls).append(_line(x0, y0, x1, y1))
                continue
            leaves = doorways.get(edge, [])
            count = max(len(leaves), 1)
            gap = min(_DOOR_WIDTH, 0.7 * length(edge) * self.scale / count)
            x, y = (x0 + x1) / 2, (y0 + y1) / 2
            dx, dy = (gap / 2, 0.0) if y0 == y1 else (0.0, gap / 2)
            start, end = (x - count * dx, y - count * dy), (x + count * dx, y + count * dy)
            walls += [_line(x0, y0, *start), _line(*end, x1, y1)]
            thresholds.append(_line(*start, *end))
            for place, door in enumerate(leaves):
                u, v = x + (2 * place + 1 - count) * dx, y + (2 * place + 1 - count) * dy
                leaf = tag("g", art.door(gap, door), transform=f"rotate({90 if x0 == x1 else 0})")
                doors.append(Token(gap, leaf + art.padlock(door)).at(u, v))
                self._add_door_targets(edge, door, (u - dx, v - dy, u + dx, v + dy))
        if street_lines:
            yield art.stroke("".join(street_lines), art.WHITE, 2.5, stroke_dasharray="7 8")
        if thresholds:
            yield art.stroke("".join(thresholds), art.THRESHOLD, 1.5, stroke_dasharray="1 5")
        yield art.stroke("".join(walls), art.INK, 4)
        yield from doors

    def _contents(self, zone: Zone, distance: int | None, steps: Sequence[tuple[str, str]], padding: float) -> str:
        """The name along the top, and below it the tokens, as large as they can be."""
        x0, y0, x1, y1 = self._pixels(zone.area)
        padding = min(padding, (x1 - x0) / 8, (y1 - y0) / 8)
        left, top, width, height = x0 + padding, y0 + padding, x1 - x0 - 2 * padding, y1 - y0 - 2 * padding
        line = min(_NAME_HEIGHT, height / 3)
        contents, words = self.scene.zones[zone.name], self.scene.words
        marks = [art.mark(mark, count, words) for mark, count in contents.marks.items()]
        badges = [] if distance is None else [art.range_badge(distance)]
        box = (width, height - line * 1.4)
        shade = self.shades.get(zone.name)
        label = [art.banner(shade.label, art.WHITE, art.INK)] if shade else []
        for way in contents.passages:
            route = tag("g", art.arrow(), class_="route", data_from=zone.name, data_to=way.to)
            label.append(art.passage(way, route if (zone.name, way.to) in steps else ""))

        small = line * 1.5 / TOKEN
        scale = _fitting_scale(label + _pieces(contents, words, named=True) + marks, *box)
        name_width = art.text_width(zone.name, line)
        if scale < _CROWDED and art.row_width(marks + badges, _GAP) * small + name_width < width:
            marks, badges = [], marks + badges
        tokens = label + _pieces(contents, words, named=True) + marks
        if _fitting_scale(tokens, *box) < _VERY_CROWDED:
            tokens = label + _pieces(contents, words, named=False) + marks
        types = len(contents.horde())
        if types > len(ZOMBIES) and _fitting_scale(tokens, *box) < _ILLEGIBLE:
            self.overfull.append(zone.name)
            for left_out in range(2, types):
                tokens = label + _pieces(contents, words, named=False, left_out=left_out) + marks
                if _fitting_scale(tokens, *box) >= _ILLEGIBLE:
                    break

        badges_width = art.row_width(badges, _GAP) * small
        room = max(width - badges_width - 2, width / 3)
        size = line * max(room / max(room, name_width), 0.85)
        name = art.fitted(zone.name, size, room * 1.01)
        placed = [
            *_row(badges, left + width - badges_width, top - line * 0.2, small),
            *_packed(tokens, left, top + line * 1.4, *box),
        ]
        self._taken += [(left, top, left + art.text_width(name, size), top + line), *(each.box() for each in placed)]
        for each in placed:
            if each.token.target:
                self._add_target(zone.name, each.token.target, art.grown(each.box(), _FIGURE_REACH * each.scale))
        caption = art.caption(
            name, left, top + line / 2, size, art.INK if shade or contents.dark else art.FAINT, font_weight="bold"
        )
        return caption + "".join(token.at(x, y, scale) for token, x, y, scale in placed)

    def _add_target(self, zone: str, target: Figure | Door, box: Box) -> None:
        data = {"data_survivor": target.name} if isinstance(target, Figure) else {"data_door": " ".join(target.between)}
        tooltip = art.tooltip(self.scene.words.say(target.description()))
        self._targets[zone].append(art.rectangle(box, tooltip, rx=4, fill="none", pointer_events="all", **data))

    def _add_door_targets(self, edge: Edge, door: Door, threshold: Box) -> None:
        """One on each side of the wall, so that each zone's group still gets all the clicks in that zone."""
        x0, y0, x1, y1 = threshold
        for zone in door.between:
            low, high = (-_DOOR_REACH, 0) if self._is_before(zone, edge) else (0, _DOOR_REACH)
            box = (x0, y0 + low, x1, y1 + high) if y0 == y1 else (x0 + low, y0, x1 + high, y1)
            self._add_target(zone, door, box)
            self._taken.append(box)

    def _is_before(self, zone: str, edge: Edge) -> bool:
        """Whether the zone is the one above the edge, or left of it."""
        x0, y0, x1, y1 = edge.segment
        x, y = (x0 + x1) / 2, (y0 + y1) / 2
        u, v = (x, y - 0.25) if y0 == y1 else (x - 0.25, y)
        return any(a <= u <= c and b <= v <= d for a, b, c, d in self.scene.board.zones[zone].rectangles)

    def _arrow(self, edge: Edge, start: str, end: str) -> str:
        x0, y0, x1, y1 = self._pixels(edge.segment)
        angle = (90 if y0 == y1 else 0) + (0 if self._is_before(start, edge) else 180)
        # Arrows keep to their right, so two that cross one edge both show.
        place = f"translate({number((x0 + x1) / 2)} {number((y0 + y1) / 2)}) rotate({angle}) translate(0 9)"
        return tag("g", art.arrow(), transform=place, class_="route", data_from=start, data_to=end)


def _line(*ends: float) -> str:
    return "M{} {}L{} {}".format(*map(number, ends))


def _pieces(zone: Contents, words: Translator, *, named: bool, left_out: int = 0) -> list[Token]:
    """The tokens of a zone. The ``left_out`` least dangerous types of zombie share a single token."""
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
    tokens += [art.crate()] * zone.crates
    if zone.cards:
        tokens.append(art.cards(zone.cards.total()))
    tokens += [art.banner(shortened(words.say(each), 14), art.WHITE, art.INK) for each in zone.counters]
    return tokens + [art.noise(str(label)) for label in (zone.noise, zone.loud and words.say(labels.LOUD)) if label]


def _row(tokens: Sequence[Token], x: float, y: float, scale: float) -> list[_Placed]:
    lefts = accumulate(((token.width + _GAP) * scale for token in tokens), initial=x)
    return [_Placed(token, left, y, scale) for token, left in zip(tokens, lefts, strict=False)]


def _packed(tokens: Sequence[Token], left: float, top: float, width: float, height: float) -> Iterator[_Placed]:
    """Tokens in rows, in the middle of a box."""
    scale = _fitting_scale(tokens, width, height)
    rows = flow([token.width for token in tokens], width / scale, _GAP)
    pitch = (TOKEN + _GAP) * scale
    top += (height - len(rows) * pitch + _GAP * scale) / 2
    for place, row in enumerate(rows):
        spare = width - art.row_width(tokens[row], _GAP) * scale
        yield from _row(tokens[row], left + spare / 2, top + place * pitch, scale)


def _fitting_scale(tokens: Sequence[Token], width: float, height: float) -> float:
    """The largest scale, up to life size, at which rows of these tokens fit in a box."""
    widths = [token.width for token in tokens]
    scale = min(1, width / max(widths, default=1))
    while (len(flow(widths, width / scale, _GAP)) * (TOKEN + _GAP) - _GAP) * scale > height:
        scale *= 0.97
    return scale
