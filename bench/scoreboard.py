"""Times workloads, and keeps each figure with its target."""

import csv
import operator
import time
from dataclasses import astuple, dataclass
from pathlib import Path
from statistics import median

FIGURES = Path(__file__).resolve().parent.parent / "docs" / "figures"
ROUNDS = 15
UNITS = [("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)]


@dataclass
class Row:
    #: The manual's table that it stands in, if any.
    table: str | None
    name: str
    figure: str
    peer: str = ""
    ratio: str = ""
    target: str = ""
    verdict: str = ""


class Scoreboard:
    """A workload is a function that works for a few dozen milliseconds, and returns how many things it did."""

    def __init__(self, benchmark, table, rows):
        self._benchmark, self._table, self._rows = benchmark, table, rows

    def race(self, name, ours, peer, *, at_least=None, aim=None, rounds=ROUNDS):
        """Things a second against a peer's. Their rounds alternate, so that noise meets both."""
        our_rates, peer_rates = self._rates(ours, peer, rounds)
        ratio = median(map(operator.truediv, our_rates, peer_rates))
        row = Row(self._table, name, rate(median(our_rates)), rate(median(peer_rates)), f"{ratio:.2f}x")
        if at_least is not None:
            row.target = f">= {at_least:.3g}x" + (f", aim {aim:g}x" if aim else "")
            row.verdict = verdict(ratio >= at_least)
        self._keep(row)

    def rate(self, name, ours):
        """Things a second."""
        self.figure(name, median(self._rates(ours, None)[0]), rate)

    def cost(self, name, ours, *, at_most=None, rounds=ROUNDS):
        """The seconds that one thing takes."""
        self.figure(name, 1 / median(self._rates(ours, None, rounds)[0]), duration, at_most=at_most)

    def figure(self, name, value, spell, *, at_most=None):
        """A figure that the caller has measured."""
        row = Row(self._table, name, spell(value))
        if at_most is not None:
            row.target, row.verdict = f"<= {spell(at_most)}", verdict(value <= at_most)
        self._keep(row)

    def _rates(self, ours, peer, rounds=ROUNDS):
        counts, peer_rates = [], []

        def peer_round():
            if peer:
                start = time.perf_counter()
                peer_rates.append(peer() / (time.perf_counter() - start))

        self._benchmark.pedantic(lambda: counts.append(ours()), setup=peer_round, rounds=rounds)
        seconds = [1.0] if self._benchmark.disabled else self._benchmark.stats.stats.data
        return list(map(operator.truediv, counts, seconds)), peer_rates

    def _keep(self, row):
        if not self._benchmark.disabled:  # Then each workload only ran once, untimed.
            self._benchmark.extra_info[row.name] = vars(row)
            self._rows.append(row)


def verdict(met):
    return "met" if met else "MISSED"


def rate(per_second):
    unit, size = next(
        (unit, size) for unit, size in [("M", 1e6), ("k", 1e3), ("", 1)] if per_second >= size or not unit
    )
    return f"{per_second / size:.3g} {unit}/s"


def duration(seconds):
    unit, size = next((unit, size) for unit, size in UNITS if seconds >= size or unit == "ns")
    return f"{seconds / size:.3g} {unit}"


def size(count):
    return f"{count:,} B"


def table(rows):
    lines = [("Measure", "Figure", "Against", "Ratio", "Target", ""), *(astuple(row)[1:] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return [
        "  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(line, "<>>><<", widths, strict=True)).rstrip()
        for line in lines
    ]


def write_table(name, lines):
    """For the manual. The first line is the header."""
    with (FIGURES / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(lines)


def write_tables(rows):
    for name in {row.table for row in rows} - {None}:
        lines = [(row.name, row.figure, row.ratio) for row in rows if row.table == name]
        columns = 3 if any(ratio for *_, ratio in lines) else 2
        write_table(name, [line[:columns] for line in [("Measure", "Figure", "Ratio"), *lines]])
