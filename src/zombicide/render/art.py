"""The colors and the tokens of the SVG picture. It uses no ids and no style sheet, so a page can hold many."""

import zlib
from bisect import bisect_right
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from zombicide.render.labels import FACE_DOWN, MARKS, Mark
from zombicide.render.lettering import columns, shortened
from zombicide.render.scene import Car, Door, Figure, Passage
from zombicide.render.translator import Translator
from zombicide.render.zombie_signs import ZombieSign

INK, PAPER, WHITE = "#23262d", "#fbf8f1", "#ffffff"
STREET, ROOM, SOLID, FAINT = "#d5d9de", "#f4e6c8", "#8b9099", "#596070"
THRESHOLD, HEAT, DARK_ROOM = "#a08c62", "#e02b16", "#b3a2b5"
SEEN, BLOOD, GREEN, WOOD, AMBER = "#fff27a", "#c62828", "#1f8a4c", "#a8622a", "#ffd23f"

#: The height of a token as it is drawn here. The picture scales it to fit.
TOKEN = 30
_MIN_COLUMNS = 3  # no text is cut to fewer columns

_COLORS = {
    "red": BLOOD, "blue": "#1e6fd9", "green": GREEN, "yellow": "#b88a00", "orange": "#e06c00", "purple": "#8e44ad",
    "pink": "#d6479a", "white": "#9aa0a8", "black": INK, "brown": WOOD, "gray": FAINT, "grey": FAINT,
}  # fmt: skip
_TEAM_COLORS = (
    "#1565c0", "#00838f", "#c2185b", "#4527a0", "#bf4b00", "#2e7d32",
    "#0277bd", "#6d4c41", "#8e24aa", "#00695c", "#455a64", "#8a6d00",
)  # fmt: skip
#: For each standard type: its color, the radius and place of its head, and the thickness and strokes of its body.
_ZOMBIES = {
    "walker": ("#b5dd8b", (2.7, 13, 6.5), 2.6, "M11.5 11L10 18L7 25M10 18L13.5 21V25M11.5 12L19 13.5"),
    "runner": ("#ffb44d", (2.7, 16, 6.5), 2.4, "M14 11L10.5 17L15 20L13 25M10.5 17L8 21.5H4M6 14L9 11H14L16 14.5H20"),
    "fatty": ("#d9b3f0", (2.7, 12, 6), 3.2, "M9.5 20v5m5-5v5M5 17l3-5h8l3 5M12 12a4 4 0 1 0 .1 0v6"),
    "abomination": ("#ffffff", (2.6, 12, 8), 3.6, "M4 6L5 13H19L20 6M9 14L10.5 19L8 25M15 14L13.5 19L16 25M12 14V18"),
}  # fmt: skip
_CAR_COLORS = {"police": WHITE, "muscle": "#f2711c"}
_STAR = "M15 5.5l2.8 6.2 6.7.7-5 4.5 1.4 6.6-5.9-3.4-5.9 3.4 1.4-6.6-5-4.5 6.7-.7z"
_BANNERS: dict[Mark, str] = {
    "start": "#1565c0", "exit": GREEN, "goal": GREEN, "guard": _COLORS["orange"], "zombie exit": INK, "spawn": BLOOD,
    "idle spawn": SOLID, "waiting spawn": SOLID, "own equipment deck": WOOD, "own zombie deck": _COLORS["purple"],
    "own action": "#00838f", "garage": FAINT,
}  # fmt: skip

#: ``(x0, y0, x1, y1)``, in pixels.
Box = tuple[float, float, float, float]


class Token(NamedTuple):
    """A drawing that is ``TOKEN`` high, with its top left corner at the origin."""

    width: float
    drawing: str
    #: What a click on it picks.
    target: Figure | Door | None = None

    def at(self, x: float, y: float, scale: float = 1) -> str:
        return tag("g", self.drawing, transform=f"translate({number(x)} {number(y)}) scale({scale:.3g})")


def number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def tag(name: str, *children: str, **attributes: str | float) -> str:
    """An element. The values of attributes are escaped; children are markup already."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def rectangle(box: Box, *children: str, **attributes: str | float) -> str:
    x0, y0, x1, y1 = box
    return tag("rect", *children, x=x0, y=y0, width=x1 - x0, height=y1 - y0, **attributes)


def grown(box: Box, margin: float) -> Box:
    x0, y0, x1, y1 = box
    return x0 - margin, y0 - margin, x1 + margin, y1 + margin


def row_width(tokens: Sequence[Token], gap: float) -> float:
    return max(sum(token.width + gap for token in tokens) - gap, 0)


def tooltip(words: str) -> str:
    return tag("title", escape(words))


def text_width(words: str, size: float) -> float:
    """About how wide a text comes out. The viewer picks the font, so this errs on the wide side."""
    broad = sum(0.3 if letter in "mwMW@" else 0.1 if letter.isupper() else 0 for letter in words)
    slim = sum(0.25 for letter in words if letter in "fijlrt .,:;()/")
    narrower = 0.2 * max(columns(words) - len(words), 0)  # a wide character is square
    return (columns(words) * 0.6 + broad - slim - narrower) * size


def fitted(words: str, size: float, room: float) -> str:
    """A text cut down until it is no wider than ``room``."""
    if text_width(words, size) <= room:
        return words
    widths = range(_MIN_COLUMNS + 1, columns(words))
    fitting = bisect_right(widths, room, key=lambda width: text_width(shortened(words, width), size))
    return shortened(words, _MIN_COLUMNS + fitting)


def caption(words: str, x: float, y: float, size: float, fill: str = INK, **attributes: str | float) -> str:
    """A line of text whose middle is at the height ``y``."""
    return tag("text", escape(words), x=x, y=y + size * 0.35, font_size=size, fill=fill, **attributes)


def _on_street(words: str, x: float, y: float, size: float, fill: str = INK) -> str:
    """A caption with a halo, so that it can be read where a tile's border runs under it."""
    return caption(words, x, y, size, fill, stroke=STREET, stroke_width=4, paint_order="stroke")


def centered(words: str, x: float, size: float, fill: str, y: float = TOKEN / 2) -> str:
    return caption(words, x, y, size, fill, text_anchor="middle", font_weight="bold")


def stroke(path: str, color: str, width: float, **attributes: str | float) -> str:
    return tag("path", d=path, fill="none", stroke=color, stroke_width=width, **attributes)


def plate(width: float, fill: str, radius: float, **attributes: str | float) -> str:
    return tag("rect", width=width, height=TOKEN, rx=radius, fill=fill, **attributes)


def css_color(color: str | None) -> str:
    """The CSS color for a name. A name that a mission made up gets a hue of its own."""
    name = color or "red"
    return _COLORS.get(name) or f"hsl({zlib.crc32(name.encode()) % 360}, 65%, 38%)"


def survivor(figure: Figure, *, named: bool) -> Token:
    label = shortened(figure.title, 10) if named else figure.initials
    width = max(TOKEN, text_width(label, 15) + 16) if named else TOKEN
    rim, thickness = (AMBER, 3.5) if figure.active else (WHITE, 1.5)
    fill = _TEAM_COLORS[figure.number] if figure.status == "alive" else SOLID
    parts = [plate(width, fill, 15, stroke=rim, stroke_width=thickness), centered(label, width / 2, 15, WHITE)]
    if figure.companion and figure.status == "alive":
        parts = [_companions_plate(width, fill), centered(label, width / 2, 15, fill)]
    if figure.active:
        parts.insert(0, plate(width, INK, 15, stroke=INK, stroke_width=5.5))
    overhang = 0
    if figure.health and figure.status == "alive":
        parts.append(heart(str(figure.health - figure.wounds), hurt=figure.wounds > 0).at(width - 5, -4, 0.62))
        overhang = 12
    elif figure.wounds and figure.status == "alive":
        drop = f"M{number(width - 2)} -5c3 4 5 6.5 5 9a5 5 0 0 1-10 0c0-2.5 2-5 5-9z"
        parts.append(tag("path", d=drop, fill="#ff2b2b", stroke=WHITE, stroke_width=1.2))
    if figure.tokens and figure.status == "alive":
        parts.append(carried().at(-5, -6, 0.55))
    if figure.car:
        parts += [_wheel(x, 28) for x in (7, width - 7)]
    return Token(width + overhang, "".join(parts), figure)


def _companions_plate(width: float, color: str) -> str:
    return plate(width, WHITE, 15, stroke=color, stroke_width=2.5, stroke_dasharray="4 4")


def companion() -> Token:
    return Token(TOKEN, _companions_plate(TOKEN, FAINT))


def heart(label: str, *, hurt: bool = False) -> Token:
    """It is white while its survivor is unhurt."""
    outline = "M15 30C4 22 0 16 0 9a7.9 7.9 0 0 1 15-3a7.9 7.9 0 0 1 15 3c0 7-4 13-15 21z"
    shape = tag("path", d=outline, fill=BLOOD if hurt else WHITE, stroke=WHITE if hurt else BLOOD, stroke_width=2)
    return Token(TOKEN, shape + (centered(label, 15, 23, WHITE if hurt else INK) if label else ""))


def crate() -> Token:
    box = tag("rect", x=1, y=4, width=28, height=22, rx=2, fill="#e9a23b", stroke=INK, stroke_width=2)
    return Token(TOKEN, box + stroke("M6 4v22M24 4v22M6 6l18 18M24 6L6 24", INK, 1.5))


def dark_room() -> Token:
    return Token(TOKEN, plate(TOKEN, DARK_ROOM, 0, stroke=INK, stroke_width=2))


def carried() -> Token:
    """The sign on a survivor who has one of the mission's tokens."""
    return Token(TOKEN, tag("path", d="M15 1l14 14-14 14-14-14z", fill=AMBER, stroke=INK, stroke_width=2.5))


def zombies(sign: ZombieSign, count: int | None, *, brief: bool = False) -> Token:
    """A group of one type; without a count, the sign alone. If ``brief``, an abbreviation stands without its figure."""
    label = "" if count is None or (count == 1 and sign.figure == "abomination") else str(count)
    background = "#a31212" if sign.figure == "abomination" else INK
    if sign.hue is not None:
        return _lettered_zombies(sign, label, background, brief)
    color = _ZOMBIES[sign.figure][0]
    width = 27 + 11 * len(label) if label else 30
    parts = [
        plate(width, background, 6),
        tag("g", _zombie(sign.figure, color), transform="translate(0 0)" if label else "translate(3 0)"),
        centered(label, (width + 18) / 2, 18, color) if label else "",
    ]
    return Token(width, "".join(parts))


def _lettered_zombies(sign: ZombieSign, label: str, background: str, brief: bool) -> Token:
    """The figure and the abbreviation on a colored field, and the count beside it."""
    color = f"hsl({sign.hue}, 75%, 76%)"
    left = 2 if brief else 23
    field = left + text_width(sign.abbreviation, 15) + 5
    width = field + (11 * len(label) + 7 if label else 2)
    parts = [
        plate(width, background, 6),
        tag("rect", x=2, y=2, width=field - 2, height=TOKEN - 4, rx=4, fill=color),
        "" if brief else tag("g", _zombie(sign.figure, INK), transform="translate(2.5 2) scale(.88)"),
        centered(sign.abbreviation, (left + field - 1) / 2, 15, INK),
        centered(label, (field + width - 1) / 2, 18, WHITE) if label else "",
    ]
    return Token(width, "".join(parts))


def _zombie(figure: str, color: str) -> str:
    _, (radius, x, y), thickness, body = _ZOMBIES[figure]
    return tag("circle", cx=x, cy=y, r=radius, fill=color) + stroke(body, color, thickness)


def _wheel(x: float, y: float) -> str:
    return tag("circle", cx=x, cy=y, r=3.5, fill=WHITE, stroke=INK, stroke_width=3)


def car(vehicle: Car, *, named: bool) -> Token:
    police = vehicle.kind == "police"
    body = "M2 24v-7l8-2 6-8h17l7 8 9 2v7z"
    parts = [
        tag("rect", x=21, y=3, width=7, height=4, fill=BLOOD) if police else "",
        tag("path", d=body, fill=_CAR_COLORS.get(vehicle.kind, "#d6479a"), stroke=INK, stroke_width=1.5),
        tag("path", d="M14 15l4-5.5h5.5v5.5zM26 15v-5.5h6l4.5 5.5z", fill="#8fc7f2"),
        tag("rect", x=18, y=17, width=15, height=6, fill="#1e6fd9") if police else "",
        stroke("M5 19H46", INK, 2.5) if vehicle.kind == "muscle" else "",
        _wheel(13, 24),
        _wheel(39, 24),
    ]
    if vehicle.wrecked:
        parts = [tag("g", *parts, opacity=0.45), stroke("M12 3L40 27M40 3L12 27", BLOOD, 4)]
    if vehicle.crate:
        parts.append(crate().at(0, -3, 0.6))
    # A car that is called after its kind needs no label.
    label = shortened(vehicle.title, 10) if named and vehicle.name != vehicle.kind else ""
    if label:
        parts.append(_on_street(label, 53, 17, 15))
    width = 51 + text_width(label, 15) + (3 if label else 0)
    if vehicle.noise:
        horn = noise(str(vehicle.noise))
        parts.append(horn.at(width, 0, 0.9))
        width += horn.width * 0.9
    return Token(width, "".join(parts))


def cards(count: int | None) -> Token:
    """Cards that lie in a zone; without a count, the sign alone."""
    label = str(count or "")
    width = max(19, text_width(label, 16) + 6)
    style: dict[str, str | float] = {"width": width, "height": 25, "rx": 3, "stroke": INK, "stroke_width": 1.5}
    pile = tag("rect", x=6, y=1, fill=WOOD, **style) + tag("rect", x=1, y=4, fill=WHITE, **style)
    return Token(width + 7, pile + (centered(label, 1 + width / 2, 16, INK, y=16.5) if label else ""))


def passage(way: Passage, route: str = "") -> Token:
    """Stairs, the zone that they lead to, and their door. ``route`` is an arrow to draw at the end."""
    label = shortened(way.to, 10)
    width = 28 + (text_width(label, 15) + 5 if label else 0)
    parts = [tag("path", d="M4 24v-6h6v-6h6v-6h7v18z", fill=INK)]
    if label:
        parts.append(caption(label, 27, 15, 15, font_weight="bold"))
    if way.door:
        leaf = tag("g", door(22, way.door), transform="rotate(90)")
        parts.append(Token(0, padlock(way.door) or leaf).at(width + 10, 15))
        width += 24
    if route:
        parts.append(Token(0, route).at(width + 12, 15))
        width += 28
    return Token(width, plate(width, WHITE, 4, stroke=INK, stroke_width=1.5) + "".join(parts), way.door)


def objective(color: str | None) -> Token:
    if color == FACE_DOWN:
        return Token(TOKEN, tag("circle", cx=15, cy=15, r=15, fill=css_color(None)) + centered(color, 15, 21, WHITE))
    disc = tag("circle", cx=15, cy=15, r=14, fill=WHITE, stroke=css_color(color), stroke_width=2)
    return Token(TOKEN, disc + tag("path", d=_STAR, fill=css_color(color)))


def noise(label: str) -> Token:
    width = 25 + text_width(label, 16) + (4 if label else 0)
    horn = tag("path", d="M4 12h4l5-5v16l-5-5h-4z", fill=INK) + stroke("M16 11q3 4 0 8M19 8q5 7 0 14", INK, 1.5)
    return Token(width, plate(width, AMBER, 6) + horn + (centered(label, (width + 21) / 2, 16, INK) if label else ""))


def mark(kind: Mark, count: int, words: Translator) -> Token:
    times = f"\N{MULTIPLICATION SIGN}{count}" if count > 1 else ""
    if (written := MARKS[kind].banner) is None:
        lid = tag("circle", cx=15, cy=15, r=12, fill="#a9afb8", stroke=FAINT, stroke_width=2.5)
        grate = stroke("M10 10h10M8 15h14M10 20h10", FAINT, 2)
        return Token(
            TOKEN + text_width(times, 15), lid + grate + (_on_street(times, 29, 15, 15, FAINT) if times else "")
        )
    return banner(words.say(written) + times, _BANNERS[kind], WHITE)


def banner(words: str, background: str, ink: str) -> Token:
    width = text_width(words, 15) + 10
    return Token(width, plate(width, background, 4) + centered(words, width / 2, 15, ink))


def door(width: float, shown: Door) -> str:
    """A door in a horizontal wall, with its middle at the origin."""
    half = width / 2
    if shown.open:
        leaves = f"M{number(-half)} 0l{number(half / 2)} -7M{number(half)} 0l{number(-half / 2)} -7"
        return stroke(leaves, GREEN, 4) + "".join(tag("circle", cx=x, r=4, fill=GREEN) for x in (-half, half))
    fill = _lock_color(shown) if shown.locked else WOOD
    return tag("rect", x=-half, y=-5, width=width, height=10, rx=2, fill=fill, stroke=INK, stroke_width=1.5)


def _lock_color(shown: Door) -> str:
    return css_color(shown.key) if shown.key else FAINT


def padlock(shown: Door) -> str:
    """With its middle at the origin. A door that is not locked has none."""
    if not shown.locked:
        return ""
    disc = tag("circle", r=10, fill=_lock_color(shown), stroke=INK, stroke_width=1.5)
    return disc + stroke("M-2.5 0v-3a2.5 2.5 0 0 1 5 0v3", WHITE, 1.6) + tag("path", d="M-4.5-1h9v7h-9z", fill=WHITE)


def range_badge(distance: int) -> Token:
    disc = tag("circle", cx=15, cy=15, r=15, fill=SEEN if distance else AMBER, stroke=INK, stroke_width=2)
    return Token(TOKEN, disc + centered(str(distance), 15, 20 if distance < 100 else 14, INK))


def arrow() -> str:
    """Pointing right, with its middle at the origin."""
    return tag("path", d="M-12-3h11v-5l13 8-13 8v-5h-11z", fill=BLOOD, stroke=WHITE, stroke_width=1.5)
