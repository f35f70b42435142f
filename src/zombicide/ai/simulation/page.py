"""A report as one HTML page, with no script and nothing to fetch."""

from collections.abc import Container, Iterator, Mapping
from html import escape
from math import sqrt

from zombicide._support.names import printable
from zombicide.ai.simulation.tables import Summary, Table, share_of
from zombicide.missions import Mission
from zombicide.missions.board import Edge, Zone
from zombicide.render.lettering import columns, shortened

_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #22262b; background: #faf9f6; max-width: 1180px;
  margin: 0 auto; padding: 28px 24px; overflow-wrap: anywhere }
h1 { margin: 0 0 4px; font-size: 30px } h2 { font-size: 17px; margin: 0 0 8px } p { margin: 0; color: #59606a }
dl { display: flex; flex-wrap: wrap; gap: 12px; margin: 22px 0 12px }
dl div, section { background: #fff; border: 1px solid #e2dfd8; border-radius: 8px; padding: 12px 16px }
dl div { flex: 1 1 auto } dt, dd { margin: 0; color: #59606a } dd b { display: block; font-size: 26px; color: #22262b }
main { display: flex; flex-wrap: wrap; gap: 12px; align-items: flex-start }
main > * { flex: 1 1 440px; min-width: 0 } main > div { display: grid; gap: 12px } section { overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th { color: #59606a; font-weight: 500; border-bottom: 1px solid #e2dfd8 }
th, td { text-align: right; padding: 2px 0 2px 14px; white-space: nowrap }
tr > :first-child { text-align: left; padding-left: 0; white-space: normal; overflow-wrap: break-word }
.bar { width: 26% } .bar div { height: 10px; border-radius: 2px; background: #5b7896 }
svg { display: block; width: 100%; max-height: 85vh; margin-bottom: 8px }
svg text { text-anchor: middle; dominant-baseline: central; pointer-events: none }
svg rect { shape-rendering: crispEdges }
.scale { display: inline-block; width: 90px; height: 10px; background: linear-gradient(90deg, #fde3cf, #9d1414) }
"""
_FLOORS = {"street": "#dfe2e6", "room": "#f7f3e8"}
_PALE, _DEEP = (0xFD, 0xE3, 0xCF), (0x9D, 0x14, 0x14)
_WALL = 'stroke="#2c3036" stroke-width="1.6" stroke-linecap="square"'


def write(summary: Summary, mission: Mission | None, deaths: Mapping[str, int]) -> str:
    figures = (f"<div><dt>{name}</dt><dd><b>{value}</b>{remark}</dd></div>" for name, value, remark in summary.figures)
    parts = [
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_text(summary.title)}: balance report</title><style>{_STYLE}</style></head><body>",
        f"<h1>{_text(summary.title)}</h1>",
        *(f"<p>{_text(line)}</p>" for line in summary.setting),
        f"<dl>{''.join(figures)}</dl><main>",
        *(_map(mission, deaths) if mission else ()),
        f"<div>{''.join(map(_table, summary.tables))}</div></main></body></html>\n",
    ]
    return "\n".join(parts)


def _text(text: str) -> str:
    return escape(printable(text, 1000))


def _table(table: Table) -> str:
    heading = "".join(f"<th>{column}</th>" for column in table.columns)
    rows = "\n".join(
        f"<tr>{''.join(f'<td>{_text(cell)}</td>' for cell in cells)}"
        f'<td class="bar"><div style="width:{bar:.1%}"></div></td></tr>'
        for cells, bar in table.rows
    )
    return f"<section><h2>{table.title}</h2><table><tr>{heading}<th></th></tr>\n{rows}</table></section>"


def _map(mission: Mission, deaths: Mapping[str, int]) -> Iterator[str]:
    board, total, most = mission.board, sum(deaths.values()), max(deaths.values(), default=0)
    marks: dict[str, Container[str | None]] = {
        "start": {mission.start, *(survivor.zone for survivor in mission.survivors)},
        "goal": {objective.zone for objective in mission.objectives},
        "spawn": set(board.spawns),
        "exit": set(board.exits),
    }
    yield "<section><h2>Map of deaths</h2>"
    yield (
        f'<svg viewBox="-2 -2 {board.width + 4} {board.height + 4}" style="max-width:{3 * board.width}px" '
        'role="img" aria-label="The board, darker where more survivors died">'
    )
    for zone in board.zones.values():
        count = deaths.get(zone.name, 0)
        notes = " ".join(mark for mark, zones in marks.items() if zone.name in zones)
        # The root keeps lesser zones visible beside one that takes most of the deaths.
        yield _zone(zone, count, total, sqrt(count / most) if count else 0, notes)
    yield from map(_edge, board.edges)
    yield "</svg>"
    if total:
        yield f'<p>Fewer <span class="scale"></span> more. Each figure is a share of all {total:,} deaths.</p>'
    else:
        yield "<p>Nobody died.</p>"
    yield "<p>Streets are gray and rooms cream where nobody died. Doors are blue.</p></section>"


def _zone(zone: Zone, count: int, total: int, heat: float, notes: str) -> str:
    shade = "".join(f"{round(pale + (deep - pale) * heat):02x}" for pale, deep in zip(_PALE, _DEEP, strict=True))
    parts = [f'<g fill="{f"#{shade}" if count else _FLOORS[zone.kind]}"><title>{_text(zone.name)}: {count:,}</title>']
    parts += [f'<rect x="{x0}" y="{y0}" width="{x1 - x0}" height="{y1 - y0}"/>' for x0, y0, x1, y1 in zone.rectangles]
    share = share_of(count, total) if count else ""
    lines = [(text, size) for text, size in ((shortened(zone.name, 16), 6), (share, 7.5), (notes, 5)) if text]
    (x, y), (left, top, right, bottom) = zone.center, zone.area
    pitch = min(8, (bottom - top - 2) / len(lines))
    for place, (text, size) in enumerate(lines):
        fitted = min(size * pitch / 8, (right - left - 4) / (0.66 * max(columns(text), 1)))
        parts.append(
            f'<text x="{x:g}" y="{y + (place - (len(lines) - 1) / 2) * pitch:.1f}" font-size="{fitted:.1f}" '
            f'font-weight="{700 if text == share else 400}" fill="{"#fff" if heat > 0.6 else "#22262b"}">'
            f"{escape(text)}</text>"
        )
    return "".join(parts) + "</g>"


def _edge(edge: Edge) -> str:
    x0, y0, x1, y1 = edge.segment

    def stretch(begin: float, end: float) -> str:
        across, down = x1 - x0, y1 - y0
        return f"M{x0 + across * begin:g} {y0 + down * begin:g}L{x0 + across * end:g} {y0 + down * end:g}"

    if edge.kind == "wall":
        return f'<path d="{stretch(0, 1)}" {_WALL}/>'
    if edge.kind == "street":
        return f'<path d="{stretch(0, 1)}" stroke="#fff" stroke-width="0.7" stroke-dasharray="2 2"/>'
    door = f'<path d="{stretch(0.28, 0.72)}" stroke="#2f6fc0" stroke-width="2.6"/>' if edge.kind == "door" else ""
    return f'<path d="{stretch(0, 0.25)}{stretch(0.75, 1)}" {_WALL}/>{door}'
