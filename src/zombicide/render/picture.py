"""Draws a scene as SVG."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from zombicide import eaten
from zombicide._board.game import Game
from zombicide._text.messages import Message, message
from zombicide.errors import ZombicideError
from zombicide.missions import Mission
from zombicide.missions.special_rules import HEADING, printed_label, special_rules
from zombicide.render import art, labels
from zombicide.render.art import TOKEN, Token, number, tag
from zombicide.render.lettering import flow, wrapped
from zombicide.render.picture_map import Map, Shade
from zombicide.render.picture_tiles import tile_legend
from zombicide.render.scene import Car, Passage, Scene, as_game
from zombicide.render.translator import Language

__all__ = ["Shade", "shaded_svg", "svg"]

# In pixels.
_MARGIN, _HEADING_HEIGHT, _MIN_WIDTH, _FOOTER_TEXT, _ENTRY_GAP = 14, 44, 480, 15, 14
_LINE_HEIGHT, _INDENT = 21, 14
_LEGEND_SCALE = 0.85
_FONTS = "'Helvetica Neue', Arial, 'Liberation Sans', sans-serif"


def svg(
    subject: Game | Mission,
    *,
    sight: str | None = None,
    routes: bool = False,
    tiles: bool = False,
    language: Language = "en",
) -> str:
    """A picture of the board, with a heading and a legend, as an SVG document that can also stand inside HTML.

    Each zone is a group whose ``data-zone`` is its name. It gets every click on the zone, and holds the floor, a path
    of the class ``floor``, and a tooltip that lists the zone's contents. Within it, a click on a survivor goes to a
    shape with their name as ``data-survivor``, and a click on a door to a shape whose ``data-door`` is the names of
    its two zones, with a space between.

    :param subject: A game, or a mission to show as it is laid out.
    :param sight: A zone. All that is seen from it is lit, and marked with its range.
    :param routes: Whether arrows show where each group of zombies would step now.
    :param tiles: Whether to show all that is needed to lay out a real table: each tile's border, face and turn, the
        team's size, and the special rules in words.
    :param language: A language as :class:`~zombicide.Words` takes it, or a ``Words``.
    """
    if isinstance(subject, eaten.Game):
        raise ZombicideError("the card game has no picture; render.text draws its table")
    scene = Scene(subject, language)
    seen = {} if sight is None else as_game(subject).sight(sight)
    steps = []
    if routes:
        game = as_game(subject)
        steps = [(name, step) for name, zone in scene.zones.items() if zone.horde() for step in game.routes(name)]
    return _document(scene, seen, steps, {}, tiles=tiles)


def shaded_svg(mission: Mission, shades: Mapping[str, Shade]) -> str:
    """The picture of a mission, with a heat map over these zones."""
    return _document(Scene(mission), {}, [], shades, tiles=False)


def _document(
    scene: Scene, seen: Mapping[str, int], steps: list[tuple[str, str]], shades: Mapping[str, Shade], *, tiles: bool
) -> str:
    drawing = Map(scene, shades)
    width = max(drawing.width, _MIN_WIDTH)
    board = drawing.draw(seen, steps, tiles=tiles)
    legend = [*_legend(scene, seen, bool(steps)), *(tile_legend() if tiles and scene.board.tiles else ())]
    footer, footer_height = _footer(scene, legend, drawing.overfull, width, tiles=tiles)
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


def _heading(scene: Scene, width: float) -> str:
    parts, y = [], _HEADING_HEIGHT / 2
    if scene.danger:
        danger = art.fitted(scene.words.say(labels.danger(scene.danger)), 15, width / 3)
        round_number = art.fitted(scene.words.say(labels.round_number(scene.round)), 16, width / 3)
        badge = art.text_width(danger, 15) + 24
        width -= badge
        drawing = art.plate(badge, art.css_color(scene.danger), 15) + art.centered(danger, badge / 2, 15, art.WHITE)
        parts.append(Token(badge, drawing).at(width, y - TOKEN / 2))
        parts.append(art.caption(round_number, width - 10, y, 16, text_anchor="end"))
        width -= art.text_width(round_number, 16) + 20
    return "".join([art.caption(art.fitted(scene.title, 21, width / 1.05), 0, y, 21, font_weight="bold"), *parts])


def _legend(scene: Scene, seen: Mapping[str, int], routes: bool) -> Iterator[tuple[Token, Message]]:
    """Each sign that is on the map, and its meaning."""
    everything = scene.everything()
    for sign, _ in everything.horde():
        yield art.zombies(sign, None), Message("{zombie}", {"zombie": sign.name})
    for color in dict.fromkeys(everything.objectives):
        yield art.objective(color), labels.objective(color)
    for kind in dict.fromkeys(car.kind for car in everything.cars if not car.wrecked):
        car = Car(kind, "", kind)
        yield art.car(car, named=False), car.description()
    if wreck := next((car for car in everything.cars if car.wrecked), None):
        yield art.car(wreck._replace(noise=0, crate=False), named=False), labels.WRECK
    if any(figure.tokens for figure in everything.survivors):
        yield art.carried(), labels.CARRYING
    if any(figure.health for figure in everything.survivors):
        yield art.heart(""), labels.HEALTH
    if any(figure.companion for figure in everything.survivors):
        yield art.companion(), labels.COMPANION
    if everything.crates:
        yield art.crate(), labels.CRATE
    if everything.dark:
        yield art.dark_room(), labels.DARK
    if everything.cards:
        yield art.cards(None), labels.CARDS
    if everything.passages:
        yield art.passage(Passage("", None)), labels.PASSAGE
    if everything.noise or everything.loud or any(car.noise for car in everything.cars):
        yield art.noise(""), labels.NOISE
    for mark, each in labels.MARKS.items():
        if each.meaning and everything.marks[mark]:
            yield art.mark(mark, 1, scene.words), each.meaning
    for door in {(door.open, door.locked, door.key): door for door in scene.doors}.values():
        yield Token(44, Token(0, art.door(36, door) + art.padlock(door)).at(22, 16)), door.description()
    if routes:
        yield Token(TOKEN, Token(0, art.arrow()).at(15, 15, 1.2)), message("zombies' next step")
    if seen:
        yield art.range_badge(1), message("range from {zone}", zone=min(seen, key=seen.__getitem__))


def _footer(
    scene: Scene, legend: Sequence[tuple[Token, Message]], overfull: Sequence[str], width: float, *, tiles: bool
) -> tuple[str, float]:
    """The team, the legend, the zombies of overfull zones, the goals and the rules, and the height that they take."""
    measure = partial(art.text_width, size=_FOOTER_TEXT)

    def entry(sign: Token, meaning: Message) -> Token:
        left = sign.width * _LEGEND_SCALE + 5
        said = art.fitted(scene.words.say(meaning), _FOOTER_TEXT, width - left)
        caption = art.caption(said, left, TOKEN * _LEGEND_SCALE / 2, _FOOTER_TEXT)
        return Token(left + measure(said), sign.at(0, 0, _LEGEND_SCALE) + caption)

    team = [(art.survivor(figure, named=False), figure.description()) for figure in scene.team]
    parts, y = [], 0.0
    for signs in (team, legend):
        entries = [entry(*each) for each in signs]
        for row in flow([each.width for each in entries], width, _ENTRY_GAP):
            x = 0.0
            for each in entries[row]:
                parts.append(each.at(x, y))
                x += each.width + _ENTRY_GAP
            y += 32
    crowds = [
        message("All the zombies in {zone}: {groups}", zone=name, groups=scene.zones[name].counted_zombies())
        for name in overfull
    ]
    label = printed_label(scene.mission) if tiles else None
    for note in (*crowds, *([label] if label else []), *scene.notes()):
        for line in wrapped(scene.words.say(note), width, measure):
            parts.append(art.caption(line, 0, y + 10, _FOOTER_TEXT))
            y += _LINE_HEIGHT
    if tiles and (rules := special_rules(scene.mission, scene.rules)):
        parts.append(art.caption(scene.words.say(HEADING), 0, y + 20, _FOOTER_TEXT, font_weight="bold"))
        y += _LINE_HEIGHT + 10
        for rule in rules:
            parts.append(tag("circle", cx=4, cy=y + 10, r=2.5, fill=art.INK))
            for line in wrapped(scene.words.say(rule), width - _INDENT, measure):
                parts.append(art.caption(line, _INDENT, y + 10, _FOOTER_TEXT, class_="rule"))
                y += _LINE_HEIGHT
    return "\n".join(parts), y
