"""A report as one HTML page, with no script and nothing to fetch."""

from collections.abc import Mapping
from html import escape
from math import sqrt

from zombicide._util.names import printable
from zombicide.ai.simulation.tables import ReportTable, Summary, share_of
from zombicide.missions import Mission
from zombicide.render.picture import Shade, shaded_svg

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
svg { display: block; width: 100%; height: auto; max-height: 85vh; margin-bottom: 8px }
"""


def write(summary: Summary, mission: Mission | None, deaths: Mapping[str, int]) -> str:
    figures = (f"<div><dt>{name}</dt><dd><b>{value}</b>{remark}</dd></div>" for name, value, remark in summary.figures)
    parts = [
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_text(summary.title)}: balance report</title><style>{_STYLE}</style></head><body>",
        f"<h1>{_text(summary.title)}</h1>",
        *(f"<p>{_text(line)}</p>" for line in summary.description),
        f"<dl>{''.join(figures)}</dl><main>",
        _map(mission, deaths) if mission else "",
        f"<div>{''.join(map(_table, summary.tables))}</div></main></body></html>\n",
    ]
    return "\n".join(parts)


def _text(text: str) -> str:
    return escape(printable(text, 1000))


def _table(table: ReportTable) -> str:
    heading = "".join(f"<th>{column}</th>" for column in table.headings)
    rows = "\n".join(
        f"<tr>{''.join(f'<td>{_text(cell)}</td>' for cell in cells)}"
        f'<td class="bar"><div style="width:{bar:.1%}"></div></td></tr>'
        for cells, bar in table.rows
    )
    return f"<section><h2>{table.title}</h2><table><tr>{heading}<th></th></tr>\n{rows}</table></section>"


def _map(mission: Mission, deaths: Mapping[str, int]) -> str:
    total, most = sum(deaths.values()), max(deaths.values(), default=0)
    # The square root keeps other zones visible beside one that has most of the deaths.
    shades = {zone: Shade(sqrt(n / most), share_of(n, total), f"{n:,}") for zone, n in deaths.items()}
    caption = f"The redder a zone, the greater its share of all {total:,} deaths." if total else "Nobody died."
    return f"<section><h2>Map of deaths</h2>{shaded_svg(mission, shades)}<p>{caption}</p></section>"
