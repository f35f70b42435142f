"""A report's figures in words and rows, for the terminal and the page alike."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from zombicide._engine import registry
from zombicide._engine.records import Reason
from zombicide._text.english import counted, titled
from zombicide._util.names import printable
from zombicide.content import Rules
from zombicide.render.lettering import columns

_REASONS: dict[str, str] = {
    Reason.GOALS_MET: "won: the goals are met",
    Reason.MAX_ROUNDS: "cut off after round {max_rounds}",
    Reason.NOBODY_LEFT: "lost: nobody is left on the board",
    Reason.GOAL_IMPOSSIBLE: "lost: a survivor or card that the goals need is gone",
    Reason.LAST_SURVIVOR: "one survivor is left",
    Reason.ZOMBIES_EXHAUSTED: "the zombies run out",
    Reason.HAND_OF_ZOMBIES: "a survivor holds six zombies",
}
_MOST_BANDS = 12
_FEW_WINS, _OFTEN_CUT_OFF = 0.05, 0.1  # as shares of the games
_MOST_ZONES = 10
_BAR_WIDTH = 20


class ReportRow(NamedTuple):
    cells: tuple[str, ...]
    #: The length of its bar, from 0 to 1.
    bar: float


class ReportTable(NamedTuple):
    title: str
    headings: tuple[str, ...]
    rows: list[ReportRow]


class Summary(NamedTuple):
    title: str
    description: list[str]
    #: Each as its name, its value, and a remark.
    figures: list[tuple[str, str, str]]
    tables: list[ReportTable]


def percent(share: float) -> str:
    """With enough decimals that a rare result never reads as 0%, nor a common one as 100%."""
    places = 1
    while 0 < min(share, 1 - share) < 10 ** -(places + 1) and places < 8:
        places += 1
    return f"{share:.{places}%}"


def share_of(count: int, total: int) -> str:
    """With one decimal, so that a column of them lines up."""
    return "<0.1%" if 0 < count < total / 1000 else f"{count / total:.1%}"


def summarize(report: Mapping[str, Any]) -> Summary:
    """From the result of ``Report.to_dict``."""
    kind = registry.by_name(report["game"])
    title, cooperative = report["mission"] if kind.has_missions else kind.title, kind.cooperative
    if not report["games"]:
        return Summary(title, _description(report), [], [])
    tables = [_endings(report), _rounds(report, cooperative)]
    tables = [*tables, _deaths(report)] if cooperative else [_seats(report), *tables]
    return Summary(
        title, _description(report), _figures(report, cooperative), [table for table in tables if table.rows]
    )


def _description(report: Mapping[str, Any]) -> list[str]:
    games, agents = report["games"], report["agents"]
    played = f"{games:,} {'game' if games == 1 else 'games'}"
    played += f" from number {report['start']}" if report["start"] else ""
    played += f" by {', '.join(agents if len(set(agents)) > 1 else agents[:1])}"
    return [f"{played}, seed {report['seed']}", *settings(report), *_caveats(report)]


def _caveats(report: Mapping[str, Any]) -> list[str]:
    games = report["games"]
    if not (games and registry.by_name(report["game"]).cooperative):
        return []
    lines = ["The win rate is that of these agents; better play may win more."]
    if {"random", "heuristic"} & {*report["agents"]}:
        if report["wins"] < _FEW_WINS * games:
            lines.append("A quick agent wins almost nothing here. Try mcts before you judge the mission.")
        elif report["truncated"] > _OFTEN_CUT_OFF * games:
            lines.append("A quick agent is often cut off here. Try mcts before you judge the mission.")
    return lines


def settings(report: Mapping[str, Any]) -> list[str]:
    """The lines that a simulation and a comparison share."""
    team = f" with {', '.join(map(titled, report['survivors']))}" if report["survivors"] else ""
    return [
        counted(report["players"], "player") + team,
        *([f"Packs: {', '.join(report['packs'])}"] if report["packs"] else []),
        *_switches(report["rules"], report["options"]),
        *(["Interrupted: only the games finished by then are counted."] if report["interrupted"] else []),
    ]


def _switches(rules: Mapping[str, Any] | None, options: Mapping[str, Any]) -> list[str]:
    """The rules as the nearer preset and the changes to it; nothing for the usual ones."""

    def changes(given: Mapping[str, Any], preset: Mapping[str, Any]) -> list[str]:
        return [f"{name}={value}" for name, value in given.items() if value != preset.get(name)]

    words = changes(options, {})
    if rules:
        words = min(
            changes(rules, Rules().to_dict()), ["rulebook", *changes(rules, Rules.rulebook().to_dict())], key=len
        )
    return [f"Rules: {', '.join(words)}"] if words else []


def percent_range(interval: Sequence[float]) -> str:
    return " to ".join(map(percent, interval))


def _quantile(rounds: Mapping[str, int], share: float) -> int:
    totals = list(accumulate(rounds.values()))
    return int(list(rounds)[bisect_left(totals, share * totals[-1])])


def _figures(report: Mapping[str, Any], cooperative: bool) -> list[tuple[str, str, str]]:
    games, rounds = report["games"], report["rounds"]
    ends, median = list(rounds), _quantile(rounds, 0.5)
    length = [
        ("Rounds", f"{report['mean_rounds']:.1f}", f"median {median}, from {ends[0]} to {ends[-1]}"),
        ("Decisions", f"{report['decisions'] / games:.1f}", "a game"),
    ]
    if not cooperative:
        return length
    return [
        ("Win rate", percent(report["win_rate"]), f"95% interval {percent_range(report['interval'])}"),
        ("Progress", percent(report["mean_progress"]), "of the goals, at the end"),
        ("Deaths", f"{sum(report['deaths'].values()) / games:.2f}", "a game"),
        *length,
    ]


def _shares(counts: Mapping[str, int]) -> list[ReportRow]:
    total, most = sum(counts.values()), max(counts.values(), default=0)
    return [ReportRow((name, f"{count:,}", share_of(count, total)), count / most) for name, count in counts.items()]


def _seats(report: Mapping[str, Any]) -> ReportTable:
    rows = []
    for seat, rate in enumerate(report["seat_win_rates"]):
        wins, champion = f"{report['seat_wins'][seat]:,}", percent(report["seat_champions"][seat] / report["games"])
        interval = percent_range(report["seat_intervals"][seat])
        rows.append(ReportRow((f"{seat}: {report['agents'][seat]}", wins, percent(rate), interval, champion), rate))
    return ReportTable("Wins by seat", ("Seat", "Wins", "Rate", "95% interval", "Champion"), rows)


def _endings(report: Mapping[str, Any]) -> ReportTable:
    counts = Counter({_REASONS[key].format_map(report): n for key, n in report["reasons"].items() if key in _REASONS})
    for condition, count in report["conditions"].items():
        counts[f"lost: {' '.join(condition.split())}"] += count
    return ReportTable("How the games end", ("Ending", "Games", "Share"), _shares(dict(counts.most_common())))


def _rounds(report: Mapping[str, Any], cooperative: bool) -> ReportTable:
    ends = [int(end) for end in report["rounds"]]
    # The last band takes the long tail, which would otherwise squeeze most games into the first.
    width = (_quantile(report["rounds"], 0.98) - ends[0]) // _MOST_BANDS + 1
    lows = range(ends[0], ends[-1] + 1, width)[: _MOST_BANDS + 1]
    spans = [(low, beyond - 1) for low, beyond in pairwise([*lows, ends[-1] + 1])]

    def banded(counts: Mapping[str, int]) -> dict[str, int]:
        return {
            f"{low}-{high}" if low < high else str(low): sum(n for end, n in counts.items() if low <= int(end) <= high)
            for low, high in spans
        }

    headings, rows = ("Round", "Games", "Share"), _shares(banded(report["rounds"]))
    if not (cooperative and report["wins"]):
        return ReportTable("The last round", headings, rows)
    wins = banded(report["winning_rounds"])
    rows = [ReportRow((*cells, f"{wins[cells[0]]:,}"), bar) for cells, bar in rows]
    return ReportTable("The last round", (*headings, "Won"), rows)


def _deaths(report: Mapping[str, Any]) -> ReportTable:
    deaths = list(report["deaths"].items())
    if len(deaths) > _MOST_ZONES + 1:
        rest = deaths[_MOST_ZONES:]
        deaths[_MOST_ZONES:] = [(f"{len(rest)} other zones", sum(count for _, count in rest))]
    return ReportTable("Where survivors die", ("Zone", "Deaths", "Share"), _shares(dict(deaths)))


def as_text(summary: Summary) -> str:
    """Plain lines, with nothing in them that a terminal would obey."""
    blocks = [[printable(line, 1000) for line in (summary.title, *summary.description)]]
    if summary.figures:
        figures = _aligned([(name, value) for name, value, _ in summary.figures])
        blocks.append([f"{line}  {remark}" for line, (_, _, remark) in zip(figures, summary.figures, strict=True)])
    for table in summary.tables:
        heading, *lines = _aligned([(table.title, *table.headings[1:]), *(row.cells for row in table.rows)])
        bars = ("#" * round(row.bar * _BAR_WIDTH) for row in table.rows)
        blocks.append([heading, *(f"{line}  {bar}".rstrip() for line, bar in zip(lines, bars, strict=True))])
    return "\n\n".join("\n".join(block) for block in blocks)


def _aligned(rows: list[tuple[str, ...]]) -> list[str]:
    """The first column to the left, and the others to the right."""
    cells = [[printable(cell, 200) for cell in row] for row in rows]
    first, *widths = (max(map(columns, column)) for column in zip(*cells, strict=True))
    return [
        "  ".join([name + " " * (first - columns(name)), *map(str.rjust, figures, widths)]) for name, *figures in cells
    ]
